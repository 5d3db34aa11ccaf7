//! The words for which things count, where they are, and whose.

use serde_json::json;

use super::phrase::say;
use super::term::{Term, TermForm};
use super::{Noun, Phrase, Topic, Words};
use crate::language::pattern::{Among, Fact, Whose};
use crate::language::resolve::Resolver;
use crate::language::syntax::{
    DescribedKeys, FieldName, Key, PlaceName, PlayersName, ScopeKeys, SourceKeys, ThingsKeys,
};
use crate::ruleset::{FieldType, title};

impl<'a> Words<'a> {
    pub fn noun(self, key: &Key<ThingsKeys>) -> Noun {
        let [one, many] = [false, true].map(|many| self.things(key, many).to_string());
        Noun { one, many }
    }

    /// "owl", "forests or mountains"; all cards, if the key has no value.
    pub fn things(self, key: &Key<ThingsKeys>, many: bool) -> Phrase {
        let resolver = Resolver::new(self.ruleset);
        let words = match key.get() {
            Some(ThingsKeys::Name(id)) if let Some(name) = self.remembered(id) => name.into(),
            Some(ThingsKeys::List(_)) if key.write() == json!(["cards", "face-down cards"]) => {
                let noun = if many { "cards" } else { "card" };
                say![noun, (!self.is_short).then_some("(face up or down)")]
            }
            Some(ThingsKeys::List(list)) => {
                let is_there = |item: &&Key<_>| !resolver.members(item).is_empty();
                match Vec::from_iter(list.items().filter(is_there).map(|it| self.things(it, many)))
                {
                    items if items.is_empty() => Noun::new("removed card", None).form(many).into(),
                    items => Phrase::listed(items, "or"),
                }
            }
            Some(ThingsKeys::Described(keys)) => self.described(keys, key, many),
            Some(ThingsKeys::Name(_)) | None => {
                resolver.things(key).map(|it| it.noun).unwrap_or_default().form(many).into()
            }
        };
        Phrase::of(words, key.id)
    }

