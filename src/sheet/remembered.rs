//! The tabs, headings and roles of earlier imports, which a ruleset or a mod keeps in a file.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::column::{Column, Role};
use super::grid::SheetCells;
use super::mapping::{Mapping, Roles};
use super::{ImportOptions, TabReport, fold};
use crate::edit::plan::Staging;
use crate::files::TextFile;
use crate::ruleset::Node;
use crate::{Problem, Result, limits};

const FORMAT: u32 = 1;
const FILE: &str = ".tilewright/columns.toml";
const COMMENT: &str = "# The key that each column of a spreadsheet fills, or \"ignore\".\n\n";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ImportChoices {
    format: u32,
    /// For the designer's own sheets.
    #[serde(skip_serializing_if = "Roles::is_empty")]
    pub columns: Roles,
    /// For those that are laid out as an export.
    #[serde(skip_serializing_if = "Roles::is_empty")]
    pub exported: Roles,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub tabs: IndexMap<String, RememberedTab>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RememberedTab {
    pub taken: Option<bool>,
    /// The words in the chosen row of headings, by which it is found again after rows have been
    /// put in above it. The list is empty if the tab has no headings.
    pub headings: Option<Vec<String>>,
}

impl ImportChoices {
    pub fn read(staging: &Staging) -> Result<Self> {
        let Some(path) = staging.side_file(FILE).filter(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        let file = TextFile::read(&path, limits::FILE_BYTES)?;
        let remembered: Self = Node::parse(&file)?.decode()?;
        if remembered.format > FORMAT {
            let problem = Problem::new("this is a newer format than this program reads");
            return Err(problem.with_help("update Tilewright").at(file.line(1)));
        }
        Ok(remembered)
    }

    /// Whether most cells of a row are headings from an earlier import.
    pub fn knows(&self, row: &SheetCells) -> bool {
        2 * row.values().filter(|cell| self.columns.contains_key(&cell.text)).count() > row.len()
    }

    /// Has the plan add what the next import might not guess again.
    pub fn update(
        &self,
        mapping: &Mapping,
        tabs: &[TabReport],
        options: &ImportOptions,
        staging: &mut Staging,
    ) -> Result<()> {
        let mut new = self.clone();
        let roles = if mapping.is_native { &mut new.exported } else { &mut new.columns };
        for (folded, Column { heading, key, .. }) in &mapping.columns {
            let is_chosen = options.roles.keys().any(|it| fold(it) == *folded);
            let is_plain = |key: &String| mapping.is_native && fold(key) == *folded;
            if is_chosen || key.as_ref().is_some_and(|key| !is_plain(key)) {
                roles.retain(|known, _| known == heading || fold(known) != *folded);
                roles.insert(heading.clone(), key.clone().map_or(Role::Ignored, Role::Key));
            }
        }
        for tab in tabs {
            let mut entry = self.tabs.get(&tab.name).cloned().unwrap_or_default();
            let is_guessed_deck = tab.is_taken() && tabs.len() > 1 && !mapping.is_native;
            if options.tabs.is_some() || is_guessed_deck {
                entry.taken = Some(tab.is_wanted);
            }
            if let Some(row) = options.heading_row(&tab.name).and(tab.heading_row) {
                let is_written = |it: &&String| row > 0 && !it.starts_with(super::table::UNHEADED);
                entry.headings = Some(tab.headings.values().filter(is_written).cloned().collect());
            }
            if entry != RememberedTab::default() {
                new.tabs.insert(tab.name.clone(), entry);
            }
        }
        if new != *self {
            new.format = FORMAT;
            let text = toml::to_string(&new).map_err(|error| Problem::new(error.to_string()))?;
            staging.write_side_file(FILE, format!("{COMMENT}{text}").into_bytes());
        }
        Ok(())
    }
}
