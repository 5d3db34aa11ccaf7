//! The effects that are under way, and what they have left to happen later.

use std::sync::Arc;

use super::{Action, Flow, Object, Rota, Seat, Stage, Value};
use crate::language::effect::{Address, ITS_PLAYER};
use crate::language::syntax::HowSoon;
use crate::limits;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EffectFlow {
    /// One for each of the flow's interruptions that [is an effect](Stage::EFFECT), in their order.
    pub pending: Vec<Pending>,
    /// For each seat, the turns that it has yet to take again.
    pub extra_turns: [u8; limits::PLAYERS],
    /// An ending that has been set off: how soon it comes, for whom, and what it then does.
    pub ending: Option<(HowSoon, Seat, Running)>,
    /// Whether the rules have ended the game, which only waits for the effects of its last action.
    pub is_finishing: bool,
    /// None until the game has started.
    pub turn: Option<TurnProgress>,
    pub rota: Rota,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pending {
    Effect(Running),
    /// An action that waits for the effects that come before it.
    Action(Action),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Running {
    /// Its next instruction.
    pub at: Address,
    pub memory: Arc<[Value]>,
    /// Whether its conditions have been tried.
    pub has_begun: bool,
}

/// The latest turn whose start has had its effects, and how far the effects of its end have got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurnProgress {
    pub turns: u32,
    pub seat: Seat,
    pub stage: TurnStage,
}

/// The last moment between two turns whose effects have been set off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TurnStage {
    GameStarted,
    RoundStarted,
    TurnStarted,
    TurnEnded,
    /// With whether the game's ending is due.
    RoundEnded(bool),
    GameEnded,
}

impl EffectFlow {
    /// All that is remembered. A card in it is a secret like one in a variable.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let pending = self.pending.iter().flat_map(|pending| match pending {
            Pending::Effect(running) => &running.memory[..],
            Pending::Action(action) => std::slice::from_ref(&action.target),
        });
        pending.chain(self.ending.iter().flat_map(|it| &it.2.memory[..]))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let pending = self.pending.iter_mut().flat_map(|pending| match pending {
            Pending::Effect(running) => running.memory_mut(),
            Pending::Action(action) => std::slice::from_mut(&mut action.target),
        });
        pending.chain(self.ending.iter_mut().flat_map(|it| it.2.memory_mut()))
    }

    /// The effect that runs next, or whose question is being asked.
    pub fn current(&self) -> Option<&Running> {
        match self.pending.last()? {
            Pending::Effect(running) => Some(running),
            Pending::Action(_) => None,
        }
    }

    pub fn current_mut(&mut self) -> Option<&mut Running> {
        match self.pending.last_mut()? {
            Pending::Effect(running) => Some(running),
            Pending::Action(_) => None,
        }
    }
}

impl Running {
    pub fn memory_mut(&mut self) -> &mut [Value] {
        Arc::make_mut(&mut self.memory)
    }
}

impl Stage {
    /// The phase of an interruption that stands for the steps of an effect.
    pub const EFFECT: u16 = u16::MAX;
}

impl Flow {
    /// Has something happen once the interruptions from this position on are over.
    pub fn insert_effect(&mut self, position: usize, seat: Seat, pending: Pending) {
        let below = self.interruptions[..position].iter().filter(|it| it.phase == Stage::EFFECT);
        self.effects.pending.insert(below.count(), pending);
        self.interruptions.insert(position, Stage { phase: Stage::EFFECT, seat, entered: true });
    }

    /// Has something happen before all else.
    pub fn push_effect(&mut self, seat: Seat, pending: Pending) {
        self.insert_effect(self.interruptions.len(), seat, pending);
    }

    pub fn pop_effect(&mut self) -> Option<Pending> {
        self.interruptions.pop();
        self.effects.pending.pop()
    }

    pub fn clear_interruptions(&mut self) {
        self.interruptions.clear();
        self.effects.pending.clear();
    }

    /// Gives the turn in hand to another seat, with whatever it has under way.
    pub fn hand_turn_to(&mut self, seat: Seat) {
        let old = std::mem::replace(&mut self.seat, seat);
        self.effects.turn.iter_mut().for_each(|turn| turn.seat = seat);
        if self.effects.pending.is_empty() {
            return;
        }
        let stages = self.main.iter_mut().chain(&mut self.interruptions);
        stages.filter(|it| it.seat == old).for_each(|it| it.seat = seat);
        for pending in &mut self.effects.pending {
            if let Pending::Effect(running) = pending
                && running.memory[ITS_PLAYER] == Value::Object(Object::Player(old))
            {
                running.memory_mut()[ITS_PLAYER] = Value::Object(Object::Player(seat));
            }
        }
    }

    pub fn next_turn(&mut self, stage: Stage) {
        (self.main, self.seat, self.opening) = (Some(stage), stage.seat, Some(stage.phase));
        self.turns = self.turns.saturating_add(1);
    }
}
