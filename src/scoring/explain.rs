//! Says what a pattern's points are for, and how they add up: "2 tiles + 3 fish".

use super::subject::Subject;
use super::{Hook, PatternHook, Points, Scorer};
use crate::Result;
use crate::ruleset::pattern::words::Words;
use crate::ruleset::pattern::{Axis, Category, Classes, Look, Noun, Part, Source, Step};
use crate::state::{Entry, Object, Region, Value};
use crate::words::{capitalised, figure};

/// The most things that a label or a sum lists one by one.
const MOST_LISTED: usize = 8;

impl Scorer<'_> {
    /// Points with their reason. `action` earned them, unless they wait for the end.
    pub fn entry(&self, it: Points<'_>, action: Option<usize>) -> Result<Entry> {
        let pattern = &self.patterns.named[it.pattern];
        let (category, mut involved) =
            (&self.state.ruleset().categories()[it.category], self.shown(it.subject));
        let award = pattern.award.as_ref();
        let label = match award.and_then(|award| award.labels[usize::from(!it.is_match)].as_ref()) {
            Some(template) => {
                self.state.sentence(template, involved.iter().map(|&it| Value::Object(it)))
            }
            None if self.name(&pattern.part, it.subject).is_empty() => pattern.name.clone(),
            None if category.name == pattern.name
                || award.is_some_and(|it| matches!(it.category, Category::OfCard(_))) =>
            {
                capitalised(&self.name(&pattern.part, it.subject))
            }
            None => format!("{}: {}", pattern.name, self.name(&pattern.part, it.subject)),
        };
        let sum = self.sum_of(it, &mut involved)?;
        let mut seen = rustc_hash::FxHashSet::default();
        involved.retain(|&object| seen.insert(object));
        Ok(Entry {
            seat: self.seat.into(),
            category: category.id.clone(),
            points: it.points,
            label,
            sum: Some(sum).filter(|sum| *sum != figure(it.points as f64)),
            pattern: self.patterns.named.get_index(it.pattern).map(|(id, _)| id.clone()),
            rule: None,
            location: pattern.node.as_ref().map(|node| node.key_location()),
            action,
            involved,
        })
    }

    /// What some patterns would give the holder of a region now, and the sum of that.
    pub fn worth(&self, patterns: &[usize], region: Region) -> Result<(i64, String)> {
        let (subject, mut total, mut sums) = (Subject::Region(region), 0, Vec::new());
        for &pattern in patterns {
            let Some(each) = self.patterns.named[pattern].part.each() else { continue };
            self.award_match(pattern, subject, self.passes(each, subject)?, &mut |it| {
                total += it.points;
                self.sum_of(it, &mut Vec::new()).map(|sum| sums.push(sum))
            })?;
        }
        Ok((total, added(sums)))
    }

    fn name(&self, part: &Part, subject: Subject<'_>) -> String {
        let objects = self.shown(subject);
        let names = objects
            .iter()
            .take(MOST_LISTED)
            .map(|&it| self.state.describe(&Value::Object(it), None));
        let names = names.collect::<Vec<_>>().join(", ");
        let (Some(each), Subject::Many(spots @ [first, ..])) = (part.each(), subject) else {
            return names;
        };
        match &each.look {
            Look::Whole(axes)
                if axes.contains(&Axis::Rows) && spots.iter().all(|it| it.y == first.y) =>
            {
                format!("row {}", first.y + 1)
            }
            Look::Whole(_) => format!("column {}", first.x + 1),
            _ if let [Object::Item(item), _, ..] = objects[..]
                && spots.iter().all(|it| it.class == first.class)
                && self.state.knows(None, item) =>
            {
                Noun::of_kind(self.state.kind(item)).counted(spots.len() as f64)
            }
            _ => names,
        }
    }

    /// Also adds the things that were counted to `counted`.
    fn sum_of(&self, it: Points<'_>, counted: &mut Vec<Object>) -> Result<String> {
        let part = &self.patterns.named[it.pattern].part;
        let is_changed = |step| self.changed(Hook::Pattern(it.pattern, step)).is_some();
        let Some(each) = part.each().filter(|_| it.subject != Subject::Player) else {
            let total = || self.total(it.pattern).map(figure);
            return if self.is_changed(it.pattern) {
                total()
            } else {
                self.terms(part, it.subject, counted)
            };
        };
        let part = each.otherwise.as_ref().filter(|_| !it.is_match).unwrap_or(&each.points);
        let sum = self.terms(part, it.subject, counted)?;
        // What a mod's Lua adds to a match is a term of its own.
        let more = it.points as f64 - self.value(part, it.subject)?;
        Ok(match more {
            _ if !it.is_match || !is_changed(PatternHook::Points) || more == 0.0 => sum,
            _ => added(vec![sum, format!("{} by another rule", figure(more))]),
        })
    }

    fn terms(
        &self,
        part: &Part,
        subject: Subject<'_>,
        counted: &mut Vec<Object>,
    ) -> Result<String> {
        let mut number = self.source(&part.source, subject, None)?;
        let mut text = self.source_terms(&part.source, number, subject, counted)?;
        for step in &part.steps {
            let after = self.step(step, number, subject)?;
            let mut operand = |part| self.terms(part, subject, counted).map(bracketed);
            text = match step {
                Step::Between(..) => text,
                Step::Table { .. } if after != number => format!("{} for {text}", figure(after)),
                _ if after == number => text,
                Step::Less(part) => format!("{text} − {}", operand(part)?),
                Step::Per(part) => format!("{} ÷ {}", bracketed(text), operand(part)?),
                Step::Remainder(part) => {
                    format!("{} left of {text} in heaps of {}", figure(after), operand(part)?)
                }
                Step::Times(part) if part.constant() == Some(-1.0) => {
                    format!("−{}", bracketed(text))
                }
                Step::Times(_) if is_after_comparison(part, step) => {
                    format!("{} for {text}", figure(after))
                }
                Step::Times(part) => format!("{} × {}", bracketed(text), operand(part)?),
                Step::Cap(_) => format!("{text}, but {} at most", figure(after)),
                Step::Floor(_) | Step::Table { .. } => {
                    format!("{text}, but {} at least", figure(after))
                }
            };
            number = after;
        }
        Ok(text)
    }

    fn source_terms(
        &self,
        source: &Source,
        number: f64,
        subject: Subject<'_>,
        counted: &mut Vec<Object>,
    ) -> Result<String> {
        let mut terms = Vec::new();
        match source {
            Source::Sum(parts) => {
                for part in parts {
                    if self.holds(part, subject)? {
                        terms.push(self.terms(part, subject, counted)?);
                    }
                }
            }
            // What a condition rests on is lit with the points, and keeps them secret if it is.
            Source::Both(parts) | Source::Either(parts) => {
                parts.iter().try_for_each(|part| self.terms(part, subject, counted).map(drop))?;
            }
            Source::Not(part) => drop(self.terms(part, subject, counted)?),
            Source::If(parts) => {
                self.terms(&parts[0], subject, counted)?;
                return self.terms(
                    &parts[if self.holds(&parts[0], subject)? { 1 } else { 2 }],
                    subject,
                    counted,
                );
            }
            &Source::Named(index) if !self.is_changed(index) => {
                return self.terms(&self.patterns.named[index].part, subject, counted);
            }
            Source::Count(selection) | Source::Different(selection) | Source::All(selection, _) => {
                counted.extend(self.things(&self.selected(selection, subject)?, subject));
            }
            Source::Field(selection, field) => {
                let (values, mut spots) =
                    (field.values_for(subject.card()), self.selected(selection, subject)?);
                let value = |class| values.get(usize::from(class)).copied().unwrap_or(0.0);
                spots.retain(|spot| value(spot.class) != 0.0);
                counted.extend(self.things(&spots, subject));
                spots.retain(|spot| Subject::One(spot) != subject);
                spots.sort_by_key(|spot| spot.class);
                for alike in spots.chunk_by(|a, b| a.class == b.class) {
                    let cards =
                        Noun::of_kind(self.state.kind(alike[0].item)).counted(alike.len() as f64);
                    terms.push(match value(alike[0].class) {
                        1.0 => cards,
                        -1.0 => format!("−{cards}"),
                        each => format!("{cards} × {}", figure(each)),
                    });
                }
            }
            Source::Each(each) => {
                self.visit_matches(each, subject, None, &mut |it, is_match| {
                    counted.extend(self.shown(it));
                    let part =
                        each.otherwise.as_ref().filter(|_| !is_match).unwrap_or(&each.points);
                    self.terms(part, it, counted).map(|term| terms.push(term))
                })?;
            }
            _ => {}
        }
        Ok(match Words::new(self.state.ruleset()).briefly_counted(source) {
            Some(noun) => noun.counted(number),
            None if (1..=MOST_LISTED).contains(&terms.len()) => added(terms),
            None => figure(number),
        })
    }

    /// A subject's objects but its face-down cards, whose kinds make no difference and are no secret here.
    fn shown(&self, subject: Subject<'_>) -> Vec<Object> {
        let Subject::Region(_) = subject else {
            let spots = subject.spots().iter().filter(|spot| spot.class != Classes::FACE_DOWN);
            return spots.filter_map(|spot| spot.object(self.state)).collect();
        };
        subject.objects(self.state)
    }

    /// The objects of spots. A region stands for all that is in it.
    fn things(&self, spots: &[super::Occupant], subject: Subject<'_>) -> Vec<Object> {
        match subject {
            Subject::Region(_) => Vec::new(),
            _ => self.shown(Subject::Many(spots)),
        }
    }
}

fn is_after_comparison(part: &Part, step: &Step) -> bool {
    part.steps.windows(2).any(|pair| matches!(pair[0], Step::Between(..)) && pair[1] == *step)
}

fn added(terms: Vec<String>) -> String {
    terms.join(" + ").replace("+ −", "− ")
}

fn bracketed(text: String) -> String {
    if text.contains(" + ") || text.contains(" − ") { format!("({text})") } else { text }
}
