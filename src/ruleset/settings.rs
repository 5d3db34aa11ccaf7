use indexmap::IndexMap;
use serde_json::{Number, Value as Json};

use super::node::Node;
use super::schema::{Amount, FieldKeys, SettingKeys};
use super::{COMPONENT_SECTIONS, check_id, title};
use crate::{Problem, Result};

/// A value that a designer may tune: a declared setting, or a component's field that has a range.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The dotted key that `--set` takes.
    pub key: String,
    /// Its title.
    pub name: String,
    /// A sentence on what it does.
    pub about: String,
    /// The values that it may take.
    pub domain: Domain,
    /// The value in force.
    pub value: Json,
    /// The value in the files, which a [`Recipe`](super::Recipe) may have replaced.
    pub written: Json,
    /// Whether it stands under `settings`, and not on a component.
    pub declared: bool,
}

/// The values that a setting may take.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// True or false.
    Switch,
    /// One number.
    Number(Bounds),
    /// A list of one or more numbers.
    Numbers(Bounds),
    /// One of these texts.
    Choice(Vec<String>),
}

/// The range of a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest value allowed.
    pub low: f64,
    /// The highest value allowed.
    pub high: f64,
    /// Whether fractions are refused.
    pub whole: bool,
}

impl Bounds {
    pub(super) fn new([low, high]: &[Number; 2]) -> Result<Self> {
        let whole = low.is_i64() && high.is_i64();
        let [low, high] = [low, high].map(|end| end.as_f64().unwrap_or_default());
        if low > high {
            return Err(Problem::new("a range starts with its lowest number")
                .with_help(format!("write [{high}, {low}]")));
        }
        Ok(Self { low, high, whole })
    }

    pub(super) fn check(&self, value: &Json) -> Result<()> {
        let Self { low, high, whole } = *self;
        match value.as_f64() {
            None => Err(Problem::new(format!("{value} is not a number"))
                .with_help(format!("write a number from {low} to {high}, without quotes"))),
            Some(number) if whole && number.fract() != 0.0 => {
                Err(Problem::new(format!("{value} is not a whole number")))
            }
            Some(number) if number < low || number > high => {
                Err(Problem::new(format!("{value} is outside the range {low} to {high}"))
                    .with_help("choose a value in the range, or widen the range"))
            }
            Some(_) => Ok(()),
        }
    }
}

impl Domain {
    fn of(keys: &SettingKeys) -> Result<Self> {
        match (&keys.default, &keys.range, &keys.choices) {
            (_, _, Some(choices)) => Ok(Self::Choice(choices.clone())),
            (Json::Array(_), Some(range), _) => Bounds::new(range).map(Self::Numbers),
            (_, Some(range), _) => Bounds::new(range).map(Self::Number),
            (Json::Bool(_), ..) => Ok(Self::Switch),
            _ => Err(Problem::new("this setting does not say which values it may take").with_help(
                "add range = [0, 10] for numbers, or choices = [\"a\", \"b\"] for text",
            )),
        }
    }

    /// Says why a value is not one of these, if it is not.
    pub fn check(&self, value: &Json) -> Result<()> {
        match (self, value) {
            (Self::Switch, Json::Bool(_)) => Ok(()),
            (Self::Switch, _) => Err(Problem::new(format!("{value} is neither true nor false"))),
            (Self::Number(bounds), _) => bounds.check(value),
            (Self::Numbers(bounds), Json::Array(items)) if !items.is_empty() => {
                items.iter().try_for_each(|item| bounds.check(item))
            }
            (Self::Numbers(_), _) => Err(Problem::new(format!("{value} is not a list of numbers"))
                .with_help("write it like [1, 2, 3]")),
            (Self::Choice(choices), Json::String(text)) if choices.contains(text) => Ok(()),
            (Self::Choice(choices), _) => {
                Err(Problem::unknown("choice", value.to_string().trim_matches('"'), choices))
            }
        }
    }
}

/// Whether a table under `settings` declares one setting, and is not a group of them.
pub(super) fn is_declaration(node: &Node) -> bool {
    node.entries().any(|(key, child)| {
        matches!(key.as_str(), "default" | "range" | "about") && child.table().is_none()
    })
}

/// Words for a value of a component, such as `elf.likes.forest`, with the names of any components.
fn name_of(tree: &Node, path: &str) -> String {
    let name = |id: &str| {
        let own = COMPONENT_SECTIONS.iter().find_map(|it| tree.get(it)?.get(id)?.get("name"));
        own.and_then(|name| name.decode::<String>().ok()).filter(|name| !name.is_empty())
    };
    let (id, rest) = path.split_once('.').unwrap_or((path, ""));
    let (field, item) = rest.split_once('.').unwrap_or((rest, ""));
    let [id, item] = [id, item].map(|id| name(id).unwrap_or_else(|| title(id)));
    format!("{id}: {} {item}", field.replace(['-', '_'], " ")).trim_end().to_owned()
}

/// Every setting of a ruleset, by key.
#[derive(Debug, Default)]
pub(crate) struct Settings(pub IndexMap<String, Setting>);

