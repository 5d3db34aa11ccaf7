//! Resolves the steps that are one change to the table, and the things and places that they name.

use super::{Resolver, refuse};
use crate::language::effect::{Cost, Deed, Destination, IT, Pick, Site};
use crate::language::pattern::{Level, Operation, Part, Quantity, When, Whose};
use crate::language::syntax::{
    ALL_RULES, AwardKeys, COMPLETED_REGIONS, CounterKeys, DeedKeys, DestinationKeys, DroppedFrom,
    FillKeys, FindKeys, Finished, Key, NumberKeys, PassKeys, PlaceName, Reordering, ScopeKeys,
    Several, ThingsKeys,
};
use crate::ruleset::{Facing, PlaceRule};
use crate::{Problem, Result};

impl Resolver<'_> {
    pub(super) fn deed(&mut self, keys: &DeedKeys) -> Result<Deed> {
        Ok(match keys {
            DeedKeys::Move(it) => Deed::Move(
                self.components(&it.things, &it.scope)?,
                self.destination(&it.destination)?,
            ),
            DeedKeys::Swap(it) => Deed::Swap(self.slot(&it.first)?, self.slot(&it.second)?),
            DeedKeys::Remove(it) => Deed::Remove(self.pick(&it.things, &it.scope)?),
            DeedKeys::Draw(it) => {
                let from = self.pile(&it.from, "from")?;
                let owner = self.players(&it.whose)?.unwrap_or(Whose::Mine);
                let (from, to) =
                    (Destination { owner, ..from }, self.destination(&it.destination)?);
                Deed::Draw { number: self.number(&it.number)?, from, to }
            }
            DeedKeys::Find(it) => self.find_step(it)?,
            DeedKeys::Fill(it) => self.fill(it)?,
            DeedKeys::Pass(it) => self.pass(it)?,
            DeedKeys::Gather(_) => Deed::Gather,
            DeedKeys::Award(it) => self.award_step(it)?,
            DeedKeys::Next(it) => Deed::Next(self.players(&it.player)?.unwrap_or(Whose::Mine)),
            DeedKeys::Order(it) => {
                let how = it.how.or(Reordering::Rotated);
                let is_ranked = matches!(how, Reordering::HighestFirst | Reordering::LowestFirst);
                refuse(
                    &it.of,
                    "of",
                    !is_ranked,
                    "it goes with \"highest first\" or \"lowest first\"",
                )?;
                if is_ranked {
                    it.of.needed("this does not say what is compared", "add of = …")?;
                }
                Deed::Reorder(how, self.about(false, |this| this.number(&it.of))?)
            }
            DeedKeys::DropOut(it) => Deed::DropOut(it.of.or(DroppedFrom::Round)),
            DeedKeys::Finish(it) => Deed::CutShort(it.what.or(Finished::Turn)),
            DeedKeys::Create(it)
                if let Some(slot) = it.kind.text().and_then(|id| self.remembered(id)) =>
            {
                Deed::Copy(slot, self.destination(&it.destination)?)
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
            | DeedKeys::While(_)
            | DeedKeys::Note(_)
            | DeedKeys::End(_) => return Err(Problem::new("this step is more than one deed")),
        })
    }

    /// What sort of thing a deed gives for its step's id to stand for, if any.
    pub(super) fn gives(&self, deed: &Deed) -> Option<Level> {
        match deed {
            Deed::Move(pick, _)
            | Deed::Reveal(pick, _)
            | Deed::Hide(pick)
            | Deed::RollDice(pick)
            | Deed::Find { pick, .. } => Some(self.level(pick)),
            Deed::Draw { .. }
            | Deed::Fill { .. }
            | Deed::Create(..)
            | Deed::Copy(..)
            | Deed::RollNumber(_)
            | Deed::AwardCompleted => Some(Level::Cards),
            _ => None,
        }
    }

    fn find_step(&mut self, keys: &FindKeys) -> Result<Deed> {
        refuse(&keys.lowest, "lowest", keys.highest.is_given(), "give either highest or lowest")?;
        let things = keys.things.things();
        let is_of_players = things.text() == Some("player");
        let pick = match is_of_players {
            true => self.some_players(&keys.scope, Whose::Everyone)?,
            false => self.pick(&things, &keys.scope)?,
        };
        let number = keys.highest.given().unwrap_or(&keys.lowest);
        let number = self.about(!is_of_players, |this| this.optional(number))?;
        let negated = |part| Part {
            source: Quantity::Sum(vec![part]),
            operations: vec![Operation::Times((-1.0).into())],
        };
        let highest = if keys.lowest.is_given() { number.map(negated) } else { number };
        Ok(Deed::Find { pick, highest, ties: keys.ties.or(Several::All) })
    }

    /// The players that a scope names, or else the `usual` ones, who meet its conditions.
    pub(super) fn some_players(&mut self, scope: &ScopeKeys, usual: Whose) -> Result<Pick> {
        let whose = self.players(&scope.whose)?.unwrap_or(usual);
        let test = self.about(false, |this| this.test(&scope.tests))?;
        Ok(test.map_or(Pick::Players(whose), |test| Pick::PlayersWho(whose, Box::new(test))))
    }

    fn fill(&mut self, keys: &FillKeys) -> Result<Deed> {
        let rules = self.places(keys.place.text().unwrap_or_default(), &keys.place)?;
        if rules.iter().flatten().any(|&rule| self.ruleset.places[rule].pile().is_some()) {
            keys.up_to
                .needed("this does not say how many the pile should hold", "add up_to = …")?;
        }
        let face = keys.face.get().copied();
        let place = |rule| Destination { site: Site::Place(rule), owner: Whose::Mine, face };
        Ok(Deed::Fill {
            places: rules.into_iter().map(place).collect(),
            from: self.pile(&keys.from, "from")?,
            up_to: self.optional(&keys.up_to)?,
        })
    }

    fn pass(&self, keys: &PassKeys) -> Result<Deed> {
        let pile = self.place(keys.pile.text().unwrap_or_default(), &keys.pile)?;
        let is_own = |it: &PlaceRule| it.per_player && it.pile().is_some();
        if pile.is_some_and(|pile| !is_own(&self.ruleset.places[pile])) {
            return Err(keys.pile.problem("this should be a pile that each player has"));
        }
        match self.players(&keys.to)?.unwrap_or(Whose::Next) {
            to @ (Whose::Next | Whose::Previous) => Ok(Deed::Pass(pile, to)),
            _ => Err(keys.to.problem("this should be \"next\" or \"previous\"")),
        }
    }

    fn award_step(&self, keys: &AwardKeys) -> Result<Deed> {
        let id = keys.rule.text().unwrap_or_default();
        let all = &self.patterns.named;
        match all.get_full(id).map(|(index, _, it)| (index, it.award.as_ref(), &it.keys)) {
            _ if id == COMPLETED_REGIONS => Ok(Deed::AwardCompleted),
            _ if id == ALL_RULES => {
                let called = self.patterns.awards().filter(|it| it.2.when == When::Called);
                Ok(Deed::Award(called.map(|it| it.0).collect()))
            }
            Some((index, Some(award), _)) if award.when == When::Called => {
                Ok(Deed::Award(vec![index]))
            }
            Some((_, Some(_), _)) => {
                let problem = keys.rule.problem(format!("\"{id}\" would be scored twice"));
                Err(problem.with_help(format!("give [scoring.{id}] when = \"called\"")))
            }
            // A mod has removed it.
            Some((_, None, None)) => Ok(Deed::Award(Vec::new())),
            _ => {
                let rules = all.iter().filter(|it| it.1.award.is_some()).map(|it| it.0.as_str());
                let known = rules.chain([ALL_RULES, COMPLETED_REGIONS]);
                Err(Problem::unknown("scoring rule", id, known).at(keys.rule.location()))
            }
        }
    }

    pub(super) fn pile(&self, key: &Key<PlaceName>, name: &str) -> Result<Destination> {
        self.site(key, name, "a pile", |place| place.pile().is_some())
    }

    pub(super) fn pick(&mut self, things: &Key<ThingsKeys>, scope: &ScopeKeys) -> Result<Pick> {
        let selection = self.selection(things, scope)?;
        let is_plain = selection.test.is_none() && selection.scope.whose.is_none();
        Ok(match things.text().and_then(|name| self.remembered(name)).filter(|_| is_plain) {
            Some(slot) => Pick::Remembered(slot),
            None => Pick::Things { selection: Box::new(selection), other_than: Vec::new() },
        })
    }

    /// A pick of things that can be handled.
    pub(super) fn components(
        &mut self,
        things: &Key<ThingsKeys>,
        scope: &ScopeKeys,
    ) -> Result<Pick> {
        let pick = self.pick(things, scope)?;
        match self.level(&pick) {
            Level::Cards | Level::Pieces => Ok(pick),
            Level::Zones | Level::Marks => {
                Err(things.problem("this should be cards, tiles or pieces"))
            }
        }
    }

    pub(super) fn level(&self, pick: &Pick) -> Level {
        match pick {
            Pick::Things { selection, .. } => selection.filter.level,
            Pick::Remembered(slot) => self.memory[*slot].level,
            Pick::Players(_) | Pick::PlayersWho(..) | Pick::Numbers(..) | Pick::Placements(..) => {
                Level::Cards
            }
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
    pub(super) fn site(
        &self,
        key: &Key<PlaceName>,
        name: &str,
        what: &str,
        fits: impl Fn(&PlaceRule) -> bool,
    ) -> Result<Destination> {
        let id = &key.needed("this does not say where", &format!("add {name} = \"…\""))?.0;
        let site = match self.remembered(id) {
            Some(slot) => Site::Remembered(slot),
            None if name == "to" && self.ruleset.is_home(id) => Site::Home,
            None => Site::Place(self.place(id, key)?),
        };
        match site {
            Site::Place(Some(place)) if !fits(&self.ruleset.places[place]) => {
                Err(key.problem(format!("this should be {what}")))
            }
            _ => Ok(Destination { site, owner: Whose::Mine, face: None }),
        }
    }

    pub(super) fn cost(&mut self, number: &Key<NumberKeys>, keys: &CounterKeys) -> Result<Cost> {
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
