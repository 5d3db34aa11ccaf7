//! The control for each sort of field. Each gives a new value, where null takes the key away.

use egui::{ComboBox, Key, KeyboardShortcut, Modifiers, TextEdit, Ui, vec2};
use serde_json::Value as Json;
use tilewright::art::{CardSize, Colour};
use tilewright::edit::{Catalogue, FormField, Input};
use tilewright::ruleset::Bounds;

use super::emoji;
use super::form::FormRow;
use crate::model::{Command, FileTask, Workbench};
use crate::ui::widgets::settled;
use crate::ui::{Kit, theme, widgets};

const WIDTH: f32 = 260.0;

pub fn show(ui: &mut Ui, row: &FormRow<'_>, bench: &Workbench, kit: &mut Kit) -> Option<Json> {
    let (name, field, value) = (row.name.as_str(), row.field, &row.value);
    let mut ids = Ids { field, catalogue: Some(&bench.catalogue).filter(|_| field.declared), kit };
    let control = |ui: &mut Ui| match &field.input {
        Input::Text if field.key == "text" => paragraphs(ui, name, value),
        Input::Text if field.key == "size" && !field.declared => size(ui, name, value, &mut ids),
        Input::Text => text(ui, name, value, WIDTH),
        Input::Icon | Input::Image => {
            let is_emoji = field.input == Input::Icon && field.key != "back";
            let mut typed = text(ui, name, value, WIDTH - if is_emoji { 156.0 } else { 86.0 });
            if is_emoji {
                typed = emoji::picker(ui, name).map(Json::from).or(typed);
            }
            if bench.sort.is_none() {
                let browse =
                    ui.button("Image…").accessible_name(format!("Choose the {}", field.key));
                let browse = browse.on_hover_text("You can also drop an image on the window.");
                ids.kit.on_click(browse, Command::Ask(Some(FileTask::Image(field.key.clone()))));
            }
            typed
        }
        Input::Colour => colour(ui, name, value),
        Input::Switch => {
            let mut on = *value == true;
            let changed = ui.checkbox(&mut on, "").accessible_name(name).changed();
            changed.then(|| if on { true.into() } else { Json::Null })
        }
        Input::Number(bounds) => number(ui, name, value, *bounds),
        Input::Amount(settings) => amount(ui, name, value, settings, &mut ids),
        Input::Choice(all) => {
            let has_usual = !field.declared && matches!(&*field.key, "shape" | "layout");
            let unset = if has_usual { "(the usual)" } else { "(none)" };
            let shown = value.as_str().unwrap_or(unset);
            let chosen = ids.menu(ui, name, shown, Some(unset), all.iter().map(String::as_str))?;
            Some(if chosen == unset { Json::Null } else { chosen.into() })
        }
        Input::Choices(all) => choices(ui, name, value, all, &mut ids),
        Input::Points(all, bounds) => {
            ui.vertical(|ui| points(ui, name, value, all, *bounds, &mut ids)).inner
        }
        Input::Zones => None,
    };
    ui.horizontal_top(control).inner
}

/// Shows the ids that a field takes by their names, and those of components with their pictures.
struct Ids<'a> {
    field: &'a FormField,
    catalogue: Option<&'a Catalogue>,
    kit: &'a mut Kit,
}

