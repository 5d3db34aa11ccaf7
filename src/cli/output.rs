//! Results go to standard output, for people or as JSON. All else goes to standard error.

use std::fmt::Display;
use std::io::Write;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use serde_json::json;
use tilewright::Problem;
pub use tilewright::words::count as counted;

#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a result as one line of JSON, or else as `for_people` words it.
    pub fn result<T: Display>(self, data: &impl Serialize, for_people: impl FnOnce() -> T) {
        match serde_json::to_string(data) {
            Ok(line) if self.json => say(line),
            _ => say(for_people()),
        }
    }

    pub fn problem(self, problem: &Problem) {
        writeln!(anstream::stderr(), "{}", problem.coloured(true)).ok();
        if self.json {
            say(json!({ "error": problem.summary() }));
        }
    }
}

pub fn warn(problem: &Problem) {
    writeln!(anstream::stderr(), "{}", problem.coloured(false)).ok();
}

/// Prints a line to standard output. If nobody reads it any more, the program's work is done.
pub fn say(text: impl Display) {
    let mut stdout = std::io::stdout().lock();
    if let Err(error) = writeln!(stdout, "{}", harmless(text)).and_then(|()| stdout.flush()) {
        let is_closed = error.kind() == std::io::ErrorKind::BrokenPipe;
        if !is_closed {
            note(format!("error: cannot write the output: {error}"));
        }
        std::process::exit(i32::from(!is_closed));
    }
}

/// Prints a line to standard error.
pub fn note(text: impl Display) {
    writeln!(std::io::stderr(), "{}", harmless(text)).ok();
}

/// Names and labels come from other people's files, and must not be able to drive a terminal.
fn harmless(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "")
}

/// A table with words in its first column and numbers in the others.
pub fn table(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt()
}
