//! Reads one layer's Markdown into blocks, and fills in what stands in braces.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::block::{Block, BlockBody, Run, Text, words};
use super::quotes::Quotes;
use crate::art::{Face, Icon};
use crate::files::TextFile;
use crate::ruleset::appearance::braces::{self, TextPart};
use crate::ruleset::{Chapter, is_section};
use crate::{Problem, limits};

const DEEPEST: usize = 4;
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub(super) struct Reading {
    pub blocks: Vec<Block>,
    /// The indices of the headings that say `{replace}`.
    pub replacing: Vec<usize>,
    pub warnings: Vec<Problem>,
}

pub(super) fn read(file: &TextFile, chapter: &Chapter, quotes: &Quotes<'_>) -> Reading {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut reader = MarkdownReader {
        file,
        chapter,
        quotes,
        out: Reading::default(),
        at: OpenBlocks::default(),
    };
    let events = Parser::new_ext(&file.text, options).into_offset_iter();
    for (event, span) in TextMergeWithOffset::new(events) {
        reader.take(event, span);
        if reader.at.size > limits::RULEBOOK_PARTS {
            let limit = limits::RULEBOOK_PARTS;
            let message = format!("the rest is over the limit of {limit} paragraphs and pictures");
            reader.warn(Problem::new(message), file.text.len()..file.text.len());
            break;
        }
    }
    if let Some((_, span)) = reader.at.conditions.pop() {
        reader.warn(Problem::new("this {if} has no end").with_help("close it with {/if}"), span);
    }
    reader.out
}

struct MarkdownReader<'a> {
    file: &'a TextFile,
    chapter: &'a Chapter,
    quotes: &'a Quotes<'a>,
    out: Reading,
    at: OpenBlocks,
}

/// What is open at some point of the text.
#[derive(Default)]
struct OpenBlocks {
    text: Text,
    bold: usize,
    italic: usize,
    heading: Option<usize>,
    /// For each list and quotation, the number of its next item, if they are numbered.
    lists: Vec<Option<u64>>,
    begins_item: bool,
    table: Option<Vec<Vec<Text>>>,
    /// Where the present link leads, and the index of its first run.
    link: Option<(String, usize)>,
    /// The same for a picture.
    image: Option<(String, usize)>,
    is_literal: bool,
    is_unread: bool,
    /// Whether each `{if}` holds, and where it stands.
    conditions: Vec<(bool, Range<usize>)>,
    phases: Vec<String>,
    replaces: bool,
    size: usize,
}

