//! Switching variants, in the lobby and in mid-game alike.

use std::sync::Arc;

use tilewright::Result;
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant};

/// Switches a variant, with those that it needs or that need it.
pub(super) fn switched(
    recipe: &Recipe,
    available: &[Variant],
    source: &Source,
    on: bool,
) -> Recipe {
    let mut recipe = recipe.clone();
    switch(&mut recipe.variants, available, source, on);
    recipe
}

fn switch(chosen: &mut Vec<Source>, available: &[Variant], source: &Source, on: bool) {
    match (chosen.contains(source), on) {
        (false, true) => chosen.push(source.clone()),
        (true, false) => chosen.retain(|other| other != source),
        _ => return,
    }
    let Some(variant) = available.iter().find(|variant| variant.source == *source) else { return };
    for other in available {
        let (needy, needed) = if on { (variant, other) } else { (other, variant) };
        if needy.requires.contains(&needed.id) {
            switch(chosen, available, &other.source, on);
        }
    }
}

/// Loads a recipe, keeping only those trial values that still make sense.
///
/// A value goes if its setting went, or if the files now say something new: the later edit wins.
pub(super) fn load_keeping_trials(
    recipe: &Recipe,
    earlier: &Ruleset,
    load: impl Fn(&Recipe) -> Result<Arc<Ruleset>>,
) -> Result<Arc<Ruleset>> {
    let mut recipe = recipe.clone();
    let mut trials = std::mem::take(&mut recipe.settings);
    let written = load(&recipe)?;
    trials.retain(|key, value| {
        let both = written.tunable(key).zip(earlier.setting(key));
        let loads =
            || written.adjusted_to(&recipe.clone().with_setting(key, value.clone())).is_ok();
        both.is_none_or(|(now, then)| now.written == then.written)
            && written.setting(key).map_or_else(loads, |now| now.domain.check(value).is_ok())
    });
    if trials.is_empty() {
        return Ok(written);
    }
    recipe.settings = trials;
    written.adjusted_to(&recipe)
}
