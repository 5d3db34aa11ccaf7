//! Looks for faults in a ruleset: by reading its files, and by playing it at random.

mod lints;
mod play;

use std::sync::Arc;

use crate::game::Save;
use crate::rulebook::Rulebook;
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::{Problem, Result};
use play::PlayResult;

/// How many different faults are worth reading at one time.
const MOST_FAULTS: usize = 10;

/// What a check found.
#[derive(Clone, Debug, Default)]
pub struct CheckReport {
    /// How many games were played.
    pub games: usize,
    /// How many of them came to an end.
    pub finished: usize,
    /// What is allowed but probably not meant, such as a setting that no rule reads.
    pub warnings: Vec<Problem>,
    /// Errors in rules, dead ends and games that never end, each once.
    pub faults: Vec<Fault>,
}

/// Something that went wrong in a random game.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What it was.
    pub problem: Problem,
    /// How many played.
    pub players: usize,
    /// The game's seed.
    pub seed: u64,
    /// The game up to that moment, unless it was the set-up that failed.
    pub save: Option<Save>,
}

/// Reads the rules for likely mistakes, and plays random games with each allowed number of players.
///
/// It fails only if the rules' Lua cannot be loaded.
pub fn check(ruleset: &Arc<Ruleset>, games_each: usize, seed: u64) -> Result<CheckReport> {
    let (mut report, mut long_games) = (CheckReport::default(), 0);
    let mut unused = play::Unused::all(ruleset);
    for players in ruleset.players() {
        let engine = Engine::new(ruleset.clone(), players)?;
        if players == *ruleset.players().start() {
            report.warnings = lints::all(&engine);
            report.warnings.extend(rulebook_warnings(&engine));
        }
        for number in 0..games_each as u64 {
            report.games += 1;
            match play::random_game(&engine, seed.wrapping_add(number), number == 0, &mut unused) {
                PlayResult::InTime => report.finished += 1,
                PlayResult::ByHand => report.games -= 1,
                PlayResult::Late => long_games += 1,
                PlayResult::Fault(fault) => report.add(*fault),
                // Each such game takes long, and more of them would say nothing new.
                PlayResult::Never(fault) => {
                    report.add(*fault);
                    break;
                }
            }
        }
    }
    report.finished += long_games;
    let rules = unused.rules.into_iter().map(|rule| ("rule", "never scored", rule));
    let effects =
        unused.effects.into_iter().flatten().map(|effect| ("effect", "never happened", effect));
    for (sort, verb, rule) in rules.chain(effects).filter(|_| report.finished > 0) {
        let message = format!("the {sort} \"{}\" {verb} in {} random games", rule.id, report.games);
        let help = format!("it may be rare, or not what you meant. It says: {}", rule.text);
        report.warnings.push(Problem::new(message).with_help(help).at(rule.location));
    }
    if long_games > 0 {
        let message = format!("{long_games} random games ended only after max_actions");
        let problem = ruleset.tree.near("max_actions").problem(message);
        report.warnings.push(problem.with_help("bots give such games up: raise max_actions"));
    }
    Ok(report)
}

fn rulebook_warnings(engine: &Engine) -> Vec<Problem> {
    let (book, phases) = (Rulebook::new(engine.ruleset()), engine.phase_names());
    let named = book.blocks().iter().flat_map(|block| &block.phases);
    let unknown = named.filter(|name| !phases.contains(&name.as_str())).map(|name| {
        let files = engine.ruleset().chapters.iter().filter_map(|it| it.markdown.as_ref());
        let mention = files.flatten().find_map(|file| {
            let mut marks = file.text.match_indices("{phase ").map(|(at, _)| at);
            let names_it = |&at: &usize| {
                let mark = file.text[at..].split('}').next().unwrap_or_default();
                mark.split_whitespace().any(|word| word == name)
            };
            marks.find(names_it).map(|at| file.locate(at..at + "{phase".len()))
        });
        Problem::unknown("phase", name, &phases).at(mention)
    });
    let is_new = |it: &&Problem| !engine.ruleset().warnings().contains(it);
    book.warnings().iter().filter(is_new).cloned().chain(unknown.take(MOST_FAULTS)).collect()
}

impl CheckReport {
    fn add(&mut self, fault: Fault) {
        let place = |fault: &Fault| match fault.problem.location() {
            Some(location) => location.to_string(),
            None => fault.problem.message().to_owned(),
        };
        let is_new = self.faults.iter().all(|known| place(known) != place(&fault));
        if is_new && self.faults.len() < MOST_FAULTS {
            self.faults.push(fault);
        }
    }
}
