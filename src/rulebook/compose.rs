//! Joins the layers' chapters into one book.

use super::block::{Block, BlockBody, Run};
use super::changes::changes;
use super::course::course_blocks;
use super::markdown::{self, Reading};
use super::quotes::Quotes;
use super::quotes::rule_blocks;
use crate::Problem;
use crate::files::TextFile;
use crate::language::syntax::COURSE_SECTIONS;
use crate::ruleset::RuleSummary;
use crate::ruleset::{Chapter, Ruleset};

/// The usual headings of the set-up, a round, the turn and the ending.
pub const COURSE_HEADINGS: [&str; 4] = ["Setting up", "A round", "Your turn", "The end"];
const HOUSE_RULES: &str = "House rules";

/// What is said of a game whose designer has written nothing.
const STAND_IN: &str = "\
Players: {players}.

## On the table

{places}

## Setting up

{setup}

## A round

{round}

## Your turn

{turn}

## The end

{ending}

## Scoring

{scoring}

## Components

{cards}

{tiles}

{marks}

{pieces}

## Numbers

{settings}
";

/// The rules of a game as they now stand, for players to read.
#[derive(Clone, Debug)]
pub struct Rulebook {
    title: String,
    blocks: Vec<Block>,
    warnings: Vec<Problem>,
    pub(super) scoring: Vec<Block>,
    pub(super) categories: Vec<String>,
}

impl Rulebook {
    /// Reads the rulebooks of a ruleset and its variants. It cannot fail, but may have warnings.
    pub fn new(ruleset: &Ruleset) -> Self {
        let is_changed = ruleset.chapters.len() > 1 || !ruleset.recipe().settings.is_empty();
        let usual = is_changed.then(|| ruleset.with_layers(|_| false).ok()).flatten();
        let quotes =
            Quotes { ruleset, usual: usual.as_deref(), patterns: ruleset.patterns().collect() };
        let mut book = Self {
            title: ruleset.name().to_owned(),
            blocks: Vec::new(),
            warnings: Vec::new(),
            scoring: quotes.scoring(),
            categories: ruleset.categories().iter().map(|it| it.name.clone()).collect(),
        };
        let mut introductions = Vec::new();
        for (layer, chapter) in ruleset.chapters.iter().enumerate() {
            match (book.read(chapter, &quotes), layer) {
                (Some(reading), 0) => book.blocks = reading.blocks,
                (None, 0) => {
                    book.blocks = stand_in(chapter, &quotes);
                }
                (Some(reading), _) => introductions.extend(book.merge(chapter, reading)),
                (None, _) => {}
            }
        }
        if book.blocks.first().and_then(Block::title).is_some_and(|(level, _)| level == 1) {
            book.blocks.remove(0);
        }
        book.add_untold_course(ruleset, usual.as_deref().unwrap_or(ruleset));
        book.add_untold_effects(ruleset, usual.as_deref().unwrap_or(ruleset));
        introductions.extend(usual.iter().flat_map(|usual| house_rules(ruleset, usual)));
        let first_section = book.blocks.iter().position(|block| block.title().is_some());
        let at = first_section.unwrap_or(book.blocks.len());
        book.blocks.splice(at..at, introductions);
        book
    }

    /// Adds each section of the course that the game has gained since its text was written. A text
    /// that quotes none tells a game of steps in words of its own, and is left as it is.
    fn add_untold_course(&mut self, ruleset: &Ruleset, usual: &Ruleset) {
        let Some(text) = ruleset.chapters.first().and_then(|it| it.text()) else { return };
        let is_told = |section: &str| text.contains(&format!("{{{section}}}"));
        if !COURSE_SECTIONS.into_iter().any(is_told) && usual.tree.get("turn").is_some() {
            return;
        }
        // From the last to the first, so that each can go before those that follow it.
        let mut next = self.blocks.len();
        for (section, heading) in COURSE_SECTIONS.into_iter().zip(COURSE_HEADINGS).rev() {
            let blocks = course_blocks(ruleset, section);
            match self.section(heading) {
                _ if is_told(section) || blocks.is_empty() || usual.tree.get(section).is_none() => {
                }
                Some(own) => drop(self.blocks.splice(own.end..own.end, blocks)),
                None => {
                    let all = [Block::heading(2, heading)].into_iter().chain(blocks);
                    self.blocks.splice(next..next, all);
                }
            }
            next = self.section(heading).map_or(next, |own| own.start - 1);
        }
    }

