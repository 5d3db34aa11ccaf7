//! Every component as it looks in play, pile by pile.

use egui::{Align2, Sense, StrokeKind, Ui, vec2};
use tilewright::edit::{Component, FormField};

use crate::model::{Session, Studio};
use crate::ui::gallery::fitted;
use crate::ui::widgets::{bold, hotspot, line};
use crate::ui::{Kit, fonts, theme};

const CAPTION: f32 = 22.0;

pub fn show(ui: &mut Ui, session: &Session, components: &[&Component], kit: &mut Kit) {
    let selected = session.workbench.selected();
    let mut piles = Vec::new();
    for component in components {
        if !piles.contains(&&component.pile) {
            piles.push(&component.pile);
        }
    }
    let names = FormField::built_in(session.game().ruleset(), "pile");
    for pile in piles {
        let residents = components.iter().filter(|component| component.pile == *pile);
        let copies: usize = residents.clone().map(|component| component.count).sum();
        let title = pile
            .as_ref()
            .map_or("In no pile".to_owned(), |pile| format!("{} ({copies})", names.name_of(pile)));
        ui.add_space(6.0);
        ui.label(bold(title, 15.0));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(10.0, 6.0);
            for component in residents {
                exhibit(ui, component, selected.is_some_and(|it| it.id == component.id), kit);
            }
        });
    }
}

fn exhibit(ui: &mut Ui, component: &Component, is_selected: bool, kit: &mut Kit) {
    let size = egui::Vec2::from(component.picture.size());
    let size = size * 104.0 / size.min_elem();
    let (whole, _) = ui.allocate_exact_size(size + vec2(0.0, CAPTION), Sense::hover());
    let (area, caption) = whole.split_top_bottom_at_y(whole.max.y - CAPTION);
    let response = hotspot(ui, whole, &component.id, &format!("Edit {}", component.id), true);
    // One that was just added may lie out of sight.
    let remember = |data: &mut egui::util::IdTypeMap| {
        std::mem::replace(data.get_temp_mut_or(response.id, false), is_selected)
    };
    if !ui.data_mut(remember) && is_selected {
        ui.scroll_to_rect(whole, None);
    }
    if ui.is_rect_visible(whole) {
        let painter = ui.painter();
        kit.gallery.paint(painter, &component.picture, area);
        let count = format!("×{}", component.count);
        let count = painter.text(
            caption.right_center(),
            Align2::RIGHT_CENTER,
            count,
            fonts::bold(12.0),
            theme::GOLD,
        );
        line(
            painter,
            caption.with_max_x(count.min.x - 4.0),
            &component.name,
            fonts::plain(12.0),
            theme::TEXT,
        );
        if is_selected || response.hovered() {
            let edge = (3.0, if is_selected { theme::GOLD } else { theme::TEXT });
            painter.rect_stroke(fitted(&component.picture, area), 6, edge, StrokeKind::Outside);
        }
        if component.is_unenforced {
            let label =
                painter.layout_no_wrap("not enforced".into(), fonts::bold(11.0), theme::GOLD);
            let badge = Align2::CENTER_CENTER.anchor_size(area.center_top(), label.size());
            painter.rect_filled(badge.expand2(vec2(6.0, 2.0)), 6, theme::SIDE);
            painter.galley(badge.min, label, theme::GOLD);
        }
    }
    kit.on_click(response, Studio::Select(component.id.clone()));
}
