//! Reads all the patterns and effects of a ruleset.

use super::Resolver;
use super::filled::filled;
use super::things::gives;
use crate::language::pattern::{Classes, Noun, Pattern, PatternKeys, Patterns, Reads};
use crate::language::syntax::{
    ConditionKeys, CourseKeys, Key, List, MeasureKeys, RuleKeys, Syntax,
};
use crate::ruleset::schema::LinkKeys;
use crate::ruleset::{Kind, Node, PlaceRule, Ruleset, title};
use crate::{Problem, Result};

/// Gives a ruleset that is otherwise whole its patterns and effects, and their categories.
pub(crate) fn read(ruleset: &mut Ruleset) -> Result<()> {
    let classes = Classes {
        kinds: ruleset.kinds.len(),
        terrains: ruleset.landscape.terrains.len(),
        marks: ruleset.landscape.marks.len(),
    };
    ruleset.patterns = Patterns { classes, home: home(ruleset), ..Patterns::default() };
    // A set may name those above it.
    for (id, node) in ruleset.tree.section("sets") {
        let mut filter = Resolver::new(ruleset).things(&Key::read(node)?)?;
        if node.get("name").is_none() {
            filter.noun = Noun::of_plural(&title(id));
        }
        ruleset.patterns.sets.insert(id.clone(), filter);
    }
    declare(ruleset)?;
    let written = ruleset.kinds.values().map(|kind| written_condition(ruleset, kind));
    ruleset.patterns.written_conditions = written.collect::<Result<_>>()?;

    let (mut resolver, mut patterns) = (Resolver::new(ruleset), ruleset.patterns.clone());
    patterns.links = resolver.links()?;
    patterns.claims = resolver.claims()?;
    for (kind, keys) in ruleset.kinds.values().zip(&patterns.written_conditions) {
        let moved = |problem: Problem| match kind.when {
            None => problem.moved_to(kind.node.key_location()),
            Some(_) => problem,
        };
        patterns.conditions.push(resolver.all_of(keys).map_err(moved)?);
    }
    for (id, pattern) in &mut patterns.named {
        let Some(keys) = &pattern.keys else { continue };
        let is_measure = matches!(keys, PatternKeys::Measure(_));
        pattern.part = resolver.about(is_measure, |it| it.part(keys.part()))?;
        if let PatternKeys::Rule(rule) = keys {
            let part = &pattern.part;
            pattern.award =
                Some(resolver.award(id, &pattern.name, part, rule, &patterns.claims)?);
        }
    }
    note_reads(ruleset, &mut patterns)?;
    // Effects are worded as they are read, and their words may quote any pattern.
    let Resolver { rules, categories, .. } = resolver;
    ruleset.patterns = patterns;
    let mut resolver = Resolver { rules, categories, ..Resolver::new(ruleset) };
    resolver.read_effects()?;
    resolver.read_course(CourseKeys::of(&ruleset.tree)?)?;
    let Resolver { rules, categories, effects, .. } = resolver;
    (ruleset.patterns.rules, ruleset.effects) = (rules, effects);
    ruleset.add_categories(categories);
    Ok(())
}

/// A player's own grid, or else any grid, the board, or a player's own pile.
fn home(ruleset: &Ruleset) -> Option<usize> {
    let rank = |place: &PlaceRule| match (place.grid(), place.pile()) {
        (Some(grid), _) => (u8::from(grid.over.is_some()), !place.per_player),
        (None, None) => (2, false),
        (None, Some(_)) => (3, !place.per_player),
    };
    ruleset.places.values().enumerate().min_by_key(|(_, it)| rank(it)).map(|(index, _)| index)
}

/// Gives every pattern its index first, as each may ask for any other.
fn declare(ruleset: &mut Ruleset) -> Result<()> {
    let blank = |id: &str, node: Option<&Node>, keys| Pattern {
        name: node.map_or_else(|| title(id), |node| node.title(id)),
        part: 0.0.into(),
        award: None,
        reads: Reads::default(),
        node: node.cloned(),
        keys,
    };
    let mut named = indexmap::IndexMap::new();
    for section in ["measures", "scoring"] {
        for (id, node) in ruleset.tree.section(section) {
            let keys = match section {
                "scoring" => PatternKeys::Rule(RuleKeys::read(node)?.into()),
                _ => PatternKeys::Measure(MeasureKeys::read(node)?.into()),
            };
            if named.insert(id.clone(), blank(id, Some(node), Some(keys))).is_some() {
                let problem = Problem::new(format!("a measure is called \"{id}\" already"));
                return Err(problem.with_help("choose another id").at(node.key_location()));
            }
        }
    }
    for change in ruleset.changes().iter().filter(|change| change.after.is_none()) {
        if let Some(("measures" | "scoring", id)) = change.key.split_once('.') {
            named.entry(id.to_owned()).or_insert_with(|| blank(id, None, None));
        }
    }
    ruleset.patterns.named = named;
    Ok(())
}

/// A card must meet its own `when`, and that of each field that it gives.
fn written_condition(ruleset: &Ruleset, kind: &Kind) -> Result<Key<List<ConditionKeys>>> {
    let mut conditions = Vec::new();
    for (id, field) in ruleset.tree.section("fields").filter(|(id, _)| gives(kind, id)) {
        let read = field.get("when").map(|it| Key::read(&filled(ruleset, kind, it)?)).transpose();
        conditions.extend(read.map_err(|it| it.moved_to(kind.node.near(id).location()))?);
    }
    let own = kind.when.as_ref().map(|it| Key::read(&filled(ruleset, kind, it)?));
    conditions.extend(own.transpose()?);
    Ok(if conditions.is_empty() { Key::default() } else { List::from_iter(conditions).into() })
}

/// This also refuses a pattern that depends on itself, or is too large.
fn note_reads(ruleset: &Ruleset, patterns: &mut Patterns) -> Result<()> {
    let tree = &ruleset.tree;
    let check = |part, is_condition, node: &Node| {
        Reads::of(part, patterns, is_condition).map_err(|it| it.at(node.key_location()))
    };
    for (condition, kind) in patterns.conditions.iter().zip(ruleset.kinds.values()) {
        let node = kind.when.as_ref().unwrap_or(&kind.node);
        condition.as_ref().map(|part| check(part, true, node)).transpose()?;
    }
    for (claim, (_, node)) in patterns.claims.iter().zip(tree.section("regions")) {
        claim.alone.as_ref().map(|part| check(part, false, node)).transpose()?;
    }
    let all = patterns.named.values();
    let reads = all.map(|it| check(&it.part, false, it.node.as_ref().unwrap_or(tree)));
    let reads: Vec<_> = reads.collect::<Result<_>>()?;
    patterns.named.values_mut().zip(reads).for_each(|(it, reads)| it.reads = reads);
    Ok(())
}

impl Resolver<'_> {
    fn links(&self) -> Result<Vec<Option<crate::language::pattern::Class>>> {
        let mut links = vec![None; self.patterns.classes.count()];
        let Some(node) = self.ruleset.tree.get("link") else { return Ok(links) };
        let LinkKeys { kind, unless } = node.decode()?;
        let link = self.kind(&kind, &Key::<()>::blank_at(node.near("kind")))?.map(Classes::kind);
        if let Some(id) = &unless {
            self.field_type(id, &Key::<()>::blank_at(node.near("unless")))?;
        }
        for (index, kind) in self.ruleset.kinds.values().enumerate() {
            let sees = unless.as_ref().is_none_or(|switch| !gives(kind, switch));
            links[usize::from(Classes::kind(index))] = link.filter(|_| sees);
        }
        Ok(links)
    }
}
