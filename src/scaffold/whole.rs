//! Makes one game of a ruleset, the mods that are on and the settings that are changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::json;

use super::naming::with_key;
use crate::ruleset::edit::toml_text;
use crate::ruleset::source::{READ_UNASKED, RULESET_FILE};
use crate::ruleset::{Package, Ruleset, Source};
use crate::{Problem, Result};

/// The name and the contents of each file of a folder.
pub(crate) type FolderContents = Vec<(String, Vec<u8>)>;

/// The files of a game that plays as these rules do, with no variant or setting asked for.
///
/// The mods go into its `variants` folder, and are listed under `variants_on`. `read` gives all that
/// is wanted of a layer's folder, such as its scenarios.
pub(crate) fn whole_game(
    ruleset: &Ruleset,
    read: impl Fn(&Source) -> Result<FolderContents>,
) -> Result<FolderContents> {
    let mut packages = with_settings_written(ruleset)?;
    let (main, on) = (packages[0].text(RULESET_FILE)?, json!(Vec::from_iter(ruleset.variants())));
    if ruleset.tree.get("variants_on").map_or(json!([]), |listed| listed.to_json()) != on {
        packages[0].substitute(RULESET_FILE, with_key(&main, "variants_on", &on)?);
    }
    let mut all = BTreeMap::new();
    for (index, ((folder, _), package)) in ruleset.layers().zip(&packages).enumerate() {
        let own_folder = format!("variants/{}/", package.id);
        let prefix = match index {
            0 => "",
            _ if package.is_single_file() => "variants/",
            _ => &own_folder,
        };
        if index > 0 {
            let one_file = format!("variants/{}.toml", package.id);
            all.retain(|name: &String, _| !name.starts_with(&own_folder) && *name != one_file);
        }
        let folder =
            folder.filter(|it| !package.is_single_file() && it.join(&package.main).is_file());
        let mut files = folder.as_ref().map(&read).transpose()?.unwrap_or_default();
        // The rules in play count, even if the files on disk have changed since.
        files.retain(|(name, _)| !READ_UNASKED.contains(&name.as_str()));
        files.extend(package.files().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
        all.extend(files.into_iter().map(|(name, bytes)| (format!("{prefix}{name}"), bytes)));
    }
    Ok(all.into_iter().collect())
}

/// The layers, with each changed setting written in the file that gives it its value.
fn with_settings_written(ruleset: &Ruleset) -> Result<Vec<Package>> {
    let written = ruleset.adjusted_to(&ruleset.recipe().as_written())?;
    let mut values = Vec::new();
    for (key, value) in &ruleset.recipe().settings {
        let is_declared = written.setting(key).is_some_and(|setting| setting.declared);
        let path = if is_declared { format!("settings.{key}.default") } else { key.clone() };
        let node = path.split('.').try_fold(&written.tree, |node, key| node.get(key));
        let node = node.ok_or_else(|| Problem::new(format!("no file has the setting {key}")))?;
        values.push((&node.origin, toml_text(value)?));
    }
    // From the end of each file, so that the places before stay where they are.
    values.sort_by_key(|(origin, _)| (origin.file.name.clone(), Reverse(origin.span.start)));
    let mut packages = written.packages.clone();
    for values in values.chunk_by(|a, b| a.0.file.name == b.0.file.name) {
        let file = &values[0].0.file;
        let mut text = file.text.clone();
        values.iter().for_each(|(origin, value)| text.replace_range(origin.span.clone(), value));
        for package in &mut packages {
            if let Some(name) = package.name_of(file).map(str::to_owned) {
                package.substitute(&name, file.encode(&text));
            }
        }
    }
    Ok(packages)
}
