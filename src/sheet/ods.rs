//! LibreOffice's workbooks.
//!
//! calamine reads these too, but it does not say which cells are merged, and it fills in every
//! empty cell up to the farthest stray one.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Budget, Cell, Sheet, SheetFailure};

/// The sheets in a workbook's `content.xml`.
pub(super) fn read(content: &str) -> Result<Vec<Sheet>, SheetFailure> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut budget) = (Vec::new(), Budget::default());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.local_name().into_inner() {
            "style" => style = attribute(&tag, "name"),
            "table-properties" if attribute(&tag, "display").is_some_and(|it| it == "false") => {
                hidden_styles.extend(style.take());
            }
            "table" => {
                let is_hidden =
                    attribute(&tag, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                let sheet = read_table(&mut reader, &mut budget)?;
                sheets.push(Sheet {
                    name: attribute(&tag, "name").unwrap_or_default(),
                    is_hidden,
                    ..sheet
                });
            }
            _ => {}
        }
    }
}

fn read_table(reader: &mut Reader<&[u8]>, budget: &mut Budget) -> Result<Sheet, SheetFailure> {
    let mut sheet = Sheet::default();
    let mut merges = Vec::<[RangeInclusive<usize>; 2]>::new();
    let (mut rows, mut columns) = (0..0, 0..0);
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.local_name().into_inner() == "table" => break,
            Event::Eof => return Err("it ends in the middle of a sheet".into()),
            _ => continue,
        };
        let name = tag.local_name().into_inner();
        if name == "table-row" {
            (rows, columns) = (rows.end..rows.end + count(&tag, "number-rows-repeated"), 0..0);
        } else if name == "table-cell" || name == "covered-table-cell" {
            columns = columns.end..columns.end + count(&tag, "number-columns-repeated");
            let cell = read_cell(reader, &tag)?;
            if cell.text.is_empty() || name != "table-cell" {
                continue;
            }
            for (row, column) in rows.clone().flat_map(|y| columns.clone().map(move |x| (y, x))) {
                budget.spend(&cell)?;
                sheet.put(row, column, cell.clone());
            }
            let spans = ["number-rows-spanned", "number-columns-spanned"].map(|it| count(&tag, it));
            if let [down, across] = spans
                && spans != [1, 1]
            {
                let (y, x) = (rows.start, columns.start);
                merges.push([y..=y + down - 1, x..=x + across - 1]);
            }
        }
    }
    merges.into_iter().try_for_each(|[rows, columns]| sheet.merge(rows, columns, budget))?;
    Ok(sheet)
}

fn read_cell(reader: &mut Reader<&[u8]>, tag: &BytesStart<'_>) -> Result<Cell, SheetFailure> {
    let written = read_text(reader)?;
    let shown = written.clone().unwrap_or_default();
    // LibreOffice gives a second type, in a namespace of its own, to a formula that failed.
    let types: Vec<_> = attributes(tag, "value-type").collect();
    let number = attribute(tag, "value").and_then(|text| text.parse::<f64>().ok());
    Ok(match (types.last().map(String::as_str), number) {
        (Some("error"), _) => Cell::error(shown),
        (Some("date" | "time"), _) => Cell::date(&shown),
        (Some("boolean"), _) => Cell::text(attribute(tag, "boolean-value").unwrap_or(shown)),
        (Some("float" | "percentage" | "currency"), Some(number)) => {
            Cell::number(number).shown_as(written)
        }
        (None, _) if written.is_none() && attribute(tag, "formula").is_some() => {
            Cell::without_result()
        }
        _ => Cell::text(attribute(tag, "string-value").unwrap_or(shown)),
    })
}

/// The paragraphs of the cell that has just been opened, if it has any. A formula that gives ""
/// has an empty one. Comments and drawings are left out.
fn read_text(reader: &mut Reader<&[u8]>) -> Result<Option<String>, SheetFailure> {
    const MOST_SPACES: usize = 100;
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match reader.read_event()? {
            Event::Start(tag) => {
                match (tag.local_name().into_inner(), depth) {
                    ("p" | "line-break", _) => text.push('\n'),
                    (_, 0) => {
                        reader.read_to_end(tag.name())?;
                        continue;
                    }
                    ("s", _) => text += &" ".repeat(count(&tag, "c").min(MOST_SPACES)),
                    ("tab", _) => text.push('\t'),
                    _ => {}
                }
                depth += 1;
            }
            Event::Text(part) if depth > 0 => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name))?,
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text.strip_prefix('\n').map(str::to_owned)),
            _ => {}
        }
    }
}

/// The values of the attributes with this name, in any namespace.
fn attributes<'a>(tag: &'a BytesStart<'_>, name: &'a str) -> impl Iterator<Item = String> + 'a {
    let named =
        tag.attributes().flatten().filter(move |it| it.key.local_name().into_inner() == name);
    named.filter_map(|it| Some(unescape(&it.value).ok()?.into_owned()))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    attributes(tag, name).next()
}

fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).and_then(|text| text.parse::<u32>().ok()).unwrap_or(1).max(1) as usize
}
