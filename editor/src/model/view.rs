use std::cell::OnceCell;

use tilewright::Result;
use tilewright::art::{Face, Picture, TileArt};
use tilewright::game::Game;
use tilewright::view::{Narration, Preview, Scene, Spot, narrate};

/// Enough actions for a round of any game that people would play.
const MOST_RECENT: usize = 100;

/// What is drawn of a game. It is worked out once for each moment, and not for each frame.
pub(crate) struct View {
    pub scene: Scene,
    /// The seat whose knowledge is shown.
    pub viewer: Option<usize>,
    /// The action on the table, then the latest of those before it.
    pub recent: Vec<Narration>,
    story: OnceCell<Vec<Narration>>,
    /// For each offer that lays a tile, the tile as it would lie.
    pub ghosts: Vec<Option<Picture>>,
    previews: Vec<OnceCell<Option<Preview>>>,
}

impl View {
    pub fn new(game: &Game, aspect: f32, is_spectator: bool) -> Result<Self> {
        let viewer = viewer(game).filter(|_| !is_spectator);
        let scene = Scene::new(game, viewer, aspect)?;
        let ghosts = scene.offers.iter().map(|offer| match (offer.spot?, &offer.picture) {
            (Spot::Square { turns, .. }, Some(face)) => Some(turned(face, turns)),
            _ => offer.picture.clone(),
        });
        Ok(Self {
            viewer,
            recent: Narration::backwards(game, viewer).take(MOST_RECENT).collect(),
            story: OnceCell::new(),
            ghosts: ghosts.collect(),
            previews: vec![OnceCell::new(); scene.offers.len()],
            scene,
        })
    }

    /// The set-up and each action.
    pub fn story(&self, game: &Game) -> &[Narration] {
        self.story.get_or_init(|| narrate(game, self.viewer))
    }

    /// What an offer would score, unless a rule fails on the way.
    pub fn preview(&self, game: &Game, offer: usize) -> Option<&Preview> {
        let work_out = || Preview::new(game, &self.scene.offers[offer].action).ok();
        self.previews.get(offer)?.get_or_init(work_out).as_ref()
    }
}

/// A tile after so many clockwise quarter turns. Any other face stays as it is.
pub(crate) fn turned(face: &Picture, turns: u8) -> Picture {
    match &**face.face() {
        Face::Tile(tile) => Face::Tile(TileArt { turns, ..tile.clone() }).into(),
        _ => face.clone(),
    }
}

/// The person who is to act, or else the only person. Several people share a spectator's view.
fn viewer(game: &Game) -> Option<usize> {
    let seats = 0..game.players().len();
    let people: Vec<_> = seats.filter(|&seat| game.players()[seat].bot.is_none()).collect();
    match people[..] {
        [only] => Some(only),
        _ => game.state().seat_to_act().filter(|seat| people.contains(seat)),
    }
}
