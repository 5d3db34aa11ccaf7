//! The files of the rules, or the lines in them that a search finds.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::model::{Code, Command, OpenFile, Session};
use crate::ui::Kit;
use crate::ui::widgets::{self, bold, faint};

const MOST_FOUND: usize = 200;

pub fn show(ui: &mut Ui, session: &Session, search: &mut String, kit: &mut Kit) {
    widgets::search(ui, search, "Search the rules");
    if let Some(folder) = session.folder() {
        let button = ui.button("📂 Show the folder").on_hover_text(folder.display().to_string());
        kit.on_click(button, Command::Reveal(folder.into()));
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match search.trim() {
        "" => list(ui, session, kit),
        words => found(ui, &session.pages.all, &words.to_lowercase(), kit),
    });
}

fn list(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let (open, mut heading) = (session.pages.open().map(|page| page.file.name()), None);
    for name in session.pages.all.iter().map(|page| page.file.name()) {
        let (layer, inner) = name.split_once('/').unwrap_or((name, name));
        if heading.replace(layer) != Some(layer) {
            ui.add_space(6.0);
            ui.label(bold(layer, 13.0));
        }
        let button = ui.add(Button::selectable(open == Some(name), inner).truncate());
        kit.on_click(button.accessible_name(name), Code::Open(name.to_owned(), None));
    }
}

fn found(ui: &mut Ui, pages: &[OpenFile], words: &str, kit: &mut Kit) {
    let lines = pages.iter().flat_map(|page| {
        let numbered = page.text().unwrap_or_default().lines().zip(1..);
        numbered.map(|(line, number)| (page.file.name(), line, number))
    });
    let mut heading = None;
    for (name, line, number) in
        lines.filter(|(_, line, _)| line.to_lowercase().contains(words)).take(MOST_FOUND)
    {
        if heading.replace(name) != Some(name) {
            ui.add_space(6.0);
            ui.add(egui::Label::new(bold(name, 12.0)).truncate());
        }
        let text = RichText::new(format!("{number}  {}", line.trim())).small();
        let button = ui.add(Button::selectable(false, text).truncate());
        kit.on_click(
            button.accessible_name(format!("{name}:{number}")),
            Code::Open(name.to_owned(), Some(number)),
        );
    }
    if heading.is_none() {
        ui.label(faint("No line holds that."));
    }
}
