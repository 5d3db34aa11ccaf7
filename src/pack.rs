//! A ruleset or a mod as one file: a zip archive of its folder, with a manifest.

use std::collections::HashSet;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::edit::rule_file::{file_names, has_ending};
use crate::ruleset::edit::ensure_vacant;
use crate::ruleset::source::{RULESET_FILE, VARIANT_FILE};
use crate::ruleset::{Package, Recipe, Ruleset, Source};
use crate::scaffold::{FolderContents, whole_game};
use crate::{Problem, Result, files, limits};

/// The ending of a pack's file name.
pub const PACK_ENDING: &str = "tilewright";

const FORMAT: u32 = 1;
const MANIFEST: &str = "tilewright-pack.json";
/// What rules are made of. Nothing else is packed or unpacked, so a pack holds no program.
const ENDINGS: [&str; 14] = [
    "toml", "lua", "png", "jpg", "jpeg", "webp", "svg", "ttf", "otf", "ttc", "json", "jsonl", "md",
    "txt",
];

#[derive(Serialize, Deserialize)]
struct PackManifest {
    format: u32,
    /// The name of the folder, which is a mod's id.
    #[serde(default)]
    name: String,
}

/// Writes a ruleset or a mod as one file, and gives the names of the files inside it.
pub fn pack(source: &Source, file: &Path) -> Result<Vec<String>> {
    if source.join(RULESET_FILE).is_file() {
        return pack_rules(&*Ruleset::load(&Recipe::of(source.clone())?)?, file);
    }
    let mut package = Package::of_variant(source);
    package.tree()?;
    let contents = match source.is_file() {
        true => vec![(VARIANT_FILE.to_owned(), source.parent().read(&source.file_name())?)],
        false => packable(source)?,
    };
    write(&package.id, contents, file)
}

/// As [`pack`], for a game that has the mods and the changed settings of these rules in it.
pub fn pack_rules(ruleset: &Ruleset, file: &Path) -> Result<Vec<String>> {
    write(&ruleset.recipe().ruleset.file_name(), whole_game(ruleset, packable)?, file)
}

fn packable(folder: &Source) -> Result<FolderContents> {
    let names = file_names(folder, &ENDINGS)?.into_iter().filter(|name| name != MANIFEST);
    names.map(|name| Ok((name.clone(), folder.read(&name)?))).collect()
}

fn write(name: &str, contents: FolderContents, file: &Path) -> Result<Vec<String>> {
    let bytes = archive(&PackManifest { format: FORMAT, name: name.to_owned() }, &contents)
        .map_err(|error| Problem::new(format!("cannot pack {name}: {error}")))?;
    // What cannot be opened must not be sent.
    read(&bytes).map_err(|problem| problem.during(format!("cannot pack {name}")))?;
    files::write(file, bytes)?;
    Ok(contents.into_iter().map(|(name, _)| name).collect())
}

/// Unpacks a pack into a folder that is new or empty. A pack that is refused writes nothing.
pub fn unpack(file: &Path, folder: &Path) -> Result<Source> {
    let bytes = files::read(file, limits::PACK_BYTES)?;
    let (_, contents) = read(&bytes).map_err(|problem| problem.during(file.display()))?;
    install(&contents, folder)
}

/// Unpacks a pack under `home`, the user's [data folder](files::data_folder), unless it is there already.
///
/// Each version of a pack gets its own folder, so changes made to an earlier one stay.
pub fn open_pack(file: &Path, home: &Path) -> Result<PathBuf> {
    let bytes = files::read(file, limits::PACK_BYTES)?;
    let (manifest, contents) = read(&bytes).map_err(|problem| problem.during(file.display()))?;
    let folder = home.join("packs").join(&files::digest(&bytes)[..16]).join(manifest.name);
    let is_there = || ensure_vacant(&folder).is_err();
    if !is_there() {
        // Another program, such as a second shard, may have unpacked it meanwhile.
        install(&contents, &folder).map(drop).or_else(|it| is_there().then_some(()).ok_or(it))?;
    }
    Ok(folder)
}

fn install(contents: &FolderContents, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    files::write_folder(folder, |draft| {
        contents.iter().try_for_each(|(name, bytes)| files::write(&draft.join(name), bytes))
    })?;
    Ok(Source::at(folder))
}

fn archive(manifest: &PackManifest, contents: &FolderContents) -> std::io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let manifest = (MANIFEST.to_owned(), serde_json::to_vec(manifest)?);
    for (name, bytes) in std::iter::once(&manifest).chain(contents) {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn read(bytes: &[u8]) -> Result<(PackManifest, FolderContents)> {
    let mut contents = entries(bytes)?;
    let at = contents.iter().position(|(name, _)| name == MANIFEST);
    let (_, manifest) = contents.remove(at.ok_or_else(|| damaged("it has no manifest"))?);
    let manifest: PackManifest = serde_json::from_slice(&manifest).map_err(damaged)?;
    if manifest.format > FORMAT {
        return Err(Problem::new(format!("its format is newer than this program reads, {FORMAT}"))
            .with_help("update Tilewright"));
    } else if !is_plain(&manifest.name) {
        return Err(Problem::new(format!("{:?} cannot be the name of a folder", manifest.name)));
    } else if !contents.iter().any(|(name, _)| name == RULESET_FILE || name == VARIANT_FILE) {
        return Err(damaged(format!("it has no {RULESET_FILE} or {VARIANT_FILE}")));
    }
    Ok((manifest, contents))
}

fn entries(bytes: &[u8]) -> Result<FolderContents> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > limits::RULESET_FILES + 1 {
        return Err(Problem::new(format!(
            "it is over the limit of {} files",
            limits::RULESET_FILES
        )));
    }
    let (mut contents, mut seen, mut total) = (FolderContents::new(), HashSet::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let refuse = |why: &str| Err(Problem::new(format!("{name:?} {why}")));
        if entry.is_symlink() {
            return refuse("is a link");
        } else if entry.is_dir() {
            continue;
        } else if !name.split('/').all(is_plain) {
            return refuse("is not a plain name inside the pack's folder");
        } else if !has_ending(&name, &ENDINGS) {
            return refuse("is not a kind of file that rules use");
        } else if !seen.insert(name.to_lowercase()) {
            return refuse("differs from another name only in its capitals");
        }
        // The size that an archive declares may be false, so only what comes out is counted.
        let mut bytes = Vec::new();
        entry.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
        total += bytes.len();
        if bytes.len() as u64 > limits::FILE_BYTES || total > limits::RULESET_BYTES {
            let (each, all) = (limits::FILE_BYTES >> 20, limits::RULESET_BYTES >> 20);
            return refuse(&format!("is over the limit of {each} MB a file, or {all} MB in all"));
        }
        contents.push((name, bytes));
    }
    Ok(contents)
}

/// Whether a name means one ordinary file or folder on every system.
fn is_plain(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', n] | [b'l', b'p', b't', n] if n.is_ascii_digit());
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str());
    let has_odd_letter = name.contains(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c));
    !(stem.is_empty() || is_device || has_odd_letter || name.ends_with(['.', ' ']))
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("this is not a whole Tilewright pack: {cause}"))
}
