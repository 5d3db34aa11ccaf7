//! Components as a spreadsheet: a row for each, and a column for each key.
//!
//! `grid` reads and writes the files, through `csv`, `xlsx` and `ods`, and `online` downloads one.
//! An `import` then chooses each `table`, makes a `mapping` of its columns, matches its `rows` to
//! components and works out the `changes`, with a `report` of what gave no card. `cell`, `number`,
//! `words` and `zones` turn values into text and back. A `link` repeats an import whenever its
//! file is saved.

mod cell;
mod changes;
mod column;
mod csv;
mod fields;
mod grid;
mod headings;
mod import;
mod link;
mod mapping;
mod number;
#[cfg(feature = "spreadsheets")]
mod ods;
#[cfg(feature = "spreadsheets")]
mod online;
mod paste;
mod pictures;
mod remembered;
mod report;
mod rows;
mod table;
mod words;
#[cfg(feature = "spreadsheets")]
mod xlsx;
mod zones;

use std::collections::HashMap;
use std::path::Path;

use crate::words::slug;
use indexmap::IndexMap;

pub use column::{Column, Role};
pub use grid::SHEET_ENDINGS;
pub use import::{Import, ImportOptions, Spreadsheet};
pub use link::{Link, is_download};
#[cfg(feature = "spreadsheets")]
pub use online::{Downloads, OnlineSheet};
pub use report::{RowOutcome, Skipped, TabReport};
pub use table::column_letters;

use crate::edit::{FormField, Section};
use crate::ruleset::{Kind, Ruleset};
use crate::{Result, files};
use grid::Cell;

const ID: &str = "id";
const SECTION: &str = "section";

/// What an import does with a component that has no row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingRows {
    /// It stays as it is, so a sheet may hold just a part of the game.
    #[default]
    Keep,
    /// It is removed.
    Remove,
}

/// Writes every component to a .csv or .xlsx file, and gives their number.
pub fn export(ruleset: &Ruleset, file: &Path) -> Result<usize> {
    let is_used =
        |section: &Section| ruleset.kinds.values().any(|kind| Section::of(kind) == *section);
    let fields = fields(ruleset, Section::ALL.into_iter().filter(is_used));
    let header = [ID, SECTION].into_iter().chain(fields.keys().map(String::as_str));
    let mut rows = vec![header.map(Cell::text).collect::<Vec<_>>()];
    for (id, kind) in &ruleset.kinds {
        let cells = fields.values().map(|field| exported(ruleset, Some(kind), field));
        rows.push([id, Section::of(kind).key()].map(Cell::text).into_iter().chain(cells).collect());
    }
    files::write(file, grid::write(file, &rows)?)?;
    Ok(ruleset.kinds.len())
}

/// The cell that an export has for one key of a component.
fn exported(ruleset: &Ruleset, kind: Option<&Kind>, field: &FormField) -> Cell {
    let value = kind.and_then(|kind| kind.node.get(&field.key)).map(|node| node.to_json());
    let cell = cell::write(&field.input, value.as_ref());
    match kind.filter(|_| words::is_template(field)) {
        Some(kind) => Cell::text(words::to_cell(&cell.text, |name| {
            kind.fields.contains_key(name) || words::is_shared(ruleset, name)
        })),
        None => cell,
    }
}

/// The text that a spreadsheet has for one key of a component.
pub fn cell_text(ruleset: &Ruleset, id: &str, field: &FormField) -> String {
    exported(ruleset, ruleset.kinds.get(id), field).text
}

/// The fields of these sections, by the headings of their columns.
fn fields(
    ruleset: &Ruleset,
    sections: impl IntoIterator<Item = Section>,
) -> IndexMap<String, FormField> {
    let all = sections.into_iter().flat_map(|section| FormField::all(ruleset, section));
    all.map(|field| (heading(&field.key), field)).collect()
}

/// A field may have the name of one of an export's own columns.
fn heading(key: &str) -> String {
    if matches!(key, ID | SECTION) { format!("fields.{key}") } else { key.to_owned() }
}

/// A name without the capitals, spaces and dashes in which people differ.
fn fold(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// The known name that `name` is, exactly or but for its spelling.
fn recognise<'a, T: AsRef<str> + ?Sized + 'a>(
    name: &str,
    mut known: impl Iterator<Item = &'a T> + Clone,
) -> Option<&'a str> {
    let exact = known.clone().find(|known| known.as_ref() == name);
    let folded = fold(name);
    exact.or_else(|| known.find(|known| fold(known.as_ref()) == folded)).map(AsRef::as_ref)
}

/// As [`recognise`], for many names.
struct Names(HashMap<String, Vec<String>>);

impl Names {
    fn new<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        let mut by_fold = HashMap::<_, Vec<_>>::new();
        names.for_each(|name| by_fold.entry(fold(name)).or_default().push(name.clone()));
        Self(by_fold)
    }

    fn recognise(&self, name: &str) -> Option<&str> {
        recognise(name, self.0.get(&fold(name))?.iter())
    }
}
