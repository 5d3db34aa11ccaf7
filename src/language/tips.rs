//! Writes the words of patterns and effects into the texts and tips of what they are about, so that those follow them.

use std::sync::Arc;

use super::SECTIONS;
use super::pattern::{AwardCategory, Classes, Pattern};
use super::words::Words;
use crate::art::Face;
use crate::ruleset::follow_lines;
use crate::ruleset::{Node, Ruleset};

/// Whether `{name}` in a card's text stands for the words of a pattern.
pub(crate) fn is_quote(tree: &Node, name: &str) -> bool {
    let is_pattern =
        |(section, id)| SECTIONS.contains(&section) && tree.near(section).get(id).is_some();
    name.split_once('.').is_some_and(is_pattern)
}

pub(crate) fn add_tips(ruleset: &mut Ruleset) {
    let (words, patterns) = (Words::new(ruleset), &ruleset.patterns);
    let conditions = patterns.written_conditions.iter();
    let mut carried = Vec::from_iter(
        conditions.map(|it| Vec::from_iter(it.given().map(|it| words.card(it).to_string()))),
    );
    for effect in &ruleset.effects.all {
        effect.carrier.into_iter().for_each(|kind| carried[kind].push(effect.text.clone()));
    }
    let mut of_class = vec![Vec::new(); patterns.classes.count()];
    let mut of_category = vec![Vec::new(); ruleset.categories().len()];
    for (_, pattern, award) in patterns.awards() {
        let sentence = words.pattern(pattern);
        for &class in &pattern.reads.classes {
            of_class[usize::from(class)].push(sentence.clone());
        }
        if let AwardCategory::Fixed(Some(category)) = award.category {
            of_category[category].push(sentence);
        }
    }
    let quote = |(id, pattern): (&String, &Pattern)| {
        let section = SECTIONS[usize::from(pattern.award.is_some())];
        (format!("{{{section}.{id}}}"), words.quoted(pattern))
    };
    let of_game = ruleset.effects.written().iter().filter(|effect| effect.carrier.is_none());
    let of_game = of_game.map(|effect| (format!("{{effects.{}}}", effect.id), effect.text.clone()));
    let quotes: Vec<_> = patterns.named.iter().map(quote).chain(of_game).collect();
    let fill = |line: &mut String| {
        quotes.iter().for_each(|(quote, words)| *line = line.replace(quote, words));
    };

    for (index, (kind, mut carried)) in ruleset.kinds.values_mut().zip(carried).enumerate() {
        let is_quoting = |line: &String| line.contains('{');
        kind.about.iter_mut().filter(|line| is_quoting(line)).for_each(fill);
        if matches!(&*kind.face, Face::Card(card) if card.lines.iter().any(is_quoting))
            && let Face::Card(card) = Arc::make_mut(&mut kind.face)
        {
            card.lines.iter_mut().for_each(fill);
        }
        if kind.node.get("text").is_none()
            && !carried.is_empty()
            && let Face::Card(card) = Arc::make_mut(&mut kind.face)
        {
            card.lines.extend(
                carried.iter().flat_map(|text| text.lines()).map(|it| it.trim().to_owned()),
            );
        }
        kind.about.append(&mut carried);
        kind.about.append(&mut of_class[usize::from(Classes::kind(index))]);
    }
    follow_lines(&mut ruleset.kinds, fill);
    for (category, sentences) in ruleset.categories_mut().zip(of_category) {
        let own = Some(std::mem::take(&mut category.about)).filter(|about| !about.is_empty());
        category.about = Vec::from_iter(own.into_iter().chain(sentences)).join("\n");
    }
}
