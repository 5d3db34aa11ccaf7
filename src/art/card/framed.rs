//! The layout of a trading card, for rules that run to several sentences.

use kurbo::Rect;

use super::{Card, MOST_TRIMMED, Shape, shared_size};
use crate::art::image::Fit;
use crate::art::svg::Svg;
use crate::art::text::{Emphasis, Paragraph, Prose, TextSpan};
use crate::art::{Align, Colour};

// In hundredths of the card's shorter side.
const TITLE: f64 = 18.0;
const GAP: f64 = 1.5;
const PADDING: f64 = 3.5;
const RADIUS: f64 = 2.2;
/// About 8 points on a poker card. Before words become smaller, all else gives way.
const SMALL: f64 = 4.4;

pub(super) fn draw(svg: &mut Svg, card: Card<'_>) {
    let unit = card.outline.unit();
    card.draw_blank(svg);
    let whole = card.outline.safe_area().inset(2.0 * unit);
    let above = |area: Rect, panel: f64| Rect { y1: area.y1 - panel - GAP * unit, ..area };
    if !card.has_picture() {
        // The name takes the room that the words leave.
        let has_title = card.has_name() || card.art.value.is_some() || !card.art.badges.is_empty();
        let most = if has_title { 1.0 - (TITLE + GAP) * unit / whole.height() } else { 1.0 };
        let least = if has_title { most.min(0.68) } else { 1.0 };
        let shares = [(8.0 * unit, least), (SMALL * unit, most)];
        let panel = draw_words(svg, card, whole, shares, least * whole.height());
        let title = panel.map_or(whole, |panel| above(whole, panel));
        if has_title || panel.is_none() {
            let ink = card.draw_panel(svg, title, RADIUS * unit, card.art.colour);
            if panel.is_none() {
                card.draw_keyline(svg, (title.inset(-GAP * unit), unit));
            }
            let margin = (title.height() / 14.0).min(PADDING * unit);
            card.draw_headline(svg, title.inflate(-4.0 * unit, -margin), ink);
        }
        return;
    }
    let mut window = Rect { y0: whole.y0 + draw_title(svg, card, whole), ..whole };
    if card.outline.shape == Shape::Landscape {
        // A wide card has its picture beside the words.
        let beside = Rect { x0: window.x0 + window.width() * 0.42, ..window };
        if draw_words(svg, card, beside, [(1.0, 1.0), (0.0, 1.0)], beside.height()).is_some() {
            window.x1 = beside.x0 - GAP * unit;
        }
    } else {
        let spare = window.height() - GAP * unit - card.picture_height(window.width());
        let least = spare.max(0.3 * window.height());
        let share = (least / window.height()).max(0.42);
        let shares = [(7.0 * unit, share), (SMALL * unit, share.max(0.76))];
        if let Some(panel) = draw_words(svg, card, window, shares, least) {
            window = above(window, panel);
        }
    }
    svg.clipped(window, RADIUS * unit, |svg| {
        card.draw_glow(svg, window);
        card.draw_picture(svg, window, Fit::Trim(MOST_TRIMMED));
    });
}

/// Draws the bar with the name at the top of `area`, and returns the height that it takes.
fn draw_title(svg: &mut Svg, card: Card<'_>, area: Rect) -> f64 {
    if !card.has_name() && card.art.value.is_none() && card.art.badges.is_empty() {
        return 0.0;
    }
    let unit = card.outline.unit();
    let bar = Rect { y1: area.y0 + TITLE * unit, ..area };
    let ink = card.draw_panel(svg, bar, RADIUS * unit, card.art.colour);
    let room = card.draw_medallions(svg, bar.inset(-1.2 * unit));
    let room = Rect { x0: bar.x0 + PADDING * unit, x1: room.x1 - 2.0 * unit, ..room };
    card.name().fit(room.size(), 10.5 * unit, Align::Left).draw(svg, room, ink);
    (TITLE + GAP) * unit
}

