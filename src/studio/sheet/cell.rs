//! One value as the text of a cell, and back.

use encoding_rs::WINDOWS_1252;
use serde_json::{Map, Value as Json};

use super::grid::{Cell, Content, tidy};
use super::{Names, recognise, zones};
use crate::ruleset::Ruleset;
use crate::studio::Input;
use crate::{Problem, Result, limits};

const YES: [&str; 10] = ["true", "yes", "y", "x", "1", "on", "wahr", "vrai", "verdadero", "vero"];
const NO: [&str; 8] = ["false", "no", "n", "0", "off", "falsch", "faux", "falso"];

pub(super) fn write(input: &Input, value: Option<&Json>) -> Cell {
    let Some(value) = value else { return Cell::default() };
    match (input, value) {
        (Input::Zones, _) => Cell::text(zones::write(value)),
        (_, Json::Number(number)) => Cell::number(number.as_f64().unwrap_or_default()),
        (_, Json::Array(ids)) => Cell::text(ids.iter().map(plain).collect::<Vec<_>>().join(", ")),
        (_, Json::Object(points)) => {
            let pairs: Vec<_> = points.iter().map(|(id, n)| format!("{id}: {n}")).collect();
            Cell::text(pairs.join(", "))
        }
        _ => Cell::text(plain(value)),
    }
}

pub(super) fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Whether a cell still says what was exported.
///
/// A file saved in a Windows encoding has question marks for its emoji, which are not an edit.
pub(super) fn is_unchanged(cell: &Cell, exported: &Cell) -> bool {
    let exported = tidy(&exported.text);
    let is_lost = |c: char| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2;
    cell.text == exported
        || (cell.text.contains('?')
            && exported.contains(is_lost)
            && cell.text.replace('?', "") == exported.replace(|c| c == '?' || is_lost(c), ""))
}

/// The value of a cell. The loader checks it further. `ids` has the components, new ones too.
pub(super) fn read(
    input: &Input,
    cell: &Cell,
    ruleset: &Ruleset,
    ids: &Names,
) -> Result<Option<Json>> {
    let text = cell.text.as_str();
    let spelt = |name: &str, known: &[String]| {
        // A longer list can only be that of the components, for which there is an index.
        let few = Some(known).filter(|known| known.len() <= limits::DECLARATIONS);
        let found = few.and_then(|known| recognise(name, known.iter()));
        found.or_else(|| ids.recognise(name)).unwrap_or(name).to_owned()
    };
    Ok(Some(match (input, cell.content) {
        _ if text.is_empty() => return Ok(None),
        (_, Content::Unusable) => {
            return Err(Problem::new(format!("the spreadsheet has {text} here"))
                .with_help("format the cell as text, and type it again"));
        }
        (Input::Icon, _) if text.len() > 1 && text.chars().all(|c| c == '?') => {
            return Err(Problem::new("this emoji was lost when the file was saved")
                .with_help("save it as \"CSV UTF-8\" or as .xlsx"));
        }
        (Input::Text | Input::Icon | Input::Image | Input::Colour, _) => text.into(),
        (Input::Switch, _) => switch(text)?.into(),
        (Input::Number(_) | Input::Amount(_), Content::Number(number)) => json_number(number),
        (Input::Amount(settings), _) if text.starts_with(char::is_alphabetic) => {
            let unknown = || Problem::unknown("number or setting", text, settings);
            recognise(text, settings.iter()).ok_or_else(unknown)?.into()
        }
        (Input::Number(_) | Input::Amount(_), _) => number(text)?,
        (Input::Choice(known), _) => spelt(text, known).into(),
        (Input::Choices(known), _) => items(text).iter().map(|id| spelt(id, known)).collect(),
        (Input::Points(known, _), _) => {
            let mut points = Map::new();
            for item in items(text) {
                let (id, amount) = item.split_once([':', '=']).ok_or_else(|| {
                    Problem::new(format!("\"{item}\" has no number"))
                        .with_help("write it like \"knight: 2, thief: -1\"")
                })?;
                if points.insert(spelt(id.trim(), known), number(amount)?).is_some() {
                    return Err(Problem::new(format!("\"{}\" is given twice", id.trim())));
                }
            }
            points.into()
        }
        (Input::Zones, _) => zones::read(text, ruleset)?,
    }))
}

/// The items of a list. A comma between two digits of a number is a decimal comma.
fn items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for part in text.split([',', ';', '\n']).filter(|part| !part.trim().is_empty()) {
        let is_fraction = part.trim_end().chars().all(|c| c.is_ascii_digit());
        match items.last_mut().filter(|last| is_fraction && last.contains([':', '='])) {
            Some(last) => *last += &format!(",{part}"),
            None => items.push(part.trim().to_owned()),
        }
    }
    items
}

fn switch(text: &str) -> Result<bool> {
    let word = text.to_lowercase();
    if YES.contains(&&*word) || NO.contains(&&*word) {
        return Ok(YES.contains(&&*word));
    }
    Err(Problem::new(format!("\"{text}\" is neither true nor false")))
}

fn number(text: &str) -> Result<Json> {
    let text = text.trim();
    let plain = text.replace(['−', '–'], "-").replace(',', ".").replace(['\u{a0}', '\u{202f}'], "");
    let number = plain.parse::<f64>().ok().filter(|number| number.is_finite());
    let number = number.ok_or_else(|| Problem::new(format!("\"{text}\" is not a number")))?;
    if let Some((whole, fraction)) = plain.trim_start_matches(['-', '+']).split_once('.')
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
    {
        return Err(Problem::new(format!("\"{text}\" could be thousands or a fraction"))
            .with_help(format!("write {whole}{fraction} or {whole}.{fraction}0")));
    }
    Ok(json_number(number))
}

fn json_number(number: f64) -> Json {
    if number == number as i64 as f64 { (number as i64).into() } else { number.into() }
}
