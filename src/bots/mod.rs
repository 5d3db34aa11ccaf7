//! Players that need no person, for any ruleset.
//!
//! A bot decides from its seat's [`Knowledge`](crate::state::Knowledge) and its own random stream. It may use
//! `state`, `script` and `game`.

mod greedy;
mod guesser;
mod judge;
mod learning;
mod lookahead;
mod mcts;
mod placements;
mod style;
mod trained;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::judge::Judge;
pub use self::learning::keep_learning_in;
pub(crate) use self::learning::{Intuition, Lessons};
pub(crate) use self::style::{Choice, ChoiceList, Style};
use crate::game::Game;
use crate::script::Engine;
use crate::state::{Action, State, Stream};
use crate::{Problem, Result};

/// A way of choosing actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bot {
    /// Takes any legal action.
    Random,
    /// Makes the most of its present turn.
    Greedy,
    /// Plays its turn towards what it has learnt to value, by playing the game against itself.
    Trained,
    /// Searches ahead through many guesses at what it cannot see. Unless its effort is very small,
    /// it values positions as [`Self::Trained`] does.
    Mcts {
        /// Its effort: how many continuations it tries for each choice.
        iterations: u32,
    },
}

/// The greatest effort that a name can ask for.
const MOST_ITERATIONS: u32 = 1_000_000;

impl Bot {
    /// The effort of the bot that is called plain `mcts`.
    pub const DEFAULT_ITERATIONS: u32 = 200;

    /// Every bot, weakest first.
    pub const ALL: [Self; 4] = [
        Self::Random,
        Self::Greedy,
        Self::Trained,
        Self::Mcts { iterations: Self::DEFAULT_ITERATIONS },
    ];

    /// The quickest search that learns the game first.
    pub(crate) const SHORT_SEARCH: Self = Self::Mcts { iterations: 50 };

    /// Whether it must learn a game before it plays.
    pub fn learns(self) -> bool {
        self == Self::Trained || self.effort() >= Self::SHORT_SEARCH.effort()
    }

    /// Chooses for the seat that is to act. The same game, seed and moment give the same choice.
    ///
    /// A bot that [learns](Self::learns) first does so, the first time that it meets these rules.
    pub fn choose(self, engine: &Engine, state: &State, seed: u64) -> Result<Action> {
        let learn = || Intuition::of(engine.ruleset(), engine.players(), Lessons::UNWATCHED);
        let intuition = self.learns().then(learn).transpose()?;
        self.choose_in_style(Style::Plain, intuition.as_deref(), engine, state, seed)
    }

    /// As [`Self::choose`], for a table at which people wait: a search makes do with whatever has
    /// been learnt of the game so far.
    pub(crate) fn choose_promptly(
        self,
        engine: &Engine,
        state: &State,
        seed: u64,
    ) -> Result<Action> {
        if self == Self::Trained || !self.learns() {
            return self.choose(engine, state, seed);
        }
        let intuition = Intuition::at_hand(engine.ruleset(), engine.players());
        self.choose_in_style(Style::Plain, intuition.as_deref(), engine, state, seed)
    }

    /// With no `intuition`, the trained bot plays as the greedy one does.
    pub(crate) fn choose_in_style(
        self,
        style: Style<'_>,
        intuition: Option<&Intuition>,
        engine: &Engine,
        state: &State,
        seed: u64,
    ) -> Result<Action> {
        let seat = state.seat_to_act().ok_or_else(|| Problem::new("the game is over"))?;
        if state.has_no_rules() {
            return Err(Self::needs_rules());
        }
        let moment = Stream::new(seed, "(bots)").next_u64() ^ state.actions_played() as u64;
        let mut stream = Stream::new(moment, "");
        let actions = state.legal_actions();

        let judge =
            Judge::new(engine, seat, style).with_intuition(intuition.filter(|_| self.learns()));
        let judge = judge.with_patience(state, &mut stream);
        let index = match self {
            _ if actions.len() == 1 => 0,
            _ if style == Style::Careless && stream.below(Style::SLIP) == 0 => {
                stream.below(actions.len())
            }
            Self::Random if judge.is_plain() => stream.below(actions.len()),
            Self::Random => judge.options(state, 1, &mut stream)?.pop().unwrap_or_default(),
            Self::Trained if judge.has_learnt() => {
                let effort =
                    if style == Style::Hasty { trained::HASTY_EFFORT } else { trained::EFFORT };
                trained::choose(&judge, state, effort, &mut stream)?.index
            }
            Self::Greedy | Self::Trained => greedy::choose(&judge, state, &mut stream)?,
            Self::Mcts { iterations } => {
                mcts::choose(judge, state, iterations as usize, &mut stream)?
            }
        };
        actions.get(index).cloned().ok_or_else(|| Problem::new("there is no legal action"))
    }

    pub(crate) fn needs_rules() -> Problem {
        Problem::new("bots cannot play a game that has no rules")
            .with_help("give it a [turn], or play it by hand in the editor or with `host`")
    }

    /// The one of these that thinks hardest.
    pub(crate) fn strongest(bots: &[Self]) -> Self {
        bots.iter().copied().max_by_key(|bot| bot.effort()).unwrap_or(Self::Random)
    }

    fn effort(self) -> u64 {
        match self {
            Self::Random => 0,
            Self::Greedy => 1,
            Self::Trained => 2,
            Self::Mcts { iterations } => 2 + u64::from(iterations),
        }
    }

    /// The bot that is to act in a game, unless it is over, at its cap, or a person's move.
    pub fn to_act(game: &Game) -> Result<Option<Self>> {
        let seat =
            game.state().seat_to_act().filter(|_| game.position() < game.ruleset().max_actions());
        let seat = seat.filter(|_| !game.state().legal_actions().is_empty());
        seat.and_then(|seat| game.players()[seat].bot.as_deref()).map(str::parse).transpose()
    }

    /// Lets the bots of a game play until [`Self::to_act`] finds none.
    pub fn play_on(game: &mut Game) -> Result<()> {
        while let Some(bot) = Self::to_act(game)? {
            game.play(&bot.choose(game.engine(), game.state(), game.seed())?)?;
        }
        Ok(())
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Greedy => f.write_str("greedy"),
            Self::Trained => f.write_str("trained"),
            Self::Mcts { iterations: Self::DEFAULT_ITERATIONS } => f.write_str("mcts"),
            Self::Mcts { iterations } => write!(f, "mcts:{iterations}"),
        }
    }
}

impl FromStr for Bot {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(effort) = name.strip_prefix("mcts:") {
            let iterations = effort.parse().ok().filter(|n| (1..=MOST_ITERATIONS).contains(n));
            return iterations.map(|iterations| Self::Mcts { iterations }).ok_or_else(|| {
                Problem::new(format!("\"{effort}\" is not a number of iterations"))
                    .with_help(format!("write from mcts:1 to mcts:{MOST_ITERATIONS}"))
            });
        }
        let found = Self::ALL.into_iter().find(|bot| bot.to_string() == name);
        found.ok_or_else(|| Problem::unknown("bot", name, Self::ALL.map(|bot| bot.to_string())))
    }
}

impl Serialize for Bot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Bot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(|problem: Problem| serde::de::Error::custom(problem.message()))
    }
}
