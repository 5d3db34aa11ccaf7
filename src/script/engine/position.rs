//! Lets a ruleset set up a game from a position, whose shape only the ruleset knows.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use serde_json::Value as Json;

use super::Engine;
use crate::ruleset::Ruleset;
use crate::script::context::Listing;
use crate::script::context::{Argument, Mode};
use crate::script::fault::shortened;
use crate::script::json;
use crate::script::program::{Rule, RuleHook};
use crate::state::{Object, State};
use crate::{Problem, Result};

/// Reads positions under one ruleset, for any number of players.
#[derive(Debug)]
pub struct PositionReader {
    first: Engine,
    shape: Json,
    engines: HashMap<usize, Engine>,
}

impl PositionReader {
    /// Fails if the ruleset is broken, or does not read positions.
    pub fn new(ruleset: Arc<Ruleset>) -> Result<Self> {
        let players = *ruleset.players().start();
        let first = Engine::new(ruleset, players)?;
        let context = &first.context;
        reader(&first)?;
        let shape = context.program()?.hook(RuleHook::PositionShape);
        let shape = shape
            .map_or(Ok(Json::Null), |rule| context.run(rule, Mode::Look, &[], json::from_lua))?;
        Ok(Self { engines: HashMap::from([(players, first.clone())]), first, shape })
    }

    /// The game that a position describes, and an engine for it.
    pub fn read(&mut self, position: &Json) -> Result<(Engine, State)> {
        check_shape(&self.shape, position, "the position")?;
        let players = self.count_players(position)?;
        let engine = match self.engines.entry(players) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(gap) => {
                gap.insert(Engine::for_any_players(self.first.ruleset().clone(), players)?).clone()
            }
        };
        let mut state = engine.bare_state(0);
        engine.on(&mut state, |context| {
            let data =
                context.vm.lua.create_registry_value(json::to_lua(&context.vm.lua, position)?)?;
            let arguments = [Argument::Object(Object::Game), Argument::Stored(&data)];
            context.interruption_slot.set(0);
            let refusal = context.run(reader(&engine)?, Mode::Arrange, &arguments, |reason| {
                Ok(reason.text().map(|reason| Problem::new(shortened(reason))))
            })?;
            refusal.map_or_else(|| context.advance(Listing::All), Err)
        })?;
        Ok((engine, state))
    }

    fn count_players(&self, position: &Json) -> Result<usize> {
        let (context, allowed) = (&self.first.context, self.first.ruleset().players());
        let Some(rule) = context.program()?.hook(RuleHook::PositionPlayers) else {
            return Ok(*allowed.start());
        };
        let data =
            context.vm.lua.create_registry_value(json::to_lua(&context.vm.lua, position)?)?;
        let count = context
            .run(rule, Mode::Look, &[Argument::Stored(&data)], |count| Ok(count.number()))?;
        let most = *allowed.end();
        let count =
            count.filter(|count| count.fract() == 0.0 && (1.0..=most as f64).contains(count));
        count
            .map(|count| count as usize)
            .ok_or_else(|| Problem::new(format!("a position has 1 to {most} players")))
    }
}

impl Engine {
    /// What the ruleset reports about a position beside its scores.
    pub fn facts(&self, state: &State) -> Result<Json> {
        let none = || Json::Object(Default::default());
        let Some(rule) = self.context.program()?.hook(RuleHook::Facts) else { return Ok(none()) };
        let arguments = [Argument::Object(Object::Game)];
        self.on(&mut state.clone(), |context| {
            context.run(rule, Mode::Look, &arguments, json::from_lua)
        })
    }
}

fn reader(engine: &Engine) -> Result<&Rule> {
    engine.context.program()?.hook(RuleHook::ReadPosition).ok_or_else(|| {
        Problem::new(format!("{} does not read positions", engine.ruleset().name()))
            .with_help("write function rules.read_position(game, position)")
    })
}

/// A shape is "text", "whole", "number" or "switch"; a list of one shape; or a table of shapes by
/// key, where a key that ends in "?" may be left out. Anything else allows any value.
fn check_shape(shape: &Json, value: &Json, path: &str) -> Result<()> {
    let expected = match (shape, value) {
        (Json::Array(shapes), Json::Array(items)) => {
            let mut pairs = items.iter().zip(1..).filter_map(|item| Some((shapes.first()?, item)));
            return pairs.try_for_each(|(shape, (item, n))| {
                check_shape(shape, item, &format!("item {n} of {path}"))
            });
        }
        (Json::Object(shapes), Json::Object(entries)) => {
            let known = || shapes.keys().map(|key| key.trim_end_matches('?'));
            if let Some(key) = entries.keys().find(|key| !known().any(|known| known == *key)) {
                return Err(Problem::unknown("key", key, known()).during(format!("in {path}")));
            }
            return shapes.iter().zip(known()).try_for_each(
                |((written, shape), key)| match entries.get(key) {
                    None | Some(Json::Null) if written != key => Ok(()),
                    None => Err(Problem::new(format!("{path} has no \"{key}\""))),
                    Some(value) if path == "the position" => {
                        check_shape(shape, value, &format!("\"{key}\""))
                    }
                    Some(value) => check_shape(shape, value, &format!("\"{key}\" in {path}")),
                },
            );
        }
        (Json::Array(_), _) => "a list",
        (Json::Object(_), _) => "a table of keys and values",
        _ if shape == "text" && !value.is_string() => "text in quotes",
        _ if shape == "whole" && value.as_f64().is_none_or(|n| n.fract() != 0.0) => {
            "a whole number"
        }
        _ if shape == "number" && !value.is_number() => "a number",
        _ if shape == "switch" && !value.is_boolean() => "true or false",
        _ => return Ok(()),
    };
    Err(Problem::new(format!("{path} should be {expected}")))
}
