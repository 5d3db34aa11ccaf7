//! The natives behind the global `scoring`. Argument 0 is a pattern's index, where they need one.

use super::{ApiMember, Call, query};
use crate::language::pattern::{Axis, Classes, Each, Likeness, Look};
use crate::language::words::Words;
use crate::scoring::{Match, Subject};
use crate::script::context::Mode;
use crate::script::vm::Datum;
use crate::state::{Object, Region, Seat};
use crate::{Problem, Result};

const fn awarding(name: &'static str, run: fn(&Call<'_>) -> Result<()>) -> ApiMember {
    ApiMember { name, needs: Some(Mode::Score), run }
}

pub(super) const SCORING: &[ApiMember] = &[
    query("value", |call| {
        give_number(call, |scorer, pattern, it| scorer.written_value(pattern, it))
    }),
    query("lacking", |call| {
        let patterns = &call.context.ruleset().patterns;
        give_number(call, |scorer, pattern, it| scorer.lacking(&patterns.named[pattern].part, it))
    }),
    query("points", |call| {
        let each = each(call)?;
        give_number(call, |scorer, _, it| {
            each.map_or(Ok(0.0), |each| scorer.value(&each.points, it))
        })
    }),
    query("matches", |call| {
        let (Some(each), (subject, seat)) = (each(call)?, subject(call)?) else {
            return call.give_list([]);
        };
        let pattern = Some(pattern(call)?);
        give_matches(
            call,
            &call.context.scorer(seat, |it| it.matches(each, subject.subject(), pattern))?,
        )
    }),
    query("text", |call| {
        let ruleset = call.context.ruleset();
        call.give(Datum::Text(
            &Words::new(ruleset).pattern(&ruleset.patterns.named[pattern(call)?]),
        ))
    }),
    awarding("award", |call| call.context.award_pattern(pattern(call)?, call.player(2)?)),
    awarding("award_match", |call| {
        let it = call.context.read_match(call.slot(3))?;
        call.context.award_match(pattern(call)?, call.player(2)?, it.subject(), true)
    }),
    awarding("award_all", |call| {
        if call.context.mode.get() == Mode::Score && !call.context.program()?.steps.rules_award {
            return Err(twice("award", "after rules.score"));
        }
        call.context.award_all()
    }),
    awarding("award_player", |call| call.context.award_player(call.player(2)?)),
    awarding("award_region", |call| {
        if !call.context.program()?.steps.rules_award_regions {
            return Err(twice("award_region", "when a region is due"));
        }
        call.context.award_region(region(call, 2)?)
    }),
    query("worth", |call| {
        let (region, seat) = (region(call, 1)?, call.state().flow.seat);
        let patterns = &call.context.program()?.steps.totals.of_regions[usize::from(region.rule)];
        let (points, sum) = call.context.scorer(seat, |scorer| scorer.worth(patterns, region))?;
        call.give_number(points).and_then(|()| call.give(Datum::Text(&sum)))
    }),
    query("holders", |call| {
        let region = region(call, 1)?;
        let seats = call.context.scorer(0, |scorer| scorer.written_holders(region))?;
        let players = 0..call.context.layout.players as Seat;
        call.give_list(players.filter(|seat| seats >> seat & 1 == 1).map(Object::Player))
    }),
    query("link", |call| {
        let patterns = &call.context.ruleset().patterns;
        let link = patterns.links[usize::from(Classes::kind(call.kind(1)?.into()))];
        let kind = link.and_then(|link| patterns.classes.as_kind(link));
        call.give(kind.map_or(Datum::Switch(false), |it| {
            Datum::Text(call.context.layout.kind_key(it as u16))
        }))
    }),
    query("card_lacking", |call| {
        let (seat, kind, context) = (call.player(1)?, call.kind(2)?, call.context);
        let masks = context.program()?.steps.totals.masks.as_ref();
        let compiled = masks.and_then(|masks| masks.lacking(&call.state(), seat, kind));
        let lacking = compiled.map_or_else(|| context.scorer(seat, |it| it.lacking_for(kind)), Ok);
        call.give(Datum::Number(lacking?))
    }),
    query("groups", |call| search(call, Look::Group { linked: false }, Likeness::Same)),
    query("lines", |call| {
        search(
            call,
            Look::Line { axes: vec![Axis::Rows, Axis::Columns], split: false },
            Likeness::Mixed,
        )
    }),
];

