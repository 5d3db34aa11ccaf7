use super::{Forks, ItemId, KindId, Object, Outcomes, PlaceId, Sentence, State};
use crate::Location;

/// What happened during one action, kept only when somebody will read it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    /// What chance must repeat, lent for the length of the action.
    pub outcomes: Outcomes,
    /// If there are any, these decide chance instead.
    pub forks: Option<Forks>,
    pub entries: Vec<Entry>,
    pub announcements: Vec<Sentence>,
    /// The items that were moved or turned over.
    pub touched: Vec<ItemId>,
    /// Whether chance could not repeat one of the outcomes.
    pub astray: bool,
    /// Each kind that was drawn at random, with its pile.
    pub drawn: Vec<(PlaceId, KindId)>,
    /// The indices of the effects that happened, or forbade something.
    pub effects: Vec<usize>,
    /// What the dice showed.
    pub rolls: Vec<usize>,
    /// What the rules passed to `print`.
    pub printed: Vec<(Option<Location>, String)>,
}

/// Points, and the reason for them.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Who gets them.
    pub seat: usize,
    /// The id of their category.
    pub category: String,
    /// How many; fewer than none for a penalty.
    pub points: i64,
    /// The reason, in words.
    pub label: String,
    /// How a pattern's points add up, such as "2 tiles + 3 fish".
    pub sum: Option<String>,
    /// The id of the pattern that awarded them, if one did.
    pub pattern: Option<String>,
    /// The name of the Lua function that awarded them, if it has one.
    pub rule: Option<String>,
    /// The line that awarded them.
    pub location: Option<Location>,
    /// The number of the action that earned them, or none if they count when the game ends.
    pub action: Option<usize>,
    pub(crate) involved: Vec<Object>,
}

impl Entry {
    /// The label of points that a person has given.
    pub(crate) const BY_HAND: &str = "By hand";

    /// Points for the end of the game, about nothing on the table and from no line of the rules.
    pub(crate) fn plain(seat: usize, category: String, points: i64, label: String) -> Self {
        let (sum, pattern, rule, location, action, involved) = Default::default();
        Self { seat, category, points, label, sum, pattern, rule, location, action, involved }
    }

    /// Whether the viewer knows every item behind it.
    pub(crate) fn is_open(&self, state: &State, viewer: Option<usize>) -> bool {
        self.involved.iter().all(|&object| match object {
            Object::Item(item) | Object::Zone(item, _) => state.knows(viewer, item),
            Object::Cell(grid, cell) => {
                state.cells(grid)[usize::from(cell)].is_none_or(|item| state.knows(viewer, item))
            }
            _ => true,
        })
    }

    /// Its label, with its sum if it has one.
    pub fn reason(&self) -> String {
        self.sum
            .as_ref()
            .map_or_else(|| self.label.clone(), |sum| format!("{} ({sum})", self.label))
    }
}
