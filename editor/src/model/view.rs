use std::cell::OnceCell;
use std::collections::BTreeMap;

use tilewright::Result;

use tilewright::game::Game;
use tilewright::view::{LogLine, Preview, Scene, Viewpoint};

/// How many actions the log has on either side of the one on the table.
const LOG_REACH: usize = 250;

/// How the person at the screen wants the table shown.
#[derive(Clone)]
pub(crate) struct TableLook {
    /// How many times as wide as high its room is.
    pub aspect: f32,
    pub is_by_hand: bool,
    /// By seat.
    pub hand_orders: BTreeMap<Option<usize>, Vec<String>>,
}

impl Default for TableLook {
    fn default() -> Self {
        /// The shape of the table in a window of the usual size.
        const USUAL_ASPECT: f32 = 1.6;
        Self { aspect: USUAL_ASPECT, is_by_hand: false, hand_orders: BTreeMap::new() }
    }
}

/// What is drawn of a game. It is worked out once for each moment, and not for each frame.
pub(crate) struct SeatView {
    pub scene: Scene,
    /// The seat whose knowledge is shown.
    pub viewer: Option<usize>,
    story: OnceCell<Vec<(usize, Option<LogLine>)>>,

    previews: Vec<OnceCell<Option<Preview>>>,
}

impl SeatView {
    pub fn new(game: &Game, look: &TableLook, is_spectator: bool) -> Result<Self> {
        let viewer = viewer(game).filter(|_| !is_spectator);
        let people = game.players().iter().filter(|player| player.bot.is_none()).count();
        let viewpoint = Viewpoint {
            is_shared: people != 1,
            is_by_hand: look.is_by_hand && !is_spectator,
            hand_order: look.hand_orders.get(&viewer).cloned().unwrap_or_default(),
            ..Viewpoint::new(viewer, look.aspect)
        };
        let scene = Scene::seen_from(game, &viewpoint)?;
        Ok(Self {
            viewer,
            story: OnceCell::new(),

            previews: vec![OnceCell::new(); scene.offers.len()],
            scene,
        })
    }

    /// The actions around the one on the table, each with its number.
    pub fn story(&self, game: &Game) -> &[(usize, Option<LogLine>)] {
        self.story.get_or_init(|| {
            let now = game.position();
            let actions = now.saturating_sub(LOG_REACH)..=game.length().min(now + LOG_REACH);
            actions.map(|action| (action, LogLine::new(game, action, self.viewer))).collect()
        })
    }

    /// What an offer would score, unless a rule fails on the way.
    pub fn preview(&self, game: &Game, offer: usize) -> Option<&Preview> {
        let work_out = || Preview::new(game, &self.scene.offers[offer].action).ok();
        self.previews.get(offer)?.get_or_init(work_out).as_ref()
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
