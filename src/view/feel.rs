//! The sizes and timings that make the editor's table and the browser's feel alike.

use serde::Serialize;

/// How a table is zoomed and animated. Scales are pixels for each unit of a scene.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Feel {
    /// The width of a tile, in the units of a scene. So much is kept free around a board.
    pub tile: f32,
    /// The width of the dot that marks a zone where a piece may go, in the same units.
    pub zone_dot: f32,
    /// The pixels that are kept free around the table.
    pub margin: f32,
    /// How far a player can zoom out.
    pub smallest_scale: f32,
    /// How far a player can zoom in.
    pub largest_scale: f32,
    /// How large a small table may grow to fill the window.
    pub largest_fit: f32,
    /// The factor by which a zoom button changes the scale.
    pub zoom_step: f32,
    /// How far a press must move to be a drag, and not a click.
    pub drag_pixels: f32,
    /// The most pixels across that a piece has while it is dragged over a board, which it must not hide.
    pub piece_pixels: f32,
    /// How long a card takes to reach its new place.
    pub slide_seconds: f32,
    /// How far above its place a thing starts that comes from nowhere on the table.
    pub drop_pixels: f32,
    /// How long the points of a move are shown.
    pub rise_seconds: f32,
    /// How far they rise meanwhile.
    pub rise_pixels: f32,
    /// The distance between points that are shown at the same place.
    pub gain_spacing: f32,
}

/// What both tables use. The browser's `feel.js` is written from it.
pub const FEEL: Feel = Feel {
    tile: 100.0,
    zone_dot: 28.0,
    margin: 12.0,
    smallest_scale: 0.08,
    largest_scale: 5.0,
    largest_fit: 1.6,
    zoom_step: 1.4,
    drag_pixels: 8.0,
    piece_pixels: 40.0,
    slide_seconds: 0.35,
    drop_pixels: 30.0,
    rise_seconds: 1.8,
    rise_pixels: 40.0,
    gain_spacing: 30.0,
};

#[cfg(test)]
mod tests {
    #[test]
    fn the_browser_has_the_same_figures() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/host/page/feel.js");
        let figures = toml::to_string(&super::FEEL).unwrap();
        let fields = figures.lines().filter_map(|line| {
            let (name, value) = line.split_once(" = ")?;
            Some(format!("  {name}: {},\n", value.parse::<f32>().ok()?))
        });
        let script = format!(
            "// Written from src/view/feel.rs by `UPDATE_DOCS=1 cargo test --lib`.\n\n\
             export const FEEL = {{\n{}}};\n",
            String::from_iter(fields)
        );
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &script).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap().replace('\r', ""), script);
    }
}
