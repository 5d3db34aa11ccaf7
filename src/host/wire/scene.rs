//! A seat's scene as the page gets it. Things are known by their place in it, never by an item's id.

use serde::Serialize;

use super::Faces;
use crate::Result;
use crate::art::{Face, Shape};
use crate::game::Game;
use crate::view::{
    self, Caption, Choices, Drag, Gain, Handling, LogLine, Motion, Outcome, Panel, Rect,
    RegionView, Scene, Spot, Viewpoint,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameView {
    /// The number of the game at this table.
    game: u64,
    /// Changes with what there is to decide, so that a click on an older view can be refused.
    version: u64,
    actions: usize,
    viewer: Option<usize>,
    seat_to_act: Option<usize>,
    prompt: String,
    warning: Option<String>,
    progress: String,
    news: String,
    phase: Option<String>,
    can_undo: bool,
    seats: Vec<PageSeat>,
    winners: Vec<usize>,
    table: PageArea,
    board: Option<PageArea>,
    regions: Vec<RegionView>,
    offers: Vec<PageOffer>,
    choices: Choices,
    handling: Option<Handling>,
    categories: Vec<PageCategory>,
    reasons: Vec<PageReason>,
    log: Vec<LogLine>,
    /// The first action that the log covers.
    log_from: usize,
    motions: Vec<Motion>,
    gains: Vec<Gain>,
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageSeat {
    status: Option<String>,
    /// As if the game ended now.
    total: i64,
    earned: i64,
    tally: Vec<PageTally>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageTally {
    name: String,
    face: String,
    count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageArea {
    bounds: Rect,
    panels: Vec<Panel>,
    captions: Vec<Caption>,
    sprites: Vec<PageSprite>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageSprite {
    rect: Rect,
    is_round: bool,
    is_tile: bool,
    /// Whether a line around its rectangle would not follow it.
    is_shaped: bool,
    face: Option<String>,
    name: String,
    about: Vec<String>,
    count: Option<usize>,
    count_at: [f32; 2],
    moved_by: Option<usize>,
    is_carried: bool,
    held_as: Option<String>,
    uncovered: f32,
    tilt: f32,
    is_vacant: bool,
    refusal: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageOffer {
    label: String,
    target: String,
    title: String,
    ends_game: bool,
    caution: Option<String>,
    drag: Option<Drag>,
    spot: Option<Spot>,
    /// For a zone: where a piece would stand.
    anchor: Option<[f32; 2]>,
    /// What it would put there, as it would lie.
    carries: Option<String>,
    /// Where that would lie, if it is one of the ways to turn it.
    lies: Option<Rect>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageCategory {
    id: String,
    name: String,
    about: String,
    icon: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageReason {
    seat: usize,
    category: String,
    points: i64,
    label: String,
    is_earned: bool,
    spots: Vec<Spot>,
}

impl GameView {
    /// What is seen from a viewpoint. Its offers are in the order of the game's offered actions.
    pub fn new(
        game: &Game,
        (number, version): (u64, u64),
        viewpoint: &Viewpoint,
        faces: &mut Faces,
    ) -> Result<Self> {
        let (scene, viewer) = (Scene::seen_from(game, viewpoint)?, viewpoint.viewer);
        Ok(Self {
            game: number,
            version,
            actions: game.position(),
            viewer,
            can_undo: viewer.and_then(|seat| game.last_choice_of(seat)).is_some()
                && !game.has_later_actions(),
            seats: (0..scene.seats.len()).map(|index| seat(&scene, index, faces)).collect(),
            offers: scene.offers.iter().map(|each| offer(&scene, each, faces)).collect(),
            categories: categories(game, faces),
            reasons: reasons(&scene),
            phase: game.engine().phase(game.state()).map(str::to_owned),
            warning: scene.warning,
            progress: scene.progress,
            news: scene.news,
            handling: scene.handling,
            log: scene.log,
            log_from: view::first_told(game),
            motions: scene.motions,
            gains: scene.gains,
            outcome: scene.outcome,
            seat_to_act: scene.seat_to_act,
            prompt: scene.prompt,
            choices: scene.choices,
            winners: scene.sheet.winners,
            table: area(scene.table, faces),
            board: scene.board.map(|board| area(board, faces)),
            regions: scene.regions,
        })
    }
}

fn seat(scene: &Scene, seat: usize, faces: &mut Faces) -> PageSeat {
    let view = &scene.seats[seat];
    let tally = view.tally.iter().map(|(name, face, count)| PageTally {
        name: name.clone(),
        face: faces.name(face),
        count: *count,
    });
    PageSeat {
        status: view.status.clone(),
        total: scene.sheet.total(seat),
        earned: scene.sheet.earned(seat),
        tally: tally.collect(),
    }
}

fn area(area: view::SceneArea, faces: &mut Faces) -> PageArea {
    let sprites = area.sprites.into_iter().map(|sprite| PageSprite {
        rect: sprite.rect,
        is_round: sprite.shape == Shape::Round,
        is_tile: matches!(sprite.face.as_deref(), Some(Face::Tile(_))),
        is_shaped: sprite.picture.as_ref().is_some_and(|it| !it.is_rectangle()),
        face: sprite.picture.map(|picture| faces.name(picture)),
        name: sprite.name,
        about: sprite.about,
        count: sprite.count,
        count_at: sprite.count_at,
        moved_by: sprite.moved_by,
        is_carried: sprite.is_carried,
        held_as: sprite.held_as,
        uncovered: sprite.uncovered,
        tilt: sprite.tilt,
        is_vacant: sprite.is_vacant,
        refusal: sprite.refusal,
    });
    let sprites = sprites.collect();
    PageArea { bounds: area.bounds, panels: area.panels, captions: area.captions, sprites }
}

fn offer(scene: &Scene, offer: &view::Offer, faces: &mut Faces) -> PageOffer {
    let anchor = match (offer.spot, &scene.board) {
        (Some(Spot::Zone { sprite, zone }), Some(board)) => {
            board.sprites.get(sprite).map(|tile| tile.anchor(zone))
        }
        _ => None,
    };
    let lying = offer.laying.as_ref();
    let carries = lying.map(|it| &it.picture).or(offer.picture.as_ref()).map(|it| faces.name(it));
    let (label, target, title) = (offer.label.clone(), offer.target.clone(), offer.title.clone());
    PageOffer {
        label,
        target,
        title,
        ends_game: offer.ends_game,
        caution: offer.caution.clone(),
        drag: offer.drag,
        spot: offer.spot,
        anchor,
        carries,
        lies: lying.map(|it| it.rect),
    }
}

fn categories(game: &Game, faces: &mut Faces) -> Vec<PageCategory> {
    let categories = game.ruleset().categories().iter().map(|category| PageCategory {
        id: category.id.clone(),
        name: category.name.clone(),
        about: category.about.clone(),
        icon: faces.name(Face::Icon(category.icon.clone())),
    });
    categories.collect()
}

/// The entries without their rules' files and lines, which name the designer's folders.
fn reasons(scene: &Scene) -> Vec<PageReason> {
    let entries = scene.sheet.entries.iter().zip(&scene.entry_spots);
    let reasons = entries.map(|(entry, spots)| PageReason {
        seat: entry.seat,
        category: entry.category.clone(),
        points: entry.points,
        label: entry.reason(),
        is_earned: entry.action.is_some(),
        spots: spots.clone(),
    });
    reasons.collect()
}
