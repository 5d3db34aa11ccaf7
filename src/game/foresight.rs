//! Tries something in the games that a seat cannot tell from the true one.
//!
//! Each die, each draw and each card that the seat would see is a fork, and every branch is
//! followed. The cards and variables that stay hidden are then varied, to find rules that read them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::script::Engine;
use crate::state::{Forks, Journal, Knowledge, State};
use crate::{Result, limits};

/// The most branches that are followed: enough for three dice, or one card of any deck in common use.
const MOST_BRANCHES: usize = 400;
/// About the most games in which the things that stay hidden are varied.
const MOST_VARIATIONS: usize = 256;
/// How many games are also dealt at random.
const SAMPLES: u64 = 4;
/// Each trial earns this much more time, so that a busy computer does not change the answer.
const TIME_FOR_A_TRIAL: Duration = Duration::from_millis(10);

/// What came of the trials.
pub(crate) struct Foresight<T> {
    /// A list for each way that chance can go. Its results differ only by what stays hidden.
    pub branches: Vec<Vec<T>>,
    /// Whether those are all the ways. Otherwise they are a few samples.
    pub is_complete: bool,
}

/// A game that was tried.
pub(crate) struct TriedGame<'a> {
    pub before: &'a State,
    pub after: &'a State,
    pub journal: &'a Journal,
}

struct Explorer<'a, T> {
    engine: &'a Engine,
    play: &'a dyn Fn(&mut State) -> Result<()>,
    measure: &'a dyn Fn(&TriedGame<'_>) -> Result<T>,
    deadline: Cell<Instant>,
}

impl<T> Foresight<T> {
    /// Has `play` change each game, and `measure` say what came of that.
    ///
    /// It gives none if a rule fails in any of them, or if the rules are too slow.
    pub fn new(
        engine: &Engine,
        knowledge: &Knowledge,
        play: &dyn Fn(&mut State) -> Result<()>,
        measure: &dyn Fn(&TriedGame<'_>) -> Result<T>,
    ) -> Option<Self> {
        let deadline = Cell::new(Instant::now() + limits::LUA_TIME);
        let explorer = Explorer { engine, play, measure, deadline };
        engine.take_secret_use();
        let Some(ends) = explorer.branches(knowledge)? else {
            let sample = |seed| Some(vec![explorer.result(&knowledge.sample(seed), None)?]);
            let branches = (0..4 * SAMPLES).map(sample).collect::<Option<_>>()?;
            return Some(Self { branches, is_complete: false });
        };
        let share = (MOST_VARIATIONS / ends.len().max(1)).max(1);
        let mut branches = Vec::new();
        for (index, (known, taken, first)) in ends.into_iter().enumerate() {
            let count = (known.variations() - 1).min(share);
            let varied = (1..=count).map(|number| known.variation(index * count + number));
            let has_doubts = index == 0 && known.has_hidden_cards();
            let samples = (0..SAMPLES).filter(|_| has_doubts).map(|seed| known.sample(seed));
            let others = varied.chain(samples).map(|world| explorer.result(&world, Some(&taken)));
            branches.push(std::iter::once(Some(first)).chain(others).collect::<Option<_>>()?);
        }
        let is_complete = knowledge.lists_all_secrets_of(engine.take_secret_use().owners);
        Some(Self { branches, is_complete })
    }

    /// Every result.
    pub fn results(&self) -> impl Iterator<Item = &T> {
        self.branches.iter().flatten()
    }
}

/// What is known at the end of a branch, the way taken at each fork, and the result.
type BranchEnd<T> = (Knowledge, Vec<usize>, T);

impl<T> Explorer<'_, T> {
    /// The end of each branch, or an inner none if there are too many.
    fn branches(&self, knowledge: &Knowledge) -> Option<Option<Vec<BranchEnd<T>>>> {
        let (mut open, mut ends) = (VecDeque::from([(knowledge.clone(), Vec::new())]), Vec::new());
        while let Some((known, taken)) = open.pop_front() {
            let before = &known.variation(0);
            let (after, journal) = self.attempt(before, Some(&taken))?;
            let seen = after.cards_learnt_since(before, known.seat()).find(|&it| known.doubts(it));
            let next_fork = journal.forks.as_ref().and_then(|it| it.widths.get(taken.len()));
            match (seen, next_fork) {
                (Some(card), _) => open.extend(known.settling(card).map(|it| (it, taken.clone()))),
                (None, Some(&width)) if width > MOST_BRANCHES => return Some(None),
                (None, Some(&width)) => {
                    open.extend(
                        (0..width).map(|way| (known.clone(), [&taken[..], &[way]].concat())),
                    );
                }
                (None, None) => {
                    let attempt = TriedGame { before, after: &after, journal: &journal };
                    ends.push((known, taken, (self.measure)(&attempt).ok()?));
                }
            }
            if open.len() + ends.len() > MOST_BRANCHES {
                return Some(None);
            }
        }
        Some(Some(ends))
    }

    fn result(&self, before: &State, taken: Option<&[usize]>) -> Option<T> {
        let (after, journal) = self.attempt(before, taken)?;
        (self.measure)(&TriedGame { before, after: &after, journal: &journal }).ok()
    }

    /// With no ways given for the forks, chance is free.
    fn attempt(&self, before: &State, taken: Option<&[usize]>) -> Option<(State, Journal)> {
        let forks = taken.map(|taken| Forks::new(before, taken.to_vec()));
        let (mut state, mut journal) = (before.clone(), Journal { forks, ..Journal::default() });
        self.engine.recording(&mut journal, || (self.play)(&mut state)).ok()?;
        self.deadline.update(|deadline| deadline + TIME_FOR_A_TRIAL);
        (Instant::now() < self.deadline.get()).then_some((state, journal))
    }
}
