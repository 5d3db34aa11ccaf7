//! Applies variants to a ruleset's TOML, and keeps a list of what each one changed.

use serde::Serialize;
use serde_json::Value as Json;

use super::node::{Content, Node};
use super::patch_steps::STEPS;
use super::settings::is_declaration;
use super::variant::Layer;
use crate::language::syntax::{COURSE_SECTIONS, SourceKeys};
use crate::{Problem, Result};

/// The sections whose entries have ids.
pub(super) const SECTIONS: [&str; 19] = [
    "settings",
    "categories",
    "fields",
    "variables",
    "piles",
    "grids",
    "boards",
    "terrains",
    "marks",
    "regions",
    "icons",
    "fonts",
    "cards",
    "tiles",
    "pieces",
    "sets",
    "measures",
    "scoring",
    "effects",
];

pub(crate) fn is_section(key: &str) -> bool {
    SECTIONS.contains(&key)
}

pub(super) fn is_patchable(key: &str) -> bool {
    is_section(key)
        || key == STEPS
        || COURSE_SECTIONS.contains(&key)
        || matches!(
            key,
            "players"
                | "max_actions"
                | "teams"
                | "winner"
                | "board"
                | "link"
                | "arrangement"
                | "ends"
        )
}

/// One thing that a variant changes in the TOML of the layers below it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The variant's id. It is empty for an entry that a layer lists as `taken_out` of itself.
    pub variant: String,
    /// The dotted key, such as `cards.knight.count`.
    pub key: String,
    /// The value before, unless the variant adds it.
    pub before: Option<Json>,
    /// The value after, unless the variant removes it.
    pub after: Option<Json>,
}

impl Change {
    /// Whether it takes out the card, tile or piece with this id.
    pub(crate) fn removes_component(&self, id: &str) -> bool {
        let is_it = |(section, rest)| super::COMPONENT_SECTIONS.contains(&section) && rest == id;
        self.after.is_none() && self.key.split_once('.').is_some_and(is_it)
    }
}

#[derive(Default)]
pub(super) struct Patcher {
    pub changes: Vec<Change>,
    pub warnings: Vec<Problem>,
}

impl Patcher {
    /// Has entries that were deleted from a layer's files count as removed.
    pub fn note_taken_out(&mut self, keys: &[String]) {
        let removal = |key: &String| Change {
            variant: String::new(),
            key: key.clone(),
            before: None,
            after: None,
        };
        self.changes.extend(keys.iter().map(removal));
    }

    /// Whether a key lies in such an entry. A variant that changes or removes it still fits.
    fn is_taken_out(&self, key: &str) -> bool {
        let holds = |entry| format!("{key}.").starts_with(&format!("{entry}."));
        self.changes.iter().any(|change| change.variant.is_empty() && holds(&change.key))
    }

    /// Removes, then adds, then patches, so that a variant can replace an entry whole.
    pub fn apply(&mut self, tree: &mut Node, layer: &Layer) -> Result<()> {
        self.note_taken_out(&layer.keys.taken_out);
        for path in layer.own.get("remove").map(Node::items).unwrap_or_default() {
            self.remove(tree, layer, &path.decode::<String>()?)
                .map_err(|p| p.at(path.location()))?;
        }
        for (section, entries) in layer.own.section("add") {
            if section == STEPS {
                entries
                    .entries()
                    .try_for_each(|(id, step)| self.add_step(tree, layer, id, step))?;
                continue;
            } else if !SECTIONS.contains(&section.as_str()) {
                return Err(
                    Problem::unknown("section", section, SECTIONS).at(entries.key_location())
                );
            }
            self.add(child(tree, section, entries)?, layer, section, entries)?;
        }
        for (key, node) in layer.patch.entries() {
            if SECTIONS.contains(&key.as_str()) {
                self.patch_entries(child(tree, key, node)?, layer, key, node)?;
            } else if key == STEPS {
                self.change_steps(tree, layer, node)?;
            } else {
                self.set(tree, layer, key, key, node)?;
            }
        }
        Ok(())
    }

    fn remove(&mut self, tree: &mut Node, layer: &Layer, path: &str) -> Result<()> {
        let (parent, key) = path.rsplit_once('.').ok_or_else(|| {
            Problem::new("this needs a section and an id")
                .with_help("write it like \"cards.joker\"")
        })?;
        if parent == STEPS {
            return self.remove_step(tree, layer, key);
        }
        let removed = tree.find_mut(parent).and_then(|node| node.table_mut()?.shift_remove(key));
        if removed.is_none() && self.is_taken_out(path) {
            return Ok(());
        }
        let removed = removed.ok_or_else(|| {
            let ids = |section| tree.section(section).map(move |(id, _)| format!("{section}.{id}"));
            Problem::unknown("entry", path, SECTIONS.into_iter().flat_map(ids))
        })?;
        self.record(layer, path, Some(&removed), None);
        Ok(())
    }

