use egui::{Align, ComboBox, Layout, TextEdit, Ui, vec2};
use tilewright::ruleset::Source;
use tilewright::studio::{Palette, Section, Target};

use crate::model::{Command, Errand, Printing, Session, Studio};
use crate::ui::widgets::{faint, short_path};
use crate::ui::{Kit, theme};

/// Adding components, where edits go, and the ways in and out of the program.
#[derive(Default)]
pub struct Toolbar {
    name: String,
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        ui.horizontal(|ui| {
            self.additions(ui, session, kit);
            ui.separator();
            target(ui, session, kit);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (text, errand) in [
                    ("Share…", Errand::Pack),
                    ("Print…", Errand::Print(Printing::of(session.game().ruleset()))),
                    ("Import…", Errand::Import),
                    ("Export…", Errand::Export),
                ] {
                    kit.on_click(ui.button(text), Command::Ask(Some(errand)));
                }
            });
        });
        links(ui, session, kit);
    }

    fn additions(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let field = TextEdit::singleline(&mut self.name)
            .id_salt("name")
            .hint_text("Name a new one")
            .margin(vec2(6.0, 4.0));
        ui.add(field.desired_width(130.0)).accessible_name("Name a new one");
        let has_terrains = !Palette::of(session.game().ruleset()).terrains.is_empty();
        let sorts = [(Section::Cards, "New card"), (Section::Tiles, "New tile")];
        for (section, text) in
            sorts.into_iter().filter(|&(it, _)| it == Section::Cards || has_terrains)
        {
            if ui.button(text).clicked() {
                let typed = std::mem::take(&mut self.name);
                let name = Some(typed.trim()).filter(|name| !name.is_empty()).unwrap_or(text);
                kit.send(Studio::Add(section, name.to_owned()));
            }
        }
    }
}

fn links(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    const MOST_WARNINGS: usize = 3;
    let (files, warnings) = session.linked_sheets();
    if files.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let names: Vec<_> = files.iter().map(|file| short_path(file)).collect();
        ui.label(faint(format!("Save {} and the cards follow.", names.join(" or "))));
        kit.on_click(ui.link(faint("Stop following")), Studio::Unlink);
    });
    for warning in warnings.iter().take(MOST_WARNINGS) {
        ui.label(faint(format!("⚠ {}", warning.summary())).color(theme::GOLD));
    }
}

fn target(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let name = |target: &Target| match target {
        Target::Ruleset if session.folder().is_none() => "my own copy of the game".to_owned(),
        Target::Ruleset => "the game's files".to_owned(),
        Target::Mod(source) => mod_name(session, source),
    };
    let mods = session.game().ruleset().recipe().variants.iter().filter(|it| it.path().is_some());
    let chosen = &session.workbench.target;
    ui.label("Edits go to");
    let menu = ComboBox::from_id_salt("target").selected_text(name(chosen)).show_ui(ui, |ui| {
        for target in std::iter::once(Target::Ruleset).chain(mods.cloned().map(Target::Mod)) {
            kit.on_click(
                ui.selectable_label(target == *chosen, name(&target)),
                Studio::Target(target),
            );
        }
        kit.on_click(ui.selectable_label(false, "a new mod"), Studio::TargetNewMod);
    });
    menu.response.accessible_name("Where edits go");
}

fn mod_name(session: &Session, source: &Source) -> String {
    let known = session.available.iter().find(|variant| variant.source == *source);
    let name = known.map(|variant| variant.name.clone()).or_else(|| source.path().map(short_path));
    format!("the mod {}", name.unwrap_or_default())
}
