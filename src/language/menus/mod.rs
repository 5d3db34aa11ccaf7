//! What the builder offers for a key of each type. It then keeps those that give a sound rule.

mod steps;

use serde_json::{Value as Json, json};

pub(crate) use steps::{placeholder, step_topic};

use super::effect::{GIVEN_NAMES, Happening, ITS_PLAYER, Moment};
use super::pattern::{Pattern, Whose};
use super::resolve::{Resolver, SORTS, moment};
use super::syntax::*;
use super::words::{MADE_UP_IDS, Noun, Words};
use crate::art::{Face, Picture};
use crate::ruleset::{FieldType, Ruleset, title};
use crate::words::{figure, first_free};

/// How a key's value is given, besides by its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyInput {
    MenuOnly,
    Number,
    Text,
    /// It is the form of a table, and has a menu only where the sentence has words for it.
    Form,
    /// It is a step or a list of steps, which can be moved as well.
    Step,
}

/// One value that a key could have.
pub(crate) struct Alternative<T> {
    pub label: String,
    pub picture: Option<Picture>,
    pub is_chosen: bool,
    pub value: T,
}

impl<T> Alternative<T> {
    pub fn new(label: impl Into<String>, value: T) -> Self {
        Self { label: label.into(), picture: None, is_chosen: false, value }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Alternative<U> {
        let Self { label, picture, is_chosen, value } = self;
        Alternative { label, picture, is_chosen, value: change(value) }
    }
}

pub(crate) trait Offered: Sized {
    const INPUT: KeyInput = KeyInput::MenuOnly;

    fn alternatives(_game: &Vocabulary<'_>, _now: Option<&Self>) -> Vec<Alternative<Self>> {
        Vec::new()
    }
}

/// The names that only a game's Lua knows.
#[derive(Clone, Debug, Default)]
pub(crate) struct LuaNames {
    pub phases: Vec<String>,
    pub actions: Vec<String>,
    pub rules: Vec<String>,
}

/// All that a rule of one game can name.
pub(crate) struct Vocabulary<'a> {
    pub ruleset: &'a Ruleset,
    pub lua: &'a LuaNames,
    /// The effect that is being built, if one is, with the kind that carries it.
    pub effect: Option<(Option<usize>, &'a EffectKeys)>,
    /// The ids of the steps that are done on the way to the key in hand, the latest first.
    pub earlier: Vec<String>,
    /// Whether the key is in the course of the game, where no card is "it".
    pub is_of_course: bool,
    /// Whether it is among steps that other players do.
    pub is_of_other: bool,
}

type Named = Vec<Alternative<String>>;

fn titled<'a>(ids: impl IntoIterator<Item = &'a String>) -> Named {
    ids.into_iter().map(|id| Alternative::new(title(id).to_lowercase(), id.clone())).collect()
}

fn wrapped<T>(all: Named, wrap: fn(String) -> T) -> Vec<Alternative<T>> {
    all.into_iter().map(|it| it.map(wrap)).collect()
}

/// The picture of the card or mark with this id.
pub(crate) fn picture(ruleset: &Ruleset, id: &str) -> Option<Picture> {
    let mark = ruleset.landscape.marks.get(id).map(|mark| Face::Icon(mark.icon.clone()).into());
    mark.or_else(|| Some(ruleset.kinds.get(id)?.sides.front.clone()))
}

impl<'a> Vocabulary<'a> {
    pub fn new(ruleset: &'a Ruleset, lua: &'a LuaNames) -> Self {
        Self {
            ruleset,
            lua,
            effect: None,
            earlier: Vec::new(),
            is_of_course: false,
            is_of_other: false,
        }
    }

