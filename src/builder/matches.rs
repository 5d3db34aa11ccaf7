//! The menus of a whole rule, and of what it looks for.

use serde_json::{Value as Json, json};

use super::keys;
use super::sentence::{COUNTS, MenuChoice, POINTS, Writer};
use crate::ruleset::pattern::Noun;

/// The keys that make sense for some matches only.
const LOOK_KEYS: [&str; 13] = [
    "each", "of", "with", "size", "kinds", "along", "shape", "turn", "linked", "by", "overlap",
    "when", "to",
];
const RANK_KEYS: [&str; 3] = ["rank", "fewest", "ties"];
/// The most cells along a side of a shape that the menus offer.
const SHAPE_SIDE: usize = 5;

impl Writer<'_> {
    pub fn rule(&mut self) {
        let (has_each, points) = (self.key_among("", &["each"]).is_some(), self.get("/points"));
        let is_ranked = self.key_among("", &["rank"]).is_some();
        let is_flat = points.is_null() || self.constant(points).is_some();
        if is_ranked {
            self.prizes();
        } else if has_each && is_flat {
            self.amount("/points", true);
        }
        self.quantifier();
        if has_each {
            self.look("", is_ranked && is_flat);
            self.conditions("/where", "", true, 1);
        }
        if !has_each || !is_flat {
            self.amounts("/points", has_each);
        }
        if !has_each {
            self.conditions("/where", "if you have", false, 1);
        }
    }

    fn prizes(&mut self) {
        let prizes = self.items("/rank");
        for (place, prize) in prizes.iter().enumerate() {
            if place > 0 {
                self.text("then");
            }
            self.number(&format!("Points for place {}", place + 1), prize, 0, POINTS);
        }
        let mut choices = vec![
            self.choice("points", |_| ()),
            self.choice("points for the next place too", |it| keys::push(it, "/rank", json!(1))),
        ];
        if let [_, .., last] = &prizes[..] {
            choices.push(self.setting("points for one place fewer", last, Json::Null));
        }
        self.menu("Places", "points", choices);
    }

    /// "for each", "for the largest", "for the most".
    fn quantifier(&mut self) {
        let (each, has_each) = (self.some_thing(0), self.key_among("", &["each"]).is_some());
        let points =
            Some(self.get("/points")).filter(|it| it.is_number()).unwrap_or(&json!(3)).clone();
        let rank = Some(self.get("/rank").clone()).filter(|it| !it.is_null());
        let of_matches = |label, new: Json| {
            self.choice(label, |keys| {
                if !has_each {
                    keys::clear(keys, "", &["where", "unless"]);
                    keys::merge(keys, "", json!({ "each": each, "points": points }));
                }
                keys::clear(keys, "", &RANK_KEYS);
                keys::clear(keys, "", &["only"]);
                if new.get("rank").is_some() && rank.is_none() {
                    keys::clear(keys, "", &["points"]);
                }
                keys::merge(keys, "", new);
            })
        };
        let prizes = rank.clone().unwrap_or(json!(5));
        let ties = self.get("/ties");
        let once = self.choice("once", |keys| {
            if has_each {
                *keys =
                    json!({ "name": keys["name"], "points": points, "where": { "count": each } });
            }
        });
        let choices = vec![
            of_matches("for each", json!({})),
            of_matches("for the largest", json!({ "only": "largest" })),
            of_matches("for the smallest", json!({ "only": "smallest" })),
            of_matches("for the best", json!({ "only": "best" })),
            of_matches("for having the most", json!({ "rank": prizes, "ties": ties })),
            of_matches(
                "for having the fewest",
                json!({ "rank": prizes, "ties": ties, "fewest": true }),
            ),
            once,
        ];
        self.menu("How often", "for the worst", choices);
    }

    /// The matches of the part at a pointer, with all that describes them.
    pub fn look(&mut self, at: &str, many: bool) {
        let key = |name: &str| format!("{at}/{name}");
        let (word, of) =
            (self.get(&key("each")).as_str().unwrap_or_default(), self.get(&key("of")));
        let mut choices = self.arrangements(at, many);
        if !choices.iter().any(|choice| choice.is_chosen) {
            self.things("What", &key("each"), many, choices);
            return self.scope(at, false);
        }
        choices.extend(self.each_thing(many, |keys, id| {
            keys::clear(keys, at, &LOOK_KEYS);
            keys::put(keys, &key("each"), id);
        }));
        self.menu("What", word, choices);
        let kinds = |words: [&'static str; 3]| {
            let label = |word| match word {
                "same" => "of one kind",
                "different" => "of different kinds",
                _ => "of any kinds",
            };
            words.map(|word| (json!(word), label(word)))
        };
        match word {
            "region" if at.is_empty() => return self.recipient(),
            "region" => return,
            "pair" => {
                self.text("of one");
                self.things("First card", &key("of"), false, Vec::new());
                self.text("next to one");
                let second = if self.get(&key("with")).is_null() { of } else { &Json::Null };
                self.second_card(&key("with"), second);
            }
            "line" | "group" | "set" => {
                self.text("of");
                self.size(&key("size"), word);
                self.things("Of what", &key("of"), true, Vec::new());
                let words = match word {
                    "line" => ["mixed", "same", "different"],
                    "group" => ["same", "mixed", "different"],
                    _ => ["different", "same", "mixed"],
                };
                if self.probe.things(of).map_or(true, |it| it.classes().count() > 1)
                    || word == "set"
                {
                    self.options("How alike", &key("kinds"), &kinds(words));
                }
            }
            _ => {}
        }
        if word == "line" {
            let along = [
                (json!(["rows", "columns"]), "along a row or column"),
                (json!("rows"), "along a row"),
                (json!("columns"), "along a column"),
                (json!("diagonals"), "along a diagonal"),
                (json!(["rows", "columns", "diagonals"]), "in any direction"),
            ];
            self.options("Which way", &key("along"), &along);
        }
        self.scope(at, false);
        if word == "shape" {
            self.shape(at);
        }
    }

    /// The choices of matches that are more than one thing.
    fn arrangements(&self, at: &str, many: bool) -> Vec<MenuChoice> {
        let (now, regions) = (self.get(at), &self.ruleset.landscape.regions);
        let is_cards = |of: &&Json| {
            self.ruleset.landscape.terrains.is_empty() && self.probe.things(of).is_ok()
        };
        let of = [&now["of"], &now["each"]].into_iter().find(is_cards).unwrap_or(&Json::Null);
        let [first, second] =
            [0, 1].map(|it| if regions.is_empty() { self.some_thing(it) } else { self.anything() });
        let cells = [&first, &second].map(|it| it.as_str().unwrap_or_default()).join(" ");
        let of_regions = regions.iter().map(|(id, region)| {
            let noun = Noun::new(&region.name, None);
            (Noun::new(&format!("whole {}", noun.one), None), json!({ "each": "region", "of": id }))
        });
        let of_cards = [
            ("rows", json!({ "each": "row" })),
            ("columns", json!({ "each": "column" })),
            ("rows or columns", json!({ "each": "row or column" })),
            ("pairs", json!({ "each": "pair", "of": first, "with": second })),
            ("lines", json!({ "each": "line", "of": of, "size": 3 })),
            ("groups", json!({ "each": "group", "of": of })),
            ("sets", json!({ "each": "set", "of": of, "kinds": "same", "size": 3 })),
            ("shapes", json!({ "each": "shape", "shape": cells })),
        ];
        let of_cards = of_cards.map(|(many, keys)| {
            let one = keys["each"].as_str().unwrap_or_default().to_owned();
            (Noun { one, many: many.to_owned() }, keys)
        });
        let choice = |(noun, new): (Noun, Json)| {
            let is_it =
                new["each"] == now["each"] && (new["each"] != "region" || new["of"] == now["of"]);
            self.choice(if many { &noun.many } else { &noun.one }, |keys| {
                if !is_it {
                    keys::clear(keys, at, &LOOK_KEYS);
                    keys::merge(keys, at, new);
                }
            })
        };
        of_regions.chain(of_cards).map(choice).collect()
    }

    /// A pair with no second card is of two of the `first`.
    fn second_card(&mut self, at: &str, first: &Json) {
        if first.is_null() {
            return self.things("Second card", at, false, Vec::new());
        }
        let choices = self.each_thing(false, |keys, id| keys::put(keys, at, id));
        self.menu("Second card", "more of those", choices);
    }

    fn size(&mut self, at: &str, word: &str) {
        let usual = if word == "set" { "all the" } else { "any number of" };
        let exactly = COUNTS.map(|size| (json!(size), size.to_string()));
        let or_more = (2..=6).map(|size| (json!([size, 99]), format!("{size} or more")));
        let sizes: Vec<_> = exactly.chain(or_more).collect();
        let sizes = sizes.iter().map(|(size, label)| (size.clone(), &**label));
        self.options(
            "How many cards",
            at,
            &Vec::from_iter([(Json::Null, usual)].into_iter().chain(sizes)),
        );
    }

    fn recipient(&mut self) {
        let completer = json!({ "when": "completed", "to": "player" });
        let choices = vec![
            self.choice("that you hold", |keys| {
                if keys["to"] == "player" {
                    keys::clear(keys, "", &["when", "to"]);
                }
            }),
            self.choice("that you complete", |keys| keys::merge(keys, "", completer)),
        ];
        self.menu("Whose", "that you hold", choices);
    }

    /// A line of menus for each row of a shape.
    fn shape(&mut self, at: &str) {
        let turns = [
            ("turned", "turned any way"),
            ("mirrored", "turned or mirrored"),
            ("fixed", "as shown"),
        ];
        self.options(
            "Which way",
            &format!("{at}/turn"),
            &turns.map(|(key, label)| (json!(key), label)),
        );
        let (at, depth) = (format!("{at}/shape"), 1 + at.matches("/wh").count());
        let rows =
            self.items(&at).into_iter().map(|row| self.get(&row).as_str().unwrap_or_default());
        let rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().collect()).collect();
        let put = |keys: &mut Json, y: usize, x: usize, cell: Option<&str>| {
            let mut rows = rows.clone();
            rows.resize(rows.len().max(y + 1), Vec::new());
            let end = rows[y].len().min(x + 1);
            rows[y].splice(x..end, cell);
            let rows = rows.iter().filter(|row| !row.is_empty());
            keys::put(keys, &at, rows.map(|row| row.join(" ")).collect());
        };
        for y in 0..SHAPE_SIDE.min(rows.len() + 1).max(rows.len()) {
            let row = rows.get(y).map_or(&[][..], Vec::as_slice);
            self.line(depth);
            for x in 0..SHAPE_SIDE.min(row.len() + 1).max(row.len()) {
                let mut choices = self.each_thing(false, |keys, id| put(keys, y, x, id.as_str()));
                choices.push(self.choice("anything", |keys| put(keys, y, x, Some("."))));
                let Some(cell) = row.get(x) else {
                    self.addition(if x == 0 { "Add a row" } else { "Add a cell" }, choices);
                    continue;
                };
                choices.push(self.choice("leave it out", |keys| put(keys, y, x, None)));
                self.menu(&format!("Row {}, cell {}", y + 1, x + 1), cell, choices);
            }
        }
    }
}
