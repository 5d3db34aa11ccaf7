//! Numbers that describe a position in any game: what each seat has and where, and how late it is.
//!
//! They are read off a whole game, secrets included, so a bot applies them only to its guesses.

mod board;
mod grids;
mod holdings;

use indexmap::IndexSet;
use serde_json::Value as Json;

use crate::language::pattern::When;
use crate::ruleset::{PileStyle, Ruleset};
use crate::script::{Engine, Standings};
use crate::state::{Object, State, Value};
use crate::{Result, files, limits};

/// The owner of the features that belong to no seat.
pub(super) const TABLE: usize = limits::PLAYERS;
/// The most fields, and values of text fields, that describe the components.
const MOST_TRAITS: usize = 32;
/// A condition that lacks this many cards, or more, is out of reach.
const OUT_OF_REACH: usize = 3;

/// Takes a feature's owner, its index and an amount. The amounts for one feature add up.
pub(super) trait Note: FnMut(usize, usize, f64) {}
impl<F: FnMut(usize, usize, f64)> Note for F {}

/// Numbers the features of one ruleset. A field that is an index is the first of a run of them.
#[derive(Debug)]
pub(super) struct Features {
    /// For each kind, the traits that it has, with their amounts.
    traits: Vec<Vec<(usize, f64)>>,
    trait_count: usize,
    /// The patterns that rules award when they choose to, so that no score shows them before.
    called: Vec<usize>,
    seats: usize,
    categories: usize,
    variables: usize,
    patterns: usize,
    near_misses: usize,
    /// For each place, how many things lie there face down and face up.
    sizes: usize,
    /// For each trait: its sum, mean and square in all that a seat has, and its sum on top of piles.
    held_traits: usize,
    placed_traits: usize,
    grids: usize,
    regions: usize,
    held_kinds: usize,
    /// The features from here on are many, and each says little.
    details: usize,
    placed_kinds: usize,
    count: usize,
    /// Equal for rulesets whose features have the same meanings.
    pub shape: String,
}

impl Features {
    pub const POINTS: usize = 0;
    pub const ESTIMATE: usize = 1;
    pub const CONSTANT: usize = 2;
    const ROUND: usize = 3;
    const TO_ACT: usize = 4;
    const VARIETY: usize = 5;
    const PAIRS: usize = 6;
    const EXTREME_SCORE: usize = 7;

