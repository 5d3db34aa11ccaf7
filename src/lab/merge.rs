//! Joins the outputs of shards.

use std::path::Path;

use serde::Deserialize;

use super::count::{FORMAT, Ledger};
use super::{Findings, Plan, Shard};
use crate::files::TextFile;
use crate::{Location, Problem, Result, limits};

/// The most missing shards that a message names.
const MOST_NAMED: usize = 10;

#[derive(Deserialize)]
struct LabHeader {
    tilewright_lab: Option<u32>,
}

#[derive(Deserialize)]
struct ShardOutput {
    shard: Option<Ledger>,
    /// The output for each number of players, if there were several.
    #[serde(default)]
    by_players: Vec<Self>,
}

/// One shard, for one number of players.
struct ShardPart {
    shard: Shard,
    ledger: Ledger,
    location: Location,
}

/// Reads the JSON of every shard of one study, and gives what the whole study would have found.
pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Findings> {
    let files = paths.iter().map(|path| ShardPart::read(path.as_ref()));
    let (across, mut files): (Vec<_>, Vec<_>) = files.collect::<Result<_>>()?;
    let most = files.iter().map(Vec::len).max().unwrap_or(1);
    if let Some(short) = files.iter().find(|parts| parts.len() < most).and_then(|it| it.first()) {
        return Err(short.problem("this shard is from other numbers of players".to_owned()));
    }
    let mut next = || join(files.iter_mut().map(|parts| parts.remove(0)).collect());
    match across.contains(&true) {
        true => Findings::across_player_counts((0..most).map(|_| next()).collect::<Result<_>>()?),
        false => next(),
    }
}

fn join(mut parts: Vec<ShardPart>) -> Result<Findings> {
    parts.sort_by_key(|part| part.shard.index);
    let first = parts.first().ok_or_else(|| Problem::new("there are no shards to merge"))?;
    parts.iter().try_for_each(|part| part.check_against(first))?;
    check_each_is_there_once(&parts, first.shard.count)?;
    let plan = Plan { shard: None, ..first.ledger.plan.clone() };
    let mut whole = first.ledger.blank(plan);
    parts.iter().for_each(|part| whole.merge(&part.ledger));
    Ok(Findings::of(&whole))
}

fn check_each_is_there_once(parts: &[ShardPart], count: u64) -> Result<()> {
    if let Some([one, twin]) = parts.array_windows().find(|[one, next]| one.shard == next.shard) {
        let message = format!("shard {} is repeated: {} has it too", one.shard, one.location.file);
        return Err(twin.problem(message));
    }
    let is_missing = |index: &u64| parts.binary_search_by_key(index, |it| it.shard.index).is_err();
    let missing = (1..=count).filter(is_missing).take(MOST_NAMED);
    let missing: Vec<_> = missing.map(|index| Shard { index, count }.to_string()).collect();
    match &missing[..] {
        [] => Ok(()),
        [shard] => Err(Problem::new(format!("shard {shard} is missing"))),
        _ => Err(Problem::new(format!(
            "{} shards are missing, among them {}",
            count - parts.len() as u64,
            missing.join(", ")
        ))),
    }
}

impl ShardPart {
    /// Whether a file is a report across numbers of players, and its one part or more.
    fn read(path: &Path) -> Result<(bool, Vec<Self>)> {
        let file = TextFile::read(path, limits::SAVE_BYTES)?;
        // The line is the whole report, which is too long to quote.
        let location = Location { text: String::new(), span: 0..0, ..file.line(1) };
        let refuse =
            |message: &str, help: &str| Problem::new(message).with_help(help).at(location.clone());
        let not_a_shard =
            || refuse("this is not the whole output of a shard", "make it with --shard I/N --json");
        let header: LabHeader = serde_json::from_str(&file.text).map_err(|_| not_a_shard())?;
        if header.tilewright_lab.is_some_and(|format| format > FORMAT) {
            return Err(refuse("this shard has a newer format", "update Tilewright"));
        }
        let output: ShardOutput = serde_json::from_str(&file.text).map_err(|_| not_a_shard())?;
        let part = |output: ShardOutput| {
            let mut ledger = output.shard.ok_or_else(not_a_shard)?;
            if let Some(format @ 1..FORMAT) = header.tilewright_lab
                && ledger.plan.check().is_ok()
            {
                ledger.upgrade(format);
            }
            let ledger = Some(ledger).filter(Ledger::is_well_formed).ok_or_else(not_a_shard)?;
            let shard = ledger.plan.shard.ok_or_else(not_a_shard)?;
            if ledger.played != ledger.plan.games_here() {
                let failure = ledger.tallies.iter().find_map(|tally| tally.first_failure.as_ref());
                let help = failure.map(|(_, error)| format!("mend the rule that failed: {error}"));
                let help = help.as_deref().unwrap_or("run it again");
                return Err(refuse("this shard was stopped before its end", help));
            }
            Ok(Self { shard, ledger, location: location.clone() })
        };
        match output.by_players.is_empty() {
            true => Ok((false, vec![part(output)?])),
            false => Ok((true, output.by_players.into_iter().map(part).collect::<Result<_>>()?)),
        }
    }

    fn check_against(&self, first: &Self) -> Result<()> {
        let (ours, theirs) = (&self.ledger, &first.ledger);
        let differences = [
            (ours.program != theirs.program, "another version of Tilewright"),
            (ours.catalogues != theirs.catalogues, "other rules"),
            (ours.pairing != theirs.pairing, "another kind of comparison"),
            (ours.plan.bots != theirs.plan.bots, "other players or bots"),
            (ours.plan.seed != theirs.plan.seed, "another seed"),
            (ours.plan.games != theirs.plan.games, "another number of games"),
            (self.shard.count != first.shard.count, "another number of shards"),
        ];
        let Some((_, what)) = differences.iter().find(|(differs, _)| *differs) else {
            return Ok(());
        };
        let problem =
            self.problem(format!("this shard is from {what} than {}", first.location.file));
        Err(problem.with_help("give every shard the same files and arguments, but for --shard"))
    }

    fn problem(&self, message: String) -> Problem {
        Problem::new(message).at(self.location.clone())
    }
}
