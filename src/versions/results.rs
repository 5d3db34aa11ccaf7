//! What the lab has found under each version.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::owner::read_json;
use super::played::version_with;
use super::{Version, Versions, children};
use crate::files::{self, digest};
use crate::ruleset::{Ruleset, fingerprint, rules_code};
use crate::{Problem, Result, limits};

const FORMAT: u32 = 1;

/// The answer to one question about one state of the rules, in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptResult {
    pub(crate) tilewright_result: u32,
    /// The code of the rules that were played.
    pub(crate) rules: String,
    /// A code for what was asked. A later answer from as many games takes the place of this one.
    pub(crate) question: String,
    /// When it was kept, in seconds since 1970.
    pub time: i64,
    /// How many games it is from.
    pub games: u64,
    /// What was played, in a sentence.
    pub played: String,
    /// The findings, the most important first.
    pub summary: Vec<String>,
    /// The main figures, under a row of titles.
    pub table: Vec<Vec<String>>,
}

impl KeptResult {
    /// One with no words yet.
    pub(crate) fn new(ruleset: &Ruleset, question: impl Debug, games: u64) -> Self {
        let rules = rules_code(&fingerprint(&ruleset.packages), ruleset.recipe());
        let question = digest(format!("{rules}{question:?}").as_bytes());
        let time = Timestamp::now().as_second();
        Self { tilewright_result: FORMAT, rules, question, time, games, ..Self::default() }
    }

    fn read(path: &Path) -> Option<Self> {
        read_json(path).filter(|it: &Self| it.tilewright_result <= FORMAT)
    }
}

impl Versions {
    /// Keeps a result of the lab, if the game has any versions.
    pub fn keep_result(&self, result: &KeptResult) -> Result<()> {
        let path = self.folder.join("results").join(&result.question).with_extension("json");
        if !self.folder.is_dir()
            || KeptResult::read(&path).is_some_and(|it| it.games > result.games)
        {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(result)
            .map_err(|error| Problem::new(format!("cannot keep this result: {error}")))?;
        files::write(&path, text).map(|()| self.prune_results())
    }

    /// The results, newest first, each with the number of the one of `versions` that has its rules.
    pub fn results(&self, versions: &[Version]) -> Vec<(u32, KeptResult)> {
        let all = self.all_results().into_iter();
        all.filter_map(|(_, it)| Some((version_with(versions, &it.rules)?, it))).collect()
    }

    fn all_results(&self) -> Vec<(PathBuf, KeptResult)> {
        let paths = children(&self.folder.join("results")).into_iter();
        let mut all =
            Vec::from_iter(paths.filter_map(|it| Some((it.clone(), KeptResult::read(&it)?))));
        all.sort_by_key(|(_, result)| std::cmp::Reverse(result.time));
        all
    }

    /// Drops the oldest, but never one of a version that has a name.
    fn prune_results(&self) {
        if children(&self.folder.join("results")).len() > limits::RESULTS {
            let named = Vec::from_iter(self.list().into_iter().filter(|it| it.name.is_some()));
            let is_spare = |(_, it): &(_, KeptResult)| version_with(&named, &it.rules).is_none();
            let spare = self.all_results().into_iter().filter(is_spare);
            spare
                .skip(limits::RESULTS / 10 * 9)
                .for_each(|(path, _)| _ = std::fs::remove_file(path));
        }
    }
}
