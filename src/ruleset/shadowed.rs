//! Keeps a designer's fields apart from the built-in keys of components that have the same names.

use std::borrow::Cow;
use std::sync::Arc;

use super::COMPONENT_SECTIONS;
use super::kind::built_in_keys;
use super::node::Node;
use super::variant::Layer;

/// The built-in keys that components had before a variant declared a field of the same name.
#[derive(Default)]
pub(super) struct ShadowedKeys(Vec<Shadowed>);

struct Shadowed {
    section: &'static str,
    id: String,
    /// The keys, as a table with the origin of their component.
    keys: Node,
}

impl ShadowedKeys {
    /// Takes the keys that `layer` is about to declare as fields out of the layers below it.
    pub fn set_aside(&mut self, tree: &mut Node, layer: &Layer) {
        let added = layer.own.get("add").map(shadowing_fields).unwrap_or_default();
        let declared = shadowing_fields(tree);
        for_each_component(tree, |section, id, component| {
            let is_new = |key: &str| added.contains(&key) && !declared.contains(&key);
            let keys = component.split_off(is_new);
            if keys.entries().next().is_some() {
                self.0.push(Shadowed { section, id: id.to_owned(), keys });
            }
        });
    }

    /// The TOML in which each built-in key of a component has its built-in meaning.
    pub fn built_in<'a>(&self, tree: &'a Node) -> Cow<'a, Node> {
        let fields = shadowing_fields(tree);
        if fields.is_empty() && self.0.is_empty() {
            return Cow::Borrowed(tree);
        }
        let mut tree = tree.clone();
        for_each_component(&mut tree, |_, _, component| {
            component.split_off(|key| fields.contains(&key));
        });
        for Shadowed { section, id, keys } in &self.0 {
            // A variant may have put another component in its place.
            let is_same = |component: &&mut Node| {
                Arc::ptr_eq(&component.origin.file, &keys.origin.file)
                    && component.origin.span == keys.origin.span
            };
            let component = tree.find_mut(&format!("{section}.{id}")).filter(is_same);
            if let Some(table) = component.and_then(Node::table_mut) {
                table.extend(keys.entries().map(|(key, node)| (key.clone(), node.clone())));
            }
        }
        Cow::Owned(tree)
    }
}

/// The built-in keys that `tree` declares as fields.
fn shadowing_fields(tree: &Node) -> Vec<&'static str> {
    let is_declared = |key: &&str| tree.get("fields").is_some_and(|all| all.get(key).is_some());
    COMPONENT_SECTIONS.into_iter().flat_map(built_in_keys).filter(is_declared).collect()
}

fn for_each_component(tree: &mut Node, mut visit: impl FnMut(&'static str, &str, &mut Node)) {
    for section in COMPONENT_SECTIONS {
        for (id, component) in
            tree.find_mut(section).and_then(Node::table_mut).into_iter().flatten()
        {
            visit(section, id, component);
        }
    }
}
