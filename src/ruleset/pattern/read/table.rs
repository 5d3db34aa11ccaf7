use std::cell::RefCell;

use serde::de::DeserializeOwned;

use crate::ruleset::Node;
use crate::ruleset::pattern::keys::PartKeys;
use crate::{Problem, Result};

/// The keys of one part. It notes those that are read, since any other would silently do nothing.
pub(super) struct Table<'a> {
    pub node: &'a Node,
    read: RefCell<Vec<&'static str>>,
}

impl<'a> Table<'a> {
    pub fn new(node: &'a Node) -> Result<Self> {
        node.decode::<PartKeys>().map(|_| Self { node, read: RefCell::default() })
    }

    pub fn get(&self, key: &'static str) -> Option<&'a Node> {
        self.read.borrow_mut().push(key);
        self.node.get(key)
    }

    pub fn decode<T: DeserializeOwned>(&self, key: &'static str) -> Result<Option<T>> {
        self.get(key).map(Node::decode).transpose()
    }

    /// The values of a key that takes one, or a list.
    pub fn several<T: DeserializeOwned>(&self, key: &'static str) -> Result<Vec<T>> {
        self.get(key).map_or(&[][..], Node::one_or_more).iter().map(Node::decode).collect()
    }

    pub fn finish(&self) -> Result<()> {
        let read = self.read.borrow();
        let Some((key, node)) = self.node.entries().find(|(key, _)| !read.contains(&key.as_str()))
        else {
            return Ok(());
        };
        let help = match key.as_str() {
            "with" => "it goes with each = \"pair\"",
            "along" => "it goes with each = \"line\"",
            "shape" | "turn" => "it goes with each = \"shape\"",
            "linked" => "it goes with each = \"pair\" or \"group\"",
            "size" => "it goes with each = \"line\", \"group\" or \"set\"",
            "kinds" => "it goes with each = \"pair\", \"line\", \"shape\", \"group\" or \"set\"",
            "of" | "by" => "say which cards count in this part's first key, or under where",
            "reach" => "it goes with among = \"around\"",
            "from" => "it goes with a table",
            "text" => "it goes with a Lua rule; a pattern words itself",
            "fewest" | "ties" => "it goes with rank = […]",
            "to" => "it goes with a scoring rule that has each = \"region\"",
            "name" | "category" | "when" | "rank" | "label" | "otherwise_label" => {
                "it belongs at the top of a rule under [scoring]"
            }
            "in" | "whose" | "among" => "put it beside each, count, different, all or field",
            _ => "it goes with each = …; to multiply a count, write times = …",
        };
        let problem = Problem::new(format!("\"{key}\" does nothing here"));
        Err(problem.with_help(help).at(node.key_location()))
    }
}
