//! Excel's workbooks.

use std::io::Cursor;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, Workbook};

use super::grid::{Budget, Cell, CellContent, Sheet, SheetFailure};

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
        let mut sheet = Sheet { name: Some(about.name.clone()), is_hidden, ..Sheet::default() };
        // Cell by cell, since a range would reserve room up to the farthest stray one.
        let mut reader = workbook.worksheet_cells_reader(&about.name)?;
        while let Some(found) = reader.next_cell_with_formula_metadata()? {
            let cell = cell(&found.value, found.formula.is_some());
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

fn cell(value: &DataRef<'_>, has_formula: bool) -> Cell {
    match value {
        DataRef::Empty if has_formula => Cell::without_result(),
        DataRef::Empty => Cell::default(),
        DataRef::Int(number) => Cell::number(*number as f64),
        DataRef::Float(number) => Cell::number(*number),
        DataRef::Bool(switch) => Cell::text(switch.to_string()),
        DataRef::String(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(*text),
        DataRef::Error(error) => Cell::error(error),
        _ => Cell::date(""),
    }
}
