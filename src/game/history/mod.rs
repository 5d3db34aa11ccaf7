mod secrecy;
mod update;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use update::Update;

use super::log::{Log, LoggedAction};
use super::luck::Luck;
use super::replay::{Chance, Replay, Stop, play_step, replay};
use super::save::{Save, SavedRules};
use super::timeline::{LoggedEvent, Timeline};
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
    /// The actions that the present rules allow, with the luck that they have under them.
    log: Log,
    timeline: Timeline,
    /// How many actions are wanted on the table. A stopped replay may have fewer.
    wanted: usize,
    stop: Option<Stop>,
    /// The log as it was played, if the present rules stop it or give it other chance to decide.
    ///
    /// Until somebody plays on, this is the one that is saved, so trying a rule loses nothing.
    as_played: Option<Log>,
    /// The last rules under which the whole log could be played.
    saved_rules: Arc<SavedRules>,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// What the table calls them.
    pub name: String,
    /// The name of the bot that plays here, or none for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
}

/// A playtester's remark on a moment of the game.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Note {
    /// How many actions had been played.
    pub action: usize,
    /// Who wrote it.
    pub author: String,
    /// What they wrote.
    pub text: String,
    /// The code of the rules that it was written under, once the game has moved on to others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rules: Option<String>,
}

/// A note stays the same note when its game moves on to other rules.
impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        (self.action, &self.author, &self.text) == (other.action, &other.author, &other.text)
    }
}

