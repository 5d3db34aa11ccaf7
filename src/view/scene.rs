use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::arrange::arrange;
use super::backs::own_backs;
use super::choices::Choices;
use super::geometry::Rect;
use super::names::with_names;
use super::progress::progress;
use super::sheet::ScoreSheet;
use super::sprites::Sprites;
use super::{Drag, Gain, Handling, LogLine, Motion, Outcome, PlaceFrame, Viewpoint, log, movement};
use crate::Result;
use crate::art::{Face, Picture, PieceArt, Shape};
use crate::game::Game;
use crate::ruleset::{Facing, PileStyle};
use crate::state::{Action, Entry, Knowledge, Object, Region, State, Value};

const STALLED: &str = "The rules cannot go on from this table. Change it by hand, or undo.";

/// The table as one seat sees it, with its legal actions attached to the things that one clicks.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The seat that must act, or none if the game is over.
    pub seat_to_act: Option<usize>,
    /// What the viewer is to do. It is empty if they are not to act.
    pub prompt: String,
    /// What they should know first: that a move ends the game, or that the rules wait.
    pub warning: Option<String>,
    /// The round, and what will end the game.
    pub progress: String,
    /// What has mattered since the viewer's last turn.
    pub news: String,
    /// The players, by seat.
    pub seats: Vec<SeatCard>,
    /// The piles and grids.
    pub table: SceneArea,
    /// Where each of those is.
    pub places: Vec<PlaceFrame>,
    /// The tiles and the pieces on them, if the game has any board. It has its own coordinates.
    pub board: Option<SceneArea>,
    /// The regions of the board.
    pub regions: Vec<RegionView>,
    /// What the viewer may do.
    pub offers: Vec<Offer>,
    /// Those offers, grouped by what one clicks.
    pub choices: Choices,
    /// What the viewer may do by hand, if they are offered that in place of the legal actions.
    pub handling: Option<Handling>,
    /// The scores, and their reasons. In a very long game the earliest are added up by category.
    pub sheet: ScoreSheet,
    /// For each entry of the sheet, the things behind it.
    pub entry_spots: Vec<Vec<Spot>>,
    /// The latest actions in words, oldest first.
    pub log: Vec<LogLine>,
    /// What the last action moved.
    pub motions: Vec<Motion>,
    /// What it did to the scores.
    pub gains: Vec<Gain>,
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
}

/// What stands beside a player's name.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatCard {
    /// Their name.
    pub name: String,
    /// A note from the rules, such as a goal.
    pub status: Option<String>,
    /// What they have in supply: each kind's name, look and number.
    pub tally: Vec<(String, Arc<Face>, usize)>,
}

/// A part of the scene that is scaled as one.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneArea {
    /// What holds all of it.
    pub bounds: Rect,
    /// The players' own parts of it, drawn first.
    pub panels: Vec<Panel>,
    /// The names of its places.
    pub captions: Vec<Caption>,
    /// From the back to the front.
    pub sprites: Vec<Sprite>,
}

/// The part of the table that belongs to one player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    /// Whose it is.
    pub seat: usize,
    /// All of it.
    pub rect: Rect,
    /// The strip that is left free for their name and score.
    pub header: Rect,
}

/// The name of a place, and the strip that is left free for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caption {
    /// The strip.
    pub rect: Rect,
    /// The name.
    pub text: String,
}

/// A card, tile, piece or empty place.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// Where it is. Its face is centred there, in its own proportions.
    pub rect: Rect,
    /// Its outline.
    pub shape: Shape,
    /// What it shows, or none for an empty place.
    pub face: Option<Arc<Face>>,
    /// That face as it is drawn.
    pub picture: Option<Picture>,
    /// What to call it.
    pub name: String,
    /// What it does, a line for each fact.
    pub about: Vec<String>,
    /// For the top of a stack: how many are in it.
    pub count: Option<usize>,
    /// Where the middle of that number goes.
    pub count_at: [f32; 2],
    /// Whether it has moved or turned over since the viewer's last turn.
    pub moved: bool,
    /// The seat that did that.
    pub moved_by: Option<usize>,
    /// Whether it is what the viewer is about to put down, or has chosen in secret.
    pub is_carried: bool,
    /// For a card in the viewer's own hand: its name in their [order](Viewpoint::hand_order).
    pub held_as: Option<String>,
    /// How much of its width is not covered by the next card of its row, from 0 to 1.
    pub uncovered: f32,
    /// By how many degrees it leans clockwise, about its middle, as in a fanned hand.
    pub tilt: f32,
    /// Whether it is a cell of a grid, and holds nothing.
    pub is_vacant: bool,
    /// Why the viewer may not choose it now, if the rules say.
    pub refusal: Option<String>,
}

