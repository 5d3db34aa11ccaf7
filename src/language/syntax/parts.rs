//! The keys of patterns. Their comments are the reference, and the descriptions in the schemas.

use serde_json::Value as Json;

use super::declare::{forms, tables, whole_tables};
use super::table::{self, Form, KeyTable};
use super::values::*;
use super::{Declared, Key, Keyed, List, Syntax, TitledSlot};
use crate::Result;
use crate::ruleset::Node;

whole_tables!(RuleKeys, MeasureKeys, PartKeys, DescribedKeys);

tables! {
    /// A rule that awards points.
    pub struct RuleKeys {
        /// Its title; by default, made from its id.
        name: Key<OwnText> = "name" "Title",
        part: PartKeys,
        /// Points for the player with the highest total, the next highest and so on, in place of the totals. A total of 0 gets nothing.
        rank: Key<List<NumberKeys>> = "rank" "Points for the most",
        /// Whether the lowest total ranks first.
        fewest: Key<bool> = "fewest" "The fewest come first",
        /// What players of the same rank get.
        ties: Key<Ties> = "ties" "Ties",
        /// Whether nobody gets anything if all the players tie.
        unless_all_tie: Key<bool> = "unless_all_tie" "Nothing if all tie",
        /// Its row of the score sheet, or `{ field = "…" }` for the one that the card names. By default it has a row of its own.
        category: Key<CategoryName> = "category" "Row of the score sheet",
        /// When it is scored: by default at the end, or for regions as they say.
        when: Key<When> = "when" "When it is scored",
        /// Who gets a region's points.
        to: Key<Recipient> = "to" "Who gets the points",
        /// The reason on the score sheet, with `{}` for each card of the match.
        label: Key<OwnText> = "label" "Reason on the score sheet",
        /// The same, for the points of `otherwise`.
        otherwise_label: Key<OwnText> = "otherwise_label" "Reason for the others",
    }

    /// A number or condition that other patterns use by its id.
    pub struct MeasureKeys {
        /// What sentences call it; by default, made from its id.
        name: Key<OwnText> = "name" "Title",
        part: PartKeys,
    }

    /// A number that depends on the table: where it comes from, and what is then done to it.
    pub struct PartKeys {
        source: Form<SourceKeys> = "" "What it counts",
        arithmetic: ArithmeticKeys,
        /// Words of your own for it. `{points}`, `{where.at_least}` or a setting's key in braces stands for that number.
        text: Key<OwnText> = "text" "In my own words",
    }

    /// What is done to a part's number, in this order.
    pub struct ArithmeticKeys {
        /// Takes this away, but not below 0.
        less: Key<NumberKeys> = "less" "Take away",
        /// Divides by this, and rounds down: `per = 3` counts threes.
        per: Key<NumberKeys> = "per" "For every so many",
        /// Keeps what is left after dividing by this: `remainder = 2` holds for odd numbers.
        remainder: Key<NumberKeys> = "remainder" "Odd, or a remainder",
        /// Looks it up: `[0, 1, 3, 6]` is for 0, 1, 2, and 3 or more.
        table: Key<List<NumberKeys>> = "table" "Look up in a table",
        /// What the table's first entry is for; 0 by default. Fewer give 0.
        from: Key<NumberKeys> = "from" "The table starts at",
        /// Gives 1 if it is this or more, and otherwise 0.
        at_least: Key<NumberKeys> = "at_least" "At least",
        /// Gives 1 if it is this or less.
        at_most: Key<NumberKeys> = "at_most" "At most",
        /// Gives 1 if it is this.
        exactly: Key<NumberKeys> = "exactly" "Exactly",
        /// Gives 1 if it is more than this.
        more_than: Key<NumberKeys> = "more_than" "More than",
        /// Gives 1 if it is less than this.
        less_than: Key<NumberKeys> = "less_than" "Less than",
        /// Multiplies by this.
        times: Key<NumberKeys> = "times" "Times",
        /// The most that it can be.
        cap: Key<NumberKeys> = "cap" "Never more than",
        /// The least that it can be.
        floor: Key<NumberKeys> = "floor" "Never less than",
    }

    /// Where a part looks, and what the things there must meet.
    pub struct ScopeKeys {
        /// The pile, grid or board to look at, or a list of them. A pile is one row.
        places: Key<List<PlaceName>> = "in" "Where",
        /// Whose place, or on a shared one whose cards and regions.
        whose: Key<PlayersName> = "whose" "Whose",
        /// What lies beside the match: one word, or a list.
        among: Key<List<Among>> = "among" "Near it",
        /// How many steps `among` reaches. By default that is 1 for "around", and all the way along a line.
        reach: Key<NumberKeys> = "reach" "How far",
        /// What a line of sight stops at. The first such card is still seen.
        blocked_by: Key<ThingsKeys> = "blocked_by" "As far as the first",
        /// Looks in the regions of this kind that the match is part of.
        region: Key<RegionName> = "region" "In its region",
        tests: TestKeys,
    }

    pub struct TestKeys {
        /// The conditions that must all hold.
        all: Key<List<ConditionKeys>> = "where" "Only if",
        /// The conditions of which none may hold.
        none: Key<List<ConditionKeys>> = "unless" "Unless",
    }

    /// How cards are compared with each other.
    pub struct AlikeKeys {
        /// Whether its cards are of the "same" kind, "different" ones, "mixed", or "consecutive" by a field.
        kinds: Key<Likeness> = "kinds" "How alike",
        /// The field that compares cards, in place of their kind, or "its face" for dice. A card without it is like no other.
        by: Key<FieldName> = "by" "Compared by",
    }

    /// Kinds of thing, by what they have in common.
    pub struct DescribedKeys {
        /// The things to start from; all cards by default.
        of: Key<ThingsKeys> = "of" "Of what",
        /// A card, tile or piece whose id is also that of a set, mark or terrain.
        kind: Key<KindName> = "kind" "One kind",
        /// A terrain whose id is also that of a set or mark.
        terrain: Key<TerrainName> = "terrain" "One terrain",
        /// The kinds that the match's card lists in this field.
        field: Key<FieldName> = "field" "Listed on the card",
        /// Only the cards that give this field.
        with: Key<FieldName> = "with" "With the field",
        /// The value that the field must have.
        is: Key<FieldValue> = "is" "With the value",
        /// What to leave out.
        except: Key<ThingsKeys> = "except" "Except",
        /// What one of them is called.
        name: Key<OwnText> = "name" "Call one",
        /// What several are called.
        plural: Key<OwnText> = "plural" "Call several",
    }
}

