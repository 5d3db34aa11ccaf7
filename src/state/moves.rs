//! Moves items about, and turns them over.

use super::secrets::Secrets;
use super::{At, EVERYONE, Item, ItemId, Object, Place, PlaceId, State};
use crate::ruleset::{Facing, Form};
use crate::{Problem, Result};

impl State {
    pub(super) fn fill_piles(&mut self) {
        let layout = self.layout.clone();
        for (place, kind, copies) in layout.starting_items() {
            for _ in 0..copies {
                let item = self.new_item(kind);
                self.put_on_pile(item, place);
            }
        }
        self.shuffle_decks();
    }

    fn shuffle_decks(&mut self) {
        for place in self.layout.place_ids() {
            if self.facing(place) == Some(Facing::Down) {
                self.mix(place);
            }
        }
    }

    pub(super) fn facing(&self, place: PlaceId) -> Option<Facing> {
        self.layout.rule(place).pile().map(|pile| pile.face)
    }

    /// Moves an item to a pile, a cell, a placement on the board or a zone.
    pub(crate) fn move_item(&mut self, item: ItemId, to: Object) -> Result<()> {
        self.check_movable(item)?;
        let was_removed = self.item(item).at == At::Removed;
        match to {
            Object::Place(place) if matches!(self.layout.rule(place).form, Form::Pile(_)) => {
                self.take(item);
                self.put_on_pile(item, place);
            }
            Object::Cell(grid, cell) => {
                if self.cells(grid)[usize::from(cell)].is_some_and(|other| other != item) {
                    return Err(
                        Problem::new("that cell is taken").with_help("move its card away first")
                    );
                }
                self.take(item);
                self.set_cell(grid, cell, Some(item));
                let owner = self.layout.owner(grid).or(self.item(item).owner);
                *self.item_mut(item) = Item { at: At::Cell(grid, cell), owner, ..*self.item(item) };
            }
            Object::Placement(placement) => {
                let layout = self.layout.clone();
                let tile = layout.kind(self.item(item).kind).tile.as_ref();
                let tile =
                    tile.ok_or_else(|| Problem::new("only a tile can be laid on the board"))?;
                self.board.check_free(placement)?;
                self.take(item);
                self.item_mut(item).at = At::Board(self.board.tiles.len() as u16);
                self.board.lay(&layout, item, self.item(item).kind, tile, placement);
                self.reveal(item);
            }
            Object::Zone(tile, zone) => {
                self.laid(tile)?;
                self.take(item);
                self.item_mut(item).at = At::Zone(tile, zone);
                self.board.pieces.push(item);
                self.reveal(item);
            }
            _ => {
                return Err(Problem::new("nothing can be put there")
                    .with_help("give a pile, a cell of a grid, a placement or a zone"));
            }
        }
        self.removed -= usize::from(was_removed);
        Ok(())
    }

    /// Puts a copy of a kind on top of the pile that it starts in: one from the pile, or a new one.
    pub(crate) fn stack(&mut self, id: &str) -> Result<()> {
        let layout = self.layout.clone();
        let unknown = || Problem::unknown("card or tile", id, layout.ruleset.kinds.keys());
        let kind = layout.find_kind(id).ok_or_else(unknown)?;
        let owner = self.seat_to_act().map(|seat| seat as u8);
        let pile = layout.kind(kind).home.and_then(|rule| layout.place(rule, owner));
        let pile =
            pile.ok_or_else(|| Problem::new(format!("\"{id}\" has no pile to be drawn from")))?;
        let found = self.contents(pile).find(|&item| self.item(item).kind == kind);
        let item = found.map_or_else(|| self.create(kind), Ok)?;
        self.reveal(item);
        self.move_item(item, Object::Place(pile))
    }

    /// Takes an item out of the game.
    pub(crate) fn remove(&mut self, item: ItemId) -> Result<()> {
        self.check_movable(item)?;
        self.removed += usize::from(self.item(item).at != At::Removed);
        self.take(item);
        Ok(())
    }

    fn check_movable(&self, item: ItemId) -> Result<()> {
        match self.item(item).at {
            At::Board(_) => Err(Problem::new("a tile on the board cannot be moved")),
            _ => Ok(()),
        }
    }

    /// Lifts an item, as a player would.
    fn take(&mut self, item: ItemId) {
        self.leave_hand(item);
        self.lift(item);
    }

    fn lift(&mut self, item: ItemId) {
        match std::mem::replace(&mut self.item_mut(item).at, At::Removed) {
            At::Pile(place) => {
                if let Some(pile) = self.pile_mut(place)
                    && let Some(index) = pile.items.iter().rposition(|&other| other == item)
                {
                    pile.items.remove(index);
                    pile.shuffled -= usize::from(index < pile.shuffled);
                    pile.handled -= usize::from(index < pile.handled);
                }
            }
            At::Cell(grid, cell) => self.set_cell(grid, cell, None),
            At::Zone(..) => self.board.pieces.retain(|&other| other != item),
            At::Board(_) | At::Waiting(_) | At::Removed => {}
        }
    }

