//! A game's set-up, rounds, turn and ending as numbered lists.

use super::block::Block;
use crate::language::syntax::{DeedKeys, StepKeys};
use crate::language::words::{Passage, Words};
use crate::ruleset::Ruleset;

/// One section of the course, by its id.
pub(super) fn course_blocks(ruleset: &Ruleset, section: &str) -> Vec<Block> {
    let passages =
        ruleset.effects.course.keys.iter().flat_map(|it| Words::new(ruleset).course(it, section));
    let mut blocks = Vec::new();
    for Passage { opening, steps, .. } in passages {
        blocks.extend((!opening.is_empty()).then(|| Block::paragraph(&opening.to_string())));
        let mut number = 0;
        for (words, key) in steps {
            let (text, first) = (words.to_string(), blocks.len());
            if matches!(key.get().and_then(StepKeys::deed), Some(DeedKeys::Note(_))) {
                blocks.push(Block::paragraph(&text));
                continue;
            }
            number += 1;
            blocks.extend(text.lines().map(line));
            if let Some(block) = blocks.get_mut(first) {
                block.marker = Some(format!("{number}."));
                block.phases = key.get().map(ids).unwrap_or_default();
            }
        }
    }
    // A question with no id of its own has the section's.
    blocks.first_mut().into_iter().for_each(|first| first.phases.push(section.to_owned()));
    let is_asked = |id: &String| ruleset.effects.questions.iter().any(|it| it.id == *id);
    blocks.iter_mut().for_each(|block| block.phases.retain(is_asked));
    blocks
}

/// A line of a step's words, whose bullet and indent say how deep in lists it is.
fn line(text: &str) -> Block {
    match text.split_once("• ").filter(|(indent, _)| indent.trim().is_empty()) {
        Some((indent, words)) => Block {
            depth: 2 + indent.len() / 2,
            marker: Some("•".to_owned()),
            ..Block::paragraph(words)
        },
        None => Block { depth: 1, ..Block::paragraph(text) },
    }
}

/// The ids of a step and of those inside it, among which are the questions that it asks.
fn ids(step: &StepKeys) -> Vec<String> {
    let all = std::iter::once(step).chain(step.inner().into_iter().flat_map(|list| list.all()));
    all.filter_map(|step| step.id.text()).map(str::to_owned).collect()
}
