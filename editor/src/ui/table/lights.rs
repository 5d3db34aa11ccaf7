//! Rings around things, and the points that they earn.

use egui::emath::Rot2;
use egui::epaint::ClippedShape;
use egui::layers::ShapeIdx;
use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, vec2};
use tilewright::art::{Face, Shape, seat_colour};
use tilewright::view::{Scene, SceneArea, Spot, Sprite};

use super::camera::Lens;
use super::regions;
use crate::model::Session;
use crate::ui::gallery::fitted;
use crate::ui::theme;
use crate::ui::widgets::pill;

/// The part of the screen that a sprite covers, and the radius of its corners.
pub fn outline(lens: Lens, sprite: &Sprite) -> (Rect, f32) {
    let area = lens.rect(sprite.rect);
    let rect = sprite.picture.as_ref().map_or(area, |face| fitted(face, area));
    let radius = match (sprite.shape, sprite.face.as_deref()) {
        (Shape::Round, _)
            if sprite
                .picture
                .as_ref()
                .is_none_or(|it| it.ways() == 1 || matches!(**it.face(), Face::Tile(_))) =>
        {
            return round(rect);
        }
        (_, Some(Face::Tile(_) | Face::Icon(_))) => 2.0,
        _ => 9.0 * lens.scale,
    };
    (rect, radius)
}

/// The part of that which the next card of its row leaves in sight.
pub fn uncovered(lens: Lens, sprite: &Sprite) -> (Rect, f32) {
    let (rect, radius) = outline(lens, sprite);
    (rect.with_max_x(rect.min.x + rect.width() * sprite.uncovered), radius)
}

/// Leans the cards, rings and dots that `paint` draws as a sprite leans.
pub fn tilted(painter: &Painter, lens: Lens, sprite: &Sprite, paint: impl FnOnce()) {
    let (context, layer) = (painter.ctx(), painter.layer_id());
    let first = context.graphics_mut(|it| it.entry(layer).next_idx());
    paint();
    let (angle, pivot) = (sprite.tilt.to_radians(), lens.point(sprite.rect.centre()));
    let (turn, is_leaning) = (Rot2::from_angle(angle), angle != 0.0);
    let lean = |clipped: &mut ClippedShape| match &mut clipped.shape {
        egui::Shape::Rect(rect) => *rect = rect.clone().with_angle_and_pivot(angle, pivot),
        egui::Shape::Mesh(mesh) => std::sync::Arc::make_mut(mesh).rotate(turn, pivot),
        egui::Shape::Circle(circle) => circle.center = pivot + turn * (circle.center - pivot),
        _ => {}
    };
    context.graphics_mut(|layers| {
        let shapes = layers.entry(layer);
        for index in (first.0..shapes.next_idx().0).filter(|_| is_leaning) {
            shapes.mutate_shape(ShapeIdx(index), lean);
        }
    });
}

/// The quiet sign of an empty cell that can be chosen. Rings around them all would hide the grid.
pub fn vacancy(painter: &Painter, (rect, radius): (Rect, f32), sprite: &Sprite) {
    if sprite.face.is_none() {
        let [fill, edge] = [0.08, 0.6].map(|it| theme::GOLD.gamma_multiply(it));
        painter.rect(rect, radius, fill, (1.0, edge), StrokeKind::Inside);
    }
    let size = (rect.width() * 0.07).max(2.5);
    painter.circle(rect.center(), size, theme::GOLD, (1.0, Color32::from_black_alpha(120)));
}

/// The largest circle in a rectangle. It also stands for a hexagon.
pub fn round(rect: Rect) -> (Rect, f32) {
    let side = rect.size().min_elem();
    (Rect::from_center_size(rect.center(), vec2(side, side)), side / 2.0)
}

/// Marks what has moved since the viewer's last turn, with a dot in the colour of who moved it.
pub fn mark(painter: &Painter, (rect, radius): (Rect, f32), sprite: &Sprite) {
    if let Some(seat) = sprite.moved_by {
        painter.rect_stroke(rect, radius, (2.0, theme::SKY), StrokeKind::Outside);
        let corner = rect.left_top()
            + vec2(radius, radius) * if radius * 2.0 < rect.width() { 0.1 } else { 0.3 };
        let size = (rect.width() * 0.07).clamp(2.5, 6.0);
        painter.circle(corner, size, theme::seat(seat), (1.0, Color32::WHITE));
    }
}

/// A line with a glow around it.
pub fn ring(painter: &Painter, (rect, radius): (Rect, f32), colour: Color32) {
    painter.rect_stroke(rect, radius, (3.5, colour.gamma_multiply(0.25)), StrokeKind::Outside);
    painter.rect_stroke(rect, radius, (2.0, colour), StrokeKind::Outside);
    // This sets it off from a card of its own colour.
    painter.rect_stroke(rect, radius, (1.5, theme::INK), StrokeKind::Inside);
}

