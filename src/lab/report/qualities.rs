//! Is it better? Five things that a designer may want more of.

use indexmap::IndexMap;
use serde::Serialize;

use super::summary::list;
use super::{FigureChange, FigureUnit, Report, SEAT_GAP};

/// Each quality's key, and what the game is called when there is more of it and less.
const WORDS: [(&str, &str, &str); 5] = [
    ("fairer", "fairer", "less fair"),
    ("closer", "closer", "less close"),
    ("shorter", "shorter", "longer"),
    ("more_skilful", "more a matter of skill", "more a matter of luck"),
    ("more_varied", "more varied", "less varied"),
];

/// What each quality is about, and how the keys of the figures that bear on it begin.
const FIGURES: [(&str, &[&str]); 5] = [
    ("fair", &["seat.", "order."]),
    ("close", &["margin", "relative_margin", "ties", "lead_changes", "decided", "early_leader"]),
    ("long", &["turns", "actions"]),
    ("skilful", &["skill", "against_random"]),
    ("varied", &["variety"]),
];

/// Whether a change gives a game more of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// Clearly more: it is fairer, or shorter.
    Up,
    /// Clearly less.
    Down,
    /// The deals show neither.
    Unclear,
}

/// One answer to "is it better?".
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameQuality {
    /// The question, such as "Fairer?".
    pub question: String,
    /// The answer.
    pub trend: Trend,
    /// The key of the figure that it rests on.
    pub figure: &'static str,
    /// That figure before and after, in words.
    pub evidence: String,
}

impl Trend {
    /// The answer to a [`GameQuality::question`].
    pub fn answer(self) -> &'static str {
        match self {
            Self::Up => "yes",
            Self::Down => "no, the opposite",
            Self::Unclear => "unclear",
        }
    }

    fn of(is_clear: bool, gain: f64) -> Self {
        match gain {
            _ if !is_clear => Self::Unclear,
            0.0.. => Self::Up,
            _ => Self::Down,
        }
    }
}

impl GameQuality {
    /// Each answer needs a clear difference in a figure, so false alarms are as rare as they are
    /// for figures.
    pub(super) fn all(
        differences: &IndexMap<String, FigureChange>,
        base: &Report,
        changed: &Report,
    ) -> IndexMap<&'static str, Self> {
        let rising = |key: &'static str, sign: f64| {
            let it = &differences[key];
            let evidence = evidence(&it.label, it.unit, [it.base, it.changed], it.deals > 0);
            (Trend::of(it.clear, sign * it.difference), key, evidence)
        };

        let [before, after] = [base, changed].map(|report| &report.figures[SEAT_GAP]);
        let gaps = [before, after].map(|gap| gap.estimate);
        let is_seat = |key: &str| key.starts_with("seat.") && key.ends_with(".win_rate");
        let is_clear = differences.iter().any(|(key, it)| is_seat(key) && it.clear)
            && (gaps[0].high < gaps[1].low || gaps[1].high < gaps[0].low);
        let is_measured = before.games.min(after.games) > 0;
        let gap = evidence(&before.label, FigureUnit::Share, gaps.map(|it| it.mean), is_measured);
        let fairer = (Trend::of(is_clear, gaps[0].mean - gaps[1].mean), SEAT_GAP, gap);

        // Doubling all points widens the margin, and giving everybody the same points makes it a
        // smaller share of the score. Neither makes a game closer or less close, so both figures
        // must move.
        let mut closer = rising("relative_margin", -1.0);
        if differences["margin"].difference * differences["relative_margin"].difference <= 0.0 {
            closer.0 = Trend::Unclear;
        }
        let by_actions = differences["turns"].deals_changed == 0 && differences["actions"].clear;
        let shorter = rising(if by_actions { "actions" } else { "turns" }, -1.0);
        // If random play wins more often too, the game is only easier.
        // Against careless players a change shows even where random ones always lose, but it takes
        // more deals to show.
        let figure = if differences["against_random"].clear && !differences["skill"].clear
            || base.seats.len() == 1
        {
            "against_random"
        } else {
            "skill"
        };
        let mut skilful = rising(figure, 1.0);
        let easier = differences["won_at_random"].difference / base.seats.len() as f64;
        if differences[figure].estimate().covers(easier) {
            skilful.0 = Trend::Unclear;
        }

        let answers = [fairer, closer, shorter, skilful, rising("variety", 1.0)];
        let quality = |((key, more, _), (trend, figure, evidence))| {
            let question = crate::ruleset::title(more) + "?";
            (key, Self { question, trend, figure, evidence })
        };
        WORDS.into_iter().zip(answers).map(quality).collect()
    }

    /// All the answers in a sentence, and whether any is clear. It calls nothing unchanged that a
    /// sentence on a figure says has changed.
    pub(super) fn sentence(
        qualities: &IndexMap<&'static str, Self>,
        differences: &IndexMap<String, FigureChange>,
    ) -> Option<(String, bool)> {
        let clear = WORDS.iter().filter_map(|&(key, more, less)| match qualities[key].trend {
            Trend::Up => Some(more),
            Trend::Down => Some(less),
            Trend::Unclear => None,
        });
        match list(clear) {
            Some(words) => Some((format!("The game becomes {words}."), true)),
            None => {
                let has_moved = |start: &&str| {
                    differences.iter().any(|(key, it)| {
                        it.clear && key.starts_with(start) && !key.ends_with("mean_score")
                    })
                };
                let steady = FIGURES.iter().filter(|(_, starts)| !starts.iter().any(has_moved));
                let words = Vec::from_iter(steady.map(|(word, _)| (*word).to_owned()));
                let words = (!words.is_empty()).then(|| crate::words::listed(words, "or"))?;
                Some((
                    format!("These deals show no clear change in how {words} the game is."),
                    false,
                ))
            }
        }
    }
}

fn evidence(label: &str, unit: FigureUnit, means: [f64; 2], is_measured: bool) -> String {
    match means.map(|mean| unit.show(mean)) {
        _ if !is_measured => format!("{label}: not measured"),
        [base, changed] => format!("{label}: {base}, then {changed}"),
    }
}
