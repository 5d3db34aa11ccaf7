//! The words for a number that holds or does not.

use super::phrase::say;
use super::term::{Term, TermForm};
use super::{Phrase, Topic, Words};
use crate::language::pattern::{Among, Level, Likeness};
use crate::language::resolve::Resolver;
use crate::language::syntax::{AllKeys, Arithmetic, Fact, ScopeKeys, SourceKeys};

/// A condition, in a form that can follow a noun or stand by itself.
enum Assertion {
    /// "an owl"
    Has(Phrase),
    /// "on the edge"
    Lies(Phrase),
    /// "an elf"
    Is(Phrase),
    /// "cards are all different"
    Its(Phrase),
    /// "the number of owls is 2"
    That(Phrase),
}

/// An assertion, with the key that its little words stand for.
struct Said(Assertion, usize);

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtLeast,
    AtMost,
    More,
    Less,
    Exactly,
    Other,
}

impl Relation {
    fn negated(self, not: bool) -> Self {
        match self {
            _ if !not => self,
            Self::AtLeast => Self::Less,
            Self::AtMost => Self::More,
            Self::More => Self::AtMost,
            Self::Less => Self::AtLeast,
            Self::Exactly => Self::Other,
            Self::Other => Self::Exactly,
        }
    }

    /// Before a number; before a number of things; and on either side of things that are compared.
    fn english(self) -> [&'static str; 4] {
        match self {
            Self::AtLeast => ["at least", "at least", "at least as many", "as"],
            Self::AtMost => ["at most", "at most", "no more", "than"],
            Self::More => ["more than", "more than", "more", "than"],
            Self::Less => ["less than", "fewer than", "fewer", "than"],
            Self::Exactly => ["", "exactly", "as many", "as"],
            Self::Other => ["not", "more or fewer than", "more or fewer", "than"],
        }
    }
}

impl<'a> Words<'a> {
    /// Whether a term gives only 1 or 0.
    pub(super) fn is_condition(self, term: &Term<'a>) -> bool {
        match &term.form {
            TermForm::After(_, Arithmetic::Remainder(by)) => self.term(by).constant() == Some(2.0),
            TermForm::After(_, arithmetic) => {
                use Arithmetic::{Between, Exactly, LessThan, MoreThan};
                matches!(arithmetic, Between(..) | Exactly(_) | MoreThan(_) | LessThan(_))
            }
            TermForm::Measure(index) => {
                let (keys, words) = (&self.ruleset.patterns.named[*index].keys, self.of_measure());
                keys.as_ref().is_some_and(|it| words.is_condition(&words.part_term(it.part())))
            }
            TermForm::Fact(fact) => fact.is_condition(),
            TermForm::If(terms) => {
                [terms[1].constant(), terms[2].constant()] == [Some(1.0), Some(0.0)]
            }
            TermForm::All(_) | TermForm::Not(_) => true,
            TermForm::Source(source, _) => {
                matches!(source, SourceKeys::All(_) | SourceKeys::Any(_) | SourceKeys::Same(_))
            }
            TermForm::Constant(_)
            | TermForm::Remembered(_)
            | TermForm::Own(_)
            | TermForm::Sum(_) => false,
        }
    }

    /// To follow a noun: "with an owl", "on the edge".
    pub(super) fn clause(self, term: &Term<'a>, many: bool) -> Phrase {
        as_clause(self.said(term, false), many)
    }

    /// Whether it can follow a noun with no "where".
    pub(super) fn is_brief(self, term: &Term<'a>) -> bool {
        let is_not_all = matches!(&term.form, TermForm::Not(inner) if self.has_several(inner));
        !is_not_all && !matches!(self.said(term, false).0, Assertion::That(_))
    }

    fn has_several(self, term: &Term<'a>) -> bool {
        match &term.form {
            TermForm::If(terms) => self.is_condition(term) && self.has_several(&terms[0]),
            form => matches!(form, TermForm::All(_)),
        }
    }

    /// To follow "if": "it has an owl".
    pub(super) fn statement(self, term: &Term<'a>) -> Phrase {
        self.as_statement(self.said(term, false))
    }

