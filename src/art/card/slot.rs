//! A place for words in a designer's own layout, and the box that a text there belongs in.

use kurbo::{Affine, Point, Rect, Size};
use resvg::usvg::roxmltree::Node;
use resvg::usvg::{self, Paint, TextAnchor};

use super::Card;
use crate::art::image::{flowed, xml};
use crate::art::svg::{Svg, put};
use crate::art::text::{Paragraph, Prose, TextSpan};
use crate::art::{Align, Colour};

#[derive(Debug)]
pub(super) struct TemplateSlot {
    /// Its words, with their braces.
    pub source: String,
    /// From its own coordinates to the file's.
    transform: Affine,
    area: Rect,
    /// Whether the words hang from the top of `area`, and do not lie halfway down it.
    hangs: bool,
    /// Whether a rectangle was named after it.
    pub has_named_box: bool,
    largest: f64,
    colour: Colour,
    align: Align,
    is_bold: bool,
    is_italic: bool,
}

/// A text of the drawing as the renderer has placed it, in its own coordinates.
pub(super) struct DrawnText<'a> {
    span: &'a usvg::TextSpan,
    transform: Affine,
    anchor: Point,
    align: Align,
    size: f64,
    bounds: Rect,
    /// The part of the page that is safe from the cut.
    page: Rect,
    /// The bounds of each shape that it is written on, the smallest first.
    grounds: Vec<Rect>,
}

impl<'a> DrawnText<'a> {
    pub fn new(text: &'a usvg::Text, shapes: &[Rect], extent: Size) -> Option<Self> {
        let chunk = text.chunks().first()?;
        let (span, transform) = (chunk.spans().first()?, to_affine(text.abs_transform()));
        let [x, y] = [chunk.x(), chunk.y()].map(|it| f64::from(it.unwrap_or(0.0)));
        let (size, bounds) = (f64::from(span.font_size().get()), to_rect(text.bounding_box()));
        let own = |area: Rect| transform.inverse().transform_rect_bbox(area);
        let page = own(extent.to_rect().inset(-0.06 * extent.min_side()));
        let middle = Point::new(bounds.center().x, y - 0.35 * size);
        let grounds = shapes.iter().map(|&shape| own(shape));
        let mut grounds = Vec::from_iter(
            grounds.filter(|it| it.contains(middle) && it.size().min_side() >= 0.9 * size),
        );
        grounds.sort_by(|a, b| a.area().total_cmp(&b.area()));
        let align = match chunk.anchor() {
            TextAnchor::Start => Align::Left,
            TextAnchor::Middle => Align::Centre,
            TextAnchor::End => Align::Right,
        };
        let anchor = Point::new(x, y);
        page.is_finite().then_some(Self {
            span,
            transform,
            anchor,
            align,
            size,
            bounds,
            page,
            grounds,
        })
    }

    /// Whether it lies in the middle of a box, as far as another font can tell.
    fn is_centred_in(&self, area: Rect) -> bool {
        let off = (self.bounds.center().x - area.center().x).abs();
        off < 0.15 * self.bounds.width().min(area.width())
    }

    /// The smallest shape that is a box for a placeholder, and not an ornament behind it.
    fn ground(&self) -> Option<Rect> {
        let spans = |it: Rect| it.x0 <= self.bounds.x0 + 0.1 && self.bounds.x1 - self.size <= it.x1;
        self.grounds.iter().copied().find(|&it| spans(it) || self.is_centred_in(it))
    }

    /// How to squeeze fixed words back into their box if another font has made them too long for
    /// it, in the coordinates of the file.
    pub fn squeeze(&self, fonts: &usvg::fontdb::Database) -> Option<Affine> {
        let is_present = |family: &usvg::FontFamily| {
            let names = fonts.faces().flat_map(|face| &face.families);
            matches!(family, usvg::FontFamily::Named(name) if names.map(|it| &it.0).any(|it| it == name))
        };
        if self.span.font().families().iter().any(is_present) {
            return None;
        }
        let Point { x, y } = self.anchor;
        let holds_it =
            |it: &Rect| (it.x0..it.x1).contains(&x) && it.width() > self.bounds.width() / 2.0;
        let area = self.grounds.iter().copied().find(holds_it)?;
        let padding = 0.3 * self.size;
        let shares = [(area.x0, self.bounds.x0, padding), (area.x1, self.bounds.x1, -padding)];
        let overflows =
            shares.into_iter().filter(|(edge, end, inwards)| (end - edge) * inwards < 0.0);
        let share = overflows
            .map(|(edge, end, inwards)| (edge + inwards - x) / (end - x))
            .reduce(f64::min)?;
        // Letters bear being a fifth narrower. Beyond that they become smaller too.
        let own = Affine::translate((x, y))
            * Affine::scale_non_uniform(share, (share / 0.8).min(1.0))
            * Affine::translate((-x, -y));
        (share > 0.3).then(|| self.transform * own * self.transform.inverse())
    }
}

