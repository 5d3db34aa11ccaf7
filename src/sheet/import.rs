//! From a file to a plan: the steps of an import, in order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::changes::RowChanges;
use super::column::{Column, Role};
use super::grid::{self, Sheet};
use super::link::{self, ImportRecord, LINK_FILE, NO_LINK};
use super::mapping::{Guesser, Mapping, Roles};
use super::rows::SheetRow;
use super::table::HeadedSheet;
use super::{ID, MissingRows, SECTION, fold, headings, rows};
use crate::edit::plan::Staging;
use crate::edit::{Edit, EditPlan, EditTarget};
use crate::files::TextFile;
use crate::ruleset::{Node, Recipe, Ruleset};
use crate::{Problem, Result, files, limits};

/// Where a ruleset or a mod remembers the roles of columns.
const ROLES_FILE: &str = ".tilewright/columns.toml";

/// How a spreadsheet is imported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// What becomes of a component that has no row.
    pub missing: MissingRows,
    /// Whether the file is to be [followed](super::Link) from now on. With none, that stays as it is.
    pub link: Option<bool>,
    /// The roles of some columns, by their headings. The others are remembered or guessed.
    pub roles: IndexMap<String, Role>,
    /// Whether unknown columns become fields even in a file that is laid out as an export.
    pub new_fields: bool,
}

/// What a spreadsheet would do.
#[derive(Clone, Debug)]
pub struct Import {
    /// What becomes of each column. These are known even if a row is wrong.
    pub columns: Vec<Column>,
    /// The component of each row.
    pub ids: Vec<String>,
    /// The piles that it adds.
    pub new_piles: Vec<String>,
    /// Whether the file is followed afterwards.
    pub is_linked: bool,
    /// The rules as they are now.
    pub before: Arc<Ruleset>,
    /// The changes, or the first row that is wrong.
    pub plan: Result<EditPlan>,
}

/// A .csv, .xlsx or .ods file that has been read.
pub struct Spreadsheet {
    file: PathBuf,
    digest: String,
    sheets: Vec<Sheet>,
    warnings: Vec<Problem>,
}

impl Spreadsheet {
    /// Reads the file as it is now.
    pub fn read(file: &Path) -> Result<Self> {
        let (bytes, mut warnings) = (files::read(file, limits::FILE_BYTES)?, Vec::new());
        let sheets = grid::read(file, &bytes, &mut warnings)?;
        Ok(Self { file: file.to_owned(), digest: link::digest(&bytes), sheets, warnings })
    }

    /// Works out what makes the components what the rows say. Nothing is written.
    pub fn import(
        &self,
        recipe: &Recipe,
        target: &EditTarget,
        options: &ImportOptions,
    ) -> Result<Import> {
        self.import_since(recipe, target, options, &ImportRecord::default())
    }

    /// The same, for what has changed since an `earlier` import.
    pub(super) fn import_since(
        &self,
        recipe: &Recipe,
        target: &EditTarget,
        options: &ImportOptions,
        earlier: &ImportRecord,
    ) -> Result<Import> {
        let mut staging = Staging::open(recipe, target)?;
        let (ruleset, mut warnings) = (staging.current.clone(), self.warnings.clone());
        let remembered = remembered(&staging)?;
        let tables = HeadedSheet::all(&self.file, &self.sheets, &mut warnings);
        let is_native =
            !ruleset.kinds.is_empty() && tables.iter().any(|it| is_export(it, &remembered));
        let tables = if is_native {
            tables.into_iter().filter(|table| headings::has(table.header_cells(), ID)).collect()
        } else {
            HeadedSheet::decks(tables, &self.file, &mut warnings)?
        };
        let mut guesser = Guesser::new(&ruleset, self.folder(), &tables, is_native);
        guesser.choose(&options.roles).map_err(|problem| problem.during(self.file.display()))?;
        guesser.remember(if is_native { &remembered.exported } else { &remembered.columns });
        let mapping = guesser.finish(options.new_fields || !is_native, &mut warnings)?;
        remembered.update(&mapping, &options.roles, &mut staging)?;

        let record = self.link(options, &mut staging)?;
        let columns = mapping.columns.values().cloned().collect();
        let (is_linked, mut ids, mut new_piles) = (record.is_some(), Vec::new(), Vec::new());
        let plan = rows::read(&tables, &mapping, &ruleset, &mut warnings).and_then(|mut rows| {
            ids = rows.keys().cloned().collect();
            record.map_or(Ok(()), |record| write_link(record, &rows, &mut staging))?;
            for (id, row) in rows.iter_mut().filter(|(id, _)| ruleset.kinds.contains_key(*id)) {
                row.cells.retain(|key, (_, cell)| {
                    earlier.cells.is_empty()
                        || !earlier.cells.contains(&link::cell_digest(id, key, &cell.text))
                });
            }
            for (key, declaration) in &mapping.declarations {
                staging.declare("fields", key, declaration.clone());
            }
            let mut changes = RowChanges::new(&ruleset, &mapping, self.folder(), &rows);
            rows.iter().try_for_each(|(id, row)| changes.stage(id, row, &mut staging))?;
            let goes =
                |id: &String| options.missing == MissingRows::Remove || earlier.ids.contains(id);
            for id in ruleset.kinds.keys().filter(|id| !rows.contains_key(*id) && goes(id)) {
                staging.apply(&Edit::Remove { id: id.clone() })?;
            }
            let plan =
                staging.plan().map_err(|problem| self.blame(problem, &staging, &mapping, &rows))?;
            new_piles = changes.new_piles;
            Ok(plan.with_warnings([warnings, changes.warnings].concat()))
        });
        Ok(Import { columns, ids, new_piles, is_linked, before: ruleset, plan })
    }

