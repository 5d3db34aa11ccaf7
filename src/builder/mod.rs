//! Builds a scoring rule, a card's condition, an effect or the course of a game from menus that
//! read as its sentences.
//!
//! A draft holds the typed keys of `language::syntax`. Its sentence is the rulebook's, and each
//! choice of a menu is the keys as they would become.

mod demonstration;
mod keys;
mod menu;
mod page;
mod sentence;
mod starts;
mod steps;

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

pub use demonstration::Demonstration;
pub use menu::{Menu, MenuChoice, Typed};
pub use page::{LuaAction, LuaPhase, PageEntry, RulesPage};
pub use sentence::{LineStep, SentenceLine, SentencePart};
pub use starts::{RuleTemplate, TemplateSource};

use self::keys::DraftKeys;
use crate::Result;
use crate::edit::plan::style;
use crate::edit::{Catalogue, Edit, Section};
use crate::language::menus::LuaNames;
use crate::language::pattern::Part;
use crate::language::resolve::Resolver;
use crate::language::words::{Noun, Words};
use crate::ruleset::{Node, Package, Ruleset};
use crate::state::Entry;
use crate::words::capitalised;

/// A rule that is being built, and is in no file yet.
///
/// It always loads: a change that would break it is refused, and no menu offers one.
#[derive(Clone, Debug)]
pub struct RuleDraft {
    /// The rules without it.
    base: Arc<Ruleset>,
    lua: Arc<LuaNames>,
    replaced: Option<Replaced>,
    keys: DraftKeys,
    rules: Arc<Ruleset>,
    shown: Arc<Ruleset>,
    /// The id of the pattern that awards its points in `shown`.
    pattern: String,
    id: String,
    name: String,
    text: String,
}

/// What a draft stands in place of, if the rules have it already.
#[derive(Clone, Debug)]
struct Replaced {
    id: String,
    /// Which of its card's effects it is.
    index: usize,
}

/// What sort of thing is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftKind {
    /// A scoring rule.
    Rule,
    /// A card with a condition.
    Card,
    /// An effect, of a component or of the game.
    Effect,
}

impl RuleDraft {
    fn new(
        base: Arc<Ruleset>,
        lua: Arc<LuaNames>,
        replaced: Option<Replaced>,
        keys: &DraftKeys,
    ) -> Result<Self> {
        let keys = keys.checked(&base)?;
        let name =
            keys.write()["name"].as_str().map_or_else(|| usual_name(&base, &keys), str::to_owned);
        let id = match (&keys, &replaced) {
            (DraftKeys::Effect { carrier: Some(id), .. }, _) | (_, Some(Replaced { id, .. })) => {
                id.clone()
            }
            _ => free_id(&base, &name),
        };
        let text = keys.phrase(&base, Words::new(&base)).to_string();
        let (rules, shown, pattern) = (base.clone(), base.clone(), id.clone());
        let mut draft = Self { base, lua, replaced, keys, rules, shown, pattern, id, name, text };
        let mut layer = draft.layer();
        draft.rules = draft.load(&layer)?;
        draft.shown = draft.rules.clone();
        if let DraftKeys::Goal { numbers, when, .. } = &draft.keys {
            draft.pattern = free_id(&draft.rules, &draft.name);
            let points = numbers.first().map_or(json!(1), |(_, number)| number.write());
            let rule = json!({ "name": draft.name, "where": when.write(), "points": points });
            layer["add"]["scoring"][&draft.pattern] = rule;
            draft.shown = draft.load(&layer)?;
        }
        Ok(draft)
    }

    fn changed(&self, base: Arc<Ruleset>, keys: &DraftKeys) -> Result<Self> {
        Self::new(base, self.lua.clone(), self.replaced.clone(), keys)
    }

