//! A designer's own layout: an SVG file with placeholders.
//!
//! A text with braces in it is a slot, and lends its place, size and colour to the card's words.
//! A rectangle that is named after a slot is the box that they wrap in. Both are measured by the
//! renderer, so that any transform and style holds.

use std::hash::{DefaultHasher, Hash, Hasher};

use kurbo::{Affine, Rect, Size};
use resvg::usvg::roxmltree::Node;
use resvg::usvg::{self, Paint, TextAnchor, Tree};

use super::Card;
use crate::art::image::drawing::{self, Drawing};
use crate::art::image::xml::{self, Splice};
use crate::art::image::{self, Fit};
use crate::art::svg::{Svg, put};
use crate::art::text::{Block, Paragraph, Span};
use crate::art::{Align, ArtError, CardSize, Colour};

/// The name of the rectangle that the image or the icon fills.
const PICTURE: &str = "picture";
/// Whatever has this colour takes the card's.
const STAND_IN: [&str; 2] = ["#ff00ff", "#FF00FF"];
const MOST_SLOTS: usize = 100;

#[derive(Debug)]
pub(crate) struct Template {
    /// Derived from the file, so that templates are quick to compare.
    id: u64,
    extent: Size,
    /// The size that the file gives itself, or else that of a poker card's width.
    pub size: Option<CardSize>,
    /// The drawing without its slots: what lies under the picture, and what lies over it.
    layers: [Option<String>; 2],
    picture: Option<Rect>,
    slots: Vec<TemplateSlot>,
}

#[derive(Debug)]
struct TemplateSlot {
    /// Its words, with their braces.
    source: String,
    /// From its own coordinates to the file's.
    transform: Affine,
    area: Rect,
    /// Whether `area` is a box, and not a line from which the words hang.
    is_boxed: bool,
    largest: f64,
    colour: Colour,
    align: Align,
    is_bold: bool,
    is_italic: bool,
}

impl Template {
    /// `is_slot` says which names a rectangle may have.
    pub fn new(bytes: &[u8], is_slot: impl Fn(&str) -> bool) -> Result<Self, ArtError> {
        let source = Drawing::new(bytes)?.text;
        let document = xml::parse(&source)?;
        let texts = document
            .descendants()
            .filter(|it| it.has_tag_name("text") && has_braces(&xml::content(*it)));
        let texts: Vec<_> = texts.take(MOST_SLOTS).collect();
        let boxes = document.descendants().filter(|it| it.has_tag_name("rect"));
        let boxes =
            boxes.filter_map(|it| Some((it, names(it).find(|it| *it == PICTURE || is_slot(it))?)));
        let boxes: Vec<_> = boxes.take(MOST_SLOTS).collect();

        let marked: Vec<_> =
            texts.iter().copied().chain(boxes.iter().map(|(node, _)| *node)).collect();
        let tree = drawing::parse(&xml::spliced(
            &source,
            marked.iter().map(|node| marker(*node)).collect(),
        ))?;
        let extent = Size::new(tree.size().width().into(), tree.size().height().into());
        let mut slots: Vec<_> =
            texts.iter().filter_map(|&node| TemplateSlot::of_text(node, &tree, extent)).collect();
        let mut picture = None;
        for (node, name) in boxes {
            let Some(area) = measured(node, &tree).map(|it| to_rect(it.abs_bounding_box())) else {
                continue;
            };
            let source = format!("{{{name}}}");
            match slots.iter_mut().find(|slot| slot.source == source && !slot.is_boxed) {
                _ if name == PICTURE => picture = Some((node, area)),
                Some(slot) => slot.put_in(area),
                None => slots.push(TemplateSlot::of_box(source, area, extent)),
            }
        }

        let layer = |others: Vec<Node<'_, '_>>| {
            let gone = texts.iter().map(Node::range).chain(others.iter().map(Node::range));
            Some(xml::spliced(&source, gone.map(|span| (span, String::new())).collect()))
        };
        let layers = match picture {
            Some((node, _)) => [layer(drawn_beside(node, true)), layer(drawn_beside(node, false))],
            None => [layer(Vec::new()), None],
        };
        let mut hasher = DefaultHasher::new();
        (bytes, slots.iter().map(|slot| &slot.source).collect::<Vec<_>>()).hash(&mut hasher);
        let size = printed_size(document.root_element(), extent);
        Ok(Self {
            id: hasher.finish(),
            extent,
            size,
            layers,
            picture: picture.map(|it| it.1),
            slots,
        })
    }

