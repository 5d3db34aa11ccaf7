//! Loads a ruleset: finds its files, layers its variants over it and validates the result.
//!
//! A [`Ruleset`] is plain data that any thread can share. Nothing here runs Lua or knows of a game
//! in progress. It may use `files` and `art`.

pub(crate) mod appearance;
mod bundled;
pub(crate) mod caption;
mod chapter;
mod decode;
pub(crate) mod edit;
mod footprint;
pub(crate) mod grid;
pub(crate) mod kind;
mod landscape;
mod load;
pub(crate) mod lua_names;
mod lua_source;
pub(crate) mod node;
mod package;
mod patch;
mod patch_steps;
mod piles;
mod places;
mod port;
mod recipe;
pub(crate) mod reserved;
pub(crate) mod schema;
mod settings;
mod shadowed;
pub(crate) mod source;
mod variables;
mod variant;

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

pub(crate) use appearance::design::follow_lines;
pub use bundled::{bundled_names, starters};
pub(crate) use chapter::Chapter;
pub(crate) use footprint::Footprint;
pub(crate) use grid::GridRule;
pub(crate) use kind::Kind;
pub(crate) use landscape::{Landscape, RegionRule, Terrains, Tile, Zone};
pub(crate) use lua_source::LuaSource;
pub(crate) use node::Node;
pub(crate) use package::{Package, fingerprint, rules_code};
pub use patch::Change;
pub(crate) use patch::is_section;
pub(crate) use places::{PileRule, PlaceForm, PlaceRule};
pub(crate) use port::Port;
pub use recipe::Recipe;
pub(crate) use schema::{Bearer, Facing, FieldType, PileRole, PileStyle};
pub use settings::{Bounds, Domain, Setting};
pub use source::Source;
pub(crate) use variables::Variable;
pub use variant::Variant;

use crate::art::Icon;
pub use crate::language::RuleSummary;
use crate::language::effect::Effects;
use crate::language::pattern::Patterns;
use crate::{Problem, Result};

pub(crate) const COMPONENT_SECTIONS: [&str; 3] = ["cards", "tiles", "pieces"];

/// The rules of a game, with its variants applied and its settings fixed.
#[derive(Debug)]
pub struct Ruleset {
    recipe: Recipe,
    id: String,
    name: String,
    about: String,
    icon: Icon,
    players: RangeInclusive<usize>,
    max_actions: u32,
    teams: Option<usize>,
    winner: schema::Winner,
    changes: Vec<Change>,
    warnings: Vec<Problem>,
    categories: Vec<Category>,
    pub(crate) packages: Vec<Package>,
    /// One for each package.
    pub(crate) chapters: Vec<Chapter>,
    pub(crate) settings: settings::Settings,
    pub(crate) fields: IndexMap<String, schema::FieldKeys>,
    pub(crate) variables: IndexMap<String, Variable>,
    pub(crate) places: IndexMap<String, PlaceRule>,
    /// Rows of the ids of places. One that the game does not have is passed over.
    pub(crate) arrangement: Vec<Vec<String>>,
    /// The designer's own words for what ends the game.
    pub(crate) ends: Option<String>,
    pub(crate) kinds: IndexMap<String, Kind>,
    pub(crate) landscape: Landscape,
    pub(crate) patterns: Patterns,
    pub(crate) effects: Effects,
    pub(crate) scripts: Vec<LuaSource>,
    /// The TOML of all the layers, merged.
    pub(crate) tree: Node,
}

/// A row of the score sheet.
#[derive(Clone, Debug)]
pub struct Category {
    /// What rules and JSON call it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// A sentence on what scores here.
    pub about: String,
    /// Its symbol.
    pub icon: Icon,
}

impl Ruleset {
    /// Reads and validates the files as they are now.
    pub fn load(recipe: &Recipe) -> Result<Arc<Self>> {
        let variants = recipe.variants.iter().map(Package::of_variant);
        let packages = std::iter::once(Package::of_ruleset(&recipe.ruleset)).chain(variants);
        Self::from_packages(recipe, packages.collect())
    }

    pub(crate) fn from_packages(recipe: &Recipe, packages: Vec<Package>) -> Result<Arc<Self>> {
        load::load(recipe, packages).map(Arc::new)
    }

    /// A setting, or any other number of a component or a pattern, by its key.
    pub fn tunable(&self, key: &str) -> Option<Setting> {
        self.setting(key).cloned().or_else(|| Setting::of_number(&self.tree, key, None))
    }

    /// The declared settings that an entry of the TOML takes its numbers from.
    pub(crate) fn settings_named_in(&self, node: &Node) -> impl Iterator<Item = &Setting> {
        self.settings().filter(|it| it.declared && node.mentions(&it.key))
    }

    /// A code for all that decides how the game plays, which leaves out its aims, its pictures, its
    /// rulebook and the comments of its TOML.
    pub(crate) fn play_code(&self) -> String {
        let is_played = |key: &String| !["aims", "arrangement", "settings"].contains(&key.as_str());
        let entries = self.tree.entries().filter(|(key, _)| is_played(key));
        let toml = Vec::from_iter(entries.map(|(key, node)| (key, node.to_json())));
        let declared = self.settings().filter(|it| it.declared);
        let settings = Vec::from_iter(declared.map(|it| (&it.key, &it.value)));
        let lua = self.scripts.iter().map(|it| (it.layer, &it.file.name, &it.file.text));
        let whole = serde_json::json!((toml, settings, Vec::from_iter(lua)));
        crate::files::digest(whole.to_string().as_bytes())
    }