impl Settings {
    pub(super) fn read(tree: &Node, fields: &IndexMap<String, FieldKeys>) -> Result<Self> {
        let mut settings = Self::default();
        if let Some(group) = tree.get("settings") {
            settings.read_group("", group)?;
        }
        for section in COMPONENT_SECTIONS {
            for (path, node) in tree.get(section).map(Node::leaves).unwrap_or_default() {
                let field = path.split('.').nth(1).and_then(|name| fields.get(name));
                if let Some(FieldKeys { range: Some(range), about, .. }) = field {
                    let domain = Domain::Number(Bounds::new(range)?);
                    let (key, name) = (format!("{section}.{path}"), name_of(tree, &path));
                    settings.insert([key, name], about, domain, node, false)?;
                }
            }
        }
        Ok(settings)
    }

    fn read_group(&mut self, prefix: &str, group: &Node) -> Result<()> {
        for (name, node) in group.entries() {
            check_id(name, node)?;
            let key = format!("{prefix}{name}");
            if node.table().is_none() {
                return Err(node.problem(format!("the setting {key} is not declared")).with_help(
                    format!("write [settings.{key}] with default, range and about below it"),
                ));
            } else if is_declaration(node) {
                let keys: SettingKeys = node.decode()?;
                let domain = Domain::of(&keys).map_err(|p| p.at(node.near("range").location()))?;
                let name = keys.name.clone().unwrap_or_else(|| title(&key.replace('.', ": ")));
                self.insert([key, name], &keys.about, domain, node.near("default"), true)?;
            } else {
                self.read_group(&format!("{key}."), node)?;
            }
        }
        Ok(())
    }

    fn insert(
        &mut self,
        [key, name]: [String; 2],
        about: &str,
        domain: Domain,
        node: &Node,
        declared: bool,
    ) -> Result<()> {
        let value = node.to_json();
        domain.check(&value).map_err(|problem| problem.during(&key).at(node.location()))?;
        let (about, written) = (about.to_owned(), value.clone());
        self.0.insert(key.clone(), Setting { key, name, about, domain, value, written, declared });
        Ok(())
    }

    /// Replaces a value. Those of components and patterns are replaced in `tree`, and read from there.
    pub(super) fn set(&mut self, tree: &mut Node, key: &str, value: &Json) -> Result<()> {
        if let Some(setting) = self.0.get_mut(key) {
            setting.domain.check(value).map_err(|problem| problem.during(key))?;
            setting.value = value.clone();
            if setting.declared {
                return Ok(());
            }
        }
        // Any other number counts as a setting while it is tried, so that it can be kept or reset.
        if let Some(setting) = Setting::of_number(tree, key, Some(value)) {
            self.0.entry(key.to_owned()).or_insert(setting);
        }
        let node = tree.find_mut(key).filter(|node| is_tunable(key) && node.table().is_none());
        let node = node.ok_or_else(|| Problem::unknown("setting", key, self.0.keys()))?;
        *node = node.with_json(value);
        Ok(())
    }

    /// The number that `amount` stands for. `node` is where it was written.
    pub(super) fn amount(&self, amount: &Amount, node: &Node) -> Result<u32> {
        let key = match amount {
            Amount::Fixed(number) => return Ok(*number),
            Amount::Setting(key) => key,
        };
        let unknown = || Problem::unknown("setting", key, self.0.keys()).at(node.location());
        let value = &self.0.get(key).ok_or_else(unknown)?.value;
        let whole = value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0);
        let wrong = || node.problem(format!("{key} is {value}, and not a whole number, 0 or more"));
        whole.map(|number| number as u32).ok_or_else(wrong)
    }
}

impl Setting {
    /// A number, or a list of them, that a component or a pattern has with no declared range.
    pub(super) fn of_number(tree: &Node, key: &str, tried: Option<&Json>) -> Option<Self> {
        let written =
            key.split('.').try_fold(tree, Node::get).filter(|_| is_tunable(key))?.to_json();
        let value = tried.unwrap_or(&written).clone();
        let numbers = |json: &Json| -> Option<Vec<f64>> {
            let items = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
            items.iter().map(Json::as_f64).collect()
        };
        let (usual, now) = numbers(&written).zip(numbers(&value))?;
        let reach = usual.iter().fold(10.0, |reach, it| f64::max(reach, 3.0 * it.abs()));
        let low = if usual.iter().any(|&it| it < 0.0) { -reach } else { 0.0 };
        let bounds = Bounds {
            low: now.iter().copied().fold(low, f64::min),
            high: now.iter().copied().fold(reach, f64::max),
            whole: usual.iter().chain(&now).all(|it| it.fract() == 0.0),
        };
        let domain =
            if value.is_array() { Domain::Numbers(bounds) } else { Domain::Number(bounds) };
        let (key, name) = (key.to_owned(), name_of(tree, key.split_once('.')?.1));
        Some(Self { key, name, about: String::new(), domain, value, written, declared: false })
    }
}

fn is_tunable(key: &str) -> bool {
    let mut sections = COMPONENT_SECTIONS.iter().chain(&crate::language::SECTIONS);
    sections.any(|it| key.split('.').next() == Some(it))
}
