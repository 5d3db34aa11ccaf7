//! A designer's own layout: an SVG file with placeholders.
//!
//! A text with braces in it is a slot, and lends its place, size and colour to the card's words.
//! They wrap in the text's own frame, in a rectangle that is named after the slot, or else in the
//! shape that it is written on. All are measured by the renderer, so any transform and style holds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use kurbo::{Affine, Rect, Size};
use resvg::usvg::roxmltree::Node;
use resvg::usvg::{self, Group, Tree};

use super::Card;
use super::slot::{DrawnText, TemplateSlot, to_affine, to_rect};
use crate::art::image::drawing::{self, Drawing};
use crate::art::image::xml::{self, Splice};
use crate::art::image::{self, Fit};
use crate::art::svg::Svg;
use crate::art::text::{Font, Paragraph};
use crate::art::{ArtError, CardSize, Colour};

/// The name of the rectangle that the image or the icon fills.
const PICTURE: &str = "picture";
/// Whatever has this colour takes the card's.
pub(super) const STAND_IN: Colour = Colour([0xff, 0, 0xff]);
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

impl Template {
    /// Its fixed words may name `own_fonts`. `is_slot` says which names a rectangle may have.
    pub fn new(
        bytes: &[u8],
        own_fonts: &[Font],
        is_slot: impl Fn(&str) -> bool,
    ) -> Result<Self, ArtError> {
        let source = Drawing::new(bytes)?.text;
        let mut fonts = drawing::fonts_for(&source);
        own_fonts.iter().for_each(|font| font.add_to(Arc::make_mut(&mut fonts)));
        let parse = |splices| drawing::parse_with(&xml::spliced(&source, splices), fonts.clone());
        let document = xml::parse(&source)?;
        let texts = document.descendants().filter(|it| it.has_tag_name("text"));
        let (mut texts, mut fixed): (Vec<_>, Vec<_>) =
            texts.partition(|it| has_braces(&xml::content(*it)));
        [&mut texts, &mut fixed].into_iter().for_each(|all| all.truncate(MOST_SLOTS));
        let boxes = document.descendants().filter(|it| it.has_tag_name("rect"));
        let boxes =
            boxes.filter_map(|it| Some((it, names(it).find(|it| *it == PICTURE || is_slot(it))?)));
        let boxes: Vec<_> = boxes.take(MOST_SLOTS).collect();

        let marked = texts.iter().chain(&fixed).chain(boxes.iter().map(|(node, _)| node));
        let marker = |&node| wrapped(node, &format!(r#"id="{}""#, marker_id(node)));
        let tree = parse(marked.map(marker).collect())?;
        let extent = Size::new(tree.size().width().into(), tree.size().height().into());
        let mut shapes = vec![extent.to_rect()];
        list_shapes(tree.root(), &mut shapes);
        let drawn = |node| match measured(node, &tree)? {
            usvg::Node::Text(text) => DrawnText::new(text, &shapes, extent),
            _ => None,
        };
        let slot = |&node| Some(TemplateSlot::of_text(node, &drawn(node)?));
        let mut slots: Vec<_> = texts.iter().filter_map(slot).collect();
        let squeeze = |&node| {
            let around = to_affine(tree.node_by_id(&marker_id(node))?.abs_transform());
            let squeeze = around.inverse() * drawn(node)?.squeeze(&fonts)? * around;
            let [a, b, c, d, e, f] = squeeze.as_coeffs();
            Some(wrapped(node, &format!(r#"transform="matrix({a} {b} {c} {d} {e} {f})""#)))
        };
        let squeezed: Vec<_> = fixed.iter().filter_map(squeeze).collect();
        let mut picture = None;
        for (node, name) in boxes {
            let Some(area) = measured(node, &tree).map(|it| to_rect(it.abs_bounding_box())) else {
                continue;
            };
            let source = format!("{{{name}}}");
            match slots.iter_mut().find(|slot| slot.source == source && !slot.has_named_box) {
                _ if name == PICTURE => picture = Some((node, area)),
                Some(slot) => slot.put_in(area),
                None => slots.push(TemplateSlot::of_box(source, area, extent)),
            }
        }

        let layer = |others: Vec<Node<'_, '_>>| {
            let gone = texts.iter().map(Node::range).chain(others.iter().map(Node::range));
            let gone = gone.map(|span| (span, String::new()));
            parse(gone.chain(squeezed.clone()).collect()).map(|tree| Some(drawing::plain(&tree)))
        };
        let layers = match picture {
            Some((node, _)) => {
                [layer(drawn_beside(node, true))?, layer(drawn_beside(node, false))?]
            }
            None => [layer(Vec::new())?, None],
        };
        let mut hasher = DefaultHasher::new();
        (bytes, own_fonts, slots.iter().map(|slot| &slot.source).collect::<Vec<_>>())
            .hash(&mut hasher);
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
        let draw_layer = |svg: &mut Svg, layer: &Option<String>| {
            if let Some(layer) = layer.as_ref().filter(|_| !svg.is_trial) {
                let layer = layer.replace(&STAND_IN.to_string(), &card.art.colour.to_string());
                svg.sparingly(|svg| image::draw(svg, layer.as_bytes(), size.to_rect(), Fit::Cover));
            }
        };
        draw_layer(svg, &self.layers[0]);
        if let Some(area) = self.picture {
            card.draw_picture(svg, placed.transform_rect_bbox(area), Fit::Trim(1.0));
        }
        draw_layer(svg, &self.layers[1]);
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

fn has_braces(text: &str) -> bool {
    text.split_once('{').is_some_and(|(_, rest)| rest.contains('}'))
}

/// The label and the id of an element, as drawing programs write them.
fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let named = node.attributes().filter(|it| matches!(it.name(), "label" | "id" | "data-name"));
    let names: Vec<_> = named.map(|it| it.value().trim_matches(['{', '}', ' '])).collect();
    names.into_iter()
}

/// Puts an element into a group with some attributes.
fn wrapped(node: Node<'_, '_>, attributes: &str) -> Splice {
    let markup = &node.document().input_text()[node.range()];
    (node.range(), format!("<g {attributes}>{markup}</g>"))
}

/// Adds the bounds of every shape that can be seen.
fn list_shapes(group: &Group, shapes: &mut Vec<Rect>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => list_shapes(inner, shapes),
            usvg::Node::Path(path) if path.is_visible() => {
                shapes.push(to_rect(path.abs_bounding_box()));
            }
            _ => {}
        }
    }
}

/// The id of the group by which an element is found once the renderer has placed it.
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
