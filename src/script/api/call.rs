use std::cell::{Cell, Ref};
use std::ops::RangeInclusive;

use super::ObjectClass;
use crate::script::context::{Context, IdList};
use crate::script::fault;
use crate::script::fault::shortened;
use crate::script::vm::{Datum, Stack, StackSlot};
use crate::state::{ItemId, KindId, Object, PlaceId, Region, Seat, State, Value};
use crate::{Location, Problem, Result};

thread_local! {
    /// Reused for every list that a call returns.
    static SCRATCH: Cell<Vec<Object>> = const { Cell::new(Vec::new()) };
}

/// One call from Lua: its arguments, checked with messages for designers, and its result.
///
/// Arguments count from 1. Number 0 is the object before the colon.
pub(super) struct Call<'a> {
    pub context: &'a Context,
    pub this: Object,
    stack: &'a Stack<'a>,
    name: &'static str,
}

impl<'a> Call<'a> {
    #[inline]
    pub fn new(
        context: &'a Context,
        stack: &'a Stack<'a>,
        class: Option<ObjectClass>,
        name: &'static str,
    ) -> Result<Self> {
        let this = context.mirror.object(stack.argument(0));
        match (class, this) {
            (None, _) => Ok(Self { context, this: this.unwrap_or(Object::Game), stack, name }),
            (Some(class), Some(this))
                if ObjectClass::of(&context.state.borrow(), this) == class =>
            {
                Ok(Self { context, this, stack, name })
            }
            (Some(class), _) => {
                Err(Problem::new(format!("{name} needs a colon before it, not a dot"))
                    .with_help(format!("write {}:{name}(…)", class.name().to_lowercase())))
            }
        }
    }

