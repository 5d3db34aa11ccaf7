//! Loads the rules that a scenario asks for, and plays up to the moment that it is about.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::keys::{PlayKeys, Scenario};
use super::variant_id;
use crate::ruleset::{Node, Package, Recipe, Ruleset, Source};
use crate::script::{Engine, PositionReader};
use crate::state::{Action, Journal, Layout, Object, Outcomes, PlaceId, State};
use crate::{Problem, Result, limits};

/// Keeps the rules that earlier scenarios have loaded.
pub(super) struct ScenarioStage {
    ruleset: Arc<Ruleset>,
    loaded: Vec<(Recipe, StagedRules)>,
}

/// One choice of variants and settings.
pub(super) struct StagedRules {
    ruleset: Arc<Ruleset>,
    reader: Option<PositionReader>,
    engines: HashMap<usize, Engine>,
}

impl ScenarioStage {
    pub fn new(ruleset: &Arc<Ruleset>) -> Self {
        Self { ruleset: ruleset.clone(), loaded: Vec::new() }
    }

    /// The base game with the variant that holds a scenario, and whatever else it names.
    pub fn rules(
        &mut self,
        holder: Option<&Source>,
        scenario: &Scenario,
        node: &Node,
    ) -> Result<&mut StagedRules> {
        let mut recipe = Recipe::new(self.ruleset.recipe().ruleset.clone());
        for name in &scenario.variants {
            let named = self.find_variant(name, holder);
            recipe.variants.push(named.map_err(|p| p.at(node.near("variants").location()))?);
        }
        recipe.variants.extend(holder.filter(|holder| !recipe.variants.contains(holder)).cloned());
        for (key, value) in &scenario.settings {
            flatten(key.clone(), value, &mut recipe);
        }
        let known = self.loaded.iter().position(|(loaded, _)| *loaded == recipe);
        let index = known.unwrap_or(self.loaded.len());
        if known.is_none() {
            let ruleset = self.load(recipe.clone())?;
            self.loaded
                .push((recipe, StagedRules { ruleset, reader: None, engines: HashMap::new() }));
        }
        Ok(&mut self.loaded[index].1)
    }

    fn find_variant(&self, name: &str, holder: Option<&Source>) -> Result<Source> {
        let recipe = self.ruleset.recipe();
        match holder.into_iter().chain(&recipe.variants).find(|on| variant_id(on) == name) {
            Some(variant) => Ok(variant.clone()),
            None => Ok(Recipe::new(recipe.ruleset.clone()).with_variant(name)?.variants.remove(0)),
        }
    }

    /// Adds the variants that the recipe's require, and the changed settings that they have.
    fn load(&self, mut recipe: Recipe) -> Result<Arc<Ruleset>> {
        let mut next = 0;
        while let Some(variant) = recipe.variants.get(next) {
            for required in requirements(variant) {
                if !recipe.variants.iter().any(|on| variant_id(on) == required) {
                    recipe.variants.push(self.find_variant(&required, None)?);
                }
            }
            next += 1;
        }
        let ruleset = self.ruleset.adjusted_to(&recipe)?;
        let fixed = recipe.settings.len();
        for (key, value) in &self.ruleset.recipe().settings {
            if ruleset.setting(key).is_some() || has_key(&ruleset.tree, key) {
                recipe.settings.entry(key.clone()).or_insert_with(|| value.clone());
            }
        }
        if recipe.settings.len() == fixed { Ok(ruleset) } else { ruleset.adjusted_to(&recipe) }
    }
}

/// Adds a setting to a recipe. TOML reads a dotted key as tables inside tables.
fn flatten(key: String, value: &Json, recipe: &mut Recipe) {
    match value.as_object() {
        Some(group) => group.iter().for_each(|(k, v)| flatten(format!("{key}.{k}"), v, recipe)),
        None => drop(recipe.settings.insert(key, value.clone())),
    }
}

fn has_key(tree: &Node, path: &str) -> bool {
    path.split('.').try_fold(tree, Node::get).is_some()
}

/// The ids of the variants that one needs. If it cannot be read, loading it will say why.
fn requirements(variant: &Source) -> Vec<String> {
    let tree = Package::of_variant(variant).tree().ok();
    tree.and_then(|tree| tree.get("requires")?.decode().ok()).unwrap_or_default()
}

impl StagedRules {
    /// The game after a scenario's actions.
    pub fn play(&mut self, scenario: &Scenario, node: &Node) -> Result<(Engine, State)> {
        let (engine, mut state, mut outcomes) = match &scenario.position {
            Some(position) => self.read(position, node)?,
            None => self.set_up(scenario, node)?,
        };
        following(&engine, &mut outcomes, || {
            super::table::lay_out(&engine, &mut state, scenario, node)
        })?;
        if scenario.play.len() > limits::ACTIONS as usize {
            return Err(Problem::new(format!(
                "this is over the limit of {} actions",
                limits::ACTIONS
            )));
        }
        for (step, node) in scenario.play.iter().zip(node.near("play").items()) {
            let played = match step {
                PlayKeys::Stack { next } => state.stack(next),
                PlayKeys::Action(name) => {
                    find_action(&engine, &mut state, name).and_then(|action| {
                        following(&engine, &mut outcomes, || engine.apply(&mut state, &action))
                    })
                }
            };
            played.map_err(|problem| problem.moved_to(node.location()))?;
        }
        Ok((engine, state))
    }

