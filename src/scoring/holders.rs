//! Which regions there are for a part to look at, and who holds them.

use smallvec::SmallVec;

use super::spot::{Spot, Subject};
use super::{Hook, Scorer};
use crate::Result;
use crate::ruleset::pattern::{Classes, Level, Scope, Whose};
use crate::state::{At, ItemId, Object, Region, Seats};

pub(crate) type Regions = SmallVec<[Region; 8]>;

impl Scorer<'_> {
    /// For a player, those that they hold. For a match, those that it or its surroundings are in.
    pub(super) fn regions(&self, rule: u8, scope: &Scope, subject: Subject<'_>) -> Result<Regions> {
        let is_whole = subject == Subject::Player || scope.place.is_some();
        let whose = scope.whose.unwrap_or(if is_whole { Whose::Mine } else { Whose::Everyone });
        let mut regions = Regions::new();
        if !is_whole {
            let scope = Scope { whose: None, ..scope.clone() };
            self.visit(&scope, Level::Zones, subject, |zone| {
                regions.extend(self.state.region(rule, zone.item, zone.zone));
            })?;
            regions.sort_unstable();
            regions.dedup();
        } else if whose == Whose::Everyone {
            regions.extend(self.state.regions(rule));
        } else {
            regions = self.claimed_regions(rule);
        }
        self.spend(regions.len() + self.state.board.pieces.len())?;
        let mut held = Regions::new();
        for region in regions {
            if whose == Whose::Everyone || self.holders(region)? & self.seats(whose) != 0 {
                held.push(region);
            }
        }
        Ok(held)
    }

    /// The regions that have a piece in them.
    pub fn claimed_regions(&self, rule: u8) -> Regions {
        let mut regions = Regions::new();
        for &piece in &self.state.board.pieces {
            if let At::Zone(tile, zone) = self.state.item(piece).at
                && let Some(region) = self.state.region(rule, tile, zone)
                && !regions.contains(&region)
            {
                regions.push(region);
            }
        }
        regions.sort_unstable();
        regions
    }

    pub fn holders(&self, region: Region) -> Result<Seats> {
        self.changed(Hook::Holders)
            .map_or_else(|| self.written_holders(region), |it| it.holders(region))
    }

    /// The holders as the region's TOML has it, even if Lua has changed that step.
    pub fn written_holders(&self, region: Region) -> Result<Seats> {
        let (state, claim) = (self.state, &self.patterns.claims[usize::from(region.rule)]);
        let accepts = claim.pieces.test(Classes::EMPTY);
        let counts_here = |&piece: &ItemId| accepts(Classes::kind(state.item(piece).kind.into()));
        let (mut counts, mut most, mut holders) = ([0_u16; Seats::BITS as usize], 0, 0);
        for piece in state.region_pieces(region, None).filter(counts_here) {
            let Some(owner) = state.item(piece).owner else { continue };
            if let Some(alone) = &claim.alone
                && let Some(spot) = Spot::of(state, Object::Item(piece))
                && self.holds(alone, Subject::One(&spot))?
            {
                return Ok(1 << owner);
            }
            let count = &mut counts[usize::from(owner)];
            *count += 1;
            if *count > most {
                (most, holders) = (*count, 0);
            }
            holders |= Seats::from(*count == most) << owner;
        }
        Ok(holders)
    }
}
