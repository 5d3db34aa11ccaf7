//! What the same deals show under two rulesets.

use indexmap::IndexMap;
use serde::Serialize;

use super::summary::{SentenceRank, Summary};
use super::{FigureUnit, GameQuality, Report, changes};
use crate::lab::Estimate;
use crate::lab::count::{Confidence, Gauge, Gauges, Ledger, Measure};

/// A deal that has not come up yet may change a figure by this many of its standard deviations.
const UNSEEN_DEVIATIONS: f64 = 3.0;
/// A change is too small to matter below this part of the figure's standard deviation.
const SLIGHT_DEVIATIONS: f64 = 0.1;
/// It is also too small to matter below this, in points or as a share.
const SLIGHT: f64 = 0.03;
/// Nothing is too small to matter before this many deals, as a rare, large event may be yet to come.
/// One that comes in a deal of 400 has then been seen 99 times in 100.
const DEALS_FOR_SLIGHT: u64 = 2_000;

/// What the same deals show under two rulesets.
///
/// Its intervals all hold together, however often one looks, 95 times in 100.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// At most five findings in plain words, the most important first.
    pub summary: Vec<String>,
    #[serde(flatten)]
    pub(super) words: Summary,
    /// Whether the changed rules only scored the base's games, so that no bot adapted to them.
    pub rescored: bool,
    /// How many deals were played under both.
    pub games: u64,
    /// The change in the players' mean score.
    pub mean_score: FigureChange,
    /// Whether the game is `fairer`, `closer`, `shorter`, `more_skilful` and `more_varied`.
    pub qualities: IndexMap<&'static str, GameQuality>,
    /// The change in every figure that both rulesets have, by its key.
    pub differences: IndexMap<String, FigureChange>,
    /// The games under the base rules.
    pub base: Report,
    /// The games under the changed rules.
    pub changed: Report,
    /// The ids of the components whose entries differ.
    pub changed_components: Vec<String>,
    /// The same for scoring patterns, by their keys in a report.
    pub changed_rules: Vec<String>,
    /// Whether the changes in the score, the seats' wins, the margin and the length are all slight.
    pub slight: bool,
}

/// How one figure changed, over the deals that measured it under both rulesets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FigureChange {
    /// What the figure is, as the start of a sentence.
    pub label: String,
    /// How to read its numbers.
    pub unit: FigureUnit,
    /// How many deals those are.
    pub deals: u64,
    /// Its mean under the base rules.
    pub base: f64,
    /// Its mean under the changed rules.
    pub changed: f64,
    /// Changed minus base.
    pub difference: f64,
    /// The lower end of the 95% interval of that.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// In how many deals it differed.
    pub deals_changed: u64,
    /// Whether the interval leaves out 0.
    pub clear: bool,
    /// Whether all of the interval is too small to matter: within a tenth of a standard deviation.
    pub slight: bool,
}

impl Comparison {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges) -> Self {
        let keyed = |(index, pair): (usize, &[usize; 2])| {
            (gauges.sides[0][pair[0]].key.clone(), FigureChange::of(ledger, gauges, index))
        };
        let differences: IndexMap<_, _> = gauges.pairs.iter().enumerate().map(keyed).collect();
        let [base, changed] = [0, 1].map(|side| Report::of(ledger, gauges, side));
        let mut comparison = Self {
            summary: Vec::new(),
            words: Summary::default(),
            rescored: ledger.pairing.is_rescored,
            games: ledger.played,
            mean_score: differences["mean_score"].clone(),
            qualities: GameQuality::all(&differences, &base, &changed),
            differences,
            changed_components: changed_components(ledger),
            changed_rules: changed_rules(ledger),
            slight: watched(ledger, gauges).all(|it| it.slight),
            base,
            changed,
        };
        let findings = changes::on_comparison(&comparison, ledger.pairing);
        (comparison.summary, comparison.words) =
            Summary::of(changes::played(&comparison), findings);
        comparison
    }

    /// Whether more deals would not change what a designer makes of it.
    pub(in crate::lab) fn is_settled(ledger: &Ledger, gauges: &Gauges) -> bool {
        let changes = Vec::from_iter(watched(ledger, gauges));
        changes.iter().any(|it| it.clear)
            || !changes.is_empty() && changes.iter().all(|it| it.slight)
    }

    /// Whether each thing that a designer looks at first has clearly changed, or too little to
    /// matter, and each aim is met or missed.
    pub(in crate::lab) fn is_all_settled(ledger: &Ledger, gauges: &Gauges) -> bool {
        let components = changed_components(ledger).into_iter().map(|id| format!("component.{id}"));
        let things =
            components.chain(changed_rules(ledger).into_iter().map(|it| format!("rule.{it}")));
        let keys =
            Vec::from_iter(things.flat_map(|it| [format!("{it}.used"), format!("{it}.holder")]));
        let is_asked = |&index: &usize| {
            keys.contains(&gauges.sides[0][gauges.pairs[index][0]].key)
                && ledger.differences[index].count() > 0
        };
        let own = (0..gauges.pairs.len()).filter(is_asked);
        let own = own.map(|index| FigureChange::of(ledger, gauges, index));
        // Judging the aims takes a whole report, which is too slow to make after every deal.
        let are_aims_judged = || {
            ledger.played.is_multiple_of(10)
                && Report::of(ledger, gauges, 1).aims.values().all(|aim| aim.met.is_some())
        };
        watched(ledger, gauges).chain(own).all(|it| it.clear || it.slight)
            && (ledger.catalogues[1].aims.is_empty() || are_aims_judged())
    }

    /// The few sentences that say most about the change, once a deal has been played under both.
    pub fn headlines(&self) -> Vec<&str> {
        let has_failed = self.base.failed + self.changed.failed > 0;
        let wanted = if has_failed { SentenceRank::Failure } else { SentenceRank::Answer };
        let findings = self.words.findings.iter().filter(|(rank, _)| *rank == wanted);
        findings.map(|(_, sentence)| sentence.as_str()).take(3).collect()
    }
}