    fn words<R>(&self, say: impl FnOnce(Words<'_>) -> R) -> R {
        let words = Words::new(self.ruleset);
        match self.effect {
            Some((carrier, keys)) => words.in_effect(carrier, keys, say),
            None if self.is_of_course => say(words),
            None => say(words.of_match()),
        }
    }

    /// The game's own things, likeliest first, then the words for whole sorts of thing.
    pub fn things(&self) -> Named {
        let (ruleset, landscape) = (self.ruleset, &self.ruleset.landscape);
        // A card with a condition is a goal, and a tile is told by what is on it.
        let kinds = ruleset.kinds.iter().zip(&ruleset.patterns.conditions);
        let (plain, goals): (Vec<_>, Vec<_>) =
            kinds.partition(|(_, condition)| condition.is_none());
        let [plain, goals] = [plain, goals].map(|kinds| {
            kinds
                .into_iter()
                .filter(|((_, kind), _)| !kind.is_anonymous_tile())
                .map(|((id, _), _)| id)
        });
        let named = ruleset.patterns.sets.keys().chain(landscape.terrains.keys());
        let own = landscape.marks.keys().chain(plain).chain(named).map(String::as_str);
        let thing = |id: &str| {
            let filter = Resolver::new(ruleset).named_things(id, &Key::<()>::default()).ok()?;
            let is_there = !filter.is_fixed() || filter.classes().next().is_some();
            let picture = picture(ruleset, id).filter(|_| !SORTS.contains(&id));
            is_there.then(|| Alternative {
                picture,
                ..Alternative::new(filter.noun.one, id.to_owned())
            })
        };
        own.chain(SORTS).chain(goals.map(String::as_str)).filter_map(thing).collect()
    }

    /// The ids that the effect's steps can name.
    fn remembered(&self) -> Named {
        let steps = self.effect.iter().flat_map(|(_, keys)| keys.steps.all());
        let others = steps.rev().filter_map(|step| step.id.text()).filter(|_| !self.is_of_course);
        let own =
            indexmap::IndexSet::<_>::from_iter(self.earlier.iter().map(|it| &**it).chain(others));
        let has_target = |keys: &EffectKeys| {
            let moment = moment(self.ruleset, keys);
            matches!(moment, Ok(Moment::Before(_) | Moment::After(_) | Moment::Forbids(_)))
        };
        let given = self.effect.map_or(0, |(_, keys)| 1 + usize::from(has_target(keys)));
        let given = GIVEN_NAMES.into_iter().take(if self.is_of_course { 0 } else { given });
        self.words(|words| {
            let mut all = Named::new();
            for (id, name) in
                own.into_iter().chain(given).filter_map(|id| Some((id, words.remembered(id)?)))
            {
                // Until a later step names both, two cards are each "that card".
                let is_taken = all.iter().any(|it| it.label == name);
                let label = if is_taken {
                    format!("{name} (“{}”)", title(id).to_lowercase())
                } else {
                    name.to_owned()
                };
                all.push(Alternative::new(label, id.to_owned()));
            }
            all
        })
    }

    /// Reads examples in which "$thing" and the like stand for something of this game's. One that
    /// has "$field", "$number", "$variable", "$open" or "$region" is repeated for each that there is.
    pub fn examples<T: Syntax>(&self, examples: &Json) -> Vec<T> {
        let (ruleset, things) = (self.ruleset, self.things());
        let thing = |index: usize| things.get(index).or(things.first()).map(|it| it.value.clone());
        let place = |fits: &dyn Fn(&crate::ruleset::PlaceRule) -> bool| {
            let fitting = ruleset.places.iter().filter(|(_, place)| fits(place));
            Vec::from_iter(
                fitting.min_by_key(|(_, place)| !place.per_player).map(|(id, _)| id.clone()),
            )
        };
        let is_deck = |it: &crate::ruleset::PlaceRule| {
            it.pile().is_some_and(|it| it.face == crate::ruleset::Facing::Down)
        };
        let remembered = self.remembered();
        let several = remembered.iter().find(|it| it.label.ends_with("cards drawn"));
        let steps = Vec::from_iter(remembered.iter().map(|it| it.value.clone()));
        let fields = ruleset.fields.keys().cloned().chain([Fact::Face.word().to_owned()]);
        let has_dice = ruleset.kinds.values().any(|kind| !kind.piece.faces.is_empty());
        let fields =
            Vec::from_iter(fields.filter(|id| has_dice || ruleset.fields.contains_key(id)));
        let is_number = |id: &&String| {
            let kind = ruleset.fields.get(*id).map(|it| it.kind);
            matches!(kind, None | Some(FieldType::Number | FieldType::Points))
        };
        let is_open = |it: &crate::ruleset::PlaceRule| {
            !it.per_player && it.pile().is_some_and(|it| it.face == crate::ruleset::Facing::Up)
        };
        let open_piles = ruleset.places.iter().filter(|it| is_open(it.1)).map(|it| it.0.clone());
        let course = ruleset.effects.course.keys.as_ref().filter(|_| self.is_of_course);
        let written = course.map(|it| it.write().to_string()).unwrap_or_default()
            + &self.effect.map(|it| it.1.write().to_string()).unwrap_or_default();
        let free_id = |stem| vec![first_free(stem, |id| written.contains(&format!("\"{id}\"")))];
        let values: [(&str, Vec<String>); 20] = [
            ("$number", fields.iter().filter(is_number).cloned().collect()),
            ("$thing", thing(0).into_iter().collect()),
            ("$other", thing(1).into_iter().collect()),
            ("$kind", ruleset.kinds.keys().take(1).cloned().collect()),
            ("$field", fields),
            (
                "$variable",
                ruleset
                    .variables
                    .iter()
                    .filter(|it| it.1.default.as_ref().is_some_and(Json::is_number))
                    .map(|it| it.0.clone())
                    .collect(),
            ),
            ("$region", ruleset.landscape.regions.keys().cloned().collect()),
            ("$deck", place(&is_deck)),
            ("$pile", place(&|it| it.pile().is_some() && !is_deck(it))),
            ("$open", open_piles.take(3).collect()),
            ("$grid", place(&|it| it.pile().is_none())),
            ("$called", self.called_rules().into_iter().map(|it| it.value).collect()),
            ("$rule", self.lua.rules.iter().take(1).cloned().collect()),
            ("$phase", self.lua.phases.iter().take(1).cloned().collect()),
            ("$action", self.lua.actions.iter().take(1).cloned().collect()),
            ("$step", steps.iter().take(1).cloned().collect()),
            ("$several", Vec::from_iter(several.map(|it| it.value.clone()))),
            ("$earlier", steps.iter().skip(1).take(1).cloned().collect()),
            ("$new", free_id(MADE_UP_IDS[0])),
            ("$drawn", free_id(MADE_UP_IDS[1])),
        ];
        let mut texts =
            Vec::from_iter(examples.as_array().into_iter().flatten().map(Json::to_string));
        for (gap, values) in values {
            let filled = |text: String| match text.contains(gap) {
                true => values.iter().map(|value| text.replace(gap, value)).collect(),
                false => vec![text],
            };
            texts = texts.into_iter().flat_map(filled).collect();
        }
        let read = |text: String| {
            T::read(&ruleset.tree.with_json(&serde_json::from_str(&text).ok()?)).ok()
        };
        texts.into_iter().filter_map(read).collect()
    }

    /// An example of each form of part, and the commonest uses of some.
    fn parts<T: Syntax>(&self) -> Vec<T> {
        let [thing, other] = [json!({ "count": "$thing" }), json!({ "count": "$other" })];
        self.examples(&json!([
            thing,
            { "count": "cards" },
            { "count": "$thing", "among": "touching" },
            { "field": "$number" },
            { "variable": "$variable" },
            { "different": "cards" },
            { "all": "different" },
            { "all": "same" },
            { "all": "$thing" },
            { "each": "$thing", "points": 2 },
            { "any": [thing, other] },
            { "highest": [thing, other] },
            { "lowest": [thing, other] },
            { "measure": thing, "whose": "next" },
            { "where": thing, "points": 2 },
        ]))
    }

    /// What a step can award.
    fn called_rules(&self) -> Named {
        let is_called = |it: &(&String, &Pattern)| {
            it.1.award.as_ref().is_some_and(|it| it.when == When::Called)
        };
        let rules = self.ruleset.patterns.named.iter().filter(is_called);
        let regions = self.ruleset.landscape.regions.first();
        let regions =
            regions.map(|_| Alternative::new(COMPLETED_REGIONS, COMPLETED_REGIONS.to_owned()));
        let rules = Vec::from_iter(rules.map(|(id, it)| Alternative::new(&it.name, id.clone())));
        let all = (rules.len() > 1).then(|| Alternative::new(ALL_RULES, ALL_RULES.to_owned()));
        rules.into_iter().chain(all).chain(regions).collect()
    }

    /// The settings, measures and facts.
    fn named_numbers(&self) -> Named {
        let settings = self.ruleset.settings().filter(|it| it.declared && !it.value.is_string());
        let settings = settings
            .map(|it| Alternative::new(format!("the setting “{}”", it.name), it.key.clone()));
        let measures = self
            .ruleset
            .patterns
            .named
            .iter()
            .filter(|it| it.1.node.is_some() && it.1.award.is_none());
        let measures =
            measures.map(|(id, it)| Alternative::new(format!("“{}”", it.name), id.clone()));
        let facts = Fact::ALL.iter().map(|it| Alternative::new(it.english(), it.word().to_owned()));
        let own = self.remembered().into_iter().filter(|it| !GIVEN_NAMES.contains(&&*it.value));
        own.chain(measures).chain(facts).chain(settings).collect()
    }
}

impl<T: Syntax> Offered for List<T> {
    const INPUT: KeyInput = T::INPUT;

    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        let alone = |it: Alternative<T>| it.map(|value| Self::from_iter([value.into()]));
        T::alternatives(game, None).into_iter().map(alone).collect()
    }
}

