//! The region under the pointer: its outline, its owners and its worth.

use egui::{Color32, Painter, Pos2, Shape, Ui};
use tilewright::art::Face;
use tilewright::view::{Area, RegionView, Scene, Spot, tile_shape};

use super::camera::Lens;
use crate::ui::theme;
use crate::ui::widgets::bold;

/// The zone that is seen at a point of the screen.
pub fn zone_at(lens: Lens, board: &Area, point: Pos2) -> Option<Spot> {
    let [x, y] = lens.under(point);
    board.sprites.iter().enumerate().find_map(|(index, sprite)| match sprite.face.as_deref()? {
        Face::Tile(tile) if lens.rect(sprite.rect).contains(point) => {
            let zone = tile_shape(tile).zone_at([x - sprite.rect.x, y - sprite.rect.y])?;
            Some(Spot::Zone { sprite: index, zone })
        }
        _ => None,
    })
}

/// Outlines each region that a zone is in, the first of them on top, and returns them.
pub fn light<'a>(
    painter: &Painter,
    lens: Lens,
    scene: &'a Scene,
    board: &Area,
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
pub fn outline(painter: &Painter, lens: Lens, board: &Area, spots: &[Spot], colour: Color32) {
    let zones = spots.iter().filter_map(|spot| match *spot {
        Spot::Zone { sprite, zone } => Some((&board.sprites[sprite], zone)),
        _ => None,
    });
    let corners: Vec<_> = zones.clone().map(|(tile, _)| [tile.rect.x, tile.rect.y]).collect();
    let mut lines = Vec::new();
    for (sprite, zone) in zones {
        let Some(Face::Tile(tile)) = sprite.face.as_deref() else { continue };
        let (x, y) = (sprite.rect.x, sprite.rect.y);
        let is_seam = |a, b| side(a, b).is_some_and(|[dx, dy]| corners.contains(&[x + dx, y + dy]));
        for polygon in tile_shape(tile).outline(zone) {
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
fn side(a: [f32; 2], b: [f32; 2]) -> Option<[f32; 2]> {
    const SIDES: [(usize, f32, [f32; 2]); 4] = [
        (0, 0.0, [-100.0, 0.0]),
        (0, 100.0, [100.0, 0.0]),
        (1, 0.0, [0.0, -100.0]),
        (1, 100.0, [0.0, 100.0]),
    ];
    let runs_along =
        |axis: usize, edge: f32| [a, b].iter().all(|end| (end[axis] - edge).abs() < 1.5);
    SIDES.into_iter().find(|&(axis, edge, _)| runs_along(axis, edge)).map(|(.., way)| way)
}
