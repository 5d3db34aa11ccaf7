//! The figures that each game gives, with their keys and names.

use super::{Sample, Sums};
use crate::bots::Bot;
use crate::lab::play::{Experiment, NamedId, Record, RulesetOutline};
use crate::lab::{Deal, FigureUnit, Plan};

/// Something that can be read off a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Score,
    Actions,
    Turns,
    Margin,
    RelativeMargin,
    LeadChanges,
    Decided,
    Variety,
    Ties,
    AllWin,
    NoneWin,
    CutOff,
    Skill,
    AgainstRandom,
    EarlyLeader,
    WonAtRandom,
    SeatWins(usize),
    /// The wins of a place in the order of play.
    OrderWins(usize),
    SeatSoleWins(usize),
    SeatScore(usize),
    BotWins(Bot),
    BotScore(Bot),
    Category(usize),
    /// The wins of whoever scores most in a category.
    CategoryLeader(usize),
    InPlay(usize),
    Used(usize),
    /// The wins of those who had a component, where others did not.
    Holder(usize),
    /// The same for those who scored by a pattern, by the index of its award.
    Scorer(usize),
    /// The wins of one of the challengers that the bots are checked against.
    Challenger(usize),
    /// The wins in one of an experiment's trials.
    TrialWins(usize),
    /// Whether the bot could have chosen what a trial forbids, and could have chosen otherwise.
    Offered(usize),
    /// Whether it then chose it.
    Chosen(usize),
}

/// A measure with its names.
#[derive(Clone, Debug)]
pub struct Gauge {
    pub measure: Measure,
    pub key: String,
    pub label: String,
    pub unit: FigureUnit,
    /// What a reading must be divided by. Readings are whole numbers.
    pub scale: i64,
}

impl Gauge {
    /// Every figure of a study, starting with the mean score.
    pub fn all(catalogue: &RulesetOutline, plan: &Plan) -> Vec<Self> {
        use Measure::*;
        let (seats, bots) = (0..plan.bots.len(), plan.entrants());
        let (components, trials) = (0..catalogue.components.len(), 0..catalogue.trials());
        let (awards, categories) = (0..catalogue.awards.len(), catalogue.categories.len());
        // Of two categories, one is often the game and the other a bonus.
        let contested = 0..if categories > 2 { categories } else { 0 };
        let is_strength = matches!(catalogue.experiment, Some(Experiment::Strength { .. }));
        let choices = trials.clone().filter(|_| is_strength);
        let measures = std::iter::once(Score)
            .chain(seats.clone().map(SeatWins))
            .chain(bots.iter().copied().map(BotWins))
            .chain((0..categories).map(Category))
            .chain([Turns, Actions, Margin, LeadChanges, Ties, CutOff])
            .chain(seats.clone().map(SeatSoleWins))
            .chain(seats.clone().map(SeatScore))
            .chain(bots.iter().copied().map(BotScore))
            .chain(components.clone().map(InPlay))
            // A shard stores its sums in this order, so the figures of each later format come last.
            .chain([AllWin, NoneWin, RelativeMargin, Decided, Variety, AgainstRandom, WonAtRandom])
            .chain(components.clone().map(Used))
            .chain(trials.map(TrialWins))
            .chain(choices.flat_map(|trial| [Offered(trial), Chosen(trial)]))
            .chain([Skill, EarlyLeader])
            .chain(seats.map(OrderWins))
            .chain(components.map(Holder))
            .chain((0..catalogue.challengers().len()).map(Challenger))
            .chain(awards.filter(|&it| catalogue.awards[it].pattern.is_some()).map(Scorer))
            .chain(contested.map(CategoryLeader));
        let gauge = |measure: Measure| {
            let ((key, label), (unit, scale)) = (measure.names(catalogue), measure.units(plan));
            Self { measure, key, label, unit, scale }
        };
        measures.map(gauge).collect()
    }

    pub fn sample(&self, sums: &Sums) -> Sample {
        match self.unit {
            FigureUnit::Share => sums.shares(self.scale),
            FigureUnit::Number => sums.numbers(self.scale),
        }
    }
}

