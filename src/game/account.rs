//! What one viewer saw an action do. It is worked out when first asked for, and kept in its frame.

use std::rc::Rc;

use super::{Game, LoggedEvent, telling};
use crate::Result;
use crate::language::pattern::Noun;
use crate::script::Engine;
use crate::state::{
    Action, At, Entry, ItemId, Knowledge, Object, Placement, Sealed, Sentence, State, Value, Word,
};

/// The most things of one action that are lit, or seen to move.
const MOST_THINGS: usize = 24;

#[derive(Debug)]
pub(crate) struct Account {
    /// None for the set-up, and for an action that the rules leave untold.
    pub sentence: Option<Sentence>,
    /// Whether that tells of the action before it too.
    pub tells_previous: bool,
    /// Where all chose at once and this was the last choice: what each had chosen.
    pub opened: Vec<Sentence>,
    /// Each seat's points afterwards, as if the game ended there, unless a rule fails.
    pub totals: Option<Vec<i64>>,
    /// Where it happened, its target first. These are cells and zones where possible, since a card
    /// may have moved on by the time that the line is read.
    pub places: Vec<Object>,
    pub changes: Vec<ItemChange>,
}

/// An item that has moved or turned over.
#[derive(Debug)]
pub(crate) struct ItemChange {
    pub from: Option<Object>,
    pub to: Object,
    pub turns_over: bool,
}

/// An action, with the game on either side of it.
pub(crate) struct LogSight<'a> {
    pub before: &'a State,
    pub after: &'a State,
    pub viewer: Option<usize>,
    /// What the action puts down, or else picks up for the next to put down.
    pub carried: Option<ItemId>,
}

impl Game {
    /// The action with this number, from 1, or with 0 the set-up.
    pub(crate) fn account(&self, action: usize, viewer: Option<usize>) -> Option<Rc<Account>> {
        let frame = self.frames().get(action)?;
        let known = frame.accounts.borrow().iter().find(|(of, _)| *of == viewer).cloned();
        known.map(|(_, account)| account).or_else(|| {
            let account = Rc::new(self.work_out(frame, action, viewer).ok()?);
            frame.accounts.borrow_mut().push((viewer, account.clone()));
            Some(account)
        })
    }

    fn work_out(
        &self,
        frame: &LoggedEvent,
        number: usize,
        viewer: Option<usize>,
    ) -> Result<Account> {
        let [first, before, after] = self.states_up_to(number)?;
        let played = frame.action.as_ref().filter(|action| !action.is_by_hand());
        let carried =
            played.and_then(|it| self.engine().carried(&before, it).ok()?).or_else(|| {
                self.engine()
                    .carried(&after, after.legal_actions().first().filter(|_| played.is_some())?)
                    .ok()?
            });
        let sight = LogSight { before: &before, after: &after, viewer, carried };
        let changes = if number == 0 { Vec::new() } else { sight.changes(&frame.journal.touched) };
        let target = frame.action.as_ref().and_then(|action| sight.place_of(action));
        let lasting = changes.iter().map(|change| change.to);
        let lasting = lasting.filter(|it| !matches!(it, Object::Place(_) | Object::Item(_)));
        let places = target.into_iter().chain(lasting.filter(|&it| Some(it) != target)).collect();
        let mut sentence =
            frame.action.as_ref().and_then(|it| sight.tell(self.engine(), frame, it));

        let earlier = number.checked_sub(1).map(|number| &self.frames()[number]);
        let earlier = earlier.filter(|it| (it.seat, it.turn) == (frame.seat, frame.turn));
        let previous = earlier.and_then(|frame| frame.action.as_ref());
        let previous = previous.filter(|action| !action.is_by_hand());
        let asking = sentence.as_mut().filter(|it| it.template.contains("{previous}"));
        let tells_previous = asking.is_some() && previous.is_some();
        if let Some(sentence) = asking {
            let sight = LogSight { before: &first, after: &before, viewer, carried: None };
            let word = previous.map_or(Word::Name("nowhere".to_owned()), |it| sight.target(it));
            sentence.arguments.push(("previous", word));
        }
        let totals = totals(self.engine(), &after, viewer).ok();
        let opened = sight.opened(self.engine(), frame);
        Ok(Account { sentence, tells_previous, opened, totals, places, changes })
    }
}

