//! One HTML file that needs no script, font or network.

use indexmap::IndexMap;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::charts::{ChartLine, histogram, intervals, lines};
use super::player_counts::{FIGURES, PlayerCounts};
use super::strength::ranked;
use super::{
    Comparison, FigureUnit, Findings, FindingsBody, Report, ReportTable, Strategies, Strength,
    Usage,
};
use crate::lab::{Estimate, Sweep};
use crate::words::count;

/// The most components in a chart: those whose holders win most surely more, or less.
const MOST_CHARTED: usize = 16;

impl Findings {
    /// A self-contained page with the summary, charts and every table.
    pub fn html(&self) -> String {
        let notes: Vec<_> =
            [self.played().to_owned()].into_iter().chain(self.notes().to_vec()).collect();
        page(&self.report().rules.name, self.summary(), &notes, &self.charts(), &self.tables())
    }

    fn charts(&self) -> Markup {
        match &self.body {
            _ if !self.has_figures() => html! {},
            FindingsBody::Simulation(report) => report.charts(),
            FindingsBody::Comparison(comparison) => comparison.charts(),
            FindingsBody::Strength(strength) => strength.charts(),
            FindingsBody::Strategies(strategies) => strategies.chart(),
            FindingsBody::PlayerCounts(counts) => counts.charts(),
        }
    }
}

impl Strength {
    fn charts(&self) -> Markup {
        let chart = |title, costs| {
            let rows = ranked(costs).into_iter().map(|it| (it.name.clone(), it.estimate()));
            intervals(title, &rows.collect::<Vec<_>>(), FigureUnit::Share, 0.0)
        };
        html! {
            (chart("Win rate lost without a component", &self.components))
            (chart("Win rate lost without an action", &self.actions))
        }
    }
}

impl Strategies {
    fn chart(&self) -> Markup {
        let rows: Vec<_> = self.ranked().iter().map(|it| (it.name.clone(), it.win_rate)).collect();
        let even = rows.iter().map(|(_, rate)| rate.mean).sum::<f64>() / rows.len() as f64;
        intervals("Win rate by favourite category", &rows, FigureUnit::Share, even)
    }
}

impl PlayerCounts {
    fn charts(&self) -> Markup {
        let steps: Vec<_> = self.players.iter().map(|&it| count(it as u64, "player")).collect();
        let chart = |key: &str| {
            let figures = self.by_players.iter().map(|part| &part.report().figures[key]);
            let first = figures.clone().find(|figure| figure.games > 0)?;
            let estimates = figures.map(|it| (it.games > 0).then_some(it.estimate)).collect();
            Some(lines(
                &first.label,
                &steps,
                &[ChartLine { name: String::new(), estimates }],
                first.unit,
            ))
        };
        html! { @for chart in FIGURES.into_iter().filter_map(chart) { (chart) } }
    }
}

impl Sweep {
    /// A self-contained page with a chart of each figure.
    pub fn html(&self) -> String {
        let charts = html! { @for (key, label) in &self.figures { (self.chart(key, label)) } };
        page(&self.rules.name, &self.summary(), &[], &charts, &[self.table()])
    }

    /// The first setting runs across, and each value of the second has a line.
    fn chart(&self, key: &str, label: &str) -> Markup {
        let Some((across, others)) = self.axes.split_first() else { return html! {} };
        let names = others.first().map_or_else(
            || vec![String::new()],
            |axis| axis.values.iter().map(|value| format!("{} = {value}", axis.key)).collect(),
        );
        let line = |(index, name): (usize, &String)| {
            let points = self.points.iter().skip(index).step_by(names.len());
            let estimates = points.map(|point| point.measured(key).map(|it| it.estimate));
            ChartLine { name: name.clone(), estimates: estimates.collect() }
        };
        let figure = self.points.iter().find_map(|point| point.measured(key));
        lines(
            &format!("{label}, against {}", across.key),
            &across.values.iter().map(ToString::to_string).collect::<Vec<_>>(),
            &names.iter().enumerate().map(line).collect::<Vec<_>>(),
            figure.map_or(FigureUnit::Number, |figure| figure.unit),
        )
    }
}