/// Lights the cards behind some score entries and some `more`, and shades the others.
pub fn on_table(painter: &Painter, lens: Lens, scene: &Scene, entries: &[usize], more: &[Spot]) {
    let spots = || groups(scene, entries, more).flatten();
    if !spots().any(|spot| matches!(spot, Spot::Table { .. })) {
        return;
    }
    let sprites =
        scene.table.sprites.iter().enumerate().filter(|(_, sprite)| sprite.face.is_some());
    let (lit, shaded): (Vec<_>, Vec<_>) =
        sprites.partition(|&(sprite, _)| spots().any(|spot| *spot == Spot::Table { sprite }));
    for (_, sprite) in shaded {
        let (rect, radius) = outline(lens, sprite);
        painter.rect_filled(rect, radius, Color32::from_black_alpha(140));
    }
    for (_, sprite) in lit {
        ring(painter, outline(lens, sprite), Color32::WHITE);
    }
    points(painter, scene, entries, |spots| {
        let centre = |spot: &Spot| match *spot {
            Spot::Table { sprite } => Some(lens.point(scene.table.sprites[sprite].rect.centre())),
            _ => None,
        };
        spots.iter().find_map(centre)
    });
}

/// Writes what each of some score entries is worth, at the point that `place` gives for its spots.
fn points(
    painter: &Painter,
    scene: &Scene,
    entries: &[usize],
    place: impl Fn(&[Spot]) -> Option<Pos2>,
) {
    let mut taken = Vec::new();
    for &index in entries {
        let Some(at) = scene.entry_spots.get(index).and_then(|spots| place(spots)) else {
            continue;
        };
        let points = scene.sheet.entries[index].points;
        let (at, colours) = (free_point(at, &mut taken), [theme::of_points(points), theme::INK]);
        pill(painter, at, Align2::CENTER_CENTER, &format!("{points:+}"), 14.0, colours);
    }
}

/// The point, or the first below it that no other label has taken.
fn free_point(mut at: Pos2, taken: &mut Vec<Pos2>) -> Pos2 {
    while taken.iter().any(|other| other.distance(at) < 20.0) {
        at.y += 22.0;
    }
    taken.push(at);
    at
}

fn groups<'a>(
    scene: &'a Scene,
    entries: &'a [usize],
    more: &'a [Spot],
) -> impl Iterator<Item = &'a [Spot]> {
    entries.iter().filter_map(|&entry| Some(&scene.entry_spots.get(entry)?[..])).chain([more])
}

/// Outlines the zones, tiles and pieces behind some score entries, and some `more`.
pub fn on_board(
    painter: &Painter,
    lens: Lens,
    scene: &Scene,
    board: &SceneArea,
    entries: &[usize],
    more: &[Spot],
) {
    for spots in groups(scene, entries, more) {
        regions::outline(painter, lens, board, spots, Color32::WHITE);
        for spot in spots {
            if let Spot::Board { sprite } = *spot {
                ring(painter, outline(lens, &board.sprites[sprite]), Color32::WHITE);
            }
        }
    }
    points(painter, scene, entries, |spots| middle(lens, board, spots));
}

/// Shows the points of the last round where they were earned.
pub fn recent_points(painter: &Painter, lens: Lens, session: &Session, board: &SceneArea) {
    let (scene, turn) = (session.scene(), session.game().state().turn());
    let mut taken: Vec<Pos2> = Vec::new();
    for (entry, spots) in scene.sheet.entries.iter().zip(&scene.entry_spots) {
        let told = scene.log.iter().find(|line| Some(line.action) == entry.action);
        let Some(age) = told.map(|told| turn.saturating_sub(told.turn)) else { continue };
        let Some(at) = middle(lens, board, spots).filter(|_| age <= scene.seats.len()) else {
            continue;
        };
        let colour = seat_colour(entry.seat);
        if age <= 1 {
            regions::outline(painter, lens, board, spots, theme::GOLD);
        }
        let at = free_point(at, &mut taken);
        let text = format!("{} {:+}", scene.seats[entry.seat].name, entry.points);
        pill(
            painter,
            at,
            Align2::CENTER_CENTER,
            &text,
            13.0,
            [colour, colour.ink()].map(theme::colour),
        );
    }
}

/// The one of these spots that is nearest to the middle of them all.
fn middle(lens: Lens, board: &SceneArea, spots: &[Spot]) -> Option<Pos2> {
    let point = |spot: &Spot| match *spot {
        Spot::Zone { sprite, zone } => Some(lens.point(board.sprites[sprite].anchor(zone))),
        Spot::Board { sprite } => Some(lens.point(board.sprites[sprite].rect.centre())),
        _ => None,
    };
    let points: Vec<_> = spots.iter().filter_map(point).collect();
    let centre = Rect::from_points(&points).center();
    points.into_iter().min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)))
}
