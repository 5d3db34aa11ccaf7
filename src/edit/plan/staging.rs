//! Turns edits into keys of the ruleset, or into a mod's additions, patches and removals.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::layer::EditedLayer;
use super::{Edit, EditPlan, EditTarget, PlannedChange, style};
use crate::edit::Section;
use crate::edit::catalogue::values;
use crate::edit::rule_file::{file_names, has_ending};
use crate::files::TextFile;
use crate::language::SECTIONS;
use crate::ruleset::{Node, Package, Recipe, Ruleset, appearance};
use crate::{Problem, Result, art};

type Values = Map<String, Json>;
type Components = IndexMap<String, (Section, Values)>;

/// The help for an edit that belongs in a later layer, by which such a refusal is also known.
pub(super) const EDIT_A_LATER_LAYER: &str =
    "make the change in that variant, or in a mod that comes after it";

/// Edits on their way to becoming an [`EditPlan`].
pub(crate) struct Staging {
    /// The rules as the files have them now.
    pub current: Arc<Ruleset>,
    /// For a mod: the components of the layers under it.
    below: Option<Components>,
    /// The components as the edits so far should leave them.
    wanted: Components,
    layer: EditedLayer,
    layer_index: usize,
    /// How often each word stands in the files of the game and of its variants.
    mentions: OnceCell<HashMap<String, usize>>,
}