impl Report {
    fn charts(&self) -> Markup {
        let rows = |wanted: fn(&str) -> bool| -> Vec<_> {
            let figures =
                self.figures.iter().filter(|(key, _)| wanted(key) && self.is_telling(key));
            figures.map(|(_, figure)| (figure.label.clone(), figure.estimate)).collect()
        };
        let even = self.even_rate();
        let standouts = standouts(&self.components, even);
        html! {
            @if self.is_cooperative() {
                (intervals("Wins together", &rows(|key| key == "all_win"), FigureUnit::Share, 0.0))
            }
            (intervals("Win rates", &rows(|key| key.ends_with(".win_rate")), FigureUnit::Share, even))
            (intervals("Points by category", &rows(|key| key.starts_with("category.")), FigureUnit::Number, 0.0))
            @if let Some(skill) = &self.skill {
                @let row = (format!("The {} bot", skill.bot), skill.win_rate);
                (intervals("Skill: win rate among random players", &[row], FigureUnit::Share, skill.random_win_rate))
            }
            @if let Some(decided) = Some(&self.figures["decided"]).filter(|it| it.games > 0) {
                @let row = ("Share of the turns".to_owned(), decided.estimate);
                (intervals("When the winner takes the lead for good", &[row], FigureUnit::Share, 1.0))
            }
            (histogram("Scores", &self.spreads["score"]))
            (histogram("Actions in a game", &self.spreads["actions"]))
            (histogram("Winning margins", &self.spreads["margin"]))
            (intervals("Win rate of those who had a component", &standouts, FigureUnit::Share, even))
        }
    }
}

/// The components whose holders' win rates lie most surely away from `even`, highest first.
fn standouts(usages: &IndexMap<String, Usage>, even: f64) -> Vec<(String, Estimate)> {
    let mut rows: Vec<_> =
        usages.values().filter_map(|it| Some((it.name.clone(), it.win_rate?))).collect();
    let sureness = |rate: &Estimate| (rate.mean - even).abs() / (rate.high - rate.low);
    rows.sort_by(|a, b| sureness(&b.1).total_cmp(&sureness(&a.1)));
    rows.truncate(MOST_CHARTED);
    rows.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    rows
}

impl Comparison {
    fn charts(&self) -> Markup {
        let chart = |title, unit, wanted: fn(&str) -> bool| {
            let shown = self.differences.iter().filter(|(key, it)| it.deals > 0 && wanted(key));
            let shown =
                shown.filter(|(key, _)| *key == "relative_margin" || self.base.is_telling(key));
            let rows = shown.map(|(_, it)| (it.label.clone(), it.estimate()));
            intervals(title, &rows.collect::<Vec<_>>(), unit, 0.0)
        };
        let is_points = |key: &str| key == "mean_score" || key.starts_with("category.");
        let is_course = |key: &str| ["turns", "margin", "lead_changes", "variety"].contains(&key);
        let is_suspense = |key: &str| ["relative_margin", "decided", "skill"].contains(&key);
        html! {
            (chart("Change in points", FigureUnit::Number, is_points))
            (chart("Change in win rates", FigureUnit::Share, |key| key.ends_with(".win_rate")))
            (chart("Change in the course of a game", FigureUnit::Number, is_course))
            (chart("Change in closeness and skill", FigureUnit::Share, is_suspense))
            (histogram("Scores under the base rules", &self.base.spreads["score"]))
            (histogram("Scores under the changed rules", &self.changed.spreads["score"]))
        }
    }
}

fn page(
    title: &str,
    summary: &[String],
    notes: &[String],
    charts: &Markup,
    tables: &[ReportTable],
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) ": balance report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                ul { @for sentence in summary { li { (sentence) } } }
                @for note in notes { p { (note) } }
                div.charts { (charts) }
                @for figures in tables {
                    @match figures.header.first().filter(|_| figures.is_detail) {
                        Some(heading) => details { summary { (heading) } (table(figures)) },
                        None => (table(figures)),
                    }
                }
                footer { "Brackets and bars are 95% intervals. Bots played these games; people may play otherwise." }
            }
        }
    };
    page.into_string()
}

fn table(table: &ReportTable) -> Markup {
    html! {
        table {
            tr { @for title in &table.header { th scope="col" { (title) } } }
            @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
        }
    }
}
