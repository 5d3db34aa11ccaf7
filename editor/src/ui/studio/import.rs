//! A spreadsheet beside the cards that it gives, for the designer to correct and then accept.

use egui::{CentralPanel, ComboBox, Frame, Id, Modal, Panel, RichText, ScrollArea, Ui, vec2};
use tilewright::Problem;
use tilewright::sheet::{
    Column, Role, RowOutcome, Skipped, TabReport, column_letters, is_download,
};

use super::cells::{self, CellGrid};
use crate::model::{Correction, PendingImport, Studio};
use crate::ui::widgets::{bold, counted, faint, hotspot, primary};
use crate::ui::{Kit, theme};

const MOST_LISTED: usize = 200;
const MOST_COLUMNS: usize = 600;
const CARD_HEIGHT: f32 = 214.0;

pub fn show(ui: &Ui, pending: &PendingImport, kit: &mut Kit) {
    let size = (ui.ctx().content_rect().size() - vec2(72.0, 72.0)).min(vec2(1700.0, 1000.0));
    let modal = Modal::new(Id::unique("import")).frame(theme::card(theme::SIDE).inner_margin(16));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_min_size(size);
        ui.set_max_size(size);
        ui.heading(headline(pending));
        let plain = Frame::new().inner_margin(6);
        Panel::bottom("decision").frame(plain).show(ui, |ui| decision(ui, pending, kit));
        let cards = Panel::right("outcome").exact_size(350.0).resizable(false);
        cards.frame(plain).show(ui, |ui| outcome(ui, pending, kit));
        CentralPanel::default().frame(plain).show(ui, |ui| {
            tabs(ui, pending, kit);
            if let Some(tab) = pending.import.tabs.get(pending.shown_tab) {
                guidance(ui, tab, kit);
                sheet(ui, pending, tab, kit);
            }
        });
    });
    if shown.should_close() {
        kit.send(Studio::Import(false));
    }
}

fn headline(pending: &PendingImport) -> String {
    let import = &pending.import;
    match &import.plan {
        Err(_) if import.tabs.iter().any(TabReport::is_taken) => {
            "This spreadsheet cannot be imported yet".to_owned()
        }
        Err(_) => "Where are the cards in this spreadsheet?".to_owned(),
        Ok(_) if pending.is_new_game() => {
            let copies: usize = pending.cards.iter().map(|card| card.count).sum();
            let kinds = counted(pending.cards.len(), "kind");
            format!("A new game with {} of {kinds}", counted(copies, "card"))
        }
        Ok(plan) => {
            format!("This spreadsheet makes {}", counted(plan.differences().len(), "change"))
        }
    }
}

fn decision(ui: &mut Ui, pending: &PendingImport, kit: &mut Kit) {
    if let Some(trouble) = &pending.trouble {
        ui.label(RichText::new(trouble.summary()).color(theme::RED));
    }
    ui.horizontal(|ui| {
        let verb = if pending.is_new_game() { "Make the game" } else { "Make these changes" };
        let has_effect = pending.import.plan.as_ref().is_ok_and(|it| it.files().next().is_some());
        kit.on_click(ui.add_enabled(has_effect, primary(verb)), Studio::Import(true));
        kit.on_click(ui.button("Cancel"), Studio::Import(false));
        if pending.file.is_some() {
            ui.add_space(12.0);
            let mut is_linked = pending.import.is_linked;
            let link = ui.checkbox(&mut is_linked, "Follow this spreadsheet whenever it changes");
            kit.on_click(link, Correction::Link(is_linked));
        }
    });
}

fn tabs(ui: &mut Ui, pending: &PendingImport, kit: &mut Kit) {
    let tabs = &pending.import.tabs;
    if tabs.len() < 2 && tabs.iter().all(|tab| tab.is_wanted || tab.heading_row.is_none()) {
        return;
    }
    ScrollArea::horizontal().id_salt("tabs").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (index, tab) in tabs.iter().enumerate() {
                let mut is_wanted = tab.is_wanted;
                let tick =
                    ui.checkbox(&mut is_wanted, "").on_hover_text("Take cards from this tab");
                let tick = tick.accessible_name(format!("Take the tab {}", tab.name));
                kit.on_click(tick, Correction::Take(index, is_wanted));
                let ink = match (tab.is_taken(), tab.is_wanted) {
                    (true, _) => theme::TEXT,
                    (_, true) => theme::RED,
                    _ => theme::FAINT,
                };
                let name = RichText::new(&tab.name).color(ink);
                kit.on_click(
                    ui.selectable_label(index == pending.shown_tab, name),
                    Correction::Show(index),
                );
                ui.add_space(14.0);
            }
        });
    });
}

