//! Finds what lies beside a match: next to it, around it, along its lines, or in its regions.

use super::Scorer;
use super::area::Area;
use super::overrides::Hook;
use super::subject::{Occupant, Occupants, Subject};
use crate::Result;
use crate::geometry::{Point, line_through, moved};
use crate::language::pattern::{Among, Axis, Class, Classes, Level, Scope};
use crate::ruleset::Port;

impl Scorer<'_> {
    /// Visits the cells that touch a card, and if it is `linked`, the cards that it sees through links.
    #[inline]
    pub(super) fn visit_neighbours(
        &self,
        spot: Occupant,
        linked: bool,
        mut visit: impl FnMut(Occupant),
    ) -> Result<()> {
        let area = Area::of(self.state, spot.place);
        let link = if linked { self.link(spot)? } else { None };
        let mut has_link = false;
        area.visit_touching(spot, |other| {
            has_link |= Some(other.class) == link;
            visit(other);
        });
        if !has_link {
            return Ok(());
        }
        let mut seen = Occupants::new();
        seen.push(spot);
        area.visit_touching(spot, |other| seen.push(other));
        let mut next = 1;
        while let Some(&through) = seen.get(next) {
            next += 1;
            if Some(through.class) == link {
                self.spend(seen.len())?;
                area.visit_touching(through, |other| {
                    if other.is_shown() && !seen.iter().any(|it| it.is_with(other)) {
                        seen.push(other);
                        visit(other);
                    }
                });
            }
        }
        Ok(())
    }

    #[inline]
    fn link(&self, spot: Occupant) -> Result<Option<Class>> {
        match self.changed(Hook::Link).filter(|_| spot.is_shown()) {
            Some(script) => Ok(script.link(spot.item)?.map(|kind| Classes::kind(kind.into()))),
            None => Ok(self.patterns.links[usize::from(spot.class)]),
        }
    }

    /// What lies around some spots, each thing once.
    pub(super) fn surroundings(&self, scope: &Scope, own: &Occupants) -> Result<Occupants> {
        let (mut cards, mut found) = (self.cards_under(own), Occupants::new());
        cards.retain(|it| !it.is_apart());
        for &among in scope.among.iter().filter(|&&among| among != Among::Itself) {
            let is_of_zones = matches!(among, Among::Joined | Among::Bordering);
            let from =
                if is_of_zones { self.at_level(Level::Zones, own.clone())? } else { cards.clone() };
            for &spot in &from {
                let before = found.len();
                self.add_around(spot, among, scope, &mut found)?;
                self.spend(found.len() - before + 1)?;
            }
            let mut from = from;
            from.sort_unstable();
            found.retain(|spot| from.binary_search(spot).is_err());
        }
        if scope.among.contains(&Among::Itself) {
            found.extend_from_slice(own);
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// The zones of its tile that a zone runs into, and if asked, those whose ports lie next to its own.
    fn zones_beside(&self, spot: Occupant, by_ports: bool) -> impl Iterator<Item = Occupant> {
        let zones = self.state.tile(spot.item).map_or(&[][..], |tile| &tile.zones);
        let own = &zones[usize::from(spot.zone)];
        let last = Port::COUNT - 1;
        let next_ports =
            own.ports << 1 | own.ports >> 1 | own.ports >> last | (own.ports & 1) << last;
        let beside = (0..).zip(zones).filter(move |(index, zone)| {
            own.joined.contains(index) || (by_ports && zone.ports & next_ports != 0)
        });
        beside.filter_map(move |(index, _)| spot.zone_of(self.state, index))
    }

    /// The zones of the regions of one way of connecting that some spots are part of.
    pub(super) fn in_regions(&self, rule: u8, spots: Occupants) -> Result<Occupants> {
        let zones = self.at_level(Level::Zones, spots)?;
        let mut regions =
            Vec::from_iter(zones.iter().filter_map(|it| self.state.region(rule, it.item, it.zone)));
        regions.sort_unstable();
        regions.dedup();
        Ok(regions.into_iter().flat_map(|region| self.own(Subject::Region(region))).collect())
    }

    fn add_around(
        &self,
        spot: Occupant,
        among: Among,
        scope: &Scope,
        found: &mut Occupants,
    ) -> Result<()> {
        let area = Area::of(self.state, spot.place);
        let (axis, signs): (_, &[i32]) = match among {
            Among::Itself => return Ok(()),
            Among::Touching | Among::Neighbours => {
                return self
                    .visit_neighbours(spot, among == Among::Neighbours, |it| found.push(it));
            }
            Among::Around => {
                let reach = scope.reach.unwrap_or(1);
                let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [x, y]));
                let near = square.filter(|&way| area.tiling.distance(way) <= reach);
                found.extend(near.filter_map(|way| area.at(moved(spot.point(), way))));
                return Ok(());
            }
            Among::Joined | Among::Bordering => {
                found.extend(self.zones_beside(spot, among == Among::Bordering));
                return Ok(());
            }
            Among::Before | Among::After => {
                let mut cards = Occupants::new();
                area.visit(|it| {
                    cards.extend((it.class != Classes::EMPTY || it.is_with(spot)).then_some(it));
                });
                if among == Among::Before {
                    cards.reverse();
                }
                let onwards = cards.iter().copied().skip_while(|it| !it.is_with(spot)).skip(1);
                add_in_sight((1..).zip(onwards), spot, scope, found);
                return self.spend(cards.len());
            }
            Among::Row => (Axis::Rows, &[-1, 1]),
            Among::Column => (Axis::Columns, &[-1, 1]),
            Among::Diagonals => (Axis::Diagonals, &[-1, 1]),
            Among::Left => (Axis::Rows, &[-1]),
            Among::Right => (Axis::Rows, &[1]),
            Among::Above => (Axis::Columns, &[-1]),
            Among::Below => (Axis::Columns, &[1]),
        };
        let mut cells = Occupants::new();
        area.add_all(&mut cells);
        for &way in area.directions(axis) {
            for sign in signs {
                let ahead = cells
                    .iter()
                    .filter_map(|&it| Some((sign * steps(spot.point(), it.point(), way)?, it)));
                let mut ahead = Vec::from_iter(ahead.filter(|it| it.0 > 0));
                ahead.sort_unstable();
                add_in_sight(ahead.into_iter(), spot, scope, found);
            }
        }
        self.spend(cells.len())
    }
}

/// How many steps of `way` lead from one point to another, if any number does.
fn steps(from: Point, to: Point, way: Point) -> Option<i32> {
    let along = usize::from(way[1] != 0);
    (line_through(from, way) == line_through(to, way)).then(|| to[along] - from[along])
}

/// Adds the cells of a line, which come nearest first with their distances, as far as one can see.
fn add_in_sight(
    line: impl Iterator<Item = (i32, Occupant)>,
    from: Occupant,
    scope: &Scope,
    found: &mut Occupants,
) {
    let reach = scope.reach.filter(|_| !scope.among.contains(&Among::Around)).unwrap_or(i32::MAX);
    for (_, spot) in line.take_while(|(distance, _)| *distance <= reach) {
        found.push(spot);
        if scope.blocked_by.as_ref().is_some_and(|filter| filter.test(from.class)(spot.class)) {
            break;
        }
    }
}
