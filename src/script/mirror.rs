//! The read-only Lua tables that stand for things on the table.
//!
//! Rules read `cell.card` and `card.face_up` more than anything else, so those two are copied into
//! the tables whenever they change. Fixed fields are set once; all others are native getters.

use std::cell::{OnceCell, RefCell};

use mlua::{RegistryKey, Table};
use rustc_hash::FxHashMap;

use super::objects::Workshop;
use super::vm::{Datum, Slot, Vm};
use crate::state::{ItemId, KindId, Object, State};

/// An object, and the kind of its item: a sampled game may give the same item another kind.
type Identity = (Object, Option<KindId>);

type Occupant = Option<(ItemId, KindId)>;

#[derive(Default)]
pub(super) struct Mirror {
    pub workshop: OnceCell<Workshop>,
    tables: RefCell<FxHashMap<Identity, RegistryKey>>,
    objects: RefCell<FxHashMap<usize, Object>>,
    /// The kind and facing with which each item was last shown.
    shown_items: RefCell<Vec<Option<(KindId, bool)>>>,
    /// What each cell of each place was last shown to hold.
    shown_cells: RefCell<Vec<Vec<Occupant>>>,
}

impl Mirror {
    /// The object that a value stands for, if it is one of these tables.
    pub fn object(&self, slot: Slot<'_>) -> Option<Object> {
        self.objects.borrow().get(&slot.table_address()?).copied()
    }

    /// Lends an object's table, which is made when it is first needed.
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

    pub fn sync(&self, vm: &Vm, state: &State) {
        let mut shown_items = self.shown_items.borrow_mut();
        shown_items.resize(state.items.len(), None);
        for ((item, shown), id) in state.items.iter().zip(shown_items.iter_mut()).zip(0..) {
            if *shown != Some((item.kind, item.face_up)) {
                *shown = Some((item.kind, item.face_up));
                if let Some(table) = self.tables.borrow().get(&(Object::Item(id), Some(item.kind)))
                {
                    vm.set_field(table, c"face_up", Datum::Switch(item.face_up));
                }
            }
        }
        let mut shown_cells = self.shown_cells.borrow_mut();
        shown_cells.resize(state.places.len(), Vec::new());
        for (grid, shown_row) in state.layout.place_ids().zip(shown_cells.iter_mut()) {
            shown_row.resize(state.cells(grid).len(), None);
            for ((item, shown), cell) in state.cells(grid).iter().zip(shown_row).zip(0..) {
                let now = item.map(|item| (item, state.item(item).kind));
                if *shown != now {
                    *shown = now;
                    self.show_in_cell(vm, state, Object::Cell(grid, cell), *item);
                }
            }
        }
    }

    fn show_in_cell(&self, vm: &Vm, state: &State, cell: Object, item: Option<ItemId>) {
        let set = |card: Datum<'_>| {
            if let Some(table) = self.tables.borrow().get(&(cell, None)) {
                vm.set_field(table, c"card", card);
            }
        };
        match item {
            Some(item) => self.with_table(vm, state, Object::Item(item), set),
            None => set(Datum::Nil),
        }
    }
}

fn identity(state: &State, object: Object) -> Identity {
    match object {
        Object::Item(item) | Object::Zone(item, _) => (object, Some(state.item(item).kind)),
        _ => (object, None),
    }
}
