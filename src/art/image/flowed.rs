//! Inkscape's flowed text, which never became part of SVG, as ordinary lines.

use std::fmt::Write as _;

use kurbo::Rect;
use resvg::usvg::roxmltree::{Document, Node};

use super::xml::{self, Splice};
use crate::art::svg::Escaped;
use crate::art::text::{Prose, Typeface};
use crate::art::{Align, Paragraph};

/// The attribute in which each of those lines remembers the rectangle that it flowed into.
const FRAME: &str = "data-frame";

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

/// The rectangle that a text flows into, if it is one, in the text's own coordinates.
pub(in crate::art) fn frame(root: Node<'_, '_>) -> Option<Rect> {
    let [x, y, width, height] = match (root.attribute(FRAME), shape_id(root)) {
        (Some(kept), _) => Vec::from_iter(kept.split(' ').filter_map(number)).try_into().ok()?,
        (_, Some(id)) => {
            sides(root.document().descendants().find(|it| it.attribute("id") == Some(id))?)?
        }
        _ => {
            sides(root.children().find(|it| it.has_tag_name("flowRegion"))?.first_element_child()?)?
        }
    };
    Some(Rect::from_origin_size((x, y), (width, height)))
}

fn sides(shape: Node<'_, '_>) -> Option<[f64; 4]> {
    let length = |name| shape.attribute(name).and_then(number).unwrap_or(0.0);
    shape.has_tag_name("rect").then(|| ["x", "y", "width", "height"].map(length))
}

/// How the lines of a text lie in its rectangle.
pub(in crate::art) fn alignment(text: Node<'_, '_>) -> Align {
    match text.ancestors().find_map(|node| xml::property(node, "text-align")) {
        Some("center") => Align::Centre,
        Some("end" | "right") => Align::Right,
        _ => Align::Left,
    }
}

pub(in crate::art) fn number(text: &str) -> Option<f64> {
    text.trim_end_matches(['p', 'x', '%']).parse().ok().filter(|number: &f64| number.is_finite())
}

fn as_lines(root: Node<'_, '_>, frame: Rect) -> String {
    let (mut top, width) = (frame.y0, frame.width());
    let kept = format!(r#"{FRAME}="{} {top} {width} {}""#, frame.x0, frame.height());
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
        let align = alignment(paragraph);
        let anchor = ["start", "middle", "end"][align as usize];
        let is_heavy = inherited("font-weight") == Some("bold");
        let own = if paragraph == root { String::new() } else { attributes(paragraph) };
        write!(markup, "<g{own}>").ok();
        let words = [Paragraph::plain(&xml::content(paragraph))];
        let prose = Prose::new(&words, Typeface { is_heavy, ..Typeface::default() });
        let block = prose.set(size, width, Align::Left);
        top += if block.height() == 0.0 { step } else { 0.0 };
        for line in block.words().map(Escaped) {
            let (x, y) = (frame.x0 + align.share() * width, top + step / 2.0 + 0.3 * size);
            write!(markup, r#"<text x="{x}" y="{y}" text-anchor="{anchor}" {kept}>{line}</text>"#)
                .ok();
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
