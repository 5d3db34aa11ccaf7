//! The answers to the lab's questions, as a dot and a bar for each estimate.

use egui::{Color32, Grid, Sense, Ui, pos2, vec2};
use tilewright::lab::{Estimate, FigureUnit, Findings, WinRateCost};

use crate::ui::theme;
use crate::ui::widgets::{faint, section};

const BAR: egui::Vec2 = vec2(520.0, 16.0);
const MOST_ROWS: usize = 24;

type IntervalRow = (String, Estimate);

/// The least and the most that a column of bars spans.
pub struct Scale(f64, f64);

impl Scale {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let widen = |Self(least, most), it: f64| Self(least.min(it), most.max(it));
        values.filter(|it| it.is_finite()).fold(Self(f64::MAX, f64::MIN), widen)
    }

    /// An estimate as a dot and a bar, with a line at `mark`.
    pub fn bar(&self, ui: &mut Ui, estimate: Estimate, mark: Option<f64>, colour: Color32) {
        let (rect, _) = ui.allocate_exact_size(BAR, Sense::hover());
        let share = |value: f64| ((value - self.0) / (self.1 - self.0).max(1e-9)).clamp(0.0, 1.0);
        let x = |value: f64| rect.left() + rect.width() * share(value) as f32;
        let ends = [estimate.low, estimate.mean, estimate.high];
        let [low, mean, high] = ends.map(|end| pos2(x(end), rect.center().y));
        if let Some(mark) = mark {
            ui.painter().vline(x(mark), rect.y_range().expand(6.0), (1.0, theme::FAINT));
        }
        ui.painter().line_segment([low, high], (5.0, colour.gamma_multiply(0.45)));
        ui.painter().circle_filled(mean, 4.5, colour);
    }
}

/// Shows the charts of a question, or says that these findings answer none.
pub fn show(ui: &mut Ui, findings: &Findings) -> bool {
    let row = |name: &str, it: Estimate| (name.to_owned(), it);
    if let Some(strength) = findings.strength() {
        chart(ui, "Win rate lost without a component", costs(strength.components.values()), 0.0);
        chart(ui, "Win rate lost without an action", costs(strength.actions.values()), 0.0);
    } else if let Some(found) = findings.strategies() {
        let all = found.strategies.values().chain([&found.balanced]);
        let rows: Vec<_> = all.map(|it| row(&it.name, it.win_rate)).collect();
        let even = rows.iter().map(|(_, it)| it.mean).sum::<f64>() / rows.len() as f64;
        chart(ui, "Win rate by favourite category", highest_first(rows), even);
    } else if let parts @ [_, _, ..] = findings.by_players() {
        let gaps = parts.iter().map(Findings::report).filter_map(|report| {
            let gap = report.figures.get("seat_gap").filter(|gap| gap.games > 0)?;
            Some(row(&format!("{} players", report.seats.len()), gap.estimate))
        });
        chart(ui, "The gap between the seats' win rates", gaps.collect(), 0.0);
    } else {
        return false;
    }
    true
}

fn costs<'a>(costs: impl Iterator<Item = &'a WinRateCost>) -> Vec<IntervalRow> {
    let offered = costs.filter(|cost| cost.offered > 0);
    highest_first(
        offered
            .map(|it| (it.name.clone(), Estimate { mean: it.cost, low: it.low, high: it.high }))
            .collect(),
    )
}

fn highest_first(mut rows: Vec<IntervalRow>) -> Vec<IntervalRow> {
    rows.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    rows
}

/// An interval that leaves out `mark` is gold.
fn chart(ui: &mut Ui, title: &str, rows: Vec<IntervalRow>, mark: f64) {
    if rows.is_empty() {
        return;
    }
    let scale = Scale::of(rows.iter().flat_map(|(_, it)| [it.low, it.high]).chain([mark]));
    section(ui, title, |ui| {
        Grid::new(title).spacing([16.0, 0.0]).show(ui, |ui| {
            for (name, estimate) in rows.iter().take(MOST_ROWS) {
                ui.label(name);
                let is_clear = !(estimate.low..=estimate.high).contains(&mark);
                scale.bar(
                    ui,
                    *estimate,
                    Some(mark),
                    if is_clear { theme::GOLD } else { theme::FAINT },
                );
                ui.label(FigureUnit::Share.show_estimate(*estimate));
                ui.end_row();
            }
        });
        let mark = FigureUnit::Share.show(mark);
        ui.label(faint(format!("The line is at {mark}. A gold bar is clearly to one side of it.")));
    });
}
