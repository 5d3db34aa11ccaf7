mod by_hand;
mod console;
mod guessing;
mod inference;
mod loader;
mod position;
mod profile;
mod scoring;
mod wording;

use std::rc::Rc;
use std::sync::Arc;

pub use self::position::PositionReader;
pub use self::profile::FunctionTime;
pub use self::scoring::{Score, Standings};
use super::context::{Argument, Context, Mode, Move};
use super::context::{Listing, Verdict};
use super::program::{ActionRule, RuleHook};
use crate::language::effect::{Control, CoursePart, Deed, TURN};
use crate::ruleset::Ruleset;
use crate::state::{Action, Journal, Layout, Object, Stage, State, Trail};
use crate::{Location, Problem, Result};

/// Runs a ruleset's Lua for a fixed number of players. It holds no game of its own.
///
/// An engine stays on its thread, and a clone shares its Lua machine. States and actions can move
/// between engines that were made from the same [`Ruleset`] for the same number of players.
#[derive(Clone)]
pub struct Engine {
    pub(super) context: Rc<Context>,
    printed: Rc<[(Option<Location>, String)]>,
}

impl Engine {
    /// Loads the rules' Lua into a fresh sandbox.
    pub fn new(ruleset: Arc<Ruleset>, players: usize) -> Result<Self> {
        ruleset.check_players(players)?;
        Self::for_any_players(ruleset, players)
    }

    /// As [`Self::new`], but a position may have fewer players than a game needs.
    pub(super) fn for_any_players(ruleset: Arc<Ruleset>, players: usize) -> Result<Self> {
        let (context, journal) = loader::load(Arc::new(Layout::new(ruleset, players)?))?;
        Ok(Self { context, printed: journal.printed.into() })
    }

