//! CSV with a row for each game.

use std::io::Write;

use indexmap::IndexSet;

use super::Deal;
use super::count::Ledger;
use super::play::{DealOutcome, Record};
use crate::{Problem, Result};

const GAME_COLUMNS: [&str; 7] =
    ["finished", "actions", "turns", "margin", "lead_changes", "winners", "error"];

pub(super) struct Rows {
    writer: csv::Writer<Box<dyn Write + Send>>,
    /// For each ruleset and each column of categories, the index of that category if it has it.
    categories: Vec<Vec<Option<usize>>>,
}

impl Rows {
    /// Writes the header.
    pub fn new(out: Box<dyn Write + Send>, ledger: &Ledger) -> Result<Self> {
        let lists = || ledger.catalogues.iter().map(|catalogue| &catalogue.categories);
        let ids: IndexSet<_> = lists().flatten().map(|category| category.id.as_str()).collect();
        let mut header: Vec<String> =
            ["game", "rules", "seed"].into_iter().chain(GAME_COLUMNS).map(Into::into).collect();
        for seat in 1..=ledger.plan.bots.len() {
            header.extend(["bot", "score"].map(|name| format!("seat_{seat}_{name}")));
            header.extend(ids.iter().map(|id| format!("seat_{seat}_score_{id}")));
        }
        let categories = lists()
            .map(|list| ids.iter().map(|id| list.iter().position(|it| it.id == *id)).collect());
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(header).map_err(unwritable)?;
        Ok(Self { writer, categories: categories.collect() })
    }

    /// Writes a row for the outcome under each ruleset.
    pub fn add(&mut self, deal: &Deal, outcomes: &[DealOutcome]) -> Result<()> {
        let sides = outcomes.iter().zip(&self.categories).zip(["base", "changed"]);
        for ((outcome, categories), rules) in sides {
            let mut row = vec![deal.game.to_string(), rules.to_owned(), deal.seed.to_string()];
            row.extend(game_cells(outcome));
            let record = outcome.record();
            for (seat, bot) in deal.bots.iter().enumerate() {
                row.extend([bot.to_string(), cell(record.map(|it| it.total(seat)))]);
                let points = |category: &Option<usize>| Some(record?.points[seat][(*category)?]);
                row.extend(categories.iter().map(points).map(cell));
            }
            self.writer.write_record(row).map_err(unwritable)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(unwritable)
    }
}

fn game_cells(outcome: &DealOutcome) -> [String; GAME_COLUMNS.len()] {
    let record = outcome.record();
    let winners = record.iter().flat_map(|record| &record.winners);
    [
        record.is_some_and(|record| record.finished).to_string(),
        cell(record.map(|record| record.actions)),
        cell(record.map(|record| record.turns)),
        cell(record.and_then(Record::margin)),
        cell(record.and_then(|record| record.course.as_ref()).map(|course| course.lead_changes)),
        winners.map(|seat| (seat + 1).to_string()).collect::<Vec<_>>().join(" "),
        // The one cell that holds a designer's text starts with a word, so it is never a formula.
        cell(outcome.problem().map(|problem| format!("error: {}", problem.summary()))),
    ]
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn unwritable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("cannot write the CSV: {error}"))
}

impl std::fmt::Debug for Rows {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rows").finish_non_exhaustive()
    }
}
