//! Ways in which the lab bends a bot's play, to see what that costs it.

use indexmap::IndexSet;

use crate::Result;
use crate::script::Engine;
use crate::state::{Action, ItemId, KindId, Object, State, Value};

/// How many times over a bot counts the points of the category that it favours.
const FAVOUR: i64 = 3;

/// How a bot departs from its usual play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style<'a> {
    Plain,
    /// It never makes this choice while it has another.
    Avoids(Choice<'a>),
    /// It makes this choice whenever it can.
    Insists(Choice<'a>),
    /// It makes one choice in [`Self::SLIP`] at random.
    Careless,
    /// If it is trained, it looks at no more positions than it did as it learnt.
    Hasty,
    /// It goes for the points of the category with this index.
    Favours(usize),
}

/// Something that a player may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice<'a> {
    /// To pick a component, to name it, to take it from the top of a pile, or to put it down.
    Component(KindId),
    /// The action with this name, in any phase.
    Action(&'a str),
}

/// The legal actions of a position, as choices.
pub(crate) struct ChoiceList<'a> {
    engine: &'a Engine,
    state: &'a State,
    /// The item that each rule would put down.
    carried: Vec<(u16, ItemId)>,
}

impl Style<'_> {
    pub const SLIP: usize = 4;

    /// The indices of the legal actions that it may take.
    pub(super) fn allowed(self, engine: &Engine, state: &State) -> Result<Vec<usize>> {
        let actions = state.legal_actions();
        let mut allowed: Vec<_> = (0..actions.len()).collect();
        if let (Self::Avoids(choice) | Self::Insists(choice), [_, _, ..]) = (self, actions) {
            let offer = ChoiceList::new(engine, state)?;
            if offer.is_optional(choice) {
                let is_wanted = matches!(self, Self::Insists(_));
                allowed.retain(|&index| offer.makes(&actions[index], choice) == is_wanted);
            }
        }
        Ok(allowed)
    }

    /// What it adds to its own total, given its points by category.
    pub(super) fn bonus(self, points: &[i64]) -> i64 {
        if let Self::Favours(category) = self { (FAVOUR - 1) * points[category] } else { 0 }
    }
}

impl Choice<'_> {
    /// The name of each of the rules' actions, once.
    pub fn action_names(engine: &Engine) -> Vec<String> {
        let name = |rule| engine.action_name(&Action { rule, target: Value::Nil });
        let names: IndexSet<_> = (0..u16::MAX).map(name).take_while(|it| !it.is_empty()).collect();
        names.into_iter().map(str::to_owned).collect()
    }
}

impl<'a> ChoiceList<'a> {
    pub fn new(engine: &'a Engine, state: &'a State) -> Result<Self> {
        Ok(Self { engine, state, carried: engine.briefing(state)?.carried })
    }

    /// Whether some legal action makes the choice, and some other does not.
    pub fn is_optional(&self, choice: Choice<'_>) -> bool {
        let actions = self.state.legal_actions();
        (1..actions.len()).contains(&actions.iter().filter(|it| self.makes(it, choice)).count())
    }

    /// Whether an action makes the choice, as far as the seat that takes it can know.
    pub fn makes(&self, action: &Action, choice: Choice<'_>) -> bool {
        let state = self.state;
        let kind = match choice {
            Choice::Action(name) => return self.engine.action_name(action) == name,
            Choice::Component(kind) => kind,
        };
        let picked = match &action.target {
            Value::Text(id) if state.layout.find_kind(id) == Some(kind) => return true,
            &Value::Object(Object::Item(item)) => Some(item),
            &Value::Object(Object::Place(place)) => state.pile(place).and_then(|pile| pile.top()),
            _ => None,
        };
        let carried = self.carried.iter().find(|(rule, _)| *rule == action.rule);
        let is_it = |item| state.item(item).kind == kind && state.knows(state.seat_to_act(), item);
        // When an action puts a card on a pile, that card is what is chosen, and not the pile's top
        // card.
        carried.map(|&(_, item)| item).or(picked).is_some_and(is_it)
    }
}
