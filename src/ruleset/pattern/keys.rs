//! The keys of patterns, as designers write them.
//!
//! The doc comments here become the descriptions in the JSON Schemas. Values that have several
//! forms are only named here, and read from their nodes, which gives better errors.

#![expect(dead_code, reason = "most keys are only checked here, and read from their nodes")]

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

type Unread = Option<IgnoredAny>;

/// The keys that say where a part's number comes from. A part has one at most.
pub(crate) const SOURCES: [&str; 11] = [
    "each",
    "count",
    "different",
    "all",
    "field",
    "any",
    "highest",
    "lowest",
    "measure",
    "variable",
    "rule",
];

/// A scoring rule, a condition, or a part of one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartKeys {
    /// What to look at: some kinds of card, or "pair", "row", "column", "row or column", "line",
    /// "shape", "group", "set" or "region".
    #[schemars(with = "Option<ThingsKeys>")]
    each: Unread,
    /// The number of these.
    #[schemars(with = "Option<ThingsKeys>")]
    count: Unread,
    /// The number of different kinds among these.
    #[schemars(with = "Option<ThingsKeys>")]
    different: Unread,
    /// Whether every cell holds one of these; or "different" or "same".
    #[schemars(with = "Option<ThingsKeys>")]
    all: Unread,
    /// The sum of this field over the cards.
    field: Option<String>,
    /// Whether one of these conditions holds.
    #[schemars(with = "Option<Vec<NumberKeys>>")]
    any: Unread,
    /// The highest of these numbers.
    #[schemars(with = "Option<Vec<NumberKeys>>")]
    highest: Unread,
    /// The lowest of these numbers.
    #[schemars(with = "Option<Vec<NumberKeys>>")]
    lowest: Unread,
    /// Another number, such as the id of a measure, to which this part's steps are applied.
    #[schemars(with = "Option<NumberKeys>")]
    measure: Unread,
    /// The number in this variable.
    variable: Option<String>,
    /// The number that this Lua rule returns, given the game, the player and the match.
    rule: Option<String>,
    /// For a Lua rule: what it gives, in words.
    text: Option<String>,

    /// Which cards take part, or which kind of region.
    #[schemars(with = "Option<ThingsKeys>")]
    of: Unread,
    /// For a pair: what the second card is.
    #[schemars(with = "Option<ThingsKeys>")]
    with: Unread,
    /// The pile, grid or board to look at.
    #[serde(rename = "in")]
    place: Option<String>,
    /// Whose place, or on a shared one whose cards.
    whose: Option<Whose>,
    /// Where to look, seen from the match.
    #[schemars(with = "Option<OneOrMore<Among>>")]
    among: Unread,
    /// How far "around" reaches; 1 by default.
    #[schemars(with = "Option<NumberKeys>")]
    reach: Unread,
    /// Whether the cards of a match are of one kind.
    kinds: Option<Likeness>,
    /// The field that makes cards alike, in place of their kind.
    by: Option<String>,
    /// How many cards a match has: a number, or the fewest and the most.
    #[schemars(with = "Option<NumberKeys>")]
    size: Unread,
    /// For a line: its directions; rows and columns by default.
    #[schemars(with = "Option<OneOrMore<Axis>>")]
    along: Unread,
    /// For a shape: its rows, with a word for each cell and "." for one that does not matter.
    #[schemars(with = "Option<OneOrMore<String>>")]
    shape: Unread,
    /// For a shape: how it may lie.
    turn: Option<Turning>,
    /// For a pair or a group: whether links count, as they do for neighbours.
    linked: Option<bool>,

    /// The conditions that must all hold.
    #[serde(rename = "where")]
    #[schemars(with = "Option<NumberKeys>")]
    test: Unread,
    /// The conditions of which none may hold.
    #[schemars(with = "Option<NumberKeys>")]
    unless: Unread,
    /// False if a card can be in only one match.
    overlap: Option<bool>,
    /// The one match that counts.
    only: Option<Only>,
    /// The most matches that count.
    #[schemars(with = "Option<NumberKeys>")]
    limit: Unread,
    /// What each match is worth; 1 by default. A list is added up.
    #[schemars(with = "Option<NumberKeys>")]
    points: Unread,
    /// What it is worth where the conditions fail.
    #[schemars(with = "Option<NumberKeys>")]
    otherwise: Unread,

    /// Takes this away, but not below 0.
    #[schemars(with = "Option<NumberKeys>")]
    less: Unread,
    /// Divides by this, and rounds down.
    #[schemars(with = "Option<NumberKeys>")]
    per: Unread,
    /// Keeps what is left over after dividing by this.
    #[schemars(with = "Option<NumberKeys>")]
    remainder: Unread,
    /// The numbers for 0, 1, 2 and so on. The last one holds for more.
    #[schemars(with = "Option<NumberKeys>")]
    table: Unread,
    /// What the first entry of the table is for; 0 by default.
    #[schemars(with = "Option<NumberKeys>")]
    from: Unread,
    /// Holds if the number is this or more.
    #[schemars(with = "Option<NumberKeys>")]
    at_least: Unread,
    /// Holds if the number is this or less.
    #[schemars(with = "Option<NumberKeys>")]
    at_most: Unread,
    /// Holds if the number is this.
    #[schemars(with = "Option<NumberKeys>")]
    exactly: Unread,
    /// Multiplies by this.
    #[schemars(with = "Option<NumberKeys>")]
    times: Unread,
    /// The most that it can be.
    #[schemars(with = "Option<NumberKeys>")]
    cap: Unread,
    /// The least that it can be.
    #[schemars(with = "Option<NumberKeys>")]
    floor: Unread,

    /// The rule's title; by default, made from its id.
    name: Option<String>,
    /// The row of the score sheet, or the field of the card that names one. By default the rule
    /// has a row of its own.
    #[schemars(with = "Option<ThingsKeys>")]
    category: Unread,
    /// When it is scored. By default at the end, or for regions as they say.
    when: Option<When>,
    /// Who gets a region's points.
    to: Option<Recipient>,
    /// The points for the player with the highest total, the next highest, and so on.
    #[schemars(with = "Option<NumberKeys>")]
    rank: Unread,
    /// Whether the lowest total ranks first.
    fewest: Option<bool>,
    /// What players of the same rank get.
    ties: Option<Ties>,
    /// The reason on the score sheet, with {} for each card of the match.
    label: Option<String>,
    /// The same, for the points of `otherwise`.
    otherwise_label: Option<String>,
}

