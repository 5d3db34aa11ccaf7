//! The menus of what a match, or a whole rule, is worth.

use serde_json::{Value as Json, json};

use super::keys;
use super::sentence::{COUNTS, POINTS, Writer};

const COUNT_KEYS: [&str; 6] = ["count", "different", "in", "whose", "among", "reach"];
const STEP_KEYS: [&str; 4] = ["times", "table", "from", "cap"];

impl Writer<'_> {
    /// A line for each term of a sum.
    pub fn amounts(&mut self, at: &str, has_match: bool) {
        for (index, term) in self.items(at).iter().enumerate() {
            if has_match || index > 0 {
                self.line(1);
            }
            self.text(match (index, has_match) {
                (0, true) => "it is worth",
                (0, false) => "you get",
                _ => "plus",
            });
            self.amount(term, has_match);
        }
    }

    pub fn amount(&mut self, at: &str, has_match: bool) {
        let (now, key) = (self.get(at), |name: &str| format!("{at}/{name}"));
        let is_plain = |at: &str, steps: &[&str]| {
            self.key_among(at, &["count", "different"]).is_some()
                && self.has_only(at, &[&COUNT_KEYS[..], steps].concat())
        };
        let factor = now.get("times").filter(|it| self.constant(it).is_none());
        if now.is_null() || self.constant(now).is_some() {
            let points = self.number("Points", at, 1, POINTS);
            return self.basis(at, has_match, noun(points));
        } else if !is_plain(at, &STEP_KEYS) || factor.is_some_and(|_| !is_plain(&key("times"), &[]))
        {
            let words = self.probe.number(now).map(|part| self.words(has_match).points(&part));
            return self.basis(at, has_match, &words.unwrap_or_default());
        }
        if now.get("table").is_some() {
            self.table(at, has_match);
        } else if factor.is_some() {
            self.basis(at, has_match, "1 point for each");
        } else {
            let points = self.number("Points", &key("times"), 1, POINTS);
            self.basis(at, has_match, &format!("{} for each", noun(points)));
        }
        self.counted(at, has_match, now.get("table").is_some());
        if factor.is_some() {
            self.text("times the number of");
            self.counted(&key("times"), has_match, true);
        }
        if now.get("cap").is_some() {
            self.text("but at most");
            self.number("Most points", &key("cap"), 0, 1..=24);
        }
    }

    /// "2, 5 points for 3, 4 or more".
    fn table(&mut self, at: &str, has_match: bool) {
        let entries = self.items(&format!("{at}/table"));
        for (step, entry) in entries.iter().enumerate() {
            if self.constant(self.get(entry)).is_some() {
                self.number(&format!("Points for step {}", step + 1), entry, 0, POINTS);
            } else {
                self.text(&format!("the setting {}", self.get(entry).as_str().unwrap_or_default()));
            }
        }
        self.basis(at, has_match, "points for");
        let from = self.number("First step", &format!("{at}/from"), 0, 0..=*COUNTS.end()) as usize;
        let later = Vec::from_iter((1..entries.len()).map(|step| (from + step).to_string()));
        self.text(format!("{} or more", later.join(", ")).trim_start());
    }

    /// The things that the part at a pointer counts, and where.
    pub fn counted(&mut self, at: &str, has_match: bool, many: bool) {
        let source = self.key_among(at, &["count", "different", "all"]).unwrap_or("count");
        let swap = |label, to: &str| {
            self.choice(label, |keys| {
                let things = keys::take(keys, &format!("{at}/{source}"));
                keys::put(keys, &format!("{at}/{to}"), things);
            })
        };
        let before = match source {
            "count" => vec![swap("count each kind only once", "different")],
            "different" => vec![swap("count every one of a kind", "count")],
            _ => Vec::new(),
        };
        if source == "different" {
            self.text("different");
        }
        self.things("Which", &format!("{at}/{source}"), many, before);
        self.scope(at, has_match);
    }

    /// The menu of the ways to work out an amount.
    fn basis(&mut self, at: &str, has_match: bool, label: &str) {
        let (now, key) = (self.get(at), |name: &str| format!("{at}/{name}"));
        let points = [now, &now["times"]]
            .into_iter()
            .find(|it| it.is_number())
            .map_or(json!(1), Json::clone);
        let fresh = self.some_count(has_match);
        let mut count = if self.key_among(at, &["count", "different"]).is_some() {
            now.clone()
        } else {
            fresh.clone()
        };
        keys::clear(&mut count, "", &STEP_KEYS);
        let with = |label, steps: Json| {
            self.choice(label, |keys| {
                keys::put(keys, at, count.clone());
                keys::merge(keys, at, steps);
            })
        };
        let mut choices = vec![
            self.setting("a fixed number of points", at, points.clone()),
            with("points for each of something", json!({ "times": points })),
            with(
                "points from a table, by how many there are",
                json!({ "table": [1, 3, 6], "from": 1 }),
            ),
            with("one number of things times another", json!({ "times": fresh })),
        ];
        if let [_, .., last] = &self.items(&key("table"))[..] {
            let next = self.constant(self.get(last)).map_or(0, |last| last as i64 + 2);
            choices
                .push(self.choice("a step more", |it| keys::push(it, &key("table"), json!(next))));
            choices.push(self.setting("a step fewer", last, Json::Null));
        }
        if now.get("cap").is_some() {
            choices.push(self.setting("with no limit", &key("cap"), Json::Null));
        } else if now.is_object() {
            choices.push(self.setting("up to a limit", &key("cap"), json!(10)));
        }
        let more = self.choice("plus more points…", |keys| {
            keys::put(keys, at, if now.is_null() { points.clone() } else { now.clone() });
            keys::push(keys, "/points", fresh.clone());
        });
        choices.push(more);
        if at != "/points" {
            choices.push(self.setting("leave these points out", at, Json::Null));
        }
        let unmarked = choices.into_iter().filter(|choice| !choice.is_chosen);
        self.menu("How points are worked out", label, unmarked.collect());
    }

    /// A count that is likely to find something in or near the rule's matches.
    pub fn some_count(&self, has_match: bool) -> Json {
        let is_one_card = has_match && self.probe.things(self.get("/each")).is_ok();
        json!({ "count": self.some_thing(0), "among": is_one_card.then_some("touching") })
    }
}

fn noun(points: f64) -> &'static str {
    if points.abs() == 1.0 { "point" } else { "points" }
}
