//! Resolves where a part looks, and what it looks for.

use std::collections::BTreeSet;

use super::{Resolver, refuse};
use crate::language::pattern::{
    Among, Axis, Classes, Each, Filter, Level, Likeness, Look, MatchSize, Noun, Quality, Scope,
    Selection, Turning,
};
use crate::language::syntax::{
    AlikeKeys, EachKeys, Key, List, LookKeys, NumberKeys, RegionName, ScopeKeys, ShapeKeys,
    ThingsKeys,
};
use crate::language::words::Words;
use crate::ruleset::Ruleset;
use crate::{Problem, Result, limits};

impl Resolver<'_> {
    pub(super) fn selection(
        &mut self,
        of: &Key<ThingsKeys>,
        keys: &ScopeKeys,
    ) -> Result<Selection> {
        let remembered = of.text().and_then(|name| self.remembered(name));
        let mut scope = self.scope(keys, remembered.is_some())?;
        let filter = match remembered {
            Some(_) if !scope.is_of_subject() || !scope.among.is_empty() => {
                let problem = of.problem("these are remembered, so there is nowhere to look");
                return Err(problem.with_help("to look near them, write in = \"…\" with their id"));
            }
            Some(slot) => self.anything(self.memory[slot].level),
            None => self.things(of)?,
        };
        scope.remembered = remembered.or(scope.remembered);
        let test = self.about(true, |this| this.test(&keys.tests))?.map(Box::new);
        Ok(Selection { filter, scope, test, by: None })
    }

    fn scope(&mut self, keys: &ScopeKeys, is_remembered: bool) -> Result<Scope> {
        let among = Vec::from_iter(keys.among.values().copied());
        let mut scope = Scope { whose: self.players(&keys.whose)?, among, ..Scope::default() };
        for key in keys.places.items() {
            let id = key.text().unwrap_or_default();
            match self.remembered(id) {
                Some(_) if keys.places.items().count() > 1 => {
                    return Err(
                        key.problem("what a step remembers cannot stand in a list of places")
                    );
                }
                Some(slot) => scope.remembered = Some(slot),
                // One past the last place stands for a removed one, which holds nothing.
                None => {
                    let places = self.places(id, key)?.into_iter();
                    scope.places.extend(places.map(|it| it.unwrap_or(self.ruleset.places.len())));
                }
            }
        }
        let is_near = keys.among.is_given() || keys.region.is_given();
        if is_near && !scope.places.is_empty() {
            let other = if keys.among.is_given() { "among" } else { "region" };
            let problem = keys.places.problem(format!("this has both \"in\" and \"{other}\""));
            return Err(problem.with_help("leave out one: in is a whole place"));
        } else if keys.region.is_given() {
            scope.region = self.region(&keys.region)?;
            scope.places.extend(scope.region.is_none().then_some(self.ruleset.places.len()));
        } else if self.is_in_step() && !is_near && !is_remembered && !keys.places.is_given() {
            scope.places.extend(self.patterns.home);
        }
        let has_lines = scope.among.iter().any(|it| it.is_line());
        let has_reach = has_lines || scope.among.contains(&Among::Around);
        refuse(
            &keys.reach,
            "reach",
            !has_reach,
            "it goes with among = \"around\", or a direction",
        )?;
        refuse(&keys.blocked_by, "blocked_by", !has_lines, "it goes with a direction in among")?;
        let reach = keys.reach.given().map(|it| self.whole(it, limits::GRID_SIDE as usize));
        scope.reach = reach.transpose()?.map(|reach| reach as i32);
        scope.blocked_by = keys.blocked_by.given().map(|it| self.things(it)).transpose()?;
        Ok(scope)
    }

    pub(super) fn region(&self, key: &Key<RegionName>) -> Result<Option<u8>> {
        let id = &key.needed("this needs a kind of region", "add of = \"…\"")?.0;
        let rule = self.find(&self.ruleset.landscape.regions, &["regions"], "region", id, key)?;
        Ok(rule.map(|rule| rule as u8))
    }

    pub(super) fn each(&mut self, keys: &EachKeys) -> Result<Each> {
        let look = keys.look.0.needed("this does not say what to look at", "add each = …")?;
        let usual = self.candidates(look, &keys.scope)?;
        refuse(&keys.nth, "nth", !keys.only.is_given(), "it goes with only = …")?;
        let nth = keys.nth.given().map_or(Ok(1), |nth| self.whole(nth, limits::ITEMS))?;
        Ok(Each {
            overlap: keys.overlap.or(true),
            only: keys.only.get().map(|&only| (only, nth.saturating_sub(1))),
            limit: self.optional(&keys.limit)?,
            points: self.about(true, |this| this.number(&keys.points))?,
            otherwise: self.about(true, |this| this.optional(&keys.otherwise))?,
            ..usual
        })
    }

    fn candidates(&mut self, keys: &LookKeys, scope: &ScopeKeys) -> Result<Each> {
        let (any, noun) = (Key::default(), Words::new(self.ruleset).match_noun(keys));
        let (look, of, alike, size) = match keys {
            LookKeys::One(it) => {
                let things = it.things.things();
                if things.text().and_then(|name| self.remembered(name)).is_none() {
                    self.things(&things).map_err(|problem| hint_at_look(problem, &things))?;
                }
                let selection = self.selection(&it.which(), scope)?;
                return Ok(Each::of(Look::One, noun, selection, Likeness::Mixed));
            }
            LookKeys::Row(_) => (Look::Whole(vec![Axis::Rows]), &any, None, None),
            LookKeys::Column(_) => (Look::Whole(vec![Axis::Columns]), &any, None, None),
            LookKeys::RowOrColumn(_) => {
                (Look::Whole(vec![Axis::Rows, Axis::Columns]), &any, None, None)
            }
            LookKeys::Region(it) => (Look::Region(self.region(&it.of)?), &any, None, None),
            LookKeys::Shape(it) => (self.shape(it)?, &any, Some(&it.alike), None),
            LookKeys::Pair(it) => {
                let with = self.things(it.with.given().unwrap_or(&it.of))?;
                (Look::Pair { with, linked: it.linked.or(true) }, &it.of, Some(&it.alike), None)
            }
            LookKeys::Line(it) => {
                let axes = Vec::from_iter(it.along.values().copied());
                let axes = if axes.is_empty() { vec![Axis::Rows, Axis::Columns] } else { axes };
                let look = Look::Line { axes, split: it.split.or(false) };
                (look, &it.cards.of, Some(&it.cards.alike), it.cards.size.given())
            }
            LookKeys::Group(it) => {
                let look = Look::Group { linked: it.linked.or(false) };
                (look, &it.cards.of, Some(&it.cards.alike), it.cards.size.given())
            }
            LookKeys::Set(it) => {
                (Look::Set, &it.cards.of, Some(&it.cards.alike), it.cards.size.given())
            }
        };
        let mut each = Each::of(look, noun, self.selection(of, scope)?, keys.likeness());
        if each.look != Look::Set
            && matches!(each.selection.filter.level, Level::Zones | Level::Marks)
        {
            let problem = of.problem(format!("a {} is of cards or tiles", each.noun.one));
            return Err(problem.with_help("zones connect into regions: write each = \"region\""));
        }
        alike.into_iter().try_for_each(|alike| self.compare(&mut each, alike, size.is_some()))?;
        each.size = size.map_or(Ok(each.size), |size| self.size(size))?;
        Ok(each)
    }

    fn compare(&self, each: &mut Each, keys: &AlikeKeys, is_sized: bool) -> Result<()> {
        let is_possible = match each.likeness {
            Likeness::Different => !matches!(each.look, Look::Group { .. } | Look::Line { .. }),
            Likeness::Consecutive => !matches!(each.look, Look::Group { .. } | Look::Shape { .. }),
            Likeness::Same | Likeness::Mixed => true,
        };
        if !is_possible {
            let (noun, word) = (&each.noun.one, each.likeness.word());
            let problem = keys.kinds.problem(format!("a {noun} is \"same\" or \"mixed\""));
            return Err(problem.with_help(format!("add where = {{ all = \"{word}\" }}")));
        }
        let by = self.quality(&keys.by, each.likeness == Likeness::Consecutive)?;
        let filter = &each.selection.filter;
        if each.look == Look::Set && each.likeness == Likeness::Different && !is_sized {
            // It is one of each that there is, in which a card without the field has no part.
            let values = |class| match (&by, self.patterns.classes.as_kind(class)) {
                (Some(Quality::Field(values)), _) => {
                    Vec::from_iter(values[usize::from(class)].map(|it| it.to_string()))
                }
                (Some(Quality::Face), kind) => {
                    let faces = kind.into_iter().flat_map(|it| &self.ruleset.kinds[it].piece.faces);
                    faces.map(ToString::to_string).collect()
                }
                (None, _) => vec![class.to_string()],
            };
            let size = BTreeSet::from_iter(filter.classes().flat_map(values)).len().max(1);
            each.size = MatchSize { fewest: size, most: size };
            if by.is_some() && filter.is_fixed() {
                let classes = filter.classes().filter(|&class| !values(class).is_empty());
                each.selection.filter = self.filter(filter.level, classes, filter.noun.clone());
            }
        }
        each.selection.by = by;
        Ok(())
    }

    fn shape(&self, keys: &ShapeKeys) -> Result<Look> {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(keys.rows.values()) {
            for (x, cell) in (0..).zip(row.0.items()) {
                let (word, limit) = (cell.text().unwrap_or_default(), limits::SHAPE_CELLS);
                if cells.len() == limit {
                    return Err(cell.problem(format!("this is over the limit of {limit} cells")));
                } else if word != "." {
                    let filter = self.named_things(word, cell)?;
                    if matches!(filter.level, Level::Zones | Level::Marks) {
                        return Err(cell.problem(format!("\"{word}\" is no card or tile")));
                    }
                    cells.push(([x, y], filter));
                }
            }
        }
        if cells.is_empty() {
            let help = "add shape = [\"a b\", \"c .\"], with a word for each cell";
            return Err(keys.rows.problem("this needs the cells of the shape").with_help(help));
        }
        Ok(Look::Shape { cells, turning: keys.turn.or(Turning::Turned) })
    }

    fn size(&mut self, key: &Key<List<NumberKeys>>) -> Result<MatchSize> {
        let ends = key.items().map(|end| Ok(self.whole(end, limits::ITEMS)?.max(1)));
        match ends.collect::<Result<Vec<_>>>()?[..] {
            [size] => Ok(MatchSize { fewest: size, most: size }),
            [fewest, most] if fewest <= most => Ok(MatchSize { fewest, most }),
            _ => Err(key.problem("this should be a number, or the fewest and the most")),
        }
    }
}

