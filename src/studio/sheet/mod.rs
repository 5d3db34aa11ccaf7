//! Components as a spreadsheet: a row for each, and a column for each key.
//!
//! `grid` reads and writes the files, `cell` and `zones` turn values into text and back, and
//! `rows` works out the edits that a sheet asks for.

mod cell;
mod grid;
mod rows;
mod zones;

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexMap;

use super::catalogue::values;
use super::edit::Staging;
use super::{Field, Plan, Section, Target};
use crate::ruleset::{Recipe, Ruleset};
use crate::{Result, files};
use grid::{Cell, Format};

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
    let format = Format::of(file)?;
    let is_used =
        |section: &Section| ruleset.kinds.values().any(|kind| Section::of(kind) == *section);
    let fields = fields(ruleset, Section::ALL.into_iter().filter(is_used));
    let header = [ID, SECTION].into_iter().chain(fields.keys().map(String::as_str));
    let mut rows = vec![header.map(Cell::text).collect::<Vec<_>>()];
    for (id, kind) in &ruleset.kinds {
        let values = values(kind);
        let cells = fields.values().map(|field| cell::write(&field.input, values.get(&field.key)));
        rows.push([id, Section::of(kind).key()].map(Cell::text).into_iter().chain(cells).collect());
    }
    files::write(file, format.write(&rows)?)?;
    Ok(ruleset.kinds.len())
}

/// Plans the changes that make the components what a .csv or .xlsx file says.
///
/// An empty cell clears its key, and a key with no column stays. If any row is wrong there is no
/// plan, and the problem names the row and the column.
pub fn import(recipe: &Recipe, target: &Target, file: &Path, missing: MissingRows) -> Result<Plan> {
    let sheets = Format::of(file)?.read(file)?;
    let mut staging = Staging::open(recipe, target)?;
    let ruleset = staging.current.clone();
    let fields = fields(&ruleset, Section::ALL);
    let rows = rows::Rows::read(file, &sheets, &ruleset, &fields)?;
    for (edit, id, key) in rows.edits(missing)? {
        staging.apply(&edit).map_err(|problem| rows.blame(problem, &id, key.as_deref()))?;
    }
    let plan = staging.plan().map_err(|problem| match staging.blame(&problem) {
        Some((id, key)) => rows.blame(problem, &id, key.as_deref()),
        None => problem,
    })?;
    Ok(plan.with_warnings(rows.warnings))
}

/// The fields of these sections, by the headings of their columns.
fn fields(
    ruleset: &Ruleset,
    sections: impl IntoIterator<Item = Section>,
) -> IndexMap<String, Field> {
    let heading = |field: &Field| match &*field.key {
        ID | SECTION => format!("fields.{}", field.key),
        key => key.to_owned(),
    };
    let all = sections.into_iter().flat_map(|section| Field::all(ruleset, section));
    all.map(|field| (heading(&field), field)).collect()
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
