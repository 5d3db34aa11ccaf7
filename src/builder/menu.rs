//! The menu of one key: what it can become, and the edits that would make it so.

use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::keys::{DraftKeys, KeyEntry};
use super::{Replaced, RuleDraft, steps};
use crate::art::Picture;
use crate::edit::Edit;
use crate::language::menus::{Alternative, KeyInput, LuaNames, Vocabulary, picture, step_topic};
use crate::language::syntax::Slot;
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// What some menus change: a rule, an effect or a section of the course.
#[derive(Debug)]
pub(super) struct MenuSubject {
    pub base: Arc<Ruleset>,
    pub lua: Arc<LuaNames>,
    pub replaced: Option<Replaced>,
    pub keys: DraftKeys,
}

/// One key of a rule.
#[derive(Clone, Debug)]
pub struct Menu {
    /// What it decides, such as "Points".
    pub name: String,
    /// Its words; none if it has no value.
    pub label: String,
    /// The card or symbol that it stands for.
    pub picture: Option<Picture>,
    /// What can be typed in place of a choice, as it now stands.
    pub typed: Option<Typed>,
    pub(super) subject: Arc<MenuSubject>,
    pub(super) entry: KeyEntry,
    /// Working these out takes a moment, and a window asks again and again.
    choices: Arc<OnceLock<Vec<MenuChoice>>>,
    can_change: Arc<OnceLock<bool>>,
}

/// A value that is typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    /// Any number.
    Number(i64),
    /// Any words.
    Text(String),
}

/// One entry of a menu.
#[derive(Clone, Debug)]
pub struct MenuChoice {
    /// Its words.
    pub label: String,
    /// The heading that it stands under, if its menu has headings.
    pub topic: &'static str,
    /// The card or symbol that it stands for.
    pub picture: Option<Picture>,
    /// Whether the rule is like this already.
    pub is_chosen: bool,
    pub(super) keys: Box<DraftKeys>,
    subject: Arc<MenuSubject>,
}

impl MenuSubject {
    /// The choice of these keys, unless they have a mistake.
    pub fn choice(self: &Arc<Self>, keys: &DraftKeys) -> Result<MenuChoice> {
        let (keys, subject) = (Box::new(keys.checked(&self.base)?), self.clone());
        let (label, topic, picture, is_chosen) = Default::default();
        Ok(MenuChoice { label, topic, picture, is_chosen, keys, subject })
    }
}

impl MenuChoice {
    /// The rules whose menu it is in.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.subject.base
    }

    /// The edits that write it at once.
    pub fn edits(&self) -> Result<Vec<Edit>> {
        let MenuSubject { base, lua, replaced, keys: before } = &*self.subject;
        let DraftKeys::Course { section, .. } = before else {
            return Ok(
                RuleDraft::new(base.clone(), lua.clone(), replaced.clone(), &self.keys)?.edits()
            );
        };
        let [old, new] = [before, &self.keys].map(DraftKeys::write);
        let keys = [&new, &old].into_iter().filter_map(Json::as_object).flat_map(|it| it.keys());
        let changed = indexmap::IndexSet::<_>::from_iter(keys.filter(|key| old[key] != new[key]));
        let edit = |key: &String| Edit::Course {
            section: (*section).to_owned(),
            key: key.clone(),
            value: new[key].clone(),
        };
        Ok(changed.into_iter().map(edit).collect())
    }
}

impl Menu {
    pub(super) fn new(subject: &Arc<MenuSubject>, entry: &KeyEntry, label: &str) -> Self {
        let name = entry.value.as_str().or(entry.value.get("each").and_then(Json::as_str));
        let is_thing = !matches!(entry.input, Some(KeyInput::Number | KeyInput::Text))
            && entry.title != "What it counts";
        let typed = match entry.input {
            Some(KeyInput::Text) => {
                Some(Typed::Text(entry.value.as_str().unwrap_or_default().to_owned()))
            }
            Some(KeyInput::Number) if !label.is_empty() => {
                Some(Typed::Number(entry.value.as_i64().unwrap_or(1)))
            }
            _ => None,
        };
        Self {
            name: entry.title.to_owned(),
            label: label.to_owned(),
            picture: name.filter(|_| is_thing).and_then(|id| picture(&subject.base, id)),
            typed,
            subject: subject.clone(),
            entry: entry.clone(),
            choices: Arc::default(),
            can_change: Arc::default(),
        }
    }

