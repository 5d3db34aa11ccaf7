//! Writes the words on a card from its numbers, so that the two can never disagree.

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::appearance::braces::{self, Filled, ResolvedPart, TextPart};
use super::appearance::names_an_image;
use super::kind::KindEntry;
use super::schema::{FieldKeys, FieldType};
use super::settings::Settings;
use crate::art::{Icon, Paragraph};
use crate::language::pattern::Noun;
use crate::{Problem, Result, limits};

type Fields = IndexMap<String, Json>;

pub(super) struct Captions<'a> {
    pub entries: &'a IndexMap<String, KindEntry<'a>>,
    pub fields: &'a IndexMap<String, FieldKeys>,
    pub settings: &'a Settings,
    pub icons: IndexMap<String, Icon>,
    pub tree: &'a super::Node,
}

/// A card has room only for icons; its tooltip has room for names.
#[derive(Clone, Copy)]
enum Room {
    Card,
    Tooltip,
}

impl Captions<'_> {
    /// The lines on a card: one for each field that shows itself, then its own text.
    pub fn lines(&self, entry: &KindEntry<'_>, fields: &Fields) -> Result<Vec<String>> {
        let text = self.fill(entry, "text", fields, Room::Card)?.plain();
        let shown = self.shown(fields);
        Ok(shown.iter().map(Filled::plain).chain(text.lines().map(str::to_owned)).collect())
    }

    /// Those lines with their styles and icons: the fields', and then the text's.
    pub fn paragraphs(
        &self,
        entry: &KindEntry<'_>,
        fields: &Fields,
    ) -> Result<[Vec<Paragraph>; 2]> {
        let shown = self.shown(fields).into_iter().flat_map(Filled::paragraphs);
        Ok([shown.collect(), self.fill(entry, "text", fields, Room::Card)?.paragraphs()])
    }

    /// The words for a placeholder of a layout; none if it names a field that the card lacks.
    pub fn slot(
        &self,
        source: &str,
        entry: &KindEntry<'_>,
        fields: &Fields,
    ) -> Result<Vec<Paragraph>> {
        let mut pieces = Vec::new();
        for part in braces::parts(source) {
            match part {
                TextPart::Name("name") => pieces.push(ResolvedPart::Letters(entry.name.clone())),
                TextPart::Name("text") => {
                    pieces.extend(self.fill(entry, "text", fields, Room::Card)?.0);
                }
                TextPart::Name(id) if self.fields.contains_key(id) && !fields.contains_key(id) => {
                    return Ok(Vec::new());
                }
                _ => pieces.push(self.piece(part, fields, Room::Card)?),
            }
        }
        Ok(Filled(pieces).paragraphs())
    }

    pub fn badges(&self, fields: &Fields) -> Vec<String> {
        self.given(fields).filter_map(|(field, _)| field.badge.clone()).collect()
    }

    pub fn corner(&self, fields: &Fields) -> Option<String> {
        let (field, value) = self.given(fields).find(|(field, _)| field.corner)?;
        Some(self.field_text(field, value, Room::Card))
    }

    /// The lines of a tooltip: its own sentence, then what each visible field means.
    pub fn about(&self, entry: &KindEntry<'_>, fields: &Fields) -> Result<Vec<String>> {
        let key = if entry.keys.about.is_some() { "about" } else { "text" };
        let own = self.fill(entry, key, fields, Room::Tooltip)?.plain();
        let visible =
            |field: &FieldKeys| field.show.is_some() || field.badge.is_some() || field.corner;
        let explained =
            self.given(fields).filter(|(field, _)| visible(field) && !field.about.is_empty());
        let explained = explained.map(|(field, value)| match field.kind {
            FieldType::Switch => field.about.clone(),
            _ => {
                let value = self.field_text(field, value, Room::Tooltip);
                format!("{}: {value}.", field.about.trim_end_matches('.'))
            }
        });
        Ok(own.lines().map(str::to_owned).chain(explained).collect())
    }

    /// What to call a component that has no name.
    pub fn icon_or_id(&self, entry: &KindEntry<'_>) -> String {
        let key = || entry.node.origin.file.text[entry.node.key_span.clone()].to_owned();
        emoji(entry).map_or_else(key, str::to_owned)
    }

    /// The fields that say something, in the order of their declarations.
    fn given<'s>(&'s self, fields: &'s Fields) -> impl Iterator<Item = (&'s FieldKeys, &'s Json)> {
        // A component that has been taken out of the game is not shown on the others.
        let is_gone = |id: &str| !self.entries.contains_key(id);
        let says_nothing = move |field: &FieldKeys, value: &Json| match value {
            Json::Bool(on) => !on,
            Json::String(id) => matches!(field.kind, FieldType::Kind) && is_gone(id),
            Json::Array(items) => items.iter().all(|id| id.as_str().is_some_and(is_gone)),
            Json::Object(all) => all.iter().all(|(id, it)| it.as_f64() == Some(0.0) || is_gone(id)),
            _ => false,
        };
        let given = self.fields.iter().filter_map(|(id, field)| Some((field, fields.get(id)?)));
        given.filter(move |(field, value)| !says_nothing(field, value))
    }

    /// A line for each field that shows itself. Its braces stay, unless they name an icon or
    /// enclose words in a style.
    fn shown(&self, fields: &Fields) -> Vec<Filled> {
        let piece = |part: TextPart<'_>, line: &str| match part {
            TextPart::Text(text) => ResolvedPart::Letters(text.to_owned()),
            TextPart::Name(name) => {
                let is_ended = line.contains(&format!("{{/{}}}", name.trim_start_matches('/')));
                let known = self.icon(name).or(ResolvedPart::style(name).filter(|_| is_ended));
                known.unwrap_or(ResolvedPart::Letters(format!("{{{name}}}")))
            }
            TextPart::Braced(words) => ResolvedPart::Letters(format!("{{{{{words}}}}}")),
        };
        let line = |(field, value): (&FieldKeys, _)| {
            let line = shown_line(field.show.as_ref()?, &self.field_text(field, value, Room::Card));
            Some(Filled(braces::parts(&line).map(|part| piece(part, &line)).collect()))
        };
        self.given(fields).filter_map(line).collect()
    }

    /// The text at `key`, with each `{name}` looked up.
    fn fill(
        &self,
        entry: &KindEntry<'_>,
        key: &str,
        fields: &Fields,
        room: Room,
    ) -> Result<Filled> {
        let Some(node) = entry.node.get(key) else { return Ok(Filled::default()) };
        let template: String = node.decode()?;
        let pieces = braces::parts(&template).map(|part| self.piece(part, fields, room));
        pieces.collect::<Result<_>>().map(Filled).map_err(|problem| problem.at(node.location()))
    }

    fn piece(&self, part: TextPart<'_>, fields: &Fields, room: Room) -> Result<ResolvedPart> {
        let name = match part {
            TextPart::Text(text) => return Ok(ResolvedPart::Letters(text.to_owned())),
            TextPart::Braced(words) => return Ok(ResolvedPart::Letters(format!("{{{words}}}"))),
            TextPart::Name(name) => name,
        };
        Ok(ResolvedPart::Letters(match (fields.get(name), self.settings.0.get(name)) {
            (Some(value), _) => self.field_text(&self.fields[name], value, room),
            (_, Some(setting)) => plain_text(&setting.value),
            // Patterns are read after the cards, and put their words in then.
            _ if crate::language::is_quote(self.tree, name) => format!("{{{name}}}"),
            _ => {
                let known = fields.keys().chain(self.settings.0.keys()).chain(self.icons.keys());
                let unknown = || Problem::unknown("field or setting", name, known);
                return self.icon(name).or_else(|| ResolvedPart::style(name)).ok_or_else(unknown);
            }
        }))
    }

    fn icon(&self, id: &str) -> Option<ResolvedPart> {
        Some(ResolvedPart::Icon(id.to_owned(), self.icons.get(id)?.clone()))
    }

    fn field_text(&self, field: &FieldKeys, value: &Json, room: Room) -> String {
        let kind = |id: &str| {
            self.entries.get(id).map(|entry| match room {
                Room::Card => emoji(entry).unwrap_or(&entry.name).to_owned(),
                Room::Tooltip => entry.name.clone(),
            })
        };
        let (gap, separator) = match room {
            Room::Card => ("", " "),
            Room::Tooltip => (" ", ", "),
        };
        let parts: Vec<String> = match (field.kind, value) {
            (FieldType::Kind, Json::String(id)) => Vec::from_iter(kind(id)),
            (FieldType::Kinds, Json::Array(ids)) => {
                ids.iter().filter_map(Json::as_str).filter_map(kind).collect()
            }
            (FieldType::Points, Json::Object(points)) => (points.iter())
                .filter_map(|(id, points)| {
                    Some((kind(id)?, points.as_f64().filter(|&n| n != 0.0)?))
                })
                .map(|(kind, n)| format!("{kind}{gap}{}", format!("{n:+}").replace('-', "−")))
                .collect(),
            _ => {
                let number = value.as_f64().zip(field.format.as_deref());
                let written = number.and_then(|(number, code)| formatted(number, code));
                vec![written.map_or_else(|| plain_text(value), |text| text.replace('-', "−"))]
            }
        };
        parts.join(separator)
    }
}

