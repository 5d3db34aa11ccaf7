//! The generic components of a game in progress: piles, grids, the board and what lies on them.
//!
//! All of a game's state is here and none is in Lua, so a [`State`] is cheap to clone. It may use
//! `ruleset`; it runs no rule.

mod acting;
mod board;
mod by_hand;
mod chance;
mod clues;
mod dice;
mod effects;
mod extras;
mod flow;
mod grids;
mod guesses;
mod hand_move;
mod handles;
mod journal;
mod knowledge;
mod layout;
mod mentions;
mod moves;
mod names;
mod neighbours;
mod news;
mod regions;
mod revision;
mod rota;
mod secrets;
mod sentence;
mod trail;
mod value;

use std::sync::Arc;

pub(crate) use board::{Board, Placement};
pub(crate) use chance::{Forks, Outcomes, Stream};
pub(crate) use effects::{EffectFlow, Pending, Running, TurnProgress, TurnStage};
pub(crate) use flow::{Flow, Sealed, Stage};
pub(crate) use guesses::Guesses;
pub(crate) use hand_move::HandMove;
pub(crate) use handles::Handled;
pub use journal::Entry;
pub(crate) use journal::Journal;
pub use knowledge::Knowledge;
pub(crate) use layout::Layout;
pub(crate) use regions::Region;
pub(crate) use revision::Revision;
pub(crate) use rota::Rota;
pub(crate) use sentence::{Sentence, Word};
pub(crate) use trail::{SeenMove, Trail};
pub use value::Action;
pub(crate) use value::{ItemId, KindId, Object, PlaceId, Seat, Value};

use self::acting::Acting;
use self::extras::Extras;
use self::secrets::Secrets;
use crate::ruleset::{Kind, PlaceForm, Ruleset, Tile};
use crate::{Problem, Result, limits};

/// A set of seats, one bit each.
pub(crate) type Seats = u8;
pub(crate) const EVERYONE: Seats = Seats::MAX;

/// Everything about a game at one moment, secrets included.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) layout: Arc<Layout>,
    pub(crate) items: Vec<Item>,
    /// The contents of each place of the layout.
    pub(crate) places: Vec<Place>,
    pub(crate) board: Board,
    /// One value for each variable and seat; a shared variable uses seat 0's.
    pub(crate) variables: Vec<Value>,
    /// The points awarded so far, for each seat and category.
    pub(crate) points: Vec<i64>,
    pub(crate) flow: Flow,
    pub(crate) dice: Stream,
    pub(crate) revision: Revision,
    pub(crate) extras: Arc<Extras>,
    secrets: Arc<Secrets>,
    /// One for each of its [viewers](Self::viewers). A guessed game has none, nor does a game
    /// without secret variables.
    pub(crate) guesses: Option<Arc<[Guesses]>>,
    /// None in a guessed game, and in one that has no hands.
    pub(crate) trail: Option<Trail>,
    acting: Acting,
    /// How many items are out of the game.
    removed: usize,
}

/// One copy of a card, tile or piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Item {
    pub kind: KindId,
    pub at: At,
    pub owner: Option<Seat>,
    pub face_up: bool,
    /// How a card that covers several cells is turned. For a die, the face that is up, counted back
    /// from its last face.
    pub way: u8,
    /// The seats that know its kind, whether they see it now or remember it.
    pub known_to: Seats,
    /// The seats that have seen it since it was last shuffled, even if they then lost track of it
    /// in a hand. The log numbers the copies of a kind among those that the acting seat has seen.
    seen_by: Seats,
    /// One more than the number of the action in which onlookers last lost track of it, or 0.
    mixed_at: u16,
}

