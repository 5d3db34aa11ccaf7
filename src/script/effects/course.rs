//! Leads from one turn to the next: through the ends of turns and rounds, the order of play, and
//! the ending. It does so for turns of steps and of Lua alike.

use super::moments::unbegun;
use super::run::Doer;
use crate::Result;
use crate::language::effect::{CoursePart, Happening, IT};
use crate::language::pattern::Part;
use crate::language::syntax::HowSoon;
use crate::language::words::log;
use crate::scoring::Subject;
use crate::script::context::Context;
use crate::state::{Pending, Rota, Seat, Stage, TurnProgress, TurnStage, Value};

impl Context {
    /// Has some steps of the course, or of a phase, run before all else.
    pub fn start_steps(&self, effect: usize, seat: Seat) {
        let running = unbegun(&self.ruleset().effects.all[effect], Value::Nil, Value::Nil, seat);
        self.state.borrow_mut().flow.push_effect(seat, Pending::Effect(running));
    }

    /// Passes the turn on, once the steps of its phase are done.
    pub fn end_turn(&self, stage: Stage) -> Result<()> {
        if self.state.borrow_mut().flow.interruptions.pop().is_none() {
            self.award_newly_completed(stage.seat)?;
            let seat = (stage.seat + 1) % self.layout.players as Seat;
            self.state.borrow_mut().flow.next_turn(Stage { seat, entered: false, ..stage });
        }
        Ok(())
    }