    /// Its title. Until it is [renamed](Self::renamed), that follows what it is about.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does, as a rulebook could print it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> DraftKind {
        match self.keys {
            DraftKeys::Rule(_) => DraftKind::Rule,
            DraftKeys::Goal { .. } => DraftKind::Card,
            DraftKeys::Effect { .. } | DraftKeys::Course { .. } => DraftKind::Effect,
        }
    }

    /// The id under which it is written: for an effect on a component, that component's.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id of the component that carries it, if it is such an effect.
    pub fn carrier(&self) -> Option<&str> {
        match &self.keys {
            DraftKeys::Effect { carrier, .. } => carrier.as_deref(),
            _ => None,
        }
    }

    /// The rules without it.
    pub fn base(&self) -> &Arc<Ruleset> {
        &self.base
    }

    /// The rules with it.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.rules
    }

    /// The rules to show on a table. There a card scores for everybody who meets its condition.
    pub fn shown(&self) -> &Arc<Ruleset> {
        &self.shown
    }

    /// Whether these points, of the [shown](Self::shown) rules, are its own.
    pub fn awards(&self, entry: &Entry) -> bool {
        entry.pattern.as_ref() == Some(&self.pattern)
    }

    /// The same after a choice.
    pub fn with(&self, choice: &MenuChoice) -> Result<Self> {
        self.changed(self.base.clone(), &choice.keys)
    }

    /// The same with another title. A blank one gives the automatic title back.
    pub fn renamed(&self, name: &str) -> Result<Self> {
        let mut keys = self.keys.write().as_object().cloned().unwrap_or_default();
        keys.shift_remove("name");
        keys.extend(
            Some(name.trim()).filter(|it| !it.is_empty()).map(|it| ("name".to_owned(), it.into())),
        );
        self.changed(self.base.clone(), &self.keys.reread(&self.base, &keys.into())?)
    }

    /// The same over other rules.
    pub fn over(&self, base: Arc<Ruleset>) -> Result<Self> {
        self.changed(base, &self.keys)
    }

    /// The edits that write it.
    pub fn edits(&self) -> Vec<Edit> {
        let (id, values) = (self.id.clone(), self.values());
        match (&self.keys, &self.replaced) {
            (DraftKeys::Rule(_), _) => vec![Edit::Scoring { id, values: Some(values) }],
            (DraftKeys::Effect { carrier: None, .. }, _) => {
                vec![Edit::Effect { id, values: Some(values) }]
            }
            (DraftKeys::Goal { .. }, None) => {
                vec![Edit::Add { section: Section::Cards, id, values }]
            }
            _ => values
                .into_iter()
                .map(|(key, value)| Edit::Set { id: id.clone(), key, value })
                .collect(),
        }
    }

    /// The edit that takes it out of the rules, if they have it.
    pub fn removal(&self) -> Option<Edit> {
        let id = self.replaced.as_ref()?.id.clone();
        Some(match (&self.keys, self.carried_effects(None)) {
            (DraftKeys::Rule(_), _) => Edit::Scoring { id, values: None },
            (DraftKeys::Goal { .. }, _) => Edit::Remove { id },
            (DraftKeys::Effect { carrier: None, .. }, _) => Edit::Effect { id, values: None },
            (_, Json::Null) => Edit::Clear { id, key: "effect".to_owned() },
            (_, value) => Edit::Set { id, key: "effect".to_owned(), value },
        })
    }

    /// All the effects of its carrier, with `own` in the place of the one that it replaces.
    fn carried_effects(&self, own: Option<Json>) -> Json {
        let written = self.base.kinds.get(&self.id).and_then(|kind| kind.effect.as_ref());
        let mut all =
            Vec::from_iter(written.into_iter().flat_map(Node::one_or_more).map(Node::to_json));
        let start = self.replaced.as_ref().map_or(all.len(), |it| it.index.min(all.len()));
        all.splice(start..all.len().min(start + 1), own);
        if all.len() > 1 { all.into() } else { all.pop().into() }
    }

    /// The keys of its entry, as they are to be written.
    fn values(&self) -> Map<String, Json> {
        let keys = self.keys.write();
        if self.carrier().is_some() {
            return Map::from_iter([("effect".to_owned(), self.carried_effects(Some(keys)))]);
        }
        let mut values = Map::from_iter([("name".to_owned(), self.name.clone().into())]);
        if self.kind() == DraftKind::Card && self.replaced.is_none() {
            values.insert("icon".to_owned(), starts::icon(&self.base, &keys["when"]).into());
        }
        values.extend(keys.as_object().cloned().unwrap_or_default());
        values
    }

    /// The keys of a mod that holds nothing else.
    fn layer(&self) -> Json {
        let (mut layer, id, tree) =
            (json!({ "extends": self.base.id() }), &self.id, &self.base.tree);
        let own_section = crate::ruleset::COMPONENT_SECTIONS
            .into_iter()
            .find(|it| tree.near(it).get(id).is_some());
        let (section, key) = match (self.kind(), self.carrier()) {
            (DraftKind::Rule, _) => ("scoring", None),
            (DraftKind::Card, _) => ("cards", self.replaced.as_ref().map(|_| "when")),
            (DraftKind::Effect, None) => ("effects", None),
            (DraftKind::Effect, Some(_)) => (own_section.unwrap_or("cards"), Some("effect")),
        };
        let path = [section, id].into_iter().chain(key);
        let is_there = path.clone().try_fold(tree, Node::get).is_some();
        layer["remove"] = Json::from_iter(is_there.then(|| Vec::from_iter(path).join(".")));
        match key {
            Some(_) => layer[section][id] = self.values().into(),
            None => layer["add"][section][id] = self.values().into(),
        }
        layer
    }

    fn load(&self, layer: &Json) -> Result<Arc<Ruleset>> {
        let keys = layer.as_object().into_iter().flatten();
        let text = keys.map(|(key, value)| format!("{key} = {}\n", style::inline(value))).collect();
        let mut packages = self.base.packages.clone();
        packages.push(Package::draft(text));
        // A value that is being tried for one of its own numbers would hide the draft's.
        let mut recipe = self.base.recipe().clone();
        let own = ["scoring", "effects", "cards"].map(|section| format!("{section}.{}.", self.id));
        recipe.settings.retain(|key, _| !own.iter().any(|own| key.starts_with(own)));
        Ruleset::from_packages(&recipe, packages)
    }
}

