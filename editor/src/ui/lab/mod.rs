//! The lab: what to play, and what the games show so far.

mod charts;
mod figures;

use egui::{Button, ComboBox, Panel, ProgressBar, RichText, Ui};
use tilewright::bots::Bot;

use super::widgets::{self, counted, faint, primary, section};
use super::{Kit, theme};
use crate::model::{Experiments, Lab, Run};

const GAMES: [u64; 5] = [200, 1_000, 5_000, 20_000, 100_000];

pub fn show(ui: &mut Ui, lab: &Experiments, kit: &mut Kit) {
    Panel::top("lab").frame(theme::bar(theme::SIDE)).show(ui, |ui| {
        ui.horizontal(|ui| {
            choices(ui, lab, kit);
            ui.separator();
            buttons(ui, lab, kit);
        });
    });
    widgets::page(ui, 1180.0, |ui| {
        if let Some(problem) = &lab.problem {
            section(ui, "These games cannot be played", |ui| widgets::problem(ui, problem));
        }
        match &lab.run {
            Some(run) => findings(ui, run, kit),
            None => section(ui, "Is it fair? How long is it? Is any card useless?", |ui| {
                ui.label("Have bots play many games, and the answers appear here as they finish.");
                ui.label(faint("With “Compare on save”, each change to the rules is played against the rules before it, on the same deals."));
            }),
        }
    });
}

fn choices(ui: &mut Ui, lab: &Experiments, kit: &mut Kit) {
    let games = |games: u64| counted(games as usize, "game");
    let menu = ComboBox::from_id_salt("games").selected_text(games(lab.games)).show_ui(ui, |ui| {
        for count in GAMES {
            kit.on_click(ui.selectable_label(count == lab.games, games(count)), Lab::Games(count));
        }
    });
    menu.response.accessible_name("How many games");
    let bots = |bot: Bot| format!("{bot} bots");
    let menu = ComboBox::from_id_salt("bots").selected_text(bots(lab.bot)).show_ui(ui, |ui| {
        for bot in Bot::ALL {
            kit.on_click(ui.selectable_label(bot == lab.bot, bots(bot)), Lab::Bot(bot));
        }
    });
    menu.response
        .accessible_name("Which bots")
        .on_hover_text("From the quickest to the strongest: random, greedy, mcts.");
    let mut on = lab.compares_on_save;
    if ui.checkbox(&mut on, "Compare on save").changed() {
        kit.send(Lab::CompareOnSave(on));
    }
}

fn buttons(ui: &mut Ui, lab: &Experiments, kit: &mut Kit) {
    kit.on_click(ui.add(primary("Play the games")), Lab::Simulate);
    let compare =
        ui.add_enabled(lab.earlier.is_some(), Button::new("Compare with the rules before"));
    kit.on_click(compare.on_disabled_hover_text("Change a rule first."), Lab::Compare);
    if let Some(report) =
        lab.run.as_ref().map(|run| run.findings.report()).filter(|_| lab.is_running())
    {
        kit.on_click(ui.button("Stop"), Lab::Stop);
        let bar = ProgressBar::new(report.games as f32 / report.plan.games as f32);
        ui.add(bar.text(format!("{} of {}", report.games, report.plan.games)));
    }
}

fn findings(ui: &mut Ui, run: &Run, kit: &mut Kit) {
    let title = if run.findings.comparison().is_some() {
        "What the change does"
    } else {
        "What the games show"
    };
    section(ui, title, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (index, sentence) in run.findings.summary().iter().enumerate() {
            ui.label(if index == 0 { faint(sentence) } else { RichText::new(sentence) });
        }
    });
    let report = run.findings.report();
    if let Some(failure) = &report.failure {
        kit.on_click(
            ui.button("Open the game in which a rule failed"),
            Lab::Open(failure.deal.clone()),
        );
    }
    if report.games > report.failed {
        charts::show(ui, run, kit);
        figures::show(ui, run, kit);
    }
}
