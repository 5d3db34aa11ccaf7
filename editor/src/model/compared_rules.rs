//! The rules that the lab can compare.

use std::sync::Arc;

use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::versions::Version;
use tilewright::{Problem, Result};

use super::session::Services;
use super::variants::switched;
use super::{GameEntry, Session};

/// One side of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub enum ComparedRules {
    /// The rules in play.
    Table,
    /// Those before the last change.
    Before,
    /// A kept version, by its number.
    Version(u32),
    /// The files of any game and mods, as they are now.
    Files(Recipe),
}

impl Session {
    /// Lists all that can be compared, each with its name. The likeliest base comes first.
    pub(super) fn list_contenders(&mut self, services: &Services) {
        let (recipe, history) = (self.recipe(), &self.history);
        let written = recipe.as_written();
        let version = |it: &Version| {
            (format!("{}, {}", it.title(), it.when()), ComparedRules::Version(it.number))
        };
        let switch = |source, on| {
            let name = format!("{} {}", if on { "With" } else { "Without" }, self.mod_name(source));
            (name, ComparedRules::Files(switched(&written, &self.available, source, on)))
        };
        let named = history.last_named().filter(|it| !it.holds(self.game.ruleset()));
        let mut all = Vec::from_iter(named.map(version));
        all.extend(recipe.variants.iter().rev().map(|source| switch(source, false)));
        if recipe != written {
            all.push((
                "Without the trial values".to_owned(),
                ComparedRules::Files(written.clone()),
            ));
        }
        if self.experiments.earlier.is_some() {
            all.push(("The rules before the last change".to_owned(), ComparedRules::Before));
        }
        let is_chosen = |it: &&Version| {
            self.experiments.chosen.contains(&Some(ComparedRules::Version(it.number)))
        };
        let old = history
            .versions
            .iter()
            .filter(is_chosen)
            .filter(|old| history.notable().all(|it| it != *old));
        all.extend(history.notable().chain(old).filter(|it| Some(*it) != named).map(version));
        all.push(("The rules on the table".to_owned(), ComparedRules::Table));
        let off = self.available.iter().filter(|it| !recipe.variants.contains(&it.source));
        all.extend(off.map(|variant| switch(&variant.source, true)));
        for GameEntry { source, ruleset, whose, .. } in services.home.games(std::iter::empty()) {
            if let Some(ruleset) = ruleset.filter(|_| source != recipe.ruleset) {
                let name = format!("{} ({})", ruleset.name(), whose.to_lowercase());
                all.push((name, ComparedRules::Files(ruleset.recipe().as_written())));
            }
        }
        let lab = &mut self.experiments;
        for side in &mut lab.chosen {
            side.take_if(|chosen| all.iter().all(|(_, it)| it != chosen));
        }
        lab.contenders = all;
    }

    pub(super) fn rules_of(&self, contender: &ComparedRules) -> Result<Arc<Ruleset>> {
        match contender {
            ComparedRules::Table => Ok(self.game.ruleset().clone()),
            ComparedRules::Before => self
                .experiments
                .earlier
                .clone()
                .ok_or_else(|| Problem::new("no rule has changed yet")),
            ComparedRules::Version(number) => self.history.ruleset(*number),
            ComparedRules::Files(recipe) => Ruleset::load(recipe),
        }
    }
}
