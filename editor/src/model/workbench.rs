//! What the Components tab shows.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value as Json};
use tilewright::Problem;
use tilewright::edit::{
    CardRun, Catalogue, Component, DeckTotals, Declaration, DeclarationKind, EditTarget, Section,
    TileDraft,
};
use tilewright::game::Game;
use tilewright::print::PageSetup;
use tilewright::ruleset::Ruleset;

use super::PendingImport;

/// The components of the present rules, and the work on them.
pub(crate) struct Workbench {
    pub catalogue: Catalogue,
    pub target: EditTarget,
    /// The selected tile. It differs from the files only while it is not sound.
    pub draft: Option<TileDraft>,
    /// What a spreadsheet would change, until the designer decides.
    pub import: Option<PendingImport>,
    /// What would not come out well on the selected component.
    pub warnings: Vec<Problem>,
    /// The spreadsheet that was last written or read.
    pub(super) sheet: Option<PathBuf>,
    /// By id: each tile that was left unsound, with the zones that its file had then.
    pub(super) unfinished: HashMap<String, (Option<Json>, TileDraft)>,
    selected: Option<String>,
    /// The component or declaration that was last edited, and its key.
    pub(super) edited: [String; 2],
    /// Why that edit was refused.
    pub trouble: Option<Problem>,
    /// The sort of declaration that is on show in place of the components, and those of it.
    pub sort: Option<DeclarationKind>,
    pub declarations: Vec<Declaration>,
    ruleset: Arc<Ruleset>,
}

impl Workbench {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            catalogue: Catalogue::new(game.ruleset(), game.players().len()),
            target: EditTarget::Ruleset,
            draft: None,
            import: None,
            warnings: Vec::new(),
            sheet: None,
            unfinished: HashMap::new(),
            selected: None,
            edited: Default::default(),
            trouble: None,
            sort: None,
            declarations: Vec::new(),
            ruleset: game.ruleset().clone(),
        }
    }

    pub fn selected(&self) -> Option<&Component> {
        self.catalogue.get(self.selected.as_ref()?)
    }

    /// What is wrong with the value that was last given to this key of a component or declaration.
    pub fn trouble(&self, owner: &str, key: &str) -> Option<&Problem> {
        self.trouble
            .as_ref()
            .filter(|_| self.edited == [owner, key.split('.').next().unwrap_or(key)])
    }

    /// Keeps up with the game's rules.
    pub(super) fn follow(&mut self, game: &Game) {
        if Arc::ptr_eq(&self.ruleset, game.ruleset()) {
            return;
        }
        self.ruleset = game.ruleset().clone();
        self.catalogue = Catalogue::new(&self.ruleset, game.players().len());
        if matches!(&self.target, EditTarget::Mod(it) if !self.ruleset.recipe().variants.contains(it))
        {
            self.target = EditTarget::Ruleset;
        }
        self.trouble = None;
        self.select(self.selected.clone());
        self.show(self.sort);
    }

    pub(super) fn show(&mut self, sort: Option<DeclarationKind>) {
        self.declarations = sort.map(|sort| sort.declarations(&self.ruleset)).unwrap_or_default();
        self.sort = sort;
    }

    pub(super) fn select(&mut self, id: Option<String>) {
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

    /// The keys that a new component starts with: those that most of its pile have.
    ///
    /// Its pile and their values are the selected one's, or else those of the fullest pile's last.
    pub(super) fn usual_values(&self, section: Section) -> Map<String, Json> {
        const ITS_OWN: [&str; 8] =
            ["name", "plural", "about", "text", "icon", "image", "zones", "effect"];
        let alike = || self.catalogue.components().iter().filter(|it| it.section == section);
        let fullest = DeckTotals::of(alike()).piles.into_iter().max_by_key(|(_, copies)| *copies);
        let fullest = fullest.map(|(pile, _)| pile);
        let selected = self.selected().filter(|it| it.section == section);
        let Some(model) = selected.or_else(|| alike().rfind(|it| it.pile == fullest)) else {
            let deck = CardRun::pile(&self.ruleset).filter(|_| section == Section::Cards);
            return deck.map(|it| ("pile".to_owned(), it.into())).into_iter().collect();
        };
        let kin = || alike().filter(|it| it.pile == model.pile);
        let is_usual =
            |key: &str| 2 * kin().filter(|it| it.values.contains_key(key)).count() > kin().count();
        let mut values = model.values.clone();
        values.retain(|key, _| is_usual(key) && !ITS_OWN.contains(&key.as_str()));
        if section == Section::Pieces {
            // The rules know no new piece, so one of them stands in for the piece that they do know.
            let known = model.values.get("counts_as").cloned().unwrap_or(model.id.clone().into());
            values.extend([("count".to_owned(), 1.into()), ("counts_as".to_owned(), known)]);
            values.retain(|key, _| key != "count" || model.pile.is_some());
        }
        values
    }
}
