//! Sentences whose words are menus, and steps that can be dragged into order.

use egui::{
    Align2, Button, Color32, CursorIcon, DragAndDrop, Frame, Key, Label, Margin, Pos2, Rect,
    Response, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2,
};
use tilewright::builder::{LineStep, Menu, SentenceLine, SentencePart, Typed};

use crate::model::PageCommand;
use crate::ui::builder::menu;
use crate::ui::{Kit, fonts, theme, widgets};

pub const TEXT: f32 = 15.0;
const HEIGHT: f32 = 23.0;
const INDENT: f32 = 24.0;
const TOOLS: f32 = 46.0;

/// The lines that have been drawn in this frame.
#[derive(Default)]
pub struct Lines<'a> {
    /// Each place that a step can be dropped at, with the menu of the step or gap that is there.
    targets: Vec<(Rect, &'a Menu)>,
}

impl<'a> Lines<'a> {
    /// `title` tells their controls from those of other sentences.
    pub fn show(&mut self, ui: &mut Ui, title: &str, lines: &'a [SentenceLine], kit: &mut Kit) {
        // The words that open the list in hand, and the number of the last step at each depth.
        let (mut opening, mut numbers) = (title.to_owned(), Vec::<usize>::new());
        for line in lines {
            let is_counted = line.step.as_ref().is_some_and(|it| !it.is_note);
            numbers.resize(line.depth, 0);
            match numbers.last_mut() {
                Some(number) => *number += usize::from(is_counted),
                None => opening = line.to_string().trim_end_matches(':').to_owned(),
            }
            let marker = match numbers[..] {
                [number] if is_counted => format!("{number}."),
                _ => "•".to_owned(),
            };
            let row = ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
                ui.spacing_mut().interact_size.y = HEIGHT;
                ui.add_space(INDENT * line.depth.saturating_sub(1) as f32);
                match (&line.step, line.gap()) {
                    (None, Some(gap)) => {
                        ui.add_space(INDENT);
                        let words = if gap.name == "Or" { "Add a choice" } else { "Add a step" };
                        let outer = numbers.iter().rev().skip(1).rev().map(usize::to_string);
                        let name =
                            format!("{words}: {opening} {}", Vec::from_iter(outer).join("."));
                        offer(&addition(ui, words).accessible_name(name.trim_end()), gap, kit);
                    }
                    (step, _) => {
                        step.iter().for_each(|step| handle(ui, &marker, line, step));
                        ui.add_space(if step.is_none() && line.depth > 0 { INDENT } else { 0.0 });
                        sentence(ui, line, kit);
                    }
                }
            });
            let area = row.response.rect;
            // A line down from each step that it lies in shows how far that reaches.
            for outer in 1..line.depth {
                let x = area.left() + INDENT * outer as f32 - 10.0;
                ui.painter().vline(x, area.y_range().expand(1.0), (1.0, theme::CONTROL));
            }
            let area = area.with_min_x(area.min.x + INDENT * line.depth as f32);
            let target = line.step.as_ref().map(|it| &it.menu).or(line.gap());
            self.targets.extend(target.map(|menu| (area, menu)));
        }
    }

    /// Shows where the step that is being dragged would go, and moves it there once it is let go.
    pub fn follow_drag(&self, ui: &Ui, kit: &mut Kit) {
        let (Some(step), Some(pointer)) =
            (DragAndDrop::payload::<Menu>(ui.ctx()), ui.ctx().pointer_interact_pos())
        else {
            return;
        };
        let distance = |area: &Rect| (area.top() - pointer.y).abs();
        let nearest = self.targets.iter().min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        let page = ui.clip_rect();
        let Some((area, target)) = nearest.filter(|_| page.contains(pointer)) else { return };
        ui.painter().hline(area.left()..=ui.max_rect().right(), area.top(), (2.0, theme::GOLD));
        // The page follows a step that is held near its top or its foot.
        let inner = page.y_range().shrink(2.0 * HEIGHT);
        ui.scroll_with_delta(vec2(0.0, (inner.clamp(pointer.y) - pointer.y) / 4.0));
        ui.ctx().request_repaint();
        if ui.input(|input| input.pointer.any_released()) {
            kit.send(PageCommand::Move(Box::new([Menu::clone(&step), Menu::clone(target)])));
        }
    }
}

fn handle(ui: &mut Ui, marker: &str, line: &SentenceLine, step: &LineStep) {
    let (area, handle) = ui.allocate_exact_size(vec2(INDENT, HEIGHT), Sense::drag());
    handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Drag: {line}")));
    let is_held = handle.hovered() || handle.dragged();
    if is_held {
        ui.painter().rect_filled(area, 4, theme::CONTROL);
    }
    let (at, ink) =
        (area.right_center() - vec2(6.0, 0.0), if is_held { theme::GOLD } else { theme::FAINT });
    ui.painter().text(at, Align2::RIGHT_CENTER, marker, fonts::bold(TEXT - 1.0), ink);
    handle.on_hover_cursor(CursorIcon::Grab).dnd_set_drag_payload(step.menu.clone());
}

