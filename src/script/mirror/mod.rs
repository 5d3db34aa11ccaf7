//! The read-only Lua tables that stand for things on the table.
//!
//! Rules read `cell.card`, a card's fields, and the top and count of a pile or the board, more than
//! anything else, so those are copied into the tables. Fixed fields are set once, and all others
//! are native getters.
//!
//! Each thing has one table, whichever game is shown, so their number does not grow with the games.
//! An item's table is brought up to date only when a rule can reach it, and none is until a rule
//! runs, so what steps do costs nothing here.

mod class;
mod objects;

use std::cell::{Cell, OnceCell, RefCell};

use mlua::{RegistryKey, Table};
use rustc_hash::FxHashMap;

pub(crate) use self::class::ObjectClass;
pub(super) use self::objects::TableBuilder;
use super::vm::{Datum, Handle, StackSlot, Vm};
use crate::state::{At, ItemId, KindId, Object, Place, PlaceId, Revision, State};

/// Placements have no bound of their own, so past this many all are dropped before the next call.
const PLACEMENTS_KEPT: usize = 16_384;
/// This many take about as much memory as rules may.
const MOST_PLACEMENTS: usize = 250_000;

#[derive(Default)]
pub(super) struct Mirror {
    pub builder: OnceCell<TableBuilder>,
    /// By [`identity`].
    tables: RefCell<FxHashMap<u64, RegistryKey>>,
    /// By the address of the table.
    objects: RefCell<FxHashMap<usize, Object>>,
    /// For a tile and a number of zones, the list of them.
    zone_lists: RefCell<FxHashMap<(ItemId, u8), RegistryKey>>,
    placements: Cell<usize>,
    /// For each item that has a table, what that was last told.
    items: RefCell<Vec<Option<(Handle, ItemLook)>>>,
    /// For each place, its cells or else itself.
    holders: RefCell<Vec<Vec<Holder>>>,
    /// The revision of the state that the tables show.
    revision: Cell<Revision>,
    /// Whether the state has changed, or is another, since the tables last showed it.
    is_stale: Cell<bool>,
    is_rule_running: Cell<bool>,
}

/// An item's kind, and whether it is face up.
type ItemLook = (KindId, bool);

/// The table of a cell, a pile or the board, and what it was last told.
struct Holder {
    table: Handle,
    top: Option<ItemId>,
    count: usize,
}

impl Mirror {
    /// Makes the tables of the game, its players, places and cells.
    pub fn build(&self, vm: &Vm, state: &State) -> mlua::Result<()> {
        vm.uncounted(|| self.find_or_make(vm, state, Object::Game))?;
        let holder =
            |object| Holder { table: self.handle(vm, state, object), top: None, count: usize::MAX };
        let holders = state.layout.place_ids().map(|place| match state.cells(place).len() as u16 {
            0 => vec![holder(Object::Place(place))],
            cells => (0..cells).map(|cell| holder(Object::Cell(place, cell))).collect(),
        });
        self.holders.replace(holders.collect());
        self.show_places(vm, state);
        Ok(())
    }

    /// The object that a value stands for, if it is one of these tables.
    #[inline]
    pub fn object(&self, slot: StackSlot<'_>) -> Option<Object> {
        self.objects.borrow().get(&slot.address()).copied()
    }

    /// An object's table, which is made when it is first needed.
    #[inline]
    pub fn handle(&self, vm: &Vm, state: &State, object: Object) -> Handle {
        match object {
            Object::Item(item) => return self.item(vm, state, item),
            Object::Zone(tile, _) => _ = self.item(vm, state, tile),
            _ => {}
        }
        self.made(object).unwrap_or_else(|| self.make(vm, state, object))
    }

    /// The table of the game, or of a player, place or cell.
    pub fn table(&self, vm: &Vm, object: Object) -> mlua::Result<Option<Table>> {
        self.tables
            .borrow()
            .get(&identity(object))
            .map(|key| vm.lua.registry_value(key))
            .transpose()
    }

    #[inline]
    fn made(&self, object: Object) -> Option<Handle> {
        self.tables.borrow().get(&identity(object)).map(Handle::of)
    }

    #[cold]
    fn make(&self, vm: &Vm, state: &State, object: Object) -> Handle {
        if matches!(object, Object::Placement(_))
            && self.placements.replace(self.placements.get() + 1) >= MOST_PLACEMENTS
        {
            vm.halt_out_of_memory();
        }
        // Making a table fails only if the computer is out of memory; the rule then meets a nil.
        vm.uncounted(|| self.find_or_make(vm, state, object)).ok();
        self.made(object).unwrap_or(Handle::NIL)
    }