impl Offered for NumberKeys {
    const INPUT: KeyInput = KeyInput::Number;

    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        let plain =
            (-5..=18).map(f64::from).map(|it| Alternative::new(figure(it), Self::Plain(it)));
        let mut parts: Vec<Self> = game.parts();
        parts.extend(game.examples(&json!([{ "count": "cards", "table": [0, 1, 3, 6] }])));
        let parts =
            parts.into_iter().map(|it| Alternative::new(game.words(|words| words.number(&it)), it));
        let grown = now.into_iter().flat_map(|now| {
            let plus =
                Self::List([now.clone().into(), Self::Plain(1.0).into()].into_iter().collect());
            let doubled = game.examples(&json!([{ "measure": now.write(), "times": 2 }]));
            let doubled = doubled.into_iter().map(|it| Alternative::new("this, multiplied…", it));
            doubled.chain([Alternative::new("this, plus…", plus)])
        });
        plain.chain(parts).chain(wrapped(game.named_numbers(), Self::Name)).chain(grown).collect()
    }
}

impl Offered for ConditionKeys {
    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        if game.is_of_course && game.effect.is_none() {
            return endings(game);
        }
        let parts: Vec<Self> = game.examples(&json!([
            { "count": "$thing" },
            { "count": "$thing", "among": "touching" },
            { "all": "different" },
            { "all": "same" },
            { "all": "same", "by": "$number" },
            { "all": "$thing" },
            { "count": "$thing", "at_least": 2 },
            { "count": "$thing", "exactly": 0 },
            { "count": "$thing", "more_than": { "count": "$other" } },
            { "count": "$thing", "remainder": 2 },
            { "different": "cards", "at_least": 3 },
            { "field": "$number", "at_least": 3 },
            { "variable": "$variable", "at_least": 3 },
            { "each": "pair", "of": "$thing", "with": "$other" },
            { "any": [{ "count": "$thing" }, { "count": "$other" }] },
            { "same": "$field", "in": "$pile" },
            { "measure": Fact::Turn.word(), "at_least": 3 },
            { "measure": Fact::Round.word(), "at_least": 3 },
            { "measure": Fact::Points.word(), "at_least": 10 },
        ]));
        let parts = parts
            .into_iter()
            .map(|it| Alternative::new(game.words(|words| words.condition(&it)), it));
        // Any other number is a condition once it is compared, as the turn is above.
        let mut named = game.named_numbers();
        named.retain(|it| {
            Fact::named(&it.value).is_none_or(|fact| fact.is_condition() || fact == Fact::Met)
                && game.ruleset.setting(&it.value).is_none_or(|it| it.value.is_boolean())
        });
        parts.chain(wrapped(named, |name| Self(NumberKeys::Name(name)))).collect()
    }
}

