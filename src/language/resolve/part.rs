//! Resolves numbers and conditions.

use serde_json::Value as Json;

use super::{Resolver, refuse};
use crate::language::pattern::{
    Each, Fact, Join, Likeness, Look, Noun, Operation, Part, Quantity, Whose,
};
use crate::language::syntax::{
    Arithmetic, ArithmeticKeys, ConditionKeys, Key, List, NumberKeys, OwnText, PartKeys,
    PlayersName, PointsKeys, SourceKeys, Syntax, TestKeys,
};
use crate::language::words::Words;
use crate::{Problem, Result};

type Numbers = Key<List<NumberKeys>>;

impl Resolver<'_> {
    /// A number in any of its forms, or 1 if the key has none. A list is added up.
    pub fn number(&mut self, key: &Key<NumberKeys>) -> Result<Part> {
        key.get().map_or(Ok(1.0.into()), |number| self.value(number, key))
    }

    fn value<K>(&mut self, number: &NumberKeys, key: &Key<K>) -> Result<Part> {
        match number {
            NumberKeys::Plain(number) => Ok((*number).into()),
            NumberKeys::Name(name) => self.named(name, key),
            NumberKeys::List(list) => Ok(Quantity::Sum(self.numbers(list.items())?).into()),
            NumberKeys::Part(part) => self.part(part),
        }
    }

    pub(super) fn optional(&mut self, key: &Key<NumberKeys>) -> Result<Option<Part>> {
        key.given().map(|key| self.number(key)).transpose()
    }

    fn numbers<'k>(
        &mut self,
        keys: impl Iterator<Item = &'k Key<NumberKeys>>,
    ) -> Result<Vec<Part>> {
        keys.map(|key| self.number(key)).collect()
    }

    /// As [`Self::number`], but all of a list must hold.
    pub fn condition(&mut self, key: &Key<ConditionKeys>) -> Result<Part> {
        key.get().map_or(Ok(1.0.into()), |it| self.holding(&it.0, key))
    }

    fn holding<K>(&mut self, number: &NumberKeys, key: &Key<K>) -> Result<Part> {
        let NumberKeys::List(list) = number else { return self.value(number, key) };
        let items = list.items().filter_map(|item| Some(self.holding(item.get()?, item)));
        items.collect::<Result<_>>().map(both)
    }

    fn conditions(&mut self, key: &Key<List<ConditionKeys>>) -> Result<Vec<Part>> {
        key.items().map(|item| self.condition(item)).collect::<Result<_>>().map(distinct)
    }

    /// The condition that all of a list hold, unless the key has no value.
    pub fn all_of(&mut self, key: &Key<List<ConditionKeys>>) -> Result<Option<Part>> {
        key.given().map(|key| self.conditions(key).map(both)).transpose()
    }

    /// `where` and `unless`, as one condition.
    pub(super) fn test(&mut self, keys: &TestKeys) -> Result<Option<Part>> {
        let mut parts = self.conditions(&keys.all)?;
        for part in self.conditions(&keys.none)? {
            let negated = part.constant().map(|on| f64::from(on == 0.0).into());
            parts.push(negated.unwrap_or_else(|| Quantity::Not(Box::new(part)).into()));
        }
        Ok((!parts.is_empty()).then(|| both(parts)))
    }

    /// A number that is known before the game begins.
    pub fn constant(&mut self, key: &Key<NumberKeys>) -> Result<f64> {
        let wrong = || key.problem("this should be a number, or a setting's key");
        self.number(key)?.constant().ok_or_else(wrong)
    }

    /// A list of such numbers, or a setting that holds one.
    pub fn constants(&mut self, key: &Numbers) -> Result<Vec<f64>> {
        let listed = key.write().as_str().and_then(|name| self.ruleset.setting(name));
        match listed.and_then(|setting| setting.value.as_array()) {
            Some(items) if items.is_empty() => Err(key.problem("this list is empty")),
            Some(items) => items.iter().map(|item| scalar(item, key)).collect(),
            None => key.items().map(|item| self.constant(item)).collect(),
        }
    }

    pub(super) fn whole(&mut self, key: &Key<NumberKeys>, most: usize) -> Result<usize> {
        let number = self.constant(key)?;
        let is_fit = number.fract() == 0.0 && (0.0..=most as f64).contains(&number);
        let wrong = || key.problem(format!("this should be a whole number from 0 to {most}"));
        is_fit.then_some(number as usize).ok_or_else(wrong)
    }

    fn named<K>(&self, name: &str, key: &Key<K>) -> Result<Part> {
        if let Some(slot) = self.remembered(name) {
            Ok(Quantity::Remembered(slot).into())
        } else if let Some(fact) = Fact::named(name) {
            Ok(Quantity::Fact(fact).into())
        } else if let Some(index) = self.patterns.named.get_index_of(name) {
            let part = Part::from(Quantity::Named(index));
            // A measure that a step names is the player's, unless it only makes sense of a card.
            let is_player_s = self.is_in_step() && !self.speaks_of_a_match(&part);
            Ok(if is_player_s { of_players(Whose::Mine, Join::Sum, part) } else { part })
        } else if let Some(setting) = self.ruleset.setting(name) {
            scalar(&setting.value, key).map(Part::from)
        } else if self.is_removed(&["settings"], name) {
            Ok(0.0.into())
        } else if name.parse::<f64>().is_ok() {
            Err(key.problem("this should be a number").with_help("leave out the quotes"))
        } else if let Some(id) = name.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            let problem =
                key.problem("only a card's condition or effect can use its fields like this");
            Err(problem.with_help(format!("write {{ field = \"{id}\" }}")))
        } else {
            let measures = self.patterns.named.keys().map(String::as_str);
            let settings = self.ruleset.settings().map(|setting| setting.key.as_str());
            let facts = Fact::ALL.iter().map(|fact| fact.word());
            let known = facts.chain(measures).chain(settings).chain(self.remembered_ids());
            let problem = Problem::unknown("setting or measure", name, known).at(key.location());
            Err(if self.named_things(name, key).is_ok() {
                problem.with_help(format!("to count them, write {{ count = \"{name}\" }}"))
            } else if self.ruleset.variables.contains_key(name) {
                problem.with_help(format!("for the variable, write {{ variable = \"{name}\" }}"))
            } else {
                problem
            })
        }
    }

    /// Whether a part looks beside, or asks a fact about, something that it does not find itself.
    fn speaks_of_a_match(&self, part: &Part) -> bool {
        match (&part.source, part.selection()) {
            (_, Some(it)) => !it.scope.among.is_empty() || it.scope.region.is_some(),
            (Quantity::Named(index), _) => {
                self.speaks_of_a_match(&self.ruleset.patterns.named[*index].part)
            }
            (Quantity::Fact(fact), _) => !fact.needs_no_match(),
            (Quantity::OfPlayers(..), _) => false,
            _ => part.children().into_iter().any(|it| self.speaks_of_a_match(it)),
        }
    }

    pub fn part(&mut self, keys: &PartKeys) -> Result<Part> {
        let source = keys.source.0.needed("this does not say what to look at", BEGINNING)?;
        let (inner, operations) = (self.source(source)?, self.operations(&keys.arithmetic)?);
        if !matches!(source, SourceKeys::Rule(_)) {
            self.check_own_text(&keys.text, || keys.write())?;
        }
        Ok(match inner {
            inner if operations.is_empty() => inner,
            inner if inner.operations.is_empty() => Part { operations, ..inner },
            inner => Part { source: Quantity::Sum(vec![inner]), operations },
        })
    }

    pub(super) fn check_own_text(&self, key: &Key<OwnText>, keys: impl Fn() -> Json) -> Result<()> {
        let filled = key.text().map(|text| Words::new(self.ruleset).own_text(text, &keys()));
        filled.transpose().map(drop).map_err(|problem| problem.at(key.location()))
    }

    fn source(&mut self, keys: &SourceKeys) -> Result<Part> {
        let quantity = match keys {
            SourceKeys::Each(each) => Quantity::Each(Box::new(self.each(each)?)),
            SourceKeys::Count(it) => Quantity::Count(self.selection(&it.things, &it.scope)?),
            SourceKeys::Different(it) => {
                let mut selection = self.selection(&it.things, &it.scope)?;
                selection.by = self.quality(&it.by, false)?;
                Quantity::Different(selection)
            }
            SourceKeys::All(it) if let Some(likeness) = it.likeness() => {
                let mut selection = self.selection(&it.of, &it.scope)?;
                selection.by = self.quality(&it.by, likeness == Likeness::Consecutive)?;
                Quantity::All(selection, likeness)
            }
            SourceKeys::All(it) => {
                let help = "it goes with all = \"different\", \"same\" or \"consecutive\"";
                refuse(&it.of, "of", true, help).and(refuse(&it.by, "by", true, help))?;
                Quantity::All(self.selection(&it.things.things(), &it.scope)?, Likeness::Mixed)
            }
            SourceKeys::Field(it) if it.field.text() == Some(Fact::Face.word()) => {
                let (noun, dice) =
                    (Noun::new("die", Some("dice")), self.selection(&it.of, &it.scope)?);
                let each = Each::of(Look::One, noun, dice, Likeness::Mixed);
                Quantity::Each(Box::new(Each { points: Quantity::Fact(Fact::Face).into(), ..each }))
            }
            SourceKeys::Field(it) => {
                Quantity::Field(self.selection(&it.of, &it.scope)?, self.amounts(&it.field)?)
            }
            SourceKeys::Same(it) => {
                let mut selection = self.selection(&Key::default(), &it.scope)?;
                let is_by_kind = it.by.text() == Some("kind");
                selection.by = if is_by_kind { None } else { self.quality(&it.by, false)? };
                Quantity::Same(selection)
            }
            SourceKeys::Any(it) => {
                let any =
                    |this: &mut Self| Ok(Quantity::Either(this.conditions(&it.conditions)?).into());
                return self.for_players(&it.whose, Join::Highest, any);
            }
            SourceKeys::Highest(it) => {
                let all = |this: &mut Self| {
                    Ok(Quantity::Highest(this.numbers(it.numbers.items())?).into())
                };
                return self.for_players(&it.whose, Join::Highest, all);
            }
            SourceKeys::Lowest(it) => {
                let all = |this: &mut Self| {
                    Ok(Quantity::Lowest(this.numbers(it.numbers.items())?).into())
                };
                return self.for_players(&it.whose, Join::Lowest, all);
            }
            SourceKeys::Measure(it) => {
                return self.for_players(&it.whose, Join::Sum, |this| this.number(&it.number));
            }
            SourceKeys::Variable(it) => {
                let (id, all) = (it.variable.text().unwrap_or_default(), &self.ruleset.variables);
                let index = self.find(all, &["variables"], "variable", id, &it.variable)?;
                let is_shared = index.is_some_and(|index| !all[index].per_player);
                refuse(
                    &it.whose,
                    "whose",
                    is_shared,
                    "it goes with a variable that is per_player",
                )?;
                let value = index.map_or(Quantity::Number(0.0), Quantity::Variable);
                return self.for_players(&it.whose, Join::Sum, |_| Ok(value.into()));
            }
            SourceKeys::Rule(it) => {
                let name = it.rule.text().unwrap_or_default().to_owned();
                Quantity::Rule(self.rules.insert_full(name, it.rule.location()).0)
            }
            SourceKeys::Points(it) => return self.choice(it),
        };
        Ok(quantity.into())
    }

    /// A part as it is, or with `whose`, as those players would work it out.
    fn for_players(
        &mut self,
        whose: &Key<PlayersName>,
        join: Join,
        part: impl FnOnce(&mut Self) -> Result<Part>,
    ) -> Result<Part> {
        match self.players(whose)? {
            Some(whose) => Ok(of_players(whose, join, self.about(false, part)?)),
            None => part(self),
        }
    }

    /// A part with no source is its points, if its conditions hold.
    fn choice(&mut self, keys: &PointsKeys) -> Result<Part> {
        let Some(test) = self.test(&keys.tests)? else {
            refuse(&keys.otherwise, "otherwise", true, "it goes with where or unless")?;
            keys.points.needed("this does not say what to look at", BEGINNING)?;
            return self.number(&keys.points);
        };
        let points = self.number(&keys.points)?;
        let otherwise = self.optional(&keys.otherwise)?.unwrap_or(0.0.into());
        Ok(match test.constant() {
            Some(0.0) => otherwise,
            Some(_) => points,
            None => Quantity::If(Box::new([test, points, otherwise])).into(),
        })
    }

    fn operations(&mut self, keys: &ArithmeticKeys) -> Result<Vec<Operation>> {
        refuse(&keys.from, "from", !keys.table.is_given(), "it goes with a table")?;
        let comparisons = [&keys.at_least, &keys.exactly, &keys.more_than, &keys.less_than];
        let comparisons = [comparisons[0].given().unwrap_or(&keys.at_most)]
            .into_iter()
            .chain(comparisons.into_iter().skip(1));
        if let Some(second) = comparisons.filter_map(Key::given).nth(1) {
            let help = "for a range, write at_least = … and at_most = …";
            return Err(second.problem("this compares the number twice").with_help(help));
        }
        keys.given().map(|it| self.operation(it)).collect()
    }

    fn operation(&mut self, arithmetic: Arithmetic<'_>) -> Result<Operation> {
        let mut divisor = |key: &Key<NumberKeys>| match self.number(key)? {
            part if part.constant() == Some(0.0) => Err(key.problem("nothing can be divided by 0")),
            part => Ok(part),
        };
        Ok(match arithmetic {
            Arithmetic::Per(key) => Operation::Per(divisor(key)?),
            Arithmetic::Remainder(key) => Operation::Remainder(divisor(key)?),
            Arithmetic::Less(key) => Operation::Less(self.number(key)?),
            Arithmetic::Table(entries, from) => Operation::Table {
                entries: self.constants(entries)?,
                from: from.given().map_or(Ok(0.0), |from| self.constant(from))? as i64,
            },
            Arithmetic::Between(low, high) => Operation::Between(
                self.optional(low)?.map(Box::new),
                self.optional(high)?.map(Box::new),
            ),
            Arithmetic::Exactly(key) => {
                let number = self.optional(key)?.map(Box::new);
                Operation::Between(number.clone(), number)
            }
            Arithmetic::MoreThan(key) => Operation::MoreThan(self.number(key)?),
            Arithmetic::LessThan(key) => Operation::LessThan(self.number(key)?),
            Arithmetic::Times(key) => Operation::Times(self.number(key)?),
            Arithmetic::Cap(key) => Operation::Cap(self.number(key)?),
            Arithmetic::Floor(key) => Operation::Floor(self.number(key)?),
        })
    }
}

const BEGINNING: &str = "begin with each = … or count = …";

fn of_players(whose: Whose, join: Join, part: Part) -> Part {
    Quantity::OfPlayers(whose, join, Box::new(part)).into()
}

fn scalar<K>(value: &Json, key: &Key<K>) -> Result<f64> {
    let number = value.as_f64().or(value.as_bool().map(f64::from));
    number.ok_or_else(|| key.problem(format!("this is {value}, and not one number or switch")))
}

/// A condition that several cards share may say the same thing twice for one of them.
fn distinct(parts: Vec<Part>) -> Vec<Part> {
    parts.into_iter().fold(Vec::new(), |mut kept, part| {
        kept.extend(Some(part).filter(|part| !kept.contains(part)));
        kept
    })
}

/// The condition that all of these hold.
fn both(parts: Vec<Part>) -> Part {
    let one = <[Part; 1]>::try_from(distinct(parts));
    one.map_or_else(|parts| Quantity::Both(parts).into(), |[part]| part)
}
