use std::path::Path;

use super::node::Node;
use super::package::Package;
use super::schema::VariantKeys;
use super::source::{Source, VARIANT_FILE, toml_stem};
use super::title;
use crate::{Problem, Result, files};

const OWN_KEYS: [&str; 12] = [
    "format",
    "name",
    "about",
    "extends",
    "requires",
    "conflicts",
    "include",
    "remove",
    "taken_out",
    "add",
    "lua",
    "rulebook",
];

/// A variant that can be switched on for a ruleset.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// What `--variant` calls it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// A sentence on what it changes.
    pub about: String,
    /// Where it is kept.
    pub source: Source,
    /// The ids of the variants that it needs.
    pub requires: Vec<String>,
    /// The ids of the variants that it cannot be used with.
    pub conflicts: Vec<String>,
    /// What is wrong with its TOML, if it cannot be read.
    pub problem: Option<Problem>,
}

impl Variant {
    /// The variants beside a ruleset, then those in the user's `mods` folder that extend it.
    pub fn available(ruleset: &Source) -> Vec<Self> {
        let ruleset_id = Package::of_ruleset(ruleset).tree().ok();
        let ruleset_id = ruleset_id.and_then(|tree| tree.get("id")?.decode::<String>().ok());
        let mods = files::data_folder().map(|folder| Source::at(&folder.join("mods")));
        let own = mods.iter().flat_map(Self::in_folder);
        let fitting = own.filter(|(_, extends)| extends.is_none() || *extends == ruleset_id);
        let all = Self::in_folder(&ruleset.join("variants")).into_iter().chain(fitting);
        all.map(|(variant, _)| variant).collect()
    }

    /// Each variant in a folder, with the id of the ruleset that it extends.
    fn in_folder(folder: &Source) -> Vec<(Self, Option<String>)> {
        let children = folder.children().into_iter().map(|name| (folder.join(&name), name));
        children
            .filter(|(at, name)| toml_stem(name).is_some() || at.join(VARIANT_FILE).is_file())
            .map(|(source, _)| Self::describe(source))
            .collect()
    }

    fn describe(source: Source) -> (Self, Option<String>) {
        let package = Package::of_variant(&source);
        let mut variant = Self {
            id: package.id.clone(),
            name: title(&package.id),
            about: String::new(),
            source,
            requires: Vec::new(),
            conflicts: Vec::new(),
            problem: None,
        };
        match Layer::read(package) {
            Ok(Layer { keys, .. }) => {
                let VariantKeys { name, about, requires, conflicts, extends, .. } = keys;
                let name = name.unwrap_or(variant.name);
                (Self { name, about, requires, conflicts, ..variant }, Some(extends))
            }
            Err(problem) => {
                variant.problem = Some(problem);
                (variant, None)
            }
        }
    }
}

pub(super) fn find_variant(ruleset: &Source, name_or_path: &str) -> Result<Source> {
    let path = Path::new(name_or_path);
    if path.ends_with(VARIANT_FILE) && path.is_file() {
        return Ok(Source::at(path).parent());
    }
    if path.join(VARIANT_FILE).is_file() || (toml_stem(name_or_path).is_some() && path.is_file()) {
        return Ok(Source::at(path));
    }
    let available = Variant::available(ruleset);
    let examples =
        ["patterns", "effects"].map(|it| ruleset.join(it).join(&format!("{name_or_path}.toml")));
    match available.iter().find(|variant| variant.id == name_or_path) {
        Some(variant) => Ok(variant.source.clone()),
        None if let Some(example) = examples.into_iter().find(Source::is_file) => Ok(example),
        None if path.is_dir() => {
            Err(Problem::new(format!("the folder {name_or_path} has no {VARIANT_FILE}")))
        }
        None => Err(Problem::unknown("variant", name_or_path, available.iter().map(|v| &v.id))),
    }
}

/// A variant whose TOML has been read.
pub(super) struct Layer {
    pub package: Package,
    pub keys: VariantKeys,
    /// The keys in which it describes itself, adds and removes.
    pub own: Node,
    /// The keys that patch the ruleset's.
    pub patch: Node,
}

impl Layer {
    pub fn read(mut package: Package) -> Result<Self> {
        let mut patch = package.tree()?;
        let own = patch.split_off(|key| OWN_KEYS.contains(&key));
        for (key, node) in patch.entries() {
            if !super::patch::is_patchable(key) {
                let known = OWN_KEYS.iter().chain(&super::patch::SECTIONS);
                return Err(Problem::unknown("key", key, known).at(node.key_location()));
            }
        }
        Ok(Self { package, keys: own.decode()?, own, patch })
    }

    /// Checks that the layers fit the ruleset and each other, and puts each after those it needs.
    pub fn stack(ruleset_id: &str, mut layers: Vec<Self>) -> Result<Vec<Self>> {
        for (index, layer) in layers.iter().enumerate() {
            layer.check_fit(ruleset_id, &layers)?;
            if layers[..index].iter().any(|earlier| earlier.package.id == layer.package.id) {
                let message = format!("two variants are called \"{}\"", layer.package.id);
                return Err(layer.own.problem(message).with_help("rename one, or leave it out"));
            }
        }
        let mut stacked: Vec<Self> = Vec::new();
        while let Some(first) = layers.first() {
            let is_stacked = |id: &String| stacked.iter().any(|layer| layer.package.id == *id);
            let ready = layers.iter().position(|layer| layer.keys.requires.iter().all(is_stacked));
            let circle = || first.own.near("requires").problem("these variants require each other");
            let ready = ready.ok_or_else(circle)?;
            stacked.push(layers.remove(ready));
        }
        Ok(stacked)
    }

    fn check_fit(&self, ruleset_id: &str, layers: &[Self]) -> Result<()> {
        let id = &self.package.id;
        let is_on = |other: &&String| layers.iter().any(|layer| layer.package.id == **other);
        if self.keys.extends != ruleset_id {
            let message = format!("\"{id}\" is a variant of \"{}\"", self.keys.extends);
            let help = format!("this ruleset is \"{ruleset_id}\"");
            return Err(self.own.near("extends").problem(message).with_help(help));
        }
        if let Some(missing) = self.keys.requires.iter().find(|other| !is_on(other)) {
            let message = format!("\"{id}\" requires the variant \"{missing}\"");
            let help = format!("switch it on too: --variant {missing}");
            return Err(self.own.near("requires").problem(message).with_help(help));
        }
        if let Some(rival) = self.keys.conflicts.iter().find(is_on) {
            let message = format!("\"{id}\" conflicts with the variant \"{rival}\"");
            return Err(self.own.near("conflicts").problem(message).with_help("switch one off"));
        }
        Ok(())
    }
}
