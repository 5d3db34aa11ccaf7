use std::sync::Arc;

use serde::Serialize;

use super::arrange::arrange;
use super::backs::own_backs;
use super::choices::Choices;
use super::geometry::Rect;
use super::sheet::ScoreSheet;
use super::sprites::Sprites;
use crate::Result;
use crate::art::{Face, Picture, Shape};
use crate::game::{Frame, Game};
use crate::ruleset::PileStyle;
use crate::state::{Action, Entry, ItemId, Knowledge, Object, Region, State, Value};

/// The most actions of one turn that are marked as the last move.
const LONGEST_MOVE: usize = 100;

/// The table as one seat sees it, with its legal actions attached to the things that one clicks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The seat that must act, or none if the game is over.
    pub seat_to_act: Option<usize>,
    /// What the viewer is to do. It is empty if they are not to act.
    pub prompt: String,
    /// The players, by seat.
    pub seats: Vec<SeatView>,
    /// The piles and grids.
    pub table: Area,
    /// The tiles and the pieces on them, if the game has a board. It has its own coordinates.
    pub board: Option<Area>,
    /// The regions of the board.
    pub regions: Vec<RegionView>,
    /// What the viewer may do.
    pub offers: Vec<Offer>,
    /// Those offers, grouped by what one clicks.
    pub choices: Choices,
    /// The scores, and their reasons. In a very long game the earliest are added up by category.
    pub sheet: ScoreSheet,
    /// For each entry of the sheet, the things behind it.
    pub entry_spots: Vec<Vec<Spot>>,
}

/// What stands beside a player's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatView {
    /// Their name.
    pub name: String,
    /// A note from the rules, such as a goal.
    pub status: Option<String>,
    /// What they have in supply: each kind's name, look and number.
    pub tally: Vec<(String, Arc<Face>, usize)>,
}

/// A part of the scene that is scaled as one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Caption {
    /// The strip.
    pub rect: Rect,
    /// The name.
    pub text: String,
}

/// A card, tile, piece or empty place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// Whether it moved or turned over in the last move.
    pub moved: bool,
    /// Why the viewer may not choose it now, if the rules say.
    pub refusal: Option<String>,
}

/// Something in a scene that can be lit or clicked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
        /// Clockwise quarter turns.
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
#[non_exhaustive]
pub struct Offer {
    /// What to play if it is chosen.
    pub action: Action,
    /// The words for its sort of action, which all its targets share.
    pub label: String,
    /// Its target in words; empty if it has none.
    pub target: String,
    /// What to click. With none, it needs a button.
    pub spot: Option<Spot>,
    /// What it would put there, unturned.
    pub carries: Option<Arc<Face>>,
    /// That face as it is drawn.
    pub picture: Option<Picture>,
}

/// Connected zones of the board. A zone can be in several, one for each way of connecting.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
    pub fn new(game: &Game, viewer: Option<usize>, aspect: f32) -> Result<Self> {
        let knowledge = Knowledge::new(game.state(), viewer);
        let (state, engine) = (knowledge.state(), game.engine());
        let (touched, backs) = (last_move(game, viewer), own_backs(game.state(), state, viewer));
        let mut sprites = Sprites { state, viewer, touched, backs, spots: Default::default() };
        let table = sprites.table(arrange(&state.layout, aspect));
        let board = state.layout.board().map(|_| sprites.board());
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
        let seats = game.players().iter().zip(engine.statuses(state)?).enumerate().map(
            |(seat, (player, status))| SeatView {
                name: player.name.clone(),
                status: status.map(|text| with_names(game, &text)),
                tally: tally(&sprites, seat),
            },
        );
        let mut scene = Self {
            seat_to_act: state.seat_to_act(),
            prompt: String::new(),
            seats: seats.collect(),
            table,
            board,
            regions: regions(game, &sprites)?,
            offers: Vec::new(),
            choices: Choices::default(),
            entry_spots: sheet.entries.iter().map(spots_of).collect(),
            sheet,
        };
        if viewer.is_some() && viewer == state.seat_to_act() {
            scene.offer_actions(game, &sprites)?;
        }
        Ok(scene)
    }

    fn offer_actions(&mut self, game: &Game, sprites: &Sprites<'_>) -> Result<()> {
        let (state, engine) = (sprites.state, game.engine());
        let briefing = engine.briefing(state)?;
        let spot_of = |target: &Value| sprites.find(target.object()?).first().copied();
        self.prompt = with_names(game, &briefing.prompt);
        for action in state.legal_actions() {
            let carried = briefing.carried.iter().find(|(rule, _)| *rule == action.rule);
            let picture = carried.map(|&(_, item)| sprites.picture(item));
            self.offers.push(Offer {
                action: action.clone(),
                label: engine.action_label(action).to_owned(),
                target: with_names(game, &state.describe(&action.target, sprites.viewer)),
                spot: spot_of(&action.target),
                carries: picture.as_ref().map(|it| it.face().clone()),
                picture,
            });
        }
        self.choices = Choices::new(&self.offers);
        for (target, reason) in briefing.forbidden {
            let spot = spot_of(&target)
                .filter(|&spot| self.offers.iter().all(|offer| offer.spot != Some(spot)));
            if let Some(Spot::Table { sprite }) = spot {
                self.table.sprites[sprite].refusal = Some(reason);
            }
        }
        Ok(())
    }
}

