use egui::{Align2, Area, Id, Rect, ScrollArea, Ui};
use egui_plot::{Line, Plot};
use tilewright::view::{Outcome, Scene};

use crate::model::{Command, Session};
use crate::ui::side::{Spotlight, sheet};
use crate::ui::widgets::{self, bold, primary};
use crate::ui::{Kit, theme};

/// Who has won and why, over the table until it is put away.
#[derive(Default)]
pub struct EndingBanner {
    is_put_away: bool,
}

impl EndingBanner {
    pub fn show(
        &mut self,
        ui: &Ui,
        table: Rect,
        session: &Session,
        spotlight: &mut Spotlight,
        kit: &mut Kit,
    ) {
        let scene = session.scene();
        self.is_put_away &= scene.outcome.is_some();
        let Some(outcome) = scene.outcome.as_ref().filter(|_| !self.is_put_away) else { return };
        let area =
            Area::new(Id::unique("ending")).pivot(Align2::CENTER_CENTER).fixed_pos(table.center());
        area.show(ui.ctx(), |ui| {
            let frame = theme::card(theme::SIDE).inner_margin(20).stroke((1.5, theme::GOLD));
            frame.shadow(ui.visuals().window_shadow).show(ui, |ui| {
                ui.set_width(700.0_f32.min(table.width() - 50.0));
                ui.label(widgets::faint("Final scores"));
                ui.label(bold(&outcome.headline, 24.0).color(theme::GOLD));
                ui.label(&outcome.reason);
                let tallest = table.height() - 190.0;
                ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(
                    ui,
                    |ui| {
                        ui.columns_const(|[left, right]| {
                            sheet(left, session, spotlight, kit);
                            history(right, scene, outcome);
                        });
                    },
                );
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    kit.on_click(ui.add(primary("Play again")), Command::PlayAgain);
                    self.is_put_away = widgets::is_meant(&ui.button("Look at the table"));
                });
            });
        });
    }
}

fn history(ui: &mut Ui, scene: &Scene, outcome: &Outcome) {
    ui.label(widgets::faint("Points, turn by turn"));
    let plot = Plot::new("history").height(180.0).show_background(false).grid_color(theme::CONTROL);
    let plot = plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).show(ui, |plot| {
        for (seat, view) in scene.seats.iter().enumerate() {
            let points = outcome.history.iter().map(|(turn, all)| [*turn as f64, all[seat] as f64]);
            let line = Line::new(&view.name, Vec::from_iter(points)).id(Id::unique(("line", seat)));
            plot.line(line.color(theme::seat(seat)).width(2.5));
        }
    });
}
