//! Reads the keys that say how something looks.

use std::sync::Arc;

use super::node::Node;
use super::package::Package;
use super::schema::{FigureName, LookName, ShapeName};
use crate::Result;
use crate::art::{self, Colour, Figure, Icon, Look, Shape};

/// Finds images in the layer whose TOML names them.
pub(super) struct Images<'a> {
    pub packages: &'a mut [Package],
}

impl Images<'_> {
    /// The emoji, letters or image that the key `icon` of `entry` names.
    pub fn icon(&mut self, entry: &Node) -> Result<Icon> {
        let Some(node) = entry.get("icon") else { return Ok(Icon::None) };
        let text: String = node.decode()?;
        if names_an_image(&text) { self.image(node).map(Icon::Image) } else { Ok(Icon::Text(text)) }
    }

    pub fn image(&mut self, node: &Node) -> Result<Arc<[u8]>> {
        let name: String = node.decode()?;
        let package = self.packages.iter_mut().find(|package| package.holds(&node.origin.file));
        let package = package.ok_or_else(|| node.problem("this file is not part of the rules"))?;
        let bytes = package.bytes(&name).map_err(|problem| problem.at(node.location()))?;
        art::check_image(&bytes).map_err(|error| node.problem(format!("{name}: {error}")))?;
        Ok(bytes)
    }
}

pub(super) fn names_an_image(icon: &str) -> bool {
    [".png", ".jpg", ".jpeg", ".svg"].iter().any(|ending| icon.to_lowercase().ends_with(ending))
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

impl From<FigureName> for Figure {
    fn from(name: FigureName) -> Self {
        match name {
            FigureName::Person => Self::Person,
            FigureName::House => Self::House,
            FigureName::Disc => Self::Disc,
            FigureName::Cube => Self::Cube,
        }
    }
}

impl From<LookName> for Look {
    fn from(name: LookName) -> Self {
        match name {
            LookName::Ground => Self::Ground,
            LookName::Woods => Self::Woods,
            LookName::Stream => Self::Stream,
            LookName::Pool => Self::Pool,
        }
    }
}
