//! One part of the sentence, and the choices that it opens.

use egui::{
    Atom, Button, DragValue, Label, Popup, PopupCloseBehavior, Response, RichText, ScrollArea,
    TextEdit, Ui, vec2,
};
use tilewright::Result;
use tilewright::art::Picture;
use tilewright::builder::{Menu, MenuChoice, Typed};

use crate::ui::widgets::{bold, faint, primary};
use crate::ui::{Kit, theme};

pub const HEIGHT: f32 = 30.0;
const WIDTH: f32 = 440.0;
const HEIGHT_OF_LIST: f32 = 360.0;

/// What was chosen in this frame, or why what was typed is no choice.
type Chosen = Option<Result<MenuChoice>>;

pub fn show(ui: &mut Ui, menu: &Menu, kit: &mut Kit) -> Chosen {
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
    open(&pictured(ui, text, picture, style, kit).accessible_name(name), menu, kit)
}

/// Has a button open a menu.
pub fn open(button: &Response, menu: &Menu, kit: &mut Kit) -> Chosen {
    popup(button, |ui| choices(ui, menu, kit))
}

/// Has a button open all else that can be said of some parts: their keys, and then one key's choices.
pub fn more(button: &Response, parts: &[&(String, Vec<Menu>)], kit: &mut Kit) -> Chosen {
    let id = button.id.with("open key");
    if button.clicked() {
        button.ctx.data_mut(|data| data.remove::<(usize, usize)>(id));
    }
    popup(button, |ui| {
        let open = ui.data(|data| data.get_temp::<(usize, usize)>(id));
        if let Some(menu) = open.and_then(|(part, key)| parts.get(part)?.1.get(key)) {
            ui.label(bold(&menu.name, 14.0));
            return choices(ui, menu, kit);
        }
        ui.set_width(WIDTH);
        scrolling(ui, |ui| {
            for (part, (words, menus)) in parts.iter().enumerate() {
                if !menus.iter().any(Menu::can_change) {
                    continue;
                }
                ui.add(Label::new(faint(format!("“{words}”"))).truncate());
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                    ui.spacing_mut().button_padding = vec2(7.0, 3.0);
                    for (key, menu) in menus.iter().enumerate().filter(|it| it.1.can_change()) {
                        let text = if menu.label.is_empty() {
                            format!("{}…", menu.name)
                        } else {
                            format!(
                                "{}: {}",
                                menu.name,
                                menu.label.chars().take(30).collect::<String>()
                            )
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
        });
        None
    })
}

fn popup(button: &Response, contents: impl FnOnce(&mut Ui) -> Chosen) -> Chosen {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        // A bar that is always there shows that the list goes on.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        contents(ui).inspect(|_| ui.close())
    });
    shown?.inner
}

fn scrolling<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical()
        .max_height(HEIGHT_OF_LIST)
        .min_scrolled_height(HEIGHT_OF_LIST)
        .show(ui, contents)
        .inner
}

/// The choices, below a row of buttons that lead to their headings.
fn choices(ui: &mut Ui, menu: &Menu, kit: &mut Kit) -> Chosen {
    let mut topics = Vec::from_iter(menu.choices().iter().map(|it| it.topic));
    topics.dedup();
    topics.retain(|topic| !topic.is_empty());
    ui.set_width(WIDTH);
    if !topics.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            topics.retain(|topic| {
                let button = Button::new(bold(*topic, 12.0).color(theme::GOLD)).fill(theme::RAISED);
                ui.add(button).accessible_name(format!("Go to {topic}")).clicked()
            });
        });
        ui.separator();
    }
    scrolling(ui, |ui| list(ui, menu, &topics, kit))
}

fn list(ui: &mut Ui, menu: &Menu, wanted_topics: &[&str], kit: &mut Kit) -> Chosen {
    let (all, mut chosen) = (menu.choices(), None);
    let is_number =
        |choice: &MenuChoice| choice.label.trim_start_matches('−').parse::<f64>().is_ok();
    let mut typed = None;
    ui.spacing_mut().item_spacing.y = 1.0;
    let sort = |it: &MenuChoice| (it.topic, it.picture.is_some(), is_number(it));
    for run in all.chunk_by(|a, b| sort(a) == sort(b)) {
        if !run[0].topic.is_empty() {
            let heading = ui.label(bold(run[0].topic, 13.0).color(theme::GOLD));
            if wanted_topics.contains(&run[0].topic) {
                heading.scroll_to_me(Some(egui::Align::Min));
            }
        }
        // Short entries stand side by side, and sentences each on a line.
        let is_grid =
            run.len() > 6 && run[0].topic.is_empty() && run.iter().all(|it| it.label.len() < 24);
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
    if all.is_empty() && menu.typed.is_none() {
        ui.label(faint("Nothing fits here yet. The game may need cards, a pile or a grid first."));
    }
    if let Some(Typed::Text(now)) = &menu.typed {
        typed = own_words(ui, &menu.name, now);
    }
    chosen.map(Ok).or_else(|| Some(menu.choice_of(&typed?)))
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
