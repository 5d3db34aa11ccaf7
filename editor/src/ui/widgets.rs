//! Small parts that several panels share.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, ComboBox, FontId, Key, Label, Painter, Pos2, Rect, Response, RichText,
    Role, Sense, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use tilewright::art::{Face, Icon, Picture, PieceArt, Silhouette};
use tilewright::game::Player;
use tilewright::ruleset::{Ruleset, Source, Variant};
use tilewright::words::capitalised;
pub use tilewright::words::count as counted;
use tilewright::{Location, Problem};

use super::{Kit, fonts, manage, theme};
use crate::model::{Code, PlayerLevel};

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(fonts::bold(size))
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(theme::FAINT)
}

/// The button that the user most likely wants.
pub fn primary(text: &str) -> Button<'_> {
    Button::new(bold(text, 14.0).color(theme::INK)).fill(theme::GOLD)
}

pub fn signed(points: i64) -> RichText {
    bold(format!("{points:+}"), 13.0).color(theme::of_points(points))
}

/// The end of a path, which is the part that tells folders apart.
pub fn short_path(path: &Path) -> String {
    let parts: Vec<_> = path.iter().collect();
    match parts.len().checked_sub(2).filter(|&start| start > 2) {
        Some(start) => Path::new("…").join(parts[start..].iter().collect::<std::path::PathBuf>()),
        None => path.to_owned(),
    }
    .display()
    .to_string()
}

/// A player's marker, which bears the number of their seat.
pub fn token(seat: usize) -> Face {
    Face::Piece(PieceArt { figure: Silhouette::Disc, seat: Some(seat as u8) })
}

pub fn picture(ui: &mut Ui, kit: &mut Kit, face: impl Into<Picture>, height: f32) -> Response {
    let face = face.into();
    let size = Vec2::from(face.size());
    let (rect, response) = ui.allocate_exact_size(size * height / size.y, Sense::hover());
    kit.gallery.paint(ui.painter(), face, rect);
    response
}

pub fn icon(ui: &mut Ui, kit: &mut Kit, icon: &Icon, height: f32) -> Response {
    picture(ui, kit, Face::Icon(icon.clone()), height)
}

/// Makes something that was painted by hand known to the pointer, the keyboard and screen readers.
pub fn hotspot(
    ui: &Ui,
    rect: Rect,
    id: impl egui::AsIdSalt,
    name: &str,
    clickable: bool,
) -> Response {
    let (sense, role) =
        if clickable { (Sense::click(), Role::Button) } else { (Sense::hover(), Role::Image) };
    let response = ui.interact(rect, ui.scope_id().with(id), sense);
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    if clickable { response.on_hover_cursor(egui::CursorIcon::PointingHand) } else { response }
}

/// Whether a widget was clicked, other than by the second half of a double click.
pub fn is_meant(response: &Response) -> bool {
    response.clicked() && !response.double_clicked() && !response.triple_clicked()
}

/// Explains a widget while the pointer or the keyboard is on it.
pub fn explain(response: &Response, contents: impl FnOnce(&mut Ui)) {
    if response.has_focus() && !response.hovered() {
        response.show_tooltip_ui(contents);
    } else {
        response.clone().on_hover_ui(contents);
    }
}

/// Paints one line at the left of `rect`, cut short if it is too long.
pub fn line(painter: &Painter, rect: Rect, text: &str, font: FontId, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = painter.layout_job(job);
    painter.galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

/// Paints a few characters on a rounded plate.
pub fn pill(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    [fill, ink]: [Color32; 2],
) {
    let galley = painter.layout_no_wrap(text.to_owned(), fonts::bold(size), ink);
    let plate = anchor.anchor_size(at, galley.size() + vec2(size * 0.8, size * 0.3));
    let edge = (1.0, ink.gamma_multiply(0.6));
    painter.rect(plate, plate.height() / 2.0, fill, edge, egui::StrokeKind::Inside);
    painter.galley(plate.center() - galley.size() / 2.0, galley, ink);
}

/// An error with the line at fault, in a form that can be copied.
pub fn problem(ui: &mut Ui, problem: &Problem) {
    let sentence = |text| format!("{}.", capitalised(text).trim_end_matches(['.', '?']));
    let text = match (problem.location(), problem.help()) {
        (Some(_), _) => RichText::new(problem.to_string()).monospace(),
        (None, Some(help)) if help.ends_with('?') => {
            format!("{} {}", sentence(problem.message()), capitalised(help)).into()
        }
        (None, Some(help)) => format!("{} {}", sentence(problem.message()), sentence(help)).into(),
        (None, None) => sentence(problem.message()).into(),
    };
    ui.add(Label::new(text).wrap().selectable(true));
}

/// The command that shows a line of the rules.
pub fn open_rule(location: &Location) -> Code {
    Code::Open(location.file.clone(), Some(location.line))
}

/// A field that narrows a list down.
pub fn search(ui: &mut Ui, text: &mut String, name: &str) {
    let field = TextEdit::singleline(text).id_salt(name).hint_text(name).margin(vec2(6.0, 4.0));
    ui.add(field.desired_width(ui.available_width())).accessible_name(name);
}

/// Keeps the widgets inside it the same widgets when panels around it come and go.
///
/// They are otherwise known by their order, so a new report would end the drag of a slider.
pub fn steady<R>(ui: &mut Ui, name: impl Hash + Debug, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(name)), contents).inner
}

