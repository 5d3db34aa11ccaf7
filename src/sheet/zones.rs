//! A tile's zones in one cell: `land N E1 coin:2 | road E2 >square | town @square`.

use serde_json::{Map, Value as Json};

use super::cell::plain;
use super::recognise;
use crate::ruleset::{Port, Ruleset};
use crate::{Problem, Result};

pub(super) fn write(zones: &Json) -> String {
    let zone = |zone: &Json| {
        let keys = [("terrain", ""), ("ports", ""), ("name", "@"), ("joins", ">")].into_iter();
        let words = keys.filter_map(|(key, sign)| Some(format!("{sign}{}", plain(zone.get(key)?))));
        let marks = zone.get("marks").and_then(Json::as_object).into_iter().flatten();
        words.chain(marks.map(|(id, count)| format!("{id}:{count}"))).collect::<Vec<_>>().join(" ")
    };
    zones.as_array().into_iter().flatten().map(zone).collect::<Vec<_>>().join(" | ")
}

pub(super) fn read(text: &str, ruleset: &Ruleset) -> Result<Json> {
    let zones = text.split(['|', '\n']).filter(|zone| !zone.trim().is_empty());
    zones.map(|zone| read_zone(zone, ruleset)).collect()
}

fn read_zone(text: &str, ruleset: &Ruleset) -> Result<Json> {
    let (terrains, known_marks) = (&ruleset.landscape.terrains, &ruleset.landscape.marks);
    let terrain = |word| recognise(word, terrains.keys()).unwrap_or(word);
    let text = text.replace(',', " ").replace(": ", ":");
    let mut words = text.split_whitespace();
    let mut zone = Map::from_iter([("terrain".to_owned(), words.next().map(terrain).into())]);
    let (mut ports, mut links, mut marks) = (Vec::new(), Map::new(), Map::new());
    for word in words {
        if let Some(name) = word.strip_prefix('@') {
            links.insert("name".to_owned(), terrain(name).into());
        } else if let Some(name) = word.strip_prefix('>') {
            links.insert("joins".to_owned(), terrain(name).into());
        } else if Port::parse(ruleset.landscape.tiling, word).is_some() {
            ports.push(word.to_uppercase());
        } else {
            let (id, count) = word.split_once(':').unwrap_or((word, "1"));
            let unknown = || Problem::unknown("port or mark", id, known_marks.keys());
            let id = recognise(id, known_marks.keys()).ok_or_else(unknown)?;
            let not_whole = |_| Problem::new(format!("\"{word}\" does not end in a whole number"));
            let count: u32 = count.parse().map_err(not_whole)?;
            let earlier = marks.get(id).and_then(Json::as_u64).unwrap_or(0);
            marks.insert(id.to_owned(), (earlier + u64::from(count)).into());
        }
    }
    zone.extend((!ports.is_empty()).then(|| ("ports".to_owned(), ports.join(" ").into())));
    zone.extend(links);
    zone.extend((!marks.is_empty()).then(|| ("marks".to_owned(), marks.into())));
    Ok(zone.into())
}
