//! What a draft can start from.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value as Json, json};

use super::keys::DraftKeys;
use super::{Replaced, RuleDraft};
use crate::Result;
use crate::art::{Face, Icon};
use crate::language::menus::{LuaNames, Vocabulary};
use crate::language::resolve::Resolver;
use crate::language::syntax::{EffectKeys, Key, NumberKeys, Syntax};
use crate::language::words::{Noun, Words};
use crate::ruleset::source::toml_stem;
use crate::ruleset::{Kind, Node, Package, Ruleset, Source, bundled_names, title};
use crate::script::Engine;

/// One entry of the gallery of rules.
#[derive(Clone, Debug)]
pub struct RuleTemplate {
    /// Where it comes from.
    pub origin: TemplateSource,
    /// Its title.
    pub name: String,
    /// What it does.
    pub text: String,
    pub(super) replaced: Option<Replaced>,
    pub(super) keys: Box<DraftKeys>,
    lua: Arc<LuaNames>,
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
    /// The gallery of scoring rules, and of cards with conditions.
    pub fn all(engine: &Engine) -> Vec<Self> {
        let gallery = TemplateFinder::new(engine);
        [gallery.blanks(), gallery.own(), gallery.examples()].concat()
    }

    /// The gallery of effects for the component with this id, or else for the game itself.
    pub fn effects(engine: &Engine, carrier: Option<&str>) -> Vec<Self> {
        let gallery = TemplateFinder::new(engine);
        [gallery.own_effects(carrier), gallery.usual_effects(carrier)].concat()
    }

    /// Begins to build it, over the rules whose gallery it is in.
    pub fn draft(&self, ruleset: Arc<Ruleset>) -> Result<RuleDraft> {
        RuleDraft::new(ruleset, self.lua.clone(), self.replaced.clone(), &self.keys)
    }
}

pub(super) struct TemplateFinder<'a> {
    ruleset: &'a Ruleset,
    pub lua: Arc<LuaNames>,
    /// The ids of the game's things, likeliest first.
    things: Vec<String>,
}

