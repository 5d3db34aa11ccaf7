//! Takes back the last thing that the designer did: a move, or a change to the rules.
//!
//! However the rules change, their files are kept as a version. Undo writes the one before.

use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::versions::{self, Version, Versions};
use tilewright::{Result, rulebook};

use super::session::Services;
use super::{RulesCommand, Session, Tab};

/// The changes that were made to the rules since the game was opened.
#[derive(Default)]
pub(super) struct UndoStack {
    /// The rules in play, unless they are not the files' or could not be kept.
    now: Option<KeptRules>,
    done: Vec<UndoEntry>,
    undone: Vec<UndoEntry>,
}

/// Rules that can be had again.
#[derive(Clone)]
struct KeptRules {
    versions: Versions,
    version: Version,
    /// With the values that were being tried.
    recipe: Recipe,
}

struct UndoEntry {
    /// The rules that taking it leads to.
    to: KeptRules,
    /// How many actions were on the table when the change was made.
    position: usize,
}

impl KeptRules {
    /// The one setting in which other rules differ from these, if that is all.
    fn only_difference<'a>(&'a self, other: &'a Self) -> Option<&'a String> {
        let [ours, theirs] = [self, other].map(|it| &it.recipe.settings);
        let mut keys =
            ours.keys().chain(theirs.keys()).filter(|it| ours.get(*it) != theirs.get(*it));
        let first = keys.next().filter(|_| self.version.number == other.version.number)?;
        keys.all(|key| key == first).then_some(first)
    }
}

impl UndoStack {
    /// Hears that the rules in play are now kept as this version, which is no change to undo.
    pub fn rename(&mut self, version: Version) {
        self.now.iter_mut().for_each(|now| now.version = version.clone());
    }

    /// Forgets the changes so far, which may lead to files that are gone.
    pub fn forget(&mut self) {
        (self.done, self.undone) = Default::default();
    }

    fn record(&mut self, new: KeptRules, position: usize) {
        let Some(old) = self.now.replace(new.clone()) else { return };
        // A game that has moved to its own copy plays as it did.
        let is_same = old.recipe == new.recipe && old.version.number == new.version.number;
        if is_same || old.versions != new.versions {
            return;
        }
        self.undone.clear();
        // All the steps of one slider are one.
        let key = old.only_difference(&new);
        let goes_on =
            |last: &UndoEntry| last.position == position && last.to.only_difference(&old) == key;
        if key.is_none() || !self.done.last().is_some_and(goes_on) {
            self.done.push(UndoEntry { to: old, position });
        }
    }
}

impl Session {
    /// Keeps the rules in play as a version, and as a step that can be undone.
    pub(super) fn keep_rules(&mut self, services: &Services) -> Result<()> {
        let kept = self.kept(services);
        match &kept {
            Ok(Some(new)) => self.steps.record(new.clone(), self.game.position()),
            _ => self.steps = UndoStack::default(),
        }
        kept.map(drop)
    }

    fn kept(&self, services: &Services) -> Result<Option<KeptRules>> {
        if self.has_rules_of_save() {
            return Ok(None);
        }
        let versions = self.versions(services);
        let version = versions.keep_as_written(self.game.ruleset())?;
        Ok(Some(KeptRules { versions, version, recipe: self.recipe() }))
    }

    pub(crate) fn can_undo(&self) -> bool {
        let has_change = !self.steps.done.is_empty() || self.broken().is_some();
        self.builder.is_none() && (has_change || self.move_to_undo().is_some())
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.builder.is_none() && (!self.steps.undone.is_empty() || self.move_to_redo().is_some())
    }

    /// Away from the table, a move would be taken back unseen.
    fn move_to_undo(&self) -> Option<usize> {
        self.undo_target().filter(|_| self.tab == Tab::Table)
    }

    fn move_to_redo(&self) -> Option<usize> {
        self.redo_target().filter(|_| self.tab == Tab::Table)
    }

    pub(super) fn undo(&mut self, services: &mut Services) -> Result<()> {
        if self.builder.is_some() {
            return Ok(());
        }
        self.save_code(services)?;
        if self.restore_last_good(services)? {
            return Ok(());
        }
        self.catch_up_with_files(services)?;
        let target = self.move_to_undo();
        let has_people = self.game.players().iter().any(|player| player.bot.is_none());
        let is_later =
            |step: &&UndoEntry| !has_people || target.is_none_or(|it| step.position > it);
        let Some(step) = self.steps.done.last().filter(is_later) else {
            return self.go_to(target, services);
        };
        let back = self.take(step.to.clone(), step.position, "Undone", services)?;
        self.steps.done.pop();
        self.steps.undone.extend(back);
        Ok(())
    }

    /// Writes the rules in play over files that are broken, and says whether there were any.
    pub(super) fn restore_last_good(&mut self, services: &mut Services) -> Result<bool> {
        let rules = self.game.ruleset().clone();
        let is_broken = self.broken().is_some() && !self.has_rules_of_save();
        if !is_broken || !versions::revert(&rules, &rules)? {
            return Ok(false);
        }
        services.say("The last good rules are back. What was broken is in a .bak file.");
        self.reload(services).map(|()| true)
    }

    pub(super) fn redo(&mut self, services: &mut Services) -> Result<()> {
        if self.builder.is_some() {
            return Ok(());
        }
        self.save_code(services)?;
        self.catch_up_with_files(services)?;
        let target = self.move_to_redo();
        let is_next = |step: &&UndoEntry| {
            target.is_none_or(|it| step.position < it || step.position <= self.game.position())
        };
        let Some(step) = self.steps.undone.last().filter(is_next) else {
            return self.go_to(target, services);
        };
        let back = self.take(step.to.clone(), step.position, "Done again", services)?;
        self.steps.undone.pop();
        self.steps.done.extend(back);
        Ok(())
    }

    /// A file that was saved a moment ago is the last thing that was done.
    fn catch_up_with_files(&mut self, services: &mut Services) -> Result<()> {
        match self.steps.done.len() + self.steps.undone.len() {
            0 => Ok(()),
            _ => self.reload(services),
        }
    }

    /// Goes to other rules, and gives the step that leads back.
    fn take(
        &mut self,
        to: KeptRules,
        position: usize,
        verb: &str,
        services: &mut Services,
    ) -> Result<Option<UndoEntry>> {
        let in_play = self.game.ruleset().clone();
        versions::revert(&in_play, &*to.versions.ruleset(&to.version)?)?;
        let ruleset = Ruleset::load(&to.recipe.with_ruleset(self.recipe().ruleset))?;
        let changes = rulebook::changes(&in_play, &ruleset);
        self.replay_under(ruleset, verb.to_owned(), None)?;
        let back = self.steps.now.take().map(|to| UndoEntry { to, position });
        self.adopt(services)?;
        services.say(format!("{verb}. {}", changes.first().map_or("", String::as_str)));
        services.mailbox.post(RulesCommand::Reload);
        Ok(back)
    }
}
