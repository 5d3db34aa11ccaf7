use crate::model::{Command, Editor, Notice};
use crate::ui::Window;

/// The editor in a window. Each frame draws the model, and then applies what was asked for.
pub struct App {
    editor: Editor,
    window: Window,
    /// Whether closing was refused for the error that is on show. A second try then goes through.
    has_warned: bool,
}

impl App {
    /// Styles `context`, and shows `editor` in it.
    pub fn new(context: &egui::Context, editor: Editor) -> Self {
        Self { editor, window: Window::new(context), has_warned: false }
    }

    /// What the window shows.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Carries out a command, as if a panel had sent it.
    pub fn apply(&mut self, command: impl Into<Command>) {
        self.editor.apply(command);
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.editor.poll();
        self.has_warned &= matches!(self.editor.message(), Some(Notice::Error(_)));
        if let Some(area) = context.input(|input| input.viewport().inner_rect) {
            self.editor.note_window((area.size() * context.zoom_factor()).into());
        }
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.editor.prepare_to_close() && !self.has_warned {
            self.has_warned = true;
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        }
    }

    /// Quitting from the menu of a Mac comes straight here, with no request to close.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Err(problem) = self.editor.close() {
            eprintln!("{problem}");
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        for command in self.window.show(ui, &self.editor) {
            self.apply(command);
            ui.ctx().request_repaint();
        }
    }
}
