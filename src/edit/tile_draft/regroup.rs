//! Keeps the zones of a draft sensible while its ports change hands.

use super::{ALL_PORTS, DraftZone, TileDraft};
use crate::art::TileLook;
use crate::ruleset::Port;

impl TileDraft {
    /// Gives ports to a terrain, in the zone that they most likely belong to.
    pub(super) fn paint(&mut self, ports: u16, terrain: &str) {
        let is_done = |zone: &DraftZone| zone.terrain == terrain && zone.ports & ports == ports;
        if ports == 0 || self.zones.iter().any(is_done) {
            return;
        }
        let survives = |zone: &DraftZone| zone.ports == 0 || zone.ports & !ports != 0;
        self.keep(self.indices(survives));
        self.zones.iter_mut().for_each(|zone| zone.ports &= !ports);
        let is_same = |&zone: &usize| self.zones[zone].terrain == terrain;
        let pool =
            self.indices(|zone| zone.ports == 0 && self.look(&zone.terrain) == TileLook::Pool);
        let (host, joins) = match self.look(terrain) {
            TileLook::Stream if !pool.is_empty() => (None, pool.first().copied()),
            TileLook::Stream => (self.loose_streams().into_iter().find(is_same), None),
            _ => {
                let touching = self.indices(|zone| zone.ports & beside(ports) != 0);
                (touching.into_iter().find(is_same), None)
            }
        };
        match host {
            Some(host) => self.zones[host].ports |= ports,
            None => {
                let terrain = terrain.to_owned();
                self.zones.push(DraftZone { terrain, ports, joins, ..self.blank() });
            }
        }
    }

    /// Makes one zone of all the ground that nothing parts. Marks stay at their zone's first port.
    pub(super) fn regroup(&mut self) {
        let barriers = self.barriers();
        let grounds =
            self.indices(|it| it.ports != 0 && self.look(&it.terrain) == TileLook::Ground);
        for &zone in &grounds {
            let mut ports = singles(self.zones[zone].ports);
            self.zones[zone].ports = ports.next().unwrap_or_default();
            let terrain = self.zones[zone].terrain.clone();
            let blank = DraftZone { terrain, ..self.blank() };
            let part = |ports| DraftZone { ports, ..blank.clone() };
            self.zones.extend(ports.map(part));
        }
        while let Some((first, second)) = self.open_pair(&barriers) {
            self.absorb(first, second);
        }
        self.sort();
    }

    /// Two zones of one ground with nothing between them.
    fn open_pair(&self, barriers: &[u16]) -> Option<(usize, usize)> {
        let grounds =
            self.indices(|it| it.ports != 0 && self.look(&it.terrain) == TileLook::Ground);
        let mut pairs = grounds.iter().flat_map(|&a| grounds.iter().map(move |&b| (a, b)));
        pairs.find(|&(first, second)| {
            let (a, b) = (&self.zones[first], &self.zones[second]);
            let others = self.zones.iter().filter(|zone| zone.terrain != a.terrain);
            let mut walls = others.map(|zone| zone.ports).chain(barriers.iter().copied());
            first < second
                && a.terrain == b.terrain
                && !walls.any(|wall| crosses(a.ports | b.ports, wall))
        })
    }

    /// The ports of each connected thing that ground cannot pass.
    ///
    /// Water with a single way in is taken to reach the woods, if there are any.
    fn barriers(&self) -> Vec<u16> {
        let woods = self.zones.iter().find(|zone| self.look(&zone.terrain) == TileLook::Woods);
        let is_solid = |zone: &DraftZone| self.look(&zone.terrain) != TileLook::Ground;
        let barrier = |start: usize| {
            let (mut group, mut next) = (vec![start], 0);
            while let Some(&zone) = group.get(next) {
                let new = |other: &usize| is_solid(&self.zones[*other]) && !group.contains(other);
                let found: Vec<_> = self.joined(zone).filter(new).collect();
                group.extend(found);
                next += 1;
            }
            let ports = group.iter().fold(0, |ports, &zone| ports | self.zones[zone].ports);
            let is_dead_end = self.look(&self.zones[start].terrain) == TileLook::Stream
                && ports.count_ones() == 1;
            ports | woods.filter(|_| is_dead_end).map_or(0, |woods| woods.ports)
        };
        self.indices(is_solid).into_iter().map(barrier).collect()
    }

