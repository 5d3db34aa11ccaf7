//! Brings a copy of a game up to date, at a cost that depends only on what has changed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Note, Player};
use crate::Result;
use crate::game::Save;
use crate::game::log::{Log, Tail};
use crate::game::luck::Luck;
use crate::game::replay::{Chance, play_step};

/// What has changed in a game since it was saved. Its rules have not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Update {
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Tail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_next: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Vec<Player>>,
    /// Only the new ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

impl Update {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it would take any action from a save.
    pub fn drops_actions_of(&self, save: &Save) -> bool {
        self.log.as_ref().is_some_and(|tail| tail.after < save.actions())
    }
}

impl Save {
    pub(crate) fn apply(&mut self, update: Update) {
        let Update { log, shown, draw_next, players, notes } = update;
        log.into_iter().for_each(|tail| self.log.splice(tail));
        self.shown = shown.unwrap_or(self.shown);
        draw_next.into_iter().for_each(|kinds| self.log.draw_next = kinds);
        players.into_iter().for_each(|players| self.players = players);
        self.notes.extend(notes);
    }

    /// Becomes the save of `game`. That is quick if this is an earlier save of the same game.
    pub(crate) fn follow(&mut self, game: &Game) {
        match game.update_since(self) {
            Some(update) => self.apply(update),
            None => *self = game.save(),
        }
    }
}

impl Game {
    /// What turns an earlier save of this very game into today's, unless the rules have changed.
    pub(crate) fn update_since(&self, earlier: &Save) -> Option<Update> {
        fn if_changed<T: Clone + PartialEq>(now: &T, then: &T) -> Option<T> {
            (now != then).then(|| now.clone())
        }
        if !Arc::ptr_eq(&self.saved_rules, &earlier.rules) || self.seed != earlier.seed {
            return None;
        }
        let log = self.saved_log();
        let shared = log.shared_with(&earlier.log)?;
        let is_same = shared == log.actions.len() && shared == earlier.actions();
        Some(Update {
            log: (!is_same).then(|| log.tail(shared)),
            shown: if_changed(&self.wanted, &earlier.shown),
            draw_next: if_changed(&self.log.draw_next, &earlier.log.draw_next),
            players: if_changed(&self.players, &earlier.players),
            notes: self.notes.strip_prefix(&earlier.notes[..])?.to_vec(),
        })
    }

    /// Becomes the game of a save, under the present rules. That is quick if the save only adds
    /// actions to this game.
    pub(crate) fn follow(&mut self, later: &Save) -> Result<()> {
        let has_gone_on = self.as_played.is_none()
            && (self.seed, self.players.len()) == (later.seed, later.players.len())
            && later.log.shared_with(&self.log) == Some(self.length());
        if !(has_gone_on && self.extend(later.log.tail(self.length()))) {
            *self = Self::open_under(later, self.ruleset().clone())?;
        }
        self.players.clone_from(&later.players);
        self.notes.clone_from(&later.notes);
        self.go_to(later.shown);
        Ok(())
    }

    /// Plays more actions for as long as each goes as it did before, and says whether all did.
    fn extend(&mut self, tail: Tail) -> bool {
        let (mut more, layout) = (Log::default(), self.state().layout.clone());
        self.go_to(tail.after);
        more.splice(tail);
        let mut chance = Chance::new(more.outcomes(&layout));
        !self.has_later_actions()
            && more.actions.into_iter().all(|step| {
                match play_step(&self.engine, self.state(), &step, Some(&step.luck), &mut chance) {
                    Ok((frame, after)) if Luck::of(&frame.journal, &layout) == step.luck => {
                        self.log.record(&frame.journal, &layout);
                        self.log.actions.push(step);
                        self.timeline.push(frame, after);
                        true
                    }
                    _ => false,
                }
            })
    }
}
