//! One part of the sentence, and the choices that it opens.

use egui::{
    Atom, Button, DragValue, Label, Popup, PopupCloseBehavior, Response, RichText, ScrollArea,
    TextEdit, Ui, vec2,
};
use tilewright::art::Picture;
use tilewright::builder::{Menu, MenuChoice, RuleDraft, Typed};

use crate::model::BuilderCommand;
use crate::ui::widgets::{bold, faint, primary};
use crate::ui::{Kit, theme};

pub const HEIGHT: f32 = 30.0;
const WIDTH: f32 = 380.0;

pub fn show(ui: &mut Ui, place: (usize, usize), draft: &RuleDraft, menu: &Menu, kit: &mut Kit) {
    let is_addition = menu.label.is_empty();
    let (text, name) = match is_addition {
        true => (RichText::new("+ Add a step").color(theme::SKY), "Add a step".to_owned()),
        false => {
            (bold(format!("{} ▾", menu.label), 15.0), format!("{}: {}", menu.name, menu.label))
        }
    };
    let picture = menu.picture.as_ref().map(|face| (face, HEIGHT - 6.0));
    let style =
        |it: Button<'static>| it.frame_when_inactive(!is_addition).min_size(vec2(0.0, HEIGHT));
    let button = pictured(ui, text, picture, style, kit).accessible_name(name);
    popup(&button, place, |ui| choices(ui, draft, menu, kit));
}

/// A button for all else that can be said of some parts. It lists their keys, and then one key's choices.
pub fn more(
    ui: &mut Ui,
    place: (usize, usize),
    draft: &RuleDraft,
    parts: &[(String, Vec<Menu>)],
    kit: &mut Kit,
) {
    let button = Button::new(RichText::new("+ more").color(theme::SKY)).frame_when_inactive(false);
    let name = format!("More about {}", parts.last().map_or("", |(words, _)| words));
    let button = ui.add(button.min_size(vec2(22.0, HEIGHT))).accessible_name(name);
    let button = button.on_hover_text("Say more about this");
    let id = egui::Id::unique(("open key", place));
    if button.clicked() {
        ui.data_mut(|data| data.remove::<(usize, usize)>(id));
    }
    popup(&button, place, |ui| {
        let open = ui.data(|data| data.get_temp::<(usize, usize)>(id));
        if let Some(menu) = open.and_then(|(part, key)| parts.get(part)?.1.get(key)) {
            ui.label(bold(&menu.name, 14.0));
            return choices(ui, draft, menu, kit);
        }
        ui.set_width(WIDTH);
        for (part, (words, menus)) in parts.iter().enumerate() {
            ui.add(Label::new(faint(format!("“{words}”"))).truncate());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                ui.spacing_mut().button_padding = vec2(7.0, 3.0);
                for (key, menu) in menus.iter().enumerate() {
                    let text = if menu.label.is_empty() {
                        format!("{}…", menu.name)
                    } else {
                        format!("{}: {}", menu.name, menu.label)
                    };
                    if ui
                        .add(Button::new(text).fill(theme::RAISED).min_size(vec2(40.0, 26.0)))
                        .clicked()
                    {
                        ui.data_mut(|data| data.insert_temp(id, (part, key)));
                    }
                }
            });
            ui.add_space(6.0);
        }
        false
    });
}

/// `contents` says whether something was chosen.
fn popup(button: &Response, place: (usize, usize), contents: impl FnOnce(&mut Ui) -> bool) {
    let popup = Popup::menu(button).id(egui::Id::unique(("rule menu", place)));
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        // A bar that is always there shows that the list goes on.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let area = ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0);
        if area.show(ui, contents).inner {
            ui.close();
        }
    });
}

fn choices(ui: &mut Ui, draft: &RuleDraft, menu: &Menu, kit: &mut Kit) -> bool {
    let (all, mut chosen) = (draft.choices(menu), None);
    let is_number =
        |choice: &MenuChoice| choice.label.trim_start_matches('−').parse::<f64>().is_ok();
    let mut typed = None;
    ui.set_width(WIDTH);
    for run in all
        .chunk_by(|a, b| (a.picture.is_some(), is_number(a)) == (b.picture.is_some(), is_number(b)))
    {
        // Short entries stand side by side, and sentences each on a line.
        let is_grid = run.len() > 6 && run.iter().all(|it| it.label.len() < 24);
        let mut entry = |ui: &mut Ui, choice: &MenuChoice| {
            let picture = choice.picture.as_ref().map(|face| (face, 44.0));
            let style = |it: Button<'static>| {
                let it = it.selected(choice.is_chosen).min_size(vec2(40.0, 26.0));
                if is_grid {
                    it.fill(if choice.is_chosen { theme::FELT } else { theme::RAISED })
                } else {
                    it.wrap()
                }
            };
            let button = pictured(ui, RichText::new(&choice.label), picture, style, kit);
            if button.accessible_name(&choice.label).clicked() {
                chosen = Some(choice.clone());
            }
        };
        if is_grid {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                ui.spacing_mut().button_padding = vec2(7.0, 3.0);
                run.iter().for_each(|choice| entry(ui, choice));
            });
        } else {
            run.iter().for_each(|choice| entry(ui, choice));
        }
        if let Some(&Typed::Number(now)) = menu.typed.as_ref().filter(|_| is_number(&run[0])) {
            typed = other_number(ui, now);
        }
        ui.add_space(6.0);
    }
    if let Some(Typed::Text(now)) = &menu.typed {
        typed = own_words(ui, &menu.name, now);
    }
    let command = chosen
        .map(BuilderCommand::Choose)
        .or(typed.map(|it| BuilderCommand::Type(Box::new(menu.clone()), it)));
    command.map(|command| kit.send(command)).is_some()
}

fn other_number(ui: &mut Ui, now: i64) -> Option<Typed> {
    let id = ui.scope_id().with("other");
    let mut number = ui.data(|data| data.get_temp(id)).unwrap_or(now);
    let row = ui.horizontal(|ui| {
        ui.label(faint("Another number"));
        ui.add(DragValue::new(&mut number).range(-9_999..=9_999)).accessible_name("Another number");
        ui.add(primary("Use it")).clicked()
    });
    ui.data_mut(|data| data.insert_temp(id, number));
    row.inner.then_some(Typed::Number(number))
}

fn own_words(ui: &mut Ui, name: &str, now: &str) -> Option<Typed> {
    let id = ui.scope_id().with((name, now));
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| now.to_owned());
    ui.add(TextEdit::multiline(&mut text).desired_rows(2).desired_width(WIDTH))
        .accessible_name(format!("Type: {name}"));
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    ui.add(primary("Use it")).clicked().then_some(Typed::Text(text))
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