    /// Makes a zone of each stretch of a zone's ports, or else of each side.
    pub(super) fn divide(&mut self, zone: usize) {
        let DraftZone { terrain, ports, joins, .. } = self.zones[zone].clone();
        let mut parts = stretches(ports);
        if parts.len() < 2 {
            parts = (0..self.tiling().sides().len())
                .map(|side| ports & Port::bits_of_side(self.tiling(), side))
                .filter(|&it| it != 0)
                .collect();
        }
        let Some((&first, others)) = parts.split_first() else { return };
        self.zones[zone].ports = first;
        let blank = DraftZone { terrain, joins, ..self.blank() };
        let part = |&ports| DraftZone { ports, ..blank.clone() };
        self.zones.extend(others.iter().map(part));
    }

    /// Makes `other` a part of `zone`.
    pub(super) fn absorb(&mut self, zone: usize, other: usize) {
        self.pour(other, zone);
        self.keep((0..self.zones.len()).filter(|&index| index != other).collect());
    }

    /// Moves the ports, marks and joins of one zone to another.
    pub(super) fn pour(&mut self, from: usize, into: usize) {
        let DraftZone { ports, marks, joins, .. } = self.zones[from].clone();
        let zone = &mut self.zones[into];
        zone.ports |= ports;
        zone.joins = zone.joins.or(joins);
        for (mark, count) in marks {
            let sum = zone.marks.entry(mark).or_default();
            *sum = (*sum + count).min(crate::limits::MARKS_IN_ZONE);
        }
        let feeders = self.zones.iter_mut().filter(|zone| zone.joins == Some(from));
        feeders.for_each(|zone| zone.joins = Some(into));
    }

    /// Puts the zones in the order of their first ports, with the pools last.
    pub(super) fn sort(&mut self) {
        let mut order = self.indices(|_| true);
        order.sort_by_key(|&zone| self.zones[zone].ports.trailing_zeros());
        self.keep(order);
    }

    /// Keeps these zones, in this order.
    pub(super) fn keep(&mut self, order: Vec<usize>) {
        let moved = |&old: &usize| {
            let zone = self.zones[old].clone();
            let joins = order.iter().position(|&other| Some(other) == zone.joins && other != old);
            DraftZone { joins, ..zone }
        };
        self.zones = order.iter().map(moved).collect();
    }

    pub(super) fn loose_streams(&self) -> Vec<usize> {
        self.indices(|zone| self.look(&zone.terrain) == TileLook::Stream && zone.joins.is_none())
    }

    /// The zones that run into this one, and the one that it runs into.
    pub(super) fn joined(&self, zone: usize) -> impl Iterator<Item = usize> {
        (0..self.zones.len()).filter(move |&other| {
            self.zones[other].joins == Some(zone) || self.zones[zone].joins == Some(other)
        })
    }

    fn indices(&self, test: impl Fn(&DraftZone) -> bool) -> Vec<usize> {
        (0..self.zones.len()).filter(|&zone| test(&self.zones[zone])).collect()
    }
}

/// Whether `ports` lie on both sides of a line that links the ports of `wall`.
pub(super) fn crosses(ports: u16, wall: u16) -> bool {
    stretches(ALL_PORTS & !wall).iter().filter(|&&stretch| stretch & ports != 0).count() > 1
}

/// The unbroken runs of these ports around the tile.
fn stretches(mut ports: u16) -> Vec<u16> {
    let mut found = Vec::new();
    while let Some(first) = singles(ports).next() {
        let run = (0..Port::COUNT).fold(first, |run, _| run | beside(run) & ports);
        found.push(run);
        ports &= !run;
    }
    found
}

fn singles(ports: u16) -> impl Iterator<Item = u16> {
    (0..Port::COUNT).map(|port| 1 << port).filter(move |port| ports & port != 0)
}

/// The ports that are next to one of these.
fn beside(ports: u16) -> u16 {
    let last = Port::COUNT - 1;
    (ports << 1 | ports >> 1 | ports << last | ports >> last) & ALL_PORTS
}
