//! Takes the manual's screenshots in a real window, and writes them to the folder that is given.
//!
//! `cargo run --release -p tilewright-editor --example screenshots docs/images`

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use egui::{ColorImage, ScreenshotCallback, ViewportCommand};
use tilewright::bots::Bot;
use tilewright::builder::RuleTemplate;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright_editor::App;
use tilewright_editor::model::{
    BuilderCommand, Code, Command, Editor, Home, RulesCommand, Studio, Tab,
};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Long enough for every picture on the table to be drawn.
const SETTLING: Duration = Duration::from_secs(4);
/// After a change the lab may play on for many minutes, so it is shown after this many.
const DEALS: u64 = 200;

/// The name of a picture, and the commands that lead to it from the one before.
type Shot = (&'static str, Vec<Command>);

fn shots(folder: &Path) -> Outcome<Vec<Shot>> {
    let cards = saved_game(folder, "aetherya", 4, 100)?;
    let tiles = saved_game(folder, "hunters-gatherers", 5, 150)?;
    let steps = saved_game(folder, "starters/hidden-grid", 2, 16)?;
    let change = RulesCommand::Set("scoring.conflict".into(), (-4).into());
    let rule = Code::Open("aetherya/scoring.toml".into(), Some(10));
    let starts = RuleTemplate::all(&tilewright::script::Engine::new(
        Ruleset::load(&Recipe::find("aetherya")?)?,
        2,
    )?);
    let example = starts.into_iter().find(|start| start.name == "Borderlands");
    Ok(vec![
        ("table", vec![Command::Open(cards), change.into()]),
        ("lab", vec![Command::Show(Tab::Lab)]),
        ("rules", vec![rule.into()]),
        (
            "builder",
            vec![
                BuilderCommand::Open.into(),
                BuilderCommand::Start(example.ok_or("no example")?).into(),
            ],
        ),
        (
            "cards",
            vec![
                BuilderCommand::Close.into(),
                Command::Show(Tab::Components),
                Studio::Select("elf".into()).into(),
            ],
        ),
        ("board", vec![Command::Open(tiles), Command::Dismiss]),
        ("painter", vec![Command::Show(Tab::Components), Studio::Select("land-13".into()).into()]),
        ("page", vec![Command::Open(steps), Command::Show(Tab::Rules)]),
    ])
}

/// A copy of a game, played by bots for a while, and then up to the next turn of its one person.
fn saved_game(folder: &Path, name: &str, players: usize, actions: usize) -> Outcome<PathBuf> {
    let copy = Source::Bundled(name.to_owned()).copy_to(&folder.join(name))?;
    let bots = ["Birch", "Cedar", "Dahlia", "Elder"].map(|name| Player::bot(name, Bot::Greedy));
    let seats = std::iter::once(Player::person("You")).chain(bots).take(players);
    let mut game = Game::new(Ruleset::load(&Recipe::new(copy))?, seats.collect(), 4)?;
    while game.position() < actions || game.state().seat_to_act().is_some_and(|seat| seat > 0) {
        game.play(&Bot::Greedy.choose(game.engine(), game.state(), 1)?)?;
    }
    let file = folder.join(format!("{}.json", name.replace('/', "-")));
    game.save().write(&file)?;
    Ok(file)
}

struct Photographer {
    app: App,
    shots: VecDeque<Shot>,
    step: Step,
    taken: mpsc::Sender<(&'static str, ColorImage)>,
}

#[derive(Clone, Copy)]
enum Step {
    /// Nothing may change before this moment, as a picture is taken a frame after it is asked for.
    Resting(Instant),
    /// This picture is being posed until this moment.
    Posing(&'static str, Instant),
}

impl eframe::App for Photographer {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.app.logic(context, frame);
        let findings = self.app.editor().session().and_then(|session| session.findings());
        let is_busy =
            findings.is_some_and(|(it, is_running)| is_running && it.report().games < DEALS);
        let now = Instant::now();
        match self.step {
            Step::Posing(name, until) if now > until && !is_busy => {
                let taken = self.taken.clone();
                let keep = ScreenshotCallback::new(move |it| _ = taken.send((name, (*it).clone())));
                context.send_viewport_cmd(ViewportCommand::Screenshot(keep));
                self.step = Step::Resting(now + SETTLING / 4);
            }
            Step::Resting(until) if now > until => match self.shots.pop_front() {
                Some((name, commands)) => {
                    commands.into_iter().for_each(|command| self.app.apply(command));
                    self.step = Step::Posing(name, now + SETTLING);
                }
                None => context.send_viewport_cmd(ViewportCommand::Close),
            },
            Step::Posing(..) | Step::Resting(_) => {}
        }
        context.request_repaint_after_secs(0.3);
    }

    /// Wherever the pointer happens to be, it must light nothing.
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.events.clear();
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
    }
}

fn main() -> Outcome<()> {
    let out = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    let (folder, (taken, pictures)) = (tempfile::tempdir()?, mpsc::channel());
    let (shots, editor) =
        (shots(folder.path())?.into(), Editor::new(Home::new(folder.path()), || ()));
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let app = App::new(&creation.egui_ctx, editor);
        Ok(Box::new(Photographer { app, shots, step: Step::Resting(Instant::now()), taken }))
    });
    eframe::run_native(
        "Tilewright",
        eframe::NativeOptions { viewport, ..Default::default() },
        create,
    )?;
    for (name, picture) in pictures.try_iter() {
        tilewright::files::write(&out.join(format!("{name}.png")), png(&picture)?)?;
    }
    Ok(())
}

fn png(picture: &ColorImage) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let pixels: Vec<_> = picture.pixels().iter().flat_map(|it| [it.r(), it.g(), it.b()]).collect();
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}