fn totals(engine: &Engine, state: &State, viewer: Option<usize>) -> Result<Vec<i64>> {
    let mut totals =
        Vec::from_iter((0..state.players()).map(|it| state.points_of(it).iter().sum()));
    for entry in known_end_points(engine, state, viewer)? {
        totals[entry.seat] += entry.points;
    }
    Ok(totals)
}

/// The points that the end of the game would bring, without those that rest on anything that is
/// hidden from `viewer`. Once the game is over, nothing is left out.
pub(crate) fn known_end_points(
    engine: &Engine,
    state: &State,
    viewer: Option<usize>,
) -> Result<Vec<Entry>> {
    /// In how many guessed games the points must be the same, if they may rest on a secret.
    const GUESSES: u64 = 8;
    let entries_in = |state: &State| engine.explained_standings(state).map(|(_, entries)| entries);
    if state.is_over() {
        return entries_in(state);
    }
    let knowledge = Knowledge::new(state, viewer);
    // A rule may fail on a stand-in, such as a secret variable that has no default.
    let Ok(mut entries) = entries_in(knowledge.state()) else {
        return entries_in(state).map(|_| Vec::new());
    };
    entries.retain(|entry| entry.is_open(knowledge.state(), viewer));
    let names_no_card = entries.iter().any(|entry| entry.involved.is_empty());
    if state.hidden_slots(viewer).next().is_some() || names_no_card && knowledge.variations() > 1 {
        for others in (0..GUESSES).filter_map(|seed| entries_in(&knowledge.sample(seed)).ok()) {
            entries.retain(|entry| others.contains(entry));
        }
    }
    Ok(entries)
}

