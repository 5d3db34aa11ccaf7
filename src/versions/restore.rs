//! Writes earlier rules to disk: over the game's own files, or as a copy to read.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{Version, Versions};
use crate::files::{self, WritingTurn, transaction};
use crate::ruleset::source::READ_UNASKED;
use crate::ruleset::{Package, Recipe, Ruleset, Source, appearance};
use crate::{Problem, Result};

impl Versions {
    /// Makes the files of the game and its mods those of a version, and gives the recipe for them.
    ///
    /// The rules `in_play` are kept first. A file that is not as they have it gets a `.bak` copy.
    pub fn go_back(&self, version: &Version, in_play: &Ruleset) -> Result<Recipe> {
        let wanted = self.ruleset(version)?;
        self.keep_as_written(in_play)?;
        for (folder, package) in wanted.layers() {
            write_layer(folder.as_ref(), package, twin(in_play, folder.as_ref(), package))?;
        }
        Ok(wanted.recipe().clone())
    }

    /// Lays a version out as folders among the kept ones, for whatever takes a recipe.
    pub fn unpack(&self, version: &Version) -> Result<Recipe> {
        let mut sources = Vec::new();
        for (index, layer) in version.layers.iter().enumerate() {
            let folder = self.unpacked(version).join(index.to_string()).join(inside(&layer.id)?);
            for (name, hash) in layer.others.iter().chain(&layer.files) {
                let (path, bytes) = (folder.join(inside(name)?), self.contents(hash)?);
                // Art is not copied. Text is, since an editor might write through a link.
                let link = || {
                    let made = fs::create_dir_all(path.parent().unwrap_or(&folder));
                    made.and_then(|()| fs::hard_link(self.file(hash), &path)).is_ok()
                };
                let is_there = fs::read(&path).is_ok_and(|there| there == bytes);
                if !(is_there || (str::from_utf8(&bytes).is_err() && link())) {
                    files::write(&path, bytes)?;
                }
            }
            let is_one_file = Package::empty(&layer.id, &layer.main).is_single_file();
            sources.push(Source::at(&if is_one_file { folder.join(&layer.main) } else { folder }));
        }
        let mut sources = sources.into_iter();
        let ruleset = sources.next().ok_or_else(|| Problem::new("this version has no files"))?;
        Ok(Recipe { ruleset, variants: sources.collect(), ..version.recipe.clone() })
    }

    pub(super) fn unpacked(&self, version: &Version) -> PathBuf {
        self.folder.join("unpacked").join(version.stem())
    }
}

/// Writes the `earlier` files of each layer that is also `in_play`. Other layers stay as they are.
///
/// A file that is not as the rules in play have it, such as a broken one, gets a `.bak` copy.
/// It says whether any file has changed.
pub fn revert(in_play: &Ruleset, earlier: &Ruleset) -> Result<bool> {
    let mut has_changed = false;
    for (folder, package) in earlier.layers() {
        if let now @ Some(_) = twin(in_play, folder.as_ref(), package) {
            has_changed |= write_layer(folder.as_ref(), package, now)?;
        }
    }
    Ok(has_changed)
}

/// The same layer in other rules.
fn twin<'a>(ruleset: &'a Ruleset, folder: Option<&Source>, of: &Package) -> Option<&'a Package> {
    let same = ruleset.layers().find(|(at, it)| at.as_ref() == folder && it.main == of.main);
    same.map(|(_, package)| package)
}

fn write_layer(
    folder: Option<&Source>,
    wanted: &Package,
    in_play: Option<&Package>,
) -> Result<bool> {
    let Some(folder) = folder.and_then(Source::path) else { return Ok(false) };
    let _turn = WritingTurn::take([folder])?;
    let known = || in_play.into_iter().flat_map(Package::files);
    // Other files do nothing once no key names them, and may be the designer's only copy.
    let gone =
        READ_UNASKED.into_iter().filter(|name| !wanted.is_single_file() && !wanted.has(name));
    let files = wanted.files().map(|(name, bytes)| (name, Some(bytes)));
    let mut changes = Vec::new();
    for (name, after) in files.chain(gone.map(|name| (name, None))) {
        let path = folder.join(inside(name)?);
        if appearance::read_file(&path).ok().as_deref() == after {
            continue;
        }
        let before = path.exists().then(|| fs::read(&path)).transpose().map_err(|error| {
            Problem::new(format!("cannot read {}: {error}", path.display()))
                .with_help("no file was changed")
        })?;
        if let Some(before) = before.as_deref().filter(|&it| known().all(|file| file != (name, it)))
        {
            files::write(&backup(&path), before)?;
        }
        changes.push((path, before, after));
    }
    let changes = changes.iter().map(|(path, before, after)| (&**path, before.as_deref(), *after));
    let changes = Vec::from_iter(changes);
    transaction::commit(folder, &changes).map(|()| !changes.is_empty())
}

fn backup(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| format!("{number}.bak"));
    let endings = std::iter::once("bak".to_owned()).chain(numbered);
    endings.map(|it| path.with_added_extension(it)).find(|it| !it.exists()).unwrap_or_default()
}

/// A name in a damaged record must not lead out of its folder.
fn inside(name: &str) -> Result<&Path> {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let path = Some(Path::new(name)).filter(|path| path.components().all(is_plain));
    path.ok_or_else(|| Problem::new(format!("\"{name}\" is outside the folder of these rules")))
}
