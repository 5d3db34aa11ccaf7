//! What the viewer can do by hand: a menu for each thing, and the places where things can land.

use serde::Serialize;

use super::geometry::Rect;
use super::sprites::Sprites;
use super::{FEEL, Scene, Spot};
use crate::art::Face;
use crate::ruleset::{Bearer, Facing, PileRole, PileStyle};
use crate::state::{At, ItemId, Object, PlaceId, Placement, Value};

/// The moves by hand that a scene offers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handling {
    /// Whether the game has no rules, so that this cannot be switched off.
    pub is_the_only_way: bool,
    /// Those of things come from the back to the front. Dragging a thing is its first option.
    pub menus: Vec<HandMenu>,
    /// From the back to the front.
    pub landings: Vec<Landing>,
    /// What gives the turn to the next player, if there is one.
    pub next_turn: Option<HandOption>,
}

/// What can be done with a thing, a player or the whole table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandMenu {
    /// What to click; none for the whole table.
    pub spot: Option<Spot>,
    /// What that is called.
    pub title: String,
    /// The likeliest first.
    pub options: Vec<HandOption>,
}

/// A move by hand, which may yet need a place or a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandOption {
    /// The words on its button.
    pub label: String,
    /// Its [words](crate::state::Action::by_hand), with `{}` for the place or the number.
    pub words: String,
    /// What it picks up, if it needs the name of a landing.
    pub picks_up: Option<Load>,
    /// The number to suggest, if it needs one.
    pub number: Option<i64>,
}

/// The sorts of thing that go to different places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Load {
    /// A card.
    Card,
    /// A tile.
    Tile,
    /// A piece or a die.
    Piece,
}

/// A place where something can be let go.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Landing {
    /// Where it is.
    pub rect: Rect,
    /// Whether that is in the board's area, and not the table's.
    pub is_on_board: bool,
    /// What fills the gap in an option's words.
    pub name: String,
    /// What a person would call it.
    pub title: String,
    /// The one sort of thing that it takes, if it does not take all.
    pub only: Option<Load>,
}

impl HandOption {
    fn new(label: impl Into<String>, words: impl Into<String>) -> Self {
        Self { label: label.into(), words: words.into(), picks_up: None, number: None }
    }

    fn with_number(label: impl Into<String>, words: String, number: i64) -> Self {
        Self { number: Some(number), ..Self::new(label, words) }
    }

    /// Its words with their gap filled.
    pub fn filled(&self, with: impl ToString) -> String {
        self.words.replace("{}", &with.to_string())
    }
}

impl Handling {
    /// What dragging a thing does, if it can be dragged.
    pub fn dragging(&self, thing: Spot) -> Option<&HandOption> {
        let menu = self.menus.iter().find(|menu| menu.spot == Some(thing))?;
        menu.options.first().filter(|option| option.picks_up.is_some())
    }

    /// Where what an option picks up can be let go.
    pub fn landings_for(&self, option: &HandOption) -> impl Iterator<Item = &Landing> {
        self.landings.iter().filter(move |it| it.only.is_none() || it.only == option.picks_up)
    }

    pub(super) fn new(scene: &Scene, sprites: &Sprites<'_>) -> Self {
        let (state, hands) = (sprites.state, Hands { scene, sprites });
        let mut menus = hands.menus_of_things();
        menus.extend((0..state.players()).map(|seat| hands.seat_menu(seat)));
        menus.push(hands.table_menu());
        menus.retain(|menu| !menu.options.is_empty());
        let next = state.seat_to_act().map(|seat| (seat + 1) % state.players());
        let next_turn = next.filter(|_| state.players() > 1).map(|seat| {
            HandOption::new("Next player", format!("give the turn to player#{}", seat + 1))
        });
        Self { is_the_only_way: state.has_no_rules(), menus, landings: hands.landings(), next_turn }
    }
}

struct Hands<'a> {
    scene: &'a Scene,
    sprites: &'a Sprites<'a>,
}

