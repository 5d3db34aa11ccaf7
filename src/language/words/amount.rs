//! The words for a number: as points, or as a noun.

use super::phrase::say;
use super::term::{Term, TermForm};
use super::{Noun, Phrase, Topic, Words};
use crate::language::syntax::{
    Arithmetic, Key, KeyId, List, NumberKeys, PlayersName, SourceKeys, VariableName,
};
use crate::ruleset::title;
use crate::words::figure;

/// A sum that is longer than this many letters becomes a list.
const LONG: usize = 90;

/// What an amount is of.
#[derive(Clone, Copy)]
pub(super) struct Unit<'u>(pub Option<&'u Noun>, pub KeyId);

impl Unit<'_> {
    pub const BARE: Self = Self(None, 0);

    pub fn times(self, number: f64, key: KeyId) -> Phrase {
        let noun = Phrase::from(self.0.map(|noun| noun.form(number.abs() != 1.0))).of(self.1);
        say![Phrase::from(figure(number)).of(key), noun]
    }
}

/// "3 points".
pub(super) fn points(number: f64, key: KeyId) -> Phrase {
    Unit(Some(&Noun::new("point", None)), 0).times(number, key)
}

impl<'a> Words<'a> {
    /// "3 points for each row", "2 points if you have an owl".
    pub(super) fn points(self, term: &Term<'a>) -> Phrase {
        self.amount(term, Unit(Some(&Noun::new("point", None)), 0))
    }

    pub(super) fn amount(self, term: &Term<'a>, unit: Unit<'_>) -> Phrase {
        let one = Term { form: TermForm::Constant(1.0), key: unit_key(term) };
        let words = self.scaled(term, &one, unit).unwrap_or_else(|| match &term.form {
            TermForm::After(rest, Arithmetic::Times(factor)) => {
                self.product(rest, &self.term(factor), unit)
            }
            TermForm::After(rest, Arithmetic::Cap(most)) => {
                say![self.amount(rest, unit), ", up to", self.quantity(&self.term(most))]
            }
            TermForm::After(rest, Arithmetic::Floor(least)) => {
                say![self.amount(rest, unit), ", but at least", self.quantity(&self.term(least))]
            }
            TermForm::After(rest, Arithmetic::Table(entries, from)) => {
                self.table(rest, entries, from, unit)
            }
            TermForm::Sum(terms) => {
                let items = Vec::from_iter(terms.iter().map(|it| self.amount(it, unit)));
                match items.iter().map(Phrase::length).sum::<usize>() > LONG {
                    true => say!["the sum of", Phrase::bulleted(items)],
                    false => Phrase::joined(items, ", plus"),
                }
            }
            TermForm::If(terms) => {
                let [test, then, otherwise] = &**terms;
                let unit_again = if otherwise.constant().is_some() { Unit::BARE } else { unit };
                let otherwise = (otherwise.constant() != Some(0.0))
                    .then(|| say![", and otherwise", self.amount(otherwise, unit_again)]);
                say![self.amount(then, unit), self.proviso(test), otherwise]
            }
            TermForm::Source(SourceKeys::Each(each), _) => self.for_each(each, unit),
            TermForm::Source(SourceKeys::Field(it), _) if self.is_of_points(&it.field) => {
                let cards = self.selected(self.things(&it.of, false), &it.scope, false);
                say![Phrase::from("what it shows").of(it.field.id), "for each", cards]
            }
            TermForm::Own(text) => text.as_str().into(),
            _ => self.as_many_as(self.quantity(term), unit),
        });
        words.of(term.key)
    }

    fn as_many_as(self, quantity: Phrase, unit: Unit<'_>) -> Phrase {
        let noun = unit.0.map(|noun| Phrase::from(noun.form(true)).of(unit.1));
        say![noun.map(|noun| say![noun, "equal to"]), quantity]
    }

    fn product(self, rest: &Term<'a>, factor: &Term<'a>, unit: Unit<'_>) -> Phrase {
        match (factor.constant(), self.scaled(rest, factor, unit)) {
            (_, Some(scaled)) => scaled,
            (Some(-1.0), _) => self
                .as_many_as(say![Phrase::from("minus").of(factor.key), self.quantity(rest)], unit),
            _ => say![self.amount(rest, unit), ", times", self.quantity(factor)],
        }
    }