impl Measure {
    /// Whether there is one for each component or trial, which a report lists apart.
    pub fn is_detail(self) -> bool {
        use Measure::*;
        matches!(
            self,
            InPlay(_)
                | Used(_)
                | Holder(_)
                | Scorer(_)
                | Challenger(_)
                | TrialWins(_)
                | Offered(_)
                | Chosen(_)
        )
    }

    fn names(self, catalogue: &RulesetOutline) -> (String, String) {
        let fixed = |key: &str, label: &str| (key.to_owned(), label.to_owned());
        let of_seat = |seat: usize, key, label| {
            (format!("seat.{}.{key}", seat + 1), format!("Seat {}'s {label}", seat + 1))
        };
        let of_bot =
            |bot, key, label| (format!("bot.{bot}.{key}"), format!("The {bot} bot's {label}"));
        let of_trial = |trial, key| (format!("trial.{trial}.{key}"), String::new());
        match self {
            Self::Score => fixed("mean_score", "The mean score"),
            Self::Actions => fixed("actions", "The number of actions"),
            Self::Turns => fixed("turns", "The number of turns"),
            Self::Margin => fixed("margin", "The winning margin"),
            Self::RelativeMargin => fixed("relative_margin", "The margin's share of the top score"),
            Self::LeadChanges => fixed("lead_changes", "The number of changes of lead"),
            Self::Decided => {
                fixed("decided", "The share of a game before its winner leads for good")
            }
            Self::Variety => fixed("variety", "The number of ways in which a player scores"),
            Self::Ties => fixed("ties", "The share of tied games"),
            Self::AllWin => fixed("all_win", "The share of games that everybody wins"),
            Self::NoneWin => fixed("none_win", "The share of games that nobody wins"),
            Self::CutOff => fixed("cut_off", "The share of games cut off"),
            Self::Skill => {
                fixed("skill", "The best bot's win rate among careless copies of itself")
            }
            Self::AgainstRandom => {
                fixed("against_random", "The best bot's win rate among random players")
            }
            Self::EarlyLeader => {
                fixed("early_leader", "The win rate of whoever leads after a third of the game")
            }
            Self::OrderWins(place) => (
                format!("order.{}.win_rate", place + 1),
                format!("The win rate of {}", in_order_of_play(place)),
            ),
            Self::Holder(index) => {
                let kind = &catalogue.components[index];
                (
                    format!("component.{}.holder", kind.id),
                    format!("The win rate of whoever has {}", kind.name),
                )
            }
            Self::Scorer(index) => {
                let NamedId { id, name } = catalogue.awards[index].named();
                (format!("rule.{id}.holder"), format!("The win rate of whoever scores for {name}"))
            }
            Self::Challenger(index) => (format!("challenger.{index}"), String::new()),
            Self::WonAtRandom => fixed("won_at_random", "The share of random games with a winner"),
            Self::SeatWins(seat) => of_seat(seat, "win_rate", "win rate"),
            Self::SeatSoleWins(seat) => of_seat(seat, "sole_wins", "rate of unshared wins"),
            Self::SeatScore(seat) => of_seat(seat, "mean_score", "mean score"),
            Self::BotWins(bot) => of_bot(bot, "win_rate", "win rate"),
            Self::BotScore(bot) => of_bot(bot, "mean_score", "mean score"),
            Self::Category(index) => {
                let category = &catalogue.categories[index];
                (format!("category.{}", category.id), format!("The score for {}", category.name))
            }
            Self::CategoryLeader(index) => {
                let NamedId { id, name } = &catalogue.categories[index];
                (format!("leader.{id}"), format!("The win rate of whoever does best in {name}"))
            }
            Self::InPlay(index) => {
                let kind = &catalogue.components[index];
                (format!("component.{}", kind.id), format!("The share of games with {}", kind.name))
            }
            Self::Used(index) => {
                let kind = &catalogue.components[index];
                let label = format!("The share of games in which a player has {}", kind.name);
                (format!("component.{}.used", kind.id), label)
            }
            Self::TrialWins(trial) => of_trial(trial, "wins"),
            Self::Offered(trial) => of_trial(trial, "offered"),
            Self::Chosen(trial) => of_trial(trial, "chosen"),
        }
    }

