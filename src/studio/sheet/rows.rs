//! Matches the rows of a spreadsheet to components, and works out what differs.

use std::collections::BTreeMap;
use std::path::Path;

use indexmap::IndexMap;
use serde_json::Map;

use super::grid::{Cell, Sheet};
use super::{ID, MissingRows, Names, SECTION, cell, fold, recognise};
use crate::problem::closest;
use crate::ruleset::{Kind, Ruleset};
use crate::studio::edit::style;
use crate::studio::{Edit, Field, Section};
use crate::{Problem, Result, limits};

/// An edit, with the id and key to blame if it fails.
type Request = (Edit, String, Option<String>);

/// Each column's key, by its position.
type Columns = BTreeMap<usize, Option<String>>;

pub(super) struct Rows<'a> {
    pub warnings: Vec<Problem>,
    ruleset: &'a Ruleset,
    fields: &'a IndexMap<String, Field>,
    /// The ids that the ruleset has.
    ids: Names,
    /// By the component's id.
    rows: IndexMap<String, Row>,
}

struct Row {
    /// Its file, sheet and number, for messages.
    place: String,
    /// Each column's position and cell, by its heading.
    cells: IndexMap<String, (usize, Cell)>,
}

impl Row {
    fn text(&self, heading: &str) -> &str {
        self.cells.get(heading).map_or("", |(_, cell)| &cell.text)
    }

    /// The same problem, told of this row in place of a line of TOML that was never written.
    fn blame(&self, problem: &Problem, heading: &str) -> Problem {
        let column = match self.cells.get(heading) {
            Some((at, _)) => format!("column {} ({heading})", letters(*at)),
            None => format!("column \"{heading}\""),
        };
        let moved = Problem::new(format!("{}, {column}: {}", self.place, problem.message()));
        problem.help().into_iter().fold(moved, Problem::with_help)
    }
}

impl<'a> Rows<'a> {
    /// Reads every sheet that has a header. Others may hold a designer's notes.
    pub fn read(
        file: &Path,
        sheets: &[Sheet],
        ruleset: &'a Ruleset,
        fields: &'a IndexMap<String, Field>,
    ) -> Result<Self> {
        if sheets.iter().all(|sheet| sheet.header().is_none()) {
            return Err(Problem::new(format!("{} has no column headed \"{ID}\"", file.display()))
                .with_help("start from a file that `tilewright export` wrote"));
        }
        let ids = Names::new(ruleset.kinds.keys());
        let mut all = Self { ruleset, fields, ids, rows: IndexMap::new(), warnings: Vec::new() };
        for sheet in sheets {
            let Some(header) = sheet.header() else { continue };
            let title = sheet.name.as_ref().map(|name| format!("sheet \"{name}\", "));
            let title = title.unwrap_or_default();
            let place = |row: usize| format!("{}:{1}: {title}row {1}", file.display(), row + 1);
            let columns = all.columns(&sheet.rows[&header], &place(header))?;
            for (&number, cells) in sheet.rows.range(header + 1..) {
                all.add(place(number), &columns, cells)?;
            }
        }
        Ok(all)
    }

    /// The heading of each column. A column of notes has none.
    fn columns(&mut self, header: &BTreeMap<usize, Cell>, place: &str) -> Result<Columns> {
        let keys = self.fields.keys().map(String::as_str);
        let known: Vec<&str> = [ID, SECTION].into_iter().chain(keys).collect();
        let mut columns = Columns::new();
        for (&at, Cell { text, .. }) in header {
            let here = format!("{place}, column {}", letters(at));
            let heading = recognise(text, known.iter().copied()).map(str::to_owned);
            if heading.is_some() && columns.values().any(|other| *other == heading) {
                return Err(Problem::new(format!("two columns are headed \"{text}\"")).during(here));
            } else if heading.is_none() && !text.starts_with('#') {
                let unknown = Problem::unknown("key", text, &known).during(here);
                // A misspelt key is a mistake; anything else is probably for people to read.
                if closest(text, &known).is_some() {
                    return Err(unknown);
                }
                self.warnings.push(unknown.with_help(format!(
                    "it is ignored: declare [fields.{}], or mark it as notes with #",
                    fold(text)
                )));
            }
            columns.insert(at, heading);
        }
        Ok(columns)
    }

