use egui::Ui;

use crate::model::{Command, RulesCommand, Session};
use crate::ui::Kit;
use crate::ui::widgets::{self, bold, faint, short_path};

/// The variants and mods as switches, and a way to begin another.
#[derive(Default)]
pub struct Mods {
    name: String,
}

impl Mods {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let ruleset = session.game().ruleset();
        super::scrolling().show(ui, |ui| {
            if let Some((source, on)) =
                widgets::variant_switches(ui, &session.available, ruleset, kit)
            {
                kit.send(RulesCommand::Switch(source, on));
            }
            for path in ruleset.recipe().variants.iter().filter_map(|source| source.path()) {
                let folder = if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
                {
                    path.parent().unwrap_or(path)
                } else {
                    path
                };
                let button = ui.button(format!("📂 {}", short_path(path)));
                kit.on_click(
                    button.on_hover_text(path.display().to_string()),
                    Command::Reveal(folder.into()),
                );
            }
            ui.add_space(6.0);
            ui.label(bold("Make your own", 14.0));
            ui.label(faint("A mod takes your edits, and leaves the game itself as it is."));
            if let Some(name) = widgets::entry(ui, &mut self.name, "Name the mod", "New mod") {
                kit.send(RulesCommand::NewMod(name));
            }
        });
    }
}
