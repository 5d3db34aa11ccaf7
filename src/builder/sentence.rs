//! Words and menus, and the writer that lays them out in lines.

use std::ops::RangeInclusive;

use serde_json::{Value as Json, json};

use super::things::Thing;
use super::{RuleDraft, keys};
use crate::art::Picture;
use crate::ruleset::pattern::Probe;
use crate::ruleset::pattern::words::Words;
use crate::ruleset::{Ruleset, title};
use crate::words::figure;

/// One line of a draft's sentence.
#[derive(Clone, Debug)]
pub struct SentenceLine {
    /// How far it is indented.
    pub depth: usize,
    /// Its parts, in reading order.
    pub words: Vec<SentencePart>,
}

/// A part of a line.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a sentence has few words, and most are menus")]
pub enum SentencePart {
    /// Words that cannot be changed.
    Text(String),
    /// Words that can.
    Menu(Menu),
}

/// A part of a rule that can be changed. [`RuleDraft::choices`] lists what to.
#[derive(Clone, Debug)]
pub struct Menu {
    /// What it decides, such as "Points".
    pub name: String,
    /// Its words in the sentence.
    pub label: String,
    /// The card or symbol that it stands for.
    pub picture: Option<Picture>,
    /// Whether it offers more parts, and is itself no part of the sentence.
    pub is_addition: bool,
    /// Its value, if it is a number.
    pub number: Option<f64>,
    pub(super) choices: Vec<MenuChoice>,
    /// For a number: the draft's keys, and where among them it stands.
    place: Option<(Json, String)>,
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
    pub(super) keys: Json,
}

impl Menu {
    /// For a number: the choice of one that the menu does not list.
    pub fn other_number(&self, number: i64) -> Option<MenuChoice> {
        let (mut keys, at) = self.place.clone()?;
        keys::put(&mut keys, &at, number.into());
        Some(MenuChoice { label: number.to_string(), picture: None, is_chosen: false, keys })
    }
}

/// The numbers that a menu of points lists.
pub(super) const POINTS: RangeInclusive<i64> = -5..=18;
/// The same for a number of things.
pub(super) const COUNTS: RangeInclusive<i64> = 1..=12;

pub(super) struct Writer<'a> {
    pub ruleset: &'a Ruleset,
    pub probe: Probe<'a>,
    pub things: Vec<Thing>,
    keys: &'a Json,
    lines: Vec<SentenceLine>,
}

pub(super) fn write(draft: &RuleDraft) -> Vec<SentenceLine> {
    let (ruleset, probe) = (&*draft.base, Probe::new(&draft.base));
    let things = Thing::all(ruleset);
    let mut writer = Writer { ruleset, probe, things, keys: &draft.keys, lines: Vec::new() };
    writer.line(0);
    if !draft.is_card() {
        writer.rule();
        return writer.lines;
    }
    for (field, _) in draft.card_numbers() {
        let range = ruleset.tree.near("fields").near(field).get("range").map(|it| it.to_json());
        let end =
            |index: usize, usual| range.as_ref().and_then(|it| it[index].as_i64()).unwrap_or(usual);
        let (low, high) = (end(0, i64::MIN).max(*POINTS.start()), end(1, i64::MAX));
        writer.text(&format!("Its {} is", title(field).to_lowercase()));
        writer.number(&title(field), &format!("/{field}"), 0, low..=high.min(low + 23));
        writer.line(0);
    }
    writer.conditions("/when", "You need", false, 0);
    writer.lines
}

