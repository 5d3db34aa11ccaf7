//! A whole game as a player reads it, where each sentence is its own menus.

use std::sync::Arc;

use serde_json::json;

use super::keys::DraftKeys;
use super::menu::MenuSubject;
use super::starts::TemplateFinder;
use super::{Menu, RuleTemplate, SentenceLine};
use crate::Location;
use crate::art::Picture;
use crate::edit::Edit;
use crate::language::effect::Moment;
use crate::language::menus::KeyInput;
use crate::language::resolve::moment;
use crate::language::syntax::{COURSE_SECTIONS, Key};
use crate::script::Engine;

/// More cards with rules than this are reached from the list of components.
const MOST_CARDS: usize = 60;

/// The rules in play. A [choice](super::MenuChoice::edits) from any of its menus is an edit.
#[derive(Clone, Debug)]
pub struct RulesPage {
    /// The set-up, a round, the turn and the ending.
    pub course: [Vec<SentenceLine>; 4],
    /// The phases that are written in Lua, in the order of their files.
    pub phases: Vec<LuaPhase>,
    /// The scoring rules.
    pub scoring: Vec<PageEntry>,
    /// Adds one.
    pub new_rule: Option<Menu>,
    /// The game's own effects, but for those that stand beside an action of Lua.
    pub effects: Vec<PageEntry>,
    /// The conditions and effects of components.
    pub cards: Vec<PageEntry>,
    /// How many more of those the game has.
    pub cards_left_off: usize,
}

/// A scoring rule, an effect or a card's condition.
#[derive(Clone, Debug)]
pub struct PageEntry {
    /// Its title.
    pub name: String,
    /// The component that carries it.
    pub picture: Option<Picture>,
    /// What it says.
    pub lines: Vec<SentenceLine>,
    /// The edit that takes it out, unless it is on a component.
    pub removal: Option<Edit>,
}

/// A phase whose rules are code.
#[derive(Clone, Debug)]
pub struct LuaPhase {
    /// What its player is told, or its name if a rule words that.
    pub prompt: String,
    /// Where it is written.
    pub location: Location,
    /// What can be done in it.
    pub actions: Vec<LuaAction>,
}

/// An action of such a phase.
#[derive(Clone, Debug)]
pub struct LuaAction {
    /// The words on its button.
    pub label: String,
    /// The effects that come before it, and those that come after.
    pub effects: [Vec<PageEntry>; 2],
    /// On a side that has none: the menu of a first step.
    pub additions: [Option<Menu>; 2],
}

impl RulesPage {
    /// Words the rules of an engine.
    pub fn new(engine: &Engine) -> Self {
        let (ruleset, finder) = (engine.ruleset(), TemplateFinder::new(engine));
        let subject = |keys, replaced| {
            Arc::new(MenuSubject { base: ruleset.clone(), lua: finder.lua.clone(), replaced, keys })
        };
        let entry = |start: &RuleTemplate| {
            let id = start.replaced.as_ref().map(|it| it.id.clone()).unwrap_or_default();
            let (removal, picture) = match *start.keys {
                DraftKeys::Rule(_) => (Some(Edit::Scoring { id, values: None }), None),
                DraftKeys::Effect { carrier: None, .. } => {
                    (Some(Edit::Effect { id, values: None }), None)
                }
                _ => (None, ruleset.kinds.get(&id).map(|kind| kind.sides.front.clone())),
            };
            let lines = subject((*start.keys).clone(), start.replaced.clone()).lines(true);
            PageEntry { name: start.name.clone(), picture, lines, removal }
        };
        let section = |id| {
            let keys = ruleset.tree.get(id).map_or(json!({}), |node| node.to_json());
            let keys = DraftKeys::course(ruleset, id, &keys);
            keys.map(|keys| subject(keys, None).lines(true)).unwrap_or_default()
        };
        let mut effects = finder.own_effects(None);
        let mut beside = |side: &str, action: &str| {
            let is_there = |start: &mut RuleTemplate| {
                let own = start.keys.as_effect(ruleset).map(|(_, keys)| moment(ruleset, keys));
                matches!((side, own), ("before", Some(Ok(Moment::Before(it))))
                    | ("after", Some(Ok(Moment::After(it)))) if it.name == action)
            };
            Vec::from_iter(effects.extract_if(.., is_there).map(|it| entry(&it)))
        };
        let mut action = |(name, label): (&str, &str)| {
            let sides = [("before", "Before"), ("after", "After")];
            let effects = sides.map(|(side, _)| beside(side, name));
            let additions = [0, 1].map(|index| {
                let (side, title) = sides[index];
                let keys =
                    json!({ "name": format!("{title} “{label}”"), "when": format!("{side} {name}") });
                let keys = DraftKeys::effect(ruleset, None, &keys).ok();
                let blank = subject(keys.filter(|_| effects[index].is_empty())?, None);
                blank.menu_where(|it| it.input == Some(KeyInput::Step))
            });
            LuaAction { label: label.to_owned(), effects, additions }
        };
        let phases = engine.lua_phases().into_iter().map(|(prompt, location, actions)| LuaPhase {
            prompt,
            location,
            actions: actions.into_iter().map(&mut action).collect(),
        });
        let phases = phases.collect();
        let (scoring, mut cards): (Vec<_>, Vec<_>) =
            finder.own().into_iter().partition(|it| matches!(*it.keys, DraftKeys::Rule(_)));
        cards.extend(ruleset.kinds.keys().flat_map(|id| finder.own_effects(Some(id))));
        Self {
            course: COURSE_SECTIONS.map(section),
            phases,
            scoring: scoring.iter().map(entry).collect(),
            new_rule: subject(DraftKeys::Rule(Key::default()), None)
                .menu_where(|it| it.path.len() == 1),
            effects: effects.iter().map(entry).collect(),
            cards: cards.iter().take(MOST_CARDS).map(entry).collect(),
            cards_left_off: cards.len().saturating_sub(MOST_CARDS),
        }
    }
}
