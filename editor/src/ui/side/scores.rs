use egui::{Align, Align2, Label, Layout, Rect, Response, Sense, Ui, vec2};
use tilewright::art::Face;
use tilewright::state::Entry;

use crate::model::{BuilderCommand, Session};
use crate::ui::widgets::{self, bold, faint, hotspot, line, signed};
use crate::ui::{Kit, fonts, theme};

const ROW: f32 = 22.0;

/// The indices of the score entries whose cards are to be lit.
pub type Spotlight = Vec<usize>;

/// The score sheet, and the reasons behind one player's points.
#[derive(Default)]
pub struct Scores {
    seat: Option<usize>,
}

impl Scores {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        spotlight: &mut Spotlight,
        kit: &mut Kit,
    ) {
        let scene = session.scene();
        super::scrolling().show(ui, |ui| {
            self.seat = sheet(ui, session, spotlight, kit).or(self.seat);
            if session.builder.is_none() {
                ui.horizontal_wrapped(|ui| {
                    kit.on_click(ui.button("Change the scoring…"), BuilderCommand::Open);
                    kit.on_click(
                        ui.button("Change what happens…"),
                        BuilderCommand::OpenEffects(None),
                    );
                });
            }
            let seat = self.seat.or(session.view.viewer).filter(|&seat| seat < scene.seats.len());
            let seat = seat.unwrap_or_default();
            let entries = scene.sheet.entries.iter().enumerate();
            let entries: Vec<_> = entries.filter(|(_, entry)| entry.seat == seat).collect();
            if !entries.is_empty() {
                ui.add_space(6.0);
                ui.label(bold(format!("Every point: {}", scene.seats[seat].name), 13.0));
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, entry) in entries {
                let row = reason(ui, entry);
                let name = format!("{:+} for {}", entry.points, entry.reason());
                let row = hotspot(ui, row.rect, ("entry", index), &name, entry.location.is_some());
                if row.hovered() {
                    spotlight.push(index);
                }
                if let Some(location) = &entry.location {
                    // Files and lines mean something only to somebody who has the files.
                    let origin = session.folder().map(|_| origin(entry) + "\n");
                    let tip = origin.unwrap_or_default() + "Click to open the rule.";
                    kit.on_click(row.on_hover_text(tip), widgets::open_rule(location));
                }
            }
        });
    }
}

/// Draws the categories against the players. It gives the seat whose column was clicked.
pub fn sheet(
    ui: &mut Ui,
    session: &Session,
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) -> Option<usize> {
    let (scene, categories) = (session.scene(), session.game().ruleset().categories());
    let (seats, mut clicked) = (scene.seats.len(), None);
    let size = vec2(ui.available_width(), (categories.len() + 2) as f32 * ROW + 4.0);
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let width = ((whole.width() - 110.0) / seats as f32).min(56.0);
    let row_at = |row: usize| {
        Rect::from_min_size(whole.min + vec2(0.0, row as f32 * ROW), vec2(size.x, ROW))
    };
    let cell_in = |row: Rect, seat: usize| {
        let left = row.max.x - (seats - seat) as f32 * width;
        row.with_min_x(left).with_max_x(left + width)
    };
    for seat in 0..seats {
        kit.gallery.paint(ui.painter(), widgets::token(seat), cell_in(row_at(0), seat).shrink(1.0));
    }
    for (index, category) in categories.iter().map(Some).chain([None]).enumerate() {
        let row = row_at(index + 1);
        let last = if scene.seat_to_act.is_some() { "If it ended now" } else { "Total" };
        let name = category.map_or(last, |category| &category.name);
        let title = row.with_max_x(cell_in(row, 0).min.x);
        row_title(ui, row, title, index, category.map(|it| (&it.icon, &*it.about)), name, kit);
        for seat in 0..seats {
            let counts = |entry: &Entry| {
                entry.seat == seat && category.is_none_or(|it| it.id == entry.category)
            };
            let points: i64 =
                scene.sheet.entries.iter().filter(|e| counts(e)).map(|e| e.points).sum();
            let label = format!("{name}, {}: {points}", scene.seats[seat].name);
            let cell = hotspot(ui, cell_in(row, seat), ("score", index, seat), &label, true);
            paint_points(ui, &cell, points, category.is_none());
            reasons_tooltip(&cell, session, spotlight, counts);
            clicked = cell.clicked().then_some(seat).or(clicked);
        }
    }
    clicked
}

