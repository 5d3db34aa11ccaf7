//! Numbers as people type them and spreadsheets show them.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::grid::{Cell, CellContent};
use crate::ruleset::caption::formatted;
use crate::{Problem, Result};

/// The same text with the digits, minus sign and decimal point that Rust reads, and no spaces.
fn plain(text: &str) -> String {
    let letter = |c: char| match c {
        '−' | '–' => Some('-'),
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        '\u{a0}' | '\u{202f}' => None,
        _ => Some(c),
    };
    text.trim().chars().filter_map(letter).collect::<String>().replace(',', ".")
}

/// The number that a text such as `-1,5`, `25%` or `$3` is meant as, even if that is not certain.
pub(super) fn meant(text: &str) -> Option<f64> {
    let text = plain(text).replace(['$', '€', '£', '¥'], "");
    let number = match text.strip_suffix('%') {
        Some(hundredths) => format!("{}e-2", hundredths.trim()).parse::<f64>(),
        None => text.trim().parse(),
    };
    number.ok().filter(|number| number.is_finite())
}

/// The number in a text, unless it could be read in two ways.
pub(super) fn parse(text: &str) -> Result<f64> {
    let text = text.trim();
    let number = meant(text).ok_or_else(|| Problem::new(format!("\"{text}\" is not a number")))?;
    if let Some((whole, fraction)) =
        plain(text).trim_matches(|c: char| !c.is_ascii_digit() && c != '.').split_once('.')
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
    {
        return Err(Problem::new(format!("\"{text}\" could be thousands or a fraction"))
            .with_help(format!("write {whole}{fraction} or {whole}.{fraction}0")));
    }
    Ok(number)
}

/// The number that a workbook keeps behind a cell, or else the one in its text.
pub(super) fn of(cell: &Cell) -> Result<f64> {
    match cell.content {
        CellContent::Number(number) => Ok(number),
        _ => parse(&cell.text),
    }
}

/// A whole number is written without a point.
pub(super) fn json(number: f64) -> Json {
    if number == number as i64 as f64 { (number as i64).into() } else { number.into() }
}

/// The number format under which each of these cells reads as it does now, if there is one.
///
/// It is empty if they are plain numbers.
pub(super) fn shared_format(cells: &[&Cell]) -> Option<String> {
    const MOST_TRIED: usize = 12;
    let numbers: Vec<f64> = cells.iter().map(|cell| of(cell).ok()).collect::<Option<_>>()?;
    let own = cells.iter().zip(&numbers).flat_map(|(cell, &number)| formats(&cell.text, number));
    let codes: IndexSet<_> = [String::new(), "General".to_owned()].into_iter().chain(own).collect();
    codes.into_iter().take(MOST_TRIED).find(|code| {
        cells.iter().zip(&numbers).all(|(cell, &number)| {
            let text =
                if code.is_empty() { Some(number.to_string()) } else { formatted(number, code) };
            text.is_some_and(|text| plain(&text) == plain(&cell.text))
        })
    })
}

/// The formats that could have written a number as this text.
fn formats(text: &str, number: f64) -> Vec<String> {
    let (text, is_digit) = (plain(text), |c: char| c.is_ascii_digit());
    let (Some(first), Some(last)) = (text.find(is_digit), text.rfind(is_digit)) else {
        return Vec::new();
    };
    let mut groups: Vec<_> = text[first..=last].split('.').collect();
    let is_grouped = number.abs() >= 1000.0 && groups[0].len() <= 3;
    let fraction = (groups.len() > 1).then(|| groups.pop()).flatten();
    let fraction = fraction.filter(|digits| !is_grouped || digits.len() != 3);
    let whole = match groups[0] {
        _ if is_grouped => "#,##0".to_owned(),
        digits if digits.starts_with('0') => "0".repeat(digits.len()),
        _ => "0".to_owned(),
    };
    let fraction =
        fraction.map_or(String::new(), |digits| format!(".{}", "0".repeat(digits.len())));
    let literal = |text: &str| match text {
        "" | "%" | " %" | "$" => text.to_owned(),
        _ => format!("\"{text}\""),
    };
    let (before, after) = (text[..first].replace(['+', '-'], ""), &text[last + 1..]);
    let code = [literal(&before), whole, fraction, literal(after)].concat();
    match text[..first].contains('+') {
        true => vec![format!("+{code};-{code};{code}"), format!("+{code};-{code}")],
        false => vec![code],
    }
}
