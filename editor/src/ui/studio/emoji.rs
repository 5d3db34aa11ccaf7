//! Picks an emoji by its name or its group.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, ScrollArea, Ui, Vec2};
use emojis::{Emoji, Group, UnicodeVersion};

use crate::ui::widgets::{self, faint};

const ACROSS: usize = 9;
const SIDE: f32 = 32.0;
/// Those that games use most come first.
const GROUPS: [Group; 8] = [
    Group::AnimalsAndNature,
    Group::Objects,
    Group::FoodAndDrink,
    Group::TravelAndPlaces,
    Group::Activities,
    Group::PeopleAndBody,
    Group::Symbols,
    Group::SmileysAndEmotion,
];

/// A button that opens the picker. It gives the emoji that was clicked.
pub fn picker(ui: &mut Ui, name: &str) -> Option<&'static str> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, menu) = MenuButton::new("Pick…").config(config).ui(ui, |ui| {
        ui.set_width(ACROSS as f32 * SIDE + 12.0);
        let id = ui.scope_id().with("search");
        let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        widgets::search(ui, &mut search, "Find an icon");
        let picked = grid(ui, &found(&search.to_lowercase()));
        ui.data_mut(|data| data.insert_temp(id, search));
        picked.inspect(|_| ui.close())
    });
    button.accessible_name(format!("Pick the {}", name.to_lowercase()));
    menu?.inner
}

fn found(search: &str) -> Vec<&'static Emoji> {
    let has = |emoji: &Emoji, word| {
        emoji.name().contains(word) || emoji.shortcodes().any(|it| it.contains(word))
    };
    let is_drawn = |emoji: &Emoji| emoji.unicode_version() <= UnicodeVersion::new(15, 1);
    let all = GROUPS.into_iter().flat_map(|group| group.emojis());
    all.filter(|it| is_drawn(it) && search.split_whitespace().all(|word| has(it, word))).collect()
}

fn grid(ui: &mut Ui, emojis: &[&'static Emoji]) -> Option<&'static str> {
    if emojis.is_empty() {
        ui.label(faint("No icon has that in its name."));
    }
    let mut picked = None;
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    ui.spacing_mut().button_padding = Vec2::ZERO;
    let area = ScrollArea::vertical()
        .max_height(7.0 * SIDE)
        .min_scrolled_height(7.0 * SIDE)
        .auto_shrink(false);
    area.show_rows(ui, SIDE, emojis.len().div_ceil(ACROSS), |ui, rows| {
        for row in emojis.chunks(ACROSS).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| {
                for emoji in row {
                    let button = Button::new(RichText::new(emoji.as_str()).size(20.0));
                    let button = ui.add_sized([SIDE; 2], button).accessible_name(emoji.name());
                    if button.on_hover_text(emoji.name()).clicked() {
                        picked = Some(emoji.as_str());
                    }
                }
            });
        }
    });
    picked
}
