//! Writes patterns' words into the texts and tips of what they are about, so that those follow them.

use std::sync::Arc;

use super::words::Words;
use super::{Category, Classes, SECTIONS};
use crate::art::Face;
use crate::ruleset::appearance::design::follow_lines;
use crate::ruleset::{Node, Ruleset};

/// Whether `{name}` in a card's text stands for the words of a pattern.
pub(in crate::ruleset) fn is_quote(tree: &Node, name: &str) -> bool {
    let is_pattern =
        |(section, id)| SECTIONS.contains(&section) && tree.near(section).get(id).is_some();
    name.split_once('.').is_some_and(is_pattern)
}

pub(in crate::ruleset) fn add_tips(ruleset: &mut Ruleset) {
    let (words, patterns) = (Words::new(ruleset), &ruleset.patterns);
    let conditions: Vec<_> = (patterns.conditions.iter())
        .map(|condition| condition.as_ref().map(|part| words.card(part)))
        .collect();
    let mut of_class = vec![Vec::new(); patterns.classes.count()];
    let mut of_category = vec![Vec::new(); ruleset.categories().len()];
    for (_, pattern, award) in patterns.awards() {
        let sentence = words.pattern(pattern);
        for &class in &pattern.reads.classes {
            of_class[usize::from(class)].push(sentence.clone());
        }
        if let Category::Fixed(Some(category)) = award.category {
            of_category[category].push(sentence);
        }
    }
    let quote = |(id, pattern): (&String, &super::Pattern)| {
        let section = SECTIONS[usize::from(pattern.award.is_some())];
        (format!("{{{section}.{id}}}"), words.quoted(pattern))
    };
    let quotes: Vec<_> = patterns.named.iter().map(quote).collect();
    let fill = |line: &mut String| {
        quotes.iter().for_each(|(quote, words)| *line = line.replace(quote, words));
    };

    for (index, (kind, condition)) in ruleset.kinds.values_mut().zip(conditions).enumerate() {
        let is_quoting = |line: &String| line.contains('{');
        kind.about.iter_mut().filter(|line| is_quoting(line)).for_each(fill);
        if matches!(&*kind.face, Face::Card(card) if card.lines.iter().any(is_quoting))
            && let Face::Card(card) = Arc::make_mut(&mut kind.face)
        {
            card.lines.iter_mut().for_each(fill);
        }
        if let Some(condition) = condition {
            if kind.node.get("text").is_none()
                && let Face::Card(card) = Arc::make_mut(&mut kind.face)
            {
                card.lines.push(condition.clone());
            }
            kind.about.push(format!("{condition}."));
        }
        kind.about.append(&mut of_class[usize::from(Classes::kind(index))]);
    }
    follow_lines(&mut ruleset.kinds, fill);
    for (category, sentences) in ruleset.categories.iter_mut().zip(of_category) {
        let own = Some(std::mem::take(&mut category.about)).filter(|about| !about.is_empty());
        category.about = Vec::from_iter(own.into_iter().chain(sentences)).join("\n");
    }
}
