//! Edits one TOML file.
//!
//! `toml_edit` says where things stand, and only those characters are replaced. Printing its tree
//! instead would regroup dotted keys, change line endings and drop the comments above an entry.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};
use toml_edit::{Item, Table, Value};

use super::style;
use crate::files::TextFile;
use crate::ruleset::Node;
use crate::{Problem, Result};

/// Characters to replace, and their replacement.
type TomlSplice = (Range<usize>, String);

/// A file, and the values that it is to have.
pub(super) struct Document {
    pub original: Arc<TextFile>,
    wanted: Json,
    /// The paths that were set, each with the number of its keys that name its entry.
    changed: IndexMap<Vec<String>, usize>,
}

impl Document {
    pub fn new(original: Arc<TextFile>) -> Result<Self> {
        Ok(Self { wanted: Node::parse(&original)?.to_json(), original, changed: IndexMap::new() })
    }

    pub fn get(&self, path: &[&str]) -> Option<&Json> {
        find(&self.wanted, path)
    }

    /// Sets or removes the value at `path`. Its first `entry` keys name the table that it is in.
    pub fn put(&mut self, path: &[&str], entry: usize, new: Option<&Json>) {
        if self.get(path) != new {
            set(&mut self.wanted, path, new);
            self.changed.insert(path.iter().map(|&key| key.to_owned()).collect(), entry);
        }
    }

    /// The text as edited, under the file's own name.
    ///
    /// Parsing is what costs, so each round makes the next change to every entry at once.
    pub fn edited(&self) -> Result<Arc<TextFile>> {
        /// More than an entry can have keys. The caller checks the outcome in any case.
        const MOST_ROUNDS: usize = 500;
        let mut file = self.original.clone();
        let borrowed = self.changed.iter();
        let mut pending: Vec<(Vec<&str>, usize)> = borrowed
            .map(|(path, &entry)| (path.iter().map(|key| &**key).collect(), entry))
            .collect();
        for _ in 0..MOST_ROUNDS {
            if pending.is_empty() {
                break;
            }
            let parsed = Parsed::new(&file, &self.wanted)?;
            let (mut busy, mut splices) = (HashSet::new(), Vec::new());
            pending.retain(|(path, entry)| {
                let inline = parsed.value_on(path).map(|(depth, _)| depth);
                let owner = path[..inline.unwrap_or(*entry).min(*entry)].to_vec();
                if busy.contains(&owner) {
                    return true;
                }
                let Some(step) = parsed.step(path, *entry) else { return false };
                busy.insert(owner);
                splices.extend(step);
                true
            });
            let text = spliced(&file.text, splices);
            file = TextFile::from_text(file.name.clone(), file.path.clone(), text);
        }
        Ok(file)
    }
}

/// The text at the start of a round.
struct Parsed<'a> {
    syntax: toml_edit::Document<String>,
    written: Json,
    wanted: &'a Json,
}

impl<'w> Parsed<'w> {
    fn new(file: &Arc<TextFile>, wanted: &'w Json) -> Result<Self> {
        let written = Node::parse(file)?.to_json();
        let syntax = toml_edit::Document::parse(file.text.clone())
            .map_err(|error| Problem::new(error.message()).during(&file.name))?;
        Ok(Self { syntax, written, wanted })
    }

    fn text(&self) -> &str {
        self.syntax.raw()
    }

    /// The next change that brings `path` nearer to what is wanted, unless it is there.
    fn step(&self, path: &[&str], entry: usize) -> Option<Vec<TomlSplice>> {
        let both = |path| (find(&self.written, path), find(self.wanted, path));
        let (old, new) = both(path);
        if old == new {
            return None;
        } else if let Some((depth, written)) = self.value_on(path) {
            return Some(match both(&path[..depth]) {
                (Some(old), Some(new)) => self.replacement(written, old, new),
                _ => self.removal(&path[..depth]),
            });
        }
        match (old, new) {
            (Some(Json::Object(old)), Some(Json::Object(new))) if !new.is_empty() => {
                let mut keys = new.keys().chain(old.keys());
                keys.find_map(|key| self.step(&[path, &[key]].concat(), entry))
            }
            (None, Some(new)) => Some(vec![self.insertion(path, entry, new)]),
            _ => Some(self.removal(path)),
        }
    }

    fn item(&self, path: &[&str]) -> Option<&Item> {
        path.iter().try_fold(self.syntax.as_item(), |item, key| item.get(key))
    }

    /// The first `key = value` along a path, and how many keys lead to it.
    fn value_on(&self, path: &[&str]) -> Option<(usize, &Value)> {
        (1..=path.len()).find_map(|depth| Some((depth, self.item(&path[..depth])?.as_value()?)))
    }

    /// Replaces as little of a value as will make it `new`.
    fn replacement(&self, written: &Value, old: &Json, new: &Json) -> Vec<TomlSplice> {
        let span = written.span().unwrap_or_default();
        let text = match (written, old, new) {
            _ if old == new => return Vec::new(),
            (Value::Array(list), Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
                let items = list.iter().zip(old).zip(new);
                return items.flat_map(|((item, a), b)| self.replacement(item, a, b)).collect();
            }
            (Value::Array(list), _, Json::Array(new))
                if self.text()[span.clone()].contains('\n') =>
            {
                style::list(&self.comments_between(&span, list.iter()), new)
            }
            (Value::InlineTable(table), ..) => {
                let values = table.get_values();
                let comments = self.comments_between(&span, values.iter().map(|(_, v)| *v));
                let line = self.lines(span.clone()).start;
                let above = comments.iter().map(|comment| format!("{comment}\n")).collect();
                let start = &self.text()[line..];
                let indent = &start[..start.len() - start.trim_start_matches([' ', '\t']).len()];
                return vec![(line..line, above), (span, style::nested(new, indent))];
            }
            _ => style::block(new),
        };
        vec![(span, text)]
    }

