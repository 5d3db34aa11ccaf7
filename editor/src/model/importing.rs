//! A spreadsheet on its way in: into the game on the table, or as a game of its own.

use std::path::{Path, PathBuf};

use tilewright::Result;
use tilewright::art::Picture;
use tilewright::edit::{Catalogue, EditTarget, FormField, Section};
use tilewright::ruleset::{Recipe, Source};
use tilewright::scaffold;
use tilewright::sheet::{Import, ImportOptions, Role, Spreadsheet};

use super::{Editor, Studio};

const MOST_PREVIEWS: usize = 4;

/// What a spreadsheet would do, until the designer decides.
pub(crate) struct PendingImport {
    pub file: PathBuf,
    pub options: ImportOptions,
    pub import: Import,
    /// The first few cards, as they would look.
    pub previews: Vec<Picture>,
    /// The keys that a column can be given, each with its title.
    pub keys: Vec<(String, String)>,
    /// Where it goes, unless it becomes a new game.
    into: Option<(Recipe, EditTarget)>,
    /// What that game is to be called.
    title: String,
}

impl PendingImport {
    pub(super) fn new(
        file: &Path,
        into: Option<(Recipe, EditTarget)>,
        options: ImportOptions,
    ) -> Result<Self> {
        let sheet = Spreadsheet::read(file)?;
        let import = match &into {
            Some((recipe, target)) => sheet.import(recipe, target, &options)?,
            None => scaffold::preview_from_sheet(&sheet, &options)?,
        };
        let previews = import.plan.iter().flat_map(|plan| {
            let catalogue = Catalogue::new(plan.ruleset(), 1);
            let changed = plan.differences().iter().map(|it| &it.id);
            let mut ids: Vec<_> =
                if changed.len() > 0 { changed.collect() } else { import.ids().collect() };
            ids.dedup();
            let pictures =
                ids.into_iter().filter_map(|id| Some(catalogue.get(id)?.picture.clone()));
            pictures.take(MOST_PREVIEWS).collect::<Vec<_>>()
        });
        let fields =
            FormField::all(&import.before, Section::Cards).into_iter().map(|it| (it.key, it.label));
        let keys = std::iter::once(("id".to_owned(), "Id".to_owned())).chain(fields).collect();
        let title = file.file_stem().unwrap_or_default().display().to_string();
        Ok(Self {
            title,
            file: file.to_owned(),
            options,
            previews: previews.collect(),
            import,
            keys,
            into,
        })
    }

    pub fn is_new_game(&self) -> bool {
        self.into.is_none()
    }

    /// Takes a correction, and works the import out again.
    pub(super) fn adjust(&mut self, command: Studio) -> Result<()> {
        let mut options = self.options.clone();
        match command {
            Studio::Column(heading, role) => {
                options.roles.retain(|_, other| *other != role || !matches!(role, Role::Key(_)));
                options.roles.insert(heading, role);
            }
            Studio::Link(is_wanted) => options.link = Some(is_wanted),
            _ => return Ok(()),
        }
        *self = Self {
            title: self.title.clone(),
            ..Self::new(&self.file, self.into.clone(), options)?
        };
        Ok(())
    }
}

impl Editor {
    /// Shows the game that a spreadsheet would make.
    pub(super) fn preview_new_game(&mut self, file: &Path, name: Option<String>) -> Result<()> {
        let mut options = ImportOptions::default();
        options.link = Some(true);
        let pending = PendingImport::new(file, None, options)?;
        self.new_game =
            Some(PendingImport { title: name.unwrap_or(pending.title.clone()), ..pending });
        Ok(())
    }

    pub(super) fn decide_on_new_game(&mut self, command: Studio) -> Result<()> {
        let Studio::Import(is_wanted) = command else {
            return self.new_game.as_mut().map_or(Ok(()), |pending| pending.adjust(command));
        };
        self.new_game.take_if(|_| !is_wanted);
        let Some(pending) = &self.new_game else { return Ok(()) };
        let folder = self.services.home.place_for_game(&pending.title);
        scaffold::new_from_sheet(&pending.file, &folder, &pending.options)?;
        scaffold::rename(&Source::at(&folder), &pending.title)?;
        self.new_game = None;
        self.choose(Source::at(&folder))
    }
}