fn twice(step: &str, when: &str) -> Problem {
    Problem::new(format!("the runtime calls scoring.{step} {when}, so this would score twice"))
        .with_help(format!("to call it yourself, make it a rule: rules.name = scoring.{step}"))
}

fn pattern(call: &Call<'_>) -> Result<usize> {
    Ok(call.whole(0, 0..=call.context.ruleset().patterns.named.len() as i64 - 1)? as usize)
}

/// What a pattern looks for, unless a mod has removed it.
fn each<'a>(call: &Call<'a>) -> Result<Option<&'a Each>> {
    let it = &call.context.ruleset().patterns.named[pattern(call)?];
    let wrong =
        || Problem::new(format!("the pattern \"{}\" has no each, and so no matches", it.name));
    it.node.as_ref().map(|_| it.part.each().ok_or_else(wrong)).transpose()
}

/// Argument 1, and the player for whom it is judged: argument 2, its owner, or whose turn it is.
fn subject(call: &Call<'_>) -> Result<(Match, Seat)> {
    let (context, state) = (call.context, call.state());
    let owner = match context.mirror.object(call.slot(1)) {
        Some(Object::Player(seat)) => Some(seat),
        Some(Object::Item(item)) => state.item(item).owner,
        Some(Object::Place(place) | Object::Cell(place, _)) => context.layout.owner(place),
        _ => None,
    };
    let seat = call.optional(2, Call::player)?.or(owner).unwrap_or(state.flow.seat);
    Ok((context.read_match(call.slot(1))?, seat))
}

fn region(call: &Call<'_>, position: usize) -> Result<Region> {
    match Match::of(&call.state(), call.object(position, "a region")?) {
        Match::Region(region) => Ok(region),
        _ => Err(call.wrong(position, "a region")),
    }
}

fn give_number(
    call: &Call<'_>,
    work: impl FnOnce(&crate::scoring::Scorer<'_>, usize, Subject<'_>) -> Result<f64>,
) -> Result<()> {
    let (pattern, (subject, seat)) = (pattern(call)?, subject(call)?);
    call.give(Datum::Number(call.context.scorer(seat, |it| work(it, pattern, subject.subject()))?))
}

/// Lists of cards are given as one list with the game after each, and then the game as that mark.
fn give_matches(call: &Call<'_>, matches: &[Match]) -> Result<()> {
    let stop = matches!(matches.first(), Some(Match::Many(_))).then_some(Object::Game);
    let state = call.state();
    call.give_list(
        matches.iter().flat_map(|it| it.subject().objects(&state).into_iter().chain(stop)),
    )?;
    call.give_object(stop)
}

fn search(call: &Call<'_>, look: Look, usual: Likeness) -> Result<()> {
    let Object::Place(place) = call.object(1, "a grid, pile or the board")? else {
        return Err(call.wrong(1, "a grid, pile or the board"));
    };
    let mut ids = Vec::from_iter(call.slot(2).text().map(str::to_owned));
    let wrong = || call.wrong(2, "the id of a kind or set, or a list of them");
    call.slot(2)
        .for_each_item(|id| id.text().map(|id| ids.push(id.to_owned())).ok_or_else(wrong))?;
    if ids.is_empty() && call.slot(2).is_true() {
        return Err(wrong());
    }
    let likeness = match call.optional(3, Call::text)? {
        None => usual,
        Some("same") => Likeness::Same,
        Some("mixed") => Likeness::Mixed,
        Some(other) => return Err(Problem::unknown("choice", other, ["same", "mixed"])),
    };
    let each = Each::searching(call.context.ruleset(), look, &ids, likeness)?;
    let cells = Match::of(&call.state(), Object::Place(place));
    give_matches(call, &call.context.scorer(0, |it| it.matches(&each, cells.subject(), None))?)
}
