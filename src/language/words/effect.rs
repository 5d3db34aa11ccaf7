//! The words for a whole effect, its moment, and the questions that it asks.

use std::ops::Range;

use serde_json::Value as Json;

use super::phrase::say;
use super::term::Term;
use super::{Noun, Phrase, Topic, Words};
use crate::language::effect::{GIVEN_NAMES, Happening, Moment, NamedAction};
use crate::language::resolve::moment;
use crate::language::syntax::{DeedKeys, EffectKeys, Key, StepKeys, Syntax};
use crate::ruleset::title;

/// The ids that menus give to steps, with a number if need be. They say too little for a button.
pub(crate) const MADE_UP_IDS: [&str; 2] = ["choice", "drawn"];

impl<'a> Words<'a> {
    /// Has `say` word some of an effect, with names for all that it remembers.
    pub fn in_effect<R>(
        self,
        carrier: Option<usize>,
        keys: &EffectKeys,
        say: impl FnOnce(Words<'_>) -> R,
    ) -> R {
        let it = match carrier.map(|kind| &self.ruleset.kinds[kind]) {
            Some(kind) if kind.tile.is_some() => "this tile",
            Some(kind) if matches!(*kind.face, crate::art::Face::Piece(_)) => "this piece",
            Some(_) => "this card",
            None => "it",
        };
        let given = GIVEN_NAMES.iter().zip([it, "its target", "the active player"]);
        let mut names = Vec::from_iter(given.map(|(id, name)| ((*id).to_owned(), name.to_owned())));
        let ids = keys.steps.all().into_iter().filter_map(|step| step.id.text());
        let ids = Vec::from_iter(ids.chain(GIVEN_NAMES));
        let steps = keys.steps.all();
        let written = Vec::from_iter(steps.iter().map(|step| step.write()));
        // Each with its noun, and the steps from its own to the last that names it.
        let remembering = steps.iter().enumerate().filter_map(|(first, step)| {
            let id = step.id.text()?;
            let last = written.iter().rposition(|step| mentions(step, id)).unwrap_or(first);
            Some((id, self.memento(step, &ids)?, first..last))
        });
        let remembering = Vec::from_iter(remembering);
        for (index, (id, noun, span)) in remembering.iter().enumerate() {
            let is_rival = |it: &&(&str, String, Range<usize>)| {
                it.0 != *id
                    && it.1 == *noun
                    && !it.2.is_empty()
                    && it.2.start < span.end
                    && span.start < it.2.end
            };
            let rivals = |all: &[_]| all.iter().filter(is_rival).count();
            let name = match (rivals(&remembering), rivals(&remembering[..index])) {
                (0, _) if noun.starts_with("the ") || noun.starts_with("those ") => noun.clone(),
                (0, _) => format!("that {noun}"),
                (_, earlier) => {
                    let order =
                        ["first", "second", "third", "fourth"].get(earlier).unwrap_or(&"next");
                    format!("the {order} {}", noun.trim_start_matches("the "))
                }
            };
            names.push(((*id).to_owned(), name));
        }
        say(Words { names: &names, topic: Topic::Step, ..self })
    }

    /// What the things that a step remembers are called. `ids` are all that its effect remembers.
    fn memento(self, step: &StepKeys, ids: &[&str]) -> Option<String> {
        let brief = |noun: Noun| match noun.one.split(' ').count() {
            1 => noun.one,
            _ => ["cell", "tile", "piece", "zone"]
                .into_iter()
                .find(|it| noun.one.ends_with(it))
                .unwrap_or("card")
                .to_owned(),
        };
        Some(match step.deed()? {
            DeedKeys::Choose(it) => match it.things.things().text() {
                Some(word @ ("player" | "number")) => word.to_owned(),
                Some(id) if ids.contains(&id) => "card".to_owned(),
                _ => brief(self.noun(&it.things.things())),
            },
            DeedKeys::ForEach(it) => brief(self.noun(&it.things)),
            DeedKeys::Find(it) => match it.things.things().text() {
                Some("player") => "player".to_owned(),
                _ => brief(self.noun(&it.things.things())),
            },
            DeedKeys::Put(it) if it.from.is_given() => brief(self.noun(&it.thing)),
            DeedKeys::Put(_) => brief(self.noun(&Key::default())),
            DeedKeys::Draw(it) if self.term(&it.number).constant() == Some(1.0) => {
                self.drawn_noun(&it.from).one
            }
            DeedKeys::Draw(_) | DeedKeys::Fill(_) => "the cards drawn".to_owned(),
            DeedKeys::Award(_) => "those regions".to_owned(),
            DeedKeys::Create(it) => brief(Noun::new(&title(it.kind.text()?), None)),
            DeedKeys::Roll(_) => "the number rolled".to_owned(),
            DeedKeys::Move(_) | DeedKeys::Reveal(_) => "the same cards".to_owned(),
            DeedKeys::Repeat(_) => "the number of the pass".to_owned(),
            _ => return None,
        })
    }

    pub(super) fn remembered_number(self, id: &str) -> Phrase {
        match self.remembered(id).unwrap_or(id) {
            name if name.contains("number") => name.into(),
            name => say!["the number of", name],
        }
    }

    /// An effect, as its card or the rulebook says it.
    pub fn effect(self, carrier: Option<usize>, keys: &EffectKeys) -> Phrase {
        let own = keys.text.text().filter(|_| self.has_own_words);
        if let Some(Ok(text)) = own.map(|text| self.own_text(text, &keys.write())) {
            return Phrase::sentences([text.into()]);
        }
        self.in_effect(carrier, keys, |words| {
            let moment = moment(self.ruleset, keys).unwrap_or(Moment::Called);
            let words =
                if matches!(moment, Moment::Forbids(_)) { words.on(Topic::Thing) } else { words };
            let test =
                keys.conditions.given().map(|it| words.proviso(&Term::all(words.conditions(it))));
            let when = words.moment(&moment, carrier.is_some()).of(keys.when.id);
            let sentence = match &moment {
                Moment::Forbids(_) => say![Phrase::from(when.to_string()).of(keys.forbid.id), test],
                _ if !keys.steps.is_given() => {
                    say![when, test.map(|it| say![",", it]), ", nothing happens"]
                }
                Moment::During(_) => say![
                    when,
                    test.map(|it| say![",", it]),
                    ", you may",
                    words.steps(&keys.steps, "")
                ],
                _ => say![when, test.map(|it| say![",", it]), words.steps(&keys.steps, ",")],
            };
            Phrase::sentences([sentence])
        })
    }

    /// "when this card is placed". `is_carried` says whether the effect is on a card.
    pub fn moment(self, moment: &Moment, is_carried: bool) -> Phrase {
        let card = if is_carried { self.remembered("it").unwrap_or("this card") } else { "a card" };
        let in_play = is_carried.then(|| format!("while you have {card} in play"));
        let quoted = |id: &str| format!("“{}”", title(id).to_lowercase());
        let action = |action: &NamedAction| {
            let place = |id: &String| {
                self.ruleset.places.get(id).map_or_else(
                    || id.clone(),
                    |it| format!("the {}", Noun::new(&it.name, None).one),
                )
            };
            say![quoted(&action.name), action.target.as_ref().map(|it| format!("on {}", place(it)))]
        };
        let with = is_carried.then(|| format!("with {card}"));
        match moment {
            Moment::Of(Happening::Drawn) => say!["when you draw", card],
            Moment::Of(Happening::Played) => say!["when you play", card],
            Moment::Of(Happening::Placed) => say!["when you place", card],
            Moment::Of(Happening::Revealed) => say!["when you turn up", card],
            Moment::Of(Happening::Discarded) => say!["when you discard", card],
            Moment::Of(Happening::GameStarts) => say!["at the start of the game", in_play],
            Moment::Of(Happening::RoundStarts) => say!["at the start of each round", in_play],
            Moment::Of(Happening::TurnStarts) => say!["at the start of your turn", in_play],
            Moment::Of(Happening::TurnEnds) => say!["at the end of your turn", in_play],
            Moment::Of(Happening::RoundEnds) => say!["at the end of each round", in_play],
            Moment::Completed(rule) => {
                let region =
                    rule.and_then(|rule| self.ruleset.landscape.regions.get_index(rule.into()));
                let region =
                    region.map_or("region".to_owned(), |it| Noun::new(&it.1.name, None).one);
                say![
                    "when you complete",
                    Phrase::from(region).indefinite(0),
                    is_carried.then(|| format!("that {card} is in"))
                ]
            }
            Moment::Before(it) => say!["before you use", action(it), with],
            Moment::After(it) => say!["after you use", action(it), with],
            Moment::During(phase) => say!["in the phase", quoted(phase), in_play],
            Moment::InsteadOf(rule) => say!["in place of", quoted(rule)],
            Moment::Replaces(phase) => say!["in place of the phase", quoted(phase)],
            Moment::Course(_) => Phrase::default(),
            Moment::Forbids(it) => {
                say![in_play.map(|it| say![it, ","]), "you cannot use", action(it), "on something"]
            }
            Moment::Called => "when a Lua rule starts it".into(),
        }
    }

    /// What the player who must answer is told: the step that asks, and the next, which says what for.
    /// `effect` is the name of the effect, unless it is the ordinary course of the game.
    pub fn prompt(self, effect: Option<&str>, steps: &[&'a Key<StepKeys>]) -> String {
        let words = Self { is_short: effect.is_none(), ..self };
        let Some(first) = steps.first().and_then(|key| key.get()) else { return String::new() };
        let asked = words.own_step_words(first).unwrap_or_else(|| {
            let is_told = effect.is_some() || names_answer_of(steps);
            let next = steps.get(1).filter(|_| is_told).map(|key| words.step(key));
            let next = next.filter(|next| !next.has_lines() && !next.is_empty());
            say![words.deed(first, false), next.map(|next| say![", then", next])]
        });
        Phrase::sentences([say![effect.map(|name| say![name, ":"]), asked.flat()]]).to_string()
    }

    /// The label of an answer that begins these steps, and the template of its line in the log.
    pub fn answer(
        self,
        effect: Option<&str>,
        id: Option<&str>,
        steps: &[&'a Key<StepKeys>],
    ) -> (String, String) {
        let is_payment = |key: &&Key<StepKeys>| {
            matches!(key.get().and_then(StepKeys::deed), Some(DeedKeys::Pay(_)))
        };
        let unpaid = &steps[steps.iter().take_while(|key| is_payment(key)).count()..];
        let deed = |index: usize| unpaid.get(index).and_then(|key| key.get()?.deed());
        let next = Vec::from_iter(
            unpaid
                .iter()
                .take(1)
                .chain(unpaid.iter().skip(1).skip_while(|key| is_payment(key)))
                .copied(),
        );
        // The next line of the log then says what became of the chosen thing.
        let is_told_next = effect.is_none()
            && names_answer_of(&next)
            && matches!(
                next.get(1).and_then(|key| key.get()?.deed()),
                Some(
                    DeedKeys::Move(_)
                        | DeedKeys::Reveal(_)
                        | DeedKeys::Put(_)
                        | DeedKeys::Remove(_)
                )
            );
        let (label, told) = match deed(0) {
            _ if steps.is_empty() && id.is_some() && effect.is_none() => {
                (String::new(), "{player} chose “{action}”")
            }
            _ if steps.is_empty() => ("Pass".to_owned(), "{player} passed"),
            Some(DeedKeys::Choose(_)) if is_told_next => ("Choose".to_owned(), ""),
            Some(DeedKeys::Choose(_)) => ("Choose".to_owned(), "{player} chose {target}"),
            Some(DeedKeys::Put(it)) if it.replaced.is_given() => {
                ("Put".to_owned(), "{player} put {carried} in place of {target}")
            }
            Some(DeedKeys::Put(_)) => ("Put".to_owned(), "{player} put {carried} on {target}"),
            Some(DeedKeys::Draw(it)) if effect.is_none() && unpaid.len() == steps.len() => {
                (say!["Draw from", self.site(&it.from, &it.whose)].to_string(), "")
            }
            first => {
                let told = steps.iter().take(if effect.is_some() {
                    usize::MAX
                } else {
                    steps.len() - unpaid.len() + 1
                });
                let all = Phrase::joined(told.map(|key| self.step(key)), ", then");
                let is_draw = effect.is_none() && matches!(first, Some(DeedKeys::Draw(_)));
                (
                    all.flat().capitalised().to_string(),
                    if is_draw { "" } else { "{player} chose “{action}”" },
                )
            }
        };
        match effect {
            Some(effect) => (label, format!("{told} for {}", effect.replace(['{', '}'], ""))),
            None => {
                let stem = |id: &'_ str| {
                    id.trim_end_matches(|it: char| it == '-' || it.is_ascii_digit()).to_owned()
                };
                let id = id.filter(|id| !MADE_UP_IDS.contains(&&*stem(id)));
                (id.map_or(label, title), told.to_owned())
            }
        }
    }
}

/// Whether the second of some steps names what the first remembers.
fn names_answer_of(steps: &[&Key<StepKeys>]) -> bool {
    let id = steps.first().and_then(|key| key.get()?.id.text());
    id.zip(steps.get(1)).is_some_and(|(id, next)| mentions(&next.write(), id))
}

fn mentions(keys: &Json, id: &str) -> bool {
    match keys {
        Json::Array(items) => items.iter().any(|it| mentions(it, id)),
        Json::Object(entries) => entries.iter().any(|(key, it)| key != "id" && mentions(it, id)),
        value => value == id,
    }
}
