//! The layout that a card has unless its ruleset says otherwise.

use kurbo::{Point, Rect, Size};

use super::{Card, GOLD, MOST_TRIMMED, Shape, shared_size};
use crate::art::image::Fit;
use crate::art::svg::Svg;
use crate::art::{Align, Colour, Paragraph};

/// The width of the dark border.
const BORDER: f64 = 3.0;
/// Up to so many letters of text are bold.
const FEW_LETTERS: usize = 48;

pub(super) fn draw(svg: &mut Svg, card: Card<'_>) {
    let (inner, radius) = card.outline.inset(BORDER);
    card.draw_blank(svg);
    let mut picture = inner;
    svg.clipped(inner, radius, |svg| {
        if card.has_picture() || !card.has_name() {
            picture.y0 += draw_name(svg, card, inner);
            picture.y1 -= draw_lines(svg, card, picture);
            card.draw_glow(svg, picture);
            if card.art.image.is_some() {
                card.draw_picture(svg, picture, Fit::Trim(MOST_TRIMMED));
            }
        } else {
            draw_without_picture(svg, card, inner);
        }
    });
    if svg.saves_ink {
        card.draw_panel(svg, inner, radius, Colour::WHITE);
    }
    if card.has_picture() || !card.has_name() {
        if card.art.image.is_none() {
            svg.sparingly(|svg| draw_icon(svg, card, picture));
        }
        draw_corners(svg, card, picture);
    }
}

/// The width that text may take, and how far it stays from the top or bottom edge.
fn text_room(card: Card<'_>, inner: Rect) -> (f64, f64) {
    match card.outline.shape {
        Shape::Round => (inner.width() * 0.62, 8.0),
        _ => (inner.width() - 8.0, 0.0),
    }
}

/// Returns the height that the name takes.
fn draw_name(svg: &mut Svg, card: Card<'_>, inner: Rect) -> f64 {
    if !card.has_name() {
        return 0.0;
    }
    let (width, margin) = text_room(card, inner);
    let name = card.name().fit(Size::new(width, 27.0), 17.5, Align::Centre);
    let height = name.height().max(17.0) + margin + 1.5;
    let banner = Rect { y1: inner.y0 + height, ..inner };
    let ink = card.draw_panel(svg, banner.inset((1.0, 1.0, 1.0, 0.0)), 0.0, card.border_colour());
    let rise = if svg.saves_ink { 0.0 } else { BORDER - 0.5 };
    name.draw(svg, Rect { y0: banner.y0 + margin - rise, ..banner }, ink);
    height
}

/// Draws the fields and the text at the foot of `area`, and returns the height that they take.
fn draw_lines(svg: &mut Svg, card: Card<'_>, area: Rect) -> f64 {
    let (mut lines, unit) = (card.bold_lines(FEW_LETTERS), card.outline.unit());
    if lines.is_empty() {
        return 0.0;
    }
    let (width, margin) = text_room(card, area);
    let padding = |size: f64| margin + (7.0 - 0.25 * size).max(3.0);
    // A few words are to be read across a table, and more of them in the hand.
    let is_terse = card.lines().iter().flat_map(Paragraph::letters).count() <= FEW_LETTERS;
    let largest = card.outline.size.height.min(124.0) * if is_terse { 0.145 } else { 0.105 };
    let limit = lines.tidied(lines.limit(width, largest), width);
    let (shares, least) = match (card.has_picture(), card.has_name()) {
        (true, _) => ([(10.0 * unit, 0.58), (4.4 * unit, 0.78)], 0.0),
        (false, true) => ([(10.0 * unit, 0.62), (4.4 * unit, 0.82)], 0.5),
        (false, false) if card.art.value.is_none() && card.art.badges.is_empty() => {
            ([(1.0, 1.0), (0.0, 1.0)], 1.0)
        }
        (false, false) => ([(1.0, 0.74), (0.0, 0.74)], 0.74),
    };
    let size = shared_size(limit, area.height(), shares, |size| {
        lines.height(size, width) + padding(size) + margin
    });
    let size = if is_terse { size } else { lines.tidied(size, width) };
    let block = lines.set(size, width, Align::Centre);
    let mut height = (block.height() + padding(size)).max(least * area.height());
    if card.art.image.is_some() {
        height = height.max(area.height() - card.picture_height(area.width()));
    }
    let panel = Rect { y0: area.y1 - height, ..area };
    card.draw_panel(svg, panel.inset((1.0, 0.0, 1.0, 1.0)), 0.0, Colour::PAPER);
    block.draw(svg, Rect { y1: panel.y1 - margin, ..panel }, Colour::INK);
    height
}

/// The name takes the place of the picture, so that it can be read across a table.
fn draw_without_picture(svg: &mut Svg, card: Card<'_>, inner: Rect) {
    let ink = card.draw_panel(svg, inner.inset(1.0), 0.0, card.art.colour);
    let head = Rect { y1: inner.y1 - draw_lines(svg, card, inner), ..inner };
    let room = match card.outline.shape {
        Shape::Round => head.intersect(inner.inset(-0.15 * inner.width())),
        _ => head.inset(-(5.0_f64).min(head.height() / 12.0)),
    };
    if head == inner {
        card.draw_keyline(svg, card.outline.inset(BORDER + 2.0));
    }
    card.draw_headline(svg, room, ink);
}

fn draw_icon(svg: &mut Svg, card: Card<'_>, picture: Rect) {
    let (art, shape) = (card.art, card.outline.shape);
    let share = if shape == Shape::Round { 0.68 } else { 0.8 };
    // A row of emoji must stay clear of the corners that are in use.
    let corners = shape == Shape::Landscape && art.value.is_some();
    let width = picture.width() * if corners { 0.62 } else { share };
    let size = Size::new(width, width.min(picture.height() * 0.88));
    art.icon.draw(svg, Rect::from_center_size(picture.center(), size), art.colour.darken(0.72));
}

fn draw_corners(svg: &mut Svg, card: Card<'_>, picture: Rect) {
    const BADGE: f64 = 10.5;
    let (art, shape) = (card.art, card.outline.shape);
    let corner = |radius: f64| match shape {
        Shape::Round => Point::new(radius + 5.0, (picture.y0 + radius).max(30.0)),
        _ => picture.origin() + (radius + 1.5, radius + 2.0),
    };
    // Badges overlap rather than run into the text.
    let spare = (picture.y1 - corner(BADGE).y - BADGE).max(0.0);
    let step = (spare / (art.badges.len().max(2) - 1) as f64).min(2.0 * BADGE + 1.0);
    for (row, badge) in art.badges.iter().enumerate() {
        let centre = corner(BADGE) + (0.0, row as f64 * step);
        card.draw_medallion(svg, badge, centre, BADGE, Colour::PAPER);
    }
    if let Some(value) = &art.value {
        let radius = if shape == Shape::Landscape { 15.5 } else { 13.0 };
        let Point { x, y } = corner(radius);
        card.draw_medallion(svg, value, Point::new(2.0 * picture.center().x - x, y), radius, GOLD);
    }
}