/// A number, a setting's key, a measure's id, a list of those, or a part.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(crate) enum NumberKeys {
    Number(f64),
    Name(String),
    List(Vec<NumberKeys>),
    Part(Box<PartKeys>),
}

/// The id of a kind, set, mark or terrain; a list of those; or a description.
#[derive(JsonSchema)]
#[serde(untagged)]
pub(crate) enum ThingsKeys {
    Name(String),
    List(Vec<ThingsKeys>),
    Described(Box<FilterKeys>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

/// Kinds of thing, by what they have in common.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FilterKeys {
    /// The things to start from; all cards by default.
    #[schemars(with = "Option<ThingsKeys>")]
    of: Unread,
    /// A card, tile or piece whose id is also that of a set, mark or terrain.
    pub kind: Option<String>,
    /// A terrain whose id is also that of a set or mark.
    pub terrain: Option<String>,
    /// Only the cards that give this field.
    pub with: Option<String>,
    /// The value that the field must have.
    pub is: Option<serde_json::Value>,
    /// What to leave out.
    #[schemars(with = "Option<ThingsKeys>")]
    except: Unread,
    /// The kinds that the match's card lists in this field.
    pub field: Option<String>,
    /// What one of them is called.
    pub name: Option<String>,
    /// What several are called.
    pub plural: Option<String>,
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

/// Whose things are looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Whose {
    Mine,
    Others,
    Next,
    Previous,
    Everyone,
}

/// Where to look, seen from a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Among {
    /// Its own cards.
    Itself,
    /// The cells that touch it.
    Touching,
    /// Those, and what it sees through links.
    Neighbours,
    /// The cells within `reach`, corners included.
    Around,
    /// The rest of its row.
    Row,
    /// The rest of its column.
    Column,
    /// The rest of its diagonals.
    Diagonals,
    /// The zones that its own run into.
    Joined,
    /// The zones that lie beside its own, on the same tiles.
    Bordering,
}

/// A direction of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Axis {
    Rows,
    Columns,
    Diagonals,
}

/// Whether the cards of a match are of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Likeness {
    Same,
    Different,
    Mixed,
}

/// How a shape may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turning {
    /// Only as it is written.
    Fixed,
    /// Turned any way.
    Turned,
    /// Turned, or mirrored too.
    Mirrored,
}

/// The one match that counts. Of several as good, the first does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Only {
    Largest,
    Smallest,
    /// The one with the most points.
    Best,
    /// The one with the fewest points.
    Worst,
}

/// When points are awarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum When {
    /// When the game ends.
    End,
    /// When the region is completed.
    Completed,
    /// Only when a Lua rule awards it.
    Called,
}

/// Who gets a region's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Recipient {
    /// The players with the most pieces in it.
    Holders,
    /// The player whose turn it is.
    Player,
}

/// What players of the same rank get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ties {
    /// Each gets the prize, and the next total gets the next prize.
    Full,
    /// Each gets the prize, and they use up as many prizes as they are.
    Skip,
    /// They share as many prizes as they are, rounded down.
    Split,
    /// They get nothing, and use up as many prizes as they are.
    Nothing,
}
