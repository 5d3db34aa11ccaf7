//! The start screen: the games, the recent games, and a way to open any other.

use std::time::SystemTime;

use egui::{Align2, Rect, RichText, Sense, Ui, pos2, vec2};
use tilewright::art::Face;
use tilewright::ruleset::Ruleset;

use super::create::Create;
use super::widgets::{self, bold, counted, hotspot, line, short_path};
use super::{Kit, fonts, manage, studio, theme};
use crate::model::{Command, Editor, FileTask, GameEntry, Library, Recent, Shelf};

const ACROSS: usize = 3;
const GAP: f32 = 14.0;

#[derive(Default)]
pub struct StartScreen {
    create: Option<Create>,
}

impl StartScreen {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, shelf: &Shelf, kit: &mut Kit) {
        widgets::page(ui, 1000.0, |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            self.heading(ui, kit);
            ui.add_space(18.0);
            let width = (ui.available_width() + GAP) / ACROSS as f32 - GAP;
            let games = Vec::from_iter(shelf.games.iter().filter(|game| !game.is_replaced));
            for row in games.chunks(ACROSS) {
                ui.horizontal(|ui| {
                    for boxed in row {
                        let (rect, _) = ui.allocate_exact_size(vec2(width, 176.0), Sense::hover());
                        game(ui, rect, boxed, editor.can_delete(&boxed.source), kit);
                    }
                });
                ui.add_space(GAP / 2.0);
            }
            saves(
                ui,
                "Saved games",
                &shelf.saved,
                |it| it.path.file_stem().map(|it| it.display().to_string()),
                kit,
            );
            saves(ui, "Recent games", &shelf.recent, |_| None, kit);
            deleted(ui, shelf, kit);
        });
        self.create.take_if(|create| !create.show(ui, shelf, kit));
        if let Some(pending) = &editor.new_game {
            studio::import::show(ui, pending, kit);
        }
    }

    fn heading(&mut self, ui: &mut Ui, kit: &mut Kit) {
        ui.horizontal(|ui| {
            ui.label(bold("Tilewright", 40.0).color(theme::GOLD));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                kit.on_click(ui.button("Manual"), Command::ShowManual);
                let open = ui.button("📂 Open a folder or a saved game");
                kit.on_click(open, Command::Ask(Some(FileTask::Open)));
                if ui.add(widgets::primary("Create a game")).clicked() {
                    self.create = Some(Create::default());
                }
            });
        });
        let motto = RichText::new("Play a game, change a rule, and see it at once on the table.");
        ui.label(motto.size(17.0));
    }
}

fn deleted(ui: &mut Ui, shelf: &Shelf, kit: &mut Kit) {
    if shelf.deleted.is_empty() {
        return;
    }
    ui.add_space(10.0);
    ui.heading("Deleted");
    ui.horizontal_wrapped(|ui| {
        for path in &shelf.deleted {
            let button =
                ui.button(format!("Bring back {}", path.file_stem().unwrap_or_default().display()));
            kit.on_click(
                button.on_hover_text(path.display().to_string()),
                Library::BringBack(path.clone()),
            );
        }
    });
}

