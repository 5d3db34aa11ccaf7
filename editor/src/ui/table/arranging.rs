//! Lets the designer drag the piles and grids into other rows.

use egui::{Align2, Color32, CursorIcon, Role, Sense, StrokeKind, Ui, WidgetInfo};
use tilewright::view::Scene;

use super::camera::Lens;
use crate::model::RulesCommand;
use crate::ui::widgets::pill;
use crate::ui::{Kit, theme};

pub fn show(ui: &Ui, lens: Lens, scene: &Scene, kit: &mut Kit) {
    for (index, place) in scene.places.iter().enumerate() {
        let rect = lens.rect(place.rect);
        let frame = ui.interact(rect, ui.scope_id().with(("place", index)), Sense::DRAG);
        frame
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Place: {}", place.id)));
        let frame = frame.on_hover_cursor(CursorIcon::Grab);
        let edge =
            (2.0, if frame.hovered() || frame.dragged() { Color32::WHITE } else { theme::SKY });
        ui.painter().rect(rect, 6, Color32::from_black_alpha(70), edge, StrokeKind::Outside);

        let pointer =
            frame.interact_pointer_pos().filter(|_| frame.dragged() || frame.drag_stopped());
        let Some(pointer) = pointer.filter(|&at| !rect.contains(at)) else { continue };
        let Some(change) = place.dragged_to(&scene.places, lens.under(pointer)) else { continue };
        let painter =
            ui.painter().clone().with_layer_id(egui::LayerId::new(egui::Order::Tooltip, frame.id));
        painter.rect_filled(lens.rect(change.gap), 3, theme::GOLD);
        let name = if place.name.is_empty() { &place.id } else { &place.name };
        pill(&painter, pointer, Align2::CENTER_BOTTOM, name, 15.0, [theme::SKY, theme::INK]);
        if frame.drag_stopped() {
            kit.send(RulesCommand::Arrange(change.rows));
        }
    }
}
