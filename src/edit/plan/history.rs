//! Writes plans, all or nothing, and takes them back.

use std::path::PathBuf;
use std::sync::Arc;

use super::EditPlan;
use super::merge::merge;
use crate::files::{self, TextFile, transaction};
use crate::{Problem, Result, limits};

/// A file's contents, if it exists.
type Contents = Option<Arc<[u8]>>;

/// A change to one file.
#[derive(Clone, Debug)]
pub(super) struct Rewrite {
    /// The folder of the layer that it belongs to.
    pub folder: PathBuf,
    pub path: PathBuf,
    pub before: Contents,
    pub after: Contents,
}

/// The plans that were applied, for undo and redo.
///
/// Each step is made on the files as they are at that moment. A change that somebody made
/// meanwhile stays; if it touches the same lines, the step is refused and no file changes.
#[derive(Debug, Default)]
pub struct History {
    done: Vec<Vec<Rewrite>>,
    undone: Vec<Vec<Rewrite>>,
}

impl History {
    /// Writes a plan. One that changes nothing is not remembered.
    pub fn apply(&mut self, plan: EditPlan) -> Result<()> {
        if !plan.rewrites.is_empty() {
            self.done.push(commit(&plan.rewrites)?);
            self.undone.clear();
        }
        Ok(())
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Whether there is a step to make again.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> Result<()> {
        reverse_last(&mut self.done, &mut self.undone)
    }

    /// Makes the last undone step again, if there is one.
    pub fn redo(&mut self) -> Result<()> {
        reverse_last(&mut self.undone, &mut self.done)
    }
}

impl EditPlan {
    /// Writes every file or none, with no way back.
    pub fn write(&self) -> Result<()> {
        commit(&self.rewrites).map(drop)
    }
}

fn reverse_last(from: &mut Vec<Vec<Rewrite>>, to: &mut Vec<Vec<Rewrite>>) -> Result<()> {
    if let Some(step) = from.last() {
        to.push(commit(&step.iter().rev().map(Rewrite::reversed).collect::<Vec<_>>())?);
        from.pop();
    }
    Ok(())
}

/// Writes every file or none. Returns what was really done.
fn commit(rewrites: &[Rewrite]) -> Result<Vec<Rewrite>> {
    let rewrites = rewrites.iter().map(Rewrite::brought_up_to_date).collect::<Result<Vec<_>>>()?;
    let changes = rewrites.iter().map(|it| (&*it.path, it.before.as_deref(), it.after.as_deref()));
    if let Some(first) = rewrites.first() {
        transaction::commit(&first.folder, &changes.collect::<Vec<_>>())?;
    }
    Ok(rewrites)
}

impl Rewrite {
    fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// The same change, starting from what is on disk now.
    fn brought_up_to_date(&self) -> Result<Self> {
        let read = || files::read(&self.path, limits::FILE_BYTES).map(Arc::from);
        let now = self.path.exists().then(read).transpose()?;
        if now == self.before || now == self.after {
            return Ok(Self { before: now, ..self.clone() });
        }
        let merged = self.merged_into(&now).ok_or_else(|| {
            Problem::new(format!("{} has changed in the same place", self.path.display()))
                .with_help("no file was changed: look at the file as it is now, and edit that")
        })?;
        Ok(Self { before: now, after: Some(merged.into()), ..self.clone() })
    }

    fn merged_into(&self, now: &Contents) -> Option<Vec<u8>> {
        let text = |bytes: &Contents| TextFile::decode(String::new(), None, bytes.as_ref()?).ok();
        let theirs = text(now)?;
        let merged = merge(&text(&self.before)?.text, &text(&self.after)?.text, &theirs.text)?;
        merged.parse::<toml::Table>().is_ok().then(|| theirs.encode(&merged))
    }
}
