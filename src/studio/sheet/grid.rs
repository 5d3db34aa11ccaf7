//! CSV and XLSX files as rows of cells, however they were saved.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, Xlsx};
use rust_xlsxwriter::{Workbook, XlsxError};

use super::{ID, fold};
use crate::files::{self, TextFile};
use crate::{Problem, Result, limits};

const MOST_CELLS: usize = 1_000_000;
/// A spreadsheet takes a CSV cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    pub text: String,
    pub content: Content,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Text,
    Number(f64),
    /// A date or a formula's error, which no key takes.
    Unusable,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), content: Content::Text }
    }

    pub fn number(number: f64) -> Self {
        Self { text: number.to_string(), content: Content::Number(number) }
    }
}

/// The cells that are not empty, by row and column, both from 0.
#[derive(Default)]
pub(super) struct Sheet {
    pub name: Option<String>,
    pub rows: BTreeMap<usize, BTreeMap<usize, Cell>>,
}

impl Sheet {
    fn put(&mut self, row: usize, column: usize, cell: Cell) {
        let text = tidy(&cell.text);
        if !text.is_empty() {
            self.rows.entry(row).or_default().insert(column, Cell { text, ..cell });
        }
    }

    /// The first row that has the heading `id`.
    pub fn header(&self) -> Option<usize> {
        let mut rows = self.rows.iter();
        rows.find(|(_, row)| row.values().any(|cell| fold(&cell.text) == ID)).map(|(&at, _)| at)
    }
}

/// Text without stray spaces at its ends, and with plain line breaks.
pub(super) fn tidy(text: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    text.trim_matches(is_blank).replace("\r\n", "\n")
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Csv,
    Xlsx,
}

impl Format {
    pub fn of(file: &Path) -> Result<Self> {
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv") => Ok(Self::Csv),
            Some("xlsx") => Ok(Self::Xlsx),
            _ => Err(Problem::new(format!("{} is not a .csv or .xlsx file", file.display()))
                .with_help("save the spreadsheet in one of those formats")),
        }
    }

    pub fn write(self, rows: &[Vec<Cell>]) -> Result<Vec<u8>> {
        match self {
            Self::Csv => write_csv(rows).map_err(|error| error.to_string()),
            Self::Xlsx => write_xlsx(rows).map_err(|error| error.to_string()),
        }
        .map_err(|cause| Problem::new(format!("cannot make the spreadsheet: {cause}")))
    }

    pub fn read(self, file: &Path) -> Result<Vec<Sheet>> {
        let bytes = files::read(file, limits::FILE_BYTES)?;
        let name = file.display().to_string();
        if matches!(self, Self::Xlsx) || bytes.starts_with(b"PK\x03\x04") {
            return read_xlsx(&bytes).map_err(|cause| {
                Problem::new(format!("cannot read {name} as a workbook: {cause}"))
                    .with_help("save it again as .xlsx, with no password")
            });
        }
        let text = TextFile::decode(name, Some(file.to_owned()), &bytes)?;
        Ok(read_csv(&text.text).into_iter().collect())
    }
}

fn write_csv(rows: &[Vec<Cell>]) -> csv::Result<Vec<u8>> {
    // Without the byte-order mark, Excel takes UTF-8 for a Windows encoding.
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in rows {
        csv.write_record(row.iter().map(|Cell { text, content }| match content {
            Content::Text if looks_like_formula(text) => format!("'{text}"),
            _ => text.clone(),
        }))?;
    }
    csv.into_inner().map_err(|error| error.into_error().into())
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(FORMULA_STARTS)
}

fn write_xlsx(rows: &[Vec<Cell>]) -> Result<Vec<u8>, XlsxError> {
    const WIDEST_PIXELS: u32 = 420;
    // Cells formatted as text stay text when they are edited, too.
    let text = rust_xlsxwriter::Format::new().set_num_format("@");
    let heading = text.clone().set_bold();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Components")?.set_freeze_panes(1, 1)?;
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            let format = if row == 0 { &heading } else { &text };
            match cell.content {
                Content::Number(number) => sheet.write_number(row, column, number)?,
                _ => sheet.write_string_with_format(row, column, &cell.text, format)?,
            };
        }
    }
    sheet.set_autofit_max_width(WIDEST_PIXELS).autofit();
    workbook.save_to_buffer()
}

/// Reads with the separator that gives the header the most columns.
fn read_csv(text: &str) -> Option<Sheet> {
    let sheets = SEPARATORS.into_iter().rev().map(|separator| read_separated(text, separator));
    sheets.max_by_key(|sheet| sheet.header().map(|header| sheet.rows[&header].len()))
}

fn read_separated(text: &str, separator: u8) -> Sheet {
    let text = unpad_quotes(text, separator.into());
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut sheet, mut row) = (Sheet::default(), 0);
    for record in builder.from_reader(text.as_bytes()).records().flatten() {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let gap = text.bytes().skip(start).take_while(|byte| b"\r\n".contains(byte));
        row += gap.filter(|&byte| byte == b'\n').count();
        for (column, text) in record.iter().enumerate() {
            let bare = text.trim_start().strip_prefix('\'').filter(|rest| looks_like_formula(rest));
            sheet.put(row, column, Cell::text(bare.unwrap_or(text)));
        }
        row += 1;
    }
    sheet
}

/// Drops the spaces before a cell, which would hide its opening quote, and uses one line ending.
fn unpad_quotes(text: &str, separator: char) -> String {
    let (mut in_quotes, mut at_start, mut was_quoted) = (false, true, false);
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|letter| {
        if at_start && matches!(letter, ' ' | '\u{a0}') {
            return false;
        }
        was_quoted = if at_start { letter == '"' } else { was_quoted };
        in_quotes ^= was_quoted && letter == '"';
        at_start = !in_quotes && (letter == separator || letter == '\n');
        true
    });
    text
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, Box<dyn std::error::Error>> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (mut sheets, mut count) = (Vec::new(), 0);
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let mut sheet = Sheet { name: Some(about.name.clone()), ..Sheet::default() };
        // Cell by cell, since a range would reserve room up to the farthest stray one.
        let mut cells = workbook.worksheet_cells_reader(&about.name)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            let cell = from_xlsx(cell.get_value());
            count += cell.text.len().div_ceil(64);
            if count > MOST_CELLS {
                return Err(format!("it is over the limit of {MOST_CELLS} cells").into());
            }
            sheet.put(row as usize, column as usize, cell);
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = limits::SAVE_BYTES;
    for index in 0..zip.len() {
        let size = std::io::copy(&mut zip.by_index(index)?.take(room + 1), &mut std::io::sink())?;
        let too_large = || format!("it unpacks to over {} MB", limits::SAVE_BYTES >> 20);
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn from_xlsx(value: &DataRef<'_>) -> Cell {
    let unusable = |text: String| Cell { text, content: Content::Unusable };
    match value {
        DataRef::Empty => Cell::default(),
        DataRef::Int(number) => Cell::number(*number as f64),
        DataRef::Float(number) => Cell::number(*number),
        DataRef::Bool(switch) => Cell::text(switch.to_string()),
        DataRef::String(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(*text),
        DataRef::Error(error) => unusable(format!("the error {error}")),
        _ => unusable("a date or a time".to_owned()),
    }
}