fn sentence(ui: &mut Ui, line: &SentenceLine, kit: &mut Kit) {
    let (whole, step) = (ui.available_rect_before_wrap(), line.step.as_ref());
    let words = ui.vertical(|ui| {
        ui.set_width(whole.width() - TOOLS);
        if let Some(own) = step.and_then(|it| it.prose.as_ref())
            && let Some(Typed::Text(text)) = &own.typed
            && let Some(typed) = prose(ui, &own.name, text)
        {
            kit.send(match step.filter(|it| it.is_note && typed.trim().is_empty()) {
                Some(note) => PageCommand::Remove(note.menu.clone().into()),
                None => PageCommand::Choose(own.choice_of(&Typed::Text(typed))),
            });
        }
        if !step.is_some_and(|it| it.is_note) {
            // What a step does is small print beside the designer's words for it.
            let size = if step.is_some_and(|it| it.prose.is_some()) { TEXT - 2.5 } else { TEXT };
            ui.horizontal_wrapped(|ui| menus(ui, line, size, kit));
        }
    });
    let is_lit = ui.rect_contains_pointer(Rect::from_min_max(
        whole.min,
        Pos2::new(whole.max.x, words.response.rect.max.y),
    ));
    let parts = line.words.iter().filter_map(|word| match word {
        SentencePart::More(parts) => Some(parts),
        _ => None,
    });
    let parts = Vec::from_iter(parts.flatten());
    if parts.is_empty() || step.is_some_and(|it| it.is_note) {
        ui.add_space(TOOLS / 2.0);
    } else {
        let button = tool(ui, "…", &format!("More about: {line}"), is_lit);
        let chosen = menu::more(&button.on_hover_text("Say more about this"), &parts, kit);
        chosen.into_iter().for_each(|it| kit.send(PageCommand::Choose(it)));
    }
    if let Some(step) = step
        && tool(ui, "✕", &format!("Remove: {line}"), is_lit)
            .on_hover_text("Remove this step")
            .clicked()
    {
        kit.send(PageCommand::Remove(step.menu.clone().into()));
    }
}

fn menus(ui: &mut Ui, line: &SentenceLine, size: f32, kit: &mut Kit) {
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    let plain = |ui: &mut Ui, text: &str| {
        // Word by word, as a label that wraps would not stay level with the menus beside it.
        for word in text.split_whitespace() {
            ui.add_space(if word.starts_with([',', '.', ';', ':', ')']) { -2.0 } else { 2.0 });
            ui.add(Label::new(RichText::new(word).size(size)).extend());
            ui.add_space(2.0);
        }
    };
    for word in &line.words {
        match word {
            SentencePart::Text(text) => plain(ui, text),
            SentencePart::Menu(menu) => {
                let label = if menu.label.is_empty() { "+" } else { &menu.label };
                let text = RichText::new(label).size(size).color(theme::SKY);
                let button = Button::new(text).frame_when_inactive(false);
                // Words that are longer than a line would otherwise widen the page.
                let is_long = label.len() as f32 * size * 0.5 > ui.max_rect().width();
                let button = if is_long {
                    button.wrap()
                } else {
                    button.wrap_mode(egui::TextWrapMode::Extend)
                };
                let button = ui.add(button).accessible_name(format!("{}: {label}", menu.name));
                // The gaps in this line show where one menu ends and the next begins.
                let (across, foot) =
                    (button.rect.x_range().shrink(2.0), button.rect.bottom() - 2.5);
                ui.painter().hline(across, foot, (1.0, theme::SKY.gamma_multiply(0.35)));
                offer(&button.on_hover_cursor(CursorIcon::PointingHand), menu, kit);
            }
            SentencePart::More(_) => {}
        }
    }
}

/// Has a button open a menu, whose choice is written at once.
pub fn offer(button: &Response, menu: &Menu, kit: &mut Kit) {
    let chosen = menu::open(button, menu, kit);
    chosen.into_iter().for_each(|it| kit.send(PageCommand::Choose(it)));
}

pub fn addition(ui: &mut Ui, words: &str) -> Response {
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    let text = RichText::new(format!("+ {words}")).size(13.0).color(theme::GREEN);
    let button = Button::new(text).frame_when_inactive(false);
    ui.horizontal(|ui| ui.add(button)).inner.accessible_name(words)
}

/// A small button that stays in the background until the pointer is near.
pub fn tool(ui: &mut Ui, symbol: &str, name: &str, is_lit: bool) -> Response {
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    let ink = if is_lit { theme::TEXT } else { theme::FAINT.gamma_multiply(0.5) };
    let button = Button::new(RichText::new(symbol).color(ink)).frame_when_inactive(false);
    ui.add_sized(vec2(TOOLS / 2.0, HEIGHT), button).accessible_name(name)
}

/// The designer's own words, which are typed where they stand. It gives them once that is over.
pub fn prose(ui: &mut Ui, name: &str, now: &str) -> Option<String> {
    widgets::settled(ui, &format!("{name}: {now}"), now.to_owned(), |ui, text| {
        let frame = Frame::new().fill(Color32::from_black_alpha(40)).corner_radius(4);
        let field = TextEdit::multiline(text).desired_rows(1).return_key(None).hint_text(name);
        let field =
            field.font(fonts::plain(TEXT)).frame(frame.inner_margin(Margin::symmetric(3, 2)));
        let field = ui.add(field.desired_width(f32::INFINITY));
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            field.surrender_focus();
        }
        field
    })
}
