//! The region under the pointer: its outline, its owners and its worth.

use egui::{Color32, Painter, Pos2, Shape, Ui, Vec2};
use tilewright::geometry::Tiling;
use tilewright::view::{RegionView, Scene, SceneArea, Spot, zone_shapes};

use super::camera::Lens;
use crate::ui::theme;
use crate::ui::widgets::bold;

/// The zone that is seen at a point of the screen.
pub fn zone_at(lens: Lens, board: &SceneArea, point: Pos2) -> Option<Spot> {
    let [x, y] = lens.under(point);
    let mut under =
        board.sprites.iter().enumerate().filter(|it| lens.rect(it.1.rect).contains(point));
    under.find_map(|(index, sprite)| {
        let zone = zone_shapes(sprite.picture.as_ref()?)?
            .zone_at([x - sprite.rect.x, y - sprite.rect.y])?;
        Some(Spot::Zone { sprite: index, zone })
    })
}

/// Outlines each region that a zone is in, the first of them on top, and returns them.
pub fn light<'a>(
    painter: &Painter,
    lens: Lens,
    scene: &'a Scene,
    board: &SceneArea,
    zone: Spot,
) -> Vec<&'a RegionView> {
    let regions: Vec<_> =
        scene.regions.iter().filter(|region| region.zones.contains(&zone)).collect();
    for (rank, region) in regions.iter().enumerate().rev() {
        outline(painter, lens, board, &region.zones, colour(rank));
    }
    regions
}

pub fn describe(ui: &mut Ui, regions: &[&RegionView]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (rank, region) in regions.iter().enumerate() {
        ui.label(bold(&region.name, 14.0).color(colour(rank)));
        if let Some(about) = &region.about {
            ui.label(about);
        }
    }
}

fn colour(rank: usize) -> Color32 {
    if rank == 0 { Color32::WHITE } else { theme::SKY }
}

/// Draws one line around some zones, leaving out the tiles' edges across which they join.
pub fn outline(painter: &Painter, lens: Lens, board: &SceneArea, spots: &[Spot], colour: Color32) {
    let zones = spots.iter().filter_map(|spot| match *spot {
        Spot::Zone { sprite, zone } => Some((&board.sprites[sprite], zone)),
        _ => None,
    });
    let corners: Vec<_> = zones.clone().map(|(tile, _)| [tile.rect.x, tile.rect.y]).collect();
    let mut lines = Vec::new();
    for (sprite, zone) in zones {
        let Some(tile) = &sprite.picture else { continue };
        let Some(shape) = zone_shapes(tile) else { continue };
        let (x, y) = (sprite.rect.x, sprite.rect.y);
        let is_seam = |a, b| {
            let is_beyond = |[dx, dy]: [f32; 2]| {
                corners.iter().any(|it| (it[0] - x - dx).hypot(it[1] - y - dy) < 1.0)
            };
            side(tile.tiling(), a, b).is_some_and(is_beyond)
        };
        for polygon in shape.outline(zone) {
            let closed: Vec<_> = polygon.iter().chain(polygon.first()).copied().collect();
            let runs = closed.chunk_by(|&a, &b| !is_seam(a, b)).filter(|run| run.len() > 1);
            lines.extend(runs.map(|run| {
                Vec::from_iter(run.iter().map(|[dx, dy]| lens.point([x + dx, y + dy])))
            }));
        }
    }
    for stroke in [(5.0, theme::INK.gamma_multiply(0.7)), (2.5, colour)] {
        painter.extend(lines.iter().map(|line| Shape::line(line.clone(), stroke)));
    }
}

/// The way to the next tile, if the line from `a` to `b` runs along this tile's edge.
fn side(tiling: Tiling, a: [f32; 2], b: [f32; 2]) -> Option<[f32; 2]> {
    let mut sides = tiling.sides().iter().zip(tiling.corners());
    sides.find_map(|(side, &corner)| {
        let outwards = Vec2::from(tiling.offset(side)).normalized();
        let is_on_it = |end| (Pos2::from(end) - Pos2::from(corner)).dot(outwards).abs() < 1.5;
        (is_on_it(a) && is_on_it(b)).then(|| tiling.offset(side))
    })
}
