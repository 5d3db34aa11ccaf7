use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::luck::Luck;
use crate::Result;
use crate::script::Engine;
use crate::state::{Action, At, ItemId, Journal, Layout, Outcomes, State};

/// How many of each kind each shuffled pile started with.
type Piles = BTreeMap<String, BTreeMap<String, usize>>;

/// All that was decided in a game, by players and by chance, under names that outlast the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Log {
    pub piles: Piles,
    /// The kinds drawn at random from each pile, in order.
    pub drawn: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<usize>,
    /// How many of those draws and rolls belong to the set-up. A log of format 1 does not say,
    /// neither here nor in its actions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<Luck>,
    pub actions: Vec<Arc<LoggedAction>>,
    /// Kinds that the designer has asked to have on top of their piles for the next action.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub draw_next: Vec<String>,
}

/// One action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LoggedAction {
    pub seat: usize,
    pub action: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// Each pile and kind of a component that the rules gained in mid-game, and that joins here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<(String, String)>,
    /// Kinds that the designer put on top of their piles just before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stacked: Vec<String>,
    #[serde(default, skip_serializing_if = "Luck::is_none")]
    pub luck: Luck,
}

/// The end of a log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tail {
    /// How many actions come before it.
    pub after: usize,
    pub actions: Vec<Arc<LoggedAction>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    drawn: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rolls: Vec<usize>,
}

impl Log {
    /// Every outcome, for a replay to follow.
    pub fn outcomes(&self, layout: &Layout) -> Outcomes {
        let drawn = |place| self.drawn.get(layout.place_key(place)).into_iter().flatten().cloned();
        Outcomes {
            drawn: layout.place_ids().map(|place| drawn(place).collect()).collect(),
            rolls: self.rolls.iter().copied().collect(),
        }
    }

    /// Adds the outcomes that a journal has noted, and says how many they are.
    pub fn record(&mut self, journal: &Journal, layout: &Layout) -> Luck {
        for &(place, kind) in &journal.drawn {
            let kinds = self.drawn.entry(layout.place_key(place).to_owned()).or_default();
            kinds.push(layout.kind_key(kind).to_owned());
        }
        self.rolls.extend(&journal.rolls);
        Luck::of(journal, layout)
    }

    /// Adds an action, with the outcomes that its journal has noted.
    pub fn push(&mut self, step: LoggedAction, journal: &Journal, layout: &Layout) {
        let luck = self.record(journal, layout);
        self.actions.push(Arc::new(LoggedAction { luck, ..step }));
    }

    /// The actions after the first `kept`, with their outcomes.
    pub fn tail(&self, kept: usize) -> Tail {
        fn last<T: Clone>(list: &[T], count: usize) -> Vec<T> {
            list[list.len().saturating_sub(count)..].to_vec()
        }
        let actions = self.actions.get(kept..).unwrap_or_default().to_vec();
        let count = |of: &dyn Fn(&Luck) -> usize| {
            actions.iter().map(|step| of(&step.luck)).fold(0, usize::saturating_add)
        };
        let drawn = self.drawn.iter().filter_map(|(pile, kinds)| {
            let count = count(&|luck| luck.draws_from(pile));
            (count > 0).then(|| (pile.clone(), last(kinds, count)))
        });
        let (drawn, rolls) = (drawn.collect(), last(&self.rolls, count(&|luck| luck.rolls)));
        Tail { after: kept, actions, drawn, rolls }
    }

    /// Drops the actions after the first `kept`, with their outcomes.
    pub fn truncate(&mut self, kept: usize) {
        if kept >= self.actions.len() {
            return;
        }
        let tail = self.tail(kept);
        self.drawn.retain(|pile, kinds| {
            kinds.truncate(kinds.len() - tail.drawn.get(pile).map_or(0, Vec::len));
            !kinds.is_empty()
        });
        self.rolls.truncate(self.rolls.len() - tail.rolls.len());
        self.actions.truncate(kept);
    }

