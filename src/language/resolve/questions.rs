//! Lays out the steps that ask a player something.

use super::steps::{LATER, StepKey};
use super::{Resolver, refuse};
use crate::language::effect::{Answer, Control, Cost, Deed, Pick, Question};
use crate::language::pattern::{Level, MemorySlot, Quantity, Whose};
use crate::language::syntax::{
    ChooseKeys, DeedKeys, EitherKeys, Key, List, MayKeys, PutKeys, ScopeKeys, StepKeys, TestKeys,
    WayUp,
};
use crate::ruleset::Facing;
use crate::{Result, limits};

/// One of the things that a player can choose to do: its id, and its steps.
type Offer<'a> = (Option<&'a str>, Vec<&'a StepKey>);

pub(super) fn options(keys: &EitherKeys) -> Vec<Offer<'_>> {
    let all = keys.options.items().filter_map(|option| {
        let step = option.get()?;
        Some(match own_deed(option) {
            Some(DeedKeys::Do(all)) => (step.id.text(), all.steps.items().collect()),
            _ => (step.id.text(), vec![option]),
        })
    });
    all.collect()
}

/// What a step does, unless it has somebody else do that.
fn own_deed(key: &StepKey) -> Option<&DeedKeys> {
    key.get().filter(|step| !step.by.is_given())?.deed()
}

fn id_of(key: &StepKey) -> Option<&str> {
    key.get()?.id.text()
}

