//! The rules in play, for reading.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Frame, Grid, Label, Layout, Margin, Panel, ScrollArea, Ui, vec2};
use tilewright::rulebook::{Block, BlockBody, Illustration, Rulebook, Run};
use tilewright::ruleset::Ruleset;

use super::widgets::{self, bold, faint};
use super::{Kit, fonts, theme};

const WIDTH: f32 = 440.0;
const INDENT: f32 = 20.0;
const TEXT: f32 = 14.5;

#[derive(Default)]
pub struct RulebookPanel {
    /// The book of these rules, for as long as it is open.
    book: Option<(Arc<Ruleset>, Rulebook)>,
    /// The block to scroll to.
    wanted: Option<usize>,
}

/// The button that opens and closes it.
pub fn button(ui: &mut Ui, kit: &mut Kit) {
    let button = egui::Button::new("📖 Rulebook").selected(kit.is_reading);
    kit.is_reading ^= ui.add(button).on_hover_text("F1").clicked();
}

impl RulebookPanel {
    /// Draws the book if it is open. It opens at `phase`, and marks that.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        ruleset: &Arc<Ruleset>,
        phase: Option<&str>,
        kit: &mut Kit,
    ) {
        if !kit.is_reading {
            self.book = None;
            return;
        }
        let is_opening = self.book.is_none();
        self.book.take_if(|(read, _)| !Arc::ptr_eq(read, ruleset));
        let (_, book) = self.book.get_or_insert_with(|| (ruleset.clone(), Rulebook::new(ruleset)));
        let present = phase.and_then(|phase| book.explaining(phase));
        let wanted = &mut self.wanted;
        if is_opening {
            *wanted = present;
        }
        let panel = Panel::right("rulebook").exact_size(WIDTH).resizable(false);
        panel.frame(theme::bar(theme::SIDE)).show(ui, |ui| {
            title(ui, book, wanted, kit);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for warning in book.warnings() {
                    ui.label(faint(format!("⚠ {}", warning.summary())).color(theme::GOLD));
                }
                for (index, each) in book.blocks().iter().enumerate() {
                    let shown = block(ui, each, book.label(index), present == Some(index), kit);
                    if wanted.take_if(|wanted| *wanted == index).is_some() {
                        let align = if each.title().is_some() { Align::Min } else { Align::Center };
                        shown.scroll_to_me_animation(
                            Some(align),
                            egui::style::ScrollAnimation::none(),
                        );
                    }
                }
            });
        });
    }
}

fn title(ui: &mut Ui, book: &Rulebook, wanted: &mut Option<usize>, kit: &mut Kit) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            kit.is_reading &= !ui.button("✕").accessible_name("Close the rulebook").clicked();
            ui.menu_button("Contents", |ui| {
                for (index, block) in book.blocks().iter().enumerate() {
                    if block
                        .title()
                        .is_some_and(|(level, words)| level <= 2 && ui.button(words).clicked())
                    {
                        *wanted = Some(index);
                    }
                }
            });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(bold(book.title(), 18.0)).truncate());
            });
        },
    );
    ui.separator();
}

fn block(
    ui: &mut Ui,
    block: &Block,
    label: Option<&str>,
    is_present: bool,
    kit: &mut Kit,
) -> egui::Response {
    let fill = if is_present { theme::SKY.gamma_multiply(0.18) } else { Color32::TRANSPARENT };
    let frame = Frame::new().fill(fill).corner_radius(6).inner_margin(Margin::symmetric(10, 4));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
        label.into_iter().for_each(|name| drop(ui.label(bold(name, 12.0).color(theme::GREEN))));
        ui.horizontal_top(|ui| {
            let (indent, _) = ui
                .allocate_exact_size(vec2(block.depth as f32 * INDENT, 17.0), egui::Sense::hover());
            if let Some(marker) = &block.marker {
                let at = indent.right_top() - vec2(5.0, 0.0);
                ui.painter().text(
                    at,
                    egui::Align2::RIGHT_TOP,
                    marker,
                    fonts::plain(TEXT),
                    theme::FAINT,
                );
            }
            ui.vertical(|ui| body(ui, &block.body, kit));
        });
    });
    if block.source.is_some() {
        ui.painter().vline(
            shown.response.rect.left() + 1.0,
            shown.response.rect.y_range(),
            (3.0, theme::GREEN),
        );
    }
    shown.response
}

fn body(ui: &mut Ui, body: &BlockBody, kit: &mut Kit) {
    match body {
        BlockBody::Heading(level, words) => {
            ui.add_space(8.0);
            text(ui, words, if *level <= 2 { 18.0 } else { 15.0 }, true);
        }
        BlockBody::Paragraph(words) => text(ui, words, TEXT, false),
        BlockBody::Table(rows) => {
            let widest = ui.available_width() / rows[0].len().max(1) as f32 - 10.0;
            let grid = Grid::new(ui.next_auto_id()).max_col_width(widest).spacing([10.0, 4.0]);
            grid.striped(true).show(ui, |ui| {
                for (index, row) in rows.iter().enumerate() {
                    row.iter().for_each(|cell| text(ui, cell, 13.0, index == 0));
                    ui.end_row();
                }
            });
        }
        BlockBody::Figures(all) => {
            ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
            for alike in all.chunk_by(|a, b| a.name.is_empty() && b.name.is_empty()) {
                match alike {
                    [named] if !named.name.is_empty() => figure(ui, named, kit),
                    _ => drop(ui.horizontal_wrapped(|ui| {
                        for bare in alike {
                            widgets::picture(ui, kit, &bare.picture, 90.0)
                                .on_hover_text(&bare.copies);
                        }
                    })),
                }
            }
        }
        BlockBody::Image(picture, description) => {
            widgets::picture(ui, kit, picture, 320.0).on_hover_text(description);
        }
    }
}

fn figure(ui: &mut Ui, figure: &Illustration, kit: &mut Kit) {
    ui.horizontal_top(|ui| {
        widgets::picture(
            ui,
            kit,
            &figure.picture,
            if figure.copies.is_empty() { 40.0 } else { 88.0 },
        );
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_wrapped(|ui| {
                ui.label(bold(&figure.name, 14.0));
                ui.label(faint(&figure.copies));
            });
            figure.about.chunks(1).for_each(|line| text(ui, line, 13.0, false));
        });
    });
}

/// What differs from the usual game is gold, and says under the pointer what it usually is.
fn text(ui: &mut Ui, runs: &[Run], size: f32, is_bold: bool) {
    let mut job = LayoutJob::default();
    for run in runs {
        let font_id = if is_bold || run.is_bold { fonts::bold(size) } else { fonts::plain(size) };
        let color = if run.usually.is_some() { theme::GOLD } else { theme::TEXT };
        job.append(
            &run.words,
            0.0,
            TextFormat { italics: run.is_italic, ..TextFormat::simple(font_id, color) },
        );
    }
    let label = ui.add(Label::new(job).wrap());
    let usual = Vec::from_iter(runs.iter().filter_map(|run| run.usually.as_deref()));
    if !usual.is_empty() {
        label.on_hover_text(format!("Usually: {}", usual.join("; ")));
    }
}
