//! Tries out parts that are in no file yet, far quicker than loading rules that hold them.

use std::cell::RefCell;

use serde_json::Value as Json;

use super::Reader;
use super::table::Table;
use crate::Result;
use crate::ruleset::pattern::words::Words;
use crate::ruleset::pattern::{Filter, Noun, Part, Pattern, Reads};
use crate::ruleset::{Node, Ruleset};

/// Reads keys as the rules that it was made for would.
pub(crate) struct Probe<'a> {
    ruleset: &'a Ruleset,
    reader: RefCell<Reader<'a>>,
}

impl<'a> Probe<'a> {
    pub fn new(ruleset: &'a Ruleset) -> Self {
        let (patterns, categories) = (ruleset.patterns.clone(), ruleset.categories().to_vec());
        Self { ruleset, reader: RefCell::new(Reader { ruleset, patterns, categories, card: None }) }
    }

    /// A whole scoring rule.
    pub fn rule(&self, keys: &Json) -> Result<Pattern> {
        let (node, reader) = (self.node(keys), &mut *self.reader.borrow_mut());
        let table = Table::new(&node)?;
        table.get("name");
        let part = reader.keyed_part(&table)?;
        let award = Some(reader.award("(draft)", "", &part, &table)?);
        table.finish()?;
        let reads = Reads::of(&part, &reader.patterns, false)?;
        Ok(Pattern { name: String::new(), part, award, reads, node: None })
    }

    pub fn condition(&self, keys: &Json) -> Result<Part> {
        self.reader.borrow_mut().condition(&self.node(keys))
    }

    pub fn number(&self, keys: &Json) -> Result<Part> {
        self.reader.borrow_mut().number(&self.node(keys))
    }

    pub fn things(&self, keys: &Json) -> Result<Filter> {
        self.reader.borrow().things(&self.node(keys))
    }

    /// What a part is about: the first matches or things that it looks at.
    pub fn topic(&self, part: &Part) -> Option<Noun> {
        match (part.each(), part.selection()) {
            (Some(each), _) => Some(Words::new(self.ruleset).head(each)),
            (_, Some(selection)) => Some(selection.filter.noun.clone()),
            _ => part.children().into_iter().find_map(|child| self.topic(child)),
        }
    }

    fn node(&self, keys: &Json) -> Node {
        self.ruleset.tree.with_json(keys)
    }
}
