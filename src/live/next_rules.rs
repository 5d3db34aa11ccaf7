//! Rules that change once a game is finished can wait for the next game, so that its result stands.

use std::sync::Arc;

use super::LiveGame;
use super::reloading::trial_game;
use crate::Result;
use crate::game::Game;
use crate::ruleset::Ruleset;

#[derive(Default)]
pub(super) struct NextRules {
    are_put_off: bool,
    /// A game that holds the rules which wait, and has shown that they work.
    pub trial: Option<Game>,
    /// The length of a game that a change of rules has ended. Undoing that change lets it go on.
    cut_short_at: Option<usize>,
}

impl LiveGame {
    /// From now on, a finished game keeps its rules, and a change is for the game after it.
    pub(crate) fn keep_results(&mut self) {
        self.rules.next.are_put_off = true;
    }

    /// Whether the game is finished, and no change of rules will alter it.
    pub(crate) fn holds_result(&self) -> bool {
        let NextRules { are_put_off, cut_short_at, .. } = self.rules.next;
        let is_at_its_end = self.state().is_over() && !self.has_later_actions();
        are_put_off && self.is_started && is_at_its_end && cut_short_at != Some(self.length())
    }

    /// The rules under which a new game would be dealt.
    pub(crate) fn next_ruleset(&self) -> &Arc<Ruleset> {
        self.rules.next.trial.as_ref().unwrap_or(&self.game).ruleset()
    }

    /// If these rules are new, gives a game with those that the next game would have had.
    pub(super) fn keep_for_next_game(
        &mut self,
        ruleset: Arc<Ruleset>,
    ) -> Result<Option<Box<Game>>> {
        let is_new = !ruleset.is_same_as(self.next_ruleset());
        let earlier = self.rules.next.trial.replace(trial_game(ruleset)?);
        self.keep_version();
        Ok(is_new.then(|| Box::new(earlier.unwrap_or_else(|| self.game.clone()))))
    }

    pub(super) fn note_ending_by_rules(&mut self, before: &Game) {
        let was_finished = before.ends() && self.rules.next.cut_short_at.is_none();
        self.rules.next.cut_short_at = (self.game.ends() && !was_finished).then(|| self.length());
    }

    pub(super) fn take_up_next_rules(&mut self) {
        self.rules.next.cut_short_at = None;
        if let Some(trial) = self.rules.next.trial.take() {
            self.game = trial;
        }
    }
}
