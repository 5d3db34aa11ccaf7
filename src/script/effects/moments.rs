//! Notices the moments at which effects happen.

use crate::Result;
use crate::language::effect::{Effect, Happening, IT, ITS_PLAYER, Moment, NamedAction, TARGET};
use crate::ruleset::{Facing, PileRole};
use crate::script::context::{Context, Mode};
use crate::script::program::ActionRule;
use crate::state::{
    Action, At, Item, ItemId, Object, Pending, PlaceId, Running, Seat, Stage, State, Value,
};

/// An effect that has been set off, and begins as soon as the rule or step in hand is over.
pub(in crate::script) struct Trigger {
    effect: usize,
    it: Value,
    target: Value,
    /// None for the player whose turn it will then be.
    seat: Option<Seat>,
}

/// An effect that has yet to begin.
pub(super) fn unbegun(effect: &Effect, it: Value, target: Value, seat: Seat) -> Running {
    let mut running = Running {
        at: effect.start,
        memory: std::iter::repeat_n(Value::Nil, effect.memory).collect(),
        has_begun: effect.moment.is_routine(),
    };
    let memory = running.memory_mut();
    (memory[IT], memory[TARGET], memory[ITS_PLAYER]) =
        (it, target, Value::Object(Object::Player(seat)));
    running
}

/// A seat's copies of a kind that are in play: face up in a place of its own, or its own on a shared table.
pub(super) fn in_play(state: &State, kind: usize, seat: Seat) -> impl Iterator<Item = ItemId> {
    let is_out = move |place: PlaceId| match state.layout.rule(place).pile() {
        Some(pile) => {
            pile.role == PileRole::Other
                && state.layout.kind(kind as u16).home != Some(state.layout.rule_index(place))
        }
        None => true,
    };
    let placed = state
        .layout
        .place_ids()
        .filter(move |&place| is_out(place))
        .flat_map(|place| state.contents(place));
    placed.chain(state.board.pieces.iter().chain(&state.extras.riders).copied()).filter(
        move |&id| {
            let item = state.item(id);
            usize::from(item.kind) == kind && item.face_up && item.owner == Some(seat)
        },
    )
}

impl Context {
    pub(super) fn effects(&self) -> impl Iterator<Item = (usize, &Effect)> {
        self.ruleset().effects.written().iter().enumerate()
    }

    pub(super) fn trigger(&self, effect: usize, it: Option<Object>, seat: Option<Seat>) {
        let it = it.map(Value::Object).unwrap_or_default();
        self.triggered.borrow_mut().push(Trigger { effect, it, target: Value::Nil, seat });
    }

    /// Sets off the effects of an item that was `before`, and has just been moved or turned.
    #[inline]
    pub fn notice(&self, item: ItemId, before: Item) {
        let is_watched = |program: &crate::script::program::Program| {
            program.effects.is_watched[usize::from(before.kind)]
        };
        if self.program.get().is_some_and(is_watched) && self.mode.get() == Mode::Change {
            self.notice_watched(item, before);
        }
    }

    fn notice_watched(&self, id: ItemId, before: Item) {
        let state = &*self.state.borrow();
        // Dealing the first cards sets no effect off.
        if state.flow.effects.turn.is_none() {
            return;
        }
        let now = *state.item(id);
        let pile = |at| match at {
            At::Pile(place) => state.layout.rule(place).pile(),
            _ => None,
        };
        let owner = |at| match at {
            At::Pile(place) | At::Cell(place, _) => state.layout.owner(place),
            At::Board(_) if at == now.at => state.layout.owner(state.place_of(id)?),
            _ => None,
        };
        let [from, to] = [before.at, now.at].map(pile);
        let [was_in_hand, is_in_hand] =
            [from, to].map(|it| it.is_some_and(|it| it.role == PileRole::Hand));
        let [was_discarded, is_discarded] =
            [from, to].map(|it| it.is_some_and(|it| it.role == PileRole::Discard));
        let is_on_table = |at| matches!(at, At::Cell(..) | At::Board(_) | At::Zone(..) | At::On(_));
        let is_drawn = from.is_some_and(|it| it.face == Facing::Down)
            && to.is_some_and(|it| it.face != Facing::Down);
        let actor = Some(self.actor.get());
        let happenings = [
            (Happening::Drawn, is_drawn && !is_discarded, owner(now.at)),
            (
                Happening::Played,
                was_in_hand && now.face_up && !is_in_hand && !is_discarded && now.at != At::Removed,
                owner(before.at).or(actor),
            ),
            (
                Happening::Placed,
                now.face_up && is_on_table(now.at) && !is_on_table(before.at),
                owner(now.at).or(actor),
            ),
            (
                Happening::Revealed,
                now.face_up && !before.face_up && now.at == before.at,
                owner(now.at).or(actor),
            ),
            (Happening::Discarded, is_discarded && !was_discarded, owner(before.at).or(actor)),
        ];
        for (happening, _, seat) in happenings.into_iter().filter(|it| it.1) {
            let is_due = |(_, it): &(_, &Effect)| {
                it.moment == Moment::Of(happening)
                    && it.carrier.is_none_or(|kind| kind == usize::from(now.kind))
            };
            self.effects()
                .filter(is_due)
                .for_each(|(index, _)| self.trigger(index, Some(Object::Item(id)), seat));
        }
        if matches!(now.at, At::Board(_)) && now.at != before.at {
            self.notice_completed(state, id);
        }
    }

