//! Groups the offered actions by what a player clicks, for every front end alike.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Offer, Spot};

/// How a scene's offers are put before the player. Each is known by its index among them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    /// The things that are lit.
    pub targets: Vec<Target>,
    /// The offers that have nothing on the table to click.
    pub buttons: Vec<usize>,
    /// The first offer of each sort of action, if a click alone would not say which sort is meant.
    ///
    /// Sorts compete if they want the same target, or would put down different things.
    pub sorts: Vec<usize>,
}

/// One thing to click, with all that a click there could mean.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    /// Where it is. A square has the turns of its first offer.
    pub spot: Spot,
    /// Several if sorts of action compete for it, or a tile fits there in several ways.
    pub offers: Vec<usize>,
}

/// What tells one target from another. A square is the same however a tile is turned on it.
#[derive(PartialEq, Eq, Hash)]
enum TargetKey {
    Table(usize),
    Board(usize),
    Zone(usize, usize),
    Square(u32, u32),
}

impl Choices {
    pub(super) fn new(offers: &[Offer]) -> Self {
        let (mut targets, mut sorts, mut buttons) = (IndexMap::new(), IndexMap::new(), Vec::new());
        let mut carried = Vec::new();
        for (index, offer) in offers.iter().enumerate() {
            let Some((spot, key)) = offer.spot.and_then(|spot| Some((spot, TargetKey::of(spot)?)))
            else {
                buttons.push(index);
                continue;
            };
            let target = targets.entry(key).or_insert(Target { spot, offers: Vec::new() });
            target.offers.push(index);
            if *sorts.entry(&offer.label).or_insert(index) == index {
                carried.extend(&offer.carries);
            }
        }
        let is_shared = |target: &Target| {
            target.offers.windows(2).any(|pair| offers[pair[0]].label != offers[pair[1]].label)
        };
        let compete =
            targets.values().any(is_shared) || carried.windows(2).any(|pair| pair[0] != pair[1]);
        let sorts = if compete { sorts.into_values().collect() } else { Vec::new() };
        Self { targets: targets.into_values().collect(), buttons, sorts }
    }
}

impl TargetKey {
    fn of(spot: Spot) -> Option<Self> {
        match spot {
            Spot::Table { sprite } => Some(Self::Table(sprite)),
            Spot::Board { sprite } => Some(Self::Board(sprite)),
            Spot::Zone { sprite, zone } => Some(Self::Zone(sprite, zone)),
            Spot::Square { rect, .. } => Some(Self::Square(rect.x.to_bits(), rect.y.to_bits())),
            Spot::Seat { .. } => None,
        }
    }
}
