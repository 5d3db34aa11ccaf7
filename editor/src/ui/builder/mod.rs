//! The rule builder: a sentence of menus above the table, which lights up what the rule finds.

pub mod menu;
mod starts;

use egui::{Align, Button, Label, Layout, Panel, RichText, ScrollArea, TextEdit, Ui, vec2};
use tilewright::Result;
use tilewright::builder::{DraftKind, Menu, SentencePart};

use super::side::Spotlight;
use super::widgets::{bold, counted, faint, primary};
use super::{Kit, theme};
use crate::model::{BuilderCommand, DraftPreview, Session};
pub use starts::{show as gallery, winner};

const INDENT: f32 = 22.0;

#[derive(Default)]
pub struct SentenceEditor {
    /// The title, while it is being typed.
    name: Option<String>,
}

/// The score entries that the draft awards.
pub fn matches(session: &Session, trial: &DraftPreview) -> Spotlight {
    let entries = session.scene().sheet.entries.iter().enumerate();
    entries.filter(|(_, entry)| trial.draft.awards(entry)).map(|(index, _)| index).collect()
}

impl SentenceEditor {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, trial: &DraftPreview, kit: &mut Kit) {
        let tallest = ui.available_height() * 0.35;
        Panel::top("builder").frame(theme::bar(theme::SIDE)).show(ui, |ui| {
            self.heading(ui, trial, kit);
            let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest);
            area.auto_shrink([false, true]).show(ui, |ui| lines(ui, trial, kit));
            let text = trial.draft.text().replace('\n', " ");
            ui.add(Label::new(RichText::new(text).color(theme::GOLD)).wrap());
            ui.horizontal(|ui| footnote(ui, session, trial, kit));
        });
    }

    fn heading(&mut self, ui: &mut Ui, trial: &DraftPreview, kit: &mut Kit) {
        let (size, layout) =
            (vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center));
        ui.allocate_ui_with_layout(size, layout, |ui| {
            let (what, gallery) = match trial.draft.kind() {
                DraftKind::Rule => ("rule", BuilderCommand::Open),
                DraftKind::Card => ("card", BuilderCommand::Open),
                DraftKind::Effect => (
                    "effect",
                    BuilderCommand::OpenEffects(trial.draft.carrier().map(str::to_owned)),
                ),
            };
            let keep = ui.add(primary(&format!("Keep this {what}")));
            kit.on_click(ui.button("Cancel"), BuilderCommand::Close);
            if trial.draft.removal().is_some() {
                kit.on_click(ui.button("Take it out of the game"), BuilderCommand::Remove);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                kit.on_click(ui.button("‹ Gallery"), gallery);
                if trial.draft.carrier().is_some() {
                    ui.label(bold(trial.draft.name(), 16.0));
                    return;
                }
                let mut name = self.name.take().unwrap_or_else(|| trial.draft.name().to_owned());
                let field = TextEdit::singleline(&mut name).margin(vec2(6.0, 4.0));
                let field = ui.add(field.desired_width(220.0)).accessible_name("Title");
                if field.has_focus() {
                    self.name = Some(name);
                } else if name != trial.draft.name() {
                    kit.send(BuilderCommand::Rename(name));
                }
            });
            // A title that was being typed is taken in first.
            kit.on_click(keep, BuilderCommand::Keep);
        });
    }
}

fn lines(ui: &mut Ui, trial: &DraftPreview, kit: &mut Kit) {
    ui.spacing_mut().interact_size.y = menu::HEIGHT;
    for line in &trial.sentence {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.add_space(INDENT * line.depth as f32);
            for word in &line.words {
                let chosen = match word {
                    // After a button, a lone stop would look like a speck.
                    SentencePart::Text(text) if matches!(&**text, "." | ":") => None,
                    SentencePart::Text(text) => {
                        ui.label(RichText::new(text).size(15.0));
                        None
                    }
                    SentencePart::Menu(it) => menu::show(ui, it, kit),
                    SentencePart::More(parts) => {
                        menu::more(&more_button(ui, parts), &Vec::from_iter(parts), kit)
                    }
                };
                chosen.into_iter().for_each(|it| kit.send(BuilderCommand::Choose(it)));
            }
        });
    }
}

fn more_button(ui: &mut Ui, parts: &[(String, Vec<Menu>)]) -> egui::Response {
    let button = Button::new(RichText::new("+ more").color(theme::SKY)).frame_when_inactive(false);
    let name = format!("More about {}", parts.last().map_or("", |(words, _)| words));
    let button = ui.add(button.min_size(vec2(22.0, menu::HEIGHT))).accessible_name(name);
    button.on_hover_text("Say more about this")
}

/// Says which table this is, and what the rule finds on it.
fn footnote(ui: &mut Ui, session: &Session, trial: &DraftPreview, kit: &mut Kit) {
    if let Some(search) = &trial.search {
        return moment(ui, trial, &search.found, kit);
    }
    let table = if trial.sample.is_some() { "this sample game" } else { "your game" };
    ui.label(faint(match (matches(session, trial).len(), trial.draft.kind() == DraftKind::Card) {
        (0, false) => format!("It scores nothing in {table}."),
        (0, true) => format!("Nobody meets it in {table}."),
        (1, false) => format!("It scores once in {table}."),
        (found, false) => format!("It scores {} in {table}.", counted(found, "time")),
        (found, true) => format!("{} can have it in {table}.", counted(found, "player")),
    }));
    let other = if trial.sample.is_some() { "Another sample" } else { "Try a sample game" };
    kit.on_click(ui.add(Button::new(other).small()), BuilderCommand::Sample(true));
    if trial.sample.is_some() {
        kit.on_click(ui.add(Button::new("Show my game").small()), BuilderCommand::Sample(false));
    }
}

/// Says whether an effect was seen to happen, and steps through the game in which it was.
fn moment(ui: &mut Ui, trial: &DraftPreview, found: &Result<Option<bool>>, kit: &mut Kit) {
    let words = match found {
        Ok(Some(true)) => faint("Below, it happens in a sample game. You play every seat."),
        Ok(Some(false)) => faint("It happened in the sample games, but had nothing to act on."),
        Ok(None) => faint("It never happened in the sample games. Try another moment."),
        Err(problem) => {
            let words = format!("⚠ A sample game could not go on with this: {}", problem.message());
            return drop(ui.add(Label::new(faint(words).color(theme::RED)).truncate()));
        }
    };
    ui.label(words);
    let (position, small) = (trial.game.position(), |text| Button::new(text).small());
    kit.on_click(ui.add(small("Try it again")), BuilderCommand::Sample(true));
    let back = ui.add_enabled(position > 0, small("‹ Just before"));
    kit.on_click(back, BuilderCommand::GoTo(position.saturating_sub(1)));
    let on = ui.add_enabled(position < trial.game.length(), small("Just after ›"));
    kit.on_click(on, BuilderCommand::GoTo(position + 1));
}
