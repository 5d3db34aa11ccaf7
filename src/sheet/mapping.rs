//! Decides which key each column fills, from its heading and its cells.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::column::{Column, Role};
use super::grid::{Cell, CellContent};
use super::table::{HeadedSheet, letters};
use super::{ID, SECTION, cell, fold, headings, recognise, slug};
use crate::art::{CardSize, Colour};
use crate::edit::{FormField, Input, Section};
use crate::problem::closest;
use crate::ruleset::appearance::names_an_image;
use crate::ruleset::{Ruleset, reserved};
use crate::{Problem, Result, limits};

/// Roles by heading.
pub(super) type Roles = IndexMap<String, Role>;

/// The columns of a file, and the fields that they fill.
pub(super) struct Mapping {
    /// By their folded heading.
    pub columns: IndexMap<String, Column>,
    /// The ruleset's and the new ones, by the key that a [`Column`] gives.
    pub fields: IndexMap<String, FormField>,
    /// The TOML of each new field.
    pub declarations: IndexMap<String, Map<String, Json>>,
    /// Whether the file is laid out as `export` does it. Less is guessed then.
    pub is_native: bool,
}

/// All that stands under one heading.
struct HeadedColumn<'a> {
    heading: String,
    /// Where the heading first stands.
    place: String,
    /// The tables that have it.
    tables: Vec<usize>,
    cells: Vec<&'a Cell>,
    role: Option<Role>,
}

pub(super) struct Guesser<'a> {
    ruleset: &'a Ruleset,
    /// Where the spreadsheet is, and so where its images are.
    folder: &'a Path,
    fields: IndexMap<String, FormField>,
    sources: Vec<HeadedColumn<'a>>,
    is_native: bool,
}

impl<'a> Guesser<'a> {
    pub fn new(
        ruleset: &'a Ruleset,
        folder: &'a Path,
        tables: &[HeadedSheet<'a>],
        is_native: bool,
    ) -> Self {
        let mut sources = IndexMap::<String, HeadedColumn<'a>>::new();
        for (index, table) in tables.iter().enumerate() {
            let mut by_column = IndexMap::new();
            for (at, heading) in table.headings() {
                let place = format!("{}, column {}", table.place(table.header), letters(at));
                let entry = sources.entry(fold(&heading));
                by_column.insert(at, entry.index());
                let (tables, cells) = Default::default();
                entry
                    .or_insert(HeadedColumn { heading, place, tables, cells, role: None })
                    .tables
                    .push(index);
            }
            for (at, cell) in table.body().flat_map(|(_, row)| row) {
                if let Some(&source) = by_column.get(at).filter(|_| !cell.text.is_empty()) {
                    sources[source].cells.push(cell);
                }
            }
        }
        let (fields, sources) =
            (super::fields(ruleset, Section::ALL), sources.into_values().collect());
        Self { ruleset, folder, fields, sources, is_native }
    }

    /// Takes the roles that the designer gave, and refuses one that means nothing.
    pub fn choose(&mut self, roles: &Roles) -> Result<()> {
        for (heading, role) in roles {
            let headings = self.sources.iter().map(|source| &source.heading);
            let index = headings.clone().position(|known| fold(known) == fold(heading));
            let index = index.ok_or_else(|| Problem::unknown("column", heading, headings))?;
            let Role::Key(key) = role else {
                self.sources[index].role = Some(role.clone());
                continue;
            };
            let key = self.key(key).ok_or_else(|| Problem::unknown("key", key, self.keys()))?;
            if !self.assign(index, &key) {
                return Err(Problem::new(format!("two columns are to hold {key}"))
                    .with_help("give one of them another role"));
            }
        }
        Ok(())
    }

    /// Takes the roles of an earlier import, as far as they still apply.
    pub fn remember(&mut self, roles: &Roles) {
        for (heading, role) in roles {
            let is_open =
                |it: &HeadedColumn<'_>| it.role.is_none() && fold(&it.heading) == fold(heading);
            match (self.sources.iter().position(is_open), role) {
                (Some(index), Role::Key(key)) if self.key(key).is_some() => {
                    _ = self.assign(index, key);
                }
                (Some(index), Role::Ignored) => self.sources[index].role = Some(Role::Ignored),
                _ => {}
            }
        }
    }

    /// Gives every other column a role. With `adds_fields`, an unknown one becomes a field.
    pub fn finish(mut self, adds_fields: bool, warnings: &mut Vec<Problem>) -> Result<Mapping> {
        self.assign_by_key();
        self.assign_by_alias();
        if !self.is_native {
            self.assign_names();
        }
        let mut room = limits::DECLARATIONS.saturating_sub(self.ruleset.fields.len());
        for index in self.open() {
            let role = self.role_of_unknown(&self.sources[index], adds_fields, room, warnings)?;
            room -= usize::from(role != Role::Ignored);
            self.sources[index].role = Some(role);
        }
        Ok(self.into_mapping())
    }

    fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        [ID, SECTION].into_iter().chain(self.fields.keys().map(String::as_str))
    }

