//! The numbers that bear on a component, a category or the whole game, and values to try for them.

use indexmap::IndexMap;
use serde_json::Value as Json;

use crate::language::pattern::AwardCategory;
use crate::ruleset::{Bounds, COMPONENT_SECTIONS, Domain, Node, Ruleset, Setting, title};

/// Something that `--set` can change: a number, a list of numbers, a switch or a choice.
#[derive(Clone)]
pub(in crate::lab) struct TunableNumber {
    pub key: String,
    /// What people call it, within a sentence.
    pub name: String,
    pub value: Json,
    /// None for a number in the TOML that has no range.
    domain: Option<Domain>,
    /// The middle one of its values on the other components of the same pile.
    usual: Option<f64>,
}

/// A component's own fields, and the numbers of the rules that name it.
pub(super) fn of_component(rules: &Ruleset, id: &str) -> Vec<TunableNumber> {
    let Some(kind) = rules.kinds.get(id) else { return Vec::new() };
    let mut numbers = fields(rules, id);
    numbers.extend(rules.settings_named_in(&kind.node).map(TunableNumber::of));
    for (pattern, node) in rules.tree.section("scoring").filter(|(_, node)| node.mentions(id)) {
        numbers.extend(of_pattern(rules, pattern, node));
    }
    numbers.extend(settings_about(rules, id));
    distinct(numbers)
}

/// The numbers of the patterns that score in a category.
pub(super) fn of_category(rules: &Ruleset, id: &str) -> Vec<TunableNumber> {
    let index = rules.categories().iter().position(|it| it.id == id);
    let mut numbers = Vec::new();
    for (name, pattern) in &rules.patterns.named {
        let category = pattern.award.as_ref().map(|award| &award.category);
        if let (Some(AwardCategory::Fixed(category)), Some(node)) = (category, &pattern.node)
            && *category == index
        {
            numbers.extend(of_pattern(rules, name, node));
        }
    }
    numbers.extend(settings_about(rules, id));
    if numbers.is_empty() { of_game(rules) } else { distinct(numbers) }
}

/// The numbers of a scoring rule, by its key in a report. A line of Lua has none.
pub(super) fn of_rule(rules: &Ruleset, key: &str) -> Vec<TunableNumber> {
    let pattern = key.strip_prefix("scoring.");
    let node = pattern.and_then(|id| rules.tree.get("scoring")?.get(id));
    pattern.zip(node).map(|(id, node)| of_pattern(rules, id, node)).unwrap_or_default()
}

/// Every declared setting, and then the numbers of every scoring pattern.
pub(super) fn of_game(rules: &Ruleset) -> Vec<TunableNumber> {
    let settings = rules.settings().filter(|it| it.declared).map(TunableNumber::of);
    let patterns = rules.tree.section("scoring").flat_map(|(id, node)| of_pattern(rules, id, node));
    distinct(settings.chain(patterns).collect())
}

/// The field that a component with no effect has at 0, while all others from its pile have more.
pub(super) fn worthless(rules: &Ruleset, id: &str) -> Option<TunableNumber> {
    let kind =
        rules.kinds.get(id).filter(|it| it.effect.is_none() && rules.sign_of_points() > 0)?;
    let is_zero = |it: &TunableNumber| it.value.as_f64() == Some(0.0);
    let is_alone = |it: &TunableNumber| {
        let others = peers(rules, id, &it.name);
        others.len() >= 2 && others.iter().all(|&other| other > 0.0)
    };
    // A cost of 0 is no fault, so the field must be one that is counted as points.
    let is_scored = |it: &TunableNumber| {
        let mut patterns = rules.tree.section("scoring");
        kind.fields.len() == 1 || patterns.any(|(_, node)| node.mentions(&it.name))
    };
    fields(rules, id).into_iter().find(|it| is_zero(it) && is_alone(it) && is_scored(it))
}

fn fields(rules: &Ruleset, id: &str) -> Vec<TunableNumber> {
    let find = |section: &'static str| Some((section, rules.tree.get(section)?.get(id)?));
    let Some((section, node)) = COMPONENT_SECTIONS.into_iter().find_map(find) else {
        return Vec::new();
    };
    let is_rule = |path: &str| {
        let key = path.split('.').next().unwrap_or(path);
        rules.fields.contains_key(key) || ["effect", "when"].contains(&key)
    };
    let leaves = node.leaves().into_iter().filter(|(path, _)| is_rule(path));
    let number = |(path, leaf): (String, &Node)| {
        let mut others = peers(rules, id, &path);
        others.sort_by(f64::total_cmp);
        let usual = others.get(others.len() / 2).copied();
        Some(TunableNumber {
            usual,
            ..TunableNumber::at(rules, format!("{section}.{id}.{path}"), path, leaf)?
        })
    };
    leaves.filter_map(number).collect()
}