/// How the tab on show was read, and how to have it read otherwise.
fn guidance(ui: &mut Ui, tab: &TabReport, kit: &mut Kit) {
    let wrong = tab.rows.values().any(|row| matches!(row, RowOutcome::Wrong(_)));
    let (words, ink) = match (tab.heading_row, &tab.reason) {
        (None, Some(reason)) => (
            format!("Here {reason}. Click the number of the row that has the headings."),
            theme::GOLD,
        ),
        (_, Some(_)) if wrong => {
            ("This tab gives no cards until its red row is mended.".into(), theme::RED)
        }
        (_, Some(reason)) => (format!("This tab gives no cards: {reason}."), theme::GOLD),
        (Some(0), _) => {
            ("Every row is a card. Click a row's number if it has headings.".into(), theme::FAINT)
        }
        (row, _) => {
            let row = row.unwrap_or_default();
            (
                format!(
                    "The headings are in row {row}. Click another row's number to change that."
                ),
                theme::FAINT,
            )
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(words).color(ink));
        if tab.heading_row != Some(0) {
            kit.on_click(ui.button("It has no headings"), Correction::HeadingRow(0));
        }
    });
}

fn sheet(ui: &mut Ui, pending: &PendingImport, tab: &TabReport, kit: &mut Kit) {
    const MOST_MEASURED: usize = 60;
    let rows = &pending.rows;
    let text = |row: usize, column| rows[row].1.get(&column).map_or("", String::as_str);
    let columns: Vec<_> = pending.columns.iter().copied().take(MOST_COLUMNS).collect();
    let is_remarked = tab.rows.values().any(|row| !matches!(row, RowOutcome::Component(_)));
    let first = rows.iter().position(|(number, _)| Some(*number) == tab.heading_row).unwrap_or(0);
    let measured = |&at: &usize| {
        cells::width((first..rows.len()).take(MOST_MEASURED).map(|row| text(row, at)), 98.0)
    };
    let widths: Vec<_> = [if is_remarked { 190.0 } else { 64.0 }]
        .into_iter()
        .chain(columns.iter().map(measured))
        .collect();
    let role = |at: usize| pending.import.column(tab.headings.get(&at).filter(|_| tab.is_wanted)?);
    let grid = CellGrid { name: &tab.name, widths: &widths, rows: rows.len(), reveal: None };
    grid.show(ui, |ui, row, column| {
        let at = column.checked_sub(1).map(|column| columns[column]);
        let Some(row) = row else {
            match (at, at.and_then(role)) {
                (_, Some(column)) => role_menu(ui, pending, column, kit),
                (Some(at), _) => cells::text(ui, &column_letters(at), false, theme::FAINT),
                (None, _) => cells::text(ui, "Row", false, theme::FAINT),
            }
            return;
        };
        let (number, outcome) = (rows[row].0, tab.rows.get(&rows[row].0));
        let is_heading = tab.heading_row == Some(number);
        let is_read = matches!(outcome, Some(RowOutcome::Component(_))) && tab.is_taken();
        let (remark, ink) = match outcome {
            Some(RowOutcome::Wrong(fault)) => (fault.as_str(), theme::RED),
            Some(RowOutcome::Skipped(reason)) => (*reason, theme::GOLD),
            _ => ("", theme::FAINT),
        };
        if is_heading {
            cells::fill(ui, ui.visuals().selection.bg_fill);
        } else if ink == theme::RED {
            cells::fill(ui, theme::BAR.lerp_to_gamma(theme::RED, 0.2));
        }
        let Some(at) = at else {
            let name = format!("Row {number}{}{remark}", if remark.is_empty() { "" } else { ": " });
            let spot = hotspot(ui, ui.max_rect(), "row", &name, true);
            if spot.hovered() && !is_heading {
                cells::fill(ui, theme::CONTROL);
            }
            let remark = if ink == theme::RED { "cannot be read" } else { remark };
            cells::text(
                ui,
                &format!("{number}   {remark}"),
                false,
                if is_heading { theme::TEXT } else { ink },
            );
            let spot = spot.on_hover_text(format!("{name}\nClick if this row has the headings."));
            return kit.on_click(spot, Correction::HeadingRow(number));
        };
        let is_used = is_read && role(at).is_some_and(|it| it.role != Role::Ignored);
        let ink =
            if is_heading || is_used { theme::TEXT } else { theme::FAINT.gamma_multiply(0.75) };
        cells::text(ui, text(row, at), is_heading, ink);
    });
}

