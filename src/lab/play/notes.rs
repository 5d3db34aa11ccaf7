//! Takes notes on one game as it is played.

use indexmap::IndexSet;

use super::record::LeadHistory;
use super::{Record, RulesetOutline, Use};
use crate::Result;
use crate::game::LoggedEvent;
use crate::ruleset::PileStyle;
use crate::script::{Engine, Move, Standings};
use crate::state::{Action, At, Entry, ItemId, Journal, Object, State};

/// A game, and what has been noted of it.
pub(super) struct NotedGame<'a> {
    pub state: State,
    notes: GameNotes<'a>,
    turns: usize,
    /// How many turns the set-up passed over.
    skipped: usize,
    order: OrderOfPlay,
}

/// Who has had a turn, and who acted in the first one, each in the order in which they first did.
#[derive(Default)]
struct OrderOfPlay {
    turns: IndexSet<usize>,
    first_turn: Option<usize>,
    in_first_turn: IndexSet<usize>,
}

struct GameNotes<'a> {
    engine: &'a Engine,
    catalogue: &'a RulesetOutline,
    components: Vec<Use>,
    /// None unless the game is followed closely.
    course: Option<LeadHistory>,
    journal: Journal,
    /// The items that the followed awards have named.
    scored: Vec<ItemId>,
}

impl<'a> NotedGame<'a> {
    /// Sets a game up. In one that `is_followed`, the lead and the awards are noted too.
    pub fn start(
        engine: &'a Engine,
        catalogue: &'a RulesetOutline,
        seed: u64,
        is_followed: bool,
    ) -> Result<Self> {
        let mut notes = GameNotes::new(engine, catalogue, is_followed);
        let state = notes.following(|| engine.start(seed))?;
        notes.note_table(&state);
        Ok(Self::new(state, notes))
    }

    /// The same for a game that a replay has set up.
    pub fn after_set_up(
        engine: &'a Engine,
        catalogue: &'a RulesetOutline,
        state: State,
        journal: &Journal,
        is_followed: bool,
    ) -> Self {
        let mut notes = GameNotes::new(engine, catalogue, is_followed);
        notes.note_awards(&journal.entries);
        notes.note_table(&state);
        Self::new(state, notes)
    }

    fn new(state: State, notes: GameNotes<'a>) -> Self {
        Self { skipped: state.turn() - 1, state, notes, turns: 0, order: OrderOfPlay::default() }
    }

    /// Plays an action for the seat that is to act.
    pub fn play(&mut self, seat: usize, action: &Action) -> Result<()> {
        self.step(seat, action, |notes, state| {
            let engine = notes.engine;
            notes.following(|| engine.apply(state, action))
        })
    }

    /// Takes in the action that a replay has just played.
    pub fn follow(&mut self, moment: &LoggedEvent, after: State) -> Result<()> {
        let Some((seat, action)) = moment.seat.zip(moment.action.as_ref()) else { return Ok(()) };
        self.step(seat, action, |notes, state| {
            notes.note_awards(&moment.journal.entries);
            *state = after;
            Ok(())
        })
    }

    fn step(
        &mut self,
        seat: usize,
        action: &Action,
        apply: impl FnOnce(&mut GameNotes<'a>, &mut State) -> Result<()>,
    ) -> Result<()> {
        let Self { state, notes, turns, skipped, order } = self;
        let (engine, players) = (notes.engine, state.players());
        *turns = state.turn() - *skipped;
        order.note(state, seat);
        let target = match action.target.object() {
            Some(Object::Item(item)) => Some((item, state.item(item).kind)),
            _ => None,
        };
        target.into_iter().for_each(|(_, kind)| notes.components[usize::from(kind)].in_play = true);
        apply(notes, state)?;
        let target = target.map(|(item, _)| item);
        engine.visit_moves(|moved| notes.note_move(moved, target, state, seat));
        if let Some(course) = &mut notes.course
            && (state.turn() - *skipped - 1) / players > (*turns - 1) / players
        {
            course.note_lead(
                &engine.standings_in(state)?,
                engine.ruleset().sign_of_points(),
                *turns,
            );
        }
        Ok(())
    }

    /// Scores the game as it stands.
    pub fn finish(self) -> Result<Record> {
        let Self { mut state, mut notes, turns, order, .. } = self;
        let order = order.of(state.players());
        let engine = notes.engine;
        let (standings, reasons) = match notes.course {
            Some(_) => engine.explained_standings(&state)?,
            None => (engine.standings_in(&mut state)?, Vec::new()),
        };
        notes.note_awards(&reasons);
        let sign = engine.ruleset().sign_of_points();
        notes.course.iter_mut().for_each(|course| course.note_lead(&standings, sign, turns));
        notes.note_table(&state);
        notes.note_holdings(&state);
        notes.note_parts();
        Ok(Record {
            finished: state.is_over(),
            actions: state.actions_played(),
            turns,
            order,
            points: standings.points,
            winners: standings.winners,
            lowest_wins: sign < 0,
            components: notes.components,
            course: notes.course,
            skill: None,
            trials: Vec::new(),
            challenge: None,
        })
    }
}

impl OrderOfPlay {
    /// What is asked in the set-up, or between rounds, is in nobody's turn.
    fn note(&mut self, state: &State, actor: usize) {
        if state.is_in_turn() {
            self.turns.insert(state.flow.seat.into());
            if *self.first_turn.get_or_insert(state.turn()) == state.turn() {
                self.in_first_turn.insert(actor);
            }
        }
    }