    fn add(&mut self, section: &mut Node, layer: &Layer, path: &str, new: &Node) -> Result<()> {
        for (id, node) in new.entries() {
            let path = format!("{path}.{id}");
            let is_group = path.starts_with("settings.") && !is_declaration(node);
            if is_group && node.table().is_some() {
                self.add(child(section, id, node)?, layer, &path, node)?;
            } else if let Some(first) = section.get(id) {
                // Mods that know nothing of each other may share a row of the score sheet.
                if path.starts_with("categories.") && first.to_json() == node.to_json() {
                    continue;
                }
                return Err(Problem::new(format!(
                    "{path} exists already, at {}",
                    first.key_location()
                ))
                .with_help("to change it, leave out \"add.\"")
                .at(node.key_location()));
            } else {
                *child(section, id, node)? = node.clone();
                self.record(layer, &path, None, Some(node));
            }
        }
        Ok(())
    }

    /// Patches entries by id. Each must exist, so that a misspelt id cannot pass as a new entry.
    fn patch_entries(
        &mut self,
        section: &mut Node,
        layer: &Layer,
        path: &str,
        patch: &Node,
    ) -> Result<()> {
        if patch.table().is_none() {
            return Err(patch.problem(format!("{path} is a group: name one of its entries")));
        }
        for (id, node) in patch.entries() {
            let Some(entry) = section.get(id) else {
                if self.is_taken_out(&format!("{path}.{id}")) {
                    continue;
                }
                let problem = Problem::unknown(singular(path), id, section.keys());
                let guess = problem.help().map(|help| format!("{help} ")).unwrap_or_default();
                let help = format!("{guess}(a new one goes under [add.{path}.{id}])");
                return Err(problem.with_help(help).at(node.key_location()));
            };
            let path = format!("{path}.{id}");
            match (path.starts_with("settings."), is_declaration(entry)) {
                (true, false) => {
                    self.patch_entries(child(section, id, node)?, layer, &path, node)?;
                }
                (true, true) if node.table().is_none() => {
                    self.set(child(section, id, node)?, layer, &path, "default", node)?;
                }
                _ => self.set(section, layer, &path, id, node)?,
            }
        }
        Ok(())
    }

    /// Merges tables key by key, and replaces anything else.
    fn set(
        &mut self,
        parent: &mut Node,
        layer: &Layer,
        path: &str,
        key: &str,
        new: &Node,
    ) -> Result<()> {
        let old = parent.get(key);
        if old.is_some_and(|old| {
            old.table().and(new.table()).is_some() && !is_other_part(path, old, new)
        }) {
            let table = child(parent, key, new)?;
            return (new.entries()).try_for_each(|(key, node)| {
                self.set(table, layer, &format!("{path}.{key}"), key, node)
            });
        }
        let path = path.strip_suffix(".default").unwrap_or(path);
        let earlier = self.changes.iter().rfind(|change| change.key == path);
        if let Some(earlier) =
            earlier.filter(|change| !layer.keys.requires.contains(&change.variant))
        {
            let (first, second) = (&earlier.variant, &layer.package.id);
            self.warnings.push(
                new.problem(format!("\"{first}\" and \"{second}\" both set {path}"))
                    .with_help(format!("\"{second}\" comes later, so this value is used")),
            );
        }
        self.record(layer, path, old, Some(new));
        *child(parent, key, new)? = new.clone();
        Ok(())
    }

    pub(super) fn record(
        &mut self,
        layer: &Layer,
        key: &str,
        before: Option<&Node>,
        after: Option<&Node>,
    ) {
        self.changes.push(Change {
            variant: layer.package.id.clone(),
            key: key.to_owned(),
            before: before.map(Node::to_json),
            after: after.map(Node::to_json),
        });
    }
}

/// Whether a part of a pattern is given another source, or an effect other steps, so that the old keys
/// would make no sense.
fn is_other_part(path: &str, old: &Node, new: &Node) -> bool {
    let keys: Vec<_> = path.split('.').collect();
    let is_part = matches!(keys[..], ["scoring" | "measures", _, _, ..] | [_, _, "when", ..]);
    let is_steps =
        matches!(keys[..], ["effects", _, "steps" | "if"] | [_, _, "effect", "steps" | "if"]);
    let is_of_course = keys.len() == 2 && COURSE_SECTIONS.contains(&keys[0]);
    let mut sources = SourceKeys::HEADS.iter().filter_map(|head| head.first());
    is_steps
        || is_of_course
        || is_part && sources.any(|key| new.get(key).is_some() && old.get(key).is_none())
}

/// The entry `key`, made an empty table if it is missing. Errors point at `asker`.
fn child<'a>(parent: &'a mut Node, key: &str, asker: &Node) -> Result<&'a mut Node> {
    let table = parent.table_mut().ok_or_else(|| asker.problem("the ruleset has no table here"))?;
    let empty = || asker.with_content(Content::Table(Default::default()));
    Ok(table.entry(key.to_owned()).or_insert_with(empty))
}

fn singular(path: &str) -> &str {
    match path.split('.').next().unwrap_or(path) {
        "categories" => "category",
        "scoring" => "scoring rule",
        section => section.trim_end_matches('s'),
    }
}