    fn find_or_make(&self, vm: &Vm, state: &State, object: Object) -> mlua::Result<Table> {
        if let Some(table) = self.table(vm, object)? {
            return Ok(table);
        }
        let builder = self.builder.get().ok_or_else(|| mlua::Error::runtime("no game yet"))?;
        let table = builder.blank(state, object)?;
        // Registered before it is filled, because objects refer to each other.
        self.objects.borrow_mut().insert(table.to_pointer().addr(), object);
        self.tables.borrow_mut().insert(identity(object), vm.lua.create_registry_value(&table)?);
        builder
            .fill(&vm.lua, state, object, &table, &|other| self.find_or_make(vm, state, other))?;
        table.set_readonly(true);
        Ok(table)
    }

    /// An item's table, showing the item as it is now.
    #[inline]
    fn item(&self, vm: &Vm, state: &State, item: ItemId) -> Handle {
        let shown = self.items.borrow().get(usize::from(item)).copied().flatten();
        match shown {
            Some((table, was)) if was == look(state, item) => table,
            _ => self.show_item(vm, state, item, shown),
        }
    }

    #[inline(never)]
    fn show_item(
        &self,
        vm: &Vm,
        state: &State,
        item: ItemId,
        shown: Option<(Handle, ItemLook)>,
    ) -> Handle {
        let now @ (kind, face_up) = look(state, item);
        let table = shown.map_or_else(|| self.make(vm, state, Object::Item(item)), |it| it.0);
        if shown.is_none_or(|(_, (was, _))| was != kind) {
            self.show_kind(vm, state, item, table);
        }
        vm.set_fields(table, [(c"face_up", Datum::Switch(face_up))]);
        let items = &mut *self.items.borrow_mut();
        items.resize(items.len().max(state.items.len()), None);
        items[usize::from(item)] = Some((table, now));
        table
    }

    fn show_kind(&self, vm: &Vm, state: &State, item: ItemId, table: Handle) {
        let zones = state.tile(item).map_or(&[][..], |tile| &tile.zones);
        vm.uncounted(|| {
            let list = self.zone_list(vm, state, item, zones.len() as u8).unwrap_or(Handle::NIL);
            let terrains = &state.ruleset().landscape.terrains;
            for (zone, index) in zones.iter().zip(0..) {
                let terrain = terrains.get_index(zone.terrain).map_or("", |(id, _)| id);
                let zone = self.made(Object::Zone(item, index)).unwrap_or(Handle::NIL);
                vm.set_fields(zone, [(c"terrain", Datum::Text(terrain))]);
            }
            vm.set_fields(table, [(c"zones", Datum::Stored(list))]);
            // A designer's fields come last, so that they win over members of their names.
            if let Some(builder) = self.builder.get() {
                vm.copy_fields(builder.kind(state.item(item).kind), table);
            }
        });
    }

    fn zone_list(&self, vm: &Vm, state: &State, tile: ItemId, count: u8) -> mlua::Result<Handle> {
        let mut lists = self.zone_lists.borrow_mut();
        if let Some(list) = lists.get(&(tile, count)) {
            return Ok(Handle::of(list));
        }
        let zones = (0..count).map(|zone| self.find_or_make(vm, state, Object::Zone(tile, zone)));
        let list = vm.lua.create_sequence_from(zones.collect::<mlua::Result<Vec<_>>>()?)?;
        list.set_readonly(true);
        Ok(Handle::of(lists.entry((tile, count)).or_insert(vm.lua.create_registry_value(list)?)))
    }

    /// Takes on a state, which may be the very one that [`Self::release`] last saw. No rule may be
    /// running, and so none holds an item or a placement.
    #[inline]
    pub fn adopt(&self, vm: &Vm, state: &State) {
        if self.placements.get() > PLACEMENTS_KEPT {
            self.drop_placements(vm);
        }
        self.is_stale.update(|is_stale| !state.revision.is(self.revision.take()) || is_stale);
    }

    /// Brings the tables up to date for a rule that is about to run. Says whether one runs already.
    #[inline]
    pub fn enter(&self, vm: &Vm, state: &RefCell<State>) -> bool {
        if self.is_stale.take() {
            self.show_places(vm, &state.borrow());
        }
        self.is_rule_running.replace(true)
    }

    #[inline]
    pub fn leave(&self, is_nested: bool) {
        self.is_rule_running.set(is_nested);
    }