impl<'a> TemplateFinder<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        let (ruleset, lua) = (&**engine.ruleset(), Arc::new(engine.lua_names()));
        let things = Vocabulary::new(ruleset, &lua).things();
        Self { ruleset, things: things.into_iter().map(|it| it.value).collect(), lua }
    }

    fn start(
        &self,
        origin: TemplateSource,
        name: &str,
        keys: Result<DraftKeys>,
    ) -> Option<RuleTemplate> {
        let keys = keys.and_then(|keys| keys.checked(self.ruleset)).ok()?;
        let text = keys.phrase(self.ruleset, Words::new(self.ruleset)).to_string();
        let (name, lua) = (name.to_owned(), self.lua.clone());
        Some(RuleTemplate { origin, name, text, replaced: None, keys: Box::new(keys), lua })
    }

    /// What the game has already: the entry with this id, or one of that card's effects.
    fn replacing(
        &self,
        id: &str,
        index: usize,
        name: &str,
        keys: Result<DraftKeys>,
    ) -> Option<RuleTemplate> {
        let replaced = Some(Replaced { id: id.to_owned(), index });
        Some(RuleTemplate { replaced, ..self.start(TemplateSource::Game, name, keys)? })
    }

    fn blanks(&self) -> Vec<RuleTemplate> {
        let Some(thing) = self.things.first() else { return Vec::new() };
        let rule = match self.ruleset.landscape.regions.keys().next() {
            Some(region) => json!({ "each": "region", "of": region, "points": 1 }),
            None => json!({ "each": thing, "points": 1 }),
        };
        let rule =
            self.start(TemplateSource::Blank, "A new rule", DraftKeys::rule(self.ruleset, &rule));
        let cards = self.piles_of_goals().into_iter().filter_map(|(pile, model)| {
            let pile = Noun::new(&self.ruleset.places[pile].name, None).one;
            let keys = self.card_like(model, json!({ "each": thing, "at_least": 3 }));
            let name = format!("A new card for the {pile}");
            self.start(TemplateSource::Blank, &name, DraftKeys::goal(self.ruleset, &keys))
        });
        rule.into_iter().chain(cards).collect()
    }

    pub fn own_effects(&self, carrier: Option<&str>) -> Vec<RuleTemplate> {
        let start = |id: &str, index, node: &Node| {
            let name = carrier
                .and_then(|id| self.ruleset.kinds.get(id))
                .map_or(node.title(id), |it| it.name.clone());
            let mut keys = node.to_json();
            keys.as_object_mut()?.extend(carrier.is_none().then(|| ("name".into(), json!(name))));
            self.replacing(id, index, &name, DraftKeys::effect(self.ruleset, carrier, &keys))
        };
        match carrier.and_then(|id| self.ruleset.kinds.get_key_value(id)) {
            Some((id, kind)) => {
                let nodes = kind.effect.iter().flat_map(Node::one_or_more).enumerate();
                nodes.filter_map(|(index, node)| start(id, index, node)).collect()
            }
            None => self
                .ruleset
                .tree
                .section("effects")
                .filter_map(|(id, node)| start(id, 0, node))
                .collect(),
        }
    }

    /// What cards do in many games, with this game's things in it.
    fn usual_effects(&self, carrier: Option<&str>) -> Vec<RuleTemplate> {
        let when = if carrier.is_some() { "placed" } else { "turn starts" };
        let steps = |steps: Json| json!({ "when": when, "steps": steps });
        let own_card = json!({ "id": "card", "choose": "cards", "in": "$pile" });
        let of_any = [
            ("A new effect", steps(json!({ "score": 1 }))),
            ("Draw a card", steps(json!({ "draw": 1, "from": "$deck", "to": "$pile" }))),
            ("Income", steps(json!({ "gain": 1, "of": "$variable" }))),
        ];
        let of_component = [
            (
                "Look at a hidden card",
                steps(
                    json!([{ "id": "peek", "choose": "face-down cards", "in": "$grid" }, { "reveal": "peek", "to": "me" }]),
                ),
            ),
            (
                "Rivals lose a card",
                steps(json!({ "by": "others", "do": [own_card, { "remove": "card" }] })),
            ),
            (
                "Steal a card",
                steps(
                    json!([{ "id": "steal", "choose": "cards", "in": "$pile", "whose": "others" }, { "move": "steal", "to": "$pile" }]),
                ),
            ),
            (
                "Swap two cards",
                steps(
                    json!({ "may": [{ "id": "first", "choose": "cards" }, { "id": "second", "choose": "cards", "other_than": "first" }, { "swap": "first", "with": "second" }] }),
                ),
            ),
            (
                "Send pieces home",
                steps(json!({ "move": "pieces", "region": "$region", "to": "home" })),
            ),
            (
                "Score for its neighbours",
                steps(json!({ "score": { "count": "cards", "among": "touching" } })),
            ),
            (
                "Score for its region",
                steps(json!({ "score": { "count": "$thing", "region": "$region" } })),
            ),
            ("Clear its region", steps(json!({ "remove": "$thing", "region": "$region" }))),
            ("Another turn", steps(json!({ "another_turn": 1 }))),
        ];
        let of_game = [
            (
                "One more action",
                json!({ "when": "during $phase", "steps": [own_card, { "remove": "card" }, { "score": 2 }] }),
            ),
            (
                "Forbid an action",
                json!({ "forbid": "$action", "if": { "count": "$thing", "in": "$grid", "at_least": 3 } }),
            ),
            (
                "An earlier ending",
                json!({ "when": "turn ends", "if": { "count": "$thing", "at_least": 3 }, "steps": { "end": "after this round" } }),
            ),
        ];
        let game = Vocabulary::new(self.ruleset, &self.lua);
        let all = of_any.into_iter().chain(if carrier.is_some() {
            of_component.to_vec()
        } else {
            of_game.to_vec()
        });
        let has_cards = self.ruleset.kinds.values().any(|it| matches!(*it.face, Face::Card(_)));
        let all = all.filter(|(name, _)| has_cards || !name.contains("card"));
        let start = |(index, (name, keys)): (usize, (&str, Json))| {
            let origin = if index == 0 { TemplateSource::Blank } else { TemplateSource::Example };
            let keys = game.examples::<EffectKeys>(&json!([keys])).first()?.write();
            self.start(origin, name, DraftKeys::effect(self.ruleset, carrier, &keys))
        };
        all.enumerate().filter_map(start).collect()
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
        const OWN: [&str; 9] =
            ["name", "plural", "text", "about", "icon", "image", "back", "layout", "effect"];
        let fields = || self.ruleset.tree.section("fields");
        let conditions = fields().filter_map(|(_, field)| field.get("when"));
        let conditions: String = conditions.map(|when| when.to_json().to_string()).collect();
        let is_of_condition = |key: &String| {
            let has_condition =
                fields().any(|(id, field)| id == key && field.get("when").is_some());
            has_condition || conditions.contains(&format!("\"{{{key}"))
        };
        let kept = model
            .node
            .entries()
            .filter(|(key, _)| !OWN.contains(&key.as_str()) && !is_of_condition(key));
        kept.map(|(key, node)| (key.clone(), node.to_json()))
            .chain([("when".to_owned(), when)])
            .collect()
    }

    pub fn own(&self) -> Vec<RuleTemplate> {
        let rules = self.ruleset.patterns().filter_map(|rule| {
            let mut keys = self.ruleset.tree.near("scoring").get(&rule.id)?.to_json();
            keys["name"] = rule.name.clone().into();
            self.replacing(&rule.id, 0, &rule.name, DraftKeys::rule(self.ruleset, &keys))
        });
        let cards = self.ruleset.tree.section("cards").filter_map(|(id, _)| {
            let kind = self.ruleset.kinds.get(id)?;
            let numbers = kind.fields.iter().filter(|(_, value)| value.is_number());
            let mut keys: Json = numbers.map(|(id, value)| (id.clone(), value.clone())).collect();
            (keys["name"], keys["when"]) =
                (kind.name.clone().into(), kind.when.as_ref()?.to_json());
            self.replacing(id, 0, &kind.name, DraftKeys::goal(self.ruleset, &keys))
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
            keys.as_object_mut()?.shift_remove("category");
            let has_own_things = self.adapt(&mut keys, &mut IndexSet::new());
            let mut keys = match model {
                _ if !is_condition => keys,
                Some(model) => self.card_like(model, keys),
                None => json!({ "where": keys, "points": 5 }),
            };
            let name = keys.as_object_mut()?.shift_remove("name");
            let name = name.as_ref().and_then(Json::as_str).map_or(title(id), str::to_owned);
            // Otherwise its title would speak of another game's things.
            keys.as_object_mut()?
                .extend(has_own_things.then(|| ("name".to_owned(), name.clone().into())));
            let read =
                if is_condition && model.is_some() { DraftKeys::goal } else { DraftKeys::rule };
            let name = if has_own_things { name } else { format!("Like “{name}”") };
            self.start(TemplateSource::Example, &name, read(self.ruleset, &keys))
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
            let part =
                Key::<NumberKeys>::read(&self.ruleset.tree.with_json(&json!({ key: value })));
            let is_known = part.and_then(|it| Resolver::new(self.ruleset).number(&it)).is_ok();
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
        let is_known =
            |id: &str| Resolver::new(self.ruleset).named_things(id, &Key::<()>::default()).is_ok();
        let mut rename = |id: &str| match id == "." || is_known(id) {
            true => id.to_owned(),
            false => {
                let index = foreign.insert_full(id.to_owned()).0;
                self.things.iter().cycle().nth(index).map_or(id, |thing| thing).to_owned()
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

/// An icon for a card, made of those of the first things that its condition names.
pub(super) fn icon(ruleset: &Ruleset, condition: &Json) -> String {
    let icon = |id: &str| {
        let of_kind = ruleset.kinds.get(id).and_then(|kind| match &*kind.face {
            Face::Card(card) => Some(&card.icon),
            _ => None,
        });
        match ruleset.landscape.marks.get(id).map(|mark| &mark.icon).or(of_kind) {
            Some(Icon::Text(text)) => Some(text.clone()),
            _ => None,
        }
    };
    let text = condition.to_string();
    let icons: String = text.split(['"', ' ']).filter_map(icon).take(2).collect();
    if icons.is_empty() { "🏅".to_owned() } else { icons }
}
