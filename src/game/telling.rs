//! Tells in a sentence what an action did to the table, where no rule gives the words.

use super::LogSight;
use crate::language::pattern::Noun;
use crate::ruleset::caption::plain_text;
use crate::ruleset::{Facing, PileRole, PileRule};
use crate::state::{
    Action, At, HandMove, ItemId, Object, PlaceId, Seat, Sentence, State, Value, Word,
};
use crate::words::{count, listed, signed};

/// The most journeys that one sentence tells of.
const MOST_CLAUSES: usize = 2;

/// A part of a template, with a word for each of its `{}`.
pub(super) type Clause = (String, Vec<Word>);

/// Things that have gone the same way.
struct Journey {
    from: Option<PlaceId>,
    to: Option<PlaceId>,
    items: Vec<ItemId>,
}

/// "{player} did this and that", with `ending` after it.
pub(super) fn sentence(seat: Seat, clauses: Vec<Clause>, ending: &str) -> Sentence {
    let (parts, words): (Vec<_>, Vec<_>) = clauses.into_iter().unzip();
    let is_long = parts.len() > 2 || parts.iter().any(|part| part.contains(','));
    let joint = if is_long { ", and " } else { " and " };
    let words = words.into_iter().flatten().map(|word| ("", word));
    Sentence {
        template: format!("{{player}} {}{ending}", parts.join(joint)),
        arguments: words.chain([("player", Word::Player(seat))]).collect(),
    }
}

