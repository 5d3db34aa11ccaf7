//! Turns a draft's words into menus. Each word opens the menu of the key that it stands for, and a
//! key that has no word is in a menu at the end of its part, so that none is out of reach.

use std::sync::Arc;

use serde_json::Value as Json;

use super::keys::{DraftKeys, KeyEntry};
use super::menu::MenuSubject;
use super::{Menu, RuleDraft, steps};
use crate::language::menus::KeyInput;
use crate::language::syntax::KeyId;
use crate::language::words::{Fragment, Phrase, Words};
use crate::ruleset::title;

/// One line of a draft's sentence.
#[derive(Clone, Debug, Default)]
pub struct SentenceLine {
    /// How far it is indented.
    pub depth: usize,
    /// Its parts, in reading order.
    pub words: Vec<SentencePart>,
    /// The step that begins on it.
    pub step: Option<LineStep>,
}

/// A step, as a whole.
#[derive(Clone, Debug)]
pub struct LineStep {
    /// What [moves](Menu::move_before) and [removes](Menu::removal) it.
    pub menu: Menu,
    /// The designer's own words for it, if it has any.
    pub prose: Option<Menu>,
    /// Whether it is nothing but those words.
    pub is_note: bool,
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

impl SentenceLine {
    /// The menu that adds a step, if the line is no more than that.
    pub fn gap(&self) -> Option<&Menu> {
        match self.words.first() {
            Some(SentencePart::Menu(menu)) if menu.label.is_empty() => Some(menu),
            _ => None,
        }
    }
}

impl std::fmt::Display for SentenceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words = self.words.iter().filter_map(|word| match word {
            SentencePart::Text(text) | SentencePart::Menu(Menu { label: text, .. }) => {
                Some(&**text)
            }
            SentencePart::More(_) => None,
        });
        Phrase::from_iter(words.map(Phrase::from)).fmt(f)
    }
}

impl RuleDraft {
    /// Its words, as lines of menus.
    pub fn sentence(&self) -> Vec<SentenceLine> {
        let Self { base, lua, replaced, keys, .. } = self.clone();
        Arc::new(MenuSubject { base, lua, replaced, keys }).lines(false)
    }
}

impl MenuSubject {
    /// A page has too many keys to try each, so there those that [cannot change](Menu::can_change) are listed too.
    pub fn lines(self: &Arc<Self>, is_on_page: bool) -> Vec<SentenceLine> {
        let mut keys = self.keys.clone();
        let entries = keys.outline();
        let words = Words::new(&self.base).for_menus();
        let mut phrase = keys.phrase(&self.base, words);
        match &keys {
            DraftKeys::Goal { numbers, .. } => {
                for (field, number) in numbers {
                    let name = Fragment::line(format!("Its {} is", title(field).to_lowercase()));
                    phrase.0.push(name);
                    phrase.0.extend(Phrase::from(number.write().to_string()).of(number.id).0);
                }
            }
            DraftKeys::Rule(rule) if is_on_page => {
                phrase.0.extend(rule.get().into_iter().flat_map(|it| words.usual_timing(it).0));
            }
            _ => {}
        }
        LineBuilder { subject: self, entries: &entries, fragments: &phrase.0, is_on_page }.lines()
    }

    /// The menu of the first key that fits, with no words.
    pub fn menu_where(self: &Arc<Self>, fits: impl Fn(&KeyEntry) -> bool) -> Option<Menu> {
        self.keys.clone().outline().iter().find(|it| fits(it)).map(|it| Menu::new(self, it, ""))
    }
}

struct LineBuilder<'a> {
    subject: &'a Arc<MenuSubject>,
    entries: &'a [KeyEntry],
    fragments: &'a [Fragment],
    is_on_page: bool,
}

impl LineBuilder<'_> {
    fn lines(&self) -> Vec<SentenceLine> {
        let mut more = vec![Vec::new(); self.fragments.len()];
        // A part comes before the one that it is in.
        for id in (0..self.entries.len()).rev().filter(|&id| id == 0 || self.is_part(id)) {
            let is_own = |key| self.holds(id, key) && !self.is_in_step_below(id, key);
            let own = Vec::from_iter(
                (0..self.fragments.len()).filter(|&at| is_own(self.fragments[at].key)),
            );
            let mut menus = Vec::new();
            self.add_unworded(id, &mut menus);
            menus.retain(|menu| self.is_on_page || menu.can_change());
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
            lines.extend(fragment.line.map(|depth| SentenceLine { depth, ..Default::default() }));
            let Some(SentenceLine { words, step, .. }) = lines.last_mut() else { continue };
            if fragment.line.is_some() {
                *step = self.step_from(at);
            }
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
        let is_placeholder = |step: &LineStep| steps::is_blank(&step.menu.entry.value);
        lines.retain(|it| !it.words.is_empty() && !it.step.as_ref().is_some_and(is_placeholder));
        lines
    }

    /// The outermost step whose first words are those with this index.
    fn step_from(&self, at: usize) -> Option<LineStep> {
        let id = (1..self.entries.len()).find(|&id| {
            self.entries[id].is_step()
                && self.fragments.iter().position(|it| self.holds(id, it.key)) == Some(at)
        })?;
        let entry = &self.entries[id];
        let is_note = entry.value.get("note").is_some();
        let title = if is_note { "Words" } else { "In my own words" };
        let prose = self.entries.iter().find(|it| {
            it.title == title
                && it.path.starts_with(&entry.path)
                && it.path.len() == entry.path.len() + 1 + usize::from(is_note)
        });
        let prose =
            prose.filter(|it| !it.value.is_null()).map(|it| Menu::new(self.subject, it, ""));
        Some(LineStep { menu: self.menu(id, ""), prose, is_note })
    }

    /// Whether a key lies in one of the lists of steps of a section of the course.
    fn is_in_step_below(&self, part: KeyId, key: KeyId) -> bool {
        let is_list = |&list: &KeyId| {
            self.entries[list].input == Some(KeyInput::Step) && self.holds(list, key)
        };
        matches!(self.subject.keys, DraftKeys::Course { .. })
            && self.entries[part].path.len() == 1
            && self.entries[part].children.iter().any(is_list)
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
                let mut menu = self.menu(child, &label);
                menu.name +=
                    if entry.is_item && entry.value.is_null() { " (one more)" } else { "" };
                menus.push(menu);
            }
            if !self.is_part(child) {
                self.add_unworded(child, menus);
            }
        }
    }

    fn menu(&self, id: KeyId, label: &str) -> Menu {
        Menu::new(self.subject, &self.entries[id], label)
    }
}