fn hint_at_look(problem: Problem, things: &Key<ThingsKeys>) -> Problem {
    let looks = Vec::from_iter(LookKeys::HEADS.iter().filter_map(|head| head.get(1).copied()));
    match things.text().and_then(|word| crate::problem::closest(word, &looks)) {
        Some(look) => problem.with_help(format!("did you mean \"{look}\"?")),
        None => problem,
    }
}

impl Each {
    /// A search for groups or lines of the kinds and sets with these ids, or of any cards.
    pub fn searching(
        ruleset: &Ruleset,
        look: Look,
        ids: &[String],
        likeness: Likeness,
    ) -> Result<Self> {
        let (resolver, sets) = (Resolver::new(ruleset), &ruleset.patterns.sets);
        let mut classes = Vec::new();
        for id in ids {
            let known = || sets.keys().chain(ruleset.kinds.keys());
            match (sets.get(id), ruleset.kinds.get_index_of(id)) {
                (Some(set), _) => classes.extend(set.classes()),
                (None, Some(kind)) => classes.push(Classes::kind(kind)),
                (None, None) => return Err(Problem::unknown("card, tile or set", id, known())),
            }
        }
        let filter: Filter = match ids {
            [] => resolver.all_cards(),
            _ => resolver.filter(Level::Cards, classes, Noun::default()),
        };
        let selection = Selection { filter, scope: Scope::default(), test: None, by: None };
        Ok(Self::of(look, Noun::default(), selection, likeness))
    }
}
