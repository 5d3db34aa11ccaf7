//! Turns a draft's words into menus. Each word opens the menu of the key that it stands for, and a
//! key that has no word is in a menu at the end of its part, so that none is out of reach.

use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::RuleDraft;
use super::keys::{DraftKeys, KeyEntry};
use crate::art::Picture;
use crate::language::menus::{KeyInput, Vocabulary, picture};
use crate::language::syntax::{KeyId, Slot};
use crate::language::words::{Fragment, Phrase, Words};
use crate::ruleset::title;

/// One line of a draft's sentence.
#[derive(Clone, Debug, Default)]
pub struct SentenceLine {
    /// How far it is indented.
    pub depth: usize,
    /// Its parts, in reading order.
    pub words: Vec<SentencePart>,
}

/// A part of a line.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most parts are menus")]
pub enum SentencePart {
    /// Words that cannot be changed.
    Text(String),
    /// Words that can. With no label, it adds an item to a list.
    Menu(Menu),
    /// What else can be said of the parts that end here: the words of each, and its menus.
    More(Vec<(String, Vec<Menu>)>),
}

/// One key of a rule. [`RuleDraft::choices`] lists what it can become.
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
    entry: KeyEntry,
    /// Working them out takes a moment, and a window asks again and again.
    choices: Arc<OnceLock<Vec<MenuChoice>>>,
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
    /// The card or symbol that it stands for.
    pub picture: Option<Picture>,
    /// Whether the rule is like this already.
    pub is_chosen: bool,
    pub(super) keys: Box<DraftKeys>,
}

impl RuleDraft {
    /// Its words, as lines of menus.
    pub fn sentence(&self) -> Vec<SentenceLine> {
        let mut keys = self.keys.clone();
        let entries = keys.outline();
        let mut phrase = keys.phrase(&self.base, Words::new(&self.base).for_menus());
        if let DraftKeys::Goal { numbers, .. } = &keys {
            for (field, number) in numbers {
                let name = Fragment::line(format!("Its {} is", title(field).to_lowercase()));
                phrase.0.push(name);
                phrase.0.extend(Phrase::from(number.write().to_string()).of(number.id).0);
            }
        }
        LineBuilder { draft: self, entries: &entries, fragments: &phrase.0 }.lines()
    }

    /// Those choices of one of its menus that give a sound rule.
    pub fn choices<'a>(&self, menu: &'a Menu) -> &'a [MenuChoice] {
        menu.choices.get_or_init(|| {
            let (effect, KeyEntry { path, value, is_item, .. }) =
                (self.keys.as_effect(&self.base), &menu.entry);
            let game = Vocabulary { ruleset: &self.base, lua: &self.lua, effect };
            let all =
                self.keys.clone().at(path).map(|slot| slot.alternatives(&game)).unwrap_or_default();
            let mut choices = Vec::<MenuChoice>::new();
            for it in all {
                let is_new = choices.iter().all(|other| other.label != it.label);
                let choice = is_new
                    .then(|| self.choice(&it.label, path, |slot| slot.replace(Some(it.value))));
                choices.extend(choice.flatten().map(|own| MenuChoice {
                    picture: it.picture,
                    is_chosen: it.is_chosen,
                    ..own
                }));
            }
            let values = choices.len();
            if let Some((&index, list)) =
                path.split_last().filter(|_| *is_item && index_is_later(path) && !value.is_null())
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

    /// The choice of a value that a menu does not list, unless that gives no sound rule.
    pub fn typed(&self, menu: &Menu, typed: &Typed) -> crate::Result<MenuChoice> {
        let mut keys = self.keys.clone();
        if let Some(slot) = keys.at(&menu.entry.path) {
            match typed {
                Typed::Text(text) if text.trim().is_empty() => slot.replace(None),
                Typed::Text(text) => {
                    slot.replace_by_reading(&self.base.tree.with_json(&text.trim().into()))?;
                }
                Typed::Number(number) => {
                    slot.replace_by_reading(&self.base.tree.with_json(&(*number).into()))?;
                }
            }
        }
        let keys = Box::new(keys.checked(&self.base)?);
        Ok(MenuChoice { label: String::new(), picture: None, is_chosen: false, keys })
    }

    fn choice(
        &self,
        label: &str,
        path: &[usize],
        change: impl FnOnce(&mut dyn Slot),
    ) -> Option<MenuChoice> {
        let mut keys = self.keys.clone();
        change(keys.at(path)?);
        let keys = Box::new(keys.checked(&self.base).ok()?);
        Some(MenuChoice { label: label.to_owned(), picture: None, is_chosen: false, keys })
    }
}

fn index_is_later(path: &[usize]) -> bool {
    path.last().is_some_and(|&index| index > 0)
}

struct LineBuilder<'a> {
    draft: &'a RuleDraft,
    entries: &'a [KeyEntry],
    fragments: &'a [Fragment],
}

