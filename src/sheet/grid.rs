//! A spreadsheet file as rows of cells, whatever its format.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::csv;
#[cfg(feature = "spreadsheets")]
use super::{ods, xlsx};
use crate::{Problem, Result, limits};

/// The endings of the files that can be imported, the usual one first.
pub const SHEET_ENDINGS: [&str; 4] = ["xlsx", "csv", "ods", "tsv"];

/// What the readers of workbooks fail with.
pub(super) type SheetFailure = Box<dyn std::error::Error>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub text: String,
    pub content: CellContent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum CellContent {
    #[default]
    Text,
    Number(f64),
    /// Nothing that a key takes, with the way to mend it. The text says what it is.
    Unusable(&'static str),
    /// It is merged into the cell on its left.
    Covered,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), content: CellContent::Text }
    }

    /// Keeps the 15 digits that a spreadsheet shows, so that `=0.07*100` is 7.
    pub fn number(number: f64) -> Self {
        let number = format!("{number:.14e}").parse().unwrap_or(number);
        Self { text: number.to_string(), content: CellContent::Number(number) }
    }

    /// The same number, as its format has the spreadsheet write it.
    pub fn shown_as(self, text: Option<String>) -> Self {
        Self { text: text.filter(|text| !text.trim().is_empty()).unwrap_or(self.text), ..self }
    }

    /// A spreadsheet takes `1/2` or `2-4` for a date. That does no harm while it still reads so.
    pub fn date(shown: &str) -> Self {
        let is_number = |text: &str| text.parse::<u8>().is_ok();
        if shown.split_once(['/', '-', ':']).is_some_and(|(a, b)| is_number(a) && is_number(b)) {
            return Self::text(shown);
        }
        let help = "format the cell as text, and type it again";
        Self { text: format!("a date or a time ({shown})"), content: CellContent::Unusable(help) }
    }

    pub fn error(code: impl std::fmt::Display) -> Self {
        let help = "mend the formula, or type a value in its place";
        Self { text: format!("the error {code}"), content: CellContent::Unusable(help) }
    }

    pub fn without_result() -> Self {
        let help = "open the file in a spreadsheet program, and save it again";
        Self { text: "a formula with no result".to_owned(), content: CellContent::Unusable(help) }
    }
}

/// The cells of a row that are not empty, by their column from 0.
pub(super) type SheetCells = BTreeMap<usize, Cell>;

/// One tab of a workbook, or a whole CSV file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sheet {
    pub name: String,
    pub is_csv: bool,
    /// Whether it is pasted cells, under a row of headings that we have put there.
    pub is_block: bool,
    /// In a CSV file: how many cells each row has, with the empty ones.
    pub lengths: BTreeMap<usize, usize>,
    pub is_hidden: bool,
    /// By their number from 0.
    pub rows: BTreeMap<usize, SheetCells>,
}

impl Sheet {
    pub fn put(&mut self, row: usize, column: usize, cell: Cell) {
        let text = tidy(&cell.text);
        if !text.is_empty() {
            self.rows.entry(row).or_default().insert(column, Cell { text, ..cell });
        }
    }

    /// Gives the value of merged cells to each of their rows that holds anything else.
    pub fn merge(
        &mut self,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
        budget: &mut Budget,
    ) -> Result<(), SheetFailure> {
        let first = self.rows.get(rows.start()).and_then(|row| row.get(columns.start()));
        let Some(first) = first.filter(|_| !rows.is_empty()).cloned() else { return Ok(()) };
        for cells in self.rows.range_mut(rows).map(|(_, cells)| cells) {
            for column in columns.clone() {
                let covered = Cell { text: String::new(), content: CellContent::Covered };
                let cell = if column == *columns.start() { first.clone() } else { covered };
                budget.spend(&cell)?;
                cells.insert(column, cell);
            }
        }
        Ok(())
    }
}

/// Bounds the memory that a small file can ask for, by repeating or sharing its cells.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, cell: &Cell) -> Result<(), SheetFailure> {
        const MOST_CELLS: usize = 1_000_000;
        self.0 += cell.text.len().div_ceil(64).max(1);
        if self.0 > MOST_CELLS {
            return Err(format!("it is over the limit of {MOST_CELLS} cells").into());
        }
        Ok(())
    }
}

/// Text without stray spaces at its ends, with plain line breaks, and each accent on its letter.
pub(super) fn tidy(text: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    text.trim_matches(is_blank).replace("\r\n", "\n").nfc().collect()
}

fn ending(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The contents of a .csv or .xlsx file with these rows.
pub(super) fn write(file: &Path, rows: &[Vec<Cell>]) -> Result<Vec<u8>> {
    let bytes = match &*ending(file) {
        "csv" => csv::write(rows),
        #[cfg(feature = "spreadsheets")]
        "xlsx" => xlsx::write(rows),
        #[cfg(not(feature = "spreadsheets"))]
        "xlsx" => Err(NOT_BUILT.into()),
        _ => return Err(Problem::new(format!("{} is not a .csv or .xlsx file", file.display()))),
    };
    bytes.map_err(|cause| Problem::new(format!("cannot make the spreadsheet: {cause}")))
}

/// The sheets of a file. Its contents decide how it is read, since people rename files.
pub(super) fn read(file: &Path, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Vec<Sheet>> {
    let (ending, name) = (ending(file), file.display());
    if !SHEET_ENDINGS.contains(&&*ending) {
        return Err(Problem::new(format!("{name} is not a .csv, .xlsx or .ods file"))
            .with_help("save the spreadsheet in one of those formats"));
    }
    let sheets = if ending.ends_with("sv") && !bytes.starts_with(b"PK\x03\x04") {
        vec![csv::read(file, bytes, warnings)?]
    } else {
        read_workbook(bytes).map_err(|cause| {
            Problem::new(format!("cannot read {name} as a workbook: {cause}"))
                .with_help("save it again as .xlsx or .ods, with no password")
        })?
    };
    check_size(&name.to_string(), &sheets).map(|()| sheets)
}

pub(super) fn check_size(name: &str, sheets: &[Sheet]) -> Result<()> {
    const MOST_COLUMNS: usize = 4_000;
    let width = |sheet: &Sheet| {
        HashSet::<_>::from_iter(sheet.rows.values().flat_map(|row| row.keys())).len()
    };
    let (limit, things) = match sheets.iter().map(width).sum() {
        _ if sheets.len() > limits::TABS => (limits::TABS, "tabs"),
        0..=MOST_COLUMNS => return Ok(()),
        _ => (MOST_COLUMNS, "columns"),
    };
    Err(Problem::new(format!("{name}: this is over the limit of {limit} {things}")))
}

#[cfg(not(feature = "spreadsheets"))]
const NOT_BUILT: &str = "this program was built without the feature `spreadsheets`";

#[cfg(not(feature = "spreadsheets"))]
fn read_workbook(_: &[u8]) -> Result<Vec<Sheet>, SheetFailure> {
    Err(NOT_BUILT.into())
}

#[cfg(feature = "spreadsheets")]
fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, SheetFailure> {
    use std::io::{Cursor, Read};

    let (mut zip, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, limits::PACK_BYTES);
    for index in 0..zip.len() {
        let size = std::io::copy(&mut zip.by_index(index)?.take(room + 1), &mut std::io::sink())?;
        let too_large = || format!("it unpacks to over {} MB", limits::PACK_BYTES >> 20);
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    match zip.by_name("content.xml") {
        Ok(content) => ods::read(&std::io::read_to_string(content)?),
        Err(_) => xlsx::read(bytes),
    }
}
