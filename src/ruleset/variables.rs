//! The values that rules remember: of the game, of players, or of things on the table.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::appearance::Images;
use super::node::Node;
use super::schema::{Bearer, RulesetKeys};
use super::title;
use crate::art::Icon;
use crate::{Result, limits};

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub about: String,
    pub default: Option<Json>,
    pub per_player: bool,
    /// The things that each have one, in place of the game or the players.
    pub on: Option<Bearer>,
    /// Its symbol, if the table shows it.
    pub shown: Option<Icon>,
    pub is_secret: bool,
}

pub(super) fn read(
    keys: &RulesetKeys,
    tree: &Node,
    images: &mut Images<'_>,
) -> Result<IndexMap<String, Variable>> {
    let mut variables = IndexMap::new();
    for (id, keys) in &keys.variables {
        let node = tree.near("variables").near(id);
        if keys.per_player && keys.on.is_some() {
            return Err(node.near("on").problem("a variable is either on things or per player"));
        } else if keys.secret && !keys.per_player {
            let problem = node.near("secret").problem("only a player's own variable can be secret");
            return Err(problem.with_help("add per_player = true"));
        } else if keys.default.as_ref().map_or(0, size) > limits::VALUES {
            let limit = limits::VALUES;
            return Err(node
                .near("default")
                .problem(format!("this is over the limit of {limit} values")));
        }
        let icon = images.icon(node)?;
        let variable = Variable {
            name: keys.name.clone().unwrap_or_else(|| title(id)),
            about: keys.about.clone(),
            default: keys.default.clone(),
            per_player: keys.per_player,
            on: keys.on,
            shown: keys.show.unwrap_or(icon != Icon::None).then_some(icon),
            is_secret: keys.secret,
        };
        variables.insert(id.clone(), variable);
    }
    Ok(variables)
}

fn size(value: &Json) -> usize {
    match value {
        Json::Array(items) => 1 + items.iter().map(size).sum::<usize>(),
        Json::Object(entries) => 1 + entries.values().map(size).sum::<usize>(),
        _ => 1,
    }
}
