//! The figures as rows of words, for a terminal or a page.

use indexmap::IndexMap;

use super::{Comparison, Figure, FigureChange, FigureUnit, GameQuality, Report, SEAT_GAP, Usage};
use crate::lab::Spread;
use crate::ruleset::title;

/// Figures that are worded and rounded for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportTable {
    /// The title of each column. The first is the title of the table.
    pub header: Vec<String>,
    /// Each row, with its name first.
    pub rows: Vec<Vec<String>>,
    /// Whether it is a long list that a brief account can do without.
    pub is_detail: bool,
}

impl ReportTable {
    pub(in crate::lab) fn new(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&title| title.to_owned()).collect();
        Self { header, rows: rows.collect(), is_detail: false }
    }

    fn detail(self) -> Self {
        Self { is_detail: true, ..self }
    }
}

impl Report {
    pub(super) fn tables(&self) -> Vec<ReportTable> {
        let notable = self.notable.iter().map(|(name, deal)| vec![title(name), deal.arguments()]);
        vec![
            self.players_table(),
            self.scores_table(),
            self.games_table(),
            usage_table("Scoring rules", &self.scoring_rules),
            usage_table("Components", &self.components).detail(),
            ReportTable::new(&["Games to look at", "Arguments for play"], notable),
        ]
    }

    fn players_table(&self) -> ReportTable {
        let seats = (1..=self.seats.len()).map(|it| (format!("Seat {it}"), format!("seat.{it}")));
        let bots = self.bots.keys().filter(|_| self.bots.len() > 1);
        // A win that all share is a fraction for each seat, which says nothing that `all_win` does not.
        let columns =
            [("Win rate", "win_rate"), ("Unshared wins", "sole_wins"), ("Score", "mean_score")];
        let columns = &columns[if self.is_cooperative() { 2 } else { 0 }..];
        let row = |(name, key)| {
            let figure = |(_, id): &(&str, &str)| self.figures.get(&format!("{key}.{id}"));
            let cells = columns.iter().map(figure).map(|it| it.map(ToString::to_string));
            [name].into_iter().chain(cells.map(Option::unwrap_or_default)).collect()
        };
        let rows = seats.chain(bots.map(|bot| (bot.clone(), format!("bot.{bot}")))).map(row);
        let header: Vec<_> = ["Players"].into_iter().chain(columns.iter().map(|it| it.0)).collect();
        ReportTable::new(&header, rows)
    }

    fn scores_table(&self) -> ReportTable {
        let categories = self.spreads.keys().filter(|key| key.starts_with("category."));
        let keys = categories.map(|key| (key.as_str(), key.as_str()));
        let row = |(figure, spread): (&str, &str)| {
            let (figure, spread) = (&self.figures[figure], &self.spreads[spread]);
            let Spread { deviation, quartiles: [least, lower, _, upper, most], .. } = spread;
            let name = figure.label.strip_prefix("The score for ").unwrap_or("Total");
            let ranges = [format!("{lower} to {upper}"), format!("{least} to {most}")];
            let cells = [name.to_owned(), figure.to_string(), FigureUnit::Number.show(*deviation)];
            cells.into_iter().chain(ranges).collect()
        };
        let rows = keys.chain([("mean_score", "score")]).map(row);
        ReportTable::new(&["Points", "Mean", "Deviation", "Middle half", "Range"], rows)
    }

    fn games_table(&self) -> ReportTable {
        let course = ["turns", "actions", "margin", "relative_margin", "lead_changes", "decided"];
        let endings = [
            "variety",
            "early_leader",
            "skill",
            SEAT_GAP,
            "ties",
            "all_win",
            "none_win",
            "cut_off",
        ];
        let figures = course.into_iter().chain(endings).map(|key| &self.figures[key]);
        let order = self
            .figures
            .iter()
            .filter(|(key, _)| key.starts_with("order.") && self.is_telling(key));
        let figures = figures.chain(order.map(|(_, figure)| figure));
        let row = |figure: &Figure| vec![figure.label.clone(), figure.to_string()];
        ReportTable::new(&["Games", "Mean"], figures.filter(|figure| figure.games > 0).map(row))
    }
}

fn usage_table(heading: &str, usages: &IndexMap<String, Usage>) -> ReportTable {
    let row = |usage: &Usage| {
        let wins = usage.win_rate.map(|rate| FigureUnit::Share.show_estimate(rate));
        let [in_play, used] =
            [usage.in_play, usage.used].map(|it| FigureUnit::Share.show_estimate(it));
        vec![usage.name.clone(), in_play, used, wins.unwrap_or_default()]
    };
    ReportTable::new(
        &[heading, "In play", "A player has it", "Win rate with it"],
        usages.values().map(row),
    )
}

impl Comparison {
    pub(super) fn tables(&self) -> Vec<ReportTable> {
        let table = |heading, is_main: bool| {
            let belongs = |(key, difference): &(&String, &FigureChange)| {
                let is_minor = key.starts_with("component.") && !difference.clear;
                difference.deals > 0 && is_main == (self.base.is_telling(key) && !is_minor)
            };
            let rows = self.differences.iter().filter(belongs).map(|(_, it)| difference_row(it));
            ReportTable::new(&[heading, "Base", "Changed", "Difference", "Clear?"], rows)
        };
        let row = |it: &GameQuality| {
            vec![it.question.clone(), it.trend.answer().into(), it.evidence.clone()]
        };
        let header = ["Is it better?", "Answer", "Figure"];
        vec![
            ReportTable::new(&header, self.qualities.values().map(row)),
            table("Figure", true),
            table("Other figures", false).detail(),
        ]
    }
}

fn difference_row(difference: &FigureChange) -> Vec<String> {
    let FigureChange { label, unit, base, changed, clear, .. } = difference;
    let verdict = if *clear { "yes" } else { "no" };
    vec![
        label.clone(),
        unit.show(*base),
        unit.show(*changed),
        difference.to_string(),
        verdict.into(),
    ]
}
