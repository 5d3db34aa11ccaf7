//! The options of printing, beside a preview of each sheet.

use egui::{Button, Color32, ComboBox, DragValue, Rect, Sense, Ui, Vec2};
use tilewright::Result;
use tilewright::print::{Page, Paper};

use super::Kit;
use super::widgets::{self, counted, faint};
use crate::model::{Printing, Product, Session};

const PREVIEW_WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct PrintPreview {
    /// The pages, and the options that they were laid out for.
    pages: Option<(Printing, Result<Vec<Page>>)>,
    page: usize,
}

impl PrintPreview {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, printing: &mut Printing, kit: &mut Kit) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut printing.product, Product::Pdf, "Sheets to cut out");
            ui.selectable_value(&mut printing.product, Product::Images, "Images for a print shop");
            ui.selectable_value(&mut printing.product, Product::Tabletop, "Tabletop Simulator");
        });
        ui.separator();
        ui.horizontal_top(|ui| {
            if printing.product == Product::Pdf {
                ui.vertical(|ui| self.preview(ui, session, printing, kit));
            }
            ui.vertical(|ui| options(ui, session, printing));
        });
    }

    fn preview(&mut self, ui: &mut Ui, session: &Session, printing: &Printing, kit: &mut Kit) {
        ui.set_width(PREVIEW_WIDTH + 10.0);
        self.pages.take_if(|(laid_out, _)| laid_out != printing);
        let lay_out =
            || (printing.clone(), session.deck(printing).and_then(|it| it.pages(&printing.setup)));
        let pages = match &self.pages.get_or_insert_with(lay_out).1 {
            Ok(pages) => pages,
            Err(problem) => return widgets::problem(ui, problem),
        };
        self.page = self.page.min(pages.len().saturating_sub(1));
        let Some(page) = pages.get(self.page) else {
            ui.label(faint("There is no card or tile to cut out."));
            return;
        };
        let paper = Vec2::from(printing.setup.paper.size());
        let scale = PREVIEW_WIDTH / paper.x;
        let (sheet, _) = ui.allocate_exact_size(paper * scale, Sense::hover());
        ui.painter().rect_filled(sheet, 2, Color32::WHITE);
        for (picture, corner) in &page.faces {
            let area = Rect::from_min_size(
                sheet.min + Vec2::from(corner) * scale,
                Vec2::from(page.size) * scale,
            );
            kit.gallery.paint(ui.painter(), picture, area);
        }
        ui.horizontal(|ui| {
            let back =
                ui.add_enabled(self.page > 0, Button::new("‹")).accessible_name("The sheet before");
            ui.label(format!("Sheet {} of {}", self.page + 1, pages.len()));
            let next = ui
                .add_enabled(self.page + 1 < pages.len(), Button::new("›"))
                .accessible_name("The next sheet");
            self.page = self.page + usize::from(next.clicked()) - usize::from(back.clicked());
        });
    }
}

fn options(ui: &mut Ui, session: &Session, printing: &mut Printing) {
    let (is_pdf, history) = (printing.product == Product::Pdf, &session.history);
    let words = |players| format!("For {}", counted(players, "player"));
    let menu = ComboBox::from_id_salt("players").selected_text(words(printing.players)).show_ui(
        ui,
        |ui| {
            for players in session.game().ruleset().players() {
                ui.selectable_value(&mut printing.players, players, words(players));
            }
        },
    );
    menu.response.accessible_name("How many players");
    let words =
        |since: Option<u32>| match history.versions.iter().find(|it| Some(it.number) == since) {
            Some(version) => format!("What has changed since {}", version.title()),
            None => "Everything".to_owned(),
        };
    let menu = ComboBox::from_id_salt("since")
        .selected_text(words(printing.since))
        .truncate()
        .show_ui(ui, |ui| {
            for since in [None].into_iter().chain(history.notable().map(|it| Some(it.number))) {
                ui.selectable_value(&mut printing.since, since, words(since));
            }
        });
    menu.response.accessible_name("What to print");
    if printing.product == Product::Tabletop {
        return;
    }
    let setup = &mut printing.setup;
    if is_pdf {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut setup.paper, Paper::A4, "A4");
            ui.selectable_value(&mut setup.paper, Paper::Letter, "Letter");
        });
        ui.checkbox(&mut printing.with_rules, "The rules, a player aid and a score pad");
    }
    ui.checkbox(&mut setup.backs, "Backs, for printing on both sides");
    for (name, length) in [
        ("Width of cards that have no size", &mut setup.card_width),
        ("Width of tiles", &mut setup.tile_width),
        ("Bleed", &mut setup.bleed),
    ] {
        ui.horizontal(|ui| {
            let field = ui.add(DragValue::new(length).speed(0.1).suffix(" mm"));
            field.labelled_by(ui.label(name).id);
        });
    }
    if is_pdf {
        ui.label(faint(format!("Each sheet is stamped “{}”.", history.stamp)));
    }
}