    /// These rules with the settings and variants of another recipe.
    ///
    /// The files that were read before are used as they were then. Only a new variant is read now.
    pub fn adjusted_to(&self, recipe: &Recipe) -> Result<Arc<Self>> {
        let variant = |source: &Source| {
            // It goes by its name alone, since its file or folder may be gone.
            let name = source.file_name();
            let is_it = |old: &&Package| old.id == name || old.is_single_file() && old.main == name;
            let known = self.packages.iter().skip(1).find(is_it).cloned();
            let known = known.filter(|_| self.recipe.variants.contains(source));
            known.unwrap_or_else(|| Package::of_variant(source))
        };
        let base = self.packages.iter().take(1).cloned();
        Self::from_packages(recipe, base.chain(recipe.variants.iter().map(variant)).collect())
    }

    /// The game with no changed setting, and only the variants whose packages' indices are wanted.
    pub(crate) fn with_layers(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Arc<Self>> {
        let layers = self.packages.iter().enumerate().filter(|&(at, _)| at == 0 || is_wanted(at));
        let recipe = Recipe::new(self.recipe.ruleset.clone());
        Self::from_packages(&recipe, layers.map(|(_, package)| package.clone()).collect())
    }

    /// Whether both were loaded from the same bytes, with the same changed settings.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let mut pairs = self.packages.iter().zip(&other.packages);
        self.recipe.settings == other.recipe.settings
            && self.packages.len() == other.packages.len()
            && pairs.all(|(ours, theirs)| ours.has_same_files(theirs))
    }

    /// What it was loaded from.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The name by which variants refer to the game.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The game's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A sentence on what the game is.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The game's symbol.
    pub fn icon(&self) -> &Icon {
        &self.icon
    }

    /// How many may play.
    pub fn players(&self) -> RangeInclusive<usize> {
        self.players.clone()
    }

    /// A seat's team, from 0, if the game is played in teams.
    pub fn team(&self, seat: usize) -> Option<usize> {
        self.teams.map(|teams| seat % teams)
    }

    /// Whether two seats win and lose together, as each does with itself.
    #[inline]
    pub(crate) fn are_partners(&self, seat: usize, other: usize) -> bool {
        self.teams.map_or(seat == other, |teams| seat % teams == other % teams)
    }

    /// Says so if this many cannot play.
    pub fn check_players(&self, players: usize) -> Result<()> {
        let allowed = match (*self.players.start(), *self.players.end()) {
            _ if self.players.contains(&players) => return Ok(()),
            (1, 1) => "1 player".to_owned(),
            (fewest, most) if fewest == most => format!("{most} players"),
            (fewest, most) => format!("{fewest} to {most} players"),
        };
        Err(self
            .tree
            .near("players")
            .problem(format!("{} is for {allowed}, not {players}", self.name)))
    }

    /// The number of actions after which bots give up a game that has not ended.
    pub fn max_actions(&self) -> usize {
        self.max_actions as usize
    }

    /// The rows of the score sheet, in order.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    pub(crate) fn add_categories(&mut self, more: Vec<Category>) {
        self.categories.extend(more);
    }

    pub(crate) fn categories_mut(&mut self) -> impl Iterator<Item = &mut Category> {
        self.categories.iter_mut()
    }

    /// What a point is worth to a player: 1, or −1 in a game that the lowest total wins.
    #[inline]
    pub fn sign_of_points(&self) -> i64 {
        if self.winner == schema::Winner::Lowest { -1 } else { 1 }
    }

    /// Everything that can be tuned: the declared settings, then the components' numbers.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.0.values()
    }

    /// One setting, by its key.
    pub fn setting(&self, key: &str) -> Option<&Setting> {
        self.settings.0.get(key)
    }

    /// The ids of the variants that are on, in the order in which they apply.
    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.packages.iter().skip(1).map(|package| package.id.as_str())
    }

    /// What the variants change in the TOML, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// What is allowed but probably not meant, such as two variants that set the same value.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}

/// Makes a title of an id: "stone-wall" becomes "Stone wall".
pub(crate) fn title(id: &str) -> String {
    let mut letters = id.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Ids stand in dotted keys and in the log's names of targets, so they have no punctuation.
fn check_id(id: &str, node: &Node) -> Result<()> {
    let is_plain = id.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if is_plain && !id.is_empty() {
        return Ok(());
    }
    Err(Problem::new(format!("\"{id}\" cannot be an id"))
        .with_help("use only letters, digits, - and _, and put the title in name = \"…\"")
        .at(node.key_location()))
}

/// The position of `id` in a section, or an error at the `node` that names it.
fn index_of<T>(section: &IndexMap<String, T>, what: &str, id: &str, node: &Node) -> Result<usize> {
    section
        .get_index_of(id)
        .ok_or_else(|| Problem::unknown(what, id, section.keys()).at(node.location()))
}