impl Note {
    pub(crate) fn new(action: usize, author: String, text: String) -> Self {
        Self { action, author, text, rules: None }
    }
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
        let Replay { timeline, log, .. } = replay(&engine, seed, &Log::default())?;
        Ok(Self {
            saved_rules: SavedRules::of(engine.ruleset()),
            engine,
            players,
            seed,
            notes: Vec::new(),
            log,
            timeline,
            wanted: 0,
            stop: None,
            as_played: None,
        })
    }

    /// Opens a save under the rules that it was played with.
    pub fn open(save: &Save) -> Result<Self> {
        let game = Self::replayed(save, save.ruleset()?)?;
        // This is where a log of format 1 learns which outcome belongs to which action.
        let is_tied_now = save.log.setup.is_none() && game.stop.is_none();
        let as_played = game.as_played.filter(|_| !is_tied_now);
        Ok(Self { as_played, saved_rules: save.rules.clone(), ..game })
    }

    /// Replays a save under other rules, as far as they allow.
    pub fn open_under(save: &Save, ruleset: Arc<Ruleset>) -> Result<Self> {
        let tied = save.log.setup.is_none().then(|| Self::open(save).ok()).flatten();
        Self::replayed(tied.map(|game| game.save()).as_ref().unwrap_or(save), ruleset)
    }

    fn replayed(save: &Save, ruleset: Arc<Ruleset>) -> Result<Self> {
        let Save { rules, players, seed, shown, log: logged, .. } = save.clone();
        let notes = save.notes_under(&ruleset);
        let engine = Engine::new(ruleset, players.len())?;
        let Replay { mut timeline, log, stop } = replay(&engine, seed, &logged)?;
        timeline.seek(shown.min(log.actions.len()), &engine, &log)?;
        let (log, as_played) =
            if log == logged && stop.is_none() { (logged, None) } else { (log, Some(logged)) };
        Ok(Self {
            saved_rules: if stop.is_some() { rules } else { SavedRules::of(engine.ruleset()) },
            engine,
            players,
            seed,
            notes,
            log,
            timeline,
            wanted: shown,
            stop,
            as_played,
        })
    }

    /// The same game under changed rules, or an error if they are broken.
    ///
    /// If they no longer allow one of its actions, the result is [`Self::stopped`] before it.
    /// While people are playing, it also stops before it would show what is still hidden from them.
    pub fn reload(&self, ruleset: Arc<Ruleset>) -> Result<Self> {
        let save = self.save();
        let mut game = Self::open_under(&save, ruleset)?;
        match game.stopped() {
            Some(stop) if stop.is_fault => Err(stop.reason.clone()),
            _ => {
                let whole = self.stop.as_ref().and_then(|_| Self::open(&save).ok());
                game.keep_secrets_of(whole.as_ref().unwrap_or(self))?;
                game.engine.briefing(game.state())?;
                game.engine.statuses(game.state())?;
                game.explained_standings().map(|_| game)
            }
        }
    }

    /// Everything that is needed to open it again, the rules' files included.
    ///
    /// The save of a [stopped](Self::stopped) game holds the last rules that allowed all of it.
    pub fn save(&self) -> Save {
        let log = Log { draw_next: self.log.draw_next.clone(), ..self.saved_log().clone() };
        let (players, notes) = (self.players.clone(), self.notes.clone());
        let rules = self.saved_rules.clone();
        Save { rules, players, seed: self.seed, shown: self.wanted, notes, log }
    }

    /// A save that ends with one more action, so that opening it meets the same error in a rule.
    pub fn save_with(&self, action: &Action) -> Save {
        let mut log = Log { draw_next: Vec::new(), ..self.log.clone() };
        log.truncate(self.position());
        // The error may depend on the action's luck, so that is logged as far as it gets.
        let (step, mut state) = (self.step(action), self.state().clone());
        let mut journal = crate::state::Journal::default();
        if step.prepare(&mut state).is_ok() {
            _ = self.engine.recording(&mut journal, || self.engine.apply(&mut state, action));
        }
        log.push(step, &journal, &state.layout);
        let rules = SavedRules::of(self.ruleset());
        Save { rules, shown: log.actions.len(), log, ..self.save() }
    }

    /// Plays a legal action, or a move by hand. Any later actions are dropped, unless this is the next of them.
    ///
    /// If a rule fails, the game stays as it was.
    pub fn play(&mut self, action: &Action) -> Result<()> {
        if !action.is_by_hand() {
            self.engine.check_legal(self.state(), action)?;
        }
        let (step, position) = (self.step(action), self.position());
        if position >= limits::ACTIONS as usize {
            return Err(Problem::new(format!("the game is at the limit of {position} actions")));
        }
        if self.is_next(&step) {
            self.timeline.seek(position + 1, &self.engine, &self.log)?;
        } else {
            let (frame, after) =
                play_step(&self.engine, self.state(), &step, None, &mut Chance::default())
                    .map_err(|stop| stop.reason)?;
            self.drop_later_actions();
            self.log.push(step, &frame.journal, &after.layout);
            self.timeline.push(frame, after);
        }
        self.log.draw_next.clear();
        self.wanted = position + 1;
        Ok(())
    }

    /// As [`Engine::give_floor`]. The log takes the choices in the order in which they are made.
    pub fn give_floor(&mut self, seat: usize) -> Result<bool> {
        self.engine.give_floor(self.timeline.state_mut(), seat)
    }

    /// A copy in which a seat is the one to act, if it is another that is choosing at the same time.
    pub(crate) fn for_chooser(&self, seat: usize) -> Option<Self> {
        let is_waiting = self.state().is_choosing(seat) && self.state().seat_to_act() != Some(seat);
        let mut game = is_waiting.then(|| self.clone())?;
        game.give_floor(seat).ok()?.then_some(game)
    }

    /// What a person may do now: the legal actions, then those that are for people only.
    pub(crate) fn offered_actions(&self) -> Result<Vec<Action>> {
        Ok([self.state().legal_actions(), &self.engine.manual_actions(self.state())?].concat())
    }

    /// The action that passes, if the phase has other actions but none of them is legal now.
    pub(crate) fn lone_pass(&self) -> Option<&Action> {
        match self.state().legal_actions() {
            [only] if self.engine.is_way_out(only) => Some(only),
            _ => None,
        }
    }

    /// Whether the action with this number, from 1, was a pass with nothing else to choose.
    pub fn was_lone_pass(&self, action: usize) -> bool {
        let frame = self.frames().get(action).filter(|frame| !frame.had_choice);
        frame.and_then(|it| it.action.as_ref()).is_some_and(|it| self.engine.is_way_out(it))
    }

    /// The number of the last action on the table that a seat played, other than a lone pass.
    pub(crate) fn last_choice_of(&self, seat: usize) -> Option<usize> {
        (1..=self.position()).rfind(|&it| self.actor(it) == Some(seat) && !self.was_lone_pass(it))
    }

    /// The game before the action ahead of this one, before this one, and after it.
    pub(super) fn states_up_to(&self, action: usize) -> Result<[State; 3]> {
        let at =
            |back| self.timeline.state_at(action.saturating_sub(back), &self.engine, &self.log);
        let first = at(2)?;
        self.timeline.bookmark(&first);
        let mut states = [first, at(1)?, at(0)?];
        for (state, back) in states.iter_mut().zip([1, 0]) {
            if let Some(seat) = action.checked_sub(back).and_then(|it| self.actor(it)) {
                self.engine.give_floor(state, seat)?;
            }
        }
        Ok(states)
    }

    fn is_next(&self, step: &LoggedAction) -> bool {
        let next = self.log.actions.get(self.position());
        next.is_some_and(|next| {
            LoggedAction { luck: Luck::default(), ..LoggedAction::clone(next) } == *step
        })
    }

    /// Whether playing this would drop actions that were undone, or that wait behind a stop.
    pub(crate) fn would_drop_actions(&self, action: &Action) -> bool {
        self.has_later_actions() && !self.is_next(&self.step(action))
    }

    /// Makes the moment on the table the end of the game, as played under the present rules.
    pub(crate) fn drop_later_actions(&mut self) {
        self.wanted = self.position();
        self.log.truncate(self.wanted);
        self.timeline.truncate();
        self.as_played = None;
        if self.stop.take().is_some() {
            self.saved_rules = SavedRules::of(self.ruleset());
        }
    }

    fn step(&self, action: &Action) -> LoggedAction {
        let stacked = self.log.draw_next.clone();
        LoggedAction { stacked, ..LoggedAction::new(&self.engine, self.state(), action) }
    }

    /// The log that a save holds.
    fn saved_log(&self) -> &Log {
        self.as_played.as_ref().unwrap_or(&self.log)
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
        let last = self.frames().last().and_then(|frame| frame.action.clone());
        let Some(action) = last.filter(|_| !self.has_later_actions()) else { return Ok(false) };
        let before = self.timeline.state_at(self.position() - 1, &self.engine, &self.log)?;
        let (now, layout) = (self.state(), &self.state().layout);
        let home = layout.find_kind(kind).and_then(|kind| layout.kind(kind).home);
        let came_from_there = |&(_, item): &(u16, ItemId)| {
            let at = |state: &State| state.items.get(usize::from(item)).map(|item| item.at);
            at(&before) != at(now)
                && matches!(at(&before), Some(At::Pile(pile)) if Some(layout.rule_index(pile)) == home)
        };
        if !self.engine.briefing(now)?.carried.iter().any(came_from_there) {
            return Ok(false);
        }
        let mut again = self.clone();
        again.undo();
        again.log.draw_next = vec![kind.to_owned()];
        again.play(&action)?;
        *self = again;
        Ok(true)
    }

    /// How many actions are on the table.
    pub fn position(&self) -> usize {
        self.state().actions_played()
    }

    /// How many actions can be shown, those that were undone included.
    pub fn length(&self) -> usize {
        self.log.actions.len()
    }

    /// Shows the game after this many actions, or after all of them if there are fewer.
    pub fn go_to(&mut self, position: usize) {
        let whole = self.length() + self.kept_actions();
        if self.timeline.seek(position.min(self.length()), &self.engine, &self.log).is_ok() {
            self.wanted = if position >= self.length() { whole } else { position };
        }
    }

    /// The seat that played the action with this number, from 1.
    pub fn actor(&self, action: usize) -> Option<usize> {
        self.frames().get(action)?.seat
    }

    /// The number of the last action on the table that a seat played.
    pub fn last_action_of(&self, seat: usize) -> Option<usize> {
        (1..=self.position()).rfind(|&action| self.actor(action) == Some(seat))
    }

    /// How many of the actions on the table were made by hand.
    pub fn moves_by_hand(&self) -> usize {
        self.frames()[..=self.position()].iter().filter(|frame| frame.is_by_hand()).count()
    }

    /// Whether any actions were undone, or wait behind a stop.
    pub fn has_later_actions(&self) -> bool {
        self.position() < self.length() || self.stop.is_some()
    }

    /// Whether it has been played to its end, whichever moment is on the table.
    pub(crate) fn ends(&self) -> bool {
        self.timeline.ends() && self.stop.is_none()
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
        self.stop.as_ref()
    }

    /// How many actions wait behind a stop. They come back when the rules allow them again.
    pub fn kept_actions(&self) -> usize {
        self.saved_log().actions.len() - self.length()
    }

    /// The game as it is on the table, secrets included.
    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    /// The set-up and each action up to [`Self::length`].
    pub(crate) fn frames(&self) -> &[LoggedEvent] {
        self.timeline.frames()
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
        self.notes.push(Note::new(self.position(), author.into(), text.into()));
    }

    /// Attaches a remark to its own moment.
    pub(crate) fn insert_note(&mut self, note: Note) {
        self.notes.push(note);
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
    pub(crate) fn awarded(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.frames()[..=self.position()].iter().flat_map(|frame| &frame.journal.entries)
    }

    /// What the rules have printed so far, each with the line that printed it.
    pub fn printed(&self) -> impl Iterator<Item = (Option<&Location>, &str)> {
        let played =
            self.frames()[..=self.position()].iter().flat_map(|frame| &frame.journal.printed);
        let all = self.engine.printed_on_load().iter().chain(played);
        all.map(|(location, text)| (location.as_ref(), text.as_str()))
    }
}
