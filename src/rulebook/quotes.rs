//! What a name in braces stands for under the rules in play.

use serde_json::Value as Json;

use super::block::{Block, BlockBody, Illustration, Run};
use super::course::course_blocks;
use super::places::place_blocks;
use crate::art::{Face, Icon};
use crate::language::syntax::COURSE_SECTIONS;
use crate::language::words::Words;
use crate::ruleset::{COMPONENT_SECTIONS, Kind, Node, RuleSummary, Ruleset, Setting};
use crate::words::{figure, listed};

pub(super) struct Quotes<'a> {
    pub ruleset: &'a Ruleset,
    /// The game with no variant or changed setting, unless that is the one in play.
    pub usual: Option<&'a Ruleset>,
    pub patterns: Vec<RuleSummary>,
}

impl Quotes<'_> {
    /// A setting, a pattern, a component's name or any other value of the TOML.
    pub fn inline(&self, name: &str) -> Option<Run> {
        let words = quoted(self.ruleset, name)?;
        let written = self.ruleset.setting(name).map(|setting| value_words(&setting.written));
        let usual = self.usual.and_then(|usual| quoted(usual, name)).or(written);
        Some(Run { usually: usual.filter(|usual| *usual != words), ..Run::plain(words) })
    }

    /// Whether a value is on or not 0, or an entry exists.
    pub fn holds(&self, name: &str) -> bool {
        let setting = self.ruleset.setting(name).map(|setting| setting.value.clone());
        let value = setting.or_else(|| entry(self.ruleset, name).map(Node::to_json));
        value.is_some_and(|value| value != false && value.as_f64() != Some(0.0))
    }

    /// Every name that could have been meant.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let sections =
            COMPONENT_SECTIONS.into_iter().chain(["piles", "scoring", "measures", "effects"]);
        let entries = sections.flat_map(|section| {
            let ids = self.ruleset.tree.section(section);
            ids.map(move |(id, _)| format!("{section}.{id}")).chain([section.to_owned()])
        });
        self.ruleset
            .settings()
            .map(|setting| setting.key.clone())
            .chain(entries)
            .chain(COURSE_SECTIONS.into_iter().chain(["places"]).map(str::to_owned))
    }

    /// What a name that has a paragraph to itself stands for.
    pub fn block(&self, name: &str) -> Option<Vec<Block>> {
        let ruleset = self.ruleset;
        let figures = |shows: &dyn Fn(&str, &Kind) -> bool| {
            let kinds = ruleset.kinds.iter().filter(|(id, kind)| shows(id, kind));
            Vec::from_iter(kinds.map(|(id, kind)| self.figure(id, kind)))
        };
        let is_in =
            |section, id: &str| ruleset.tree.get(section).is_some_and(|it| it.get(id).is_some());
        let figures = match name.split_once('.').unwrap_or((name, "")) {
            _ if ruleset.setting(name).is_some() => return None,
            ("scoring", "") => return Some(self.scoring()),
            ("effects", "") => return Some(self.effects()),
            (section, "") if COURSE_SECTIONS.contains(&section) => {
                return Some(course_blocks(ruleset, section));
            }
            ("places", "") => return Some(place_blocks(ruleset)),
            ("settings", "") => return Some(self.settings()),
            ("marks", "") => self.marks(),
            ("piles", pile) => {
                let homes =
                    Vec::from_iter(ruleset.family(pile).chain(ruleset.places.get_index_of(pile)));
                homes.first()?;
                figures(&|_, kind| kind.home.is_some_and(|it| homes.contains(&it)))
            }
            (section, "") if COMPONENT_SECTIONS.contains(&section) => {
                figures(&|id, _| is_in(section, id))
            }
            (section, one) if COMPONENT_SECTIONS.contains(&section) && is_in(section, one) => {
                figures(&|id, _| id == one)
            }
            _ => return None,
        };
        Some(Vec::from_iter((!figures.is_empty()).then(|| Block::new(BlockBody::Figures(figures)))))
    }

    /// An item for each row of the score sheet, then the patterns that score in several.
    pub fn scoring(&self) -> Vec<Block> {
        let categories = self.ruleset.categories();
        let mut blocks = Vec::new();
        for category in categories {
            let usual =
                self.usual.and_then(|it| it.categories().iter().find(|it| it.id == category.id));
            let usual = usual.map(|usual| Vec::from_iter(usual.about.lines()));
            let mut text =
                vec![Run::bold(format!("{}.", with_icon(&category.icon, &category.name)))];
            let mut items = Vec::new();
            for line in marked(category.about.lines(), usual) {
                // A long rule is a list, and what follows that is a new item too.
                if let Some(item) = line.words.trim_start().strip_prefix("• ") {
                    items.push(vec![Run::plain("– "), Run { words: item.to_owned(), ..line }]);
                } else if items.is_empty() {
                    text.extend([Run::plain(" "), line]);
                } else {
                    items.push(vec![line]);
                }
            }
            blocks.push(Block::item(text));
            blocks.extend(items.into_iter().map(|runs| Block::new(BlockBody::Paragraph(runs))));
        }
        let is_told = |rule: &&RuleSummary| {
            categories.iter().any(|category| category.about.contains(&rule.text))
        };
        blocks.extend(self.patterns.iter().filter(|rule| !is_told(rule)).flat_map(rule_blocks));
        let has_ending = self.ruleset.tree.get("ending").is_some();
        blocks.extend(
            (self.ruleset.sign_of_points() < 0 && !has_ending)
                .then(|| Block::paragraph("The lowest total wins.")),
        );
        blocks
    }

    /// The game's own effects. Those of components stand under their pictures.
    pub fn effects(&self) -> Vec<Block> {
        let all = self.ruleset.effects().zip(&self.ruleset.effects.all);
        all.filter(|(_, effect)| effect.carrier.is_none())
            .flat_map(|(rule, _)| rule_blocks(&rule))
            .collect()
    }

    fn settings(&self) -> Vec<Block> {
        let declared = self.ruleset.settings().filter(|setting| setting.declared);
        let row = |setting: &Setting| {
            vec![vec![Run::plain(&setting.about)], Vec::from_iter(self.inline(&setting.key))]
        };
        let head = ["Setting", "Value"].map(|name| vec![Run::plain(name)]).to_vec();
        let rows = Vec::from_iter([head].into_iter().chain(declared.map(row)));
        Vec::from_iter((rows.len() > 1).then(|| Block::new(BlockBody::Table(rows))))
    }

    fn figure(&self, id: &str, kind: &Kind) -> Illustration {
        let usual = self.usual.and_then(|usual| usual.kinds.get(id));
        let usual = usual.map(|usual| Vec::from_iter(usual.about.iter().map(String::as_str)));
        let is_own = kind.home.is_some_and(|pile| self.ruleset.places[pile].per_player);
        let copies = match (kind.copies(0), kind.copies(1) - kind.copies(0)) {
            _ if kind.home.is_none() => String::new(),
            (fixed, 0) if is_own => format!("{fixed} for each player"),
            (fixed, 0) => format!("×{fixed}"),
            (0, each) => format!("{each} for each player"),
            (fixed, each) => format!("{fixed}, and {each} for each player"),
        };
        let (name, mut about) = match kind.is_anonymous_tile() && kind.effect.is_none() {
            true => Default::default(),
            false => (kind.name.clone(), marked(kind.about.iter().map(String::as_str), usual)),
        };
        // A tooltip repeats each pattern that names the card; a book says it once, under Scoring.
        about.retain(|line| self.patterns.iter().all(|rule| rule.text != line.words));
        Illustration { picture: kind.sides.front.clone(), name, copies, about }
    }

    /// Those that are on some tile.
    fn marks(&self) -> Vec<Illustration> {
        let tiles = self.ruleset.kinds.values().filter_map(|kind| kind.tile.as_ref());
        let used = Vec::from_iter(tiles.flat_map(|tile| &tile.zones).flat_map(|zone| &zone.marks));
        let marks = self.ruleset.landscape.marks.values().enumerate();
        let marks = marks.filter(|(index, _)| used.iter().any(|(mark, _)| mark == index));
        Vec::from_iter(marks.map(|(_, mark)| Illustration {
            picture: Face::Icon(mark.icon.clone()).into(),
            name: mark.name.clone(),
            copies: String::new(),
            about: vec![Run::plain(&mark.about)],
        }))
    }
}

