//! The form for aims: a row for each figure that should keep some bounds.

use egui::{ComboBox, Grid, RichText, TextEdit, Ui};
use tilewright::lab::{AimField, FigureUnit, Report};

use crate::model::{AimCommand, AimForm, Command};
use crate::ui::widgets::{self, faint, section};
use crate::ui::{Kit, theme};

/// What an aim is called when it is missed, too close to call and met, with the colour of that.
pub const VERDICTS: [(Option<bool>, &str, egui::Color32); 3] = [
    (Some(false), "missed", theme::RED),
    (None, "unclear", theme::FAINT),
    (Some(true), "met", theme::GREEN),
];

/// `report` is on the rules as they are now.
pub fn show(ui: &mut Ui, form: &AimForm, report: Option<&Report>, kit: &mut Kit) {
    section(ui, "What you want of the game", |ui| {
        let fields = match &form.fields {
            Ok(fields) => fields,
            Err(problem) => return widgets::problem(ui, problem),
        };
        ui.label(faint(
            "Every report then says whether an aim is met, and the advice tries to meet it.",
        ));
        let has_row =
            |it: &&AimField| it.bounds != [None; 2] || form.added.as_ref() == Some(&it.key);
        let (rows, others): (Vec<_>, Vec<_>) = fields.iter().partition(has_row);
        Grid::new("aims").spacing([12.0, 6.0]).show(ui, |ui| {
            rows.into_iter().for_each(|field| row(ui, field, report, kit));
        });
        let menu = ComboBox::from_id_salt("new aim").selected_text("Add an aim").height(420.0);
        let menu = menu.show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for field in others {
                kit.on_click(
                    ui.selectable_label(false, &field.label),
                    AimCommand::Add(field.key.clone()),
                );
            }
        });
        menu.response.accessible_name("Add an aim");
    });
}

fn row(ui: &mut Ui, field: &AimField, report: Option<&Report>, kit: &mut Kit) {
    let AimField { key, label, unit, .. } = field;
    ui.label(label);
    for (end, words) in ["at least", "at most"].into_iter().enumerate() {
        ui.label(faint(words));
        if let Some(bound) =
            bound_field(ui, &format!("{label}, {words}"), *unit, field.bounds[end], kit)
        {
            let mut bounds = field.bounds;
            bounds[end] = bound;
            kit.send(AimCommand::Set(key.clone(), bounds));
        }
    }
    let remove = ui.button("Remove").accessible_name(format!("Remove the aim: {label}"));
    kit.on_click(remove, AimCommand::Set(key.clone(), [None; 2]));
    if let Some(figure) = report.and_then(|it| it.figure(key).ok()).filter(|it| it.games > 0) {
        ui.label(format!("now {figure}"));
        let met = report.and_then(|report| report.aims.get(key)).map(|aim| aim.met);
        for (_, word, colour) in VERDICTS.into_iter().filter(|it| Some(it.0) == met) {
            ui.label(RichText::new(word).color(colour));
        }
    }
    ui.end_row();
}

/// A field for a figure's value, which may be left empty. It gives the value once that is changed.
pub fn bound_field(
    ui: &mut Ui,
    name: &str,
    unit: FigureUnit,
    value: Option<f64>,
    kit: &mut Kit,
) -> Option<Option<f64>> {
    let (scale, symbol) = if unit == FigureUnit::Share { (100.0, "%") } else { (1.0, "") };
    let shown = value.map(|it| format!("{}{symbol}", (it * scale * 1e4).round() / 1e4));
    let typed = widgets::settled(ui, name, shown.unwrap_or_default(), |ui, text| {
        ui.add_sized([72.0, 24.0], TextEdit::singleline(text).id_salt(name).hint_text(symbol))
    })?;
    let digits = typed.trim().trim_end_matches(symbol).trim();
    match digits.parse::<f64>() {
        Ok(number) if number.is_finite() => Some(Some(number / scale)),
        _ if digits.is_empty() => Some(None),
        _ => {
            kit.send(Command::Say(format!("“{typed}” is not a number. Type one like 20 or 2.5.")));
            None
        }
    }
}