    fn read(&mut self, position: &Json, node: &Node) -> Result<(Engine, State, Option<Outcomes>)> {
        let stray = ["players", "seed", "piles", "drawn", "rolls"]
            .into_iter()
            .find_map(|key| node.get(key));
        if let Some(stray) = stray {
            return Err(Problem::new("this is for a new game, but the scenario has a position")
                .with_help("leave out one or the other")
                .at(stray.key_location()));
        }
        let reader = match &mut self.reader {
            Some(reader) => reader,
            gap => gap.insert(PositionReader::new(self.ruleset.clone())?),
        };
        let read = reader.read(position);
        let (engine, state) = read.map_err(|p| p.moved_to(node.near("position").key_location()))?;
        Ok((engine, state, None))
    }

    fn set_up(
        &mut self,
        scenario: &Scenario,
        node: &Node,
    ) -> Result<(Engine, State, Option<Outcomes>)> {
        let players = scenario.players.unwrap_or(*self.ruleset.players().start());
        let engine = match self.engines.get(&players) {
            Some(engine) => engine.clone(),
            None => Engine::new(self.ruleset.clone(), players)?,
        };
        self.engines.insert(players, engine.clone());
        let mut state = engine.bare_state(scenario.seed.unwrap_or(1));
        fill_piles(&mut state, scenario, node.near("piles"))?;
        let mut outcomes = Some(outcomes(&state.layout, scenario, node)?);
        following(&engine, &mut outcomes, || engine.set_up(&mut state))?;
        Ok((engine, state, outcomes))
    }
}

fn find_pile(layout: &Layout, key: &str, table: &Node) -> Result<PlaceId> {
    let piles = || layout.place_ids().filter(|&place| layout.rule(place).pile().is_some());
    piles().find(|&pile| layout.place_key(pile) == key).ok_or_else(|| {
        let known = piles().map(|pile| layout.place_key(pile));
        Problem::unknown("pile", key, known).at(table.near(key).key_location())
    })
}

fn fill_piles(state: &mut State, scenario: &Scenario, table: &Node) -> Result<()> {
    let layout = state.layout.clone();
    for (key, ids) in &scenario.piles {
        let pile = find_pile(&layout, key, table)?;
        state.contents(pile).collect::<Vec<_>>().into_iter().for_each(|at| state.remove(at));
        for (id, node) in ids.iter().zip(table.near(key).items()).rev() {
            let unknown = || Problem::unknown("card or tile", id, layout.ruleset.kinds.keys());
            let kind = layout.find_kind(id).ok_or_else(|| unknown().at(node.location()))?;
            let item = state.create(kind)?;
            state.move_item(item, Object::Place(pile))?;
        }
    }
    Ok(())
}

fn outcomes(layout: &Layout, scenario: &Scenario, node: &Node) -> Result<Outcomes> {
    let mut drawn = vec![Default::default(); layout.place_ids().count()];
    for (key, kinds) in &scenario.drawn {
        drawn[usize::from(find_pile(layout, key, node.near("drawn"))?)] =
            kinds.iter().cloned().collect();
    }
    Ok(Outcomes { drawn, rolls: scenario.rolls.iter().copied().collect() })
}

/// Runs rules whose chance follows `outcomes`, if there are any.
fn following(
    engine: &Engine,
    outcomes: &mut Option<Outcomes>,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let Some(outcomes) = outcomes else { return work() };
    let mut journal = Journal { outcomes: std::mem::take(outcomes), ..Journal::default() };
    let result = engine.recording(&mut journal, work);
    *outcomes = journal.outcomes;
    result
}

/// The legal action that is written like this, or the reason that there is none.
pub(super) fn find_action(engine: &Engine, state: &mut State, written: &str) -> Result<Action> {
    let is_meant = |action: &&Action| action_name(engine, state, action) == written;
    if let Some(action) = state.legal_actions().iter().find(is_meant) {
        return Ok(action.clone());
    }
    if let Some(words) = written.strip_prefix(Action::BY_HAND).and_then(|it| it.strip_prefix(' ')) {
        return Ok(Action::from_hand_words(words));
    }
    let (name, target) =
        written.split_once(' ').map_or((written, None), |(name, target)| (name, Some(target)));
    engine.find_action(state, name, target)?.map_err(|refusal| {
        let hint = Problem::unknown("action", written, legal_names(engine, state));
        match (refusal.help(), hint.help()) {
            (None, Some(hint)) => refusal.with_help(hint),
            _ => refusal,
        }
    })
}

fn action_name(engine: &Engine, state: &State, action: &Action) -> String {
    let name = engine.action_name(action);
    let target = state.target_key(&action.target);
    target.map_or_else(|| name.to_owned(), |target| format!("{name} {target}"))
}

/// The legal actions, as a scenario writes them.
pub(super) fn legal_names(engine: &Engine, state: &State) -> Vec<String> {
    state.legal_actions().iter().map(|action| action_name(engine, state, action)).collect()
}
