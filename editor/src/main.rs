//! Opens the editor's window.

// Windows would otherwise open a console beside the window.
#![cfg_attr(not(test), windows_subsystem = "windows")]

use std::process::ExitCode;

use tilewright_editor::App;
use tilewright_editor::model::{Command, Editor, Home};

const USAGE: &str = "\
Play a Tilewright ruleset, change a rule, and see the game re-scored.

Usage: tilewright-editor [RULESET_OR_SAVE]

RULESET_OR_SAVE is a bundled game's name, a ruleset's folder, a pack or a saved game.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match &arguments[..] {
        [] => return run(None),
        [flag] if flag == "--help" || flag == "-h" => println!("{USAGE}"),
        [flag] if flag == "--version" || flag == "-V" => {
            println!("tilewright-editor {}", env!("CARGO_PKG_VERSION"));
        }
        [path] if !path.as_encoded_bytes().starts_with(b"-") => {
            return run(Some(Command::Open(path.into())));
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn run(first: Option<Command>) -> ExitCode {
    let home = match Home::find() {
        Ok(home) => home,
        Err(problem) => {
            return fail(&problem.to_string());
        }
    };
    if let Ok(folder) = tilewright::files::data_folder() {
        tilewright::bots::keep_learning_in(folder.join("bot-cache"));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(home.preferences().window)
        .with_min_inner_size([900.0, 560.0]);
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../icon.png"));
    let viewport = viewport.with_app_id("tilewright").with_icon(icon.unwrap_or_default());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let context = creation.egui_ctx.clone();
        let mut editor = Editor::new(home, move || context.request_repaint());
        first.into_iter().for_each(|command| editor.apply(command));
        Ok(Box::new(App::new(&creation.egui_ctx, editor)))
    });
    match eframe::run_native("Tilewright", options, create) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(&format!(
            "error: cannot open a window: {error}\n\
             help: the editor needs a display with OpenGL.\n      \
             Without one, use the command line: tilewright --help"
        )),
    }
}

fn fail(message: &str) -> ExitCode {
    eprintln!("{message}");
    if cfg!(windows) {
        rfd::MessageDialog::new().set_title("Tilewright").set_description(message).show();
    }
    ExitCode::FAILURE
}