impl Staging {
    pub fn open(recipe: &Recipe, target: &EditTarget) -> Result<Self> {
        // A value that is set for one run must not find its way into a file.
        let mut recipe = recipe.as_written();
        let package = match target {
            EditTarget::Ruleset => {
                recipe.ruleset.refuse_if_kept()?;
                Package::of_ruleset(&recipe.ruleset)
            }
            EditTarget::Mod(source) => {
                source.refuse_if_kept()?;
                if !recipe.variants.contains(source) {
                    recipe.variants.push(source.clone());
                }
                Package::of_variant(source)
            }
        };
        let current = Ruleset::load(&recipe)?;
        let variant = current.variants().position(|id| id == package.id);
        let layer_index = variant.filter(|_| *target != EditTarget::Ruleset).map_or(0, |at| at + 1);
        let lower = || Ruleset::from_packages(&recipe, current.packages[..layer_index].to_vec());
        let below = (layer_index > 0).then(lower).transpose()?.map(|lower| components(&lower));
        let (wanted, layer) = (components(&current), EditedLayer::read(package)?);
        Ok(Self { current, below, wanted, layer, layer_index, mentions: OnceCell::new() })
    }

    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Set { id, key, value } => self.set(id, key, Some(value).filter(|v| !v.is_null())),
            Edit::Clear { id, key } => self.set(id, key, None),
            Edit::Add { section, id, values } => self.add(*section, id, values.clone()),
            Edit::Duplicate { id, new_id } => self.duplicate(id, new_id),
            Edit::Remove { id } => self.remove(id),
            Edit::Image { id, key, file } => {
                let name = self.bring_in(file)?;
                self.set(id, key, Some(&name.into()))
            }
            Edit::Declare { entry, key, value } => {
                let entry = Vec::from_iter(entry.iter().map(String::as_str));
                self.put_declared(&entry, key.as_deref(), Some(value).filter(|it| !it.is_null()))
            }
            Edit::Course { section, key, value } => {
                self.put_course(section, key, Some(value).filter(|it| !it.is_null()))
            }
            Edit::Setting { key, value } => self.put_setting(key, value),
            Edit::Scoring { id, values } => self.put_rule("scoring", id, values.clone()),
            Edit::Effect { id, values } => self.put_rule("effects", id, values.clone()),
        }
    }

    fn put_setting(&mut self, key: &str, value: &Json) -> Result<()> {
        let unknown = || Problem::unknown("setting", key, self.current.settings.0.keys());
        let setting = self.current.tunable(key).ok_or_else(unknown)?;
        let path = Vec::from_iter(key.split('.'));
        match path[..] {
            [section, _, .., last] if !setting.declared && SECTIONS.contains(&section) => {
                self.put_declared(&path[..path.len() - 1], Some(last), Some(value))
            }
            [_, id, field, ref inner @ ..] if !setting.declared => {
                let mut whole = self.find(id)?.1.get(field).cloned().unwrap_or_default();
                *inner.iter().fold(&mut whole, |table, key| &mut table[key]) = value.clone();
                self.set(id, field, Some(&whole))
            }
            _ => self.put_declared(
                &[&["settings"], &path[..]].concat(),
                Some("default"),
                Some(value),
            ),
        }
    }

    /// The index of the layer in whose files a value is written.
    fn holder(&self, node: &Node) -> Option<usize> {
        self.current.packages.iter().position(|layer| layer.holds(&node.origin.file))
    }

    fn put_declared(
        &mut self,
        entry: &[&str],
        key: Option<&str>,
        value: Option<&Json>,
    ) -> Result<()> {
        let path = [entry, key.as_slice()].concat();
        let written = path.iter().try_fold(&self.current.tree, |node, key| node.get(key));
        let holder = written.and_then(|node| self.holder(node));
        if holder.is_some_and(|layer| layer > self.layer_index) {
            return Err(Problem::new(format!("another variant decides {}", path.join(".")))
                .with_help(EDIT_A_LATER_LAYER));
        }
        let is_new = key.is_none() && value.is_some();
        let added = [&["add"], entry].concat();
        if self.below.is_none() {
            self.layer.put(&path, entry.len(), value);
        } else if !entry.is_empty() && (is_new || self.layer.get(&added).is_some()) {
            self.layer.put(&[&["add"], &path[..]].concat(), added.len(), value);
        } else {
            // A setting's value may be patched by its key alone, which leaves no table to add to.
            if let Some(bare) = self.layer.get(entry).filter(|it| !it.is_object()).cloned() {
                self.layer.put(entry, entry.len(), Some(&serde_json::json!({ "default": bare })));
            }
            self.layer.put(&path, entry.len(), value);
            let is_below = key.is_none() || holder.is_some_and(|layer| layer < self.layer_index);
            self.list_as_removed(&path.join("."), value.is_none() && is_below);
        }
        Ok(())
    }

    /// A mod gives the whole key, which then holds whatever it did to single steps of that.
    fn put_course(&mut self, section: &str, key: &str, value: Option<&Json>) -> Result<()> {
        let (current, path) = (self.current.clone(), [section, key]);
        let written = |rules: &Ruleset| Some(rules.tree.get(section)?.get(key)?.to_json());
        let under = |end: usize| match end == current.packages.len() {
            true => Ok(written(&current)),
            false => current.with_layers(|layer| layer < end).map(|it| written(&it)),
        };
        let own = under(self.layer_index + 1)?;
        if own != written(&current) {
            return Err(Problem::new(format!("another variant decides {section}.{key}"))
                .with_help(EDIT_A_LATER_LAYER));
        }
        if self.below.is_some() {
            let lower = under(self.layer_index)?;
            for id in own.iter().chain(&lower).flat_map(step_ids) {
                self.layer.put(&["steps", id], 2, None);
                self.layer.put(&["add", "steps", id], 3, None);
                self.list_as_removed(&format!("steps.{id}"), false);
            }
            self.list_as_removed(&path.join("."), value.is_none() && lower.is_some());
        }
        self.layer.put(&path, 1, value);
        if self.layer.get(&[section]).and_then(Json::as_object).is_some_and(Map::is_empty) {
            self.layer.put(&[section], 1, None);
        }
        Ok(())
    }

    /// A mod replaces a pattern or effect of the layers below by removing it and adding its own.
    fn put_rule(&mut self, section: &str, id: &str, values: Option<Values>) -> Result<()> {
        let (current, entry) = (self.current.clone(), self.definition(section, id));
        let written = current.tree.get(section).and_then(|entries| entries.get(id));
        let mut parts = written.into_iter().flat_map(Node::leaves);
        if parts.any(|(_, node)| self.holder(node) > Some(self.layer_index)) {
            return Err(Problem::new(format!("another variant decides {section}.{id}"))
                .with_help(EDIT_A_LATER_LAYER));
        }
        let is_own = self.layer.get(&entry).is_some();
        if self.below.is_some() && written.is_some() && !is_own {
            self.layer.put(&[section, id], 2, None);
            self.list_as_removed(&format!("{section}.{id}"), true);
        }
        self.list_as_taken_out(section, id, is_own && values.is_none());
        self.layer.put(&entry, entry.len(), values.map(Json::from).as_ref());
        Ok(())
    }

    /// Lists an entry that is deleted from this layer, if other rules may name it. They then count
    /// it as nothing, where they would otherwise fail.
    fn list_as_taken_out(&mut self, section: &str, id: &str, is_deleted: bool) {
        let mentions = || self.mentions.get_or_init(|| mentions(&self.current)).get(id).copied();
        self.list("taken_out", &format!("{section}.{id}"), is_deleted && mentions() > Some(1));
    }

    /// Declares a field or a pile. If it is there already, only the first of `keys` is changed.
    pub fn declare(&mut self, section: &str, id: &str, keys: Values) {
        let entry = self.definition(section, id);
        if self.current.tree.section(section).all(|(known, _)| known != id) {
            self.layer.put(&entry, entry.len(), Some(&keys.into()));
        } else if let Some((key, value)) = keys.iter().next() {
            let entry = if self.layer.get(&entry).is_some() { &entry[..] } else { &[section, id] };
            self.layer.put(&[entry, &[key]].concat(), entry.len(), Some(value));
        }
    }

    /// Where the layer keeps a file that is no part of its rules, if it has a folder of its own.
    pub fn side_file(&self, name: &str) -> Option<PathBuf> {
        self.layer.side_file(name)
    }

    /// Has the plan write such a file too.
    pub fn write_side_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.layer.side_files.insert(name.to_owned(), bytes.into());
    }

    /// Loads the edited files, and checks that they say what was asked for.
    pub fn plan(&self) -> Result<EditPlan> {
        let (package, rewrites) = self.layer.outcome()?;
        let mut packages = self.current.packages.clone();
        packages[self.layer_index] = package;
        let ruleset = Ruleset::from_packages(self.current.recipe(), packages)?;
        let result = components(&ruleset);
        if let Some(PlannedChange { id, key, .. }) = differences(&self.wanted, &result).first() {
            let what = key.as_ref().map_or_else(|| id.clone(), |key| format!("{id}.{key}"));
            return Err(Problem::new(format!("another variant decides {what}"))
                .with_help(EDIT_A_LATER_LAYER));
        }
        let differences = differences(&components(&self.current), &result);
        let (before, layer) = (self.current.clone(), self.layer_index);
        Ok(EditPlan { differences, rewrites, before, layer, ruleset, warnings: Vec::new() })
    }

    /// The id and key of the component that a problem of [`Self::plan`] is about.
    pub fn blame(&self, problem: &Problem) -> Option<(String, Option<String>)> {
        self.layer.component_at(problem.location()?)
    }

    fn find(&mut self, id: &str) -> Result<&mut (Section, Values)> {
        let unknown = || Problem::unknown("card, tile or piece", id, self.wanted.keys());
        let index = self.wanted.get_index_of(id).ok_or_else(unknown)?;
        Ok(&mut self.wanted[index])
    }

    /// Where this layer would define an entry.
    fn definition<'a>(&self, section: &'a str, id: &'a str) -> Vec<&'a str> {
        self.below.iter().map(|_| "add").chain([section, id]).collect()
    }

    fn set(&mut self, id: &str, key: &str, value: Option<&Json>) -> Result<()> {
        let (section, values) = self.find(id)?;
        let section = *section;
        let old = match value {
            Some(value) => values.insert(key.to_owned(), value.clone()),
            None => values.shift_remove(key),
        };
        let (entry, patch) = (self.definition(section.key(), id), [section.key(), id, key]);
        if old.as_ref() == value {
            return Ok(());
        } else if self.layer.get(&entry).is_some() {
            if self.below.is_some() {
                self.layer.put(&patch, 2, None);
            }
            self.layer.put(&[&entry[..], &[key]].concat(), entry.len(), value);
        } else if let Some((_, lower)) = self.below.as_ref().and_then(|below| below.get(id)) {
            self.patch(patch, lower.get(key).cloned().as_ref(), value);
        } else {
            return Err(Problem::new(format!("\"{id}\" is added by another variant"))
                .with_help(EDIT_A_LATER_LAYER));
        }
        Ok(())
    }

    /// Patches a value of the layers below. Tables merge, so one that loses a key is removed first.
    fn patch(&mut self, path: [&str; 3], lower: Option<&Json>, new: Option<&Json>) {
        let must_remove = match (lower, new) {
            (Some(Json::Object(old)), Some(Json::Object(new))) => {
                old.keys().any(|key| !new.contains_key(key))
            }
            _ => lower.is_some() && new.is_none(),
        };
        self.list_as_removed(&path.join("."), must_remove);
        let mut patch = new.filter(|_| new != lower).cloned();
        if let (Some(Json::Object(patch)), Some(lower), false) = (&mut patch, lower, must_remove) {
            patch.retain(|key, value| lower.get(key) != Some(value));
        }
        self.layer.put(&path, 2, patch.as_ref());
        if self.layer.get(&path[..2]).and_then(Json::as_object).is_some_and(Map::is_empty) {
            self.layer.put(&path[..2], 2, None);
        }
    }

    fn list_as_removed(&mut self, key: &str, is_removed: bool) {
        self.list("remove", key, is_removed);
    }

    /// Puts a key into one of the layer's lists, or takes it out. Keys inside it go either way.
    fn list(&mut self, name: &str, key: &str, is_removed: bool) {
        let old = self.layer.get(&[name]).and_then(Json::as_array).map_or(&[][..], Vec::as_slice);
        let inside = format!("{key}.");
        let stays = |item: &&Json| {
            item.as_str()
                .is_some_and(|item| !item.starts_with(&inside) && (is_removed || item != key))
        };
        let is_missing = is_removed && !old.contains(&key.into());
        if is_missing || !old.iter().all(|item| stays(&item)) {
            let kept = old.iter().filter(stays).cloned();
            let list: Vec<_> = kept.chain(is_missing.then(|| key.into())).collect();
            self.layer.put(&[name], 0, (!list.is_empty()).then(|| list.into()).as_ref());
        }
    }

    fn add(&mut self, section: Section, id: &str, values: Values) -> Result<()> {
        if self.wanted.contains_key(id) {
            return Err(Problem::new(format!("there is a component called \"{id}\" already"))
                .with_help("choose another id"));
        }
        self.wanted.insert(id.to_owned(), (section, values.clone()));
        let entry = self.definition(section.key(), id);
        if self.layer.get(&entry).is_some() {
            return Err(Problem::new(format!("\"{id}\" exists already, but a variant removes it"))
                .with_help("choose another id"));
        }
        self.list_as_taken_out(section.key(), id, false);
        self.layer.put(&entry, entry.len(), Some(&values.into()));
        Ok(())
    }

    fn duplicate(&mut self, id: &str, new_id: &str) -> Result<()> {
        let (section, mut values) = self.find(id)?.clone();
        // An image is looked for in the layer that names it, so it comes along from any other.
        for key in ["icon", "image", "back", "layout"] {
            if let Some((name, bytes)) = self.foreign_image(id, key, &values) {
                values.insert(key.to_owned(), self.layer.add_image(&name, bytes)?.into());
            }
        }
        self.add(section, new_id, values)
    }

    fn foreign_image(&self, id: &str, key: &str, values: &Values) -> Option<(String, Arc<[u8]>)> {
        let (name, node) = (values.get(key)?.as_str()?, self.current.kinds.get(id)?.node.get(key)?);
        let owner =
            &self.current.packages[self.holder(node).filter(|&owner| owner != self.layer_index)?];
        let (_, bytes) = owner.files().find(|(file, _)| *file == name)?;
        Some((name.rsplit('/').next()?.to_owned(), bytes.into()))
    }

    fn remove(&mut self, id: &str) -> Result<()> {
        let section = self.find(id)?.0;
        self.wanted.shift_remove(id);
        let entry = self.definition(section.key(), id);
        self.list_as_taken_out(section.key(), id, self.layer.get(&entry).is_some());
        self.layer.put(&entry, entry.len(), None);
        if self.below.as_ref().is_some_and(|below| below.contains_key(id)) {
            self.layer.put(&[section.key(), id], 2, None);
            self.list_as_removed(&format!("{}.{id}", section.key()), true);
        }
        Ok(())
    }

    fn bring_in(&mut self, file: &Path) -> Result<String> {
        /// A larger photo is scaled down, so that a deck of them stays within the limit of a ruleset.
        const MOST_BYTES: usize = 2 << 20;
        let bytes: Arc<[u8]> = appearance::read_file(file)?.into();
        let smaller = (bytes.len() > MOST_BYTES).then(|| art::scaled_down(&bytes)).flatten();
        let bytes = smaller.filter(|smaller| smaller.len() < bytes.len()).unwrap_or(bytes);
        let ending = art::image_ending(&bytes)
            .map_err(|error| Problem::new(error.to_string()).during(file.display()))?;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        self.layer.add_image(&format!("{stem}.{ending}"), bytes)
    }
}

