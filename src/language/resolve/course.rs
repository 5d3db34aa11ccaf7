//! Resolves a game's set-up, rounds, turn and ending. Each list of steps becomes an effect.

use super::{Resolver, refuse};
use crate::Result;
use crate::language::effect::{Control, CoursePart, Deed, Moment};
use crate::language::pattern::Part;
use crate::language::syntax::{ConditionKeys, CourseKeys, EffectKeys, HowSoon, Key, List};

impl Resolver<'_> {
    /// It also finds the mistakes in a course that is in no file yet.
    pub fn read_course(&mut self, keys: CourseKeys) -> Result<()> {
        self.effects.course.keys = Some(keys.clone());
        let round_rules = self.patterns.awards().filter(|it| it.2.is_each_round);
        self.effects.course.round_rules = round_rules.map(|it| it.0).collect();
        let (setup, round) = (keys.setup.get(), keys.round.get());
        let (turn, ending) = (keys.turn.get(), keys.ending.get());
        if let Some(round) = round {
            let ends = self.ends(&round.until, &round.then, HowSoon::AfterTurn, "until")?;
            self.effects.course.round_ends = ends;
        }
        if let Some(ending) = ending {
            let ends = self.ends(&ending.when, &ending.then, HowSoon::AfterRound, "when")?;
            refuse(&ending.winner, "winner", ends.is_none(), "it goes with when = …")?;
            refuse(&ending.steps, "steps", ends.is_none(), "it goes with when = …")?;
            let ties = ending.ties.items().map(|it| self.number(it)).collect::<Result<_>>()?;
            (self.effects.course.game_ends, self.effects.course.ties) = (ends, ties);
        }
        let parts = [
            (CoursePart::Setup, "setup", setup.and_then(|it| it.steps.given())),
            (CoursePart::RoundStart, "round", round.and_then(|it| it.start.given())),
            (CoursePart::Turn, "turn", turn.and_then(|it| it.steps.given())),
            (CoursePart::RoundEnd, "round", round.and_then(|it| it.end.given())),
            (
                CoursePart::Ending,
                "ending",
                ending.filter(|it| it.when.is_given()).map(|it| &it.steps),
            ),
        ];
        for (part, section, steps) in parts {
            let Some(keys) = steps.map(EffectKeys::of_steps) else { continue };
            self.lay_out(
                section,
                None,
                Moment::Course(part),
                keys,
                self.ruleset.tree.near(section),
            )?;
        }
        Ok(())
    }

    fn ends(
        &mut self,
        when: &Key<List<ConditionKeys>>,
        then: &Key<HowSoon>,
        usual: HowSoon,
        name: &str,
    ) -> Result<Option<(Part, HowSoon)>> {
        refuse(then, "then", !when.is_given(), &format!("it goes with {name} = …"))?;
        Ok(self.all_of(when)?.map(|test| (test, then.or(usual))))
    }

    /// Emits the last instruction of the ending, which may use what its steps remember.
    pub(super) fn name_winner(&mut self) -> Result<()> {
        let ending = self.effects.course.keys.as_ref().and_then(|it| it.ending.get());
        let winner = ending.map(|it| it.winner.clone()).unwrap_or_default();
        self.emit(Control::Do(Deed::Finish(self.players(&winner)?), None), &winner);
        Ok(())
    }
}
