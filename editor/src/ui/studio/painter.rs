use egui::{Button, Pos2, Rect, RichText, Sense, Shape, Ui, Vec2, vec2};
use tilewright::art::{Face, TileLook, TileShape};
use tilewright::edit::{Palette, TileDraft};
use tilewright::geometry::Tiling;
use tilewright::view::zone_shapes;

use crate::model::{Session, Stroke, Studio};
use crate::ui::widgets::{self, bold, faint, hotspot};
use crate::ui::{Kit, theme};

const SIDE: f32 = 230.0;

/// Paints a tile by clicks: choose a brush, then a side or a zone.
#[derive(Default)]
pub struct TilePainter {
    brush: Option<Brush>,
}

#[derive(Clone, PartialEq)]
enum Brush {
    Terrain(String),
    Mark(String),
    /// With the first of the two zones, once that is chosen.
    Join(Option<usize>),
    Split,
}

impl TilePainter {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, draft: &TileDraft, kit: &mut Kit) {
        let palette = Palette::of(session.game().ruleset());
        ui.horizontal_top(|ui| {
            self.canvas(ui, draft, kit);
            ui.vertical(|ui| self.brushes(ui, &palette, kit));
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for (id, (name, icon)) in &palette.marks {
                let button = self.brush_button(ui, Brush::Mark(id.clone()), "", vec2(30.0, 30.0));
                kit.gallery.paint(ui.painter(), Face::Icon(icon.clone()), button.rect.shrink(4.0));
                button.accessible_name(format!("Mark: {name}")).on_hover_text(name);
            }
        });
        ui.label(faint(self.advice()));
        match draft.check() {
            Ok(()) => {
                ui.label(RichText::new("✓ This tile is sound, and saved.").color(theme::GREEN))
            }
            Err(problem) => ui.label(
                RichText::new(format!("Not saved yet: {}", problem.summary())).color(theme::RED),
            ),
        };
        contents(ui, draft, &palette, kit);
    }

    fn advice(&self) -> &'static str {
        match self.brush {
            None => "Choose a terrain or a mark, and then click on the tile.",
            Some(Brush::Terrain(_)) => "Click a side. With Shift, only a part of it changes.",
            Some(Brush::Mark(_)) => "Click the zone that the mark goes into.",
            Some(Brush::Join(None)) => "Click the first of the two zones.",
            Some(Brush::Join(Some(_))) => "Now click the other zone.",
            Some(Brush::Split) => "Click the zone to split.",
        }
    }

    fn brushes(&mut self, ui: &mut Ui, palette: &Palette, kit: &mut Kit) {
        let size = vec2(150.0, 26.0);
        for (id, &(look, colour)) in &palette.terrains {
            let button = if look == TileLook::Pool {
                let button = ui.add(Button::new(format!("     Add {id}")).min_size(size));
                kit.on_click(button.clone(), Studio::Paint(Stroke::AddPool(id.clone())));
                button.accessible_name(format!("Add {id}"))
            } else {
                let button =
                    self.brush_button(ui, Brush::Terrain(id.clone()), &format!("     {id}"), size);
                button.accessible_name(format!("Paint {id}"))
            };
            let swatch = button.rect.left_center() + vec2(15.0, 0.0);
            ui.painter().circle(swatch, 7.0, theme::colour(colour), (1.0, theme::INK));
        }
        ui.add_space(4.0);
        self.brush_button(ui, Brush::Join(None), "Join two zones", size);
        self.brush_button(ui, Brush::Split, "Split a zone", size);
    }

    fn brush_button(
        &mut self,
        ui: &mut Ui,
        brush: Brush,
        text: &str,
        size: Vec2,
    ) -> egui::Response {
        let is_held = match &self.brush {
            Some(Brush::Join(_)) => brush == Brush::Join(None),
            held => held.as_ref() == Some(&brush),
        };
        let button = ui.add(Button::new(text).selected(is_held).min_size(size));
        if button.clicked() {
            self.brush = Some(brush);
        }
        button
    }

    fn canvas(&mut self, ui: &mut Ui, draft: &TileDraft, kit: &mut Kit) {
        let picture = draft.picture();
        let (rect, _) =
            ui.allocate_exact_size(Vec2::from(picture.size()) * SIDE / 100.0, Sense::hover());
        let Some(shape) = zone_shapes(&picture) else { return };
        kit.gallery.paint(ui.painter(), picture, rect);
        let stroke = match self.brush.clone() {
            None => None,
            Some(Brush::Terrain(terrain)) => sides(ui, rect, draft.tiling(), terrain),
            Some(Brush::Mark(mark)) => {
                zones(ui, rect, draft, &shape).map(|zone| Stroke::AddMark(zone, mark))
            }
            Some(Brush::Split) => zones(ui, rect, draft, &shape).map(Stroke::Split),
            Some(Brush::Join(first)) => {
                first.into_iter().for_each(|zone| outline(ui, rect, &shape, zone, theme::GOLD));
                zones(ui, rect, draft, &shape).and_then(|zone| {
                    self.brush = Some(Brush::Join(first.is_none().then_some(zone)));
                    Some(Stroke::Join(first?, zone))
                })
            }
        };
        stroke.into_iter().for_each(|stroke| kit.send(Studio::Paint(stroke)));
    }
}

