//! The round, and what will end the game.

use crate::ruleset::Ruleset;
use crate::ruleset::caption::plain_text;
use crate::state::State;
use crate::words::figure;

/// A longer sentence of a rulebook would not fit above the table.
const LONGEST_QUOTE: usize = 160;

pub(super) fn progress(state: &State) -> String {
    let rules = state.ruleset();
    let (last, cause) = rules.ending_in_brief().unwrap_or_default();
    let ending = match &state.flow.effects.ending {
        _ if state.is_over() => Some("The game is over.".to_owned()),
        Some((how_soon, ..)) => Some(format!("The game ends {}.", how_soon.english())),
        None if rules.ends.is_some() => rules.ends.clone(),
        None => match (last, cause) {
            (Some(_), cause) => cause.map(|it| format!("It ends sooner when {it}.")),
            (None, Some(cause)) => Some(format!("The game ends when {cause}.")),
            (None, None) => quoted_ending(rules).or_else(|| Some(unstated_ending(state))),
        },
    };
    let round = match last {
        Some(last) => format!("Round {} of {}", state.round(), figure(last)),
        None if is_one_turn_for_all(rules) => format!("Turn {}", state.turn()),
        None => format!("Round {}", state.round()),
    };
    ending.into_iter().fold(round, |round, ending| format!("{round} · {ending}"))
}

/// Where all choose at once in each turn, and rounds have no rules, players count the turns.
fn is_one_turn_for_all(rules: &Ruleset) -> bool {
    let effects = &rules.effects;
    let mut together = effects.questions.iter().filter(|it| it.at_once.is_some());
    effects.course.keys.as_ref().is_some_and(|keys| !keys.round.is_given())
        && together.any(|it| effects.all[effects.code[it.asked_at].effect].moment.is_routine())
}

/// What the designer has written elsewhere: about a setting, or in the rulebook.
fn quoted_ending(rules: &Ruleset) -> Option<String> {
    let is_about_it = |text: &str| text.len() <= LONGEST_QUOTE && text.contains("game ends");
    let setting = rules.settings().find(|it| it.value.is_number() && is_about_it(&it.about));
    let setting =
        setting.map(|it| format!("{}: {}.", it.about.trim_end_matches('.'), plain_text(&it.value)));
    setting.or_else(|| {
        let lines = rules.chapters.iter().rev().filter_map(|it| it.text()).flat_map(str::lines);
        let mut sentences = lines.flat_map(|line| line.split_inclusive(". ")).map(str::trim);
        // One with a gap or a link in it could not be shown as it is written.
        let is_whole = |it: &str| {
            it.starts_with(char::is_uppercase) && it.ends_with('.') && !it.contains(['{', '['])
        };
        sentences.find(|it| is_about_it(it) && is_whole(it)).map(|it| it.replace('*', ""))
    })
}

fn unstated_ending(state: &State) -> String {
    match state.has_no_rules() {
        true => "The game ends when the players say so.".to_owned(),
        false => "The game’s script decides when it ends.".to_owned(),
    }
}
