//! The fields that an import declares for a designer's own columns.

use serde_json::{Map, Value as Json};

use super::mapping::HeadedColumn;
use super::{ID, Role, SECTION, headings, number, slug};
use crate::edit::{FormField, Input};
use crate::ruleset::kind::built_in_keys;
use crate::ruleset::{Ruleset, reserved};

/// A heading as a name that Lua can write after a dot, if its letters allow.
pub(super) fn key(heading: &str) -> String {
    slug(heading, "field").replace('-', "_")
}

/// The heading's [`key`], with `card_` before it if a field of that name would hide one of ours.
pub(super) fn free_key(heading: &str, ruleset: &Ruleset, is_new: impl Fn(&str) -> bool) -> String {
    let is_ours = |key: &str| {
        let reserved = [&reserved::CARD_MEMBERS[..], &reserved::COMPONENT_KEYS, &[ID, SECTION]];
        reserved.concat().contains(&key)
            || built_in_keys("cards").any(|ours| ours == key)
            || ruleset.kinds.values().any(|kind| kind.node.get(key).is_some())
    };
    let is_free = |key: &String| {
        !is_new(key)
            && ((ruleset.fields.contains_key(key) && key != ID && key != SECTION) || !is_ours(key))
    };
    let key = key(heading);
    let numbered = (2..).map(|number| format!("{key}_{number}"));
    [key.clone(), format!("card_{key}")]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}

pub(super) fn form_field(key: &str, role: &Role) -> FormField {
    let input = match role {
        Role::NewNumber => Input::Number(None),
        Role::NewSwitch => Input::Switch,
        _ => Input::Text,
    };
    FormField { declared: true, ..FormField::new(key, "", "", input) }
}

/// The TOML of a field that shows on the cards, since the designer put it in the sheet to be seen.
pub(super) fn declaration(
    source: &HeadedColumn<'_>,
    role: &Role,
    is_corner: bool,
) -> Map<String, Json> {
    const LONGEST_LABELLED: usize = 30;
    let heading = source.heading.replace("{}", "");
    let is_long = source.mostly(|cell| cell.text.chars().count() > LONGEST_LABELLED);
    let look = match role {
        _ if is_corner => ("corner", true.into()),
        Role::NewSwitch => ("show", heading.clone().into()),
        _ if headings::is_flavour(&heading) => ("show", "{i}{}{/i}".into()),
        _ if is_long || !source.is_headed => ("show", "{}".into()),
        _ => ("show", format!("{heading}: {{}}").into()),
    };
    let format =
        (*role == Role::NewNumber).then(|| number::shared_format(&source.values())).flatten();
    let format = format.filter(|code| !code.is_empty()).map(|code| ("format", code.into()));
    let keys = [("type", role.new_type().into()), ("about", heading.into()), look];
    keys.into_iter().chain(format).map(|(key, value)| (key.to_owned(), value)).collect()
}