/// The changes in the score, the seats' wins, the margin and the length, of those that were measured.
fn watched(ledger: &Ledger, gauges: &Gauges) -> impl Iterator<Item = FigureChange> {
    use Measure::{Margin, Score, SeatWins, Turns};
    let is_watched = |&index: &usize| {
        let measure = gauges.sides[0][gauges.pairs[index][0]].measure;
        matches!(measure, Score | SeatWins(_) | Margin | Turns)
            && ledger.differences[index].count() > 0
    };
    (0..gauges.pairs.len()).filter(is_watched).map(|index| FigureChange::of(ledger, gauges, index))
}

fn changed_components(ledger: &Ledger) -> Vec<String> {
    let [base, changed] = [0, 1].map(|side| {
        let catalogue = &ledger.catalogues[side];
        IndexMap::<_, _>::from_iter(
            catalogue.components.iter().map(|it| &it.id).zip(&catalogue.entries),
        )
    });
    changed
        .into_iter()
        .filter(|(id, entry)| base.get(id) != Some(entry))
        .map(|(id, _)| id.clone())
        .collect()
}

fn changed_rules(ledger: &Ledger) -> Vec<String> {
    let [base, changed] = [0, 1].map(|side| &ledger.catalogues[side].awards);
    let new = changed.iter().filter(|it| {
        it.pattern.is_some()
            && !base.iter().any(|old| (&old.pattern, &old.entry) == (&it.pattern, &it.entry))
    });
    new.map(|it| it.named().id).collect()
}

impl FigureChange {
    /// The difference of the pair of gauges with this index. The first is the mean score's.
    fn of(ledger: &Ledger, gauges: &Gauges, index: usize) -> Self {
        let (pair, sums) = (gauges.pairs[index], &ledger.differences[index]);
        let Gauge { measure, label, unit, scale, .. } = gauges.sides[1][pair[1]].clone();
        let base = ledger.paired_bases[index].mean(scale);
        let deviation_on = |side: usize| ledger.tallies[side].figures[pair[side]].deviation(scale);
        let deviation = deviation_on(0).max(deviation_on(1));
        // The more deals have differed, the better they show how large a difference can be.
        let unchanged = 1.0 - sums.nonzero as f64 / sums.count().max(1) as f64;
        let usual = (UNSEEN_DEVIATIONS * deviation * unchanged).max(sums.size(scale)).max(1.0);
        let (unseen, slight) = match unit {
            FigureUnit::Share => (1.0, SLIGHT),
            // No deal has differed yet, so the size of the edit is the best guide to how much one
            // could.
            FigureUnit::Number if sums.nonzero == 0 => (
                usual.max(base.abs()).max(ledger.pairing.largest_edit),
                SLIGHT_DEVIATIONS * deviation,
            ),
            FigureUnit::Number => (usual, SLIGHT_DEVIATIONS * deviation),
        };
        let is_length = matches!(measure, Measure::Actions | Measure::Turns | Measure::CutOff);
        let cannot_differ = ledger.pairing.is_identical || ledger.pairing.is_rescored && is_length;
        let change = match cannot_differ && sums.count() > 0 && sums.nonzero == 0 {
            true => Estimate { mean: 0.0, low: 0.0, high: 0.0 },
            false => sums.numbers_with_unseen(scale, unseen).estimate(confidence(gauges, pair)),
        };
        let most = if unit == FigureUnit::Share { 1.0 } else { f64::INFINITY };
        Self {
            label,
            unit,
            deals: sums.count(),
            base,
            changed: base + change.mean,
            difference: change.mean,
            low: change.low.max(-most),
            high: change.high.min(most),
            deals_changed: sums.nonzero,
            clear: !change.covers(0.0),
            slight: (cannot_differ || sums.count() >= DEALS_FOR_SLIGHT)
                && change.low.abs().max(change.high.abs()) < slight.max(SLIGHT),
        }
    }

    pub(super) fn estimate(&self) -> Estimate {
        Estimate { mean: self.difference, low: self.low, high: self.high }
    }
}

/// Bonferroni's correction: half of the risk for the mean score, and a quarter for the components.
fn confidence(gauges: &Gauges, pair: [usize; 2]) -> Confidence {
    let measure = |pair: &[usize; 2]| gauges.sides[0][pair[0]].measure;
    if measure(&pair) == Measure::Score {
        return Confidence::ANY_TIME.split(2);
    }
    let is_alike = |other: &&[usize; 2]| measure(other).is_detail() == measure(&pair).is_detail();
    Confidence::ANY_TIME.split(4).split(gauges.pairs.iter().filter(is_alike).count())
}

impl std::fmt::Display for FigureChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let numbers = [self.difference, self.low, self.high];
        let [difference, low, high] = numbers.map(|number| self.unit.show_change(number));
        write!(f, "{difference} ({low} to {high})")
    }
}