forms! {
    /// Where a part's number comes from.
    pub enum SourceKeys {
        Each(EachKeys) = "each",
        Count(CountKeys) = "count",
        Different(DifferentKeys) = "different",
        All(AllKeys) = "all",
        Field(FieldSumKeys) = "field",
        Same(SameKeys) = "same",
        Any(AnyKeys) = "any",
        Highest(HighestKeys) = "highest",
        Lowest(LowestKeys) = "lowest",
        Measure(MeasuredKeys) = "measure",
        Variable(VariableValueKeys) = "variable",
        Rule(LuaNumberKeys) = "rule",
        Points(PointsKeys),
    }
}

tables! {
    pub struct EachKeys {
        look: Form<LookKeys> = "" "What",
        scope: ScopeKeys,
        /// False if a card can be in only one match. The player gets the best choice.
        overlap: Key<bool> = "overlap" "Matches may share a card",
        /// The one match that counts.
        only: Key<Only> = "only" "Only one counts",
        /// With `only`: 2 for the second largest, 3 for the third.
        nth: Key<NumberKeys> = "nth" "Second or third",
        /// The most matches that count. The player gets the best ones.
        limit: Key<NumberKeys> = "limit" "No more matches than",
        /// What a match is worth; 1 by default.
        points: Key<NumberKeys> = "points" "Points",
        /// What each other candidate is worth.
        otherwise: Key<NumberKeys> = "otherwise" "Points for the others",
    }

    pub struct CountKeys {
        /// The number of such things.
        things: Key<ThingsKeys> = "count" "What",
        scope: ScopeKeys,
    }

    pub struct DifferentKeys {
        /// The number of different kinds among such things.
        things: Key<ThingsKeys> = "different" "What",
        /// The field whose different values are counted, in place of kinds.
        by: Key<FieldName> = "by" "Compared by",
        scope: ScopeKeys,
    }

    pub struct AllKeys {
        /// Whether every cell holds such a thing; or with "different", "same" or "consecutive", whether every cell holds a card and the cards are so.
        things: Key<AllOf> = "all" "What",
        /// With one of those three words: which cards.
        of: Key<ThingsKeys> = "of" "Of what",
        /// With one of those three words: the field that compares cards.
        by: Key<FieldName> = "by" "Compared by",
        scope: ScopeKeys,
    }

    pub struct FieldSumKeys {
        /// The sum of this field over the cards. A field of points gives what the match's card lists for each of them.
        field: Key<FieldName> = "field" "Which field",
        /// Which cards; all by default.
        of: Key<ThingsKeys> = "of" "Of what",
        scope: ScopeKeys,
    }

    pub struct SameKeys {
        /// Whether the match has the same "kind", or the same value of this field, as one of the cards that are looked at.
        by: Key<FieldName> = "same" "The same what",
        scope: ScopeKeys,
    }

    pub struct AnyKeys {
        /// Whether one of these conditions holds.
        conditions: Key<List<ConditionKeys>> = "any" "Or",
        /// The players for whom they are tried.
        whose: Key<PlayersName> = "whose" "Whose",
    }

    pub struct HighestKeys {
        /// The highest of these numbers.
        numbers: Key<List<NumberKeys>> = "highest" "Number",
        /// The players for whom they are worked out.
        whose: Key<PlayersName> = "whose" "Whose",
    }

    pub struct LowestKeys {
        /// The lowest of these numbers.
        numbers: Key<List<NumberKeys>> = "lowest" "Number",
        /// The players for whom they are worked out.
        whose: Key<PlayersName> = "whose" "Whose",
    }

    pub struct MeasuredKeys {
        /// Any other number, so that arithmetic can be done to it.
        number: Key<NumberKeys> = "measure" "Number",
        /// The players for whom it is worked out. Those of several are added up.
        whose: Key<PlayersName> = "whose" "Whose",
    }

    pub struct VariableValueKeys {
        /// The number in this variable.
        variable: Key<VariableName> = "variable" "Which counter",
        /// The players whose variable it is. Those of several are added up.
        whose: Key<PlayersName> = "whose" "Whose",
    }

    pub struct LuaNumberKeys {
        /// What this Lua rule returns. The part's `text` says what that is.
        rule: Key<RuleName> = "rule" "Lua rule",
    }

    pub struct PointsKeys {
        /// What it gives if its conditions hold; 1 by default.
        points: Key<NumberKeys> = "points" "Points",
        tests: TestKeys,
        /// What it gives if they do not.
        otherwise: Key<NumberKeys> = "otherwise" "Otherwise",
    }
}

