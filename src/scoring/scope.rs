//! Finds the things that a part looks at.

use super::Scorer;
use super::area::Area;
use super::subject::{Occupant, Occupants, Subject};
use crate::Result;
use crate::language::pattern::{Among, Classes, Level, Scope, Selection, Whose};
use crate::state::{At, Object};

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
        let is_plain = level == Level::Cards
            && scope.whose.is_none()
            && scope.remembered.is_none()
            && scope.region.is_none();
        match (subject, &scope.among[..], &scope.places[..]) {
            _ if !is_plain => self.gather(scope, level, subject)?.into_iter().for_each(visit),
            (Subject::Player, _, places) | (_, _, places @ [_, ..]) => {
                let rules =
                    places.iter().copied().chain(self.patterns.home.filter(|_| places.is_empty()));
                for place in rules.filter_map(|it| self.state.layout.place(it, Some(self.seat))) {
                    Area::of(self.state, place).visit(&mut visit);
                }
            }
            (Subject::One(&spot), [Among::Neighbours], _)
                if spot.zone == Occupant::WHOLE && !spot.is_apart() =>
            {
                self.visit_neighbours(spot, true, visit)?;
            }
            (Subject::One(&spot), [], _) if spot.zone == Occupant::WHOLE => visit(spot),
            _ => self.gather(scope, level, subject)?.into_iter().for_each(visit),
        }
        self.spend(seen)
    }

    /// Whether a scope is whole places, and not a match or what lies beside one.
    pub(super) fn is_whole(scope: &Scope, subject: Subject<'_>) -> bool {
        !scope.places.is_empty() || subject == Subject::Player && scope.remembered.is_none()
    }

    fn gather(&self, scope: &Scope, level: Level, subject: Subject<'_>) -> Result<Occupants> {
        let layout = &self.state.layout;
        if !Self::is_whole(scope, subject) {
            let mut spots =
                scope.remembered.map_or_else(|| self.own(subject), |it| self.remembered(it));
            let regions =
                scope.region.map(|rule| self.in_regions(rule, spots.clone())).transpose()?;
            if !scope.among.is_empty() {
                spots = self.surroundings(scope, &spots)?;
            }
            if let Some(mut zones) = regions {
                zones.retain(|zone| {
                    scope.among.is_empty() || spots.iter().any(|it| it.is_with(*zone))
                });
                spots = zones;
            }
            return self.owned(scope.whose, level, spots);
        }
        let (seats, mut spots) = (self.seats(scope.whose.unwrap_or(Whose::Mine)), Occupants::new());
        for &rule in scope
            .places
            .iter()
            .chain(self.patterns.home.as_ref().filter(|_| scope.places.is_empty()))
        {
            for place in layout.place_ids().filter(|&place| layout.rule_index(place) == rule) {
                if layout.owner(place).is_none_or(|owner| seats >> owner & 1 == 1) {
                    spots.extend(self.all_in(place, scope.whose, level)?);
                }
            }
        }
        Ok(spots)
    }

    /// All that a place holds. `whose` picks things out only where the place is shared.
    pub(super) fn all_in(
        &self,
        place: crate::state::PlaceId,
        whose: Option<Whose>,
        level: Level,
    ) -> Result<Occupants> {
        let mut spots = Occupants::new();
        Area::of(self.state, place).add_all(&mut spots);
        self.owned(whose.filter(|_| self.state.layout.owner(place).is_none()), level, spots)
    }

    /// The things of a level on some spots, of which those of other owners look face down.
    fn owned(&self, whose: Option<Whose>, level: Level, spots: Occupants) -> Result<Occupants> {
        let mut spots = self.at_level(level, spots)?;
        if let Some(owners) = whose.filter(|&it| it != Whose::Everyone).map(|it| self.seats(it)) {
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
        let on_board =
            spots.first().is_some_and(|it| !it.is_apart() && Area::of(state, it.place).is_board());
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
