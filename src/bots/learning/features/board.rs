//! The regions in which each seat's pieces stand.

use super::{Features, Note};
use crate::ruleset::Ruleset;
use crate::state::{At, State};

/// The features of one way of connecting regions, besides one for each mark.
const FIXED: usize = 5;

pub(super) fn count(rules: &Ruleset) -> usize {
    FIXED + rules.landscape.marks.len()
}

impl Features {
    pub(super) fn visit_board(&self, state: &State, note: &mut impl Note) {
        let count = count(state.ruleset());
        for piece in state.board.pieces.iter().map(|&piece| state.item(piece)) {
            let (At::Zone(tile, zone), Some(seat)) = (piece.at, piece.owner) else { continue };
            for region in state.regions_of(tile, zone) {
                let (seat, first) = (seat.into(), self.regions + usize::from(region.rule) * count);
                let size = state.region_zones(region).count() as f64;
                let open = f64::from(state.open_ports(region));
                let nearness = 1.0 / (1.0 + open);
                let fixed: [_; FIXED] = [1.0, size, open, nearness, size * nearness];
                let marks = (0..count - FIXED).map(|mark| state.region_marks(region, mark).into());
                for (index, amount) in fixed.into_iter().chain(marks).enumerate() {
                    note(seat, first + index, amount);
                }
            }
        }
    }
}
