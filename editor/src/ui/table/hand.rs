use tilewright::art::Picture;
use tilewright::state::Action;
use tilewright::view::{HandOption, Offer, Scene, Spot, Target};

use crate::model::Session;

/// What the player is about to do: which sort of action, and which way round the tile is.
#[derive(Default)]
pub struct Hand {
    /// The label of the chosen sort.
    chosen: Option<String>,
    /// The move by hand that waits for a place.
    pub picked: Option<HandOption>,
    /// Whether whole piles and grids are dragged, and not what lies in them.
    pub is_arranging: bool,
    /// Which way the thing in hand is turned.
    pub turns: u8,
    /// How many ways there are, the flipped ones included.
    ways: u8,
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
        self.ways = self.to_lay(session.scene()).map_or(1, Picture::ways);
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

    /// What is to be turned and laid, unturned.
    pub fn to_lay<'a>(&self, scene: &'a Scene) -> Option<&'a Picture> {
        scene
            .offers
            .iter()
            .find(|offer| self.holds(offer) && offer.laying.is_some())?
            .picture
            .as_ref()
    }

    /// Goes on to another way. After a whole round come the flipped ones, if there are any.
    pub fn turn(&mut self, steps: i8) {
        self.turns = (self.turns.cast_signed() + steps)
            .rem_euclid(self.ways.max(1).cast_signed())
            .cast_unsigned();
    }

    /// How many steps on an offer's way is.
    pub fn steps_to(&self, offer: &Offer) -> u8 {
        let ways = self.ways.max(1);
        (turns_of(offer).unwrap_or_default() + ways - self.turns % ways) % ways
    }
}

pub fn turns_of(offer: &Offer) -> Option<u8> {
    offer.laying.as_ref().map(|laying| laying.way)
}

pub fn offer_name(offer: &Offer) -> String {
    match offer.target.as_str() {
        "" => offer.label.clone(),
        target => format!("{}: {target}", offer.label),
    }
}
