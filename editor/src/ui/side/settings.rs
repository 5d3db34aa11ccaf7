use egui::{Align, ComboBox, DragValue, Label, Layout, Slider, Ui, vec2};
use serde_json::Value as Json;
use tilewright::lab::SweepSuggestion;
use tilewright::ruleset::{Bounds, Domain, Setting};

use crate::model::{Lab, RulesCommand, Session, value_words};
use crate::ui::widgets::{self, bold, faint, primary};
use crate::ui::{Kit, theme};

/// Every setting as a slider or a switch.
#[derive(Default)]
pub struct SettingsPanel {
    filter: String,
    mod_name: String,
}

impl SettingsPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let ruleset = session.game().ruleset();
        if ruleset.settings().next().is_none() {
            ui.label(faint("These rules have no settings. Add some under Components."));
            return;
        }
        if !ruleset.recipe().settings.is_empty() {
            super::footer(ui, "as a mod", |ui| {
                if let Some(name) =
                    widgets::entry(ui, &mut self.mod_name, "Name these changes", "Save as a mod")
                {
                    kit.send(RulesCommand::SettingsAsMod(name));
                }
            });
        }
        widgets::search(ui, &mut self.filter, "Find a setting");
        let filter = self.filter.to_lowercase();
        let matches = |text: &str| text.to_lowercase().contains(&filter);
        let found = ruleset
            .settings()
            .filter(|it| matches(&it.name) || matches(&it.key) || matches(&it.about));
        let (declared, on_components): (Vec<_>, Vec<_>) = found.partition(|it| it.declared);
        super::scrolling().show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            declared.iter().for_each(|setting| row(ui, setting, kit));
            for group in on_components.chunk_by(|a, b| component(a) == component(b)) {
                let header = egui::CollapsingHeader::new(
                    group[0].name.split(": ").next().unwrap_or_default(),
                );
                let header = header.id_salt(component(group[0]));
                let is_tried = group.iter().any(|it| it.value != it.written);
                header.open((is_tried || !filter.is_empty()).then_some(true)).show_unindented(
                    ui,
                    |ui| {
                        group.iter().for_each(|setting| row(ui, setting, kit));
                    },
                );
            }
        });
    }
}

/// The first two parts of a key, which name a card, a tile or a piece.
fn component(setting: &Setting) -> &str {
    setting.key.match_indices('.').nth(1).map_or(&setting.key, |(end, _)| &setting.key[..end])
}

fn row(ui: &mut Ui, setting: &Setting, kit: &mut Kit) {
    let Setting { key, name, written, .. } = setting;
    let is_trial = setting.value != *written;
    widgets::steady(ui, ("setting", key), |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let size = vec2(ui.available_width(), 26.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if is_trial {
                let keep = ui.add(primary("Keep")).accessible_name(format!("Keep {name}"));
                kit.on_click(
                    keep.on_hover_text("Makes this the value in your rules."),
                    RulesCommand::Keep(key.clone()),
                );
                let reset = ui.button("Reset").accessible_name(format!("Reset {name}"));
                kit.on_click(reset, RulesCommand::Set(key.clone(), written.clone()));
            }
            let explore = ui.small_button("📈").accessible_name(format!("Explore {name}"));
            let asked =
                SweepSuggestion { vary: key.clone(), figure: "mean_score".into(), aim: None };
            kit.on_click(explore.on_hover_text("What would other values do?"), Lab::Explore(asked));
            let name = bold(name, 13.0).color(if is_trial { theme::GOLD } else { theme::TEXT });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(name).truncate())
            });
        });
        ui.label(faint(&setting.about));
        if let Some(value) = control(ui, setting).filter(|value| *value != setting.value) {
            kit.send(RulesCommand::Set(key.clone(), value));
        }
        // The line is always there, so that no slider moves while another is dragged.
        let usual = is_trial.then(|| format!("The rules say {}.", value_words(written)));
        ui.label(faint(usual.unwrap_or_default()).color(theme::GOLD));
    });
}

/// Draws the control that suits a setting, and gives its new value.
fn control(ui: &mut Ui, setting: &Setting) -> Option<Json> {
    let name = format!("Set {}", setting.name);
    match &setting.domain {
        Domain::Switch => {
            let mut on = setting.value == true;
            let text = if on { "On" } else { "Off" };
            ui.checkbox(&mut on, text).accessible_name(name).changed().then_some(on.into())
        }
        Domain::Number(bounds) => {
            let mut value = setting.value.as_f64()?;
            ui.horizontal(|ui| {
                ui.spacing_mut().slider_width = ui.available_width() - 60.0;
                let slider = Slider::new(&mut value, bounds.low..=bounds.high).show_value(false);
                let slider = if bounds.whole { slider.integer() } else { slider };
                let slid = ui.add(slider).accessible_name(name).changed();
                let typed = ui
                    .add(field(&mut value, bounds))
                    .accessible_name(format!("Type {}", setting.name));
                (slid || typed.changed()).then(|| number(value, bounds))
            })
            .inner
        }
        Domain::Numbers(bounds) => numbers(ui, &name, setting.value.as_array()?.clone(), bounds),
        Domain::Choice(choices) => {
            let mut value = setting.value.as_str()?;
            let menu = ComboBox::from_id_salt("choice").selected_text(value).show_ui(ui, |ui| {
                for choice in choices {
                    ui.selectable_value(&mut value, choice, choice);
                }
            });
            menu.response.accessible_name(name);
            Some(value.into())
        }
    }
}

fn numbers(ui: &mut Ui, name: &str, mut items: Vec<Json>, bounds: &Bounds) -> Option<Json> {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (index, item) in items.iter_mut().enumerate() {
            let mut value = item.as_f64().unwrap_or(bounds.low);
            if ui
                .add(field(&mut value, bounds))
                .accessible_name(format!("{name}, number {}", index + 1))
                .changed()
            {
                *item = number(value, bounds);
            }
        }
        if ui
            .add_enabled(items.len() > 1, egui::Button::new("−"))
            .accessible_name(format!("{name}, shorter"))
            .clicked()
        {
            items.pop();
        }
        if ui.button("+").accessible_name(format!("{name}, longer")).clicked() {
            items.extend(items.last().cloned());
        }
    });
    Some(items.into())
}

fn field<'a>(value: &'a mut f64, bounds: &Bounds) -> DragValue<'a> {
    let field = DragValue::new(value).range(bounds.low..=bounds.high).update_while_editing(false);
    field.speed((bounds.high - bounds.low) / 200.0).max_decimals(if bounds.whole { 0 } else { 4 })
}

fn number(value: f64, bounds: &Bounds) -> Json {
    if bounds.whole { (value.round() as i64).into() } else { value.into() }
}