/// Holds a value while it is typed or picked, and gives it once that is over, as one edit.
pub fn settled<T>(
    ui: &mut Ui,
    name: &str,
    current: T,
    control: impl FnOnce(&mut Ui, &mut T) -> Response,
) -> Option<T>
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let id = ui.scope_id().with(name);
    let mut value = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| current.clone());
    let response = control(ui, &mut value).accessible_name(name);
    let is_typing = response.has_focus() && ui.ctx().text_edit_focused();
    if value != current
        && (is_typing || ui.input(|input| input.pointer.any_down()) && !response.lost_focus())
    {
        ui.data_mut(|data| data.insert_temp(id, value));
        return None;
    }
    ui.data_mut(|data| data.remove::<T>(id));
    (value != current).then_some(value)
}

/// A titled box on the felt.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    theme::card(theme::SIDE).inner_margin(16).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.vertical(|ui| {
            ui.heading(title);
            contents(ui);
        });
    });
}

/// A field with a button. It gives the text, and empties, when either is used.
pub fn entry(ui: &mut Ui, text: &mut String, name: &str, verb: &str) -> Option<String> {
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), layout, |ui| {
        let clicked = ui.add_enabled(!text.trim().is_empty(), Button::new(verb)).clicked();
        let field = TextEdit::singleline(text).id_salt(name).hint_text(name).margin(vec2(6.0, 4.0));
        let field = ui.add(field.desired_width(ui.available_width())).accessible_name(name);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered {
            field.request_focus();
        }
        clicked || entered
    });
    (row.inner && !text.trim().is_empty()).then(|| std::mem::take(text).trim().to_owned())
}

/// A choice between a person and the bots. It gives the player if that changed.
pub fn level(ui: &mut Ui, seat: usize, player: &Player) -> Option<Player> {
    let mut chosen = None;
    let menu = ComboBox::from_id_salt(("level", seat)).selected_text(level_name(player));
    let menu = menu.show_ui(ui, |ui| chosen = levels(ui, player));
    menu.response.accessible_name(format!("Who plays seat {}", seat + 1));
    chosen
}

pub fn levels(ui: &mut Ui, player: &Player) -> Option<Player> {
    let mut chosen = None;
    for level in PlayerLevel::ALL {
        if ui.selectable_label(PlayerLevel::of(player) == Some(level), level.name()).clicked() {
            chosen = Some(level.seat(&player.name));
        }
    }
    chosen
}

pub fn level_name(player: &Player) -> &str {
    PlayerLevel::of(player).map_or(player.bot.as_deref().unwrap_or_default(), |level| level.name())
}

/// A switch for each variant, and for any mod that is on from elsewhere. It gives the one flipped.
pub fn variant_switches(
    ui: &mut Ui,
    available: &[Variant],
    ruleset: &Ruleset,
    kit: &mut Kit,
) -> Option<(Source, bool)> {
    let (chosen, mut flipped) = (&ruleset.recipe().variants, None);
    let mut switch = |ui: &mut Ui, source: &Source, name: &str| {
        let mut on = chosen.contains(source);
        if ui.checkbox(&mut on, bold(name, 14.0)).on_hover_text(source.to_string()).changed() {
            flipped = Some((source.clone(), on));
        }
    };
    for variant in available {
        ui.horizontal(|ui| {
            switch(ui, &variant.source, &variant.name);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let is_in_mods = variant
                    .source
                    .path()
                    .and_then(Path::parent)
                    .is_some_and(|it| it.ends_with("mods"));
                ui.add_space(10.0);
                manage::menu(ui, &variant.source, &variant.name, is_in_mods, kit);
            });
        });
        match &variant.problem {
            Some(problem) => ui.label(faint(problem.summary()).color(theme::RED)),
            None => ui.label(faint(&variant.about)),
        };
        ui.add_space(2.0);
    }
    for source in chosen.iter().filter(|source| available.iter().all(|v| v.source != **source)) {
        switch(ui, source, &source.path().map_or_else(|| source.to_string(), short_path));
    }
    for warning in ruleset.warnings() {
        ui.label(faint(format!("⚠ {}", warning.summary())).color(theme::GOLD));
    }
    flipped
}

/// A centred column on the felt, for the screens that come before a game.
pub fn page(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    egui::CentralPanel::no_frame().show(ui, |ui| {
        felt(ui.painter(), ui.max_rect());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let sides = ((ui.available_width() - width) / 2.0).max(16.0);
            let column = ui.available_rect_before_wrap().shrink2(vec2(sides, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.add_space(32.0);
                contents(ui);
                ui.add_space(24.0);
            });
        });
    });
}

/// A cloth that is lighter in the middle, as under a lamp.
pub fn felt(painter: &Painter, rect: Rect) {
    const STEPS: u32 = 12;
    let mut mesh = egui::Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let share = vec2(column as f32, row as f32) / STEPS as f32;
        let shade = (share - Vec2::splat(0.5)).length_sq() * 2.0;
        mesh.colored_vertex(
            rect.lerp_inside(share),
            theme::FELT.lerp_to_gamma(theme::FELT_EDGE, shade),
        );
        if row < STEPS && column < STEPS {
            let (corner, below) = (row * (STEPS + 1) + column, (row + 1) * (STEPS + 1) + column);
            mesh.add_triangle(corner, corner + 1, below);
            mesh.add_triangle(corner + 1, below, below + 1);
        }
    }
    painter.add(mesh);
}