/// Where an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum At {
    Pile(PlaceId),
    /// In a cell; the first, if it covers several.
    Cell(PlaceId, u16),
    /// On another item.
    On(ItemId),
    /// On the board, as the tile laid at this index.
    Board(u16),
    /// On a zone of a laid tile.
    Zone(ItemId, u8),
    /// Added to the rules in mid-game, and about to join this pile.
    Waiting(PlaceId),
    Removed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    Pile(Pile),
    /// The top item of each cell.
    Grid(Vec<Option<ItemId>>),
    Board,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pile {
    /// From the bottom up.
    pub items: Vec<ItemId>,
    /// How many at the bottom have no order: each draw from them is decided when it is made.
    pub shuffled: usize,
    /// How many at the bottom of a hand lie in an order that only its holder knows.
    handled: usize,
    pub stream: Stream,
}

impl Pile {
    /// The top item, unless chance has yet to decide it.
    pub fn top(&self) -> Option<ItemId> {
        self.items[self.shuffled..].last().copied()
    }
}

impl State {
    /// Every component in its pile, before the rules set anything up, and with no seed yet.
    pub(crate) fn new(layout: Arc<Layout>) -> Self {
        let rules = layout.ruleset.clone();
        let places = layout.place_ids().map(|place| match &layout.rule(place).form {
            PlaceForm::Pile(_) => {
                let stream = Stream::new(0, "");
                Place::Pile(Pile { items: Vec::new(), shuffled: 0, handled: 0, stream })
            }
            PlaceForm::Grid(grid) => Place::Grid(vec![None; usize::from(grid.columns * grid.rows)]),
            PlaceForm::Board { .. } => Place::Board,
        });
        let defaults =
            rules.variables.values().map(|variable| Value::from_json(variable.default.as_ref()));
        let mut state = Self {
            items: Vec::new(),
            places: places.collect(),
            board: Board::new(&layout),
            extras: Arc::default(),
            variables: defaults.flat_map(|value| vec![value; layout.players]).collect(),
            points: vec![0; layout.players * rules.categories().len()],
            flow: Flow {
                effects: EffectFlow { rota: Rota::new(layout.players), ..Default::default() },
                ..Flow::default()
            },
            dice: Stream::new(0, ""),
            revision: Revision::default(),
            secrets: Secrets::none(layout.players),
            guesses: None,
            trail: None,
            acting: Acting::default(),
            removed: 0,
            layout,
        };
        state.fill_piles();
        state.guesses = state.first_guesses();
        let has_hands = state.layout.place_ids().any(|it| state.holder(At::Pile(it)).is_some());
        state.trail = has_hands.then(Trail::default);
        state
    }

    /// A copy of a new state, in which chance follows from `seed`.
    pub(crate) fn seeded(&self, seed: u64) -> Self {
        let mut state = Self { dice: Stream::new(seed, "(dice)"), ..self.clone() };
        for (place, id) in state.places.iter_mut().zip(0..) {
            if let Place::Pile(pile) = place {
                pile.stream = Stream::new(seed, self.layout.place_key(id));
            }
        }
        state
    }

