//! Moves and removes whole steps, and finds what lies before one.

use std::sync::Arc;

use serde_json::Value as Json;

use super::keys::DraftKeys;
use super::{Menu, RuleDraft};
use crate::edit::Edit;
use crate::language::menus::{KeyInput, placeholder};
use crate::language::syntax::{EffectKeys, Key};
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

impl Menu {
    /// The edits that take its step out. An effect goes with its last step.
    pub fn removal(&self) -> Result<Vec<Edit>> {
        let (subject, keys) = (&self.subject, self.without_step());
        if keys.as_effect(&subject.base).is_some_and(|(_, effect)| is_blank(&effect.steps.write()))
        {
            let (base, lua) = (subject.base.clone(), subject.lua.clone());
            let whole = RuleDraft::new(base, lua, subject.replaced.clone(), &subject.keys)?;
            return Ok(Vec::from_iter(whole.removal()));
        }
        let refusal = |_| {
            Problem::new("a later step names what this one chooses or draws")
                .with_help("change or remove that step first")
        };
        subject.choice(&keys).map_err(refusal)?.edits()
    }

    /// The edits that put its step before that of another menu, or where that one adds a step.
    pub fn move_before(&self, other: &Self) -> Result<Vec<Edit>> {
        let is_same = Arc::ptr_eq(&self.subject, &other.subject);
        if is_same && other.entry.path.starts_with(&self.entry.path) {
            return Ok(Vec::new());
        }
        let mut keys = if is_same { self.without_step() } else { other.subject.keys.clone() };
        let (index, list) = match other.entry.path.split_last().filter(|_| other.entry.is_item) {
            Some((&index, list)) => (index, list),
            None => (0, &other.entry.path[..]),
        };
        if let Some(list) = keys.at(list) {
            let mut steps = Vec::from_iter(list.inside().iter().map(|it| it.1.written()));
            steps.insert(index.min(steps.len()), self.entry.value.clone());
            steps.retain(|step| !is_blank(step));
            list.replace_by_reading(&self.subject.base.tree.with_json(&steps.into()))?;
        }
        let refusal = |_| {
            Problem::new("a step cannot come before the one that chooses or draws what it names")
                .with_help("nothing was moved")
        };
        let added = other.subject.choice(&keys).map_err(refusal)?.edits()?;
        Ok(if is_same { added } else { [self.removal()?, added].concat() })
    }

    /// All other keys stay where they are, so that their paths still lead to them.
    fn without_step(&self) -> DraftKeys {
        let (mut keys, path) = (self.subject.keys.clone(), &self.entry.path[..]);
        keys.at(path).into_iter().for_each(|step| step.replace(None));
        let list = keys.at(&path[..path.len().saturating_sub(1)]);
        let is_emptied = list.is_some_and(|list| list.written().is_null());
        let is_needed = path.len() > 3 && self.entry.title == "Step" || self.entry.title == "Or";
        if let Some(step) = keys.at(path).filter(|_| is_emptied && is_needed) {
            step.replace_by_reading(&self.subject.base.tree.with_json(&placeholder())).ok();
        }
        keys
    }
}

pub(super) fn is_blank(step: &Json) -> bool {
    step.is_null() || *step == placeholder()
}

/// A step that is added to a list takes the place of one that only kept the list from being empty.
pub(super) fn drop_placeholder(keys: &mut DraftKeys, added: &[usize]) {
    let Some((1.., list)) = added.split_last() else { return };
    let first = keys.at(&[list, &[0]].concat());
    first.filter(|it| it.written() == placeholder()).into_iter().for_each(|it| it.replace(None));
}

/// The list of a section of the course in which a key lies, as an effect.
pub(super) fn part_of_course(
    keys: &mut DraftKeys,
    ruleset: &Ruleset,
    path: &[usize],
) -> Option<EffectKeys> {
    let list = keys.at(path.get(..2)?).filter(|list| list.input() == KeyInput::Step)?;
    let steps = Key::read(&ruleset.tree.with_json(&list.written())).unwrap_or_default();
    Some(EffectKeys::of_steps(&steps))
}

/// The ids of the steps that are done on the way to a key, the latest first.
pub(super) fn earlier(keys: &mut DraftKeys, path: &[usize]) -> Vec<String> {
    let (mut steps, mut is_either) = (Vec::new(), false);
    for (depth, &index) in path.iter().enumerate().skip(1) {
        let Some(outer) = keys.at(&path[..depth]).filter(|it| it.input() == KeyInput::Step) else {
            continue;
        };
        let (whole, inside) = (outer.written(), outer.inside());
        if inside.first().is_some_and(|(title, _)| title.is_empty()) {
            let before = inside.iter().take(if is_either { 0 } else { index });
            steps.extend(before.map(|it| it.1.written()));
        } else {
            is_either = whole.get("either").is_some();
            steps.extend(whole.get("for_each").is_some().then_some(whole));
        }
    }
    steps.iter().rev().filter_map(|step| step["id"].as_str()).map(str::to_owned).collect()
}