/// Draws any fields and text in a panel at the foot of `area`, and returns its height.
fn draw_words(
    svg: &mut Svg,
    card: Card<'_>,
    area: Rect,
    shares: [(f64, f64); 2],
    least_height: f64,
) -> Option<f64> {
    let (unit, design) = (card.outline.unit(), card.design);
    let (padding, width) = (PADDING * unit, area.width() - 2.0 * PADDING * unit);
    let largest = if card.has_picture() { 8.0 } else { 9.5 } * unit;
    let sized = |fields: &[Paragraph], text: &[Paragraph]| {
        let mut words =
            PanelWords { fields: card.prose(fields), text: card.prose(text), width, unit };
        let limit = words.limit(largest);
        let size =
            shared_size(limit, area.height(), shares, |size| words.heights(size).iter().sum());
        (words, size)
    };
    // Alone on a card, the fields are its text.
    let has_text = !design.text.iter().all(Paragraph::is_blank);
    let fields = Vec::from_iter(design.fields.iter().map(with_bold_heading));
    let (mut words, mut size) =
        if has_text { sized(&joined(&fields), &design.text) } else { sized(&[], &fields) };
    if words.text.is_empty() {
        return None;
    }
    // Fields that do not fit on one line have a line each, unless that costs too much room.
    if design.fields.len() > 1 && !words.fields.is_unwrapped(words.size_of_fields(size), width) {
        let stacked = sized(&fields, &design.text);
        if stacked.1 >= 0.8 * size && stacked.1 >= size.min(1.2 * SMALL * unit) {
            (words, size) = stacked;
        }
    }
    if !has_text {
        size = words.text.tidied(size, width);
    }
    let [band, text] = words.heights(size);
    let panel = Rect { y0: area.y1 - (band + text).max(least_height), ..area };
    let band = Rect { y1: panel.y0 + band, ..panel };
    card.draw_panel(svg, panel, RADIUS * unit, Colour::PAPER);
    // The words line up like the name, except that many lines are easier to read from the left.
    let is_short = words.text.height(size, width) < 7.0 * size;
    let align = if is_short && !card.has_picture() { Align::Centre } else { Align::Left };
    if !words.fields.is_empty() {
        let mut ink = Colour::INK;
        svg.clipped(panel, RADIUS * unit, |svg| {
            ink = card.draw_panel(svg, band, 0.0, card.art.colour.lighten(0.68));
        });
        let size = words.size_of_fields(size);
        words.fields.set(size, width, align).draw(svg, band.inflate(-padding, 0.0), ink);
    }
    let body = Rect { y0: band.y1, ..panel }.inset(-padding);
    words.text.set(size, width, align).draw(svg, body, Colour::INK);
    Some(panel.height())
}

/// The band of fields and the text below it, which grow and shrink together.
struct PanelWords {
    fields: Prose,
    text: Prose,
    width: f64,
    unit: f64,
}

impl PanelWords {
    fn limit(&self, largest: f64) -> f64 {
        self.text.limit(self.width, largest)
    }

    /// The fields are smaller than the text, until that is small itself.
    fn size_of_fields(&self, text: f64) -> f64 {
        let size = (0.8 * text).max(SMALL * self.unit).min(text).min(7.0 * self.unit);
        self.fields.limit(self.width, size)
    }

    fn heights(&mut self, size: f64) -> [f64; 2] {
        let padding = PADDING * self.unit;
        let fields = self.fields.height(self.size_of_fields(size), self.width);
        let band = if self.fields.is_empty() { 0.0 } else { fields + padding };
        [band, self.text.height(size, self.width) + 2.0 * padding]
    }
}

/// A line such as "Range: 2" with its part up to the colon in bold.
fn with_bold_heading(line: &Paragraph) -> Paragraph {
    let mut spans = line.0.clone();
    if let Some(TextSpan::Letters(letters, emphasis)) = spans.first_mut()
        && let Some(colon) = letters.find(": ")
    {
        let heading = letters.drain(..=colon).collect();
        let heading = TextSpan::Letters(heading, Emphasis { bold: true, ..*emphasis });
        spans.insert(0, heading);
    }
    Paragraph(spans)
}

/// Several lines as one, with dots between them. A short one is not broken.
fn joined(lines: &[Paragraph]) -> Vec<Paragraph> {
    const SHORT: usize = 20;
    let kept_whole = |line: &Paragraph| {
        let mut spans = line.0.clone();
        for span in spans.iter_mut().filter(|_| line.letters().count() <= SHORT) {
            if let TextSpan::Letters(letters, _) = span {
                *letters = letters.replace(' ', "\u{a0}");
            }
        }
        spans
    };
    let dot = TextSpan::Letters("\u{a0}· ".to_owned(), Emphasis::default());
    vec![Paragraph(Vec::from_iter(lines.iter().map(kept_whole)).join(&dot))]
}
