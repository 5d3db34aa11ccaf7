//! One file for each command. They use the library's public interface and nothing else.

mod host;
mod lab;
mod list;
mod manual;
mod modding;
mod options;
mod outcome;
mod output;
mod play;
mod render;
mod replay;
mod rulebook;
mod score;
mod studio;
mod terminal_seat;
mod versions;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use output::Output;

/// Play, check and study board games whose rules are Lua and TOML files.
#[derive(Debug, Parser)]
#[command(name = "tilewright", version)]
pub struct Cli {
    #[command(subcommand)]
    command: CliCommand,
    /// Print JSON alone on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    /// List the bundled rulesets and their variants
    List(list::ListRulesets),
    #[command(flatten)]
    Modding(modding::ModdingCommand),
    /// List the kept versions of a ruleset, or keep today's under a name
    Versions(versions::ListOrKeep),
    /// Play one game, with bots or in the terminal
    Play(play::PlayArgs),
    /// Replay a save, under other rules or settings if they are given
    Replay(replay::ReplayArgs),
    /// Score the positions in a file
    Score(score::ScoreArgs),
    /// Draw the table of a save as .svg or .png
    Render(render::Render),
    /// Write the rules as they now stand, as .html or .pdf
    Rulebook(rulebook::RulebookArgs),
    #[command(flatten)]
    Lab(lab::LabCommand),
    #[command(flatten)]
    Studio(studio::ComponentCommand),
    #[command(flatten)]
    Host(host::HostCommand),
    /// Write the manual as one web page
    Manual(manual::Manual),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub fn run(self) -> ExitCode {
        let output = Output { json: self.json };
        if let Ok(folder) = tilewright::files::data_folder() {
            tilewright::bots::keep_learning_in(folder.join("bot-cache"));
        }
        let result = match self.command {
            CliCommand::List(command) => command.run(output),
            CliCommand::Modding(command) => command.run(output),
            CliCommand::Versions(command) => command.run(output),
            CliCommand::Lab(command) => command.run(output),
            CliCommand::Studio(command) => command.run(output),
            CliCommand::Host(command) => command.run(output),
            CliCommand::Play(command) => command.run(output),
            CliCommand::Replay(command) => command.run(output),
            CliCommand::Score(command) => command.run(output),
            CliCommand::Render(command) => command.run(output),
            CliCommand::Rulebook(command) => command.run(output),
            CliCommand::Manual(command) => command.run(output),
            CliCommand::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "tilewright", &mut script);
                output::say(String::from_utf8_lossy(&script));
                Ok(ExitCode::SUCCESS)
            }
        };
        result.unwrap_or_else(|problem| {
            output.problem(&problem);
            ExitCode::FAILURE
        })
    }
}

/// Ends the program as clap does for a wrong command line.
fn usage_error(message: impl std::fmt::Display) -> ! {
    Cli::command().error(clap::error::ErrorKind::ValueValidation, message).exit()
}
