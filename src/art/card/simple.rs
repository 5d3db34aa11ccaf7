//! The layouts of playing cards and of party games.

use kurbo::{Point, Rect, Size};

use super::Card;
use crate::art::svg::{Svg, put};
use crate::art::text::{Block, Line, Paragraph};
use crate::art::{Align, Colour};

pub(super) fn playing(svg: &mut Svg, card: Card<'_>) {
    let (art, unit, safe) = (card.art, card.outline.unit(), card.outline.safe_area());
    // A pale colour is darkened until it can be read on white.
    let ink = if art.colour.ink() == Colour::INK { art.colour.darken(0.45) } else { art.colour };
    card.draw_blank(svg);
    let (edge, radius) = card.outline.inset(3.5 * unit);
    svg.rect(edge, radius, art.colour.lighten(0.5));
    svg.rect(edge.inset(-0.6 * unit), radius, Colour::WHITE);

    let is_name_short = art.name.chars().count() <= 2;
    let index = art.value.as_ref().or(Some(&art.name).filter(|_| is_name_short));
    let corner = Rect::from_origin_size(safe.origin(), (16.0 * unit, 17.0 * unit));
    let Point { x, y } = safe.center();
    for turn in [0, 180] {
        put!(svg, r#"<g transform="rotate({turn} {x:.2} {y:.2})">"#);
        let typeface = card.title_setting(0.0, Align::Centre).typeface;
        index
            .iter()
            .for_each(|it| Line::set(&Paragraph::plain(it), typeface).fill(svg, corner, ink));
        let below = corner.center() + (0.0, if index.is_some() { 15.0 * unit } else { 0.0 });
        art.icon.draw(svg, Rect::from_center_size(below, (13.0 * unit, 13.0 * unit)), ink);
        put!(svg, "</g>");
    }

    let mut middle = safe.inflate(-18.0 * unit, 0.0);
    if !art.badges.is_empty() {
        let bare = crate::art::CardArt { value: None, ..art.clone() };
        Card { art: &bare, ..card }
            .draw_medallions(svg, Rect { y1: safe.y0 + 12.0 * unit, ..safe });
        middle.y0 += 13.0 * unit;
    }
    if index != Some(&art.name) {
        let name = Block::fit(
            &card.name(),
            Size::new(middle.width(), 20.0 * unit),
            card.title_setting(9.0 * unit, Align::Centre),
        );
        name.hang(svg, middle, ink);
        middle.y0 += name.height();
    }
    let room =
        Size::new(middle.width(), middle.height() * if card.has_picture() { 0.5 } else { 1.0 });
    let text = Block::fit(&card.lines(), room, card.text_setting(6.0 * unit, Align::Centre, false));
    let top = if card.has_picture() { middle.y1 - text.height() } else { middle.y0 };
    text.draw(svg, Rect { y0: top, ..middle }, Colour::INK);
    let picture = Rect { y1: top, ..middle }.inflate(0.0, -2.0 * unit);
    match art.image {
        Some(_) => card.draw_picture(svg, picture),
        None => art.icon.draw(svg, picture, ink),
    }
}

pub(super) fn words(svg: &mut Svg, card: Card<'_>) {
    let (unit, ink) = (card.outline.unit(), card.art.colour.ink());
    let safe = card.outline.safe_area().inset(-2.0 * unit);
    card.draw_blank(svg);
    let foot = Rect { y0: safe.y1 - 14.0 * unit, ..safe };
    let mut label = card.draw_medallions(svg, foot);
    if card.has_picture() {
        card.draw_picture(svg, foot.with_size((foot.height(), foot.height())));
        label.x0 += foot.height() + 2.0 * unit;
    }
    // A card with nothing but a name has that for its words.
    let (mut words, name) = (card.lines(), card.name());
    if words.iter().all(Paragraph::is_blank) {
        words = name.into();
    } else {
        Block::fit(&name, label.size(), card.title_setting(6.0 * unit, Align::Left))
            .draw(svg, label, ink);
    }
    let room = Rect { y1: foot.y0 - 2.0 * unit, ..safe };
    Block::fit(&words, room.size(), card.text_setting(11.0 * unit, Align::Left, true))
        .hang(svg, room, ink);
}
