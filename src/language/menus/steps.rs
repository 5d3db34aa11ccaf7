//! The steps that a menu offers.

use serde_json::{Value as Json, json};

use super::{Alternative, KeyInput, Offered, Vocabulary};
use crate::language::syntax::{Fact, StepKeys, Syntax};

/// The step that keeps a new list from being empty.
pub(crate) fn placeholder() -> Json {
    json!({ "note": "do nothing" })
}

/// The heading under which a step is offered in place of `now`. One that builds on that has none.
pub(crate) fn step_topic(step: &Json, now: &Json) -> &'static str {
    const TOPICS: [(&str, &[&str]); 6] = [
        ("Words", &["note"]),
        ("Choices", &["choose", "put", "either", "may"]),
        ("Points", &["score", "award", "gain", "pay", "set", "roll", "find"]),
        ("Several steps", &["if", "do", "for_each", "repeat", "while"]),
        ("Order of play", &["another_turn", "next", "order", "drop_out", "finish", "end"]),
        ("Phases and Lua", &["go", "call"]),
    ];
    if !now.is_null() && around(now).iter().any(|it| it.1 == *step) {
        return "";
    }
    let topic = TOPICS.iter().find(|(_, keys)| keys.iter().any(|key| step.get(key).is_some()));
    topic.map_or("Cards", |it| it.0)
}

/// The ways to build on a step.
fn around(step: &Json) -> Vec<(&'static str, Json)> {
    let mut by_all = step.clone();
    by_all["by"] = "everyone".into();
    let by_all = (by_all != *step).then_some(("have each player do it", by_all));
    let wrapped = [
        ("make it optional", json!({ "may": step })),
        ("do it several times", json!({ "repeat": 2, "steps": step })),
        ("put it in a group of steps", json!({ "do": step })),
    ];
    by_all.into_iter().chain(wrapped).collect()
}

impl Offered for StepKeys {
    const INPUT: KeyInput = KeyInput::Step;

    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        let mut steps: Vec<Self> = game.examples(&plain_steps());
        // The course of a game of steps has no other phase to go on with.
        let has_phases = !game.is_of_course || !game.ruleset.scripts.is_empty();
        steps.retain(|step| has_phases || step.write().get("go").is_none());
        // Later steps may name this one.
        for step in steps.iter_mut().filter(|step| step.id.is_given()) {
            step.id = now.and_then(|now| now.id.given()).unwrap_or(&step.id).clone();
        }
        let mut all = game.words(|words| {
            let worded = |it: Self| {
                Alternative::new(words.step_alone(&it.clone().into(), game.is_of_other), it)
            };
            Vec::from_iter(steps.into_iter().map(worded))
        });
        let blank = placeholder();
        let lists = [
            ("do one of several things…", json!({ "either": [{ "do": blank }, { "do": blank }] })),
            ("you may…", json!({ "may": blank })),
            ("if…", json!({ "if": { "count": "$thing" }, "then": blank })),
            ("each player in turn…", json!({ "by": "everyone", "do": blank })),
            ("each other player in turn…", json!({ "by": "others", "do": blank })),
            ("several times…", json!({ "repeat": 2, "steps": blank })),
            (
                "each player, several times…",
                json!({ "by": "everyone", "repeat": 2, "steps": blank }),
            ),
            ("for each card…", json!({ "id": "$new", "for_each": "cards", "steps": blank })),
            ("a group of steps…", json!({ "do": blank })),
            ("a sentence of my own…", json!({ "note": "Type your words here." })),
        ];
        for (label, step) in lists.into_iter().chain(now.iter().flat_map(|it| around(&it.write())))
        {
            let examples = game.examples(&json!([step]));
            all.extend(examples.into_iter().map(|it| Alternative::new(label, it)));
        }
        all
    }
}

fn plain_steps() -> Json {
    let any_card = json!(["cards", "face-down cards"]);
    let full = json!({ "count": "same kind", "among": "column", "at_least": 2 });
    let choices = json!([
        { "id": "$new", "choose": "cards" },
        { "id": "$new", "choose": "face-down cards" },
        { "id": "$new", "choose": "cards", "in": "$pile" },
        { "id": "$new", "choose": "cards", "in": "$open" },
        { "id": "$new", "choose": "cards", "in": "$pile", "by": "everyone" },
        { "id": "$new", "choose": "$several" },
        { "id": "$new", "choose": "player" },
        { "id": "$new", "choose": "number", "up_to": 3 },
        { "put": "$step", "to": "$grid" },
        { "put": "$step", "on": any_card, "in": "$grid", "replaced": "$open" },
        { "put": "card", "from": "$pile", "to": "$grid" },
        { "put": "card", "from": "$open", "on": any_card, "in": "$grid", "replaced": "$open" },
    ]);
    let cards = json!([
        { "id": "$drawn", "draw": 1, "from": "$deck", "to": "$pile" },
        { "id": "$drawn", "draw": 1, "from": "$deck", "to": "$open" },
        { "move": "$step", "to": "$pile" },
        { "move": "$step", "to": "$open" },
        { "reveal": "$step", "to": "me" },
        { "reveal": "$step" },
        { "hide": "$step" },
        { "swap": "$step", "with": "$earlier" },
        { "remove": "$step" },
        { "by": "everyone", "draw": 5, "from": "$deck", "to": "$pile" },
        { "by": "everyone", "fill": "$grid", "from": "$deck", "face": "down" },
        { "fill": "$pile", "from": "$deck", "up_to": 3 },
        { "fill": "$open", "from": "$deck", "up_to": 3 },
        { "fill": "$grid", "from": "$deck" },
        { "by": "everyone", "reveal": "face-down cards", "in": "$grid" },
        { "move": "cards", "in": "$pile", "to": "$open" },
        { "move": "cards", "in": "$grid", "where": full, "to": "$open" },
        { "move": "pieces", "region": "$region", "to": "home" },
        { "pass": "$pile" },
        { "gather": "everything" },
        { "shuffle": "$deck" },
        { "id": "$new", "create": "$kind", "to": "$pile" },
    ]);
    let others = json!([
        { "score": 1 },
        { "by": "everyone", "award": "$called" },
        { "award": "$called" },
        { "gain": 1, "of": "$variable" },
        { "pay": 1, "of": "$variable" },
        { "gain": { "field": "$number", "in": "$grid" }, "of": "$variable" },
        { "pay": { "field": "$number", "in": "$step" }, "of": "$variable" },
        { "set": 0, "of": "$variable" },
        { "id": "$new", "roll": "number" },
        { "id": "$new", "find": "player", "highest": Fact::Points.word() },
        { "id": "$new", "find": "cards", "highest": { "field": "$number" } },
        { "another_turn": 1 },
        { "next": "me" },
        { "order": "rotated" },
        { "drop_out": "round" },
        { "finish": "turn" },
        { "end": "after this round" },
        { "while": { "count": "cards", "in": "$pile", "less_than": 3 }, "steps": { "draw": 1, "from": "$deck", "to": "$pile" } },
        { "go": "$phase" },
        { "call": "$rule" },
    ]);
    [choices, cards, others].iter().filter_map(Json::as_array).flatten().cloned().collect()
}