    /// The rules that it runs.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.context.layout.ruleset
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.context.layout.players
    }

    /// Whether the game has no rules of play, so that people move everything by hand, and bots cannot play.
    pub fn has_no_rules(&self) -> bool {
        self.context.program.get().is_some_and(|program| program.has_no_rules)
    }

    /// What the rules printed as they loaded.
    pub(crate) fn printed_on_load(&self) -> &[(Option<Location>, String)] {
        &self.printed
    }

    /// Sets up a new game.
    pub fn start(&self, seed: u64) -> Result<State> {
        let mut state = self.bare_state(seed);
        self.set_up(&mut state).map(|()| state)
    }

    /// Every component in its pile, and no rule run yet.
    pub(crate) fn bare_state(&self, seed: u64) -> State {
        self.context.unplayed.seeded(seed)
    }

    pub(crate) fn set_up(&self, state: &mut State) -> Result<()> {
        match state.guesses {
            Some(_) => self.play_and_guess(state, None),
            None => self.play(state, None),
        }
    }

    /// Runs the rules of an action that is known to be legal, or with none those of the set-up.
    #[inline]
    fn play(&self, state: &mut State, action: Option<&Action>) -> Result<()> {
        self.on(state, |context| {
            if let Some(action) = action {
                return context.perform(action, Listing::All);
            }
            let (program, effects) = (context.program()?, &context.ruleset().effects);
            let setup = program.hook(RuleHook::Setup);
            setup.into_iter().try_for_each(|it| {
                context.change(it, Mode::Change, &[Argument::Object(Object::Game)])
            })?;
            let flow = context.state.borrow().flow.clone();
            let steps = effects.of_course(CoursePart::Setup);
            let has_go = effects.code.iter().any(|it| {
                Some(it.effect) == steps && matches!(it.command, Control::Do(Deed::Go { .. }, _))
            });
            // Steps that name a phase do so later, and need one to stand in until then.
            let first = program
                .phases
                .iter()
                .position(|it| it.steps.is_some() && it.name == TURN)
                .or((has_go || program.has_no_rules).then_some(0));
            let first =
                first.map(|phase| Stage { phase: phase as u16, seat: flow.seat, entered: false });
            if flow.main.or(first).is_none() && !flow.over {
                let help = match setup {
                    Some(_) => "end it with game:go(\"first phase\")",
                    None => "add a [turn] with steps, or end it with { go = \"first phase\" }",
                };
                return Err(Problem::new("the set-up names no phase to start in")
                    .with_help(help)
                    .at(setup.and_then(|it| it.location.clone()))
                    .at(context.ruleset().tree.near("setup").key_location()));
            }
            context.state.borrow_mut().flow.main = flow.main.or(first);
            steps.into_iter().for_each(|steps| context.start_steps(steps, flow.seat));
            context.advance(Listing::All)
        })
    }

    /// Plays a legal action, or a move by hand. After an error, the state is half changed.
    pub fn apply(&self, state: &mut State, action: &Action) -> Result<()> {
        if action.is_by_hand() {
            return self.play_by_hand(state, action);
        }
        self.check_legal(state, action)?;
        self.with_trail(state, action, |state| match state.guesses {
            Some(_) => self.play_and_guess(state, Some(action)),
            None => self.play(state, Some(action)),
        })
    }

    pub(crate) fn check_legal(&self, state: &State, action: &Action) -> Result<()> {
        if state.legal_actions().contains(action) || self.manual_actions(state)?.contains(action) {
            return Ok(());
        }
        Err(Problem::new("that action is not legal now"))
    }

    /// What a person may do besides the state's legal actions.
    pub(crate) fn manual_actions(&self, state: &State) -> Result<Vec<Action>> {
        if state.stall().is_some() {
            return Ok(Vec::new());
        }
        self.on(&mut state.clone(), Context::manual_actions)
    }

    /// Plays the legal action with this index, for a search that ends with the present turn. Once
    /// that has passed, only the first few legal actions are listed, and `forbid` meets no others.
    pub(crate) fn apply_in_turn(&self, state: &mut State, index: usize) -> Result<()> {
        let action = state.legal_actions()[index].clone();
        let listing = Listing::AllInTurn(state.turn());
        self.on(state, |context| context.perform(&action, listing))
    }

    /// Where everybody chooses at once, lets a seat do so ahead of its place in the order.
    ///
    /// It says whether that seat is now the one to act.
    pub fn give_floor(&self, state: &mut State, seat: usize) -> Result<bool> {
        match state.seat_to_act() == Some(seat) {
            false if state.is_choosing(seat) => {
                self.on(state, |context| context.give_floor(seat as u8))
            }
            is_to_act => Ok(is_to_act),
        }
    }

    /// Lists the legal actions again, after the table was changed from outside the rules.
    ///
    /// With a phase or a seat, the turn goes on there.
    pub(crate) fn resume(
        &self,
        state: &mut State,
        phase: Option<&str>,
        seat: Option<u8>,
    ) -> Result<()> {
        let phase = phase.map(|name| self.context.program()?.phase_named(name));
        state.trail.iter_mut().for_each(|trail| *trail = Trail::default());
        let (phase, flow) = (phase.transpose()?, &mut state.flow);
        flow.hand_turn_to(seat.unwrap_or(flow.seat));
        flow.sealed.clear();
        if let Some(phase) = phase {
            flow.clear_interruptions();
            flow.main = Some(Stage { phase, seat: flow.seat, entered: false });
        } else if let Some((stage, seat)) = flow.stage_mut().zip(seat) {
            stage.seat = seat;
        }
        self.on(state, |context| context.advance(Listing::All))
    }

    /// Visits each change of place that rules made in the last action that was applied.
    pub(crate) fn visit_moves(&self, visit: impl FnMut(&Move)) {
        self.context.moves.borrow().iter().for_each(visit);
    }

    /// The name that the rules give an action.
    pub fn action_name(&self, action: &Action) -> &str {
        let rule = self.rule_of(action);
        rule.map_or(if action.is_by_hand() { Action::BY_HAND } else { "" }, |rule| &rule.name)
    }

    /// The rule behind an action. A move by hand has none.
    fn rule_of(&self, action: &Action) -> Option<&ActionRule> {
        self.context.program.get()?.actions.get(usize::from(action.rule))
    }

    /// The legal action with this name and target key, or else the reason that there is none.
    pub(crate) fn find_action(
        &self,
        state: &mut State,
        name: &str,
        key: Option<&str>,
    ) -> Result<Verdict> {
        if name == Action::BY_HAND {
            return Ok(Ok(Action::from_hand_words(key.unwrap_or_default())));
        } else if let Some(problem) = state.stall() {
            return Ok(Err(problem.clone()));
        }
        self.on(state, |context| context.find_action(name, key))
    }

    /// Does `work` while `journal` takes notes and dictates chance.
    pub(crate) fn recording<R>(&self, journal: &mut Journal, work: impl FnOnce() -> R) -> R {
        journal.outcomes.drawn.resize(self.context.layout.place_ids().count(), Default::default());
        let outer = self.context.journal.replace(Some(std::mem::take(journal)));
        let result = work();
        *journal = self.context.journal.replace(outer).unwrap_or_default();
        result
    }

    /// Lends a state to the rules.
    pub(super) fn on<R>(
        &self,
        state: &mut State,
        work: impl FnOnce(&Context) -> Result<R>,
    ) -> Result<R> {
        let context = &*self.context;
        if !Arc::ptr_eq(state.ruleset(), self.ruleset()) || state.players() != self.players() {
            return Err(Problem::new("this game belongs to other rules"));
        }
        std::mem::swap(state, &mut context.state.borrow_mut());
        context.events.set(0);
        context.triggered.borrow_mut().clear();
        context.mirror.adopt(&context.vm, &context.state.borrow());
        let result = work(context);
        std::mem::swap(state, &mut context.state.borrow_mut());
        context.mirror.release(state);
        result
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Engine({}, {} players)", self.ruleset().id(), self.players())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::{Recipe, bundled_names};

    #[test]
    fn a_search_within_a_turn_plays_the_same_game() {
        let mut all_cuts = 0;
        for name in bundled_names() {
            let engine = Engine::new(Ruleset::load(&Recipe::find(&name).unwrap()).unwrap(), 2);
            let engine = engine.unwrap();
            let (mut state, mut cuts) = (engine.start(1).unwrap(), 0);
            while !state.is_over() {
                let (index, turn) =
                    (state.actions_played() * 7 % state.flow.legal.len(), state.turn());
                let (mut brief, action) = (state.clone(), state.flow.legal[index].clone());
                engine.apply_in_turn(&mut brief, index).unwrap();
                engine.apply(&mut state, &action).unwrap();
                if state.turn() != turn {
                    assert_eq!(brief.flow.legal.first(), state.flow.legal.first());
                    cuts += state.flow.legal.len() - brief.flow.legal.len();
                    brief.flow.legal.clone_from(&state.flow.legal);
                }
                assert!(brief == state, "{name}");
            }
            all_cuts += cuts;
        }
        assert!(all_cuts > 0);
    }
}
