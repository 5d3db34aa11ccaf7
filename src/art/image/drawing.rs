//! SVG files as drawing programs save them.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::usvg::fontdb::Database;
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{Indent, Tree, WriteOptions};

use super::photo::Photo;
use super::{Encoded, Format, drawing_options, effort, flowed, xml};
use crate::art::{ArtError, raster, text};

/// The longer side, in pixels, at which a drawing with filters is rasterised.
pub(super) const FILTERED_SIDE: f32 = 1400.0;

pub(in crate::art) struct Drawing {
    /// The file, with nothing but what the renderer knows.
    pub text: String,
    pub(super) proportions: f64,
    has_filters: bool,
    /// What cannot be drawn, each as a phrase.
    pub left_out: BTreeSet<String>,
}

impl Drawing {
    pub fn new(bytes: &[u8]) -> Result<Self, ArtError> {
        let source = decode(bytes);
        if !source.contains("<svg") {
            return Err(ArtError::NotAnImage);
        }
        let document = xml::parse(&source)?;
        effort::check_shapes(&document)?;
        let mut left_out = left_out(&document);
        let mut text = xml::spliced(&source, flowed::replacements(&document));
        let mut tree = parse(&text)?;
        if !effort::can_afford_filters(&tree) {
            text = without_filters(&text)?;
            tree = parse(&text)?;
            if !tree.filters().is_empty() {
                return Err(ArtError::Filter);
            }
            left_out
                .insert("its blurs, shadows and other filters, which would take too long".into());
        }
        let proportions = (tree.size().width() / tree.size().height()).into();
        Ok(Self { text, proportions, has_filters: !tree.filters().is_empty(), left_out })
    }

    /// Whether it covers all of its page, as far as a small rendering shows.
    pub(super) fn is_opaque(&self) -> Option<bool> {
        let text = if self.has_filters { &without_filters(&self.text).ok()? } else { &self.text };
        let pixels = raster::fill(&parse(text).ok()?, [16, 16]).ok()?.take();
        Some(pixels.chunks(4).all(|pixel| pixel[3] > 200))
    }

    /// Text becomes outlines, so that no viewer needs its fonts. Filters are slow, and viewers
    /// differ on them, so they are drawn once, at a known cost.
    pub(super) fn convert(&self) -> Option<Encoded> {
        let as_svg = |text: &str| Encoded { format: Format::Svg, bytes: text.as_bytes().into() };
        if !self.has_filters && !has_text(&self.text) {
            return Some(as_svg(&self.text));
        }
        let tree = parse(&self.text).ok()?;
        if !self.has_filters {
            return Some(as_svg(&plain(&tree)));
        }
        let scale = FILTERED_SIDE / tree.size().width().max(tree.size().height());
        // The renderer asserts that the inputs of a filter have one size, which odd regions break.
        let drawn =
            catch_unwind(AssertUnwindSafe(|| raster::draw(&tree, scale).ok()?.encode_png().ok()));
        match drawn.ok().flatten() {
            Some(png) => Some(Encoded { format: Format::Png, bytes: png.into() }),
            None => without_filters(&self.text).ok().map(|text| as_svg(&text)),
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Tree, ArtError> {
    parse_with(text, fonts_for(text))
}

pub(in crate::art) fn parse_with(text: &str, fonts: Arc<Database>) -> Result<Tree, ArtError> {
    Tree::from_str(text, &drawing_options(fonts)).map_err(|error| ArtError::Svg(error.to_string()))
}

/// Listing the computer's fonts takes a moment, so it is left out for a drawing with no text.
pub(in crate::art) fn fonts_for(source: &str) -> Arc<Database> {
    if has_text(source) { text::installed_fonts() } else { text::built_in_fonts() }
}

fn has_text(source: &str) -> bool {
    source.contains("<text") || source.contains(":text")
}

/// A drawing with its text as outlines, no style sheets, and every colour written as `#rrggbb`.
pub(in crate::art) fn plain(tree: &Tree) -> String {
    let (indent, coordinates_precision) = (Indent::None, 4);
    tree.to_string(&WriteOptions { indent, coordinates_precision, ..WriteOptions::default() })
}

/// The text of a file, without its XML declaration, which may name an encoding that no longer holds.
fn decode(bytes: &[u8]) -> String {
    let text = crate::files::decode(bytes);
    let declared = text.trim_start().strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>"));
    declared.map_or(&*text, |(_, rest)| rest).to_owned()
}

/// Renames the property `filter` wherever it is set.
fn without_filters(text: &str) -> Result<String, ArtError> {
    let document = xml::parse(text)?;
    let attributes = document.descendants().flat_map(|node| node.attributes());
    let attributes =
        attributes.filter(|it| matches!(it.name(), "filter" | "style")).map(|it| it.range());
    let sheets =
        document.descendants().filter(|node| node.has_tag_name("style")).map(|it| it.range());
    let rename = |span: std::ops::Range<usize>| {
        let renamed = ["=", ":", " "].iter().fold(text[span.clone()].to_owned(), |part, after| {
            part.replace(&format!("filter{after}"), &format!("unused{after}"))
        });
        (span, renamed)
    };
    Ok(xml::spliced(text, attributes.chain(sheets).map(rename).collect()))
}

/// The visible parts that the renderer would pass over without a word.
fn left_out(document: &Document<'_>) -> BTreeSet<String> {
    let is_hidden = |node: Node<'_, '_>| xml::property(node, "display") == Some("none");
    let shown =
        document.descendants().filter(|node| node.is_element() && !node.ancestors().any(is_hidden));
    let is_used = |node: Node<'_, '_>| {
        node.attribute("id").is_some_and(|id| document.input_text().contains(&format!("#{id})")))
    };
    let describe = |node: Node<'_, '_>| match node.tag_name().name() {
        "image" => unusable_picture(node.attributes().find(|it| it.name() == "href")?.value()),
        "meshgradient" | "meshGradient" | "mesh" if is_used(node) => Some("a mesh gradient".into()),
        "hatch" if is_used(node) => Some("a hatched fill".into()),
        "foreignObject" if !node.parent()?.has_tag_name("switch") => {
            Some("the HTML inside it".into())
        }
        _ if flowed::is_flowed(node)
            && flowed::frame(node).is_none()
            && !xml::content(node).trim().is_empty() =>
        {
            Some("the text that flows into a shape: convert that to paths".into())
        }
        "text" | "flowRoot" => {
            xml::content(node).chars().find(|&c| !c.is_whitespace() && !text::can_show(c))?;
            Some("some of its letters: convert its text to paths".into())
        }
        _ => None,
    };
    shown.filter_map(describe).collect()
}

fn unusable_picture(href: &str) -> Option<String> {
    const LONGEST_NAME: usize = 60;
    let Some(data) = href.trim().strip_prefix("data:") else {
        let name: String = href.rsplit(['/', '\\']).next()?.chars().take(LONGEST_NAME).collect();
        return Some(format!("the linked picture \"{name}\": embed it"));
    };
    let mut digits = data.split_once(',')?.1.to_owned();
    digits.retain(|digit| !digit.is_ascii_whitespace());
    let bytes = BASE64_STANDARD.decode(digits).unwrap_or_default();
    Photo::inspect(&bytes)
        .is_err()
        .then(|| "a picture inside it that is not PNG, JPEG or WebP".into())
}
