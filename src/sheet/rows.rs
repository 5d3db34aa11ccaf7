//! Matches the rows of a spreadsheet to components.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;

use super::grid::{Cell, CellContent, SheetCells};
use super::import::RowAt;
use super::mapping::Mapping;
use super::table::{HeadedSheet, column_letters};
use super::{ID, Names, RowOutcome, SECTION, TabReport, cell, fold, slug, words};
use crate::edit::Section;
use crate::ruleset::Ruleset;
use crate::{Problem, Result, limits};

const TOTALS: [&str; 8] =
    ["total", "totals", "sum", "totaux", "summe", "gesamt", "totale", "итого"];

pub(super) struct SheetRow {
    /// Its file, tab and number, for messages.
    place: String,
    /// The name of its tab.
    pub tab: String,
    /// The position of that tab, and its own, each from 0.
    pub at: (usize, usize),
    /// Each column's position and cell, by its key.
    pub cells: IndexMap<String, (usize, Cell)>,
}

impl SheetRow {
    pub fn text(&self, key: &str) -> &str {
        self.cells.get(key).map_or("", |(_, cell)| &cell.text)
    }

    /// The same problem, told of this row in place of a line of TOML that was never written.
    pub fn blame(&self, problem: &Problem, key: &str) -> Problem {
        let column = match self.cells.get(key) {
            Some((at, _)) => format!(", column {} ({key})", column_letters(*at)),
            None if key == ID => String::new(),
            None => format!(", column \"{key}\""),
        };
        let moved = Problem::new(format!("{}{column}: {}", self.place, problem.message()));
        problem.help().into_iter().fold(moved, Problem::with_help)
    }

    fn filled(&self) -> impl Iterator<Item = (&String, &Cell)> + Clone {
        self.cells
            .iter()
            .map(|(key, (_, cell))| (key, cell))
            .filter(|(_, cell)| !cell.text.is_empty() && !cell::is_unticked(cell))
    }
}

/// The rows of these tables, by the id of their component.
///
/// What each row gave goes into `reports`, and the place of a wrong one into `wrong_row`.
pub(super) fn read(
    tables: &[HeadedSheet<'_>],
    mapping: &Mapping,
    ruleset: &Ruleset,
    reports: &mut [TabReport],
    wrong_row: &mut RowAt,
) -> Result<IndexMap<String, SheetRow>> {
    let mut by_name = HashMap::<_, VecDeque<_>>::new();
    for (id, kind) in &ruleset.kinds {
        by_name.entry(fold(&kind.name)).or_default().push_back(id.as_str());
    }
    let mut reader = RowReader {
        ruleset,
        is_native: mapping.is_native,
        ids: Names::new(ruleset.kinds.keys()),
        by_name,
        last_numbers: HashMap::new(),
        rows: IndexMap::new(),
    };
    for table in tables {
        let key = |(&at, heading): (&usize, &String)| {
            Some((mapping.columns.get(&fold(heading))?.key.clone()?, at))
        };
        let keys: IndexMap<_, _> = table.headings.iter().filter_map(key).collect();
        let counted = |at| table.body().filter(|(_, row)| row.contains_key(at)).count();
        let has_counts = table.headings.len() > 2
            && keys.get("count").is_some_and(|at| 2 * counted(at) >= table.body().count());
        for (number, cells, reason) in table.rows() {
            let cell = |at| cells.get(&at).cloned().unwrap_or_default();
            let row = SheetRow {
                place: table.place(number),
                tab: table.sheet.name.clone(),
                at: (table.index, number),
                cells: keys.iter().map(|(key, &at)| (key.clone(), (at, cell(at)))).collect(),
            };
            let outcome = match reason.or_else(|| reader.why_no_card(&row, has_counts)) {
                Some(reason) => Ok(RowOutcome::Skipped(reason)),
                None => check_length(table, &row, cells)
                    .and_then(|()| reader.add(row))
                    .map(RowOutcome::Component),
            };
            let outcome = outcome.inspect_err(|_| *wrong_row = Some((table.index, number)))?;
            reports[table.index].rows.insert(number + 1, outcome);
        }
    }
    Ok(reader.rows)
}

/// A CSV row that goes on past the headings has a comma in a text that lacks its quotes.
fn check_length(table: &HeadedSheet<'_>, row: &SheetRow, cells: &SheetCells) -> Result<()> {
    let length = table.header.and_then(|header| table.sheet.lengths.get(&header));
    let Some((&at, cell)) = length.and_then(|length| cells.range(length..).next()) else {
        return Ok(());
    };
    Err(Problem::new(format!("\"{}\" is under no heading", cell.text))
        .with_help("put a text that has a comma in quotes, or give the column a heading")
        .during(format!("{}, column {}", row.place, column_letters(at))))
}

struct RowReader<'a> {
    ruleset: &'a Ruleset,
    is_native: bool,
    /// The ids that the ruleset has.
    ids: Names,
    /// Those of them that no row has claimed yet, by their component's folded name.
    by_name: HashMap<String, VecDeque<&'a str>>,
    /// The number that was last put after each id, to tell namesakes apart.
    last_numbers: HashMap<String, usize>,
    rows: IndexMap<String, SheetRow>,
}

