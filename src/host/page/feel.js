// Written from src/view/feel.rs by `UPDATE_DOCS=1 cargo test --lib`.

export const FEEL = {
  tile: 100,
  zone_dot: 28,
  margin: 12,
  smallest_scale: 0.08,
  largest_scale: 5,
  largest_fit: 1.6,
  zoom_step: 1.4,
  drag_pixels: 8,
  piece_pixels: 40,
  slide_seconds: 0.35,
  drop_pixels: 30,
  rise_seconds: 1.8,
  rise_pixels: 40,
  gain_spacing: 30,
};
