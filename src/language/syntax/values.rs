//! The values that keys can have: numbers, things, names and words.

use schemars::JsonSchema;
use serde_json::Value as Json;

use super::declare::{texts, words};
use super::{DescribedKeys, Key, List, PartKeys, Syntax, TitledSlot};
use crate::Result;
use crate::language::menus::{Alternative, Offered, Vocabulary};
use crate::ruleset::Node;
use crate::ruleset::node::Content;

/// A number, a setting's key, a measure's id, a fact, a list of those that is added up, or a part.
#[derive(Clone, Debug, JsonSchema)]
#[serde(untagged)]
pub(crate) enum NumberKeys {
    Plain(f64),
    Name(String),
    List(#[schemars(with = "Vec<NumberKeys>")] List<NumberKeys>),
    Part(Box<PartKeys>),
}

/// A number that holds unless it is 0. All of a list must hold.
#[derive(Clone, Debug, JsonSchema)]
#[serde(transparent)]
pub(crate) struct ConditionKeys(pub NumberKeys);

/// The id of a kind, set, mark or terrain; a list of those; or a description.
#[derive(Clone, Debug, JsonSchema)]
#[serde(untagged)]
pub(crate) enum ThingsKeys {
    Name(String),
    List(#[schemars(with = "Vec<ThingsKeys>")] List<ThingsKeys>),
    Described(Box<DescribedKeys>),
}

/// One row of a shape, with a word for each cell.
#[derive(Clone, Debug, JsonSchema)]
#[serde(transparent)]
pub(crate) struct ShapeRow(#[schemars(with = "String")] pub List<ShapeCell>);

/// A row of the score sheet, or the field of the card that names one.
#[derive(Clone, Debug, serde::Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "this should be a category, or { field = \"…\" }"
)]
pub(crate) enum CategoryName {
    Fixed(String),
    OfCard { field: String },
}

/// A value of one of the cards' fields.
#[derive(Clone, Debug, JsonSchema)]
#[serde(transparent)]
pub(crate) struct FieldValue(pub Json);

impl Syntax for NumberKeys {
    fn read(node: &Node) -> Result<Self> {
        Ok(match &node.content {
            Content::Scalar(Json::String(name)) => Self::Name(name.clone()),
            Content::Scalar(Json::Bool(on)) => Self::Plain((*on).into()),
            Content::Scalar(_) => Self::Plain(node.decode()?),
            Content::List(_) => Self::List(List::read(node)?),
            Content::Table(_) => Self::Part(Box::new(PartKeys::read(node)?)),
        })
    }

    fn write(&self) -> Json {
        match self {
            Self::Plain(number) if number.fract() == 0.0 => (*number as i64).into(),
            Self::Plain(number) => (*number).into(),
            Self::Name(name) => name.as_str().into(),
            Self::List(list) => flattened(list.write()),
            Self::Part(part) => part.write(),
        }
    }

    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        match self {
            Self::Plain(_) | Self::Name(_) => Vec::new(),
            Self::List(list) => list.slots(),
            Self::Part(part) => part.slots(),
        }
    }

    fn move_up(&mut self, item: usize) {
        if let Self::List(list) = self {
            list.move_up(item);
        }
    }
}

impl Syntax for ConditionKeys {
    fn read(node: &Node) -> Result<Self> {
        NumberKeys::read(node).map(Self)
    }

    fn write(&self) -> Json {
        self.0.write()
    }

    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        self.0.slots()
    }

    fn move_up(&mut self, item: usize) {
        self.0.move_up(item);
    }
}

impl Syntax for ThingsKeys {
    fn read(node: &Node) -> Result<Self> {
        Ok(match &node.content {
            Content::Scalar(_) => Self::Name(node.decode()?),
            Content::List(_) => Self::List(List::read(node)?),
            Content::Table(_) => Self::Described(Box::new(DescribedKeys::read(node)?)),
        })
    }

    fn write(&self) -> Json {
        match self {
            Self::Name(name) => name.as_str().into(),
            Self::List(list) => flattened(list.write()),
            Self::Described(described) => described.write(),
        }
    }

    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        match self {
            Self::Name(_) => Vec::new(),
            Self::List(list) => list.slots(),
            Self::Described(described) => described.slots(),
        }
    }

    fn move_up(&mut self, item: usize) {
        if let Self::List(list) = self {
            list.move_up(item);
        }
    }
}

impl Key<ThingsKeys> {
    /// Its value, if that is one name.
    pub fn text(&self) -> Option<&str> {
        match self.get()? {
            ThingsKeys::Name(name) => Some(name),
            _ => None,
        }
    }
}

