//! The braces in a card's text.
//!
//! In format 1, anything in braces but a field or a setting was an error. Styles, icons and
//! doubled braces all live in that space, so no older text changes its meaning.

use crate::art::Style;

/// A piece of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    /// `{name}`
    Name(&'a str),
    /// `{{words}}`, which shows as `{words}`.
    Braced(&'a str),
}

pub(crate) fn parts(mut rest: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let pair =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)));
        let (part, after) = match pair {
            None if rest.is_empty() => return None,
            None => (Part::Text(rest), ""),
            Some(("", (name, after))) => {
                match name.strip_prefix('{').zip(after.strip_prefix('}')) {
                    Some((words, after)) => (Part::Braced(words), after),
                    None => (Part::Name(name), after),
                }
            }
            Some((before, _)) => (Part::Text(before), &rest[before.len()..]),
        };
        rest = after;
        Some(part)
    })
}

/// The style after `{b}`, `{/b}`, `{i}` or `{/i}`, if `name` is one of those.
pub(crate) fn restyled(style: Style, name: &str) -> Option<Style> {
    match name {
        "b" | "/b" => Some(Style { bold: name == "b", ..style }),
        "i" | "/i" => Some(Style { italic: name == "i", ..style }),
        _ => None,
    }
}