    fn key(&self, name: &str) -> Option<String> {
        recognise(name, self.keys()).map(str::to_owned)
    }

    /// The columns that have no role yet.
    fn open(&self) -> Vec<usize> {
        (0..self.sources.len()).filter(|&index| self.sources[index].role.is_none()).collect()
    }

    /// Gives a column a key, unless another column of the same sheet has it.
    fn assign(&mut self, index: usize, key: &str) -> bool {
        let role = Some(Role::Key(key.to_owned()));
        let is_free = !self.is_taken(index, key);
        if is_free {
            self.sources[index].role = role;
        }
        is_free
    }

    fn is_taken(&self, index: usize, key: &str) -> bool {
        let holders =
            self.sources.iter().filter(|it| matches!(&it.role, Some(Role::Key(k)) if k == key));
        holders.flat_map(|it| &it.tables).any(|table| self.sources[index].tables.contains(table))
    }

    fn assign_by_key(&mut self) {
        for index in self.open() {
            let HeadedColumn { heading, cells, .. } = &self.sources[index];
            let as_field = || self.key(&field_key(heading)).filter(|_| !self.is_native);
            let key = self.key(heading).or_else(as_field).filter(|_| !heading.starts_with('#'));
            if let Some(key) = key.filter(|key| self.is_native || self.fits(key, cells)) {
                self.assign(index, &key);
            }
        }
    }

    fn assign_by_alias(&mut self) {
        let mut guesses = Vec::new();
        for index in self.open() {
            let HeadedColumn { heading, cells, .. } = &self.sources[index];
            for (key, rank) in headings::meanings(heading) {
                // "Nombre" is a count in French and a name in Spanish.
                let fits = match key {
                    "count" => mostly(cells, cell::is_count),
                    "name" => !mostly(cells, cell::is_count),
                    _ => self.fits(key, cells),
                };
                // Where we wrote the sheet, only a count is too important to pass over.
                let is_wanted = !self.is_native || (key == "count" && !heading.starts_with('#'));
                if fits && is_wanted && self.fields.get(key).is_some_and(|field| !field.declared) {
                    guesses.push((rank, index, key));
                }
            }
        }
        guesses.sort_unstable();
        for (_, index, key) in guesses {
            if self.sources[index].role.is_none() {
                self.assign(index, key);
            }
        }
    }

    /// In a sheet with no heading for names, they are the first short texts that mostly differ.
    fn assign_names(&mut self) {
        const LONGEST: usize = 40;
        for index in self.open() {
            let HeadedColumn { heading, cells, .. } = &self.sources[index];
            let is_name =
                |cell: &Cell| !cell::is_number(cell) && cell.text.chars().count() <= LONGEST;
            if mostly(cells, is_name)
                && 2 * different(cells) > cells.len()
                && !headings::is_notes(heading)
            {
                self.assign(index, "name");
            }
        }
    }

    /// Whether these cells hold what a key takes, and not something else under the same word.
    fn fits(&self, key: &str, cells: &[&Cell]) -> bool {
        const MOST_PILES: usize = 24;
        let all = |test: &dyn Fn(&str) -> bool| cells.iter().all(|cell| test(&cell.text));
        let has_image = || cells.iter().any(|cell| cell::image(self.folder, &cell.text).is_some());
        let Some(field) = self.fields.get(key) else {
            return match key {
                ID => different(cells) == cells.len(),
                _ => all(&|text| Section::named(text).is_some()),
            };
        };
        match &field.input {
            _ if field.declared || key == "count" => true,
            _ if key == "pile" => different(cells) <= MOST_PILES,
            _ if key == "back" => has_image(),
            _ if key == "size" => all(&|text| text.parse::<CardSize>().is_ok()),
            _ if matches!(key, "when" | "plural") => false,
            Input::Colour => all(&|text| text.parse::<Colour>().is_ok()),
            Input::Image => has_image(),
            Input::Icon => has_image() || all(&|text| !text.contains(char::is_alphabetic)),
            Input::Choice(known) => all(&|text| recognise(text, known.iter()).is_some()),
            Input::Amount(_) => mostly(cells, cell::is_count),
            Input::Zones => !self.ruleset.landscape.terrains.is_empty(),
            _ => key != "text" || !mostly(cells, cell::is_number),
        }
    }