/// Puts the items of the lists inside a list in their place.
fn flattened(list: Json) -> Json {
    let Json::Array(items) = list else { return list };
    items.into_iter().flat_map(|it| it.as_array().cloned().unwrap_or_else(|| vec![it])).collect()
}

impl Syntax for ShapeRow {
    fn read(node: &Node) -> Result<Self> {
        let cell = |word: &str| Key::at(node, Some(ShapeCell(word.to_owned())));
        Ok(Self(node.decode::<String>()?.split_whitespace().map(cell).collect()))
    }

    fn write(&self) -> Json {
        let cells = Vec::from_iter(self.0.items().filter_map(Key::<ShapeCell>::text));
        (!cells.is_empty()).then(|| cells.join(" ")).into()
    }

    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        self.0.slots()
    }

    fn move_up(&mut self, item: usize) {
        self.0.move_up(item);
    }
}

impl Syntax for CategoryName {
    fn read(node: &Node) -> Result<Self> {
        node.decode()
    }

    fn write(&self) -> Json {
        match self {
            Self::Fixed(id) => id.as_str().into(),
            Self::OfCard { field } => serde_json::json!({ "field": field }),
        }
    }
}

impl Syntax for FieldValue {
    fn read(node: &Node) -> Result<Self> {
        Ok(Self(node.to_json()))
    }

    fn write(&self) -> Json {
        self.0.clone()
    }
}

impl Syntax for bool {
    fn read(node: &Node) -> Result<Self> {
        node.decode()
    }

    fn write(&self) -> Json {
        (*self).into()
    }
}

texts! {
    /// Words of the designer's own.
    OwnText,
    /// The id of a pile, grid or board, or of something that an effect has chosen.
    PlaceName,
    /// "mine", "others", "next", "previous", "everyone", or a player whom an effect has chosen.
    PlayersName,
    /// The id of a field, or "its face".
    FieldName,
    /// The id of a variable.
    VariableName,
    /// The id of a kind of region.
    RegionName,
    /// The id of a card, tile or piece.
    KindName,
    /// The id of a terrain.
    TerrainName,
    /// The name of a Lua rule.
    RuleName,
    /// The id of a scoring rule, "all rules" or "completed regions".
    ScoringName,
    /// The name of a phase.
    PhaseName,
    /// The name of an action, and perhaps a space and its target.
    ActionName,
    /// What a step is called.
    StepId,
    /// The id of an earlier step.
    StepName,
    /// When an effect happens.
    MomentName,
    /// The id of a kind or set, or "." for a cell that does not matter.
    ShapeCell,
}

