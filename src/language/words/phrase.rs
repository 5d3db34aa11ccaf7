//! Words that remember which key each of them stands for, so that a sentence can be its own menus.

use std::fmt;

use crate::language::syntax::KeyId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Phrase(pub Vec<Fragment>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Fragment {
    /// Empty where the builder can add an item to a list.
    pub text: String,
    /// The key that it stands for, or 0.
    pub key: KeyId,
    /// If it starts a line: how deep in lists that is.
    pub line: Option<usize>,
    /// If it is the name of a measure: the sentence that says what that is.
    pub(super) definition: Option<Phrase>,
}

/// Joins words and phrases with spaces, except around punctuation.
macro_rules! say {
    ($($part:expr),* $(,)?) => {
        Phrase([$(Phrase::from($part).0),*].concat())
    };
}
pub(super) use say;

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(Vec::from_iter((!text.is_empty()).then(|| Fragment { text, ..Fragment::default() })))
    }
}

impl<T: Into<Self>> From<Option<T>> for Phrase {
    fn from(words: Option<T>) -> Self {
        words.map(Into::into).unwrap_or_default()
    }
}

impl FromIterator<Self> for Phrase {
    fn from_iter<I: IntoIterator<Item = Self>>(phrases: I) -> Self {
        Self(phrases.into_iter().flat_map(|phrase| phrase.0).collect())
    }
}

impl Phrase {
    /// Has the words that stand for no key yet stand for this one.
    pub fn of(mut self, key: KeyId) -> Self {
        let is_free = |it: &&mut Fragment| it.key == 0 && it.text.contains(char::is_alphanumeric);
        self.0.iter_mut().filter(is_free).for_each(|it| it.key = key);
        self
    }

    /// A place at which the builder can add an item to a list.
    pub fn gap(key: KeyId) -> Self {
        Self(vec![Fragment { key, ..Fragment::default() }])
    }

    /// The same on one line.
    pub fn flat(mut self) -> Self {
        let starts = self.0.iter_mut().filter_map(|it| it.line.take().map(|_| it));
        starts.skip(1).for_each(|it| it.text.insert_str(0, "; "));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|it| it.text.is_empty())
    }

    pub fn has_lines(&self) -> bool {
        self.0.iter().any(|it| it.line.is_some())
    }

    /// About how many letters it has.
    pub fn length(&self) -> usize {
        self.0.iter().map(|it| it.text.len() + 1).sum()
    }

    pub fn capitalised(mut self) -> Self {
        if let Some(first) = self.0.iter_mut().find(|it| !it.text.is_empty()) {
            let (quote, text) =
                first.text.split_at(first.text.len() - first.text.trim_start_matches('“').len());
            first.text = format!("{quote}{}", crate::words::capitalised(text));
        }
        self
    }

    /// Makes "draws a card" of "draw a card".
    pub fn in_third_person(mut self) -> Self {
        if let Some(first) = self.0.first_mut() {
            let (verb, rest) =
                first.text.split_at(first.text.find(' ').unwrap_or(first.text.len()));
            let stem = match verb {
                "carry" => "carrie",
                "do" => "doe",
                verb => verb,
            };
            first.text = format!("{stem}s{rest}");
        }
        self
    }

    /// "a tile", "an owl". The article stands for `key`.
    pub fn indefinite(self, key: KeyId) -> Self {
        let first = self.0.first().map_or("", |it| &it.text);
        let is_vowel = first.starts_with(['a', 'e', 'i', 'o', 'u']) && !first.starts_with("uni");
        say![Self::from(if is_vowel { "an" } else { "a" }).of(key), self]
    }

    /// "a, b or c".
    pub fn listed(items: impl IntoIterator<Item = Self>, conjunction: &str) -> Self {
        let mut items = Vec::from_iter(items);
        match items.pop() {
            Some(last) if !items.is_empty() => say![Self::joined(items, ","), conjunction, last],
            last => last.unwrap_or_default(),
        }
    }

    pub fn joined(items: impl IntoIterator<Item = Self>, between: &str) -> Self {
        items.into_iter().reduce(|all, item| say![all, between, item]).unwrap_or_default()
    }

    /// A colon, and a line for each item.
    pub fn bulleted(items: impl IntoIterator<Item = Self>) -> Self {
        let item = |mut item: Self| {
            item.0.iter_mut().filter_map(|it| it.line.as_mut()).for_each(|depth| *depth += 1);
            item.on_line(1)
        };
        say![":", Self::from_iter(items.into_iter().map(item))]
    }

    pub(super) fn on_line(mut self, depth: usize) -> Self {
        self.0.first_mut().into_iter().for_each(|first| first.line = Some(depth));
        self
    }

    /// Sentences, and after them the definition of each measure that they name.
    pub fn sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        let mut sentences = Vec::from_iter(sentences.into_iter().filter(|it| !it.is_empty()));
        let mut next = 0;
        while let Some(sentence) = sentences.get_mut(next) {
            let definitions =
                Vec::from_iter(sentence.0.iter_mut().filter_map(|it| it.definition.take()));
            for definition in definitions {
                let name = |it: &Self| it.0.first().map(|first| first.text.clone());
                if sentences.iter().skip(1).all(|other| name(other) != name(&definition)) {
                    sentences.push(definition);
                }
            }
            next += 1;
        }
        let mut text = Self::default();
        for sentence in sentences {
            let is_after_list =
                text.0.iter().rev().find_map(|it| it.line).is_some_and(|depth| depth > 0);
            let last = sentence.0.last().map_or("", |it| &it.text);
            let stop = (!last.is_empty() && !last.ends_with(['.', '!', '?'])).then_some(".");
            let sentence = sentence.capitalised();
            text = say![text, if is_after_list { sentence.on_line(0) } else { sentence }, stop];
        }
        text
    }
}

impl Fragment {
    /// Words that start a line.
    pub fn line(text: String) -> Self {
        Self { text, line: Some(0), ..Self::default() }
    }

    /// Whether a space parts it from the fragment before it.
    pub fn is_apart_from(&self, before: &str) -> bool {
        !self.text.starts_with([',', '.', ';', ':', ')', '”']) && !before.ends_with(['(', '“'])
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "";
        for fragment in self.0.iter().filter(|it| !it.text.is_empty()) {
            match fragment.line {
                Some(0) => writeln!(f)?,
                Some(depth) => write!(f, "\n{}• ", "  ".repeat(depth - 1))?,
                None if !before.is_empty() && fragment.is_apart_from(before) => write!(f, " ")?,
                None => {}
            }
            before = &fragment.text;
            f.write_str(before)?;
        }
        Ok(())
    }
}
