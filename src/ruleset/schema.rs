//! The keys of the TOML files, as designers write them.
//!
//! The doc comments here become the descriptions in the JSON Schemas.

#![expect(dead_code, reason = "some keys are only checked here, and read from their nodes")]

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::geometry::Tiling;
use crate::language::syntax::{
    EffectKeys, EndingKeys, List, MeasureKeys, NumberKeys, RoundKeys, RuleKeys, SetupKeys,
    ThingsKeys, TurnKeys, When,
};

/// The newest format of `ruleset.toml` and of variants that this version reads.
pub(crate) const FORMAT: u32 = 1;

/// A ruleset: `ruleset.toml` and the files that it includes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesetKeys {
    /// The version of this file format.
    pub format: Option<u32>,
    /// The name by which variants refer to this game. A copy keeps it, so that they still fit.
    pub id: String,
    /// The game's title.
    pub name: String,
    /// A sentence on what the game is.
    #[serde(default)]
    pub about: String,
    /// An emoji or an image file.
    pub icon: Option<String>,
    /// The fewest and the most players.
    pub players: [usize; 2],
    /// How many teams there are, which the seats join in turn. With 1 all play together, and with 0 each alone.
    pub teams: Option<Amount>,
    /// Whether the "highest" total wins, as it does by default, or the "lowest".
    #[serde(default)]
    pub winner: Winner,
    /// Bots give up a game that has not ended after this many actions.
    #[serde(default = "default_max_actions")]
    pub max_actions: u32,
    /// What the table says of the ending, where that is in Lua: "The game ends when the tiles are gone."
    pub ends: Option<String>,
    /// The ids of the piles and grids, in the rows in which they lie. By default, they fill the window.
    #[serde(default)]
    pub arrangement: Vec<Vec<String>>,
    /// More TOML files of this folder, read as if they stood in this one.
    #[serde(default)]
    pub include: Vec<String>,
    /// The variants in this game's `variants` folder that are on from the start, by their ids.
    #[serde(default)]
    pub variants_on: Vec<String>,
    /// Components and scoring rules that were deleted, such as "cards.joker". Wherever the rules still name one, it counts as nothing.
    #[serde(default)]
    pub taken_out: Vec<String>,
    /// The numbers and switches that a designer may tune, in groups of any depth.
    #[serde(default)]
    pub settings: IndexMap<String, Json>,
    /// The bounds that the lab's figures should keep, such as `turns = { at_most = 30 }`.
    #[serde(default)]
    pub aims: IndexMap<String, Json>,
    /// The rows of the score sheet.
    #[serde(default)]
    pub categories: IndexMap<String, CategoryKeys>,
    /// Keys of your own that cards, tiles and pieces may have.
    #[serde(default)]
    pub fields: IndexMap<String, FieldKeys>,
    /// Values that the rules remember from one action to the next.
    #[serde(default)]
    pub variables: IndexMap<String, VariableKeys>,
    /// Decks, hands, rows and supplies.
    #[serde(default)]
    pub piles: IndexMap<String, PileKeys>,
    /// Cells that hold cards, tiles or pieces.
    #[serde(default)]
    pub grids: IndexMap<String, GridKeys>,
    /// An unbounded table on which tiles are laid edge to edge.
    pub board: Option<BoardKeys>,
    /// More such tables, by their ids.
    #[serde(default)]
    pub boards: IndexMap<String, BoardKeys>,
    /// What the zones of tiles are made of.
    #[serde(default)]
    pub terrains: IndexMap<String, TerrainKeys>,
    /// The symbols that zones carry.
    #[serde(default)]
    pub marks: IndexMap<String, MarkKeys>,
    /// The ways in which zones connect into regions.
    #[serde(default)]
    pub regions: IndexMap<String, RegionKeys>,
    /// Emoji and image files that the text of cards can show, as `{id}`.
    #[serde(default)]
    pub icons: IndexMap<String, String>,
    /// Font files for the cards. Those whose ids start with `title` are for titles only.
    #[serde(default)]
    pub fonts: IndexMap<String, String>,
    /// The kinds of card.
    #[serde(default)]
    pub cards: IndexMap<String, ComponentKeys>,
    /// The kinds of tile.
    #[serde(default)]
    pub tiles: IndexMap<String, ComponentKeys>,
    /// The kinds of piece.
    #[serde(default)]
    pub pieces: IndexMap<String, ComponentKeys>,
    /// Names for lists of kinds, for patterns to use.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ThingsKeys>")]
    pub sets: IndexMap<String, IgnoredAny>,
    /// The cards through which others are neighbours.
    pub link: Option<LinkKeys>,
    /// Numbers and conditions that patterns use by their ids.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, MeasureKeys>")]
    pub measures: IndexMap<String, IgnoredAny>,
    /// The rules that award points.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, RuleKeys>")]
    pub scoring: IndexMap<String, IgnoredAny>,
    /// What happens by the game's own rules, and not by a component's.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, EffectKeys>")]
    pub effects: IndexMap<String, IgnoredAny>,
    /// What is done before the first turn.
    #[schemars(with = "Option<SetupKeys>")]
    pub setup: Option<IgnoredAny>,
    /// How a round begins and ends.
    #[schemars(with = "Option<RoundKeys>")]
    pub round: Option<IgnoredAny>,
    /// What a player does in their turn.
    #[schemars(with = "Option<TurnKeys>")]
    pub turn: Option<IgnoredAny>,
    /// When the game ends, and who wins.
    #[schemars(with = "Option<EndingKeys>")]
    pub ending: Option<IgnoredAny>,
}

