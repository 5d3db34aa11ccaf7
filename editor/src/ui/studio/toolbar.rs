use std::path::PathBuf;

use egui::{Align, Layout, TextEdit, Ui, vec2};
use tilewright::edit::{DeclarationKind, EditTarget, Palette, Section};
use tilewright::sheet::is_download;

use crate::model::{Command, FileTask, Printing, Session, Studio};
use crate::ui::widgets::{faint, short_path};
use crate::ui::{Kit, theme};

const MOST_WARNINGS: usize = 20;

/// Adding components, where edits go, and the ways in and out of the program.
#[derive(Default)]
pub struct Toolbar {
    name: String,
    run: super::card_run::CardRunForm,
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        ui.horizontal(|ui| {
            self.additions(ui, session, kit);
            edited_mod(ui, session, kit);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (text, task) in [
                    ("Share…", FileTask::Pack),
                    ("Print…", FileTask::Print(Printing::of(session.game().ruleset()))),
                    ("Import…", FileTask::Import),
                    ("Export…", FileTask::Export),
                ] {
                    kit.on_click(ui.button(text), Command::Ask(Some(task)));
                }
            });
        });
        ui.horizontal(|ui| sorts(ui, session, kit));
        links(ui, session, kit);
    }

    fn additions(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let field = TextEdit::singleline(&mut self.name)
            .id_salt("name")
            .hint_text("Name a new one")
            .margin(vec2(6.0, 4.0));
        ui.add(field.desired_width(130.0)).accessible_name("Name a new one");
        let has_terrains = !Palette::of(session.game().ruleset()).terrains.is_empty();
        let sorts = [
            (Section::Cards, "New card"),
            (Section::Tiles, "New tile"),
            (Section::Pieces, "New piece"),
        ];
        for (section, text) in
            sorts.into_iter().filter(|&(it, _)| it != Section::Tiles || has_terrains)
        {
            if ui.button(text).clicked() {
                kit.send(Studio::Add(section, std::mem::take(&mut self.name).trim().to_owned()));
            }
        }
        self.run.show(ui, &mut self.name).into_iter().for_each(|run| kit.send(Studio::AddRun(run)));
    }
}

fn sorts(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for sort in [None]
        .into_iter()
        .chain(DeclarationKind::all(session.game().ruleset()).into_iter().map(Some))
    {
        let title = sort.map_or("Cards and tiles", |sort| sort.words()[0]);
        kit.on_click(
            ui.selectable_label(session.workbench.sort == sort, title),
            Studio::Show(sort),
        );
    }
    if let Some(trouble) = &session.workbench.trouble {
        ui.add_space(10.0);
        ui.add(
            egui::Label::new(faint(format!("⚠ {}", trouble.message())).color(theme::RED))
                .truncate(),
        );
    }
}

fn links(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let (files, warnings) = session.linked_sheets();
    if files.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        let name = |file: &PathBuf| match is_download(file) {
            true => "your Google Sheet".to_owned(),
            false => short_path(file),
        };
        let names: Vec<_> = files.iter().map(name).collect();
        ui.label(faint(format!("Change {} and the cards follow.", names.join(" or "))));
        kit.on_click(ui.link(faint("Stop following")), Studio::Unlink);
        if let Some(first) = warnings.first() {
            let more = if warnings.len() > 1 {
                format!("({} in all) ", warnings.len())
            } else {
                String::new()
            };
            let line = faint(format!("⚠ {more}{}", first.summary())).color(theme::GOLD);
            let line = ui.add(egui::Label::new(line).truncate().show_tooltip_when_elided(false));
            line.on_hover_ui(|ui| {
                warnings.iter().take(MOST_WARNINGS).for_each(|it| _ = ui.label(it.summary()));
            });
        }
    });
}

/// Edits go into the game, which needs no word, unless the designer has chosen a mod for them.
/// It says whether they have.
pub fn edited_mod(ui: &mut Ui, session: &Session, kit: &mut Kit) -> bool {
    if let EditTarget::Mod(source) = &session.workbench.target {
        ui.separator();
        ui.label(
            faint(format!("Editing the mod {}.", session.mod_name(source))).color(theme::GOLD),
        );
        kit.on_click(ui.link(faint("Edit the game instead")), Studio::Target(EditTarget::Ruleset));
    }
    session.workbench.target != EditTarget::Ruleset
}
