//! Plays changed rules before they are written, and says in a designer's words why they fail.

use std::sync::Arc;
use std::time::Instant;

use super::staging::EDIT_A_LATER_LAYER;
use super::{Edit, EditPlan, EditTarget, Staging};
use crate::bots::Bot;
use crate::ruleset::{Recipe, Ruleset};
use crate::script::Engine;
use crate::state::State;
use crate::words::count;
use crate::{Problem, Result, limits};

/// Games are begun until this many actions have been played, for each number of players.
const ACTIONS: usize = 200;
const MOST_GAMES: u64 = 8;
/// A game that goes on for longer is left unfinished.
const LONGEST_GAME: usize = 600;
const ACTIONS_BETWEEN_SCORES: usize = 16;

/// How changed rules fail.
enum Breakage {
    /// Their files are not sound.
    Unloadable(Problem),
    /// The pile with this name runs out, with this many players.
    ShortPile(String, usize),
    /// A rule fails, with this many players.
    Fault(Problem, usize),
}

impl EditPlan {
    /// Plans edits, and [tries](Self::try_out) the result. No refusal shows any source code.
    ///
    /// An edit for the ruleset that cannot stand there, because a mod that is on decides its value
    /// or has a card that it names, goes to the first of the mods in which it can.
    pub fn tried(recipe: &Recipe, target: &EditTarget, edits: &[Edit]) -> Result<Self> {
        let takes_out = !edits.is_empty() && edits.iter().all(Edit::takes_out);
        target.first_fit(recipe, |target| {
            let mut staging = Staging::open(recipe, target)?;
            edits.iter().try_for_each(|edit| staging.apply(edit))?;
            let plan = staging.plan().map_err(|problem| match problem.location() {
                Some(_) => Breakage::Unloadable(problem).explain(takes_out),
                None => problem,
            })?;
            plan.play(takes_out).map(|()| plan)
        })
    }

    /// Has bots play the changed rules with each number of players, and refuses them if that fails.
    pub fn try_out(&self) -> Result<()> {
        self.play(false)
    }

    fn play(&self, takes_out: bool) -> Result<()> {
        let whole = find_breakage(&self.before, &self.ruleset, self.ruleset.players());
        whole.map_err(|breakage| breakage.explain(takes_out))?;
        // The game must still work once the later mods are switched off.
        let lower = |rules: &Ruleset| rules.with_layers(|layer| layer <= self.layer);
        let has_later_mods = self.layer + 1 < self.ruleset.packages.len();
        let Some(Ok(before)) = has_later_mods.then(|| lower(&self.before)) else { return Ok(()) };
        match lower(&self.ruleset) {
            Ok(after) if find_breakage(&before, &after, after.players()).is_ok() => Ok(()),
            _ => Err(Problem::new("this works only while another variant is on")
                .with_help(EDIT_A_LATER_LAYER)),
        }
    }
}

impl EditTarget {
    /// What `plan` makes for this layer. For the ruleset, it moves on to each mod that is on for
    /// as long as `plan` fails because the change belongs in a later layer.
    pub fn first_fit<T>(&self, recipe: &Recipe, plan: impl Fn(&Self) -> Result<T>) -> Result<T> {
        let mods =
            recipe.variants.iter().filter(|it| *self == Self::Ruleset && it.path().is_some());
        mods.fold(plan(self), |planned, source| match planned {
            Err(problem) if problem.help() == Some(EDIT_A_LATER_LAYER) => {
                plan(&Self::Mod(source.clone()))
            }
            planned => planned,
        })
    }
}

impl Edit {
    fn takes_out(&self) -> bool {
        match self {
            Self::Remove { .. }
            | Self::Scoring { values: None, .. }
            | Self::Effect { values: None, .. } => true,
            Self::Declare { key, value, .. } => key.is_none() && value.is_null(),
            _ => false,
        }
    }
}

/// Refuses rules under which a game for this many fails, unless it failed `before` as well.
pub fn try_rules(before: &Arc<Ruleset>, after: &Arc<Ruleset>, players: usize) -> Result<()> {
    find_breakage(before, after, players..=players).map_err(|breakage| breakage.explain(false))
}

