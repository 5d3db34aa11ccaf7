//! What has happened, as a person would tell it.

use serde::Serialize;

use super::Spot;
use super::names::{told, with_names};
use super::sprites::Sprites;
use crate::game::Game;
use crate::language::words::log::{PAID, ROUTINE};
use crate::state::{Entry, Sentence};
use crate::words::{listed, signed};

/// How many of the latest actions a scene tells of.
const MOST_TOLD: usize = 40;
/// How many of them the line of news tells of.
const MOST_NEWS: usize = 3;
const MOST_AWARDS: usize = 4;

/// An action in a sentence, using only what the viewer knew then.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogLine {
    /// The number of the action, from 1, or 0 for the set-up.
    pub action: usize,
    /// Who acted; none for the set-up.
    pub seat: Option<usize>,
    /// The number of the turn, from 1.
    pub turn: usize,
    /// What they did and what it brought, such as "Birch turned up an Elf, +2".
    pub text: String,
    /// What was scored, and what the rules announced.
    pub results: Vec<String>,
    /// Where it happened, if the line is a scene's.
    pub spots: Vec<Spot>,
    /// The results in brief, without those that the table shows anyway.
    #[serde(skip)]
    highlights: Vec<String>,
}

impl LogLine {
    /// The line for an action, unless the rules leave it untold or the next line tells of it.
    pub fn new(game: &Game, action: usize, viewer: Option<usize>) -> Option<Self> {
        let (frame, account) = (game.frames().get(action)?, game.account(action, viewer)?);
        let has_results = |action: usize| {
            let journal = &game.frames()[action].journal;
            !journal.entries.is_empty() || !journal.announcements.is_empty()
        };
        let is_in_next = action != game.position()
            && game.account(action + 1, viewer).is_some_and(|next| next.tells_previous);
        if !has_results(action) && (is_in_next || action > 0 && account.sentence.is_none()) {
            return None;
        }
        let opened = Vec::from_iter(account.opened.iter().map(|sentence| told(game, sentence)));
        let subject = frame.seat.filter(|_| opened.is_empty());
        let mut announced = frame.journal.announcements.iter().peekable();
        let mut text = match (&account.sentence, frame.seat) {
            _ if !opened.is_empty() => listed(opened, "and"),
            (Some(sentence), _) => told(game, sentence),
            // An action that has no words of its own goes by the first thing that it announced,
            // and a payment by what it was for.
            (None, Some(seat)) => {
                let name = &game.players()[seat].name;
                let payment = announced.next_if(|it| it.template == PAID);
                let is_own = |it: &&Sentence| told(game, it).starts_with(name);
                let deed = announced.next_if(|it| payment.is_none() || is_own(it));
                let parts = payment.into_iter().chain(deed).map(|it| told(game, it));
                let parts = parts.map(|it| it.trim_end_matches('.').to_owned());
                let joined =
                    parts.reduce(|paid, deed| format!("{paid} and{}", &deed[name.len()..]));
                joined.unwrap_or_else(|| name.clone())
            }
            (None, None) => "The table was set".to_owned(),
        };
        let first = action - usize::from(account.tells_previous && !has_results(action - 1));
        let mut gains = gains(game, first, action, viewer);
        gains.sort_by_key(|&(seat, _)| Some(seat) != frame.seat);
        for &(seat, points) in &gains {
            text += &match Some(seat) == subject {
                true => format!(", {}", signed(points)),
                false => format!("; {} {}", game.players()[seat].name, signed(points)),
            };
        }
        // Points that are given by hand have no reason, and are in the text already.
        let awards = frame.journal.entries.iter().filter(|it| it.label != Entry::BY_HAND);
        let (mut results, mut highlights) = (Vec::new(), Vec::new());
        for entry in awards.take(MOST_AWARDS) {
            let whose = format!("{} {}", game.players()[entry.seat].name, signed(entry.points));
            results.push(format!("{whose}: {}", with_names(game, &entry.reason())));
            let is_plain = game.ruleset().categories().iter().any(|it| it.name == entry.label);
            if !(is_plain && gains.contains(&(entry.seat, entry.points))) {
                highlights.push(format!("{whose}: {}", with_names(game, &entry.label)));
            }
        }
        for sentence in announced {
            results.push(told(game, sentence));
            if !ROUTINE.contains(&sentence.template.as_str()) {
                highlights.push(told(game, sentence).trim_end_matches('.').to_owned());
            }
        }
        let (seat, turn) = (frame.seat, frame.turn);
        Some(Self { action, seat, turn, text, results, spots: Vec::new(), highlights })
    }
}

/// Each seat whose total the actions from `first` to `last` have changed, and by how much.
pub(super) fn gains(
    game: &Game,
    first: usize,
    last: usize,
    viewer: Option<usize>,
) -> Vec<(usize, i64)> {
    let totals = |action| game.account(action, viewer)?.totals.clone();
    let pairs = first.checked_sub(1).and_then(totals).zip(totals(last));
    let changes = pairs.into_iter().flat_map(|(before, after)| after.into_iter().zip(before));
    changes.map(|(after, before)| after - before).enumerate().filter(|it| it.1 != 0).collect()
}

/// The earliest action that a scene tells of.
pub(crate) fn first_told(game: &Game) -> usize {
    (game.position() + 1).saturating_sub(MOST_TOLD)
}

/// The latest lines, oldest first.
pub(super) fn latest(game: &Game, sprites: &Sprites<'_>) -> Vec<LogLine> {
    let placed = (first_told(game)..=game.position()).filter_map(|action| {
        let line = LogLine::new(game, action, sprites.viewer)?;
        Some(LogLine { spots: places(game, action, sprites), ..line })
    });
    placed.collect()
}

pub(super) fn places(game: &Game, action: usize, sprites: &Sprites<'_>) -> Vec<Spot> {
    let account = game.account(action, sprites.viewer);
    let places = account.iter().flat_map(|account| &account.places);
    let mut spots = Vec::from_iter(places.flat_map(|&object| sprites.find_laid(object)));
    spots.dedup();
    spots
}

/// What the others have done since the viewer's last move, or else that move: the latest action,
/// after any that brought points, were announced or were made by hand.
pub(super) fn news(game: &Game, viewer: Option<usize>) -> String {
    let (now, frames) = (game.position(), game.frames());
    let is_known = |&action: &usize| match viewer {
        Some(_) => frames[action].seat == viewer,
        None => frames[action].turn + game.players().len() <= game.state().turn(),
    };
    let matters = |line: &LogLine| {
        !line.highlights.is_empty()
            || frames[line.action].is_by_hand() && !game.state().has_no_rules()
            || !gains(game, line.action, line.action, viewer).is_empty()
    };
    let lines = (1..=now).rev().take(MOST_TOLD).filter_map(|it| LogLine::new(game, it, viewer));
    let lines = lines.enumerate().take_while(|(age, line)| *age == 0 || !is_known(&line.action));
    let lines = lines.filter(|(age, line)| *age == 0 || matters(line)).take(MOST_NEWS);
    let told = lines.map(|(_, line)| {
        let highlights = line.highlights.into_iter().take(MOST_AWARDS);
        highlights.fold(line.text, |text, more| format!("{text} · {more}"))
    });
    told.reduce(|later, earlier| format!("{earlier} · {later}")).unwrap_or_default()
}
