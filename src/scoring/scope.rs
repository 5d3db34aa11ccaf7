//! Finds the things that a part looks at.

use super::Scorer;
use super::area::Area;
use super::overrides::Hook;
use super::subject::{Occupant, Occupants, Subject};
use crate::Result;
use crate::geometry::{line_through, moved};
use crate::ruleset::Port;
use crate::ruleset::pattern::{Among, Axis, Class, Classes, Level, Scope, Selection, Whose};
use crate::state::{At, Object, Seat, Seats};

impl Scorer<'_> {
    /// Adds the things in a selection's scope that pass its filter and its test.
    pub(super) fn select(
        &self,
        selection: &Selection,
        subject: Subject<'_>,
        out: &mut Occupants,
    ) -> Result<()> {
        self.filtered(selection, subject, out)?;
        if let Some(test) = &selection.test {
            let mut kept = 0;
            for index in 0..out.len() {
                let spot = out[index];
                out[kept] = spot;
                kept += usize::from(self.holds(test, Subject::One(&spot))?);
            }
            out.truncate(kept);
        }
        Ok(())
    }

    /// Adds the things in a selection's scope that pass its filter.
    #[inline]
    pub(super) fn filtered(
        &self,
        selection: &Selection,
        subject: Subject<'_>,
        out: &mut Occupants,
    ) -> Result<()> {
        let (filter, card) = (&selection.filter, subject.card());
        let accepts = filter.test(card);
        self.visit(&selection.scope, filter.level, subject, |spot| {
            if accepts(spot.class) {
                out.push(spot);
            }
        })
    }

    /// Visits all that is in a scope, empty cells included.
    #[inline]
    pub(super) fn visit(
        &self,
        scope: &Scope,
        level: Level,
        subject: Subject<'_>,
        mut visit: impl FnMut(Occupant),
    ) -> Result<()> {
        // Nearly all of scoring is one of the first three cases, which need no list.
        let mut seen = 0;
        let mut visit = |spot| {
            seen += 1;
            visit(spot);
        };
        match (subject, &scope.among[..], scope.place) {
            _ if level != Level::Cards || scope.whose.is_some() => {
                self.gather(scope, level, subject)?.into_iter().for_each(visit);
            }
            (Subject::Player, _, place) | (_, _, place @ Some(_)) => {
                let place = place.or(self.patterns.home);
                if let Some(place) =
                    place.and_then(|it| self.state.layout.place(it, Some(self.seat)))
                {
                    Area::of(self.state, place).visit(visit);
                }
            }
            (Subject::One(&spot), [Among::Neighbours], _) if spot.zone == Occupant::WHOLE => {
                self.visit_neighbours(spot, true, visit)?;
            }
            (Subject::One(&spot), [], _) if spot.zone == Occupant::WHOLE => visit(spot),
            _ => self.gather(scope, level, subject)?.into_iter().for_each(visit),
        }
        self.spend(seen)
    }

    fn gather(&self, scope: &Scope, level: Level, subject: Subject<'_>) -> Result<Occupants> {
        let (layout, mut spots) = (&self.state.layout, Occupants::new());
        let place = scope.place.or(self.patterns.home.filter(|_| subject == Subject::Player));
        let mut owners = scope.whose.map(|whose| self.seats(whose));
        if let Some(rule) = place {
            for place in layout.place_ids().filter(|&place| layout.rule_index(place) == rule) {
                let seats = scope.whose.map_or(1 << self.seat, |whose| self.seats(whose));
                if layout.owner(place).is_none_or(|owner| seats >> owner & 1 == 1) {
                    Area::of(self.state, place).add_all(&mut spots);
                    owners = owners.filter(|_| layout.owner(place).is_none());
                }
            }
        } else {
            spots = self.own(subject);
            if !scope.among.is_empty() {
                spots = self.surroundings(scope, &spots)?;
            }
        }
        let mut spots = self.at_level(level, spots)?;
        if let Some(owners) = owners.filter(|_| scope.whose != Some(Whose::Everyone)) {
            let owner = |spot: &Occupant| {
                self.state.item(spot.item).owner.filter(|_| spot.class != Classes::EMPTY)
            };
            // On a shared grid another's card still takes up its cell, and breaks a line.
            for spot in
                spots.iter_mut().filter(|it| owner(it).is_none_or(|it| owners >> it & 1 == 0))
            {
                spot.class =
                    if spot.class == Classes::EMPTY { spot.class } else { Classes::FACE_DOWN };
            }
        }
        Ok(spots)
    }

    pub(super) fn seats(&self, whose: Whose) -> Seats {
        let players = self.state.players() as Seat;
        match whose {
            Whose::Mine => 1 << self.seat,
            Whose::Others => !(1 << self.seat),
            Whose::Next => 1 << ((self.seat + 1) % players),
            Whose::Previous => 1 << ((self.seat + players - 1) % players),
            Whose::Everyone => Seats::MAX,
        }
    }

    /// A subject's own spots, which for a region are its zones.
    pub(super) fn own(&self, subject: Subject<'_>) -> Occupants {
        let Subject::Region(region) = subject else {
            return Occupants::from_slice(subject.spots());
        };
        let zones = self.state.region_zones(region);
        zones
            .filter_map(|(tile, zone)| Occupant::of(self.state, Object::Zone(tile, zone)))
            .collect()
    }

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
    fn surroundings(&self, scope: &Scope, own: &Occupants) -> Result<Occupants> {
        let (cards, mut found) = (self.cards_under(own), Occupants::new());
        for &among in scope.among.iter().filter(|&&among| among != Among::Itself) {
            let is_of_zones = matches!(among, Among::Joined | Among::Bordering);
            let from =
                if is_of_zones { self.at_level(Level::Zones, own.clone())? } else { cards.clone() };
            for &spot in &from {
                let before = found.len();
                self.add_around(spot, among, scope.reach, &mut found)?;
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

    fn add_around(
        &self,
        spot: Occupant,
        among: Among,
        reach: i32,
        found: &mut Occupants,
    ) -> Result<()> {
        let area = Area::of(self.state, spot.place);
        let axis = match among {
            Among::Itself => return Ok(()),
            Among::Touching | Among::Neighbours => {
                return self
                    .visit_neighbours(spot, among == Among::Neighbours, |it| found.push(it));
            }
            Among::Around => {
                let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [x, y]));
                let near = square.filter(|&way| area.tiling.distance(way) <= reach);
                found.extend(near.filter_map(|way| area.at(moved(spot.point(), way))));
                return Ok(());
            }
            Among::Joined | Among::Bordering => {
                found.extend(self.zones_beside(spot, among == Among::Bordering));
                return Ok(());
            }
            Among::Row => Axis::Rows,
            Among::Column => Axis::Columns,
            Among::Diagonals => Axis::Diagonals,
        };
        let mut seen = 0;
        area.visit(|other| {
            let is_in_line =
                |&way| line_through(other.point(), way) == line_through(spot.point(), way);
            found.extend(area.directions(axis).iter().any(is_in_line).then_some(other));
            seen += 1;
        });
        self.spend(seen)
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

    /// Each card, or the tile of each zone, mark and piece, once.
    pub(super) fn cards_under(&self, spots: &[Occupant]) -> Occupants {
        let under = |&spot: &Occupant| match spot.zone {
            Occupant::WHOLE => Some(spot),
            _ => Area::of(self.state, spot.place).at(spot.point()),
        };
        let mut cards: Occupants = spots.iter().filter_map(under).collect();
        if spots.iter().any(|spot| spot.zone != Occupant::WHOLE) {
            cards.sort_unstable();
            cards.dedup();
        }
        cards
    }

    /// Adds all that lies in a cell, and all that stands on that.
    fn add_stack(&self, spot: Occupant, found: &mut Occupants) {
        let state = self.state;
        let cell = state.layout.rule(spot.place).grid().and_then(|it| it.cell_at(spot.point()));
        let stack = cell.into_iter().flat_map(|cell| state.stack_at(spot.place, cell));
        let below = stack.filter(|&item| item != spot.item && state.item(item).face_up);
        let below = below.map(|item| Occupant {
            class: Classes::kind(state.item(item).kind.into()),
            item,
            ..spot
        });
        for spot in below.chain([spot]) {
            found.push(spot);
            self.add_riders(spot, found);
        }
    }

    fn add_riders(&self, spot: Occupant, found: &mut Occupants) {
        let riders = self.state.riders(spot.item).filter(|_| spot.class != Classes::EMPTY);
        for item in riders.filter(|&item| self.state.item(item).face_up) {
            let rider =
                Occupant { class: Classes::kind(self.state.item(item).kind.into()), item, ..spot };
            found.push(rider);
            self.add_riders(rider, found);
        }
    }

    /// The tiles, zones, pieces or marks of some spots.
    pub(super) fn at_level(&self, level: Level, spots: Occupants) -> Result<Occupants> {
        let (state, classes) = (self.state, self.patterns.classes);
        let is_piece =
            |spot: &Occupant| spot.zone != Occupant::WHOLE && spot.class < classes.terrain(0);
        let is_mark = |spot: &Occupant| spot.class >= classes.mark(0);
        let on_board = spots.first().is_some_and(|it| Area::of(state, it.place).is_board());
        let mut found = Occupants::new();
        match level {
            Level::Cards | Level::Pieces if spots.iter().all(is_piece) => return Ok(spots),
            Level::Marks if spots.iter().all(is_mark) => return Ok(spots),
            Level::Cards => return Ok(self.cards_under(&spots)),
            Level::Pieces if !on_board => {
                spots.iter().for_each(|&spot| self.add_stack(spot, &mut found));
            }
            Level::Pieces => {
                self.spend(spots.len() * state.board.pieces.len())?;
                let pieces = state
                    .board
                    .pieces
                    .iter()
                    .filter_map(|&it| Occupant::of(state, Object::Item(it)));
                found.extend(pieces.filter(|piece| {
                    spots.iter().any(|it| {
                        it.is_with(*piece) && [Occupant::WHOLE, piece.zone].contains(&it.zone)
                    })
                }));
                let tiles = spots.iter().filter(|it| it.zone == Occupant::WHOLE && it.is_shown());
                let bearers: Occupants = found.iter().chain(tiles).copied().collect();
                bearers.into_iter().for_each(|bearer| self.add_riders(bearer, &mut found));
            }
            Level::Zones => {
                for spot in spots.iter().filter(|spot| spot.is_shown()) {
                    let item = match state.item(spot.item).at {
                        At::Zone(tile, _) if is_piece(spot) => tile,
                        _ => spot.item,
                    };
                    let all = 0..state.tile(item).map_or(0, |tile| tile.zones.len() as u8);
                    let zones =
                        if spot.zone == Occupant::WHOLE { all } else { spot.zone..spot.zone + 1 };
                    found.extend(
                        zones.filter_map(|zone| Occupant { item, ..*spot }.zone_of(state, zone)),
                    );
                }
                found.sort_unstable();
                found.dedup();
            }
            Level::Marks => {
                for zone in self.at_level(Level::Zones, spots)? {
                    for mark in 0..classes.marks {
                        let spot = Occupant { class: classes.mark(mark), ..zone };
                        found.extend((0..state.marks(zone.item, zone.zone, mark)).map(|_| spot));
                    }
                }
            }
        }
        self.spend(found.len()).map(|()| found)
    }
}