    pub fn new(rules: &Ruleset) -> Self {
        let mut names = IndexSet::new();
        let mut read = |(field, value): (&String, &Json)| {
            let (name, amount) = match value {
                Json::String(text) => (format!("{field}={text}"), 1.0),
                Json::Bool(true) => (field.clone(), 1.0),
                _ => (field.clone(), value.as_f64()?),
            };
            let is_known = names.len() < MOST_TRAITS || names.contains(&name);
            is_known.then(|| (names.insert_full(name).0, amount))
        };
        let traits = rules
            .kinds
            .values()
            .map(|it| it.fields.iter().filter_map(&mut read).collect())
            .collect();
        let called = rules.patterns.awards().filter(|it| it.2.when == When::Called);
        let called = Vec::from_iter(called.filter(|it| it.2.region.is_none()).map(|it| it.0));
        let (kinds, places, trait_count) = (rules.kinds.len(), rules.places.len(), names.len());
        let mut count = Self::EXTREME_SCORE + 1;
        let mut run = |length: usize| {
            count += length;
            count - length
        };
        let mut features = Self {
            seats: run(limits::PLAYERS),
            categories: run(2 * rules.categories().len()),
            variables: run(3 * rules.variables.len()),
            patterns: run(called.len()),
            near_misses: run(OUT_OF_REACH * (1 + trait_count)),
            sizes: run(2 * places),
            held_traits: run(4 * trait_count),
            placed_traits: run(places * trait_count),
            grids: run(places * grids::COUNT),
            regions: run(rules.landscape.regions.len() * board::count(rules)),
            held_kinds: run(kinds),
            details: run(3 * kinds),
            placed_kinds: run(places * kinds),
            count: run(0),
            shape: String::new(),
            traits,
            trait_count,
            called,
        };
        let ids = rules.kinds.keys().chain(rules.places.keys()).chain(rules.variables.keys());
        let ids = Vec::from_iter(ids.chain(&names));
        let shape = (rules.id(), rules.sign_of_points(), ids, features.count);
        features.shape = files::digest(format!("{shape:?}").as_bytes());
        features
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_detail(&self, feature: usize) -> bool {
        feature >= self.details
    }

    /// Notes every feature of a position. The state is lent, and comes back as it was.
    pub fn visit(
        &self,
        engine: &Engine,
        state: &mut State,
        standings: &Standings,
        note: &mut impl Note,
    ) -> Result<()> {
        for (seat, estimate) in engine.estimates(state)?.into_iter().flatten().enumerate() {
            note(seat, Self::ESTIMATE, estimate);
        }
        let actor = state.seat_to_act().unwrap_or(TABLE);
        note(TABLE, Self::CONSTANT, 1.0);
        note(TABLE, Self::ROUND, state.turn() as f64 / state.players() as f64);
        note(actor, Self::TO_ACT, 1.0);
        self.visit_points(state, standings, note);
        let due = self.visit_patterns(engine, state, note);
        self.visit_variables(state, &due[..state.players()], note);
        self.visit_conditions(engine, state, note);
        self.visit_holdings(state, note);
        self.visit_grids(state, note);
        self.visit_board(state, note);
        Ok(())
    }

    fn visit_points(&self, state: &State, standings: &Standings, note: &mut impl Note) {
        let (sign, mut extreme) = (state.ruleset().sign_of_points(), 0);
        for (seat, points) in standings.points.iter().enumerate() {
            let total = standings.total(seat);
            extreme = extreme.max(total.abs());
            note(seat, Self::POINTS, (sign * total) as f64);
            note(seat, self.seats + seat, 1.0);
            // Points that have been awarded are safe, while those of the ending may still change.
            for (category, (all, awarded)) in points.iter().zip(state.points_of(seat)).enumerate() {
                note(seat, self.categories + 2 * category, *awarded as f64);
                note(seat, self.categories + 2 * category + 1, (all - awarded) as f64);
            }
        }
        note(TABLE, Self::EXTREME_SCORE, extreme as f64);
    }

    fn visit_variables(&self, state: &State, due: &[f64], note: &mut impl Note) {
        let rows = state.variables.chunks(state.players()).zip(state.ruleset().variables.values());
        for (index, (values, rule)) in rows.enumerate().filter(|(_, (_, rule))| rule.on.is_none()) {
            let feature = self.variables + 3 * index;
            match &values[0] {
                _ if rule.per_player => {
                    for (seat, amount) in values.iter().map(Value::amount).enumerate() {
                        note(seat, feature, amount);
                        note(seat, feature + 1, amount.abs().sqrt());
                    }
                }
                // To be the one who ended a round, say, is good or bad by how that round will score.
                &Value::Object(Object::Player(seat)) => {
                    let (seat, mean) =
                        (usize::from(seat), due.iter().sum::<f64>() / due.len() as f64);
                    let own = due.get(seat).copied().unwrap_or_default();
                    for (index, amount) in [1.0, own, own - mean].into_iter().enumerate() {
                        note(seat, feature + index, amount);
                    }
                }
                value => {
                    note(TABLE, feature, value.amount());
                    note(state.seat_to_act().unwrap_or(TABLE), feature + 1, value.amount());
                }
            }
        }
    }

    /// Notes what each called pattern would give each seat, and returns each seat's sum.
    fn visit_patterns(
        &self,
        engine: &Engine,
        state: &State,
        note: &mut impl Note,
    ) -> [f64; limits::PLAYERS] {
        let mut due = [0.0; limits::PLAYERS];
        for (seat, sum) in due.iter_mut().enumerate().take(state.players()) {
            for (index, &pattern) in self.called.iter().enumerate() {
                let points = engine.pattern_points(state, seat, pattern);
                note(seat, self.patterns + index, points);
                *sum += points;
            }
        }
        due
    }

    /// How near each seat is to the conditions of the cards that it holds or that are on offer.
    fn visit_conditions(&self, engine: &Engine, state: &State, note: &mut impl Note) {
        let conditions = &state.ruleset().patterns.conditions;
        if conditions.iter().all(Option::is_none) {
            return;
        }
        for place in state.layout.place_ids() {
            let (Some(pile), Some(rule)) = (state.pile(place), state.layout.rule(place).pile())
            else {
                continue;
            };
            let owner = state.layout.owner(place).map(usize::from);
            let is_open = |&&id: &&_| match owner {
                Some(seat) => !state.item(id).face_up && state.knows(Some(seat), id),
                None => state.item(id).face_up && rule.style == PileStyle::Row,
            };
            let kinds = pile.items.iter().filter(is_open).map(|&id| state.item(id).kind);
            for kind in kinds.filter(|&kind| conditions[usize::from(kind)].is_some()) {
                for seat in owner.map_or(0..state.players(), |seat| seat..seat + 1) {
                    let lacking = engine.lacking(state, seat, kind).ceil() as usize;
                    if lacking < OUT_OF_REACH {
                        let first = self.near_misses + lacking * (1 + self.trait_count);
                        note(seat, first, 1.0);
                        for &(index, amount) in &self.traits[usize::from(kind)] {
                            note(seat, first + 1 + index, amount);
                        }
                    }
                }
            }
        }
    }
}
