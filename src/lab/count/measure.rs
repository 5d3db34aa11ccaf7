//! The figures that each game gives, with their keys and names.

use super::Estimate;
use super::sums::Sums;
use crate::bots::Bot;
use crate::lab::play::{Catalogue, Record};
use crate::lab::{Deal, Plan, Unit};

/// Something that can be read off a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Score,
    Actions,
    Turns,
    Margin,
    LeadChanges,
    Ties,
    CutOff,
    SeatWins(usize),
    SeatSoleWins(usize),
    SeatScore(usize),
    BotWins(Bot),
    BotScore(Bot),
    Category(usize),
    InPlay(usize),
    AllWin,
    NoneWin,
}

/// A measure with its names.
#[derive(Clone, Debug)]
pub struct Gauge {
    pub measure: Measure,
    pub key: String,
    pub label: String,
    pub unit: Unit,
    /// What a reading must be divided by. Readings are whole numbers.
    pub scale: i64,
}

impl Gauge {
    /// Every figure of a study, the weightiest first.
    pub fn all(catalogue: &Catalogue, plan: &Plan) -> Vec<Self> {
        use Measure::*;
        let (seats, bots) = (0..plan.bots.len(), plan.entrants());
        let measures = std::iter::once(Score)
            .chain(seats.clone().map(SeatWins))
            .chain(bots.iter().copied().map(BotWins))
            .chain((0..catalogue.categories.len()).map(Category))
            .chain([Turns, Actions, Margin, LeadChanges, Ties, CutOff])
            .chain(seats.clone().map(SeatSoleWins))
            .chain(seats.map(SeatScore))
            .chain(bots.iter().copied().map(BotScore))
            .chain((0..catalogue.components.len()).map(InPlay))
            // Shards list their sums in this order, so what format 1 lacks comes last.
            .chain([AllWin, NoneWin]);
        let gauge = |measure: Measure| {
            let ((key, label), (unit, scale)) = (measure.names(catalogue), measure.units(plan));
            Self { measure, key, label, unit, scale }
        };
        measures.map(gauge).collect()
    }

    pub fn estimate(&self, sums: &Sums) -> Estimate {
        match self.unit {
            Unit::Share => sums.share(self.scale),
            Unit::Number => sums.mean(self.scale),
        }
    }
}

impl Measure {
    fn names(self, catalogue: &Catalogue) -> (String, String) {
        let fixed = |key: &str, label: &str| (key.to_owned(), label.to_owned());
        let of_seat = |seat: usize, key, label| {
            (format!("seat.{}.{key}", seat + 1), format!("Seat {}'s {label}", seat + 1))
        };
        let of_bot =
            |bot, key, label| (format!("bot.{bot}.{key}"), format!("The {bot} bot's {label}"));
        match self {
            Self::Score => fixed("mean_score", "The mean score"),
            Self::Actions => fixed("actions", "The number of actions"),
            Self::Turns => fixed("turns", "The number of turns"),
            Self::Margin => fixed("margin", "The winning margin"),
            Self::LeadChanges => fixed("lead_changes", "The number of changes of lead"),
            Self::Ties => fixed("ties", "The share of tied games"),
            Self::AllWin => fixed("all_win", "The share of games that everybody wins"),
            Self::NoneWin => fixed("none_win", "The share of games that nobody wins"),
            Self::CutOff => fixed("cut_off", "The share of games cut off"),
            Self::SeatWins(seat) => of_seat(seat, "win_rate", "win rate"),
            Self::SeatSoleWins(seat) => of_seat(seat, "sole_wins", "rate of unshared wins"),
            Self::SeatScore(seat) => of_seat(seat, "mean_score", "mean score"),
            Self::BotWins(bot) => of_bot(bot, "win_rate", "win rate"),
            Self::BotScore(bot) => of_bot(bot, "mean_score", "mean score"),
            Self::Category(index) => {
                let category = &catalogue.categories[index];
                (format!("category.{}", category.id), format!("The score for {}", category.name))
            }
            Self::InPlay(index) => {
                let kind = &catalogue.components[index];
                (format!("component.{}", kind.id), format!("The share of games with {}", kind.name))
            }
        }
    }

    fn units(self, plan: &Plan) -> (Unit, i64) {
        let seats_of = |bot| plan.bots.iter().filter(|&&other| other == bot).count() as i64;
        match self {
            Self::Score | Self::Category(_) => (Unit::Number, plan.bots.len() as i64),
            Self::BotScore(bot) => (Unit::Number, seats_of(bot)),
            Self::Actions | Self::Turns | Self::Margin | Self::LeadChanges | Self::SeatScore(_) => {
                (Unit::Number, 1)
            }
            Self::SeatWins(_) => (Unit::Share, Record::WHOLE_WIN),
            Self::BotWins(bot) => (Unit::Share, Record::WHOLE_WIN * seats_of(bot)),
            Self::Ties
            | Self::AllWin
            | Self::NoneWin
            | Self::CutOff
            | Self::SeatSoleWins(_)
            | Self::InPlay(_) => (Unit::Share, 1),
        }
    }

    /// Its value in one game, if that game has one.
    pub fn read(self, deal: &Deal, record: &Record) -> Option<i64> {
        let standings = &record.standings;
        let seats_of = |bot| (0..deal.bots.len()).filter(move |&seat| deal.bots[seat] == bot);
        Some(match self {
            Self::Score => record.totals().sum(),
            Self::Actions => record.actions as i64,
            Self::Turns => record.turns as i64,
            Self::Margin => record.margin()?,
            Self::LeadChanges => record.course.as_ref()?.lead_changes as i64,
            Self::Ties => (standings.winners.len() > 1).into(),
            Self::AllWin => (standings.winners.len() == deal.bots.len()).into(),
            Self::NoneWin => standings.winners.is_empty().into(),
            Self::CutOff => (!record.finished).into(),
            Self::SeatWins(seat) => record.win(seat),
            Self::SeatSoleWins(seat) => (standings.winners == [seat]).into(),
            Self::SeatScore(seat) => standings.total(seat),
            Self::BotWins(bot) => seats_of(bot).map(|seat| record.win(seat)).sum(),
            Self::BotScore(bot) => seats_of(bot).map(|seat| standings.total(seat)).sum(),
            Self::Category(index) => standings.points.iter().map(|points| points[index]).sum(),
            Self::InPlay(index) => record.components[index].in_play.into(),
        })
    }
}