/// What a round or a game can end on.
fn endings(game: &Vocabulary<'_>) -> Vec<Alternative<ConditionKeys>> {
    let deck = json!({ "count": "cards", "in": "$deck", "exactly": 0 });
    let points = json!({ "measure": Fact::Points.word(), "at_least": 10 });
    let all: Vec<ConditionKeys> = game.examples(&json!([
        points,
        { "measure": Fact::Round.word(), "at_least": 3 },
        { "measure": Fact::Turn.word(), "at_least": 10 },
        deck,
        { "count": "cards", "in": "$pile", "exactly": 0 },
        { "count": "cards", "in": "$open", "exactly": 0 },
        { "count": "face-down cards", "in": "$grid", "exactly": 0 },
        { "count": "empty cells", "in": "$grid", "exactly": 0 },
        { "count": "$thing", "at_least": 3 },
        { "field": "$number", "at_least": 10 },
        { "variable": "$variable", "at_least": 10 },
        { "each": "line", "of": "$thing", "size": 3 },
        { "any": [points, deck] },
    ]));
    Vec::from_iter(
        all.into_iter().map(|it| Alternative::new(game.words(|words| words.holding(&it)), it)),
    )
}

impl Offered for RuleKeys {
    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        let mut all: Vec<Self> = game.examples(&json!([
            { "name": "$number", "field": "$number", "in": "$grid" },
            { "name": "$number", "field": "$number", "in": "$pile" },
            { "each": "$thing", "points": 1 },
            { "each": "region", "of": "$region", "points": 1 },
            { "name": "$variable", "variable": "$variable" },
            { "each": "pair", "of": "$thing", "with": "$other", "points": 2 },
            { "each": "row", "where": { "all": "different" }, "points": 3 },
            { "each": "set", "kinds": "same", "size": 3, "points": 5 },
            { "each": "group", "of": "$thing", "only": "largest", "points": { "count": "cards" } },
            { "count": "$thing", "rank": [5, 2] },
        ]));
        for rule in &mut all {
            rule.name = rule.name.text().map_or_else(Key::default, |id| OwnText(title(id)).into());
        }
        let label = |rule: &Self| Words::new(game.ruleset).rule(rule).flat().to_string();
        all.into_iter().map(|it| Alternative::new(label(&it), it)).collect()
    }
}

