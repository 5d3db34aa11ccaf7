//! Refuses SVG images that are small to store but would take very long to draw.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use super::ArtError;

/// The most elements in an image, counting one again each time that it is used.
const MAX_ELEMENTS: usize = 100_000;
/// The longest chain of elements that hold or refer to each other.
const MAX_CHAIN: usize = 128;
/// Copying a long path costs as much as an element for every so many of its bytes.
const BYTES_PER_ELEMENT: usize = 200;

pub(super) fn check(text: &str) -> Result<(), ArtError> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| ArtError::Svg(error.to_string()))?;
    let mut walk = Walk { by_id: HashMap::new(), left: MAX_ELEMENTS };
    for node in document.descendants() {
        if node.tag_name().name() == "filter" {
            return Err(ArtError::Filter);
        } else if let Some(id) = node.attribute("id") {
            walk.by_id.entry(id).or_default().push(node);
        }
    }
    walk.visit(document.root_element(), 0)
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