    fn comments_between<'a>(
        &self,
        whole: &Range<usize>,
        items: impl Iterator<Item = &'a Value>,
    ) -> Vec<&str> {
        let mut from = whole.start;
        let spans = items.filter_map(Value::span).chain(std::iter::once(whole.end..whole.end));
        let gaps = spans
            .filter_map(|span| self.text().get(std::mem::replace(&mut from, span.end)..span.start));
        gaps.flat_map(str::lines).filter_map(|line| Some(&line[line.find('#')?..])).collect()
    }

    /// Deletes the lines of an item. Comments on lines of their own stay.
    fn removal(&self, path: &[&str]) -> Vec<TomlSplice> {
        let mut lines = Vec::new();
        if let Some(item) = self.item(path) {
            self.lines_of_item(item, &mut lines);
        }
        lines.into_iter().map(|line| (line, String::new())).collect()
    }

    fn lines_of_item(&self, item: &Item, lines: &mut Vec<Range<usize>>) {
        match item {
            Item::Value(value) => lines.extend(value.span().map(|span| self.lines(span))),
            Item::Table(table) => self.lines_of_table(table, lines),
            Item::ArrayOfTables(all) => all.iter().for_each(|one| self.lines_of_table(one, lines)),
            Item::None => {}
        }
    }

    fn lines_of_table(&self, table: &Table, lines: &mut Vec<Range<usize>>) {
        if let Some(header) = self.header(table) {
            let above = &self.text()[..header.start];
            let blank = ["\n", "\r\n"].into_iter().find(|gap| above.ends_with(&format!("\n{gap}")));
            lines.push(header.start - blank.map_or(0, str::len)..header.end);
        }
        table.iter().for_each(|(_, item)| self.lines_of_item(item, lines));
    }

    /// The line with a table's `[header]`, if it has one.
    fn header(&self, table: &Table) -> Option<Range<usize>> {
        let span = table.span().filter(|_| !table.is_implicit() && !table.is_dotted())?;
        Some(self.lines(span.start..span.start))
    }

    /// A new key goes below the last of its table, and a new entry at the end of the file.
    fn insertion(&self, path: &[&str], entry: usize, value: &Json) -> TomlSplice {
        let table_at = |depth: usize| self.item(&path[..depth])?.as_table();
        let pair =
            |path: &[&str], value| format!("{} = {}\n", style::key(path), style::block(value));
        let header_at = |depth: usize| Some((depth, self.header(table_at(depth)?)?.end));
        let (depth, top) = (1..path.len()).rev().find_map(header_at).unwrap_or((0, 0));
        let is_dotted = table_at(entry).is_some_and(Table::is_dotted);
        let (at, text) = if depth >= entry || is_dotted {
            let values = table_at(depth.max(entry)).map(Table::get_values).unwrap_or_default();
            let last =
                values.iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
            (last.map_or(top, |end| self.lines(end..end).end), pair(&path[depth..], value))
        } else {
            let body = match value.as_object() {
                Some(all) if path.len() == entry => {
                    all.iter().map(|(k, v)| pair(&[k], v)).collect()
                }
                _ => pair(&path[entry..], value),
            };
            (self.text().len(), format!("\n[{}]\n{body}", style::key(&path[..entry])))
        };
        let starts_line = at == 0 || self.text()[..at].ends_with('\n');
        (at..at, if starts_line { text } else { format!("\n{text}") })
    }

    /// A span widened to whole lines.
    fn lines(&self, span: Range<usize>) -> Range<usize> {
        let text = self.text();
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
    }
}

fn spliced(text: &str, mut splices: Vec<TomlSplice>) -> String {
    // A key for the file's last table must come before any table that is added after it.
    let opens_table = |new: &str| new.trim_start().starts_with('[');
    splices.sort_by_key(|(span, new)| (span.start, span.end, opens_table(new)));
    let (ending, mut result, mut done) = (style::line_ending(text), String::new(), 0);
    for (span, new) in splices {
        result += &text[done..span.start.max(done)];
        // Two additions below a last line that has no ending need only one between them.
        let is_ended = span.start == text.len() && !text.ends_with('\n') && result.ends_with('\n');
        result +=
            &new.strip_prefix('\n').filter(|_| is_ended).unwrap_or(&new).replace('\n', ending);
        done = span.end.max(done);
    }
    result + &text[done..]
}

fn find<'a>(whole: &'a Json, path: &[&str]) -> Option<&'a Json> {
    path.iter().try_fold(whole, |value, key| value.get(key))
}

/// Sets or removes the value at `path`, and makes the tables on the way to it.
fn set(whole: &mut Json, path: &[&str], new: Option<&Json>) {
    if !whole.is_object() {
        *whole = Map::new().into();
    }
    match (path, new, whole) {
        ([key], Some(new), Json::Object(table)) => _ = table.insert((*key).to_owned(), new.clone()),
        ([key], None, Json::Object(table)) => _ = table.shift_remove(*key),
        ([key, rest @ ..], _, whole) => set(&mut whole[key], rest, new),
        ([], ..) => {}
    }
}