impl Offered for ThingsKeys {
    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        let mut all =
            wrapped(game.remembered().into_iter().chain(game.things()).collect(), Self::Name);
        let now = now.map_or(json!("cards"), Syntax::write);
        let other = if game.things().first().is_some_and(|it| now == it.value) {
            "$other"
        } else {
            "$thing"
        };
        for (label, example) in [
            ("this or another…", json!([now, other])),
            ("all but some…", json!({ "of": now, "except": other })),
            ("those with a field…", json!({ "of": now, "with": "$field" })),
            ("those that the card lists…", json!({ "field": "$field" })),
        ] {
            let is_sound =
                |it: &Self| Resolver::new(game.ruleset).things(&it.clone().into()).is_ok();
            let sound = game.examples(&json!([example])).into_iter().find(is_sound);
            all.extend(sound.map(|it| Alternative::new(label, it)));
        }
        all
    }
}

fn things_and<T>(
    game: &Vocabulary<'_>,
    now: Option<&ThingsKeys>,
    words: &[(&str, &str)],
    wrap: fn(ThingsKeys) -> T,
) -> Vec<Alternative<T>> {
    let words = words
        .iter()
        .map(|&(word, label)| Alternative::new(label, ThingsKeys::Name(word.to_owned())));
    words.chain(ThingsKeys::alternatives(game, now)).map(|it| it.map(wrap)).collect()
}