impl LogSight<'_> {
    /// A legal action by what it moved. Its label and target are told too, unless that says as much.
    pub(super) fn tell_plainly(
        &self,
        seat: Seat,
        action: &Action,
        label: &str,
        carried: Option<ItemId>,
        touched: &[ItemId],
    ) -> Sentence {
        let chosen = action.target.item().filter(|item| touched.contains(item));
        // In which order a hand was touched can tell which of its cards was chosen.
        let first = carried.or(chosen).filter(|&item| self.after.knows(self.viewer, item));
        // The effects of sealed choices are everybody's doing.
        let touched = if self.before.flow.is_together { &[] } else { touched };
        let first = first.filter(|item| touched.contains(item));
        let mut clauses =
            self.movements(seat, &Vec::from_iter(first.iter().chain(touched).copied()));
        let is_about_things = matches!(
            action.target.object(),
            Some(Object::Item(_) | Object::Place(_) | Object::Cell(..) | Object::Placement(_))
        );
        let is_told = first.is_some()
            || is_about_things && action.target.item().is_none_or(|_| chosen.is_some());
        if clauses.is_empty() || !is_told {
            let (label, target) = (Word::Text(label.to_owned()), self.target(action));
            clauses.insert(
                0,
                match action.target {
                    Value::Nil => ("chose “{}”".to_owned(), vec![label]),
                    _ => ("chose “{}”: {}".to_owned(), vec![label, target]),
                },
            );
        }
        let has_stayed =
            |&&it: &&ItemId| self.existed(it) && self.before.item(it).at == self.after.item(it).at;
        // A piece that scores at once is back where it was.
        if let (Some(piece), Some(Object::Zone(..))) =
            (first.filter(|it| has_stayed(&it)), action.target.object())
        {
            clauses = vec![(
                "put {} on {}".to_owned(),
                vec![self.item(piece, false), self.target(action)],
            )];
        }
        if self.after.dice.used > self.before.dice.used {
            clauses.extend(self.rolls(&Vec::from_iter(touched.iter().filter(has_stayed).copied())));
        }
        sentence(seat, clauses, "")
    }

    pub(super) fn tell_by_hand(&self, action: &Action, touched: &[ItemId]) -> Option<Sentence> {
        let (seat, hand_move) = HandMove::read(self.before, action).ok()?;
        let clause = |template: &str, words: Vec<Word>| vec![(template.to_owned(), words)];
        let first = touched.first().copied();
        let located = |template: &str| {
            let place = self.after.place_of(first?)?;
            let template = format!("{template} {} {{}}", self.preposition(place));
            Some(clause(&template, vec![self.item(first?, false), self.place(place)]))
        };
        let clauses = match hand_move {
            HandMove::Move { .. } => Some(self.movements(seat, touched))
                .filter(|clauses| !clauses.is_empty())
                .or_else(|| located("moved {}"))?,
            HandMove::TurnOver(_) if self.after.item(first?).face_up => located("turned up {}")?,
            HandMove::TurnOver(_) => located("turned down {}")?,
            HandMove::TurnRound(_) => located("turned {} round")?,
            HandMove::Look(_) => located("looked at {}")?,
            HandMove::Roll(_) => self.rolls(touched).into_iter().collect(),
            HandMove::Deal { count: each, from, to } => {
                let is_even = self.before.contents(from).count() >= each * self.after.players();
                let cards = if is_even { count(each, "card") } else { "the rest".to_owned() };
                let to = Noun::new(&self.after.ruleset().places[to].name, None).one;
                let words = vec![Word::Name(cards), self.place(from), Word::Name(to)];
                clause("dealt {} from {} to each player’s {}", words)
            }
            HandMove::Shuffle(deck) => clause("shuffled {}", vec![self.place(deck)]),
            HandMove::ShuffleInto { from, deck, .. } => {
                clause("shuffled {} into {}", vec![self.place(from), self.place(deck)])
            }
            HandMove::Gather => clause("put everything back where it started", Vec::new()),
            HandMove::Count { variable, bearer, by } => vec![self.counted(variable, bearer, by)],
            HandMove::Score { seat, .. } => {
                clause("changed {}", vec![Word::Owned(seat, "score".to_owned())])
            }
            HandMove::GiveTurn(seat) => clause("gave the turn to {}", vec![Word::Player(seat)]),
            HandMove::End => clause("ended the game", Vec::new()),
        };
        let ending = match self.before.flow.sealed.is_empty() {
            _ if self.after.has_no_rules() => "",
            true => ", by hand",
            false => ", by hand, so everybody chooses again",
        };
        Some(sentence(seat, clauses, ending))
    }

    fn counted(&self, variable: usize, bearer: Object, by: i64) -> Clause {
        let rule = &self.after.ruleset().variables[variable];
        let name = Noun::new(&rule.name, None).one;
        let (template, mut words) = match bearer {
            Object::Player(seat) => ("changed {}", vec![Word::Owned(seat, name)]),
            Object::Item(item) => {
                ("changed the {} on {}", vec![Word::Name(name), self.item(item, false)])
            }
            _ => ("changed the {}", vec![Word::Name(name)]),
        };
        if rule.is_secret {
            return (template.to_owned(), words);
        }
        words.push(Word::Name(signed(by)));
        (format!("{template} by {{}}"), words)
    }

    /// What the dice among these show now.
    pub(super) fn rolls(&self, touched: &[ItemId]) -> Option<Clause> {
        let dice = indexmap::IndexSet::<_>::from_iter(touched.iter().copied());
        let seen = dice.into_iter().filter(|&die| self.after.is_in_sight(self.viewer, die));
        let faces = Vec::from_iter(seen.filter_map(|die| self.after.face(die)).map(plain_text));
        (!faces.is_empty())
            .then(|| ("rolled {}".to_owned(), vec![Word::Name(listed(faces, "and"))]))
    }

    /// What has moved or been turned up, from where and to where, in the order in which it did.
    pub(super) fn movements(&self, seat: Seat, touched: &[ItemId]) -> Vec<Clause> {
        let mut journeys = Vec::<Journey>::new();
        // Which cards came out of a shuffle again, and how many from where, is a secret.
        let has_shuffled = touched.iter().any(|&item| self.after.is_undrawn(item));
        let is_followed = |item: &ItemId| {
            !has_shuffled || self.after.is_followed_since(*item, self.before.actions_played())
        };
        for item in indexmap::IndexSet::<_>::from_iter(touched.iter().copied().filter(is_followed))
        {
            let (then, now) = (self.before.items.get(usize::from(item)), self.after.item(item));
            let from = then.and_then(|_| self.before.place_of(item));
            let to = self.after.place_of(item);
            let has_stayed = then.is_some_and(|then| then.at == now.at);
            let is_turned_up = now.face_up && then.is_some_and(|then| !then.face_up);
            if has_stayed && !is_turned_up || from.is_none() && to.is_none() {
                continue;
            }
            match journeys.iter_mut().find(|it| (it.from, it.to) == (from, to)) {
                Some(journey) => journey.items.push(item),
                None => journeys.push(Journey { from, to, items: vec![item] }),
            }
        }
        // A market that fills up again, or a deal to others, is not this player's doing.
        let is_refill = |it: &Journey| {
            self.is_deck(it.from) && it.to.is_some_and(|to| self.owner(to) != Some(seat))
        };
        let told = journeys.iter().enumerate().filter(|(index, it)| *index == 0 || !is_refill(it));
        told.take(MOST_CLAUSES).map(|(_, journey)| self.journey(seat, journey)).collect()
    }

    fn journey(&self, seat: Seat, &Journey { from, to, ref items }: &Journey) -> Clause {
        let role = |place| self.after.layout.rule(place).pile().map(|pile| pile.role);
        let is_own = |place| self.owner(place) == Some(seat);
        let is_held = |place| {
            role(place) == Some(PileRole::Hand) && self.owner(place).is_none_or(|it| it == seat)
        };
        let is_supply = |place| is_held(place) || is_own(place) && role(place).is_some();
        let has_stayed =
            |item| self.existed(item) && self.before.item(item).at == self.after.item(item).at;
        if let [item] = items[..]
            && !has_stayed(item)
            && let Some(clause) = self.landing(item, from)
        {
            return clause;
        }
        let is_shown = self.after.item(items[0]).face_up;
        let within =
            |verb: &str, to| (format!("{verb} {{}} {} {{}}", self.preposition(to)), vec![to]);
        let (template, places) = match (from, to) {
            (Some(from), None) => ("took {} out of the game from {}".to_owned(), vec![from]),
            (_, Some(to)) if has_stayed(items[0]) => within("turned up", to),
            (Some(from), Some(to)) if from == to => within("moved", to),
            (Some(from), Some(to)) if !is_held(from) && (is_held(to) || self.is_in_transit(to)) => {
                let verb = if self.is_deck(Some(from)) { "drew" } else { "took" };
                (format!("{verb} {{}} from {{}}"), vec![from])
            }
            (Some(from), Some(to)) if is_held(from) && is_shown && role(to).is_some() => {
                let verb = if role(to) == Some(PileRole::Discard) { "discarded" } else { "played" };
                (format!("{verb} {{}}"), Vec::new())
            }
            (Some(from), Some(to))
                if role(to).is_some() || !is_supply(from) && !self.is_in_transit(from) =>
            {
                ("moved {} from {} to {}".to_owned(), vec![from, to])
            }
            (_, Some(to)) => within("put", to),
            (None, None) => ("moved {}".to_owned(), Vec::new()),
        };
        let places = places.into_iter().map(|place| self.place(place));
        let mut words =
            Vec::from_iter([self.after.mention_all(items, self.viewer)].into_iter().chain(places));
        // The rows of a grid that grows have no numbers that a player could know.
        let cell = match (&items[..], self.after.item(items[0]).at) {
            ([_], At::Cell(grid, cell)) if self.after.layout.rule(grid).extent().is_none() => {
                Value::Object(Object::Cell(grid, cell))
            }
            _ => return (template, words),
        };
        words.push(Word::Name(self.after.describe(&cell, None)));
        (template + ", on {}", words)
    }

    /// For a tile that has been laid, and for what now stands on a zone or on another thing.
    fn landing(&self, item: ItemId, from: Option<PlaceId>) -> Option<Clause> {
        let (template, below) = match self.after.item(item).at {
            At::Board(_) if from != self.after.place_of(item) => ("laid {}", None),
            At::Zone(tile, zone) => ("put {} on {}", Some(self.zone(self.after, tile, zone))),
            At::On(bearer) => match self.after.item(bearer).owner {
                Some(owner) if self.after.is_piece(bearer) => {
                    let name = Noun::of_kind(self.after.kind(bearer)).one;
                    ("put {} on top of {}", Some(Word::Owned(owner, name)))
                }
                _ => ("put {} on {}", Some(self.item(bearer, false))),
            },
            _ => return None,
        };
        Some((template.to_owned(), [self.item(item, false)].into_iter().chain(below).collect()))
    }

    /// "a forest".
    pub(super) fn zone(&self, state: &State, tile: ItemId, zone: u8) -> Word {
        let terrains = &state.ruleset().landscape.terrains;
        let id = state.zone(tile, zone).and_then(|it| terrains.get_index(it.terrain));
        Word::Name(Noun::new(id.map_or("zone", |(id, _)| id), None).indefinite())
    }

    pub(super) fn place(&self, place: PlaceId) -> Word {
        self.after.mention_place(place)
    }

    fn preposition(&self, place: PlaceId) -> &'static str {
        let rule = self.after.layout.rule(place);
        let is_surface = rule.is_board() || self.is_deck(Some(place));
        if is_surface || rule.name.eq_ignore_ascii_case("board") { "on" } else { "in" }
    }

    fn owner(&self, place: PlaceId) -> Option<Seat> {
        self.after.layout.owner(place)
    }

    /// Whether a pile only holds what its player is about to put down: it has one thing, and had
    /// none on the other side of the action.
    fn is_in_transit(&self, place: PlaceId) -> bool {
        let counts = [self.before, self.after].map(|state| state.contents(place).count());
        let is_plain = |pile: &PileRule| pile.role != PileRole::Discard && pile.face == Facing::Up;
        let holder = if counts[0] == 0 { self.after } else { self.before };
        self.after.layout.rule(place).pile().is_some_and(is_plain)
            && counts[0] + counts[1] == 1
            && self.carried.is_some_and(|item| holder.contents(place).eq([item]))
    }

    fn is_deck(&self, place: Option<PlaceId>) -> bool {
        place.is_some_and(|place| self.after.facing(place) == Some(Facing::Down))
    }
}
