//! From a file to a plan: the steps of an import, in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::changes::RowChanges;
use super::grid::{self, Sheet};
use super::link::{self, ImportRecord, LINK_FILE, NO_LINK};
use super::mapping::{Guesser, Mapping};
use super::pictures::Pictures;
use super::remembered::ImportChoices;
use super::rows::{self, SheetRow};
use super::table::ChosenTabs;
use super::{Column, ID, MissingRows, Role, RowOutcome, Skipped, TabReport, fold, report};
use crate::edit::plan::Staging;
use crate::edit::{Edit, EditPlan, EditTarget};
use crate::ruleset::{Recipe, Ruleset};
use crate::{Problem, Result, files, limits};

/// How a spreadsheet is imported. What is not said here is remembered or guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// What becomes of a component that has no row.
    pub missing: MissingRows,
    /// Whether the file is to be [followed](super::Link) from now on. With none, that stays as it is.
    pub link: Option<bool>,
    /// The names of the tabs to read.
    pub tabs: Option<Vec<String>>,
    /// The row of headings from 1, or 0 for none, by the name of its tab. The empty name stands
    /// for every other tab.
    pub heading_rows: IndexMap<String, usize>,
    /// The roles of some columns, by their headings.
    pub roles: IndexMap<String, Role>,
    /// Whether unknown columns become fields even in a file that is laid out as an export.
    pub new_fields: bool,
}

impl ImportOptions {
    pub(super) fn heading_row(&self, tab: &str) -> Option<usize> {
        self.heading_rows.get(tab).or(self.heading_rows.get("")).copied()
    }
}

/// What a spreadsheet would do.
#[derive(Clone, Debug)]
pub struct Import {
    /// What becomes of each tab and each row.
    pub tabs: Vec<TabReport>,
    /// What becomes of each column. These are known even if a row is wrong.
    pub columns: Vec<Column>,
    /// The piles that it adds.
    pub new_piles: Vec<String>,
    /// Whether the file is followed afterwards.
    pub is_linked: bool,
    /// The rules as they are now.
    pub before: Arc<Ruleset>,
    /// The changes, or why no tab can be read.
    pub plan: Result<EditPlan>,
    file: String,
    /// The columns of tabs that were left out for a fault, which another role may mend.
    faulty_columns: Vec<Column>,
}

impl Import {
    /// The component of each row.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        let rows = self.tabs.iter().filter(|tab| tab.is_taken()).flat_map(|tab| tab.rows.values());
        rows.filter_map(|row| if let RowOutcome::Component(id) = row { Some(id) } else { None })
    }

    /// The column with this heading, if a tab that is wanted has it.
    pub fn column(&self, heading: &str) -> Option<&Column> {
        self.columns
            .iter()
            .chain(&self.faulty_columns)
            .find(|column| fold(&column.heading) == fold(heading))
    }

    /// Every row and tab that gave no card.
    pub fn skipped(&self) -> Vec<Skipped> {
        self.tabs.iter().flat_map(TabReport::skipped).collect()
    }

    /// What was skipped, and then the warnings of the plan.
    pub fn warnings(&self) -> Vec<Problem> {
        let others = self.plan.iter().flat_map(EditPlan::warnings).cloned();
        report::warnings(&self.file, &self.tabs).into_iter().chain(others).collect()
    }
}

/// A .csv, .xlsx or .ods file that has been read, or cells that have been pasted.
#[derive(Clone, Debug)]
pub struct Spreadsheet {
    /// What messages call it.
    pub(super) name: String,
    /// Its file, and a digest of that.
    pub(super) file: Option<(PathBuf, String)>,
    pub(super) sheets: Vec<Sheet>,
    pub(super) warnings: Vec<Problem>,
}

/// The tab and the row, each from 0, at which an import is working.
pub(super) type RowAt = Option<(usize, usize)>;

impl Spreadsheet {
    /// Reads the file as it is now.
    pub fn read(file: &Path) -> Result<Self> {
        let (bytes, mut warnings) = (files::read(file, limits::FILE_BYTES)?, Vec::new());
        let sheets = grid::read(file, &bytes, &mut warnings)?;
        let name = link::sheet_name(file);
        Ok(Self { name, file: Some((file.to_owned(), link::digest(&bytes))), sheets, warnings })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its file, unless it was pasted.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_ref().map(|(file, _)| file.as_path())
    }

