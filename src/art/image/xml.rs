//! Reading a stranger's XML within bounds, and changing parts of it.

use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use crate::art::ArtError;

/// The deepest nesting of elements. Parsing and drawing recurse that deep.
const MAX_DEPTH: usize = 64;

/// Characters to replace, and their replacement.
pub(in crate::art) type Splice = (Range<usize>, String);

pub(in crate::art) fn parse(text: &str) -> Result<Document<'_>, ArtError> {
    if !has_plain_entities(text) {
        return Err(ArtError::Svg("it declares entities; save it as plain SVG".into()));
    } else if nesting_depth(text) > MAX_DEPTH {
        return Err(ArtError::Svg(format!("its elements are nested over {MAX_DEPTH} deep")));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| ArtError::Svg(error.to_string()))
}

/// Makes the changes. One that lies inside another is dropped.
pub(in crate::art) fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    let (mut result, mut done) = (String::new(), 0);
    for (span, new) in splices {
        if span.start >= done {
            result.extend([&text[done..span.start], &new]);
            done = span.end;
        }
    }
    result + &text[done..]
}

/// The value that an element gives a property, in its style or as an attribute.
pub(in crate::art) fn property<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let rules = node.attribute("style").into_iter().flat_map(|style| style.rsplit(';'));
    let mut pairs = rules.filter_map(|rule| rule.split_once(':'));
    pairs
        .find(|(key, _)| key.trim() == name)
        .map(|(_, value)| value.trim())
        .or_else(|| node.attribute(name))
}

/// All the text inside an element.
pub(in crate::art) fn content(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

/// Illustrator declares entities for short texts. Others could smuggle in nesting, or sheer size.
fn has_plain_entities(text: &str) -> bool {
    const MOST_EXPANDED: usize = 16 << 20;
    let longest = MOST_EXPANDED / (1 + text.matches('&').count());
    text.split("<!ENTITY").skip(1).all(|declaration| {
        let value = declaration.find(['"', '\'']).and_then(|open| {
            let (quote, rest) = declaration[open..].split_at(1);
            Some(rest.split_once(quote)?.0)
        });
        value.is_some_and(|value| value.len() <= longest && !value.contains(['<', '&']))
    })
}

/// How deeply the elements of an XML text nest, counted without recursion.
fn nesting_depth(mut text: &str) -> usize {
    const SKIPPED: [(&str, &str); 4] =
        [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", "")];
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some((_, tag)) = text.split_once('<') {
        text = tag;
        let skipped =
            SKIPPED.iter().find_map(|(open, close)| Some((tag.strip_prefix(open)?, close)));
        if let Some((content, close)) = skipped {
            text = content.split_once(close).map_or("", |(_, rest)| rest);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !closes_itself(tag) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Whether the tag at the start of `text` ends in `/>`.
fn closes_itself(text: &str) -> bool {
    let mut quote = None;
    for (index, letter) in text.char_indices() {
        match (quote, letter) {
            (_, '<') => break,
            (None, '>') => return text[..index].ends_with('/'),
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    false
}