    /// The words of each slot, with their braces.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().map(|slot| slot.source.as_str())
    }

    pub fn has_picture(&self) -> bool {
        self.picture.is_some()
    }

    /// Covers the card with the drawing, and fills each slot with its `words`.
    pub(super) fn draw(&self, svg: &mut Svg, card: Card<'_>, words: &[Vec<Paragraph>]) {
        let size = card.outline.size;
        let scale = (size.width / self.extent.width).max(size.height / self.extent.height);
        let placed =
            Affine::scale(scale).then_translate((size - self.extent * scale).to_vec2() / 2.0);
        let [under, over] = self.layers.each_ref().map(|layer| {
            let colour = card.art.colour.to_string();
            layer
                .clone()
                .map(|text| STAND_IN.iter().fold(text, |text, it| text.replace(it, &colour)))
        });
        under.iter().for_each(|text| image::draw(svg, text.as_bytes(), size.to_rect(), Fit::Cover));
        self.picture
            .iter()
            .for_each(|&area| card.draw_picture(svg, placed.transform_rect_bbox(area)));
        over.iter().for_each(|text| image::draw(svg, text.as_bytes(), size.to_rect(), Fit::Cover));
        for (slot, words) in self.slots.iter().zip(words) {
            slot.draw(
                svg,
                card,
                placed,
                if slot.source == "{text}" { &card.design.text } else { words },
            );
        }
    }
}

impl TemplateSlot {
    fn of_text(node: Node<'_, '_>, tree: &Tree, extent: Size) -> Option<Self> {
        let usvg::Node::Text(text) = measured(node, tree)? else { return None };
        let (chunk, ts) = (text.chunks().first()?, text.abs_transform());
        let span = chunk.spans().first()?;
        let transform = Affine::new([ts.sx, ts.ky, ts.kx, ts.sy, ts.tx, ts.ty].map(f64::from));
        let [x, y] = [chunk.x(), chunk.y()].map(|it| f64::from(it.unwrap_or(0.0)));
        let largest = f64::from(span.font_size().get());
        // Its words may run as far as the margin of the card.
        let page = transform
            .inverse()
            .transform_rect_bbox(extent.to_rect().inset(-0.06 * extent.min_side()));
        let (align, x0, x1) = match chunk.anchor() {
            TextAnchor::Start => (Align::Left, x, page.x1.max(x + largest)),
            TextAnchor::End => (Align::Right, page.x0.min(x - largest), x),
            TextAnchor::Middle => {
                let reach = (x - page.x0).min(page.x1 - x).max(largest);
                (Align::Centre, x - reach, x + reach)
            }
        };
        let source = xml::content(node).split_whitespace().collect::<Vec<_>>().join(" ");
        let (y0, line) = (y - 0.95 * largest, y + 0.46 * largest);
        let y1 = if matches!(&*source, "{text}" | "{fields}") { page.y1.max(line) } else { line };
        let colour = match span.fill().map(usvg::Fill::paint) {
            Some(Paint::Color(it)) => Colour([it.red, it.green, it.blue]),
            _ => Colour::INK,
        };
        let (is_bold, is_italic) =
            (span.font().weight() >= 600, span.font().style() != usvg::FontStyle::Normal);
        let area = Rect { x0, y0, x1, y1 };
        let slot = Self {
            source,
            transform,
            area,
            is_boxed: false,
            largest,
            colour,
            align,
            is_bold,
            is_italic,
        };
        Some(slot).filter(|slot| slot.area.is_finite())
    }

    fn of_box(source: String, area: Rect, extent: Size) -> Self {
        let is_prose = matches!(&*source, "{text}" | "{fields}");
        let (align, share) = if is_prose { (Align::Left, 0.06) } else { (Align::Centre, 0.1) };
        let (transform, largest, colour) =
            (Affine::IDENTITY, share * extent.min_side(), Colour::INK);
        let mut slot = Self {
            source,
            transform,
            area,
            is_boxed: true,
            largest,
            colour,
            align,
            is_bold: !is_prose,
            is_italic: false,
        };
        slot.put_in(area);
        slot
    }