forms! {
    /// What the candidates of an `each` are.
    pub enum LookKeys {
        /// Two neighbours, counted once.
        Pair(PairKeys) = "each" "pair",
        /// All the cells of a row.
        Row(NoKeys) = "each" "row",
        /// All the cells of a column.
        Column(NoKeys) = "each" "column",
        /// Both of those.
        RowOrColumn(NoKeys) = "each" "row or column",
        /// An unbroken run of two or more, at its full length.
        Line(LineKeys) = "each" "line",
        /// Each place where a shape lies.
        Shape(ShapeKeys) = "each" "shape",
        /// Cards of one kind that are joined by touching. A group is always whole.
        Group(GroupKeys) = "each" "group",
        /// One card of each kind, from anywhere. A card is in one set at most, and the player gets the best sets.
        Set(SetKeys) = "each" "set",
        /// A region that the player holds.
        Region(RegionMatchKeys) = "each" "region",
        One(OneKeys) = "each",
    }
}

tables! {
    pub struct NoKeys {}

    pub struct OneKeys {
        /// The sum of the `points` of its matches: each such thing, or one of the arrangements below.
        things: Key<EachOf> = "each" "What",
        /// Which of them, in place of the things that `each` names.
        of: Key<ThingsKeys> = "of" "Of what",
    }

    pub struct PairKeys {
        /// What the first card is.
        of: Key<ThingsKeys> = "of" "First card",
        /// What the second card is; by default, as the first.
        with: Key<ThingsKeys> = "with" "Second card",
        alike: AlikeKeys,
        /// False if links do not count.
        linked: Key<bool> = "linked" "Links count",
    }

    pub struct SizedKeys {
        /// Which cards take part.
        of: Key<ThingsKeys> = "of" "Of what",
        /// How many cards it has: a number, or the fewest and the most, such as `[2, 4]`.
        size: Key<List<NumberKeys>> = "size" "How many cards",
        alike: AlikeKeys,
    }

    pub struct LineKeys {
        cards: SizedKeys,
        /// "rows", "columns", "diagonals" or a list; rows and columns by default.
        along: Key<List<Axis>> = "along" "Which way",
        /// True if any part of a run is a line too.
        split: Key<bool> = "split" "A run may be split",
    }

    pub struct GroupKeys {
        cards: SizedKeys,
        /// True if links count.
        linked: Key<bool> = "linked" "Links count",
    }

    pub struct SetKeys {
        cards: SizedKeys,
    }

    pub struct ShapeKeys {
        /// Its rows, such as `["elf forest", ". elf"]`. A dot is any cell.
        rows: Key<List<ShapeRow>> = "shape" "Row of the shape",
        /// How it may lie: "turned" (the default), "mirrored" or "fixed".
        turn: Key<Turning> = "turn" "Which way",
        alike: AlikeKeys,
    }

    pub struct RegionMatchKeys {
        /// The kind of region.
        of: Key<RegionName> = "of" "Which region",
    }
}