/// A title that no row of the score sheet has.
fn usual_name(ruleset: &Ruleset, keys: &DraftKeys) -> String {
    let mut resolver = Resolver::new(ruleset);
    let part = match keys {
        DraftKeys::Rule(rule) => rule.get().and_then(|rule| resolver.part(&rule.part).ok()),
        DraftKeys::Goal { when, .. } => resolver.all_of(when).ok().flatten(),
        DraftKeys::Course { .. } => None,
        DraftKeys::Effect { carrier, .. } => {
            let card = carrier.as_ref().and_then(|id| ruleset.kinds.get(id));
            return card.map_or("House rule".to_owned(), |card| card.name.clone());
        }
    };
    let Some(Noun { one, many }) = part.as_ref().and_then(topic) else { return "Bonus".to_owned() };
    let name = capitalised(many);
    let is_taken = ruleset.categories().iter().any(|category| category.name == name);
    if is_taken { format!("{} bonus", capitalised(one)) } else { name }
}

/// What a part is about: the first matches or things that it looks at.
fn topic(part: &Part) -> Option<&Noun> {
    let own = part.each().map(|each| &each.noun).or(part.selection().map(|it| &it.filter.noun));
    own.or_else(|| part.children().into_iter().find_map(topic))
}

/// An id that no component, set, pattern, effect or category has, or once had.
fn free_id(ruleset: &Ruleset, name: &str) -> String {
    let patterns = &ruleset.patterns;
    Catalogue::id_from(name, |id| {
        ruleset.kinds.contains_key(id)
            || patterns.named.contains_key(id)
            || patterns.sets.contains_key(id)
            || ruleset.effects.all.iter().any(|effect| effect.id == id)
            || ruleset.categories().iter().any(|category| category.id == id)
    })
}
