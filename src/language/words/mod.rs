//! All the English of rules: patterns and effects as a rulebook could print them.

mod amount;
mod claim;
mod course;
mod effect;
pub(crate) mod log;
mod matches;
mod noun;
mod phrase;
pub(crate) mod reason;
mod steps;
mod term;
mod things;

use serde_json::Value as Json;

pub(crate) use course::Passage;
pub(crate) use effect::MADE_UP_IDS;
pub(crate) use noun::Noun;
pub(crate) use phrase::{Fragment, Phrase};

use self::phrase::say;
use self::term::{Term, TermForm};
use super::effect::Deed;
use super::pattern::{Pattern, PatternKeys, Recipient, Ties, When};
use super::resolve::Resolver;
use super::syntax::{
    Arithmetic, ConditionKeys, Key, List, LookKeys, NumberKeys, PlayersName, RuleKeys, SourceKeys,
    StepKeys,
};
use crate::ruleset::Ruleset;
use crate::words::{figure, listed};
use crate::{Problem, Result};

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    ruleset: &'a Ruleset,
    topic: Topic,
    /// Whether the player is spoken of as "they", and not to as "you".
    is_of_other: bool,
    /// Whether a `text` stands for its part. The builder needs the words that it replaces.
    has_own_words: bool,
    /// Whether a list of steps is told by its first alone, as in a prompt.
    is_short: bool,
    /// The ids that the effect in hand remembers, each with what it is called.
    names: &'a [(String, String)],
}

/// What a part is about.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Player,
    /// The player, in a step of an effect.
    Step,
    /// Several cards, or a region.
    Match,
    /// One card, piece or zone.
    Thing,
}

impl<'a> Words<'a> {
    pub fn new(ruleset: &'a Ruleset) -> Self {
        let (is_of_other, is_short) = (false, false);
        Self {
            ruleset,
            topic: Topic::Player,
            is_of_other,
            has_own_words: true,
            is_short,
            names: &[],
        }
    }

    pub fn for_menus(self) -> Self {
        Self { has_own_words: false, ..self }
    }

    pub fn of_match(self) -> Self {
        self.on(Topic::Match)
    }

    fn on(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    /// For the inside of a measure, which knows of no effect.
    fn of_measure(self) -> Self {
        let topic = if self.has_match() { self.topic } else { Topic::Player };
        Self { topic, has_own_words: true, names: &[], ..self }
    }

    fn has_match(self) -> bool {
        matches!(self.topic, Topic::Match | Topic::Thing)
    }

    fn you(self) -> &'static str {
        if self.is_of_other { "they" } else { "you" }
    }

