//! The read-only Lua tables that stand for things on the table.
//!
//! Rules read `cell.card`, `card.face_up`, and the top and count of a pile or the board, more than
//! anything else, so those are copied into the tables whenever they change.
//! Fixed fields are set once, and all others are native getters.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CStr;

use mlua::{RegistryKey, Table};
use rustc_hash::FxHashMap;

use super::objects::Workshop;
use super::vm::{Datum, Handle, Slot, Vm};
use crate::state::{At, ItemId, KindId, Object, PlaceId, Revision, State};

/// An item and its kind, as a sampled game may give the same item another kind; and a count.
type Occupant = (Option<(ItemId, KindId)>, usize);

/// What the table of a pile or the board shows.
pub(super) struct Heap {
    /// The field that holds `top`.
    pub key: &'static CStr,
    pub top: Option<ItemId>,
    pub count: usize,
}

impl Heap {
    pub fn of(state: &State, place: PlaceId) -> Self {
        let tiles = &state.board.tiles;
        match state.pile(place) {
            Some(pile) => Self { key: c"top", top: pile.top(), count: pile.items.len() },
            None => {
                Self { key: c"last", top: tiles.last().map(|laid| laid.item), count: tiles.len() }
            }
        }
    }
}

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
        self.objects.borrow().get(&slot.address()).copied()
    }

    /// An object's table, which is made when it is first needed.
    #[inline]
    pub fn handle(&self, vm: &Vm, state: &State, object: Object) -> Handle {
        self.made(state, object).unwrap_or_else(|| self.make(vm, state, object))
    }

    #[inline]
    fn made(&self, state: &State, object: Object) -> Option<Handle> {
        self.tables.borrow().get(&identity(state, object)).map(Handle::of)
    }

    #[cold]
    fn make(&self, vm: &Vm, state: &State, object: Object) -> Handle {
        // Making a table fails only if the computer is out of memory; the rule then meets a nil.
        self.table(vm, state, object).ok();
        self.made(state, object).unwrap_or(Handle::NIL)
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
            shown.places[usize::from(place)].resize(cells, (None, usize::MAX));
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
                At::Board(_) => state
                    .layout
                    .board()
                    .into_iter()
                    .for_each(|board| self.show_occupant(vm, state, shown, board, 0)),
                _ => {}
            }
        }
    }

    #[inline]
    fn show_item(&self, vm: &Vm, state: &State, shown: &mut Shown, id: ItemId) {
        let item = state.item(id);
        let now = (item.kind, item.face_up);
        if shown.items[usize::from(id)].replace(now) != Some(now) {
            self.set(vm, state, Object::Item(id), [(c"face_up", Datum::Switch(item.face_up))]);
        }
    }

    #[inline]
    fn show_occupant(&self, vm: &Vm, state: &State, shown: &mut Shown, place: PlaceId, cell: u16) {
        let in_grid = state.cells(place).get(usize::from(cell));
        let Heap { key, top, count } = in_grid
            .map_or_else(|| Heap::of(state, place), |&top| Heap { key: c"card", top, count: 0 });
        let now = (top.map(|item| (item, state.item(item).kind)), count);
        if std::mem::replace(&mut shown.places[usize::from(place)][usize::from(cell)], now) == now {
            return;
        }
        let top = (
            key,
            top.map_or(Datum::Nil, |item| {
                Datum::Stored(self.handle(vm, state, Object::Item(item)))
            }),
        );
        match in_grid {
            Some(_) => self.set(vm, state, Object::Cell(place, cell), [top]),
            None => self.set(
                vm,
                state,
                Object::Place(place),
                [top, (c"count", Datum::Number(count as f64))],
            ),
        }
    }

    /// Sets fields of an object's table, if it has one yet.
    fn set<const N: usize>(
        &self,
        vm: &Vm,
        state: &State,
        object: Object,
        fields: [(&CStr, Datum<'_>); N],
    ) {
        if let Some(table) = self.made(state, object) {
            vm.set_fields(table, fields);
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
