//! Says what a pattern's points are for, and how they add up: "2 tiles + 3 fish".

use super::area::Area;
use super::subject::Subject;
use super::{Hook, PatternHook, Points, Scorer};
use crate::Result;
use crate::language::pattern::{
    AwardCategory, Axis, Classes, Look, Noun, Operation, Part, Quantity,
};
use crate::language::words::reason::{self, added};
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
                || award.is_some_and(|it| matches!(it.category, AwardCategory::OfCard(_))) =>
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

    /// How the number of a step adds up, and the things that it counted.
    pub fn explain(&self, part: &Part, subject: Subject<'_>) -> Result<(String, Vec<Object>)> {
        let mut counted = Vec::new();
        self.terms(part, subject, &mut counted).map(|sum| (sum, counted))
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
        let classes = self.patterns.classes;
        // A card that covers several cells is named for what lies in the cell, and not as a whole.
        let kind = |spot: &super::Occupant| {
            let kind = classes.as_kind(spot.class).filter(|_| self.state.knows(None, spot.item))?;
            Some(Noun::of_kind(&self.state.ruleset().kinds[kind]))
        };
        let describe = |&it: &Object| self.state.describe(&Value::Object(it), None);
        let names = || Vec::from_iter(objects.iter().take(MOST_LISTED).map(describe)).join(", ");
        let (Some(each), spots @ [first, ..]) = (part.each(), subject.spots()) else {
            return names();
        };
        let [column, row] = Area::of(self.state, first.place).numbers(*first);
        match (&each.look, kind(first).filter(|_| spots.iter().all(|it| it.class == first.class))) {
            (Look::Whole(axes), _)
                if axes.contains(&Axis::Rows) && spots.iter().all(|it| it.y == first.y) =>
            {
                reason::numbered(true, row)
            }
            (Look::Whole(_), _) => reason::numbered(false, column),
            (Look::One, Some(kind))
                if Classes::kind(self.state.item(first.item).kind.into()) != first.class =>
            {
                kind.one
            }
            (Look::One, _) => names(),
            (Look::Pair { .. }, None) if !self.state.layout.has_footprints => names(),
            (Look::Set, None) if spots.len() <= MOST_LISTED => names(),
            (_, kind) => reason::of_cards(each, spots.len(), kind),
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
            _ => added(vec![sum, reason::by_lua(more)]),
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
        for step in &part.operations {
            let after = self.step(step, number, subject)?;
            let is_comparison = |it: &Operation| {
                matches!(
                    it,
                    Operation::Between(..) | Operation::MoreThan(_) | Operation::LessThan(_)
                )
            };
            text = match step {
                _ if after == number || is_comparison(step) => text,
                Operation::Times(_) if part.operations.iter().any(is_comparison) => {
                    reason::for_meeting(&text, after)
                }
                _ => {
                    let operand = step.operands()[0].map(|part| self.terms(part, subject, counted));
                    reason::after(text, step, after, operand.transpose()?.unwrap_or_default())
                }
            };
            number = after;
        }
        Ok(text)
    }

    fn source_terms(
        &self,
        source: &Quantity,
        number: f64,
        subject: Subject<'_>,
        counted: &mut Vec<Object>,
    ) -> Result<String> {
        let mut terms = Vec::new();
        match source {
            Quantity::Sum(parts) => {
                for part in parts {
                    if self.holds(part, subject)? {
                        terms.push(self.terms(part, subject, counted)?);
                    }
                }
            }
            // What a condition rests on is lit with the points, and keeps them secret if it is.
            Quantity::Both(parts) | Quantity::Either(parts) => {
                parts.iter().try_for_each(|part| self.terms(part, subject, counted).map(drop))?;
            }
            Quantity::Not(part) => drop(self.terms(part, subject, counted)?),
            Quantity::If(parts) => {
                self.terms(&parts[0], subject, counted)?;
                return self.terms(
                    &parts[if self.holds(&parts[0], subject)? { 1 } else { 2 }],
                    subject,
                    counted,
                );
            }
            Quantity::OfPlayers(whose, _, part) => {
                for seat in self.players(*whose) {
                    self.of(seat).terms(part, Subject::Player, counted)?;
                }
            }
            &Quantity::Named(index) if !self.is_changed(index) => {
                return self.terms(&self.patterns.named[index].part, subject, counted);
            }
            Quantity::Count(selection)
            | Quantity::Different(selection)
            | Quantity::Same(selection)
            | Quantity::All(selection, _) => {
                counted.extend(self.things(&self.selected(selection, subject)?, subject));
            }
            Quantity::Field(selection, field) => {
                let (values, mut spots) =
                    (field.values_for(subject.card()), self.selected(selection, subject)?);
                let value = |class| values.get(usize::from(class)).copied().unwrap_or(0.0);
                spots.retain(|spot| value(spot.class) != 0.0);
                counted.extend(self.things(&spots, subject));
                spots.retain(|spot| Subject::One(spot) != subject);
                spots.sort_by_key(|spot| spot.class);
                for alike in spots.chunk_by(|a, b| a.class == b.class) {
                    let cards = self
                        .patterns
                        .classes
                        .as_kind(alike[0].class)
                        .map(|it| &self.state.ruleset().kinds[it])
                        // "1 3 × 3" could not be read.
                        .map(|kind| match kind.name.starts_with(char::is_alphabetic) {
                            true => Noun::of_kind(kind),
                            false => Noun::new("card", None),
                        });
                    let cards = cards.unwrap_or_default().counted(alike.len() as f64);
                    terms.push(match value(alike[0].class) {
                        1.0 => cards,
                        -1.0 => format!("−{cards}"),
                        each => format!("{cards} × {}", figure(each)),
                    });
                }
            }
            Quantity::Each(each) => {
                self.visit_matches(each, subject, None, &mut |it, is_match| {
                    counted.extend(self.shown(it));
                    let part =
                        each.otherwise.as_ref().filter(|_| !is_match).unwrap_or(&each.points);
                    self.terms(part, it, counted).map(|term| terms.push(term))
                })?;
            }
            _ => {}
        }
        Ok(match reason::briefly_counted(source) {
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