/// A rule as an item, and then the lines of its list, if it has one.
pub(super) fn rule_blocks(rule: &RuleSummary) -> Vec<Block> {
    let mut lines = rule.text.lines();
    let first =
        vec![Run::bold(format!("{}. ", rule.name)), Run::plain(lines.next().unwrap_or_default())];
    let rest = lines.map(|line| Block::paragraph(&line.replacen("• ", "– ", 1)));
    [Block::item(first)].into_iter().chain(rest).collect()
}

/// Lines, of which each that is not among the usual ones is marked.
fn marked<'a>(lines: impl Iterator<Item = &'a str>, usual: Option<Vec<&str>>) -> Vec<Run> {
    let lines = Vec::from_iter(lines);
    let run = |line: &&str| {
        let usually = usual.as_ref().filter(|usual| !usual.contains(line)).map(|usual| {
            let gone = Vec::from_iter(usual.iter().copied().filter(|old| !lines.contains(old)));
            if gone.is_empty() { "there is no such rule".to_owned() } else { gone.join(" ") }
        });
        Run { usually, ..Run::plain(*line) }
    };
    lines.iter().map(run).collect()
}

fn quoted(ruleset: &Ruleset, name: &str) -> Option<String> {
    if let Some(setting) = ruleset.setting(name) {
        return Some(value_words(&setting.value));
    }
    let node = entry(ruleset, name)?;
    match name.split_once('.').unwrap_or((name, "")) {
        ("players", "") => Some(match (ruleset.players().start(), ruleset.players().end()) {
            (fewest, most) if fewest == most => most.to_string(),
            (fewest, most) => format!("{fewest} to {most}"),
        }),
        _ if node.table().is_none() => Some(value_words(&node.to_json())),
        ("scoring" | "measures", id) => {
            Some(Words::new(ruleset).quoted(ruleset.patterns.named.get(id)?))
        }
        ("effects", id) => ruleset.effects().filter(|it| it.id == id).last().map(|it| it.text),
        ("cards" | "tiles" | "pieces", id) => Some(ruleset.kinds.get(id)?.name.clone()),
        ("marks", id) => ruleset.landscape.marks.get(id).map(|it| with_icon(&it.icon, &it.name)),
        ("piles" | "grids", id) => Some(ruleset.places.get(id)?.name.clone()),
        _ => None,
    }
}

fn entry<'a>(ruleset: &'a Ruleset, name: &str) -> Option<&'a Node> {
    name.split('.').try_fold(&ruleset.tree, Node::get)
}

fn with_icon(icon: &Icon, name: &str) -> String {
    match icon {
        Icon::Text(emoji) => format!("{emoji} {name}"),
        _ => name.to_owned(),
    }
}

pub(super) fn value_words(value: &Json) -> String {
    match value {
        Json::Bool(on) => (if *on { "yes" } else { "no" }).to_owned(),
        Json::String(text) => text.clone(),
        Json::Array(items) if items.is_empty() => "none".to_owned(),
        Json::Array(items) => listed(items.iter().map(value_words).collect(), "and"),
        other => other.as_f64().map_or_else(|| "a rule".to_owned(), figure),
    }
}
