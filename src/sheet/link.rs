//! A spreadsheet that a ruleset or a mod follows.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{ImportOptions, Spreadsheet};
use crate::edit::EditTarget;
use crate::ruleset::{Recipe, Source};
use crate::{Problem, Result, files, limits};

/// The newest format of a link.
const FORMAT: u32 = 2;
/// Where a layer keeps its link. No pack or copy takes it along.
pub(super) const LINK_FILE: &str = ".tilewright/link.json";
/// What that file holds once the link has been ended.
pub(super) const NO_LINK: &str = "null\n";

/// What stands beside our copy of a Google Sheet, and says where that came from.
pub(super) const ADDRESS_FILE: &str = "google-sheet.json";

/// A sheet as it was when it was last imported.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ImportRecord {
    format: u32,
    /// Relative to the layer's folder if it is inside that.
    sheet: PathBuf,
    /// For any other sheet: that folder. The link holds only there, so that a stranger's game
    /// cannot name a private file and have it read.
    folder: Option<PathBuf>,
    digest: String,
    /// The components that had a row.
    pub ids: BTreeSet<String>,
    /// Each cell as its id, a space and a digest; in format 1, as the digest alone. A cell that
    /// has not changed does not undo an edit made elsewhere.
    cells: BTreeSet<String>,
}

impl ImportRecord {
    pub fn new(folder: &Path, sheet: &Path, digest: String) -> Self {
        let resolve = |path: &Path| files::real_path(path).unwrap_or_else(|_| path.to_owned());
        let (folder, sheet) = (resolve(folder), resolve(sheet));
        match sheet.strip_prefix(&folder) {
            Ok(inside) => {
                Self { format: FORMAT, sheet: inside.to_owned(), digest, ..Self::default() }
            }
            Err(_) => {
                Self { format: FORMAT, sheet, folder: Some(folder), digest, ..Self::default() }
            }
        }
    }

    /// The link of the layer in a folder, if it has one that holds.
    pub fn read(folder: &Path) -> Option<Self> {
        let bytes = files::read(&folder.join(LINK_FILE), limits::FILE_BYTES).ok()?;
        let (record, folder) =
            (serde_json::from_slice::<Self>(&bytes).ok()?, files::real_path(folder).ok()?);
        let is_inside = || {
            files::real_path(&folder.join(&record.sheet)).is_ok_and(|it| it.starts_with(&folder))
        };
        let holds = record.folder.as_ref() == Some(&folder) || is_inside();
        (holds && record.format <= FORMAT).then_some(record)
    }

    pub fn add_cell(&mut self, id: &str, key: &str, text: &str) {
        self.cells.insert(format!("{id} {}", cell_digest(id, key, text)));
    }

    pub fn has_cell(&self, id: &str, key: &str, text: &str) -> bool {
        let digest = cell_digest(id, key, text);
        self.cells.contains(&format!("{id} {digest}")) || self.cells.contains(&digest)
    }

    /// Keeps what is known of the rows of a tab that could not be read this time.
    pub fn keep_unread(&mut self, earlier: Self) {
        let was_read =
            |cell: &String| cell.split_once(' ').is_some_and(|(id, _)| self.ids.contains(id));
        self.cells.extend(earlier.cells.into_iter().filter(|cell| !was_read(cell)));
        self.ids.extend(earlier.ids);
    }

    pub fn is_of_same_sheet(&self, other: &Self) -> bool {
        self.sheet == other.sheet
    }
}

/// Whether a file is our copy of a Google Sheet.
pub fn is_download(file: &Path) -> bool {
    file.with_file_name(ADDRESS_FILE).is_file()
}

/// What messages call a spreadsheet.
pub(super) fn sheet_name(file: &Path) -> String {
    if is_download(file) { "the Google Sheet".to_owned() } else { file.display().to_string() }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(&Sha256::digest(bytes)[..9])
}

fn cell_digest(id: &str, key: &str, text: &str) -> String {
    digest([id, key, text].join("\0").as_bytes())
}

/// A spreadsheet whose changes are imported whenever it is saved.
#[derive(Clone, Debug)]
pub struct Link {
    target: EditTarget,
    folder: PathBuf,
    record: ImportRecord,
}

impl Link {
    /// The links of a ruleset, and of the mods that are on.
    pub fn all(recipe: &Recipe) -> Vec<Self> {
        let link = |target, source: &Source| {
            let folder = source.path()?.to_owned();
            Some(Self { target, record: ImportRecord::read(&folder)?, folder })
        };
        let mods = recipe
            .variants
            .iter()
            .filter_map(|source| link(EditTarget::Mod(source.clone()), source));
        link(EditTarget::Ruleset, &recipe.ruleset).into_iter().chain(mods).collect()
    }

    /// The spreadsheet.
    pub fn file(&self) -> PathBuf {
        self.folder.join(&self.record.sheet)
    }

    /// Whether it has changed since it was last imported. One that is away has not.
    pub fn is_stale(&self) -> bool {
        files::read(&self.file(), limits::FILE_BYTES)
            .is_ok_and(|bytes| digest(&bytes) != self.record.digest)
    }

    /// Imports the cells that have changed, removes the components whose rows have gone, and gives
    /// the warnings. If a row is wrong, nothing changes.
    pub fn follow(&self, recipe: &Recipe) -> Result<Vec<Problem>> {
        let sheet = Spreadsheet::read(&self.file())?;
        let import =
            sheet.import_since(recipe, &self.target, &ImportOptions::default(), &self.record)?;
        let warnings = import.warnings();
        import.plan?.write().map(|()| warnings)
    }

    /// Stops following the spreadsheet. The components stay as they are.
    pub fn end(self) -> Result<()> {
        files::write(&self.folder.join(LINK_FILE), NO_LINK)
    }
}
