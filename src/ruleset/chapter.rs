//! Finds each layer's part of the rulebook, with the pictures that it shows.

use std::collections::HashMap;
use std::sync::Arc;

use pulldown_cmark::{Event, Parser, Tag};

use super::lua_source::inline_file;
use super::node::Node;
use super::package::Package;
use crate::files::TextFile;
use crate::{Problem, Result, art, limits};

const RULEBOOK_FILE: &str = "rulebook.md";

/// What a ruleset or a variant tells players about itself.
///
/// Nothing in it can keep a game from loading, so its problems are kept for whoever reads it.
#[derive(Debug, Default)]
pub(crate) struct Chapter {
    pub name: String,
    pub about: String,
    pub markdown: Option<Result<Arc<TextFile>>>,
    /// By the address that the Markdown gives.
    pub images: HashMap<String, Result<Arc<[u8]>>>,
}

impl Chapter {
    pub(super) fn new(name: String, about: String, inline: Option<&Node>) -> Self {
        Self { name, about, markdown: inline.map(inline_file), images: HashMap::new() }
    }

    /// Reads its files. That comes last, so that they take none of the room that the rules need.
    pub(super) fn read(&mut self, package: &mut Package) {
        if self.markdown.is_none() && !package.is_single_file() && package.has(RULEBOOK_FILE) {
            self.markdown = Some(package.text(RULEBOOK_FILE));
        }
        let Some(Ok(file)) = self.markdown.clone() else { return };
        if file.text.len() > limits::RULEBOOK_BYTES {
            let limit = limits::RULEBOOK_BYTES >> 10;
            let problem = Problem::new(format!("this rulebook is over the limit of {limit} KB"));
            self.markdown = Some(Err(problem.at(file.line(1))));
        } else if file.text.contains("![") {
            for event in Parser::new(&file.text) {
                if let Event::Start(Tag::Image { dest_url, .. }) = event {
                    let entry = self.images.entry(dest_url.to_string());
                    entry.or_insert_with(|| image(package, &dest_url));
                }
            }
        }
    }

    pub fn text(&self) -> Option<&str> {
        Some(&self.markdown.as_ref()?.as_ref().ok()?.text)
    }
}

fn image(package: &mut Package, address: &str) -> Result<Arc<[u8]>> {
    let name = address.trim_start_matches("./").replace("%20", " ");
    // Whatever is read goes into every save, so a file of another sort is not even opened.
    if !super::appearance::names_an_image(&name) {
        return Err(Problem::new(format!("\"{address}\" is not a PNG, JPEG, WebP or SVG file")));
    }
    let bytes = package.bytes(&name)?;
    art::check_image(&bytes).map_err(|error| Problem::new(format!("{name}: {error}")))?;
    Ok(bytes)
}
