//! Other ways to play, against which the lab checks its own bot.

use super::{Experiment, RulesetOutline};
use crate::bots::{Bot, Choice, Style};
use crate::ruleset::title;

/// Of this many checks, one is against each of the first two challengers.
const CYCLE: u64 = 8;

/// A player that takes one seat among the study's bots.
pub struct Challenger<'a> {
    pub id: String,
    /// What people call it, as the subject of a sentence.
    pub name: String,
    /// The id of the category or action that it is one-sided about.
    pub subject: Option<&'a str>,
    /// None for the study's best bot.
    pub bot: Option<Bot>,
    pub style: Style<'a>,
}

impl RulesetOutline {
    /// A longer search, the greedy bot, and then the one-sided strategies. Empty with no checks.
    pub fn challengers(&self) -> Vec<Challenger<'_>> {
        let Some(Experiment::Checks { actions }) = &self.experiment else { return Vec::new() };
        let other = |id: &str, name: &str, bot| Challenger {
            id: id.to_owned(),
            name: name.to_owned(),
            subject: None,
            bot: Some(bot),
            style: Style::Plain,
        };
        let mut all = vec![
            other("search", "A longer search", Bot::SHORT_SEARCH),
            other("greedy", "A bot that only takes the most points in each turn", Bot::Greedy),
        ];
        let categories = self.categories.iter().enumerate().filter(|_| self.categories.len() > 1);
        all.extend(categories.map(|(index, category)| Challenger {
            id: format!("category.{}", category.id),
            name: format!("A bot that goes all out for {}", category.name),
            subject: Some(&category.id),
            bot: None,
            style: Style::Favours(index),
        }));
        all.extend(actions.iter().map(|action| Challenger {
            id: format!("action.{action}"),
            name: format!("A bot that chooses “{}” whenever it can", title(action)),
            subject: Some(action),
            bot: None,
            style: Style::Insists(Choice::Action(action)),
        }));
        all
    }
}

/// The index of the challenger, among `count`, that plays the check with this number.
pub(super) fn challenger_of(check: u64, count: usize) -> usize {
    let (cycle, place, one_sided) = (check / CYCLE, check % CYCLE, count as u64 - 2);
    match place {
        _ if one_sided == 0 => (place % 2) as usize,
        0 | 1 => place as usize,
        _ => 2 + ((cycle * (CYCLE - 2) + place - 2) % one_sided) as usize,
    }
}
