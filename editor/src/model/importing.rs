//! A spreadsheet on its way in: into the game on the table, or as a game of its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use tilewright::edit::{Catalogue, Component, EditTarget, FormField, Section};
use tilewright::ruleset::{Recipe, Source};
use tilewright::sheet::{
    Import, ImportOptions, OnlineSheet, Role, Skipped, Spreadsheet, TabReport,
};
use tilewright::{Problem, Result, scaffold};

use super::{Command, Editor, FileTask, Finished, Screen, Studio};

/// A change to how the spreadsheet that is on show is read. Tabs count from 0.
#[derive(Debug)]
pub enum Correction {
    /// Shows this tab.
    Show(usize),
    /// Takes cards from this tab, or not.
    Take(usize, bool),
    /// Says which row of the tab on show has the headings, or with 0 that none has.
    HeadingRow(usize),
    /// Says what becomes of the column with this heading.
    Column(String, Role),
    /// Says whether it is to be followed whenever it is saved.
    Link(bool),
    /// Reads its file again.
    Reread,
}

impl From<Correction> for Command {
    fn from(correction: Correction) -> Self {
        Studio::Correct(correction).into()
    }
}

/// What a spreadsheet would do, until the designer decides.
pub(crate) struct PendingImport {
    /// Its file, unless it was pasted.
    pub file: Option<PathBuf>,
    pub import: Import,
    pub skipped: Vec<Skipped>,
    /// Why the designer's last click was refused.
    pub trouble: Option<Problem>,
    /// The cards that it adds or changes, as they would be.
    pub cards: Vec<Component>,
    /// The keys that a column can be given, each with its title.
    pub keys: Vec<(String, String)>,
    pub shown_tab: usize,
    /// The rows of that tab by their number, and the columns in which they have anything.
    pub rows: Vec<(usize, BTreeMap<usize, String>)>,
    pub columns: BTreeSet<usize>,
    sheet: Spreadsheet,
    options: ImportOptions,
    /// Where it goes, unless it becomes a new game.
    into: Option<(Recipe, EditTarget)>,
    /// What that game is to be called.
    title: String,
}

impl PendingImport {
    pub(super) fn new(
        sheet: Spreadsheet,
        into: Option<(Recipe, EditTarget)>,
        options: ImportOptions,
    ) -> Result<Self> {
        let (file, import) = (sheet.file().map(Path::to_owned), preview(&sheet, &into, &options)?);
        let title = file.as_ref().and_then(|it| it.file_stem()).unwrap_or_default().display();
        let mut pending = Self {
            title: title.to_string(),
            shown_tab: import.tabs.iter().position(|tab| tab.is_wanted).unwrap_or(0),
            skipped: Vec::new(),
            trouble: None,
            cards: Vec::new(),
            keys: Vec::new(),
            rows: Vec::new(),
            columns: BTreeSet::new(),
            file,
            import,
            sheet,
            options,
            into,
        };
        pending.describe();
        Ok(pending)
    }

    pub fn is_new_game(&self) -> bool {
        self.into.is_none()
    }

    /// A problem without the file and line before it, since the sheet is on show.
    pub fn without_path(&self, problem: &Problem) -> String {
        let message =
            problem.message().strip_prefix(self.sheet.name()).unwrap_or(problem.message());
        let message =
            message.trim_start_matches(|c: char| c == ':' || c == ' ' || c.is_ascii_digit());
        let help = problem.help().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{}{help}", tilewright::words::capitalised(message))
    }

    /// Works out what is shown of the import.
    fn describe(&mut self) {
        const FIRST: [&str; 6] = ["name", "count", "text", "image", "icon", "pile"];
        let import = &self.import;
        self.skipped = import.skipped();
        self.cards.clear();
        if let Ok(plan) = &import.plan {
            let changed: HashSet<_> = plan.differences().iter().map(|it| &it.id).collect();
            let ids = if changed.is_empty() { import.ids().collect() } else { changed };
            let catalogue = Catalogue::new(plan.ruleset(), 1);
            self.cards
                .extend(catalogue.components().iter().filter(|it| ids.contains(&it.id)).cloned());
        }
        let mut fields = FormField::all(&import.before, Section::Cards);
        fields.sort_by_key(|it| {
            (FIRST.iter().position(|key| *key == it.key).unwrap_or(FIRST.len()), !it.declared)
        });
        let keys = fields.into_iter().map(|it| (it.key, it.label));
        self.keys = keys.chain([("id".to_owned(), "Id".to_owned())]).collect();
        self.rows = self.sheet.rows(self.shown_tab);
        self.columns = self.rows.iter().flat_map(|(_, cells)| cells.keys().copied()).collect();
    }

