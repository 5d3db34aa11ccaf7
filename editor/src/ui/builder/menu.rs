//! One part of the sentence, and the choices that it opens.

use egui::{
    Atom, Button, DragValue, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui, vec2,
};
use tilewright::art::Picture;
use tilewright::builder::{Menu, MenuChoice, RuleDraft};

use crate::model::BuilderCommand;
use crate::ui::widgets::{bold, faint};
use crate::ui::{Kit, theme};

pub const HEIGHT: f32 = 30.0;
const WIDTH: f32 = 380.0;

pub fn show(ui: &mut Ui, place: (usize, usize), draft: &RuleDraft, menu: &Menu, kit: &mut Kit) {
    let (text, name) = match menu.is_addition {
        true => (RichText::new(format!("+ {}", menu.label)).color(theme::SKY), menu.name.clone()),
        false => {
            (bold(format!("{} ▾", menu.label), 15.0), format!("{}: {}", menu.name, menu.label))
        }
    };
    let picture = menu.picture.as_ref().map(|face| (face, HEIGHT - 6.0));
    let style =
        |it: Button<'static>| it.frame_when_inactive(!menu.is_addition).min_size(vec2(0.0, HEIGHT));
    let button = pictured(ui, text, picture, style, kit).accessible_name(name);
    let popup = Popup::menu(&button).id(egui::Id::unique(("rule menu", place)));
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let area = ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0);
        if let Some(choice) = area.show(ui, |ui| choices(ui, draft, menu, kit)).inner {
            kit.send(BuilderCommand::Choose(choice));
            ui.close();
        }
    });
}

fn choices(ui: &mut Ui, draft: &RuleDraft, menu: &Menu, kit: &mut Kit) -> Option<MenuChoice> {
    let (all, mut chosen) = (draft.choices(menu), None);
    let is_grid = menu.number.is_some() || all.len() > 9;
    let mut entry = |ui: &mut Ui, choice: &MenuChoice| {
        let picture = choice.picture.as_ref().map(|face| (face, 44.0));
        let style = |it: Button<'static>| {
            let it = it.selected(choice.is_chosen).min_size(vec2(40.0, 26.0));
            if is_grid {
                it.fill(if choice.is_chosen { theme::FELT } else { theme::RAISED })
            } else {
                it
            }
        };
        let button = pictured(ui, RichText::new(&choice.label), picture, style, kit);
        if button.accessible_name(&choice.label).clicked() {
            chosen = Some(choice.clone());
        }
    };
    if is_grid {
        ui.set_width(if menu.number.is_some() { 6.0 * 46.0 } else { WIDTH });
        for run in all.chunk_by(|a, b| a.picture.is_some() == b.picture.is_some()) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                ui.spacing_mut().button_padding = vec2(7.0, 3.0);
                run.iter().for_each(|choice| entry(ui, choice));
            });
            ui.add_space(6.0);
        }
    } else {
        all.iter().for_each(|choice| entry(ui, choice));
    }
    chosen.or_else(|| other_number(ui, menu))
}

fn other_number(ui: &mut Ui, menu: &Menu) -> Option<MenuChoice> {
    let (id, now) = (ui.scope_id().with("other"), menu.number? as i64);
    let mut number = ui.data(|data| data.get_temp(id)).unwrap_or(now);
    let row = ui.horizontal(|ui| {
        ui.label(faint("Another number"));
        ui.add(DragValue::new(&mut number).range(-9_999..=9_999)).accessible_name("Another number");
        ui.button("Use it").clicked()
    });
    ui.data_mut(|data| data.insert_temp(id, number));
    row.inner.then(|| menu.other_number(number)).flatten()
}

/// A button with a picture of some height before its words.
fn pictured(
    ui: &mut Ui,
    text: RichText,
    picture: Option<(&Picture, f32)>,
    style: impl FnOnce(Button<'static>) -> Button<'static>,
    kit: &mut Kit,
) -> Response {
    let Some((face, height)) = picture else { return ui.add(style(Button::new(text))) };
    let (id, [width, tall]) = (egui::IdSalt::new("picture"), face.size());
    let room = Atom::custom(id, vec2(height * width / tall, height));
    let button = style(Button::new((room, text))).atom_ui(ui);
    if let Some(rect) = button.rect(id) {
        kit.gallery.paint(ui.painter(), face, rect);
    }
    button.response
}