    /// The words for a constant `factor` times a term, if they can begin with the factor.
    fn scaled(self, term: &Term<'a>, factor: &Term<'a>, unit: Unit<'_>) -> Option<Phrase> {
        let times = factor.constant()?;
        let amount = unit.times(times, factor.key);
        let words = match &term.form {
            TermForm::Constant(number) => unit.times(number * times, term.key),
            TermForm::Source(SourceKeys::Each(_), _) if times == 1.0 => return None,
            _ if let Some(thing) = self.counted(term, false) => say![amount, "for each", thing],
            TermForm::If(_) if times == 1.0 => return None,
            _ if self.is_condition(term) => say![amount, self.proviso(term)],
            TermForm::After(rest, Arithmetic::Per(size)) => {
                let size = self.term(size);
                let things = self.counted(rest, size.constant()? != 1.0)?;
                say![amount, "for every", self.quantity(&size), things]
            }
            TermForm::After(rest, Arithmetic::Less(fewer)) => {
                let fewer = self.term(fewer);
                match (self.counted(rest, false), fewer.constant()) {
                    (Some(thing), Some(_)) => {
                        say![amount, "for each", thing, "beyond the first", self.quantity(&fewer)]
                    }
                    (Some(thing), None) => {
                        say![amount, "for each", thing, "beyond", self.quantity(&fewer)]
                    }
                    (None, _) => {
                        let thing = rest.constant().and(self.counted(&fewer, false))?;
                        say![amount, "for each", thing, "short of", self.quantity(rest)]
                    }
                }
            }
            _ => return None,
        };
        Some(words.of(term.key))
    }

    /// "2 or 5 points for 3 or 4+ owls".
    fn table(
        self,
        rest: &Term<'a>,
        entries: &Key<List<NumberKeys>>,
        from: &'a Key<NumberKeys>,
        unit: Unit<'_>,
    ) -> Phrase {
        let entries = self.entries(entries);
        // Entries of nothing at the start go without saying, except where they are to be changed.
        let zeros = entries.iter().take_while(|it| it.0 == 0.0).count();
        let skipped = zeros.min(entries.len().saturating_sub(1));
        let (entries, start) = (&entries[skipped..], self.term_or(from, 0.0));
        let is_last = |index: usize| index + 1 == entries.len();
        let values =
            entries.iter().enumerate().map(|(index, &(value, key))| match is_last(index) {
                true => unit.times(value, key),
                false => Unit::BARE.times(value, key),
            });
        let first = start.constant().unwrap_or_default() + skipped as f64;
        let counts = (0..entries.len()).map(|index| {
            let or_more = if is_last(index) { "+" } else { "" };
            let count = Phrase::from(figure(first + index as f64) + or_more);
            if index + skipped == 0 { count.of(start.key) } else { count }
        });
        let (values, counts) = (Phrase::listed(values, "or"), Phrase::listed(counts, "or"));
        match (&rest.form, self.counted(rest, true)) {
            (_, Some(things)) => say![values, "for", counts, things],
            (TermForm::Sum(terms), _) if terms.iter().all(|it| self.is_condition(it)) => {
                let tests = Phrase::bulleted(terms.iter().map(|it| self.statement(it)));
                say![values, "if", counts, "of these are true", tests]
            }
            _ => say![values, "if", self.quantity(rest), "is", counts],
        }
    }

    /// A number as a noun: "the number of owls next to it".
    pub(super) fn quantity(self, term: &Term<'a>) -> Phrase {
        if let Some(things) = self.counted(term, true) {
            return say!["the number of", things].of(term.key);
        }
        let of = |key| self.quantity(&self.term(key));
        let words = match &term.form {
            TermForm::Constant(number) => figure(*number).into(),
            TermForm::Own(text) => text.as_str().into(),
            TermForm::Measure(index) => {
                say![
                    if self.has_match() { "its" } else { self.your() },
                    self.measure(*index, false)
                ]
            }
            TermForm::Remembered(id) => self.remembered_number(id),
            _ if self.is_condition(term) && !matches!(term.form, TermForm::If(_)) => {
                say!["1", self.proviso(term)]
            }
            TermForm::Fact(crate::language::syntax::Fact::Points) if self.is_of_other => {
                "their score".into()
            }
            TermForm::Fact(fact) => fact.english().into(),
            TermForm::Sum(terms) => {
                Phrase::joined(terms.iter().map(|it| self.quantity(it)), "plus")
            }
            TermForm::After(rest, Arithmetic::Less(it)) => {
                say![self.quantity(rest), "minus", of(it), "(or 0, if that is less)"]
            }
            TermForm::After(rest, Arithmetic::Per(it)) => {
                say![self.quantity(rest), "divided by", of(it), ", rounded down"]
            }
            TermForm::After(rest, Arithmetic::Remainder(it)) => {
                say!["the remainder of", self.quantity(rest), "divided by", of(it)]
            }
            TermForm::After(rest, Arithmetic::Times(it)) if self.counted(rest, false).is_none() => {
                say![self.quantity(rest), "times", of(it)]
            }
            TermForm::Source(source, part) => match self.source(source, part.text.text()) {
                Some(words) => words,
                None => self.amount(term, Unit::BARE),
            },
            TermForm::All(_) | TermForm::Not(_) => say!["1", self.proviso(term)],
            TermForm::If(_) | TermForm::After(..) => self.amount(term, Unit::BARE),
        };
        words.of(term.key)
    }

