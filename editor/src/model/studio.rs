//! Editing cards and tiles. Each edit is written to the files at once, and the game follows them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Map, Value as Json};
use tilewright::game::Game;
use tilewright::ruleset::Ruleset;
use tilewright::studio::{
    Catalogue, Component, Edit, History, ImportOptions, Link, PageSetup, Plan, Role, Section,
    Target, TileDraft, Totals,
};
use tilewright::{Problem, Result, tools};

use super::home::vacant;
use super::session::Services;
use super::{PendingImport, Session, Stroke, Tab};

/// Something done among the components.
#[derive(Debug)]
pub enum Studio {
    /// Shows the form of the component with this id.
    Select(String),
    /// Chooses whose files take the edits.
    Target(Target),
    /// Writes an empty mod, switches it on and has it take the edits.
    TargetNewMod,
    /// Makes an edit.
    Edit(Edit),
    /// Adds a plain card or tile with this name, and selects it.
    Add(Section, String),
    /// Adds a copy of the selected component, and selects that.
    Duplicate,
    /// Paints the selected tile.
    Paint(Stroke),
    /// Puts the selected component on top of its pile.
    DrawNext,
    /// Makes the changes of the spreadsheet that is on show, or else drops them.
    Import(bool),
    /// Says what becomes of its column with this heading.
    Column(String, Role),
    /// Says whether it is to be followed whenever it is saved.
    Link(bool),
    /// Stops following any spreadsheet.
    Unlink,
}

/// The components of the present rules, and the work on them.
pub(crate) struct Workbench {
    pub catalogue: Catalogue,
    pub target: Target,
    /// The selected tile. It differs from the files only while it is not sound.
    pub draft: Option<TileDraft>,
    /// What a spreadsheet would change, until the designer decides.
    pub import: Option<PendingImport>,
    /// What would not come out well on the selected component.
    pub warnings: Vec<Problem>,
    /// The spreadsheet that was last written or read.
    pub(super) sheet: Option<PathBuf>,
    /// By id: each tile that was left unsound, with the zones that its file had then.
    unfinished: HashMap<String, (Option<Json>, TileDraft)>,
    selected: Option<String>,
    pub(super) history: History,
    ruleset: Arc<Ruleset>,
}

impl Workbench {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            catalogue: Catalogue::new(game.ruleset(), game.players().len()),
            target: Target::Ruleset,
            draft: None,
            import: None,
            warnings: Vec::new(),
            sheet: None,
            unfinished: HashMap::new(),
            selected: None,
            history: History::default(),
            ruleset: game.ruleset().clone(),
        }
    }

    pub fn selected(&self) -> Option<&Component> {
        self.catalogue.get(self.selected.as_ref()?)
    }

    pub(super) fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.history.can_undo(), self.history.can_redo()]
    }

    /// Keeps up with the game's rules.
    pub(super) fn follow(&mut self, game: &Game) {
        if Arc::ptr_eq(&self.ruleset, game.ruleset()) {
            return;
        }
        self.ruleset = game.ruleset().clone();
        self.catalogue = Catalogue::new(&self.ruleset, game.players().len());
        if matches!(&self.target, Target::Mod(it) if !self.ruleset.recipe().variants.contains(it)) {
            self.target = Target::Ruleset;
        }
        self.select(self.selected.clone());
    }

    fn select(&mut self, id: Option<String>) {
        let saved = |id: &str| TileDraft::of_tile(self.ruleset.clone(), id).ok();
        self.draft = id.as_ref().and_then(|id| self.unfinished(id).cloned().or_else(|| saved(id)));
        self.selected = id;
        let warnings = |it| PageSetup::of(&self.ruleset).warnings_of(&self.ruleset, it);
        self.warnings = self.selected().map(warnings).unwrap_or_default();
    }

    /// The painting of a tile that is not sound yet, unless its file has been changed since.
    pub fn unfinished(&self, id: &str) -> Option<&TileDraft> {
        let (zones, draft) = self.unfinished.get(id)?;
        (zones.as_ref() == self.catalogue.get(id)?.values.get("zones")).then_some(draft)
    }

    /// Where a new component starts: beside the selected one, or else with most of its sort.
    fn usual_pile(&self, section: Section) -> Option<String> {
        let is_alike = |component: &&Component| component.section == section;
        let piles = Totals::of(self.catalogue.components().iter().filter(is_alike)).piles;
        let fullest = piles.into_iter().max_by_key(|(_, copies)| *copies).map(|(pile, _)| pile);
        self.selected().filter(is_alike).and_then(|component| component.pile.clone()).or(fullest)
    }
}

impl Session {
    /// The spreadsheets that the game follows, and what their last changes passed over.
    pub(crate) fn linked_sheets(&self) -> (&[PathBuf], &[Problem]) {
        self.game.linked_sheets()
    }

