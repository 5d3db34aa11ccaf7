//! The findings as charts. In a comparison, the rules before the change are grey.

use std::collections::BTreeMap;

use egui::{Color32, RichText, Ui};
use egui_plot::{Bar, BarChart, GridInput, GridMark, Line, Plot};
use tilewright::lab::{FigureUnit, Report, Spread};

use crate::model::{Lab, LabRun};
use crate::ui::widgets::{bold, faint};
use crate::ui::{Kit, theme};

const HEIGHT: f32 = 130.0;
const MOST_BARS: i64 = 40;

/// The report on each ruleset, with its colour.
type ChartSides<'a> = [(&'a Report, Color32)];

pub fn show(ui: &mut Ui, run: &LabRun, kit: &mut Kit) {
    let base = run.answer.findings.comparison().map(|comparison| (&comparison.base, theme::FAINT));
    let sides: Vec<_> =
        base.into_iter().chain([(run.answer.findings.report(), theme::GOLD)]).collect();
    let seats = (1..=sides[0].0.seats.len())
        .map(|it| (format!("Seat {it}"), format!("seat.{it}.win_rate")));
    let categories =
        run.ruleset.categories().iter().map(|it| (it.name.clone(), format!("category.{}", it.id)));
    ui.columns_const(|[left, right]| {
        means(left, "Win rate by seat", &seats.collect::<Vec<_>>(), FigureUnit::Share, &sides);
        means(
            right,
            "Points by category",
            &categories.collect::<Vec<_>>(),
            FigureUnit::Number,
            &sides,
        );
    });
    ui.label(faint("Thin lines are 95% intervals. Click a bar below to open one of its games."));
    let spreads =
        [("Scores", "score"), ("Length in actions", "actions"), ("Winning margin", "margin")];
    ui.columns(spreads.len(), |columns| {
        for (ui, (title, key)) in columns.iter_mut().zip(spreads) {
            if let Some(game) = histogram(ui, title, key, &sides) {
                kit.send(Lab::Open(run.answer.findings.report().plan.deal(game)));
            }
        }
    });
}

/// A box with a title, and a chart that stays still under the pointer.
fn chart<R>(
    ui: &mut Ui,
    title: &str,
    sides: &ChartSides<'_>,
    draw: impl FnOnce(&mut Ui, Plot<'static>) -> R,
) -> R {
    let card = theme::card(theme::SIDE).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(bold(title, 14.0));
            for ((_, colour), name) in
                sides.iter().zip(["before", "after"]).filter(|_| sides.len() > 1)
            {
                ui.label(RichText::new(format!("■ {name}")).small().color(*colour));
            }
        });
        let plot = Plot::new(title).height(HEIGHT).show_background(false).show_crosshair(false);
        let plot =
            plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
        draw(
            ui,
            plot.allow_axis_zoom_drag(false)
                .grid_color(theme::CONTROL)
                .y_grid_spacer(round_marks)
                .x_grid_spacer(round_marks)
                .label_formatter(|_| None),
        )
    });
    card.inner
}

/// A bar for each named figure, with its interval.
fn means(
    ui: &mut Ui,
    title: &str,
    rows: &[(String, String)],
    unit: FigureUnit,
    sides: &ChartSides<'_>,
) {
    let (names, count): (Vec<_>, _) =
        (rows.iter().map(|(name, _)| name.clone()).collect(), rows.len());
    let width = 0.7 / sides.len() as f64;
    chart(ui, title, sides, |ui, plot| {
        let plot = plot
            .include_y(0.0)
            .y_axis_min_width(36.0)
            .show_grid([false, true])
            .y_axis_formatter(move |mark, _| tick(unit, mark.value));
        let marks =
            move |_| (0..count).map(|at| GridMark { value: at as f64, step_size: 100.0 }).collect();
        let name = move |mark: GridMark, _: &_| {
            names.get(mark.value as usize).cloned().unwrap_or_default()
        };
        plot.x_grid_spacer(marks).x_axis_formatter(name).show(ui, |plot| {
            for (side, &(report, colour)) in sides.iter().enumerate() {
                let figures = rows.iter().enumerate().filter_map(|(row, (name, key))| {
                    Some((
                        row as f64 - 0.35 + width * (side as f64 + 0.5),
                        name,
                        report.figures.get(key)?,
                    ))
                });
                let bars = figures.clone().map(|(x, name, figure)| {
                    Bar::new(x, figure.estimate.mean).width(width).name(format!("{name}: {figure}"))
                });
                plot.bar_chart(named_bars(bars, colour));
                for (x, _, figure) in figures.filter(|(.., it)| it.estimate.low.is_finite()) {
                    let ends = vec![[x, figure.estimate.low], [x, figure.estimate.high]];
                    plot.line(Line::new("", ends).color(theme::TEXT).width(1.5).allow_hover(false));
                }
            }
        });
    });
}