    fn add(
        &mut self,
        place: String,
        columns: &Columns,
        cells: &BTreeMap<usize, Cell>,
    ) -> Result<()> {
        let headed = columns.iter().filter_map(|(&at, heading)| {
            Some((heading.clone()?, (at, cells.get(&at).cloned().unwrap_or_default())))
        });
        let row = Row { place, cells: headed.collect() };
        let is_note = cells.values().next().is_some_and(|cell| cell.text.starts_with("# "));
        let is_header =
            row.cells.iter().all(|(heading, (_, cell))| fold(&cell.text) == fold(heading));
        if is_note || is_header {
            return Ok(());
        } else if let Some((&at, cell)) = cells.iter().find(|(at, _)| !columns.contains_key(at)) {
            return Err(Problem::new(format!("\"{}\" is under no heading", cell.text))
                .with_help("give the column a heading; for notes, start it with #")
                .during(format!("{}, column {}", row.place, letters(at))));
        } else if row.cells.values().all(|(_, cell)| cell.text.is_empty()) {
            return Ok(());
        }
        let id = self.ids.recognise(row.text(ID)).unwrap_or(row.text(ID));
        let is_total = ["total", "totals", "sum"].contains(&fold(id).trim_end_matches(':'));
        if is_total && row.text(SECTION).is_empty() && !self.ruleset.kinds.contains_key(id) {
            let problem = Problem::new("this row is taken for a total, and ignored");
            self.warnings.push(row.blame(&problem.with_help("to add it, give it a section"), ID));
            return Ok(());
        }
        let id = if id.contains(' ') { fold(id) } else { id.to_owned() };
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

    pub fn edits(&self, missing: MissingRows) -> Result<Vec<Request>> {
        let ids = Names::new(self.ruleset.kinds.keys().chain(self.rows.keys()));
        let mut edits = Vec::new();
        for (id, row) in &self.rows {
            match self.ruleset.kinds.get(id) {
                Some(kind) => edits.extend(self.changes(id, row, kind, &ids)?),
                None => edits.push((self.addition(id, row, &ids)?, id.clone(), None)),
            }
        }
        if missing == MissingRows::Remove {
            let gone = self.ruleset.kinds.keys().filter(|id| !self.rows.contains_key(*id));
            edits.extend(gone.map(|id| (Edit::Remove { id: id.clone() }, id.clone(), None)));
        }
        Ok(edits)
    }

    /// Each field that has a column, with its heading and its cell in this row.
    fn cells<'r>(&'r self, row: &'r Row) -> impl Iterator<Item = (&'r str, &'r Field, &'r Cell)> {
        let fields = self.fields.iter();
        fields.filter_map(|(heading, field)| Some((&**heading, field, &row.cells.get(heading)?.1)))
    }

    fn changes(&self, id: &str, row: &Row, kind: &Kind, ids: &Names) -> Result<Vec<Request>> {
        let section = Section::of(kind);
        if named_section(row)?.is_some_and(|named| named != section) {
            let problem = Problem::new(format!("\"{id}\" is one of the {}", section.key()));
            return Err(row.blame(&problem.with_help("give the new one another id"), SECTION));
        }
        let mut edits = Vec::new();
        for (heading, Field { key, input, .. }, cell) in self.cells(row) {
            let old = kind.node.get(key).map(|node| node.to_json());
            if cell::is_unchanged(cell, &cell::write(input, old.as_ref())) {
                continue;
            }
            let new =
                cell::read(input, cell, self.ruleset, ids).map_err(|p| row.blame(&p, heading))?;
            let edit = match new {
                Some(new) if old.as_ref().is_some_and(|old| style::same(old, &new)) => continue,
                Some(value) => Edit::Set { id: id.to_owned(), key: key.clone(), value },
                None => Edit::Clear { id: id.to_owned(), key: key.clone() },
            };
            edits.push((edit, id.to_owned(), Some(key.clone())));
        }
        Ok(edits)
    }

    fn addition(&self, id: &str, row: &Row, ids: &Names) -> Result<Edit> {
        let mut values = Map::new();
        for (heading, field, cell) in self.cells(row) {
            let value = cell::read(&field.input, cell, self.ruleset, ids);
            let value = value.map_err(|problem| row.blame(&problem, heading))?;
            values.extend(value.map(|value| (field.key.clone(), value)));
        }
        let section = match named_section(row)? {
            Some(section) => section,
            None if values.contains_key("zones") => Section::Tiles,
            None if values.contains_key("figure") => Section::Pieces,
            // A title or a total below the table must not become a blank card.
            None if values.is_empty() => {
                let problem = Problem::unknown("component", id, self.ruleset.kinds.keys());
                return Err(row.blame(&problem, ID));
            }
            None => Section::Cards,
        };
        Ok(Edit::Add { section, id: id.to_owned(), values })
    }

    /// Tells a problem with a component as one with its row, if it has one.
    pub fn blame(&self, problem: Problem, id: &str, key: Option<&str>) -> Problem {
        let heading = self.fields.iter().find(|(_, field)| Some(&*field.key) == key);
        match self.rows.get(id) {
            Some(row) => row.blame(&problem, heading.map_or(ID, |(heading, _)| heading)),
            None => problem,
        }
    }
}

fn named_section(row: &Row) -> Result<Option<Section>> {
    let name = fold(row.text(SECTION));
    let is_named =
        |section: &Section| section.key().trim_end_matches('s') == name.trim_end_matches('s');
    match Section::ALL.into_iter().find(is_named) {
        None if !name.is_empty() => {
            Err(row
                .blame(&Problem::unknown(SECTION, &name, Section::ALL.map(Section::key)), SECTION))
        }
        section => Ok(section),
    }
}

/// What a spreadsheet calls a column.
fn letters(column: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column.min(usize::from(u16::MAX - 1)) as u16)
}
