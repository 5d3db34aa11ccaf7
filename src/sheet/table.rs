//! Chooses the tabs of a file that hold components, and their rows of headings.

use std::collections::BTreeMap;

use super::grid::{Cell, CellContent, Sheet, SheetCells};
use super::remembered::ImportChoices;
use super::{ID, ImportOptions, SECTION, TabReport, cell, fold, headings, recognise};
use crate::edit::Section;
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// What a column with no heading is called, before its letter.
pub(super) const UNHEADED: &str = "Column ";

const EMPTY: &str = "it is empty";
const ONLY_HEADINGS: &str = "it has only headings";

/// A tab whose row of headings is known.
pub(super) struct HeadedSheet<'a> {
    file: &'a str,
    pub sheet: &'a Sheet,
    /// Its position among the tabs.
    pub index: usize,
    /// The row of headings from 0, unless it has none.
    pub header: Option<usize>,
    /// The row at which a table with other headings starts, after an empty row.
    end: Option<usize>,
    /// By their column. A repeated one gets a number, and a missing one is like "Column C".
    pub headings: BTreeMap<usize, String>,
}

/// The tabs that are to be read, and a report on every tab.
pub(super) struct ChosenTabs<'a> {
    pub tables: Vec<HeadedSheet<'a>>,
    pub reports: Vec<TabReport>,
    /// Whether the file is laid out as `export` does it. Less is guessed then.
    pub is_native: bool,
}

impl<'a> ChosenTabs<'a> {
    /// What the designer says now comes first, then what they said before, and then a guess.
    pub fn new(
        file: &'a str,
        sheets: &'a [Sheet],
        ruleset: &Ruleset,
        options: &ImportOptions,
        remembered: &ImportChoices,
    ) -> Result<Self> {
        let names = || sheets.iter().map(|sheet| &sheet.name);
        let named = |name: &String| {
            recognise(name, names())
                .ok_or_else(|| Problem::unknown("tab", name, names()).during(file))
        };
        let chosen = options.tabs.as_ref().map(|tabs| tabs.iter().map(named).collect());
        let chosen: Option<Vec<_>> = chosen.transpose()?;
        let said = |sheet: &Sheet| match &chosen {
            Some(chosen) => Some(chosen.contains(&&*sheet.name)),
            // Before tabs were remembered, only the headings of those that were taken were.
            None if remembered.tabs.is_empty() && sheets.len() > 1 && !sheet.is_hidden => {
                headings::likeliest(sheet)
                    .filter(|at| remembered.knows(&sheet.rows[at]))
                    .map(|_| true)
            }
            None => remembered.tabs.get(&sheet.name).and_then(|tab| tab.taken),
        };
        let table = |(index, sheet)| {
            header(sheet, options, remembered).map(|at| HeadedSheet::new(file, sheet, index, at))
        };
        let all: Vec<_> = sheets.iter().enumerate().map(table).collect();
        let open =
            || all.iter().flatten().filter(|it| said(it.sheet).unwrap_or(!it.sheet.is_hidden));
        // Where the designer says which column has the ids, nothing of an export is assumed.
        let is_native = !options.roles.contains_key(ID)
            && open().any(|table| table.is_export(ruleset, remembered));
        let best = open().map(HeadedSheet::likeness).max().unwrap_or(0);

        let (mut tables, mut reports) = (Vec::new(), Vec::new());
        for (sheet, table) in sheets.iter().zip(all) {
            let unwanted = match (said(sheet), &table) {
                _ if sheet.rows.is_empty() => Some(EMPTY),
                (Some(false), _) => Some("it was not chosen"),
                (None, _) if sheet.is_hidden => Some("it is hidden"),
                (_, Ok(table)) if is_native && table.column(ID).is_none() => {
                    Some("it has no column headed id")
                }
                (None, Ok(table)) if !is_native && table.likeness() < best => {
                    Some("its headings are not like those of cards")
                }
                (_, Ok(table)) if !is_native && table.body().next().is_none() => {
                    Some(ONLY_HEADINGS)
                }
                _ => None,
            };
            let known = table.as_ref().ok();
            reports.push(TabReport {
                name: sheet.name.clone(),
                heading_row: known.map(|table| table.header.map_or(0, |at| at + 1)),
                reason: unwanted.map(str::to_owned).or(table.as_ref().err().cloned()),
                is_wanted: unwanted.is_none() && said(sheet).unwrap_or(known.is_some()),
                headings: known.map(|table| table.headings.clone()).unwrap_or_default(),
                rows: BTreeMap::new(),
            });
            tables.extend(table.ok().filter(|_| unwanted.is_none()));
        }
        Ok(Self { tables, reports, is_native })
    }

    /// Why there is no tab to read, and what to say so that there is one.
    pub fn refusal(&self, file: &str) -> Problem {
        let reason = |tab: &TabReport| tab.reason.clone().unwrap_or_default();
        let of_tab = |tab: &TabReport| format!("\"{}\": {}", tab.name, reason(tab));
        let reasons = match &self.reports[..] {
            [only] => reason(only),
            tabs => tabs.iter().map(of_tab).collect::<Vec<_>>().join("; "),
        };
        let is_bare =
            self.reports.iter().all(|tab| [EMPTY, ONLY_HEADINGS].contains(&&*reason(tab)));
        Problem::new(format!("{file} gives no cards: {reasons}")).with_help(match is_bare {
            true => "write a row of headings, such as Name and Count, then a row for each card",
            false => "give the row of headings with --heading-row N (0 for none), or a tab with --tab NAME",
        })
    }
}

