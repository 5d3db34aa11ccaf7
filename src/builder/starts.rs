//! What a draft can start from.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::things::Thing;
use super::{RuleDraft, Subject, keys};
use crate::Result;
use crate::ruleset::pattern::words::Words;
use crate::ruleset::pattern::{Noun, Probe};
use crate::ruleset::source::toml_stem;
use crate::ruleset::{Kind, Node, Package, Ruleset, Source, bundled_names, title};

/// The keys of a rule that say who gets its points, and not how many.
const AWARD_KEYS: [&str; 7] = ["name", "category", "when", "rank", "fewest", "ties", "label"];

/// One entry of the gallery of rules.
#[derive(Clone, Debug)]
pub struct RuleTemplate {
    /// Where it comes from.
    pub origin: TemplateSource,
    /// Its title.
    pub name: String,
    /// What it does.
    pub text: String,
    subject: Subject,
    keys: Json,
}

/// Where an entry of the gallery comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateSource {
    /// It is the plainest rule, or card, that there is.
    Blank,
    /// The game has it, and keeping it changes that.
    Game,
    /// The game's `patterns` folder, or a bundled game's, with this game's things in it.
    Example,
}

impl RuleTemplate {
    /// The gallery for these rules.
    pub fn all(ruleset: &Ruleset) -> Vec<Self> {
        let gallery = Gallery { ruleset, probe: Probe::new(ruleset), things: Thing::all(ruleset) };
        [gallery.blanks(), gallery.own(), gallery.examples()].concat()
    }

    /// Begins to build it, over the rules whose gallery it is in.
    pub fn draft(&self, ruleset: Arc<Ruleset>) -> Result<RuleDraft> {
        RuleDraft::new(ruleset, self.subject.clone(), self.keys.clone())
    }
}

struct Gallery<'a> {
    ruleset: &'a Ruleset,
    probe: Probe<'a>,
    things: Vec<Thing>,
}

