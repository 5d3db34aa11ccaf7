//! Matches the rows of a spreadsheet to components.

use std::collections::{BTreeMap, HashMap, VecDeque};

use indexmap::IndexMap;

use super::grid::{Cell, CellContent, SheetCells};
use super::mapping::Mapping;
use super::table::{HeadedSheet, letters};
use super::{ID, Names, SECTION, cell, fold, slug};
use crate::edit::Section;
use crate::ruleset::Ruleset;
use crate::{Problem, Result, limits};

const TOTALS: [&str; 8] =
    ["total", "totals", "sum", "totaux", "summe", "gesamt", "totale", "итого"];

pub(super) struct SheetRow {
    /// Its file, sheet and number, for messages.
    place: String,
    /// The name of its sheet, if the file has several decks.
    pub deck: Option<String>,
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
            Some((at, _)) => format!(", column {} ({key})", letters(*at)),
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
            .filter(|(_, cell)| !cell.text.is_empty())
    }
}

/// The rows of these tables, by the id of their component.
pub(super) fn read(
    tables: &[HeadedSheet<'_>],
    mapping: &Mapping,
    ruleset: &Ruleset,
    warnings: &mut Vec<Problem>,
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
        warnings,
    };
    for table in tables {
        let key = |heading: &str| mapping.columns.get(&fold(heading))?.key.clone();
        let mut keys: BTreeMap<_, _> =
            table.headings().iter().map(|(&at, it)| (at, key(it))).collect();
        for (number, cells) in table.body() {
            let headed = keys.iter().filter_map(|(&at, key)| {
                Some((key.clone()?, (at, cells.get(&at).cloned().unwrap_or_default())))
            });
            let deck = table.sheet.name.clone().filter(|_| tables.len() > 1);
            let row = SheetRow { place: table.place(number), deck, cells: headed.collect() };
            reader.check_strays(&row, cells, &mut keys, table.sheet.name.is_none())?;
            reader.add(row)?;
        }
    }
    Ok(reader.rows)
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
    warnings: &'a mut Vec<Problem>,
}

impl RowReader<'_> {
    /// Looks for cells under no heading. In a workbook of the designer's own they are scribbles,
    /// but past the end of a CSV row they are the rest of a text that lacks its quotes.
    fn check_strays(
        &mut self,
        row: &SheetRow,
        cells: &SheetCells,
        keys: &mut BTreeMap<usize, Option<String>>,
        is_csv: bool,
    ) -> Result<()> {
        for (&at, cell) in cells.iter().filter(|(_, cell)| !cell.text.is_empty()) {
            if keys.contains_key(&at) {
                continue;
            }
            let problem = Problem::new(format!("\"{}\" is under no heading", cell.text))
                .during(format!("{}, column {}", row.place, letters(at)));
            if self.is_native || (is_csv && keys.range(at..).next().is_none()) {
                return Err(
                    problem.with_help("give the column a heading; for notes, start it with #")
                );
            }
            self.warnings.push(problem.with_help("the column is ignored"));
            keys.insert(at, None);
        }
        Ok(())
    }

    fn add(&mut self, row: SheetRow) -> Result<()> {
        if row.filled().next().is_none() {
            return Ok(());
        } else if let Some(what) = self.taken_for(&row) {
            let problem = Problem::new(format!("this row is taken for {what}, and ignored"));
            let missing = if self.is_native { "a section" } else { "a name and a count" };
            self.warnings
                .push(row.blame(&problem.with_help(format!("to add it, give it {missing}")), ID));
            return Ok(());
        } else if let Some((key, (_, cell))) = row.cells.iter().find(|(key, (_, cell))| {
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
                self.rows.insert(id, row);
                return Ok(());
            }
        };
        Err(row.blame(&Problem::new(problem), ID))
    }

    /// What a row is, if it is not a component.
    fn taken_for(&self, row: &SheetRow) -> Option<&'static str> {
        let is_total = |cell: &Cell| {
            TOTALS.contains(&fold(&cell.text).trim_end_matches(':').trim_end_matches("-cards"))
        };
        let title = [ID, "name"].into_iter().map(|key| row.text(key)).find(|text| !text.is_empty());
        let is_known =
            |title| self.ids.recognise(title).is_some() || self.by_name.contains_key(&fold(title));
        if title.is_some_and(is_known) || !row.text(SECTION).is_empty() {
            return None;
        } else if self.is_native {
            return row.cells.get(ID).filter(|(_, cell)| is_total(cell)).map(|_| "a total");
        }
        let has_titles = row.cells.contains_key(ID) || row.cells.contains_key("name");
        let mut words = row.filled().filter(|(_, cell)| !cell::is_number(cell));
        let is_merged = row.cells.values().any(|(_, cell)| cell.content == CellContent::Covered);
        let has_counts = row.cells.len() > 2 && row.cells.contains_key("count");
        match (words.next(), words.next()) {
            (Some((_, cell)), None) if is_total(cell) => Some("a total"),
            (None, _) if has_titles && title.is_none() => Some("a total"),
            _ if has_titles && title.is_none() && has_counts && row.text("count").is_empty() => {
                Some("a note")
            }
            (Some(_), None) if row.filled().count() == 1 && (is_merged || has_counts) => {
                Some("a title")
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
        let name = row.text("name");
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
