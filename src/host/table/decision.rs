//! What the players are choosing now. A click counts only if it was made on the same decision.

use std::sync::Arc;

use super::{HostedTable, RequestResult};
use crate::bots::Bot;
use crate::host::wire::{GuestId, Message};
use crate::ruleset::Ruleset;
use crate::state::{Action, Sealed};
use crate::view::hint_reason;

const HINTING_BOT: Bot = Bot::Mcts { iterations: Bot::DEFAULT_ITERATIONS };

/// It lasts through other players' sealed choices, which change nothing until the last is made.
#[derive(Default)]
pub struct Decision {
    pub number: u64,
    /// The number of the game, how many of its actions have taken effect, and its rules.
    footing: Option<(u64, usize, Arc<Ruleset>)>,
    /// The seat that waits for a hint.
    hint_for: Option<usize>,
}

impl HostedTable {
    /// Must follow each event, since an undo and another move can lead back to the same count.
    pub(super) fn follow_decision(&mut self) {
        let sealed = self.live.state().flow.sealed.iter();
        let sealed = sealed.filter(|(_, choice)| matches!(choice, Sealed::Made(_))).count();
        let (game, actions) = (self.keys.games, self.live.position() - sealed);
        let ruleset = self.live.ruleset();
        let is_same = self.decision.footing.as_ref().is_some_and(|then| {
            (then.0, then.1) == (game, actions) && Arc::ptr_eq(&then.2, ruleset)
        });
        if !is_same {
            let footing = Some((game, actions, ruleset.clone()));
            self.decision = Decision { number: self.decision.number + 1, footing, hint_for: None };
        }
        // The live game drops a hint that it is working on whenever anybody acts.
        let state = self.live.state();
        self.decision.hint_for.take_if(|asker| !state.is_choosing(*asker) || self.live.is_paused());
        if let Some(seat) = self.decision.hint_for.filter(|_| !self.live.is_thinking()) {
            self.live.ask_for_hint_for(seat, HINTING_BOT);
        }
    }

    pub(super) fn ask_for_hint(&mut self, guest: GuestId, version: u64) -> RequestResult {
        self.offered(guest, version, 0)?;
        self.decision.hint_for = self.seat_of(guest);
        Ok(())
    }

    /// Only the pages of the seat that asked hear of it.
    pub(super) fn give_hint(&mut self, action: &Action) {
        let Some(seat) = self.decision.hint_for.take() else { return };
        let (guest, chooser) = (self.seats[seat].guest, self.live.for_chooser(seat));
        let game = chooser.as_ref().unwrap_or(&self.live);
        let legal = game.state().legal_actions();
        let Some(offer) = legal.iter().position(|it| it == action) else { return };
        let (version, reason) = (self.decision.number, &hint_reason(game, action));
        for page in self.pages.values_mut().filter(|page| Some(page.guest) == guest) {
            page.outbox.send(&Message::Hint { version, offer, reason });
        }
    }
}
