//! Layers the files of a ruleset and its variants, and validates the result.

use indexmap::IndexMap;

use super::appearance::Images;
use super::kind::KindReader;
use super::landscape::Landscape;
use super::lua_source::LuaSource;
use super::node::Node;
use super::package::Package;
use super::patch::{Patcher, SECTIONS};
use super::schema::{FieldKeys, FieldType, RulesetKeys};
use super::settings::{Bounds, Settings};
use super::shadowed::ShadowedKeys;
use super::variant::Layer;
use super::{Category, Chapter, Recipe, Ruleset, check_id, places, reserved, title, variables};
use crate::{Problem, Result, language, limits};

/// Loads the ruleset that is first in `packages`, with the others as its variants.
pub(super) fn load(recipe: &Recipe, packages: Vec<Package>) -> Result<Ruleset> {
    if packages.len() > 1 + limits::VARIANTS {
        return Err(Problem::new(format!(
            "this is over the limit of {} variants",
            limits::VARIANTS
        )));
    }
    let mut packages = packages.into_iter();
    let mut base = packages.next().ok_or_else(|| Problem::new("the rules' files are missing"))?;
    let mut tree = base.tree()?;
    let mut shadowed = ShadowedKeys::default();
    let RulesetKeys { id, taken_out, .. } = shadowed.built_in(&tree).decode()?;
    let mut scripts = LuaSource::collect(0, &mut base, None)?;
    let layers = Layer::stack(&id, packages.map(Layer::read).collect::<Result<_>>()?)?;

    let mut packages = vec![base];
    let mut chapters = vec![Chapter::default()];
    let mut patcher = Patcher::default();
    patcher.note_taken_out(&taken_out);
    for mut layer in layers {
        shadowed.set_aside(&mut tree, &layer);
        patcher.apply(&mut tree, &layer)?;
        scripts.extend(LuaSource::collect(
            packages.len(),
            &mut layer.package,
            layer.own.get("lua"),
        )?);
        let name = layer.keys.name.unwrap_or_else(|| title(&layer.package.id));
        chapters.push(Chapter::new(name, layer.keys.about, layer.own.get("rulebook")));
        packages.push(layer.package);
    }
    check_sections(&tree)?;
    let mut settings = Settings::read(&tree, &read_fields(&tree)?)?;
    for (key, value) in &recipe.settings {
        settings.set(&mut tree, key, value)?;
    }

    let built_in = shadowed.built_in(&tree);
    let keys: RulesetKeys = built_in.decode()?;
    check_bounds(&keys, &tree)?;
    let mut images = Images { packages: &mut packages };
    let mut places = places::read(&keys, &tree, &settings, &mut images)?;
    let landscape = Landscape::read(&keys, &tree, &mut images)?;
    let reader = KindReader {
        keys: &keys,
        tree: &tree,
        built_in: &built_in,
        settings: &settings,
        places: &places,
        landscape: &landscape,
        changes: &patcher.changes,
    };
    let kinds = reader.read(&mut images)?;
    super::piles::link(&mut places, &kinds, &keys, &settings)?;
    let categories = read_categories(&keys, &tree, &mut images)?;
    let icon = images.icon(&tree)?;
    let variables = variables::read(&keys, &tree, &mut images)?;
    let teams = keys.teams.as_ref().map(|teams| settings.amount(teams, tree.near("teams")));
    let teams = teams.transpose()?.filter(|&teams| teams > 0).map(|teams| teams as usize);
    chapters.iter_mut().zip(&mut packages).for_each(|(chapter, package)| chapter.read(package));
    let unread = chapters.iter().filter_map(|it| it.markdown.clone()?.err());
    let warnings = patcher.warnings.into_iter().chain(unread).collect();
    packages.iter_mut().for_each(Package::close);

    let RulesetKeys { name, about, players: [fewest, most], max_actions, winner, fields, .. } =
        keys;
    let mut ruleset = Ruleset {
        recipe: recipe.clone(),
        id,
        name,
        about,
        icon,
        players: fewest..=most,
        max_actions,
        teams,
        winner,
        changes: patcher.changes,
        warnings,
        categories,
        packages,
        chapters,
        settings,
        fields,
        variables,
        places,
        arrangement: keys.arrangement,
        ends: keys.ends,
        kinds,
        landscape,
        patterns: Default::default(),
        effects: Default::default(),
        scripts,
        tree,
    };
    language::resolve::read(&mut ruleset)?;
    language::add_tips(&mut ruleset);
    Ok(ruleset)
}

fn check_sections(tree: &Node) -> Result<()> {
    for section in SECTIONS {
        let limit = match section {
            "terrains" => limits::TERRAINS,
            "fields" => limits::FIELDS,
            "settings" | "icons" | "cards" | "tiles" | "pieces" => limits::ENTRIES,
            _ => limits::DECLARATIONS,
        };
        for (index, (id, node)) in tree.section(section).enumerate() {
            check_id(id, node)?;
            if index == limit {
                return Err(node.problem(format!("this is over the limit of {limit} {section}")));
            }
        }
    }
    Ok(())
}

fn read_fields(tree: &Node) -> Result<IndexMap<String, FieldKeys>> {
    let read = |(id, node): (&String, &Node)| {
        let field: FieldKeys = node.decode()?;
        if reserved::COMPONENT_KEYS.contains(&id.as_str()) {
            let problem = Problem::new(format!("components have a key \"{id}\" already"));
            return Err(problem.with_help("choose another name").at(node.key_location()));
        }
        if let Some(range) = &field.range {
            if !matches!(field.kind, FieldType::Number | FieldType::Points) {
                return Err(node.near("range").problem("only numbers and points have a range"));
            }
            Bounds::new(range).map_err(|problem| problem.at(node.near("range").location()))?;
        }
        if field.format.as_ref().is_some_and(|code| super::caption::formatted(1.0, code).is_none())
        {
            let help = "write it as in a spreadsheet, such as \"0%\", \"+0;-0\" or \"000\"";
            return Err(node.near("format").problem("this is not a number format").with_help(help));
        }
        Ok((id.clone(), field))
    };
    tree.section("fields").map(read).collect()
}

fn check_bounds(keys: &RulesetKeys, tree: &Node) -> Result<()> {
    let [fewest, most] = keys.players;
    if fewest < 1 || fewest > most || most > limits::PLAYERS {
        let help =
            format!("give the fewest, then the most, from 1 to the limit of {}", limits::PLAYERS);
        return Err(tree.near("players").problem("this is not a range of players").with_help(help));
    }
    if !(1..=limits::ACTIONS).contains(&keys.max_actions) {
        let message = format!("max_actions is from 1 to the limit of {}", limits::ACTIONS);
        return Err(tree.near("max_actions").problem(message));
    }
    Ok(())
}

fn read_categories(
    keys: &RulesetKeys,
    tree: &Node,
    images: &mut Images<'_>,
) -> Result<Vec<Category>> {
    let mut categories = Vec::new();
    for (id, category) in &keys.categories {
        categories.push(Category {
            id: id.clone(),
            name: category.name.clone().unwrap_or_else(|| title(id)),
            about: category.about.clone(),
            icon: images.icon(tree.near("categories").near(id))?,
        });
    }
    Ok(categories)
}
