//! The steps that gain, pay and set variables.

use super::moving::position;
use super::run::Doer;
use crate::language::effect::Cost;
use crate::language::pattern::{Noun, Whose};
use crate::language::words::log;
use crate::ruleset::Bearer;
use crate::script::context::{Context, SecretUse};
use crate::state::{Object, Seat, Value};
use crate::{Problem, Result, limits};

/// Where a variable's value is kept.
#[derive(Clone, Copy, PartialEq)]
enum Counter {
    Own { variable: usize, seat: Seat },
    On(Object, usize),
}

impl Context {
    /// Adds to each counter of a cost what `more` makes of its amount and of what is there.
    pub(super) fn change_counters(
        &self,
        cost: &Cost,
        doer: Doer<'_>,
        is_told: bool,
        more: fn(f64, f64) -> f64,
    ) -> Result<()> {
        let amount = self.whole(&cost.amount, doer)? as f64;
        self.counters(cost, doer).into_iter().try_for_each(|counter| {
            let more = more(amount, self.count(counter));
            let template = if more < 0.0 { log::LOST } else { log::GAINED };
            self.add_to(counter, more, is_told.then_some(template), doer.seat)
        })
    }

    fn counters(&self, cost: &Cost, doer: Doer<'_>) -> Vec<Counter> {
        let Some(variable) = cost.variable else { return Vec::new() };
        let (rule, state) = (&self.ruleset().variables[variable], self.state.borrow());
        let Some(bearer) = rule.on else {
            return vec![Counter::Own {
                variable,
                seat: if rule.per_player { doer.seat } else { 0 },
            }];
        };
        let thing = |object| match (bearer, object) {
            (Bearer::Cards, Object::Item(_))
            | (Bearer::Cells, Object::Cell(..))
            | (Bearer::Zones, Object::Zone(..)) => Some(object),
            (Bearer::Cells, Object::Item(card)) => {
                position(&state, card).filter(|it| matches!(it, Object::Cell(..)))
            }
            _ => None,
        };
        doer.memory[cost.on]
            .objects()
            .filter_map(thing)
            .map(|it| Counter::On(it, variable))
            .collect()
    }

    fn count(&self, counter: Counter) -> f64 {
        let state = self.state.borrow();
        match counter {
            Counter::Own { variable, seat } => {
                state.variables[variable * state.players() + usize::from(seat)].amount()
            }
            Counter::On(thing, variable) => state.value_on(thing, variable).amount(),
        }
    }

    /// Changes a counter, and tells the log unless it is secret.
    fn add_to(
        &self,
        counter: Counter,
        more: f64,
        template: Option<&str>,
        doer: Seat,
    ) -> Result<()> {
        let (Counter::Own { variable, .. } | Counter::On(_, variable)) = counter;
        let (sum, rule) = (self.count(counter) + more, &self.ruleset().variables[variable]);
        let too_large =
            || Problem::new(format!("{} is over the limit of {}", rule.name, limits::POINTS));
        let value = match rule.default {
            Some(serde_json::Value::Bool(_)) => Value::Switch(sum != 0.0),
            _ => Value::number(sum)
                .filter(|_| sum.abs() <= limits::POINTS as f64)
                .ok_or_else(too_large)?,
        };
        let is_done = match counter {
            Counter::Own { seat, .. } => {
                self.state.borrow_mut().variables
                    [variable * self.layout.players + usize::from(seat)] = value;
                true
            }
            Counter::On(thing, _) => {
                self.state.borrow_mut().set_value_on(thing, variable, value).is_ok()
            }
        };
        if rule.is_secret {
            self.secret_use
                .update(|used| SecretUse { owners: used.owners | 1 << doer, has_written: true });
        } else if let Some(template) = template.filter(|_| is_done && more != 0.0) {
            let amount = || Value::Text(Noun::of_plural(&rule.name).counted(more.abs()).into());
            self.announce(template, || vec![Value::Object(Object::Player(doer)), amount()])?;
        }
        Ok(())
    }

    pub(super) fn can_pay(&self, costs: &[Cost], doer: Doer<'_>) -> Result<bool> {
        let mut due = Vec::<(Counter, f64)>::new();
        for cost in costs {
            let (amount, counters) =
                (self.whole(&cost.amount, doer)?.max(0) as f64, self.counters(cost, doer));
            if counters.is_empty() && cost.variable.is_some() && amount > 0.0 {
                return Ok(false);
            }
            due.extend(counters.into_iter().map(|counter| (counter, amount)));
        }
        let total = |counter| due.iter().filter(|it| it.0 == counter).map(|it| it.1).sum::<f64>();
        Ok(due
            .iter()
            .all(|&(counter, amount)| amount == 0.0 || total(counter) <= self.count(counter)))
    }

    /// Says whether the player had enough.
    pub(super) fn pay(&self, cost: &Cost, to: Option<Whose>, doer: Doer<'_>) -> Result<bool> {
        let amount = self.whole(&cost.amount, doer)?.max(0) as f64;
        let to = to.map(|whose| self.players(whose, doer).map(Vec::from_iter)).transpose()?;
        // Each who is paid gets the whole amount.
        let times = to.as_ref().map_or(1, Vec::len);
        if !self.can_pay(&vec![cost.clone(); times], doer)? {
            let rule =
                cost.variable.map(|it| &self.ruleset().variables[it]).filter(|it| !it.is_secret);
            let told =
                rule.map(|rule| Value::Text(Noun::of_plural(&rule.name).counted(amount).into()));
            told.into_iter().try_for_each(|it| {
                self.announce(log::CANNOT_PAY, || {
                    vec![Value::Object(Object::Player(doer.seat)), it]
                })
            })?;
            return Ok(false);
        }
        for counter in self.counters(cost, doer) {
            self.add_to(counter, -amount * times as f64, Some(log::PAID), doer.seat)?;
        }
        for seat in to.into_iter().flatten() {
            for counter in self.counters(cost, Doer { seat, ..doer }) {
                self.add_to(counter, amount, Some(log::GAINED), seat)?;
            }
        }
        Ok(true)
    }
}