    /// The rules that it is in.
    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.subject.base
    }

    /// Those of its choices that give a sound rule.
    pub fn choices(&self) -> &[MenuChoice] {
        self.choices.get_or_init(|| {
            let KeyEntry { path, value, is_item, input, .. } = &self.entry;
            let is_step = *input == Some(KeyInput::Step);
            let mut choices = Vec::<MenuChoice>::new();
            for it in self.alternatives() {
                let (is_new, mut topic) = (choices.iter().all(|other| other.label != it.label), "");
                let take = |slot: &mut dyn Slot| {
                    slot.replace(Some(it.value));
                    topic = if is_step { step_topic(&slot.written(), value) } else { "" };
                };
                let choice = is_new.then(|| self.choice(&it.label, path, take)).flatten();
                choices.extend(choice.map(|own| MenuChoice {
                    picture: it.picture,
                    is_chosen: it.is_chosen,
                    topic,
                    ..own
                }));
            }
            let topics = indexmap::IndexSet::<_>::from_iter(choices.iter().map(|it| it.topic));
            choices.sort_by_key(|it| (!it.topic.is_empty(), topics.get_index_of(it.topic)));
            let values = choices.len();
            if let Some((&index @ 1.., list)) =
                path.split_last().filter(|_| *is_item && !value.is_null())
            {
                choices.extend(self.choice("move it up", list, |list| list.move_up(index)));
            }
            let left_out = (!value.is_null())
                .then(|| self.choice("leave it out", path, |slot| slot.replace(None)));
            choices.extend(left_out.flatten());
            // An item's menu is long, and what is done to the item itself must be found at once.
            choices.rotate_left(if *is_item { values } else { 0 });
            choices
        })
    }

    /// The choice of a value that it does not list, unless that gives no sound rule.
    pub fn choice_of(&self, typed: &Typed) -> Result<MenuChoice> {
        let (mut keys, tree) = (self.subject.keys.clone(), &self.subject.base.tree);
        if let Some(slot) = keys.at(&self.entry.path) {
            match typed {
                Typed::Text(text) if text.trim().is_empty() => slot.replace(None),
                Typed::Text(text) => {
                    slot.replace_by_reading(&tree.with_json(&text.trim().into()))?;
                }
                Typed::Number(number) => {
                    slot.replace_by_reading(&tree.with_json(&(*number).into()))?;
                }
            }
        }
        self.subject.choice(&keys).map_err(|problem| Problem::new(problem.message()))
    }

    /// Whether its key has a value, or could be given one. Trying the first few is enough to tell.
    pub fn can_change(&self) -> bool {
        const TRIED: usize = 40;
        *self.can_change.get_or_init(|| {
            // Wording a number's alternatives is slow, and most such keys take a plain one.
            let is_number = self.entry.input == Some(KeyInput::Number);
            let fits =
                |value| self.choice("", &self.entry.path, |it| it.replace(Some(value))).is_some();
            self.typed.is_some()
                || !self.entry.value.is_null()
                || is_number && self.choice_of(&Typed::Number(2)).is_ok()
                || self.alternatives().into_iter().take(TRIED).any(|it| fits(it.value))
        })
    }

    fn alternatives(&self) -> Vec<Alternative<Box<dyn std::any::Any>>> {
        let (MenuSubject { base, lua, keys, .. }, path) = (&*self.subject, &self.entry.path);
        let (mut own, is_of_course) = (keys.clone(), matches!(keys, DraftKeys::Course { .. }));
        let part = is_of_course.then(|| steps::part_of_course(&mut own, base, path)).flatten();
        let effect = part.as_ref().map(|it| (None, it)).or(keys.as_effect(base));
        let earlier = steps::earlier(&mut own, path);
        let mut outer = (1..path.len()).filter_map(|end| {
            // A list of one step is written as that step, so only its items are asked.
            let outer = own.at(&path[..end]).filter(|it| it.input() == KeyInput::Step)?;
            let is_list = outer.inside().first().is_some_and(|(title, _)| title.is_empty());
            (!is_list).then(|| outer.written())
        });
        let is_of_other = outer.any(|step| step.get("by").is_some_and(|by| by != "me"));
        let game =
            Vocabulary { effect, earlier, is_of_course, is_of_other, ..Vocabulary::new(base, lua) };
        own.at(path).map(|slot| slot.alternatives(&game)).unwrap_or_default()
    }

    fn choice(
        &self,
        label: &str,
        path: &[usize],
        change: impl FnOnce(&mut dyn Slot),
    ) -> Option<MenuChoice> {
        let mut keys = self.subject.keys.clone();
        change(keys.at(path)?);
        if self.entry.input == Some(KeyInput::Step) && self.entry.is_item {
            steps::drop_placeholder(&mut keys, &self.entry.path);
        }
        Some(MenuChoice { label: label.to_owned(), ..self.subject.choice(&keys).ok()? })
    }
}
