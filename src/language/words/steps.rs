//! The words for the steps of an effect.

use super::amount::Unit;
use super::phrase::say;
use super::term::Term;
use super::{Noun, Phrase, Words};
use crate::language::pattern::Whose;
use crate::language::syntax::{
    ChooseKeys, CounterKeys, DeedKeys, DestinationKeys, HowSoon, Key, NumberKeys, ScopeKeys,
    StepKeys, StepList, StepName, ThingsKeys,
};
use crate::ruleset::title;

/// Steps that are longer than this many letters in all become a list.
const LONG: usize = 150;

impl<'a> Words<'a> {
    /// Some steps. Unless they become a list, `comma` goes before them.
    pub(super) fn steps(self, list: &'a StepList, comma: &str) -> Phrase {
        self.run_of_steps(list, comma, ", then")
    }

    fn run_of_steps(self, list: &'a StepList, comma: &str, between: &str) -> Phrase {
        let mut items = Vec::from_iter(list.items().map(|key| self.step(key)));
        let is_long = items.iter().map(Phrase::length).sum::<usize>() > LONG
            || items.iter().any(Phrase::has_lines);
        if !self.has_own_words {
            items.push(Phrase::gap(list.get().map_or(list.id, |steps| steps.end())));
        } else if items.len() == 1 || !is_long {
            return say![comma, Phrase::joined(items, between)];
        }
        Phrase::bulleted(items)
    }

    pub fn step(self, key: &'a Key<StepKeys>) -> Phrase {
        let Some(step) = key.get() else { return Phrase::default() };
        let by = step.by.text().filter(|&by| Whose::named(by) != Some(Whose::Mine));
        let words = match (by, step.deed()) {
            (None, _) => self.deed(step, false),
            (Some(by), deed) => {
                let is_choice = matches!(deed, Some(DeedKeys::Choose(_)));
                let is_several = matches!(Whose::named(by), Some(Whose::Others | Whose::Everyone));
                let how = is_several.then_some(if is_choice { "at once" } else { "in turn" });
                let (who, words) = (
                    self.players(&step.by, "each other player"),
                    Self { is_of_other: true, ..self },
                );
                match deed {
                    Some(DeedKeys::May(_)) => say![who, how, words.deed(step, true)],
                    _ => say![who, how, "must", words.deed(step, true)],
                }
            }
        };
        words.of(key.id)
    }

