//! The keyboard, and files that are dropped on the window.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::Kit;
use crate::model::{Command, Editor, FileTask, RulesCommand};

const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
pub const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
pub const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
pub const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
pub const REDO: KeyboardShortcut = KeyboardShortcut::new(SHIFTED, Key::Z);
pub const RELOAD: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F5);
const RULEBOOK: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);
const OTHER_REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);

pub fn read(ui: &Ui, editor: &Editor, kit: &mut Kit) {
    let pressed = |shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
    if let Some(path) = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned())) {
        kit.send(Command::Open(path));
    }
    if pressed(OPEN) {
        kit.send(Command::Ask(Some(FileTask::Open)));
    }
    if pressed(SAVE) {
        kit.send(Command::Save);
    }
    kit.is_reading ^= pressed(RULEBOOK);
    if pressed(RELOAD) {
        kit.send(RulesCommand::Reload);
    }
    // A text field has an undo of its own.
    if ui.ctx().text_edit_focused() || editor.dialog().is_some() {
        return;
    }
    if pressed(REDO) || pressed(OTHER_REDO) {
        kit.send(Command::Redo);
    } else if pressed(UNDO) {
        kit.send(Command::Undo);
    }
}