    /// Lists those of the game's own effects that its text does not quote. A mod's are house rules.
    fn add_untold_effects(&mut self, ruleset: &Ruleset, usual: &Ruleset) {
        let text = String::from_iter(ruleset.chapters.iter().filter_map(|it| it.text()));
        let has_chapter = |id: &str| {
            let origin = ruleset.tree.near("effects").near(id).origin.file.clone();
            let mut layers = ruleset.packages.iter().zip(&ruleset.chapters);
            layers.any(|(package, chapter)| package.holds(&origin) && chapter.text().is_some())
        };
        let is_untold = |rule: &RuleSummary| {
            let is_of =
                |rules: &Ruleset| rules.tree.section("effects").any(|(id, _)| *id == rule.id);
            is_of(ruleset)
                && (is_of(usual) || has_chapter(&rule.id))
                && !text.contains("{effects}")
                && !text.contains(&format!("{{effects.{}}}", rule.id))
        };
        let blocks =
            Vec::from_iter(ruleset.effects().filter(is_untold).flat_map(|it| rule_blocks(&it)));
        self.blocks.extend((!blocks.is_empty()).then(|| Block::heading(2, "More rules")));
        self.blocks.extend(blocks);
    }

    /// The name of the game.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// All that comes under the title.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The index of the block that explains a phase. A variant's comes before the game's own.
    pub fn explaining(&self, phase: &str) -> Option<usize> {
        let blocks = self.blocks.iter().enumerate();
        let found = blocks.filter(|(_, block)| block.phases.iter().any(|name| name == phase));
        found.min_by_key(|(_, block)| block.source.is_none()).map(|(index, _)| index)
    }

    /// The variant to name above a block, if it begins that variant's part of a section.
    pub fn label(&self, index: usize) -> Option<&str> {
        let block = self.blocks.get(index)?;
        let before = index.checked_sub(1).and_then(|it| self.blocks[it].source.as_ref());
        let is_first = before != block.source.as_ref() && block.title().is_none();
        block.source.as_deref().filter(|_| is_first)
    }

    /// What is wrong with its Markdown, such as a name in braces that stands for nothing.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    fn read(&mut self, chapter: &Chapter, quotes: &Quotes<'_>) -> Option<Reading> {
        let file = chapter.markdown.clone()?.map_err(|problem| self.warnings.push(problem)).ok()?;
        let mut reading = markdown::read(&file, chapter, quotes);
        self.warnings.append(&mut reading.warnings);
        Some(reading)
    }

    /// Puts each of a variant's sections after the one with the same heading, or in its place.
    /// Gives what comes before them, under the variant's name.
    fn merge(&mut self, chapter: &Chapter, reading: Reading) -> Vec<Block> {
        let mut introduction = vec![Block::heading(2, &format!("Variant: {}", chapter.name))];
        introduction.extend((!chapter.about.is_empty()).then(|| Block::paragraph(&chapter.about)));
        let mut next = None;
        for (index, block) in reading.blocks.into_iter().enumerate() {
            let block = Block { source: Some(chapter.name.clone()), ..block };
            let section = block.title().map(|(_, words)| self.section(&words));
            match (section, &mut next) {
                (Some(_), _) if index == 0 && matches!(block.body, BlockBody::Heading(1, _)) => {}
                (Some(Some(old)), _) if reading.replacing.contains(&index) => {
                    next = Some(old.start);
                    self.blocks.drain(old);
                }
                (Some(Some(old)), _) => next = Some(old.end),
                (Some(None), _) => {
                    self.blocks.push(block);
                    next = Some(self.blocks.len());
                }
                (None, Some(next)) => {
                    self.blocks.insert(*next, block);
                    *next += 1;
                }
                (None, None) => introduction.push(block),
            }
        }
        introduction.iter_mut().for_each(|block| block.source = Some(chapter.name.clone()));
        introduction
    }

    /// The blocks between a heading and the next.
    fn section(&self, heading: &str) -> Option<std::ops::Range<usize>> {
        let is_it =
            |block: &Block| block.title().is_some_and(|it| it.1.eq_ignore_ascii_case(heading));
        let start = self.blocks.iter().position(is_it)? + 1;
        let length = self.blocks[start..].iter().take_while(|it| it.title().is_none()).count();
        Some(start..start + length)
    }
}

fn stand_in(chapter: &Chapter, quotes: &Quotes<'_>) -> Vec<Block> {
    let file = TextFile::from_text(String::new(), None, STAND_IN.to_owned());
    let about = Some(quotes.ruleset.about()).filter(|about| !about.is_empty());
    let blocks = markdown::read(&file, chapter, quotes).blocks;
    let sections = blocks.chunk_by(|_, next| next.title().is_none());
    let filled = sections.filter(|section| section.iter().any(|block| block.title().is_none()));
    about.map(Block::paragraph).into_iter().chain(filled.flatten().cloned()).collect()
}

/// All that no chapter tells of: changed settings, and variants that have no rulebook.
fn house_rules(ruleset: &Ruleset, usual: &Ruleset) -> Vec<Block> {
    let written_up = ruleset.with_layers(|layer| ruleset.chapters[layer].text().is_some());
    let lines = changes(written_up.as_deref().unwrap_or(usual), ruleset);
    let heading = (!lines.is_empty()).then(|| Block::heading(2, HOUSE_RULES));
    let items = lines.into_iter().map(|line| Block::item(vec![Run::plain(line)]));
    let blocks = heading.into_iter().chain(items);
    blocks.map(|block| Block { source: Some(HOUSE_RULES.to_owned()), ..block }).collect()
}