    fn put_in(&mut self, area: Rect) {
        let area = self.transform.inverse().transform_rect_bbox(area);
        (self.area, self.is_boxed) =
            (area.inset(-(0.3 * self.largest).min(area.size().min_side() / 10.0)), true);
    }

    fn draw(&self, svg: &mut Svg, card: Card<'_>, placed: Affine, words: &[Paragraph]) {
        // The words are set in the card's units, so that their size can be judged.
        let transform = placed * self.transform;
        let scale = transform.determinant().abs().sqrt();
        let (area, largest) = (self.area.scale_from_origin(scale), self.largest * scale);
        let mut words = words.to_vec();
        for span in words.iter_mut().flat_map(|paragraph| &mut paragraph.0) {
            if let Span::Letters(_, style) = span {
                style.italic ^= self.is_italic;
            }
        }
        let mut setting = match &*self.source {
            "{name}" => card.title_setting(largest, self.align),
            _ => card.text_setting(largest, self.align, false),
        };
        setting.typeface.is_heavy = self.is_bold;
        let block = Block::fit(&words, area.size(), setting);
        let [a, b, c, d, e, f] = transform.pre_scale(1.0 / scale).as_coeffs();
        put!(svg, r#"<g transform="matrix({a:.4} {b:.4} {c:.4} {d:.4} {e:.2} {f:.2})">"#);
        match self.is_boxed && self.source != "{text}" {
            true => block.draw(svg, area, self.colour),
            false => block.hang(svg, area, self.colour),
        }
        put!(svg, "</g>");
    }
}

fn has_braces(text: &str) -> bool {
    text.split_once('{').is_some_and(|(_, rest)| rest.contains('}'))
}

/// The label and the id of an element, as drawing programs write them.
fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let named = node.attributes().filter(|it| matches!(it.name(), "label" | "id" | "data-name"));
    let names: Vec<_> = named.map(|it| it.value().trim_matches(['{', '}', ' '])).collect();
    names.into_iter()
}

/// Wraps an element in a group by which it is found once the renderer has placed it.
fn marker(node: Node<'_, '_>) -> Splice {
    let markup = &node.document().input_text()[node.range()];
    (node.range(), format!(r#"<g id="{}">{markup}</g>"#, marker_id(node)))
}

fn marker_id(node: Node<'_, '_>) -> String {
    format!("tilewright-slot-{}", node.id().get())
}

fn measured<'a>(node: Node<'_, '_>, tree: &'a Tree) -> Option<&'a usvg::Node> {
    let mut found = tree.node_by_id(&marker_id(node))?;
    while let usvg::Node::Group(group) = found {
        found = group.children().first()?;
    }
    Some(found)
}

/// The shapes that are drawn after an element, or else before it and itself.
fn drawn_beside<'a, 'i>(node: Node<'a, 'i>, after: bool) -> Vec<Node<'a, 'i>> {
    const SHAPES: &str =
        "g a svg switch use image text path rect circle ellipse line polyline polygon";
    let siblings = node
        .ancestors()
        .filter(|it| it.parent_element().is_some())
        .flat_map(|it| if after { it.next_siblings().skip(1) } else { it.prev_siblings().skip(1) });
    let shapes = siblings.filter(|it| SHAPES.split(' ').any(|name| it.has_tag_name(name)));
    shapes.chain((!after).then_some(node)).collect()
}

fn printed_size(root: Node<'_, '_>, extent: Size) -> Option<CardSize> {
    const MM_PER_PIXEL: f64 = 25.4 / 96.0;
    const USUAL_WIDTH: f64 = 63.5;
    let sized =
        |scale: f64| CardSize::new([extent.width, extent.height].map(|side| (side * scale) as f32));
    let is_measured = root
        .attribute("width")
        .is_some_and(|it| ["mm", "cm", "in"].iter().any(|unit| it.ends_with(unit)));
    sized(MM_PER_PIXEL).filter(|_| is_measured).or_else(|| sized(USUAL_WIDTH / extent.min_side()))
}

fn to_rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Template {}

impl Hash for Template {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
