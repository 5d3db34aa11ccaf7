//! Reads numbers and conditions.

use serde_json::Value as Json;

use super::table::Table;
use super::{Reader, both};
use crate::ruleset::node::Content;
use crate::ruleset::pattern::keys::SOURCES;
use crate::ruleset::pattern::{Fact, Likeness, Part, Source, Step};
use crate::ruleset::{Node, title};
use crate::{Problem, Result};

impl Reader<'_> {
    /// A number in any of its forms. A list is added up.
    pub(super) fn number(&mut self, node: &Node) -> Result<Part> {
        let node = &*self.filled(node)?;
        match &node.content {
            Content::Scalar(Json::String(name)) => self.named(name, node),
            Content::Scalar(value) => scalar(value, node).map(Part::from),
            Content::List(_) => Ok(Source::Sum(self.numbers(node)?).into()),
            Content::Table(_) => {
                let table = Table::new(node)?;
                let part = self.keyed_part(&table)?;
                table.finish().map(|()| part)
            }
        }
    }

    /// As [`Self::number`], but all of a list must hold.
    pub(super) fn condition(&mut self, node: &Node) -> Result<Part> {
        self.conditions(node).map(both)
    }

    fn conditions(&mut self, node: &Node) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for item in items(node)? {
            let part = if item.is_list() { self.condition(item) } else { self.number(item) }?;
            // A condition that several cards share may say the same thing twice for one of them.
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        Ok(parts)
    }

    fn numbers(&mut self, node: &Node) -> Result<Vec<Part>> {
        items(node)?.iter().map(|item| self.number(item)).collect()
    }

    /// A number that is known before the game begins.
    pub(super) fn constant(&mut self, node: &Node) -> Result<f64> {
        let wrong = || node.problem("this should be a number, or a setting's key");
        self.number(node)?.constant().ok_or_else(wrong)
    }

    /// A list of such numbers, or a setting that holds one.
    pub(super) fn constants(&mut self, node: &Node) -> Result<Vec<f64>> {
        let node = &*self.filled(node)?;
        let setting = node.decode::<String>().ok().and_then(|key| self.ruleset.setting(&key));
        let node = &setting.map_or_else(|| node.clone(), |it| node.with_json(&it.value));
        items(node)?.iter().map(|item| self.constant(item)).collect()
    }

    fn named(&self, name: &str, node: &Node) -> Result<Part> {
        if let Some(&(_, fact)) = Fact::WORDS.iter().find(|(word, _)| *word == name) {
            Ok(Source::Fact(fact).into())
        } else if let Some(index) = self.patterns.named.get_index_of(name) {
            Ok(Source::Named(index).into())
        } else if let Some(setting) = self.ruleset.setting(name) {
            scalar(&setting.value, node).map(Part::from)
        } else if self.is_removed(&["settings"], name) {
            Ok(0.0.into())
        } else if name.parse::<f64>().is_ok() {
            Err(node.problem("this should be a number").with_help("leave out the quotes"))
        } else {
            let measures = self.patterns.named.keys().map(String::as_str);
            let settings = self.ruleset.settings().map(|setting| setting.key.as_str());
            let known = Fact::WORDS.iter().map(|(word, _)| *word).chain(measures).chain(settings);
            let problem = Problem::unknown("setting or measure", name, known).at(node.location());
            Err(match self.named_things(name, node) {
                Ok(_) => {
                    problem.with_help(format!("to count them, write {{ count = \"{name}\" }}"))
                }
                Err(_) => problem,
            })
        }
    }

    /// A part that is written as a table.
    pub(super) fn keyed_part(&mut self, table: &Table<'_>) -> Result<Part> {
        let mut given = SOURCES.into_iter().filter_map(|key| Some((key, table.get(key)?)));
        let source = match (given.next(), given.next()) {
            (Some((first, _)), Some((second, node))) => {
                let problem = Problem::new(format!("this has both \"{first}\" and \"{second}\""));
                let help = "give each a part of its own, such as points = { count = … }";
                return Err(problem.with_help(help).at(node.key_location()));
            }
            (Some((key, node)), None) => self.source(key, node, table)?,
            (None, _) => self.choice(table)?,
        };
        let steps = self.steps(table)?;
        Ok(match source {
            Source::Sum(mut parts)
                if parts.len() == 1 && (steps.is_empty() || parts[0].steps.is_empty()) =>
            {
                let Part { source, steps: own } = parts.remove(0);
                Part { source, steps: [own, steps].concat() }
            }
            source => Part { source, steps },
        })
    }

    fn source(&mut self, key: &str, node: &Node, table: &Table<'_>) -> Result<Source> {
        Ok(match key {
            "each" => Source::Each(Box::new(self.each(node, table)?)),
            "count" => Source::Count(self.selection(Some(node), table)?),
            "different" => Source::Different(self.compared(Some(node), table)?),
            "all" => match node.decode::<Likeness>() {
                Ok(likeness) => Source::All(self.compared(table.get("of"), table)?, likeness),
                Err(_) => Source::All(self.selection(Some(node), table)?, Likeness::Mixed),
            },
            "field" => Source::Field(self.selection(table.get("of"), table)?, self.amounts(node)?),
            "any" => match <[Part; 1]>::try_from(self.conditions(node)?) {
                Ok([part]) if self.card.is_some() => Source::Sum(vec![part]),
                Ok(part) => Source::Either(part.into()),
                Err(parts) => Source::Either(parts),
            },
            "highest" => Source::Highest(self.numbers(node)?),
            "lowest" => Source::Lowest(self.numbers(node)?),
            "measure" => Source::Sum(vec![self.number(node)?]),
            "variable" => {
                let (id, variables) = (node.decode::<String>()?, &self.ruleset.variables);
                let index = self.find(variables, &["variables"], "variable", &id, node)?;
                index.map_or(Source::Number(0.0), |it| {
                    Source::Variable(it, title(&id).to_lowercase())
                })
            }
            _ => {
                let name: String = node.decode()?;
                let text = table.decode("text")?.unwrap_or_else(|| title(&name).to_lowercase());
                Source::Rule(self.patterns.rules.insert_full(name, node.clone()).0, text)
            }
        })
    }

    /// A part with no source is its points, if its conditions hold.
    fn choice(&mut self, table: &Table<'_>) -> Result<Source> {
        let (test, points) = (self.test(table)?, self.optional(table, "points")?);
        let Some(test) = test else {
            let nothing = || {
                let help = "begin with each = … or count = …";
                table.node.problem("this does not say what to look at").with_help(help)
            };
            return Ok(Source::Sum(vec![points.ok_or_else(nothing)?]));
        };
        let (points, otherwise) =
            (points.unwrap_or(1.0.into()), self.optional(table, "otherwise")?);
        let otherwise = otherwise.unwrap_or(0.0.into());
        // A switch is settled now, so that the rule's words tell only of the way that it is set.
        Ok(match test.constant() {
            Some(on) => Source::Sum(vec![if on == 0.0 { otherwise } else { points }]),
            None => Source::If(Box::new([test, points, otherwise])),
        })
    }

    /// `where` and `unless`, as one condition.
    pub(super) fn test(&mut self, table: &Table<'_>) -> Result<Option<Part>> {
        let mut parts = table.get("where").map_or(Ok(Vec::new()), |it| self.conditions(it))?;
        for part in table.get("unless").map_or(Ok(Vec::new()), |it| self.conditions(it))? {
            let negated = part.constant().map(|on| f64::from(on == 0.0).into());
            parts.push(negated.unwrap_or_else(|| Source::Not(Box::new(part)).into()));
        }
        Ok((!parts.is_empty()).then(|| both(parts)))
    }

    pub(super) fn optional(
        &mut self,
        table: &Table<'_>,
        key: &'static str,
    ) -> Result<Option<Part>> {
        table.get(key).map(|node| self.number(node)).transpose()
    }

    fn steps(&mut self, table: &Table<'_>) -> Result<Vec<Step>> {
        let mut steps = Vec::from_iter(self.optional(table, "less")?.map(Step::Less));
        for (key, step) in [("per", Step::Per as fn(_) -> _), ("remainder", Step::Remainder)] {
            let divisor = self.optional(table, key)?;
            if divisor.as_ref().and_then(Part::constant) == Some(0.0) {
                return Err(table.node.near(key).problem("nothing can be divided by 0"));
            }
            steps.extend(divisor.map(step));
        }
        if let Some(node) = table.get("table") {
            let from = table.get("from").map_or(Ok(0.0), |from| self.constant(from))? as i64;
            steps.push(Step::Table { entries: self.constants(node)?, from });
        }
        let (low, high) = match self.optional(table, "exactly")? {
            Some(number) => (Some(number.clone()), Some(number)),
            None => (self.optional(table, "at_least")?, self.optional(table, "at_most")?),
        };
        if low.is_some() || high.is_some() {
            steps.push(Step::Between(low.map(Box::new), high.map(Box::new)));
        }
        steps.extend(self.optional(table, "times")?.map(Step::Times));
        steps.extend(self.optional(table, "cap")?.map(Step::Cap));
        steps.extend(self.optional(table, "floor")?.map(Step::Floor));
        Ok(steps)
    }
}

fn scalar(value: &Json, node: &Node) -> Result<f64> {
    let number = value.as_f64().or(value.as_bool().map(f64::from));
    number.ok_or_else(|| node.problem(format!("this is {value}, and not one number or switch")))
}

/// The items of a list, or a lone value as one.
pub(super) fn items(node: &Node) -> Result<&[Node]> {
    Some(node.one_or_more())
        .filter(|it| !it.is_empty())
        .ok_or_else(|| node.problem("this list is empty"))
}
