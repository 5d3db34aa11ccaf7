//! Editing cards and tiles. Each edit is written to the files at once, and the game follows them.

use std::path::{Path, PathBuf};

use serde_json::Map;
use tilewright::edit::{CardRun, DeclarationKind, Edit, EditTarget, Section, TileDraft};
use tilewright::ruleset::Recipe;
use tilewright::sheet::{ImportOptions, Link, Spreadsheet};
use tilewright::words::capitalised;
use tilewright::{Problem, Result};

use super::session::Services;
use super::{Correction, PendingImport, Session, Stroke, Tab};

/// Something done among the components.
#[derive(Debug)]
pub enum Studio {
    /// Shows the form of the component with this id.
    Select(String),
    /// Shows the forms of one sort of declaration, or with none the components.
    Show(Option<DeclarationKind>),
    /// Has a mod take the edits, or the game itself again.
    Target(EditTarget),
    /// Makes an edit.
    Edit(Edit),
    /// Adds a plain card, tile or piece, and selects it. With no name, it gets a free one.
    Add(Section, String),
    /// Adds a card for each number of a run.
    AddRun(CardRun),
    /// Puts cells into the table of components, from its chosen cell on.
    Fill {
        /// The cells.
        entered: Entered,
        /// The components in the rows from there down.
        ids: Vec<String>,
        /// The keys in the columns from there to the right.
        keys: Vec<String>,
    },
    /// Adds a copy of the selected component, and selects that.
    Duplicate,
    /// Paints the selected tile.
    Paint(Stroke),
    /// Puts the selected component on top of its pile.
    DrawNext,
    /// Makes the changes of the spreadsheet that is on show, or else drops them.
    Import(bool),
    /// Changes how that spreadsheet is read.
    Correct(Correction),
    /// Stops following any spreadsheet.
    Unlink,
}

/// What goes into the table of components.
#[derive(Debug)]
pub enum Entered {
    /// The text of one cell.
    Typed(String),
    /// Rows of cells from the clipboard.
    Pasted(String),
}

impl Session {
    /// The spreadsheets that the game follows, and what their last changes passed over.
    pub(crate) fn linked_sheets(&self) -> (&[PathBuf], Vec<Problem>) {
        self.game.linked_sheets()
    }

    pub(super) fn use_studio(&mut self, command: Studio, services: &mut Services) -> Result<()> {
        let selected = self.workbench.selected().map(|component| component.id.clone());
        match (command, selected) {
            (Studio::Select(id), _) => self.workbench.select(Some(id)),
            (Studio::Target(target), _) => self.workbench.target = target,
            (Studio::Show(sort), _) => self.workbench.show(sort),
            (Studio::Edit(edit), _) => self.edit(edit, services)?,
            (Studio::Add(section, name), _) => self.add(section, name, services)?,
            (Studio::AddRun(run), _) => {
                self.workbench.show(None);
                self.keep_edits(&run.edits(self.game.ruleset())?, services)?;
            }
            (Studio::Duplicate, Some(id)) => {
                let new_id = self.workbench.catalogue.free_id(&id);
                self.edit(Edit::Duplicate { id, new_id: new_id.clone() }, services)?;
                self.workbench.select(Some(new_id));
            }
            (Studio::Paint(stroke), Some(id)) => self.paint(id, &stroke, services)?,
            (Studio::DrawNext, Some(id)) => self.draw_next(&id, services)?,
            (Studio::Import(is_wanted), _) => {
                if let Some(pending) = self.workbench.import.as_ref().filter(|_| is_wanted) {
                    let (plan, target) =
                        (pending.import.plan.clone()?, self.workbench.target.clone());
                    let kept = self.keep_plan(&target, |_| plan.try_out().map(|()| plan), services);
                    if let (Err(problem), Some(pending)) = (kept, &mut self.workbench.import) {
                        pending.trouble = Some(problem);
                        return Ok(());
                    }
                }
                self.workbench.import = None;
            }
            (Studio::Correct(correction), _) => {
                if let Some(pending) = &mut self.workbench.import {
                    pending.correct(correction);
                }
            }
            (Studio::Fill { entered, ids, keys }, _) => {
                self.fill(entered, &ids, &keys, services)?;
            }
            (Studio::Unlink, _) => {
                Link::all(&self.recipe()).into_iter().try_for_each(Link::end)?;
                self.reload(services)?;
            }
            (Studio::Duplicate | Studio::Paint(_) | Studio::DrawNext, None) => {}
        }
        Ok(())
    }