    fn units(self, plan: &Plan) -> (FigureUnit, i64) {
        use Measure::*;
        let seats = plan.bots.len() as i64;
        let seats_of = |bot| plan.bots.iter().filter(|&&other| other == bot).count() as i64;
        match self {
            Score | Category(_) => (FigureUnit::Number, seats),
            BotScore(bot) => (FigureUnit::Number, seats_of(bot)),
            Actions | Turns | Margin | LeadChanges | SeatScore(_) => (FigureUnit::Number, 1),
            Variety => (FigureUnit::Number, Record::PARTS * seats),
            RelativeMargin | Decided => (FigureUnit::Share, Record::PARTS),
            SeatWins(_) | OrderWins(_) | Skill | AgainstRandom | EarlyLeader | Holder(_)
            | Scorer(_) | CategoryLeader(_) | Challenger(_) | TrialWins(_) => {
                (FigureUnit::Share, Record::WHOLE_WIN)
            }
            BotWins(bot) => (FigureUnit::Share, Record::WHOLE_WIN * seats_of(bot)),
            Ties | AllWin | NoneWin | CutOff | WonAtRandom | SeatSoleWins(_) => {
                (FigureUnit::Share, 1)
            }
            InPlay(_) | Used(_) | Offered(_) | Chosen(_) => (FigureUnit::Share, 1),
        }
    }

    /// Its value in one game, if that game has one.
    pub fn read(self, deal: &Deal, record: &Record) -> Option<i64> {
        let seats_of = |bot| (0..deal.bots.len()).filter(move |&seat| deal.bots[seat] == bot);
        Some(match self {
            Self::Score => record.totals().sum(),
            Self::Actions => record.actions as i64,
            Self::Turns => record.turns as i64,
            Self::Margin => record.margin()?,
            Self::RelativeMargin => record.relative_margin()?,
            Self::LeadChanges => record.course.as_ref()?.lead_changes as i64,
            Self::Decided => record.decided()?,
            Self::Variety => record.variety()?,
            Self::Ties => (record.winners.len() > 1).into(),
            Self::AllWin => (record.winners.len() == deal.bots.len()).into(),
            Self::NoneWin => record.winners.is_empty().into(),
            Self::CutOff => (!record.finished).into(),
            Self::Skill => record.skill?.wins_among_careless?,
            Self::AgainstRandom => record.skill?.wins,
            Self::EarlyLeader => record.early_leaders_win()?,
            Self::OrderWins(place) => record.win(*record.order.get(place)?),
            Self::Holder(index) => record.holders_win(record.components[index])?,
            Self::Scorer(index) => record.holders_win(record.course.as_ref()?.awards[index])?,
            Self::Challenger(index) => record.challenge.filter(|it| it.0 == index)?.1,
            Self::WonAtRandom => record.skill?.is_won_at_random.into(),
            Self::SeatWins(seat) => record.win(seat),
            Self::SeatSoleWins(seat) => (record.winners == [seat]).into(),
            Self::SeatScore(seat) => record.total(seat),
            Self::BotWins(bot) => seats_of(bot).map(|seat| record.win(seat)).sum(),
            Self::BotScore(bot) => seats_of(bot).map(|seat| record.total(seat)).sum(),
            Self::Category(index) => record.points.iter().map(|points| points[index]).sum(),
            Self::CategoryLeader(index) => record.leaders_win(index)?,
            Self::InPlay(index) => record.components[index].in_play.into(),
            Self::Used(index) => (record.components[index].seats != 0).into(),
            Self::TrialWins(trial) => record.trials.get(trial)?.wins,
            Self::Offered(trial) => record.trials.get(trial)?.was_offered.into(),
            Self::Chosen(trial) => record.trials.get(trial)?.was_chosen.into(),
        })
    }
}

/// Who has a place in the order of play, from 0.
pub fn in_order_of_play(place: usize) -> String {
    const LATER: [&str; 7] = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    match place.checked_sub(1).and_then(|it| LATER.get(it)) {
        Some(ordinal) => format!("whoever plays {ordinal}"),
        None => "whoever starts".to_owned(),
    }
}
