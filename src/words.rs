//! Puts numbers, lists and titles into words and ids.

use unicode_script::{Script, UnicodeScript as _};

/// "1 game" or "3 games".
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A number with a true minus sign, and no more than two decimals.
pub fn figure(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string().replace('-', "−")
}

/// "a, b or c".
pub fn listed(mut items: Vec<String>, conjunction: &str) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A text with its first letter in capitals.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An id for a title, in any script, or `fallback` if it has no letters.
pub fn slug(title: &str, fallback: &str) -> String {
    const LONGEST: usize = 48;
    // Apostrophes and the marks on letters cannot stand in an id, but they do not part words.
    let is_mark = |c: char| !c.is_alphanumeric() && c.script() != Script::Common;
    let title = title.to_lowercase().replace(|c| matches!(c, '\'' | '’') || is_mark(c), "");
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST).collect();
    if slug.is_empty() { fallback } else { slug.trim_end_matches('-') }.to_owned()
}

/// The first of `stem`, `stem-2`, `stem-3` and so on that is not taken.
pub fn first_free(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|id| !is_taken(id)).unwrap_or_default()
}

/// A name as it can stand in a file's name on any system, or `fallback` if nothing is left of it.
pub fn ascii_slug(name: &str, fallback: &str) -> String {
    const MOST_WORDS: usize = 8;
    const LONGEST: usize = 60;
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.take(MOST_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
    slug.truncate(LONGEST);
    if slug.is_empty() { fallback.to_owned() } else { slug }
}

/// "+3" or "−3".
pub(crate) fn signed(points: i64) -> String {
    format!("{points:+}").replace('-', "−")
}