/// What a pile is for, as far as effects can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PileRole {
    /// A card that leaves it face up is played.
    Hand,
    /// A card that comes to it is discarded.
    Discard,
    Other,
}

/// Which total wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    #[default]
    Highest,
    Lowest,
}

/// The cards through which others are neighbours.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkKeys {
    /// All that touch such a card, or a chain of them, are neighbours of each other.
    pub kind: String,
    /// A card with this switch does not see through links.
    pub unless: Option<String>,
}

fn default_max_actions() -> u32 {
    2_000
}

/// What a variant says about itself. Its other keys patch the ruleset's.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariantKeys {
    /// The version of this file format.
    pub format: Option<u32>,
    /// The variant's title.
    pub name: Option<String>,
    /// A sentence on what it changes.
    #[serde(default)]
    pub about: String,
    /// The id of the ruleset that it is for.
    pub extends: String,
    /// Variants that must be on too. They are applied first.
    #[serde(default)]
    pub requires: Vec<String>,
    /// Variants that must be off.
    #[serde(default)]
    pub conflicts: Vec<String>,
    /// More TOML files of this folder, read as if they stood in this one.
    #[serde(default)]
    pub include: Vec<String>,
    /// What to take out of the ruleset, such as "cards.joker".
    #[serde(default)]
    pub remove: Vec<String>,
    /// Its own components and scoring rules that were deleted, as in a ruleset.
    #[serde(default)]
    pub taken_out: Vec<String>,
    /// New entries, under the same sections as in a ruleset, such as `[add.cards.joker]`.
    #[serde(default)]
    pub add: IndexMap<String, IndexMap<String, Json>>,
    /// Lua to run after the ruleset's, for a variant that is a single file.
    pub lua: Option<String>,
    /// What players read of it, in Markdown, for a variant that is a single file.
    pub rulebook: Option<String>,
}

/// A number, switch, choice or list of numbers that a designer may tune.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SettingKeys {
    /// Its title; by default, made from its key.
    pub name: Option<String>,
    /// Its value.
    pub default: Json,
    /// The lowest and highest number allowed. Write 0.0 for a setting that takes fractions.
    pub range: Option<[serde_json::Number; 2]>,
    /// The texts that it may be.
    pub choices: Option<Vec<String>>,
    /// A sentence on what it does.
    pub about: String,
}

/// A row of the score sheet.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CategoryKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// An emoji or an image file.
    pub icon: Option<String>,
    /// A sentence on what scores here.
    #[serde(default)]
    pub about: String,
}

