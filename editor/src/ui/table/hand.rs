use tilewright::state::Action;
use tilewright::view::{Offer, Scene, Spot, Target};

use crate::model::Session;

/// What the player is about to do: which sort of action, and which way round the tile is.
#[derive(Default)]
pub struct Hand {
    /// The label of the chosen sort.
    chosen: Option<String>,
    /// Clockwise quarter turns of the tile.
    pub turns: u8,
    /// The position and the hint that it was last set up for.
    moment: (usize, Option<Action>),
}

impl Hand {
    /// Keeps up with the game: a new moment empties the hand, and a hint fills it.
    pub fn follow(&mut self, session: &Session) {
        let offers = &session.scene().offers;
        let moment = (session.game().position(), session.hint.clone());
        if moment != self.moment {
            let hinted = offers.iter().find(|offer| Some(&offer.action) == moment.1.as_ref());
            self.chosen = hinted.map(|offer| offer.label.clone());
            self.turns = hinted.and_then(turns_of).unwrap_or_default();
            self.moment = moment;
        }
        let labels = || session.scene().choices.sorts.iter().map(|&index| &offers[index].label);
        let ways = |label: &&String| offers.iter().filter(|offer| offer.label == **label).count();
        let held = labels().find(|&label| Some(label) == self.chosen.as_ref());
        // The sort with the most targets is the likeliest to be wanted.
        self.chosen = held.or(labels().max_by_key(ways)).cloned();
    }

    pub fn choose(&mut self, offer: &Offer) {
        self.chosen = Some(offer.label.clone());
    }

    /// Whether an offer is of the chosen sort.
    pub fn holds(&self, offer: &Offer) -> bool {
        self.chosen.as_ref().is_none_or(|label| *label == offer.label)
    }

    /// Each thing to click for the chosen sort, with its offers of that sort, by their indices.
    pub fn targets(&self, scene: &Scene) -> Vec<(Spot, Vec<usize>)> {
        let held = |target: &Target| {
            let offers = target.offers.iter().copied();
            let offers = Vec::from_iter(offers.filter(|&index| self.holds(&scene.offers[index])));
            (!offers.is_empty()).then_some((target.spot, offers))
        };
        scene.choices.targets.iter().filter_map(held).collect()
    }

    pub fn turn(&mut self, quarter_turns: u8) {
        self.turns = (self.turns + quarter_turns) % 4;
    }
}

pub fn turns_of(offer: &Offer) -> Option<u8> {
    match offer.spot? {
        Spot::Square { turns, .. } => Some(turns),
        _ => None,
    }
}

pub fn offer_name(offer: &Offer) -> String {
    match offer.target.as_str() {
        "" => offer.label.clone(),
        target => format!("{}: {target}", offer.label),
    }
}
