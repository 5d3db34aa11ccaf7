//! What patterns see of the things that a running effect remembers.

use super::Scorer;
use super::subject::{Match, Occupant, Occupants, Subject};
use crate::Result;
use crate::language::pattern::{Classes, MemorySlot, Part, Selection, Whose};
use crate::state::{At, Object, Seat, Seats, Value};

/// Something that a step can be about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Picked {
    Object(Object),
    /// One mark, as its tile, its zone and its index.
    Mark(crate::state::ItemId, u8, usize),
}

impl<'a> Scorer<'a> {
    /// The same, for the steps of an effect that remembers these values.
    pub fn remembering(&self, memory: &'a [Value]) -> Self {
        Self { memory, ..self.of(self.seat) }
    }

    /// What is remembered, as the subject of a part.
    pub fn recall(&self, slot: MemorySlot) -> Match {
        match self.memory.get(slot) {
            Some(Value::Object(region @ Object::Region(_))) => Match::of(self.state, *region),
            _ => match self.remembered(slot)[..] {
                [one] => Match::One(one),
                ref spots => Match::Many(spots.to_vec()),
            },
        }
    }

    pub(super) fn remembered(&self, slot: MemorySlot) -> Occupants {
        let spots = |object| match object {
            Object::Game | Object::Player(_) => Occupants::new(),
            Object::Item(item) if self.state.item(item).at == At::Removed => {
                Occupants::from_slice(&[Occupant::apart(self.state, item)])
            }
            _ => self.own(Match::of(self.state, object).subject()),
        };
        self.memory.get(slot).into_iter().flat_map(Value::objects).flat_map(spots).collect()
    }

    /// A number that was chosen or rolled, or else how many things there are.
    pub(super) fn remembered_number(&self, slot: MemorySlot) -> f64 {
        let number = |value: &Value| match value {
            Value::Object(Object::Item(die)) if let Some(face) = self.state.face(*die) => {
                face.as_f64().unwrap_or(0.0)
            }
            _ => value.amount(),
        };
        self.memory.get(slot).into_iter().flat_map(Value::each).map(number).sum()
    }

    pub fn seats(&self, whose: Whose) -> Seats {
        let (state, players) = (self.state, self.state.players() as Seat);
        let owner = |object| match object {
            Object::Player(seat) => Some(seat),
            Object::Place(place) | Object::Cell(place, _) => state.layout.owner(place),
            _ => state.item(object.item()?).owner,
        };
        match whose {
            Whose::Mine => 1 << self.seat,
            Whose::Others => !(1 << self.seat),
            Whose::Next => 1 << ((self.seat + 1) % players),
            Whose::Previous => 1 << ((self.seat + players - 1) % players),
            Whose::Everyone => Seats::MAX,
            Whose::Remembered(slot) => {
                let objects = self.memory.get(slot).into_iter().flat_map(Value::objects);
                objects.filter_map(owner).fold(0, |seats, seat| seats | 1 << seat)
            }
        }
    }

    /// Those players in turn, starting with this one.
    pub fn players(&self, whose: Whose) -> impl Iterator<Item = Seat> + use<> {
        let (seats, first, players) = (self.seats(whose), self.seat, self.state.players() as Seat);
        (0..players)
            .map(move |it| (first + it) % players)
            .filter(move |seat| seats >> seat & 1 == 1)
    }

    /// What a part gives for one thing, or for a player as theirs.
    pub fn value_for(&self, part: &Part, thing: Object) -> Result<f64> {
        match thing {
            Object::Player(seat) => self.of(seat).value(part, Subject::Player),
            _ => self.value(part, Match::of(self.state, thing).subject()),
        }
    }

    /// The things of a selection.
    pub fn pick(&self, selection: &Selection, subject: Subject<'_>) -> Result<Vec<Picked>> {
        let first_mark = self.patterns.classes.mark(0);
        let picked = |spot: &Occupant| match spot.class.checked_sub(first_mark) {
            Some(mark) => Some(Picked::Mark(spot.item, spot.zone, mark.into())),
            // On a shared place, another's card looks face down to a part that asks whose it is.
            None if spot.class == Classes::FACE_DOWN && self.state.item(spot.item).face_up => None,
            None => spot.object(self.state).map(Picked::Object),
        };
        let mut all = Vec::from_iter(self.selected(selection, subject)?.iter().filter_map(picked));
        // A card that covers several cells is one thing, and so is one that is remembered twice.
        if self.state.layout.has_footprints || selection.scope.remembered.is_some() {
            let mut seen = rustc_hash::FxHashSet::default();
            all.retain(|it| !matches!(it, Picked::Object(object) if !seen.insert(*object)));
        }
        Ok(all)
    }
}
