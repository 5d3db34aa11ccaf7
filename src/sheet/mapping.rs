//! Decides which key each column fills, from its heading and its cells.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::column::{Column, Role};
use super::grid::{Cell, CellContent};
use super::pictures::Pictures;
use super::table::{ChosenTabs, column_letters};
use super::{ID, SECTION, cell, fields, fold, headings, number, recognise};
use crate::art::{CardSize, Colour};
use crate::edit::{FormField, Input, Section};
use crate::problem::closest;
use crate::ruleset::Ruleset;
use crate::ruleset::appearance::names_an_image;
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
    /// Whether `{cost}` in a text stands for the card's field, and is not the designer's symbol.
    pub quotes_fields: bool,
    /// If so, each tab is a pile.
    pub has_several_tabs: bool,
}

/// All that stands under one heading.
pub(super) struct HeadedColumn<'a> {
    pub heading: String,
    /// Whether the heading is the designer's, and not one like "Column C".
    pub is_headed: bool,
    pub cells: Vec<&'a Cell>,
    /// Where the heading first stands.
    place: String,
    /// The tabs that have it.
    tabs: Vec<usize>,
    role: Option<Role>,
}

impl<'a> HeadedColumn<'a> {
    pub fn mostly(&self, test: impl Fn(&Cell) -> bool) -> bool {
        2 * self.cells.iter().filter(|cell| test(cell)).count() > self.cells.len()
    }

    fn different(&self) -> usize {
        self.cells.iter().map(|cell| fold(&cell.text)).collect::<HashSet<_>>().len()
    }

    /// The cells that say something.
    pub fn values(&self) -> Vec<&'a Cell> {
        self.cells.iter().copied().filter(|cell| is_usable(cell) && !cell::is_dash(cell)).collect()
    }

    fn means(&self, key: &str) -> bool {
        headings::meanings(&self.heading).any(|(meaning, _)| meaning == key)
    }
}

fn is_usable(cell: &Cell) -> bool {
    !matches!(cell.content, CellContent::Unusable(_))
}

pub(super) struct Guesser<'a> {
    ruleset: &'a Ruleset,
    pictures: &'a Pictures,
    tabs: &'a ChosenTabs<'a>,
    fields: IndexMap<String, FormField>,
    sources: Vec<HeadedColumn<'a>>,
    is_native: bool,
}

impl<'a> Guesser<'a> {
    pub fn new(ruleset: &'a Ruleset, pictures: &'a Pictures, tabs: &'a ChosenTabs<'a>) -> Self {
        let mut sources = IndexMap::<String, HeadedColumn<'a>>::new();
        for table in &tabs.tables {
            let mut by_column = IndexMap::new();
            for (&at, heading) in &table.headings {
                let row = table.place(table.header.unwrap_or(0));
                let entry = sources.entry(fold(heading));
                by_column.insert(at, entry.index());
                let source = entry.or_insert_with(|| HeadedColumn {
                    heading: heading.clone(),
                    is_headed: table.is_headed(at),
                    cells: Vec::new(),
                    place: format!("{row}, column {}", column_letters(at)),
                    tabs: Vec::new(),
                    role: None,
                });
                source.tabs.push(table.index);
            }
            for (at, cell) in table.body().flat_map(|(_, row)| row) {
                if let Some(&source) = by_column.get(at).filter(|_| !cell.text.is_empty()) {
                    sources[source].cells.push(cell);
                }
            }
        }
        let (fields, sources) =
            (super::fields(ruleset, Section::ALL), sources.into_values().collect());
        Self { ruleset, pictures, tabs, fields, sources, is_native: tabs.is_native }
    }

