//! Inkscape's flowed text, which never became part of SVG, as ordinary lines.

use std::fmt::Write as _;

use resvg::usvg::roxmltree::{Document, Node};

use super::xml::{self, Splice};
use crate::art::svg::Escaped;
use crate::art::text_width;

pub(super) fn replacements(document: &Document<'_>) -> Vec<Splice> {
    let roots = document.descendants().filter(|&node| is_flowed(node));
    roots.filter_map(|root| Some((root.range(), as_lines(root, frame(root)?)))).collect()
}

/// Whether only Inkscape knows where the lines of this text are.
pub(super) fn is_flowed(node: Node<'_, '_>) -> bool {
    let is_unplaced =
        || shape_id(node).is_some() && node.descendants().all(|it| !it.has_attribute("y"));
    node.has_tag_name("flowRoot") || (node.has_tag_name("text") && is_unplaced())
}

fn shape_id<'a>(text: Node<'a, '_>) -> Option<&'a str> {
    xml::property(text, "shape-inside")?.strip_prefix("url(#")?.strip_suffix(')')
}

/// The left, top and width of the rectangle that the text flows into, if it is one.
pub(super) fn frame(root: Node<'_, '_>) -> Option<[f32; 3]> {
    let shape = match shape_id(root) {
        Some(id) => root.document().descendants().find(|node| node.attribute("id") == Some(id)),
        None => root.children().find(|node| node.has_tag_name("flowRegion"))?.first_element_child(),
    };
    let rect = shape.filter(|node| node.has_tag_name("rect"))?;
    Some(["x", "y", "width"].map(|name| rect.attribute(name).and_then(number).unwrap_or(0.0)))
}

fn number(text: &str) -> Option<f32> {
    text.trim_end_matches(['p', 'x', '%']).parse().ok().filter(|number: &f32| number.is_finite())
}

fn as_lines(root: Node<'_, '_>, [left, mut top, width]: [f32; 3]) -> String {
    let mut markup = format!("<g{}>", attributes(root));
    let is_paragraph =
        |node: &Node<'_, '_>| node.has_tag_name("flowPara") || node.has_tag_name("text");
    for paragraph in root.descendants().filter(is_paragraph) {
        let inherited = |name| paragraph.ancestors().find_map(|node| xml::property(node, name));
        let size = inherited("font-size").and_then(number).unwrap_or(12.0);
        let step = match inherited("line-height").and_then(|text| Some((number(text)?, text))) {
            Some((percent, text)) if text.ends_with('%') => size * percent / 100.0,
            Some((length, text)) if text.ends_with("px") => length,
            Some((factor, _)) => size * factor,
            None => size * 1.25,
        };
        let step = step.max(size);
        let (share, anchor) = match inherited("text-align") {
            Some("center") => (0.5, "middle"),
            Some("end" | "right") => (1.0, "end"),
            _ => (0.0, "start"),
        };
        let is_bold = inherited("font-weight") == Some("bold");
        let own = if paragraph == root { String::new() } else { attributes(paragraph) };
        write!(markup, "<g{own}>").ok();
        for line in wrap(&xml::content(paragraph), |word| text_width(word, size, is_bold), width) {
            let (x, y, line) =
                (left + share * width, top + step / 2.0 + 0.3 * size, Escaped(&line));
            write!(markup, r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{line}</text>"#).ok();
            top += step;
        }
        markup += "</g>";
    }
    markup + "</g>"
}

/// The attributes of an element that are SVG's own, as they are written.
fn attributes(node: Node<'_, '_>) -> String {
    let own = node.attributes().filter(|attribute| attribute.namespace().is_none());
    own.flat_map(|attribute| [" ", &node.document().input_text()[attribute.range()]]).collect()
}

fn wrap(text: &str, measure: impl Fn(&str) -> f32, width: f32) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::new(), 0.0);
    for word in text.split_whitespace() {
        if !line.is_empty() && used + measure(word) > width {
            lines.push(std::mem::take(&mut line).join(" "));
            used = 0.0;
        }
        used += measure(word) + measure(" ");
        line.push(word);
    }
    lines.push(line.join(" "));
    lines
}
