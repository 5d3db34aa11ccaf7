use super::geometry::Rect;
use super::scene::{Scene, SceneArea};
use crate::art::{Align, Canvas, Colour, Face, PieceArt, Shape, seat_colour, text_width};

const FELT: Colour = Colour([0x23, 0x2a, 0x33]);
const PANEL: Colour = Colour([0x30, 0x39, 0x45]);
const FAINT: Colour = Colour([0xa9, 0xb4, 0xc2]);
const GOLD: Colour = Colour([0xff, 0xd3, 0x5c]);
const MARGIN: f32 = 30.0;
const TITLE: f32 = 60.0;
const LIST_WIDTH: f32 = 440.0;
const LIST_ROW: f32 = 96.0;

/// Draws a scene as an SVG document, under a title.
pub fn picture(scene: &Scene, title: &str) -> String {
    let board = scene.board.as_ref().map(|board| board.bounds);
    let left = MARGIN + board.map_or(0.0, |board| board.width + MARGIN);
    let listed = if scene.board.iter().chain([&scene.table]).all(|area| area.panels.is_empty()) {
        scene.seats.len()
    } else {
        0
    };
    let list_height = listed as f32 * LIST_ROW;
    let width = left + scene.table.bounds.width.max(LIST_WIDTH) + MARGIN;
    let content =
        (list_height + scene.table.bounds.height).max(board.map_or(0.0, |board| board.height));
    let (top, height) = (MARGIN + TITLE, content + TITLE + 2.0 * MARGIN);

    let mut canvas = Canvas::new(width, height);
    canvas.rect([0.0, 0.0, width, height], 0.0, Some(FELT), None);
    let heading = fitted(title, 34.0, width - 2.0 * MARGIN);
    canvas.text(title, [MARGIN, MARGIN + 30.0], heading, Colour::WHITE, Align::Left, true);
    if let Some(board) = &scene.board {
        draw_area(&mut canvas, scene, board, [MARGIN - board.bounds.x, top - board.bounds.y]);
    }
    for seat in 0..listed {
        draw_listed_seat(&mut canvas, scene, seat, [left, top + seat as f32 * LIST_ROW]);
    }
    draw_area(&mut canvas, scene, &scene.table, [left, top + list_height]);
    canvas.finish()
}

fn draw_area(canvas: &mut Canvas, scene: &Scene, area: &SceneArea, [dx, dy]: [f32; 2]) {
    let moved = |rect: Rect| [rect.x + dx, rect.y + dy, rect.width, rect.height];
    for panel in &area.panels {
        let edge =
            (scene.seat_to_act == Some(panel.seat)).then_some((seat_colour(panel.seat), 3.0));
        canvas.rect(moved(panel.rect), 12.0, Some(PANEL), edge);
        draw_header(canvas, scene, panel.seat, moved(panel.header));
    }
    for caption in &area.captions {
        let [x, y, width, height] = moved(caption.rect);
        canvas.text(
            &caption.text,
            [x, y + height * 0.85],
            fitted(&caption.text, height * 0.8, width),
            FAINT,
            Align::Left,
            true,
        );
    }
    for sprite in &area.sprites {
        let rect @ [_, _, width, _] = moved(sprite.rect);
        match &sprite.picture {
            Some(picture) => {
                let [x, y] = sprite.rect.centre();
                canvas.tilted(sprite.tilt, [x + dx, y + dy], |it| it.face(picture, rect));
            }
            None => {
                let radius = if sprite.shape == Shape::Round { width / 2.0 } else { 8.0 };
                canvas.rect(rect, radius, None, Some((PANEL.mix(FAINT, 0.2), 2.0)));
            }
        }
        if let Some(count) = sprite.count {
            let [x, y] = [sprite.count_at[0] + dx, sprite.count_at[1] + dy];
            canvas.rect([x - 21.0, y - 11.0, 42.0, 22.0], 11.0, Some(FELT), Some((FAINT, 1.0)));
            canvas.text(&count.to_string(), [x, y + 6.0], 17.0, Colour::WHITE, Align::Centre, true);
        }
    }
}

fn draw_listed_seat(canvas: &mut Canvas, scene: &Scene, seat: usize, [x, y]: [f32; 2]) {
    canvas.rect([x, y, LIST_WIDTH, LIST_ROW - 10.0], 12.0, Some(PANEL), None);
    draw_header(canvas, scene, seat, [x + 10.0, y, LIST_WIDTH - 20.0, 46.0]);
    for (index, (_, face, count)) in scene.seats[seat].tally.iter().take(4).enumerate() {
        let left = x + 52.0 + index as f32 * 90.0;
        canvas.face(face, [left, y + 48.0, 30.0, 30.0]);
        canvas.text(&format!("×{count}"), [left + 34.0, y + 71.0], 20.0, FAINT, Align::Left, false);
    }
}

/// A player's token, name and total.
fn draw_header(canvas: &mut Canvas, scene: &Scene, seat: usize, [x, y, width, height]: [f32; 4]) {
    let token = PieceArt { figure: crate::art::Silhouette::Disc, seat: Some(seat as u8) };
    canvas.face(Face::Piece(token), [x, y + 6.0, height - 12.0, height - 12.0]);
    let has_won = scene.sheet.winners.contains(&seat);
    let name = format!("{}{}", scene.seats[seat].name, if has_won { " 🏆" } else { "" });
    let (status, unit) = (scene.seats[seat].status.as_deref(), height / 46.0);
    let (left, room) = (x + height - 4.0, width - 110.0 * unit);
    let baseline = y + height * if status.is_some() { 0.5 } else { 0.7 };
    if let Some(status) = status {
        let size = fitted(status, 15.0 * unit, room);
        canvas.text(status, [left, y + height * 0.88], size, FAINT, Align::Left, false);
    }
    canvas.text(
        &name,
        [left, baseline],
        fitted(&name, 24.0 * unit, room),
        Colour::WHITE,
        Align::Left,
        true,
    );
    canvas.text(
        &scene.sheet.total(seat).to_string(),
        [x + width, y + height * 0.7],
        28.0 * unit,
        GOLD,
        Align::Right,
        true,
    );
}

/// The size, at most `size`, at which a text fits in `width`.
fn fitted(text: &str, size: f32, width: f32) -> f32 {
    size * (width / text_width(text, size, true).max(1.0)).min(1.0)
}