fn role_menu(ui: &mut Ui, pending: &PendingImport, column: &Column, kit: &mut Kit) {
    let name = |role: &Role| match role {
        Role::Key(key) => {
            pending.keys.iter().find(|it| it.0 == *key).map_or(key, |it| &it.1).clone()
        }
        Role::NewNumber => "Number".to_owned(),
        Role::NewText => "Words".to_owned(),
        Role::NewSwitch => "Yes or no".to_owned(),
        Role::Ignored => "Left out".to_owned(),
    };
    let keys = pending.keys.iter().map(|(key, _)| Role::Key(key.clone()));
    let roles =
        [Role::Ignored, Role::NewNumber, Role::NewText, Role::NewSwitch].into_iter().chain(keys);
    let ink = if column.role == Role::Ignored { theme::FAINT } else { theme::GOLD };
    ui.add_space(2.0);
    ui.spacing_mut().button_padding.x = 5.0;
    let menu =
        ComboBox::from_id_salt("role").width(ui.available_width() - 2.0).height(460.0).truncate();
    let menu = menu.selected_text(RichText::new(name(&column.role)).color(ink)).show_ui(ui, |ui| {
        for role in roles {
            let choice = ui.selectable_label(role == column.role, name(&role));
            kit.on_click(choice, Correction::Column(column.heading.clone(), role));
        }
    });
    let menu =
        menu.response.on_hover_text(format!("What \"{}\" becomes on the cards", column.heading));
    menu.accessible_name(format!("Column {}", column.heading));
}

fn outcome(ui: &mut Ui, pending: &PendingImport, kit: &mut Kit) {
    let import = &pending.import;
    ScrollArea::vertical().id_salt("outcome").auto_shrink(false).show(ui, |ui| {
        let plan = match &import.plan {
            Ok(plan) => plan,
            Err(problem) if import.tabs.iter().any(TabReport::is_taken) => {
                ui.label(RichText::new(pending.without_path(problem)).color(theme::RED));
                ui.label(faint(
                    "Give that column another role, or mend the cell and save the sheet.",
                ));
                return reread(ui, pending, kit);
            }
            Err(_) => return drop(ui.label(faint("The cards will appear here."))),
        };
        for tab in import.tabs.iter().filter(|tab| tab.is_wanted && !tab.is_taken()) {
            let why = pending.without_path(&Problem::new(tab.reason.clone().unwrap_or_default()));
            ui.label(
                RichText::new(format!("{why}. So \"{}\" gives no cards.", tab.name))
                    .color(theme::RED),
            );
            reread(ui, pending, kit);
        }
        for warning in plan.warnings().iter().take(MOST_LISTED) {
            ui.label(faint(format!("⚠ {}", pending.without_path(warning))).color(theme::GOLD));
        }
        skipped(ui, pending);
        if !pending.is_new_game() {
            ScrollArea::vertical().id_salt("changes").max_height(160.0).show(ui, |ui| {
                for difference in plan.differences().iter().take(MOST_LISTED) {
                    ui.label(RichText::new(difference.to_string()).monospace());
                }
            });
        }
        for pair in pending.cards.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, card) in columns.iter_mut().zip(pair) {
                    let (_, area) = ui.allocate_space(vec2(ui.available_width(), CARD_HEIGHT));
                    kit.gallery.paint(ui.painter(), &card.picture, area);
                    ui.vertical_centered(|ui| {
                        ui.label(bold(format!("×{}", card.count), 12.0).color(theme::GOLD))
                    });
                }
            });
        }
    });
}

fn skipped(ui: &mut Ui, pending: &PendingImport) {
    let rows = pending.skipped.iter().filter(|it| it.row.is_some()).count();
    let amounts = [(rows, "row"), (pending.skipped.len() - rows, "tab")].into_iter();
    let amounts: Vec<_> =
        amounts.filter(|(n, _)| *n > 0).map(|(n, noun)| counted(n, noun)).collect();
    if amounts.is_empty() {
        return;
    }
    let title = RichText::new(format!("{} gave no card", amounts.join(" and "))).color(theme::GOLD);
    egui::CollapsingHeader::new(title).id_salt("skipped").show(ui, |ui| {
        for Skipped { tab, row, reason } in pending.skipped.iter().take(MOST_LISTED) {
            let row = row.map(|row| format!(", row {row}")).unwrap_or_default();
            ui.label(faint(format!("{tab}{row}: {}", pending.without_path(&Problem::new(reason)))));
        }
    });
}

fn reread(ui: &mut Ui, pending: &PendingImport, kit: &mut Kit) {
    if pending.file.as_deref().is_some_and(|file| !is_download(file)) {
        kit.on_click(ui.button("Read it again"), Correction::Reread);
    }
}
