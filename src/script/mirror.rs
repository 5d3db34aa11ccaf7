//! The read-only Lua tables that stand for things on the table.
//!
//! Rules read `cell.card`, `pile.top` and `card.face_up` more than anything else, so those are
//! copied into the tables whenever they change. Fixed fields are set once, and all others are
//! native getters.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CStr;

use mlua::{RegistryKey, Table};
use rustc_hash::FxHashMap;

use super::objects::Workshop;
use super::vm::{Datum, Slot, Vm};
use crate::state::{At, ItemId, KindId, Object, Place, PlaceId, Revision, State};

/// An item and its kind: a sampled game may give the same item another kind.
type Occupant = Option<(ItemId, KindId)>;

#[derive(Default)]
pub(super) struct Mirror {
    pub workshop: OnceCell<Workshop>,
    /// By [`identity`].
    tables: RefCell<FxHashMap<u64, RegistryKey>>,
    /// By the address of the table.
    objects: RefCell<FxHashMap<usize, Object>>,
    shown: RefCell<Shown>,
    /// The revision of the state that the tables show.
    revision: Cell<Revision>,
}

/// What the tables were last told.
#[derive(Default)]
struct Shown {
    /// The kind and facing of each item.
    items: Vec<Option<(KindId, bool)>>,
    /// For each place, what is in each of its cells, or on top of it.
    places: Vec<Vec<Occupant>>,
}

impl Mirror {
    /// The object that a value stands for, if it is one of these tables.
    #[inline]
    pub fn object(&self, slot: Slot<'_>) -> Option<Object> {
        self.objects.borrow().get(&slot.table_address()?).copied()
    }

    /// Lends an object's table, which is made when it is first needed.
    #[inline]
    pub fn with_table(&self, vm: &Vm, state: &State, object: Object, lend: impl FnOnce(Datum<'_>)) {
        let identity = identity(state, object);
        if let Some(key) = self.tables.borrow().get(&identity) {
            return lend(Datum::Stored(key));
        }
        // Making a table fails only if the computer is out of memory; the rule then meets a nil.
        self.table(vm, state, object).ok();
        lend(self.tables.borrow().get(&identity).map_or(Datum::Nil, Datum::Stored));
    }

    pub fn table(&self, vm: &Vm, state: &State, object: Object) -> mlua::Result<Table> {
        let identity = identity(state, object);
        if let Some(key) = self.tables.borrow().get(&identity) {
            return vm.lua.registry_value(key);
        }
        let workshop = self.workshop.get().ok_or_else(|| mlua::Error::runtime("no game yet"))?;
        let table = workshop.blank(state, object)?;
        // Registered before it is filled, because objects refer to each other.
        self.objects.borrow_mut().insert(table.to_pointer().addr(), object);
        self.tables.borrow_mut().insert(identity, vm.lua.create_registry_value(&table)?);
        workshop.fill(&vm.lua, state, object, &table, &|other| self.table(vm, state, other))?;
        table.set_readonly(true);
        Ok(table)
    }

    /// Shows a state, unless it is the very one that [`Self::release`] last saw.
    pub fn adopt(&self, vm: &Vm, state: &State) {
        if !state.revision.is(self.revision.take()) {
            self.sync(vm, state);
        }
    }

    /// Notes that the tables show this state as it is now.
    pub fn release(&self, state: &mut State) {
        self.revision.set(state.revision.settle());
    }

    /// Shows every change.
    pub fn sync(&self, vm: &Vm, state: &State) {
        let shown = &mut *self.shown.borrow_mut();
        shown.items.resize(state.items.len(), None);
        shown.places.resize(state.places.len(), Vec::new());
        state.item_ids().for_each(|item| self.show_item(vm, state, shown, item));
        for place in state.layout.place_ids() {
            let cells = state.cells(place).len().max(1);
            shown.places[usize::from(place)].resize(cells, None);
            (0..cells as u16).for_each(|cell| self.show_occupant(vm, state, shown, place, cell));
        }
    }

    /// Shows a change to one item, which was at `before`.
    pub fn sync_item(&self, vm: &Vm, state: &State, item: ItemId, before: At) {
        let shown = &mut *self.shown.borrow_mut();
        shown.items.resize(state.items.len(), None);
        self.show_item(vm, state, shown, item);
        for at in [before, state.item(item).at] {
            match at {
                At::Cell(grid, cell) => self.show_occupant(vm, state, shown, grid, cell),
                At::Pile(pile) => self.show_occupant(vm, state, shown, pile, 0),
                _ => {}
            }
        }
    }

    #[inline]
    fn show_item(&self, vm: &Vm, state: &State, shown: &mut Shown, id: ItemId) {
        let item = state.item(id);
        let now = (item.kind, item.face_up);
        if shown.items[usize::from(id)].replace(now) != Some(now) {
            self.set(vm, state, Object::Item(id), c"face_up", Datum::Switch(item.face_up));
        }
    }

    #[inline]
    fn show_occupant(&self, vm: &Vm, state: &State, shown: &mut Shown, place: PlaceId, cell: u16) {
        let (holder, key, item) = match &state.places[usize::from(place)] {
            Place::Grid(cells) => (Object::Cell(place, cell), c"card", cells[usize::from(cell)]),
            Place::Pile(pile) => (Object::Place(place), c"top", pile.top()),
            Place::Board => return,
        };
        let now = item.map(|item| (item, state.item(item).kind));
        if std::mem::replace(&mut shown.places[usize::from(place)][usize::from(cell)], now) != now {
            let set = |occupant: Datum<'_>| self.set(vm, state, holder, key, occupant);
            match item {
                Some(item) => self.with_table(vm, state, Object::Item(item), set),
                None => set(Datum::Nil),
            }
        }
    }

    /// Sets a field of an object's table, if it has one yet.
    fn set(&self, vm: &Vm, state: &State, object: Object, key: &CStr, value: Datum<'_>) {
        if let Some(table) = self.tables.borrow().get(&identity(state, object)) {
            vm.set_field(table, key, value);
        }
    }
}

/// An object and the kind of its item, as one number, which is much quicker to look up.
#[inline]
fn identity(state: &State, object: Object) -> u64 {
    let parts: [u16; 4] = match object {
        Object::Game => [0, 0, 0, 0],
        Object::Player(seat) => [1, seat.into(), 0, 0],
        Object::Place(place) => [2, place, 0, 0],
        Object::Cell(grid, cell) => [3, grid, cell, 0],
        Object::Item(item) => [4, item, state.item(item).kind, 0],
        Object::Zone(tile, zone) => [5, tile, state.item(tile).kind, zone.into()],
        Object::Region(region) => [6, region.tile, region.zone.into(), region.rule.into()],
        Object::Placement(at) => [7, at.x.cast_unsigned(), at.y.cast_unsigned(), at.turns.into()],
    };
    parts.into_iter().fold(0, |identity, part| identity << 16 | u64::from(part))
}
