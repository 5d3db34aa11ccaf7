//! The kept versions by time, and what can be done with the one that is selected.

use egui::{Button, CentralPanel, Label, Panel, RichText, ScrollArea, Sense, Ui};
use tilewright::versions::{SavedGame, Version};

use super::widgets::{self, bold, counted, faint, primary};
use super::{Kit, theme};
use crate::model::{Command, ComparedRules, FileTask, Lab, Printing, Session, Versioning};

/// How many more are listed at each click.
const PAGE: usize = 40;
const MOST_CHANGES: usize = 4;

#[derive(Default)]
pub struct VersionsPage {
    name: String,
    other_name: String,
    only_named: bool,
    more_pages: usize,
}

impl VersionsPage {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let side = Panel::right("version").exact_size(430.0).resizable(false);
        side.frame(theme::bar(theme::SIDE)).show(ui, |ui| self.selected(ui, session, kit));
        CentralPanel::no_frame()
            .show(ui, |ui| widgets::page(ui, 760.0, |ui| self.list(ui, session, kit)));
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        widgets::section(ui, "Every change to the rules is kept", |ui| {
            ui.label(faint(
                "Name a version to keep it for good, and to compare later ones with it.",
            ));
            if let Some(name) = widgets::entry(ui, &mut self.name, "Name today's rules", "Keep") {
                kit.send(Versioning::KeepAs(name));
            }
            ui.checkbox(&mut self.only_named, "Show only named and played ones");
        });
        let history = &session.history;
        let games = |version: &Version| {
            Vec::from_iter(history.played.iter().filter(|game| game.version == version.number))
        };
        let only_named = self.only_named;
        let is_listed = |it: &&Version| !only_named || it.name.is_some() || !games(it).is_empty();
        let mut listed = history.versions.iter().rev().filter(is_listed);
        for version in listed.by_ref().take(PAGE * (1 + self.more_pages)) {
            widgets::steady(ui, ("version", version.number), |ui| {
                entry(ui, session, version, &games(version), kit);
            });
        }
        if listed.next().is_some() && ui.button("Show older ones").clicked() {
            self.more_pages += 1;
        }
    }

    fn selected(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let history = &session.history;
        let find = |number| history.versions.iter().rfind(|version| version.number == number);
        let selected =
            history.selected.as_ref().and_then(|(number, since)| Some((find(*number)?, since)));
        let Some((version, since)) = selected else {
            ui.label(faint("Click a version to compare with it, or to go back to it."));
            return;
        };
        let number = version.number;
        ui.label(bold(version.title(), 18.0));
        ui.label(faint(version.when()));
        if let Some(name) = widgets::entry(ui, &mut self.other_name, "Name this version", "Name it")
        {
            kit.send(Versioning::Name(number, name));
        }
        ui.add_space(4.0);
        let differs = since.is_ok()
            && (history.today != Some(number) || session.broken().is_some())
            || since.as_ref().is_ok_and(|it| !it.is_empty());
        ui.add_enabled_ui(differs, |ui| {
            ui.horizontal_wrapped(|ui| {
                kit.on_click(
                    ui.add(primary("Compare with today's")),
                    Lab::CompareWith(ComparedRules::Version(number)),
                );
                let back =
                    ui.button("Go back to it").on_hover_text("Today's rules stay in this list.");
                kit.on_click(back, Versioning::GoBack(number));
                let printing =
                    Printing { since: Some(number), ..Printing::of(session.game().ruleset()) };
                kit.on_click(
                    ui.add(Button::new("Print what has changed…")),
                    Command::Ask(Some(FileTask::Print(printing))),
                );
            });
        });
        ui.separator();
        ui.label(bold("Since then", 14.0));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match since {
            Err(problem) => widgets::problem(ui, problem),
            Ok(changes) if changes.is_empty() => {
                _ = ui.label(faint("Nothing that players would notice has changed."));
            }
            Ok(changes) => changes.iter().for_each(|change| _ = ui.label(format!("• {change}"))),
        });
    }
}

fn entry(ui: &mut Ui, session: &Session, version: &Version, games: &[&SavedGame], kit: &mut Kit) {
    let history = &session.history;
    let is_selected = history.selected.as_ref().is_some_and(|(it, _)| *it == version.number);
    let edge = (1.5, if is_selected { theme::GOLD } else { theme::SIDE });
    let whole = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
        theme::card(theme::SIDE).stroke(edge).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.horizontal(|ui| {
                let ink = if version.name.is_some() { theme::GOLD } else { theme::TEXT };
                let title = ui.link(bold(version.title(), 15.0).color(ink));
                kit.on_click(title, Versioning::Select(version.number));
                ui.label(faint(version.when()));
                if history.today == Some(version.number) {
                    ui.label(faint("on the table").color(theme::GREEN));
                }
            });
            changes(ui, version);
            games.iter().for_each(|game| played(ui, game, history.figures_of(game), kit));
            history.results_of(version.number).for_each(|result| super::lab::kept(ui, result));
        });
    });
    kit.on_click(whole.response, Versioning::Select(version.number));
}

fn changes(ui: &mut Ui, version: &Version) {
    for change in version.changes.iter().take(MOST_CHANGES) {
        ui.add(Label::new(RichText::new(change).size(13.0)).wrap());
    }
    match version.changes.len() {
        0 if version.number == 1 => _ = ui.label(faint("The first that was kept.")),
        0 => _ = ui.label(faint("Nothing that players would notice.")),
        1..=MOST_CHANGES => {}
        count => {
            let more =
                ui.label(faint(format!("and {}", counted(count - MOST_CHANGES, "more change"))));
            more.on_hover_text(version.changes[MOST_CHANGES..].join("\n"));
        }
    }
}

fn played(ui: &mut Ui, game: &SavedGame, figures: Option<&String>, kit: &mut Kit) {
    let players = Vec::from_iter(game.players.iter().map(|player| player.name.as_str()));
    let so_far = || format!("{}: {}", players.join(", "), counted(game.actions, "action"));
    let mut words = format!("🎲 {}", figures.cloned().unwrap_or_else(so_far));
    if game.moves_by_hand > 0 {
        words += &format!(", {} by hand", game.moves_by_hand);
    }
    let link = ui.link(RichText::new(words).size(13.0)).on_hover_text("Open this game");
    kit.on_click(link, Command::Open(game.path.clone()));
    for note in &game.notes {
        ui.label(
            RichText::new(format!("💬 {}: {}", note.author, note.text))
                .size(13.0)
                .color(theme::SKY),
        );
    }
}