impl Offered for AllOf {
    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        let words = [Likeness::Different, Likeness::Same, Likeness::Consecutive];
        things_and(game, now.map(|it| &it.0), &words.map(|it| (it.word(), it.english())), Self)
    }
}

impl Offered for Choosable {
    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        things_and(game, now.map(|it| &it.0), &[("player", "player"), ("number", "number")], Self)
    }
}

impl Offered for EachOf {
    const INPUT: KeyInput = KeyInput::Form;
}

impl Offered for LookKeys {
    const INPUT: KeyInput = KeyInput::Form;

    fn alternatives(game: &Vocabulary<'_>, now: Option<&Self>) -> Vec<Alternative<Self>> {
        let one = match now {
            Some(Self::One(it)) => it.which().get().cloned(),
            _ => None,
        };
        let of = one.as_ref().map_or(json!("cards"), Syntax::write);
        let arrangements: Vec<Self> = game.examples(&json!([
            { "each": "region", "of": "$region" },
            { "each": "row" },
            { "each": "column" },
            { "each": "row or column" },
            { "each": "pair", "of": "$thing", "with": "$other" },
            { "each": "line", "of": of, "size": 3 },
            { "each": "group", "of": of },
            { "each": "set", "of": of, "kinds": "same", "size": 3 },
            { "each": "set", "kinds": "consecutive", "by": "$field", "size": [3, 99] },
            { "each": "shape", "shape": ["$thing $other", "$other ."] },
        ]));
        let name = |look: &Self| match look {
            Self::Region(_) => format!("whole {}", game.words(|words| words.match_noun(look)).one),
            Self::Set(it) if look.likeness() == Likeness::Consecutive => {
                format!("run by {}", it.cards.alike.by.text().unwrap_or_default())
            }
            _ => game.words(|words| words.match_noun(look)).one,
        };
        let kept = |look: Self| now.filter(|now| name(now) == name(&look)).cloned().unwrap_or(look);
        let arrangements = arrangements.into_iter().map(|it| Alternative::new(name(&it), kept(it)));
        let things = ThingsKeys::alternatives(game, one.as_ref()).into_iter().map(|it| {
            it.map(|things| {
                Self::One(Box::new(OneKeys { things: EachOf(things).into(), of: Key::default() }))
            })
        });
        arrangements.chain(things).collect()
    }
}

impl Offered for SourceKeys {
    const INPUT: KeyInput = KeyInput::Form;

    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        let words = Words::new(game.ruleset);
        let source = |part: PartKeys| {
            let source = part.source.0.get()?.clone();
            Some(Alternative::new(words.points_of(&NumberKeys::Part(part.into())), source))
        };
        game.parts().into_iter().filter_map(source).collect()
    }
}

impl Offered for DeedKeys {
    const INPUT: KeyInput = KeyInput::Form;
}

impl Offered for bool {
    fn alternatives(_: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        vec![Alternative::new("yes", true), Alternative::new("no", false)]
    }
}

impl Offered for CategoryName {
    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        let fixed = game
            .ruleset
            .categories()
            .iter()
            .map(|it| Alternative::new(&it.name, Self::Fixed(it.id.clone())));
        let of_card = |field: &String| {
            Alternative::new(format!("the card's {field}"), Self::OfCard { field: field.clone() })
        };
        fixed.chain(game.ruleset.fields.keys().map(of_card)).collect()
    }
}

impl Offered for FieldValue {
    const INPUT: KeyInput = KeyInput::Text;

    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        let given = game.ruleset.kinds.values().flat_map(|kind| kind.fields.values());
        let values = indexmap::IndexSet::<_>::from_iter(
            given.filter(|it| !it.is_array() && !it.is_object()),
        );
        let label = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        values
            .into_iter()
            .map(|value| Alternative::new(label(value), Self(value.clone())))
            .collect()
    }
}

