//! The layout of a trading card, for rules that run to several sentences.

use kurbo::{Rect, Size};

use super::{Card, Shape};
use crate::art::svg::Svg;
use crate::art::text::{Block, Paragraph, Span, Style};
use crate::art::{Align, Colour};

// In hundredths of the card's shorter side.
const TITLE: f64 = 18.0;
const GAP: f64 = 1.5;
const PADDING: f64 = 3.0;
const RADIUS: f64 = 2.0;

pub(super) fn draw(svg: &mut Svg, card: Card<'_>) {
    let unit = card.outline.unit();
    card.draw_blank(svg);
    let whole = card.outline.safe_area().inset(1.5 * unit);
    let title = Rect { y1: whole.y0 + TITLE * unit, ..whole };
    draw_title(svg, card, title);
    let mut rest = Rect { y0: title.y1 + GAP * unit, ..whole };
    // A wide card has its picture beside the words.
    let is_beside = card.has_picture() && card.outline.shape == Shape::Landscape;
    if is_beside {
        let window = Rect { x1: rest.x0 + rest.width() * 0.4, ..rest };
        draw_window(svg, card, window);
        rest.x0 = window.x1 + GAP * unit;
    }
    let has_window = card.has_picture() && !is_beside;
    let (width, padding) = (rest.width() - 2.0 * PADDING * unit, PADDING * unit);
    let room = rest.height() * if has_window { 0.66 } else { 1.0 };
    let has_text = !card.design.text.iter().all(Paragraph::is_blank);

    // Alone on a card, the fields have a line each. Above a text, they share one.
    let (lines, facts) = if has_text {
        (&card.design.text, joined(&card.design.fields))
    } else {
        (&card.design.fields, Vec::new())
    };
    let facts = Block::fit(
        &facts,
        Size::new(width, room * 0.3),
        card.text_setting(5.7 * unit, Align::Left, false),
    );
    let strip = if facts.height() > 0.0 { facts.height() + padding } else { 0.0 };
    let setting =
        card.text_setting(if card.has_picture() { 6.8 } else { 9.5 } * unit, Align::Left, false);
    let text = Block::fit(lines, Size::new(width, room - strip - 2.0 * padding), setting);

    if has_window {
        let needed = strip + text.height() + 2.0 * padding;
        let panel =
            if text.height() > 0.0 { needed.max(rest.height() * 0.4) + GAP * unit } else { 0.0 };
        draw_window(svg, card, Rect { y1: rest.y1 - panel, ..rest });
        rest.y0 = rest.y1 - panel + GAP * unit;
    }
    if rest.height() > 0.0 {
        svg.clipped(rest, RADIUS * unit, |svg| {
            svg.rect(rest, 0.0, Colour::PAPER);
            let band = Rect { y1: rest.y0 + strip, ..rest };
            let tint = card.art.colour.lighten(0.6);
            svg.rect(band, 0.0, tint);
            facts.draw(svg, band.inflate(-padding, 0.0), tint.ink());
            text.hang(svg, Rect { y0: band.y1, ..rest }.inset(-padding), Colour::INK);
        });
    }
}

fn draw_title(svg: &mut Svg, card: Card<'_>, bar: Rect) {
    let unit = card.outline.unit();
    svg.rect(bar, RADIUS * unit, card.art.colour);
    let room = card.draw_medallions(svg, bar.inset(-unit));
    let room = Rect { x0: bar.x0 + PADDING * unit, x1: room.x1 - unit, ..room };
    let name = Block::fit(&card.name(), room.size(), card.title_setting(9.0 * unit, Align::Left));
    name.draw(svg, room, card.art.colour.ink());
}

fn draw_window(svg: &mut Svg, card: Card<'_>, window: Rect) {
    svg.clipped(window, RADIUS * card.outline.unit(), |svg| {
        card.draw_glow(svg, window);
        card.draw_picture(svg, window);
    });
}

/// Several lines as one, with dots between them.
fn joined(lines: &[Paragraph]) -> Vec<Paragraph> {
    let dot = Span::Letters(" · ".to_owned(), Style::default());
    vec![Paragraph(lines.iter().map(|line| line.0.clone()).collect::<Vec<_>>().join(&dot))]
}
