//! The options of printing, beside a preview of each sheet.

use egui::{Button, Color32, ComboBox, DragValue, PopupCloseBehavior, Rect, Sense, Ui, Vec2};
use tilewright::Result;
use tilewright::print::{Backs, Deck, Page, Paper, Printable};

use super::Kit;
use super::widgets::{self, counted, faint};
use crate::model::{Printing, Product, Session};

const PREVIEW_WIDTH: f32 = 200.0;

#[derive(Default)]
pub struct PrintPreview {
    /// The pages, and the options that they were laid out for.
    pages: Option<(Printing, Result<Vec<Page>>)>,
    page: usize,
    /// What can be chosen, and the number of players that it was listed for.
    printables: Option<(usize, Vec<Printable>)>,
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
            ui.vertical(|ui| {
                contents(ui, session, printing);
                self.choose(ui, session, printing);
                options(ui, session, printing);
            });
        });
    }

    fn choose(&mut self, ui: &mut Ui, session: &Session, printing: &mut Printing) {
        self.printables.take_if(|(players, _)| *players != printing.players);
        let (_, printables) = self.printables.get_or_insert_with(|| {
            let deck = Deck::new(session.game().ruleset(), printing.players);
            (printing.players, deck.map(|it| it.printables()).unwrap_or_default())
        });
        let only = &mut printing.only;
        only.retain(|id| printables.iter().any(|it| it.id == *id));
        let chosen = printables.iter().filter(|it| only.contains(&it.id));
        let words = match Vec::from_iter(chosen.map(|it| it.name.as_str())).join(", ") {
            names if names.is_empty() => "All cards and tiles".to_owned(),
            names => format!("Only {names}"),
        };
        let menu = ComboBox::from_id_salt("only").selected_text(words).truncate();
        let menu = menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            if ui.selectable_label(only.is_empty(), "All cards and tiles").clicked() {
                only.clear();
                ui.close();
            }
            for alike in printables.chunk_by(|a, b| a.is_pile == b.is_pile) {
                ui.label(faint(if alike[0].is_pile { "Only these piles" } else { "Only these" }));
                for Printable { id, name, .. } in alike {
                    let mut is_chosen = only.contains(id);
                    if ui.checkbox(&mut is_chosen, name).changed() {
                        only.retain(|it| it != id);
                        only.extend(is_chosen.then(|| id.clone()));
                    }
                }
            }
        });
        menu.response.accessible_name("Which cards to print");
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
        let on_screen = |[x, y, width, height]: [f32; 4]| {
            Rect::from_min_size(
                sheet.min + Vec2::new(x, y) * scale,
                Vec2::new(width, height) * scale,
            )
        };
        for cutout in &page.cutouts {
            kit.gallery.paint(ui.painter(), &cutout.picture, on_screen(cutout.area));
        }
        for &mark in &page.marks {
            ui.painter().rect_filled(on_screen(mark).expand(0.25), 0, Color32::GRAY);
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

fn contents(ui: &mut Ui, session: &Session, printing: &mut Printing) {
    let history = &session.history;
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
            None => "Changed or not".to_owned(),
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
}

fn options(ui: &mut Ui, session: &Session, printing: &mut Printing) {
    let (is_pdf, history) = (printing.product == Product::Pdf, &session.history);
    if printing.product == Product::Tabletop {
        return;
    }
    let setup = &mut printing.setup;
    if is_pdf {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut setup.paper, Paper::A4, "A4");
            ui.selectable_value(&mut setup.paper, Paper::Letter, "Letter");
            ui.selectable_value(&mut setup.paper, Paper::A3, "A3");
            ui.selectable_value(&mut setup.paper, Paper::Legal, "Legal");
        });
        ui.horizontal(|ui| {
            ui.selectable_value(&mut setup.backs, Backs::None, "No backs");
            ui.selectable_value(&mut setup.backs, Backs::Duplex, "Both sides")
                .on_hover_text("Each page is followed by its backs. Flip on the long edge.");
            ui.selectable_value(&mut setup.backs, Backs::Folded, "Folded over")
                .on_hover_text("Fold each page along the dashes, glue it, and then cut.");
        });
        if setup.backs == Backs::Duplex {
            ui.horizontal(|ui| {
                ui.label("Move the backs");
                for (name, length) in ["right", "down"].into_iter().zip(&mut setup.back_offset) {
                    let field =
                        ui.add(DragValue::new(length).speed(0.1).range(-10.0..=10.0).suffix(" mm"));
                    field.labelled_by(ui.label(name).id);
                }
            });
        }
        ui.checkbox(&mut printing.with_rules, "The rules, a player aid and a score pad");
    } else {
        let mut has_backs = setup.backs != Backs::None;
        if ui.checkbox(&mut has_backs, "Backs too").changed() {
            setup.backs = if has_backs { Backs::Duplex } else { Backs::None };
        }
    }
    ui.checkbox(&mut printing.saves_ink, "Low ink: lines on white, and pale pictures");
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