/// A game as the lid of its box.
fn game(ui: &mut Ui, rect: Rect, boxed: &GameEntry, can_delete: bool, kit: &mut Kit) {
    let (source, ruleset) = (&boxed.source, boxed.ruleset.as_deref());
    let place = source.path().map_or(String::new(), short_path);
    let name = ruleset.map_or(place.as_str(), Ruleset::name);
    let response = hotspot(ui, rect, source, &format!("Play {name}"), true);
    plate(ui, rect, &response);
    let (painter, inner) = (ui.painter_at(rect.shrink(4.0)), rect.shrink(16.0));
    let title =
        painter.layout(name.to_owned(), fonts::bold(19.0), theme::TEXT, inner.width() - 70.0);
    painter.galley(inner.min + vec2(70.0, 28.0 - title.size().y / 2.0), title, theme::TEXT);
    let about = match (ruleset, &boxed.mistake) {
        (Some(_), Some(_)) => "Its files have a mistake. It opens with its last good rules.".into(),
        (None, Some(mistake)) => mistake.summary(),
        _ => ruleset.map_or("", Ruleset::about).to_owned(),
    };
    let ink = if boxed.mistake.is_none() { theme::TEXT } else { theme::RED };
    let about = painter.layout(about, fonts::plain(14.0), ink, inner.width());
    let footer = inner.with_min_y(inner.max.y - 16.0);
    painter.with_clip_rect(inner.with_max_y(footer.min.y)).galley(
        inner.min + vec2(0.0, 68.0),
        about,
        ink,
    );
    if let Some(ruleset) = ruleset {
        let icon = Face::Icon(ruleset.icon().clone());
        kit.gallery.paint(&painter, &icon, Rect::from_min_size(inner.min, vec2(56.0, 56.0)));
        let players = match ruleset.players().into_inner() {
            (fewest, most) if fewest == most => counted(most, "player"),
            (fewest, most) => format!("{fewest} to {most} players"),
        };
        let ink = if can_delete { theme::GOLD } else { theme::FAINT };
        line(&painter, footer, &format!("{} · {players}", boxed.whose), fonts::plain(12.0), ink);
    }
    let response = if place.is_empty() { response } else { response.on_hover_text(&place) };
    kit.on_click(response, Command::Choose(source.clone()));
    let corner = Rect::from_min_size(rect.max - vec2(44.0, 34.0), vec2(36.0, 26.0));
    let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(corner).id_salt(source));
    manage::menu(&mut corner, source, name, can_delete, kit);
}

fn saves(
    ui: &mut Ui,
    title: &str,
    all: &[Recent],
    own_name: fn(&Recent) -> Option<String>,
    kit: &mut Kit,
) {
    if !all.is_empty() {
        ui.add_space(10.0);
        ui.heading(title);
    }
    for recent in all {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 42.0), Sense::hover());
        let (name, actions) = (recent.ruleset.name(), counted(recent.save.actions(), "action"));
        let name = &own_name(recent).map_or(name.to_owned(), |own| format!("{name}: {own}"));
        let response = hotspot(ui, rect, &recent.path, &format!("Resume {name}, {actions}"), true);
        plate(ui, rect, &response);
        let (painter, icon) = (ui.painter(), Face::Icon(recent.ruleset.icon().clone()));
        let column = |from: f32, to: f32| {
            rect.with_min_x(rect.lerp_inside([from, 0.0]).x)
                .with_max_x(rect.lerp_inside([to, 0.0]).x)
        };
        kit.gallery.paint(painter, &icon, column(0.0, 0.05).shrink(8.0));
        line(painter, column(0.05, 0.38), name, fonts::bold(14.0), theme::TEXT);
        let players: Vec<_> = recent.save.players().iter().map(|player| &*player.name).collect();
        line(painter, column(0.39, 0.72), &players.join(", "), fonts::plain(14.0), theme::TEXT);
        let (right, when) = (pos2(rect.max.x - 14.0, rect.center().y), ago(recent.saved));
        painter.text(
            right,
            Align2::RIGHT_CENTER,
            format!(
                "{}{actions} · {when}",
                if recent.save.moves_by_hand() > 0 { "✋ " } else { "" }
            ),
            fonts::plain(13.0),
            theme::FAINT,
        );
        kit.on_click(response, Command::Open(recent.path.clone()));
    }
}

fn plate(ui: &Ui, rect: Rect, response: &egui::Response) {
    let is_lit = response.hovered() || response.has_focus();
    let (fill, edge) =
        if is_lit { (theme::RAISED, theme::GOLD) } else { (theme::SIDE, theme::CONTROL) };
    ui.painter().rect(rect, 10, fill, (1.0, edge), egui::StrokeKind::Inside);
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "just now".to_owned(),
        minutes @ 1..60 => counted(minutes, "minute") + " ago",
        minutes @ 60..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}