    /// The rows of a tab that are not empty, by their number from 1. Each has the text of its
    /// cells, by their column from 0.
    pub fn rows(&self, tab: usize) -> Vec<(usize, BTreeMap<usize, String>)> {
        let texts = |row: &grid::SheetCells| {
            row.iter().map(|(&column, cell)| (column, cell.text.clone())).collect()
        };
        let rows = self.sheets.get(tab).into_iter().flat_map(|sheet| &sheet.rows);
        rows.map(|(at, row)| (at + 1, texts(row))).collect()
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
    ///
    /// A tab with a wrong row is left out, and the others are tried again. If none of them works,
    /// the first fault is the answer.
    pub(super) fn import_since(
        &self,
        recipe: &Recipe,
        target: &EditTarget,
        options: &ImportOptions,
        earlier: &ImportRecord,
    ) -> Result<Import> {
        let mut staging = Staging::open(recipe, target)?;
        let remembered = if self.file.is_some() {
            ImportChoices::read(&staging)?
        } else {
            ImportChoices::default()
        };
        let mut tabs =
            ChosenTabs::new(&self.name, &self.sheets, &staging.current, options, &remembered)?;
        let mut first_failure: Option<Import> = None;
        loop {
            let attempt = Attempt { sheet: self, tabs: &tabs, options, earlier };
            let (import, wrong_row) = attempt.run(staging, &remembered)?;
            let Err(problem) = import.plan.clone() else {
                let faulty_columns = first_failure.map(|it| it.columns).unwrap_or_default();
                return Ok(Import { faulty_columns, ..import });
            };
            let rows = wrong_row.map(|(tab, _)| (tab, import.tabs[tab].rows.clone()));
            let first = first_failure.take().unwrap_or(import);
            let Some((tab, rows)) = rows.filter(|_| tabs.tables.len() > 1) else {
                return Ok(first);
            };
            tabs.tables.retain(|table| table.index != tab);
            let help = problem.help().map(|help| format!(" ({help})")).unwrap_or_default();
            let report = &mut tabs.reports[tab];
            (report.reason, report.rows) = (Some(format!("{}{help}", problem.message())), rows);
            (first_failure, staging) = (Some(first), Staging::open(recipe, target)?);
        }
    }
}

/// One try at importing some tabs together.
struct Attempt<'a> {
    sheet: &'a Spreadsheet,
    tabs: &'a ChosenTabs<'a>,
    options: &'a ImportOptions,
    earlier: &'a ImportRecord,
}

