//! The menus of what a match, or a player, must have.

use serde_json::{Value as Json, json};

use super::keys;
use super::sentence::{COUNTS, MenuChoice, Writer};

const BOUNDS: [(&str, &str); 3] =
    [("at_least", "at least"), ("exactly", "exactly"), ("at_most", "at most")];
const BOUND_KEYS: [&str; 3] = [BOUNDS[0].0, BOUNDS[1].0, BOUNDS[2].0];
const SCOPE_KEYS: [&str; 4] = ["in", "whose", "among", "reach"];

impl Writer<'_> {
    /// A line for each condition of a list, the first after the words `opening`.
    pub fn conditions(&mut self, at: &str, opening: &str, has_match: bool, depth: usize) {
        let items = self.items(at);
        for (index, item) in items.iter().enumerate() {
            // A match's one condition carries its sentence on.
            if !has_match || index > 0 {
                self.line(depth);
            }
            match (index, opening) {
                (0, "") => {}
                (0, _) => self.text(opening),
                _ => self.text("and"),
            }
            self.condition(item, has_match, depth);
        }
        let kinds = self.kinds_of_condition(at, has_match);
        let add = |(label, new): (&str, Json)| self.choice(label, |keys| keys::push(keys, at, new));
        let choices = kinds.into_iter().map(add).collect();
        if !has_match {
            self.line(depth);
        }
        self.addition(if has_match { "Only if…" } else { "Add a condition" }, choices);
    }

    fn kinds_of_condition(&self, at: &str, has_match: bool) -> Vec<(&'static str, Json)> {
        let thing = self.some_thing(0);
        if !has_match {
            return vec![("something more", json!({ "each": thing }))];
        }
        let (list, _) = at.split_at(at.rfind("/where").unwrap_or_default());
        let each = self.get(&format!("{list}/each"));
        let among = self.probe.things(each).is_ok().then_some("touching");
        let mut kinds = vec![
            ("with some of…", json!({ "count": thing, "among": among })),
            ("with none of…", json!({ "count": thing, "among": among, "exactly": 0 })),
            ("with nothing but…", json!({ "all": thing, "among": among })),
        ];
        if each == "region" {
            kinds.push(("that is complete", json!("complete")));
        } else if among.is_none() {
            kinds.push(("whose cards are all different", json!({ "all": "different" })));
            kinds.push(("whose cards are all the same", json!({ "all": "same" })));
            kinds.push(("that is full", json!("complete")));
        }
        kinds
            .extend([("on the edge", json!("on the edge")), ("in a corner", json!("in a corner"))]);
        kinds
    }

    fn condition(&mut self, at: &str, has_match: bool, depth: usize) {
        let is_count = self.key_among(at, &["count", "different"]).is_some()
            && self.has_only(at, &[&["count", "different"][..], &SCOPE_KEYS, &BOUND_KEYS].concat());
        let is_each = !has_match && self.key_among(at, &["each"]).is_some();
        let is_all = self.probe.things(&self.get(at)["all"]).is_ok()
            && self.has_only(at, &[&["all"][..], &SCOPE_KEYS].concat());
        let others = self.other_conditions(at, has_match);
        let bounds = BOUND_KEYS.iter().filter(|key| self.get(at).get(key).is_some()).count();
        if (is_count || is_each) && bounds <= 1 && self.get(at).get("points").is_none() {
            let many = self.bound(at, has_match, others) != 1.0;
            if is_count {
                return self.counted(at, has_match, many);
            }
            self.look(at, many);
            self.conditions(&format!("{at}/where"), "", true, depth + 1);
        } else if is_all {
            self.menu("Condition", "with nothing but", unmarked(others));
            self.counted(at, has_match, true);
        } else {
            let words = self.words(has_match);
            let words = self.probe.condition(self.get(at)).map(|part| words.clause(&part));
            self.menu("Condition", &words.unwrap_or_default(), others);
        }
    }

    /// The choices of another condition in this one's place, or of none.
    fn other_conditions(&self, at: &str, has_match: bool) -> Vec<MenuChoice> {
        let kinds = if has_match { self.kinds_of_condition(at, true) } else { Vec::new() };
        let all = kinds.into_iter().chain([("leave this condition out", Json::Null)]);
        all.map(|(label, new)| self.setting(label, at, new)).collect()
    }

    /// "with at least 2". It gives the number.
    fn bound(&mut self, at: &str, has_match: bool, others: Vec<MenuChoice>) -> f64 {
        let key = self.key_among(at, &BOUND_KEYS).unwrap_or(BOUND_KEYS[0]);
        let number = self.get(at).get(key).cloned().unwrap_or(json!(1));
        let choice = |(new, label): (&str, &str)| {
            let label = format!("{}{label}", if has_match { "with " } else { "" });
            self.choice(&label, |keys| {
                if new != key {
                    keys::clear(keys, at, &BOUND_KEYS);
                    keys::put(keys, &format!("{at}/{new}"), number.clone());
                }
            })
        };
        let choices = BOUNDS.map(choice).into_iter().chain(unmarked(others)).collect();
        self.menu("Condition", "", choices);
        self.number("How many", &format!("{at}/{key}"), 1, 0..=*COUNTS.end())
    }
}

fn unmarked(choices: Vec<MenuChoice>) -> Vec<MenuChoice> {
    choices.into_iter().filter(|choice| !choice.is_chosen).collect()
}
