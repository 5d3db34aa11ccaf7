//! What the last change to the rules does over many games, in brief.

use egui::{Label, RichText, Ui};
use tilewright::lab::{Comparison, Report};

use crate::model::{Command, Session, Tab};
use crate::ui::lab::{ADAPTED, RESCORED, VERDICTS};
use crate::ui::widgets::{counted, faint};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let run =
        session.experiments.run.as_ref().filter(|run| run.is_current && session.report().is_some());
    let Some(comparison) = run.and_then(|run| run.answer.findings.comparison()) else { return };
    let rescored = run.and_then(|run| run.rescored.as_ref()?.findings.comparison());
    let is_running = session.experiments.is_running();
    super::footer(ui, "verdict", |ui| {
        theme::card(theme::RAISED).inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            let deals = counted(comparison.games as usize, "deal");
            let title = format!("Over {deals}{} ›", if is_running { " so far" } else { "" });
            kit.on_click(ui.link(title).on_hover_text("Open the lab"), Command::Show(Tab::Lab));
            rescored.inspect(|rescored| answer(ui, RESCORED, rescored));
            answer(ui, ADAPTED, comparison);
            if let Some(note) = comparison.changed.first_answer() {
                ui.label(faint(note).size(12.0));
            }
            aims(ui, &comparison.changed);
        });
    });
}

fn answer(ui: &mut Ui, label: &str, comparison: &Comparison) {
    ui.label(faint(label).size(12.0));
    let headlines = comparison.headlines();
    if headlines.is_empty() {
        ui.label(faint("The bots are playing…"));
    }
    for headline in headlines {
        ui.add(Label::new(RichText::new(headline).size(13.0)));
    }
}

fn aims(ui: &mut Ui, report: &Report) {
    if report.aims.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (met, word, colour) in VERDICTS {
            let aims = report.aims.values().filter(|aim| aim.met == met);
            let sentences: Vec<_> = aims.map(|aim| aim.sentence.as_str()).collect();
            if !sentences.is_empty() {
                let text = RichText::new(format!("{} {word}", counted(sentences.len(), "aim")));
                ui.label(text.size(13.0).color(colour)).on_hover_text(sentences.join("\n"));
            }
        }
    });
}
