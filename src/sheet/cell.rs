//! One value as the text of a cell, and back.

use encoding_rs::WINDOWS_1252;
use serde_json::{Map, Value as Json};

use super::grid::{Cell, CellContent, tidy};
use super::{Names, number, recognise, zones};
use crate::edit::Input;
use crate::ruleset::Ruleset;
use crate::{Problem, Result, limits};

const YES: &str = "true yes y x 1 on wahr vrai verdadero vero ja oui sí si ✓ ✔";
const NO: &str = "false no n 0 off falsch faux falso nein non";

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
    // Spreadsheets and web pages swap these for each other.
    let plain = |text: &str| tidy(text).replace(['\u{a0}', '\u{202f}'], " ");
    let (text, exported) = (plain(&cell.text), plain(&exported.text));
    let is_lost = |c: char| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2;
    text == exported
        || (text.contains('?')
            && exported.contains(is_lost)
            && text.replace('?', "") == exported.replace(|c| c == '?' || is_lost(c), ""))
}

/// Why no key can take a cell.
pub(super) fn unusable(cell: &Cell) -> Problem {
    match cell.content {
        CellContent::Unusable(help) => {
            Problem::new(format!("the spreadsheet has {} here", cell.text)).with_help(help)
        }
        _ => Problem::new("this cell is merged with the one on its left")
            .with_help("split them, so that each column has its own value"),
    }
}

/// Whether a cell is meant as a number, even one that cannot be read safely.
pub(super) fn is_number(cell: &Cell) -> bool {
    matches!(cell.content, CellContent::Number(_)) || number::meant(&cell.text).is_some()
}

pub(super) fn is_count(cell: &Cell) -> bool {
    is_number(cell) || number::meant(without_times(&cell.text)).is_some()
}

/// Whether a cell is a checkbox that is not ticked. People fill those down far below their cards.
pub(super) fn is_unticked(cell: &Cell) -> bool {
    ["false", "falsch", "faux", "falso", "☐"]
        .iter()
        .any(|word| cell.text.eq_ignore_ascii_case(word))
}

/// Whether a cell is a sentence or more, and so not a name or a label.
pub(super) fn is_prose(cell: &Cell) -> bool {
    const LONGEST_NAME: usize = 40;
    let text = &cell.text;
    text.chars().count() > LONGEST_NAME
        || text.ends_with('。')
        || (text.ends_with('.') && text.contains(' '))
}

pub(super) fn is_switch(cell: &Cell) -> bool {
    switch(&cell.text).is_ok()
}

/// Whether a cell holds one of the ways in which people write "none".
pub(super) fn is_dash(cell: &Cell) -> bool {
    matches!(&*cell.text, "-" | "–" | "—" | "--" | "n/a" | "N/A")
}

/// "3x" and "×3" are 3.
fn without_times(text: &str) -> &str {
    text.trim_matches(['x', 'X', '×', ' '])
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
    let number = |text: &str| number::parse(text).map(number::json);
    Ok(Some(match (input, cell.content) {
        _ if text.is_empty() => return Ok(None),
        (_, CellContent::Unusable(_)) => return Err(unusable(cell)),
        (Input::Icon, _) if text.len() > 1 && text.chars().all(|c| c == '?') => {
            return Err(Problem::new("this emoji was lost when the file was saved")
                .with_help("save it as \"CSV UTF-8\" or as .xlsx"));
        }
        (Input::Text | Input::Icon | Input::Image | Input::Colour, _) => text.into(),
        (Input::Switch, _) => switch(text)?.into(),
        (Input::Number(_) | Input::Amount(_), CellContent::Number(kept)) => number::json(kept),
        (Input::Amount(_), _) if is_count(cell) => number(without_times(text))?,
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
    let [is_yes, is_no] = [YES, NO].map(|words| words.split(' ').any(|known| known == word));
    if is_yes || is_no {
        return Ok(is_yes);
    }
    Err(Problem::new(format!("\"{text}\" is neither true nor false")))
}