impl Ids<'_> {
    fn picture(&mut self, ui: &mut Ui, id: &str) {
        if let Some(component) = self.catalogue.and_then(|catalogue| catalogue.get(id)) {
            widgets::picture(ui, self.kit, &component.picture, 24.0);
        }
    }

    /// A menu of ids, after the words `first` if there are any.
    fn menu<'a>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        shown: &str,
        first: Option<&'a str>,
        ids: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let field = self.field;
        let words = |id: &str| if first == Some(id) { id.to_owned() } else { field.name_of(id) };
        let menu = ComboBox::from_id_salt(name).selected_text(words(shown)).height(320.0);
        let menu = menu.show_ui(ui, |ui| {
            let is_clicked = |&id: &&str| {
                let row = ui.horizontal(|ui| {
                    self.picture(ui, id);
                    ui.selectable_label(id == shown, words(id)).clicked()
                });
                row.inner
            };
            first.into_iter().chain(ids).filter(is_clicked).last()
        });
        menu.response.accessible_name(name);
        menu.inner.flatten()
    }

    /// One id of a list or table. It says whether it is to be taken out.
    fn item(
        &mut self,
        ui: &mut Ui,
        name: &str,
        id: &str,
        control: impl FnOnce(&mut Ui, &str),
    ) -> bool {
        let words = self.field.name_of(id);
        let row = ui.horizontal(|ui| {
            let take_out = ui.button("✕").accessible_name(format!("Take {words} out of {name}"));
            control(ui, &words);
            self.picture(ui, id);
            ui.label(words);
            take_out.clicked()
        });
        row.inner
    }
}

fn size(ui: &mut Ui, name: &str, value: &Json, ids: &mut Ids<'_>) -> Option<Json> {
    let written = match value.as_array().map(Vec::as_slice) {
        Some([width, height]) => format!("{width}x{height}").into(),
        _ => value.clone(),
    };
    let typed = text(ui, name, &written, 100.0);
    ids.menu(ui, &format!("{name} by name"), "Usual sizes", None, CardSize::names())
        .map(Json::from)
        .or(typed)
}

fn paragraphs(ui: &mut Ui, name: &str, value: &Json) -> Option<Json> {
    let typed = settled(ui, name, value.as_str().unwrap_or_default().to_owned(), |ui, text| {
        // Enter ends the edit, as in every other field.
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
        let field = TextEdit::multiline(text).desired_rows(1).return_key(new_line);
        let field = ui.add(field.desired_width(WIDTH).margin(vec2(6.0, 4.0)));
        if field.has_focus() && ui.input(|it| it.key_pressed(Key::Enter) && !it.modifiers.shift) {
            field.surrender_focus();
        }
        field.on_hover_text("Shift+Enter starts a line. {b}Bold{/b}, {i}italic{/i}.")
    })?;
    Some(if typed.trim().is_empty() { Json::Null } else { typed.into() })
}

fn text(ui: &mut Ui, name: &str, value: &Json, width: f32) -> Option<Json> {
    let typed = settled(ui, name, value.as_str().unwrap_or_default().to_owned(), |ui, text| {
        ui.add(TextEdit::singleline(text).desired_width(width).margin(vec2(6.0, 4.0)))
    })?;
    Some(if typed.trim().is_empty() { Json::Null } else { typed.into() })
}

fn colour(ui: &mut Ui, name: &str, value: &Json) -> Option<Json> {
    let Colour(current) = value.as_str().and_then(|it| it.parse().ok()).unwrap_or(Colour::PAPER);
    let picked = settled(ui, &format!("Pick the {name}"), current, Ui::color_edit_button_srgb);
    picked.map(|rgb| Colour(rgb).to_string().into()).or(text(ui, name, value, 90.0))
}

