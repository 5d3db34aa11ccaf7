//! Reads and changes a draft's keys by JSON pointer. A lone value and a list of one are the same.

use serde_json::Value as Json;

/// The value at a pointer, or null.
pub fn get<'a>(keys: &'a Json, at: &str) -> &'a Json {
    keys.pointer(at).unwrap_or(&Json::Null)
}

/// The pointers of a list's items, or of a lone value.
pub fn items(keys: &Json, at: &str) -> Vec<String> {
    match get(keys, at) {
        Json::Null => Vec::new(),
        Json::Array(items) => (0..items.len()).map(|index| format!("{at}/{index}")).collect(),
        _ => vec![at.to_owned()],
    }
}

/// Sets a value. Null takes it away.
pub fn put(keys: &mut Json, at: &str, value: Json) {
    let Some((parent, key)) = at.rsplit_once('/') else { return *keys = value };
    match (keys.pointer_mut(parent), key.parse::<usize>()) {
        (Some(Json::Object(table)), _) if value.is_null() => drop(table.shift_remove(key)),
        (Some(Json::Object(table)), _) => drop(table.insert(key.to_owned(), value)),
        (Some(Json::Array(list)), Ok(index)) if index < list.len() => {
            drop(list.splice(index..=index, Some(value).filter(|it| !it.is_null())));
        }
        _ => {}
    }
}

/// Takes a value away, and gives it.
pub fn take(keys: &mut Json, at: &str) -> Json {
    let value = get(keys, at).clone();
    put(keys, at, Json::Null);
    value
}

/// Takes these keys out of the table at a pointer.
pub fn clear(keys: &mut Json, at: &str, names: &[&str]) {
    names.iter().for_each(|name| put(keys, &format!("{at}/{name}"), Json::Null));
}

/// Adds the entries of a table to the one at a pointer.
pub fn merge(keys: &mut Json, at: &str, table: Json) {
    for (name, value) in table.as_object().into_iter().flatten() {
        put(keys, &format!("{at}/{name}"), value.clone());
    }
}

pub fn push(keys: &mut Json, at: &str, item: Json) {
    let items = items(keys, at).into_iter().map(|at| get(keys, &at).clone());
    let list = items.chain([item]).collect();
    put(keys, at, list);
}

/// Writes lists as a person would: none that is empty, and none of one item.
pub fn tidy(keys: &mut Json) {
    match keys {
        Json::Array(list) if list.len() <= 1 => {
            *keys = list.pop().unwrap_or_default();
            tidy(keys);
        }
        Json::Array(list) => list.iter_mut().for_each(tidy),
        Json::Object(table) => table.retain(|_, value| {
            tidy(value);
            !value.is_null()
        }),
        _ => {}
    }
}