    pub(super) fn use_studio(&mut self, command: Studio, services: &mut Services) -> Result<()> {
        let selected = self.workbench.selected().map(|component| component.id.clone());
        match (command, selected) {
            (Studio::Select(id), _) => self.workbench.select(Some(id)),
            (Studio::Target(target), _) => self.workbench.target = target,
            (Studio::TargetNewMod, _) => self.target_new_mod(services)?,
            (Studio::Edit(edit), _) => self.edit(edit, services)?,
            (Studio::Add(section, name), _) => self.add(section, name, services)?,
            (Studio::Duplicate, Some(id)) => {
                let new_id = self.workbench.catalogue.free_id(&id);
                self.edit(Edit::Duplicate { id, new_id: new_id.clone() }, services)?;
                self.workbench.select(Some(new_id));
            }
            (Studio::Paint(stroke), Some(id)) => self.paint(id, &stroke, services)?,
            (Studio::DrawNext, Some(id)) => self.draw_next(&id, services)?,
            (Studio::Import(is_wanted), _) => {
                if let Some(pending) = self.workbench.import.take().filter(|_| is_wanted) {
                    self.edit_files(|history| history.apply(pending.import.plan?), services)?;
                }
            }
            (command @ (Studio::Column(..) | Studio::Link(_)), _) => {
                self.workbench.import.as_mut().map_or(Ok(()), |it| it.adjust(command))?;
            }
            (Studio::Unlink, _) => {
                Link::all(&self.recipe()).into_iter().try_for_each(Link::end)?;
                self.reload(services)?;
            }
            (Studio::Duplicate | Studio::Paint(_) | Studio::DrawNext, None) => {}
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit, services: &mut Services) -> Result<()> {
        services.message = None;
        self.make_target_writable(services)?;
        let plan = Plan::new(&self.recipe(), &self.workbench.target, &[edit])?;
        self.edit_files(|history| history.apply(plan), services)
    }

    /// Takes a step in the history of edits, and replays the game without waiting for the watcher.
    pub(super) fn edit_files(
        &mut self,
        step: impl FnOnce(&mut History) -> Result<()>,
        services: &mut Services,
    ) -> Result<()> {
        step(&mut self.workbench.history)?;
        self.reload(services)
    }

    fn make_target_writable(&mut self, services: &mut Services) -> Result<()> {
        match self.workbench.target {
            Target::Ruleset => self.ensure_own_copy(services),
            Target::Mod(_) => Ok(()),
        }
    }

    fn add(&mut self, section: Section, name: String, services: &mut Services) -> Result<()> {
        let id = self.workbench.catalogue.free_id(&name);
        let mut values = Map::from_iter([("name".to_owned(), name.into())]);
        values.extend(self.workbench.usual_pile(section).map(|it| ("pile".to_owned(), it.into())));
        match section {
            Section::Cards => values.insert("icon".to_owned(), "⭐".into()),
            Section::Tiles => {
                let blank = TileDraft::new(self.game.ruleset().clone())?;
                values.insert("zones".to_owned(), blank.value())
            }
            Section::Pieces => None,
        };
        self.edit(Edit::Add { section, id: id.clone(), values }, services)?;
        self.workbench.select(Some(id));
        Ok(())
    }

    fn paint(&mut self, id: String, stroke: &Stroke, services: &mut Services) -> Result<()> {
        let Some(mut draft) = self.workbench.draft.clone() else { return Ok(()) };
        stroke.apply(&mut draft)?;
        // A tile may have to pass through an unsound shape on the way to a sound one.
        if draft.check().is_ok() {
            let (key, value) = ("zones".to_owned(), draft.value());
            self.edit(Edit::Set { id: id.clone(), key, value }, services)?;
            self.workbench.unfinished.remove(&id);
        } else {
            let zones = self.workbench.selected().and_then(|it| it.values.get("zones")).cloned();
            self.workbench.unfinished.insert(id, (zones, draft.clone()));
        }
        self.workbench.draft = Some(draft);
        Ok(())
    }

    fn draw_next(&mut self, id: &str, services: &mut Services) -> Result<()> {
        if self.is_played_online() {
            return Err(Problem::new("the deal of a hosted game cannot be changed"));
        }
        let notice = if self.is_for_a_person() && self.game.redraw_as(id)? {
            format!("You have drawn \"{id}\" instead.")
        } else {
            self.game.draw_next(id)?;
            format!(
                "From the next action on, \"{id}\" is on top of its pile for whoever draws first."
            )
        };
        self.turn_to(Tab::Table, services)?;
        services.say(notice);
        self.changed(services)
    }

    fn target_new_mod(&mut self, services: &mut Services) -> Result<()> {
        let folder = vacant(&services.home.mods(), "my changes", "");
        let source = tools::empty_variant(self.game.ruleset(), &folder)?;
        let mut recipe = self.recipe();
        recipe.variants.push(source.clone());
        self.carry_over(&recipe, services)?;
        self.workbench.target = Target::Mod(source);
        services.say(format!("Edits now go to a new mod: {}", folder.display()));
        Ok(())
    }

    pub(super) fn preview_import(&mut self, file: &Path, services: &mut Services) -> Result<()> {
        self.turn_to(Tab::Components, services)?;
        self.make_target_writable(services)?;
        let into = Some((self.recipe(), self.workbench.target.clone()));
        self.workbench.import = Some(PendingImport::new(file, into, ImportOptions::default())?);
        self.workbench.sheet = Some(file.to_owned());
        Ok(())
    }
}
