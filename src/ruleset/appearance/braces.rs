//! The braces in a card's text.
//!
//! In format 1, anything in braces but a field or a setting was an error. Styles, icons and
//! doubled braces all live in that space, so no older text changes its meaning.

use crate::art::{Emphasis, Icon, Paragraph, TextSpan};

/// A piece of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextPart<'a> {
    Text(&'a str),
    /// `{name}`
    Name(&'a str),
    /// `{{words}}`, which shows as `{words}`.
    Braced(&'a str),
}

pub(crate) fn parts(mut rest: &str) -> impl Iterator<Item = TextPart<'_>> {
    std::iter::from_fn(move || {
        let pair =
            rest.split_once('{').and_then(|(before, open)| Some((before, open.split_once('}')?)));
        let (part, after) = match pair {
            None if rest.is_empty() => return None,
            None => (TextPart::Text(rest), ""),
            Some(("", (name, after))) => {
                match name.strip_prefix('{').zip(after.strip_prefix('}')) {
                    Some((words, after)) => (TextPart::Braced(words), after),
                    None => (TextPart::Name(name), after),
                }
            }
            Some((before, _)) => (TextPart::Text(before), &rest[before.len()..]),
        };
        rest = after;
        Some(part)
    })
}

/// The style after `{b}`, `{/b}`, `{i}` or `{/i}`, if `name` is one of those.
pub(crate) fn restyled(style: Emphasis, name: &str) -> Option<Emphasis> {
    match name {
        "b" | "/b" => Some(Emphasis { bold: name == "b", ..style }),
        "i" | "/i" => Some(Emphasis { italic: name == "i", ..style }),
        _ => None,
    }
}

/// A [`TextPart`] once its name has been looked up.
pub(in crate::ruleset) enum ResolvedPart {
    Letters(String),
    /// With its id.
    Icon(String, Icon),
    /// A name that [`restyled`] knows.
    Style(String),
}

impl ResolvedPart {
    pub fn style(name: &str) -> Option<Self> {
        restyled(Emphasis::default(), name).map(|_| Self::Style(name.to_owned()))
    }
}

/// A text whose names have been looked up.
#[derive(Default)]
pub(in crate::ruleset) struct Filled(pub Vec<ResolvedPart>);

impl Filled {
    /// For a tooltip, which has neither styles nor images.
    pub fn plain(&self) -> String {
        let words = self.0.iter().map(|piece| match piece {
            ResolvedPart::Letters(text) | ResolvedPart::Icon(_, Icon::Text(text)) => text.clone(),
            ResolvedPart::Icon(id, _) => format!("[{id}]"),
            ResolvedPart::Style(_) => String::new(),
        });
        words.collect()
    }

    /// A paragraph for each line. A style lasts until it is ended, across lines too.
    pub fn paragraphs(self) -> Vec<Paragraph> {
        let (mut paragraphs, mut spans, mut style) = (Vec::new(), Vec::new(), Emphasis::default());
        for piece in self.0 {
            match piece {
                ResolvedPart::Style(name) => style = restyled(style, &name).unwrap_or(style),
                ResolvedPart::Icon(_, icon) => spans.push(TextSpan::Icon(icon)),
                ResolvedPart::Letters(text) => {
                    for line in text.split_inclusive('\n') {
                        let words = line.trim_end_matches(['\r', '\n']);
                        match spans.last_mut() {
                            Some(TextSpan::Letters(last, same)) if *same == style => *last += words,
                            _ => spans.push(TextSpan::Letters(words.to_owned(), style)),
                        }
                        if line.ends_with('\n') {
                            paragraphs.push(Paragraph(std::mem::take(&mut spans)));
                        }
                    }
                }
            }
        }
        paragraphs.extend((!spans.is_empty()).then_some(Paragraph(spans)));
        paragraphs
    }
}
