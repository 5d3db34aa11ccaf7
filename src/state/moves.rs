//! Moves items about, and turns them over.

use super::secrets::Secrets;
use super::{At, EVERYONE, Item, ItemId, Object, PlaceId, Placement, State};
use crate::ruleset::{Facing, PlaceForm};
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

    pub(crate) fn facing(&self, place: PlaceId) -> Option<Facing> {
        self.layout.rule(place).pile().map(|pile| pile.face)
    }

    /// Moves an item to a pile, a cell, a placement or a zone, or onto another item.
    pub(crate) fn move_item(&mut self, item: ItemId, to: Object) -> Result<()> {
        let was_removed = self.item(item).at == At::Removed;
        match to {
            Object::Place(place) if matches!(self.layout.rule(place).form, PlaceForm::Pile(_)) => {
                self.take(item);
                self.put_on_pile(item, place);
            }
            Object::Cell(place, cell) => {
                let [x, y] = self.layout.cell_position(place, cell).map(u16::cast_signed);
                self.put_on_grid(item, Placement { place, x, y, turns: 0 })?;
            }
            Object::Placement(at) if self.layout.rule(at.place).is_board() => self.lay(item, at)?,
            Object::Placement(at) => self.put_on_grid(item, at)?,
            Object::Item(bearer) => {
                self.check_bearer(item, bearer)?;
                self.check_free_of_pieces(item, bearer)?;
                self.take(item);
                self.item_mut(item).at = At::On(bearer);
                self.extras_mut().riders.push(item);
            }
            Object::Zone(tile, zone) => {
                self.laid(tile)?;
                self.check_free_of_pieces(item, tile)?;
                self.take(item);
                self.item_mut(item).at = At::Zone(tile, zone);
                self.board.pieces.push(item);
                self.reveal(item);
            }
            _ => {
                return Err(Problem::new("nothing can be put there")
                    .with_help("give a pile, a cell of a grid, a placement, a zone or a card"));
            }
        }
        self.removed -= usize::from(was_removed);
        Ok(())
    }

    /// Puts an item into the cell of `other`, which goes to `origin`.
    pub(super) fn exchange(&mut self, item: ItemId, other: ItemId, origin: Object) -> Result<()> {
        let At::Cell(grid, cell) = self.item(other).at else { return Ok(()) };
        self.lift(other);
        self.removed += 1;
        self.move_item(item, Object::Cell(grid, cell))?;
        self.move_item(other, origin)
    }

    /// A laid tile sheds its pieces as it leaves the board, so it cannot go onto one of them.
    fn check_free_of_pieces(&self, item: ItemId, bearer: ItemId) -> Result<()> {
        let lowest = self.bearers(bearer).last().unwrap_or(bearer);
        match self.item(lowest).at {
            At::Zone(tile, _) if tile == item => Err(Problem::new("nothing can stand on itself")),
            _ if lowest == item => Err(Problem::new("nothing can stand on itself")),
            _ => Ok(()),
        }
    }

    #[inline]
    fn put_on_grid(&mut self, item: ItemId, at: Placement) -> Result<()> {
        let cover = self.cover_at(item, at);
        let cover = cover
            .ok_or_else(|| Problem::new("it would not lie wholly on the cells of the grid"))?;
        self.check_cover(item, at.place, &cover)?;
        self.take(item);
        cover.iter().for_each(|&(cell, _)| self.occupy(at.place, cell, item));
        let (old, owner) = (*self.item(item), self.layout.owner(at.place));
        let way = if cover.len() > 1 { at.turns } else { old.way };
        *self.item_mut(item) =
            Item { at: At::Cell(at.place, cover[0].0), owner: owner.or(old.owner), way, ..old };
        Ok(())
    }

    /// Lays a tile. One that is laid already keeps its pieces and marks.
    fn lay(&mut self, item: ItemId, placement: Placement) -> Result<()> {
        self.tile_to_lay(item)?;
        self.board.check_room(&self.layout, item, placement)?;
        match self.item(item).at {
            At::Board(index) => self.unlay(index),
            _ => self.take(item),
        }
        let (old, owner) = (*self.item(item), self.layout.owner(placement.place));
        let at = At::Board(self.board.tiles.len() as u16);
        *self.item_mut(item) = Item { at, owner: owner.or(old.owner), ..old };
        self.board.lay(&self.layout, item, old.kind, placement);
        self.reveal(item);
        Ok(())
    }

    /// Takes the tile with this index off the board, and nothing else.
    #[cold]
    fn unlay(&mut self, index: u16) {
        self.board.lift(&self.layout, index.into());
        self.flow.tiles_checked -= usize::from(usize::from(index) < self.flow.tiles_checked);
        for (laid, index) in self.board.tiles.iter().zip(0..) {
            self.items[usize::from(laid.item)].at = At::Board(index);
        }
    }

    /// Puts an item back on the pile that it started in, or else out of the game.
    pub(super) fn send_home(&mut self, item: ItemId) {
        match self.kind(item).home.and_then(|rule| self.layout.place(rule, self.item(item).owner)) {
            Some(pile) => {
                self.take(item);
                self.put_on_pile(item, pile);
            }
            None => self.remove(item),
        }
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
    pub(crate) fn remove(&mut self, item: ItemId) {
        self.removed += usize::from(self.item(item).at != At::Removed);
        self.take(item);
        self.shed(item);
    }

    /// Takes an item from its place. If that is a hand, onlookers do not see which card it is.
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
            At::Cell(grid, cell) => self.vacate(grid, cell, item),
            At::On(_) => self.extras_mut().riders.retain(|&other| other != item),
            At::Zone(..) => self.board.pieces.retain(|&other| other != item),
            At::Board(index) if usize::from(index) < self.board.tiles.len() => {
                let is_on_it = |&piece: &ItemId| matches!(self.item(piece).at, At::Zone(tile, _) if tile == item);
                let pieces = Vec::from_iter(self.board.pieces.iter().copied().filter(is_on_it));
                pieces.into_iter().for_each(|piece| self.send_home(piece));
                self.board.changed_marks.retain(|change| change.tile != item);
                self.unlay(index);
            }
            At::Board(_) | At::Waiting(_) | At::Removed => {}
        }
    }

    fn put_on_pile(&mut self, id: ItemId, place: PlaceId) {
        let (facing, owner) = (self.facing(place), self.layout.owner(place));
        let ranks = self.layout.rule(place).pile().map(|it| &it.ranks).filter(|it| !it.is_empty());
        let position = ranks.zip(self.pile(place)).map(|(ranks, pile)| {
            let rank = |item| ranks[usize::from(self.item(item).kind)];
            pile.items.partition_point(|&other| rank(other) <= rank(id))
        });
        if let Some(pile) = self.pile_mut(place) {
            pile.items.insert(position.unwrap_or(pile.items.len()), id);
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
        if facing != Some(Facing::Up) {
            self.item_mut(id).way = 0;
            self.shed(id);
        }
    }

    pub(crate) fn reveal(&mut self, item: ItemId) {
        self.show_to(item, EVERYONE);
        self.item_mut(item).face_up = true;
    }

    /// Turns an item face down. Those who saw it still know it.
    pub(crate) fn hide(&mut self, item: ItemId) -> Result<()> {
        if let At::Board(_) = self.item(item).at {
            return Err(Problem::new("a tile on the board cannot be turned face down"));
        }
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

    /// Makes a pile unordered, so that each draw from it is decided when it is made.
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
        (self.board, self.extras) = (super::Board::new(&layout), Default::default());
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
