//! Lets a variant add, change and remove single steps of a game's course, by their ids.

use super::node::{Content, Node};
use super::patch::Patcher;
use super::variant::Layer;
use crate::language::syntax::{COURSE_SECTIONS, DeedKeys};
use crate::{Problem, Result};

/// The section of a variant that does so.
pub(super) const STEPS: &str = "steps";

impl Patcher {
    pub(super) fn remove_step(&mut self, tree: &mut Node, layer: &Layer, id: &str) -> Result<()> {
        let old = replace(tree, id, &mut |_| Vec::new())?;
        self.record(layer, &format!("{STEPS}.{id}"), Some(&old), None);
        Ok(())
    }

    pub(super) fn add_step(
        &mut self,
        tree: &mut Node,
        layer: &Layer,
        id: &str,
        new: &Node,
    ) -> Result<()> {
        let mut step = new.clone();
        let anchors = step.split_off(|key| matches!(key, "before" | "after"));
        let (Some(keys), [(side, anchor)]) =
            (step.table_mut(), &Vec::from_iter(anchors.entries())[..])
        else {
            let problem =
                Problem::new("this does not say where the step goes").at(new.key_location());
            return Err(problem.with_help(
                "give it either before = \"…\" or after = \"…\", with the id of a step",
            ));
        };
        keys.insert("id".to_owned(), new.with_json(&id.into()));
        let mut beside = |old: &Node| match side.as_str() {
            "before" => vec![step.clone(), old.clone()],
            _ => vec![old.clone(), step.clone()],
        };
        replace(tree, &anchor.decode::<String>()?, &mut beside)
            .map_err(|it| it.at(anchor.location()))?;
        self.record(layer, &format!("{STEPS}.{id}"), None, Some(new));
        Ok(())
    }

    /// A step keeps the keys that are not given, unless it is made to do something else.
    pub(super) fn change_steps(
        &mut self,
        tree: &mut Node,
        layer: &Layer,
        all: &Node,
    ) -> Result<()> {
        let Some(all) = all.table() else {
            return Err(all
                .problem("this should name steps by their ids")
                .with_help("write [steps.ID], or [turn] steps = […]"));
        };
        for (id, patch) in all {
            let keys = patch
                .table()
                .ok_or_else(|| patch.problem("this should be a table of keys and values"))?;
            let mut changed = |old: &Node| {
                let mut heads = DeedKeys::HEADS.iter().filter_map(|head| head.first());
                let is_other = heads.any(|key| patch.get(key).is_some() && old.get(key).is_none());
                let kept = old.entries().filter(|(key, _)| !is_other || *key == "id");
                let all = kept.chain(keys).map(|(key, node)| (key.clone(), node.clone()));
                vec![patch.with_content(Content::Table(all.collect()))]
            };
            let old = replace(tree, id, &mut changed).map_err(|it| it.at(patch.key_location()))?;
            for (key, node) in keys {
                self.record(layer, &format!("{STEPS}.{id}.{key}"), old.get(key), Some(node));
            }
        }
        Ok(())
    }
}

/// Puts other steps in place of each that has this id, and gives the first of those.
fn replace(tree: &mut Node, id: &str, with: &mut dyn FnMut(&Node) -> Vec<Node>) -> Result<Node> {
    let mut search = Search { id, with, first: None, others: Vec::new() };
    for section in COURSE_SECTIONS {
        tree.find_mut(section).into_iter().for_each(|node| search.visit(node));
    }
    search.first.ok_or_else(|| Problem::unknown("step", id, &search.others))
}

struct Search<'a> {
    id: &'a str,
    with: &'a mut dyn FnMut(&Node) -> Vec<Node>,
    first: Option<Node>,
    others: Vec<String>,
}

impl Search<'_> {
    fn visit(&mut self, table: &mut Node) {
        let Some(keys) = table.table_mut() else { return };
        // A list that loses its last step goes too.
        keys.retain(|_, value| {
            let (mut items, mut is_changed) = (Vec::new(), false);
            for mut item in value.one_or_more().to_vec() {
                self.visit(&mut item);
                let id = item.get("id").and_then(|id| id.decode::<String>().ok());
                if id.as_deref() == Some(self.id) {
                    items.extend((self.with)(&item));
                    self.first.get_or_insert(item);
                    is_changed = true;
                } else {
                    self.others.extend(id);
                    items.push(item);
                }
            }
            let is_left = !is_changed || !items.is_empty();
            *value = match items.len() {
                1 if !value.is_list() => items.remove(0),
                _ => value.with_content(Content::List(items)),
            };
            is_left
        });
    }
}
