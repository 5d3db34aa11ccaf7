//! The gallery of rules to start from.

use egui::{Align, Label, Layout, RichText, Ui};
use tilewright::builder::{RuleTemplate, TemplateSource};

use crate::model::{BuilderCommand, GalleryTopic, Session, TemplateGallery};
use crate::ui::widgets::{self, bold, faint, hotspot};
use crate::ui::{Kit, theme};

const COLUMNS: usize = 3;

pub fn show(ui: &mut Ui, session: &Session, gallery: &TemplateGallery, kit: &mut Kit) {
    let card_name = |id: &str| session.workbench.catalogue.get(id).map(|it| it.name.clone());
    let (starts, (title, own)) = (
        &gallery.starts,
        match &gallery.topic {
            GalleryTopic::Scoring => {
                ("Change the scoring".to_owned(), "Change one of this game's own")
            }
            GalleryTopic::Effects(None) => {
                ("Change what happens".to_owned(), "Change one of this game's own")
            }
            GalleryTopic::Effects(Some(id)) => (
                format!("What “{}” does", card_name(id).unwrap_or_default()),
                "Change what it does now",
            ),
        },
    );
    let shelves = [
        (TemplateSource::Blank, "Start from nothing"),
        (TemplateSource::Game, own),
        (TemplateSource::Example, "Start from an example"),
    ];
    widgets::page(ui, 900.0, |ui| {
        ui.horizontal(|ui| {
            ui.label(bold(&title, 22.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                kit.on_click(ui.button("Back to the game"), BuilderCommand::Close);
            });
        });
        ui.label(faint("Choose where to start. Nothing changes until you keep it."));
        match gallery.topic {
            GalleryTopic::Scoring => winner(ui, session, kit),
            GalleryTopic::Effects(None) => {
                ui.label(faint(
                    "To have one card or tile do something, choose it under Components.",
                ));
            }
            GalleryTopic::Effects(Some(_)) => {}
        }
        for (origin, title) in shelves {
            let shelf: Vec<_> =
                starts.iter().enumerate().filter(|(_, it)| it.origin == origin).collect();
            if !shelf.is_empty() {
                ui.add_space(10.0);
                ui.label(bold(title, 16.0));
            }
            for row in shelf.chunks(COLUMNS) {
                ui.columns(COLUMNS, |columns| {
                    columns
                        .iter_mut()
                        .zip(row)
                        .for_each(|(ui, &(index, it))| card(ui, index, it, kit));
                });
            }
        }
    });
}

pub fn winner(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let lowest_wins = session.game().ruleset().sign_of_points() < 0;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for (is_lowest, label) in
            [(false, "The highest total wins"), (true, "The lowest total wins")]
        {
            if ui.radio(is_lowest == lowest_wins, label).clicked() && is_lowest != lowest_wins {
                kit.send(BuilderCommand::LowestWins(is_lowest));
            }
        }
    });
}

fn card(ui: &mut Ui, index: usize, start: &RuleTemplate, kit: &mut Kit) {
    let frame = theme::card(theme::SIDE).show(ui, |ui| {
        ui.set_min_size(egui::vec2(ui.available_width(), 56.0));
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.label(bold(&start.name, 14.0));
            ui.add(Label::new(RichText::new(&start.text).size(13.0).color(theme::FAINT)).wrap());
        });
    });
    let (rect, name) = (frame.response.rect, format!("Start from {}", start.name));
    let button = hotspot(ui, rect, ("start", index), &name, true);
    if button.hovered() || button.has_focus() {
        ui.painter().rect_stroke(rect, 10, (2.0, theme::GOLD), egui::StrokeKind::Inside);
    }
    if button.clicked() {
        kit.send(BuilderCommand::Start(start.clone()));
    }
}