impl<'a> Writer<'a> {
    pub fn get(&self, at: &str) -> &'a Json {
        keys::get(self.keys, at)
    }

    pub fn items(&self, at: &str) -> Vec<String> {
        keys::items(self.keys, at)
    }

    /// The first of these keys that the table at a pointer has.
    pub fn key_among(&self, at: &str, names: &[&'static str]) -> Option<&'static str> {
        names.iter().copied().find(|name| self.get(at).get(name).is_some())
    }

    /// Whether the table at a pointer has no keys but these.
    pub fn has_only(&self, at: &str, names: &[&str]) -> bool {
        self.get(at).as_object().is_some_and(|it| it.keys().all(|key| names.contains(&&**key)))
    }

    pub fn words(&self, has_match: bool) -> Words<'a> {
        let words = Words::new(self.ruleset);
        if has_match { words.of_match() } else { words }
    }

    pub fn line(&mut self, depth: usize) {
        self.lines.retain(|line| !line.words.is_empty());
        self.lines.push(SentenceLine { depth, words: Vec::new() });
    }

    pub fn text(&mut self, text: &str) {
        self.push(SentencePart::Text(text.to_owned()));
    }

    fn push(&mut self, word: SentencePart) {
        if let Some(line) = self.lines.last_mut() {
            line.words.push(word);
        }
    }

    pub fn choice(&self, label: &str, change: impl FnOnce(&mut Json)) -> MenuChoice {
        let mut keys = self.keys.clone();
        change(&mut keys);
        keys::tidy(&mut keys);
        MenuChoice { label: label.to_owned(), picture: None, is_chosen: keys == *self.keys, keys }
    }

    /// The choice of a value for a pointer. Null takes it away.
    pub fn setting(&self, label: &str, at: &str, value: Json) -> MenuChoice {
        self.choice(label, |keys| keys::put(keys, at, value))
    }

    /// A menu whose label is that of the chosen entry, or else `other`.
    pub fn menu(&mut self, name: &str, other: &str, choices: Vec<MenuChoice>) {
        self.push(SentencePart::Menu(menu(name, other, choices)));
    }

    pub fn addition(&mut self, label: &str, choices: Vec<MenuChoice>) {
        let (label, menu) = (label.to_owned(), menu(label, label, choices));
        self.push(SentencePart::Menu(Menu { label, is_addition: true, ..menu }));
    }

    /// A menu of the values of one key. The first is what holds where the key is left out.
    pub fn options(&mut self, name: &str, at: &str, options: &[(Json, &str)]) {
        let now = Some(self.get(at)).filter(|now| !now.is_null()).unwrap_or(&options[0].0);
        let choices = options.iter().enumerate().map(|(index, (value, label))| {
            let choice =
                self.setting(label, at, if index == 0 { Json::Null } else { value.clone() });
            MenuChoice { is_chosen: value == now, ..choice }
        });
        self.menu(name, &super::style::inline(now), choices.collect());
    }

    /// A menu of numbers, which gives the present one. `usual` holds where the key is left out.
    pub fn number(&mut self, name: &str, at: &str, usual: i64, listed: RangeInclusive<i64>) -> f64 {
        let now = Some(self.get(at).clone()).filter(|it| !it.is_null()).unwrap_or(json!(usual));
        let number = self.constant(&now).unwrap_or_default();
        let label = match now.as_str() {
            Some(setting) => format!("{} (the setting {setting})", figure(number)),
            None => figure(number),
        };
        let choice = |it: i64| MenuChoice {
            is_chosen: now == it,
            ..self.setting(&figure(it as f64), at, it.into())
        };
        let menu = menu(name, &label, listed.map(choice).collect());
        let place = Some((self.keys.clone(), at.to_owned()));
        self.push(SentencePart::Menu(Menu { number: Some(number), place, ..menu }));
        number
    }

    /// The number that some keys give, if that does not depend on the table.
    pub fn constant(&self, keys: &Json) -> Option<f64> {
        self.probe.number(keys).ok()?.constant()
    }
}

fn menu(name: &str, other: &str, choices: Vec<MenuChoice>) -> Menu {
    let chosen = choices.iter().find(|choice| choice.is_chosen);
    Menu {
        name: name.to_owned(),
        label: chosen.map_or(other, |choice| &choice.label).to_owned(),
        picture: chosen.and_then(|choice| choice.picture.clone()),
        is_addition: false,
        number: None,
        choices,
        place: None,
    }
}
