//! A number as a sentence takes it apart: with settings looked up, and one operation at a time.

use super::Words;
use crate::language::resolve::Resolver;
use crate::language::syntax::{
    Arithmetic, ConditionKeys, Fact, Key, KeyId, List, NumberKeys, PartKeys, SourceKeys, Syntax,
    TestKeys,
};

#[derive(Clone)]
pub(super) struct Term<'a> {
    pub form: TermForm<'a>,
    /// The key that it is the value of.
    pub key: KeyId,
}

#[derive(Clone)]
pub(super) enum TermForm<'a> {
    Constant(f64),
    /// The pattern with this index.
    Measure(usize),
    Fact(Fact),
    /// What the step with this id remembers.
    Remembered(&'a str),
    /// The designer's own words.
    Own(String),
    Sum(Vec<Term<'a>>),
    All(Vec<Term<'a>>),
    Not(Box<Term<'a>>),
    /// The second if the first holds, and otherwise the third.
    If(Box<[Term<'a>; 3]>),
    /// A part before its arithmetic.
    Source(&'a SourceKeys, &'a PartKeys),
    After(Box<Term<'a>>, Arithmetic<'a>),
}

impl<'a> Term<'a> {
    pub fn new(form: TermForm<'a>) -> Self {
        Self { form, key: 0 }
    }

    pub fn of(self, key: KeyId) -> Self {
        Self { key: if self.key == 0 { key } else { self.key }, ..self }
    }

    pub fn constant(&self) -> Option<f64> {
        match self.form {
            TermForm::Constant(number) => Some(number),
            _ => None,
        }
    }

    /// The condition that all of these hold. A switch is settled, so that only its setting is told.
    pub fn all(mut terms: Vec<Self>) -> Self {
        terms.retain(|term| term.constant().is_none_or(|on| on == 0.0));
        match terms.iter().position(|term| term.constant().is_some()) {
            Some(off) => terms.remove(off),
            None if terms.len() == 1 => terms.remove(0),
            None if terms.is_empty() => Self::new(TermForm::Constant(1.0)),
            None => Self::new(TermForm::All(terms)),
        }
    }
}

impl<'a> Words<'a> {
    /// The value of a key, or `usual` if it has none.
    pub(super) fn term_or(self, key: &'a Key<NumberKeys>, usual: f64) -> Term<'a> {
        let usual = Term::new(TermForm::Constant(usual));
        key.get().map_or(usual, |number| self.number_term(number, false)).of(key.id)
    }

    pub(super) fn term(self, key: &'a Key<NumberKeys>) -> Term<'a> {
        self.term_or(key, 1.0)
    }

    pub(super) fn conditions(self, key: &'a Key<List<ConditionKeys>>) -> Vec<Term<'a>> {
        key.items().filter_map(|it| Some(self.number_term(&it.get()?.0, true).of(it.id))).collect()
    }

    /// Those of `where`, and then the opposites of those of `unless`.
    pub(super) fn tests(self, keys: &'a TestKeys) -> Vec<Term<'a>> {
        let negated = self.conditions(&keys.none).into_iter().map(|term| match term.constant() {
            Some(on) => Term { form: TermForm::Constant((on == 0.0).into()), ..term },
            None => Term::new(TermForm::Not(Box::new(term))),
        });
        let all = self.conditions(&keys.all).into_iter().chain(negated);
        all.filter(|term| term.constant().is_none_or(|on| on == 0.0)).collect()
    }

    pub(super) fn number_term(self, number: &'a NumberKeys, is_condition: bool) -> Term<'a> {
        Term::new(match number {
            NumberKeys::Plain(number) => TermForm::Constant(*number),
            NumberKeys::Name(name) => return self.named_term(name, number),
            NumberKeys::List(list) => {
                let term =
                    |it: &'a Key<_>| Some(self.number_term(it.get()?, is_condition).of(it.id));
                let mut terms = Vec::from_iter(list.items().filter_map(term));
                match terms.len() {
                    _ if is_condition => return Term::all(terms),
                    1 => return terms.remove(0),
                    _ => TermForm::Sum(terms),
                }
            }
            NumberKeys::Part(part) => return self.part_term(part),
        })
    }

    fn named_term(self, name: &'a str, number: &NumberKeys) -> Term<'a> {
        /// A measure that counts something of this many words at most needs no name.
        const SHORT: usize = 2;
        let patterns = &self.ruleset.patterns.named;
        Term::new(if self.remembered(name).is_some() {
            TermForm::Remembered(name)
        } else if let Some(fact) = Fact::named(name) {
            TermForm::Fact(fact)
        } else if let Some((index, _, pattern)) = patterns.get_full(name) {
            let Some(keys) = &pattern.keys else { return Term::new(TermForm::Constant(0.0)) };
            let (words, term) = (self.of_measure(), self.of_measure().part_term(keys.part()));
            let is_short = |it: super::Phrase| it.to_string().split(' ').count() <= SHORT;
            match term.constant().is_some() || words.counted(&term, false).is_some_and(is_short) {
                true => return term,
                false => TermForm::Measure(index),
            }
        } else {
            let constant = Resolver::new(self.ruleset).constant(&number.clone().into());
            TermForm::Constant(constant.unwrap_or_default())
        })
    }

    pub(super) fn part_term(self, part: &'a PartKeys) -> Term<'a> {
        let Some(source) = part.source.0.get() else { return Term::new(TermForm::Constant(0.0)) };
        let own = part
            .text
            .text()
            .filter(|_| self.has_own_words && !matches!(source, SourceKeys::Rule(_)));
        if let Some(Ok(text)) = own.map(|text| self.own_text(text, &part.write())) {
            return Term::new(TermForm::Own(text));
        }
        let term = match source {
            SourceKeys::Measure(it) if !it.whose.is_given() => self.term(&it.number),
            SourceKeys::Points(it) => {
                let test = Term::all(self.tests(&it.tests));
                let (points, otherwise) = (self.term(&it.points), self.term_or(&it.otherwise, 0.0));
                match test.constant() {
                    Some(0.0) => otherwise,
                    Some(_) => points,
                    None => Term::new(TermForm::If(Box::new([test, points, otherwise]))),
                }
            }
            _ => Term::new(TermForm::Source(source, part)),
        };
        let after = |term, arithmetic| Term::new(TermForm::After(Box::new(term), arithmetic));
        part.arithmetic.given().fold(term, after)
    }
}
