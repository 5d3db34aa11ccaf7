//! The words for the matches of an `each`, and for what they are worth.

use super::amount::Unit;
use super::phrase::say;
use super::term::{Term, TermForm};
use super::{Noun, Phrase, Topic, Words};
use crate::language::pattern::{Axis, Likeness, Only, Turning};
use crate::language::resolve::Resolver;
use crate::language::syntax::{
    AlikeKeys, Arithmetic, EachKeys, Key, LookKeys, ShapeKeys, SizedKeys, SourceKeys, ThingsKeys,
};
use crate::ruleset::title;
use crate::words::figure;

/// A size that goes up to this many cards is told as having no upper end.
const ANY_MORE: f64 = 99.0;

impl<'a> Words<'a> {
    /// For the parts that are about one of its candidates.
    pub(super) fn of_candidate(self, keys: &EachKeys) -> Self {
        let is_one = matches!(keys.look.0.get(), Some(LookKeys::One(_)));
        self.on(if is_one { Topic::Thing } else { Topic::Match })
    }

    /// The sentences of a rule that is an `each`. `adjective` goes before what a match is called.
    pub(super) fn each_scores(self, keys: &'a EachKeys, adjective: &str) -> Vec<Phrase> {
        let (inner, (matches, proviso)) = (self.of_candidate(keys), self.matches(keys, adjective));
        let points = inner.term(&keys.points);
        let scores = |term: &Term<'a>| match &term.form {
            TermForm::Measure(_) => inner.quantity(term),
            TermForm::Source(SourceKeys::Field(it), _) if !self.is_of_points(&it.field) => {
                inner.quantity(term)
            }
            _ => inner.points(term),
        };
        let first = match points.constant() {
            Some(_) => say![inner.points(&points), "for", matches, proviso],
            None if proviso.is_empty() => say![matches, "scores", scores(&points)],
            None if scores(&points).has_lines() => {
                say![matches, proviso, ", scores", scores(&points)]
            }
            None => say![matches, "scores", scores(&points), proviso],
        };
        let others = keys.otherwise.given().map(|key| {
            let (other, noun) = (inner.term(key), self.head(keys, false).to_string());
            let is_opposite = matches!(&other.form, TermForm::After(rest, Arithmetic::Times(by))
                if inner.term(by).constant() == Some(-1.0) && scores(rest).to_string() == scores(&points).to_string());
            match is_opposite {
                true => say!["each other", noun, Phrase::from("loses as much").of(key.id)],
                false => say!["each other", noun, "scores", scores(&other)],
            }
        });
        [first].into_iter().chain(others).collect()
    }

    /// An `each` inside a sentence.
    pub(super) fn for_each(self, keys: &'a EachKeys, unit: Unit<'_>) -> Phrase {
        let (inner, (matches, proviso)) = (self.of_candidate(keys), self.matches(keys, ""));
        let points = inner.term(&keys.points);
        let others = keys
            .otherwise
            .given()
            .map(|it| say![", and for each other one", inner.amount(&inner.term(it), unit)]);
        match points.constant() {
            Some(_) => say![inner.amount(&points, unit), "for", matches, proviso, others],
            None if keys.only.is_given() && unit.0.is_none() => {
                say![inner.quantity(&points), "in", matches, proviso, others]
            }
            None => say![inner.amount(&points, unit), ", for", matches, proviso, others],
        }
    }

    /// "each row with an owl", and the conditions that are too long to follow the noun.
    fn matches(self, keys: &'a EachKeys, adjective: &str) -> (Phrase, Phrase) {
        let inner = self.of_candidate(keys);
        let (brief, long): (Vec<_>, Vec<_>) =
            inner.tests(&keys.scope.tests).into_iter().partition(|it| inner.is_brief(it));
        let clause = Phrase::listed(brief.iter().map(|it| inner.clause(it, false)), "and");
        let proviso = (!long.is_empty()).then(|| say![",", inner.proviso(&Term::all(long))]);
        let nth = keys.nth.given().map(|nth| match self.term(nth).constant().unwrap_or_default() {
            ..2.0 => Phrase::default(),
            2.0 => Phrase::from("second").of(nth.id),
            3.0 => Phrase::from("third").of(nth.id),
            other => say!["number", Phrase::from(figure(other)).of(nth.id)],
        });
        let which = match (keys.only.get(), keys.look.0.get()) {
            (None, _) => "each".into(),
            (Some(Only::Largest), Some(LookKeys::Line(_))) => {
                say!["the", nth, Phrase::from("longest").of(keys.only.id)]
            }
            (Some(only), _) => say!["the", nth, Phrase::from(only.english()).of(keys.only.id)],
        };
        let matches =
            say![which, adjective, self.match_words(keys, false), self.match_place(keys), clause];
        (say![matches, self.restrictions(keys)], proviso.into())
    }

    pub(super) fn match_place(self, keys: &EachKeys) -> Phrase {
        let (place, is_group) =
            (self.place(&keys.scope), matches!(keys.look.0.get(), Some(LookKeys::Group(_))));
        match place.is_empty() && self.has_match() {
            true if is_group => "that reaches into it".into(),
            true if !matches!(keys.look.0.get(), Some(LookKeys::One(_))) => "in it".into(),
            _ => place,
        }
    }

    /// "(3 at most, and no two sharing a card)".
    pub(super) fn restrictions(self, keys: &'a EachKeys) -> Phrase {
        let limit = keys.limit.given().map(|limit| match self.term(limit) {
            limit if limit.constant().is_some() => say![self.quantity(&limit), "at most"],
            limit => say!["at most", self.quantity(&limit)],
        });
        let apart = (!keys.overlap.or(true))
            .then(|| Phrase::from("no two sharing a card").of(keys.overlap.id));
        let split = match keys.look.0.get() {
            Some(LookKeys::Line(it)) if it.split.or(false) => {
                Some(Phrase::from("a longer one may be split").of(it.split.id))
            }
            _ => None,
        };
        let notes = Phrase::joined([limit, split, apart].into_iter().flatten(), ",");
        (!notes.is_empty()).then(|| say!["(", notes, ")"]).into()
    }

    /// What a match is called: "row", "group", "owl".
    pub fn match_noun(self, look: &LookKeys) -> Noun {
        match look {
            LookKeys::One(it) => self.noun(&it.which()),
            LookKeys::Region(it) => {
                let id = it.of.text().unwrap_or_default();
                let name = self
                    .ruleset
                    .landscape
                    .regions
                    .get(id)
                    .map_or_else(|| title(id), |it| it.name.clone());
                Noun::new(&name, None)
            }
            LookKeys::Row(_) => Noun::new("row", None),
            LookKeys::Column(_) => Noun::new("column", None),
            LookKeys::RowOrColumn(_) => Noun::new("row or column", Some("rows or columns")),
            LookKeys::Pair(_) => Noun::new("pair", None),
            LookKeys::Line(_) | LookKeys::Set(_) if look.likeness() == Likeness::Consecutive => {
                Noun::new("run", None)
            }
            LookKeys::Line(_) => Noun::new("line", None),
            LookKeys::Shape(it) if is_straight(it) => Noun::new("straight line", None),
            LookKeys::Shape(_) => Noun::new("shape", None),
            LookKeys::Group(_) => Noun::new("group", None),
            LookKeys::Set(_) => Noun::new("set", None),
        }
    }

    fn head(self, keys: &EachKeys, many: bool) -> Phrase {
        let words = match keys.look.0.get() {
            Some(LookKeys::One(it)) => {
                // The menu of what is looked for has all the things too.
                let mut things = it.which();
                things.id = if it.of.is_given() { things.id } else { 0 };
                self.things(&things, many)
            }
            look => look.map(|look| self.match_noun(look).form(many).to_owned()).into(),
        };
        Phrase::of(words, keys.look.0.id)
    }

    /// "group of 3 owls", "set of one of each bird".
    pub(super) fn match_words(self, keys: &'a EachKeys, many: bool) -> Phrase {
        let Some(look) = keys.look.0.get() else { return Phrase::default() };
        let alike = |alike, of| self.alike(look.likeness(), alike, of);
        let contents = match look {
            LookKeys::One(_)
            | LookKeys::Row(_)
            | LookKeys::Column(_)
            | LookKeys::RowOrColumn(_)
            | LookKeys::Region(_) => Phrase::default(),
            LookKeys::Pair(it) => {
                let (near, verb) = if it.linked.or(true) {
                    ("neighbouring", "next to")
                } else {
                    ("touching", "touching")
                };
                let [near, verb] = [near, verb].map(|words| Phrase::from(words).of(it.linked.id));
                let [first, second] = [&it.of, &it.with].map(|key| self.things(key, false));
                let is_listed =
                    Resolver::new(self.ruleset).things(&it.with).is_ok_and(|it| !it.is_fixed());
                let cards = match it.with.is_given()
                    && (first.to_string() != second.to_string() || !self.has_own_words)
                {
                    true if is_listed && !it.of.is_given() => {
                        say![near, self.things(&it.with, true)]
                    }
                    true => say![first.indefinite(0), verb, second.indefinite(0)],
                    false => say![near, self.things(&it.of, true)],
                };
                say!["of", cards, alike(&it.alike, &it.of)]
            }
            LookKeys::Line(it) => {
                let axis = |key: &Key<Axis>| Phrase::from(key.or(Axis::Rows).english()).of(key.id);
                let along = match it.along.is_given() {
                    true => Phrase::listed(it.along.items().map(axis), "or"),
                    false => Phrase::from("row or column").of(it.along.id),
                };
                say![
                    "of",
                    self.sized(&it.cards),
                    alike(&it.cards.alike, &it.cards.of),
                    "along a",
                    along
                ]
            }
            LookKeys::Group(it) => {
                let links =
                    Phrase::from(it.linked.or(false).then_some("(links count)")).of(it.linked.id);
                say!["of", self.sized(&it.cards), alike(&it.cards.alike, &it.cards.of), links]
            }
            LookKeys::Set(it)
                if look.likeness() == Likeness::Different && !it.cards.size.is_given() =>
            {
                let SizedKeys { of, size, alike } = &it.cards;
                let one = Phrase::from("one").of(size.id);
                match alike.by.is_given() {
                    true => say![
                        "of",
                        one,
                        self.things(of, false),
                        Phrase::from("of each").of(alike.kinds.id),
                        self.field(&alike.by)
                    ],
                    false => say![
                        "of",
                        one,
                        Phrase::from("of each").of(alike.kinds.id),
                        self.things(of, false)
                    ],
                }
            }
            LookKeys::Set(it) => {
                say!["of", self.sized(&it.cards), alike(&it.cards.alike, &it.cards.of)]
            }
            LookKeys::Shape(it) => say![self.shape(it), alike(&it.alike, &Key::default())],
        };
        say![self.head(keys, many), contents]
    }

    fn alike(self, likeness: Likeness, keys: &AlikeKeys, of: &Key<ThingsKeys>) -> Phrase {
        let words = match likeness {
            Likeness::Same
                if Resolver::new(self.ruleset).members(of).len() == 1 && !keys.by.is_given() =>
            {
                return Phrase::default();
            }
            Likeness::Mixed => return Phrase::default(),
            Likeness::Same => "of one",
            Likeness::Different => "that differ in",
            Likeness::Consecutive => "consecutive in",
        };
        say![Phrase::from(words).of(keys.kinds.id), self.quality(&keys.by)]
    }

    /// "3 owls", "2 to 4 owls", "owls".
    fn sized(self, keys: &SizedKeys) -> Phrase {
        let number = |(size, key): (f64, usize)| Phrase::from(figure(size)).of(key);
        let (size, many) = match self.entries(&keys.size)[..] {
            [size] => (number(size), size.0 != 1.0),
            [fewest, most] if most.0 >= ANY_MORE => {
                (say![number(fewest), Phrase::from("or more").of(most.1)], true)
            }
            [fewest, most] => (say![number(fewest), "to", number(most)], true),
            _ => (Phrase::default(), true),
        };
        say![size, self.things(&keys.of, many)]
    }

    fn shape(self, keys: &ShapeKeys) -> Phrase {
        let cell = |key: &Key<crate::language::syntax::ShapeCell>| match key.text() {
            Some(".") | None => {
                Phrase::from(if self.has_own_words { "·" } else { "anything" }).of(key.id)
            }
            Some(id) => self.things(&ThingsKeys::Name(id.to_owned()).into(), false).of(key.id),
        };
        let turning = keys.turn.or(Turning::Turned);
        let way = Phrase::from(turning.english()).of(keys.turn.id);
        if is_straight(keys) {
            let cells =
                keys.rows.values().flat_map(|row| row.0.items()).map(|it| cell(it).indefinite(0));
            return say![
                "of",
                Phrase::listed(cells, "and"),
                (turning == Turning::Fixed).then_some(way)
            ];
        }
        let rows = keys.rows.values().map(|row| row.0.items().map(cell).collect());
        say!["“", Phrase::joined(rows, "/"), "”", way]
    }
}

fn is_straight(keys: &ShapeKeys) -> bool {
    keys.rows.values().count() == 1
        && keys.rows.values().flat_map(|row| row.0.items()).all(|it| it.text() != Some("."))
}