    fn described(self, keys: &DescribedKeys, key: &Key<ThingsKeys>, many: bool) -> Phrase {
        const MOST_LISTED: usize = 5;
        let resolver = Resolver::new(self.ruleset);
        if let Some(name) = keys.name.text().filter(|_| self.has_own_words) {
            return Noun::new(name, keys.plural.text()).form(many).into();
        }
        let named = [
            (keys.kind.is_given(), keys.kind.id),
            (keys.terrain.is_given(), keys.terrain.id),
            (keys.field.is_given(), keys.field.id),
        ];
        let start = match named.into_iter().find(|it| it.0) {
            Some((_, id)) => Phrase::from(
                resolver.undescribed(keys).map(|it| it.noun).unwrap_or_default().form(many),
            )
            .of(id),
            None => self.things(&keys.of, many),
        };
        let except = keys.except.given().map(|it| say!["other than", self.things(it, true)]);
        let Some(field) = keys.with.given().map(|it| self.field(it)) else {
            return say![start, except];
        };
        let Some(value) = keys.is.get().map(|value| &value.0) else {
            // A few kinds are better named than described.
            let classes = resolver
                .members(key)
                .into_iter()
                .filter_map(|it| self.ruleset.patterns.classes.as_kind(it));
            let kinds = Vec::from_iter(
                classes.map(|kind| Noun::of_kind(&self.ruleset.kinds[kind]).form(many).into()),
            );
            return match (1..=MOST_LISTED).contains(&kinds.len()) && self.has_own_words {
                true => Phrase::listed(kinds, "or"),
                false => say![start, "with", field, except],
            };
        };
        let words = Phrase::from(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            .of(keys.is.id);
        match value.as_bool() {
            Some(on) => say![
                start,
                Phrase::from(if on { "with" } else { "without" }).of(keys.is.id),
                field,
                except
            ],
            None => say![start, "of", field, words, except],
        }
    }

    pub(super) fn field(self, key: &Key<FieldName>) -> Phrase {
        let name = match key.text().unwrap_or_default() {
            id if id == Fact::Face.word() => "face".to_owned(),
            id => title(id).to_lowercase(),
        };
        Phrase::from(name).of(key.id)
    }

    /// What cards are compared by.
    pub(super) fn quality(self, by: &Key<FieldName>) -> Phrase {
        if by.is_given() { self.field(by) } else { Phrase::from("kind").of(by.id) }
    }

    pub(super) fn is_of_points(self, key: &Key<FieldName>) -> bool {
        key.text()
            .and_then(|id| self.ruleset.fields.get(id))
            .is_some_and(|it| it.kind == FieldType::Points)
    }

    /// What a term counts, if it is a plain count.
    pub(super) fn counted(self, term: &Term<'a>, many: bool) -> Option<Phrase> {
        self.count(term, many, true)
    }

    /// The same with no word of where.
    pub(super) fn counted_anywhere(self, term: &Term<'a>, many: bool) -> Option<Phrase> {
        self.count(term, many, false)
    }

    fn count(self, term: &Term<'a>, many: bool, has_place: bool) -> Option<Phrase> {
        let TermForm::Source(source, _) = term.form else { return None };
        let (noun, scope, words) = match source {
            SourceKeys::Count(it)
                if it.things.text().is_some_and(|id| self.remembered(id).is_some()) =>
            {
                let noun = say![
                    if many { "things in" } else { "thing in" },
                    self.things(&it.things, many)
                ];
                return Some(say![noun, self.test_clause(&it.scope, many)].of(term.key));
            }
            SourceKeys::Count(it) => {
                (self.things(&it.things, many), &it.scope, self.on(Topic::Thing))
            }
            SourceKeys::Different(it) if it.by.is_given() => {
                let value =
                    Phrase::from(Noun::new(&self.field(&it.by).to_string(), None).form(many))
                        .of(it.by.id);
                let is_all = matches!(it.things.text(), Some("card" | "cards"));
                let among = (!is_all).then(|| say!["among the", self.things(&it.things, true)]);
                (say!["different", value, among], &it.scope, self.on(Topic::Thing))
            }
            SourceKeys::Different(it) => {
                let kinds = match it.things.text() {
                    Some("other kinds" | "other kind") => Phrase::from(if many {
                        "other kinds of card"
                    } else {
                        "other kind of card"
                    })
                    .of(it.things.id),
                    _ => say![
                        if many { "kinds of" } else { "kind of" },
                        self.things(&it.things, false)
                    ],
                };
                (kinds, &it.scope, self.on(Topic::Thing))
            }
            SourceKeys::Each(it) => {
                let is_plain = !it.only.is_given() && !it.otherwise.is_given();
                if !is_plain || self.term(&it.points).constant() != Some(1.0) {
                    return None;
                }
                let (words, place) =
                    (self.of_candidate(it), has_place.then(|| self.match_place(it)));
                let test = Some(words.tests(&it.scope.tests)).filter(|all| !all.is_empty());
                let test = test.map(|all| words.clause(&Term::all(all), many));
                return Some(
                    say![self.match_words(it, many), place, test, self.restrictions(it)]
                        .of(term.key),
                );
            }
            _ => return None,
        };
        let place = has_place.then(|| self.place(scope));
        Some(say![noun, place, words.test_clause(scope, many)].of(term.key))
    }

    /// Things, with where they are and what they must meet.
    pub(super) fn selected(self, things: Phrase, scope: &'a ScopeKeys, many: bool) -> Phrase {
        say![things, self.place(scope), self.test_clause(scope, many)]
    }

    pub(super) fn test_clause(self, scope: &'a ScopeKeys, many: bool) -> Phrase {
        let words = self.on(Topic::Thing);
        let tests = Some(words.tests(&scope.tests)).filter(|tests| !tests.is_empty());
        tests.map(|tests| words.clause(&Term::all(tests), many)).into()
    }

    /// "in your hand", "next to it"; nothing where it goes without saying.
    pub(super) fn place(self, scope: &ScopeKeys) -> Phrase {
        let from =
            scope.places.items().find_map(|key| Some((self.remembered(key.text()?)?, key.id)));
        if scope.among.is_given() || scope.region.is_given() {
            let near = self.near(scope, from.map(|(name, key)| Phrase::from(name).of(key)));
            return say![self.belonging(&scope.whose), near];
        }
        let places =
            self.ruleset.patterns.home.and_then(|home| self.ruleset.places.get_index(home));
        let needs_home =
            self.topic == Topic::Step || self.topic == Topic::Player && scope.whose.is_given();
        match (from, places.filter(|_| needs_home && !scope.places.is_given())) {
            (Some(("it", _)), _) => Phrase::default(),
            (Some((name, key)), _) => say!["among", Phrase::from(name).of(key)],
            (_, Some((id, _))) => {
                let mut home = Key::from(PlaceName(id.clone()));
                home.id = scope.places.id;
                self.within(&home, &scope.whose)
            }
            _ if !scope.places.is_given() => self.belonging(&scope.whose),
            _ => Phrase::listed(scope.places.items().map(|it| self.within(it, &scope.whose)), "or"),
        }
    }

    fn within(self, key: &Key<PlaceName>, whose: &Key<PlayersName>) -> Phrase {
        let place = key.text().and_then(|id| self.ruleset.places.get(id));
        let is_shared = place.is_none_or(|place| !place.per_player);
        let is_flat = is_shared && place.is_some_and(|place| place.pile().is_none());
        let belonging = is_shared.then(|| self.belonging(whose));
        say![belonging, if is_flat { "on" } else { "in" }, self.site(key, whose)]
    }

    /// "the deck", "your hand", "the next player's hand", "that cell".
    pub(super) fn site(self, key: &Key<PlaceName>, whose: &Key<PlayersName>) -> Phrase {
        let id = key.text().unwrap_or_default();
        if let Some(name) = self.remembered(id) {
            return Phrase::from(name).of(key.id);
        }
        let place = self.ruleset.places.get(id);
        let named = place.filter(|place| !place.name.is_empty());
        let name = named.map_or_else(|| title(id), |place| place.name.clone());
        // A pile that is labelled "In hand" is called the hand.
        let name = Noun::new(name.strip_prefix("In ").unwrap_or(&name), None).one;
        let owner = match place.is_some_and(|place| place.per_player) {
            true => self.owner(whose, "another player's"),
            false => "the".into(),
        };
        say![owner, Phrase::from(name).of(key.id)]
    }

    fn near(self, scope: &ScopeKeys, from: Option<Phrase>) -> Phrase {
        let reach =
            scope.reach.given().and_then(|it| Resolver::new(self.ruleset).constant(it).ok());
        let steps = |reach: f64| {
            let number = Phrase::from(crate::words::figure(reach)).of(scope.reach.id);
            say!["within", number, if reach == 1.0 { "step" } else { "steps" }]
        };
        let all = Vec::from_iter(scope.among.values().copied());
        let is_cross = all == [Among::Row, Among::Column] && self.has_own_words;
        let words = scope.among.items().filter_map(|key| {
            let words = match (*key.get()?, reach) {
                (Among::Row, _) if is_cross => "elsewhere in its row or column".into(),
                (Among::Column, _) if is_cross => return None,
                (Among::Around, Some(reach)) if reach != 1.0 => say![steps(reach), "of it"],
                (among, Some(1.0)) if among.is_line() => {
                    say![Phrase::from("directly").of(scope.reach.id), among.english()]
                }
                (among, Some(reach)) if among.is_line() && !all.contains(&Among::Around) => {
                    say![among.english(), "and", steps(reach)]
                }
                (among, _) => among.english().into(),
            };
            Some(Phrase::of(words, key.id))
        });
        let blocked = scope
            .blocked_by
            .given()
            .map(|it| say!["(as far as the first", self.things(it, false), ")"]);
        let region = scope.region.text().map(|id| {
            let name = self.ruleset.landscape.regions.get(id).map_or(id, |region| &region.name);
            say!["in its", Phrase::from(Noun::new(name, None).one).of(scope.region.id)]
        });
        let from = from.map(|name| say!["(seen from", name, ")"]);
        say![
            Phrase::listed(words, "or"),
            blocked,
            region.map(|it| say![(!all.is_empty()).then_some("and"), it]),
            from
        ]
    }

    /// "of yours", to follow things in a shared place.
    fn belonging(self, whose: &Key<PlayersName>) -> Phrase {
        match whose.text().map(Whose::named) {
            None | Some(Some(Whose::Everyone)) => Phrase::default(),
            Some(Some(Whose::Mine)) => Phrase::from(format!("of {}s", self.your())).of(whose.id),
            Some(_) => say!["of", self.players(whose, "another player")],
        }
    }

    /// "the next player". `others` is what all but the player are called.
    pub(super) fn players(self, key: &Key<PlayersName>, others: &str) -> Phrase {
        let word = key.text().unwrap_or("me");
        let words = match (self.remembered(word), Whose::named(word)) {
            (Some(name), _) if name.ends_with("player") => name.to_owned(),
            (Some("it"), _) => "its owner".to_owned(),
            (Some(name), _) => format!("the owner of {name}"),
            (_, Some(Whose::Others)) => others.to_owned(),
            (_, Some(Whose::Next)) => "the next player".to_owned(),
            (_, Some(Whose::Previous)) => "the previous player".to_owned(),
            (_, Some(Whose::Everyone)) if others.starts_with("each") => "each player".to_owned(),
            (_, Some(Whose::Everyone)) if others.starts_with("another") => "any player".to_owned(),
            (_, Some(Whose::Everyone)) => "all the players".to_owned(),
            (_, Some(Whose::Mine | Whose::Remembered(_)) | None) => self.you().to_owned(),
        };
        Phrase::from(words).of(key.id)
    }

    /// "your", "the next player's". `others` is the word for all but the player.
    pub(super) fn owner(self, key: &Key<PlayersName>, others: &str) -> Phrase {
        let word = key.text().unwrap_or("me");
        let words = match Whose::named(word).filter(|_| self.remembered(word).is_none()) {
            Some(Whose::Mine) => self.your().to_owned(),
            Some(Whose::Others) => others.to_owned(),
            Some(Whose::Everyone) if others.ends_with("total") => "the players' total".to_owned(),
            _ => format!("{}'s", self.players(key, others)),
        };
        Phrase::from(words).of(key.id)
    }
}
