//! Side games: the same deal again, with other players at the table.

use super::challengers::challenger_of;
use super::record::{SkillGames, Trial};
use super::{Experiment, Record, Referee};
use crate::Result;
use crate::bots::{Bot, Choice, ChoiceList, Style};
use crate::lab::Deal;
use crate::state::{Action, KindId, State, Stream};

/// Skill is tested in this many deals at the start, and then in one of `TEST_EVERY`.
const TEST_FIRST: u64 = 32;
const TEST_EVERY: u64 = 8;
/// A challenger plays in this many deals at the start, and then likewise.
const CHALLENGE_FIRST: u64 = 400;

impl Referee<'_> {
    /// Plays some deals again: with the best bot among careless copies of itself, with it among
    /// random ones, and with random ones alone.
    pub(super) fn test_skill(&self, deal: &Deal, record: &Record) -> Result<Option<SkillGames>> {
        let best = Bot::strongest(&deal.bots);
        let number = sampled(deal, TEST_FIRST).filter(|_| self.tests_skill && best != Bot::Random);
        let Some(number) = number else { return Ok(None) };
        let seat = (number % deal.bots.len() as u64) as usize;
        let winners = |own: Bot, others| {
            let mut players = vec![others; deal.bots.len()];
            players[seat] = (own, Style::Plain);
            if players.iter().copied().eq(deal.bots.iter().map(|&bot| (bot, Style::Plain))) {
                return Ok(record.winners.clone());
            }
            let game = self.engine.start(deal.seed).and_then(|it| self.play_on(it, &players, deal));
            game.map_err(|problem| problem.during("in a game with random moves"))
        };
        let (random, careless) = ((Bot::Random, Style::Plain), (best, Style::Careless));
        let wins = |others| winners(best, others).map(|winners| Record::win_among(&winners, seat));
        Ok(Some(SkillGames {
            is_won_at_random: !winners(Bot::Random, random)?.is_empty(),
            wins: wins(random)?,
            wins_among_careless: (deal.bots.len() > 1).then(|| wins(careless)).transpose()?,
        }))
    }

    /// Plays some deals again with a challenger in one seat. It gives its index, and what it won.
    pub(super) fn challenge(&self, deal: &Deal) -> Result<Option<(usize, i64)>> {
        let number = sampled(deal, CHALLENGE_FIRST).filter(|_| self.tests_skill);
        let challengers = number.map(|_| self.catalogue.challengers()).unwrap_or_default();
        let Some(number) = number.filter(|_| !challengers.is_empty()) else { return Ok(None) };
        let (best, seats) = (Bot::strongest(&deal.bots), deal.bots.len() as u64);
        // A challenger takes every seat in turn before the next one plays.
        let (index, seat) =
            (challenger_of((number - 1) / seats, challengers.len()), (number % seats) as usize);
        let mut players = vec![(best, Style::Plain); deal.bots.len()];
        players[seat] = (challengers[index].bot.unwrap_or(best), challengers[index].style);
        let winners = (self.play_on(self.engine.start(deal.seed)?, &players, deal))
            .map_err(|problem| problem.during("in a game that checks the bots"))?;
        Ok(Some((index, Record::win_among(&winners, seat))))
    }

    /// The trials of the study's experiment, for a deal that went as `actions` and `record` say.
    pub(super) fn run_trials(
        &self,
        deal: &Deal,
        actions: &[Action],
        record: &Record,
    ) -> Result<Vec<Trial>> {
        match &self.catalogue.experiment {
            None | Some(Experiment::Checks { .. }) => Ok(Vec::new()),
            Some(Experiment::Strategies) => self.try_strategies(deal),
            Some(Experiment::Strength { actions: names }) => {
                let kinds = (0..self.catalogue.components.len() as KindId).map(Choice::Component);
                let choices: Vec<_> =
                    kinds.chain(names.iter().map(|name| Choice::Action(name))).collect();
                self.try_without(&choices, deal, actions, record)
            }
        }
    }

    /// Restricted play. The game is the same up to the turn in which the bot first made the choice.
    fn try_without(
        &self,
        choices: &[Choice<'_>],
        deal: &Deal,
        actions: &[Action],
        record: &Record,
    ) -> Result<Vec<Trial>> {
        // This is the seat of the plan's first bot.
        let seat = ((deal.game - 1) % deal.bots.len() as u64) as usize;
        let mut trials = vec![Trial::default(); choices.len()];
        let (mut state, mut turn_start) = (self.engine.start(deal.seed)?, None::<State>);
        for action in actions {
            if state.seat_to_act() == Some(seat) && state.legal_actions().len() > 1 {
                turn_start.take_if(|start| start.turn() != state.turn());
                let start = turn_start.get_or_insert_with(|| state.clone());
                let offer = ChoiceList::new(&self.engine, &state)?;
                for (trial, &choice) in trials.iter_mut().zip(choices) {
                    if trial.was_chosen || !offer.is_optional(choice) {
                        continue;
                    }
                    (trial.was_offered, trial.was_chosen) = (true, offer.makes(action, choice));
                    if trial.was_chosen {
                        let mut players: Vec<_> =
                            deal.bots.iter().map(|&bot| (bot, Style::Plain)).collect();
                        players[seat].1 = Style::Avoids(choice);
                        let winners = (self.play_on(start.clone(), &players, deal))
                            .map_err(|problem| problem.during("with a restricted bot"))?;
                        trial.wins = record.win(seat) - Record::win_among(&winners, seat);
                    }
                }
            }
            self.engine.apply(&mut state, action)?;
        }
        Ok(trials)
    }

    /// Seats a bot that favours each category, and one that favours none, at tables drawn by lot.
    fn try_strategies(&self, deal: &Deal) -> Result<Vec<Trial>> {
        let favouring = (0..self.catalogue.categories.len()).map(Style::Favours);
        let styles: Vec<_> = favouring.chain([Style::Plain]).collect();
        let mut order: Vec<_> = (0..styles.len()).collect();
        let mut lot = Stream::new(deal.seed, "(strategies)");
        lot.shuffle(&mut order);
        let (bot, seats) = (Bot::strongest(&deal.bots), deal.bots.len());
        let mut trials = vec![Trial::default(); styles.len()];
        for first in (0..order.len()).step_by(seats) {
            // The last table is filled with bots that have played, whose second games do not count.
            let mut table: Vec<_> = (first..first + seats).collect();
            lot.shuffle(&mut table);
            let players: Vec<_> =
                table.iter().map(|place| (bot, styles[order[place % order.len()]])).collect();
            let winners = (self.play_on(self.engine.start(deal.seed)?, &players, deal))
                .map_err(|problem| problem.during("with bots that favour a category"))?;
            for (seat, &place) in table.iter().enumerate().filter(|(_, it)| **it < order.len()) {
                trials[order[place]].wins = Record::win_among(&winners, seat);
            }
        }
        Ok(trials)
    }

    /// Plays to the end or the cap, and gives the winners.
    fn play_on(
        &self,
        mut state: State,
        players: &[(Bot, Style<'_>)],
        deal: &Deal,
    ) -> Result<Vec<usize>> {
        while let Some(seat) = self.seat_to_act(&state)? {
            let (bot, style) = players[seat];
            let action =
                bot.choose_in_style(style, self.intuition, &self.engine, &state, deal.seed)?;
            self.engine.apply(&mut state, &action)?;
        }
        Ok(self.engine.standings_in(&mut state)?.winners)
    }
}

/// A number that runs on through the deals that are tested: the `first`, and then one in a few.
fn sampled(deal: &Deal, first: u64) -> Option<u64> {
    match deal.game {
        game if game <= first => Some(game),
        game => game.is_multiple_of(TEST_EVERY).then_some(game / TEST_EVERY),
    }
}