    /// Takes the roles that the designer gave, and refuses one that means nothing.
    pub fn choose(&mut self, roles: &Roles) -> Result<()> {
        for (heading, role) in roles.iter().filter(|_| !self.tabs.tables.is_empty()) {
            let of_any_tab = self.tabs.reports.iter().flat_map(|tab| tab.headings.values());
            recognise(heading, of_any_tab.clone())
                .ok_or_else(|| Problem::unknown("column", heading, of_any_tab))?;
            let index = self.sources.iter().position(|it| fold(&it.heading) == fold(heading));
            let Some(index) = index else { continue };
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
        if self.is_native {
            // Where we wrote the sheet, only a count is too important to pass over.
            self.assign_by_alias(|key| key == "count");
        } else {
            self.assign_by_alias(|key| key != "text");
            self.assign_pictures();
            self.assign_names();
            self.assign_by_alias(|key| key == "text");
            self.assign_texts();
        }
        let mut room = limits::FIELDS.saturating_sub(self.ruleset.fields.len());
        for index in self.open() {
            let role = self.role_of_unknown(&self.sources[index], adds_fields, warnings)?;
            room = room.checked_sub(usize::from(role != Role::Ignored)).ok_or_else(|| {
                Problem::new(format!("this column is over the limit of {} fields", limits::FIELDS))
                    .during(&self.sources[index].place)
            })?;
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

    /// Gives a column a key, unless another column of the same tab has it.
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
        holders.flat_map(|it| &it.tabs).any(|tab| self.sources[index].tabs.contains(tab))
    }

    fn assign_by_key(&mut self) {
        for index in self.open() {
            let source @ HeadedColumn { heading, .. } = &self.sources[index];
            let as_field = || self.key(&fields::key(heading)).filter(|_| !self.is_native);
            let key = self.key(heading).or_else(as_field).filter(|_| !heading.starts_with('#'));
            if let Some(key) = key.filter(|key| self.is_native || self.fits(key, source)) {
                self.assign(index, &key);
            }
        }
    }

    fn assign_by_alias(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let mut guesses = Vec::new();
        for index in self.open() {
            let source = &self.sources[index];
            for (key, rank) in headings::meanings(&source.heading).filter(|(key, _)| is_wanted(key))
            {
                // "Nombre" is a count in French and a name in Spanish.
                let fits = match key {
                    "count" => !source.cells.is_empty() && !source.mostly(|it| !cell::is_count(it)),
                    "name" => !source.mostly(|it| cell::is_count(it) || names_an_image(&it.text)),
                    _ => self.fits(key, source),
                };
                let is_note = self.is_native && source.heading.starts_with('#');
                if fits && !is_note && self.fields.get(key).is_some_and(|field| !field.declared) {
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

    /// The open columns that pass a test, other than notes.
    fn candidates(&self, test: impl Fn(&HeadedColumn<'_>) -> bool) -> Vec<usize> {
        let is_wanted = |source| test(source) && !headings::is_notes(&source.heading);
        self.open().into_iter().filter(|&index| is_wanted(&self.sources[index])).collect()
    }

    /// A column of file names holds pictures, whatever its heading. A second one holds icons.
    fn assign_pictures(&mut self) {
        for index in self.candidates(|it| it.mostly(|cell| names_an_image(&cell.text))) {
            _ = self.assign(index, "image") || self.assign(index, "icon");
        }
    }

    /// With no heading for names, they are the first short texts, and best those that differ.
    fn assign_names(&mut self) {
        let has_prose = !self.candidates(|it| it.mostly(cell::is_prose)).is_empty();
        let is_name = |cell: &Cell| {
            let is_value = cell::is_count(cell) || cell::is_switch(cell) || cell::is_dash(cell);
            !is_value && !cell::is_prose(cell) && !names_an_image(&cell.text)
        };
        // "Action" heads the names if another column has the sentences.
        let mut found =
            self.candidates(|it| it.mostly(is_name) && (has_prose || !it.means("text")));
        let sources = &self.sources;
        found.sort_by_key(|&at| 2 * sources[at].different() <= sources[at].cells.len());
        found.into_iter().for_each(|index| _ = self.assign(index, "name"));
    }

    /// With no heading for the text, it is the first column of sentences.
    fn assign_texts(&mut self) {
        let is_text = |it: &HeadedColumn<'_>| {
            it.mostly(cell::is_prose) && !headings::is_flavour(&it.heading) && !self.is_scribble(it)
        };
        self.candidates(is_text).into_iter().for_each(|index| _ = self.assign(index, "text"));
    }

    /// Whether a column has no heading although the others of its tab have.
    fn is_scribble(&self, source: &HeadedColumn<'_>) -> bool {
        let has_headings = |&tab: &usize| self.tabs.reports[tab].heading_row != Some(0);
        !source.is_headed && source.tabs.iter().all(has_headings)
    }

    /// Whether a designer's column holds what a key takes, and not their own thing of that name.
    fn fits(&self, key: &str, source: &HeadedColumn<'_>) -> bool {
        const MOST_PILES: usize = 24;
        let all = |test: &dyn Fn(&str) -> bool| source.cells.iter().all(|cell| test(&cell.text));
        let is_picture = |text: &str| names_an_image(text) || self.pictures.find(text, "").is_ok();
        let has_picture = || source.cells.iter().any(|cell| is_picture(&cell.text));
        let Some(field) = self.fields.get(key) else {
            return match key {
                ID => source.different() == source.cells.len(),
                _ => all(&|text| Section::named(text).is_some()),
            };
        };
        match (key, &field.input) {
            _ if field.declared => true,
            ("name" | "count", _) => true,
            ("count_per_player", _) => source.mostly(cell::is_count),
            ("text" | "about", _) => !source.mostly(cell::is_number),
            ("pile", _) => source.different() <= MOST_PILES,
            ("image" | "back", _) => has_picture(),
            ("icon", _) => all(&|text| !text.contains(char::is_alphanumeric)) || has_picture(),
            ("colour", _) => all(&|text| text.parse::<Colour>().is_ok()),
            ("size", _) => all(&|text| text.parse::<CardSize>().is_ok()),
            ("layout", Input::Choice(known)) => {
                all(&|text| recognise(text, known.iter()).is_some())
            }
            ("zones", _) => !self.ruleset.landscape.terrains.is_empty(),
            _ => false,
        }
    }

    fn role_of_unknown(
        &self,
        source @ HeadedColumn { heading, place, cells, .. }: &HeadedColumn<'_>,
        adds_fields: bool,
        warnings: &mut Vec<Problem>,
    ) -> Result<Role> {
        let known: Vec<&str> = self.keys().collect();
        let repeated = heading.rsplit_once(' ').filter(|(_, number)| *number == "2");
        let mut ignore = |why: &str| {
            warnings.push(Problem::new(format!("\"{heading}\" is ignored: {why}")).during(place));
            Ok(Role::Ignored)
        };
        match repeated.filter(|(first, _)| self.is_native && self.key(first).is_some()) {
            _ if heading.starts_with('#') => Ok(Role::Ignored),
            Some((first, _)) => {
                Err(Problem::new(format!("two columns are headed \"{first}\"")).during(place))
            }
            None if self.is_scribble(source) => ignore("it has no heading"),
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
            None if source.mostly(|cell| names_an_image(&cell.text)) => {
                ignore("other columns hold the picture and the icon")
            }
            None if !source.mostly(is_usable) => ignore("it holds dates or errors"),
            None if number::shared_format(&source.values()).is_some() => Ok(Role::NewNumber),
            None if source.values().into_iter().all(cell::is_switch) => Ok(Role::NewSwitch),
            None if source.values().into_iter().all(cell::is_number) => {
                let unclear = source.values().into_iter().find_map(|it| number::of(it).err());
                let why = unclear
                    .as_ref()
                    .map_or("its numbers are written in different ways", Problem::message);
                let problem = Problem::new(format!("\"{heading}\" is kept as text: {why}"));
                warnings.push(
                    problem.with_help("to score with it, write its numbers alike").during(place),
                );
                Ok(Role::NewText)
            }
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
        for source @ HeadedColumn { heading, .. } in &self.sources {
            let role = source.role.clone().unwrap_or(Role::Ignored);
            let key = match &role {
                Role::Ignored => None,
                Role::Key(key) => Some(key.clone()),
                _ => {
                    let key =
                        fields::free_key(heading, self.ruleset, |it| declarations.contains_key(it));
                    let is_corner = corner.is_some_and(|(_, chosen)| chosen == heading);
                    declarations.insert(key.clone(), fields::declaration(source, &role, is_corner));
                    self.fields.insert(key.clone(), fields::form_field(&key, &role));
                    Some(key)
                }
            };
            columns.insert(fold(heading), Column { heading: heading.clone(), role, key });
        }
        Mapping {
            columns,
            fields: self.fields,
            declarations,
            is_native: self.is_native,
            quotes_fields: self.is_native,
            has_several_tabs: self.tabs.reports.iter().filter(|tab| tab.is_wanted).count() > 1,
        }
    }
}
