use std::path::Path;

use egui::{Id, Key, Modal, TextEdit, Ui, vec2};

use super::print::PrintPreview;
use super::widgets::{self, faint, primary};
use super::{Kit, theme};
use crate::model::{Command, Dialog, Editor, FileTask, Notice, Product, Session};

/// Asks for a path. It can be typed, because not every system has a file dialog.
#[derive(Default)]
pub struct PathDialog(Option<DialogForm>);

struct DialogForm {
    asked: Dialog,
    task: FileTask,
    path: String,
    proof: PrintPreview,
}

impl PathDialog {
    pub fn show(&mut self, ui: &Ui, editor: &Editor, kit: &mut Kit) {
        self.0.take_if(|form| Some(&form.asked) != editor.dialog());
        let Some(dialog) = editor.dialog() else { return };
        let form = self.0.get_or_insert_with(|| DialogForm {
            asked: dialog.clone(),
            task: dialog.task.clone(),
            proof: PrintPreview::default(),
            path: dialog.suggestion.display().to_string(),
        });
        let is_dismissed = modal(ui, "path", |ui| {
            form.show(ui, editor.session(), kit);
            match editor.message() {
                Some(Notice::Error(problem)) => widgets::problem(ui, problem),
                Some(Notice::Notice(text)) => drop(ui.label(faint(text))),
                None => {}
            }
        });
        if is_dismissed {
            kit.send(Command::Ask(None));
        }
    }
}

/// Covers the window with a box, and says whether the user has waved it away.
pub fn modal(ui: &Ui, id: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(Id::unique(id)).frame(theme::card(theme::SIDE).inner_margin(20));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(560.0);
        contents(ui);
    });
    shown.should_close()
}

impl DialogForm {
    fn show(&mut self, ui: &mut Ui, session: Option<&Session>, kit: &mut Kit) {
        let [title, about, verb] = words(&self.task);
        ui.heading(title);
        ui.label(faint(about));
        if let Some(session) = session
            && let FileTask::Print(printing) = &mut self.task
        {
            let product = printing.product;
            self.proof.show(ui, session, printing, kit);
            if printing.product != product {
                let ending = if printing.product == Product::Pdf { "pdf" } else { "" };
                self.path = Path::new(&self.path).with_extension(ending).display().to_string();
            }
        }
        let field = TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY);
        let field = ui.add(field.margin(vec2(8.0, 6.0))).accessible_name("Path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        // A path that is copied from a file manager often comes in quotes.
        let path = self.path.trim().trim_matches(['"', '\'']);
        let replaces = self.task.writes() && Path::new(path).is_file();
        ui.horizontal(|ui| {
            let button = primary(if replaces { "Replace that file" } else { verb });
            if (ui.add_enabled(!path.is_empty(), button).clicked() || entered) && !path.is_empty() {
                kit.send(Command::Run(self.task.clone(), path.into()));
            }
            if self.task == FileTask::Open {
                kit.on_click(ui.button("Find a folder…"), Command::BrowseFolders);
            }
            let browse = if self.task.writes() { "Choose a place…" } else { "Find a file…" };
            kit.on_click(ui.button(browse), Command::Browse(self.task.clone()));
            kit.on_click(ui.button("Cancel"), Command::Ask(None));
        });
    }
}

/// The title, a sentence, and the words on the button.
fn words(task: &FileTask) -> [&'static str; 3] {
    match task {
        FileTask::Open => [
            "Open a game",
            "Type the path of a ruleset's folder, a saved game, a mod or a pack. You can also drop one on the window.",
            "Open this",
        ],
        FileTask::Save => [
            "Save the game",
            "The file holds a copy of the rules, so it opens anywhere.",
            "Save here",
        ],
        FileTask::Export => [
            "Export a spreadsheet",
            "An .xlsx or .csv file, with a row for each component.",
            "Export",
        ],
        FileTask::Create(_) => [
            "Start from a spreadsheet",
            "An .xlsx, .ods or .csv file with a row for each kind of card, or the address of a Google Sheet that anyone with the link may view.",
            "Show the cards",
        ],
        FileTask::Import => [
            "Import a spreadsheet",
            "An .xlsx, .ods or .csv file, or the address of a Google Sheet. You will see what it changes before anything is written.",
            "Show the changes",
        ],
        FileTask::Print(_) if task.fills_a_folder() => {
            ["Print and play", "A folder of images, with every card and tile.", "Write the images"]
        }
        FileTask::Print(_) => [
            "Print and play",
            "A PDF with every card and tile at true size, and cut marks.",
            "Write the PDF",
        ],
        FileTask::Pack => [
            "Share as one file",
            "Another designer gets the game as it is on your table, with the mods that are on.",
            "Pack",
        ],
        FileTask::PackMod(_) => [
            "Share a mod",
            "Another designer gets this mod alone, to switch on in their own copy of the game.",
            "Pack",
        ],
        FileTask::Image(_) => [
            "Choose an image",
            "A PNG, JPEG, WebP or SVG file. It is copied into the folder of the rules.",
            "Use this image",
        ],
    }
}