impl MarkdownReader<'_> {
    fn take(&mut self, event: Event<'_>, span: Range<usize>) {
        match event {
            Event::Start(tag) => self.open(tag, span),
            Event::End(tag) => self.close(tag, span),
            _ if self.at.is_unread => {}
            Event::Text(text) if !self.at.is_literal => self.fill(&text, span),
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.push(Run::plain("\n")),
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.push(Run::plain(&*text));
            }
            Event::SoftBreak => self.push(Run::plain(" ")),
            Event::HardBreak => self.push(Run::plain("\n")),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag<'_>, span: Range<usize>) {
        let first = self.at.text.len();
        match tag {
            Tag::Strong => self.at.bold += 1,
            Tag::Emphasis => self.at.italic += 1,
            Tag::Link { dest_url, .. } => self.at.link = Some((dest_url.to_string(), first)),
            Tag::Image { dest_url, .. } => self.at.image = Some((dest_url.to_string(), first)),
            Tag::TableCell => {}
            block => {
                self.flush();
                let at = &mut self.at;
                match block {
                    Tag::Heading { level, .. } => at.heading = Some(level as usize),
                    Tag::List(first) => at.lists.push(first),
                    Tag::BlockQuote(_) => at.lists.push(None),
                    Tag::Item => at.begins_item = true,
                    Tag::CodeBlock(_) => at.is_literal = true,
                    Tag::HtmlBlock => {
                        at.is_unread = self.file.text[span].trim().starts_with("<!--");
                    }
                    Tag::MetadataBlock(_) => at.is_unread = true,
                    Tag::Table(_) => at.table = Some(Vec::new()),
                    _ => at.table.iter_mut().for_each(|rows| rows.push(Vec::new())),
                }
            }
        }
    }

    fn close(&mut self, tag: TagEnd, span: Range<usize>) {
        match tag {
            TagEnd::Strong => self.at.bold -= 1,
            TagEnd::Emphasis => self.at.italic -= 1,
            TagEnd::Link => self.close_link(),
            TagEnd::Image => self.close_image(span),
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.at.text);
                self.at.table.iter_mut().flat_map(|rows| rows.last_mut()).for_each(|row| {
                    row.push(cell.clone());
                });
                self.at.size += 1;
            }
            TagEnd::Table => {
                let mut rows = self.at.table.take().unwrap_or_default();
                let is_blank = |row: &Vec<Text>| row.iter().all(|cell| words(cell).is_empty());
                if !rows.iter().all(is_blank) {
                    let body = rows.split_off(1).into_iter().filter(|row| !is_blank(row));
                    self.add(Block::new(BlockBody::Table(rows.into_iter().chain(body).collect())));
                }
            }
            block => {
                self.flush();
                if matches!(block, TagEnd::List(_) | TagEnd::BlockQuote(_)) {
                    self.at.lists.pop();
                }
                self.at.begins_item &= block != TagEnd::Item;
                (self.at.heading, self.at.is_literal, self.at.is_unread) = (None, false, false);
            }
        }
    }

    /// A link becomes its words and its address, as it would on paper.
    fn close_link(&mut self) {
        let Some((address, first)) = self.at.link.take() else { return };
        let shown = words(self.at.text.get(first..).unwrap_or_default());
        if address.starts_with("http") && shown != address {
            self.push(Run::plain(format!(" ({address})")));
        }
    }

    /// A picture that cannot be shown leaves its description in the text.
    fn close_image(&mut self, span: Range<usize>) {
        let Some((address, first)) = self.at.image.take() else { return };
        match self.chapter.images.get(&address) {
            Some(Ok(bytes)) if self.is_shown() && self.at.table.is_none() => {
                let description = words(&self.at.text.split_off(first.min(self.at.text.len())));
                self.flush();
                let picture = Face::Icon(Icon::Image(bytes.clone())).into();
                self.add(Block::new(BlockBody::Image(picture, description)));
            }
            Some(Err(problem)) => self.warn(problem.clone(), span),
            _ => {}
        }
    }

    fn fill(&mut self, text: &str, span: Range<usize>) {
        let parts = Vec::from_iter(braces::parts(text));
        for &part in &parts {
            match part {
                TextPart::Text(text) => self.push(Run::plain(text)),
                TextPart::Braced(text) => self.push(Run::plain(format!("{{{text}}}"))),
                TextPart::Name(name) => {
                    let written = format!("{{{name}}}");
                    let found = self.file.text[span.clone()].find(&written);
                    let start = span.start + found.unwrap_or_default();
                    self.name(name.trim(), start..start + written.len(), parts.len() == 1);
                }
            }
        }
    }

    fn name(&mut self, name: &str, span: Range<usize>, is_alone: bool) {
        let line = self.file.locate(span.clone()).text;
        let has_own_line = is_alone && line.trim() == format!("{{{name}}}") && self.is_shown();
        if let Some(blocks) = has_own_line.then(|| self.quotes.block(name)).flatten() {
            self.flush();
            return blocks.into_iter().for_each(|block| self.add(block));
        } else if let Some(run) = self.quotes.inline(name) {
            return self.push(run);
        }
        let unknown =
            |name| Problem::unknown("setting, pattern or card", name, self.quotes.names());
        match name.split_once(' ').unwrap_or((name, "")) {
            ("if", name) => {
                let is_entry = name.split_once('.').is_some_and(|(it, _)| is_section(it));
                let was_removed = self.quotes.usual.is_some_and(|it| it.setting(name).is_some());
                let is_known = is_entry || is_section(name) || was_removed;
                if !is_known && self.quotes.inline(name).is_none() {
                    self.warn(unknown(name), span.clone());
                }
                self.at.conditions.push((self.quotes.holds(name), span));
            }
            ("else" | "/if", "") => match self.at.conditions.pop() {
                Some((holds, span)) if name == "else" => self.at.conditions.push((!holds, span)),
                Some(_) => {}
                None => self.warn(Problem::new(format!("this {{{name}}} follows no {{if}}")), span),
            },
            _ if !self.is_shown() => {}
            ("phase", names) => self.at.phases.extend(names.split_whitespace().map(str::to_owned)),
            ("replace", "") if self.at.heading.is_some() => self.at.replaces = true,
            _ => {
                // Guessing what was meant is slow, so it is not done for more than can be told.
                if self.out.warnings.len() < MOST_WARNINGS {
                    self.warn(unknown(name), span);
                }
                self.push(Run::plain(format!("{{{name}}}")));
            }
        }
    }

    fn is_shown(&self) -> bool {
        self.at.conditions.iter().all(|&(holds, _)| holds)
    }

    fn push(&mut self, run: Run) {
        if self.is_shown() {
            self.at.text.push(Run {
                is_bold: self.at.bold > 0,
                is_italic: self.at.italic > 0,
                ..run
            });
        }
    }

    /// Ends the present heading or paragraph, if it has any words.
    fn flush(&mut self) {
        let mut text = std::mem::take(&mut self.at.text);
        let is_blank = |run: &Run| run.words.trim().is_empty();
        let Some(last) = text.iter().rposition(|run| !is_blank(run)) else { return };
        text.truncate(last + 1);
        text.drain(..text.iter().take_while(|run| is_blank(run)).count());
        text.iter_mut().take(1).for_each(|run| run.words = run.words.trim_start().to_owned());
        text.iter_mut().rev().take(1).for_each(|run| run.words = run.words.trim_end().to_owned());
        if std::mem::take(&mut self.at.replaces) {
            self.out.replacing.push(self.out.blocks.len());
        }
        self.add(Block::new(match self.at.heading {
            Some(level) => BlockBody::Heading(level, text),
            None => BlockBody::Paragraph(text),
        }));
    }

    fn add(&mut self, mut block: Block) {
        let at = &mut self.at;
        if std::mem::take(&mut at.begins_item) {
            let number = at.lists.last_mut().and_then(Option::as_mut);
            let numbered = number.map(|next| format!("{}.", std::mem::replace(next, *next + 1)));
            block.marker = numbered.or(Some("•".to_owned()));
        }
        block.depth = (block.depth + at.lists.len()).min(DEEPEST);
        block.phases.append(&mut at.phases);
        at.size += match &block.body {
            BlockBody::Figures(figures) => figures.len(),
            BlockBody::Table(rows) => rows.len(),
            _ => 1,
        };
        self.out.blocks.push(block);
    }

    fn warn(&mut self, problem: Problem, span: Range<usize>) {
        if self.out.warnings.len() < MOST_WARNINGS {
            self.out.warnings.push(problem.at(self.file.locate(span)));
        }
    }
}