    fn set_cell(&mut self, grid: PlaceId, cell: u16, item: Option<ItemId>) {
        if let Place::Grid(cells) = &mut self.places[usize::from(grid)] {
            cells[usize::from(cell)] = item;
        }
    }

    fn put_on_pile(&mut self, id: ItemId, place: PlaceId) {
        let (facing, owner) = (self.facing(place), self.layout.owner(place));
        if let Some(pile) = self.pile_mut(place) {
            pile.items.push(id);
        }
        let item = self.item_mut(id);
        item.at = At::Pile(place);
        item.owner = owner;
        item.face_up = facing == Some(Facing::Up);
        let seeing = match (facing, owner) {
            (Some(Facing::Up), _) => EVERYONE,
            (Some(Facing::Owner), Some(seat)) => 1 << seat,
            _ => 0,
        };
        self.learn(id, seeing);
    }

    pub(crate) fn reveal(&mut self, item: ItemId) {
        self.show_to(item, EVERYONE);
        self.item_mut(item).face_up = true;
    }

    /// Turns an item face down. Those who saw it still know it.
    pub(crate) fn hide(&mut self, item: ItemId) -> Result<()> {
        self.check_movable(item)?;
        self.item_mut(item).face_up = false;
        Ok(())
    }

    /// Turns an item face down, as if nobody had seen it.
    pub(crate) fn forget(&mut self, item: ItemId) {
        let item = self.item_mut(item);
        (item.face_up, item.known_to) = (false, 0);
    }

    /// Whether a pile is a hand that only `viewer` sees.
    pub(crate) fn is_private_to(&self, place: PlaceId, viewer: Option<usize>) -> bool {
        self.facing(place) == Some(Facing::Owner)
            && self.layout.owner(place).map(usize::from) == viewer
    }

    pub(crate) fn show(&mut self, item: ItemId, seat: u8) {
        self.show_to(item, 1 << seat);
    }

    pub(crate) fn shuffle(&mut self, place: PlaceId) -> Result<()> {
        if self.facing(place) != Some(Facing::Down) {
            return Err(Problem::new("only a face-down pile can be shuffled").with_help(format!(
                "give [piles.{}] face = \"down\"",
                self.layout.place_id(place)
            )));
        }
        self.mix(place);
        Ok(())
    }

    /// Takes the order from a pile.
    fn mix(&mut self, place: PlaceId) {
        let Some(pile) = self.pile_mut(place) else { return };
        pile.shuffled = pile.items.len();
        let items = pile.items.clone();
        self.shuffle_items(&items);
        for item in items {
            let item = self.item_mut(item);
            (item.face_up, item.seen_by) = (false, 0);
        }
    }

    /// Clears the table for a new round: every item goes back to the pile that it started in.
    pub(crate) fn gather(&mut self) {
        let layout = self.layout.clone();
        self.board = super::Board::new(&layout.ruleset.landscape);
        self.flow.tiles_checked = 0;
        let homes =
            layout.starting_items().flat_map(|(place, kind, copies)| vec![(place, kind); copies]);
        let mut homes: Vec<_> = homes.collect();
        let mut items: Vec<ItemId> = self.item_ids().collect();
        items.retain(|&item| !matches!(self.item(item).at, At::Waiting(_)));
        (self.secrets, self.removed) = (Secrets::none(layout.players), 0);
        for item in items {
            self.lift(item);
            self.reveal(item);
            let kind = self.item(item).kind;
            if let Some(index) = homes.iter().position(|&(_, home_kind)| home_kind == kind) {
                self.put_on_pile(item, homes.remove(index).0);
            } else {
                self.removed += 1;
            }
        }
        self.shuffle_decks();
    }

    /// Keeps an item out of its pile until [`Self::release`].
    pub(crate) fn withhold(&mut self, item: ItemId) {
        if let At::Pile(place) = self.item(item).at {
            self.lift(item);
            self.item_mut(item).at = At::Waiting(place);
            self.learn(item, EVERYONE);
        }
    }

    /// Shuffles a withheld item into its pile, under any cards that were put on top.
    pub(crate) fn release(&mut self, item: ItemId) {
        let At::Waiting(place) = self.item(item).at else { return };
        let Some(pile) = self.pile_mut(place) else { return };
        pile.items.insert(0, item);
        pile.shuffled += 1;
        let shuffled = pile.items[..pile.shuffled].to_vec();
        *self.item_mut(item) = Item { at: At::Pile(place), seen_by: 0, ..*self.item(item) };
        self.shuffle_items(&shuffled);
    }
}
