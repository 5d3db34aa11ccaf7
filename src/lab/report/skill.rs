//! Skill or luck: how much thinking helps.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Figure, FigureUnit};
use crate::bots::{Bot, Style};
use crate::lab::{Estimate, Plan};
use crate::words::count;

/// A gain is slight below this part of the way from random play's rate to the nearer of 0% and 100%...
const SLIGHT: f64 = 0.2;
/// ...and this much more.
const LEAST_GAIN: f64 = 0.02;
/// No warning about a weak bot is given while its interval still allows that it wins this share of
/// the games which random play loses.
const GREAT: f64 = 0.7;

/// How the study's best bot fares among random ones, in side games on some of the same deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Skill {
    /// The bot.
    pub bot: Bot,
    /// How many such games it played.
    pub games: u64,
    /// Its win rate in them.
    pub win_rate: Estimate,
    /// The win rate of a random bot in its place.
    pub random_win_rate: f64,
    /// Whether it hardly beats random play, so that its games may say little.
    pub is_doubtful: bool,
    /// The same in words.
    pub sentence: String,
}

impl Skill {
    pub(super) fn of(figures: &IndexMap<String, Figure>, plan: &Plan) -> Option<Self> {
        let bot = Bot::strongest(&plan.bots);
        let mut skill = Some(&figures["against_random"]).filter(|figure| figure.games > 0)?;
        // Where the study itself is that match, all its games count, so that it has one figure.
        if plan.bots.iter().filter(|&&it| it != Bot::Random).count() == 1 {
            skill = &figures[&format!("bot.{bot}.win_rate")];
        }
        let (games, win_rate) = (skill.games, skill.estimate);
        let won_at_random = figures["won_at_random"].estimate;
        let even = won_at_random.mean / plan.bots.len() as f64;
        // A lone player who always wins, or never, plays only for points.
        if plan.bots.len() == 1 && win_rate.mean == even && [0.0, 1.0].contains(&even) {
            return None;
        }
        // Where players win together, one bot cannot carry random partners, but a table of bots wins more.
        let lost = figures["none_win"].estimate;
        let won = Estimate { mean: 1.0 - lost.mean, low: 1.0 - lost.high, high: 1.0 - lost.low };
        let wins_as_table = plan.bots.len() > 1 && gains(won, won_at_random.mean);
        let may_be_great = even < 1.0 && win_rate.high > even + GREAT * (1.0 - even);
        let is_doubtful = !gains(win_rate, even) && !wins_as_table && !may_be_great;

        let (played, shown) = (count(games, "game"), FigureUnit::Share.show(even));
        let company = if plan.bots.len() > 1 { " among random players" } else { "" };
        let result = format!("wins {skill} of {played}{company}, where a random one wins {shown}");
        let sentence = if is_doubtful {
            format!(
                "The {bot} bot hardly beats random play, as far as these games show: it {result}. \
                 Either choices matter little or it does not understand the game, so trust the rest less."
            )
        } else if gains(win_rate, even) {
            let careless = Some(&figures["skill"]).filter(|figure| figure.games > 0);
            let careless = careless.map(|rate| {
                format!(
                    " Among copies of itself that make one choice in {} at random, it wins {rate}.",
                    Style::SLIP
                )
            });
            format!("Skill counts: the {bot} bot {result}.{}", careless.unwrap_or_default())
        } else if wins_as_table {
            let [won, random] = [won, won_at_random].map(|it| FigureUnit::Share.show(it.mean));
            format!("Skill counts: {won} of these games are won, and {random} of random ones.")
        } else {
            format!("It is too early to weigh skill against luck: the {bot} bot {result}.")
        };
        Some(Self { bot, games, win_rate, random_win_rate: even, is_doubtful, sentence })
    }
}

/// Whether a win rate is clearly above random play's, and more than slightly.
fn gains(rate: Estimate, random: f64) -> bool {
    rate.low > random && rate.mean >= random + SLIGHT * random.min(1.0 - random) + LEAST_GAIN
}
