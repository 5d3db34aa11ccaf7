//! The words for a game's set-up, rounds, turn and ending.

use super::phrase::say;
use super::term::{Term, TermForm};
use super::{Phrase, Words};
use crate::language::pattern::Whose;
use crate::language::syntax::{
    Arithmetic, CourseKeys, EffectKeys, EndingKeys, Fact, HowSoon, Key, KeyId, RoundKeys,
    SourceKeys, StepKeys, StepList,
};

/// Some sentences of a rulebook, and the numbered list that follows them.
pub(crate) struct Passage<'a> {
    pub opening: Phrase,
    /// Each step as a sentence. Unless it is for menus, one that the settings switch off is left out.
    pub steps: Vec<(Phrase, &'a Key<StepKeys>)>,
    /// For menus: the key at which a step is added.
    gap: Option<KeyId>,
}

impl From<Phrase> for Passage<'_> {
    fn from(opening: Phrase) -> Self {
        Self { opening, steps: Vec::new(), gap: None }
    }
}

impl<'a> Words<'a> {
    /// One of the sections of the course, by its id. It has no passages if the game lacks it.
    pub fn course(self, keys: &'a CourseKeys, section: &str) -> Vec<Passage<'a>> {
        let all = match section {
            "setup" => Vec::from_iter(keys.setup.get().map(|it| self.passage("", &it.steps))),
            "turn" => Vec::from_iter(keys.turn.get().map(|it| self.passage("", &it.steps))),
            "round" => keys.round.get().map(|it| self.round(it)).unwrap_or_default(),
            "ending" => keys.ending.get().map(|it| self.ending(it)).unwrap_or_default(),
            _ => Vec::new(),
        };
        let has_words = |it: &Passage<'_>| !it.opening.is_empty() || !it.steps.is_empty();
        all.into_iter().filter(|it| has_words(it) || it.gap.is_some()).collect()
    }

    /// A section with all its lines, for menus. Each list has a gap, even if it has no steps.
    pub fn section(self, keys: &'a CourseKeys, section: &str) -> Phrase {
        let lines = |passage: Passage<'a>| {
            let steps = passage.steps.into_iter().map(|it| it.0);
            let steps = Phrase::bulleted(steps.chain(passage.gap.map(Phrase::gap)));
            say![passage.opening.on_line(0), Phrase(steps.0[1..].to_vec())]
        };
        self.course(keys, section).into_iter().map(lines).collect()
    }

    /// The opening is said only if there are steps, or room for them.
    fn passage(self, opening: &str, list: &'a StepList) -> Passage<'a> {
        let steps = self.in_effect(None, &EffectKeys::of_steps(list), |words| {
            Vec::from_iter(list.items().map(|key| (Phrase::sentences([words.step(key)]), key)))
        });
        let steps = Vec::from_iter(steps.into_iter().filter(|it| !it.0.is_empty()));
        let gap = (!self.has_own_words).then(|| list.get().map_or(list.id, |it| it.end()));
        let opening = (!steps.is_empty() || gap.is_some()).then_some(opening).into();
        Passage { opening, steps, gap }
    }

    fn round(self, keys: &'a RoundKeys) -> Vec<Passage<'a>> {
        let (length, end) = match keys.until.given() {
            Some(until) => {
                let test = self.proviso(&Term::all(self.conditions(until)));
                let how_soon = match keys.then.or(HowSoon::AfterTurn) {
                    HowSoon::AfterRound => "once everybody has had as many turns",
                    other => how_soon(other),
                };
                let ends = say![test, ", the round ends", Phrase::from(how_soon).of(keys.then.id)];
                (
                    vec!["the players take turns".into(), ends],
                    "After that, starting with the player who ended it:",
                )
            }
            None => (
                vec![say![
                    "in a round,",
                    Phrase::from("each player has one turn").of(keys.until.id)
                ]],
                "After that:",
            ),
        };
        let is_scored = self.ruleset.patterns.awards().any(|it| it.2.is_each_round);
        vec![
            self.passage("At the start of each round:", &keys.start),
            Phrase::sentences(length).into(),
            self.passage(end, &keys.end),
            Phrase::from(is_scored.then_some("Then the round is scored.")).into(),
        ]
    }

    /// "If you have no empty cell, the game ends at the end of the round."
    pub fn ends_when(self, keys: &'a EndingKeys) -> Phrase {
        let test = keys.when.given().map(|it| self.proviso(&Term::all(self.conditions(it))));
        let how_soon = Phrase::from(how_soon(keys.then.or(HowSoon::AfterRound))).of(keys.then.id);
        Phrase::sentences(test.map(|test| say![test, ", the game ends", how_soon]))
    }

    /// The last round, if the ending names one, and whatever else ends the game, to follow "when".
    pub fn ends_in_brief(self, keys: &'a EndingKeys) -> (Option<f64>, Option<String>) {
        let whole = Term::all(self.conditions(&keys.when));
        let mut causes = match &whole.form {
            TermForm::Source(SourceKeys::Any(it), _) if !it.whose.is_given() => {
                self.conditions(&it.conditions)
            }
            _ => vec![whole],
        };
        let round = |cause: &Term<'a>| match &cause.form {
            TermForm::After(what, Arithmetic::Between(number, _) | Arithmetic::Exactly(number))
                if matches!(what.form, TermForm::Fact(Fact::Round))
                    && number.is_given()
                    && keys.then.or(HowSoon::AfterRound) == HowSoon::AfterRound =>
            {
                self.term(number).constant()
            }
            _ => None,
        };
        let last = causes.iter().filter_map(round).reduce(f64::min);
        causes.retain(|it| round(it).is_none() && it.constant() != Some(0.0));
        let others = causes.iter().map(|it| self.statement(it).flat().to_string());
        (last, others.reduce(|one, other| format!("{one}, or when {other}")))
    }

    fn ending(self, keys: &'a EndingKeys) -> Vec<Passage<'a>> {
        let winner = match keys.winner.text() {
            Some(who) if Whose::named(who) == Some(Whose::Mine) => {
                Phrase::from("you then win").of(keys.winner.id)
            }
            Some(_) => self.in_effect(None, &EffectKeys::of_steps(&keys.steps), |words| {
                say!["the win then goes to", words.players(&keys.winner, "the other players")]
            }),
            None if self.ruleset.sign_of_points() < 0 => "the fewest points win".into(),
            None => "the most points win".into(),
        };
        let other = self.of_other();
        let ties = keys.ties.items().map(|it| other.quantity(&other.term(it)));
        let ties = keys.ties.given().map(|_| {
            say!["tied players compare", Phrase::joined(ties, ", and then"), ": the higher wins"]
        });
        let mut all = vec![Phrase::sentences([winner, ties.into()]).into()];
        if keys.when.is_given() {
            all.splice(
                ..0,
                [self.ends_when(keys).into(), self.passage("As it ends:", &keys.steps)],
            );
        } else if !self.has_own_words {
            let has_lua = !self.ruleset.scripts.is_empty();
            let when = if has_lua { "when its Lua says so" } else { "when nobody can act" };
            let when = say!["the game ends", Phrase::from(when).of(keys.when.id)];
            all.insert(0, Phrase::sentences([when]).into());
        }
        all
    }
}

fn how_soon(how_soon: HowSoon) -> &'static str {
    match how_soon {
        HowSoon::AfterTurn => "at the end of the turn",
        HowSoon::AfterRound => "at the end of the round",
        HowSoon::AtOnce | HowSoon::OneMoreEach => how_soon.english(),
    }
}