/// A key of your own for cards, tiles and pieces.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FieldKeys {
    /// What its values are.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// A sentence on what it means.
    #[serde(default)]
    pub about: String,
    /// For numbers and points: the lowest and highest allowed. They then get sliders.
    pub range: Option<[serde_json::Number; 2]>,
    /// A line on the cards that have it, with {} for its value.
    pub show: Option<String>,
    /// For a number: how it is written, as in a spreadsheet. "0%" writes 0.25 as 25%.
    pub format: Option<String>,
    /// An emoji in the corner of the cards that have it.
    pub badge: Option<String>,
    /// Whether its value stands in a disc in the card's corner.
    #[serde(default)]
    pub corner: bool,
    /// A condition that every card with this field carries.
    #[schemars(with = "Option<NumberKeys>")]
    pub when: Option<IgnoredAny>,
}

/// What the values of a field are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FieldType {
    /// True or false; false where it is left out.
    Switch,
    /// A number; 0 where it is left out.
    Number,
    /// Any text; false where it is left out.
    Text,
    /// The id of a scoring category; false where it is left out.
    Category,
    /// The id of a card, tile or piece; false where it is left out.
    Kind,
    /// A list of such ids.
    Kinds,
    /// A number for each of several such ids.
    Points,
}

/// A value that the rules remember.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VariableKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// The number, text, switch, list or table that it starts as; nil if left out.
    pub default: Option<Json>,
    /// Whether each player has one.
    #[serde(default)]
    pub per_player: bool,
    /// The things that each have one.
    pub on: Option<Bearer>,
    /// An emoji or an image file that stands for it on the table.
    pub icon: Option<String>,
    /// Whether the table shows it; by default, if it has an icon.
    pub show: Option<bool>,
    /// Whether only its player knows it.
    #[serde(default)]
    pub secret: bool,
    /// A sentence on what it holds.
    #[serde(default)]
    pub about: String,
}

/// The things that each have a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bearer {
    /// Cards, tiles and pieces.
    Cards,
    /// The cells of grids.
    Cells,
    /// The zones of tiles.
    Zones,
}

/// A deck, hand, row or supply.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PileKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// Whether each player has one.
    #[serde(default)]
    pub per_player: bool,
    /// For effects: whether it is a "hand", a "discard" pile or "other". By default its id says so, and a pile that only its owner sees is a hand.
    pub role: Option<PileRole>,
    /// Who sees what is put here. A face-down pile starts shuffled.
    #[serde(default)]
    pub face: Facing,
    /// How it is drawn.
    #[serde(default)]
    pub show: PileStyle,
    /// For a row: how many cards wide it is. More cards than that overlap.
    pub slots: Option<Amount>,
    /// How large its cards are drawn, from 0.2 to 3.
    pub scale: Option<f32>,
    /// The shape of its empty places; by default, that of the cards that start here.
    pub shape: Option<ShapeName>,
    /// The colour of the backs of the cards that start here.
    pub colour: Option<String>,
    /// The emoji or image file on those backs.
    pub icon: Option<String>,
    /// The size of the cards that start here, unless they give their own.
    #[schemars(with = "Option<SizeKeys>")]
    pub size: Option<IgnoredAny>,
    /// Their layout: classic, framed, playing, words, picture, or an SVG file of your own.
    pub layout: Option<String>,
    /// Their back: an image file, a colour, or the id of a card.
    pub back: Option<String>,
    /// The pile that is shuffled into this one when a card is to be drawn and none is left.
    pub remade_from: Option<String>,
    /// How many cards then stay on top of that pile.
    pub leaving: Option<Amount>,
    /// For a face-up pile: the field, or "kind", by which it keeps its cards in order.
    pub sorted_by: Option<String>,
    /// Makes it several piles: "kinds" for one of each kind that starts in it, or `{ count = 1, count_per_player = 2 }`.
    pub family: Option<Family>,
}

/// How many piles a family has.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "this should be \"kinds\", or { count = …, count_per_player = … }"
)]
pub(crate) enum Family {
    OfKinds(OfKinds),
    Counted { count: Option<Amount>, count_per_player: Option<Amount> },
}

/// One pile for each kind that starts in the family.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OfKinds {
    Kinds,
}

/// Who sees what is put on a pile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Facing {
    /// Everyone.
    #[default]
    Up,
    /// Nobody.
    Down,
    /// The player whose pile it is.
    Owner,
}

