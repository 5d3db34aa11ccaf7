//! Carries the game on under changed rules.

use std::sync::{Arc, mpsc};

use super::{Event, Table};
use crate::files::Watcher;
use crate::game::{Game, Player};
use crate::host::wire::{Line, LineKind};
use crate::ruleset::{Recipe, Ruleset};
use crate::view::{Scene, ScoreSheet};
use crate::{Problem, Result};

const REASONS_TOLD: usize = 4;

impl Table {
    pub(super) fn follow(&mut self, recipe: Recipe) {
        if recipe.paths() != self.recipe.paths() {
            match watch(&recipe, &self.events) {
                Ok(watcher) => self.watcher = watcher,
                Err(problem) => self.report(problem),
            }
        }
        self.recipe = recipe;
    }

    /// Guests hear nothing of rules that do not work.
    pub(super) fn reload(&mut self) {
        let problem = Ruleset::load(&self.recipe).and_then(|ruleset| self.adopt(ruleset)).err();
        if let Some(new) = problem.as_ref().filter(|_| problem != self.load_problem) {
            self.tell_hosts(new);
        }
        self.load_problem = problem;
    }

    fn adopt(&mut self, ruleset: Arc<Ruleset>) -> Result<()> {
        // Other files, such as the save, may lie in the same folder.
        if ruleset.is_same_as(&self.ruleset) {
            return Ok(());
        }
        try_out(&ruleset)?;
        let mut text = "The rules have changed.".to_owned();
        if let Some(before) = &self.game {
            let after = before.reload(ruleset.clone())?;
            Scene::new(&after, after.state().seat_to_act(), 1.0)?;
            text += &score_changes(before, &after)?;
            self.game = Some(after);
        }
        (self.ruleset, self.play_problem, self.is_paused) = (ruleset, None, false);
        self.game_changed();
        self.post(Line { kind: LineKind::Rules, author: None, text });
        self.pause_if_stopped();
        Ok(())
    }

    /// Playing on would drop the actions behind a stop, so nobody does until that is asked for.
    pub(super) fn pause_if_stopped(&mut self) {
        let Some(stop) = self.game.as_ref().and_then(Game::stopped).cloned() else { return };
        self.is_paused = true;
        self.announce(format!(
            "These rules do not allow move {}, so the game is paused before it. \
             Wait for the designer, or type /start to play on from here.",
            stop.action
        ));
        self.report(stop.reason.during(format_args!("move {}", stop.action)));
    }

    pub(super) fn report(&mut self, problem: Problem) {
        if self.play_problem.as_ref() != Some(&problem) {
            self.tell_hosts(&problem);
            self.play_problem = Some(problem);
        }
    }
}

pub(super) fn watch(recipe: &Recipe, events: &mpsc::Sender<Event>) -> Result<Option<Watcher>> {
    let (paths, events) = (recipe.paths(), events.clone());
    let start = || Watcher::new(&paths, move || _ = events.send(Event::FilesChanged));
    (!paths.is_empty()).then(start).transpose()
}

/// Finds out whether the Lua loads and can set a game up.
pub(super) fn try_out(ruleset: &Arc<Ruleset>) -> Result<()> {
    let players = vec![Player::person(""); *ruleset.players().start()];
    Game::new(ruleset.clone(), players, 0).map(drop)
}

/// Everybody reads this, so it is made from what a watcher knows.
fn score_changes(before: &Game, after: &Game) -> Result<String> {
    let new = ScoreSheet::new(after, None)?;
    // The change may be the mending of the very rule that gave the scores.
    let Ok(old) = ScoreSheet::new(before, None) else { return Ok(String::new()) };
    let differences = new.differences(&old);
    if differences.is_empty() {
        return Ok(" The scores are the same.".to_owned());
    }
    let line = |(seat, player): (usize, &Player)| {
        let own = Vec::from_iter(differences.iter().filter(|difference| difference.seat == seat));
        let told = own.iter().take(REASONS_TOLD);
        let told = told.map(|each| format!("{} {:+}", each.label, each.after - each.before));
        let more = (own.len() > REASONS_TOLD).then(|| "…".to_owned());
        let why = Vec::from_iter(told.chain(more)).join("; ");
        let totals = format!("\n{}: {} → {}", player.name, old.total(seat), new.total(seat));
        if why.is_empty() { totals } else { format!("{totals} ({why})") }
    };
    Ok(after.players().iter().enumerate().map(line).collect())
}
