use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player, Save, SaveFile};
use tilewright::live::LiveGame;
use tilewright::ruleset::Ruleset;

use super::options::{RulesArgs, destination, fill_seats};
use super::outcome::PlayOutput;
use super::output::{Output, note, warn};
use super::terminal_seat::{TerminalSeat, tell_of_reload};

#[derive(Debug, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// How many play [default: as many as --bots names, or the fewest allowed]
    #[arg(long)]
    players: Option<usize>,
    /// Who plays each seat: a bot's name, or "human" to play here. One name fills every seat
    #[arg(long, value_delimiter = ',', default_value = "random", value_parser = occupant)]
    bots: Vec<SeatTaker>,
    /// The number from which the deal and the bots' choices follow
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Keep the game in this file. If you left it unfinished there, it goes on; any other is set aside
    #[arg(long, value_name = "FILE", value_parser = destination)]
    save: Option<PathBuf>,
    /// Begin again, and set aside the unfinished game in the --save file
    #[arg(long, requires = "save")]
    fresh: bool,
}

#[derive(Clone, Copy, Debug)]
enum SeatTaker {
    Person,
    Bot(Bot),
}

fn occupant(name: &str) -> Result<SeatTaker, String> {
    match name {
        "human" | "person" | "me" => Ok(SeatTaker::Person),
        _ => name.parse().map(SeatTaker::Bot).map_err(|problem| problem.summary()),
    }
}

impl PlayArgs {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let seats = fill_seats(&self.bots, self.players, &ruleset)?.into_iter().zip(1..);
        let players = seats.map(|(occupant, number)| match occupant {
            SeatTaker::Person => Player::person(format!("Player {number}")),
            SeatTaker::Bot(bot) => Player::bot(format!("Player {number} ({bot})"), bot),
        });
        let learns = |seat: &SeatTaker| matches!(seat, SeatTaker::Bot(bot) if bot.learns());
        if self.bots.iter().any(learns) && std::io::stderr().is_terminal() {
            note("The first time that they meet these rules, the bots take a while to learn them.");
        }
        let mut file = self.save.as_deref().map(SaveFile::claim).transpose()?;
        let mut live = self.open(ruleset, players.collect(), file.as_mut())?;
        let opening = live.play_bots_now();
        file.into_iter().for_each(|file| live.autosave_to(file));
        let played = opening.and_then(|()| play_out(&mut live));
        for (location, text) in live.printed() {
            note(
                location.map_or_else(|| text.to_owned(), |location| format!("{location}: {text}")),
            );
        }
        // A game that a broken rule has cut short is worth keeping too.
        tell_if_set_aside(&mut live);
        live.close()?;
        played?;
        let outcome = PlayOutput::of(&live)?;
        output.result(&outcome, || outcome.in_words(&live));
        Ok(ExitCode::SUCCESS)
    }

    /// A new game, or the one that a person left unfinished with the same command.
    fn open(
        &self,
        ruleset: Arc<Ruleset>,
        players: Vec<Player>,
        file: Option<&mut SaveFile>,
    ) -> Result<LiveGame> {
        let recipe = ruleset.recipe().clone();
        let is_ours = |save: &Save| {
            (save.recipe(), save.players(), save.seed()) == (&recipe, &players, self.seed)
                && Game::open(save).is_ok_and(|game| game.length() > 0 && !game.state().is_over())
        };
        let may_resume = !self.fresh && players.iter().any(|player| player.bot.is_none());
        let kept = file.as_ref().filter(|_| may_resume).and_then(|file| file.read().ok()?);
        let Some(save) = kept.filter(is_ours) else {
            return Ok(LiveGame::new(Game::new(ruleset, players, self.seed)?, || ()));
        };
        let mut live = LiveGame::resume(&save, &recipe, file, || ())?;
        note(format!(
            "The game resumes after move {}. To begin again, add --fresh.",
            live.position()
        ));
        let reloaded = live.set_recipe(recipe);
        tell_of_reload(&live, reloaded);
        Ok(live)
    }
}

/// Lets people and bots take turns, until the game ends or the person stops.
fn play_out(live: &mut LiveGame) -> Result<()> {
    let mut terminal = TerminalSeat::default();
    loop {
        let person = live.state().seat_to_act().filter(|&seat| live.players()[seat].bot.is_none());
        if live.state().has_no_rules() {
            note("This game has no rules, so it is played by hand: in the editor, or with `host`.");
            return Ok(());
        }
        let Some(seat) = person else { return Ok(()) };
        live.save_problem().into_iter().for_each(warn);
        tell_if_set_aside(live);
        if terminal.take_turn(live, seat)?.is_break() {
            return Ok(());
        }
        live.play_bots_now()?;
    }
}

fn tell_if_set_aside(live: &mut LiveGame) {
    if let Some(path) = live.take_set_aside() {
        note(format!("The game that was in that file is now in {}.", path.display()));
    }
}
