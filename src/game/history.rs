use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::log::{self, Log, Step};
use super::replay::{Frame, Replay, Stop, play_step, replay};
use super::save::Save;
use crate::ruleset::Ruleset;
use crate::script::{Engine, Standings};
use crate::state::{Action, At, Entry, ItemId, State};
use crate::{Location, Problem, Result, limits};

/// A game in progress or finished, with every moment of its history.
#[derive(Clone, Debug)]
pub struct Game {
    engine: Engine,
    /// Who sits where. Names and bots can change at any time; the number of seats cannot.
    players: Vec<Player>,
    seed: u64,
    notes: Vec<Note>,
    log: Log,
    /// One for the set-up, and one for each action of `log`.
    frames: Vec<Frame>,
    /// How many actions are wanted on the table. A stopped replay may have fewer.
    wanted: usize,
    /// Why the replay stopped, and the whole log, which is kept until somebody plays on.
    stopped: Option<(Stop, Log)>,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// What the table calls them.
    pub name: String,
    /// The name of the bot that plays here, or none for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
}

/// A playtester's remark on a moment of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// How many actions had been played.
    pub action: usize,
    /// Who wrote it.
    pub author: String,
    /// What they wrote.
    pub text: String,
}

impl Player {
    /// A person.
    pub fn person(name: impl Into<String>) -> Self {
        Self { name: name.into(), bot: None }
    }

    /// A seat that the bot called `bot` plays.
    pub fn bot(name: impl Into<String>, bot: impl ToString) -> Self {
        Self { name: name.into(), bot: Some(bot.to_string()) }
    }
}

impl Game {
    /// Sets up a new game.
    pub fn new(ruleset: Arc<Ruleset>, players: Vec<Player>, seed: u64) -> Result<Self> {
        Self::with_engine(Engine::new(ruleset, players.len())?, players, seed)
    }

    /// Sets up a new game under rules whose Lua is loaded already.
    pub fn with_engine(engine: Engine, players: Vec<Player>, seed: u64) -> Result<Self> {
        if players.len() != engine.players() {
            return Err(Problem::new(format!(
                "these rules were loaded for {} players",
                engine.players()
            )));
        }
        let Replay { frames, log, .. } = replay(&engine, seed, &Log::default())?;
        Ok(Self { engine, players, seed, notes: Vec::new(), log, frames, wanted: 0, stopped: None })
    }

    /// Opens a save under the rules that it was played with.
    pub fn open(save: &Save) -> Result<Self> {
        Self::open_under(save, save.ruleset()?)
    }

    /// Replays a save under other rules, as far as they allow.
    pub fn open_under(save: &Save, ruleset: Arc<Ruleset>) -> Result<Self> {
        let Save { players, seed, notes, shown, .. } = save.clone();
        let engine = Engine::new(ruleset, players.len())?;
        let Replay { frames, log, stop } = replay(&engine, seed, &save.log)?;
        let stopped = stop.map(|stop| (stop, save.log.clone()));
        Ok(Self { engine, players, seed, notes, log, frames, wanted: shown, stopped })
    }

    /// The same game under changed rules, or an error if they are broken.
    ///
    /// If they no longer allow one of its actions, the result is [`Self::stopped`] before it.
    pub fn reload(&self, ruleset: Arc<Ruleset>) -> Result<Self> {
        let game = Self::open_under(&self.save(), ruleset)?;
        match game.stopped() {
            Some(stop) if stop.is_fault => Err(stop.reason.clone()),
            _ => {
                game.engine.briefing(game.state())?;
                game.engine.statuses(game.state())?;
                game.explained_standings().map(|_| game)
            }
        }
    }

    /// Everything that is needed to open it again, the rules' files included.
    pub fn save(&self) -> Save {
        let log = self.stopped.as_ref().map_or(&self.log, |(_, whole)| whole).clone();
        Save::new(
            self.ruleset(),
            self.players.clone(),
            self.seed,
            log,
            self.wanted,
            self.notes.clone(),
        )
    }

    /// A save that ends with one more action, so that opening it meets the same error in a rule.
    pub fn save_with(&self, action: &Action) -> Save {
        let mut log = self.log_so_far();
        log.actions.push(self.step(action));
        log.draw_next.clear();
        let shown = log.actions.len();
        Save::new(self.ruleset(), self.players.clone(), self.seed, log, shown, self.notes.clone())
    }

    /// Plays a legal action. Any later actions are dropped, unless this is the next of them.
    ///
    /// If a rule fails, the game stays as it was.
    pub fn play(&mut self, action: &Action) -> Result<()> {
        if !self.state().legal_actions().contains(action) {
            return Err(Problem::new("that action is not legal now"));
        }
        let (step, position) = (self.step(action), self.position());
        if position >= limits::ACTIONS as usize {
            return Err(Problem::new(format!("the game is at the limit of {position} actions")));
        }
        if self.log.actions.get(position) != Some(&step) {
            let layout = self.state().layout.clone();
            let mut outcomes = self.log.outcomes(&layout);
            outcomes.rewind_to(self.state());
            let frame = play_step(&self.engine, self.state(), &step, &mut outcomes)
                .map_err(|stop| stop.reason)?;
            self.log.set_outcomes(&layout, outcomes);
            self.log.actions.splice(position.., [step]);
            self.frames.splice(position + 1.., [frame]);
            self.stopped = None;
        }
        self.log.draw_next.clear();
        self.wanted = position + 1;
        Ok(())
    }