fn find_breakage(
    before: &Arc<Ruleset>,
    after: &Arc<Ruleset>,
    seats: std::ops::RangeInclusive<usize>,
) -> Result<(), Breakage> {
    let end = Instant::now() + limits::TRIAL_TIME;
    for players in seats {
        // A game that was failing already must stay open to the edits that will mend it.
        let was_sound = || {
            !before.players().contains(&players)
                || play_games(before, players, Instant::now() + limits::TRIAL_TIME).is_ok()
        };
        match play_games(after, players, end) {
            Err(breakage) if was_sound() => return Err(breakage),
            _ => {}
        }
    }
    Ok(())
}

fn play_games(ruleset: &Arc<Ruleset>, players: usize, end: Instant) -> Result<(), Breakage> {
    let engine =
        Engine::new(ruleset.clone(), players).map_err(|it| Breakage::Fault(it, players))?;
    let mut actions = 0;
    for seed in 1..=MOST_GAMES {
        let mut state = engine.bare_state(seed);
        if let Err(problem) = play_game(&engine, &mut state, seed, end) {
            return Err(match short_pile(&problem, &engine.bare_state(seed), &state) {
                Some(pile) => Breakage::ShortPile(pile, players),
                None => Breakage::Fault(problem, players),
            });
        }
        actions += state.actions_played();
        if actions >= ACTIONS || Instant::now() > end {
            break;
        }
    }
    Ok(())
}

/// After a failure, `state` is as the failing rule left it.
fn play_game(engine: &Engine, state: &mut State, seed: u64, end: Instant) -> Result<()> {
    engine.set_up(state)?;
    loop {
        let played = state.actions_played();
        let is_last = state.is_over()
            || state.has_no_rules()
            || played >= LONGEST_GAME
            || Instant::now() > end;
        engine.briefing(state)?;
        if is_last || played.is_multiple_of(ACTIONS_BETWEEN_SCORES) {
            engine.statuses(state)?;
            engine.explained_standings(state)?;
        }
        if is_last {
            return Ok(());
        }
        engine.apply(state, &Bot::Random.choose(engine, state, seed)?)?;
    }
}

/// The name of the largest pile that has run out, if a rule failed for want of something.
fn short_pile(problem: &Problem, start: &State, now: &State) -> Option<String> {
    let lacks = is_dead_end(problem) || problem.message().contains(" nil") || problem.is_runaway();
    let layout = &now.layout;
    let size = |state: &State, place| state.contents(place).count();
    let piles = layout.place_ids().filter(|&place| lacks && layout.rule(place).pile().is_some());
    let emptied = piles.filter(|&pile| size(start, pile) > 1 && size(now, pile) == 0);
    emptied.max_by_key(|&pile| size(start, pile)).map(|pile| layout.rule(pile).name.to_lowercase())
}

fn is_dead_end(problem: &Problem) -> bool {
    problem.message().starts_with("dead end")
}

impl Breakage {
    fn explain(self, takes_out: bool) -> Problem {
        const UNCHANGED: &str = "nothing was changed";
        // These messages are Lua's own, and mean nothing without the line that they are about.
        let is_for_programmers = |problem: &Problem| {
            ["attempt to ", "invalid argument"].iter().any(|it| problem.message().contains(it))
        };
        let message = match self {
            Self::ShortPile(pile, players) => format!(
                "the {pile} is too small for this: in a game for {}, it runs out",
                count(players, "player")
            ),
            _ if takes_out => "this cannot be taken out, because the game's rules use it".into(),
            Self::Unloadable(problem) => {
                let guess = problem.help().filter(|help| help.starts_with("did you mean"));
                return Problem::new(problem.message()).with_help(guess.unwrap_or(UNCHANGED));
            }
            Self::Fault(problem, players) => {
                let game = format!("a game for {}", count(players, "player"));
                match problem {
                    _ if is_dead_end(&problem) => {
                        format!("{game} would leave somebody with no move")
                    }
                    _ if is_for_programmers(&problem) => {
                        format!("{game} could not be played with this")
                    }
                    _ => format!("{game} could not be played with this: {}", problem.message()),
                }
            }
        };
        Problem::new(message).with_help(UNCHANGED)
    }
}
