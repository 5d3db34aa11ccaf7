//! Keeps the regions of the board up to date as tiles are laid, and answers questions about them.

use super::board::{Laid, MarkChange};
use super::{At, ItemId, KindId, Seats, State};
use crate::ruleset::{RegionRule, Tile, Zone};
use crate::{Problem, Result, limits};

/// The zones that are connected to one zone, in one of the ruleset's ways.
///
/// [`State::region`] always names a region by the same zone, so that equal regions are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Region {
    /// The index of the way of connecting.
    pub rule: u8,
    pub tile: ItemId,
    pub zone: u8,
}

/// All the zones on the board, grouped by one way of connecting them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Partition {
    members: Vec<Member>,
    /// Rows of a number for each mark. The first row is all zeros, for regions that have none.
    tallies: Vec<u32>,
    marks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Member {
    /// The node that stands for its region, or `OUTSIDE` if its terrain is not part of this rule.
    root: u32,
    /// The next node of its region, in a ring.
    next: u32,
    /// At a root: the number of nodes in the region.
    size: u32,
    /// At a root: the number of the region's ports that touch no tile.
    open_ports: u32,
    /// At a root: where the row of the region's marks begins.
    tally: u32,
}

const OUTSIDE: u32 = u32::MAX;

impl Partition {
    pub fn new(marks: usize) -> Self {
        Self { members: Vec::new(), tallies: vec![0; marks], marks }
    }

    pub fn add_tile(&mut self, rule: &RegionRule, tile: &Tile, first: u32) {
        self.members.extend(tile.zones.iter().zip(first..).map(|(zone, node)| Member {
            root: if rule.includes(zone) { node } else { OUTSIDE },
            next: node,
            size: 1,
            open_ports: zone.ports.count_ones(),
            tally: 0,
        }));
        for (zone, node) in tile.zones.iter().zip(first..) {
            zone.marks.iter().for_each(|&(mark, count)| self.add_marks(node, mark, count as i32));
        }
        for (zone, node) in tile.zones.iter().zip(first..) {
            for &other in &zone.joined {
                self.unite(node, first + u32::from(other));
            }
        }
    }

    pub fn add_marks(&mut self, node: u32, mark: usize, count: i32) {
        let Some(root) = self.root(node) else { return };
        let tally = &mut self.members[root as usize].tally;
        if *tally == 0 {
            *tally = self.tallies.len() as u32;
            self.tallies.resize(self.tallies.len() + self.marks, 0);
        }
        let sum = &mut self.tallies[*tally as usize + mark];
        *sum = sum.saturating_add_signed(count);
    }

    /// Closes one port of each of two zones that meet across an edge, and connects them.
    pub fn touch(&mut self, a: u32, b: u32) {
        for root in [self.root(a), self.root(b)].into_iter().flatten() {
            self.members[root as usize].open_ports -= 1;
        }
        self.unite(a, b);
    }

    fn root(&self, node: u32) -> Option<u32> {
        Some(self.members[node as usize].root).filter(|&root| root != OUTSIDE)
    }

    /// Relabels the smaller region, so that finding a root is one look-up and changes nothing.
    fn unite(&mut self, a: u32, b: u32) {
        let Some((a, b)) = self.root(a).zip(self.root(b)).filter(|(a, b)| a != b) else { return };
        let (a, b) = (a as usize, b as usize);
        let (small, large) =
            if self.members[a].size <= self.members[b].size { (a, b) } else { (b, a) };
        let (absorbed, kept) = (self.members[small], self.members[large]);
        let mut node = small;
        for _ in 0..absorbed.size {
            self.members[node].root = kept.root;
            node = self.members[node].next as usize;
        }
        self.members[small].next = kept.next;
        self.members[large] = Member {
            root: kept.root,
            next: absorbed.next,
            size: kept.size + absorbed.size,
            open_ports: kept.open_ports + absorbed.open_ports,
            tally: kept.tally.max(absorbed.tally),
        };
        let (from, to) = (kept.tally.min(absorbed.tally), kept.tally.max(absorbed.tally));
        for mark in 0..if from == 0 { 0 } else { self.marks } {
            self.tallies[to as usize + mark] += self.tallies[from as usize + mark];
        }
    }

    fn members(&self, root: u32) -> impl Iterator<Item = u32> {
        let ring =
            std::iter::successors(Some(root), |&node| Some(self.members[node as usize].next));
        ring.take(self.members[root as usize].size as usize)
    }
}

impl State {
    /// How a tile lies on the board, or an error if it does not.
    pub(crate) fn laid(&self, tile: ItemId) -> Result<&Laid> {
        match self.item(tile).at {
            At::Board(index) => Ok(&self.board.tiles[usize::from(index)]),
            _ => Err(Problem::new("this tile is not on the board")),
        }
    }

    pub(crate) fn zone(&self, tile: ItemId, zone: u8) -> Option<&Zone> {
        self.tile(tile)?.zones.get(usize::from(zone))
    }

    fn node(&self, tile: ItemId, zone: u8) -> Option<u32> {
        let At::Board(index) = self.item(tile).at else { return None };
        Some(self.board.tiles[usize::from(index)].first_node + u32::from(zone))
    }