/// Rules know players only as "Player 1" and so on; the table knows their names.
pub(super) fn with_names(game: &Game, text: &str) -> String {
    let mut parts = text.split("Player ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let seat =
            part.chars().next().and_then(|digit| (digit.to_digit(10)? as usize).checked_sub(1));
        match seat.and_then(|seat| game.players().get(seat)) {
            Some(player) => text + &player.name + &part[1..],
            None => text + "Player " + part,
        }
    })
}

/// The items touched in the last run of actions by one seat, as far as the viewer can follow them.
fn last_move(game: &Game, viewer: Option<usize>) -> Vec<ItemId> {
    let frames = || game.frames()[1..=game.position()].iter().rev();
    let mover = |frame: &Frame| (frame.seat, frame.turn);
    let last = frames().next().map(mover);
    let run = frames().take_while(|frame| Some(mover(frame)) == last).take(LONGEST_MOVE);
    let touched = run.flat_map(|frame| &frame.journal.touched);
    touched.copied().filter(|&item| game.state().knows(viewer, item)).collect()
}

fn tally(sprites: &Sprites<'_>, seat: usize) -> Vec<(String, Arc<Face>, usize)> {
    let (state, layout) = (sprites.state, &sprites.state.layout);
    let is_tally = |&place: &_| {
        layout.owner(place) == Some(seat as u8)
            && layout.rule(place).pile().is_some_and(|pile| pile.style == PileStyle::Tally)
    };
    let mut items: Vec<_> =
        layout.place_ids().filter(is_tally).flat_map(|place| state.contents(place)).collect();
    items.sort_by_key(|&item| state.knows(sprites.viewer, item).then(|| state.item(item).kind));
    let named = items.into_iter().map(|item| {
        let name = state.describe(&Value::Object(Object::Item(item)), sprites.viewer);
        (name, sprites.picture(item).face().clone())
    });
    let named: Vec<_> = named.collect();
    named
        .chunk_by(|a, b| a == b)
        .map(|same| (same[0].0.clone(), same[0].1.clone(), same.len()))
        .collect()
}

fn regions(game: &Game, sprites: &Sprites<'_>) -> Result<Vec<RegionView>> {
    let state: &State = sprites.state;
    let rules = &state.ruleset().landscape.regions;
    let regions: Vec<Region> =
        (0..rules.len() as u8).flat_map(|rule| state.regions(rule)).collect();
    let described = regions.iter().zip(game.engine().describe_regions(state, &regions)?);
    let view = |(&region, about): (&Region, Option<String>)| RegionView {
        name: rules[usize::from(region.rule)].name.clone(),
        zones: sprites.find(Object::Region(region)),
        about: about.map(|text| with_names(game, &text)),
    };
    Ok(described.map(view).collect())
}
