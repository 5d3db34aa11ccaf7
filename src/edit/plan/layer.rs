//! The files of the layer that is being edited, in memory.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::document::Document;
use super::write::Rewrite;
use crate::ruleset::{Node, Package};
use crate::{Location, Problem, Result, files, limits};

pub(super) struct EditedLayer {
    package: Package,
    /// The main file, then those that it includes.
    documents: IndexMap<String, Document>,
    images: IndexMap<String, Arc<[u8]>>,
    /// Files to write that are no part of the rules.
    pub side_files: IndexMap<String, Arc<[u8]>>,
}

impl EditedLayer {
    pub fn read(mut package: Package) -> Result<Self> {
        let tree = package.tree()?;
        let included = tree.get("include").map(Node::decode::<Vec<String>>).transpose()?;
        let mut documents = IndexMap::new();
        for name in std::iter::once(package.main.clone()).chain(included.unwrap_or_default()) {
            let document = Document::new(package.text(&name)?)?;
            documents.insert(name, document);
        }
        Ok(Self { package, documents, images: IndexMap::new(), side_files: IndexMap::new() })
    }

    pub fn get(&self, path: &[&str]) -> Option<&Json> {
        self.documents.values().find_map(|document| document.get(path))
    }

    /// Sets or removes a value. Its first `entry` keys name the table that it is in.
    pub fn put(&mut self, path: &[&str], entry: usize, value: Option<&Json>) {
        /// Enough to tell which file holds a pile, however many cards it has.
        const MOST_COMPARED: usize = 200;
        if value.is_none() {
            return self.documents.values_mut().for_each(|file| file.put(path, entry, None));
        }
        let pile = value.and_then(|value| value.get("pile"));
        let affinity = |document: &Document| {
            let depth = (1..=path.len()).rfind(|&depth| document.get(&path[..depth]).is_some());
            let siblings = document.get(&path[..path.len() - 1]).and_then(Json::as_object);
            let siblings = siblings.into_iter().flatten().rev().take(MOST_COMPARED);
            (
                depth,
                siblings.filter(|(_, other)| pile.is_some() && other.get("pile") == pile).count(),
            )
        };
        let best = self.documents.values_mut().rev().max_by_key(|document| affinity(document));
        best.into_iter().for_each(|document| document.put(path, entry, value));
    }

    /// Adds an image under a name that no other file has, and gives that name.
    pub fn add_image(&mut self, file_name: &str, bytes: Arc<[u8]>) -> Result<String> {
        if self.package.is_single_file() {
            return Err(Problem::new("a mod that is one file cannot hold images")
                .with_help("put it in a folder of its own, and name it variant.toml"));
        }
        let plain = file_name.replace(|c: char| !c.is_alphanumeric() && !".-_".contains(c), "-");
        let (stem, ending) = plain.rsplit_once('.').unwrap_or((&plain, "png"));
        let (folder, stem) = (self.folder()?, stem.trim_start_matches('.'));
        let mut name = format!("art/{stem}.{ending}");
        for number in 2.. {
            let path = folder.join(&name);
            if !self.images.contains_key(&name) && path.symlink_metadata().is_err() {
                self.images.insert(name.clone(), bytes);
                break;
            } else if self.images.get(&name) == Some(&bytes)
                || files::read(&path, limits::FILE_BYTES).is_ok_and(|held| *held == *bytes)
            {
                break;
            }
            name = format!("art/{stem}-{number}.{ending}");
        }
        Ok(name)
    }

    pub fn side_file(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder().ok().filter(|_| !self.package.is_single_file())?.join(name))
    }

    fn folder(&self) -> Result<PathBuf> {
        let main = self.documents.values().next().and_then(|main| main.original.path.as_ref());
        main.and_then(|path| path.parent()).map(PathBuf::from).ok_or_else(|| {
            Problem::new(format!("{} is built into the program", self.package.id))
                .with_help("make your own copy of it with `tilewright new`, or edit a mod")
        })
    }

    /// The layer as edited, and the changes to files that make it so. Images come first, so that
    /// a watcher never finds a name without its file.
    pub fn outcome(&self) -> Result<(Package, Vec<Rewrite>)> {
        let mut package = self.package.clone();
        let mut changed: Vec<_> =
            self.images.iter().map(|(name, bytes)| (name, None, bytes.clone())).collect();
        for (name, document) in &self.documents {
            let edited = document.edited()?;
            if edited.text != document.original.text {
                let after = document.original.encode(&edited.text);
                changed.push((name, Some(package.bytes(name)?), after.into()));
            }
        }
        let mut rewrites = Vec::new();
        for (name, before, after) in changed {
            package.substitute(name, after.to_vec());
            let folder = self.folder()?;
            rewrites.push(Rewrite { path: folder.join(name), folder, before, after });
        }
        for (name, after) in &self.side_files {
            let Some(path) = self.side_file(name) else { continue };
            let before = files::read(&path, limits::FILE_BYTES).ok().map(Arc::from);
            let (folder, after) = (self.folder()?, after.clone());
            let is_new = before.as_ref() != Some(&after);
            rewrites.extend(is_new.then_some(Rewrite { folder, path, before, after }));
        }
        Ok((package, rewrites))
    }

    /// The id and key of the component that stands at a line of the edited files.
    pub fn component_at(&self, at: &Location) -> Option<(String, Option<String>)> {
        let document = self.documents.values().find(|file| file.original.name == at.file)?;
        let tree = Node::parse(&document.edited().ok()?).ok()?;
        let sections = crate::ruleset::COMPONENT_SECTIONS.into_iter();
        let entries =
            sections.flat_map(|key| tree.section(key).chain(tree.near("add").section(key)));
        let keys = entries.flat_map(|(id, entry)| {
            let keys = entry.entries().map(move |(key, node)| (node, id, Some(key)));
            std::iter::once((entry, id, None)).chain(keys)
        });
        let (_, id, key) = keys
            .filter(|(node, ..)| node.key_location().line <= at.line)
            .max_by_key(|(node, ..)| node.key_span.start)?;
        Some((id.clone(), key.cloned()))
    }
}