fn step_ids(steps: &Json) -> Vec<&str> {
    match steps {
        Json::Array(items) => items.iter().flat_map(step_ids).collect(),
        Json::Object(keys) => {
            steps["id"].as_str().into_iter().chain(keys.values().flat_map(step_ids)).collect()
        }
        _ => Vec::new(),
    }
}

fn mentions(ruleset: &Ruleset) -> HashMap<String, usize> {
    let variants = ruleset.recipe().ruleset.join("variants");
    let beside = file_names(&variants, &["lua", "toml"]).unwrap_or_default();
    let beside = Vec::from_iter(beside.iter().flat_map(|name| variants.read(name)));
    let in_play = ruleset.packages.iter().flat_map(Package::files);
    let in_play = in_play.filter(|(name, _)| has_ending(name, &["lua", "toml"])).map(|it| it.1);
    let files = in_play.chain(beside.iter().map(Vec::as_slice));
    let mut counts = HashMap::new();
    for file in files.flat_map(|bytes| TextFile::decode(String::new(), None, bytes)) {
        for word in file.text.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)) {
            *counts.entry(word.to_owned()).or_default() += 1;
        }
    }
    counts
}

fn components(ruleset: &Ruleset) -> Components {
    ruleset.kinds.iter().map(|(id, kind)| (id.clone(), (Section::of(kind), values(kind)))).collect()
}

fn differences(old: &Components, new: &Components) -> Vec<PlannedChange> {
    let mut found = Vec::new();
    for id in old.keys().chain(new.keys().filter(|id| !old.contains_key(*id))) {
        let mut note = |key: Option<&String>, before: Option<Json>, after: Option<Json>| {
            if !before.as_ref().zip(after.as_ref()).is_some_and(|(a, b)| style::same(a, b)) {
                found.push(PlannedChange { id: id.clone(), key: key.cloned(), before, after });
            }
        };
        match [old, new].map(|all| all.get(id).map(|(_, values)| values)) {
            [Some(old), Some(new)] => {
                for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                    note(Some(key), old.get(key).cloned(), new.get(key).cloned());
                }
            }
            [old, new] => note(None, old.cloned().map(Json::from), new.cloned().map(Json::from)),
        }
    }
    found
}