    /// None for an `each`, which is told as an amount.
    fn source(self, source: &'a SourceKeys, text: Option<&str>) -> Option<Phrase> {
        let extreme = |word: &str, numbers: &'a Key<List<NumberKeys>>, whose: &Key<PlayersName>| {
            let words = if whose.is_given() { self.of_other() } else { self };
            let all =
                Phrase::listed(numbers.items().map(|it| words.quantity(&words.term(it))), "and");
            let among =
                whose.given().map(|whose| say!["among", self.players(whose, "the other players")]);
            say!["the", word, among, "of", all]
        };
        Some(match source {
            SourceKeys::Each(_) | SourceKeys::Count(_) | SourceKeys::Different(_) => return None,
            SourceKeys::All(_) | SourceKeys::Any(_) | SourceKeys::Same(_) => return None,
            SourceKeys::Field(it) if self.is_of_points(&it.field) => return None,
            SourceKeys::Field(it) => {
                let (field, place) = (self.field(&it.field), self.place(&it.scope));
                let is_own =
                    place.is_empty() && !it.of.is_given() && self.tests(&it.scope.tests).is_empty();
                let cards = self.selected(self.things(&it.of, true), &it.scope, true);
                let named = it.of.text().or(it.scope.places.values().next().map(|it| &*it.0));
                match self.topic {
                    _ if let Some(name) = named
                        .and_then(|id| self.remembered(id))
                        .filter(|_| !it.scope.among.is_given()) =>
                    {
                        let key = if it.of.is_given() { it.of.id } else { it.scope.places.id };
                        say!["the", field, "of", Phrase::from(name).of(key)]
                    }
                    Topic::Thing if is_own => say!["its", field],
                    Topic::Match if is_own => say!["the total", field, "of its", cards],
                    _ => say!["the total", field, "of the", cards],
                }
            }
            SourceKeys::Highest(it) => extreme("highest", &it.numbers, &it.whose),
            SourceKeys::Lowest(it) => extreme("lowest", &it.numbers, &it.whose),
            SourceKeys::Measure(it) => {
                let (words, owner) =
                    (self.of_other(), self.owner(&it.whose, "the other players' total"));
                match words.term(&it.number) {
                    Term { form: TermForm::Measure(index), key } => {
                        say![owner, words.measure(index, false).of(key)]
                    }
                    term => say![
                        words.quantity(&term),
                        ", for",
                        self.players(&it.whose, "the other players together")
                    ],
                }
            }
            SourceKeys::Variable(it) => {
                let variable = it.variable.text().and_then(|id| self.ruleset.variables.get(id));
                let owner = match variable {
                    _ if it.whose.is_given() => self.owner(&it.whose, "the other players' total"),
                    Some(variable) if variable.on.is_some() => "its".into(),
                    Some(variable) if variable.per_player => self.your().into(),
                    _ => "the".into(),
                };
                say![owner, Phrase::from(self.variable(&it.variable).0).of(it.variable.id)]
            }
            SourceKeys::Rule(it) => {
                let usual = || title(it.rule.text().unwrap_or_default()).to_lowercase();
                Phrase::from(text.map_or_else(usual, str::to_owned)).of(it.rule.id)
            }
            SourceKeys::Points(_) => return None,
        })
    }

    pub(super) fn of_other(self) -> Self {
        Self { is_of_other: true, ..self.on(Topic::Player) }
    }

    /// A variable's name in a sentence, and what so many of it are called.
    pub(super) fn variable(self, key: &Key<VariableName>) -> (String, Noun) {
        let id = key.text().unwrap_or_default();
        let name = self.ruleset.variables.get(id).map_or_else(|| title(id), |it| it.name.clone());
        let noun = Noun::of_plural(&name);
        (noun.many.clone(), noun)
    }

    /// A measure's name, which brings its definition along.
    pub(super) fn measure(self, index: usize, as_condition: bool) -> Phrase {
        let (pattern, words) = (&self.ruleset.patterns.named[index], self.of_measure());
        let mut name = Phrase::from(format!("“{}”", Noun::new(&pattern.name, None).one));
        let definition = pattern.keys.as_ref().map(|keys| match words.part_term(keys.part()) {
            term if as_condition => say![name.clone(), "means that", words.statement(&term)],
            term if words.counted(&term, false).is_some() => {
                say![name.clone(), "is", words.quantity(&term)]
            }
            term => say![name.clone(), "is", words.amount(&term, Unit::BARE)],
        });
        name.0[0].definition = definition;
        name
    }
}

/// The key that would multiply a term, for which the "1" of "1 point for each owl" stands.
fn unit_key(term: &Term<'_>) -> KeyId {
    match &term.form {
        TermForm::Source(_, part) if !part.arithmetic.times.is_given() => part.arithmetic.times.id,
        TermForm::After(rest, _) => unit_key(rest),
        _ => 0,
    }
}
