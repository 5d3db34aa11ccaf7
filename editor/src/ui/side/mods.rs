use egui::Ui;
use tilewright::edit::EditTarget;
use tilewright::ruleset::Source;

use crate::model::{Command, FileTask, RulesCommand, Session, Studio};
use crate::ui::Kit;
use crate::ui::widgets::{self, bold, faint};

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
            ui.add_space(6.0);
            ui.label(bold("A mod of your own", 14.0));
            ui.label(faint(
                "Your edits go into the game. To keep some apart, and switch them on and off, make a mod.",
            ));
            if let Some(name) = widgets::entry(ui, &mut self.name, "Name the mod", "New mod") {
                kit.send(RulesCommand::NewMod(name));
            }
            ruleset.recipe().variants.iter().for_each(|source| tools(ui, session, source, kit));
        });
    }
}

/// What can be done with a mod that is on, unless it is built in.
fn tools(ui: &mut Ui, session: &Session, source: &Source, kit: &mut Kit) {
    let Some(path) = source.path() else { return };
    let (name, this) = (session.mod_name(source), EditTarget::Mod(source.clone()));
    ui.separator();
    let mut is_edited = session.workbench.target == this;
    if ui.checkbox(&mut is_edited, format!("Put my edits into {name}")).changed() {
        kit.send(Studio::Target(if is_edited { this } else { EditTarget::Ruleset }));
    }
    ui.horizontal(|ui| {
        let share = ui.button("Share it alone…").accessible_name(format!("Share {name} alone"));
        kit.on_click(share, Command::Ask(Some(FileTask::PackMod(source.clone()))));
        let is_one_file = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let folder = path.parent().filter(|_| is_one_file).unwrap_or(path);
        let button = ui.button("📂 Show its folder").on_hover_text(path.display().to_string());
        kit.on_click(button, Command::Reveal(folder.into()));
    });
}