impl Offered for ShapeRow {
    fn alternatives(game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
        List::alternatives(game, None).into_iter().map(|it| it.map(Self)).collect()
    }
}

impl Offered for OwnText {
    const INPUT: KeyInput = KeyInput::Text;
}

impl Offered for StepId {
    const INPUT: KeyInput = KeyInput::Text;
}

impl Offered for MeasureKeys {}
impl Offered for PartKeys {}
impl Offered for DescribedKeys {}
impl Offered for EffectKeys {}
impl Offered for CourseKeys {}
impl Offered for SetupKeys {}
impl Offered for RoundKeys {}
impl Offered for TurnKeys {}
impl Offered for EndingKeys {}

/// Gives the menus of the keys whose values are names.
macro_rules! names {
    ($($name:ident: |$game:ident| $named:expr,)*) => {$(
        impl Offered for $name {
            fn alternatives($game: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
                wrapped(Vec::from_iter($named), Self)
            }
        }
    )*};
}

names! {
    PlaceName: |game| {
        let places = game.ruleset.places.iter().map(|(id, it)| Alternative::new(Noun::new(&it.name, None).one, id.clone()));
        places.chain(game.remembered()).chain([Alternative::new("back to where it started", "home".to_owned())])
    },
    PlayersName: |game| {
        let words = Whose::WORDS[1..].iter().map(|it| it.0.to_owned());
        let active = game.effect.map(|_| GIVEN_NAMES[ITS_PLAYER].to_owned());
        let all = words.chain(game.remembered().into_iter().map(|it| it.value)).chain(active);
        all.map(|id| Alternative::new(game.words(|words| words.players_alone(&id)), id))
    },
    FieldName: |game| titled(game.ruleset.fields.keys().chain([&Fact::Face.word().to_owned()])),
    VariableName: |game| titled(game.ruleset.variables.keys()),
    RegionName: |game| titled(game.ruleset.landscape.regions.keys()),
    TerrainName: |game| titled(game.ruleset.landscape.terrains.keys()),
    KindName: |game| game.ruleset.kinds.iter().map(|(id, kind)| Alternative {
        picture: Some(kind.sides.front.clone()),
        ..Alternative::new(&kind.name, id.clone())
    }),
    // Nothing tells which rules give a number for a match, so a pattern is offered none.
    RuleName: |game| titled(game.effect.iter().flat_map(|_| &game.lua.rules)),
    ScoringName: |game| game.called_rules(),
    PhaseName: |game| titled(&game.lua.phases),
    ActionName: |game| titled(&game.lua.actions),
    StepName: |game| game.remembered(),
    ShapeCell: |game| {
        let is_one_word = |it: &Alternative<String>| !it.value.contains(' ');
        game.things().into_iter().filter(is_one_word).chain([Alternative::new("anything", ".".to_owned())])
    },
    MomentName: |game| {
        let with = |opening: &'static str, names: Vec<String>| names.into_iter().map(move |it| format!("{opening} {it}"));
        let all = (Happening::WORDS.iter().map(|it| it.0.to_owned()))
            .chain(with("completed", game.ruleset.landscape.regions.keys().cloned().collect()))
            .chain(with("after", game.lua.actions.clone()))
            .chain(with("before", game.lua.actions.clone()))
            .chain(with("during", game.lua.phases.clone()))
            .chain(with("instead of phase", game.lua.phases.clone()))
            .chain(with("instead of", game.lua.rules.clone()));
        all.filter_map(|text| {
            let (carrier, keys) = game.effect?;
            let keys = EffectKeys { when: Self(text.clone()).into(), forbid: Key::default(), ..keys.clone() };
            let moment = moment(game.ruleset, &keys).ok()?;
            Some(Alternative::new(game.words(|words| words.moment(&moment, carrier.is_some()).to_string()), text))
        })
    },
}
