//! What the components on show add up to.

use egui::{CollapsingHeader, Shape, Ui, vec2};
use tilewright::edit::{DeckTotals, Palette};

use crate::model::Session;
use crate::ui::widgets::{self, counted};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, totals: &DeckTotals, session: &Session, kit: &mut Kit) {
    let palette = Palette::of(session.game().ruleset());
    let players = counted(session.game().players().len(), "player");
    ui.horizontal_wrapped(|ui| {
        ui.label(format!(
            "{}, {} in all for {players}.",
            counted(totals.kinds, "kind"),
            totals.copies
        ));
        for (id, count) in &totals.marks {
            let Some((name, icon)) = palette.marks.get(id) else { continue };
            widgets::icon(ui, kit, icon, 18.0).on_hover_text(name);
            ui.add_space(-5.0);
            ui.label(count.to_string()).accessible_name(format!("{count} × {name}"));
        }
    });
    if totals.sides.is_empty() {
        return;
    }
    CollapsingHeader::new(counted(totals.sides.len(), "pattern") + " of sides")
        .id_salt("sides")
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (sides, count) in &totals.sides {
                    pattern(ui, sides, &palette).on_hover_text(sides.join(", "));
                    ui.label(format!("×{count}  "));
                }
            });
        });
}

/// A square with a triangle in the colour of each side.
fn pattern(ui: &mut Ui, sides: &[String; 4], palette: &Palette) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 26.0), egui::Sense::hover());
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for (side, terrain) in sides.iter().enumerate() {
        let fill = palette.terrains.get(terrain).map_or(theme::FAINT, |&(_, it)| theme::colour(it));
        let points = vec![corners[side], corners[(side + 1) % 4], rect.center()];
        ui.painter().add(Shape::convex_polygon(points, fill, (0.5, theme::INK)));
    }
    response
}