    /// What a step does, as an order. With `has_subject`, the words for who does it come before.
    pub(super) fn deed(self, step: &'a StepKeys, has_subject: bool) -> Phrase {
        let Some(deed) = step.deed() else { return Phrase::default() };
        let name = |key: &Key<StepName>| {
            Phrase::from(key.text().map(|id| self.remembered(id).unwrap_or(id))).of(key.id)
        };
        let otherwise = |steps: &'a StepList, words: &str| {
            steps.given().map(|it| say![words, self.steps(it, ",")])
        };
        let quoted = |id: Option<&str>, key| {
            Phrase::from(format!("“{}”", title(id.unwrap_or_default()).to_lowercase())).of(key)
        };
        let nobody = Key::default();
        match deed {
            DeedKeys::Choose(it) => self.choice(it),
            DeedKeys::Put(it) => {
                say!["put", name(&it.thing), "in a free place of", self.site(&it.to, &nobody)]
            }
            DeedKeys::Move(it) => {
                say!["move", self.every(&it.things, &it.scope), self.destination(&it.destination)]
            }
            DeedKeys::Swap(it) => say!["swap", name(&it.first), "with", name(&it.second)],
            DeedKeys::Remove(it) => {
                say!["take", self.every(&it.things, &it.scope), "out of the game"]
            }
            DeedKeys::Draw(it) => {
                let cards = self.so_many(&it.number, &Noun::new("card", None), 0);
                say![
                    "draw",
                    cards,
                    "from",
                    self.site(&it.from, &it.whose),
                    self.destination(&it.destination)
                ]
            }
            DeedKeys::Create(it) => {
                let kind = ThingsKeys::Name(it.kind.text().unwrap_or_default().to_owned());
                say![
                    "add a new",
                    self.things(&kind.into(), false).of(it.kind.id),
                    self.destination(&it.destination)
                ]
            }
            DeedKeys::Reveal(it) => match it.to.text().map(Whose::named) {
                None => say!["turn", self.every(&it.things, &it.scope), "face up"],
                Some(Some(Whose::Mine)) => say!["look at", self.every(&it.things, &it.scope)],
                Some(_) => say![
                    "show",
                    self.every(&it.things, &it.scope),
                    "to",
                    self.players(&it.to, "each other player")
                ],
            },
            DeedKeys::Hide(it) => say!["turn", self.every(&it.things, &it.scope), "face down"],
            DeedKeys::Shuffle(it) => say!["shuffle", self.site(&it.pile, &nobody)],
            DeedKeys::Roll(it) if it.dice.things().text() == Some("number") => {
                let die = Phrase::from("a die").of(it.dice.id);
                say!["roll", die, "with", self.quantity(&self.term_or(&it.sides, 6.0)), "sides"]
            }
            DeedKeys::Roll(it) => {
                let dice = say!["each", self.things(&it.dice.things(), false)];
                say!["roll", self.selected(dice, &it.scope, false)]
            }
            DeedKeys::Gain(it) => {
                match self.term(&it.number).constant().filter(|&number| number < 0.0) {
                    Some(number) => say![
                        "lose",
                        self.counter(&it.counter, |unit| unit.times(-number, it.number.id))
                    ],
                    None => say![
                        "gain",
                        self.counter(&it.counter, |unit| self.amount(&self.term(&it.number), unit))
                    ],
                }
            }
            DeedKeys::Pay(it) => {
                let to = it.to.given().map(|to| say!["to", self.players(to, "each other player")]);
                say![
                    "pay",
                    self.counter(&it.counter, |unit| self.amount(&self.term(&it.number), unit)),
                    to
                ]
            }
            DeedKeys::Set(it) => {
                let counter = Phrase::from(self.variable(&it.counter.of).0).of(it.counter.of.id);
                let on = it.counter.on.given().map(|on| say!["on", name(on)]);
                say!["set the", counter, on, "to", self.quantity(&self.term(&it.number))]
            }
            DeedKeys::Score(it) => say!["score", self.points(&self.term(&it.points))],
            DeedKeys::If(it) => {
                let test = self.proviso(&Term::all(self.conditions(&it.conditions)));
                let test = if has_subject { say![",", test] } else { test };
                say![test, self.steps(&it.then, ","), otherwise(&it.otherwise, "; otherwise")]
            }
            DeedKeys::May(it) => {
                say![
                    (!has_subject).then_some(self.you()),
                    "may",
                    self.steps(&it.steps, ""),
                    otherwise(&it.otherwise, "; if not")
                ]
            }
            DeedKeys::Either(it) => match self.run_of_steps(&it.options, "", ", or") {
                options if options.has_lines() => say!["do one of these", options],
                options => say!["either", options],
            },
            DeedKeys::Do(it) => match self.steps(&it.steps, "") {
                steps if steps.0.first().is_some_and(|it| it.text == ":") => say!["do this", steps],
                steps => steps,
            },
            DeedKeys::ForEach(it) => {
                let things = self.selected(self.things(&it.things, false), &it.scope, false);
                say![has_subject.then_some(","), "for each", things, self.steps(&it.steps, ",")]
            }
            DeedKeys::Repeat(it) => {
                let times = self.so_many(&it.number, &Noun::new("time", None), 0);
                say!["do this", times, Some(self.steps(&it.steps, ":"))]
            }
            DeedKeys::AnotherTurn(it) if self.term(&it.number).constant() == Some(1.0) => {
                say!["take", Phrase::from("another").of(it.number.id), "turn after this one"]
            }
            DeedKeys::AnotherTurn(it) => say![
                "take",
                self.so_many(&it.number, &Noun::new("more turn", None), 0),
                "after this one"
            ],
            DeedKeys::Go(it) if it.next_turn.or(false) => {
                say![
                    Phrase::from("end the turn").of(it.next_turn.id),
                    ", and go on with",
                    quoted(it.phase.text(), it.phase.id)
                ]
            }
            DeedKeys::Go(it) => say!["go on with", quoted(it.phase.text(), it.phase.id)],
            DeedKeys::End(it) => {
                let how_soon =
                    Phrase::from(it.how_soon.or(HowSoon::AtOnce).english()).of(it.how_soon.id);
                let winner = it
                    .winner
                    .given()
                    .map(|who| say![", with", self.players(who, "the other players"), "winning"]);
                say!["end the game", how_soon, winner, otherwise(&it.steps, "; as it ends")]
            }
            DeedKeys::Call(it) => say![
                "carry out",
                quoted(it.rule.text(), it.rule.id),
                it.with.given().map(|with| say!["for", name(with)])
            ],
        }
    }

    fn choice(self, keys: &'a ChooseKeys) -> Phrase {
        let things = keys.things.things();
        let words = match things.text() {
            Some("player") if keys.scope.whose.text() == Some("everyone") => {
                Phrase::from("any player").of(things.id)
            }
            Some("player") => Phrase::from("another player").of(things.id),
            Some("number") => {
                say![
                    Phrase::from("a number").of(things.id),
                    "from 0 to",
                    self.quantity(&self.term(&keys.up_to))
                ]
            }
            Some(id) if self.remembered(id).is_some() => {
                say!["one of", self.things(&things, true), self.test_clause(&keys.scope, false)]
            }
            _ => {
                let noun = self.things(&things, false);
                let noun = match keys.other_than.items().next() {
                    Some(earlier) => say![Phrase::from("another").of(earlier.id), noun],
                    None => noun.indefinite(0),
                };
                self.selected(noun, &keys.scope, false)
            }
        };
        say!["choose", words]
    }

    /// "each owl in your hand", "that card".
    fn every(self, things: &Key<ThingsKeys>, scope: &'a ScopeKeys) -> Phrase {
        match things.text().and_then(|id| self.remembered(id)) {
            Some(_) => say![self.things(things, false), self.test_clause(scope, false)],
            None => say!["each", self.selected(self.things(things, false), scope, false)],
        }
    }

    fn destination(self, keys: &DestinationKeys) -> Phrase {
        let face = Phrase::from(keys.face.get().map(|face| face.english())).of(keys.face.id);
        match keys.to.text() {
            Some("home") if !self.ruleset.places.contains_key("home") => {
                Phrase::from("back to where it started").of(keys.to.id)
            }
            _ => say![face, "to", self.site(&keys.to, &keys.owner)],
        }
    }

    fn so_many(self, number: &'a Key<NumberKeys>, noun: &Noun, key: usize) -> Phrase {
        self.amount(&self.term(number), Unit(Some(noun), key))
    }

    fn counter(self, keys: &CounterKeys, amount: impl FnOnce(Unit<'_>) -> Phrase) -> Phrase {
        let is_on_things = keys
            .of
            .text()
            .and_then(|id| self.ruleset.variables.get(id))
            .is_some_and(|it| it.on.is_some());
        let on = self.remembered(keys.on.text().unwrap_or("it")).filter(|_| is_on_things);
        let amount = amount(Unit(Some(&self.variable(&keys.of).1), keys.of.id));
        say![amount, on.map(|name| say!["on", Phrase::from(name).of(keys.on.id)])]
    }
}