/// Something in a scene that can be lit or clicked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "on", rename_all = "lowercase")]
pub enum Spot {
    /// A sprite of the table.
    Table {
        /// Its index.
        sprite: usize,
    },
    /// A tile or piece on the board.
    Board {
        /// Its index.
        sprite: usize,
    },
    /// A zone of a tile on the board.
    Zone {
        /// The tile's index.
        sprite: usize,
        /// The zone's index in the tile.
        zone: usize,
    },
    /// A free square of the board, with a way to turn a tile there.
    Square {
        /// The square.
        rect: Rect,
        /// Clockwise turns, each by one side.
        turns: u8,
    },
    /// A player.
    Seat {
        /// Their seat.
        seat: usize,
    },
}

/// A legal action, as the viewer meets it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// What to play if it is chosen.
    pub action: Action,
    /// The words for its sort of action, which all its targets share.
    pub label: String,
    /// Its target in words; empty if it has none.
    pub target: String,
    /// Its words for somebody who is pointing at the target, such as "Hut: a river".
    pub title: String,
    /// Whether the game then ends in this turn, whatever else the viewer does.
    pub ends_game: bool,
    /// What the viewer should know before they choose it.
    pub caution: Option<String>,
    /// How it is played by dragging, if it takes a thing to a place.
    pub drag: Option<Drag>,
    /// What to click. With none, it needs a button.
    pub spot: Option<Spot>,
    /// What it would put there, unturned.
    pub carries: Option<Arc<Face>>,
    /// That face as it is drawn.
    pub picture: Option<Picture>,
    /// How that would lie, if the offer is one of the ways to turn it at its spot.
    pub laying: Option<Laying>,
}

/// A tile, or a card that covers several cells, as an offer would put it down.
#[derive(Clone, Debug, PartialEq)]
pub struct Laying {
    /// Which of its picture's [ways](Picture::ways) it is turned.
    pub way: u8,
    /// Its picture, turned.
    pub picture: Picture,
    /// Where it would be, in the area of the offer's spot.
    pub rect: Rect,
}

/// Connected zones of the board. A zone can be in several, one for each way of connecting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegionView {
    /// What the ruleset calls this sort of region.
    pub name: String,
    /// Its zones.
    pub zones: Vec<Spot>,
    /// What the rules say about it, such as its owners and its worth now.
    pub about: Option<String>,
}

impl Scene {
    /// What `viewer` sees, or with none a spectator, in a window `aspect` times as wide as high.
    ///
    /// The viewer's own things come first, and are larger if room is short.
    pub fn new(game: &Game, viewer: Option<usize>, aspect: f32) -> Result<Self> {
        Self::seen_from(game, &Viewpoint::new(viewer, aspect))
    }

    /// The same for a screen that several people share, so that nothing jumps as they take turns.
    pub fn shared(game: &Game, viewer: Option<usize>, aspect: f32) -> Result<Self> {
        Self::seen_from(game, &Viewpoint { is_shared: true, ..Viewpoint::new(viewer, aspect) })
    }

    /// The sprite that a spot is on, if it is on any.
    pub fn sprite(&self, spot: Spot) -> Option<&Sprite> {
        match spot {
            Spot::Table { sprite } => self.table.sprites.get(sprite),
            Spot::Board { sprite } | Spot::Zone { sprite, .. } => {
                self.board.as_ref()?.sprites.get(sprite)
            }
            Spot::Square { .. } | Spot::Seat { .. } => None,
        }
    }

    /// The [order](Viewpoint::hand_order) in which one card of the hand has the place of another.
    pub fn hand_order_after(&self, card: Spot, other: Spot) -> Option<Vec<String>> {
        let held = self.table.sprites.iter().enumerate();
        let held =
            held.filter_map(|(sprite, it)| Some((Spot::Table { sprite }, it.held_as.clone()?)));
        let (spots, mut order): (Vec<_>, Vec<_>) = held.unzip();
        let [from, to] = [card, other].map(|spot| spots.iter().position(|&it| it == spot));
        let name = order.remove(from?);
        order.insert(to?, name);
        Some(order)
    }