    /// Makes an edit. One of a single value that is refused is marked in its form.
    fn edit(&mut self, edit: Edit, services: &mut Services) -> Result<()> {
        let edited = match &edit {
            Edit::Set { id, key, .. } | Edit::Image { id, key, .. } => [id.clone(), key.clone()],
            Edit::Declare { entry, key: Some(key), .. } => [entry.join("."), key.clone()],
            _ => Default::default(),
        };
        (self.workbench.edited, self.workbench.trouble, services.message) = (edited, None, None);
        self.keep_edits(&[edit], services).inspect_err(|problem| {
            self.workbench.trouble = Some(problem.clone());
        })
    }

    fn make_target_writable(&mut self, services: &mut Services) -> Result<()> {
        match self.workbench.target {
            EditTarget::Ruleset => self.ensure_own_copy(services),
            EditTarget::Mod(_) => Ok(()),
        }
    }

    /// Cells that come with headings are shown as an import first.
    fn fill(
        &mut self,
        entered: Entered,
        ids: &[String],
        keys: &[String],
        services: &mut Services,
    ) -> Result<()> {
        let sheet = match entered {
            Entered::Typed(text) => Spreadsheet::typed(&text),
            Entered::Pasted(text) => Spreadsheet::pasted(&text)?,
        };
        if sheet.starts_with_headings() {
            return self.preview_sheet(&sheet, services);
        }
        services.message = None;
        let (target, mut warnings) = (self.workbench.target.clone(), Vec::new());
        let plan = |recipe: &Recipe| {
            let plan = target.first_fit(recipe, |target| sheet.fill(recipe, target, ids, keys))?;
            warnings = plan.warnings().iter().map(Problem::summary).collect();
            plan.try_out().map(|()| plan)
        };
        self.keep_plan(&target, plan, services)?;
        if !warnings.is_empty() {
            services.say(warnings.join("\n"));
        }
        Ok(())
    }

    fn add(&mut self, section: Section, name: String, services: &mut Services) -> Result<()> {
        self.workbench.show(None);
        let stem = format!("New {}", section.key().trim_end_matches('s'));
        let id = self.workbench.catalogue.free_id(if name.is_empty() { &stem } else { &name });
        let name = if name.is_empty() { capitalised(&id.replace('-', " ")) } else { name };
        let mut values = Map::from_iter([("name".to_owned(), name.into())]);
        values.extend(self.workbench.usual_values(section));
        if section == Section::Tiles {
            values.shift_remove("count");
            let blank = TileDraft::new(self.game.ruleset().clone())?;
            values.insert("zones".to_owned(), blank.value());
        }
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

    pub(super) fn preview_import(&mut self, file: &Path, services: &mut Services) -> Result<()> {
        self.preview_sheet(&Spreadsheet::read(file)?, services)?;
        self.workbench.sheet = Some(file.to_owned());
        Ok(())
    }

    fn preview_sheet(&mut self, sheet: &Spreadsheet, services: &mut Services) -> Result<()> {
        self.turn_to(Tab::Components, services)?;
        self.make_target_writable(services)?;
        let (recipe, chosen) = (self.recipe(), &self.workbench.target);
        let preview = |target: &EditTarget| {
            PendingImport::new(
                sheet.clone(),
                Some((recipe.clone(), target.clone())),
                ImportOptions::default(),
            )
        };
        let fitting = chosen.first_fit(&recipe, |target| {
            preview(target).and_then(|pending| pending.import.plan.clone().map(|_| pending))
        });
        // One that fits nowhere is shown too, with what is wrong.
        self.workbench.import = Some(fitting.or_else(|_| preview(chosen))?);
        Ok(())
    }
}
