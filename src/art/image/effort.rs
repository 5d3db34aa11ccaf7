//! Finds the SVG images that are small to store but would take very long to draw.

use std::collections::HashMap;

use resvg::usvg::filter::Kind;
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{self, Group, Tree};

use super::drawing::FILTERED_SIDE;
use crate::art::ArtError;

/// The most elements in an image, counting one again each time that it is used.
const MAX_ELEMENTS: usize = 100_000;
/// The longest chain of elements that hold or refer to each other.
const MAX_CHAIN: usize = 128;
/// Copying a long path costs as much as an element for every so many of its bytes.
const BYTES_PER_ELEMENT: usize = 200;

/// The most work for filters, in simple passes over the whole picture. That takes a second or two.
const MAX_PASSES: f32 = 50.0;

pub(super) fn check_shapes(document: &Document<'_>) -> Result<(), ArtError> {
    let mut walk = Walk { by_id: HashMap::new(), left: MAX_ELEMENTS };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id).or_default().push(node);
        }
    }
    walk.visit(document.root_element(), 0)
}

pub(super) fn can_afford_filters(tree: &Tree) -> bool {
    let side = tree.size().width().max(tree.size().height());
    tree.filters().is_empty() || passes(tree.root(), side, false) <= MAX_PASSES
}

/// The work for the filters in a group. Inside a mask or a pattern, their size is not known here.
fn passes(group: &Group, side: f32, is_nested: bool) -> f32 {
    let (region, (scale_x, scale_y)) =
        (group.abs_layer_bounding_box(), group.abs_transform().get_scale());
    let area =
        (region.width() * region.height() / (side * side)).max(if is_nested { 1.0 } else { 1e-3 });
    let pixels = |length: f32| 1.0 + 2.0 * length * scale_x.max(scale_y) * FILTERED_SIDE / side;
    let primitives = group.filters().iter().flat_map(|filter| filter.primitives());
    let weights = primitives.map(|primitive| match primitive.kind() {
        Kind::GaussianBlur(_) | Kind::DropShadow(_) => 2.0,
        Kind::DiffuseLighting(_) | Kind::SpecularLighting(_) => 4.0,
        Kind::Turbulence(noise) => 3.0 * (1.0 + noise.num_octaves() as f32),
        Kind::ConvolveMatrix(it) => 1.0 + it.matrix().data().len() as f32 / 3.0,
        Kind::Morphology(it) => {
            1.0 + pixels(it.radius_x().get()) * pixels(it.radius_y().get()) / 10.0
        }
        Kind::Merge(merge) => 1.0 + merge.inputs().len() as f32 / 2.0,
        _ => 1.0,
    });
    let mut total = area * weights.sum::<f32>();
    for child in group.children() {
        if let usvg::Node::Group(inner) = child {
            total += passes(inner, side, is_nested);
        }
        child.subroots(|root| total += passes(root, side, true));
    }
    total
}

struct Walk<'a> {
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    left: usize,
}

impl<'a> Walk<'a> {
    /// Visits all that drawing an element would, until the budget is spent.
    fn visit(&mut self, node: Node<'a, 'a>, chain: usize) -> Result<(), ArtError> {
        let is_image = node.tag_name().name() == "image";
        let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        let cost = 1 + if is_image { bytes / 10 } else { bytes } / BYTES_PER_ELEMENT;
        let left = self.left.checked_sub(cost).filter(|_| chain < MAX_CHAIN);
        self.left = left.ok_or(ArtError::TooIntricate { limit: MAX_ELEMENTS })?;
        let style_sheet = node.text().filter(|_| node.tag_name().name() == "style");
        let links = node.attributes().filter(|attribute| attribute.name() == "href");
        let links = links.filter_map(|link| link.value().trim().strip_prefix('#'));
        let values = node.attributes().map(|attribute| attribute.value()).chain(style_sheet);
        let ids = links.chain(values.flat_map(urls));
        let used = ids.filter_map(|id| self.by_id.get(id)).flatten().copied();
        let next: Vec<_> = used.take(self.left + 1).chain(node.children()).collect();
        next.into_iter().filter(Node::is_element).try_for_each(|next| self.visit(next, chain + 1))
    }
}

/// The id in each `url(#id)`.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    value
        .split("url(")
        .skip(1)
        .filter_map(|rest| rest.split(')').next()?.trim_matches([' ', '"', '\'']).strip_prefix('#'))
}