words! {
    /// Where to look, seen from a match.
    pub enum Among {
        /// The cells that touch it.
        Touching = "touching" "touching it",
        /// Those, and what it sees through links.
        Neighbours = "neighbours" "next to it",
        /// The cells within `reach`, corners included.
        Around = "around" "around it",
        /// The rest of its row.
        Row = "row" "elsewhere in its row",
        /// The rest of its column.
        Column = "column" "elsewhere in its column",
        /// The rest of its diagonals.
        Diagonals = "diagonals" "elsewhere on its diagonals",
        /// Its row, to the left.
        Left = "left" "to its left",
        /// Its row, to the right.
        Right = "right" "to its right",
        /// Its column, upwards.
        Above = "above" "above it",
        /// Its column, downwards.
        Below = "below" "below it",
        /// The cards that came earlier: in a pile or on the board as they were played, in a grid as one reads.
        Before = "before" "before it",
        /// The cards that came later.
        After = "after" "after it",
        /// The zones that its own run into.
        Joined = "joined" "in what it runs into",
        /// The zones that lie beside its own, on the same tiles.
        Bordering = "bordering" "bordering it",
        /// Its own cards.
        Itself = "itself" "in it",
    }

    /// A direction of lines.
    pub enum Axis {
        Rows = "rows" "row",
        Columns = "columns" "column",
        Diagonals = "diagonals" "diagonal",
    }

    /// How the cards of a match compare.
    pub enum Likeness {
        Same = "same" "all alike",
        Different = "different" "all different",
        Mixed = "mixed" "of any kinds",
        /// Their numbers follow each other, as 4, 5 and 6 do.
        Consecutive = "consecutive" "in a run of numbers",
    }

    /// How a shape may lie.
    pub enum Turning {
        Turned = "turned" "turned any way",
        Mirrored = "mirrored" "turned or mirrored",
        Fixed = "fixed" "exactly as written",
    }

    /// The one match that counts. Of several as large or as small, the one with the most points does.
    pub enum Only {
        Largest = "largest" "largest",
        Smallest = "smallest" "smallest",
        /// The one with the most points.
        Best = "best" "best",
        /// The one with the fewest points.
        Worst = "worst" "worst",
    }

    /// When points are awarded.
    pub enum When {
        End = "end" "at the end",
        /// After each round and its `end` steps. Meanwhile it counts as if the game ended now.
        Round = "round" "after each round",
        Completed = "completed" "when it is completed",
        /// Only when a step or a Lua rule awards it.
        Called = "called" "when the rules say so",
    }

    /// Who gets a region's points.
    pub enum Recipient {
        /// The players with the most pieces in it.
        Holders = "holders" "whoever holds it",
        /// The player whose turn it is.
        Player = "player" "the player who completes it",
    }

    /// What players of the same rank get.
    pub enum Ties {
        Full = "full" "Tied players each get the points in full",
        Skip = "skip" "Tied players each get the points, and nobody gets those of the places that they fill",
        Split = "split" "Tied players share the points of the places that they fill",
        Share = "share" "Tied players share the points of their place, and nobody gets those of the other places that they fill",
        Lower = "lower" "Tied players each get the points of the next place down",
        Nothing = "nothing" "Tied players get nothing",
    }

    /// A number that a match has by itself.
    pub enum Fact {
        OnEdge = "on the edge" "on the edge",
        InCorner = "in a corner" "in a corner",
        Complete = "complete" "complete",
        Met = "its condition" "what its condition gives",
        Row = "its row" "the number of its row",
        Column = "its column" "the number of its column",
        Width = "its width" "its width",
        Height = "its height" "its height",
        Players = "the players" "the number of players",
        Face = "its face" "the number that it shows",
        Level = "its level" "the height of its stack",
        Load = "things on it" "the number of things on it",
        Turn = "the turn" "the number of the turn",
        Points = "your points" "the points that you have been awarded",
        Round = "the round" "the number of the round",
        Seat = "your seat" "the number of your seat",
        /// 1 for a player who has not dropped out.
        StillIn = "still in" "still in",
        /// The top card of a pile, or a piece with nothing on it.
        OnTop = "on top" "on top",
        /// There is a free place for it in the player's grid, or on the board.
        Fits = "fits" "able to fit",
        /// One chain of the player's things touches all of the grid's `borders` that are theirs.
        BordersJoined = "borders joined" "joining your borders",
    }

    /// Which way up a card is put.
    pub enum WayUp {
        Up = "up" "face up",
        Down = "down" "face down",
    }

    /// What is kept of several things that were found.
    pub enum Several {
        All = "all" "all of them",
        First = "first" "the first of them",
        None = "none" "none of them",
    }

    /// What is gathered.
    pub enum Everything {
        Everything = "everything" "everything",
    }

    /// A change to the order of play.
    pub enum Reordering {
        Rotated = "rotated" "the role of first player passes to the next player",
        Reversed = "reversed" "play now goes the other way round",
        Drawn = "drawn" "the order of play is drawn at random",
        HighestFirst = "highest first" "the players go from the highest to the lowest",
        LowestFirst = "lowest first" "the players go from the lowest to the highest",
    }

    /// What a player drops out of.
    pub enum DroppedFrom {
        Round = "round" "this round",
        Game = "game" "the game",
    }

    /// What ends early.
    pub enum Finished {
        Turn = "turn" "the turn",
        Round = "round" "the round",
    }

    /// How soon the game ends.
    pub enum HowSoon {
        AtOnce = "at once" "at once",
        AfterTurn = "after this turn" "after this turn",
        AfterRound = "after this round" "after this round",
        OneMoreEach = "after one more turn each" "after each other player has had one more turn",
    }
}

impl Fact {
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|fact| fact.word() == word)
    }

    /// Whether it gives only 1 or 0.
    pub fn is_condition(self) -> bool {
        use Fact::{BordersJoined, Complete, Fits, InCorner, OnEdge, OnTop, StillIn};
        matches!(self, OnEdge | InCorner | Complete | StillIn | OnTop | Fits | BordersJoined)
    }

    /// Whether it is about the game or the player, and the same for every match.
    pub fn needs_no_match(self) -> bool {
        use Fact::{BordersJoined, Players, Points, Round, Seat, StillIn, Turn};
        matches!(self, Players | Turn | Points | Round | Seat | StillIn | BordersJoined)
    }
}

impl Among {
    /// Whether it follows cells one after another, so that it can be stopped on the way.
    pub fn is_line(self) -> bool {
        use Among::{Around, Bordering, Itself, Joined, Neighbours, Touching};
        !matches!(self, Touching | Neighbours | Around | Joined | Bordering | Itself)
    }
}