/// A box that is empty while there is no number. What it cannot take is refused beside it.
fn number(ui: &mut Ui, name: &str, value: &Json, bounds: Option<Bounds>) -> Option<Json> {
    let (low, high) = bounds.map_or((f64::MIN, f64::MAX), |bounds| (bounds.low, bounds.high));
    let (current, is_whole) = (value.as_f64().unwrap_or(0.0), bounds.is_some_and(|it| it.whole));
    let written = value.as_f64().map(|number| number.to_string()).unwrap_or_default();
    let typed = settled(ui, name, written, |ui, text| {
        let field = TextEdit::singleline(text).hint_text("none").margin(vec2(6.0, 4.0));
        ui.add(field.desired_width(46.0))
    });
    let read = |text: &String| match text.trim().replace(',', ".").replace('−', "-").parse::<f64>()
    {
        _ if text.trim().is_empty() => Ok(Json::Null),
        Ok(number) if is_whole && number.fract() != 0.0 => Err(format!("{text} is not whole")),
        Ok(number) if (low..=high).contains(&number) => Ok(json(number)),
        Ok(_) if bounds.is_some() => Err(format!("{text} is not from {low} to {high}")),
        _ => Err(format!("{text} is no number")),
    };
    let mut entered = typed.as_ref().map(read);
    for (symbol, word, step) in [("−", "lower", -1.0), ("+", "higher", 1.0)] {
        // From no number at all, the first step lands within the bounds.
        let next = if value.is_null() { (current + step).clamp(low, high) } else { current + step };
        let button = ui.add_enabled((low..=high).contains(&next), egui::Button::new(symbol));
        if button.accessible_name(format!("{name}, {word}")).clicked() {
            entered = Some(Ok(json((next * 1e9).round() / 1e9)));
        }
    }
    let id = ui.scope_id().with((name, "refusal"));
    if let Some(entered) = &entered {
        ui.data_mut(|data| {
            data.insert_temp(id, entered.clone().err().map(|why| (why, value.clone())))
        });
    }
    let refusal = ui.data(|data| data.get_temp::<Option<(String, Json)>>(id)).flatten();
    if let Some((why, _)) = refusal.filter(|(_, kept)| kept == value) {
        ui.add(egui::Label::new(widgets::faint(format!("⚠ {why}")).color(theme::RED)).wrap());
    }
    entered?.ok()
}

fn amount(
    ui: &mut Ui,
    name: &str,
    value: &Json,
    settings: &[String],
    ids: &mut Ids<'_>,
) -> Option<Json> {
    const NUMBER: &str = "a number";
    let bounds = Bounds { low: 0.0, high: f64::from(u16::MAX), whole: true };
    let typed = (!value.is_string()).then(|| number(ui, name, value, Some(bounds))).flatten();
    if settings.is_empty() {
        return typed;
    }
    let (shown, settings) = (value.as_str().unwrap_or(NUMBER), settings.iter().map(String::as_str));
    match ids.menu(ui, &format!("{name} follows"), shown, Some(NUMBER), settings) {
        Some(NUMBER) => value
            .is_string()
            .then(|| ids.field.name_of(shown).split(' ').next()?.parse().ok())
            .flatten(),
        Some(setting) => Some(setting.into()),
        None => typed,
    }
}

fn choices(
    ui: &mut Ui,
    name: &str,
    value: &Json,
    all: &[String],
    ids: &mut Ids<'_>,
) -> Option<Json> {
    let mut chosen = value.as_array().cloned().unwrap_or_default();
    let before = chosen.len();
    ui.vertical(|ui| {
        chosen.retain(|id| !ids.item(ui, name, id.as_str().unwrap_or_default(), |_, _| ()));
        let added =
            ids.menu(ui, &format!("Add to {name}"), "Add…", None, all.iter().map(String::as_str));
        chosen.extend(added.map(Json::from));
    });
    (chosen.len() != before).then(|| if chosen.is_empty() { Json::Null } else { chosen.into() })
}

fn points(
    ui: &mut Ui,
    name: &str,
    value: &Json,
    all: &[String],
    bounds: Option<Bounds>,
    ids: &mut Ids<'_>,
) -> Option<Json> {
    let before = value.as_object().cloned().unwrap_or_default();
    let mut table = before.clone();
    table.retain(|id, points| {
        !ids.item(ui, name, id, |ui, words| {
            if let Some(changed) = number(ui, &format!("{name} {words}"), points, bounds) {
                *points = changed;
            }
        }) && !points.is_null()
    });
    let others = all.iter().map(String::as_str).filter(|&id| !before.contains_key(id));
    if let Some(id) = ids.menu(ui, &format!("Add to {name}"), "Add…", None, others) {
        let first = bounds.map_or(1.0, |bounds| 1.0_f64.clamp(bounds.low, bounds.high));
        table.insert(id.to_owned(), json(first));
    }
    (table != before).then(|| if table.is_empty() { Json::Null } else { table.into() })
}

/// A whole number is written without a point.
fn json(number: f64) -> Json {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}
