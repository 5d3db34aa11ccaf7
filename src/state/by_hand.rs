//! Carries out a move by hand. It sets no effect off, and runs no rule.

use super::{
    At, Entry, HandMove, Handled, ItemId, Journal, Object, PlaceId, Placement, Seat, Stage, State,
    Value,
};
use crate::art::Face;
use crate::ruleset::{Facing, PileRole};
use crate::{Problem, Result};

impl State {
    /// After an error, the state is half changed.
    pub(crate) fn move_by_hand(
        &mut self,
        seat: Seat,
        hand_move: HandMove,
        journal: &mut Journal,
    ) -> Result<()> {
        match hand_move {
            HandMove::Move { thing, to, is_face_down } => {
                let item = self.take_hold(thing, journal)?;
                self.put_by_hand(seat, item, to, is_face_down, journal)?;
            }
            HandMove::TurnOver(thing) => match self.uncover(thing, journal)? {
                item if self.item(item).face_up => self.hide(item)?,
                item => self.reveal(item),
            },
            HandMove::TurnRound(thing) => {
                let item = self.take_hold(thing, journal)?;
                self.turn_round(item)?;
            }
            HandMove::Look(thing) => {
                let item = self.uncover(thing, journal)?;
                self.show(item, seat);
            }
            HandMove::Roll(thing) => self.roll_by_hand(thing, journal)?,
            HandMove::Deal { count, from, to } => self.deal(count, from, to, journal)?,
            HandMove::Shuffle(deck) => self.shuffle(deck)?,
            HandMove::ShuffleInto { from, kept, deck } => {
                let cards = Vec::from_iter(self.contents(from));
                for &card in &cards[..cards.len().saturating_sub(kept)] {
                    self.move_item(card, Object::Place(deck))?;
                }
                self.shuffle(deck)?;
            }
            HandMove::Gather => self.gather(),
            HandMove::Count { variable, bearer, by } => self.count(variable, bearer, by)?,
            HandMove::Score { seat, points } => {
                let category = self.ruleset().categories().first().map(|it| it.id.clone());
                let category = category.ok_or_else(|| Problem::new("this game has no scores"))?;
                self.add_points(seat.into(), 0, points)?;
                let entry = Entry::plain(seat.into(), category, points, Entry::BY_HAND.to_owned());
                journal.entries.push(Entry { action: Some(self.actions_played()), ..entry });
            }
            HandMove::GiveTurn(seat) => {
                self.flow.clear_interruptions();
                self.flow.effects.rota.next = Some(seat);
                let phase = self.flow.opening.unwrap_or_default();
                self.flow.next_turn(Stage { phase, seat, entered: false });
            }
            HandMove::End => self.flow.over = true,
        }
        Ok(())
    }

    fn take_hold(&mut self, thing: Handled, journal: &mut Journal) -> Result<ItemId> {
        let item = match thing {
            Handled::Item(item) => Some(item),
            Handled::Top(pile) => self.pick(pile, Some(journal))?,
        };
        let item = item.ok_or_else(|| Problem::new("that pile is empty"))?;
        journal.touched.push(item);
        Ok(item)
    }

    /// The same for a card that stays where it is: the top of a shuffled pile is then decided.
    fn uncover(&mut self, thing: Handled, journal: &mut Journal) -> Result<ItemId> {
        let item = self.take_hold(thing, journal)?;
        if let (Handled::Top(pile), true) = (thing, self.is_undrawn(item)) {
            self.move_item(item, Object::Place(pile))?;
        }
        Ok(item)
    }

    fn put_by_hand(
        &mut self,
        seat: Seat,
        item: ItemId,
        to: Object,
        is_face_down: bool,
        journal: &mut Journal,
    ) -> Result<()> {
        let is_played = !is_face_down && self.is_in_sight(Some(seat.into()), item);
        let to = match to {
            Object::Player(owner) => Object::Place(self.own_place(owner, item)?),
            other => other,
        };
        match to {
            Object::Place(place) if self.pile(place).is_some() => {
                if is_face_down && self.facing(place) == Some(Facing::Up) {
                    return Err(Problem::new("whatever goes there lies face up"));
                }
                return self.move_item(item, to);
            }
            Object::Place(place) => {
                let at = self.first_placement(place, item)?;
                let at = at.ok_or_else(|| Problem::new("there is no room there"))?;
                self.move_item(item, Object::Placement(at))?;
            }
            Object::Cell(grid, cell) => self.put_in_cell(item, grid, cell, journal)?,
            Object::Placement(at) => {
                let (tile, way) =
                    (self.tile_to_lay(item)?, self.placement(item).map(|it| it.turns));
                let mut ways = (0..tile.tiling.turns()).map(|turns| Placement { turns, ..at });
                let fitting = ways.find(|&at| self.board.check_fit(tile, at).is_ok());
                let at = fitting.unwrap_or(Placement { turns: way.unwrap_or(0), ..at });
                self.move_item(item, Object::Placement(at))?;
            }
            _ => self.move_item(item, to)?,
        }
        if is_face_down {
            self.hide(item)?;
        } else if is_played {
            self.reveal(item);
        }
        Ok(())
    }

    /// Where something goes that is given to a player: home, into their hand, or anywhere of theirs.
    fn own_place(&self, owner: Seat, item: ItemId) -> Result<PlaceId> {
        let own = self.layout.place_ids().filter(|&it| self.layout.owner(it) == Some(owner));
        let rank = |&place: &PlaceId| {
            let is_home = self.kind(item).home == Some(self.layout.rule_index(place));
            let role = self.layout.rule(place).pile().map(|pile| pile.role);
            (!(is_home && self.is_piece(item)), role != Some(PileRole::Hand), role.is_none())
        };
        own.min_by_key(rank).ok_or_else(|| Problem::new("the players have no places of their own"))
    }