    /// Takes the next step from one turn to another, if one has ended. Says whether there was one.
    pub(super) fn pass_turn(&self) -> Result<bool> {
        let (progress, turns, seat) = {
            let flow = &self.state.borrow().flow;
            (flow.effects.turn, flow.turns, flow.seat)
        };
        let Some(old) = progress else {
            self.rota(|rota| rota.next = rota.next.or(Some(seat).filter(|&it| it != 0)));
            self.state.borrow_mut().flow.effects.turn =
                Some(TurnProgress { turns, seat, stage: TurnStage::GameStarted });
            self.trigger_all(Happening::GameStarts, seat);
            return Ok(true);
        };
        match old.stage {
            TurnStage::GameStarted => self.start_round(),
            TurnStage::RoundStarted if old.turns == turns => match self.starter() {
                Some(seat) => self.start_turn(seat),
                None => self.end_round(old.seat, false),
            },
            TurnStage::RoundStarted => self.start_turn(seat),
            TurnStage::TurnStarted if old.turns == turns => return Ok(false),
            TurnStage::TurnStarted => {
                self.reach(TurnStage::TurnEnded);
                self.trigger_all(Happening::TurnEnds, old.seat);
            }
            TurnStage::TurnEnded => self.after_turn(old.seat, seat)?,
            TurnStage::RoundEnded(is_last) => self.after_round(old.seat, is_last)?,
            TurnStage::GameEnded => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn rota<R>(&self, work: impl FnOnce(&mut Rota) -> R) -> R {
        work(&mut self.state.borrow_mut().flow.effects.rota)
    }

    fn reach(&self, stage: TurnStage) {
        self.state.borrow_mut().flow.effects.turn.iter_mut().for_each(|it| it.stage = stage);
    }

    /// Makes the coming turn a seat's.
    fn address_turn(&self, seat: Seat, stage: TurnStage) {
        let flow = &mut self.state.borrow_mut().flow;
        flow.seat = seat;
        flow.main.iter_mut().for_each(|main| main.seat = seat);
        flow.effects.turn = Some(TurnProgress { turns: flow.turns, seat, stage });
    }

    /// Who has the first turn of the round, unless everybody has dropped out.
    fn starter(&self) -> Option<Seat> {
        self.rota(|rota| {
            rota.next.take().into_iter().for_each(|seat| rota.start_with(seat));
            rota.starter()
        })
    }

    fn trigger_part(&self, part: CoursePart, seat: Seat) {
        let effect = self.ruleset().effects.of_course(part);
        effect.into_iter().for_each(|effect| self.trigger(effect, None, Some(seat)));
    }

    fn start_round(&self) {
        let Some(seat) = self.starter() else {
            self.state.borrow_mut().flow.over = true;
            return;
        };
        self.address_turn(seat, TurnStage::RoundStarted);
        self.trigger_part(CoursePart::RoundStart, seat);
        self.trigger_all(Happening::RoundStarts, seat);
    }

    fn start_turn(&self, seat: Seat) {
        self.address_turn(seat, TurnStage::TurnStarted);
        self.trigger_all(Happening::TurnStarts, seat);
    }

    fn end_round(&self, last: Seat, is_game_ending: bool) {
        self.reach(TurnStage::RoundEnded(is_game_ending));
        let (first, ender) = self.rota(|rota| (rota.order()[0], rota.round_ending.map(|it| it.1)));
        self.trigger_all(Happening::RoundEnds, first);
        self.trigger_part(CoursePart::RoundEnd, ender.unwrap_or(last));
    }

    /// `proposed` is the seat to which the turn that `last` had was passed.
    fn after_turn(&self, last: Seat, proposed: Seat) -> Result<()> {
        self.notice_round_ending(last)?;
        let is_new_ending = self.notice_ending(last)?;
        let course = &self.ruleset().effects.course;
        let (next, is_round_over, is_last) = {
            let flow = &mut self.state.borrow_mut().flow.effects;
            let (rota, players) = (flow.rota, self.layout.players as Seat);
            let is_cut_short = matches!(rota.round_ending, Some((HowSoon::AtOnce, _)));
            let extra = &mut flow.extra_turns[usize::from(last)];
            let has_extra = *extra > 0
                && rota.is_in(last)
                && !is_cut_short
                && (proposed != last || players == 1);
            *extra -= u8::from(has_extra);
            let is_usual = proposed == (last + 1) % players || !rota.is_in(proposed);
            let named = has_extra.then_some(last).or(rota.next).or((!is_usual).then_some(proposed));
            let named = named.filter(|&it| rota.is_in(it));
            let next = named.or_else(|| rota.after(last).find(|&it| rota.is_in(it)));
            // The turn also comes to a seat that it passes over.
            let comes_to = |seat| match named {
                Some(named) => named == seat && seat != last,
                None => rota.after(last).find(|&it| it == seat || rota.is_in(it)) == Some(seat),
            };
            let is_lap_over = comes_to(rota.order()[0]);
            let is_due = |how_soon, seat, is_round_over| match how_soon {
                HowSoon::AtOnce | HowSoon::AfterTurn => true,
                HowSoon::AfterRound => is_round_over,
                HowSoon::OneMoreEach => comes_to(seat),
            };
            let is_round_over = next.is_none()
                || rota
                    .round_ending
                    .is_some_and(|(how_soon, seat)| is_due(how_soon, seat, is_lap_over))
                || course.round_ends.is_none() && is_lap_over;
            let is_last = flow.ending.as_ref().is_some_and(|it| is_due(it.0, it.1, is_round_over));
            flow.rota.next = rota.next.filter(|_| is_round_over || has_extra);
            (next, is_round_over, is_last)
        };
        if is_new_ending && !is_last {
            self.announce_ending()?;
        }
        let is_at_once = self
            .state
            .borrow()
            .flow
            .effects
            .ending
            .as_ref()
            .is_some_and(|it| it.0 == HowSoon::AtOnce);
        match next {
            _ if is_at_once => self.end_game(),
            _ if is_round_over => self.end_round(last, is_last),
            Some(next) if !is_last => self.start_turn(next),
            _ => self.end_game(),
        }
        Ok(())
    }

    fn after_round(&self, last: Seat, is_last: bool) -> Result<()> {
        let is_new_ending = self.notice_ending(last)?;
        let how_soon = self.state.borrow().flow.effects.ending.as_ref().map(|it| it.0);
        if is_last || how_soon.is_some_and(|it| it != HowSoon::OneMoreEach) {
            self.end_game();
            return Ok(());
        } else if is_new_ending {
            self.announce_ending()?;
        }
        for &rule in &self.ruleset().effects.course.round_rules {
            (0..self.layout.players as Seat).try_for_each(|seat| self.award_called(rule, seat))?;
        }
        self.rota(|rota| {
            (rota.rounds, rota.resting, rota.round_ending) = (rota.rounds + 1, 0, None);
        });
        if self.ruleset().effects.course.round_ends.is_some() {
            let round = Value::number(self.state.borrow().round() as f64).unwrap_or_default();
            self.announce(log::ROUND_BEGINS, || vec![round])?;
        }
        self.start_round();
        Ok(())
    }

    /// The first player, from `first` on, for whom a condition holds.
    fn first_for_whom(&self, test: &Part, first: Seat) -> Result<Option<Seat>> {
        let players = self.layout.players as Seat;
        for seat in (0..players).map(|it| (first + it) % players) {
            let doer = Doer { seat, memory: &[] };
            if self.look(doer, IT, |scorer, _| scorer.value(test, Subject::Player))? != 0.0 {
                return Ok(Some(seat));
            }
        }
        Ok(None)
    }

    fn notice_round_ending(&self, last: Seat) -> Result<()> {
        if let Some((test, how_soon)) = &self.ruleset().effects.course.round_ends
            && self.rota(|rota| rota.round_ending.is_none())
            && let Some(seat) = self.first_for_whom(test, last)?
        {
            self.rota(|rota| rota.round_ending = Some((*how_soon, seat)));
            if *how_soon == HowSoon::OneMoreEach && self.layout.players > 1 {
                self.announce(log::ROUND_ENDS_SOON, Vec::new)?;
            }
        }
        Ok(())
    }

    /// Sets off the game's `[ending]` if its conditions hold, and says whether it did.
    fn notice_ending(&self, first: Seat) -> Result<bool> {
        let effects = &self.ruleset().effects;
        let Some((test, how_soon)) = &effects.course.game_ends else { return Ok(false) };
        let is_set_off = self.state.borrow().flow.effects.ending.is_some();
        if is_set_off && *how_soon != HowSoon::AtOnce {
            return Ok(false);
        }
        let found = self.first_for_whom(test, first)?.zip(effects.of_course(CoursePart::Ending));
        let Some((seat, effect)) = found else { return Ok(false) };
        let running = unbegun(&effects.all[effect], Value::Nil, Value::Nil, seat);
        self.state.borrow_mut().flow.effects.ending = Some((*how_soon, seat, running));
        Ok(true)
    }

    pub(super) fn announce_ending(&self) -> Result<()> {
        let how_soon = self.state.borrow().flow.effects.ending.as_ref().map(|it| it.0.english());
        self.announce(log::ENDS_SOON, || Vec::from_iter(how_soon.map(|it| Value::Text(it.into()))))
    }

    /// Before a player is asked anything: ends the round or the game, if that comes at once. Says
    /// whether it did.
    pub(super) fn end_at_once(&self) -> Result<bool> {
        let course = &self.ruleset().effects.course;
        let is_at_once =
            |ends: &Option<(Part, HowSoon)>| matches!(ends, Some((_, HowSoon::AtOnce)));
        let turn = self.state.borrow().flow.effects.turn;
        let Some(turn) = turn.filter(|it| it.stage == TurnStage::TurnStarted) else {
            return Ok(false);
        };
        if is_at_once(&course.game_ends) && self.notice_ending(turn.seat)? {
            self.state.borrow_mut().flow.clear_interruptions();
            self.end_game();
            return Ok(true);
        } else if is_at_once(&course.round_ends) {
            self.notice_round_ending(turn.seat)?;
            let main = self
                .state
                .borrow()
                .flow
                .main
                .filter(|_| self.state.borrow().flow.effects.rota.round_ending.is_some());
            if let Some(main) = main {
                self.state.borrow_mut().flow.clear_interruptions();
                return self.end_turn(main).map(|()| true);
            }
        }
        Ok(false)
    }

    fn end_game(&self) {
        self.reach(TurnStage::GameEnded);
        let flow = &mut self.state.borrow_mut().flow;
        // The turn that was about to begin is never played.
        if let Some(last) = flow.effects.turn {
            (flow.turns, flow.seat, flow.last_chance) =
                (last.turns, last.seat, flow.last_chance.min(last.turns));
        }
        match flow.effects.ending.take() {
            Some((_, seat, running)) => flow.push_effect(seat, Pending::Effect(running)),
            None => flow.over = true,
        }
    }

    /// Has the steps of the turn in hand do no more.
    pub(super) fn skip_rest_of_turn(&self) {
        let effects = &self.ruleset().effects;
        for pending in &mut self.state.borrow_mut().flow.effects.pending {
            if let Pending::Effect(running) = pending
                && let effect = &effects.all[effects.code[running.at].effect]
                && effect.moment.phase().is_some()
            {
                running.at = effect.stop;
            }
        }
    }
}
