//! Charts as inline SVG. Their colours come from the page's style sheet.

use maud::{Markup, html};

use super::FigureUnit;
use crate::lab::{Estimate, Spread};

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 220.0;
/// The room for numbers beside and below a plot.
const MARGIN: f64 = 56.0;
const ROW: f64 = 27.0;
const LINE: f64 = 12.0;
const NAME_WIDTH: f64 = 210.0;
const NAME_CHARS: usize = 32;
const MOST_BARS: i128 = 40;
/// The number of line colours in the style sheet.
const COLOURS: usize = 6;

/// Maps values to positions.
#[derive(Clone, Copy)]
struct Scale {
    values: [f64; 2],
    pixels: [f64; 2],
}

impl Scale {
    /// A scale that takes in all the finite ones of `values`, with a little room to spare.
    fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let ends = values.filter(|value| value.is_finite()).map(|value| [value, value]);
        let [low, high] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let spare = if high > low { (high - low) * 0.04 } else { 0.5 };
        Self { values: [low - spare, high + spare], pixels }
    }

    fn at(self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.pixels);
        let part = ((value - low) / (high - low)).clamp(0.0, 1.0);
        ((from + (to - from) * part) * 10.0).round() / 10.0
    }

    /// A few round values on it.
    fn ticks(self) -> impl Iterator<Item = f64> {
        let [low, high] = self.values;
        let rough = (high - low) / 5.0;
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * power);
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |it| it as f64 * step)
    }
}

fn tick_text(value: f64, unit: FigureUnit) -> String {
    let tidy = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    match unit {
        FigureUnit::Number => tidy(value).to_string(),
        FigureUnit::Share => format!("{}%", tidy(value * 100.0)),
    }
}

fn frame(title: &str, height: f64, content: &Markup) -> Markup {
    html! {
        figure {
            figcaption { (title) }
            svg viewBox=(format!("0 0 {WIDTH} {height}")) role="img" aria-label=(title) { (content) }
        }
    }
}

fn grid_across(x: Scale, unit: FigureUnit, bottom: f64) -> Markup {
    html! {
        @for tick in x.ticks() {
            line.grid x1=(x.at(tick)) x2=(x.at(tick)) y1="0" y2=(bottom) {}
            text.middle x=(x.at(tick)) y=(bottom + 16.0) { (tick_text(tick, unit)) }
        }
    }
}

fn ends(estimate: &Estimate) -> [f64; 3] {
    [estimate.low, estimate.mean, estimate.high]
}

/// A name on one line or two, cut short if it is longer still.
fn wrapped(name: &str) -> Vec<String> {
    let end = |text: &str| text.char_indices().nth(NAME_CHARS).map(|(end, _)| end);
    let Some(full) = end(name) else { return vec![name.to_owned()] };
    let (first, rest) = name.split_at(name[..full].rfind(' ').unwrap_or(full));
    let rest = rest.trim_start();
    vec![first.to_owned(), end(rest).map_or(rest.to_owned(), |end| format!("{}…", &rest[..end]))]
}

/// A dot and a bar for each named estimate, and a dashed line at `mark`.
pub fn intervals(title: &str, rows: &[(String, Estimate)], unit: FigureUnit, mark: f64) -> Markup {
    let values = rows.iter().flat_map(|(_, estimate)| ends(estimate)).chain([mark]);
    let (x, bottom) = (Scale::around(values, [NAME_WIDTH, WIDTH - 16.0]), ROW * rows.len() as f64);
    let content = html! {
        (grid_across(x, unit, bottom))
        line.mark x1=(x.at(mark)) x2=(x.at(mark)) y1="0" y2=(bottom) {}
        @for (row, (name, estimate)) in rows.iter().enumerate() {
            @let y = ROW * (row as f64 + 0.5);
            g.c0 {
                title { (name) ": " (unit.show_estimate(*estimate)) }
                @let lines = wrapped(name);
                @for (index, line) in lines.iter().enumerate() {
                    @let down = LINE * (index as f64 - (lines.len() - 1) as f64 / 2.0);
                    text.end x=(NAME_WIDTH - 8.0) y=(y + 4.0 + down) { (line) }
                }
                line.range x1=(x.at(estimate.low)) x2=(x.at(estimate.high)) y1=(y) y2=(y) {}
                circle cx=(x.at(estimate.mean)) cy=(y) r="4" {}
            }
        }
    };
    html! { @if !rows.is_empty() { (frame(title, bottom + 24.0, &content)) } }
}