    #[inline(always)]
    fn root(&self, Region { rule, tile, zone }: Region) -> Option<(&Partition, u32)> {
        let partition = &self.board.map.partitions[usize::from(rule)];
        Some((partition, partition.root(self.node(tile, zone)?)?))
    }

    /// The region of a zone, if its tile is laid and `rule` includes its terrain.
    #[inline]
    pub(crate) fn region(&self, rule: u8, tile: ItemId, zone: u8) -> Option<Region> {
        let (_, root) = self.root(Region { rule, tile, zone })?;
        let (tile, zone) = self.board.zone(root);
        Some(Region { rule, tile, zone })
    }

    /// The regions of a zone, one for each rule that includes it.
    pub(crate) fn regions_of(&self, tile: ItemId, zone: u8) -> impl Iterator<Item = Region> {
        (0..self.board.map.partitions.len() as u8)
            .filter_map(move |rule| self.region(rule, tile, zone))
    }

    /// Every region on the board under one rule.
    pub(crate) fn regions(&self, rule: u8) -> impl Iterator<Item = Region> {
        let members = self.board.map.partitions[usize::from(rule)].members.iter().zip(0..);
        let roots = members.filter(|(member, node)| member.root == *node);
        roots.map(|(_, node)| self.board.zone(node)).map(move |(tile, zone)| Region {
            rule,
            tile,
            zone,
        })
    }

    pub(crate) fn region_zones(&self, region: Region) -> impl Iterator<Item = (ItemId, u8)> {
        let nodes =
            self.root(region).into_iter().flat_map(|(partition, root)| partition.members(root));
        nodes.map(|node| self.board.zone(node))
    }

    pub(crate) fn open_ports(&self, region: Region) -> u32 {
        self.root(region).map_or(0, |(partition, root)| partition.members[root as usize].open_ports)
    }

    /// The regions that tiles have completed since this was last asked.
    pub(crate) fn newly_completed(&mut self) -> Vec<Region> {
        let checked = std::mem::replace(&mut self.flow.tiles_checked, self.board.tiles.len());
        let first = self.board.tiles.get(checked).map_or(u32::MAX, |laid| laid.first_node);
        let zones = (first..self.board.map.nodes.len() as u32).map(|node| self.board.zone(node));
        let mut regions: Vec<_> =
            zones.flat_map(|(tile, zone)| self.regions_of(tile, zone)).collect();
        regions.retain(|&region| self.open_ports(region) == 0);
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    /// The pieces that stand in a region, of one kind or of any.
    pub(crate) fn region_pieces(
        &self,
        region: Region,
        kind: Option<KindId>,
    ) -> impl Iterator<Item = ItemId> {
        let root = self.root(region);
        self.board.pieces.iter().copied().filter(move |&piece| {
            let piece = self.item(piece);
            let (At::Zone(tile, zone), Some((partition, root))) = (piece.at, root) else {
                return false;
            };
            kind.is_none_or(|kind| self.layout.counts_as(piece.kind, kind))
                && self.node(tile, zone).and_then(|node| partition.root(node)) == Some(root)
        })
    }

    /// The seats that have the most pieces in a region; none if it has no pieces.
    pub(crate) fn majority(&self, region: Region, kind: Option<KindId>) -> Seats {
        let mut counts = [0_usize; Seats::BITS as usize];
        for piece in self.region_pieces(region, kind) {
            if let Some(owner) = self.item(piece).owner {
                counts[usize::from(owner)] += usize::from(self.kind(piece).piece.weight);
            }
        }
        let most = counts.into_iter().max().unwrap_or(0).max(1);
        (0..counts.len())
            .filter(|&seat| counts[seat] == most)
            .fold(0, |seats, seat| seats | 1 << seat)
    }

    /// How many of a mark a zone carries now.
    pub(crate) fn marks(&self, tile: ItemId, zone: u8, mark: usize) -> u32 {
        let printed =
            self.zone(tile, zone).and_then(|zone| zone.marks.iter().find(|(id, _)| *id == mark));
        let changes = self.board.changed_marks.iter();
        let changes = changes.filter(|it| (it.tile, it.zone, it.mark) == (tile, zone, mark));
        printed.map_or(0, |&(_, count)| count).saturating_add_signed(changes.map(|it| it.by).sum())
    }

    /// How many of a mark a region carries now.
    #[inline]
    pub(crate) fn region_marks(&self, region: Region, mark: usize) -> u32 {
        let Some((partition, root)) = self.root(region) else { return 0 };
        partition.tallies[partition.members[root as usize].tally as usize + mark]
    }

    /// Sets how many of a mark a zone of a laid tile carries.
    pub(crate) fn set_marks(
        &mut self,
        tile: ItemId,
        zone: u8,
        mark: usize,
        count: u32,
    ) -> Result<()> {
        let node = self.laid(tile)?.first_node + u32::from(zone);
        let by = count as i32 - self.marks(tile, zone, mark) as i32;
        if count > limits::MARKS_IN_ZONE {
            return Err(Problem::new(format!(
                "this is over the limit of {} marks",
                limits::MARKS_IN_ZONE
            )));
        } else if by != 0 {
            self.board.change_marks(node, MarkChange { tile, zone, mark, by });
        }
        Ok(())
    }
}
