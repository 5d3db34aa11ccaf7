use egui::{Align2, Area, Id, Rect, Ui};

use crate::model::{Command, Session};
use crate::ui::side::{Spotlight, sheet};
use crate::ui::widgets::{self, bold, primary};
use crate::ui::{Kit, prompt, theme};

/// The final score sheet, over the table until it is put away.
#[derive(Default)]
pub struct Ending {
    is_put_away: bool,
}

impl Ending {
    pub fn show(
        &mut self,
        ui: &Ui,
        table: Rect,
        session: &Session,
        spotlight: &mut Spotlight,
        kit: &mut Kit,
    ) {
        let scene = session.scene();
        self.is_put_away &= scene.seat_to_act.is_none();
        if scene.seat_to_act.is_some() || self.is_put_away {
            return;
        }
        let area =
            Area::new(Id::unique("ending")).pivot(Align2::CENTER_CENTER).fixed_pos(table.center());
        area.show(ui.ctx(), |ui| {
            let frame = theme::card(theme::SIDE).inner_margin(20).stroke((1.5, theme::GOLD));
            frame.shadow(ui.visuals().window_shadow).show(ui, |ui| {
                ui.set_width(380.0);
                ui.label(widgets::faint("Final scores"));
                ui.label(bold(prompt::headline(session), 24.0).color(theme::GOLD));
                sheet(ui, session, spotlight, kit);
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    kit.on_click(ui.add(primary("Play again")), Command::PlayAgain);
                    self.is_put_away = ui.button("Look at the table").clicked();
                });
            });
        });
    }
}