/// The row of a tab's headings if it has one, or else why that is not clear.
fn header(
    sheet: &Sheet,
    options: &ImportOptions,
    remembered: &ImportChoices,
) -> Result<Option<usize>, String> {
    let earlier = remembered.tabs.get(&sheet.name).and_then(|tab| tab.headings.as_deref());
    match (options.heading_row(&sheet.name), earlier) {
        (Some(0), _) | (None, Some([])) => Ok(None),
        (Some(row), _) if sheet.rows.contains_key(&(row - 1)) => Ok(Some(row - 1)),
        (Some(row), _) => Err(format!("row {row} is empty, and so has no headings")),
        (None, earlier) => match earlier.and_then(|words| headings::row_with(sheet, words)) {
            Some(row) => Ok(Some(row)),
            None => headings::guess(sheet)
                .or_else(|doubt| {
                    headings::likeliest(sheet)
                        .filter(|at| remembered.knows(&sheet.rows[at]))
                        .ok_or(doubt)
                })
                .map(Some),
        },
    }
}

impl<'a> HeadedSheet<'a> {
    fn new(file: &'a str, sheet: &'a Sheet, index: usize, header: Option<usize>) -> Self {
        let mut table = Self { file, sheet, index, header, end: None, headings: BTreeMap::new() };
        let follows_a_gap = |at: usize| at > 0 && !sheet.rows.contains_key(&(at - 1));
        let end = table.body().find(|&(at, row)| follows_a_gap(at) && headings::are_certain(row));
        table.end = end.map(|(at, _)| at).filter(|_| header.is_some());
        let mut uses = BTreeMap::<String, usize>::new();
        for (&at, cell) in table.header_cells().filter(|(_, cell)| !cell.text.is_empty()) {
            let text = cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
            let uses = *uses.entry(fold(&text)).and_modify(|uses| *uses += 1).or_insert(1);
            table.headings.insert(at, if uses == 1 { text } else { format!("{text} {uses}") });
        }
        let cells = table.body().flat_map(|(_, row)| row);
        let used = cells.filter(|(_, cell)| cell.content != CellContent::Covered);
        for at in used.map(|(&at, _)| at).collect::<Vec<_>>() {
            table.headings.entry(at).or_insert_with(|| format!("{UNHEADED}{}", column_letters(at)));
        }
        table
    }

    fn header_cells(&self) -> std::collections::btree_map::Iter<'a, usize, Cell> {
        self.header.map(|at| self.sheet.rows[&at].iter()).unwrap_or_default()
    }

    /// Whether the designer has written a heading over a column.
    pub fn is_headed(&self, column: usize) -> bool {
        let cell = self.header.and_then(|at| self.sheet.rows[&at].get(&column));
        cell.is_some_and(|cell| !cell.text.is_empty())
    }

    fn column(&self, key: &str) -> Option<usize> {
        self.headings.iter().find(|(_, heading)| fold(heading) == key).map(|(&at, _)| at)
    }

    /// From 0 to 3: how much its headings are like those of cards.
    fn likeness(&self) -> usize {
        let header = self.header.filter(|_| self.body().next().is_some());
        header.map_or(0, |at| headings::likeness(&self.sheet.rows[&at]).min(headings::LIKE_CARDS))
    }

    /// Whether it lists the game's components by their ids, and is not the designer's own sheet.
    fn is_export(&self, ruleset: &Ruleset, remembered: &ImportChoices) -> bool {
        let Some(ids) = self.column(ID).filter(|_| !ruleset.kinds.is_empty()) else { return false };
        let texts = |at| self.body().filter_map(move |(_, row)| Some(&row.get(&at)?.text));
        let has_sections = self.column(SECTION).is_some_and(|at| {
            texts(at).next().is_none() || texts(at).any(|it| Section::named(it).is_some())
        });
        let is_own = remembered.columns.keys().any(|it| fold(it) == ID);
        let known = super::Names::new(ruleset.kinds.keys());
        has_sections || (!is_own && texts(ids).any(|id| known.recognise(id).is_some()))
    }

    /// Every row but the headings, with the reason if its place or its form makes it no card.
    ///
    /// A row with nothing but boxes that are not ticked counts as empty.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &'a SheetCells, Option<&'static str>)> {
        let reason = |at: usize, row: &SheetCells| {
            let is_repeated = |(at, cell): (_, &Cell)| {
                row.get(at).is_some_and(|it| fold(&it.text) == fold(&cell.text))
            };
            if Some(at) < self.header {
                Some("above the headings")
            } else if self.end.is_some_and(|end| at >= end) {
                Some("in a second table, with other headings")
            } else if row.values().next().is_some_and(|it| it.text.starts_with("# ")) {
                Some("marked as a note with #")
            } else {
                let is_header = self.header.is_some() && self.header_cells().all(is_repeated);
                is_header.then_some("the headings again")
            }
        };
        let rows = self.sheet.rows.iter();
        rows.filter(|&(&at, row)| Some(at) != self.header && !row.values().all(cell::is_unticked))
            .map(move |(&at, row)| (at, row, reason(at, row)))
    }

    /// The rows that may be components.
    pub fn body(&self) -> impl Iterator<Item = (usize, &'a SheetCells)> {
        self.rows().filter(|(.., reason)| reason.is_none()).map(|(at, row, _)| (at, row))
    }

    /// The file, tab and number of a row, for messages.
    pub fn place(&self, row: usize) -> String {
        if self.sheet.is_block {
            return format!("row {row} of {}", self.file);
        }
        let tab = if self.sheet.is_csv {
            String::new()
        } else {
            format!("tab \"{}\", ", self.sheet.name)
        };
        format!("{}:{1}: {tab}row {1}", self.file, row + 1)
    }
}

/// What a spreadsheet calls the column at this position from 0.
pub fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
