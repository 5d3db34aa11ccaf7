//! How a game stands, as `play` and `replay` print it.

use serde::Serialize;
use tilewright::Result;
use tilewright::game::Game;
use tilewright::ruleset::Ruleset;
use tilewright::script::Score;

use super::output::table;

#[derive(Debug, PartialEq, Serialize)]
pub struct PlayOutput {
    finished: bool,
    actions: usize,
    /// How many of them were made outside the rules.
    by_hand: usize,
    pub scores: Vec<Score>,
    winners: Vec<usize>,
    seed: u64,
}

impl PlayOutput {
    pub fn of(game: &Game) -> Result<Self> {
        let standings = game.standings()?;
        Ok(Self {
            finished: game.state().is_over(),
            actions: game.position(),
            by_hand: game.moves_by_hand(),
            scores: standings.scores(game.ruleset()),
            winners: standings.winners,
            seed: game.seed(),
        })
    }

    pub fn in_words(&self, game: &Game) -> String {
        let names: Vec<_> = game.players().iter().map(|player| player.name.clone()).collect();
        let sheet = score_table(game.ruleset(), &names, &self.scores);
        let by_hand = (self.by_hand > 0).then(|| format!(", {} of them by hand", self.by_hand));
        format!(
            "{sheet}\n\n{} ({} actions{}, seed {}).",
            verdict(game, &self.winners),
            self.actions,
            by_hand.unwrap_or_default(),
            self.seed
        )
    }
}

/// Who has won, in a few words.
pub fn verdict(game: &Game, winners: &[usize]) -> String {
    let names: Vec<_> = winners.iter().map(|&seat| game.players()[seat].name.as_str()).collect();
    match names[..] {
        _ if !game.state().is_over() => "The game is not over".to_owned(),
        [] => "Nobody wins".to_owned(),
        [winner] => format!("{winner} wins"),
        _ => format!("{} share the win", names.join(" and ")),
    }
}

pub fn score_table(ruleset: &Ruleset, names: &[String], scores: &[Score]) -> String {
    let row = |title: &str, points: &dyn Fn(&Score) -> i64| {
        std::iter::once(title.to_owned())
            .chain(scores.iter().map(|score| points(score).to_string()))
            .collect()
    };
    let categories = ruleset
        .categories()
        .iter()
        .map(|category| row(&category.name, &|score| score.categories[&category.id]));
    let header = std::iter::once(String::new()).chain(names.iter().cloned()).collect();
    table(header, categories.chain([row("Total", &|score| score.total)]))
}
