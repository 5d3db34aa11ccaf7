//! The words for the steps of an effect.

use super::amount::Unit;
use super::phrase::say;
use super::term::Term;
use super::{Noun, Phrase, Topic, Words};
use crate::art::Face;
use crate::language::pattern::Whose;
use crate::language::syntax::{
    ALL_RULES, ChooseKeys, CounterKeys, DeedKeys, DestinationKeys, FillKeys, FindKeys, HowSoon,
    Key, NumberKeys, PlaceName, PutKeys, ScopeKeys, Several, StepKeys, StepList, StepName, Syntax,
    ThingsKeys,
};
use crate::ruleset::title;

/// Steps that are longer than this many letters in all become a list.
const LONG: usize = 150;
const OR: &str = ", or";

impl<'a> Words<'a> {
    /// Some steps. Unless they become a list, `comma` goes before them.
    pub(super) fn steps(self, list: &'a StepList, comma: &str) -> Phrase {
        self.run_of_steps(list, comma, ", then")
    }

    fn run_of_steps(self, list: &'a StepList, comma: &str, between: &str) -> Phrase {
        let mut items = Vec::from_iter(list.items().map(|key| self.step(key)));
        items.retain(|it| !it.is_empty());
        if self.is_short {
            items.truncate(if between == OR { usize::MAX } else { 1 });
            return say![comma, Phrase::joined(items, between)];
        }
        // A few words can lead up to a list, as in "draw a card, then do one of these".
        let is_lead = between != OR && items.last().is_some_and(Phrase::has_lines);
        let inline = &items[..items.len() - usize::from(is_lead)];
        let is_long = inline.iter().map(Phrase::length).sum::<usize>() > LONG
            || inline.iter().any(Phrase::has_lines);
        if !self.has_own_words {
            for (index, option) in items.iter_mut().enumerate().filter(|_| between == OR) {
                let opening = option.0.first_mut().filter(|it| it.text == "do this");
                let word = if index == 0 { "either" } else { "or" };
                opening.into_iter().for_each(|it| word.clone_into(&mut it.text));
            }
            items.push(Phrase::gap(list.get().map_or(list.id, |steps| steps.end())));
        } else if items.len() == 1 || !is_long {
            return say![comma, Phrase::joined(items, between)];
        }
        Phrase::bulleted(items)
    }