    /// Puts a tail in place of the one that it has.
    pub fn splice(&mut self, tail: Tail) {
        self.truncate(tail.after);
        for (pile, kinds) in tail.drawn {
            self.drawn.entry(pile).or_default().extend(kinds);
        }
        self.rolls.extend(tail.rolls);
        self.actions.extend(tail.actions);
    }

    /// How many actions it shares with a log that was once a copy of it, or none if it is no such.
    ///
    /// Copies of a log point to the very same actions, and an action only ever follows one history.
    /// So if two logs share an action, they share all the earlier ones too.
    pub fn shared_with(&self, other: &Self) -> Option<usize> {
        let mut pairs = self.actions.iter().zip(&other.actions);
        let start = |log: &Self| {
            let mut start = Self { draw_next: Vec::new(), ..log.clone() };
            start.truncate(0);
            start
        };
        match pairs.rposition(|(ours, theirs)| Arc::ptr_eq(ours, theirs)) {
            Some(last) => Some(last + 1),
            None => (self.setup.is_some() && start(self) == start(other)).then_some(0),
        }
    }

    /// Whether the players chose as they did in `earlier`, for as long as that lasts.
    pub fn continues(&self, earlier: &Self) -> bool {
        fn choice(step: &Arc<LoggedAction>) -> (usize, &str, Option<&str>) {
            (step.seat, &step.action, step.target.as_deref())
        }
        let ours = self.actions.iter().take(earlier.actions.len());
        ours.map(choice).eq(earlier.actions.iter().map(choice))
    }

    /// Keeps out of a new state's piles whatever the logged game did not start with, and gives
    /// what each shuffled pile then counts as having started with.
    ///
    /// An extra card would otherwise shift the moment at which its pile runs out, and with it the
    /// rest of the game. It joins at the first action that is played under the new rules.
    pub fn withhold_additions(&self, state: &mut State) -> Piles {
        let (layout, mut piles) = (state.layout.clone(), self.piles.clone());
        for place in layout.place_ids() {
            if state.pile(place).is_none_or(|pile| pile.shuffled == 0) {
                continue;
            }
            let key = layout.place_key(place);
            let logged = self.piles.get(key).filter(|_| self.drawn.contains_key(key));
            let mut counts = BTreeMap::new();
            for item in state.contents(place).collect::<Vec<_>>() {
                let kind = layout.kind_key(state.item(item).kind);
                let count: &mut usize = counts.entry(kind.to_owned()).or_default();
                *count += 1;
                if logged.is_some_and(|logged| *count > logged.get(kind).copied().unwrap_or(0)) {
                    state.withhold(item);
                }
            }
            if logged.is_none() {
                piles.insert(key.to_owned(), counts);
            }
        }
        piles
    }
}

impl LoggedAction {
    /// Names an action that is about to be played. Its luck is not known yet.
    pub fn new(engine: &Engine, state: &State, action: &Action) -> Self {
        Self {
            seat: action.actor(state).unwrap_or_default(),
            action: engine.action_name(action).to_owned(),
            target: state.target_key(&action.target),
            added: waiting(state).into_iter().map(|(_, name)| name).collect(),
            stacked: Vec::new(),
            luck: Luck::default(),
        }
    }

    /// Makes the changes to the piles that come before this action.
    pub fn prepare(&self, state: &mut State) -> Result<()> {
        let mut waiting = if self.added.is_empty() { Vec::new() } else { waiting(state) };
        for added in &self.added {
            if let Some(index) = waiting.iter().position(|(_, name)| name == added) {
                state.release(waiting.remove(index).0);
            }
        }
        self.stacked.iter().try_for_each(|kind| state.stack(kind))
    }
}

/// The withheld items, each with the names of its pile and kind.
fn waiting(state: &State) -> Vec<(ItemId, (String, String))> {
    let named = |item| {
        let At::Waiting(place) = state.item(item).at else { return None };
        Some((
            item,
            (
                state.layout.place_key(place).to_owned(),
                state.layout.kind_key(state.item(item).kind).to_owned(),
            ),
        ))
    };
    state.item_ids().filter_map(named).collect()
}