    fn role_of_unknown(
        &self,
        HeadedColumn { heading, place, cells, .. }: &HeadedColumn<'_>,
        adds_fields: bool,
        room: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Role> {
        let known: Vec<&str> = self.keys().collect();
        let repeated = heading.rsplit_once(' ').filter(|(_, number)| *number == "2");
        let mut ignore = |why: &str| {
            warnings.push(Problem::new(format!("\"{heading}\" is ignored: {why}")).during(place));
            Ok(Role::Ignored)
        };
        let usable = |cell: &Cell| !matches!(cell.content, CellContent::Unusable(_));
        let mut values = cells.iter().copied().filter(|cell| usable(cell) && !cell::is_dash(cell));
        match repeated.filter(|(first, _)| self.is_native && self.key(first).is_some()) {
            _ if heading.starts_with('#') => Ok(Role::Ignored),
            Some((first, _)) => {
                Err(Problem::new(format!("two columns are headed \"{first}\"")).during(place))
            }
            None if !adds_fields => {
                let unknown = Problem::unknown("key", heading, &known).during(place);
                // A misspelt key is a mistake; anything else is probably for people to read.
                if closest(heading, &known).is_some() {
                    return Err(unknown);
                }
                let help =
                    "it is ignored: make it a field with --new-fields, or mark it as notes with #";
                warnings.push(unknown.with_help(help));
                Ok(Role::Ignored)
            }
            None if cells.is_empty() || headings::is_notes(heading) => Ok(Role::Ignored),
            None if mostly(cells, |cell| names_an_image(&cell.text)) => ignore(
                "its pictures are not in the spreadsheet's folder, or another column has them",
            ),
            None if !mostly(cells, usable) => ignore("it holds dates or errors"),
            None if room == 0 => ignore(&format!("the limit is {} fields", limits::DECLARATIONS)),
            None if values.clone().all(cell::is_number) => Ok(Role::NewNumber),
            None if values.all(cell::is_switch) => Ok(Role::NewSwitch),
            None => Ok(Role::NewText),
        }
    }

    fn into_mapping(mut self) -> Mapping {
        let has_corner = self.ruleset.fields.values().any(|field| field.corner);
        let numbers =
            self.sources.iter().filter(|it| it.role == Some(Role::NewNumber) && !has_corner);
        let corner =
            numbers.filter_map(|it| Some((headings::cost_rank(&it.heading)?, &it.heading))).min();
        let (mut columns, mut declarations) = (IndexMap::new(), IndexMap::new());
        for source @ HeadedColumn { heading, cells, .. } in &self.sources {
            let role = source.role.clone().unwrap_or(Role::Ignored);
            let key = match (&role, role.new_type()) {
                (Role::Key(key), _) => Some(key.clone()),
                (_, Some(name)) => {
                    let key = free_key(heading, |key| {
                        declarations.contains_key(key)
                            || self.fields.get(key).is_some_and(|it| !it.declared)
                    });
                    let is_corner = corner.is_some_and(|(_, chosen)| chosen == heading);
                    declarations.insert(key.clone(), declaration(source, name, is_corner));
                    self.fields.insert(key.clone(), new_field(&key, &role));
                    Some(key)
                }
                _ => None,
            };
            let sample = cells.first().map(|cell| cell.text.clone()).unwrap_or_default();
            columns.insert(fold(heading), Column { heading: heading.clone(), role, key, sample });
        }
        Mapping { columns, fields: self.fields, declarations, is_native: self.is_native }
    }
}

fn mostly(cells: &[&Cell], test: impl Fn(&Cell) -> bool) -> bool {
    2 * cells.iter().filter(|cell| test(cell)).count() > cells.len()
}

fn different(cells: &[&Cell]) -> usize {
    cells.iter().map(|cell| fold(&cell.text)).collect::<HashSet<_>>().len()
}

/// A heading as a name that Lua can write after a dot, if its letters allow.
fn field_key(heading: &str) -> String {
    slug(heading, "field").replace('-', "_")
}

fn free_key(heading: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let key = field_key(heading);
    let is_free = |key: &String| {
        !is_taken(key) && ![&reserved::CARD_MEMBERS[..], &[ID, SECTION]].concat().contains(&&**key)
    };
    let numbered = (2..).map(|number| format!("{key}_{number}"));
    [key.clone(), format!("card_{key}")]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}

fn new_field(key: &str, role: &Role) -> FormField {
    let input = match role {
        Role::NewNumber => Input::Number(None),
        Role::NewSwitch => Input::Switch,
        _ => Input::Text,
    };
    FormField { declared: true, ..FormField::new(key, "", "", input) }
}

/// A field that shows on the cards, since the designer put it in the sheet to be seen.
fn declaration(source: &HeadedColumn<'_>, type_name: &str, is_corner: bool) -> Map<String, Json> {
    const LONGEST_LABELLED: usize = 30;
    let heading = source.heading.replace("{}", "");
    let is_prose = mostly(&source.cells, |cell| cell.text.chars().count() > LONGEST_LABELLED);
    let look = match type_name {
        _ if is_corner => ("corner", true.into()),
        "switch" => ("show", heading.clone().into()),
        _ if is_prose => ("show", "{}".into()),
        _ => ("show", format!("{heading}: {{}}").into()),
    };
    let keys = [("type", type_name.into()), ("about", heading.into()), look];
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