fn emoji<'a>(entry: &KindEntry<'a>) -> Option<&'a str> {
    entry.keys.icon.as_deref().filter(|icon| !names_an_image(icon))
}

/// A number as a spreadsheet writes it under a format such as `0%`, if that is one.
pub(crate) fn formatted(number: f64, code: &str) -> Option<String> {
    // The library overflows on some odd formats, and a file from a stranger may hold any.
    let write = || Some(ssfmt::NumberFormat::parse(code).ok()?.format(number, &Default::default()));
    let is_short = code.len() <= limits::NUMBER_FORMAT_BYTES;
    let text = is_short.then(|| std::panic::catch_unwind(write).ok())???;
    Some(text.trim().to_owned())
}

pub(crate) fn plain_text(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(plain_text).collect::<Vec<_>>().join("/"),
        other => other.to_string().replace('-', "−"),
    }
}

/// Fills the gap of a field's `show`. After 1, a noun that ends the line is singular: "+1 coin".
fn shown_line(show: &str, value: &str) -> String {
    let is_noun = |word: &&str| word.len() > 3 && word.chars().all(|it| it.is_ascii_lowercase());
    let is_plural = |word: &&str| !["us", "is"].iter().any(|ending| word.ends_with(ending));
    match show
        .split_once("{} ")
        .filter(|(_, word)| value == "1" && is_noun(word) && is_plural(word))
    {
        Some((sign, many)) => format!("{sign}1 {}", Noun::of_plural(many).one),
        None => show.replace("{}", value),
    }
}
