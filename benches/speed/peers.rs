//! Installs other people's engines under `target/`, and asks each for its rate.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::measure::output;

const BOARDGAME_IO: &str = "boardgame.io@0.50.2";
const OPEN_SPIEL: &str = "open_spiel==2.0.2";

pub fn boardgame_io() -> Outcome<f64> {
    let folder = folder("boardgame-io");
    if !folder.join("node_modules").exists() {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        output(Command::new(npm).args(["install", BOARDGAME_IO, "--prefix"]).arg(&folder))?;
    }
    let mut node = Command::new("node");
    node.arg(script("tic-tac-toe.cjs")).env("NODE_ENV", "production");
    Ok(output(node.env("NODE_PATH", folder.join("node_modules")))?.trim().parse()?)
}

pub fn open_spiel(game: &str) -> Outcome<f64> {
    let folder = folder("open-spiel");
    if !folder.exists() {
        let pip = ["-m", "pip", "install", "--no-deps", OPEN_SPIEL, "--target"];
        output(Command::new("python3").args(pip).arg(&folder))?;
    }
    let mut python = Command::new("python3");
    python.arg(script("random_games.py")).arg(game);
    Ok(output(python.env("PYTHONPATH", folder))?.trim().parse()?)
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn script(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed/peers").join(name)
}