    /// Takes a correction, and works the import out again.
    pub(super) fn correct(&mut self, correction: Correction) {
        self.trouble = self.try_to_correct(correction).err();
    }

    fn try_to_correct(&mut self, correction: Correction) -> Result<()> {
        let (mut options, tabs) = (self.options.clone(), &self.import.tabs);
        let with_tab = |index, is_wanted| {
            let chosen = tabs.iter().enumerate();
            let chosen =
                chosen.filter(|(at, tab)| if *at == index { is_wanted } else { tab.is_wanted });
            Some(chosen.map(|(_, tab)| tab.name.clone()).collect())
        };
        match correction {
            Correction::Show(index) => {
                self.shown_tab = index;
                self.describe();
                return Ok(());
            }
            Correction::Take(index, is_wanted) => {
                (self.shown_tab, options.tabs) = (index, with_tab(index, is_wanted));
            }
            Correction::HeadingRow(row) => {
                let Some(tab) = tabs.get(self.shown_tab) else { return Ok(()) };
                options.roles.retain(|heading, _| tab.headings.values().all(|it| it != heading));
                options.heading_rows.insert(tab.name.clone(), row);
                options.tabs = with_tab(self.shown_tab, true).filter(|_| tabs.len() > 1);
            }
            Correction::Column(heading, role) => {
                // Another tab may have its own column for the same key.
                let shares_a_tab = |other: &String| {
                    let has = |tab: &TabReport, it| tab.headings.values().any(|own| own == it);
                    tabs.iter().any(|tab| has(tab, other) && has(tab, &heading))
                };
                let is_key = matches!(role, Role::Key(_));
                options.roles.retain(|other, its| !(is_key && *its == role && shares_a_tab(other)));
                options.roles.insert(heading, role);
            }
            Correction::Link(is_wanted) => options.link = Some(is_wanted),
            Correction::Reread => {
                if let Some(file) = &self.file {
                    self.sheet = Spreadsheet::read(file)?;
                }
            }
        }
        (self.import, self.options) = (preview(&self.sheet, &self.into, &options)?, options);
        self.describe();
        Ok(())
    }
}

fn preview(
    sheet: &Spreadsheet,
    into: &Option<(Recipe, EditTarget)>,
    options: &ImportOptions,
) -> Result<Import> {
    match into {
        Some((recipe, target)) => sheet.import(recipe, target, options),
        None => scaffold::preview_from_sheet(sheet, options),
    }
}

impl Editor {
    /// Fetches a Google Sheet on another thread, while the dialog stays open.
    pub(super) fn download(&mut self, task: FileTask, address: &str) -> Result<()> {
        let (sheet, address) =
            (OnlineSheet::new(address, self.services.home.data())?, address.to_owned());
        self.services.say("Fetching the Google Sheet…");
        self.services.mailbox.post_result_of(move || {
            Finished::Download(task, address, sheet.download().map(Path::to_owned))
        })
    }

    /// Goes on with the copy of a Google Sheet, unless the designer has cancelled meanwhile.
    pub(super) fn downloaded(
        &mut self,
        task: FileTask,
        address: String,
        copy: Result<PathBuf>,
    ) -> Result<()> {
        if self.dialog.as_ref().is_none_or(|dialog| dialog.task != task) {
            return Ok(());
        }
        self.services.message = None;
        self.run(task, copy?)?;
        if let Screen::Table(session) = &mut self.screen {
            session.workbench.sheet = Some(address.into());
        }
        Ok(())
    }

    /// Shows the game that a spreadsheet would make.
    pub(super) fn preview_new_game(&mut self, file: &Path, name: Option<String>) -> Result<()> {
        let options = ImportOptions { link: Some(true), ..ImportOptions::default() };
        let pending = PendingImport::new(Spreadsheet::read(file)?, None, options)?;
        self.new_game =
            Some(PendingImport { title: name.unwrap_or(pending.title.clone()), ..pending });
        Ok(())
    }

    pub(super) fn decide_on_new_game(&mut self, command: Studio) -> Result<()> {
        let Some(pending) = &mut self.new_game else { return Ok(()) };
        match (command, &pending.file) {
            (Studio::Correct(correction), _) => pending.correct(correction),
            (Studio::Import(true), Some(file)) => {
                let folder = self.services.home.place_for_game(&pending.title);
                pending.trouble = scaffold::new_from_sheet(file, &folder, &pending.options).err();
                if pending.trouble.is_none() {
                    scaffold::rename(&Source::at(&folder), &pending.title)?;
                    self.choose(Source::at(&folder))?;
                }
            }
            _ => self.new_game = None,
        }
        Ok(())
    }
}