    pub(crate) fn is_piece(&self, item: ItemId) -> bool {
        matches!(*self.kind(item).face, Face::Piece(_))
    }

    /// In a cell that is full, a piece stands on the card, and like things change places.
    fn put_in_cell(
        &mut self,
        item: ItemId,
        grid: PlaceId,
        cell: u16,
        journal: &mut Journal,
    ) -> Result<()> {
        let [x, y] = self.layout.cell_position(grid, cell).map(u16::cast_signed);
        let at = Placement { place: grid, x, y, turns: 0 };
        let ways = self.ways_to_lie(item, at);
        if let Some(&at) = ways.iter().find(|&&at| self.has_room_for(item, at)) {
            return self.move_item(item, Object::Placement(at));
        }
        let other = self.cells(grid)[usize::from(cell)].filter(|&other| other != item);
        let is_plain = |item| self.kind(item).footprint.is_none();
        let Some(other) = other.filter(|&other| is_plain(other) && is_plain(item)) else {
            return Err(Problem::new("there is no room there"));
        };
        if self.is_piece(item) && !self.is_piece(other) {
            return self.move_item(item, Object::Item(other));
        }
        let origin = match self.item(item).at {
            At::Cell(grid, cell) => Object::Cell(grid, cell),
            At::Pile(deck) if self.facing(deck) == Some(Facing::Down) => {
                Object::Place(self.discard_pile(self.layout.owner(grid)).unwrap_or(deck))
            }
            At::Pile(pile) => Object::Place(pile),
            _ => return Err(Problem::new("there is no room there")),
        };
        journal.touched.push(other);
        self.exchange(item, other, origin)
    }

    /// The discard pile that is shared, or else this player's.
    pub(crate) fn discard_pile(&self, owner: Option<Seat>) -> Option<PlaceId> {
        self.layout.place_ids().find(|&place| {
            self.layout.rule(place).pile().is_some_and(|pile| pile.role == PileRole::Discard)
                && self.layout.owner(place).is_none_or(|it| Some(it) == owner)
        })
    }

    /// Each way to turn an item there, from the one that it lies in now.
    fn ways_to_lie(&self, item: ItemId, at: Placement) -> Vec<Placement> {
        let mut ways = match &self.kind(item).footprint {
            _ if self.layout.rule(at.place).is_board() => (0..self.layout.ways(at.place)).collect(),
            Some(footprint) => footprint.distinct.to_vec(),
            None => vec![0],
        };
        let now = self.placement(item).and_then(|at| ways.iter().position(|&it| it == at.turns));
        ways.rotate_left(now.unwrap_or(0));
        ways.into_iter().map(|turns| Placement { turns, ..at }).collect()
    }

    fn has_room_for(&self, item: ItemId, at: Placement) -> bool {
        self.layout.rule(at.place).is_board()
            || self
                .cover_at(item, at)
                .is_some_and(|it| self.check_cover(item, at.place, &it).is_ok())
    }

    fn turn_round(&mut self, item: ItemId) -> Result<()> {
        let ways = self.placement(item).map(|at| self.ways_to_lie(item, at)).unwrap_or_default();
        let next = ways.into_iter().skip(1).find(|&at| self.has_room_for(item, at));
        let next = next.ok_or_else(|| Problem::new("it can lie no other way there"))?;
        self.move_item(item, Object::Placement(next))
    }

    fn roll_by_hand(&mut self, thing: Handled, journal: &mut Journal) -> Result<()> {
        let mut dice = match thing {
            Handled::Item(die) => vec![die],
            Handled::Top(pile) => self.contents(pile).collect(),
        };
        dice.retain(|&die| self.item(die).face_up && self.face(die).is_some());
        if dice.is_empty() {
            return Err(Problem::new("there is no die there"));
        }
        journal.touched.extend(&dice);
        dice.into_iter().try_for_each(|die| self.roll_die(die, Some(journal)))
    }

    /// A card at a time to each player, for as long as there are cards and room.
    fn deal(
        &mut self,
        count: usize,
        from: PlaceId,
        to: usize,
        journal: &mut Journal,
    ) -> Result<()> {
        let layout = self.layout.clone();
        let places = (0..layout.players as Seat).filter_map(|seat| layout.place(to, Some(seat)));
        for place in Vec::from_iter(places).repeat(count) {
            let Some(card) = self.pick(from, Some(journal))? else { break };
            let to = match self.pile(place) {
                Some(_) => Some(Object::Place(place)),
                None => self.first_placement(place, card)?.map(Object::Placement),
            };
            let to = to.ok_or_else(|| Problem::new("there is no room for so many"))?;
            journal.touched.push(card);
            self.move_item(card, to)?;
        }
        if journal.touched.is_empty() { Err(Problem::new("that pile is empty")) } else { Ok(()) }
    }

    fn count(&mut self, variable: usize, bearer: Object, by: i64) -> Result<()> {
        let slot = match bearer {
            Object::Game => Some(variable * self.players()),
            Object::Player(seat) => Some(variable * self.players() + usize::from(seat)),
            _ => None,
        };
        let old =
            slot.map_or_else(|| self.value_on(bearer, variable), |it| self.variables[it].clone());
        let new = match old {
            Value::Switch(_) => Some(Value::Switch(by > 0)),
            Value::Nil | Value::Number(_) => Value::number(old.amount() + by as f64),
            _ => None,
        };
        let new = new.ok_or_else(|| Problem::new("this counter holds no number"))?;
        let Some(slot) = slot else { return self.set_value_on(bearer, variable, new) };
        self.variables[slot] = new;
        Ok(())
    }
}
