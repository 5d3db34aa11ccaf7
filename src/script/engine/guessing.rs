//! Keeps each viewer's guesses at the secret variables up to date.
//!
//! After an action that used a secret variable, that action is tried in games that the viewer
//! cannot tell from the true one. The values in those that still look the same are the new guesses.

use indexmap::IndexSet;

use super::Engine;
use crate::Result;
use crate::script::context::{Listing, SecretUse};
use crate::state::{Action, Guesses, ItemId, Journal, Knowledge, State, Stream};

/// The most games that are tried for one viewer and one action.
const MOST_TRIALS: usize = 128;
/// How many are tried, at least, when chance or a hidden card may decide a secret.
const RANDOM_TRIALS: usize = 32;

/// An action as it was really played, or with none the set-up.
struct PlayedStep<'a> {
    before: &'a State,
    action: Option<&'a Action>,
    after: &'a State,
    journal: &'a Journal,
    /// Whether it may have given a secret variable a new value.
    may_write: bool,
}

impl Engine {
    /// Plays an action, or with none the set-up, in a game that has secret variables.
    pub(super) fn play_and_guess(&self, state: &mut State, action: Option<&Action>) -> Result<()> {
        let (before, outer) = (state.clone(), self.context.journal.take());
        let (has_outer, mut journal) = (outer.is_some(), outer.unwrap_or_default());
        let (awarded, announced) = (journal.entries.len(), journal.announcements.len());
        self.take_secret_use();
        let played = self.recording(&mut journal, || self.play(state, action));
        let (entries, announcements) =
            (journal.entries[awarded..].to_vec(), journal.announcements[announced..].to_vec());
        self.context.journal.replace(has_outer.then_some(journal));
        played?;

        let used = self.take_secret_use();
        let may_write = used.has_written || state.flow.was_secret;
        if may_write || used.owners != 0 {
            let journal = &Journal { entries, announcements, ..Journal::default() };
            let step = PlayedStep { before: &before, action, after: state, journal, may_write };
            let moves = self.context.moves.take();
            state.guesses = Some(before.viewers().map(|it| self.guess(&step, it)).collect());
            self.context.moves.replace(moves);
        }
        self.context.secret_use.set(used);
        Ok(())
    }

    /// What the rules have done with secret variables since this was last asked.
    pub(crate) fn take_secret_use(&self) -> SecretUse {
        self.context.secret_use.take()
    }

    fn guess(&self, step: &PlayedStep<'_>, viewer: Option<usize>) -> Guesses {
        let old = step.before.guesses_of(viewer);
        let has_met_chance = step.after.has_met_chance_since(step.before);
        if !step.may_write && (old.rows.len() == 1 || has_met_chance) {
            return old;
        }
        let (knowledge, new_id) = Knowledge::with_new_ids(step.before, viewer);
        let is_random = has_met_chance || knowledge.has_hidden_cards();
        let worlds =
            old.rows.len().max(if is_random && step.may_write { RANDOM_TRIALS } else { 1 });
        let mut is_complete = old.is_complete && !is_random;
        let mut stream = Stream::new(step.before.actions_played() as u64, "(guesses)");

        let truth = step.after.appearance(viewer, step.journal);
        let (mut rows, mut fewest_differences) = (IndexSet::new(), usize::MAX);
        for row in 0..worlds {
            let mut world = knowledge.sample_with_guess(stream.next_u64(), row);
            let mut choices = self.choices(step, viewer, &new_id, &mut world).unwrap_or_default();
            let most = (MOST_TRIALS / worlds).max(1);
            is_complete &= choices.len() <= most;
            stream.shuffle(&mut choices);
            for choice in choices.iter().take(most) {
                let (mut state, mut journal) = (world.clone(), Journal::default());
                let played =
                    self.recording(&mut journal, || self.play(&mut state, choice.as_ref()));
                // A rule that fails may be slow about it, so it is not tried again in this world.
                if played.is_err() {
                    break;
                }
                // With other dice no trial may look quite the same, so the closest ones are kept.
                let look = state.appearance(viewer, &journal);
                let differences = look.iter().zip(&truth).filter(|(a, b)| a != b).count();
                if differences < fewest_differences {
                    (rows, fewest_differences) = (IndexSet::new(), differences);
                }
                if differences == fewest_differences && state.items.len() <= step.after.items.len()
                {
                    rows.insert(state.hidden_values(viewer));
                }
            }
        }
        if rows.is_empty() {
            return Guesses { is_complete: false, ..old };
        }
        let mut old_id = new_id.clone();
        new_id.iter().zip(0..).for_each(|(&new, old)| old_id[usize::from(new)] = old);
        let mut guesses = Guesses { rows: Vec::from_iter(rows), is_complete };
        guesses.rename(&old_id);
        guesses
    }

    /// What may have been chosen in a guessed game, for all that `viewer` saw.
    fn choices(
        &self,
        step: &PlayedStep<'_>,
        viewer: Option<usize>,
        new_id: &[ItemId],
        world: &mut State,
    ) -> Result<Vec<Option<Action>>> {
        let Some((action, actor)) = step.action.zip(step.before.seat_to_act()) else {
            return Ok(vec![None]);
        };
        // Which actions are legal can depend on the secrets.
        self.on(world, |context| context.advance(Listing::All))?;
        self.give_floor(world, actor)?;
        let (mut seen, mut choices) = (action.clone(), world.legal_actions().to_vec());
        seen.target.rename(new_id);
        if step.after.flow.was_secret && viewer != Some(actor) {
            let (rules, is_sealed) = (&self.context.program()?.actions, world.flow.is_together);
            choices.retain(|other| is_sealed || rules[usize::from(other.rule)].is_secret);
        } else if step.before.sees_choice(viewer, action) {
            choices = Vec::from_iter(self.check_legal(world, &seen).map(|()| seen));
        } else {
            choices.retain(|other| other.rule == action.rule);
        }
        Ok(choices.into_iter().map(Some).collect())
    }
}