    fn notice_completed(&self, state: &State, tile: ItemId) {
        let zones = 0..state.tile(tile).map_or(0, |tile| tile.zones.len() as u8);
        let regions = zones.flat_map(|zone| state.regions_of(tile, zone));
        for region in
            std::collections::BTreeSet::from_iter(regions.filter(|&it| state.open_ports(it) == 0))
        {
            for (index, effect) in self.effects() {
                let Moment::Completed(rule) = effect.moment else { continue };
                let its = match effect.carrier {
                    _ if rule.is_some_and(|rule| rule != region.rule) => Vec::new(),
                    None => vec![Object::Region(region)],
                    Some(kind) => {
                        let tiles = indexmap::IndexSet::<_>::from_iter(
                            state.region_zones(region).map(|it| it.0),
                        );
                        let all = tiles.into_iter().chain(state.region_pieces(region, None));
                        all.filter(|&it| usize::from(state.item(it).kind) == kind)
                            .map(Object::Item)
                            .collect()
                    }
                };
                let (target, seat) =
                    (Value::Object(Object::Region(region)), Some(self.actor.get()));
                let trigger = |it| Trigger {
                    effect: index,
                    it: Value::Object(it),
                    target: target.clone(),
                    seat,
                };
                self.triggered.borrow_mut().extend(its.into_iter().map(trigger));
            }
        }
    }

    /// Those of some effects that an action is a moment of. It must not have been played yet.
    pub fn triggers_of(
        &self,
        effects: &[usize],
        rule: &ActionRule,
        action: &Action,
        stage: Stage,
    ) -> Result<Vec<Trigger>> {
        if effects.is_empty() {
            return Ok(Vec::new());
        }
        let card = self.carried(rule, stage)?.or(action.target.item());
        let state = self.state.borrow();
        let trigger = |&index: &usize| {
            let effect = &self.ruleset().effects.all[index];
            let (Moment::Before(named) | Moment::After(named)) = &effect.moment else {
                return None;
            };
            let is_own = |kind| card.is_some_and(|it| usize::from(state.item(it).kind) == kind);
            let it = card.map_or(action.target.clone(), |card| Value::Object(Object::Item(card)));
            let trigger = Trigger {
                effect: index,
                it,
                target: action.target.clone(),
                seat: Some(stage.seat),
            };
            (is_named(&state, named, &action.target) && effect.carrier.is_none_or(is_own))
                .then_some(trigger)
        };
        Ok(effects.iter().filter_map(trigger).collect())
    }

    /// Has an effect that Lua asks for happen as an interruption would. Says whether its conditions hold.
    pub fn start_effect(&self, index: usize, it: Value, seat: Seat) -> Result<bool> {
        let running = unbegun(&self.ruleset().effects.all[index], it, Value::Nil, seat);
        let holds = self.conditions_hold(index, &running.memory, seat)?;
        let flow = &mut self.state.borrow_mut().flow;
        if flow.effects.pending.len() > crate::limits::EFFECT_DEPTH {
            return Err(self.endless(&flow.effects));
        } else if holds {
            flow.insert_effect(
                self.interruption_slot.get().min(flow.interruptions.len()),
                seat,
                Pending::Effect(running),
            );
        }
        Ok(holds)
    }

    /// Makes the effects that have been set off the next to run, the earliest first.
    pub fn begin_triggered(&self) {
        if self.triggered.borrow().is_empty() {
            return;
        }
        let (triggered, state) = (self.triggered.take(), &mut *self.state.borrow_mut());
        if std::mem::take(&mut state.flow.over) {
            state.flow.clear_interruptions();
            state.flow.effects.is_finishing = true;
        }
        for Trigger { effect, it, target, seat } in triggered.into_iter().rev() {
            let (effect, seat) =
                (&self.ruleset().effects.all[effect], seat.unwrap_or(state.flow.seat));
            // A card that nobody has seen does nothing, as that would give it away.
            let is_seen = |card| (0..state.players()).any(|seat| state.knows(Some(seat), card));
            if effect.carrier.is_none() || it.item().is_none_or(is_seen) {
                state.flow.push_effect(seat, Pending::Effect(unbegun(effect, it, target, seat)));
            }
        }
    }

    /// Sets off the effects of a moment between turns, for the player whom it is about.
    pub(super) fn trigger_all(&self, happening: Happening, seat: Seat) {
        let state = self.state.borrow();
        let players = state.players() as Seat;
        // What is not about one player's turn is about every player's cards.
        let is_of_turn = matches!(happening, Happening::TurnStarts | Happening::TurnEnds);
        for (index, effect) in self.effects().filter(|(_, it)| it.moment == Moment::Of(happening)) {
            let Some(kind) = effect.carrier else {
                self.trigger(index, None, Some(seat));
                continue;
            };
            for owner in (0..if is_of_turn { 1 } else { players }).map(|it| (seat + it) % players) {
                in_play(&state, kind, owner)
                    .for_each(|it| self.trigger(index, Some(Object::Item(it)), Some(owner)));
            }
        }
    }
}

/// Whether an action's target is the one that an effect names, if it names any.
pub(super) fn is_named(state: &State, action: &NamedAction, target: &Value) -> bool {
    action.target.as_deref().is_none_or(|name| match target.object() {
        Some(Object::Place(place)) => state.layout.place_id(place) == name,
        _ => state.is_named(target, Some(name)),
    })
}