    fn your(self) -> &'static str {
        if self.is_of_other { "their" } else { "your" }
    }

    /// What the things that the step with this id remembers are called.
    pub fn remembered(self, id: &str) -> Option<&'a str> {
        self.names.iter().rfind(|it| it.0 == id).map(|it| it.1.as_str())
    }

    /// A scoring rule or a measure, as one sentence or a few.
    pub fn pattern(self, pattern: &'a Pattern) -> String {
        match &pattern.keys {
            Some(PatternKeys::Rule(rule)) => self.rule(rule).to_string(),
            Some(PatternKeys::Measure(it)) => {
                let words = self.of_match();
                Phrase::sentences([words.quantity(&words.part_term(&it.part))]).to_string()
            }
            None => "0.".to_owned(),
        }
    }

    /// A pattern as a card quotes it. A measure is as short as can be, as in "3/5/6".
    pub fn quoted(self, pattern: &'a Pattern) -> String {
        let Some(PatternKeys::Measure(keys)) = &pattern.keys else { return self.pattern(pattern) };
        let (words, term) = (self.of_match(), self.of_match().part_term(&keys.part));
        match &term.form {
            TermForm::After(_, Arithmetic::Table(entries, _)) => {
                Vec::from_iter(self.entries(entries).into_iter().map(|it| figure(it.0))).join("/")
            }
            _ => words.quantity(&term).to_string(),
        }
    }

    pub fn rule(self, keys: &'a RuleKeys) -> Phrase {
        let term = self.part_term(&keys.part);
        let sentences = match &term.form {
            TermForm::Own(text) => vec![text.as_str().into()],
            _ if keys.rank.is_given() => self.ranking(keys, &term),
            TermForm::Source(SourceKeys::Each(each), _) => match self.region_rule(keys) {
                Some(sentences) => sentences,
                None => self.each_scores(each, ""),
            },
            TermForm::Source(SourceKeys::Field(it), _) if !self.is_of_points(&it.field) => {
                let cards = self.selected(self.things(&it.of, false), &it.scope, false);
                vec![say!["each", cards, "scores its", self.field(&it.field)]]
            }
            _ => vec![self.points(&term)],
        };
        let key = if term.key == 0 { keys.part.source.0.id } else { term.key };
        // The step that awards it says when that is.
        let is_awarded =
            self.has_own_words && self.ruleset.effects.has_deed(|it| matches!(it, Deed::Award(_)));
        let called = keys.when.get().filter(|&&when| when == When::Called && !is_awarded);
        let called =
            called.map(|it| say!["it is scored only", Phrase::from(it.english()).of(keys.when.id)]);
        let mut sentences = sentences.into_iter();
        let rounds = keys.when.get().filter(|&&when| when == When::Round);
        let rounds = rounds.map(|it| say![Phrase::from(it.english()).of(keys.when.id), ":"]);
        let first = sentences.next().map(|it| say![rounds, it.of(key)]);
        Phrase::sentences(first.into_iter().chain(sentences).chain(called))
    }

    /// When a rule is scored, for menus, if its own sentences leave that unsaid.
    pub fn usual_timing(self, keys: &'a RuleKeys) -> Phrase {
        let is_said = keys.when.or(When::End) != When::End || self.region_rule(keys).is_some();
        let when = Phrase::from(When::End.english()).of(keys.when.id);
        Phrase::sentences((!is_said).then(|| say!["it is scored", when]))
    }

    fn ranking(self, keys: &'a RuleKeys, term: &Term<'a>) -> Vec<Phrase> {
        let (fewest, prizes) = (keys.fewest.or(false), self.entries(&keys.rank));
        let extreme =
            |most, least| Phrase::from(if fewest { least } else { most }).of(keys.fewest.id);
        let best = match (self.counted(term, true), &term.form) {
            (Some(things), _) => say![extreme("the most", "the fewest"), things],
            (_, TermForm::Source(SourceKeys::Field(it), _))
                if !it.of.is_given() && !it.scope.tests.all.is_given() =>
            {
                say![
                    extreme("the highest total", "the lowest total"),
                    self.field(&it.field),
                    self.place(&it.scope)
                ]
            }
            _ => {
                say![extreme("the highest", "the lowest"), "result, which is", self.quantity(term)]
            }
        };
        let mut prizes = prizes.into_iter();
        let first = prizes.next().map(|(prize, key)| amount::points(prize, key));
        let later = Vec::from_iter(prizes.map(|(prize, key)| Phrase::from(figure(prize)).of(key)));
        let places = if later.len() == 1 { "for the next place" } else { "for the next places" };
        let later =
            (!later.is_empty()).then(|| say![", and", Phrase::listed(later, "and"), places]);
        vec![
            say![first, "for", best, later],
            Phrase::from(keys.ties.or(Ties::Full).english()).of(keys.ties.id),
            (!fewest).then_some("a player with none gets nothing").into(),
            Phrase::from(
                keys.unless_all_tie.or(false).then_some("if everybody ties, nobody scores"),
            )
            .of(keys.unless_all_tie.id),
        ]
    }

    /// The sentences of a rule that scores regions one by one, if it is one.
    fn region_rule(self, keys: &'a RuleKeys) -> Option<Vec<Phrase>> {
        let SourceKeys::Each(each) = keys.part.source.0.get()? else { return None };
        let LookKeys::Region(region) = each.look.0.get()? else { return None };
        let rule = self.ruleset.landscape.regions.get_index_of(region.of.text()?)?;
        let claim = self.ruleset.patterns.claims.get(rule)?;
        if each.only.is_given() || each.limit.is_given() {
            return None;
        }
        let when = keys.when.or(claim.when);
        let mut sentences =
            self.each_scores(each, if when == When::Completed { "completed" } else { "" });
        if when == When::End {
            sentences[0] =
                say![Phrase::from(when.english()).of(keys.when.id), ",", sentences[0].clone()];
        }
        let piece = &claim.pieces.noun;
        let alone = claim.written_alone.get().map(|test| {
            let words = self.on(Topic::Thing);
            let test = words.clause(&words.number_term(&test.0, true), false);
            say![", but", Phrase::from(piece.form(false)).indefinite(0), test, "takes them alone"]
        });
        let to = match keys.to.or(Recipient::Holders) {
            Recipient::Holders => say![
                Phrase::from(format!("whoever has the most {} in it", piece.many)).of(keys.to.id),
                alone
            ],
            to => Phrase::from(to.english()).of(keys.to.id),
        };
        sentences.push(say!["the points go to", to]);
        Some(sentences)
    }

    /// What a card carries, as its text: a condition, or points if it says how many.
    pub fn card(self, keys: &'a Key<List<ConditionKeys>>) -> Phrase {
        let term = Term::all(self.conditions(keys));
        let is_search = matches!(&term.form, TermForm::Source(SourceKeys::Each(it), _) if !it.points.is_given());
        let is_needed =
            is_search || self.is_condition(&term) || self.counted(&term, false).is_some();
        Phrase::sentences([if is_needed { self.need(&term) } else { self.points(&term) }])
    }

    /// A number by itself, for a menu.
    pub fn number(self, number: &'a NumberKeys) -> String {
        self.quantity(&self.number_term(number, false)).to_string()
    }

    /// The same as points.
    pub fn points_of(self, number: &'a NumberKeys) -> String {
        self.points(&self.number_term(number, false)).to_string()
    }

    /// A step by itself, for a menu. `is_of_other` says whether it is among steps that others do.
    pub fn step_alone(self, step: &'a Key<StepKeys>, is_of_other: bool) -> String {
        Self { is_of_other, ..self }.step(step).flat().to_string()
    }

    /// Some players by themselves, for a menu.
    pub fn players_alone(self, id: &str) -> String {
        self.players(&PlayersName(id.to_owned()).into(), "each other player").to_string()
    }

    /// A condition by itself, for a menu.
    pub fn condition(self, condition: &'a ConditionKeys) -> String {
        self.clause(&self.number_term(&condition.0, true), false).to_string()
    }

    /// The same as a statement about the player.
    pub fn holding(self, condition: &'a ConditionKeys) -> String {
        self.statement(&self.number_term(&condition.0, true)).to_string()
    }

    /// The numbers of a list, or of the setting that holds it, each with its key.
    fn entries(self, key: &Key<List<NumberKeys>>) -> Vec<(f64, usize)> {
        let numbers = Resolver::new(self.ruleset).constants(key).unwrap_or_default();
        numbers.into_iter().zip(key.items().map(|it| it.id).cycle()).collect()
    }

    /// A designer's words, with the number that each `{key}` stands for among `keys` or the settings.
    pub fn own_text(self, text: &str, keys: &Json) -> Result<String> {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let Some((path, rest)) = part.split_once('}') else {
                return Err(Problem::new("a { in this text is not closed"));
            };
            let inside = |keys: &'_ Json, key: &str| match (keys, key.parse::<usize>()) {
                (Json::Array(items), Ok(number)) => items.get(number.checked_sub(1)?).cloned(),
                (_, Ok(1)) => Some(keys.clone()),
                _ => keys.get(key).cloned(),
            };
            let value = path.split('.').try_fold(keys.clone(), |keys, key| inside(&keys, key));
            let unknown = || {
                let own = self.ruleset.tree.with_json(keys);
                let own = own.leaves().into_iter().map(|(path, _)| path);
                let settings = self.ruleset.settings().map(|it| it.key.clone());
                Problem::unknown("number", path, own.chain(settings))
            };
            filled +=
                &(self.live_number(&value.unwrap_or_else(|| path.into())).ok_or_else(unknown)?
                    + rest);
        }
        Ok(filled)
    }

    fn live_number(self, value: &Json) -> Option<String> {
        match value {
            Json::String(key) => self
                .live_number(&self.ruleset.setting(key).filter(|it| !it.value.is_string())?.value),
            Json::Array(items) => Some(listed(
                items.iter().map(|it| self.live_number(it)).collect::<Option<_>>()?,
                "or",
            )),
            _ => value.as_f64().map(figure),
        }
    }
}
