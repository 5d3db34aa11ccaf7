//! Lets serde read a [`Node`], with errors in a designer's words and at the line at fault.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value as Json;

use super::node::{Content, Node};
use crate::{Problem, Result};

impl Node {
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self).map_err(|Mismatch(problem)| problem.at(self.location()))
    }
}

/// A value that is not what its key takes.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Mismatch(Problem);

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Problem::new(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let problem = Problem::new(format!("this should be {}", in_plain_words(expected)));
        Self(match found {
            Unexpected::Str(text)
                if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() =>
            {
                problem.with_help("leave out the quotes")
            }
            _ => problem,
        })
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        match found {
            Unexpected::Signed(1..) | Unexpected::Unsigned(_) => {
                Self::custom("this number is too large")
            }
            _ => Self::invalid_type(found, expected),
        }
    }

    fn invalid_length(_: usize, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, expected)
    }

    fn unknown_variant(choice: &str, known: &'static [&'static str]) -> Self {
        Self(Problem::unknown("choice", choice, known))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self(Problem::unknown("key", key, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(Problem::new(format!("\"{key}\" is missing")).with_help(format!("add {key} = …")))
    }
}

fn in_plain_words(expected: &dyn de::Expected) -> String {
    match expected.to_string().as_str() {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in quotes",
        "a sequence" => "a list, such as [\"a\", \"b\"]",
        "an array of length 2" => "a list of two numbers, such as [2, 4]",
        other if other == "a map" || other.starts_with("struct ") => "a table of keys and values",
        other => other,
    }
    .to_owned()
}

impl<'de> de::Deserializer<'de> for &'de Node {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let result = match &self.content {
            Content::Scalar(Json::Bool(switch)) => visitor.visit_bool(*switch),
            Content::Scalar(Json::String(text)) => visitor.visit_str(text),
            Content::Scalar(number) => match (number.as_i64(), number.as_f64()) {
                (Some(whole), _) => visitor.visit_i64(whole),
                (_, Some(number)) => visitor.visit_f64(number),
                _ => visitor.visit_unit(),
            },
            Content::List(items) => {
                de::value::SeqDeserializer::new(items.iter()).deserialize_any(visitor)
            }
            Content::Table(entries) => visitor.visit_map(Entries(entries.iter(), None)),
        };
        result.map_err(|Mismatch(problem)| Mismatch(problem.at(self.location())))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match &self.content {
            Content::Scalar(Json::String(text)) => visitor.visit_enum(text[..].into_deserializer()),
            _ => Err(de::Error::custom(format!("this should be one of {choices:?}"))),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.table() {
            Some(_) => self.deserialize_any(visitor),
            None => Err(de::Error::invalid_type(Unexpected::Other("value"), &visitor)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// The entries of a table that are left, and the one whose key was just read.
struct Entries<'de>(indexmap::map::Iter<'de, String, Node>, Option<&'de Node>);

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mismatch> {
        let Some((key, node)) = self.0.next() else { return Ok(None) };
        self.1 = Some(node);
        let key = seed.deserialize(key.as_str().into_deserializer());
        key.map(Some).map_err(|Mismatch(problem)| Mismatch(problem.at(node.key_location())))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        let node = self.1.take().ok_or_else(|| de::Error::custom("a value has no key"))?;
        seed.deserialize(node).map_err(|Mismatch(problem)| Mismatch(problem.at(node.location())))
    }
}
