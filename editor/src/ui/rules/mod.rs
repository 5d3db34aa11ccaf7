//! The Rules tab: the game as a player reads it, where each sentence is its own menus.

mod lines;

use egui::{Align, Label, Layout, Margin, Panel, ScrollArea, Ui, vec2};
use tilewright::builder::{LuaPhase, PageEntry, RulesPage};
use tilewright::edit::{Edit, Section};
use tilewright::rulebook::COURSE_HEADINGS as HEADINGS;

use super::widgets::{self, bold, counted, faint};
use super::{Kit, builder, studio, theme};
use crate::model::{
    BuilderCommand, Command, FileTask, PageCommand, Printing, Session, Studio, Tab,
};
use lines::Lines;

const MOST_PICTURES: usize = 40;

/// Draws the page at the left, and leaves the rest for the table.
pub fn show(ui: &mut Ui, session: &Session, page: &RulesPage, kit: &mut Kit) {
    let width = (ui.available_width() * 0.5).clamp(480.0, 760.0);
    let panel = Panel::left("page of rules").exact_size(width).resizable(false);
    panel.frame(theme::bar(theme::SIDE)).show(ui, |ui| {
        toolbar(ui, session, kit);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let margin = Margin { left: 6, right: 14, top: 4, bottom: 60 };
            egui::Frame::new().inner_margin(margin).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let mut lines = Lines::default();
                about(ui, session, kit);
                // The menus offer only what the game has, so one with no cards needs those first.
                let is_bare = session.workbench.catalogue.components().is_empty();
                if is_bare {
                    cards(ui, session, page, &mut lines, kit);
                }
                course(ui, page, &mut lines, kit);
                scoring(ui, session, page, &mut lines, kit);
                if !is_bare {
                    cards(ui, session, page, &mut lines, kit);
                }
                heading(ui, "More rules");
                entries(ui, &page.effects, &mut lines, kit);
                kit.on_click(
                    lines::addition(ui, "Add an effect…"),
                    BuilderCommand::OpenEffects(None),
                );
                lines.follow_drag(ui, kit);
            });
        });
    });
}

fn toolbar(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let size = vec2(ui.available_width(), 28.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let files = ui.button("Files").on_hover_text("Read and edit the TOML and Lua.");
        kit.on_click(files, Command::Show(Tab::Files));
        let printing = Printing { with_rules: true, ..Printing::of(session.game().ruleset()) };
        kit.on_click(ui.button("Print…"), Command::Ask(Some(FileTask::Print(printing))));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if !studio::edited_mod(ui, session, kit) {
                let hint = "Click a blue word to change it. Drag a step by its number.";
                ui.add(Label::new(faint(hint)).truncate());
            }
        });
    });
    ui.separator();
}

fn heading(ui: &mut Ui, words: &str) {
    ui.add_space(14.0);
    ui.label(bold(words, 18.0).color(theme::GOLD));
    ui.add_space(2.0);
}

fn about(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let ruleset = session.game().ruleset();
    ui.label(bold(ruleset.name(), 24.0));
    if let Some(text) = lines::prose(ui, "What the game is about", ruleset.about()) {
        let value = Some(text).filter(|it| !it.trim().is_empty()).into();
        let (entry, key) = (Vec::new(), Some("about".to_owned()));
        kit.send(PageCommand::Edit(Edit::Declare { entry, key, value }));
    }
}

fn course<'a>(ui: &mut Ui, page: &'a RulesPage, lines: &mut Lines<'a>, kit: &mut Kit) {
    for (title, section) in HEADINGS.into_iter().zip(&page.course) {
        heading(ui, title);
        let has_lua = !page.phases.is_empty();
        if has_lua && title == HEADINGS[0] {
            ui.label(faint("These steps come after the set-up of its Lua."));
        } else if has_lua && title == HEADINGS[2] {
            page.phases.iter().for_each(|it| phase(ui, it, lines, kit));
            if section.iter().all(|line| line.step.is_none()) {
                continue;
            }
        } else if title == HEADINGS[2] && section.iter().all(|line| line.step.is_none()) {
            ui.label(faint("Until this has a step, the players do everything by hand."));
        }
        lines.show(ui, title, section, kit);
    }
}

fn phase<'a>(ui: &mut Ui, phase: &'a LuaPhase, lines: &mut Lines<'a>, kit: &mut Kit) {
    theme::card(theme::RAISED).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            ui.label(bold(&phase.prompt, lines::TEXT));
            kit.on_click(ui.link(faint("in Lua")), widgets::open_rule(&phase.location));
        });
        for action in &phase.actions {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("“{}”", action.label));
                for (side, menu) in ["before", "after"].into_iter().zip(&action.additions) {
                    let Some(menu) = menu else { continue };
                    let button = lines::addition(ui, &format!("A step {side}"))
                        .accessible_name(format!("Add a step {side} “{}”", action.label));
                    lines::offer(&button, menu, kit);
                }
            });
            for entry in action.effects.iter().flatten() {
                lines.show(ui, &entry.name, &entry.lines, kit);
            }
        }
    });
    ui.add_space(4.0);
}

fn scoring<'a>(
    ui: &mut Ui,
    session: &Session,
    page: &'a RulesPage,
    lines: &mut Lines<'a>,
    kit: &mut Kit,
) {
    heading(ui, "Scoring");
    builder::winner(ui, session, kit);
    entries(ui, &page.scoring, lines, kit);
    ui.horizontal(|ui| {
        if let Some(menu) = &page.new_rule {
            lines::offer(&lines::addition(ui, "Add a scoring rule"), menu, kit);
        }
        kit.on_click(ui.link(faint("or start from an example")), BuilderCommand::Open);
    });
}

fn cards<'a>(
    ui: &mut Ui,
    session: &Session,
    page: &'a RulesPage,
    lines: &mut Lines<'a>,
    kit: &mut Kit,
) {
    let all = session.workbench.catalogue.components();
    let has_only_cards = all.iter().all(|it| it.section == Section::Cards);
    heading(ui, if has_only_cards { "The cards" } else { "The components" });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        for component in all.iter().take(MOST_PICTURES) {
            let area = widgets::picture(ui, kit, &component.picture, 64.0).rect;
            let name = format!("Change {}", component.name);
            let picture = widgets::hotspot(ui, area, &component.id, &name, true);
            if picture.on_hover_text(format!("{} ×{}", component.name, component.count)).clicked()
            {
                kit.send(Command::Show(Tab::Components));
                kit.send(Studio::Show(None));
                kit.send(Studio::Select(component.id.clone()));
            }
        }
    });
    entries(ui, &page.cards, lines, kit);
    let more = page.cards_left_off.max(all.len().saturating_sub(MOST_PICTURES));
    if more > 0 {
        ui.label(faint(format!("Components has {}.", counted(more, "other"))));
    }
    kit.on_click(
        lines::addition(ui, "Add cards, piles or a grid…"),
        Command::Show(Tab::Components),
    );
}

fn entries<'a>(ui: &mut Ui, all: &'a [PageEntry], lines: &mut Lines<'a>, kit: &mut Kit) {
    for entry in all {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            entry.picture.iter().for_each(|it| drop(widgets::picture(ui, kit, it, 30.0)));
            ui.label(bold(&entry.name, lines::TEXT));
            if let Some(removal) = &entry.removal {
                let button = lines::tool(ui, "✕", &format!("Remove {}", entry.name), false);
                kit.on_click(button, PageCommand::Edit(removal.clone()));
            }
        });
        lines.show(ui, &entry.name, &entry.lines, kit);
    }
}
