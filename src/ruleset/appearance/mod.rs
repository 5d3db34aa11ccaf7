//! Reads the keys that say how something looks.

pub(crate) mod braces;
pub(super) mod design;

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

pub(crate) use design::Sides;

use super::node::Node;
use super::package::Package;
use super::schema::{FigureName, LookName, ShapeName};
use crate::art::{self, Colour, Icon, Shape, Silhouette, TileLook};
use crate::{Result, files, limits};

/// The endings of the names of image files.
pub(crate) const IMAGE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];

/// Finds images in the layer whose TOML names them.
pub(super) struct Images<'a> {
    pub packages: &'a mut [Package],
}

impl Images<'_> {
    /// The emoji, letters or image that the key `icon` of `entry` names.
    pub fn icon(&mut self, entry: &Node) -> Result<Icon> {
        entry.get("icon").map_or(Ok(Icon::None), |node| self.icon_at(node))
    }

    /// The icons that the text of cards can name.
    pub fn icons(&mut self, tree: &Node) -> Result<IndexMap<String, Icon>> {
        tree.section("icons").map(|(id, node)| Ok((id.clone(), self.icon_at(node)?))).collect()
    }

    fn icon_at(&mut self, node: &Node) -> Result<Icon> {
        let text: String = node.decode()?;
        let is_image = match text.to_lowercase().ends_with(".webp") {
            // In format 1 that was a few letters, and so it stays unless there is such a file.
            true => self.packages.iter().any(|it| it.holds(&node.origin.file) && it.has(&text)),
            false => names_an_image(&text),
        };
        if is_image { self.image(node).map(Icon::Image) } else { Ok(Icon::Text(text)) }
    }

    pub fn image(&mut self, node: &Node) -> Result<Arc<[u8]>> {
        let (name, bytes) = (node.decode::<String>()?, self.file(node)?);
        art::check_image(&bytes).map_err(|error| node.problem(format!("{name}: {error}")))?;
        Ok(bytes)
    }

    fn file(&mut self, node: &Node) -> Result<Arc<[u8]>> {
        let name: String = node.decode()?;
        let package = self.packages.iter_mut().find(|package| package.holds(&node.origin.file));
        let package = package.ok_or_else(|| node.problem("this file is not part of the rules"))?;
        package.bytes(&name).map_err(|problem| problem.at(node.location()))
    }
}

pub(crate) fn names_an_image(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| IMAGE_ENDINGS.contains(&&*ending))
}

/// Reads a file of a ruleset. A photo that is over the limit for one is scaled down.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let whole = files::read(path, limits::FILE_BYTES);
    if whole.is_ok() || !names_an_image(&path.to_string_lossy()) {
        return whole;
    }
    let smaller = art::scaled_down(&files::read(path, limits::PHOTO_BYTES)?);
    smaller
        .filter(|bytes| bytes.len() as u64 <= limits::FILE_BYTES)
        .map_or(whole, |it| Ok(it.to_vec()))
}

pub(super) fn colour(text: &str, entry: &Node) -> Result<Colour> {
    text.parse().map_err(|error| entry.near("colour").problem(format!("{error}")))
}

/// The colour that `entry` gives, or else `fallback`.
pub(super) fn colour_or(fallback: Colour, text: Option<&str>, entry: &Node) -> Result<Colour> {
    text.map_or(Ok(fallback), |text| colour(text, entry))
}

impl From<ShapeName> for Shape {
    fn from(name: ShapeName) -> Self {
        match name {
            ShapeName::Portrait => Self::Portrait,
            ShapeName::Landscape => Self::Landscape,
            ShapeName::Square => Self::Square,
            ShapeName::Round => Self::Round,
        }
    }
}

impl From<FigureName> for Silhouette {
    fn from(name: FigureName) -> Self {
        match name {
            FigureName::Person => Self::Person,
            FigureName::House => Self::House,
            FigureName::Disc => Self::Disc,
            FigureName::Cube => Self::Cube,
        }
    }
}

impl From<LookName> for TileLook {
    fn from(name: LookName) -> Self {
        match name {
            LookName::Ground => Self::Ground,
            LookName::Woods => Self::Woods,
            LookName::Stream => Self::Stream,
            LookName::Pool => Self::Pool,
        }
    }
}
