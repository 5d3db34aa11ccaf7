//! What the score sheet calls a match, and how it adds a match's points up.

use super::Noun;
use crate::language::pattern::{Each, Operation, Quantity};
use crate::words::figure;

/// What a number counts, with no word of where or which: short enough for a sum.
pub(crate) fn briefly_counted(source: &Quantity) -> Option<Noun> {
    match source {
        Quantity::Count(selection) => Some(selection.filter.noun.clone()),
        Quantity::Different(selection) if selection.by.is_none() => Some(Noun::new("kind", None)),
        Quantity::Different(_) => Some(Noun::new("different one", None)),
        Quantity::Each(each) if each.points.constant() == Some(1.0) && each.otherwise.is_none() => {
            Some(each.noun.clone())
        }
        _ => None,
    }
}

/// "group of 3 owls". `kind` is what all its cards are, if they are alike.
pub(crate) fn of_cards(each: &Each, cards: usize, kind: Option<Noun>) -> String {
    let noun = kind.unwrap_or_else(|| each.selection.filter.noun.clone());
    format!("{} of {}", each.noun.one, noun.counted(cards as f64))
}

/// "row 2".
pub(crate) fn numbered(is_row: bool, number: i32) -> String {
    format!("{} {number}", if is_row { "row" } else { "column" })
}

/// A sum after an operation that has changed its number. `operand` gives the words of a part.
pub(crate) fn after(text: String, operation: &Operation, result: f64, operand: String) -> String {
    let result = figure(result);
    match operation {
        Operation::Between(..) | Operation::MoreThan(_) | Operation::LessThan(_) => text,
        Operation::Table { .. } => format!("{result} for {text}"),
        Operation::Less(_) => format!("{text} − {}", bracketed(operand)),
        Operation::Per(_) => format!("{} ÷ {}", bracketed(text), bracketed(operand)),
        Operation::Remainder(_) => {
            format!("{result} left of {text} in heaps of {}", bracketed(operand))
        }
        Operation::Times(by) if by.constant() == Some(-1.0) => format!("−{}", bracketed(text)),
        Operation::Times(_) => format!("{} × {}", bracketed(text), bracketed(operand)),
        Operation::Cap(_) => format!("{text}, but {result} at most"),
        Operation::Floor(_) => format!("{text}, but {result} at least"),
    }
}

/// The points for a condition that holds.
pub(crate) fn for_meeting(text: &str, points: f64) -> String {
    format!("{} for {text}", figure(points))
}

/// What a mod's Lua has added.
pub(crate) fn by_lua(points: f64) -> String {
    format!("{} by another rule", figure(points))
}

pub(crate) fn added(terms: Vec<String>) -> String {
    terms.join(" + ").replace("+ −", "− ")
}

fn bracketed(text: String) -> String {
    if text.contains(" + ") || text.contains(" − ") { format!("({text})") } else { text }
}
