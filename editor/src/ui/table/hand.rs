use tilewright::state::Action;
use tilewright::view::{Offer, Scene, Spot};

use crate::model::Session;

/// What the player is about to do: which sort of action, and which way round the tile is.
#[derive(Default)]
pub struct Hand {
    /// The first offer of each sort between which they must choose; empty if there is no need.
    pub sorts: Vec<usize>,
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
        self.sorts = competing_sorts(offers);
        let labels = || self.sorts.iter().map(|&index| &offers[index].label);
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

    /// The offers of the chosen sort that have something to click, with their indices.
    pub fn targets<'a>(&self, scene: &'a Scene) -> Vec<(usize, &'a Offer, Spot)> {
        let held = scene.offers.iter().enumerate().filter(|(_, offer)| self.holds(offer));
        held.filter_map(|(index, offer)| Some((index, offer, offer.spot?))).collect()
    }

    pub fn turn(&mut self, quarter_turns: u8) {
        self.turns = (self.turns + quarter_turns) % 4;
    }
}

/// Sorts compete if they want the same spot, or would put down different things.
fn competing_sorts(offers: &[Offer]) -> Vec<usize> {
    let on_table = || offers.iter().enumerate().filter(|(_, offer)| !needs_button(offer));
    let mut sorts: Vec<usize> = Vec::new();
    for (index, offer) in on_table() {
        if sorts.iter().all(|&first| offers[first].label != offer.label) {
            sorts.push(index);
        }
    }
    let clash = |a: &Offer, b: &Offer| {
        let carry_different = a.carries.is_some() && b.carries.is_some() && a.carries != b.carries;
        a.label != b.label && (a.spot == b.spot || carry_different)
    };
    let compete = sorts.len() > 1 && on_table().any(|(_, a)| on_table().any(|(_, b)| clash(a, b)));
    if compete { sorts } else { Vec::new() }
}

pub fn turns_of(offer: &Offer) -> Option<u8> {
    match offer.spot? {
        Spot::Square { turns, .. } => Some(turns),
        _ => None,
    }
}

/// Whether an offer has nothing on the table to click.
pub fn needs_button(offer: &Offer) -> bool {
    matches!(offer.spot, None | Some(Spot::Seat { .. }))
}

pub fn offer_name(offer: &Offer) -> String {
    match offer.target.as_str() {
        "" => offer.label.clone(),
        target => format!("{}: {target}", offer.label),
    }
}