impl TemplateSlot {
    pub fn of_text(node: Node<'_, '_>, text: &DrawnText<'_>) -> Self {
        let source = Vec::from_iter(xml::content(node).split_whitespace()).join(" ");
        let (size, font) = (text.size, text.span.font());
        let (area, align, hangs) = match flowed::frame(node).filter(|it| !it.is_zero_area()) {
            Some(frame) => {
                let align = flowed::alignment(node.first_element_child().unwrap_or(node));
                let align = if align == Align::Left { text.align } else { align };
                (padded(frame, size), align, frame.height() > 2.5 * size)
            }
            None => {
                let (area, align) = room_beside(node, text, is_prose(&source));
                (area, align, is_prose(&source))
            }
        };
        let colour = match text.span.fill().map(usvg::Fill::paint) {
            Some(Paint::Color(it)) => Colour([it.red, it.green, it.blue]),
            _ => Colour::INK,
        };
        Self {
            source,
            transform: text.transform,
            area,
            hangs,
            has_named_box: false,
            largest: size,
            colour,
            align,
            is_bold: font.weight() >= 600,
            is_italic: font.style() != usvg::FontStyle::Normal,
        }
    }

    pub fn of_box(source: String, area: Rect, extent: Size) -> Self {
        let is_prose = is_prose(&source);
        let (align, share) = if is_prose { (Align::Left, 0.06) } else { (Align::Centre, 0.1) };
        let mut slot = Self {
            source,
            transform: Affine::IDENTITY,
            area,
            hangs: false,
            has_named_box: true,
            largest: share * extent.min_side(),
            colour: Colour::INK,
            align,
            is_bold: !is_prose,
            is_italic: false,
        };
        slot.put_in(area);
        slot
    }

    pub fn put_in(&mut self, area: Rect) {
        self.area = padded(self.transform.inverse().transform_rect_bbox(area), self.largest);
        (self.hangs, self.has_named_box) = (self.source == "{text}", true);
    }

    pub fn draw(&self, svg: &mut Svg, card: Card<'_>, placed: Affine, words: &[Paragraph]) {
        // The words are set in the card's units, so that their size can be judged.
        let transform = placed * self.transform;
        let scale = transform.determinant().abs().sqrt();
        let (area, largest) = (self.area.scale_from_origin(scale), self.largest * scale);
        let mut words = words.to_vec();
        for span in words.iter_mut().flat_map(|paragraph| &mut paragraph.0) {
            if let TextSpan::Letters(_, emphasis) = span {
                emphasis.italic ^= self.is_italic;
            }
        }
        let design = card.design;
        let fonts = if self.source == "{name}" { &design.title_fonts } else { &design.text_fonts };
        let prose = Prose::new(&words, card.typeface(fonts, self.is_bold));
        let block = prose.fit(area.size(), largest, self.align);
        let colour = match self.colour {
            _ if svg.saves_ink => Colour::INK,
            super::template::STAND_IN => card.art.colour,
            colour => colour,
        };
        let [a, b, c, d, e, f] = transform.pre_scale(1.0 / scale).as_coeffs();
        put!(svg, r#"<g transform="matrix({a:.4} {b:.4} {c:.4} {d:.4} {e:.2} {f:.2})">"#);
        if self.hangs {
            block.hang(svg, area, colour);
        } else {
            block.draw(svg, area, colour);
        }
        put!(svg, "</g>");
    }
}

fn is_prose(source: &str) -> bool {
    matches!(source, "{text}" | "{fields}")
}

fn padded(area: Rect, size: f64) -> Rect {
    area.inset(-(0.3 * size).min(area.size().min_side() / 10.0))
}

/// The room for a placeholder that has no frame: as far as the edges of the shape that it is
/// written on, or the margin of the card.
fn room_beside(node: Node<'_, '_>, text: &DrawnText<'_>, is_prose: bool) -> (Rect, Align) {
    let (Point { mut x, y }, size, mut align) = (text.anchor, text.size, text.align);
    let ground = text.ground();
    let mut room = ground.map_or(text.page, |it| padded(it, size));
    // A shape that is all of the card is no reason to write up to its edge.
    if room.width() > text.page.width() && room.height() > text.page.height() {
        room = text.page;
    }
    if let Some(width) =
        xml::property(node, "inline-size").and_then(flowed::number).filter(|it| *it > 0.0)
    {
        room.x0 = x - align.share() * width;
        room.x1 = room.x0 + width;
    } else if align == Align::Left && text.is_centred_in(room) {
        // Illustrator saves a centred text as if it started where its first letter happens to be.
        (align, x) = (Align::Centre, room.center().x);
    }
    let reach = (x - room.x0).min(room.x1 - x).max(size / 2.0);
    let (x0, x1) = match align {
        Align::Left => (x, room.x1.max(x + size)),
        Align::Right => (room.x0.min(x - size), x),
        Align::Centre => (x - reach, x + reach),
    };
    // One line has its baseline where that of the placeholder is.
    let (y0, line) = (y - 1.08 * size, y + 0.36 * size);
    let area = if is_prose {
        Rect::new(x0, y - size, x1, room.y1.max(line))
    } else {
        Rect::new(x0, y0, x1, line)
    };
    (area, align)
}

pub(super) fn to_affine(it: usvg::Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

pub(super) fn to_rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
