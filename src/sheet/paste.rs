//! Cells that are pasted or typed into a table of components.

use super::grid::{self, Cell, Sheet};
use super::{ID, ImportOptions, Role, Skipped, Spreadsheet, csv, heading, headings};
use crate::edit::{EditPlan, EditTarget};
use crate::ruleset::Recipe;
use crate::{Problem, Result, limits};

const NAME: &str = "the pasted cells";

impl Spreadsheet {
    /// Reads cells as a spreadsheet program puts them on the clipboard.
    pub fn pasted(text: &str) -> Result<Self> {
        if text.len() as u64 > limits::FILE_BYTES {
            let megabytes = limits::FILE_BYTES >> 20;
            return Err(Problem::new(format!("{NAME} are over the limit of {megabytes} MB")));
        }
        let pasted = Self::of(csv::read_separated(&text.replace("\r\n", "\n"), b'\t'));
        grid::check_size(NAME, &pasted.sheets).map(|()| pasted)
    }

    /// One cell, as it was typed.
    pub fn typed(text: &str) -> Self {
        let mut sheet = Sheet::default();
        sheet.put(0, 0, Cell::text(text));
        Self::of(sheet)
    }

    fn of(sheet: Sheet) -> Self {
        let sheets = vec![Sheet { name: "Pasted".to_owned(), is_csv: true, ..sheet }];
        Self { name: NAME.to_owned(), file: None, sheets, warnings: Vec::new() }
    }

    /// Whether the first of several rows is clearly headings.
    pub fn starts_with_headings(&self) -> bool {
        let mut rows = self.sheets.iter().take(1).flat_map(|sheet| sheet.rows.values());
        rows.next().is_some_and(headings::are_certain) && rows.next().is_some()
    }

    /// Plans to put each row into the component with the next of these ids, and each column into
    /// the next of these keys. Any further row adds a card.
    pub fn fill(
        &self,
        recipe: &Recipe,
        target: &EditTarget,
        ids: &[String],
        keys: &[String],
    ) -> Result<EditPlan> {
        let cells = || self.sheets.iter().take(1).flat_map(|sheet| &sheet.rows);
        let last_column = cells().filter_map(|(_, row)| row.keys().last()).max().unwrap_or(&0);
        let keys = keys.get(..=*last_column).ok_or_else(|| {
            Problem::new(format!("{NAME} go past the last column of the table"))
                .with_help("start further left, or copy their headings too")
        })?;
        let height = cells().last().map_or(0, |(at, _)| *at) + 1;
        let (mut sheet, mut options) = (Sheet::default(), ImportOptions::default());
        for (column, key) in keys.iter().map(|key| heading(key)).chain([ID.to_owned()]).enumerate()
        {
            sheet.put(0, column, Cell::text(&key));
            options.roles.insert(key.clone(), Role::Key(key));
        }
        sheet.rows.extend(cells().map(|(at, row)| (at + 1, row.clone())));
        for (row, id) in (1..=height).zip(ids) {
            sheet.put(row, keys.len(), Cell::text(id));
        }
        options.heading_rows.insert(String::new(), 1);
        let import =
            Self::of(Sheet { is_block: true, ..sheet }).import(recipe, target, &options)?;
        let skipped = import.skipped().into_iter().map(|Skipped { row, reason, .. }| {
            Problem::new(format!("row {} of {NAME} gave no card: {reason}", row.unwrap_or(1) - 1))
        });
        // One cell needs no row and column.
        let place = format!("row 1 of {NAME}, column A ({}): ", keys[0]);
        let plan = import.plan.map_err(|problem| match problem.message().strip_prefix(&place) {
            Some(cause) if height * keys.len() == 1 => {
                problem.help().into_iter().fold(Problem::new(cause), Problem::with_help)
            }
            _ => problem,
        })?;
        let warnings = skipped.chain(plan.warnings().iter().cloned()).collect();
        Ok(plan.with_warnings(warnings))
    }
}