fn row_title(
    ui: &Ui,
    row: Rect,
    title: Rect,
    index: usize,
    category: Option<(&tilewright::art::Icon, &str)>,
    name: &str,
    kit: &mut Kit,
) {
    let Some((icon, about)) = category else {
        ui.painter().hline(row.x_range(), row.min.y, (1.0, theme::FAINT));
        return line(
            ui.painter(),
            title.shrink2(vec2(4.0, 0.0)),
            name,
            fonts::bold(13.0),
            theme::TEXT,
        );
    };
    if index.is_multiple_of(2) {
        ui.painter().rect_filled(row, 4, theme::RAISED);
    }
    let (picture, words) = title.split_left_right_at_x(title.min.x + 26.0);
    kit.gallery.paint(ui.painter(), Face::Icon(icon.clone()), picture.shrink(2.0));
    line(ui.painter(), words, name, fonts::plain(14.0), theme::TEXT);
    hotspot(ui, title, ("category", index), name, false).on_hover_text(about);
}

fn paint_points(ui: &Ui, cell: &Response, points: i64, is_total: bool) {
    if cell.hovered() {
        ui.painter().rect_filled(cell.rect, 4, theme::CONTROL);
    }
    let (font, ink) = match points {
        _ if is_total => (fonts::bold(15.0), theme::GOLD),
        0 => (fonts::plain(14.0), theme::FAINT.gamma_multiply(0.6)),
        ..0 => (fonts::plain(14.0), theme::RED),
        _ => (fonts::plain(14.0), theme::TEXT),
    };
    ui.painter().text(cell.rect.center(), Align2::CENTER_CENTER, points, font, ink);
}

/// While the pointer is over a score: lights what is behind it, and lists its reasons.
pub fn reasons_tooltip(
    score: &Response,
    session: &Session,
    spotlight: &mut Spotlight,
    counts: impl Fn(&Entry) -> bool,
) {
    const MOST_LISTED: usize = 12;
    let entries = session.scene().sheet.entries.iter().enumerate();
    let (indices, entries): (Vec<_>, Vec<_>) =
        entries.filter(|(_, entry)| score.hovered() && counts(entry)).unzip();
    if entries.is_empty() {
        return;
    }
    spotlight.extend(indices);
    score.clone().on_hover_ui(|ui| {
        ui.set_width(280.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for entry in entries.iter().take(MOST_LISTED) {
            reason(ui, entry);
        }
        if entries.len() > MOST_LISTED {
            ui.label(faint(format!("and {} more", entries.len() - MOST_LISTED)));
        }
        ui.add_space(6.0);
        let earned: i64 = entries.iter().filter(|e| e.action.is_some()).map(|e| e.points).sum();
        if earned != 0 {
            ui.label(faint(format!("{earned} of these points are scored already.")));
        }
    });
}

fn reason(ui: &mut Ui, entry: &Entry) -> Response {
    let size = vec2(ui.available_width(), 20.0);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add_sized([30.0, 18.0], Label::new(signed(entry.points)));
        ui.add(Label::new(egui::RichText::new(&entry.label).size(13.0)).truncate());
    });
    let sum = entry.sum.as_ref().map(|sum| {
        let indent = egui::Margin { left: 38, bottom: 3, ..egui::Margin::ZERO };
        egui::Frame::new().inner_margin(indent).show(ui, |ui| ui.add(Label::new(faint(sum)).wrap()))
    });
    sum.into_iter().fold(row.response, |row, sum| row | sum.response)
}

/// The rule that awarded some points, with its file and line.
fn origin(entry: &Entry) -> String {
    let rule = entry.rule.as_deref().or(entry.pattern.as_deref()).unwrap_or("A rule");
    entry.location.as_ref().map_or(rule.to_owned(), |location| format!("{rule} at {location}"))
}
