//! A figure at each value of one number, and the search for the value that meets an aim.

use egui::{Button, ComboBox, Grid, Ui};
use tilewright::lab::{FigureUnit, Sweep, Tuning};
use tilewright::ruleset::Domain;

use super::aims::bound_field;
use super::intervals::Scale;
use crate::model::{Exploration, Inquiry, Lab, value_words};
use crate::ui::widgets::{bold, counted, faint, primary, section};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, it: &Exploration, kit: &mut Kit) {
    section(ui, &format!("What other values of “{}” would do", it.setting.name), |ui| {
        if !it.sweep.is_current {
            ui.label(faint("The rules have changed since these games were played."));
        }
        let found = it.sweep.found.as_ref();
        if let Some(found) = found {
            figure_menu(ui, it, &found.shown, kit);
            points(ui, it, &found.shown, kit);
            let deals = counted(found.shown.plan.games as usize, "deal");
            ui.label(faint(format!(
                "The same {deals} at each value. The true figure lies within its bar 95 times in 100."
            )));
            if found.is_first_answer {
                ui.label(faint(
                    "This first answer is from easy bots, as yours have to learn each value.",
                ));
            }
        }
        if it.sweep.task.is_some() {
            let next = found.map_or(0, |found| found.done) + 1;
            ui.label(faint(format!("Playing value {next} of {}…", it.values)));
        }
        let measured = found.iter().flat_map(|found| &found.shown.points);
        let unit = measured.filter_map(|point| point.measured(&it.figure)).map(|it| it.unit).next();
        ui.separator();
        if let (Some(unit), Domain::Number(_)) = (unit, &it.setting.domain) {
            aim(ui, it, unit, kit);
        }
        kit.on_click(ui.button("Close"), Lab::EndExploring);
    });
}

fn figure_menu(ui: &mut Ui, it: &Exploration, sweep: &Sweep, kit: &mut Kit) {
    let shown = sweep.figures.get(&it.figure).unwrap_or(&it.figure);
    let menu = ComboBox::from_id_salt("figure").selected_text(shown).width(420.0).height(420.0);
    let menu = menu.show_ui(ui, |ui| {
        let is_measured = |key: &str| sweep.points.iter().any(|it| it.measured(key).is_some());
        for (key, label) in sweep.figures.iter().filter(|(key, _)| is_measured(key)) {
            kit.on_click(ui.selectable_label(*key == it.figure, label), Lab::Watch(key.clone()));
        }
    });
    menu.response.accessible_name("Which figure");
}

fn points(ui: &mut Ui, it: &Exploration, sweep: &Sweep, kit: &mut Kit) {
    let estimates = sweep.points.iter().filter_map(|point| point.measured(&it.figure));
    let ends = estimates.flat_map(|it| [it.estimate.low, it.estimate.high]);
    let scale = Scale::of(ends.chain(it.aim));
    Grid::new("values").spacing([16.0, 2.0]).show(ui, |ui| {
        for point in &sweep.points {
            let Some(value) = point.settings.get(&it.setting.key) else { continue };
            let (words, is_now) =
                (value_words(value), it.sweep.is_current && *value == it.setting.value);
            let colour = if is_now { theme::GOLD } else { theme::FAINT };
            ui.label(bold(if is_now { format!("{words} (now)") } else { words.clone() }, 14.0));
            match point.measured(&it.figure).filter(|_| point.error.is_none()) {
                Some(figure) => {
                    scale.bar(ui, figure.estimate, it.aim, colour);
                    ui.label(figure.to_string());
                    let button = ui.button("Try it").accessible_name(format!("Try {words}"));
                    kit.on_click(button, Lab::Try(it.setting.key.clone(), value.clone()));
                }
                None => match &point.error {
                    Some(error) => {
                        _ = ui.label(faint("The game cannot be played so.")).on_hover_text(error);
                    }
                    None => _ = ui.label(faint("No game measured it.")),
                },
            }
            ui.end_row();
        }
    });
}

fn aim(ui: &mut Ui, it: &Exploration, unit: FigureUnit, kit: &mut Kit) {
    ui.horizontal(|ui| {
        ui.label("It should be");
        if let Some(aim) = bound_field(ui, "The aim", unit, it.aim, kit) {
            kit.send(Lab::AimAt(aim));
        }
        let button = ui.add_enabled(it.aim.is_some(), Button::new("Find the value for that"));
        kit.on_click(button, Lab::Tune);
    });
    it.tuning.iter().for_each(|tuning| tuned(ui, tuning, kit));
}

fn tuned(ui: &mut Ui, run: &Inquiry<Tuning>, kit: &mut Kit) {
    let Some(tuning) = &run.found else {
        run.task.iter().for_each(|_| _ = ui.label(faint("Searching…")));
        return;
    };
    for (key, value) in &tuning.settings {
        let summary = tuning.summary()[1..].join(" ");
        ui.label(format!("The closest value is {}. {summary}", value_words(value)));
        kit.on_click(ui.add(primary("Try this value")), Lab::Try(key.clone(), value.clone()));
    }
}
