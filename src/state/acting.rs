//! What holds only while an action is being played, and the making of new items.

use super::{Action, At, EVERYONE, Item, ItemId, KindId, Seat, State, Value};
use crate::{Problem, Result, limits};

/// It is empty between actions.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Acting {
    /// The card that was chosen unseen, and the seat that chose it.
    pub choice: Option<(ItemId, Seat)>,
    /// Items that were created and removed, and that no rule can reach. The last is the next to use.
    spare: Vec<ItemId>,
}

impl State {
    /// Counts a legal action of `seat`, whose effect is about to run.
    #[inline]
    pub(crate) fn begin_action(&mut self, action: &Action, seat: Seat) {
        self.flow.interruptions.pop();
        self.flow.actions += 1;
        self.begin_effect(action, seat);
    }

    #[inline]
    pub(crate) fn begin_effect(&mut self, action: &Action, seat: Seat) {
        if let Some(item) = action.target.item() {
            self.choose(item, seat);
        }
        // Rules can see the order of ids, so an id is only used again once the game runs out of
        // them.
        if self.items.len() >= limits::ITEMS {
            self.list_spare_items(&action.target);
        }
    }

    #[inline]
    pub(crate) fn end_action(&mut self) {
        self.acting = Acting::default();
    }

    #[cold]
    fn list_spare_items(&mut self, target: &Value) {
        let values = Vec::from_iter(
            self.variables
                .iter()
                .chain(self.extras.values())
                .chain(self.flow.effects.values())
                .chain([target]),
        );
        let created = (self.layout.starting_count..self.items.len()).map(|item| item as ItemId);
        let is_spare = |item: &ItemId| {
            self.item(*item).at == At::Removed && !values.iter().any(|value| value.holds(*item))
        };
        self.acting.spare = created.rev().filter(is_spare).collect();
    }

    /// Brings a new face-up item into the game, in no place yet.
    pub(crate) fn create(&mut self, kind: KindId) -> Result<ItemId> {
        let full = || {
            Problem::new(format!("the game is at the limit of {} components", limits::ITEMS))
                .with_help("remove those that are no longer needed")
        };
        if self.items.len() - self.removed >= limits::ITEMS {
            return Err(full());
        }
        while let Some(item) = self.acting.spare.pop() {
            if self.item(item).at == At::Removed {
                self.learn(item, EVERYONE);
                *self.item_mut(item) = Item::new(kind);
                self.stamp(&[item]);
                return Ok(item);
            }
        }
        if self.items.len() >= usize::from(ItemId::MAX) {
            return Err(full());
        }
        self.removed += 1;
        Ok(self.new_item(kind))
    }

    pub(super) fn new_item(&mut self, kind: KindId) -> ItemId {
        self.revision = Default::default();
        self.items.push(Item::new(kind));
        (self.items.len() - 1) as ItemId
    }
}

impl Item {
    fn new(kind: KindId) -> Self {
        let (known_to, seen_by) = (EVERYONE, EVERYONE);
        Self {
            kind,
            at: At::Removed,
            owner: None,
            face_up: true,
            way: 0,
            known_to,
            seen_by,
            mixed_at: 0,
        }
    }
}