impl LineBuilder<'_> {
    fn lines(&self) -> Vec<SentenceLine> {
        let mut more = vec![Vec::new(); self.fragments.len()];
        // A part comes before the one that it is in.
        for id in (0..self.entries.len()).rev().filter(|&id| id == 0 || self.is_part(id)) {
            let own = Vec::from_iter(
                (0..self.fragments.len()).filter(|&at| self.holds(id, self.fragments[at].key)),
            );
            let mut menus = Vec::new();
            self.add_unworded(id, &mut menus);
            menus.retain(|menu| menu.typed.is_some() || self.can_change(menu));
            if let Some(&first) = own.first().filter(|_| !menus.is_empty()) {
                // Its menu ends its first line, where it cannot be taken for that of a step inside it.
                let next_line = self.fragments[first + 1..].iter().position(|it| it.line.is_some());
                let on_line = own.iter().filter(|&&at| next_line.is_none_or(|it| at <= first + it));
                let last = on_line.copied().max().unwrap_or(first);
                let words = Phrase(self.fragments[first..=last].to_vec()).flat().to_string();
                more[last].push((words, menus));
            }
        }
        let (mut lines, mut before) = (vec![SentenceLine::default()], None::<&Fragment>);
        for (at, (fragment, more)) in self.fragments.iter().zip(more).enumerate() {
            lines.extend(fragment.line.map(|depth| SentenceLine { depth, words: Vec::new() }));
            let Some(SentenceLine { words, .. }) = lines.last_mut() else { continue };
            let goes_on = before.is_some_and(|it| it.key == fragment.key);
            // Only the first words of a whole step or part open its menu.
            let is_filler = !self.entries[fragment.key].children.is_empty()
                && self.fragments[..at].iter().any(|it| it.key == fragment.key);
            match words.last_mut().filter(|_| goes_on) {
                Some(SentencePart::Text(text) | SentencePart::Menu(Menu { label: text, .. })) => {
                    *text += if fragment.is_apart_from(text) { " " } else { "" };
                    *text += &fragment.text;
                }
                _ if fragment.key == 0 || is_filler => {
                    words.push(SentencePart::Text(fragment.text.clone()));
                }
                _ => words.push(SentencePart::Menu(self.menu(fragment.key, &fragment.text))),
            }
            words.extend((!more.is_empty()).then_some(SentencePart::More(more)));
            before = Some(fragment);
        }
        lines
    }

    /// Whether a key's value is a table with a menu of its own for its keys.
    fn is_part(&self, id: KeyId) -> bool {
        let entry = &self.entries[id];
        let is_list = entry.children.first().is_some_and(|&it| self.entries[it].is_item);
        entry.value.is_object()
            && !is_list
            && entry.input != Some(KeyInput::Form)
            && self.has_words(id)
    }

    /// Whether a key is another, or has it inside.
    fn holds(&self, outer: KeyId, inner: KeyId) -> bool {
        inner != 0 && self.entries[inner].path.starts_with(&self.entries[outer].path)
    }

    fn has_words(&self, id: KeyId) -> bool {
        self.fragments.iter().any(|it| self.holds(id, it.key))
    }

    /// Adds a menu for each key inside another that has no word of its own.
    fn add_unworded(&self, id: KeyId, menus: &mut Vec<Menu>) {
        for &child in &self.entries[id].children {
            let entry = &self.entries[child];
            let is_list = entry.children.first().is_some_and(|&it| self.entries[it].is_item);
            let is_worded = self.fragments.iter().any(|it| it.key == child);
            if !is_worded
                && !is_list
                && entry.input != Some(KeyInput::Form)
                && entry.title != "Title"
                && id != 0
            {
                let label = match &entry.value {
                    Json::Null => String::new(),
                    Json::Bool(on) => (if *on { "yes" } else { "no" }).to_owned(),
                    Json::String(text) => text.clone(),
                    Json::Number(number) => number.to_string(),
                    Json::Array(_) | Json::Object(_) => "…".to_owned(),
                };
                let menu = self.menu(child, &label);
                let is_one_more = entry.is_item && entry.value.is_null();
                menus.push(Menu {
                    name: menu.name.clone() + if is_one_more { " (one more)" } else { "" },
                    ..menu
                });
            }
            if !self.is_part(child) {
                self.add_unworded(child, menus);
            }
        }
    }

    /// Whether a key that has no value could be given one. Trying the first few is enough to tell.
    fn can_change(&self, menu: &Menu) -> bool {
        const TRIED: usize = 40;
        // Wording a number's alternatives is slow, and most such keys take a plain one.
        let is_number = menu.entry.input == Some(KeyInput::Number);
        if !menu.entry.value.is_null()
            || is_number && self.draft.typed(menu, &Typed::Number(2)).is_ok()
        {
            return true;
        }
        let RuleDraft { base, keys, lua, .. } = self.draft;
        let game = Vocabulary { ruleset: base, lua, effect: keys.as_effect(base) };
        let all = keys
            .clone()
            .at(&menu.entry.path)
            .map(|slot| slot.alternatives(&game))
            .unwrap_or_default();
        let fits = |value| {
            self.draft.choice("", &menu.entry.path, |slot| slot.replace(Some(value))).is_some()
        };
        all.into_iter().take(TRIED).any(|it| fits(it.value))
    }

    fn menu(&self, id: KeyId, label: &str) -> Menu {
        let entry = &self.entries[id];
        let name = entry.value.as_str().or(entry.value.get("each").and_then(Json::as_str));
        let is_thing = entry.input != Some(KeyInput::Number) && entry.title != "What it counts";
        let typed = match entry.input {
            Some(KeyInput::Text) => {
                Some(Typed::Text(entry.value.as_str().unwrap_or_default().to_owned()))
            }
            Some(KeyInput::Number) if !label.is_empty() => {
                Some(Typed::Number(entry.value.as_i64().unwrap_or(1)))
            }
            _ => None,
        };
        Menu {
            name: entry.title.to_owned(),
            label: label.to_owned(),
            picture: name.filter(|_| is_thing).and_then(|id| picture(&self.draft.base, id)),
            typed,
            entry: entry.clone(),
            choices: Arc::default(),
        }
    }
}