    /// What is seen from any viewpoint.
    pub fn seen_from(game: &Game, viewpoint: &Viewpoint) -> Result<Self> {
        let &Viewpoint { viewer, ref hand_order, .. } = viewpoint;
        let knowledge = Knowledge::new(game.state(), viewer);
        let (state, engine) = (knowledge.state(), game.engine());
        let (touched, backs) =
            (movement::marks(game, viewer), own_backs(game.state(), state, viewer));
        let (spots, frames, origins, counters) = Default::default();
        let looked_at = movement::looked_at(game, viewer);
        let mut sprites = Sprites {
            state,
            viewer,
            touched,
            looked_at,
            hand_order,
            backs,
            spots,
            frames,
            origins,
            counters,
        };
        let arrangement = arrange(state, viewpoint);
        let places = PlaceFrame::all(&state.layout, &arrangement);
        let table = sprites.table(arrangement);
        let board = (!state.layout.boards.is_empty()).then(|| sprites.boards());
        let sheet = ScoreSheet::abridged(game, viewer)?;
        let spots_of = |entry: &Entry| {
            // To light a card that has since been through a hand would tell which copy it is.
            let is_followed =
                |item| entry.action.is_none_or(|it| state.is_followed_since(item, it));
            let known = entry.involved.iter().filter(|object| match **object {
                Object::Item(item) => state.knows(viewer, item) && is_followed(item),
                _ => true,
            });
            known.flat_map(|&object| sprites.find(object)).collect()
        };
        // A note that cannot do without somebody's secret is left out.
        let statuses = engine.statuses(state).or_else(|_| {
            engine.statuses(game.state()).map(|statuses| vec![None; statuses.len()])
        })?;
        let seats =
            game.players().iter().zip(statuses).enumerate().map(|(seat, (player, status))| {
                SeatCard {
                    name: player.name.clone(),
                    status: with_team(game, seat, status.map(|text| with_names(game, &text))),
                    tally: tally(&sprites, seat),
                }
            });
        let mut scene = Self {
            seat_to_act: state.seat_to_act(),
            prompt: String::new(),
            warning: state.stall().map(|_| STALLED.to_owned()),
            progress: progress(state),
            news: log::news(game, viewer),
            seats: seats.collect(),
            table,
            places,
            board,
            regions: regions(game, &sprites)?,
            offers: Vec::new(),
            choices: Choices::default(),
            handling: None,
            entry_spots: sheet.entries.iter().map(spots_of).collect(),
            log: log::latest(game, &sprites),
            motions: movement::motions(game, &sprites),
            gains: Vec::new(),
            outcome: state.is_over().then(|| Outcome::new(game, &sheet, viewer)),
            sheet,
        };
        scene.gains = movement::gains(game, &scene, &sprites);
        scene.mark_sealed_choice(&sprites);
        let is_by_hand = viewpoint.is_by_hand || state.has_no_rules() && viewer.is_some();
        if is_by_hand && !state.is_over() {
            scene.handling = Some(Handling::new(&scene, &sprites));
            scene.prompt = "Drag anything anywhere, or choose it for more.".to_owned();
        } else if viewer.is_some() && viewer == state.seat_to_act() {
            scene.offer_actions(game, &knowledge, &sprites)?;
        }
        Ok(scene)
    }
}

fn with_team(game: &Game, seat: usize, status: Option<String>) -> Option<String> {
    let has_rivals = (0..game.players().len()).any(|it| !game.ruleset().are_partners(seat, it));
    let team =
        game.ruleset().team(seat).filter(|_| has_rivals).map(|it| format!("Team {}", it + 1));
    team.into_iter().chain(status).reduce(|team, status| format!("{team} · {status}"))
}

/// A kind that starts in a player's supply keeps its place there when none is left.
fn tally(sprites: &Sprites<'_>, seat: usize) -> Vec<(String, Arc<Face>, usize)> {
    let (state, layout) = (sprites.state, &sprites.state.layout);
    let is_tally = |&place: &_| {
        layout.owner(place) == Some(seat as u8)
            && layout.rule(place).pile().is_some_and(|pile| pile.style == PileStyle::Tally)
    };
    let places = Vec::from_iter(layout.place_ids().filter(is_tally));
    let mut counts = BTreeMap::new();
    for (index, kind) in state.ruleset().kinds.values().enumerate() {
        let is_home = |&place: &_| kind.home == Some(layout.rule_index(place));
        if let Face::Piece(piece) = &*kind.face
            && places.iter().any(is_home)
            && kind.copies(state.players()) > 0
            && places
                .iter()
                .filter(|it| is_home(it))
                .all(|&it| layout.rule(it).pile().is_some_and(|it| it.face == Facing::Up))
        {
            let face = Arc::new(Face::Piece(PieceArt { seat: Some(seat as u8), ..piece.clone() }));
            counts.insert(Some(index), vec![(kind.name.clone(), face, 0)]);
        }
    }
    for item in places.into_iter().flat_map(|place| state.contents(place)) {
        let kind = state.knows(sprites.viewer, item).then(|| usize::from(state.item(item).kind));
        let name = state.describe(&Value::Object(Object::Item(item)), sprites.viewer);
        let (face, alike) = (sprites.picture(item).face().clone(), counts.entry(kind).or_default());
        match alike.iter_mut().find(|(_, other, _)| *other == face) {
            Some((.., count)) => *count += 1,
            None => alike.push((name, face, 1)),
        }
    }
    counts.into_values().flatten().collect()
}

fn regions(game: &Game, sprites: &Sprites<'_>) -> Result<Vec<RegionView>> {
    let state: &State = sprites.state;
    let rules = &state.ruleset().landscape.regions;
    let regions: Vec<Region> =
        (0..rules.len() as u8).flat_map(|rule| state.regions(rule)).collect();
    let notes = game.engine().describe_regions(state, &regions).or_else(|problem| {
        let may_need_a_secret = state.hidden_slots(sprites.viewer).next().is_some();
        may_need_a_secret.then(|| vec![None; regions.len()]).ok_or(problem)
    })?;
    let described = regions.iter().zip(notes);
    let view = |(&region, about): (&Region, Option<String>)| RegionView {
        name: rules[usize::from(region.rule)].name.clone(),
        zones: sprites.find(Object::Region(region)),
        about: about.map(|text| with_names(game, &text)),
    };
    Ok(described.map(view).collect())
}