/// Makes the sides clickable, and gives the stroke if one is clicked.
fn sides(ui: &Ui, tile: Rect, tiling: Tiling, terrain: String) -> Option<Stroke> {
    let corners = Vec::from_iter(tiling.corners().iter().map(|&corner| on_screen(tile, corner)));
    let (ports, mut clicked) = (12 / corners.len(), None);
    for (side, it) in tiling.sides().iter().enumerate() {
        let (from, to) = (corners[side], corners[(side + 1) % corners.len()]);
        let inwards = (tile.center() - from.lerp(to, 0.5)) * 0.4;
        let ends = [from.lerp(to, 0.1), from.lerp(to, 0.9)];
        let strip = Rect::from_points(&[ends[0], ends[1], from.lerp(to, 0.5) + inwards]);
        let name = format!("{} side", tilewright::words::capitalised(it.name));
        let response = hotspot(ui, strip, ("side", side), &name, true);
        let strength = if response.hovered() { 1.0 } else { 0.45 };
        ui.painter().line_segment(
            [from.lerp(to, 0.05), from.lerp(to, 0.95)],
            (5.0, theme::GOLD.gamma_multiply(strength)),
        );
        if response.clicked() {
            let along = |at: Pos2| (at - from).dot(to - from) / (to - from).length_sq();
            let part =
                response.interact_pointer_pos().filter(|_| ui.input(|input| input.modifiers.shift));
            clicked =
                Some((side, part.map(|at| ((along(at) * ports as f32) as usize).min(ports - 1))));
        }
    }
    Some(match clicked? {
        (side, None) => Stroke::Side(side, terrain),
        (side, Some(part)) => Stroke::Port(ports * side + part, terrain),
    })
}

/// Makes the zones clickable, anywhere and at a dot in each, and gives the one that is clicked.
fn zones(ui: &Ui, tile: Rect, draft: &TileDraft, shape: &TileShape) -> Option<usize> {
    let whole = hotspot(ui, tile, "tile", "The tile", true);
    let under =
        whole.hover_pos().and_then(|at| shape.zone_at(((at - tile.min) * 100.0 / SIDE).into()));
    let mut pointed = under.map(|zone| (zone, whole));
    for (index, zone) in draft.zones().iter().enumerate() {
        let centre = on_screen(tile, shape.anchor(index));
        let dot = hotspot(
            ui,
            Rect::from_center_size(centre, Vec2::splat(16.0)),
            ("zone", index),
            &format!("Zone: {zone}"),
            true,
        );
        ui.painter().circle(centre, 4.0, theme::GOLD, (1.0, theme::INK));
        if dot.hovered() || dot.has_focus() || dot.clicked() {
            pointed = Some((index, dot));
        }
    }
    let (zone, response) = pointed?;
    outline(ui, tile, shape, zone, theme::TEXT);
    response.clicked().then_some(zone)
}

fn on_screen(tile: Rect, point: [f32; 2]) -> Pos2 {
    tile.min + Vec2::from(point) * SIDE / 100.0
}

fn outline(ui: &Ui, tile: Rect, shape: &TileShape, zone: usize, colour: egui::Color32) {
    for polygon in shape.outline(zone) {
        let points = polygon.iter().map(|&point| on_screen(tile, point)).collect();
        ui.painter().add(Shape::closed_line(points, (2.5, colour)));
    }
}

/// The marks and pools of the tile, each with a button that takes it off.
fn contents(ui: &mut Ui, draft: &TileDraft, palette: &Palette, kit: &mut Kit) {
    for (index, zone) in
        draft.zones().iter().enumerate().filter(|(_, it)| it.ports == 0 || !it.marks.is_empty())
    {
        ui.horizontal_wrapped(|ui| {
            ui.label(bold(format!("In {zone}"), 12.0));
            for (id, count) in &zone.marks {
                let Some((name, icon)) = palette.marks.get(id) else { continue };
                widgets::icon(ui, kit, icon, 18.0);
                let button = ui
                    .small_button(format!("×{count}  −"))
                    .accessible_name(format!("Take {name} out of {zone}"));
                kit.on_click(
                    button.on_hover_text("Take one out."),
                    Studio::Paint(Stroke::RemoveMark(index, id.clone())),
                );
            }
            if zone.ports == 0 {
                kit.on_click(
                    ui.small_button(format!("Remove the {}", zone.terrain)),
                    Studio::Paint(Stroke::RemovePool(index)),
                );
            }
        });
    }
}