impl Resolver<'_> {
    /// Emits an instruction that waits, and gives the index of its question, which has no answers yet.
    /// `steps` are the one that asks, and those after it.
    fn ask(&mut self, steps: &[&StepKey], at_once: Option<Whose>, can_pass: bool) -> Result<usize> {
        let key = steps[0];
        let index = self.effects.questions.len();
        if index == limits::ENTRIES {
            let limit = limits::ENTRIES;
            return Err(key.problem(format!("the effects are over the limit of {limit} choices")));
        }
        let asked_at = self.emit(Control::Ask(index), key);
        let id = id_of(key).unwrap_or(&self.effects.all[self.effects.all.len() - 1].id).to_owned();
        let prompt = self.words(|words| words.prompt(self.title(), steps)).unwrap_or_default();
        let (answers, is_automatic) = (Vec::new(), false);
        let question = Question { id, prompt, asked_at, at_once, answers, can_pass, is_automatic };
        self.effects.questions.push(question);
        Ok(index)
    }

    /// The name of the effect in hand, unless it is the ordinary course of the game.
    fn title(&self) -> Option<&str> {
        self.effects.all.last().filter(|it| !it.moment.is_routine()).map(|it| it.name.as_str())
    }

    /// An answer with no target, whose steps begin at the next instruction.
    fn answer(&self, id: Option<&str>, usual_name: &str, steps: &[&StepKey]) -> Answer {
        let (label, told) =
            self.words(|words| words.answer(self.title(), id, steps)).unwrap_or_default();
        let (name, then) = (id.unwrap_or(usual_name).to_owned(), self.effects.code.len());
        let (pick, carries, costs, test, draws_from) = Default::default();
        Answer { name, label, told, pick, carries, costs, test, draws_from, then }
    }

    /// A `choose` or a `put`. `rest` are the steps after it.
    pub(super) fn choice_step(
        &mut self,
        key: &StepKey,
        rest: &[&StepKey],
        at_once: Option<Whose>,
    ) -> Result<()> {
        let (otherwise, is_automatic) = match key.get().and_then(StepKeys::deed) {
            Some(DeedKeys::Choose(it)) => (&it.otherwise, &it.automatic),
            Some(DeedKeys::Put(it)) => (&it.otherwise, &Key::default()),
            _ => return Ok(()),
        };
        refuse(
            is_automatic,
            "automatic",
            at_once.is_some(),
            "players who choose at once are all asked",
        )?;
        let steps = [&[key], rest].concat();
        let question = self.ask(&steps, at_once, false)?;
        self.effects.questions[question].is_automatic = is_automatic.or(false);
        self.list(otherwise)?;
        let unanswered = otherwise.given().map(|_| self.emit(Control::Jump(LATER), key));
        let usual_name = key.get().and_then(StepKeys::first_key).unwrap_or_default();
        let mut answer = self.answer(id_of(key), &usual_name, &steps);
        let slot = self.aim(key, &mut answer)?;
        self.memory[slot].is_at_once = at_once.is_some();
        if answer.carries.is_none() {
            answer.costs = self.leading_costs(rest)?;
        }
        self.effects.questions[question].answers.push(answer);
        self.after_answer(key, slot)?;
        unanswered.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }

    /// Gives an answer the targets of a `choose` or a `put`, and says where the chosen one is remembered.
    fn aim(&mut self, key: &StepKey, answer: &mut Answer) -> Result<MemorySlot> {
        let (pick, slot) = match key.get().and_then(StepKeys::deed) {
            Some(DeedKeys::Choose(keys)) => self.targets(keys, id_of(key))?,
            Some(DeedKeys::Put(keys)) => {
                answer.carries = Some(self.carried(keys)?);
                (self.sites(keys)?, self.remember(None, Level::Cards))
            }
            _ => return Err(key.problem("this step asks nothing")),
        };
        answer.pick = Some((pick, slot));
        Ok(slot)
    }

    /// Emits what a step still has to do once its target is chosen.
    pub(super) fn after_answer(&mut self, key: &StepKey, target: MemorySlot) -> Result<()> {
        let Some(DeedKeys::Put(keys)) = key.get().and_then(StepKeys::deed) else { return Ok(()) };
        let thing = self.carried(keys)?;
        let replaced = keys.replaced.given().map(|it| self.pile(it, "replaced")).transpose()?;
        let slot = id_of(key).map(|id| self.remember(Some(id), self.level(&thing)));
        let face = keys.face.or(WayUp::Up);
        self.emit(Control::Do(Deed::Put { thing, target, replaced, face }, slot), key);
        Ok(())
    }

    /// The things of which a `put` takes one.
    fn carried(&mut self, keys: &PutKeys) -> Result<Pick> {
        let Some(from) = keys.from.given() else {
            let slot = keys.thing.text().and_then(|id| self.remembered(id));
            let help = "name the id of an earlier step, or add from = \"…\" with a pile";
            let unknown =
                || keys.thing.problem("this does not say which one is put").with_help(help);
            return slot.map(Pick::Remembered).ok_or_else(unknown);
        };
        let what = "a pile whose cards can be seen; from any other, draw first";
        self.site(from, "from", what, |it| it.pile().is_some_and(|it| it.face != Facing::Down))?;
        let (whose, among, reach, blocked_by, region, all, none) = Default::default();
        let (places, tests) = (List::from_iter([from.clone()]).into(), TestKeys { all, none });
        let scope = ScopeKeys { places, whose, among, reach, blocked_by, region, tests };
        self.components(&keys.thing, &scope)
    }

    /// Where a `put` can put it.
    fn sites(&mut self, keys: &PutKeys) -> Result<Pick> {
        if keys.on.is_given() {
            refuse(
                &keys.to,
                "to",
                true,
                "give either to or on; with on, the place is named by in",
            )?;
            let selection = Box::new(self.selection(&keys.on, &keys.scope)?);
            return Ok(Pick::Things { selection, other_than: Vec::new() });
        }
        let (scope, help) = (&keys.scope, "it goes with on = …, such as on = \"empty cells\"");
        refuse(&scope.places, "in", true, help).and(refuse(&scope.whose, "whose", true, help))?;
        refuse(&scope.among, "among", true, help).and(refuse(
            &scope.region,
            "region",
            true,
            help,
        ))?;
        refuse(&scope.tests.all, "where", true, help).and(refuse(
            &scope.tests.none,
            "unless",
            true,
            help,
        ))?;
        refuse(&keys.replaced, "replaced", true, "it goes with on = \"cards\"")?;
        self.site(&keys.to, "to", "a grid or board", |it| it.pile().is_none()).map(Pick::Placements)
    }

    pub(super) fn may(&mut self, key: &StepKey, keys: &MayKeys) -> Result<()> {
        let steps = Vec::from_iter(keys.steps.items());
        let options = match steps[..] {
            [only] if let Some(DeedKeys::Either(either)) = own_deed(only) => options(either),
            _ => vec![(id_of(key), steps)],
        };
        self.question(key, options, Some(keys))
    }

    /// Asks which of some lists of steps is done. With `declined`, the player may pass.
    pub(super) fn question(
        &mut self,
        key: &StepKey,
        options: Vec<Offer<'_>>,
        declined: Option<&MayKeys>,
    ) -> Result<()> {
        let (asked_at, first_slot) = (self.effects.code.len(), self.memory.len());
        let question = self.ask(&[key], None, declined.is_some())?;
        let unanswered = self.effects.code.len();
        declined.into_iter().try_for_each(|may| self.list(&may.otherwise))?;
        let pass = declined.and_then(|may| may.decline.text());
        let (mut exits, mut answers) =
            (vec![self.emit(Control::Jump(LATER), key)], Vec::<Answer>::new());
        for (id, steps) in options {
            let mut answer = self.option(id, &steps)?;
            // Options that were given one id are one action, as long as their targets tell them apart.
            let is_rival = |it: &Answer| id.is_none() || it.pick.is_none() || answer.pick.is_none();
            let is_taken = |name: &str| {
                declined.is_some() && name == pass.unwrap_or("pass")
                    || answers.iter().any(|it| it.name == name && is_rival(it))
            };
            answer.name = crate::words::first_free(&answer.name, is_taken);
            answers.push(answer);
            match declined.is_some_and(|may| may.again.or(false)) {
                true => {
                    self.emit(Control::Forget(first_slot..self.memory.len()), key);
                    self.emit(Control::Jump(asked_at), key);
                }
                false => exits.push(self.emit(Control::Jump(LATER), key)),
            }
        }
        answers.extend(
            declined.map(|_| Answer { then: unanswered, ..self.answer(pass, "pass", &[]) }),
        );
        exits.into_iter().for_each(|exit| self.land(exit));
        self.effects.questions[question].answers = answers;
        Ok(())
    }

    /// Steps that are offered as one action. If they begin with a choice, that is its target.
    pub(super) fn option(&mut self, id: Option<&str>, steps: &[&StepKey]) -> Result<Answer> {
        if let [only] = steps
            && let Some(DeedKeys::If(keys)) = own_deed(only)
            && keys.then.is_given()
            && !keys.otherwise.is_given()
        {
            let test = self.all_of(&keys.conditions)?;
            let answer = self.option(id, &Vec::from_iter(keys.then.items()))?;
            let tests = Vec::from_iter(test.into_iter().chain(answer.test.clone()));
            return Ok(Answer { test: Some(Quantity::Both(tests).into()), ..answer });
        }
        let costs = self.leading_costs(steps)?;
        let (at, first) = (costs.len(), steps.get(costs.len()).copied());
        let usual = first.or(steps.first().copied()).and_then(|key| key.get()?.first_key());
        let usual = first.and_then(id_of).map_or(usual.unwrap_or_default(), str::to_owned);
        let mut answer = Answer { costs, ..self.answer(id, &usual, steps) };
        let target = match first.and_then(|key| Some((key, own_deed(key)?))) {
            Some((key, DeedKeys::Choose(it))) if !it.otherwise.is_given() => {
                Some(self.aim(key, &mut answer)?)
            }
            Some((key, DeedKeys::Put(it))) if !it.otherwise.is_given() => {
                Some(self.aim(key, &mut answer)?)
            }
            Some((_, draw @ DeedKeys::Draw(_))) => {
                if let Deed::Draw { from, .. } = self.deed(draw)? {
                    answer.draws_from = Some(from);
                }
                None
            }
            _ => None,
        };
        if target.is_some() && answer.carries.is_none() {
            answer.costs.extend(self.leading_costs(&steps[at + 1..])?);
        }
        self.block_without(steps, target.map(|slot| (at, slot)))?;
        Ok(answer)
    }

    /// What the player pays in the first of these steps.
    fn leading_costs(&mut self, steps: &[&StepKey]) -> Result<Vec<Cost>> {
        let own = steps.iter().map_while(|key| key.get().filter(|step| !step.by.is_given()));
        let payments = own.map_while(|step| match step.deed() {
            Some(DeedKeys::Pay(keys)) => Some(keys),
            _ => None,
        });
        payments.map(|keys| self.cost(&keys.number, &keys.counter)).collect()
    }

    fn targets(&mut self, keys: &ChooseKeys, id: Option<&str>) -> Result<(Pick, MemorySlot)> {
        let things = keys.things.things();
        refuse(
            &keys.up_to,
            "up_to",
            things.text() != Some("number"),
            "it goes with choose = \"number\"",
        )?;
        let pick = match things.text() {
            Some("player") => self.some_players(&keys.scope, Whose::Others)?,
            Some("number") => {
                keys.up_to
                    .needed("this does not say how high the number may be", "add up_to = …")?;
                Pick::Numbers(0, Box::new(self.number(&keys.up_to)?))
            }
            _ => Pick::Things {
                selection: Box::new(self.selection(&things, &keys.scope)?),
                other_than: keys
                    .other_than
                    .items()
                    .map(|it| self.slot(it))
                    .collect::<Result<_>>()?,
            },
        };
        if self.level(&pick) == Level::Marks {
            let help = "choose a zone that has one: choose = \"zones\", where = { count = … }";
            return Err(things.problem("a mark cannot be chosen").with_help(help));
        }
        let slot = self.remember(id, self.level(&pick));
        Ok((pick, slot))
    }
}