/// How a pile is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PileStyle {
    /// Its top card and a count.
    #[default]
    Stack,
    /// Every card, side by side.
    Row,
    /// A count of each kind beside its player's name.
    Tally,
    /// Not at all.
    Hidden,
}

/// Cells in rows.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GridKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// Whether each player has one.
    #[serde(default)]
    pub per_player: bool,
    /// Its columns and rows.
    pub size: Option<[Amount; 2]>,
    /// In place of a size: another grid, on whose cells this one's are drawn.
    pub over: Option<String>,
    /// In place of a size: its rows, with a word for each cell. "o" is a plain one, and "." none.
    #[schemars(with = "Option<RowsKeys>")]
    pub map: Option<IgnoredAny>,
    /// In place of a size: the most columns and rows that it may grow to, from its middle.
    pub extent: Option<[Amount; 2]>,
    /// The sorts of cell that its map names.
    #[serde(default)]
    pub cells: IndexMap<String, CellKeys>,
    /// Whether its cells are squares or hexagons.
    #[serde(default)]
    pub tiling: Tiling,
    /// The most things in a cell; 1 by default.
    pub stack: Option<Amount>,
    /// Numbers its cells along a path.
    pub track: Option<Track>,
    /// Colours along its edges.
    pub borders: Option<BorderKeys>,
    /// Whether cells that share only a corner are neighbours too.
    #[serde(default)]
    pub diagonals: bool,
    /// The shape of its cells.
    pub shape: Option<ShapeName>,
}

/// A sort of cell.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CellKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// Its colour, such as "#7fb95a".
    pub colour: Option<String>,
    /// An emoji or an image file.
    pub icon: Option<String>,
    /// A few letters on it.
    pub label: Option<String>,
    /// A sentence for its tooltip.
    #[serde(default)]
    pub about: String,
    /// What its variables start as.
    #[serde(default)]
    pub variables: IndexMap<String, Json>,
}

/// The path of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Track {
    /// To and fro, row by row, from a start to an end.
    Winding,
    /// Clockwise round the edge, without end.
    Loop,
}

/// For each edge of a grid, a player's number or a colour.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BorderKeys {
    /// Along its first row.
    pub top: Option<Json>,
    /// Along its last column.
    pub right: Option<Json>,
    /// Along its last row.
    pub bottom: Option<Json>,
    /// Along its first column.
    pub left: Option<Json>,
}

/// A table for tiles.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BoardKeys {
    /// Its title.
    pub name: Option<String>,
    /// Whether each player has one.
    #[serde(default)]
    pub per_player: bool,
    /// Whether the tiles are squares or hexagons. All boards must agree.
    #[serde(default)]
    pub tiling: Tiling,
    /// The most columns and rows that its tiles may span.
    pub extent: Option<[Amount; 2]>,
}

/// What a zone is made of.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerrainKeys {
    /// Its colour, such as "#7fb95a".
    pub colour: String,
    /// How it is drawn.
    #[serde(default)]
    pub look: LookName,
    /// Other terrains that it may touch across an edge.
    #[serde(default)]
    pub meets: Vec<String>,
}

/// A symbol in a zone.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// What several are called, if that is not regular.
    pub plural: Option<String>,
    /// An emoji or an image file.
    pub icon: String,
    /// The terrains on which the painter puts it; any by default.
    #[serde(default)]
    pub terrains: Vec<String>,
    /// A sentence on what it does.
    #[serde(default)]
    pub about: String,
}

/// A way in which zones connect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// Zones of these terrains connect, across edges and where one joins another.
    pub terrains: Vec<String>,
    /// The pieces whose majority holds such a region; all of them by default.
    #[schemars(with = "Option<ThingsKeys>")]
    pub held_by: Option<IgnoredAny>,
    /// The first piece that meets this condition holds it alone.
    #[schemars(with = "Option<NumberKeys>")]
    pub held_alone: Option<IgnoredAny>,
    /// When its patterns are scored; at the end by default.
    pub scored: Option<When>,
}

