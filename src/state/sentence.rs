//! Sentences that are kept as a template and its arguments, so that they can be translated.

use super::{Object, Seat, State, Value};
use crate::limits::TEXT_BYTES;

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Sentence {
    pub template: String,
    /// Each fills the `{name}` that it has, or with no name the next `{}`.
    pub arguments: Vec<(&'static str, Word)>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Word {
    Player(Seat),
    /// One of a player's places.
    Owned(Seat, String),
    /// What the table calls something.
    Name(String),
    /// Text that the rules have made.
    Text(String),
}

impl Sentence {
    /// Makes a sentence in which each `{}` is what everybody would call the next value.
    pub fn announced(state: &State, template: &str, values: Vec<Value>) -> Self {
        let template = template[..template.floor_char_boundary(TEXT_BYTES)].to_owned();
        let (mut arguments, mut length) = (Vec::new(), 0);
        for value in values.into_iter().take(template.matches("{}").count()) {
            let words = if length < TEXT_BYTES { state.describe(&value, None) } else { break };
            length += words.len().max(1);
            arguments.push((
                "",
                match value {
                    Value::Object(Object::Player(seat)) => Word::Player(seat),
                    Value::Object(_) => Word::Name(words),
                    _ => Word::Text(words),
                },
            ));
        }
        Self { template, arguments }
    }

    /// The same for a step of an effect, whose templates leave the articles to their values.
    pub fn of_step(state: &State, template: &str, values: Vec<Value>) -> Self {
        let mut sentence = Self::announced(state, template, values.clone());
        for ((_, word), value) in sentence.arguments.iter_mut().zip(values) {
            let items = Vec::from_iter(value.objects().filter_map(Object::item));
            match value.object() {
                Some(Object::Place(place)) => *word = state.mention_place(place),
                _ if !items.is_empty() => *word = state.mention_all(&items, None),
                _ => {}
            }
        }
        sentence
    }

    /// Puts it into words. The pieces of the template go through `say` too, as [`Word::Text`].
    pub fn fill(&self, say: impl Fn(&Word) -> String) -> String {
        let mut unnamed = self.arguments.iter().filter(|(name, _)| name.is_empty());
        let mut parts = self.template.split('{');
        let own = |text: &str| say(&Word::Text(text.to_owned()));
        let mut text = own(parts.next().unwrap_or_default());
        for part in parts {
            let named = |name| self.arguments.iter().find(|(other, _)| *other == name);
            text += &match part.split_once('}') {
                Some(("", rest)) => {
                    unnamed.next().map(|it| say(&it.1)).unwrap_or_default() + &own(rest)
                }
                Some((name, rest)) if let Some((_, word)) = named(name) => say(word) + &own(rest),
                _ => own(&format!("{{{part}")),
            };
        }
        text.truncate(text.floor_char_boundary(TEXT_BYTES));
        text
    }
}