impl Hands<'_> {
    fn menus_of_things(&self) -> Vec<HandMenu> {
        let (state, spots) = (self.sprites.state, &self.sprites.spots);
        let mut menus = indexmap::IndexMap::<(bool, usize), Vec<HandOption>>::new();
        let mut add = |spot: Option<&Spot>, options: Vec<HandOption>| match spot {
            Some(&Spot::Table { sprite }) => {
                menus.entry((false, sprite)).or_default().extend(options);
            }
            Some(&Spot::Board { sprite }) => {
                menus.entry((true, sprite)).or_default().extend(options);
            }
            _ => {}
        };
        // All of one sort in a supply share a sprite.
        let mut met = rustc_hash::FxHashSet::default();
        let is_first = |&item: &ItemId| match spots.get(&Object::Item(item)) {
            Some(&Spot::Table { sprite }) => met.insert(sprite),
            spot => spot.is_some(),
        };
        for item in state.item_ids().filter(is_first) {
            add(spots.get(&Object::Item(item)), self.options_of_item(item));
        }
        for pile in state.layout.place_ids().filter(|&it| state.contents(it).next().is_some()) {
            add(spots.get(&Object::Place(pile)), self.options_of_pile(pile));
        }
        for &(counter, sprite) in &self.sprites.counters {
            let bearer = counter.owner.map(|seat| format!(" of player#{}", seat + 1));
            let value = self.sprites.shown_value(counter);
            let options = value.map(|it| self.counting(counter.variable, it, "", bearer));
            add(Some(&Spot::Table { sprite }), options.unwrap_or_default());
        }
        menus.sort_keys();
        let menu = |((is_on_board, sprite), options): ((bool, usize), _)| {
            let (area, spot) = match self.scene.board.as_ref().filter(|_| is_on_board) {
                Some(board) => (board, Spot::Board { sprite }),
                None => (&self.scene.table, Spot::Table { sprite }),
            };
            HandMenu { spot: Some(spot), title: area.sprites[sprite].name.clone(), options }
        };
        menus.into_iter().map(menu).collect()
    }

    /// A card that is out of sight on top of a stack goes by the name of its pile.
    fn name(&self, item: ItemId) -> String {
        let (state, viewer) = (self.sprites.state, self.sprites.viewer);
        match state.item(item).at {
            At::Pile(pile)
                if !state.is_in_sight(viewer, item)
                    && self.pile_style(pile) != Some(PileStyle::Row) =>
            {
                state.layout.place_key(pile).to_owned()
            }
            _ => state.handle(viewer, item),
        }
    }

    fn pile_style(&self, place: PlaceId) -> Option<PileStyle> {
        self.sprites.state.layout.rule(place).pile().map(|pile| pile.style)
    }

    fn picking_up(&self, label: String, item: ItemId, how: &str) -> HandOption {
        let load = match *self.sprites.state.kind(item).face {
            Face::Piece(_) => Load::Piece,
            Face::Tile(_) => Load::Tile,
            _ => Load::Card,
        };
        let words = format!("move {} to {{}}{how}", self.name(item));
        HandOption { picks_up: Some(load), ..HandOption::new(label, words) }
    }

    fn options_of_item(&self, item: ItemId) -> Vec<HandOption> {
        let (state, viewer, name) = (self.sprites.state, self.sprites.viewer, self.name(item));
        let (layout, at, seat) = (&state.layout, state.item(item).at, viewer.map(|it| it as u8));
        let (is_seen, is_piece) = (state.is_in_sight(viewer, item), state.is_piece(item));
        let is_loose = !is_piece && !matches!(at, At::Board(_));
        let role = |place| layout.rule(place).pile().map(|pile| pile.role);
        let hand = layout.place_ids().find(|&place| {
            seat.is_some() && layout.owner(place) == seat && role(place) == Some(PileRole::Hand)
        });
        let home = state.kind(item).home.and_then(|it| layout.place(it, state.item(item).owner));
        let sending = |label: &str, to: Option<PlaceId>| {
            let to = layout.place_key(to.filter(|&to| at != At::Pile(to))?);
            Some(HandOption::new(label, format!("move {name} to {to}")))
        };
        let doing = |is_possible: bool, label: &str, words: String| {
            is_possible.then(|| HandOption::new(label, words))
        };
        let is_held = is_seen && !state.item(item).face_up;
        let can_turn = matches!(at, At::Board(_))
            || matches!(at, At::Cell(..)) && state.kind(item).footprint.is_some();
        let options = [
            Some(self.picking_up("Move…".to_owned(), item, "")),
            doing(is_seen && state.face(item).is_some(), "Roll", format!("roll {name}")),
            doing(is_loose && !is_held, "Turn over", format!("turn {name} over")),
            doing(can_turn, "Turn round", format!("turn {name} round")),
            sending("Take into my hand", hand.filter(|_| !is_piece)),
            sending("Discard", state.discard_pile(seat).filter(|_| !is_piece)),
            (is_loose && is_seen)
                .then(|| self.picking_up("Put face down…".to_owned(), item, " face down")),
            doing(is_held, "Show to all", format!("turn {name} over")),
            doing(!is_seen && seat.is_some(), "Look at it", format!("look at {name}")),
            sending("Put back", home.filter(|_| is_piece || state.tile(item).is_some())),
        ];
        let variables = state.ruleset().variables.iter().enumerate().filter(|(_, (_, rule))| {
            rule.shown.is_some() && rule.on == Some(Bearer::Cards) && state.item(item).face_up
        });
        let counting = variables.flat_map(|(variable, (_, rule))| {
            let (value, title) = (state.value_on(Object::Item(item), variable), &rule.name);
            self.counting(variable, &value, &format!("{title} "), Some(format!(" on {name}")))
        });
        options.into_iter().flatten().chain(counting).collect()
    }

    fn options_of_pile(&self, pile: PlaceId) -> Vec<HandOption> {
        let (state, layout) = (self.sprites.state, &self.sprites.state.layout);
        let (key, mut options) = (layout.place_key(pile), Vec::new());
        if state.facing(pile) == Some(Facing::Down) {
            let takes_cards = |place: PlaceId| match layout.rule(place).grid() {
                Some(grid) => grid.over.is_none(),
                None => self.pile_style(place) == Some(PileStyle::Row),
            };
            for to in
                layout.place_ids().filter(|&it| layout.owner(it) == Some(0) && takes_cards(it))
            {
                let label = format!("Deal to each {}", layout.rule(to).name.to_lowercase());
                let words = format!("deal {{}} from {key} to {}", layout.place_id(to));
                options.push(HandOption::with_number(label, words, 1));
            }
            options.push(HandOption::new("Shuffle", format!("shuffle {key}")));
        } else if state.facing(pile) == Some(Facing::Up) {
            let is_deck = |&place: &PlaceId| state.facing(place) == Some(Facing::Down);
            let home = state.contents(pile).next().and_then(|item| state.kind(item).home);
            let own = layout.place_ids().filter(|&it| layout.owner(it) == layout.owner(pile));
            let home = home.and_then(|rule| layout.place(rule, layout.owner(pile)));
            let is_spent = layout.rule(pile).pile().is_some_and(|it| it.role == PileRole::Discard);
            if let Some(deck) = home.into_iter().chain(own).find(is_deck).filter(|_| is_spent) {
                let words = format!("shuffle {key} into {}", layout.place_key(deck));
                options.push(HandOption::new(
                    "Shuffle all but the top back in",
                    words.clone() + " but the top",
                ));
                options.push(HandOption::new("Shuffle all back in", words));
            }
            if state.contents(pile).filter(|&it| state.face(it).is_some()).count() > 1 {
                options.push(HandOption::new("Roll all", format!("roll {key}")));
            }
        }
        options
    }

    fn counting(
        &self,
        variable: usize,
        value: &Value,
        title: &str,
        bearer: Option<String>,
    ) -> Vec<HandOption> {
        let id = self.sprites.state.ruleset().variables.get_index(variable).map_or("", |it| it.0);
        let words = |by: &str| format!("add {by} to {id}{}", bearer.as_deref().unwrap_or_default());
        let option = |label: &str, by| HandOption::new(format!("{title}{label}"), words(by));
        match value {
            Value::Switch(true) => vec![option("Off", "-1")],
            Value::Switch(false) => vec![option("On", "1")],
            Value::Nil | Value::Number(_) => {
                let any = title.is_empty().then(|| HandOption::with_number("Add", words("{}"), 5));
                [option("+1", "1"), option("−1", "-1")].into_iter().chain(any).collect()
            }
            _ => Vec::new(),
        }
    }

    /// An option for each kind in the piles of an owner that have no place on the table.
    fn supplies(&self, owner: Option<u8>) -> Vec<HandOption> {
        /// A pile of more kinds than this offers only its first.
        const MOST_KINDS: usize = 6;
        let (state, layout) = (self.sprites.state, &self.sprites.state.layout);
        let is_apart = |place| {
            self.pile_style(place).is_some()
                && !self.sprites.spots.contains_key(&Object::Place(place))
        };
        let mut options = Vec::new();
        for pile in layout.place_ids().filter(|&it| layout.owner(it) == owner && is_apart(it)) {
            let mut met = rustc_hash::FxHashSet::default();
            let seen =
                |item| state.is_in_sight(self.sprites.viewer, item).then(|| state.item(item).kind);
            for item in state.contents(pile).filter(|&it| met.insert(seen(it))).take(MOST_KINDS) {
                let what = seen(item).map_or("the top", |_| &state.kind(item).name);
                let label = format!("Move {what} from {}…", layout.rule(pile).name);
                options.push(self.picking_up(label, item, ""));
            }
        }
        options
    }

    fn seat_menu(&self, seat: usize) -> HandMenu {
        let (state, player) = (self.sprites.state, format!("player#{}", seat + 1));
        let mut options = Vec::new();
        if !state.ruleset().categories().is_empty() {
            let words = |points: &str| format!("score {points} for {player}");
            options.push(HandOption::new("+1 point", words("1")));
            options.push(HandOption::new("−1 point", words("-1")));
            options.push(HandOption::with_number("Add points", words("{}"), 5));
        }
        options.push(HandOption::new("Give the turn", format!("give the turn to {player}")));
        options.extend(self.supplies(Some(seat as u8)));
        let title = self.scene.seats[seat].name.clone();
        HandMenu { spot: Some(Spot::Seat { seat }), title, options }
    }

    fn table_menu(&self) -> HandMenu {
        let mut options = self.supplies(None);
        options.push(HandOption::new("Put everything back, and shuffle", "gather"));
        options.push(HandOption::new("End the game", "end the game"));
        HandMenu { spot: None, title: "The table".to_owned(), options }
    }

    fn landings(&self) -> Vec<Landing> {
        let (state, table) = (self.sprites.state, &self.scene.table);
        let layout = &state.layout;
        let mut landings = Vec::new();
        for panel in &table.panels {
            landings.push(self.landing(panel.header, Object::Player(panel.seat as u8), None));
        }
        for place in layout.place_ids() {
            let grid = layout.rule(place).grid();
            let ground = grid.and_then(|it| layout.place(it.over?, layout.owner(place)));
            let cells = grid.into_iter().flat_map(|grid| grid.cell_ids());
            let cells =
                cells.map(|it| [place, ground.unwrap_or(place)].map(|at| Object::Cell(at, it)));
            for [object, drawn] in cells.chain([[Object::Place(place); 2]]) {
                if let Some(&Spot::Table { sprite }) = self.sprites.spots.get(&drawn) {
                    let only = ground.map(|_| Load::Piece);
                    landings.push(self.landing(table.sprites[sprite].rect, object, only));
                }
            }
        }
        landings.extend(self.landings_on_boards());
        landings
    }

    fn landings_on_boards(&self) -> Vec<Landing> {
        let (state, board) = (self.sprites.state, &self.sprites.state.board);
        let empty = state.layout.boards.iter().filter(|&&it| board.tiles_on(it).next().is_none());
        let middles = empty.map(|&place| Placement { place, x: 0, y: 0, turns: 0 });
        let beside = board.tiles.iter().flat_map(|laid| {
            let sides = state.ruleset().landscape.tiling.sides().iter();
            sides.map(|side| Placement { turns: 0, ..laid.placement.moved(side.step) })
        });
        let free = indexmap::IndexSet::<_>::from_iter(middles.chain(beside));
        let squares = free.into_iter().filter(|&at| board.at(at).is_none()).map(|at| {
            let rect = self.sprites.cell_of_board(at);
            let name = format!("{}/{},{}", state.layout.place_key(at.place), at.x, at.y);
            Landing { name, ..self.landing(rect, Object::Placement(at), Some(Load::Tile)) }
        });
        let drawn = self.scene.board.iter().flat_map(|area| &area.sprites);
        let zones = board.tiles.iter().zip(drawn).flat_map(|(laid, sprite)| {
            (0..state.tile(laid.item).map_or(0, |tile| tile.zones.len())).map(move |zone| {
                let rect = Rect::around(sprite.anchor(zone), [FEEL.zone_dot; 2]);
                self.landing(rect, Object::Zone(laid.item, zone as u8), Some(Load::Piece))
            })
        });
        squares.chain(zones).map(|it| Landing { is_on_board: true, ..it }).collect()
    }

    fn landing(&self, rect: Rect, object: Object, only: Option<Load>) -> Landing {
        let state = self.sprites.state;
        let words = state.describe(&Value::Object(object), self.sprites.viewer);
        let whose = |place| {
            let name = &state.layout.rule(place).name;
            let owner = state.layout.owner(place).map(|it| &self.scene.seats[usize::from(it)].name);
            owner.map_or(name.clone(), |owner| format!("{name} of {owner}"))
        };
        let title = match object {
            Object::Player(seat) => self.scene.seats[usize::from(seat)].name.clone(),
            Object::Place(place) => whose(place),
            Object::Cell(grid, _) => format!("{}, {words}", whose(grid)),
            _ => words,
        };
        Landing { rect, is_on_board: false, name: state.object_key(object), title, only }
    }
}