impl RowReader<'_> {
    /// Takes a row, and gives its id.
    fn add(&mut self, row: SheetRow) -> Result<String> {
        if let Some((key, (_, cell))) = row.cells.iter().find(|(key, (_, cell))| {
            cell.content == CellContent::Covered
                || (*key == ID && matches!(cell.content, CellContent::Unusable(_)))
        }) {
            return Err(row.blame(&cell::unusable(cell), key));
        }
        let id = self.id_of(&row);
        let problem = match self.rows.get(&id) {
            _ if id.is_empty() => "this row has no id".to_owned(),
            Some(first) => format!("\"{id}\" has a row already, at {}", first.place),
            None if self.rows.len() == Section::ALL.len() * limits::ENTRIES => {
                format!("this is over the limit of {} rows", self.rows.len())
            }
            None => {
                self.rows.insert(id.clone(), row);
                return Ok(id);
            }
        };
        Err(row.blame(&Problem::new(problem), ID))
    }

    /// Why a row is not a component, if it is not. With `has_counts`, most rows give a count.
    fn why_no_card(&self, row: &SheetRow, has_counts: bool) -> Option<&'static str> {
        const TOTAL: &str = "taken for a total";
        let is_total = |cell: &Cell| {
            TOTALS.contains(&fold(&cell.text).trim_end_matches(':').trim_end_matches("-cards"))
        };
        let title = [ID, "name"].into_iter().map(|key| row.text(key)).find(|text| !text.is_empty());
        let is_known =
            |title| self.ids.recognise(title).is_some() || self.by_name.contains_key(&fold(title));
        if row.filled().next().is_none() {
            return Some("nothing but ignored columns");
        } else if title.is_some_and(is_known) || !row.text(SECTION).is_empty() {
            return None;
        } else if self.is_native {
            return row.cells.get(ID).filter(|(_, cell)| is_total(cell)).map(|_| TOTAL);
        }
        let is_nameless =
            title.is_none() && (row.cells.contains_key(ID) || row.cells.contains_key("name"));
        let has = |key| !row.text(key).is_empty();
        let mut words = row.filled().filter(|(_, cell)| !cell::is_count(cell));
        let is_merged = row.cells.values().any(|(_, cell)| cell.content == CellContent::Covered);
        match (words.next(), words.next()) {
            (Some((_, cell)), None) if is_total(cell) => Some(TOTAL),
            _ if has("image") || has("icon") => None,
            (None, _) if is_nameless => Some("numbers with no name"),
            _ if is_nameless && has_counts && !has("count") => Some("no name and no count"),
            _ if is_nameless && !has("text") && !has("count") => Some("no name, text or picture"),
            (Some(_), None) if row.filled().count() == 1 && (is_merged || has_counts) => {
                Some("taken for a title")
            }
            _ => None,
        }
    }

    fn id_of(&mut self, row: &SheetRow) -> String {
        let given = row.text(ID);
        match self.ids.recognise(given) {
            Some(known) => return known.to_owned(),
            None if self.is_native && given.contains(' ') => return fold(given),
            None if self.is_native => return given.to_owned(),
            None if !given.is_empty() => return self.known_or(slug(given, "card")),
            None => {}
        }
        // Namesakes are matched in order, so that each keeps its id from one import to the next.
        let name = &words::unstyled(row.text("name"));
        let namesakes = self.by_name.get_mut(&fold(name)).into_iter();
        let mut namesakes = namesakes.flat_map(|ids| std::iter::from_fn(|| ids.pop_front()));
        if let Some(id) = namesakes.find(|id| !self.rows.contains_key(*id)) {
            return id.to_owned();
        }
        let values = row.filled().filter(|(key, _)| *key != "count").take(3);
        let values: Vec<_> = values.map(|(_, cell)| cell.text.as_str()).collect();
        let stem = slug(&if name.is_empty() { values.join(" ") } else { name.to_owned() }, "card");
        // A card of another name is not this one, though their names give the same id.
        let is_other = |id: &str| !name.is_empty() && self.ruleset.kinds.contains_key(id);
        let number = self.last_numbers.entry(stem.clone()).or_insert(0);
        loop {
            *number += 1;
            let id = if *number == 1 { stem.clone() } else { format!("{stem}-{number}") };
            if !self.rows.contains_key(&id) && !is_other(&id) {
                return id;
            }
        }
    }

    fn known_or(&self, id: String) -> String {
        self.ids.recognise(&id).map_or_else(|| id.clone(), str::to_owned)
    }
}
