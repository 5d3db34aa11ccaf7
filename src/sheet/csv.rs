//! CSV files, with whichever separator they were saved.

use std::path::Path;

use super::grid::{Cell, CellContent, Sheet, SheetFailure};
use super::headings;
use crate::files::TextFile;
use crate::{Problem, Result};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const SEPARATORS: [u8; 4] = *b",;\t|";
/// A spreadsheet that expects another separator than the comma starts a cell after these.
const OTHER_BREAKS: [char; 3] = [';', '\t', '\n'];
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    janv févr mars avr mai juin juil août sept déc mrz okt dez ene abr ago dic";
const ERRORS: &str = "#REF! #N/A #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! \
    #BEZUG! #WERT! #ZAHL! #NV #VALEUR! #NOM? #NOMBRE! #¡REF! #¡VALOR! #¿NOMBRE? #N/D";

pub(super) fn write(rows: &[Vec<Cell>]) -> Result<Vec<u8>, SheetFailure> {
    // Without the byte-order mark, Excel takes UTF-8 for a Windows encoding.
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in rows {
        csv.write_record(row.iter().map(|Cell { text, content }| match content {
            CellContent::Text => guarded(text),
            _ => text.clone(),
        }))?;
    }
    Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Puts a `'` wherever a spreadsheet would take what follows for anything but text.
fn guarded(text: &str) -> String {
    let guard = |(index, part)| {
        if needs_guard(index, part) { format!("'{part}") } else { str::to_owned(part) }
    };
    text.split_inclusive(OTHER_BREAKS).enumerate().map(guard).collect()
}

fn unguarded(text: &str) -> String {
    let parts = text.trim_start().split_inclusive(OTHER_BREAKS).enumerate();
    let bare = parts.map(|(index, part)| {
        part.strip_prefix('\'').filter(|rest| needs_guard(index, rest)).unwrap_or(part)
    });
    bare.collect()
}

fn needs_guard(index: usize, part: &str) -> bool {
    let part = part.trim_start_matches('\'').trim();
    let is_figures = part.starts_with(|c: char| c.is_ascii_digit())
        && part.chars().all(|c| c.is_ascii_digit() || "-/.,:%eE ".contains(c));
    let stays = || part.parse::<u32>().is_ok_and(|number| number.to_string() == part);
    part.starts_with(FORMULA_STARTS)
        || (index == 0 && ((is_figures && !stays()) || spoilt(part).is_some()))
}

/// The cell, if this is what a spreadsheet writes for a failed formula or for a date.
fn spoilt(text: &str) -> Option<Cell> {
    let is_number = |part: &str| part.len() <= 4 && part.parse::<u16>().is_ok();
    let is_month = |part: &str| MONTHS.split(' ').any(|month| month == part.to_lowercase());
    let parts: Vec<_> = text.split(['-', '.']).map(str::trim).filter(|it| !it.is_empty()).collect();
    match parts[..] {
        [a, b] | [a, b, _] if is_number(a) && is_month(b) => Some(Cell::date(text)),
        [a, b] if is_month(a) && is_number(b) => Some(Cell::date(text)),
        _ if text.strip_prefix("Err:").is_some_and(is_number) => Some(Cell::error(text)),
        _ => ERRORS.split(' ').any(|code| code == text).then(|| Cell::error(text)),
    }
}

/// Reads with the separator that gives the likeliest header.
pub(super) fn read(file: &Path, bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Sheet> {
    let source =
        TextFile::decode_from(None, file.display().to_string(), Some(file.to_owned()), bytes)?;
    if source.encoding.output_encoding() != encoding_rs::UTF_8 {
        let message = format!("this file is not UTF-8, and was read as {}", source.encoding.name());
        let help = "if its letters are wrong, save it as \"CSV UTF-8\" or as .xlsx";
        let first = source.text.find(|c: char| !c.is_ascii()).unwrap_or(0);
        warnings.push(Problem::new(message).with_help(help).at(source.locate(first..first)));
    }
    let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
    let tries = SEPARATORS.into_iter().rev().map(|separator| {
        let (text, unclosed) = unpad_quotes(&text, separator.into());
        (read_separated(&text, separator), unclosed)
    });
    let best = tries.max_by_key(|(sheet, _)| {
        let header = &sheet.rows[&headings::likeliest(sheet)?];
        let split_rows = sheet.rows.values().filter(|row| row.len().min(header.len()) > 1);
        Some((headings::likeness(header), split_rows.count(), header.len()))
    });
    let name = file.file_stem().unwrap_or_default().display().to_string();
    match best.unwrap_or_default() {
        (_, Some(line)) => Err(Problem::new("a quote opens on this line, and is never closed")
            .with_help("end the cell with \", and write \"\" for a quote inside it")
            .at(source.line(line))),
        (sheet, None) => Ok(Sheet { name, ..sheet }),
    }
}

pub(super) fn read_separated(text: &str, separator: u8) -> Sheet {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut sheet, mut row) = (Sheet { is_csv: true, ..Sheet::default() }, 0);
    for record in builder.from_reader(text.as_bytes()).records().flatten() {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |at| at.byte() as usize);
        row += text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        for (column, text) in record.iter().enumerate() {
            let cell = spoilt(text.trim()).unwrap_or_else(|| Cell::text(unguarded(text)));
            sheet.put(row, column, cell);
        }
        sheet.lengths.insert(row, record.len());
        row += 1;
    }
    sheet
}

/// Drops the spaces before a cell, which would hide its opening quote. Also gives the line of the
/// first quote that swallows the rows below it.
fn unpad_quotes(text: &str, separator: char) -> (String, Option<usize>) {
    let (mut in_quotes, mut at_start, mut was_quoted) = (false, true, false);
    let (mut line, mut cell_line, mut unclosed) = (1, 1, None);
    let mut text = text.to_owned();
    text.retain(|letter| {
        if at_start && matches!(letter, ' ' | '\u{a0}') {
            return false;
        } else if at_start {
            (was_quoted, cell_line) = (letter == '"', line);
        }
        in_quotes ^= was_quoted && letter == '"';
        at_start = !in_quotes && (letter == separator || letter == '\n');
        // What seemed to close the cell was the opening quote of a later row.
        if !in_quotes && !at_start && line > cell_line && letter != '"' && !letter.is_whitespace() {
            unclosed.get_or_insert(cell_line);
        }
        line += usize::from(letter == '\n');
        true
    });
    (text, unclosed.or(in_quotes.then_some(cell_line)))
}
