//! The layout that a card has unless its ruleset says otherwise.

use kurbo::{Point, Rect, Size};

use super::{Card, GOLD, Shape};
use crate::art::svg::Svg;
use crate::art::text::Block;
use crate::art::{Align, Colour};

/// The width of the dark border.
const BORDER: f64 = 3.0;

pub(super) fn draw(svg: &mut Svg, card: Card<'_>) {
    let (inner, radius) = card.outline.inset(BORDER);
    card.draw_blank(svg);
    let mut picture = inner;
    svg.clipped(inner, radius, |svg| {
        card.draw_glow(svg, inner);
        if card.art.image.is_some() {
            card.draw_picture(svg, inner);
        }
        picture.y0 += draw_name(svg, card, inner);
        picture.y1 -= draw_lines(svg, card, inner);
    });
    if card.art.image.is_none() {
        draw_icon(svg, card, picture);
    }
    draw_corners(svg, card, picture);
}

/// The width that text may take, and how far it stays from the top or bottom edge.
fn text_room(card: Card<'_>, inner: Rect) -> (f64, f64) {
    match card.outline.shape {
        Shape::Round => (inner.width() * 0.62, 8.0),
        _ => (inner.width() - 6.0, 0.0),
    }
}

/// Returns the height that the name takes.
fn draw_name(svg: &mut Svg, card: Card<'_>, inner: Rect) -> f64 {
    if card.art.name.trim().is_empty() {
        return 0.0;
    }
    let (width, margin) = text_room(card, inner);
    let name =
        Block::fit(&card.name(), Size::new(width, 27.0), card.title_setting(17.5, Align::Centre));
    let height = name.height() + margin + 1.0;
    let banner = Rect { y1: inner.y0 + height, ..inner };
    svg.rect(banner.inflate(1.0, 0.0), 0.0, card.border_colour());
    name.draw(svg, Rect { y0: banner.y0 + margin - 2.0, ..banner }, card.border_colour().ink());
    height
}

/// Returns the height that the lines take.
fn draw_lines(svg: &mut Svg, card: Card<'_>, inner: Rect) -> f64 {
    let (width, margin) = text_room(card, inner);
    let room = Size::new(width, inner.height() * 0.43 - 2.0 * margin);
    let largest = inner.height().min(124.0) * 0.15;
    let block = Block::fit(&card.lines(), room, card.text_setting(largest, Align::Centre, true));
    if block.height() == 0.0 {
        return 0.0;
    }
    let height = block.height() + margin + 3.0;
    let panel = Rect { y0: inner.y1 - height, ..inner };
    svg.rect(panel, 0.0, Colour::PAPER);
    block.draw(svg, Rect { y1: panel.y1 - margin, ..panel }, Colour::INK);
    height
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