/// Declares a value that is written as things are, and has a menu of its own.
macro_rules! things_with_own_menu {
    ($($(#[doc = $doc:literal])* $name:ident,)*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, schemars::JsonSchema)]
        #[serde(transparent)]
        pub(crate) struct $name(pub ThingsKeys);

        impl Syntax for $name {
            fn read(node: &Node) -> Result<Self> {
                ThingsKeys::read(node).map(Self)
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

        impl Key<$name> {
            pub fn things(&self) -> Key<ThingsKeys> {
                Key { value: self.get().map(|it| it.0.clone()), origin: self.origin.clone(), id: self.id }
            }
        }
    )*};
}

things_with_own_menu! {
    /// Things, or a word for how alike they are.
    AllOf,
    /// Things, each of which is a match.
    EachOf,
    /// Things, players, or a number.
    Choosable,
}

/// One thing that is done to a number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic<'a> {
    Less(&'a Key<NumberKeys>),
    Per(&'a Key<NumberKeys>),
    Remainder(&'a Key<NumberKeys>),
    Table(&'a Key<List<NumberKeys>>, &'a Key<NumberKeys>),
    /// At least the first and at most the second, as far as they are given.
    Between(&'a Key<NumberKeys>, &'a Key<NumberKeys>),
    Exactly(&'a Key<NumberKeys>),
    MoreThan(&'a Key<NumberKeys>),
    LessThan(&'a Key<NumberKeys>),
    Times(&'a Key<NumberKeys>),
    Cap(&'a Key<NumberKeys>),
    Floor(&'a Key<NumberKeys>),
}

impl ArithmeticKeys {
    /// Those that are given, in the order in which they are done.
    pub fn given(&self) -> impl Iterator<Item = Arithmetic<'_>> {
        let Self { at_least, at_most, .. } = self;
        let all = [
            self.less.given().map(Arithmetic::Less),
            self.per.given().map(Arithmetic::Per),
            self.remainder.given().map(Arithmetic::Remainder),
            self.table.given().map(|table| Arithmetic::Table(table, &self.from)),
            at_least.given().or(at_most.given()).map(|_| Arithmetic::Between(at_least, at_most)),
            self.exactly.given().map(Arithmetic::Exactly),
            self.more_than.given().map(Arithmetic::MoreThan),
            self.less_than.given().map(Arithmetic::LessThan),
            self.times.given().map(Arithmetic::Times),
            self.cap.given().map(Arithmetic::Cap),
            self.floor.given().map(Arithmetic::Floor),
        ];
        all.into_iter().flatten()
    }
}

impl AllKeys {
    /// How alike the cards must be, if it asks for that and not for some things.
    pub fn likeness(&self) -> Option<Likeness> {
        let things = self.things.things();
        Likeness::ALL.iter().copied().find(|it| Some(it.word()) == things.text())
    }
}

impl OneKeys {
    pub fn which(&self) -> Key<ThingsKeys> {
        self.of.given().cloned().unwrap_or_else(|| self.things.things())
    }
}

impl LookKeys {
    /// How the cards of a match must compare.
    pub fn likeness(&self) -> Likeness {
        match self {
            Self::Pair(it) => it.alike.kinds.or(Likeness::Mixed),
            Self::Shape(it) => it.alike.kinds.or(Likeness::Mixed),
            Self::Line(it) => it.cards.alike.kinds.or(Likeness::Mixed),
            Self::Group(it) => it.cards.alike.kinds.or(Likeness::Same),
            Self::Set(it) => it.cards.alike.kinds.or(Likeness::Different),
            Self::One(_)
            | Self::Row(_)
            | Self::Column(_)
            | Self::RowOrColumn(_)
            | Self::Region(_) => Likeness::Mixed,
        }
    }
}
