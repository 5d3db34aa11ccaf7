//! Excel's workbooks.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, Workbook};

use super::grid::{Budget, Cell, CellContent, Sheet, SheetFailure};
use crate::ruleset::caption::formatted;

pub(super) fn write(rows: &[Vec<Cell>]) -> Result<Vec<u8>, SheetFailure> {
    const WIDEST_PIXELS: u32 = 420;
    // Cells formatted as text stay text when they are edited, too.
    let text = Format::new().set_num_format("@");
    let heading = text.clone().set_bold();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Components")?.set_freeze_panes(1, 1)?;
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            let format = if row == 0 { &heading } else { &text };
            match cell.content {
                CellContent::Number(number) => sheet.write_number(row, column, number)?,
                _ => sheet.write_string_with_format(row, column, &cell.text, format)?,
            };
        }
    }
    sheet.set_autofit_max_width(WIDEST_PIXELS).autofit();
    Ok(workbook.save_to_buffer()?)
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, SheetFailure> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let (mut sheets, mut budget) = (Vec::new(), Budget::default());
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let is_hidden = about.visible != SheetVisible::Visible;
        let mut sheet = Sheet { name: about.name.clone(), is_hidden, ..Sheet::default() };
        let (styles, formats) = number_formats(&mut workbook, &about.name)?;
        // Cell by cell, since a range would reserve room up to the farthest stray one.
        let mut reader = workbook.worksheet_cells_reader(&about.name)?;
        while let Some(found) = reader.next_cell_with_formula_metadata()? {
            let format = styles.get(&found.pos).and_then(|&style| formats[style].as_deref());
            let cell = cell(&found.value, format, found.formula.is_some());
            if !cell.text.is_empty() {
                budget.spend(&cell)?;
                sheet.put(found.pos.0 as usize, found.pos.1 as usize, cell);
            }
        }
        drop(reader);
        for Dimensions { start, end } in workbook.merge_cells_by_sheet_name(&about.name)? {
            let (rows, columns) =
                (start.0 as usize..=end.0 as usize, start.1 as usize..=end.1 as usize);
            sheet.merge(rows, columns, &mut budget)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The style of each cell that has a number format, and the format of each style.
type Formats = (HashMap<(u32, u32), usize>, Vec<Option<String>>);

/// This takes a pass of its own, since the reader gives either styles or formulas.
fn number_formats(workbook: &mut Xlsx<Cursor<&[u8]>>, tab: &str) -> Result<Formats, SheetFailure> {
    let mut reader = workbook.worksheet_cells_reader(tab)?;
    let codes = reader.styles().iter().map(|it| Some(it.number_format.clone()?.format_code));
    let formats: Vec<_> =
        codes.map(|code| code.filter(|it| it != "General" && it != "@")).collect();
    let mut styles = HashMap::new();
    let has_any = formats.iter().any(Option::is_some);
    while has_any && let Some((row, column, style)) = reader.next_style_id()? {
        styles.extend(formats[style].as_ref().map(|_| ((row, column), style)));
    }
    Ok((styles, formats))
}

fn cell(value: &DataRef<'_>, format: Option<&str>, has_formula: bool) -> Cell {
    let shown = |number| formatted(number, format.unwrap_or("General"));
    // The format "General" would write a long whole number, such as a card's, as 1.2E+13.
    let number = |number: f64| match format.is_none() && number.fract() == 0.0 {
        true => Cell::number(number),
        false => Cell::number(number).shown_as(shown(number)),
    };
    match value {
        DataRef::Empty if has_formula => Cell::without_result(),
        DataRef::Empty => Cell::default(),
        DataRef::Int(whole) => number(*whole as f64),
        DataRef::Float(fraction) => number(*fraction),
        DataRef::Bool(switch) => Cell::text(switch.to_string()),
        DataRef::String(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(*text),
        DataRef::Error(error) => Cell::error(error),
        DataRef::DateTime(date) => Cell::date(&shown(date.as_f64()).unwrap_or_default()),
        DataRef::DateTimeIso(date) | DataRef::DurationIso(date) => Cell::date(date),
    }
}