/// How often each value came up.
pub fn histogram(title: &str, spread: &Spread) -> Markup {
    let [least, .., most] = spread.quartiles.map(i128::from);
    let width = (most - least).max(0) / MOST_BARS + 1;
    let mut bins = std::collections::BTreeMap::<i128, f64>::new();
    for bar in &spread.bars {
        *bins.entry(i128::from(bar.value).div_euclid(width) * width).or_default() +=
            bar.count as f64;
    }
    let edges = |from: i128| [from as f64 - 0.5, (from + width) as f64 - 0.5];
    let x = Scale::around(bins.keys().copied().flat_map(edges), [16.0, WIDTH - 16.0]);
    let (tallest, bottom) = (bins.values().copied().fold(1.0, f64::max), HEIGHT - 70.0);
    let content = html! {
        (grid_across(x, FigureUnit::Number, bottom))
        @for (&from, count) in &bins {
            @let ([left, right], height) = (edges(from).map(|it| x.at(it)), (bottom * count / tallest).ceil());
            rect.c0 x=(left) y=(bottom - height) width=((right - left - 1.0).max(1.0).round()) height=(height) {
                title { (from) @if width > 1 { " to " (from + width - 1) } ": " (count) }
            }
        }
    };
    html! { @if !bins.is_empty() { (frame(title, bottom + 24.0, &content)) } }
}

/// One line of a chart: its name, and its estimate at each step where it has one.
pub struct ChartLine {
    pub name: String,
    pub estimates: Vec<Option<Estimate>>,
}

/// Lines of estimates over named steps.
pub fn lines(title: &str, steps: &[String], lines: &[ChartLine], unit: FigureUnit) -> Markup {
    let values = lines.iter().flat_map(|line| line.estimates.iter().flatten()).flat_map(ends);
    let y = Scale::around(values, [HEIGHT - 24.0, 8.0]);
    let x = Scale::around((0..steps.len()).map(|step| step as f64), [MARGIN, WIDTH - 16.0]);
    let content = html! {
        @for tick in y.ticks() {
            line.grid x1=(MARGIN) x2=(WIDTH - 16.0) y1=(y.at(tick)) y2=(y.at(tick)) {}
            text.end x=(MARGIN - 6.0) y=(y.at(tick) + 4.0) { (tick_text(tick, unit)) }
        }
        @for (step, name) in steps.iter().enumerate().step_by(steps.len() / 17 + 1) {
            text.middle x=(x.at(step as f64)) y=(HEIGHT - 6.0) { (name) }
        }
        @for (index, line) in lines.iter().enumerate() {
            g class=(format!("c{}", index % COLOURS)) { (curve(line, x, y, unit)) }
        }
    };
    html! {
        div {
            (frame(title, HEIGHT, &content))
            @for (index, line) in lines.iter().enumerate().filter(|_| lines.len() > 1) {
                span class=(format!("key c{}", index % COLOURS)) { "● " (line.name) } " "
            }
        }
    }
}

fn curve(line: &ChartLine, x: Scale, y: Scale, unit: FigureUnit) -> Markup {
    let placed = line.estimates.iter().enumerate();
    let placed: Vec<_> =
        placed.filter_map(|(step, it)| Some((x.at(step as f64), (*it)?))).collect();
    let points: Vec<_> = placed.iter().map(|(x, it)| format!("{x},{}", y.at(it.mean))).collect();
    html! {
        polyline points=(points.join(" ")) {}
        @for (x, estimate) in placed {
            line.range x1=(x) x2=(x) y1=(y.at(estimate.low)) y2=(y.at(estimate.high)) {}
            circle cx=(x) cy=(y.at(estimate.mean)) r="4" {
                title { (line.name) " " (unit.show_estimate(estimate)) }
            }
        }
    }
}
