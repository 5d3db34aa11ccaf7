//! Writes a plan: every file or none, and over no change that somebody has made meanwhile.

use std::path::PathBuf;
use std::sync::Arc;

use super::EditPlan;
use crate::files::{self, TextFile, WritingTurn, transaction};
use crate::{Problem, Result, limits};

/// A change to one file.
#[derive(Clone, Debug)]
pub(super) struct Rewrite {
    /// The folder of the layer that it belongs to.
    pub folder: PathBuf,
    pub path: PathBuf,
    /// The contents that the change starts from, if the file exists.
    pub before: Option<Arc<[u8]>>,
    pub after: Arc<[u8]>,
}

impl EditPlan {
    /// Writes every file or none.
    ///
    /// A change that somebody has made since the plan was made stays. If it touches the same lines,
    /// no file is written. [`Recipe::take_turn`](crate::ruleset::Recipe::take_turn), called before
    /// planning, keeps other Tilewright programs from making one.
    pub fn write(&self) -> Result<()> {
        let Some(Rewrite { folder, .. }) = self.rewrites.first() else { return Ok(()) };
        let _turn = WritingTurn::take([folder])?;
        let rewrites = self.rewrites.iter().map(Rewrite::brought_up_to_date);
        let rewrites = rewrites.collect::<Result<Vec<_>>>()?;
        let changes = rewrites.iter().map(|it| (&*it.path, it.before.as_deref(), Some(&*it.after)));
        transaction::commit(folder, &Vec::from_iter(changes))
    }
}

impl Rewrite {
    /// The same change, starting from what is on disk now.
    fn brought_up_to_date(&self) -> Result<Self> {
        let read = || files::read(&self.path, limits::FILE_BYTES).map(Arc::from);
        let now = self.path.exists().then(read).transpose()?;
        if now == self.before || now.as_ref() == Some(&self.after) {
            return Ok(Self { before: now, ..self.clone() });
        }
        let merged = now.as_ref().and_then(|now| self.merged_into(now)).ok_or_else(|| {
            Problem::new(format!("{} has changed in the same place", self.path.display()))
                .with_help("no file was changed: look at the file as it is now, and edit that")
        })?;
        Ok(Self { before: now, after: merged.into(), ..self.clone() })
    }

    fn merged_into(&self, now: &[u8]) -> Option<Vec<u8>> {
        let text = |bytes: &[u8]| TextFile::decode(String::new(), None, bytes).ok();
        let (base, ours, theirs) = (text(self.before.as_ref()?)?, text(&self.after)?, text(now)?);
        let merged = diffy::merge(&base.text, &ours.text, &theirs.text).ok()?;
        merged.parse::<toml::Table>().is_ok().then(|| theirs.encode(&merged))
    }
}
