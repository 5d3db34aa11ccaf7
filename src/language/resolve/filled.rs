//! Puts a card's own values into its condition or effect.

use serde_json::{Value as Json, json};

use super::Resolver;
use crate::Result;
use crate::language::syntax::Key;
use crate::ruleset::node::Content;
use crate::ruleset::{FieldType, Kind, Node, Ruleset};

/// `"{field}"` is the card's value of a field, and `"{field.2}"` an item of it.
pub(super) fn filled(ruleset: &Ruleset, card: &Kind, node: &Node) -> Result<Node> {
    let content = match &node.content {
        Content::List(items) => {
            Content::List(items.iter().map(|it| filled(ruleset, card, it)).collect::<Result<_>>()?)
        }
        Content::Table(entries) => {
            let entry = |(key, node): (&String, &Node)| match key.as_str() {
                "text" | "name" | "plural" => Ok((key.clone(), node.clone())),
                "shape" => Ok((key.clone(), shape(ruleset, card, node)?)),
                "is" => Ok((key.clone(), plainly(ruleset, card, node)?)),
                _ => Ok((key.clone(), filled(ruleset, card, node)?)),
            };
            Content::Table(entries.iter().map(entry).collect::<Result<_>>()?)
        }
        Content::Scalar(text) => {
            // A card's fields name kinds, whatever else has the same id.
            let as_kind = |id: &Json| json!({ "kind": id });
            return Ok(match value(ruleset, card, text.as_str().unwrap_or_default(), node)? {
                Some((Json::Array(ids), Some(FieldType::Kinds))) => {
                    node.with_json(&ids.iter().map(as_kind).collect())
                }
                Some((id, Some(FieldType::Kind | FieldType::Kinds))) => {
                    node.with_json(&as_kind(&id))
                }
                Some((value, _)) => node.with_json(&value),
                None => node.clone(),
            });
        }
    };
    Ok(node.with_content(content))
}

fn plainly(ruleset: &Ruleset, card: &Kind, node: &Node) -> Result<Node> {
    let found = value(ruleset, card, node.to_json().as_str().unwrap_or_default(), node)?;
    Ok(found.map_or_else(|| node.clone(), |(value, _)| node.with_json(&value)))
}

/// In a shape, any word of a row can be a field.
fn shape(ruleset: &Ruleset, card: &Kind, rows: &Node) -> Result<Node> {
    let row = |row: &Node| {
        let word = |word: &str| plainly(ruleset, card, &row.with_json(&word.into()))?.decode();
        let words: Vec<String> =
            row.decode::<String>()?.split_whitespace().map(word).collect::<Result<_>>()?;
        Ok(row.with_json(&words.join(" ").into()))
    };
    Ok(rows.with_content(Content::List(rows.one_or_more().iter().map(row).collect::<Result<_>>()?)))
}

/// What a text stands for, with the type of its field, if it is a field in braces.
fn value(
    ruleset: &Ruleset,
    card: &Kind,
    text: &str,
    node: &Node,
) -> Result<Option<(Json, Option<FieldType>)>> {
    let Some(path) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) else {
        return Ok(None);
    };
    let (id, item) = path.split_once('.').map_or((path, None), |(id, n)| (id, Some(n)));
    let field = Resolver::new(ruleset).field_type(id, &Key::<()>::blank_at(node))?;
    let zero = Json::from(0);
    let value =
        card.fields.get(id).or(matches!(field, None | Some(FieldType::Number)).then_some(&zero));
    let value = match item {
        Some(item) => item.parse::<usize>().ok().and_then(|n| value?.get(n.checked_sub(1)?)),
        None => value,
    };
    let missing = || {
        let help = format!("give it {id} = …, with as many values as its condition uses");
        node.problem(format!("\"{}\" has no {path}", card.name)).with_help(help)
    };
    Ok(Some((value.ok_or_else(missing)?.clone(), field)))
}
