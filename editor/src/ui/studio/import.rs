//! What a spreadsheet would change, for the designer to correct and then accept or not.

use egui::{ComboBox, Grid, RichText, ScrollArea, Ui};
use tilewright::edit::EditPlan;
use tilewright::sheet::{Column, Role};

use crate::model::{PendingImport, Studio};
use crate::ui::widgets::{self, bold, counted, faint, primary};
use crate::ui::{Kit, dialog, theme};

const MOST_LISTED: usize = 200;

pub fn show(ui: &Ui, pending: &PendingImport, kit: &mut Kit) {
    let is_dismissed = dialog::modal(ui, "import", |ui| {
        let plan = pending.import.plan.as_ref();
        ui.heading(match plan {
            Err(_) => "This spreadsheet cannot be imported yet".to_owned(),
            Ok(_) if pending.is_new_game() => {
                format!("A new game with {} of card", counted(pending.import.ids().count(), "kind"))
            }
            Ok(plan) => {
                format!("This spreadsheet makes {}", counted(plan.differences().len(), "change"))
            }
        });
        ScrollArea::vertical()
            .id_salt("columns")
            .max_height(190.0)
            .min_scrolled_height(190.0)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                columns(ui, pending, kit);
            });
        ui.separator();
        match plan {
            Ok(plan) => outcome(ui, pending, plan, kit),
            Err(problem) => widgets::problem(ui, problem),
        }
        let mut is_linked = pending.import.is_linked;
        let link = ui.checkbox(&mut is_linked, "Follow this spreadsheet whenever I save it");
        kit.on_click(link, Studio::Link(is_linked));
        ui.horizontal(|ui| {
            let verb = if pending.is_new_game() { "Make the game" } else { "Make these changes" };
            let accept =
                ui.add_enabled(plan.is_ok_and(|it| it.files().next().is_some()), primary(verb));
            kit.on_click(accept, Studio::Import(true));
            kit.on_click(ui.button("Cancel"), Studio::Import(false));
        });
    });
    if is_dismissed {
        kit.send(Studio::Import(false));
    }
}

fn columns(ui: &mut Ui, pending: &PendingImport, kit: &mut Kit) {
    Grid::new("columns").num_columns(3).max_col_width(190.0).striped(true).show(ui, |ui| {
        ["Column", "Becomes"].into_iter().for_each(|title| _ = ui.label(faint(title)));
        ui.end_row();
        for column in &pending.import.columns {
            ui.label(bold(&column.heading, 14.0));
            role_menu(ui, pending, column, kit);
            ui.end_row();
        }
    });
}

fn role_menu(ui: &mut Ui, pending: &PendingImport, column: &Column, kit: &mut Kit) {
    let name = |role: &Role| match role {
        Role::Key(key) => {
            pending.keys.iter().find(|it| it.0 == *key).map_or(key, |it| &it.1).clone()
        }
        Role::NewNumber => "A new number".to_owned(),
        Role::NewText => "A new text".to_owned(),
        Role::NewSwitch => "A new yes or no".to_owned(),
        _ => "Nothing".to_owned(),
    };
    let keys = pending.keys.iter().map(|(key, _)| Role::Key(key.clone()));
    let roles =
        [Role::Ignored, Role::NewNumber, Role::NewText, Role::NewSwitch].into_iter().chain(keys);
    let menu =
        ComboBox::from_id_salt(&column.heading).width(150.0).selected_text(name(&column.role));
    let menu = menu.show_ui(ui, |ui| {
        for role in roles {
            let choice = ui.selectable_label(role == column.role, name(&role));
            kit.on_click(choice, Studio::Column(column.heading.clone(), role));
        }
    });
    menu.response.accessible_name(format!("Column {}", column.heading));
}

fn outcome(ui: &mut Ui, pending: &PendingImport, plan: &EditPlan, kit: &mut Kit) {
    ScrollArea::horizontal().id_salt("previews").show(ui, |ui| {
        ui.horizontal(|ui| {
            pending.previews.iter().for_each(|it| _ = widgets::picture(ui, kit, it, 180.0));
        });
    });
    ScrollArea::vertical().id_salt("changes").max_height(100.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            for warning in pending.import.warnings().iter().take(MOST_LISTED) {
                ui.label(faint(format!("⚠ {}", warning.summary())).color(theme::GOLD));
            }
            for difference in
                plan.differences().iter().take(MOST_LISTED).filter(|_| !pending.is_new_game())
            {
                ui.label(RichText::new(difference.to_string()).monospace());
            }
        },
    );
}
