use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::view::{Scene, picture};
use tilewright::{Problem, Result, art, files};

use super::outcome::verdict;
use super::output::{Output, note};
use super::replay::SaveArgs;
use super::usage_error;

/// The shape of window that the table is laid out for.
const ASPECT: f32 = 1.6;

#[derive(Debug, Args)]
pub struct Render {
    #[command(flatten)]
    saved: SaveArgs,
    /// The .svg or .png file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show what this seat sees, counted from 1 [default: what a spectator sees]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
    seat: Option<u8>,
    /// Show the table after this many actions [default: as saved]
    #[arg(long, value_name = "ACTIONS")]
    at: Option<usize>,
}

impl Render {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "svg" && ending != "png" {
            usage_error("--out must name an .svg or .png file");
        }
        let mut game = self.saved.open()?;
        if let Some(stop) = game.stopped() {
            note(format!(
                "The replay stops before action {}: {}",
                stop.action,
                stop.reason.summary()
            ));
        }
        game.go_to(self.at.unwrap_or(game.position()));
        let viewer = self.seat.map(|seat| usize::from(seat) - 1);
        if viewer.is_some_and(|seat| seat >= game.players().len()) {
            usage_error(format!("this game has {} seats", game.players().len()));
        }
        let scene = Scene::shared(&game, viewer, ASPECT)?;
        let moment = match scene.seat_to_act {
            Some(seat) => {
                format!("turn {}, {} to play", game.state().turn(), scene.seats[seat].name)
            }
            None => verdict(&game, &scene.sheet.winners),
        };
        let svg = picture(&scene, &format!("{}: {moment}", game.ruleset().name()));
        let bytes = if ending == "png" {
            art::png(&svg, 1.0)
                .map_err(|error| Problem::new(format!("cannot draw the table: {error}")))?
        } else {
            svg.into_bytes()
        };
        files::write(&self.out, bytes)?;
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file }), || format!("Wrote {file}."));
        Ok(ExitCode::SUCCESS)
    }
}