    /// The rules that it belongs to.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.layout.ruleset
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.layout.players
    }

    pub(crate) fn item(&self, item: ItemId) -> &Item {
        &self.items[usize::from(item)]
    }

    fn item_mut(&mut self, item: ItemId) -> &mut Item {
        self.revision = Revision::default();
        &mut self.items[usize::from(item)]
    }

    pub(crate) fn item_ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        0..self.items.len() as ItemId
    }

    pub(crate) fn kind(&self, item: ItemId) -> &Kind {
        self.layout.kind(self.item(item).kind)
    }

    pub(crate) fn tile(&self, item: ItemId) -> Option<&Tile> {
        self.kind(item).tile.as_ref()
    }

    pub(crate) fn tile_to_lay(&self, item: ItemId) -> Result<&Tile> {
        self.tile(item).ok_or_else(|| Problem::new("only a tile can be laid on the board"))
    }

    /// The pile, grid or board that an item is in, itself or through what it stands on.
    pub(crate) fn place_of(&self, item: ItemId) -> Option<PlaceId> {
        match self.item(item).at {
            At::Pile(place) | At::Cell(place, _) => Some(place),
            At::Board(index) => Some(self.board.tiles[usize::from(index)].placement.place),
            At::On(below) | At::Zone(below, _) => self.place_of(below),
            At::Waiting(_) | At::Removed => None,
        }
    }

    pub(crate) fn pile(&self, place: PlaceId) -> Option<&Pile> {
        match &self.places[usize::from(place)] {
            Place::Pile(pile) => Some(pile),
            _ => None,
        }
    }

    /// Whether an item lies in the part of a pile that has no order.
    pub(crate) fn is_undrawn(&self, item: ItemId) -> bool {
        let At::Pile(place) = self.item(item).at else { return false };
        self.pile(place).is_some_and(|pile| pile.items[..pile.shuffled].contains(&item))
    }

    fn pile_mut(&mut self, place: PlaceId) -> Option<&mut Pile> {
        self.revision = Revision::default();
        match &mut self.places[usize::from(place)] {
            Place::Pile(pile) => Some(pile),
            _ => None,
        }
    }

    /// The top item of each cell of a grid, row by row; none for any other place.
    pub(crate) fn cells(&self, place: PlaceId) -> &[Option<ItemId>] {
        match &self.places[usize::from(place)] {
            Place::Grid(cells) => cells,
            _ => &[],
        }
    }

    /// What a pile, grid or the board holds, in order.
    pub(crate) fn contents(&self, place: PlaceId) -> impl Iterator<Item = ItemId> {
        match &self.places[usize::from(place)] {
            Place::Pile(pile) => PlaceItems::Piled(pile.items.iter()),
            Place::Grid(cells) if !self.layout.has_footprints && self.extras.covered.is_empty() => {
                PlaceItems::Cells(cells.iter())
            }
            _ => PlaceItems::Listed(self.list_contents(place).into_iter()),
        }
    }

    fn list_contents(&self, place: PlaceId) -> Vec<ItemId> {
        let own = move |cell| {
            self.stack_at(place, cell).filter(move |&it| self.item(it).at == At::Cell(place, cell))
        };
        let in_cells = (0..self.cells(place).len() as u16).flat_map(own);
        in_cells.chain(self.board.tiles_on(place).map(|laid| laid.item)).collect()
    }

    /// The points awarded to a seat so far, by category.
    pub(crate) fn points_of(&self, seat: usize) -> &[i64] {
        let categories = self.ruleset().categories().len();
        &self.points[seat * categories..][..categories]
    }

    pub(crate) fn add_points(&mut self, seat: usize, category: usize, points: i64) -> Result<()> {
        let index = seat * self.ruleset().categories().len() + category;
        let sum = self.points[index] + points;
        if sum.abs() > limits::POINTS {
            return Err(Problem::new(format!(
                "this is over the limit of {} points",
                limits::POINTS
            )));
        }
        self.points[index] = sum;
        Ok(())
    }

    /// How many copies of each kind the game has, in any place or none.
    pub fn census(&self) -> std::collections::BTreeMap<&str, usize> {
        let placed = self.layout.place_ids().flat_map(|place| self.contents(place));
        let on_zones = self.board.pieces.iter().chain(&self.extras.riders).copied();
        let apart = self
            .item_ids()
            .filter(|&item| matches!(self.item(item).at, At::Removed | At::Waiting(_)));
        let mut census = std::collections::BTreeMap::new();
        for item in placed.chain(on_zones).chain(apart) {
            *census.entry(self.layout.kind_key(self.item(item).kind)).or_default() += 1;
        }
        census
    }
}

/// The items of a place. The common cases need no list.
enum PlaceItems<'a> {
    Piled(std::slice::Iter<'a, ItemId>),
    Cells(std::slice::Iter<'a, Option<ItemId>>),
    Listed(std::vec::IntoIter<ItemId>),
}

impl Iterator for PlaceItems<'_> {
    type Item = ItemId;

    #[inline]
    fn next(&mut self) -> Option<ItemId> {
        match self {
            Self::Piled(items) => items.next().copied(),
            Self::Cells(cells) => cells.find_map(|&item| item),
            Self::Listed(items) => items.next(),
        }
    }
}