    /// Where everybody plays in one turn, as in a trick, the next turn is often its winner's. The
    /// order of the turns would then only tell who is winning.
    fn of(self, players: usize) -> Vec<usize> {
        let starter = self.turns.first().copied().unwrap_or(0);
        let known =
            if self.in_first_turn.len() == players { self.in_first_turn } else { self.turns };
        // Those who never had a turn come last, clockwise from the starter.
        let clockwise = (starter..starter + players).map(|seat| seat % players);
        let all = [starter].into_iter().chain(known).chain(clockwise);
        Vec::from_iter(IndexSet::<_>::from_iter(all))
    }
}

impl<'a> GameNotes<'a> {
    fn new(engine: &'a Engine, catalogue: &'a RulesetOutline, is_followed: bool) -> Self {
        let course = is_followed.then(|| LeadHistory {
            lead_changes: 0,
            awards: vec![Use::default(); catalogue.awards.len()],
            leader: None,
            leads_since: None,
            leaders: Vec::new(),
        });
        let components = vec![Use::default(); catalogue.components.len()];
        let (journal, scored) = Default::default();
        Self { engine, catalogue, components, course, journal, scored }
    }

    /// Does `work`, and notes the awards that it makes if the game is followed.
    fn following<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.course.is_none() {
            return work();
        }
        let result = self.engine.recording(&mut self.journal, work);
        let Journal { outcomes, entries, .. } = std::mem::take(&mut self.journal);
        self.journal.outcomes = outcomes;
        self.note_awards(&entries);
        result
    }

    fn note_awards(&mut self, entries: &[Entry]) {
        let Self { catalogue, course: Some(course), scored, .. } = self else { return };
        for entry in entries {
            if let Some(award) = catalogue.award_of(entry) {
                course.awards[award].by(entry.seat);
            }
            scored.extend(entry.involved.iter().filter_map(|object| match *object {
                Object::Item(item) => Some(item),
                _ => None,
            }));
        }
    }

    /// What is printed on a card's back, or on the cells of a shape, comes into play with it.
    fn note_parts(&mut self) {
        for (index, kind) in self.engine.ruleset().kinds.values().enumerate() {
            let whole = self.components[index];
            for part in kind.parts().filter(|_| whole.in_play) {
                self.components[part].in_play = true;
            }
        }
    }

    /// A seat plays what it picks from a pile, takes from its own, or puts on a shared grid or the board.
    fn note_move(&mut self, moved: &Move, target: Option<ItemId>, state: &State, seat: usize) {
        let owner = |place| state.layout.owner(place).map(usize::from);
        let is_played = match (moved.from, moved.to) {
            (_, At::Board(_) | At::Zone(..)) => true,
            (_, At::Cell(grid, _)) if owner(grid).is_none() => true,
            (At::Pile(pile), _) => owner(pile) == Some(seat) || target == Some(moved.item),
            _ => false,
        };
        let usage = &mut self.components[usize::from(state.item(moved.item).kind)];
        usage.in_play = true;
        if is_played {
            usage.by(seat);
        }
    }

    /// In play is whatever has scored, is on show, is a player's, or has left the pile that it starts in.
    fn note_table(&mut self, state: &State) {
        let layout = &state.layout;
        for item in &state.items {
            let is_in_play = match item.at {
                At::Pile(place) => {
                    let is_shown = |style| item.face_up && style != PileStyle::Hidden;
                    layout.kind(item.kind).home != Some(layout.rule_index(place))
                        || item.owner.is_some()
                        || layout.rule(place).pile().is_some_and(|pile| is_shown(pile.style))
                }
                At::Cell(..) | At::Board(_) | At::Zone(..) => true,
                _ => false,
            };
            self.components[usize::from(item.kind)].in_play |= is_in_play;
        }
        for item in self.scored.drain(..).filter_map(|item| state.items.get(usize::from(item))) {
            self.components[usize::from(item.kind)].in_play = true;
        }
    }

    /// A seat also has what lies in its own places at the end, face up or not.
    fn note_holdings(&mut self, state: &State) {
        for item in &state.items {
            if let (At::Pile(_) | At::Cell(..), Some(seat)) = (item.at, item.owner) {
                self.components[usize::from(item.kind)].by(seat.into());
            }
        }
    }
}

impl LeadHistory {
    /// The lead changes when another seat is alone in front.
    fn note_lead(&mut self, standings: &Standings, sign: i64, turn: usize) {
        let seats = 0..standings.points.len();
        let best = seats.clone().map(|seat| sign * standings.total(seat)).max();
        let mut leaders = seats.filter(|&seat| Some(sign * standings.total(seat)) == best);
        let (Some(leader), None) = (leaders.next(), leaders.next()) else {
            self.leads_since = None;
            self.leaders.push(None);
            return;
        };
        self.leaders.push(Some(leader as u8));
        if self.leader.replace(leader).is_some_and(|previous| previous != leader) {
            self.lead_changes += 1;
            self.leads_since = None;
        }
        self.leads_since.get_or_insert(turn);
    }
}