    /// Tells a problem with the edited files as one with its row, if it has one.
    fn blame(
        &self,
        problem: Problem,
        staging: &Staging,
        mapping: &Mapping,
        rows: &IndexMap<String, SheetRow>,
    ) -> Problem {
        let (id, key) = staging.blame(&problem).unwrap_or_default();
        let heading = mapping.fields.iter().find(|(_, field)| Some(&field.key) == key.as_ref());
        match rows.get(&id) {
            Some(row) => row.blame(&problem, heading.map_or(ID, |(heading, _)| heading)),
            None => problem.during(self.file.display()),
        }
    }

    /// The link to this file, if the layer is to have one afterwards.
    fn link(&self, options: &ImportOptions, staging: &mut Staging) -> Result<Option<ImportRecord>> {
        let Some(folder) = staging.side_file("") else {
            let problem =
                Problem::new("only a ruleset or a mod with a folder of its own can follow a sheet");
            return if options.link == Some(true) { Err(problem) } else { Ok(None) };
        };
        let record = ImportRecord::new(&folder, &self.file, self.digest.clone());
        let was_linked =
            ImportRecord::read(&folder).is_some_and(|old| old.is_of_same_sheet(&record));
        if was_linked && options.link == Some(false) {
            staging.write_side_file(LINK_FILE, NO_LINK.into());
        }
        Ok(options.link.unwrap_or(was_linked).then_some(record))
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }
}

fn write_link(
    mut record: ImportRecord,
    rows: &IndexMap<String, SheetRow>,
    staging: &mut Staging,
) -> Result<()> {
    for (id, row) in rows {
        record.ids.insert(id.clone());
        record.cells.extend(
            row.cells.iter().map(|(key, (_, cell))| link::cell_digest(id, key, &cell.text)),
        );
    }
    let json = serde_json::to_vec(&record)
        .map_err(|error| Problem::new(format!("cannot link the sheet: {error}")))?;
    staging.write_side_file(LINK_FILE, json);
    Ok(())
}

/// Whether a sheet is laid out as `export` does it, and is not the designer's own with ids.
fn is_export(table: &HeadedSheet<'_>, remembered: &Remembered) -> bool {
    let has = |heading: &str| headings::has(table.header_cells(), &fold(heading));
    let is_own = remembered.columns.keys().any(|it| fold(it) == ID);
    has(ID) && (has(SECTION) || !is_own)
}

/// The roles of columns in earlier imports.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Remembered {
    format: u32,
    /// For the designer's own sheets.
    #[serde(skip_serializing_if = "Roles::is_empty")]
    columns: Roles,
    /// For those that are laid out as an export.
    #[serde(skip_serializing_if = "Roles::is_empty")]
    exported: Roles,
}

fn remembered(staging: &Staging) -> Result<Remembered> {
    let Some(path) = staging.side_file(ROLES_FILE).filter(|path| path.is_file()) else {
        return Ok(Remembered::default());
    };
    let file = TextFile::read(&path, limits::FILE_BYTES)?;
    let remembered: Remembered = Node::parse(&file)?.decode()?;
    if remembered.format > link::FORMAT {
        let problem = Problem::new("this is a newer format than this program reads");
        return Err(problem.with_help("update Tilewright").at(file.line(1)));
    }
    Ok(remembered)
}

impl Remembered {
    /// Adds the roles that the next import might not guess again.
    fn update(&self, mapping: &Mapping, chosen: &Roles, staging: &mut Staging) -> Result<()> {
        let mut new = self.clone();
        let roles = if mapping.is_native { &mut new.exported } else { &mut new.columns };
        for (folded, Column { heading, key, .. }) in &mapping.columns {
            let is_chosen = chosen.keys().any(|it| fold(it) == *folded);
            let is_plain = |key: &String| mapping.is_native && fold(key) == *folded;
            if is_chosen || key.as_ref().is_some_and(|key| !is_plain(key)) {
                roles.retain(|known, _| known == heading || fold(known) != *folded);
                roles.insert(heading.clone(), key.clone().map_or(Role::Ignored, Role::Key));
            }
        }
        if new != *self {
            new.format = link::FORMAT;
            let text = toml::to_string(&new).map_err(|error| Problem::new(error.to_string()))?;
            let text = format!(
                "# The key that each column of a spreadsheet fills, or \"ignore\".\n\n{text}"
            );
            staging.write_side_file(ROLES_FILE, text.into_bytes());
        }
        Ok(())
    }
}
