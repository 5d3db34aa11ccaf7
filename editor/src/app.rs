use crate::model::Editor;
use crate::ui::Window;

/// The editor in a window. Each frame draws the model, and then applies what was asked for.
pub struct App {
    editor: Editor,
    window: Window,
}

impl App {
    /// Styles `context`, and shows `editor` in it.
    pub fn new(context: &egui::Context, editor: Editor) -> Self {
        Self { editor, window: Window::new(context) }
    }

    /// What the window shows.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.editor.poll();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        for command in self.window.show(ui, &self.editor) {
            self.editor.apply(command);
            ui.ctx().request_repaint();
        }
    }
}
