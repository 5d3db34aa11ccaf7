//! The small labels that show the variables of a card, cell or zone.

use kurbo::{Point, Rect};

use super::svg::Svg;
use super::text::TextLine;
use super::{Colour, Icon};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tag {
    pub icon: Icon,
    pub text: String,
}

/// Draws them in a row along the foot of a picture of this size.
pub(super) fn draw(svg: &mut Svg, tags: &[Tag], [width, height]: [f32; 2]) {
    let (width, height) = (f64::from(width), f64::from(height));
    let long = (width * 0.9 / tags.len() as f64).min(52.0);
    for (tag, index) in tags.iter().zip(0..) {
        let along = f64::from(index) - (tags.len() - 1) as f64 / 2.0;
        let centre = Point::new(width / 2.0 + along * long, height - 26.0);
        let mut area = Rect::from_center_size(centre, (long, long * 0.56));
        svg.rect(area, area.height() / 2.0, Colour::INK);
        area = area.inset(-long * 0.03);
        svg.rect(area, area.height() / 2.0, Colour::PAPER);
        area = area.inset(-long * 0.05);
        if tag.icon != Icon::None {
            let side = area.height();
            let left = if tag.text.is_empty() { centre.x - side / 2.0 } else { area.x0 };
            tag.icon.draw(svg, Rect::from_origin_size((left, area.y0), (side, side)), Colour::INK);
            area.x0 += side;
        }
        TextLine::label(&tag.text).fill(svg, area, Colour::INK);
    }
}
