//! One component: its picture, what can be done with it, and a row for each of its keys.

use egui::{Align, Button, Label, Layout, ScrollArea, Ui, Vec2, vec2};
use serde_json::Value as Json;
use tilewright::studio::{Component, Edit, Field, Input, Section};

use super::inputs;
use super::painter::Painter;
use crate::model::{Session, Studio};
use crate::ui::widgets::{self, bold, faint, primary};
use crate::ui::{Kit, theme};

const LABEL: Vec2 = vec2(110.0, 24.0);

pub fn show(
    ui: &mut Ui,
    session: &Session,
    component: &Component,
    painter: &mut Painter,
    kit: &mut Kit,
) {
    ui.horizontal(|ui| {
        ui.label(bold(&component.name, 18.0));
        let link =
            ui.link(faint(&component.id)).on_hover_text(format!("Open {}", component.location));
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
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match &session.workbench.draft {
            Some(draft) => painter.show(ui, session, draft, kit),
            None => portrait(ui, component, kit),
        }
        for warning in &session.workbench.warnings {
            let help = warning.help().map(|help| format!(" ({help})")).unwrap_or_default();
            ui.label(faint(format!("⚠ {}{help}", warning.message())).color(theme::GOLD));
        }
        ui.separator();
        for field in fields(session, component) {
            ui.horizontal_top(|ui| row(ui, component, &field, kit));
        }
    });
}

/// After the name come the game's own fields that this pile uses, since they are tuned most.
fn fields(session: &Session, component: &Component) -> Vec<Field> {
    let kin =
        session.workbench.catalogue.components().iter().filter(|it| it.pile == component.pile);
    let is_used = |field: &Field| kin.clone().any(|it| it.values.contains_key(&field.key));
    let mut fields = Field::all(session.game().ruleset(), component.section);
    fields.retain(|field| field.input != Input::Zones);
    fields.sort_by_key(|field| (field.key != "name", !(field.declared && is_used(field))));
    fields
}

fn portrait(ui: &mut Ui, component: &Component, kit: &mut Kit) {
    ui.horizontal_top(|ui| {
        widgets::picture(ui, kit, &component.picture, 150.0);
        if component.values.contains_key("back") && component.section == Section::Cards {
            widgets::picture(ui, kit, &component.back, 75.0);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for fact in &component.about {
                ui.label(faint(fact));
            }
        });
    });
}

fn row(ui: &mut Ui, component: &Component, field: &Field, kit: &mut Kit) {
    ui.allocate_ui_with_layout(LABEL, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(LABEL);
        ui.add(Label::new(&field.label).truncate()).on_hover_text(&field.about);
    });
    let is_single = field.key == "count" && !component.values.contains_key("count_per_player");
    let unwritten = if is_single { 1.into() } else { Json::Null };
    let value = component.values.get(&field.key).unwrap_or(&unwritten);
    let changed =
        widgets::steady(ui, (&component.id, &field.key), |ui| inputs::show(ui, field, value, kit));
    if let Some(value) = changed.filter(|changed| changed != value) {
        kit.send(Studio::Edit(Edit::Set {
            id: component.id.clone(),
            key: field.key.clone(),
            value,
        }));
    }
}
