//! Pictures are fetched once each, by a name that follows from their content.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use axum::body::Bytes;
use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::Result;
use crate::art::{Face, Picture};
use crate::host::secret::random;
use crate::rulebook::Rulebook;
use crate::ruleset::Ruleset;
use crate::view::zone_shapes;

/// A long session of changing art starts again from nothing at this size.
const MOST_BYTES: usize = 256 << 20;

/// The files that have been named to some page: `NAME.svg`, and for a tile its zones, `NAME.json`.
#[derive(Clone, Default)]
pub struct FaceShelf {
    files: Arc<Mutex<HashMap<String, Bytes>>>,
    rules: Arc<Mutex<Option<Arc<ShownRules>>>>,
}

/// The rules in play, and their page once somebody has asked for it.
struct ShownRules {
    ruleset: Arc<Ruleset>,
    number: u64,
    page: OnceLock<Bytes>,
}

impl FaceShelf {
    pub fn get(&self, file: &str) -> Option<Bytes> {
        self.files().get(file).cloned()
    }

    fn files(&self) -> MutexGuard<'_, HashMap<String, Bytes>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn rules(&self) -> MutexGuard<'_, Option<Arc<ShownRules>>> {
        self.rules.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The rulebook as a page. The first call after a change to the rules is slow.
    pub fn rulebook(&self) -> Option<Bytes> {
        let rules = self.rules().clone()?;
        Some(rules.page.get_or_init(|| Rulebook::new(&rules.ruleset).html().into()).clone())
    }
}

/// Names faces, and puts them on the shelf.
pub struct Faces {
    shelf: FaceShelf,
    /// Without this, a guest could work out a card's name and ask whether anybody has drawn it.
    salt: [u8; 16],
    names: HashMap<Picture, String>,
    bytes: usize,
}

impl Faces {
    pub fn new(shelf: FaceShelf) -> Result<Self> {
        shelf.files().clear();
        Ok(Self { shelf, salt: random()?, names: HashMap::new(), bytes: 0 })
    }

    /// Forgets every face if there are too many. All pages then need a new view.
    pub fn tidy(&mut self) -> Result<()> {
        if self.bytes > MOST_BYTES {
            *self = Self::new(self.shelf.clone())?;
        }
        Ok(())
    }

    /// Has the shelf serve the rulebook of these rules, and gives a number that changes with them.
    pub fn show_rules(&self, ruleset: &Arc<Ruleset>) -> u64 {
        let mut shown = self.shelf.rules();
        let number = shown.as_ref().map_or(0, |rules| rules.number);
        if shown.as_ref().is_some_and(|rules| Arc::ptr_eq(&rules.ruleset, ruleset)) {
            return number;
        }
        let rules =
            ShownRules { ruleset: ruleset.clone(), number: number + 1, page: OnceLock::new() };
        shown.insert(Arc::new(rules)).number
    }

    pub fn name(&mut self, face: impl Into<Picture>) -> String {
        let picture = face.into();
        if let Some(name) = self.names.get(&picture) {
            return name.clone();
        }
        let (svg, zones) = (picture.svg(), zone_paths(&picture).unwrap_or_default());
        let hash = Sha256::new().chain_update(self.salt).chain_update(&svg).chain_update(&zones);
        let name = URL_SAFE_NO_PAD.encode(&hash.finalize()[..12]);
        self.bytes += svg.len() + zones.len();
        let files =
            [("svg", svg), ("json", zones)].into_iter().filter(|(_, text)| !text.is_empty());
        self.shelf.files().extend(files.map(|(end, text)| (format!("{name}.{end}"), text.into())));
        self.names.insert(picture, name.clone());
        name
    }
}

/// A JSON list with the outline of each zone, as an SVG path.
fn zone_paths(picture: &Picture) -> Option<String> {
    let (Face::Tile(tile), Some(shape)) = (&**picture.face(), zone_shapes(picture)) else {
        return None;
    };
    let path = |zone| {
        let mut path = String::new();
        for outline in shape.outline(zone) {
            for (index, [x, y]) in outline.iter().enumerate() {
                write!(path, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' }).ok();
            }
            path.push('Z');
        }
        path
    };
    Some(serde_json::Value::from_iter((0..tile.zones.len()).map(path)).to_string())
}
