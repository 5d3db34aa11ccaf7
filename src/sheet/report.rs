//! What became of each tab and each row of a spreadsheet.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use crate::Problem;
use crate::words::listed;

/// How one tab of a workbook, or a whole CSV file, was read. Rows count from 1.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TabReport {
    /// Its name. A CSV file has its own, without the ending.
    pub name: String,
    /// The row of headings, or 0 if it has none. This is missing if that is not clear.
    pub heading_row: Option<usize>,
    /// Why it gave no card, unless it was taken.
    pub reason: Option<String>,
    /// Whether it was meant to give cards, even if a fault kept it from doing so.
    #[serde(skip)]
    pub is_wanted: bool,
    /// The heading of each column, by its position from 0.
    #[serde(skip)]
    pub headings: BTreeMap<usize, String>,
    /// Each row that was read, other than the headings and the empty ones.
    #[serde(skip)]
    pub rows: BTreeMap<usize, RowOutcome>,
}

/// What one row gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowOutcome {
    /// The component with this id.
    Component(String),
    /// Nothing, for this reason.
    Skipped(&'static str),
    /// This fault, which stops its tab.
    Wrong(String),
}

/// A row or a tab that gave no card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// The name of the tab.
    pub tab: String,
    /// The row, from 1, unless it is the whole tab.
    pub row: Option<usize>,
    /// Why it gave none.
    pub reason: String,
}

impl TabReport {
    /// Whether it gave its cards.
    pub fn is_taken(&self) -> bool {
        self.reason.is_none()
    }

    pub(super) fn skipped(&self) -> Vec<Skipped> {
        let entry =
            |row, reason: &str| Skipped { tab: self.name.clone(), row, reason: reason.to_owned() };
        let rows = self.rows.iter().filter_map(|(&row, outcome)| match outcome {
            RowOutcome::Skipped(reason) => Some(entry(Some(row), reason)),
            _ => None,
        });
        self.reason.as_ref().map_or_else(|| rows.collect(), |reason| vec![entry(None, reason)])
    }
}

/// One warning for each tab that was passed over, and one for all the rows that share a reason.
pub(super) fn warnings(file: &str, tabs: &[TabReport]) -> Vec<Problem> {
    let mut groups = IndexMap::<_, Vec<usize>>::new();
    let (wanted, others): (Vec<_>, Vec<_>) = tabs.iter().partition(|tab| tab.is_wanted);
    for Skipped { tab, row, reason } in
        wanted.into_iter().chain(others).flat_map(TabReport::skipped)
    {
        groups.entry((tab, reason)).or_default().extend(row);
    }
    let warning = |((tab, reason), rows): ((String, String), Vec<usize>)| {
        let of_tab = if tabs.len() > 1 { format!(" of \"{tab}\"") } else { String::new() };
        let subject = match rows[..] {
            [] => format!("{file}: the tab \"{tab}\""),
            [row] => format!("{file}:{row}: row {row}{of_tab}"),
            [row, ..] => format!("{file}:{row}: rows {}{of_tab}", runs(&rows)),
        };
        Problem::new(format!("{subject} gave no card: {reason}"))
    };
    // A tab with a fault comes first, and single rows last.
    groups.sort_by_key(|_, rows| !rows.is_empty());
    groups.into_iter().map(warning).collect()
}

/// "3, 4 and 9 to 20".
fn runs(rows: &[usize]) -> String {
    let runs = rows.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(usize::to_string).collect(),
    });
    listed(runs.collect(), "and")
}
