//! The lab: what to play, and what the games show so far.

mod advice;
mod aims;
mod charts;
mod exploration;
mod figures;
mod intervals;

use egui::{Button, CollapsingHeader, ComboBox, Panel, ProgressBar, Ui};
use tilewright::bots::Bot;
use tilewright::lab::{Findings, Progress};

pub use self::aims::VERDICTS;
pub use self::figures::kept;
use super::widgets::{self, counted, faint, primary, section};
use super::{Kit, theme};
use crate::model::{AimCommand, Experiments, Lab, LabRun, PlayerLevel, Session};

/// The names of a comparison's two answers.
pub const RESCORED: &str = "The same games, scored under the new rules";
pub const ADAPTED: &str = "Players who adapt";

const GAMES: [u64; 5] = [200, 1_000, 5_000, 20_000, 100_000];

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let (lab, history) = (&session.experiments, &session.history);
    Panel::top("lab").frame(theme::bar(theme::SIDE)).show(ui, |ui| {
        ui.horizontal(|ui| {
            choices(ui, lab, kit);
            ui.separator();
            buttons(ui, lab, kit);
        });
        ui.horizontal(|ui| {
            comparison(ui, lab, kit);
            ui.separator();
            let aims = ui.add(Button::new("Aims").selected(lab.aims.is_shown));
            let aims = aims.on_hover_text("Say how long, how fair or how close it should be.");
            kit.on_click(aims, AimCommand::Show(!lab.aims.is_shown));
        });
    });
    widgets::page(ui, 1180.0, |ui| {
        if let Some(problem) = &lab.problem {
            section(ui, "These games cannot be played", |ui| widgets::problem(ui, problem));
        }
        if lab.aims.is_shown {
            let run = lab.run.as_ref().filter(|run| run.is_current);
            aims::show(ui, &lab.aims, run.map(|run| run.answer.findings.report()), kit);
        }
        lab.exploration.iter().for_each(|it| exploration::show(ui, it, kit));
        let earlier =
            Vec::from_iter(history.today.into_iter().flat_map(|it| history.results_of(it)));
        lab.advice.iter().for_each(|run| advice::show(ui, run, kit));
        match &lab.run {
            Some(run) => findings(ui, run, kit),
            None if lab.advice.is_some() || lab.exploration.is_some() => {}
            None if !earlier.is_empty() => {
                section(ui, "What the games have shown of these rules", |ui| {
                    for result in earlier {
                        ui.separator();
                        kept(ui, result);
                    }
                });
            }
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
    let levels =
        PlayerLevel::ALL.into_iter().filter_map(|it| Some((it.bot()?, format!("{}s", it.name()))));
    let own = [(Bot::Trained, "Trained bots".to_owned()), (Bot::Random, "Random bots".to_owned())];
    let bots = Vec::from_iter(own.into_iter().chain(levels));
    let shown = bots.iter().find(|(bot, _)| *bot == lab.bot).map_or("Other bots", |it| &it.1);
    let menu = ComboBox::from_id_salt("bots").selected_text(shown).show_ui(ui, |ui| {
        for (bot, name) in &bots {
            kit.on_click(ui.selectable_label(*bot == lab.bot, name), Lab::Bot(*bot));
        }
    });
    menu.response.accessible_name("Which bots").on_hover_text("Trained bots first learn the game by playing it. Normal and hard ones search further, and take far longer.");
    let mut on = lab.compares_on_save;
    if ui.checkbox(&mut on, "Compare on save").changed() {
        kit.send(Lab::CompareOnSave(on));
    }
}

fn comparison(ui: &mut Ui, lab: &Experiments, kit: &mut Kit) {
    let sides = lab.sides();
    let menus =
        [("From", "The base", Lab::Base as fn(_) -> _), ("to", "The changed rules", Lab::Changed)];
    for ((word, name, command), (shown, chosen)) in menus.into_iter().zip(&sides) {
        ui.label(word);
        let menu =
            ComboBox::from_id_salt(name).selected_text(shown).width(300.0).height(420.0).truncate();
        let menu = menu.show_ui(ui, |ui| {
            for (name, contender) in &lab.contenders {
                kit.on_click(
                    ui.selectable_label(contender == chosen, name),
                    command(contender.clone()),
                );
            }
        });
        menu.response.accessible_name(name);
    }
    let compare = ui.add_enabled(sides[0].1 != sides[1].1, Button::new("Compare"));
    kit.on_click(compare.on_hover_text("Plays the same deals under both."), Lab::Compare);
}

fn buttons(ui: &mut Ui, lab: &Experiments, kit: &mut Kit) {
    kit.on_click(ui.add(primary("What should I change?")), Lab::Advise);
    kit.on_click(ui.button("Play the games"), Lab::Simulate);
    ui.menu_button("Ask a question", |ui| {
        let questions = [
            ("Which card is too strong, and which is dead?", Lab::Strength),
            ("Is there one best strategy?", Lab::Strategies),
            ("How does it play with each number of players?", Lab::EveryPlayerCount),
        ];
        for (question, command) in questions {
            kit.on_click(ui.button(question), command);
        }
    });
    if !lab.is_running() {
        return;
    }
    kit.on_click(ui.button("Stop"), Lab::Stop);
    if let Some(share) = lab.progress().find_map(Progress::learnt) {
        ui.add(ProgressBar::new(share as f32).text("The bots are learning the game"));
    } else if let Some(run) = lab.run.as_ref().filter(|run| run.is_running()) {
        let reports = || run.answer.findings.by_players().iter().map(Findings::report);
        let played: u64 = reports().map(|report| report.games).sum();
        let planned = run.fewest.unwrap_or_else(|| reports().map(|report| report.plan.games).sum());
        if played > planned {
            ui.label(faint(format!("{played} played, going on until it is clear")));
            return;
        }
        let bar = ProgressBar::new(played as f32 / planned as f32);
        ui.add(bar.text(format!("{played} of {planned}")));
    } else {
        let played: u64 = lab.progress().map(Progress::played).sum();
        ui.label(faint(format!("{} played", counted(played as usize, "game"))));
    }
}

fn findings(ui: &mut Ui, run: &LabRun, kit: &mut Kit) {
    let findings = &run.answer.findings;
    if let Some([base, changed]) = &run.sides {
        ui.label(widgets::bold(format!("{base}  →  {changed}"), 16.0));
    }
    match &run.rescored {
        None => summary(ui, "What the games show", findings),
        Some(rescored) => ui.columns_const(|[left, right]| {
            summary(left, RESCORED, &rescored.findings);
            summary(right, ADAPTED, findings);
        }),
    }
    let mut failures = findings.by_players().iter().filter_map(|it| it.report().failure.as_ref());
    if let Some(failure) = failures.find(|failure| failure.is_repeatable) {
        kit.on_click(
            ui.button("Open the game in which a rule failed"),
            Lab::Open(failure.deal.clone()),
        );
    }
    if findings.has_figures() {
        if !intervals::show(ui, findings) {
            charts::show(ui, run, kit);
        }
        figures::show(ui, run, kit);
    }
}

fn summary(ui: &mut Ui, title: &str, findings: &Findings) {
    section(ui, title, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for sentence in findings.summary() {
            ui.label(sentence);
        }
        let played = findings.played();
        ui.label(faint(played.strip_prefix(&format!("{title}. ")).unwrap_or(played)));
        if !findings.notes().is_empty() {
            CollapsingHeader::new("More findings").id_salt(title).show(ui, |ui| {
                for sentence in findings.notes() {
                    ui.label(sentence);
                }
            });
        }
    });
}
