use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};

use super::options::{Rules, destination, fill_seats};
use super::outcome::Outcome;
use super::output::{Output, note};
use super::terminal_seat::TerminalSeat;

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    rules: Rules,
    /// How many play [default: as many as --bots names, or the fewest allowed]
    #[arg(long)]
    players: Option<usize>,
    /// Who plays each seat: a bot's name, or "human" to play here. One name fills every seat
    #[arg(long, value_delimiter = ',', default_value = "random", value_parser = occupant)]
    bots: Vec<Occupant>,
    /// The number from which the deal and the bots' choices follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the game to this file
    #[arg(long, value_name = "FILE", value_parser = destination)]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
enum Occupant {
    Person,
    Bot(Bot),
}

fn occupant(name: &str) -> Result<Occupant, String> {
    match name {
        "human" | "person" | "me" => Ok(Occupant::Person),
        _ => name.parse().map(Occupant::Bot).map_err(|problem| problem.summary()),
    }
}

impl Play {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let seats = fill_seats(&self.bots, self.players, &ruleset)?.into_iter().zip(1..);
        let players = seats.map(|(occupant, number)| match occupant {
            Occupant::Person => Player::person(format!("Player {number}")),
            Occupant::Bot(bot) => Player::bot(format!("Player {number} ({bot})"), bot),
        });
        let mut game = Game::new(ruleset, players.collect(), self.seed)?;
        let played = self.play_out(&mut game);
        for (location, text) in game.printed() {
            note(
                location.map_or_else(|| text.to_owned(), |location| format!("{location}: {text}")),
            );
        }
        // A game that a broken rule has cut short is worth keeping too.
        self.keep(&game)?;
        played?;
        let outcome = Outcome::of(&game)?;
        output.result(&outcome, || outcome.in_words(&game));
        Ok(ExitCode::SUCCESS)
    }

    fn play_out(&self, game: &mut Game) -> Result<()> {
        let mut terminal = TerminalSeat::default();
        loop {
            Bot::play_on(game)?;
            let person =
                game.state().seat_to_act().filter(|&seat| game.players()[seat].bot.is_none());
            let Some(seat) = person else { return Ok(()) };
            self.keep(game)?;
            if terminal.take_turn(game, seat)?.is_break() {
                return Ok(());
            }
        }
    }

    fn keep(&self, game: &Game) -> Result<()> {
        self.save.as_ref().map_or(Ok(()), |path| game.save().write(path))
    }
}
