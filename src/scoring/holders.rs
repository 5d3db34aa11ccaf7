//! Which regions there are for a part to look at, and who holds them.

use smallvec::SmallVec;

use super::subject::{Occupant, Subject};
use super::{Hook, Scorer};
use crate::Result;
use crate::language::pattern::{Classes, Level, Scope, Whose};
use crate::state::{At, ItemId, Object, Region, Seat, Seats};

pub(crate) type Regions = SmallVec<[Region; 8]>;

/// The pieces of a region, as they are counted. One that holds it alone counts for the most there is.
#[derive(Clone, Copy, Default)]
struct Contest {
    counts: [u16; Seats::BITS as usize],
    most: u16,
    holders: Seats,
}

impl Scorer<'_> {
    /// For a player, those that they hold. For a match, those that it or its surroundings are in.
    pub(super) fn regions(&self, rule: u8, scope: &Scope, subject: Subject<'_>) -> Result<Regions> {
        let is_whole = Self::is_whole(scope, subject);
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

    /// The regions of players' own boards, each with that player.
    fn owned_regions(&self, rule: u8) -> impl Iterator<Item = (Region, Seat)> {
        let layout = &self.state.layout;
        let has_any = layout.boards.iter().any(|&board| layout.owner(board).is_some());
        let regions = has_any.then(|| self.state.regions(rule)).into_iter().flatten();
        regions.filter_map(|region| Some((region, self.board_owner(region)?)))
    }

    fn board_owner(&self, region: Region) -> Option<Seat> {
        self.state.layout.owner(self.state.place_of(region.tile)?)
    }

    /// The regions that have a piece in them, or are on a player's own board.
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
        regions.extend(self.owned_regions(rule).map(|(region, _)| region));
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    pub fn holders(&self, region: Region) -> Result<Seats> {
        self.changed(Hook::Holders)
            .map_or_else(|| self.written_holders(region), |it| it.holders(region))
    }

    /// The holders as the region's TOML has it, even if Lua has changed that step.
    pub fn written_holders(&self, region: Region) -> Result<Seats> {
        let mut contest = Contest::default();
        let mut pieces = self.state.region_pieces(region, None);
        pieces.try_for_each(|piece| self.enter(&mut contest, region.rule, piece))?;
        let owner = self.board_owner(region).filter(|_| contest.holders == 0);
        Ok(owner.map_or(contest.holders, |seat| 1 << seat))
    }

    /// Each of the [claimed regions](Self::claimed_regions), with its written holders, in no order.
    pub fn written_claims(&self, rule: u8) -> Result<impl Iterator<Item = (Region, Seats)>> {
        let mut contests = SmallVec::<[(Region, Contest); 12]>::new();
        for &piece in &self.state.board.pieces {
            let At::Zone(tile, zone) = self.state.item(piece).at else { continue };
            let Some(region) = self.state.region(rule, tile, zone) else { continue };
            let index = contests.iter().position(|it| it.0 == region).unwrap_or_else(|| {
                contests.push((region, Contest::default()));
                contests.len() - 1
            });
            self.enter(&mut contests[index].1, rule, piece)?;
        }
        let with_pieces = contests.len();
        for (region, seat) in self.owned_regions(rule) {
            let unopposed = Contest { holders: 1 << seat, ..Contest::default() };
            match contests[..with_pieces].iter_mut().find(|it| it.0 == region) {
                Some((_, contest)) if contest.holders == 0 => *contest = unopposed,
                Some(_) => {}
                None => contests.push((region, unopposed)),
            }
        }
        Ok(contests.into_iter().map(|(region, contest)| (region, contest.holders)))
    }

    #[inline]
    fn enter(&self, contest: &mut Contest, rule: u8, piece: ItemId) -> Result<()> {
        let (item, claim) = (self.state.item(piece), &self.patterns.claims[usize::from(rule)]);
        let counts = claim.pieces.test(Classes::EMPTY)(Classes::kind(item.kind.into()));
        let Some(owner) = item.owner.filter(|_| counts) else { return Ok(()) };
        let count = &mut contest.counts[usize::from(owner)];
        *count = count.saturating_add(self.state.kind(piece).piece.weight);
        if contest.most < u16::MAX
            && let Some(alone) = &claim.alone
            && let Some(spot) = Occupant::of(self.state, Object::Item(piece))
            && self.holds(alone, Subject::One(&spot))?
        {
            *count = u16::MAX;
        }
        if *count > contest.most {
            (contest.most, contest.holders) = (*count, 0);
        }
        contest.holders |= Seats::from(*count == contest.most.max(1)) << owner;
        Ok(())
    }
}
