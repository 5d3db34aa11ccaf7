//! Every component as a row of a table, which sorts, and takes what is typed or pasted.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Event, EventFilter, Key, StrokeKind, TextEdit, Ui};
use tilewright::edit::{Component, FormField, Input, Section};
use tilewright::ruleset::Ruleset;
use tilewright::sheet::cell_text;

use super::cells::{self, CellGrid};
use crate::model::{Entered, Session, Studio};
use crate::ui::widgets::hotspot;
use crate::ui::{Kit, theme};

#[derive(Default)]
pub struct CardTable {
    /// The rules that the columns were worked out for.
    ruleset: Option<Arc<Ruleset>>,
    columns: Vec<FormField>,
    widths: Vec<f32>,
    /// The key that it was last sorted by, and whether that was backwards.
    sorted_by: Option<(String, bool)>,
    /// The place of each id since then. An edit does not move its row away.
    places: HashMap<String, usize>,
    /// The column of the chosen cell. Its row is that of the selected component.
    column: usize,
    /// Whether the chosen cell is in the empty row at the end instead.
    is_at_end: bool,
    /// What is being typed into the chosen cell.
    typed: Option<String>,
}

impl CardTable {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, found: &[&Component], kit: &mut Kit) {
        self.follow(session);
        let mut rows = found.to_vec();
        rows.sort_by_key(|it| self.places.get(&it.id).copied().unwrap_or(usize::MAX));
        let selected = session.workbench.selected().filter(|_| !self.is_at_end);
        let row = selected.and_then(|it| rows.iter().position(|row| row.id == it.id));
        let at = row.unwrap_or(rows.len());
        let focus = ui.scope_id().with("table");
        // It holds the keyboard, so that the arrows move between cells and not between widgets.
        ui.interact(ui.max_rect(), focus, egui::Sense::focusable_noninteractive());
        let arrows =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(focus, arrows));
        let is_free = ui.memory(|it| {
            it.focused().is_none_or(|id| id == focus) && it.top_modal_layer().is_none()
        });
        let was_typing = self.typed.is_some();
        let moved =
            (is_free && !was_typing).then(|| self.read_keys(ui, session, &rows, at, kit)).flatten();
        let has_begun = self.typed.is_some() && !was_typing;

        let (widths, chosen) = (self.widths.clone(), (at, self.column));
        let (mut clicked, mut ended) = (None, None);
        let grid = CellGrid { name: "cards", widths: &widths, rows: rows.len() + 1, reveal: moved };
        grid.show(ui, |ui, row, column| match (row, &mut self.typed) {
            (None, _) => self.heading(ui, session, column),
            (Some(row), Some(typed)) if (row, column) == chosen => {
                let field = TextEdit::singleline(typed).id(focus.with("typed"));
                let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("The cell");
                if field.lost_focus() {
                    ended = Some(!ui.input(|input| input.key_pressed(Key::Escape)));
                }
            }
            (Some(row), _) => {
                let cell = self.cell(
                    ui,
                    rows.get(row).copied(),
                    column,
                    [row == at, (row, column) == chosen],
                );
                clicked =
                    cell.clicked().then_some((row, column, cell.double_clicked())).or(clicked);
            }
        });
        let has_lost_focus = was_typing && !ui.memory(|it| it.has_focus(focus.with("typed")));
        if let Some(is_kept) = ended.or(has_lost_focus.then_some(true))
            && let Some(typed) = self.typed.take()
        {
            if is_kept && typed != self.text(session, rows.get(at).copied()) {
                self.enter(Entered::Typed(typed), &rows, at, kit);
            }
            let [down, right] =
                [Key::Enter, Key::Tab].map(|key| ui.input(|it| it.key_pressed(key)));
            if down || right {
                let column =
                    self.columns.len().saturating_sub(1).min(self.column + usize::from(right));
                self.choose(&rows, at + usize::from(down), column, kit);
            }
            ui.memory_mut(|it| it.request_focus(it.focused().filter(|_| !right).unwrap_or(focus)));
        }
        if let Some((row, column, is_double)) = clicked {
            self.choose(&rows, row, column, kit);
            self.typed = is_double.then(|| self.text(session, rows.get(row).copied()));
            ui.memory_mut(|it| {
                it.request_focus(if is_double { focus.with("typed") } else { focus });
            });
        } else if has_begun {
            ui.memory_mut(|it| it.request_focus(focus.with("typed")));
        }
        if self.typed.is_some() && (has_begun || clicked.is_some()) {
            // Forgetting the last cell's cursor puts it after the text.
            TextEdit::store_state(ui.ctx(), focus.with("typed"), Default::default());
        }
    }

    /// Works out the columns when the rules have changed. One that was on show stays.
    fn follow(&mut self, session: &Session) {
        const FIRST: [&str; 4] = ["name", "count", "count_per_player", "pile"];
        let ruleset = session.game().ruleset();
        if self.ruleset.replace(ruleset.clone()).is_some_and(|old| Arc::ptr_eq(&old, ruleset)) {
            return;
        }
        let all = session.workbench.catalogue.components();
        let mut fields: Vec<FormField> = Vec::new();
        for field in Section::ALL.into_iter().flat_map(|section| FormField::all(ruleset, section)) {
            let is_wanted = field.declared
                || matches!(&*field.key, "name" | "count" | "pile")
                || self.columns.iter().any(|it| it.key == field.key)
                || all.iter().any(|it| it.values.contains_key(&field.key));
            let is_new = fields.iter().all(|it| it.key != field.key);
            if is_wanted && is_new && !field.has_own_editor() {
                fields.push(field);
            }
        }
        let old_place =
            |key: &str| self.columns.iter().position(|it| it.key == key).unwrap_or(usize::MAX);
        let first = |key: &str| FIRST.iter().position(|it| *it == key).unwrap_or(FIRST.len());
        fields
            .sort_by_key(|it| (old_place(&it.key), first(&it.key), !it.declared, it.key != "text"));
        let width = |field: &FormField| {
            let texts: Vec<_> = all.iter().map(|it| field.words(&it.value(field))).collect();
            let heading = format!("{}....", field.label);
            let least = if field.key == "name" { 130.0 } else { 64.0 };
            cells::width(texts.iter().chain([&heading]).map(String::as_str), least)
        };
        self.widths = fields.iter().map(width).collect();
        self.column = self.column.min(fields.len().saturating_sub(1));
        self.columns = fields;
    }

    fn heading(&mut self, ui: &Ui, session: &Session, column: usize) {
        let field = &self.columns[column];
        let order = self.sorted_by.as_ref().filter(|(key, _)| *key == field.key).map(|it| it.1);
        let arrow = order.map_or("", |is_backwards| if is_backwards { " ▼" } else { " ▲" });
        cells::text(ui, &format!("{}{arrow}", field.label), true, theme::TEXT);
        if !hotspot(ui, ui.max_rect(), "sort", &format!("Sort by {}", field.label), true).clicked()
        {
            return;
        }
        let is_backwards = order == Some(false);
        let all = session.workbench.catalogue.components().iter();
        let key = |component: &Component| {
            let value = component.value(field);
            let words = field.words(&value).to_lowercase();
            // A count that follows a setting starts with its number. Texts come after numbers.
            let number = value.as_f64().or_else(|| words.split(' ').next()?.parse().ok());
            (number.unwrap_or(f64::INFINITY), words)
        };
        let mut rows: Vec<_> = all.map(|it| (&it.id, key(it))).collect();
        rows.sort_by_key(|(id, _)| self.places.get(*id).copied().unwrap_or(usize::MAX));
        rows.sort_by(|(_, a), (_, b)| {
            let order = a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1));
            a.1.is_empty().cmp(&b.1.is_empty()).then(if is_backwards {
                order.reverse()
            } else {
                order
            })
        });
        self.places = rows.into_iter().enumerate().map(|(at, (id, _))| (id.clone(), at)).collect();
        self.sorted_by = Some((field.key.clone(), is_backwards));
    }

    fn cell(
        &self,
        ui: &Ui,
        component: Option<&Component>,
        column: usize,
        [is_in_row, is_chosen]: [bool; 2],
    ) -> egui::Response {
        let field = &self.columns[column];
        if is_in_row {
            cells::fill(ui, theme::RAISED);
        }
        let name = match component {
            Some(component) => {
                let words = field.words(&component.value(field));
                cells::text(ui, &words, column == 0, theme::TEXT);
                format!("{} of {}: {words}", field.label, component.name)
            }
            None => {
                cells::text(ui, if column == 0 { "Add a card…" } else { "" }, false, theme::FAINT);
                format!("{} of a new card", field.label)
            }
        };
        if is_chosen {
            ui.painter().rect_stroke(ui.max_rect(), 0, (2.0, theme::GOLD), StrokeKind::Inside);
        }
        hotspot(ui, ui.max_rect(), "cell", &name, true).on_hover_cursor(egui::CursorIcon::Cell)
    }

    /// The chosen cell as it is edited and copied.
    fn text(&self, session: &Session, component: Option<&Component>) -> String {
        let Some((component, field)) = component.zip(self.columns.get(self.column)) else {
            return String::new();
        };
        match (&*field.key, &field.input) {
            ("name" | "pile", _) | (_, Input::Switch) => field.words(&component.value(field)),
            // A cell has one line, and this is read as the start of another.
            _ => cell_text(session.game().ruleset(), &component.id, field).replace('\n', "%n"),
        }
    }

    fn choose(&mut self, rows: &[&Component], row: usize, column: usize, kit: &mut Kit) {
        (self.column, self.is_at_end) = (column, row >= rows.len());
        rows.get(row).into_iter().for_each(|it| kit.send(Studio::Select(it.id.clone())));
    }

    fn enter(&self, entered: Entered, rows: &[&Component], at: usize, kit: &mut Kit) {
        let ids = rows.iter().skip(at).map(|it| it.id.clone()).collect();
        let keys = self.columns.iter().skip(self.column).map(|it| it.key.clone()).collect();
        kit.send(Studio::Fill { entered, ids, keys });
    }

    /// Does what the keys ask of the chosen cell, and gives the cell to bring into view.
    fn read_keys(
        &mut self,
        ui: &Ui,
        session: &Session,
        rows: &[&Component],
        at: usize,
        kit: &mut Kit,
    ) -> Option<(usize, usize)> {
        let (mut row, mut column, component) = (at, self.column, rows.get(at).copied());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Paste(text) => self.enter(Entered::Pasted(text), rows, at, kit),
                Event::Copy => ui.ctx().copy_text(self.text(session, component)),
                Event::Text(text) => *self.typed.get_or_insert_default() += &text,
                Event::Key { key, pressed: true, .. } => match key {
                    Key::ArrowUp => row = row.saturating_sub(1),
                    Key::ArrowDown => row = rows.len().min(row + 1),
                    Key::ArrowLeft => column = column.saturating_sub(1),
                    Key::ArrowRight => {
                        column = self.columns.len().saturating_sub(1).min(column + 1);
                    }
                    Key::Enter | Key::F2 => self.typed = Some(self.text(session, component)),
                    Key::Delete | Key::Backspace if component.is_some() => {
                        self.enter(Entered::Typed(String::new()), rows, at, kit);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        let has_moved = (row, column) != (at, self.column);
        if has_moved {
            self.choose(rows, row, column, kit);
        }
        (has_moved || self.typed.is_some()).then_some((row, column))
    }
}
