//! Puts patterns into English that a rulebook could print.

mod condition;
mod noun;
mod things;

pub(crate) use noun::Noun;

use self::noun::joined;
use super::{
    Award, Each, Fact, Look, Part, Pattern, Patterns, Rank, Recipient, Source, Step, Ties, When,
};
use crate::ruleset::Ruleset;
use crate::words::{capitalised, figure, listed};

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    ruleset: &'a Ruleset,
    /// Whether a match is spoken of, as "it". Otherwise the player is, as "you".
    has_match: bool,
}

impl<'a> Words<'a> {
    pub fn new(ruleset: &'a Ruleset) -> Self {
        Self { ruleset, has_match: false }
    }

    fn patterns(self) -> &'a Patterns {
        &self.ruleset.patterns
    }

    pub fn of_match(self) -> Self {
        Self { has_match: true, ..self }
    }

    /// A scoring rule or a measure, as one sentence or a few.
    pub fn pattern(self, pattern: &Pattern) -> String {
        let Some(award) = &pattern.award else {
            return format!("{}.", capitalised(&self.of_match().quantity(&pattern.part)));
        };
        let rule = match (&award.rank, pattern.part.plain_each()) {
            (Some(rank), _) => self.ranking(rank, &pattern.part),
            (None, Some(each)) if award.region.is_some() => self.per_region(award, each),
            _ => self.points(&pattern.part),
        };
        format!("{}.", capitalised(&rule))
    }

    /// A pattern as a card quotes it. A measure is as short as can be, as in "3/5/6".
    pub fn quoted(self, pattern: &Pattern) -> String {
        match (&pattern.award, pattern.part.steps.last()) {
            (Some(_), _) => self.pattern(pattern),
            (None, Some(Step::Table { entries, .. })) => {
                entries.iter().copied().map(figure).collect::<Vec<_>>().join("/")
            }
            (None, _) => self.of_match().quantity(&pattern.part),
        }
    }

    fn ranking(self, Rank { prizes, fewest, ties }: &Rank, part: &Part) -> String {
        let best = match (self.counted(part), fewest) {
            (Some(noun), false) => format!("the most {}", noun.many),
            (Some(noun), true) => format!("the fewest {}", noun.many),
            (None, false) => format!("the highest result ({})", self.quantity(part)),
            (None, true) => format!("the lowest result ({})", self.quantity(part)),
        };
        let mut text = format!("{} to each player with {best}", points(prizes[0]));
        if let later @ [_, ..] = &prizes[1..] {
            let places = if later.len() == 1 { "place" } else { "places" };
            let later = listed(later.iter().copied().map(figure).collect(), "and");
            text += &format!(", and {later} for the next {places}");
        }
        text += if *fewest { "" } else { "; a player with none gets nothing" };
        text + match ties {
            Ties::Full => "",
            Ties::Skip => ". A tie uses up the next places",
            Ties::Split => ". Tied players share the points of their places",
            Ties::Nothing => ". Tied players get nothing",
        }
    }

    fn per_region(self, award: &Award, each: &Each) -> String {
        let mut each = each.clone();
        if let (When::Completed, Look::Region { noun, .. }) = (award.when, &mut each.look) {
            *noun = Noun::new(&format!("completed {}", noun.one), None);
        }
        let claim = award.region.map(|rule| &self.patterns().claims[usize::from(rule)]);
        let to = match claim.filter(|_| award.to == Recipient::Holders) {
            Some(claim) => {
                let alone = claim.alone.as_ref().map_or(String::new(), |test| {
                    let (piece, test) =
                        (claim.pieces.noun.indefinite(), self.of_match().clause(test));
                    format!(", but {piece} {test} takes them alone")
                });
                format!("whoever has the most {} in it{alone}", claim.pieces.noun.many)
            }
            None => "the player who completes it".to_owned(),
        };
        let when = if award.when == When::End { "at the end," } else { "" };
        joined(when, &format!("{}. They go to {to}", self.for_each(&each, true)))
    }

    /// "3 points for each row", "2 points if you have an owl".
    pub fn points(self, part: &Part) -> String {
        self.amount(part, true)
    }

    /// As [`Self::points`], or with bare numbers.
    fn amount(self, part: &Part, in_points: bool) -> String {
        let number = |n| if in_points { points(n) } else { figure(n) };
        if let Some(text) = self.scaled(part, 1.0, in_points) {
            return text;
        }
        match part.split_last() {
            Some((rest, Step::Times(factor))) => {
                let scaled = factor.constant().and_then(|it| self.scaled(&rest, it, in_points));
                scaled.unwrap_or_else(|| match factor.constant() {
                    Some(-1.0) => format!("minus {}", self.amount(&rest, in_points)),
                    _ => format!(
                        "{}, times {}",
                        self.amount(&rest, in_points),
                        self.quantity(factor)
                    ),
                })
            }
            Some((rest, Step::Cap(most))) => {
                format!("{}, and {} at most", self.amount(&rest, in_points), self.quantity(most))
            }
            Some((rest, Step::Floor(least))) => {
                format!("{}, and {} at least", self.amount(&rest, in_points), self.quantity(least))
            }
            Some((rest, Step::Table { entries, from })) => {
                // Entries of nothing at the start go without saying.
                let skipped =
                    entries.iter().take_while(|&&it| it == 0.0).count().min(entries.len() - 1);
                let (entries, from) =
                    (&entries[skipped..], from.saturating_add(skipped as i64) as f64);
                let mut values: Vec<_> = entries.iter().copied().map(figure).collect();
                values
                    .last_mut()
                    .into_iter()
                    .zip(entries.last())
                    .for_each(|(it, &n)| *it = number(n));
                let counts = (0..entries.len()).map(|step| figure(from + step as f64));
                let counts = counts.collect::<Vec<_>>().join(", ");
                let case = match self.counted(&rest) {
                    Some(noun) => format!("for {counts} or more {}", noun.many),
                    None => format!("if {} is {counts} or more", self.quantity(&rest)),
                };
                format!("{} {case}", listed(values, "or"))
            }
            None => match &part.source {
                Source::Sum(parts) => parts
                    .iter()
                    .map(|it| self.amount(it, in_points))
                    .collect::<Vec<_>>()
                    .join(", plus "),
                Source::If(parts) => {
                    let [test, then, otherwise] = &**parts;
                    let text =
                        format!("{} if {}", self.amount(then, in_points), self.statement(test));
                    match otherwise.constant() {
                        Some(0.0) => text,
                        _ => format!("{text}, and otherwise {}", self.amount(otherwise, in_points)),
                    }
                }
                Source::Each(each) => self.for_each(each, in_points),
                Source::Named(index) => self.amount(&self.patterns().named[*index].part, in_points),
                Source::Field(selection, field) if field.by_card.is_some() => {
                    format!("the points that it shows for each {}", self.selected(selection).one)
                }
                _ if in_points => format!("as many points as {}", self.quantity(part)),
                _ => self.quantity(part),
            },
            Some(_) if in_points => format!("as many points as {}", self.quantity(part)),
            Some(_) => self.quantity(part),
        }
    }

    /// The words for `factor` times a part, if they can begin with the factor.
    fn scaled(self, part: &Part, factor: f64, in_points: bool) -> Option<String> {
        let number = |n| if in_points { points(n) } else { figure(n) };
        let amount = number(factor);
        if let Some(constant) = part.constant() {
            return Some(number(constant * factor));
        } else if let Some(noun) =
            self.counted(part).filter(|_| part.each().is_none_or(|it| it.is_unlimited()))
        {
            return Some(format!("{amount} for each {}", noun.one));
        } else if self.is_condition(part) {
            return Some(format!("{amount} if {}", self.statement(part)));
        }
        match part.split_last()? {
            (rest, Step::Per(size)) => Some(format!(
                "{amount} for every {}",
                self.counted(&rest)?.counted(size.constant()?)
            )),
            (rest, Step::Less(fewer)) => {
                let (noun, fewer) = (self.counted(&rest)?, self.amount(fewer, false));
                Some(format!("{amount} for each {} (not counting {fewer})", noun.one))
            }
            _ => None,
        }
    }

    fn for_each(self, each: &Each, in_points: bool) -> String {
        let (matches, inner) = (self.each_match(each), self.of_match());
        let text = match each.points.constant() {
            Some(_) => format!("{} for {matches}", inner.amount(&each.points, in_points)),
            None => format!("for {matches}: {}", inner.amount(&each.points, in_points)),
        };
        match &each.otherwise {
            Some(other)
                if other.steps == [Step::Times((-1.0).into())]
                    && other.source == each.points.source
                    && each.points.steps.is_empty() =>
            {
                format!("{text}. Each other {} loses as much", self.head(each).one)
            }
            Some(other) => {
                format!("{text}; for each other one: {}", inner.amount(other, in_points))
            }
            None => text,
        }
    }

    /// A part as a noun: "the number of owls next to it".
    pub fn quantity(self, part: &Part) -> String {
        let all = |parts: &[Part]| parts.iter().map(|it| self.quantity(it)).collect::<Vec<_>>();
        if let Some(noun) = self.counted(part) {
            return format!("the number of {}", noun.many);
        } else if self.is_condition(part) {
            return format!("1 if {}", self.statement(part));
        }
        match part.split_last() {
            Some((rest, Step::Less(it))) => {
                format!("{} less {}", self.quantity(&rest), self.quantity(it))
            }
            Some((rest, Step::Per(it))) => {
                format!("{} divided by {}, rounded down", self.quantity(&rest), self.quantity(it))
            }
            Some((rest, Step::Remainder(it))) => {
                format!(
                    "what is left when {} is divided by {}",
                    self.quantity(&rest),
                    self.quantity(it)
                )
            }
            Some(_) => self.amount(part, false),
            None => match &part.source {
                Source::Number(number) => figure(*number),
                Source::Sum(parts) => all(parts).join(" plus "),
                Source::Highest(parts) => format!("the highest of {}", listed(all(parts), "and")),
                Source::Lowest(parts) => format!("the lowest of {}", listed(all(parts), "and")),
                Source::Field(selection, field)
                    if self.has_match && selection.is_whole_subject() =>
                {
                    format!("its {}", field.name)
                }
                Source::Field(selection, field) => {
                    format!("the total {} of the {}", field.name, self.selected(selection).many)
                }
                Source::Fact(Fact::Met) => "what its condition gives".to_owned(),
                Source::Fact(Fact::Row) => "the number of its row".to_owned(),
                Source::Fact(Fact::Column) => "the number of its column".to_owned(),
                Source::Fact(Fact::Width) => "its width".to_owned(),
                Source::Fact(Fact::Height) => "its height".to_owned(),
                Source::Fact(Fact::Face) => "the number that it shows".to_owned(),
                Source::Fact(Fact::Level) => "the height of its stack".to_owned(),
                Source::Fact(Fact::Load) => "the number of things on it".to_owned(),
                Source::Fact(_) => "the number of players".to_owned(),
                Source::Named(index) => self.quantity(&self.patterns().named[*index].part),
                Source::Rule(_, text) => text.clone(),
                Source::Variable(index, name) if self.ruleset.variables[*index].on.is_some() => {
                    format!("its {name}")
                }
                Source::Variable(index, name) if self.ruleset.variables[*index].per_player => {
                    format!("your {name}")
                }
                Source::Variable(_, name) => format!("the {name}"),
                _ => self.amount(part, false),
            },
        }
    }
}

fn points(number: f64) -> String {
    Noun::new("point", None).counted(number)
}
