//! Builds a scoring rule, or a card's condition, from menus that read as a sentence.
//!
//! A draft holds the rule as the keys that its TOML would have. `sentence` and the files beside it
//! write those keys as words and menus, and each choice of a menu is the keys as they would become.

mod amounts;
mod conditions;
mod keys;
mod matches;
mod sentence;
mod starts;
mod things;

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

pub use sentence::{Menu, MenuChoice, SentenceLine, SentencePart};
pub use starts::{RuleTemplate, TemplateSource};

use crate::Result;
use crate::edit::plan::style;
use crate::edit::{Catalogue, Edit, Section};
use crate::ruleset::pattern::words::Words;
use crate::ruleset::pattern::{Noun, Part, Probe};
use crate::ruleset::{Package, Ruleset};
use crate::state::Entry;
use crate::words::capitalised;

/// A scoring rule or a card with a condition, which is being built and is in no file yet.
///
/// It always loads: a change that would break it is refused, and no menu offers one.
#[derive(Clone, Debug)]
pub struct RuleDraft {
    /// The rules without it.
    base: Arc<Ruleset>,
    subject: Subject,
    keys: Json,
    rules: Arc<Ruleset>,
    shown: Arc<Ruleset>,
    /// The id of the pattern that awards its points in `shown`.
    pattern: String,
    id: String,
    name: String,
    text: String,
}

/// What is being built. One that the rules have already comes with its id.
#[derive(Clone, Debug)]
enum Subject {
    Rule(Option<String>),
    Card(Option<String>),
}

impl RuleDraft {
    fn new(base: Arc<Ruleset>, subject: Subject, keys: Json) -> Result<Self> {
        let probe = Probe::new(&base);
        let part = subject.read(&probe, &keys)?;
        let name = keys["name"].as_str().map(str::to_owned);
        let name = name.unwrap_or_else(|| usual_name(&base, probe.topic(&part)));
        let id = subject.id().cloned().unwrap_or_else(|| free_id(&base, &name));
        let (rules, shown) = (base.clone(), base.clone());
        let (pattern, text) = (id.clone(), String::new());
        let mut draft = Self { base, subject, keys, rules, shown, pattern, id, name, text };
        let mut layer = draft.layer();
        draft.rules = draft.load(&layer)?;
        let (words, patterns) = (Words::new(&draft.rules), &draft.rules.patterns);
        (draft.text, draft.shown) = match draft.subject {
            Subject::Rule(_) => (words.pattern(&patterns.named[&draft.id]), draft.rules.clone()),
            Subject::Card(_) => {
                draft.pattern = free_id(&draft.rules, &draft.name);
                let points = draft.card_numbers().next().map_or(json!(1), |it| it.1.clone());
                let rule =
                    json!({ "name": draft.name, "where": draft.keys["when"], "points": points });
                layer["add"]["scoring"][&draft.pattern] = rule;
                (format!("{}.", words.card(&part)), draft.load(&layer)?)
            }
        };
        Ok(draft)
    }

