use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::node::Node;
use super::schema::FORMAT;
use super::source::{RULESET_FILE, Source, VARIANT_FILE, toml_stem};
use crate::files::{TextFile, digest};
use crate::{Problem, Result, limits};

/// The files of one layer: a ruleset or a variant.
///
/// It keeps every file that was read through it. A save stores that, and so opens under the rules
/// that it was played with, whatever has become of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Package {
    /// The name of its folder or file, without `.toml`.
    pub id: String,
    /// The TOML file to start from.
    pub main: String,
    files: BTreeMap<String, Bytes>,
    #[serde(skip)]
    folder: Option<Source>,
    /// Whether it may still read from `folder`, or only from `files`.
    #[serde(skip)]
    open: bool,
}

impl Package {
    /// The id of the layer that holds a rule while it is being built.
    pub const DRAFT: &str = "(draft)";
    pub fn of_ruleset(source: &Source) -> Self {
        Self::open(source.file_name(), source.clone(), RULESET_FILE.to_owned())
    }

    /// A variant is either a folder or a single file.
    pub fn of_variant(source: &Source) -> Self {
        let name = source.file_name();
        match toml_stem(&name) {
            Some(id) if source.is_file() => {
                Self::open(id.to_owned(), source.parent(), name.clone())
            }
            _ => Self::open(name, source.clone(), VARIANT_FILE.to_owned()),
        }
    }

    /// A variant of one file, which is on no disk.
    pub fn draft(text: String) -> Self {
        let id = Self::DRAFT;
        let main = format!("{id}.toml");
        let files = BTreeMap::from([(main.clone(), Bytes(text.into_bytes().into()))]);
        Self { id: id.to_owned(), main, files, folder: None, open: false }
    }

    /// A layer that is on no disk, and has no files until they are [put in](Self::substitute).
    pub fn empty(id: &str, main: &str) -> Self {
        let (id, main) = (id.to_owned(), main.to_owned());
        Self { id, main, files: BTreeMap::new(), folder: None, open: false }
    }

    fn open(id: String, folder: Source, main: String) -> Self {
        if let Some(path) = folder.path() {
            // If this fails the files are read as they are, and the loader says what is amiss.
            crate::files::transaction::recover(path).ok();
        }
        Self { id, main, files: BTreeMap::new(), folder: Some(folder), open: true }
    }

    /// Stops reading from disk, so that loading it again gives the same rules.
    pub fn close(&mut self) {
        self.open = false;
    }

    pub fn is_single_file(&self) -> bool {
        self.main != RULESET_FILE && self.main != VARIANT_FILE
    }

    pub fn has_same_files(&self, other: &Self) -> bool {
        self.id == other.id && self.files == other.files
    }

