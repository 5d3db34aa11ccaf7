//! Edits one TOML file.
//!
//! `toml_edit` says where things stand, and only those characters are replaced. Printing its tree
//! instead would regroup dotted keys, change line endings and drop the comments above an entry.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value as Json;
use toml_edit::{Item, Table, Value};

use super::style;
use crate::files::TextFile;
use crate::ruleset::Node;
use crate::{Problem, Result};

/// Characters to replace, and their replacement.
type Splice = (Range<usize>, String);

pub(super) struct Document {
    pub original: Arc<TextFile>,
    syntax: toml_edit::Document<String>,
    values: Json,
}

impl Document {
    pub fn new(original: Arc<TextFile>) -> Result<Self> {
        let values = Node::parse(&original)?.to_json();
        let syntax = toml_edit::Document::parse(original.text.clone())
            .map_err(|error| Problem::new(error.message()).during(&original.name))?;
        Ok(Self { original, syntax, values })
    }

    pub fn text(&self) -> &str {
        self.syntax.raw()
    }

    /// The text as edited, under the file's own name.
    pub fn edited(&self) -> Arc<TextFile> {
        self.file_with(self.text().to_owned())
    }

    pub fn get(&self, path: &[&str]) -> Option<&Json> {
        path.iter().try_fold(&self.values, |value, key| value.get(key))
    }

    /// Sets or removes the value at `path`. Its first `entry` keys name the table that it is in.
    pub fn put(&mut self, path: &[&str], entry: usize, new: Option<&Json>) -> Result<()> {
        let old = self.get(path).cloned();
        if old.as_ref() == new {
            return Ok(());
        }
        if let Some((depth, written)) = self.value_on(path) {
            let whole = self.get(&path[..depth]).unwrap_or(&Json::Null);
            let splices = match with(Some(whole.clone()), &path[depth..], new) {
                Some(changed) => self.replacement(written, whole, &changed),
                None => self.removal(path),
            };
            return self.splice(splices);
        }
        match (old, new) {
            (Some(Json::Object(old)), Some(Json::Object(new))) if !new.is_empty() => {
                let mut keys = new.keys().chain(old.keys());
                keys.try_for_each(|key| self.put(&[path, &[key]].concat(), entry, new.get(key)))
            }
            (_, new) => {
                self.splice(self.removal(path))?;
                new.map_or(Ok(()), |new| self.splice(vec![self.insertion(path, entry, new)]))
            }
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
    fn replacement(&self, written: &Value, old: &Json, new: &Json) -> Vec<Splice> {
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
                return vec![(line..line, above), (span, style::inline(new))];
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
    fn removal(&self, path: &[&str]) -> Vec<Splice> {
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
    fn insertion(&self, path: &[&str], entry: usize, value: &Json) -> Splice {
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

    fn splice(&mut self, mut splices: Vec<Splice>) -> Result<()> {
        let mut text = self.text().to_owned();
        let ending = super::merge::line_ending(&text);
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        for (span, new) in splices.into_iter().rev() {
            text.replace_range(span, &new.replace('\n', ending));
        }
        Self { syntax: self.syntax, values: self.values, .. } = Self::new(self.file_with(text))?;
        Ok(())
    }

    fn file_with(&self, text: String) -> Arc<TextFile> {
        TextFile::from_text(self.original.name.clone(), self.original.path.clone(), text)
    }
}

/// `whole` with the value at `path` set or removed.
fn with(whole: Option<Json>, path: &[&str], new: Option<&Json>) -> Option<Json> {
    let Some((&key, rest)) = path.split_first() else { return new.cloned() };
    let mut table = whole.and_then(|whole| whole.as_object().cloned()).unwrap_or_default();
    match with(table.get(key).cloned(), rest, new) {
        Some(value) => table.insert(key.to_owned(), value),
        None => table.shift_remove(key),
    };
    Some(table.into())
}