    /// Its title. Until it is [renamed](Self::renamed), that follows what it is about.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does, as a rulebook could print it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a card with a condition, and not a scoring rule.
    pub fn is_card(&self) -> bool {
        matches!(self.subject, Subject::Card(_))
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

    /// Its parts, as lines of words and menus.
    pub fn sentence(&self) -> Vec<SentenceLine> {
        sentence::write(self)
    }

    /// Those choices of one of its menus that give a sound rule.
    pub fn choices<'a>(&self, menu: &'a Menu) -> Vec<&'a MenuChoice> {
        let probe = Probe::new(&self.base);
        menu.choices.iter().filter(|it| self.subject.read(&probe, &it.keys).is_ok()).collect()
    }

    /// The same after a choice.
    pub fn with(&self, choice: &MenuChoice) -> Result<Self> {
        Self::new(self.base.clone(), self.subject.clone(), choice.keys.clone())
    }

    /// The same with another title. A blank one gives the automatic title back.
    pub fn renamed(&self, name: &str) -> Result<Self> {
        let (mut keys, name) = (self.keys.clone(), name.trim());
        keys::put(&mut keys, "/name", if name.is_empty() { Json::Null } else { name.into() });
        Self::new(self.base.clone(), self.subject.clone(), keys)
    }

    /// The same over other rules.
    pub fn over(&self, base: Arc<Ruleset>) -> Result<Self> {
        Self::new(base, self.subject.clone(), self.keys.clone())
    }

    /// The edits that write it.
    pub fn edits(&self) -> Vec<Edit> {
        let (id, values) = (self.id.clone(), self.values());
        match self.subject {
            Subject::Rule(_) => vec![Edit::Scoring { id, values: Some(values) }],
            Subject::Card(None) => vec![Edit::Add { section: Section::Cards, id, values }],
            Subject::Card(Some(_)) => {
                let set = |(key, value)| Edit::Set { id: id.clone(), key, value };
                values.into_iter().map(set).collect()
            }
        }
    }

    /// The edit that takes it out of the rules, if they have it.
    pub fn removal(&self) -> Option<Edit> {
        let id = self.subject.id()?.clone();
        Some(if self.is_card() { Edit::Remove { id } } else { Edit::Scoring { id, values: None } })
    }

    /// Its keys as they are to be written.
    fn values(&self) -> Map<String, Json> {
        let mut values = Map::from_iter([("name".to_owned(), self.name.clone().into())]);
        if matches!(self.subject, Subject::Card(None)) {
            values.insert("icon".to_owned(), things::icon(&self.base, &self.keys["when"]).into());
        }
        values.extend(self.keys.as_object().cloned().unwrap_or_default());
        values
    }

    /// The number fields that its card gives, with their values.
    fn card_numbers(&self) -> impl Iterator<Item = (&String, &Json)> {
        let keys = self.keys.as_object().into_iter().flatten();
        keys.filter(|(key, value)| value.is_number() && self.base.fields.contains_key(*key))
    }

    /// The keys of a mod that holds nothing else.
    fn layer(&self) -> Json {
        let (mut layer, id) = (json!({ "extends": self.base.id() }), &self.id);
        let (section, replaced) = match self.subject {
            Subject::Rule(_) => ("scoring", format!("scoring.{id}")),
            Subject::Card(_) => ("cards", format!("cards.{id}.when")),
        };
        layer["remove"] = self.subject.id().iter().map(|_| replaced.clone()).collect();
        match self.subject {
            Subject::Card(Some(_)) => layer[section][id] = self.values().into(),
            _ => layer["add"][section][id] = self.values().into(),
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
        let own = [format!("scoring.{}.", self.id), format!("cards.{}.", self.id)];
        recipe.settings.retain(|key, _| !own.iter().any(|own| key.starts_with(own)));
        Ruleset::from_packages(&recipe, packages)
    }
}

impl Subject {
    fn id(&self) -> Option<&String> {
        let (Self::Rule(id) | Self::Card(id)) = self;
        id.as_ref()
    }

    fn read(&self, probe: &Probe<'_>, keys: &Json) -> Result<Part> {
        match self {
            Self::Rule(_) => probe.rule(keys).map(|rule| rule.part),
            Self::Card(_) => probe.condition(&keys["when"]),
        }
    }
}

/// A title that no row of the score sheet has.
fn usual_name(ruleset: &Ruleset, topic: Option<Noun>) -> String {
    let Some(Noun { one, many }) = topic else { return "Bonus".to_owned() };
    let name = capitalised(&many);
    let is_taken = ruleset.categories().iter().any(|category| category.name == name);
    if is_taken { format!("{} bonus", capitalised(&one)) } else { name }
}

/// An id that no component, set, pattern or category has, or once had.
fn free_id(ruleset: &Ruleset, name: &str) -> String {
    let patterns = &ruleset.patterns;
    Catalogue::id_from(name, |id| {
        ruleset.kinds.contains_key(id)
            || patterns.named.contains_key(id)
            || patterns.sets.contains_key(id)
            || ruleset.categories().iter().any(|category| category.id == id)
    })
}
