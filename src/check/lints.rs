//! Likely mistakes that show in the files, without playing.

use std::collections::HashSet;

use crate::Problem;
use crate::language::effect::{Control, Deed};
use crate::print::PageSetup;
use crate::problem::closest;
use crate::ruleset::lua_names::{Mention, quoted, rule_mentions};
use crate::ruleset::reserved::HOOKS;
use crate::ruleset::{LuaSource, Port, Ruleset, Tile};
use crate::script::Engine;

pub(super) fn all(engine: &Engine) -> Vec<Problem> {
    let ruleset = engine.ruleset();
    let looks = PageSetup::of(ruleset).warnings(ruleset);
    [unused_settings(ruleset), uncalled_rules(engine), misfit_tiles(ruleset), looks].concat()
}

fn unused_settings(ruleset: &Ruleset) -> Vec<Problem> {
    let mut in_toml = HashSet::new();
    let mut nodes = vec![&ruleset.tree];
    while let Some(node) = nodes.pop() {
        in_toml.extend(node.decode::<String>().ok());
        nodes.extend(node.items().iter().chain(node.entries().map(|(_, node)| node)));
    }
    let in_lua: HashSet<_> = ruleset.scripts.iter().flat_map(keys_read).collect();
    let searched: HashSet<_> = ruleset.scripts.iter().flat_map(tables_searched).collect();
    let is_used = |key: &str| {
        let mut names = key.rsplit('.').chain(["settings"]);
        in_toml.contains(key)
            || names.next().is_some_and(|name| in_lua.contains(name))
            || names.any(|group| searched.contains(group))
    };
    let unused = ruleset.settings().filter(|setting| setting.declared && !is_used(&setting.key));
    let warning = |key: &str| {
        let node = key.split('.').fold(ruleset.tree.near("settings"), |node, name| node.near(name));
        Problem::new(format!("no rule uses the setting {key}"))
            .with_help(format!("read it in Lua as settings.{key}, or delete it"))
            .at(node.key_location())
    };
    unused.map(|setting| warning(&setting.key)).collect()
}

/// Each `name` of a `table.name` or `table["name"]`.
fn keys_read(source: &LuaSource) -> impl Iterator<Item = &str> {
    (0..source.tokens.len()).filter_map(|at| match source.token(at) {
        "." => Some(source.token(at + 1)),
        "[" => quoted(source.token(at + 1)),
        _ => None,
    })
}

/// The tables that are looped over or read by a computed key, so that any entry may be in use.
fn tables_searched(source: &LuaSource) -> HashSet<&str> {
    let mut names = HashSet::new();
    let end_of_path = |mut at: usize| {
        while source.token(at + 1) == "." {
            at += 2;
        }
        source.token(at)
    };
    for at in 0..source.tokens.len() {
        let is_plain_key = quoted(source.token(at + 2)).is_some() && source.token(at + 3) == "]";
        if source.token(at + 1) == "[" && !is_plain_key {
            names.insert(source.token(at));
        } else if source.token(at) == "pairs" {
            names.insert(end_of_path(at + 2));
        }
    }
    // `local points = settings.scoring` gives a group another name.
    for at in source.find("settings").filter(|&at| at >= 2 && source.token(at - 1) == "=") {
        if names.contains(source.token(at - 2)) {
            names.insert(end_of_path(at));
        }
    }
    names
}

fn uncalled_rules(engine: &Engine) -> Vec<Problem> {
    let ruleset = engine.ruleset();
    let mentions: Vec<Mention<'_>> = ruleset.scripts.iter().flat_map(rule_mentions).collect();
    let used = mentions.iter().filter(|mention| !mention.defines).map(|mention| mention.name);
    let in_patterns = ruleset.patterns.rules.keys().map(String::as_str);
    let in_steps = ruleset.effects.code.iter().filter_map(|it| match &it.command {
        Control::Do(Deed::Call(name, _), _) => Some(name.as_str()),
        _ => None,
    });
    let used: HashSet<_> = used.chain(HOOKS).chain(in_patterns).chain(in_steps).collect();
    let fragments: Vec<_> = ruleset.scripts.iter().flat_map(computed_rule_names).collect();
    let is_uncalled = |mention: &&Mention<'_>| {
        !used.contains(mention.name)
            && !engine.is_step(mention.name)
            && !fragments.iter().any(|part| mention.name.contains(part))
    };
    let warning = |mention: &Mention<'_>| {
        let help = match closest(mention.name, &HOOKS) {
            Some(hook) => format!("did you mean \"{hook}\"?"),
            None => "call it from another rule, or delete it".to_owned(),
        };
        let problem = Problem::new(format!("nothing calls the rule \"{}\"", mention.name));
        problem.with_help(help).at(mention.location())
    };
    mentions.iter().filter(is_uncalled).map(warning).collect()
}

/// For each `rules[…]`, the text that the name must hold; empty if it could be any name.
fn computed_rule_names(source: &LuaSource) -> impl Iterator<Item = &str> {
    source.find("rules").filter(|at| source.token(at + 1) == "[").map(|at| {
        let inside = (at + 2..source.tokens.len()).map(|at| source.token(at));
        inside.take_while(|token| *token != "]").find_map(quoted).unwrap_or("")
    })
}

fn misfit_tiles(ruleset: &Ruleset) -> Vec<Problem> {
    if ruleset.tree.get("board").is_none() {
        return Vec::new();
    }
    let players = *ruleset.players().end();
    let tiles = || {
        let in_game = ruleset.kinds.iter().filter(|(_, kind)| kind.copies(players) > 0);
        in_game.filter_map(|(id, kind)| Some((id, kind, kind.tile.as_ref()?)))
    };
    let mut warnings = Vec::new();
    for (id, kind, tile) in tiles() {
        // A tile with no pile is made by the rules, as often as they like.
        let has_twin = kind.copies(players) > 1 || kind.home.is_none();
        let mut others = tiles().filter(|(other, ..)| has_twin || *other != id);
        if !others.any(|(_, _, other)| can_touch(ruleset, tile, other)) {
            warnings.push(
                Problem::new(format!("the tile \"{id}\" fits nowhere"))
                    .with_help("none of its sides matches a side of another tile")
                    .at(kind.node.key_location()),
            );
        }
    }
    warnings
}

fn can_touch(ruleset: &Ruleset, tile: &Tile, other: &Tile) -> bool {
    let terrain =
        |tile: &Tile, port, turns| tile.zones[usize::from(tile.zone_at(port, turns))].terrain;
    let matches = |turns, other_turns| {
        Port::on_side(tile.tiling, 0).all(|port| {
            let meets = ruleset.landscape.terrains[terrain(tile, port, turns)].meets;
            meets >> terrain(other, port.facing(), other_turns) & 1 == 1
        })
    };
    (0..tile.tiling.turns())
        .any(|turns| (0..tile.tiling.turns()).any(|other_turns| matches(turns, other_turns)))
}
