//! The menus of moves by hand, and the places where what they pick up can be put.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Color32, DragValue, Key, Popup, PopupCloseBehavior, StrokeKind, Ui};
use tilewright::view::{HandMenu, HandOption, Handling, Spot};

use super::camera::Lenses;
use super::hand::Hand;
use super::{lights, tooltip};
use crate::model::{PlayCommand, RulesCommand, Session};
use crate::ui::widgets::{faint, hotspot, primary};
use crate::ui::{Kit, theme};

/// A click in a menu may be on its field for a number.
const STAYS_OPEN: PopupCloseBehavior = PopupCloseBehavior::CloseOnClickOutside;

/// The switch, and the moves that are about no thing on the table. They go from right to left.
pub fn buttons(ui: &mut Ui, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    let handling = session.scene().handling.as_ref();
    if hand.is_arranging {
        hand.is_arranging = !ui.add(primary("Done")).clicked();
        let reset = ui.button("Fill the window").on_hover_text("Forget how they were arranged.");
        return kit.on_click(reset, RulesCommand::Arrange(Vec::new()));
    }
    if session.may_move_by_hand() && handling.is_none_or(|it| !it.is_the_only_way) {
        let switch = ui.add(Button::new("✋ By hand").selected(handling.is_some()));
        let switch = switch.on_hover_text("Move anything, whatever the rules say.");
        kit.on_click(switch, PlayCommand::ByHand(handling.is_none()));
    }
    let Some(handling) = handling else { return };
    let config = MenuConfig::new().close_behavior(STAYS_OPEN);
    MenuButton::new("More…").config(config).ui(ui, |ui| {
        for menu in &handling.menus {
            match menu.spot {
                Some(Spot::Seat { .. }) => {
                    drop(ui.menu_button(&menu.title, |ui| options(ui, menu, hand, kit)));
                }
                None => options(ui, menu, hand, kit),
                Some(_) => {}
            }
        }
        ui.separator();
        if ui.button("Arrange the places").clicked() {
            hand.is_arranging = true;
            ui.close();
        }
    });
    if let Some(next) = &handling.next_turn {
        kit.on_click(ui.add(primary(&next.label)), PlayCommand::MoveByHand(next.words.clone()));
    }
}

/// Lets each thing be clicked for its menu or, once one has been picked up, each place for it.
pub fn show(ui: &Ui, lenses: Lenses, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    let scene = session.scene();
    let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
    hand.picked.take_if(|_| scene.handling.is_none() || is_given_up);
    let Some(handling) = &scene.handling else { return };
    if let Some(option) = hand.picked.clone() {
        return landings(ui, lenses, handling, &option, hand, kit);
    }
    for (index, menu) in handling.menus.iter().enumerate() {
        let Some((spot, rect)) = menu.spot.and_then(|it| Some((it, lenses.shown(scene, it)?)))
        else {
            continue;
        };
        let thing = hotspot(ui, rect, ("thing", index), &format!("By hand: {}", menu.title), true);
        if thing.hovered() || thing.has_focus() {
            lights::ring(ui.painter(), (rect, 6.0), Color32::WHITE);
        }
        let popup = Popup::menu(&thing).close_behavior(STAYS_OPEN).show(|ui| {
            ui.label(faint(&menu.title));
            options(ui, menu, hand, kit);
        });
        if let Some(sprite) = scene.sprite(spot).filter(|it| it.face.is_some() && popup.is_none()) {
            thing.on_hover_ui(|ui| tooltip::sprite(ui, sprite, kit));
        }
    }
}

fn landings(
    ui: &Ui,
    lenses: Lenses,
    handling: &Handling,
    option: &HandOption,
    hand: &mut Hand,
    kit: &mut Kit,
) {
    for (index, landing) in handling.landings_for(option).enumerate() {
        let Some(rect) = lenses.landing(landing) else { continue };
        let place = hotspot(ui, rect, ("landing", index), &format!("To {}", landing.title), true);
        let colour =
            if place.hovered() || place.has_focus() { Color32::WHITE } else { theme::GOLD };
        ui.painter().rect_stroke(rect, 6, (2.0, colour), StrokeKind::Inside);
        if place.clicked() {
            kit.send(PlayCommand::MoveByHand(option.filled(&landing.name)));
            hand.picked = None;
        }
    }
}

fn options(ui: &mut Ui, menu: &HandMenu, hand: &mut Hand, kit: &mut Kit) {
    for option in &menu.options {
        let id = ui.scope_id().with(&option.label);
        let mut number = option.number.map(|it| ui.data(|data| data.get_temp(id)).unwrap_or(it));
        let button = match &mut number {
            None => ui.button(&option.label),
            Some(number) => {
                let row = ui.horizontal(|ui| {
                    let button = ui.button(&option.label);
                    ui.add(DragValue::new(number).speed(0.1))
                        .accessible_name(format!("{}: how many", option.label));
                    button
                });
                ui.data_mut(|data| data.insert_temp(id, *number));
                row.inner
            }
        };
        if button.clicked() {
            match option.picks_up {
                Some(_) => hand.picked = Some(option.clone()),
                None => {
                    kit.send(PlayCommand::MoveByHand(option.filled(number.unwrap_or_default())));
                }
            }
            ui.close();
        }
    }
}