impl Gallery<'_> {
    fn start(
        &self,
        origin: TemplateSource,
        name: &str,
        subject: Subject,
        mut keys: Json,
    ) -> Option<RuleTemplate> {
        if matches!(subject, Subject::Rule(_)) && keys.get("each").or(keys.get("points")).is_none()
        {
            // The menus show a rule with no matches as its points.
            let mut points = keys.clone();
            keys::clear(&mut points, "", &AWARD_KEYS);
            keys.as_object_mut()?.retain(|key, _| AWARD_KEYS.contains(&key.as_str()));
            keys["points"] = points;
        }
        keys::tidy(&mut keys);
        let text = match subject {
            Subject::Rule(_) => Words::new(self.ruleset).pattern(&self.probe.rule(&keys).ok()?),
            Subject::Card(_) => {
                format!(
                    "{}.",
                    Words::new(self.ruleset).card(&self.probe.condition(&keys["when"]).ok()?)
                )
            }
        };
        Some(RuleTemplate { origin, name: name.to_owned(), text, subject, keys })
    }

    fn blanks(&self) -> Vec<RuleTemplate> {
        let (Some(thing), regions) = (self.things.first(), &self.ruleset.landscape.regions) else {
            return Vec::new();
        };
        let rule = match regions.keys().next() {
            Some(region) => json!({ "each": "region", "of": region, "points": 1 }),
            None => json!({ "each": thing.id, "points": 1 }),
        };
        let mut starts = Vec::from_iter(self.start(
            TemplateSource::Blank,
            "A new rule",
            Subject::Rule(None),
            rule,
        ));
        for (pile, model) in self.piles_of_goals() {
            let name = format!(
                "A new card for the {}",
                Noun::new(&self.ruleset.places[pile].name, None).one
            );
            let keys = self.card_like(model, json!({ "each": thing.id, "at_least": 3 }));
            starts.extend(self.start(TemplateSource::Blank, &name, Subject::Card(None), keys));
        }
        starts
    }

    /// The piles whose cards carry conditions, each with the first such card.
    fn piles_of_goals(&self) -> IndexMap<usize, &Kind> {
        let mut piles = IndexMap::new();
        for (kind, condition) in self.ruleset.kinds.values().zip(&self.ruleset.patterns.conditions)
        {
            if let Some(pile) = kind.home.filter(|_| condition.is_some()) {
                piles.entry(pile).or_insert(kind);
            }
        }
        piles
    }

    /// A card that looks and counts like another, with a condition of its own in place of that one's.
    fn card_like(&self, model: &Kind, when: Json) -> Json {
        let (mut keys, fields) = (model.node.to_json(), self.ruleset.tree.near("fields"));
        keys::clear(
            &mut keys,
            "",
            &["name", "plural", "text", "about", "icon", "image", "back", "layout"],
        );
        let conditions = fields.entries().filter_map(|(_, field)| field.get("when"));
        let conditions: String = conditions.map(|when| when.to_json().to_string()).collect();
        for (id, field) in fields.entries() {
            if field.get("when").is_some() || conditions.contains(&format!("\"{{{id}")) {
                keys::clear(&mut keys, "", &[id]);
            }
        }
        keys["when"] = when;
        keys
    }

    fn own(&self) -> Vec<RuleTemplate> {
        let rules = self.ruleset.patterns().filter_map(|rule| {
            let mut keys = self.ruleset.tree.near("scoring").get(&rule.id)?.to_json();
            keys["name"] = rule.name.clone().into();
            let start =
                self.start(TemplateSource::Game, &rule.name, Subject::Rule(Some(rule.id)), keys)?;
            Some(RuleTemplate { text: rule.text, ..start })
        });
        let cards = self.ruleset.tree.section("cards").filter_map(|(id, _)| {
            let kind = self.ruleset.kinds.get(id)?;
            let numbers = kind.fields.iter().filter(|(_, value)| value.is_number());
            let mut keys: Json = numbers.map(|(id, value)| (id.clone(), value.clone())).collect();
            (keys["name"], keys["when"]) =
                (kind.name.clone().into(), kind.when.as_ref()?.to_json());
            self.start(TemplateSource::Game, &kind.name, Subject::Card(Some(id.clone())), keys)
        });
        rules.chain(cards).collect()
    }

    fn examples(&self) -> Vec<RuleTemplate> {
        let mut games = bundled_names();
        games.sort_by_key(|game| game != self.ruleset.id());
        let games = games.into_iter().map(Source::Bundled);
        let folders = [self.ruleset.recipe().ruleset.clone()].into_iter().chain(games);
        let (mut starts, mut seen) = (Vec::new(), IndexSet::new());
        for folder in folders.map(|game| game.join("patterns")) {
            for name in folder.children().into_iter().filter(|name| toml_stem(name).is_some()) {
                if let Ok(tree) = Package::of_variant(&folder.join(&name)).tree()
                    && seen.insert(name)
                {
                    starts.extend(self.examples_in(tree.near("add")));
                }
            }
        }
        starts
    }

    fn examples_in(&self, added: &Node) -> Vec<RuleTemplate> {
        let model = self.piles_of_goals().first().map(|(_, model)| *model);
        let rules = added.section("scoring").map(|(id, rule)| (id, rule, false));
        let cards = added.section("cards");
        let cards = cards.filter_map(|(id, card)| Some((id, card.get("when")?, true)));
        let start = |(id, node, is_condition): (&String, &Node, bool)| {
            let mut keys = node.to_json();
            keys::clear(&mut keys, "", &["category"]);
            let has_own_things = self.adapt(&mut keys, &mut IndexSet::new());
            let (subject, mut keys) = match model {
                _ if !is_condition => (Subject::Rule(None), keys),
                Some(model) => (Subject::Card(None), self.card_like(model, keys)),
                None => (Subject::Rule(None), json!({ "where": keys, "points": 5 })),
            };
            let name = keys["name"].as_str().map_or(title(id), str::to_owned);
            // Otherwise its title would speak of another game's things.
            keys["name"] = has_own_things.then_some(&*name).into();
            let name = if has_own_things { name } else { format!("Like “{name}”") };
            self.start(TemplateSource::Example, &name, subject, keys)
        };
        // These files have not been checked, as no variant that is on names them.
        rules.chain(cards).filter(|(_, keys, _)| keys.table().is_some()).filter_map(start).collect()
    }

    /// Puts this game's things in place of those that it lacks, and says whether it lacked none.
    fn adapt(&self, keys: &mut Json, foreign: &mut IndexSet<String>) -> bool {
        const NAMING: [&str; 7] = ["each", "of", "with", "count", "different", "all", "shape"];
        let is_region = keys["each"] == "region";
        let children: Vec<(&str, &mut Json)> = match keys {
            Json::Object(table) => table.iter_mut().map(|(key, it)| (&**key, it)).collect(),
            Json::Array(list) => list.iter_mut().map(|it| ("", it)).collect(),
            _ => Vec::new(),
        };
        for (key, value) in children {
            let is_known = self.probe.number(&json!({ key: value })).is_ok();
            let regions = &self.ruleset.landscape.regions;
            if is_region && key == "of" {
                let is_foreign = value.as_str().is_none_or(|id| !regions.contains_key(id));
                if let Some(own) = regions.keys().next().filter(|_| is_foreign) {
                    foreign.insert(std::mem::replace(value, json!(own)).to_string());
                }
            } else if NAMING.contains(&key) && !is_known && *value != "region" && *value != "shape"
            {
                self.rename(value, key == "shape", foreign);
            } else {
                self.adapt(value, foreign);
            }
        }
        foreign.is_empty()
    }

    fn rename(&self, things: &mut Json, is_shape: bool, foreign: &mut IndexSet<String>) {
        let mut rename = |id: &str| match id == "." || self.probe.things(&id.into()).is_ok() {
            true => id.to_owned(),
            false => {
                let index = foreign.insert_full(id.to_owned()).0;
                self.things.iter().cycle().nth(index).map_or(id, |thing| &thing.id).to_owned()
            }
        };
        match things {
            Json::String(row) if is_shape => {
                *row = Vec::from_iter(row.split_whitespace().map(rename)).join(" ");
            }
            Json::String(id) => *id = rename(id),
            Json::Array(list) => list.iter_mut().for_each(|it| self.rename(it, is_shape, foreign)),
            _ => {}
        }
    }
}
