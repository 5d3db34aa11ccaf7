//! Nouns, numbers and lists as English has them.

use crate::ruleset::Kind;
use crate::words::figure;

/// What one of some things is called in the middle of a sentence, and what several are.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    /// Without a `plural`, it follows the regular rules; a designer gives any other.
    pub fn new(name: &str, plural: Option<&str>) -> Self {
        let one = in_sentence(name);
        Self { many: plural.map_or_else(|| regular_plural(&one), in_sentence), one }
    }

    pub fn of_plural(plural: &str) -> Self {
        let many = in_sentence(plural);
        let endings =
            [("ies", "y"), ("sses", "ss"), ("shes", "sh"), ("ches", "ch"), ("ss", "ss"), ("s", "")];
        Self { one: with_ending(&many, &endings).unwrap_or_else(|| many.clone()), many }
    }

    pub fn of_kind(kind: &Kind) -> Self {
        Self::new(&kind.name, kind.plural.as_deref())
    }

    pub fn form(&self, many: bool) -> &str {
        if many { &self.many } else { &self.one }
    }

    /// "a tile", "an owl".
    pub fn indefinite(&self) -> String {
        super::Phrase::from(self.one.as_str()).indefinite(0).to_string()
    }

    /// "1 tile", "3 fish".
    pub fn counted(&self, count: f64) -> String {
        format!("{} {}", figure(count), if count.abs() == 1.0 { &self.one } else { &self.many })
    }
}

/// A title loses its capital, unless it has more of them, as a proper name does.
fn in_sentence(name: &str) -> String {
    let is_proper = name.chars().skip(1).any(char::is_uppercase) || name.chars().count() == 1;
    if is_proper { name.to_owned() } else { name.to_lowercase() }
}

fn regular_plural(one: &str) -> String {
    let after_vowel = [("ay", "ays"), ("ey", "eys"), ("oy", "oys")];
    let others = [
        ("y", "ies"),
        ("ss", "sses"),
        ("sh", "shes"),
        ("ch", "ches"),
        ("x", "xes"),
        ("lf", "lves"),
        ("s", "s"),
    ];
    let plural = with_ending(one, &after_vowel).or_else(|| with_ending(one, &others));
    let is_word = one.ends_with(|letter: char| letter.is_ascii_alphabetic());
    plural.unwrap_or_else(|| format!("{one}{}", if is_word { "s" } else { "" }))
}

fn with_ending(word: &str, endings: &[(&str, &str)]) -> Option<String> {
    endings.iter().find_map(|(old, new)| Some(format!("{}{new}", word.strip_suffix(old)?)))
}
