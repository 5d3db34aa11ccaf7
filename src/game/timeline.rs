//! Every moment of a game, in little memory: a few whole states, from which the rest are played again.

use std::cell::RefCell;
use std::rc::Rc;

use super::account::Account;
use super::log::Log;
use crate::Result;
use crate::script::Engine;
use crate::state::{Action, Journal, Layout, Outcomes, State};

/// The most whole states that are kept, however long the game.
const MOST_SNAPSHOTS: usize = 32;

/// What happened in the set-up or an action.
#[derive(Clone, Debug)]
pub(crate) struct LoggedEvent {
    pub action: Option<Action>,
    /// Who acted; none for the set-up.
    pub seat: Option<usize>,
    /// The turn in which it began.
    pub turn: usize,
    pub journal: Journal,
    /// Whether any other action was legal.
    pub had_choice: bool,
    /// What each viewer who has asked saw of it.
    pub(super) accounts: RefCell<Vec<(Option<usize>, Rc<Account>)>>,
}

impl LoggedEvent {
    /// For the set-up, `before` is the game after it.
    pub(super) fn new(before: &State, action: Option<Action>, journal: Journal) -> Self {
        Self {
            seat: action.as_ref().and_then(|action| action.actor(before)),
            turn: before.turn(),
            had_choice: action
                .as_ref()
                .is_none_or(|it| before.legal_actions() != std::slice::from_ref(it)),
            accounts: RefCell::default(),
            action,
            journal,
        }
    }

    pub fn is_by_hand(&self) -> bool {
        self.action.as_ref().is_some_and(Action::is_by_hand)
    }

    fn outcomes(&self, layout: &Layout) -> Outcomes {
        let drawn = |place| {
            let own = self.journal.drawn.iter().filter(|&&(pile, _)| pile == place);
            own.map(|&(_, kind)| layout.kind_key(kind).to_owned()).collect()
        };
        let rolls = self.journal.rolls.iter().copied().collect();
        Outcomes { drawn: layout.place_ids().map(drawn).collect(), rolls }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    /// One for the set-up, and one for each action.
    frames: Vec<LoggedEvent>,
    /// The game after the set-up, and after every `spacing` actions.
    snapshots: Vec<State>,
    spacing: usize,
    /// The moment that is on the table.
    state: State,
    /// A moment just before the last that was read about, since the next is likely to be near it.
    bookmark: RefCell<Option<State>>,
    /// Whether the game is over after the last action.
    ends: bool,
}

impl Timeline {
    pub fn new(state: State, setup: Journal) -> Self {
        let frames = vec![LoggedEvent::new(&state, None, setup)];
        Self {
            frames,
            snapshots: vec![state.clone()],
            spacing: 4,
            ends: state.is_over(),
            state,
            bookmark: RefCell::default(),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    pub fn frames(&self) -> &[LoggedEvent] {
        &self.frames
    }

    pub fn ends(&self) -> bool {
        self.ends
    }

    /// Drops all that comes after the moment on the table.
    pub fn truncate(&mut self) {
        let position = self.state.actions_played();
        self.frames.truncate(position + 1);
        self.bookmark.get_mut().take_if(|state| state.actions_played() > position);
        self.snapshots.truncate(position / self.spacing + 1);
        self.ends = self.state.is_over();
    }

    /// Adds an action at the moment on the table, in place of any later ones.
    pub fn push(&mut self, frame: LoggedEvent, after: State) {
        self.truncate();
        self.frames.push(frame);
        if after.actions_played().is_multiple_of(self.spacing) {
            self.snapshots.push(after.clone());
        }
        if self.snapshots.len() > MOST_SNAPSHOTS {
            self.spacing *= 2;
            self.snapshots.retain(|state| state.actions_played().is_multiple_of(self.spacing));
        }
        (self.ends, self.state) = (after.is_over(), after);
    }

    /// Puts the game after `position` actions on the table.
    ///
    /// Rules repeat themselves, so only a limit on time can fail here. The table then stays as it was.
    pub fn seek(&mut self, position: usize, engine: &Engine, log: &Log) -> Result<()> {
        if position != self.state.actions_played() {
            self.state = self.state_at(position, engine, log)?;
        }
        Ok(())
    }

    /// Makes the moments soon after this one quick to reach.
    pub fn bookmark(&self, state: &State) {
        self.bookmark.replace(Some(state.clone()));
    }

    /// The game after `position` actions, which must be on the timeline.
    pub fn state_at(&self, position: usize, engine: &Engine, log: &Log) -> Result<State> {
        let (snapshot, bookmark) =
            (&self.snapshots[position / self.spacing], self.bookmark.borrow());
        let known = [snapshot, &self.state].into_iter().chain(&*bookmark);
        let earlier = known.filter(|state| state.actions_played() <= position);
        let mut state =
            earlier.max_by_key(|state| state.actions_played()).unwrap_or(snapshot).clone();
        for index in state.actions_played()..position {
            let frame = &self.frames[index + 1];
            let Some(action) = &frame.action else { continue };
            let mut journal =
                Journal { outcomes: frame.outcomes(&state.layout), ..Journal::default() };
            engine.give_floor(&mut state, log.actions[index].seat)?;
            log.actions[index].prepare(&mut state)?;
            engine.recording(&mut journal, || engine.apply(&mut state, action))?;
        }
        Ok(state)
    }
}