    pub fn step(self, key: &'a Key<StepKeys>) -> Phrase {
        let Some(step) = key.get() else { return Phrase::default() };
        if let Some(own) = self.own_step_words(step) {
            return own.of(key.id);
        }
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
                    _ if is_one_verb(step) && who.to_string() != self.you() => {
                        let is_asked = matches!(deed, Some(DeedKeys::Choose(_) | DeedKeys::Put(_)));
                        say![
                            who,
                            how.filter(|_| is_asked),
                            words.deed(step, true).in_third_person()
                        ]
                    }
                    Some(DeedKeys::Repeat(_) | DeedKeys::Do(_))
                        if let steps = words.deed(step, true)
                            && steps.0.first().is_some_and(|it| it.text == "do this")
                            && who.to_string() != self.you() =>
                    {
                        say![who, how, steps.in_third_person()]
                    }
                    _ => say![who, how, "must", words.deed(step, true)],
                }
            }
        };
        words.of(key.id)
    }

    /// The designer's words for a step, as a part of a sentence.
    pub(super) fn own_step_words(self, step: &StepKeys) -> Option<Phrase> {
        let text = step.text.text().filter(|_| self.has_own_words)?;
        Some(self.own_text(text, &step.write()).ok()?.trim_end_matches('.').into())
    }

    /// What the things that are drawn from a pile are called.
    pub(super) fn drawn_noun(self, pile: &Key<PlaceName>) -> Noun {
        let home = pile.text().and_then(|id| self.ruleset.places.get_index_of(id));
        let mut kinds = self.ruleset.kinds.values().filter(|it| home.is_some() && it.home == home);
        let name = match kinds.next() {
            Some(kind) if kind.tile.is_some() => "tile",
            Some(kind) if matches!(*kind.face, Face::Piece(_)) => "piece",
            _ => "card",
        };
        Noun::new(name, None)
    }

    /// What a step does, as an order. With `has_subject`, the words for who does it come before.
    pub(super) fn deed(self, step: &'a StepKeys, has_subject: bool) -> Phrase {
        let Some(deed) = step.deed() else { return Phrase::default() };
        let name = |key: &Key<StepName>| {
            Phrase::from(key.text().map(|id| self.remembered(id).unwrap_or(id))).of(key.id)
        };
        let otherwise = |steps: &'a StepList, words: &str| {
            // In menus the steps before it are always a list, so it needs a line of its own.
            let words = match self.has_own_words {
                false if step.inner().len() > 1 => Phrase::from(&words[2..]).on_line(0),
                _ => words.into(),
            };
            steps.given().filter(|_| !self.is_short).map(|it| say![words, self.steps(it, ",")])
        };
        let quoted = |id: Option<&str>, key| {
            Phrase::from(format!("“{}”", title(id.unwrap_or_default()).to_lowercase())).of(key)
        };
        let nobody = Key::default();
        match deed {
            DeedKeys::Choose(it) => {
                say![self.choice(it), otherwise(&it.otherwise, "; if there is none")]
            }
            DeedKeys::Find(it) => self.finding(it),
            DeedKeys::Put(it) => {
                say![self.putting(it), otherwise(&it.otherwise, "; if there is no place for it")]
            }
            DeedKeys::Fill(it) => self.filling(it),
            DeedKeys::Pass(it) => {
                let to = if it.to.is_given() {
                    self.players(&it.to, "")
                } else {
                    Phrase::from("the next player").of(it.to.id)
                };
                say!["everybody passes", self.of_other().site(&it.pile, &nobody), "to", to]
            }
            DeedKeys::Gather(it) => {
                say![
                    "put",
                    Phrase::from("everything").of(it.what.id),
                    "back where it started, and shuffle"
                ]
            }
            DeedKeys::Award(it) => {
                let id = it.rule.text().unwrap_or_default();
                let name = match self.ruleset.patterns.named.get(id) {
                    Some(rule) => format!("“{}”", rule.name),
                    None if id == ALL_RULES => format!("{} points now", self.your()),
                    None => "the regions that are now complete".to_owned(),
                };
                say!["score", Phrase::from(name).of(it.rule.id)]
            }
            DeedKeys::While(it) => {
                let test = self.statement(&Term::all(self.conditions(&it.conditions)));
                say![has_subject.then_some(","), "as long as", test, self.steps(&it.steps, ",")]
            }
            DeedKeys::Next(it) => {
                let who = self.players(&it.player, "the next player");
                let is_you = matches!(it.player.text().and_then(Whose::named), Some(Whose::Mine));
                say![who, if is_you { "go next" } else { "goes next" }]
            }
            DeedKeys::Order(it) => say![
                Phrase::from(it.how.get().map(|how| how.english())).of(it.how.id),
                it.of
                    .given()
                    .map(|of| say![", by", self.of_other().quantity(&self.of_other().term(of))])
            ],
            DeedKeys::DropOut(it) => {
                say!["drop out of", Phrase::from(it.of.get().map(|of| of.english())).of(it.of.id)]
            }
            DeedKeys::Finish(it) => {
                say![
                    "end",
                    Phrase::from(it.what.get().map(|it| it.english())).of(it.what.id),
                    "at once"
                ]
            }
            DeedKeys::Note(it) => {
                let words = self.own_text(it.words.text().unwrap_or_default(), &step.write());
                Phrase::from(words.unwrap_or_default().trim_end_matches('.')).of(it.words.id)
            }
            DeedKeys::Create(it)
                if let Some(name) = it.kind.text().and_then(|id| self.remembered(id)) =>
            {
                say![
                    "add a copy of",
                    Phrase::from(name).of(it.kind.id),
                    self.destination(&it.destination)
                ]
            }
            DeedKeys::Move(it) => {
                say!["move", self.every(&it.things, &it.scope), self.destination(&it.destination)]
            }
            DeedKeys::Swap(it) => say!["swap", name(&it.first), "with", name(&it.second)],
            DeedKeys::Remove(it) => {
                say!["take", self.every(&it.things, &it.scope), "out of the game"]
            }
            DeedKeys::Draw(it) => {
                let cards = self.so_many(&it.number, &self.drawn_noun(&it.from), 0);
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
            // Players are told only what holds under the settings in play.
            DeedKeys::If(it)
                if self.has_own_words
                    && let Some(on) = Term::all(self.conditions(&it.conditions)).constant() =>
            {
                self.group(if on == 0.0 { &it.otherwise } else { &it.then })
            }
            DeedKeys::If(it) => {
                let test = self.proviso(&Term::all(self.conditions(&it.conditions)));
                let test = if has_subject { say![",", test] } else { test };
                say![test, self.steps(&it.then, ","), otherwise(&it.otherwise, "; otherwise")]
            }
            DeedKeys::May(it) => {
                say![
                    (!has_subject).then_some(self.you()),
                    "may",
                    Phrase::from(it.again.or(false).then_some(", again and again,"))
                        .of(it.again.id),
                    self.steps(&it.steps, ""),
                    otherwise(&it.otherwise, "; if not")
                ]
            }
            DeedKeys::Either(it) => match self.run_of_steps(&it.options, "", OR) {
                options if options.has_lines() => say!["do one of these", options],
                options => say!["either", options],
            },
            DeedKeys::Do(it) => self.group(&it.steps),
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

    /// Several steps where one is expected.
    fn group(self, steps: &'a StepList) -> Phrase {
        match self.steps(steps, "") {
            steps if steps.0.first().is_some_and(|it| it.text == ":") => say!["do this", steps],
            steps => steps,
        }
    }

    fn finding(self, keys: &'a FindKeys) -> Phrase {
        let things = keys.things.things();
        let (what, words) = match things.text() {
            Some("player") => {
                let words = self.of_other();
                let tests = Some(words.tests(&keys.scope.tests)).filter(|all| !all.is_empty());
                let test = tests.map(|all| words.clause(&Term::all(all), false));
                let is_other = keys.scope.whose.text() == Some("others");
                (
                    say![is_other.then_some("other"), Phrase::from("player").of(things.id), test],
                    words,
                )
            }
            _ => (
                self.selected(self.things(&things, false), &keys.scope, false),
                self.on(Topic::Thing),
            ),
        };
        let extreme = |key: &'a Key<NumberKeys>, word| {
            let whom = if things.text() == Some("player") { "for whom" } else { "for which" };
            key.given().map(|key| say![whom, words.quantity(&words.term(key)), word])
        };
        let ties = keys.ties.get().filter(|&&ties| ties != Several::All);
        let ties = ties.map(|it| {
            say!["(if there are several,", Phrase::from(it.english()).of(keys.ties.id), ")"]
        });
        say![
            "find the",
            what,
            extreme(&keys.highest, "is highest"),
            extreme(&keys.lowest, "is lowest"),
            ties
        ]
    }

    fn putting(self, keys: &'a PutKeys) -> Phrase {
        let (thing, nobody) = (self.things(&keys.thing, false), Key::default());
        let thing = match keys.from.given() {
            Some(from) if matches!(keys.thing.text(), Some("card" | "cards")) => {
                say!["the top", thing, "of", self.site(from, &nobody)]
            }
            Some(from) => say![thing.indefinite(0), "from", self.site(from, &nobody)],
            None => thing,
        };
        let face = Phrase::from(keys.face.get().map(|face| face.english())).of(keys.face.id);
        let on = || self.selected(self.things(&keys.on, false).indefinite(0), &keys.scope, false);
        let site = match keys.replaced.given() {
            _ if !keys.on.is_given() => say!["in a free place of", self.site(&keys.to, &nobody)],
            Some(_) if self.is_short => say!["in place of", on()],
            Some(pile) => say!["in place of", on(), ", which goes to", self.site(pile, &nobody)],
            None => say!["on", on()],
        };
        say!["put", thing, face, site]
    }

    fn filling(self, keys: &'a FillKeys) -> Phrase {
        let [place, from] = [&keys.place, &keys.from].map(|it| self.site(it, &Key::default()));
        let (id, noun) = (keys.place.text().unwrap_or_default(), self.drawn_noun(&keys.from));
        if self.ruleset.places.get(id).is_some_and(|it| it.is_board()) {
            return say!["lay the first tile of", place, ", from", from];
        }
        let each = self.ruleset.family(id).next().map(|_| "each pile of");
        let face = Phrase::from(keys.face.get().map(|face| face.english())).of(keys.face.id);
        let up_to = keys.up_to.given().map(|it| say!["up to", self.so_many(it, &noun, 0)]);
        say!["fill", each, place, up_to, face, "from", from]
    }

    fn choice(self, keys: &'a ChooseKeys) -> Phrase {
        let things = keys.things.things();
        let words = match things.text() {
            Some("player") if keys.scope.whose.text() == Some("everyone") => {
                Phrase::from("any player").of(things.id)
            }
            Some("player") => {
                let words = self.of_other();
                let tests = Some(words.tests(&keys.scope.tests)).filter(|all| !all.is_empty());
                say![
                    Phrase::from("another player").of(things.id),
                    tests.map(|all| words.clause(&Term::all(all), false))
                ]
            }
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

/// Whether a step's words are an order with no more than one verb.
fn is_one_verb(step: &StepKeys) -> bool {
    use DeedKeys::{Gather, Next, Note, Order, Pass};
    step.inner().iter().all(|steps| !steps.is_given())
        && !matches!(
            step.deed(),
            Some(Gather(_) | Next(_) | Note(_) | Order(_) | Pass(_) | DeedKeys::Go(_))
        )
}