/// A few round numbers along an axis, all of them labelled.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = (high - low) / 5.0;
    let power = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&it| it >= least)
        .unwrap_or(10.0 * power);
    let values = (0..=5).map(|count| ((low / step).ceil() + f64::from(count)) * step);
    values
        .filter(|&value| value <= high)
        .map(|value| GridMark { value, step_size: high - low })
        .collect()
}

fn tick(unit: FigureUnit, value: f64) -> String {
    match unit {
        FigureUnit::Share => format!("{:.0}%", value * 100.0),
        _ => ((value * 100.0).round() / 100.0 + 0.0).to_string(),
    }
}

fn named_bars(bars: impl Iterator<Item = Bar>, colour: Color32) -> BarChart {
    let filled = bars.map(|bar| bar.fill(colour.gamma_multiply(0.7)).stroke((0.5, colour)));
    BarChart::new("", filled.collect()).element_formatter(Box::new(|bar, _| bar.name.clone()))
}

/// How often each value came up. It gives the number of a game from the bar that was clicked.
fn histogram(ui: &mut Ui, title: &str, key: &str, sides: &ChartSides<'_>) -> Option<u64> {
    let spreads: Vec<_> =
        sides.iter().filter_map(|(it, colour)| Some((it.spreads.get(key)?, *colour))).collect();
    let least = spreads.iter().map(|(spread, _)| spread.quartiles[0]).min()?;
    let most = spreads.iter().map(|(spread, _)| spread.quartiles[4]).max()?;
    let step = (most - least) / MOST_BARS + 1;
    let middle = |bin: i64| (bin * step) as f64 + (step - 1) as f64 / 2.0;
    let clicked = chart(ui, title, sides, |ui, plot| {
        let shown = plot
            .x_axis_formatter(|mark, _| tick(FigureUnit::Number, mark.value))
            .show_axes([true, false])
            .show_grid(false)
            .show(ui, |plot| {
                for &(spread, colour) in &spreads {
                    let bars = bins(spread, step).into_iter().map(|(bin, (count, _))| {
                        let range = if step == 1 {
                            bin.to_string()
                        } else {
                            format!("{} to {}", bin * step, (bin + 1) * step - 1)
                        };
                        Bar::new(middle(bin), count as f64)
                            .width(step as f64)
                            .name(format!("{range}: {count} times"))
                    });
                    plot.bar_chart(named_bars(bars, colour));
                }
                plot.pointer_coordinate()
            });
        let response = shown.response.accessible_name(format!("Chart: {title}"));
        shown.inner.filter(|_| response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
    })?;
    let distance = |bin: i64| (middle(bin) - clicked.x).abs();
    let nearest = bins(spreads.last()?.0, step)
        .into_iter()
        .min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    nearest.map(|(_, (_, game))| game)
}

/// For each run of `step` values: how often it came up, and a game that had it.
fn bins(spread: &Spread, step: i64) -> BTreeMap<i64, (u64, u64)> {
    let mut bins = BTreeMap::new();
    for bar in &spread.bars {
        bins.entry(bar.value.div_euclid(step)).or_insert((0, bar.game)).0 += bar.count;
    }
    bins
}
