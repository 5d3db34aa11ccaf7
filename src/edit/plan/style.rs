//! Writes values as TOML, the way that people write them.

use serde_json::Value as Json;

/// A list that is longer than this gets a line for each item.
const LONGEST_LIST: usize = 80;
/// A table that is longer than this is broken at the lists of tables in it.
const LONGEST_TABLE: usize = 120;

/// The line ending that most of a text uses.
pub fn line_ending(text: &str) -> &'static str {
    if text.matches("\r\n").count() * 2 > text.matches('\n').count() { "\r\n" } else { "\n" }
}

/// A dotted key.
pub fn key(path: &[&str]) -> String {
    let parts: Vec<_> = path.iter().map(|&part| toml_edit::Key::new(part).to_string()).collect();
    parts.join(".")
}

/// A value on one line.
pub fn inline(value: &Json) -> String {
    match value {
        Json::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Json::Object(entries) if !entries.is_empty() => {
            let pairs = entries.iter().map(|(name, v)| format!("{} = {}", key(&[name]), inline(v)));
            format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        // TOML reads JSON's numbers, switches and strings, but wants DEL escaped too.
        scalar => scalar.to_string().replace('\u{7f}', "\\u007f"),
    }
}

/// A value that stands after its key. A list of tables has a line for each.
pub fn block(value: &Json) -> String {
    let line = inline(value);
    match value.as_array() {
        Some(items) if items.iter().any(Json::is_object) || line.len() > LONGEST_LIST => {
            list(&[], items)
        }
        _ => nested(value, ""),
    }
}

/// A value on a line with this indent. If it is long, each list of tables in it has a line for each.
pub fn nested(value: &Json, indent: &str) -> String {
    let line = inline(value);
    match value {
        _ if indent.len() + line.len() <= LONGEST_TABLE => line,
        Json::Array(items) if items.iter().all(Json::is_object) => {
            let inner = format!("{indent}  ");
            let items = items.iter().map(|it| format!("{inner}{},\n", nested(it, &inner)));
            format!("[\n{}{indent}]", items.collect::<String>())
        }
        Json::Object(entries) => {
            let pair =
                |(name, it): (&String, _)| format!("{} = {}", key(&[name]), nested(it, indent));
            format!("{{ {} }}", Vec::from_iter(entries.iter().map(pair)).join(", "))
        }
        _ => line,
    }
}

/// A list with a line for each item, below some comments.
pub fn list(comments: &[&str], items: &[Json]) -> String {
    let comments = comments.iter().map(|comment| format!("  {comment}\n"));
    let items = items.iter().map(|item| format!("  {},\n", nested(item, "  ")));
    format!("[\n{}]", comments.chain(items).collect::<String>())
}

/// Whether two values mean the same, as 2 and 2.0 do.
pub fn same(first: &Json, second: &Json) -> bool {
    match (first, second) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => first == second,
    }
}
