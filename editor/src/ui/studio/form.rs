//! One component: its picture, what can be done with it, and a row for each of its keys.

use egui::{Align, Button, Label, Layout, ScrollArea, Ui, Vec2, vec2};
use serde_json::Value as Json;
use tilewright::edit::{Component, Edit, FormField, Section};

use super::inputs;
use super::painter::TilePainter;
use crate::model::{BuilderCommand, Session, Studio};
use crate::ui::widgets::{self, bold, faint, primary};
use crate::ui::{Kit, theme};

const LABEL: Vec2 = vec2(110.0, 24.0);

#[derive(Default)]
pub struct ComponentForm {
    painter: TilePainter,
    /// The id on show, and its keys that are under "More". They stay there while it is edited.
    folded: (String, Vec<String>),
}

impl ComponentForm {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, component: &Component, kit: &mut Kit) {
        actions(ui, component, kit);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            effects(ui, component, kit);
            ui.separator();
            match &session.workbench.draft {
                Some(draft) => self.painter.show(ui, session, draft, kit),
                None => portrait(ui, component, kit),
            }
            for warning in &session.workbench.warnings {
                let help = warning.help().map(|help| format!(" ({help})")).unwrap_or_default();
                ui.label(faint(format!("⚠ {}{help}", warning.message())).color(theme::GOLD));
            }
            ui.separator();
            self.rows(ui, session, component, kit);
        });
    }

    /// After the name and the text come the game's own fields, since they are tuned most.
    fn rows(&mut self, ui: &mut Ui, session: &Session, component: &Component, kit: &mut Kit) {
        let mut fields = FormField::all(session.game().ruleset(), component.section);
        fields.retain(|field| !field.has_own_editor());
        fields.sort_by_key(|field| (field.key != "name", field.key != "text", !field.declared));
        if self.folded.0 != component.id {
            let rare = fields.iter().filter(|field| !is_usual(session, component, field));
            self.folded = (component.id.clone(), rare.map(|field| field.key.clone()).collect());
        }
        let (others, usual): (Vec<_>, Vec<_>) =
            fields.iter().partition(|field| self.folded.1.contains(&field.key));
        usual.iter().for_each(|field| row(ui, session, component, field, kit));
        egui::CollapsingHeader::new("More").show_unindented(ui, |ui| {
            others.iter().for_each(|field| row(ui, session, component, field, kit));
        });
    }
}

fn actions(ui: &mut Ui, component: &Component, kit: &mut Kit) {
    ui.horizontal(|ui| {
        ui.label(bold(&component.name, 18.0));
        let link =
            ui.link(faint("in its file")).on_hover_text(format!("Open {}", component.location));
        kit.on_click(link, widgets::open_rule(&component.location));
    });
    ui.horizontal(|ui| {
        let draw = ui.add_enabled(component.pile.is_some(), primary("Draw this next"));
        kit.on_click(
            draw.on_hover_text("Puts it on top of its pile, in this game."),
            Studio::DrawNext,
        );
        kit.on_click(ui.button("Duplicate"), Studio::Duplicate);
        kit.on_click(
            ui.add(Button::new("Remove")),
            Studio::Edit(Edit::Remove { id: component.id.clone() }),
        );
    });
}

fn effects(ui: &mut Ui, component: &Component, kit: &mut Kit) {
    let id = || component.id.clone();
    ui.horizontal(|ui| {
        ui.label(bold("What it does", 15.0));
        kit.on_click(ui.button("Add an effect…"), BuilderCommand::OpenEffects(Some(id())));
    });
    if component.is_unenforced {
        let words = "⚠ Not enforced: no rule acts on its text. Add an effect to make it happen.";
        ui.label(faint(words).color(theme::GOLD));
    }
    for (index, text) in component.effects.iter().enumerate() {
        ui.label(text);
        ui.horizontal(|ui| {
            for label in ["Try it", "Change"] {
                let button = ui.button(label).on_hover_text("Shows it happening, under its menus.");
                kit.on_click(button, BuilderCommand::OpenEffect(id(), index));
            }
        });
    }
}

/// Whether every component needs a key, or the pile of this one uses it.
fn is_usual(session: &Session, component: &Component, field: &FormField) -> bool {
    const USUAL: [&str; 8] = ["name", "icon", "image", "colour", "text", "figure", "pile", "count"];
    let all = session.workbench.catalogue.components().iter();
    let mut users = all.filter(|it| it.values.contains_key(&field.key)).peekable();
    let is_new = field.declared && component.section == Section::Cards && users.peek().is_none();
    USUAL.contains(&&*field.key) || is_new || users.any(|it| it.pile == component.pile)
}

fn portrait(ui: &mut Ui, component: &Component, kit: &mut Kit) {
    ui.horizontal_top(|ui| {
        widgets::picture(ui, kit, &component.picture, 190.0);
        if component.values.contains_key("back") && component.section == Section::Cards {
            widgets::picture(ui, kit, &component.back, 75.0);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for fact in component.about.iter().filter(|it| !component.effects.contains(it)) {
                ui.label(faint(fact));
            }
        });
    });
}

fn row(ui: &mut Ui, session: &Session, component: &Component, field: &FormField, kit: &mut Kit) {
    let value = component.value(field);
    let row = FormRow { owner: &component.id, name: field.label.clone(), field, value };
    if let Some(value) = row.show(ui, session, kit) {
        let (id, key) = (component.id.clone(), field.key.clone());
        kit.send(Studio::Edit(Edit::Set { id, key, value }));
    }
}

/// One key of a component or a declaration.
pub struct FormRow<'a> {
    pub owner: &'a str,
    /// What a screen reader calls its control.
    pub name: String,
    pub field: &'a FormField,
    pub value: Json,
}

impl FormRow<'_> {
    /// Draws it, with whatever is wrong with it, and gives its new value.
    pub fn show(&self, ui: &mut Ui, session: &Session, kit: &mut Kit) -> Option<Json> {
        let trouble = session.workbench.trouble(self.owner, &self.field.key);
        let row = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(LABEL, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(LABEL);
                let ink = if trouble.is_some() { theme::RED } else { theme::TEXT };
                let label = Label::new(egui::RichText::new(&self.field.label).color(ink));
                ui.add(label.truncate()).on_hover_text(&self.field.about);
            });
            let id = (self.owner, &self.field.key);
            widgets::steady(ui, id, |ui| inputs::show(ui, self, &session.workbench, kit))
        });
        if let Some(trouble) = trouble {
            let help = trouble.help().map(|help| format!(" ({help})")).unwrap_or_default();
            let mark = ui.label(faint(format!("⚠ {}{help}", trouble.message())).color(theme::RED));
            mark.accessible_name(format!("{} is wrong: {}", self.name, trouble.message()));
        }
        row.inner.filter(|changed| *changed != self.value)
    }
}
