//! The layouts of playing cards and of party games.

use kurbo::{Point, Rect, Size};

use super::{Card, MOST_TRIMMED};
use crate::art::image::Fit;
use crate::art::svg::{Svg, put};
use crate::art::text::TextLine;
use crate::art::{Align, Colour, Icon};

pub(super) fn playing(svg: &mut Svg, card: Card<'_>) {
    let (art, unit, safe) = (card.art, card.outline.unit(), card.outline.safe_area());
    // A pale colour is darkened until it can be read on white.
    let ink = if art.colour.ink() == Colour::INK { art.colour.darken(0.45) } else { art.colour };
    card.draw_blank(svg);
    let (edge, radius) = card.outline.inset(3.5 * unit);
    svg.frame(edge, radius, art.colour.lighten(0.5), 0.6 * unit);

    let is_name_short = art.name.chars().count() <= 2;
    let index = art.value.as_ref().or(Some(&art.name).filter(|_| is_name_short));
    let corner = Rect::from_origin_size(safe.origin(), (16.0 * unit, 17.0 * unit));
    let Point { x, y } = safe.center();
    for turn in [0, 180] {
        put!(svg, r#"<g transform="rotate({turn} {x:.2} {y:.2})">"#);
        if let Some(index) = index {
            TextLine::label_in(index, card.title_typeface()).fill(svg, corner, ink);
        }
        let below = corner.center() + (0.0, if index.is_some() { 15.0 * unit } else { 0.0 });
        art.icon.draw(svg, Rect::from_center_size(below, (13.0 * unit, 13.0 * unit)), ink);
        put!(svg, "</g>");
    }

    let has_corners = index.is_some() || art.icon != Icon::None;
    let mut middle = safe.inflate(if has_corners { -18.0 } else { -2.0 } * unit, 0.0);
    if !art.badges.is_empty() {
        let bare = crate::art::CardArt { value: None, ..art.clone() };
        Card { art: &bare, ..card }
            .draw_medallions(svg, Rect { y1: safe.y0 + 12.0 * unit, ..safe });
        middle.y0 += 13.0 * unit;
    }
    let lines = card.prose(&card.lines());
    if lines.is_empty() && !card.has_picture() {
        let largest = if is_name_short { 50.0 } else { 18.0 } * unit;
        let room = safe.inflate(-2.0 * unit, -19.0 * unit);
        return card.name().fit(room.size(), largest, Align::Centre).draw(svg, room, ink);
    } else if index != Some(&art.name) {
        let room = Size::new(middle.width(), 22.0 * unit);
        let name = card.name().fit(room, 11.0 * unit, Align::Centre);
        name.hang(svg, middle, ink);
        middle.y0 += name.height();
    }
    let (share, largest) = if card.has_picture() { (0.55, 7.0) } else { (0.95, 10.0) };
    let room = Size::new(middle.width(), middle.height() * share);
    let is_bare = lines.is_empty() && art.image.is_none();
    let text = lines.fit(room, largest * unit, Align::Centre);
    let top = if card.has_picture() { middle.y1 - text.height() } else { middle.y0 };
    text.draw(svg, Rect { y0: top, ..middle }, Colour::INK);
    let mut picture = Rect { y1: top, ..middle }.inflate(0.0, -2.0 * unit);
    // Where there is room, the rank is repeated large enough to be read across a table.
    if let Some(index) = index.filter(|_| is_bare) {
        let rank = Rect { y1: picture.center().y, ..picture };
        TextLine::label_in(index, card.title_typeface()).fill(svg, rank, ink);
        picture.y0 = rank.y1;
    }
    match art.image {
        Some(_) => card.draw_picture(svg, picture, Fit::Trim(MOST_TRIMMED)),
        None => svg.sparingly(|svg| art.icon.draw(svg, picture, ink)),
    }
}

pub(super) fn words(svg: &mut Svg, card: Card<'_>) {
    let unit = card.outline.unit();
    let safe = card.outline.safe_area().inset(-2.0 * unit);
    card.draw_blank(svg);
    let (edge, radius) = card.outline.inset(3.5 * unit);
    let ink = card.draw_panel(svg, edge, radius, card.art.colour);
    let foot = Rect { y0: safe.y1 - 14.0 * unit, ..safe };
    let mut label = card.draw_medallions(svg, foot);
    if card.has_picture() {
        card.draw_picture(
            svg,
            foot.with_size((foot.height(), foot.height())),
            Fit::Trim(MOST_TRIMMED),
        );
        label.x0 += foot.height() + 2.0 * unit;
    }
    // A card with nothing but a name has that for its words.
    let (mut words, mut largest) = (card.bold_lines(usize::MAX), 13.0);
    if words.is_empty() {
        (words, largest) = (card.name(), 20.0);
    } else {
        card.name().fit(label.size(), 7.5 * unit, Align::Left).draw(svg, label, ink);
    }
    let room = Rect { y1: foot.y0 - 2.0 * unit, ..safe };
    words.fit(room.size(), largest * unit, Align::Left).hang(svg, room, ink);
}