impl LogSight<'_> {
    /// Whether the viewer does not learn what the action was.
    fn is_secret(&self) -> bool {
        self.after.flow.was_secret && self.viewer != self.before.seat_to_act()
    }

    fn tell(&self, engine: &Engine, frame: &LoggedEvent, action: &Action) -> Option<Sentence> {
        if action.is_by_hand() {
            return self.tell_by_hand(action, &frame.journal.touched);
        } else if self.is_secret() {
            let arguments = vec![("player", Word::Player(frame.seat? as u8))];
            return Some(Sentence { template: "{player} chose in secret".to_owned(), arguments });
        }
        self.tell_openly(engine, frame.seat? as u8, action, &frame.journal.touched)
    }

    /// The sealed choices that an action has opened. A secret action stays secret, and so does any
    /// choice but that of a card if the rules could have kept it in a secret variable.
    fn opened(&self, engine: &Engine, frame: &LoggedEvent) -> Vec<Sentence> {
        let (then, now) = (&self.before.flow, &self.after.flow);
        let is_last =
            then.is_together && !frame.is_by_hand() && now.sealed.len() <= then.sealed.len();
        let earlier = then.sealed.iter().filter_map(|(seat, choice)| match choice {
            Sealed::Made(action) => Some((*seat, action)),
            _ => None,
        });
        let last = frame.seat.map(|seat| seat as u8).zip(frame.action.as_ref());
        let mut choices = Vec::from_iter(earlier.chain(last).filter(|_| is_last));
        choices.sort_by_key(|(seat, _)| *seat);
        let has_secrets = self.after.hidden_slots(None).next().is_some();
        choices.retain(|(_, action)| {
            !engine.is_secret(action)
                && action.target.item().map_or(!has_secrets, |it| self.after.is_in_sight(None, it))
        });
        let tell = |(seat, action): (u8, &Action)| {
            let (label, target) =
                (engine.action_label(action).to_owned(), self.open_target(action));
            let clause = match action.target {
                Value::Nil => ("chose “{}”".to_owned(), vec![Word::Text(label)]),
                _ => ("chose {}".to_owned(), vec![target]),
            };
            telling::sentence(seat, vec![clause], "")
        };
        choices.into_iter().map(tell).collect()
    }

    fn tell_openly(
        &self,
        engine: &Engine,
        seat: u8,
        action: &Action,
        touched: &[ItemId],
    ) -> Option<Sentence> {
        let carried = engine.carried(self.before, action).ok().flatten();
        let carried = carried.filter(|item| touched.contains(item));
        let Some(template) = engine.telling(action).map(str::to_owned) else {
            return Some(self.tell_plainly(
                seat,
                action,
                engine.action_label(action),
                carried,
                touched,
            ));
        };
        // Which card left a hand is known only if it is seen afterwards.
        let moved = |item: Option<ItemId>| match item {
            Some(item) => self.item(item, false),
            None => Word::Name("nothing".to_owned()),
        };
        let there = match action.target.object() {
            Some(Object::Cell(grid, cell)) => self.before.cells(grid)[usize::from(cell)],
            _ => None,
        };
        let arguments = vec![
            ("player", Word::Player(seat)),
            ("action", Word::Text(engine.action_label(action).to_owned())),
            ("target", self.target(action)),
            (
                "carried",
                carried.map_or_else(
                    || moved(None),
                    |it| self.item(it, self.before.is_in_sight(None, it)),
                ),
            ),
            ("moved", moved(touched.first().copied())),
            ("there", there.map_or_else(|| moved(None), |item| self.item(item, true))),
        ];
        (!template.is_empty()).then_some(Sentence { template, arguments })
    }

    /// What a person would call an action's target.
    pub fn target(&self, action: &Action) -> Word {
        match self.is_secret() {
            true => Word::Name("something secret".to_owned()),
            false => self.open_target(action),
        }
    }

    fn open_target(&self, action: &Action) -> Word {
        let state = self.before;
        let described = || state.describe(&action.target, self.viewer);
        let plain = |name: &str| Noun::new(name, None);
        match action.target.object() {
            None => Word::Text(described()),
            Some(Object::Player(seat)) => Word::Player(seat),
            Some(Object::Item(item)) => self.item(item, state.sees_choice(self.viewer, action)),
            Some(Object::Place(place) | Object::Placement(Placement { place, .. })) => {
                self.place(place)
            }
            Some(Object::Zone(tile, zone)) if state.knows(self.viewer, tile) => {
                self.zone(state, tile, zone)
            }
            Some(Object::Region(_)) => Word::Name(plain(&described()).indefinite()),
            Some(_) => Word::Name(described()),
        }
    }

    pub(super) fn item(&self, item: ItemId, was_watched: bool) -> Word {
        let is_known = self.after.knows(self.viewer, item)
            || was_watched && self.existed(item) && self.before.knows(self.viewer, item);
        Word::Name(self.after.mention(item, is_known))
    }

    pub(super) fn existed(&self, item: ItemId) -> bool {
        usize::from(item) < self.before.items.len()
    }

    fn place_of(&self, action: &Action) -> Option<Object> {
        match action.target.object().filter(|_| !self.is_secret())? {
            Object::Item(item) => {
                self.location(self.after, item).or(self.location(self.before, item))
            }
            object => Some(object)
                .filter(|_| action.target.item().is_none_or(|it| self.after.knows(None, it))),
        }
    }

    fn changes(&self, touched: &[ItemId]) -> Vec<ItemChange> {
        let mut seen = rustc_hash::FxHashSet::default();
        let change = |item: ItemId| {
            let (then, now) =
                (self.existed(item).then(|| self.before.item(item)), self.after.item(item));
            let turns_over = then.is_some_and(|then| then.face_up != now.face_up);
            let has_moved = then.is_none_or(|then| then.at != now.at);
            let from = then.filter(|_| has_moved).and_then(|_| self.location(self.before, item));
            let to = match self.location(self.after, item)? {
                Object::Place(_) if now.face_up => Object::Item(item),
                Object::Zone(..) | Object::Item(_) => Object::Item(item),
                Object::Cell(grid, _) if !self.after.layout.is_simple(grid) && now.face_up => {
                    Object::Item(item)
                }
                place => place,
            };
            (has_moved || turns_over).then_some(ItemChange { from, to, turns_over })
        };
        touched
            .iter()
            .filter(|&&item| seen.insert(item))
            .filter_map(|&it| change(it))
            .take(MOST_THINGS)
            .collect()
    }

    fn location(&self, state: &State, item: ItemId) -> Option<Object> {
        match state.items.get(usize::from(item))?.at {
            At::Pile(place) => Some(Object::Place(place)),
            At::Cell(grid, cell) => Some(Object::Cell(grid, cell)),
            At::Board(index) => {
                Some(Object::Placement(state.board.tiles[usize::from(index)].placement))
            }
            At::Zone(tile, zone) => Some(Object::Zone(tile, zone)),
            At::On(bearer) => Some(Object::Item(bearer)),
            At::Waiting(_) | At::Removed => None,
        }
    }
}