/// The numbers that the other components from the same pile have at a path.
fn peers(rules: &Ruleset, id: &str, path: &str) -> Vec<f64> {
    let home = rules.kinds.get(id).and_then(|kind| kind.home);
    let others = rules.kinds.iter().filter(|(other, kind)| *other != id && kind.home == home);
    let number = |node| path.split('.').try_fold(node, Node::get)?.to_json().as_f64();
    others.filter_map(|(_, kind)| number(&kind.node)).collect()
}

fn of_pattern(rules: &Ruleset, id: &str, node: &Node) -> Vec<TunableNumber> {
    let number = |(path, leaf): (String, &Node)| {
        TunableNumber::at(
            rules,
            format!("scoring.{id}.{path}"),
            format!("{}: {path}", title(id)),
            leaf,
        )
    };
    let settings = rules.settings_named_in(node).map(TunableNumber::of);
    node.leaves().into_iter().filter_map(number).chain(settings).collect()
}

/// Lua does not say what it uses a setting for, but the setting's key often does.
fn settings_about(rules: &Ruleset, id: &str) -> impl Iterator<Item = TunableNumber> {
    let stem = id.trim_end_matches('s').replace('-', "_");
    let is_about = move |it: &&Setting| it.declared && it.key.replace('-', "_").contains(&stem);
    rules.settings().filter(is_about).map(TunableNumber::of)
}

fn distinct(numbers: Vec<TunableNumber>) -> Vec<TunableNumber> {
    IndexMap::<_, _>::from_iter(numbers.into_iter().map(|it| (it.key.clone(), it)))
        .into_values()
        .collect()
}

impl TunableNumber {
    pub fn of(setting: &Setting) -> Self {
        let Setting { key, name, value, domain, .. } = setting.clone();
        Self { key, name, value, domain: Some(domain), usual: None }
    }

    fn at(rules: &Ruleset, key: String, name: String, leaf: &Node) -> Option<Self> {
        let (value, domain) = (leaf.to_json(), rules.setting(&key).map(|it| it.domain.clone()));
        let is_list =
            value.as_array().is_some_and(|it| !it.is_empty() && it.iter().all(Json::is_number));
        (value.is_number() || is_list).then_some(Self { key, name, value, domain, usual: None })
    }

    /// Other values for it, the likeliest to help first.
    pub fn alternatives(&self) -> Vec<Json> {
        let all = match (&self.value, &self.domain) {
            (Json::Bool(on), _) => vec![Json::from(!on)],
            (_, Some(Domain::Choice(choices))) => choices.iter().cloned().map(Json::from).collect(),
            (Json::Array(items), _) => {
                let scaled = |by| {
                    items.iter().filter_map(|it| Some(self.nearest(it.as_f64()? * by))).collect()
                };
                [0.5, 2.0, 0.25].map(scaled).to_vec()
            }
            (value, domain) => {
                let now = value.as_f64().unwrap_or_default();
                let near = [(now / 2.0).trunc(), 2.0 * now, now / 5.0, now - 1.0, now + 1.0];
                let across = match domain {
                    Some(Domain::Number(Bounds { low, high, .. })) => {
                        [0.5, 0.0, 1.0].map(|it| low + it * (high - low)).to_vec()
                    }
                    _ => Vec::new(),
                };
                self.usual
                    .into_iter()
                    .chain(near)
                    .chain(across)
                    .map(|it| self.nearest(it))
                    .collect()
            }
        };
        let mut others: Vec<Json> = Vec::new();
        for value in all {
            let is_same =
                value == self.value || value.is_number() && value.as_f64() == self.value.as_f64();
            if !is_same && !others.contains(&value) {
                others.push(value);
            }
        }
        others
    }

    /// From 0 to 1, how far a value is from that of the other components, or else from its own.
    pub fn distance_from_usual(&self, value: &Json) -> f64 {
        match self.usual.or(self.value.as_f64()).zip(value.as_f64()) {
            Some((usual, new)) => {
                ((usual - new).abs() / usual.abs().max(new.abs()).max(1e-9)).min(1.0)
            }
            None => 0.5,
        }
    }

    /// The nearest number that it can have.
    pub fn nearest(&self, number: f64) -> Json {
        let (number, is_whole) = match self.domain {
            Some(Domain::Number(it) | Domain::Numbers(it)) => {
                (number.clamp(it.low, it.high), it.whole)
            }
            _ => (number, !self.value.is_f64()),
        };
        if is_whole {
            Json::from(number.round() as i64)
        } else {
            Json::from((number * 100.0).round() / 100.0)
        }
    }
}