/// A kind of card, tile or piece. It may also have any key declared under `fields`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct ComponentKeys {
    /// Its title; by default, made from its id.
    pub name: Option<String>,
    /// An emoji or an image file.
    pub icon: Option<String>,
    /// An image file that fills it.
    pub image: Option<String>,
    /// Its colour, such as "#7fb95a".
    pub colour: Option<String>,
    /// Words on it. {key} stands for a field, a setting or an icon; {b} and {i} start bold and italic.
    pub text: Option<String>,
    /// A sentence for its tooltip, in which {key} works too.
    pub about: Option<String>,
    /// For a card: its outline.
    pub shape: Option<ShapeName>,
    /// For a card: its size in print.
    #[schemars(with = "Option<SizeKeys>")]
    pub size: Option<IgnoredAny>,
    /// For a card: classic, framed, playing, words, picture, or an SVG file of your own.
    pub layout: Option<String>,
    /// For a card or tile: an image file, a colour, or the id of the card on its other side.
    pub back: Option<String>,
    /// For a piece: its outline.
    pub figure: Option<FigureName>,
    /// For a card: the cells that it covers, in rows. Each word is the id of the card that shows there, "o" for itself, or "." for a gap.
    #[schemars(with = "Option<RowsKeys>")]
    pub covers: Option<IgnoredAny>,
    /// For such a card: whether it may be flipped as well as turned.
    #[serde(default)]
    pub flips: bool,
    /// For a piece: how large it is drawn, from 0.2 to 3.
    pub scale: Option<f32>,
    /// For a piece: how many it counts for in a majority; 1 by default.
    pub weight: Option<Amount>,
    /// For a piece: the id of another that it counts as too.
    pub counts_as: Option<String>,
    /// Makes a die of a piece: its number of faces, or a list of their numbers or texts.
    pub faces: Option<Json>,
    /// The pile that it starts in. Without one, only the rules bring it into the game.
    pub pile: Option<String>,
    /// How many copies start there; 1, unless `count_per_player` is given.
    pub count: Option<Amount>,
    /// How many more start there for each player in the game.
    pub count_per_player: Option<Amount>,
    /// For a tile: its zones, which between them own each of its twelve ports.
    pub zones: Option<Vec<ZoneKeys>>,
    /// What several are called, if that is not regular.
    pub plural: Option<String>,
    /// What it does: an effect, or a list of them.
    #[schemars(with = "Option<List<EffectKeys>>")]
    pub effect: Option<IgnoredAny>,
    /// The condition that it carries.
    #[schemars(with = "Option<NumberKeys>")]
    pub when: Option<IgnoredAny>,
}

/// One piece of terrain on a tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ZoneKeys {
    /// What it is made of.
    pub terrain: String,
    /// Its ports, such as "N3 E S1". A side's letter alone stands for all three of its ports.
    #[serde(default)]
    pub ports: String,
    /// The name by which `joins` finds it; by default, its terrain.
    pub name: Option<String>,
    /// The name of the zone of this tile that it runs into.
    pub joins: Option<String>,
    /// How many of each mark it carries.
    #[serde(default)]
    pub marks: IndexMap<String, u32>,
}

/// A whole number, or the key of a setting that holds one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this should be a whole number, 0 or more, or a setting's key")]
pub(crate) enum Amount {
    Fixed(u32),
    Setting(String),
}

/// Rows of words.
#[derive(JsonSchema)]
#[serde(untagged)]
enum RowsKeys {
    /// One text, in which "/" or a line break ends a row.
    Written(String),
    /// A text for each row.
    Listed(Vec<String>),
}

/// The size of a card.
#[derive(JsonSchema)]
#[serde(untagged)]
enum SizeKeys {
    /// A name such as "poker", "bridge", "tarot", "mini" or "square", or millimetres as "59x92".
    Written(String),
    /// The width and height in millimetres.
    Sides([f64; 2]),
}

/// The outline of a card.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ShapeName {
    Portrait,
    Landscape,
    Square,
    Round,
}

/// The outline of a piece.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FigureName {
    Person,
    House,
    Disc,
    Cube,
}

/// How a terrain is drawn.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LookName {
    /// Flat ground that fills what the others leave.
    #[default]
    Ground,
    /// A raised patch with a natural outline.
    Woods,
    /// A winding line from port to port.
    Stream,
    /// A round patch inside the tile.
    Pool,
}