    /// "if it has an owl", "unless it has an owl and a fox".
    pub(super) fn proviso(self, term: &Term<'a>) -> Phrase {
        match &term.form {
            TermForm::Not(inner) if self.has_several(inner) => {
                say!["unless", self.statement(inner)]
            }
            _ => say!["if", self.statement(term)],
        }
    }

    /// As a card asks for it: "an owl next to a fox".
    pub(super) fn need(self, term: &Term<'a>) -> Phrase {
        match self.said(term, false) {
            Said(Assertion::Has(words), key) => words.of(key),
            other => self.as_statement(other),
        }
    }

    fn as_statement(self, Said(assertion, key): Said) -> Phrase {
        let words = match (assertion, self.has_match()) {
            (Assertion::Has(words), true) => say!["it has", words],
            (Assertion::Has(words), false) => say![self.you(), "have", words],
            (Assertion::Lies(words) | Assertion::Is(words), _) => say!["it is", words],
            (Assertion::Its(words), true) => say!["its", words],
            (Assertion::Its(words), false) => say![self.your(), words],
            (Assertion::That(words), _) => words,
        };
        words.of(key)
    }

    fn said(self, term: &Term<'a>, not: bool) -> Said {
        let inner = |inner: &Term<'a>, not| {
            let Said(assertion, key) = self.said(inner, not);
            Said(assertion, if key == 0 { term.key } else { key })
        };
        let negation = not.then_some("not");
        let assertion = match &term.form {
            TermForm::Not(term) => return inner(term, !not),
            TermForm::If(terms) if self.is_condition(term) => return inner(&terms[0], not),
            TermForm::After(rest, arithmetic) => self.after(term, rest, *arithmetic, not),
            TermForm::Constant(on) => Assertion::That(match (*on != 0.0) != not {
                true => "the rule is switched on".into(),
                false => "the rule is switched on, which it is not".into(),
            }),
            TermForm::All(terms) => self.combined(terms, not, !not),
            TermForm::Source(SourceKeys::Any(it), _) if it.whose.is_given() => {
                let words = self.of_other();
                let any = words.as_statement(Said(
                    words.combined(&words.conditions(&it.conditions), not, not),
                    0,
                ));
                let others = if not { "each other player" } else { "another player" };
                Assertion::That(say![", for", self.players(&it.whose, others), ",", any])
            }
            TermForm::Source(SourceKeys::Any(it), _) => {
                self.combined(&self.conditions(&it.conditions), not, not)
            }
            TermForm::Source(SourceKeys::All(it), _) => self.all(it, not),
            TermForm::Source(SourceKeys::Same(it), _) => {
                let first = it.scope.places.items().next();
                let other = match first
                    .and_then(|key| Some((self.remembered(key.text()?)?, key.id)))
                {
                    Some((name, key)) if !it.scope.among.is_given() => Phrase::from(name).of(key),
                    _ => self.selected("a card".into(), &it.scope, false),
                };
                Assertion::Has(match not {
                    true => say!["another", self.field(&it.by), "than", other],
                    false => say!["the same", self.field(&it.by), "as", other],
                })
            }
            TermForm::Fact(Fact::StillIn) => {
                Assertion::That(say![self.you(), "are", if not { "out" } else { "still in" }])
            }
            TermForm::Fact(Fact::BordersJoined) => Assertion::That(say![
                if not { "no" } else { "a" },
                "chain of",
                self.your(),
                "pieces, each touching the next, joins the sides in",
                self.your(),
                "colour"
            ]),
            TermForm::Fact(Fact::Fits) => {
                Assertion::Has(if not { "no place to go" } else { "a place to go" }.into())
            }
            TermForm::Source(SourceKeys::Rule(_), _) | TermForm::Own(_) => {
                Assertion::That(say![not.then_some("it is not true that"), self.quantity(term)])
            }
            TermForm::Measure(index)
                if self.ruleset.patterns.named[*index].name.ends_with("ed") && self.has_match() =>
            {
                Assertion::Is(say![negation, self.measure(*index, true)])
            }
            TermForm::Measure(index) => {
                Assertion::Has(say![not.then_some("no"), self.measure(*index, true)])
            }
            TermForm::Fact(Fact::Complete) => {
                Assertion::Has(if not { "a gap" } else { "no gap" }.into())
            }
            TermForm::Fact(Fact::Met) => Assertion::Its(say!["condition is", negation, "met"]),
            TermForm::Fact(Fact::Load) => {
                Assertion::Has(if not { "nothing on it" } else { "something on it" }.into())
            }
            TermForm::Fact(fact) if fact.is_condition() => {
                Assertion::Lies(say![negation, fact.english()])
            }
            TermForm::Source(_, part) if self.counted(term, false).is_some() => {
                let one = Term { form: TermForm::Constant(1.0), key: part.arithmetic.at_least.id };
                self.comparison(
                    &Term { key: 0, ..term.clone() },
                    Relation::AtLeast.negated(not),
                    &one,
                )
            }
            TermForm::Source(SourceKeys::Variable(it), _) if self.is_switch(it.variable.text()) => {
                Assertion::That(say![self.quantity(term), if not { "is off" } else { "is on" }])
            }
            _ => Assertion::That(say![self.quantity(term), if not { "is 0" } else { "is not 0" }]),
        };
        Said(assertion, term.key)
    }

    fn is_switch(self, variable: Option<&str>) -> bool {
        let variable = variable.and_then(|id| self.ruleset.variables.get(id));
        variable.is_some_and(|it| it.default.as_ref().is_some_and(serde_json::Value::is_boolean))
    }

    fn after(
        self,
        whole: &Term<'a>,
        rest: &Term<'a>,
        arithmetic: Arithmetic<'a>,
        not: bool,
    ) -> Assertion {
        let compared =
            |relation: Relation, key| self.comparison(rest, relation.negated(not), &self.term(key));
        match arithmetic {
            Arithmetic::Between(low, high) if low.is_given() && high.is_given() => {
                let [low, high] = [low, high].map(|end| self.quantity(&self.term(end)));
                match self.counted(rest, true) {
                    Some(things) if !not => self.having(rest, say![low, "to", high, things], true),
                    _ => Assertion::That(say![
                        self.quantity(rest),
                        "is",
                        not.then_some("not"),
                        "from",
                        low,
                        "to",
                        high
                    ]),
                }
            }
            Arithmetic::Between(low, _) if low.is_given() => compared(Relation::AtLeast, low),
            Arithmetic::Between(_, high) => compared(Relation::AtMost, high),
            Arithmetic::Exactly(key) => match (&rest.form, self.term(key).constant()) {
                (TermForm::After(rest, Arithmetic::Remainder(by)), Some(0.0)) => {
                    self.multiple(rest, &self.term(by), !not)
                }
                _ => compared(Relation::Exactly, key),
            },
            Arithmetic::MoreThan(key) | Arithmetic::Less(key) => compared(Relation::More, key),
            Arithmetic::LessThan(key) => compared(Relation::Less, key),
            Arithmetic::Per(key) if self.counted(rest, false).is_some() => {
                compared(Relation::AtLeast, key)
            }
            Arithmetic::Remainder(by) => self.multiple(rest, &self.term(by), not),
            _ => Assertion::That(say![self.quantity(whole), if not { "is 0" } else { "is not 0" }]),
        }
    }

    fn multiple(self, term: &Term<'a>, of: &Term<'a>, is_multiple: bool) -> Assertion {
        let parity = Phrase::from(if is_multiple { "even" } else { "odd" }).of(of.key);
        match (of.constant(), self.counted(term, true)) {
            (Some(2.0), Some(things)) => {
                self.having(term, say!["an", parity, "number of", things], false)
            }
            (Some(2.0), None) => Assertion::That(say![self.quantity(term), "is", parity]),
            _ => {
                let not = (!is_multiple).then_some("not");
                Assertion::That(say![
                    self.quantity(term),
                    "is",
                    not,
                    "a multiple of",
                    self.quantity(of)
                ])
            }
        }
    }

    fn combined(self, terms: &[Term<'a>], not: bool, is_all: bool) -> Assertion {
        let conjunction = if is_all { "and" } else { "or" };
        // A condition that several cards share may say the same thing twice for one of them.
        let statement = |term| self.as_statement(self.said(term, not)).to_string();
        let is_new = |&(index, term): &(usize, &Term<'a>)| {
            term.key != 0
                || terms[..index]
                    .iter()
                    .all(|earlier| statement(earlier) != statement(&terms[index]))
        };
        let all =
            Vec::from_iter(terms.iter().enumerate().filter(is_new).map(|it| self.said(it.1, not)));
        if all.iter().all(|it| matches!(it.0, Assertion::Has(_))) {
            let had = all.into_iter().filter_map(|Said(assertion, key)| match assertion {
                Assertion::Has(words) => Some(words.of(key)),
                _ => None,
            });
            Assertion::Has(Phrase::listed(had, conjunction))
        } else if all.iter().all(|it| matches!(it.0, Assertion::Lies(_))) {
            Assertion::Lies(Phrase::listed(
                all.into_iter().map(|it| as_clause(it, false)),
                conjunction,
            ))
        } else {
            Assertion::That(Phrase::listed(
                all.into_iter().map(|it| self.as_statement(it)),
                conjunction,
            ))
        }
    }

    fn all(self, keys: &'a AllKeys, not: bool) -> Assertion {
        let (things, place) = (keys.things.things(), self.place(&keys.scope));
        let Some(likeness) = keys.likeness().filter(|&it| it != Likeness::Mixed) else {
            let things = if keys.likeness().is_some() { keys.of.clone() } else { things };
            let level = Resolver::new(self.ruleset).things(&things).map(|filter| filter.level);
            let noun = |many| say![self.things(&things, many), self.test_clause(&keys.scope, many)];
            return Assertion::Has(match (level.is_ok_and(|it| it == Level::Cards), not) {
                (true, false) => say![noun(false).indefinite(0), "in every cell", place],
                (true, true) => say!["a cell", place, "that holds no", noun(false)],
                (false, false) => say!["only", noun(true), place],
                (false, true) => say!["something other than", noun(true), place],
            });
        };
        let verdict = match (likeness, keys.by.is_given()) {
            (Likeness::Different, false) => say!["all different"],
            (Likeness::Different, true) => say!["all different in", self.quality(&keys.by)],
            (Likeness::Consecutive, _) => say!["consecutive in", self.quality(&keys.by)],
            // A field may be called "points", which "one" does not fit.
            (_, true) if keys.by.text().is_some_and(|id| id.ends_with('s')) => {
                say!["all alike in", self.quality(&keys.by)]
            }
            (Likeness::Same | Likeness::Mixed, _) => say!["all of one", self.quality(&keys.by)],
        };
        let cards = self.selected(self.things(&keys.of, true), &keys.scope, true);
        let words = say![cards, "are", not.then_some("not"), verdict.of(keys.things.id)];
        if place.is_empty() { Assertion::Its(words) } else { Assertion::That(say!["the", words]) }
    }

    fn comparison(self, term: &Term<'a>, relation: Relation, with: &Term<'a>) -> Assertion {
        let [plain, before, first, second] = relation.english();
        let (Some(things), Some(scope)) = (self.counted(term, true), scope_of(term)) else {
            let number = self.quantity(with);
            match (&term.form, relation) {
                (TermForm::Fact(Fact::Points), _) => {
                    let points = Phrase::from("points").of(term.key);
                    return Assertion::That(say![self.you(), "have", before, number, points]);
                }
                (TermForm::Fact(Fact::Round), Relation::AtLeast | Relation::Exactly) => {
                    let verb = if relation == Relation::Exactly {
                        "it is"
                    } else {
                        "the game has reached"
                    };
                    return Assertion::That(say![verb, Phrase::from("round").of(term.key), number]);
                }
                _ => {}
            }
            return Assertion::That(say![self.quantity(term), "is", plain, self.quantity(with)]);
        };
        let Some(number) = with.constant() else {
            return match self.counted(with, true) {
                Some(others) if !scope_of(with).is_some_and(|it| it.whose.is_given()) => {
                    self.having(term, say![first, things, second, others], true)
                }
                Some(others) => {
                    self.having(term, say![first, things, second, "there are", others], true)
                }
                None => {
                    Assertion::That(say![self.quantity(term), "is", plain, self.quantity(with)])
                }
            };
        };
        // "next to 2 owls" reads better than "with 2 owls next to it".
        let only = scope
            .among
            .items()
            .next()
            .filter(|_| scope.among.items().count() == 1 && !scope.places.is_given());
        let verb = only.and_then(|among| match among.get()? {
            Among::Neighbours => Some(Phrase::from("next to").of(among.id)),
            Among::Touching => Some(Phrase::from("touching").of(among.id)),
            _ => None,
        });
        let things = |many| match verb {
            Some(_) => self.counted_anywhere(term, many).unwrap_or_default(),
            None => self.counted(term, many).unwrap_or_default(),
        };
        let presence = match (relation, number) {
            (Relation::AtLeast, 1.0) | (Relation::More | Relation::Other, 0.0) => Some(true),
            (Relation::Less, 1.0) | (Relation::AtMost | Relation::Exactly, 0.0) => Some(false),
            _ => None,
        };
        let amount = match presence {
            Some(true) => things(false).indefinite(with.key),
            Some(false) if self.is_own_kind(term) => {
                say![Phrase::from("not").of(with.key), things(false).indefinite(0)]
            }
            Some(false) => say![Phrase::from("no").of(with.key), things(false)],
            None => say![before, self.quantity(with), things(number != 1.0)],
        };
        match verb.clone() {
            Some(verb) => Assertion::Lies(say![verb, amount]),
            None if presence.is_some() && self.is_own_kind(term) => Assertion::Is(amount),
            None => self.having(term, amount, presence.is_none() && number != 1.0),
        }
    }

    /// Whether a count only asks what the one card that is spoken of is.
    fn is_own_kind(self, term: &Term<'a>) -> bool {
        let TermForm::Source(SourceKeys::Count(it), _) = &term.form else { return false };
        let is_cards = || {
            Resolver::new(self.ruleset).things(&it.things).is_ok_and(|it| it.level == Level::Cards)
        };
        let names_it =
            it.scope.places.values().any(|place| place.0 == "it") && !it.scope.among.is_given();
        (names_it || self.topic == Topic::Thing && self.place(&it.scope).is_empty()) && is_cards()
    }

    /// Who has an amount of what a term counts: the match, the player, or nobody.
    fn having(self, term: &Term<'a>, amount: Phrase, many: bool) -> Assertion {
        let Some(scope) = scope_of(term) else { return Assertion::Has(amount) };
        let is_own = |id: &str| self.ruleset.places.get(id).is_some_and(|place| place.per_player);
        let is_mine = scope.whose.text().is_none_or(|it| matches!(it, "me" | "mine"));
        let is_near = scope.among.is_given() || scope.region.is_given();
        match (scope.places.values().all(|it| is_own(&it.0)) && is_mine, scope.places.is_given()) {
            (true, true) if self.has_match() => Assertion::That(say![self.you(), "have", amount]),
            (true, _) if self.has_match() || !is_near => Assertion::Has(amount),
            _ => Assertion::That(say![if many { "there are" } else { "there is" }, amount]),
        }
    }
}

fn scope_of<'a>(term: &Term<'a>) -> Option<&'a ScopeKeys> {
    match term.form {
        TermForm::Source(SourceKeys::Count(it), _) => Some(&it.scope),
        TermForm::Source(SourceKeys::Different(it), _) => Some(&it.scope),
        TermForm::Source(SourceKeys::Each(it), _) => Some(&it.scope),
        _ => None,
    }
}

fn as_clause(Said(assertion, key): Said, many: bool) -> Phrase {
    let words = match assertion {
        Assertion::Has(words) => say!["with", words],
        Assertion::Lies(words) => words,
        Assertion::Is(words) => say![if many { "that are each" } else { "that is" }, words],
        Assertion::Its(words) => say!["whose", words],
        Assertion::That(words) => say!["where", words],
    };
    words.of(key)
}
