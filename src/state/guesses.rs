//! What the other players' secret variables might hold.

use std::sync::Arc;

use super::{ItemId, State, Value};

/// The values that one viewer thinks the secret variables could have.
///
/// They follow from what that viewer has seen, and never from the true values.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Guesses {
    /// Each has a value for every one of the viewer's [hidden slots](State::hidden_slots).
    pub rows: Vec<Vec<Value>>,
    /// Whether every possibility is listed, and not only a sample.
    pub is_complete: bool,
}

impl Guesses {
    /// Gives every card that is mentioned its new id.
    pub fn rename(&mut self, new_id: &[ItemId]) {
        self.rows.iter_mut().flatten().for_each(|value| value.rename(new_id));
    }
}

impl State {
    /// The indices in `variables` of the secret variables that are not `viewer`'s own.
    pub(crate) fn hidden_slots(&self, viewer: Option<usize>) -> impl Iterator<Item = usize> {
        let (rules, players) = (self.ruleset().variables.values().enumerate(), self.players());
        rules.filter(|(_, rule)| rule.is_secret).flat_map(move |(index, _)| {
            let others = (0..players).filter(move |&seat| Some(seat) != viewer);
            others.map(move |seat| index * players + seat)
        })
    }

    /// The values in those slots.
    pub(crate) fn hidden_values(&self, viewer: Option<usize>) -> Vec<Value> {
        self.hidden_slots(viewer).map(|slot| self.variables[slot].clone()).collect()
    }

    /// Each seat, and then none for a spectator.
    pub(crate) fn viewers(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        (0..self.players()).map(Some).chain([None])
    }

    /// What `viewer` thinks those values could be.
    pub(crate) fn guesses_of(&self, viewer: Option<usize>) -> Guesses {
        let index = viewer.map_or(self.players(), |seat| seat.min(self.players()));
        self.guesses.as_ref().map(|all| all[index].clone()).unwrap_or_default()
    }

    /// Before the set-up, everybody knows that each secret variable has its default.
    pub(super) fn first_guesses(&self) -> Option<Arc<[Guesses]>> {
        self.hidden_slots(None).next()?;
        let of = |viewer| Guesses { rows: vec![self.hidden_values(viewer)], is_complete: true };
        Some(self.viewers().map(of).collect())
    }
}
