use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, Color32, Frame, Id, Margin, Rect, ScrollArea, TextBuffer, TextEdit, Ui, vec2,
};

use super::highlight::{Highlighter, font};
use crate::model::{Code, OpenFile, Session};
use crate::ui::widgets::pill;
use crate::ui::{Kit, theme};

const GUTTER: i8 = 50;

/// The open file, with its line numbers and any error at its line.
#[derive(Default)]
pub struct TextArea {
    highlighter: Highlighter,
    /// The text as this field left it.
    left: Option<String>,
    /// The bookmark that was last scrolled to.
    visited: Option<(usize, u64)>,
}

impl TextArea {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        page: &OpenFile,
        text: &str,
        kit: &mut Kit,
    ) {
        let (name, id) = (page.file.name(), Id::unique(("code", page.file.name())));
        if self.left.as_deref() != Some(text) {
            forget_undo(ui, id);
        }
        ScrollArea::both().id_salt(name).auto_shrink(false).animated(false).show(ui, |ui| {
            let (mut fixed, mut edited) = (text, text.to_owned());
            let buffer: &mut dyn TextBuffer =
                if page.file.path().is_some() { &mut edited } else { &mut fixed };
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
                ui.painter().layout_job(self.highlighter.colour(name, text.as_str()))
            };
            let frame = Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::same(8) });
            let field = TextEdit::multiline(buffer).id(id).code_editor().font(font()).frame(frame);
            let field = field.desired_width(f32::INFINITY).min_size(ui.available_size());
            let output = field.layouter(&mut layouter).show(ui);
            output.response.response.clone().accessible_name("Code");
            self.left = Some(edited.clone());
            if edited != text {
                kit.send(Code::Type(edited));
            }
            number_lines(ui, &output);
            mark_errors(ui, &output, session, page);
            self.visit_bookmark(ui, &output, session.pages.bookmark);
        });
    }

    fn visit_bookmark(&mut self, ui: &Ui, output: &TextEditOutput, bookmark: Option<(usize, u64)>) {
        let Some(row) = bookmark.and_then(|(line, _)| row(output, line)) else { return };
        band(ui, row, theme::GOLD);
        if std::mem::replace(&mut self.visited, bookmark) != bookmark {
            ui.scroll_to_rect(
                row.with_min_x(ui.min_rect().min.x).with_max_x(row.min.x),
                Some(Align::Center),
            );
        }
    }
}

/// A change that came from the disk is not the designer's typing, and undo must not take it back.
fn forget_undo(ui: &Ui, id: Id) {
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
}

/// Where the text of a line is, by its number from 1. Lines are never wrapped.
fn row(output: &TextEditOutput, line: usize) -> Option<Rect> {
    let row = output.galley.rows.get(line.checked_sub(1)?)?;
    Some(row.rect().translate(output.galley_pos.to_vec2()))
}

fn band(ui: &Ui, row: Rect, colour: Color32) {
    let band = Rect::from_x_y_ranges(ui.clip_rect().x_range(), row.y_range());
    ui.painter().rect_filled(band, 0, colour.gamma_multiply(0.18));
}

fn number_lines(ui: &Ui, output: &TextEditOutput) {
    let rows = (1..).map_while(|line| Some((line, row(output, line)?)));
    for (line, row) in rows.filter(|(_, row)| ui.clip_rect().y_range().intersects(row.y_range())) {
        let ink = theme::FAINT.gamma_multiply(0.6);
        ui.painter().text(row.left_top() - vec2(12.0, 0.0), Align2::RIGHT_TOP, line, font(), ink);
    }
}

fn mark_errors(ui: &Ui, output: &TextEditOutput, session: &Session, page: &OpenFile) {
    let stop = session.game().stopped().map(|stop| &stop.reason);
    // Once something has been typed, the lines may have moved.
    let problems = session
        .broken()
        .into_iter()
        .chain(session.fault())
        .chain(stop)
        .filter(|_| page.typed.is_none());
    for problem in problems {
        let location = problem.location().filter(|location| page.file.holds(location));
        let Some(row) = location.and_then(|location| row(output, location.line)) else { continue };
        band(ui, row, theme::RED);
        let at = row.right_center() + vec2(16.0, 0.0);
        pill(
            ui.painter(),
            at,
            Align2::LEFT_CENTER,
            problem.message(),
            11.0,
            [theme::RED, theme::INK],
        );
    }
}
