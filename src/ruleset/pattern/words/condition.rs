//! The words for a part that holds or does not.

use super::noun::joined;
use super::{Words, capitalised, figure, listed};
use crate::ruleset::pattern::{Among, Fact, Level, Likeness, Part, Selection, Source, Step};

/// A condition, in a form that can follow a noun or stand by itself.
enum Phrase {
    /// "an owl"
    Has(String),
    /// "on the edge"
    Is(String),
    /// "cards are all different"
    Its(String),
    /// "the number of owls is 2"
    That(String),
}

impl Words<'_> {
    /// What a card carries, as its text: a condition, or points if it says how many.
    pub fn card(self, part: &Part) -> String {
        let is_plain = part.plain_each().is_some_and(|it| it.points.constant() == Some(1.0));
        if !(is_plain || self.is_condition(part) || self.counted(part).is_some()) {
            return capitalised(&self.points(part));
        }
        capitalised(&match self.phrase(part) {
            Phrase::Has(text) => text,
            other => self.as_statement(other),
        })
    }

    /// Whether a part gives only 1 or 0.
    pub(super) fn is_condition(self, part: &Part) -> bool {
        match (part.steps.last(), &part.source) {
            (Some(step), _) => matches!(step, Step::Between(..)),
            (None, Source::Named(index)) => self.is_condition(&self.patterns().named[*index].part),
            (None, Source::Fact(fact)) => {
                matches!(fact, Fact::OnEdge | Fact::InCorner | Fact::Complete)
            }
            (None, source) => {
                matches!(
                    source,
                    Source::Both(_) | Source::Either(_) | Source::Not(_) | Source::All(..)
                )
            }
        }
    }

    /// To follow a noun: "with an owl", "on the edge".
    pub fn clause(self, part: &Part) -> String {
        as_clause(self.phrase(part))
    }

    /// To follow "if": "it has an owl".
    pub(super) fn statement(self, part: &Part) -> String {
        self.as_statement(self.phrase(part))
    }

    fn as_statement(self, phrase: Phrase) -> String {
        match (phrase, self.has_match) {
            (Phrase::Has(text), true) => format!("it has {text}"),
            (Phrase::Has(text), false) => format!("you have {text}"),
            (Phrase::Is(text), _) => format!("it is {text}"),
            (Phrase::Its(text), true) => format!("its {text}"),
            (Phrase::Its(text), false) => format!("your {text}"),
            (Phrase::That(text), _) => text,
        }
    }

    fn phrase(self, part: &Part) -> Phrase {
        if let Some((rest, Step::Between(low, high))) = part.split_last() {
            return self.comparison(&rest, low.as_deref(), high.as_deref());
        }
        let is = |text: &str| Phrase::Is(text.to_owned());
        match &part.source {
            _ if !part.steps.is_empty() => {
                Phrase::That(format!("{} is not 0", self.quantity(part)))
            }
            Source::Number(0.0) => {
                Phrase::That("the rule is switched on, which it is not".to_owned())
            }
            Source::Number(_) => Phrase::That("the rule is switched on".to_owned()),
            Source::Named(index) => self.phrase(&self.patterns().named[*index].part),
            Source::Both(parts) => self.combined(parts, "and"),
            Source::Either(parts) => self.combined(parts, "or"),
            Source::Not(part) => match (self.counted(part), self.phrase(part)) {
                (Some(_), _) => self.comparison(part, None, Some(&0.0.into())),
                (None, Phrase::Is(text)) => Phrase::Is(format!("not {text}")),
                (None, other) => {
                    Phrase::That(format!("it is not so that {}", self.as_statement(other)))
                }
            },
            Source::All(selection, likeness) => self.all(selection, *likeness),
            Source::Fact(Fact::OnEdge) => is("on the edge"),
            Source::Fact(Fact::InCorner) => is("in a corner"),
            Source::Fact(Fact::Complete) => Phrase::Has("no gap".to_owned()),
            Source::Fact(Fact::Met) => Phrase::Its("condition is met".to_owned()),
            Source::Rule(_, text) => Phrase::That(text.clone()),
            _ => self.comparison(part, Some(&1.0.into()), None),
        }
    }

    fn combined(self, parts: &[Part], conjunction: &str) -> Phrase {
        let phrases: Vec<_> = parts.iter().map(|part| self.phrase(part)).collect();
        let had = phrases.iter().map(|phrase| match phrase {
            Phrase::Has(text) => Some(text.clone()),
            _ => None,
        });
        if let Some(had) = had.collect::<Option<Vec<_>>>() {
            return Phrase::Has(listed(had, conjunction));
        } else if self.has_match
            && phrases.iter().all(|it| matches!(it, Phrase::Has(_) | Phrase::Is(_)))
        {
            return Phrase::Is(listed(phrases.into_iter().map(as_clause).collect(), conjunction));
        }
        Phrase::That(listed(
            phrases.into_iter().map(|it| self.as_statement(it)).collect(),
            conjunction,
        ))
    }

    fn all(self, selection: &Selection, likeness: Likeness) -> Phrase {
        let (noun, place) = (&selection.filter.noun, self.place(&selection.scope));
        let quality = selection.by.as_ref().map_or("kind", |by| &by.name);
        let verdict = match (likeness, &selection.by) {
            (Likeness::Mixed, _) => {
                let test = selection.test.as_ref().map(|test| self.of_match().clause(test));
                let noun = noun.followed_by(&test.unwrap_or_default());
                return match selection.filter.level {
                    Level::Cards => {
                        Phrase::Has(joined(&format!("{} in every cell", noun.indefinite()), &place))
                    }
                    _ => Phrase::Has(joined(&format!("only {}", noun.many), &place)),
                };
            }
            (Likeness::Different, None) => "different".to_owned(),
            (Likeness::Different, Some(_)) => format!("different in {quality}"),
            (Likeness::Same, _) => format!("of one {quality}"),
        };
        match place.as_str() {
            "" => Phrase::Its(format!("{} are all {verdict}", self.selected(selection).many)),
            _ => Phrase::That(format!("the {} are all {verdict}", self.selected(selection).many)),
        }
    }

    fn comparison(self, part: &Part, low: Option<&Part>, high: Option<&Part>) -> Phrase {
        let bound = |end: Option<&Part>| end.map(|end| end.constant().ok_or(())).transpose();
        let (Some(_), Ok(fewest), Ok(most)) = (self.counted(part), bound(low), bound(high)) else {
            let [low, high] = [low, high].map(|end| end.map(|end| self.quantity(end)));
            let range = match (low, high) {
                (Some(low), Some(high)) if low == high => low,
                (Some(low), Some(high)) => format!("from {low} to {high}"),
                (Some(low), None) => format!("at least {low}"),
                (_, high) => format!("at most {}", high.unwrap_or_default()),
            };
            return Phrase::That(format!("{} is {range}", self.quantity(part)));
        };
        // "next to 2 owls" reads better than "with 2 owls next to it".
        let (mut part, mut verb) = (self.resolved(part).clone(), None);
        if let Some(selection) = part.selection_mut() {
            verb = match selection.scope.among[..] {
                [Among::Neighbours] => Some("next to"),
                [Among::Touching] => Some("touching"),
                _ => None,
            };
            selection.scope.among.retain(|_| verb.is_none());
        }
        let Some(noun) = self.counted(&part) else { return Phrase::That(String::new()) };
        let amount = match (fewest, most) {
            (_, Some(0.0)) => format!("no {}", noun.one),
            (Some(1.0), None) => noun.indefinite(),
            (Some(fewest), Some(most)) if fewest == most => {
                format!("exactly {}", noun.counted(most))
            }
            (Some(fewest), Some(most)) => format!("{} to {}", figure(fewest), noun.counted(most)),
            (Some(fewest), None) => format!("at least {}", noun.counted(fewest)),
            (None, most) => format!("at most {}", noun.counted(most.unwrap_or_default())),
        };
        verb.map_or(Phrase::Has(amount.clone()), |verb| Phrase::Is(format!("{verb} {amount}")))
    }

    /// The part that a measure's id stands for.
    fn resolved<'p>(&'p self, part: &'p Part) -> &'p Part {
        match part.source {
            Source::Named(index) if part.steps.is_empty() => {
                self.resolved(&self.patterns().named[index].part)
            }
            _ => part,
        }
    }
}

fn as_clause(phrase: Phrase) -> String {
    match phrase {
        Phrase::Has(text) => format!("with {text}"),
        Phrase::Is(text) => text,
        Phrase::Its(text) => format!("whose {text}"),
        Phrase::That(text) => format!("where {text}"),
    }
}