impl Attempt<'_> {
    /// Also gives the row that it failed at, if it was one.
    fn run(&self, mut staging: Staging, remembered: &ImportChoices) -> Result<(Import, RowAt)> {
        let Self { sheet, tabs, options, .. } = *self;
        let (ruleset, mut warnings) = (staging.current.clone(), sheet.warnings.clone());
        let pictures = Pictures::new(sheet.file(), staging.side_file(""));
        let mut guesser = Guesser::new(&ruleset, &pictures, tabs);
        guesser.choose(&options.roles).map_err(|problem| problem.during(&sheet.name))?;
        guesser.remember(if tabs.is_native { &remembered.exported } else { &remembered.columns });
        let mut mapping = guesser.finish(options.new_fields || !tabs.is_native, &mut warnings)?;
        mapping.quotes_fields |= sheet.file.is_none();
        if sheet.file.is_some() {
            remembered.update(&mapping, &tabs.reports, options, &mut staging)?;
        }
        let record = self.link(&mut staging)?;
        let (is_linked, mut reports) = (record.is_some(), tabs.reports.clone());
        let (mut at, mut new_piles) = (None, Vec::new());
        let rows = match tabs.tables.is_empty() {
            true => Err(tabs.refusal(&sheet.name)),
            false => rows::read(&tabs.tables, &mapping, &ruleset, &mut reports, &mut at),
        };
        let plan = rows.and_then(|mut rows| {
            self.compare_with_earlier(&mut rows, record, &mut staging)?;
            let mut changes = RowChanges::new(&ruleset, &mapping, &pictures, &rows);
            let plan = self.plan(&rows, &mapping, &mut changes, &mut staging, &mut at)?;
            warnings.extend(changes.warnings());
            new_piles = changes.new_piles;
            Ok(plan.with_warnings(warnings))
        });
        if let (Err(problem), Some((tab, row))) = (&plan, at) {
            reports[tab].rows.insert(row + 1, RowOutcome::Wrong(problem.message().to_owned()));
        }
        let (columns, file) = (mapping.columns.into_values().collect(), sheet.name.clone());
        let (before, faulty_columns) = (ruleset, Vec::new());
        Ok((
            Import {
                tabs: reports,
                columns,
                new_piles,
                is_linked,
                before,
                plan,
                file,
                faulty_columns,
            },
            at,
        ))
    }

    /// Whether every tab that should give cards has. If not, a card with no row may still be wanted.
    fn is_whole(&self) -> bool {
        self.tabs.reports.iter().all(|tab| tab.is_taken() || !tab.is_wanted)
    }

    /// Writes the new link, and drops the cells that say what they said at the last import.
    fn compare_with_earlier(
        &self,
        rows: &mut IndexMap<String, SheetRow>,
        mut record: Option<ImportRecord>,
        staging: &mut Staging,
    ) -> Result<()> {
        for (id, row) in rows.iter_mut() {
            let is_new = !staging.current.kinds.contains_key(id);
            row.cells.retain(|key, (_, cell)| {
                record.iter_mut().for_each(|record| record.add_cell(id, key, &cell.text));
                is_new || !self.earlier.has_cell(id, key, &cell.text)
            });
        }
        let Some(record) = &mut record else { return Ok(()) };
        record.ids = rows.keys().cloned().collect();
        let old = staging.side_file("").and_then(|folder| ImportRecord::read(&folder));
        if let Some(old) = old.filter(|old| !self.is_whole() && old.is_of_same_sheet(record)) {
            record.keep_unread(old);
        }
        let json = serde_json::to_vec(record)
            .map_err(|error| Problem::new(format!("cannot link the sheet: {error}")))?;
        staging.write_side_file(LINK_FILE, json);
        Ok(())
    }

    fn plan(
        &self,
        rows: &IndexMap<String, SheetRow>,
        mapping: &Mapping,
        changes: &mut RowChanges<'_>,
        staging: &mut Staging,
        at: &mut RowAt,
    ) -> Result<EditPlan> {
        for (key, declaration) in &mapping.declarations {
            staging.declare("fields", key, declaration.clone());
        }
        for (id, row) in rows {
            changes.stage(id, row, staging).inspect_err(|_| *at = Some(row.at))?;
        }
        let goes = |id: &String| {
            self.options.missing == MissingRows::Remove || self.earlier.ids.contains(id)
        };
        let missing = staging.current.kinds.keys().filter(|id| !rows.contains_key(*id) && goes(id));
        for id in missing.filter(|_| self.is_whole()).cloned().collect::<Vec<_>>() {
            staging.apply(&Edit::Remove { id })?;
        }
        // A problem with the edited files is told as one with its row, if it has one.
        staging.plan().map_err(|problem| {
            let (id, key) = staging.blame(&problem).unwrap_or_default();
            let Some(row) = rows.get(&id) else { return problem.during(&self.sheet.name) };
            let column = mapping.fields.iter().find(|(_, it)| Some(&it.key) == key.as_ref());
            *at = Some(row.at);
            row.blame(&problem, column.map_or(ID, |(heading, _)| heading))
        })
    }

    /// The link to this file, if the layer is to have one afterwards.
    fn link(&self, staging: &mut Staging) -> Result<Option<ImportRecord>> {
        let wish = self.options.link;
        let Some((folder, (file, digest))) = staging.side_file("").zip(self.sheet.file.as_ref())
        else {
            let problem =
                Problem::new("only a ruleset or a mod with a folder of its own can follow a sheet");
            return if wish == Some(true) { Err(problem) } else { Ok(None) };
        };
        let record = ImportRecord::new(&folder, file, digest.clone());
        let was_linked =
            ImportRecord::read(&folder).is_some_and(|old| old.is_of_same_sheet(&record));
        if was_linked && wish == Some(false) {
            staging.write_side_file(LINK_FILE, NO_LINK.into());
        }
        Ok(wish.unwrap_or(was_linked).then_some(record))
    }
}