    /// The name and contents of each file that was read.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, Bytes(bytes))| (name.as_str(), &bytes[..]))
    }

    /// Uses these bytes for a file, whatever is on disk, so that an edit can be tried unsaved.
    pub fn substitute(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert(name.to_owned(), Bytes(bytes.into()));
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(name) || self.readable().is_some_and(|at| at.join(name).is_file())
    }

    fn readable(&self) -> Option<&Source> {
        self.folder.as_ref().filter(|_| self.open)
    }

    pub fn bytes(&mut self, name: &str) -> Result<Arc<[u8]>> {
        if let Some(Bytes(bytes)) = self.files.get(name) {
            return Ok(bytes.clone());
        }
        let folder =
            self.readable().ok_or_else(|| Problem::unknown("file", name, self.files.keys()))?;
        // A lone file may lie among private ones, which must not end up in a shared save.
        if self.is_single_file() && name != self.main {
            return Err(Problem::new(format!("a variant that is one file cannot use \"{name}\""))
                .with_help(format!("put both in a folder, and name this file {VARIANT_FILE}")));
        }
        let bytes: Arc<[u8]> = folder.read(name)?.into();
        let held: usize = self.files.values().map(|Bytes(bytes)| bytes.len()).sum();
        if self.files.len() >= limits::RULESET_FILES || held + bytes.len() > limits::RULESET_BYTES {
            return Err(Problem::new(format!(
                "{} is over the limit of {} files or {} MB",
                self.id,
                limits::RULESET_FILES,
                limits::RULESET_BYTES >> 20
            )));
        }
        self.files.insert(name.to_owned(), Bytes(bytes.clone()));
        Ok(bytes)
    }

    pub fn text(&mut self, name: &str) -> Result<Arc<TextFile>> {
        let bytes = self.bytes(name)?;
        let path = self.folder.as_ref().and_then(Source::path).map(|folder| folder.join(name));
        TextFile::decode(self.shown_name(name), path, &bytes)
    }

    /// What messages call one of its files.
    fn shown_name(&self, name: &str) -> String {
        if self.is_single_file() { name.to_owned() } else { format!("{}/{name}", self.id) }
    }

    pub fn holds(&self, file: &TextFile) -> bool {
        self.name_of(file).is_some()
    }

    /// The name that one of its files has inside it.
    pub fn name_of(&self, file: &TextFile) -> Option<&str> {
        self.files.keys().map(String::as_str).find(|name| self.shown_name(name) == file.name)
    }

    /// The main TOML file, joined with those that it includes.
    pub fn tree(&mut self) -> Result<Node> {
        let mut tree = Node::parse(&self.text(&self.main.clone())?)?;
        if let Some(format) = tree.get("format")
            && format.decode::<u32>()? > FORMAT
        {
            return Err(format
                .problem(format!("this is a newer format than this program reads, {FORMAT}"))
                .with_help("update Tilewright"));
        }
        for name in tree.get("include").map(|list| list.items().to_vec()).unwrap_or_default() {
            let file = self.text(&name.decode::<String>()?).map_err(|p| p.at(name.location()))?;
            let included = Node::parse(&file)?;
            if let Some(nested) = included.get("include") {
                return Err(nested.problem(format!("only {} can include files", self.main)));
            }
            join(&mut tree, &included)?;
        }
        Ok(tree)
    }
}

/// A code for the files of some rules, wherever those lie.
pub(crate) fn fingerprint(packages: &[Package]) -> String {
    let mut listing = String::new();
    for package in packages {
        listing.extend(package.files().map(|(name, bytes)| format!("{name} {}\n", digest(bytes))));
        listing.push('\n');
    }
    digest(listing.as_bytes())
}

/// A [`fingerprint`], followed by a code for the settings that a recipe changes.
pub(crate) fn rules_code(fingerprint: &str, recipe: &super::Recipe) -> String {
    let settings = serde_json::json!(BTreeMap::from_iter(&recipe.settings));
    format!("{fingerprint}-{}", &digest(settings.to_string().as_bytes())[..8])
}

/// Adds the entries of one file to another's, which must not have them already.
fn join(tree: &mut Node, included: &Node) -> Result<()> {
    for (key, node) in included.entries() {
        let Some(table) = tree.table_mut() else { break };
        match table.get_mut(key) {
            None => drop(table.insert(key.clone(), node.clone())),
            Some(first) if first.table().and(node.table()).is_some() => join(first, node)?,
            Some(first) => {
                return Err(Problem::new(format!("\"{key}\" is given twice"))
                    .with_help(format!("it also stands at {}", first.key_location()))
                    .at(node.key_location()));
            }
        }
    }
    Ok(())
}

/// A file's contents, stored as text where they are text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBytes", into = "StoredBytes")]
struct Bytes(Arc<[u8]>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredBytes {
    Text(String),
    Binary { base64: String },
}

impl From<Bytes> for StoredBytes {
    fn from(Bytes(bytes): Bytes) -> Self {
        match str::from_utf8(&bytes) {
            Ok(text) => Self::Text(text.to_owned()),
            Err(_) => Self::Binary { base64: BASE64.encode(bytes) },
        }
    }
}

impl TryFrom<StoredBytes> for Bytes {
    type Error = base64::DecodeError;

    fn try_from(stored: StoredBytes) -> Result<Self, Self::Error> {
        Ok(Self(match stored {
            StoredBytes::Text(text) => text.into_bytes().into(),
            StoredBytes::Binary { base64 } => BASE64.decode(base64)?.into(),
        }))
    }
}