    /// Whether a change must be shown at once. If not, it is noted for the next rule.
    #[inline]
    fn is_watched(&self) -> bool {
        self.is_stale.update(|is_stale| is_stale || !self.is_rule_running.get());
        self.is_rule_running.get()
    }

    #[cold]
    fn drop_placements(&self, vm: &Vm) {
        let mut tables = self.tables.borrow_mut();
        self.objects.borrow_mut().retain(|_, object| {
            !matches!(object, Object::Placement(_)) || tables.remove(&identity(*object)).is_none()
        });
        self.placements.set(0);
        vm.lua.expire_registry_values();
    }

    /// Notes that the tables show this state as it is now, unless they are stale.
    pub fn release(&self, state: &mut State) {
        self.revision.set(state.revision.settle());
    }

    /// Shows every change to a rule that is running.
    pub fn sync(&self, vm: &Vm, state: &State) {
        if !self.is_watched() {
            return;
        }
        for item in state.item_ids() {
            let shown = self.items.borrow().get(usize::from(item)).copied().flatten();
            // If its table shows another kind, then the rule has not met it in this game.
            if shown.is_some_and(|(_, (kind, _))| kind == state.item(item).kind) {
                self.item(vm, state, item);
            }
        }
        self.show_places(vm, state);
    }

    /// Shows a change to one item, which was at `before`.
    pub fn sync_item(&self, vm: &Vm, state: &State, item: ItemId, before: At) {
        if !self.is_watched() {
            return;
        }
        self.item(vm, state, item);
        let holders = &mut *self.holders.borrow_mut();
        for at in [before, state.item(item).at] {
            let (place, cell) = match at {
                At::Cell(grid, cell) => (grid, cell),
                At::Pile(place) => (place, 0),
                At::Board(_)
                    if at != before
                        && let Some(board) = state.place_of(item) =>
                {
                    (board, 0)
                }
                _ => continue,
            };
            let holder = &mut holders[usize::from(place)][usize::from(cell)];
            self.show_holder(vm, state, holder, place, cell);
        }
    }

    fn show_places(&self, vm: &Vm, state: &State) {
        for (holders, place) in self.holders.borrow_mut().iter_mut().zip(0..) {
            for (holder, cell) in holders.iter_mut().zip(0..) {
                self.show_holder(vm, state, holder, place, cell);
            }
        }
    }

    #[inline]
    fn show_holder(&self, vm: &Vm, state: &State, holder: &mut Holder, place: PlaceId, cell: u16) {
        let (key, top, count) = match &state.places[usize::from(place)] {
            Place::Grid(cells) => (c"card", cells[usize::from(cell)], None),
            Place::Pile(pile) => (c"top", pile.top(), Some(pile.items.len())),
            Place::Board => {
                let (all, own) = (state.board.tiles.len(), || state.board.tiles_on(place));
                let count = if state.layout.boards.len() == 1 { all } else { own().count() };
                (c"last", own().next_back().map(|laid| laid.item), Some(count))
            }
        };
        let table = top.map(|item| self.item(vm, state, item));
        let is_new_top = std::mem::replace(&mut holder.top, top) != top;
        let count = count.filter(|&count| std::mem::replace(&mut holder.count, count) != count);
        let top = (key, table.map_or(Datum::Nil, Datum::Stored));
        match (is_new_top, count.map(|count| (c"count", Datum::Number(count as f64)))) {
            (false, None) => {}
            (true, None) => vm.set_fields(holder.table, [top]),
            (false, Some(count)) => vm.set_fields(holder.table, [count]),
            (true, Some(count)) => vm.set_fields(holder.table, [top, count]),
        }
    }
}

#[inline]
fn look(state: &State, item: ItemId) -> ItemLook {
    (state.item(item).kind, state.item(item).face_up)
}

/// An object as one number, which is much quicker to look up.
#[inline]
fn identity(object: Object) -> u64 {
    let parts: [u16; 4] = match object {
        Object::Game => [0, 0, 0, 0],
        Object::Player(seat) => [1, seat.into(), 0, 0],
        Object::Place(place) => [2, place, 0, 0],
        Object::Cell(grid, cell) => [3, grid, cell, 0],
        Object::Item(item) => [4, item, 0, 0],
        Object::Zone(tile, zone) => [5, tile, zone.into(), 0],
        Object::Region(region) => [6, region.tile, region.zone.into(), region.rule.into()],
        Object::Placement(at) => {
            [7, at.x.cast_unsigned(), at.y.cast_unsigned(), at.place << 4 | u16::from(at.turns)]
        }
    };
    parts.into_iter().fold(0, |identity, part| identity << 16 | u64::from(part))
}
