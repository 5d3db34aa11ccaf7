//! All that a study has counted. A shard's output holds it, and a report follows from it alone.

use serde::{Deserialize, Serialize};

use super::tally::pairwise;
use super::{Confidence, GameTally, Gauge, Sums};
use crate::lab::play::{DealOutcome, RulesetOutline};
use crate::lab::{Deal, Plan};

/// The version of the lab's JSON.
pub const FORMAT: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// The version of the program, whose bots may play differently from another's.
    pub program: String,
    pub plan: Plan,
    /// One for a simulation; the base and the changed rules for a comparison.
    pub catalogues: Vec<RulesetOutline>,
    #[serde(default)]
    pub pairing: Pairing,
    pub played: u64,
    /// One for each catalogue.
    pub tallies: Vec<GameTally>,
    /// For each pair of gauges, the changed rules' readings minus the base's.
    pub differences: Vec<Sums>,
    /// For each pair of gauges, the base's readings in the deals that gave a difference.
    #[serde(default)]
    pub paired_bases: Vec<Sums>,
    /// Who played these games, if they are only a first answer.
    #[serde(skip)]
    pub stand_in: Option<StandIn>,
}

/// Who plays in place of bots that have yet to learn the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StandIn {
    Greedy,
    /// Bots that have learnt the same game with other numbers.
    Earlier,
}

/// How the two sides of a comparison are related.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    /// Whether they are the very same rules, so that no deal can differ.
    pub is_identical: bool,
    /// The most that any number in their TOML differs by.
    pub largest_edit: f64,
    /// Whether the changed side repeats the base's choices, where it would otherwise make its own.
    pub is_rescored: bool,
    /// Whether it ends once a change is clear, or all are too small to matter.
    pub until_clear: bool,
}

/// The figures of a study.
#[derive(Debug)]
pub struct Gauges {
    /// For each ruleset.
    pub sides: Vec<Vec<Gauge>>,
    /// In a comparison, the indices on each side of the figures that both have.
    pub pairs: Vec<[usize; 2]>,
}

impl Gauges {
    pub fn new(catalogues: &[RulesetOutline], plan: &Plan) -> Self {
        let sides: Vec<_> = catalogues.iter().map(|rules| Gauge::all(rules, plan)).collect();
        let mut pairs = Vec::new();
        if let [base, changed] = &sides[..] {
            for (index, gauge) in base.iter().enumerate() {
                let twin = changed.iter().position(|other| other.key == gauge.key);
                pairs.extend(twin.map(|twin| [index, twin]));
            }
        }
        Self { sides, pairs }
    }
}

impl Ledger {
    pub fn new(catalogues: Vec<RulesetOutline>, pairing: Pairing, plan: Plan) -> Self {
        let gauges = Gauges::new(&catalogues, &plan);
        let sides = catalogues.iter().zip(&gauges.sides);
        Self {
            program: env!("CARGO_PKG_VERSION").to_owned(),
            tallies: sides.map(|(catalogue, gauges)| GameTally::new(catalogue, gauges)).collect(),
            differences: vec![Sums::default(); gauges.pairs.len()],
            paired_bases: vec![Sums::default(); gauges.pairs.len()],
            played: 0,
            stand_in: None,
            plan,
            catalogues,
            pairing,
        }
    }

    /// A ledger for the same study under `plan`, with no game in it.
    pub fn blank(&self, plan: Plan) -> Self {
        Self::new(self.catalogues.clone(), self.pairing, plan)
    }

    /// Under how many of its rulesets bots play, and do not just repeat.
    pub fn played_sides(&self) -> usize {
        if self.pairing.is_rescored { 1 } else { self.catalogues.len() }
    }

    /// Counts one deal, with its outcome under each ruleset.
    pub fn add(&mut self, gauges: &Gauges, deal: &Deal, outcomes: &[DealOutcome]) {
        self.played += 1;
        for ((tally, gauges), outcome) in self.tallies.iter_mut().zip(&gauges.sides).zip(outcomes) {
            tally.add(gauges, deal, outcome);
        }
        let [DealOutcome::Played(base), DealOutcome::Played(changed)] = outcomes else { return };
        for (index, pair) in gauges.pairs.iter().enumerate() {
            let read =
                |side: usize, record| gauges.sides[side][pair[side]].measure.read(deal, record);
            if let Some((base, changed)) = read(0, base).zip(read(1, changed)) {
                self.differences[index].add(changed - base);
                self.paired_bases[index].add(base);
            }
        }
    }

    /// Adds the ledger of later games.
    pub fn merge(&mut self, later: &Self) {
        self.played = self.played.saturating_add(later.played);
        pairwise(&mut self.tallies, &later.tallies, GameTally::merge);
        pairwise(&mut self.differences, &later.differences, Sums::merge);
        pairwise(&mut self.paired_bases, &later.paired_bases, Sums::merge);
    }

    /// How sure its intervals must be: a study that is not played out may be watched, or stopped at will.
    pub fn confidence(&self) -> Confidence {
        match self.played == self.plan.games_here() && !self.pairing.until_clear {
            true => Confidence::PLANNED,
            false => Confidence::ANY_TIME,
        }
    }

    /// Gives a ledger of an earlier format empty sums for the figures that it did not have.
    pub fn upgrade(&mut self, format: u32) {
        let gauges = Gauges::new(&self.catalogues, &self.plan);
        for (tally, gauges) in self.tallies.iter_mut().zip(&gauges.sides) {
            tally.figures.resize(gauges.len(), Sums::default());
        }
        self.differences.resize(gauges.pairs.len(), Sums::default());
        if format == 1 {
            let base = |pair: &[usize; 2]| self.tallies.first()?.figures.get(pair[0]).copied();
            self.paired_bases = gauges.pairs.iter().filter_map(base).collect();
        }
        self.paired_bases.resize(gauges.pairs.len(), Sums::default());
        self.program += &format!(" (format {format})");
    }

    /// Whether a ledger that was read from a file has the parts that its plan and rules call for.
    pub fn is_well_formed(&self) -> bool {
        let shape = |ledger: &Self| {
            let tallies: Vec<_> = ledger.tallies.iter().map(GameTally::shape).collect();
            (tallies, ledger.differences.len(), ledger.paired_bases.len())
        };
        self.plan.check().is_ok()
            && matches!(self.catalogues.len(), 1 | 2)
            && shape(self) == shape(&self.blank(self.plan.clone()))
    }
}
