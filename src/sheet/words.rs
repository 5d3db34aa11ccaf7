//! A card's text in a cell, where braces are ordinary characters unless they name something.

use crate::Problem;
use crate::edit::FormField;
use crate::problem::closest;
use crate::ruleset::Ruleset;
use crate::ruleset::appearance::braces::{self, TextPart};

/// The tags of other card tools, and what they are here.
const TAGS: [(&str, &str); 17] = [
    ("<b>", "{b}"),
    ("</b>", "{/b}"),
    ("<strong>", "{b}"),
    ("</strong>", "{/b}"),
    ("<i>", "{i}"),
    ("</i>", "{/i}"),
    ("<em>", "{i}"),
    ("</em>", "{/i}"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("\n<hr>\n", "\n\n"),
    ("<hr>", "\n\n"),
    ("&nbsp;", "\u{a0}"),
    ("&amp;", "&"),
    ("\\n", "\n"),
    ("%n", "\n"),
];

pub(super) fn is_template(field: &FormField) -> bool {
    !field.declared && matches!(&*field.key, "text" | "about")
}

/// Whether a name means something on every card.
pub(super) fn is_shared(ruleset: &Ruleset, name: &str) -> bool {
    let has =
        |section: &str, id: &str| ruleset.tree.get(section).is_some_and(|it| it.get(id).is_some());
    let is_pattern = |(section, id)| matches!(section, "scoring" | "measures") && has(section, id);
    ruleset.setting(name).is_some()
        || has("icons", name)
        || name.split_once('.').is_some_and(is_pattern)
}

/// A text with the tags and stars of other card tools turned into our styles.
pub(super) fn with_our_styles(text: &str) -> String {
    let text = TAGS.iter().fold(text.to_owned(), |text, (tag, ours)| text.replace(tag, ours));
    with_style(&with_style(&text, "**", 'b'), "*", 'i')
}

/// The same with no styles, for a name.
pub(super) fn unstyled(text: &str) -> String {
    let text = with_our_styles(text);
    let styles = ["{b}", "{/b}", "{i}", "{/i}"];
    styles.iter().fold(text, |text, style| text.replace(style, "")).trim().to_owned()
}

/// Stars are a style where they enclose words closely, and not in `2*3*4` or `1* or 2*`.
fn with_style(text: &str, stars: &str, style: char) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(stars) {
        done += before;
        let is_in_word = stars == "*" && done.ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_close = |words: &str| words.trim() == words && words.contains(char::is_alphanumeric);
        match after.split_once(stars).filter(|(words, _)| !is_in_word && is_close(words)) {
            Some((words, after)) => {
                done += &format!("{{{style}}}{words}{{/{style}}}");
                rest = after;
            }
            None => (done, rest) = (done + stars, after),
        }
    }
    done + rest
}

/// A cell as the TOML has it: each pair of braces is doubled, unless it holds a name or a style.
pub(super) fn from_cell(text: &str, is_known: impl Fn(&str) -> bool) -> String {
    let is_kept = |name: &str| is_known(name) || is_style(name, text);
    let write = |part| match part {
        TextPart::Text(text) => str::to_owned(text),
        TextPart::Name(name) if is_kept(name) => format!("{{{name}}}"),
        TextPart::Name(name) => format!("{{{{{name}}}}}"),
        TextPart::Braced(name) if is_kept(name) => format!("{{{{{name}}}}}"),
        TextPart::Braced(name) => format!("{{{{{{{name}}}}}}}"),
    };
    braces::parts(text).map(write).collect()
}

/// The reverse of [`from_cell`].
pub(super) fn to_cell(text: &str, is_known: impl Fn(&str) -> bool) -> String {
    let write = |part| match part {
        TextPart::Text(text) => str::to_owned(text),
        TextPart::Braced(name) if is_known(name) || is_style(name, text) => {
            format!("{{{{{name}}}}}")
        }
        TextPart::Name(name) | TextPart::Braced(name) => format!("{{{name}}}"),
    };
    braces::parts(text).map(write).collect()
}

/// A lone `{b}` is more likely a symbol of the designer's than the start of bold text.
fn is_style(name: &str, text: &str) -> bool {
    let name = name.trim_start_matches('/');
    braces::restyled(Default::default(), name).is_some() && text.contains(&format!("{{/{name}}}"))
}

/// A warning for a name in braces that is probably a misspelt field or setting.
pub(super) fn near_miss(
    text: &str,
    ruleset: &Ruleset,
    is_known: impl Fn(&str) -> bool,
) -> Option<Problem> {
    let mut unknown = braces::parts(text).filter_map(|part| match part {
        TextPart::Name(name) if !is_known(name) && !is_style(name, text) => Some(name),
        _ => None,
    });
    let declared = ruleset.settings().take_while(|it| it.declared).map(|it| &it.key);
    let names: Vec<_> = ruleset.fields.keys().chain(declared).collect();
    unknown.find_map(|name| {
        let help =
            format!("to show a value, write {{{}}} on a card that has it", closest(name, &names)?);
        Some(Problem::new(format!("{{{name}}} stays as it is written")).with_help(help))
    })
}
