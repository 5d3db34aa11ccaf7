//! The members of `game`: the flow of turns, points, and chance.

use super::{ApiMember, Call, change, field, query};
use crate::language::effect::{Effect, Moment};
use crate::script::context::Listing;
use crate::script::context::{IdList, Mode};
use crate::script::fault::not_a_list;
use crate::script::vm::Datum;
use crate::state::{Entry, Object, Seat, Sentence, Stage, Value};
use crate::{Problem, Result, limits};

pub(super) const GAME: &[ApiMember] = &[
    field("player", |call| call.give_object(Some(Object::Player(call.state().flow.seat)))),
    field("turn", |call| call.give_number(call.state().turn())),
    field("over", |call| call.give(Datum::Switch(call.state().is_over()))),
    change("go", go),
    change("next_turn", next_turn),
    change("interrupt", interrupt),
    change("start_effect", start_effect),
    change("finish", finish),
    ApiMember { name: "award", needs: Some(Mode::Score), run: award },
    query("points", points),
    query("total", |call| {
        let (seat, category) = (usize::from(call.player(1)?), call.optional(2, category)?);
        let points = &call.context.final_points()?[seat];
        call.give_number(category.map_or_else(|| points.iter().sum(), |category| points[category]))
    }),
    change("announce", announce),
    change("create", create),
    change("gather", |call| {
        call.change(|state| {
            state.gather();
            Ok(())
        })
    }),
    change("roll", roll),
    ApiMember { name: "play", needs: Some(Mode::Arrange), run: play },
];

fn stage(call: &Call<'_>, seat: Seat) -> Result<Stage> {
    Ok(Stage { phase: call.id(1, IdList::Phases)? as u16, seat, entered: false })
}

fn go(call: &Call<'_>) -> Result<()> {
    let stage = stage(call, call.state().flow.seat)?;
    call.context.state.borrow_mut().flow.main = Some(stage);
    Ok(())
}

fn next_turn(call: &Call<'_>) -> Result<()> {
    let following = (call.state().flow.seat + 1) % call.context.layout.players as Seat;
    let stage = stage(call, call.optional(2, Call::player)?.unwrap_or(following))?;
    call.context.state.borrow_mut().flow.next_turn(stage);
    Ok(())
}

fn interrupt(call: &Call<'_>) -> Result<()> {
    let seat = call.optional(2, Call::player)?.unwrap_or(call.state().flow.seat);
    let stage = stage(call, seat)?;
    let waiting = &mut call.context.state.borrow_mut().flow.interruptions;
    if waiting.len() >= limits::PHASE_CHANGES {
        return Err(Problem::new(format!(
            "this is over the limit of {} waiting phases",
            limits::PHASE_CHANGES
        )));
    }
    // Under those that this rule asked for before, but over all that were already waiting.
    waiting.insert(call.context.interruption_slot.get().min(waiting.len()), stage);
    Ok(())
}

fn start_effect(call: &Call<'_>) -> Result<()> {
    let (id, effects) = (call.text(1)?, &call.context.ruleset().effects.all);
    let can_start =
        |effect: &&Effect| !matches!(effect.moment, Moment::During(_) | Moment::Forbids(_));
    let unknown =
        || Problem::unknown("effect", id, effects.iter().filter(can_start).map(|it| &it.id));
    let index = effects.iter().position(|it| it.id == id && can_start(&it)).ok_or_else(unknown)?;
    let seat = call.optional(2, Call::player)?.unwrap_or(call.state().flow.seat);
    call.context.start_effect(index, call.context.read(call.slot(3))?, seat).map(drop)
}

fn finish(call: &Call<'_>) -> Result<()> {
    let winners = call.optional(1, |call, position| {
        let slot = call.slot(position);
        if slot.is_table() && !slot.is_list() && call.context.mirror.object(slot).is_none() {
            return Err(not_a_list("the winners"));
        }
        call.objects(position)?.into_iter().try_fold(0, |seats, winner| match winner {
            Object::Player(seat) => Ok(seats | 1 << seat),
            _ => Err(call.wrong(position, "a list of players")),
        })
    })?;
    let flow = &mut call.context.state.borrow_mut().flow;
    (flow.over, flow.winners) = (true, winners);
    Ok(())
}

fn category(call: &Call<'_>, position: usize) -> Result<usize> {
    call.id(position, IdList::Categories)
}

fn award(call: &Call<'_>) -> Result<()> {
    let (seat, category) = (usize::from(call.player(1)?), category(call, 2)?);
    let points =
        call.optional(3, |call, position| call.whole(position, -limits::POINTS..=limits::POINTS))?;
    let Some(points) = points.filter(|&points| points != 0) else { return Ok(()) };
    call.context.state.borrow_mut().add_points(seat, category, points)?;
    if call.context.journal.borrow().is_none() {
        return call.context.record(|_| ());
    }
    let (involved, (location, rule)) = (call.objects(4)?, call.caller());
    let category = &call.context.ruleset().categories()[category];
    let label = call.optional(5, |call, position| call.sentence(position, &involved))?;
    let state = call.state();
    let label = label.unwrap_or_else(|| match &involved[..] {
        [] => category.name.clone(),
        things => {
            let names =
                things.iter().take(8).map(|&thing| state.describe(&Value::Object(thing), None));
            names.collect::<Vec<_>>().join(", ")
        }
    });
    let action = (call.context.mode.get() > Mode::Score).then(|| state.actions_played());
    let entry = Entry::plain(seat, category.id.clone(), points, label);
    let entry = Entry { rule, location, action, involved, ..entry };
    call.context.record(|journal| journal.entries.push(entry))
}

fn points(call: &Call<'_>) -> Result<()> {
    let (seat, category) = (usize::from(call.player(1)?), call.optional(2, category)?);
    let state = call.state();
    let points = state.points_of(seat);
    call.give_number(category.map_or_else(|| points.iter().sum(), |category| points[category]))
}

fn announce(call: &Call<'_>) -> Result<()> {
    if call.context.journal.borrow().is_none() {
        return call.text(1).and_then(|_| call.context.record(|_| ()));
    }
    let values = call.values_after(1)?;
    let sentence = Sentence::announced(&call.state(), call.text(1)?, values);
    call.context.record(|journal| journal.announcements.push(sentence))
}

fn create(call: &Call<'_>) -> Result<()> {
    let (kind, destination) = (call.kind(1)?, call.destination(2)?);
    let item = call.context.state.borrow_mut().create(kind)?;
    call.touch(item, |state| state.move_item(item, destination))?;
    call.give_object(Some(Object::Item(item)))
}

fn roll(call: &Call<'_>) -> Result<()> {
    let sides = call.whole(1, 1..=limits::POINTS)? as usize;
    let context = call.context;
    let rolled = context.state.borrow_mut().roll(sides, context.journal.borrow_mut().as_mut())?;
    context.record(|_| ())?;
    call.give_number(rolled)
}

/// Plays an action through the real rules, or returns the reason that it is not legal.
fn play(call: &Call<'_>) -> Result<()> {
    let context = call.context;
    let (name, target) = (call.text(1)?, context.read(call.slot(2))?);
    context.advance(Listing::All)?;
    let key = call.state().target_key(&target);
    match context.find_action(name, key.as_deref())? {
        Ok(action) => context.perform(&action, Listing::All),
        Err(refusal) => call.give(Datum::Text(refusal.message())),
    }
}
