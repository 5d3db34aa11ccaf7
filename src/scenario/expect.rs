//! Compares a game with what a scenario expects of it.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::keys::{Expected, Scenario};
use super::stage::{find_action, legal_names};
use crate::files::Origin;
use crate::ruleset::Node;
use crate::script::Engine;
use crate::state::{State, Value};
use crate::{Problem, Result};

const ADVICE: &str = "if the rules changed on purpose, change this too";

/// The values that are not as expected: each where it is written, with what was found and in words.
#[derive(Default)]
pub(super) struct Misses(pub Vec<(Origin, Json, Problem)>);

impl Misses {
    fn compare(
        &mut self,
        what: &str,
        found: impl Serialize,
        expected: impl Serialize,
        node: &Node,
    ) {
        let (found, expected) = (json!(found), json!(expected));
        if found != expected {
            let problem = node.problem(format!("{what} should be {expected}, but is {found}"));
            self.0.push((node.origin.clone(), found, problem.with_help(ADVICE)));
        }
    }
}

/// Notes each value that differs, and fails at anything else. `node` is the `expect` table.
pub(super) fn check(
    played: Result<(Engine, State)>,
    Scenario { expect, .. }: &Scenario,
    node: &Node,
    misses: &mut Misses,
) -> Result<()> {
    if node.keys().next().is_none() {
        return Err(node.problem("this scenario expects nothing").with_help("add scores = […]"));
    }
    if let Some(words) = &expect.error {
        return check_error(played.err(), words, node);
    }
    let (engine, mut state) = played?;
    check_scores(&engine, &state, expect, node.near("scores"), misses)?;
    check_facts(&engine, &state, expect, node.near("facts"), misses)?;
    for (key, expected) in &expect.variables {
        let node = node.near("variables").near(key);
        let found =
            super::table::read_variable(&state, key).map_err(|it| it.at(node.key_location()))?;
        let words = |value| state.describe(&value, None);
        if found != Value::from_json(Some(expected)) && *expected != words(found.clone()) {
            let message = format!("\"{key}\" should be {expected}, but is \"{}\"", words(found));
            return Err(node.problem(message).with_help(ADVICE));
        }
    }
    if let Some(finished) = expect.finished {
        misses.compare("finished", state.is_over(), finished, node.near("finished"));
    }
    if let Some(seat) = expect.to_act {
        let acting = state.seat_to_act().map_or(json!("nobody"), |seat| json!(seat + 1));
        misses.compare("the player to act", acting, seat, node.near("to_act"));
    }
    check_actions(&engine, &mut state, expect, node)?;
    if let Some(mut winners) = expect.winners.clone() {
        state.flow.over = true;
        winners.sort_unstable();
        let found: Vec<_> = engine.standings(&state)?.winners.iter().map(|seat| seat + 1).collect();
        misses.compare("the list of winners", found, winners, node.near("winners"));
    }
    Ok(())
}

fn check_error(error: Option<Problem>, words: &str, node: &Node) -> Result<()> {
    if let Some((_, other)) = node.entries().find(|(key, _)| *key != "error") {
        return Err(other.problem("a scenario that expects an error can expect nothing else"));
    }
    let found = match error {
        Some(error) if error.message().contains(words) => return Ok(()),
        Some(error) => format!("the error is: {}", error.message()),
        None => "there is none".to_owned(),
    };
    Err(node.near("error").problem(format!("there should be an error \"{words}\", but {found}")))
}

fn check_scores(
    engine: &Engine,
    state: &State,
    expect: &Expected,
    list: &Node,
    misses: &mut Misses,
) -> Result<()> {
    let scores = engine.standings(state)?.scores(engine.ruleset());
    for (seat, (expected, node)) in expect.scores.iter().zip(list.items()).enumerate() {
        let absent = || node.problem(format!("there is no player {}", seat + 1));
        let score = scores.get(seat).ok_or_else(absent)?;
        for (category, points) in expected {
            let node = node.near(category);
            let total = (category == "total").then_some(&score.total);
            let found = score.categories.get(category).or(total).ok_or_else(|| {
                let known = score.categories.keys().map(String::as_str).chain(["total"]);
                Problem::unknown("category", category, known).at(node.key_location())
            })?;
            misses.compare(&format!("\"{category}\" of player {}", seat + 1), found, points, node);
        }
    }
    Ok(())
}

fn check_facts(
    engine: &Engine,
    state: &State,
    expect: &Expected,
    table: &Node,
    misses: &mut Misses,
) -> Result<()> {
    if expect.facts.is_empty() {
        return Ok(());
    }
    let facts = engine.facts(state)?;
    for (name, expected) in &expect.facts {
        let node = table.near(name);
        let found = facts.get(name).ok_or_else(|| {
            let known = facts.as_object().into_iter().flat_map(|facts| facts.keys());
            Problem::unknown("fact", name, known).at(node.key_location())
        })?;
        misses.compare(&format!("\"{name}\""), found, expected, node);
    }
    Ok(())
}

fn check_actions(engine: &Engine, state: &mut State, expect: &Expected, node: &Node) -> Result<()> {
    let mut listed = Vec::new();
    let legal = expect.legal.as_deref().unwrap_or_default();
    for (key, names) in [("legal", legal), ("allowed", &expect.allowed)] {
        for (name, node) in names.iter().zip(node.near(key).items()) {
            let blame = |problem: Problem| {
                problem.during(format!("\"{name}\" should be legal")).moved_to(node.location())
            };
            listed.push(find_action(engine, state, name).map_err(blame)?);
        }
    }
    for (name, node) in expect.refused.iter().zip(node.near("refused").items()) {
        if find_action(engine, state, name).is_ok() {
            let message = format!("\"{name}\" should be refused, but is legal");
            return Err(node.problem(message).with_help(ADVICE));
        }
    }
    let mut all = state.legal_actions().iter().zip(legal_names(engine, state));
    match all.find(|(action, _)| expect.legal.is_some() && !listed.contains(action)) {
        Some((_, name)) => {
            Err(node.near("legal").problem(format!("\"{name}\" is legal too")).with_help(ADVICE))
        }
        None => Ok(()),
    }
}
