//! Finds the sheets of a file that hold components, and tells places in them.

use std::collections::BTreeMap;
use std::path::Path;

use super::grid::{CellContent, Sheet, SheetCells};
use super::{ID, fold, headings};
use crate::{Problem, Result};

/// A sheet with a row of headings.
pub(super) struct HeadedSheet<'a> {
    pub file: &'a Path,
    pub sheet: &'a Sheet,
    pub header: usize,
}

impl<'a> HeadedSheet<'a> {
    /// The sheets that can be seen and have a header.
    pub fn all(file: &'a Path, sheets: &'a [Sheet], warnings: &mut Vec<Problem>) -> Vec<Self> {
        let table = |sheet| Some(Self { file, sheet, header: headings::header(sheet)? });
        let (hidden, seen): (Vec<_>, _) =
            sheets.iter().filter_map(table).partition(|table| table.sheet.is_hidden);
        warnings.extend(hidden.iter().map(|table| table.passed_over("it is hidden")));
        seen
    }

    /// Leaves out the sheets that look like notes or sums, beside ones that look like decks.
    pub fn decks(tables: Vec<Self>, file: &Path, warnings: &mut Vec<Problem>) -> Result<Vec<Self>> {
        let best = tables.iter().map(|table| headings::known_in(table.header_cells())).max();
        let (decks, others): (Vec<_>, Vec<_>) = tables.into_iter().partition(|table| {
            let known = headings::known_in(table.header_cells());
            let names_cards = table.header_cells().values().any(|cell| {
                fold(&cell.text) == ID
                    || headings::meanings(&cell.text).any(|(key, _)| key == "name")
            });
            (names_cards || known >= best.unwrap_or(0).min(2)) && table.body().next().is_some()
        });
        let why = "it has no heading such as Name or Count, with rows below it";
        warnings.extend(others.iter().map(|table| table.passed_over(why)));
        if decks.is_empty() {
            return Err(Problem::new(format!("{} has no cards", file.display())).with_help(
                "write a row of headings, such as Name and Count, then a row for each",
            ));
        }
        Ok(decks)
    }

    fn passed_over(&self, why: &str) -> Problem {
        let name = self.sheet.name.as_deref().unwrap_or_default();
        Problem::new(format!("{}: the sheet \"{name}\" is passed over: {why}", self.file.display()))
    }

    pub fn header_cells(&self) -> &'a SheetCells {
        &self.sheet.rows[&self.header]
    }

    /// The headings by their column. One that is repeated gets a number.
    pub fn headings(&self) -> BTreeMap<usize, String> {
        let mut uses = BTreeMap::<String, usize>::new();
        let cells =
            self.header_cells().iter().filter(|(_, cell)| cell.content != CellContent::Covered);
        let named = cells.map(|(&at, cell)| {
            let text = cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
            match *uses.entry(fold(&text)).and_modify(|uses| *uses += 1).or_insert(1) {
                1 => (at, text),
                uses => (at, format!("{text} {uses}")),
            }
        });
        named.collect()
    }

    /// The rows below the header, without notes and without the header if it is repeated.
    pub fn body(&self) -> impl Iterator<Item = (usize, &'a SheetCells)> + use<'a> {
        let header = self.header_cells();
        let is_header = move |row: &SheetCells| {
            header
                .iter()
                .all(|(at, cell)| row.get(at).is_some_and(|it| fold(&it.text) == fold(&cell.text)))
        };
        let is_note =
            |row: &SheetCells| row.values().next().is_some_and(|it| it.text.starts_with("# "));
        let rows = self.sheet.rows.range(self.header + 1..).map(|(&at, row)| (at, row));
        rows.filter(move |(_, row)| !is_note(row) && !is_header(row))
    }

    /// The file, sheet and number of a row, for messages.
    pub fn place(&self, row: usize) -> String {
        let title = self.sheet.name.as_ref().map(|name| format!("sheet \"{name}\", "));
        format!("{}:{1}: {2}row {1}", self.file.display(), row + 1, title.unwrap_or_default())
    }
}

/// What a spreadsheet calls a column.
pub(super) fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