    fn step(&self, action: &Action) -> Step {
        let state = self.state();
        Step {
            seat: state.seat_to_act().unwrap_or_default(),
            action: self.engine.action_name(action).to_owned(),
            target: state.target_key(&action.target),
            added: log::waiting(state).into_iter().map(|(_, name)| name).collect(),
            stacked: self.log.draw_next.clone(),
        }
    }

    /// The log without the actions and outcomes that lie ahead.
    fn log_so_far(&self) -> Log {
        let (mut log, layout) = (self.log.clone(), &self.state().layout);
        let mut outcomes = log.outcomes(layout);
        outcomes.rewind_to(self.state());
        log.set_outcomes(layout, outcomes);
        log.actions.truncate(self.position());
        log
    }

    /// Has a card or tile put on top of its pile as the next action begins. The log records that.
    pub fn draw_next(&mut self, kind: &str) -> Result<()> {
        self.state().clone().stack(kind)?;
        self.log.draw_next.push(kind.to_owned());
        Ok(())
    }

    /// If the last action drew what the player now holds from a kind's pile, plays that action
    /// again with the kind on top, and says so. Otherwise the game stays as it is.
    pub fn redraw_as(&mut self, kind: &str) -> Result<bool> {
        let ([.., before, now], None) = (&self.frames[..], &self.stopped) else { return Ok(false) };
        let layout = &now.state.layout;
        let home = layout.find_kind(kind).and_then(|kind| layout.kind(kind).home);
        let came_from_there = |&(_, item): &(u16, ItemId)| {
            let at = |frame: &Frame| frame.state.items.get(usize::from(item)).map(|item| item.at);
            at(before) != at(now)
                && matches!(at(before), Some(At::Pile(pile)) if Some(layout.rule_index(pile)) == home)
        };
        let is_held = self.engine.briefing(&now.state)?.carried.iter().any(came_from_there);
        let action = now.action.clone().filter(|_| is_held && self.position() == self.length());
        let Some(action) = action else { return Ok(false) };
        let mut again = self.clone();
        again.undo();
        again.log.draw_next = vec![kind.to_owned()];
        again.play(&action)?;
        *self = again;
        Ok(true)
    }

    /// How many actions are on the table.
    pub fn position(&self) -> usize {
        self.wanted.min(self.length())
    }

    /// How many actions can be shown, those that were undone included.
    pub fn length(&self) -> usize {
        self.log.actions.len()
    }

    /// Shows the game after this many actions, or after all of them if there are fewer.
    pub fn go_to(&mut self, position: usize) {
        let whole = self.length() + self.kept_actions();
        self.wanted = if position >= self.length() { whole } else { position };
    }

    /// Takes back one action.
    pub fn undo(&mut self) {
        self.go_to(self.position().saturating_sub(1));
    }

    /// Plays again one action that was taken back.
    pub fn redo(&mut self) {
        self.go_to(self.position() + 1);
    }

    /// Why the present rules could not replay the whole log, if they could not.
    pub fn stopped(&self) -> Option<&Stop> {
        self.stopped.as_ref().map(|(stop, _)| stop)
    }

    /// How many actions wait behind a stop. They come back when the rules allow them again.
    pub fn kept_actions(&self) -> usize {
        self.stopped.as_ref().map_or(0, |(_, whole)| whole.actions.len() - self.length())
    }

    /// The game as it is on the table, secrets included.
    pub fn state(&self) -> &State {
        &self.frames[self.position()].state
    }

    /// The set-up and each action up to [`Self::length`].
    pub(crate) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// What runs its rules.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Its rules.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        self.engine.ruleset()
    }

    /// Who sits where.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Who sits where, to rename them or hand a seat to a bot.
    pub fn players_mut(&mut self) -> &mut [Player] {
        &mut self.players
    }

    /// The number from which all of its chance follows.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The playtesters' remarks.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Attaches a remark to the present moment.
    pub fn add_note(&mut self, author: impl Into<String>, text: impl Into<String>) {
        self.notes.push(Note { action: self.position(), author: author.into(), text: text.into() });
    }

    /// The scores, as if the game ended now.
    pub fn standings(&self) -> Result<Standings> {
        self.engine.standings(self.state())
    }

    /// The scores with the reason for every point, secrets included.
    pub fn explained_standings(&self) -> Result<(Standings, Vec<Entry>)> {
        let (standings, at_the_end) = self.engine.explained_standings(self.state())?;
        Ok((standings, self.awarded().cloned().chain(at_the_end).collect()))
    }

    /// The points that actions have earned so far.
    pub(crate) fn awarded(&self) -> impl Iterator<Item = &Entry> {
        self.frames[..=self.position()].iter().flat_map(|frame| &frame.journal.entries)
    }

    /// What the rules have printed so far, each with the line that printed it.
    pub fn printed(&self) -> impl Iterator<Item = (Option<&Location>, &str)> {
        let played =
            self.frames[..=self.position()].iter().flat_map(|frame| &frame.journal.printed);
        let all = self.engine.printed_on_load().iter().chain(played);
        all.map(|(location, text)| (location.as_ref(), text.as_str()))
    }
}
