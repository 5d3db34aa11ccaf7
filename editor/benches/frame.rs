//! Measures how long the editor takes to prepare a frame of a full table: layout and triangles.

use std::time::{Duration, Instant};

use egui_kittest::Harness;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, bundled_names};
use tilewright_editor::App;
use tilewright_editor::model::{Command, Editor, Home};

const FRAMES: usize = 300;
const TARGET: Duration = Duration::from_millis(8);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in bundled_names() {
        let (folder, ruleset) = (tempfile::tempdir()?, Ruleset::load(&Recipe::find(&name)?)?);
        let players = *ruleset.players().end();
        let mut game = Game::new(ruleset, vec![Player::bot("Bot", Bot::Random); players], 1)?;
        Bot::play_on(&mut game)?;
        let file = folder.path().join("game.json");
        game.save().write(&file)?;

        let mut editor = Editor::new(Home::new(folder.path()), || ());
        editor.apply(Command::Open(file));
        let builder = Harness::builder().with_size([1280.0, 720.0]);
        let mut window = builder.build_eframe(|creation| App::new(&creation.egui_ctx, editor));
        // The pictures are drawn on another thread, and must all have arrived.
        for _ in 0..40 {
            std::thread::sleep(Duration::from_millis(50));
            window.step();
        }
        let frame = |_| {
            let start = Instant::now();
            window.step();
            std::hint::black_box(window.ctx.tessellate(window.output().shapes.clone(), 1.0));
            start.elapsed()
        };
        let mut times: Vec<_> = (0..FRAMES).map(frame).collect();
        times.sort();
        let (usual, slow) = (times[FRAMES / 2], times[FRAMES * 99 / 100]);
        let verdict = if slow < TARGET { "met" } else { "MISSED" };
        println!(
            "{name}, {players} players: a frame takes {usual:.2?}, and 99 in 100 under {slow:.2?}; < {TARGET:?} {verdict}"
        );
    }
    Ok(())
}
