//! Lays the steps of an effect out as instructions.

use super::{Remembered, Resolver, refuse};
use crate::language::effect::{
    Address, Answer, Control, Cost, Deed, Destination, IT, Instruction, Pick, Question, Site,
};
use crate::language::pattern::{Level, MemorySlot, Part, Whose};
use crate::language::syntax::{
    ChooseKeys, CounterKeys, DeedKeys, DestinationKeys, EndKeys, HowSoon, Key, MayKeys, NumberKeys,
    PlaceName, PutKeys, ScopeKeys, StepKeys, StepList, ThingsKeys, WayUp,
};
use crate::language::words::Words;
use crate::ruleset::{Facing, PlaceRule};
use crate::{Problem, Result, limits};

type StepKey = Key<StepKeys>;

/// Stands in a jump until it is known where that leads.
const LATER: Address = Address::MAX;

impl Resolver<'_> {
    pub(super) fn emit<K>(&mut self, command: Control, key: &Key<K>) -> Address {
        let (effect, location) = (self.effects.all.len() - 1, key.location());
        self.effects.code.push(Instruction { effect, actor: self.actor, command, location });
        self.effects.code.len() - 1
    }

    /// Has the jump of an earlier instruction lead to the next one.
    fn land(&mut self, from: Address) {
        let (here, slots) = (self.effects.code.len(), self.memory.len());
        match &mut self.effects.code[from].command {
            Control::Next { done, forget, .. } => (*done, forget.end) = (here, slots),
            Control::Jump(to)
            | Control::JumpUnless(_, to)
            | Control::Pay(.., to)
            | Control::EndLater(_, to) => *to = here,
            _ => {}
        }
    }

    fn remember(&mut self, id: Option<&str>, level: Level) -> MemorySlot {
        self.memory.push(Remembered {
            id: id.unwrap_or_default().to_owned(),
            level,
            is_at_once: false,
        });
        self.memory.len() - 1
    }

    fn words<R>(&self, say: impl FnOnce(Words<'_>) -> R) -> Option<R> {
        let effect = self.effects.all.last()?;
        Some(Words::new(self.ruleset).in_effect(effect.carrier, &effect.keys, say))
    }

    fn list(&mut self, steps: &StepList) -> Result<()> {
        self.block(&Vec::from_iter(steps.items()))
    }

    pub(super) fn block(&mut self, steps: &[&StepKey]) -> Result<()> {
        self.block_without(steps, None)
    }

    /// `answered` is the index of a choice that is made before the block begins.
    fn block_without(&mut self, steps: &[&StepKey], answered: Option<usize>) -> Result<()> {
        let mut payments = Vec::new();
        for (index, key) in steps.iter().enumerate().filter(|(index, _)| Some(*index) != answered) {
            let Some(step) = key.get() else { continue };
            match (self.players(&step.by)?.filter(|&by| by != Whose::Mine), step.deed()) {
                (Some(by @ (Whose::Others | Whose::Everyone)), Some(DeedKeys::Choose(_))) => {
                    self.choice_step(key, &[], Some(by))?;
                }
                (Some(by), _) => self.for_each_player(by, key)?,
                (None, _) => payments.extend(self.step(key, &steps[index + 1..])?),
            }
        }
        payments.into_iter().for_each(|payment| self.land(payment));
        Ok(())
    }

    fn for_each_player(&mut self, players: Whose, key: &StepKey) -> Result<()> {
        self.for_each(Pick::Players(players), None, key, |this, player| {
            let outer = std::mem::replace(&mut this.actor, player);
            let shared =
                Vec::from_iter((0..this.memory.len()).filter(|&it| this.memory[it].is_at_once));
            let first_own = this.memory.len();
            for &all in &shared {
                let Remembered { id, level, .. } = this.memory[all].clone();
                let own = this.remember(Some(&id), level);
                this.emit(Control::OwnAnswer { all, own }, key);
            }
            let payment = this.step(key, &[])?;
            payment.into_iter().for_each(|payment| this.land(payment));
            this.memory[first_own..][..shared.len()].iter_mut().for_each(|own| own.id.clear());
            this.actor = outer;
            Ok(())
        })
    }

    fn for_each(
        &mut self,
        pick: Pick,
        id: Option<&str>,
        key: &StepKey,
        body: impl FnOnce(&mut Self, MemorySlot) -> Result<()>,
    ) -> Result<()> {
        let level = self.level(&pick);
        let (list, item) = (self.remember(None, level), self.remember(id, level));
        self.emit(Control::List(pick, list), key);
        let forget = item + 1..item + 1;
        let next = self.emit(Control::Next { list, item, forget, done: LATER }, key);
        body(self, item)?;
        self.emit(Control::Jump(next), key);
        self.land(next);
        Ok(())
    }

    /// Gives the address of a payment, whose jump leads past the rest of its list.
    fn step(&mut self, key: &StepKey, rest: &[&StepKey]) -> Result<Option<Address>> {
        let Some((step, deed)) = key.get().and_then(|it| Some((it, it.deed()?))) else {
            return Ok(None);
        };
        let id = step.id.text();
        match deed {
            DeedKeys::Choose(_) => self.choice_step(key, rest, None)?,
            DeedKeys::Put(keys) => self.put(key, keys)?,
            DeedKeys::Pay(keys) => {
                let (cost, to) = (self.cost(&keys.number, &keys.counter)?, self.players(&keys.to)?);
                return Ok(Some(self.emit(Control::Pay(cost, to, LATER), key)));
            }
            DeedKeys::If(keys) => {
                if !keys.otherwise.is_given() {
                    keys.then.needed("this does not say what then happens", "add then = […]")?;
                }
                let test = self.all_of(&keys.conditions)?.unwrap_or(1.0.into());
                let unless = self.emit(Control::JumpUnless(test, LATER), key);
                self.list(&keys.then)?;
                let done = self.emit(Control::Jump(LATER), key);
                self.land(unless);
                self.list(&keys.otherwise)?;
                self.land(done);
            }
            DeedKeys::May(keys) => {
                let option = (id, Vec::from_iter(keys.steps.items()));
                self.question(key, vec![option], Some(keys))?;
            }
            DeedKeys::Either(keys) => {
                let options = keys.options.items().filter_map(|option| {
                    let step = option.get()?;
                    Some(match step.deed()? {
                        DeedKeys::Do(all) if !step.by.is_given() => {
                            (step.id.text(), all.steps.items().collect())
                        }
                        _ => (step.id.text(), vec![option]),
                    })
                });
                self.question(key, options.collect(), None)?;
            }
            DeedKeys::Do(keys) => self.list(&keys.steps)?,
            DeedKeys::ForEach(keys) => {
                keys.steps.needed("this does not say what is done", "add steps = […]")?;
                let pick = self.pick(&keys.things, &keys.scope)?;
                self.for_each(pick, id, key, |this, _| this.list(&keys.steps))?;
            }
            DeedKeys::Repeat(keys) => {
                keys.steps.needed("this does not say what is done", "add steps = […]")?;
                let times = Pick::Numbers(1, Box::new(self.number(&keys.number)?));
                self.for_each(times, id, key, |this, _| this.list(&keys.steps))?;
            }
            DeedKeys::End(keys) => self.end(key, keys)?,
            plain => {
                let deed = self.deed(plain)?;
                let level = match &deed {
                    Deed::Move(pick, _) | Deed::Reveal(pick, _) | Deed::RollDice(pick) => {
                        self.level(pick)
                    }
                    _ => Level::Cards,
                };
                let slot = id.map(|id| self.remember(Some(id), level));
                self.emit(Control::Do(deed, slot), key);
            }
        }
        Ok(None)
    }

    fn deed(&mut self, keys: &DeedKeys) -> Result<Deed> {
        Ok(match keys {
            DeedKeys::Move(it) => Deed::Move(
                self.components(&it.things, &it.scope)?,
                self.destination(&it.destination)?,
            ),
            DeedKeys::Swap(it) => Deed::Swap(self.slot(&it.first)?, self.slot(&it.second)?),
            DeedKeys::Remove(it) => Deed::Remove(self.pick(&it.things, &it.scope)?),
            DeedKeys::Draw(it) => {
                let from = self.site(&it.from, "from", "a pile", |place| place.pile().is_some())?;
                let owner = self.players(&it.whose)?.unwrap_or(Whose::Mine);
                let (from, to) =
                    (Destination { owner, ..from }, self.destination(&it.destination)?);
                Deed::Draw { number: self.number(&it.number)?, from, to }
            }
            DeedKeys::Create(it) => {
                let kind = self.kind(it.kind.text().unwrap_or_default(), &it.kind)?;
                Deed::Create(kind, self.destination(&it.destination)?)
            }
            DeedKeys::Reveal(it) => {
                Deed::Reveal(self.components(&it.things, &it.scope)?, self.players(&it.to)?)
            }
            DeedKeys::Hide(it) => Deed::Hide(self.components(&it.things, &it.scope)?),
            DeedKeys::Shuffle(it) => {
                let is_deck =
                    |place: &PlaceRule| place.pile().is_some_and(|it| it.face == Facing::Down);
                Deed::Shuffle(self.site(&it.pile, "shuffle", "a face-down pile", is_deck)?)
            }
            DeedKeys::Roll(it) if it.dice.things().text() == Some("number") => {
                Deed::RollNumber(self.optional(&it.sides)?.unwrap_or(6.0.into()))
            }
            DeedKeys::Roll(it) => {
                refuse(&it.sides, "sides", true, "it goes with roll = \"number\"")?;
                Deed::RollDice(self.components(&it.dice.things(), &it.scope)?)
            }
            DeedKeys::Gain(it) => Deed::Gain(self.cost(&it.number, &it.counter)?),
            DeedKeys::Set(it) => Deed::Set(self.cost(&it.number, &it.counter)?),
            DeedKeys::Score(it) => {
                let own = self.effects.all.last().map(|it| (it.id.clone(), it.name.clone()));
                let (id, name) = own.unwrap_or_default();
                Deed::Score(self.number(&it.points)?, self.category(&it.category, &id, &name)?)
            }
            DeedKeys::AnotherTurn(it) => Deed::AnotherTurn(self.number(&it.number)?),
            DeedKeys::Go(it) => Deed::Go {
                phase: it.phase.text().unwrap_or_default().to_owned(),
                next_turn: it.next_turn.or(false),
            },
            DeedKeys::Call(it) => {
                let with = it.with.given().map_or(Ok(IT), |with| self.slot(with))?;
                Deed::Call(it.rule.text().unwrap_or_default().to_owned(), with)
            }
            DeedKeys::Choose(_)
            | DeedKeys::Put(_)
            | DeedKeys::Pay(_)
            | DeedKeys::If(_)
            | DeedKeys::May(_)
            | DeedKeys::Either(_)
            | DeedKeys::Do(_)
            | DeedKeys::ForEach(_)
            | DeedKeys::Repeat(_)
            | DeedKeys::End(_) => return Err(Problem::new("this step is more than one deed")),
        })
    }

    fn end(&mut self, key: &StepKey, keys: &EndKeys) -> Result<()> {
        let how_soon = keys.how_soon.or(HowSoon::AtOnce);
        let later = (how_soon != HowSoon::AtOnce)
            .then(|| self.emit(Control::EndLater(how_soon, LATER), key));
        self.list(&keys.steps)?;
        self.emit(Control::Do(Deed::Finish(self.players(&keys.winner)?), None), key);
        later.into_iter().for_each(|later| self.land(later));
        Ok(())
    }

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
        let effect = &self.effects.all[self.effects.all.len() - 1];
        let id = key.get().and_then(|step| step.id.text()).unwrap_or(&effect.id).to_owned();
        let prompt = self.words(|words| words.prompt(&effect.name, steps)).unwrap_or_default();
        let answers = Vec::new();
        self.effects.questions.push(Question { id, prompt, asked_at, at_once, answers, can_pass });
        Ok(index)
    }

    /// An answer with no target, whose steps begin at the next instruction.
    fn answer(&self, name: &str, steps: &[&StepKey]) -> Answer {
        let effect = self.effects.all.last().map_or("", |effect| &effect.name);
        let (label, told) = self.words(|words| words.answer(effect, steps)).unwrap_or_default();
        let (pick, costs, then) = (None, Vec::new(), self.effects.code.len());
        Answer { name: name.to_owned(), label, told, pick, costs, then }
    }

    fn choice_step(
        &mut self,
        key: &StepKey,
        rest: &[&StepKey],
        at_once: Option<Whose>,
    ) -> Result<()> {
        let Some(DeedKeys::Choose(keys)) = key.get().and_then(StepKeys::deed) else {
            return Ok(());
        };
        let (question, id) = (
            self.ask(&[&[key], rest].concat(), at_once, false)?,
            key.get().and_then(|it| it.id.text()),
        );
        let pick = self.targets(keys, id)?;
        self.memory[pick.1].is_at_once = at_once.is_some();
        let answer = self.answer(id.unwrap_or("choose"), &[key]);
        let answer = Answer { pick: Some(pick), costs: self.leading_costs(rest)?, ..answer };
        self.effects.questions[question].answers.push(answer);
        Ok(())
    }

    fn put(&mut self, key: &StepKey, keys: &PutKeys) -> Result<()> {
        let (thing, id) = (self.slot(&keys.thing)?, key.get().and_then(|it| it.id.text()));
        let to = self.site(&keys.to, "to", "a grid or board", |place| place.pile().is_none())?;
        let (question, place) = (self.ask(&[key], None, false)?, self.remember(None, Level::Cards));
        let answer = self.answer(id.unwrap_or("put"), &[key]);
        let answer = Answer { pick: Some((Pick::Placements(thing, to), place)), ..answer };
        self.effects.questions[question].answers.push(answer);
        let to = Destination {
            site: Site::Remembered(place),
            owner: Whose::Mine,
            face: Some(WayUp::Up),
        };
        self.emit(Control::Do(Deed::Move(Pick::Remembered(thing), to), None), key);
        Ok(())
    }

    /// Asks which of some lists of steps is done. With `declined`, the player may pass.
    fn question(
        &mut self,
        key: &StepKey,
        options: Vec<(Option<&str>, Vec<&StepKey>)>,
        declined: Option<&MayKeys>,
    ) -> Result<()> {
        let question = self.ask(&[key], None, declined.is_some())?;
        let unanswered = self.effects.code.len();
        declined.into_iter().try_for_each(|may| self.list(&may.otherwise))?;
        let pass = declined.and_then(|may| may.decline.text()).unwrap_or("pass");
        let (mut exits, mut answers) =
            (vec![self.emit(Control::Jump(LATER), key)], Vec::<Answer>::new());
        for (id, steps) in options {
            let mut answer = self.option(id, &steps)?;
            let is_taken = |name: &str| name == pass || answers.iter().any(|it| it.name == name);
            answer.name = crate::words::first_free(&answer.name, is_taken);
            answers.push(answer);
            exits.push(self.emit(Control::Jump(LATER), key));
        }
        answers.extend(declined.map(|_| Answer { then: unanswered, ..self.answer(pass, &[]) }));
        exits.into_iter().for_each(|exit| self.land(exit));
        self.effects.questions[question].answers = answers;
        Ok(())
    }

    /// Steps that are offered as one action. If they begin with a choice, that is its target.
    pub(super) fn option(&mut self, id: Option<&str>, steps: &[&StepKey]) -> Result<Answer> {
        let mut costs = self.leading_costs(steps)?;
        let (at, first) = (costs.len(), steps.get(costs.len()).and_then(|key| key.get()));
        let choice = match first.filter(|step| !step.by.is_given()).and_then(StepKeys::deed) {
            Some(DeedKeys::Choose(keys)) => Some(keys),
            _ => None,
        };
        let first_id = first.and_then(|step| step.id.text());
        let pick = choice.map(|keys| self.targets(keys, first_id)).transpose()?;
        let usual = steps.get(at).or(steps.first()).and_then(|key| key.get()?.first_key());
        let name = id.or(first_id).map_or(usual.unwrap_or_default(), str::to_owned);
        if pick.is_some() {
            costs.extend(self.leading_costs(&steps[at + 1..])?);
        }
        let answer = self.answer(&name, steps);
        self.block_without(steps, pick.as_ref().map(|_| at))?;
        Ok(Answer { pick, costs, ..answer })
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
            Some("player") => {
                Pick::Players(self.players(&keys.scope.whose)?.unwrap_or(Whose::Others))
            }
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

    fn pick(&mut self, things: &Key<ThingsKeys>, scope: &ScopeKeys) -> Result<Pick> {
        let selection = self.selection(things, scope)?;
        let is_plain = selection.test.is_none() && selection.scope.whose.is_none();
        Ok(match things.text().and_then(|name| self.remembered(name)).filter(|_| is_plain) {
            Some(slot) => Pick::Remembered(slot),
            None => Pick::Things { selection: Box::new(selection), other_than: Vec::new() },
        })
    }

    /// A pick of things that can be handled.
    fn components(&mut self, things: &Key<ThingsKeys>, scope: &ScopeKeys) -> Result<Pick> {
        let pick = self.pick(things, scope)?;
        match self.level(&pick) {
            Level::Cards | Level::Pieces => Ok(pick),
            Level::Zones | Level::Marks => {
                Err(things.problem("this should be cards, tiles or pieces"))
            }
        }
    }

    fn level(&self, pick: &Pick) -> Level {
        match pick {
            Pick::Things { selection, .. } => selection.filter.level,
            Pick::Remembered(slot) => self.memory[*slot].level,
            Pick::Players(_) | Pick::Numbers(..) | Pick::Placements(..) => Level::Cards,
        }
    }

    fn destination(&self, keys: &DestinationKeys) -> Result<Destination> {
        let to = self.site(&keys.to, "to", "a pile or grid, as a tile is laid with put", |it| {
            !it.is_board()
        })?;
        let owner = self.players(&keys.owner)?.unwrap_or(Whose::Mine);
        Ok(Destination { owner, face: keys.face.get().copied(), ..to })
    }

    /// A place of the player's own, or a shared one. `what` says which places `fits` accepts.
    fn site(
        &self,
        key: &Key<PlaceName>,
        name: &str,
        what: &str,
        fits: impl Fn(&PlaceRule) -> bool,
    ) -> Result<Destination> {
        let id = &key.needed("this does not say where", &format!("add {name} = \"…\""))?.0;
        let site = match self.remembered(id) {
            Some(slot) => Site::Remembered(slot),
            None if id == "home" && name == "to" && !self.ruleset.places.contains_key(id) => {
                Site::Home
            }
            None => Site::Place(self.place(id, key)?),
        };
        match site {
            Site::Place(Some(place)) if !fits(&self.ruleset.places[place]) => {
                Err(key.problem(format!("this should be {what}")))
            }
            _ => Ok(Destination { site, owner: Whose::Mine, face: None }),
        }
    }

    fn cost(&mut self, number: &Key<NumberKeys>, keys: &CounterKeys) -> Result<Cost> {
        let id = &keys.of.needed("this does not say of what", "add of = \"…\", with a variable")?.0;
        let variables = &self.ruleset.variables;
        let variable = self.find(variables, &["variables"], "variable", id, &keys.of)?;
        let is_on_things = variable.is_none_or(|index| variables[index].on.is_some());
        refuse(&keys.on, "on", !is_on_things, "it goes with a variable that is on things")?;
        let on = keys.on.given().map_or(Ok(IT), |on| self.slot(on))?;
        let amount: Part = self.number(number)?;
        Ok(Cost { amount, variable, on })
    }
}