    pub fn state(&self) -> Ref<'a, State> {
        self.context.state.borrow()
    }

    /// Changes the state, and shows the change to Lua.
    pub fn change<R>(&self, work: impl FnOnce(&mut State) -> Result<R>) -> Result<R> {
        self.context.rearrange(work)
    }

    pub fn touch(&self, item: ItemId, work: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
        self.context.touch(item, work)
    }

    pub fn place(&self) -> PlaceId {
        match self.this {
            Object::Place(place) | Object::Cell(place, _) => place,
            _ => 0,
        }
    }

    /// The card before the colon, or the tile of the zone or region there.
    pub fn item(&self) -> ItemId {
        match self.this {
            Object::Item(item)
            | Object::Zone(item, _)
            | Object::Region(Region { tile: item, .. }) => item,
            _ => 0,
        }
    }

    pub fn slot(&self, position: usize) -> StackSlot<'a> {
        self.stack.argument(position)
    }

    #[cold]
    pub fn wrong(&self, position: usize, expected: &str) -> Problem {
        let slot = self.slot(position);
        let found = match (self.context.mirror.object(slot), slot.number()) {
            (Some(object), _) => {
                format!("a {}", ObjectClass::of(&self.state(), object).name().to_lowercase())
            }
            (_, Some(number)) => number.to_string(),
            _ => slot.sort().to_owned(),
        };
        Problem::new(format!(
            "argument {position} of {} should be {expected}, not {found}",
            self.name
        ))
    }

    /// Reads an argument with `read`, unless it is nil or false.
    pub fn optional<T>(
        &self,
        position: usize,
        read: impl FnOnce(&Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        let slot = self.slot(position);
        if slot.is_true() { read(self, position).map(Some) } else { Ok(None) }
    }

    pub fn text(&self, position: usize) -> Result<&'a str> {
        self.slot(position)
            .text()
            .map(shortened)
            .ok_or_else(|| self.wrong(position, "text in quotes"))
    }

    pub fn whole(&self, position: usize, range: RangeInclusive<i64>) -> Result<i64> {
        let number = self.slot(position).number().filter(|number| number.fract() == 0.0);
        let number = number.ok_or_else(|| self.wrong(position, "a whole number"))? as i64;
        let outside =
            || self.wrong(position, &format!("from {} to {}", range.start(), range.end()));
        Some(number).filter(|number| range.contains(number)).ok_or_else(outside)
    }

    pub fn object(&self, position: usize, expected: &str) -> Result<Object> {
        self.context
            .mirror
            .object(self.slot(position))
            .ok_or_else(|| self.wrong(position, expected))
    }

    pub fn destination(&self, position: usize) -> Result<Object> {
        self.object(position, "a pile, cell, placement, zone or card")
    }

    pub fn card(&self, position: usize) -> Result<ItemId> {
        match self.object(position, "a card or tile")? {
            Object::Item(item) => Ok(item),
            _ => Err(self.wrong(position, "a card or tile")),
        }
    }

    pub fn player(&self, position: usize) -> Result<Seat> {
        match self.object(position, "a player")? {
            Object::Player(seat) => Ok(seat),
            _ => Err(self.wrong(position, "a player")),
        }
    }

    /// The position in `vocabulary` of the id that an argument gives.
    #[inline]
    pub fn id(&self, position: usize, vocabulary: IdList) -> Result<usize> {
        let key = vocabulary.key(self.slot(position));
        let known = self.context.names.borrow().get(&key).copied();
        known.map_or_else(|| self.new_id(position, vocabulary), Ok)
    }

    #[cold]
    fn new_id(&self, position: usize, vocabulary: IdList) -> Result<usize> {
        let (id, slot) = (self.text(position)?, self.slot(position));
        let (what, ids) = vocabulary.ids(self.context)?;
        let index = ids
            .iter()
            .position(|known| *known == id)
            .ok_or_else(|| Problem::unknown(what, id, &ids))?;
        if slot.keep_text(id.len()) {
            self.context.names.borrow_mut().insert(vocabulary.key(slot), index);
        }
        Ok(index)
    }

    #[inline]
    pub fn kind(&self, position: usize) -> Result<KindId> {
        Ok(self.id(position, IdList::Kinds)? as KindId)
    }

    /// A kind to look for. One that has been taken out of the game is a kind that nothing has.
    #[inline]
    pub fn kind_to_find(&self, position: usize) -> Result<KindId> {
        self.kind(position).or_else(|problem| {
            let (id, changes) = (self.text(position)?, self.context.ruleset().changes());
            changes.iter().any(|it| it.removes_component(id)).then_some(KindId::MAX).ok_or(problem)
        })
    }

    /// An argument that is one object, a list of them, or nil.
    pub fn objects(&self, position: usize) -> Result<Vec<Object>> {
        let (slot, mirror) = (self.slot(position), &self.context.mirror);
        let wrong = || self.wrong(position, "something on the table, or a list of such things");
        let mut objects = Vec::from_iter(mirror.object(slot));
        if !slot.is_nil() && !slot.is_table() {
            return Err(wrong());
        }
        slot.for_each_item(|item| {
            mirror.object(item).map(|object| objects.push(object)).ok_or_else(wrong)
        })?;
        Ok(objects)
    }

    /// Fills each `{}` of a text with the next of the arguments after it, or else of `subjects`.
    pub fn sentence(&self, position: usize, subjects: &[Object]) -> Result<String> {
        let mut values = self.values_after(position)?;
        if values.is_empty() {
            values.extend(subjects.iter().copied().map(Value::Object));
        }
        Ok(shortened(&self.state().sentence(self.text(position)?, values)).to_owned())
    }

    pub fn values_after(&self, position: usize) -> Result<Vec<Value>> {
        let later = position + 1..self.stack.argument_count();
        later.map(|at| self.context.read(self.slot(at))).collect()
    }

    /// The designer's line that made this call, and the name of its function.
    pub fn caller(&self) -> (Option<Location>, Option<String>) {
        let Some(site) = self.stack.sites().next() else { return (None, None) };
        (fault::locate(self.context.ruleset(), &site), site.function)
    }

    pub fn give(&self, datum: Datum<'_>) -> Result<()> {
        self.stack.push(datum);
        Ok(())
    }

    pub fn give_number(&self, number: impl TryInto<i64>) -> Result<()> {
        self.give(number.try_into().map_or(Datum::Nil, |number| Datum::Number(number as f64)))
    }

    pub fn give_value(&self, value: &Value) -> Result<()> {
        self.context.push(self.stack, value);
        Ok(())
    }

    pub fn give_object(&self, object: Option<Object>) -> Result<()> {
        self.give_value(&object.map_or(Value::Nil, Value::Object))
    }

    /// Returns the list that `fill` makes.
    pub fn give_filled(&self, fill: impl FnOnce(&mut Vec<Object>)) -> Result<()> {
        let mut objects = SCRATCH.take();
        objects.clear();
        fill(&mut objects);
        let (Context { mirror, vm, .. }, state) = (self.context, self.state());
        self.stack.push_list(objects.iter().map(|&object| mirror.handle(vm, &state, object)));
        SCRATCH.set(objects);
        Ok(())
    }

    pub fn give_list(&self, objects: impl IntoIterator<Item = Object>) -> Result<()> {
        self.give_filled(|list| objects.into_iter().for_each(|object| list.push(object)))
    }

    /// Returns each object once, in a fixed order.
    pub fn give_set(&self, objects: impl IntoIterator<Item = Object>) -> Result<()> {
        self.give_filled(|list| {
            list.extend(objects);
            list.sort_unstable();
            list.dedup();
        })
    }
}
