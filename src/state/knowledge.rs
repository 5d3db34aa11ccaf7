use std::sync::Arc;

use super::clues::Clues;
use super::secrets::Secrets;
use super::{
    At, Guesses, Item, ItemId, KindId, Place, Revision, Sealed, Seats, State, Stream, Value,
};

/// What one seat knows of a game. Bots and views get this, and so cannot peek.
///
/// It knows which cards are unaccounted for, and where each card that it once saw can have gone,
/// but not which hidden card is which or what chance will bring.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// The game with stand-ins that follow from what the seat knows alone.
    masked: State,
    /// The index of the seat's clues.
    viewer: usize,
    /// In the order of the groups of those clues.
    groups: Vec<Group>,
    guesses: Guesses,
}

/// Hidden cards of which the seat knows the same.
#[derive(Clone, Debug)]
struct Group {
    /// Sorted.
    kinds: Vec<KindId>,
    /// The items that they might be, in the order of their places.
    items: Vec<ItemId>,
}

impl Knowledge {
    /// What `viewer` knows of `state`. With no seat, what a spectator knows.
    pub fn new(state: &State, viewer: Option<usize>) -> Self {
        Self::with_new_ids(state, viewer).0
    }

    /// As [`Self::new`], with the id that each item of `state` has in what is known.
    pub(crate) fn with_new_ids(state: &State, viewer: Option<usize>) -> (Self, Vec<ItemId>) {
        // These keep their ids, so that the seat's actions fit both the real game and its samples.
        let mut is_kept: Vec<_> = state.item_ids().map(|item| state.knows(viewer, item)).collect();
        let own = state.legal_actions().iter().filter(|_| viewer == state.seat_to_act());
        own.filter_map(|action| action.target.item())
            .for_each(|it| is_kept[usize::from(it)] = true);
        Self::renumbering(state, viewer, |item| !is_kept[usize::from(item)])
    }

    /// As [`Self::new`], but no item keeps its id, which tells which copy it is. The legal actions
    /// keep their order, so a choice is handed back to the real game by its index.
    pub(crate) fn anonymous(state: &State, seat: usize) -> Self {
        Self::renumbering(state, Some(seat), |_| true).0
    }

    fn renumbering(
        state: &State,
        seat: Option<usize>,
        moves: impl Fn(ItemId) -> bool,
    ) -> (Self, Vec<ItemId>) {
        let is_hidden = |item| !state.knows(seat, item);
        let viewer = seat.map_or(state.players(), |seat| seat.min(state.players()));
        let mut clues = state.secrets.clues[viewer].clone().unwrap_or_else(|| Clues {
            groups: vec![state.item_ids().collect()],
            group_of: vec![0; state.items.len()],
        });
        clues.tidy(is_hidden);

        let mut masked = state.clone();
        masked.hide_values(seat);
        let order = masked.sort_unordered(seat, &clues);
        let mut position = vec![0; order.len()];
        (0..).zip(&order).for_each(|(index, &item): (u16, _)| position[usize::from(item)] = index);
        let group = |(index, items): (usize, &Vec<ItemId>)| {
            let members = clues.members(index, is_hidden);
            let (mut kinds, mut items) =
                (Vec::from_iter(members.map(|item| state.item(item).kind)), items.clone());
            kinds.sort_unstable();
            items.sort_unstable_by_key(|&item| position[usize::from(item)]);
            Group { kinds, items }
        };
        let mut groups: Vec<_> = clues.groups.iter().enumerate().map(group).collect();
        let group_of = deal(&groups, &mut masked);

        let new_id = masked.renumber(order.into_iter().filter(|&item| moves(item)).collect());
        clues.group_of = vec![0; group_of.len()];
        new_id
            .iter()
            .zip(group_of)
            .for_each(|(&id, group)| clues.group_of[usize::from(id)] = group);
        for (group, listed) in groups.iter_mut().zip(&mut clues.groups) {
            group.items.iter_mut().for_each(|item| *item = new_id[usize::from(*item)]);
            listed.clone_from(&group.items);
            listed.sort_unstable();
        }
        let (overlap, backs_mixed) = (clues.overlap(), state.secrets.backs_mixed);
        let mut all = vec![None; state.players() + 1];
        all[viewer] = Some(clues);
        masked.secrets = Arc::new(Secrets { clues: all, overlap, backs_mixed });
        masked.items.iter_mut().for_each(|item| item.seen_by = item.known_to);
        masked.reseed(|| 0);
        let mut guesses = state.guesses_of(seat);
        guesses.rename(&new_id);
        (Self { masked, viewer, groups, guesses }, new_id)
    }

    /// A whole game that agrees with everything known, chosen by `seed`.
    pub fn sample(&self, seed: u64) -> State {
        let rows = self.guesses.rows.len();
        let row = if rows > 1 { Stream::new(seed, "(guesses)").below(rows) } else { 0 };
        self.sample_with_guess(seed, row)
    }

    /// The same, with the guess at the secret variables that has this number.
    pub(crate) fn sample_with_guess(&self, seed: u64, row: usize) -> State {
        let mut stream = Stream::new(seed, "");
        let mut state = self.dealt(row, |group| stream.shuffle(&mut group.items));
        state.reseed(|| stream.next_u64());
        state
    }

    /// A whole game in which each group's cards lie in the order that `arrange` gives their places.
    fn dealt(&self, row: usize, arrange: impl FnMut(&mut Group)) -> State {
        let (mut state, mut groups) = (self.masked.clone(), self.groups.clone());
        groups.iter_mut().for_each(arrange);
        let group_of = deal(&groups, &mut state);
        // With no overlap, each item can be in only one group.
        if state.secrets.overlap
            && let Some(clues) = &mut Arc::make_mut(&mut state.secrets).clues[self.viewer]
        {
            clues.group_of = group_of;
        }
        if let Some(values) = self.guesses.rows.get(row % self.guesses.rows.len().max(1)) {
            for (slot, value) in self.masked.hidden_slots(self.seat()).zip(values) {
                state.variables[slot] = value.clone();
            }
        }
        state
    }

    /// The game with stand-ins for its secrets: right about everything that the seat can see.
    ///
    /// The other players' secret variables have their defaults in it.
    pub fn state(&self) -> &State {
        &self.masked
    }

    /// Whose knowledge it is; none for a spectator's.
    pub(crate) fn seat(&self) -> Option<usize> {
        Some(self.viewer).filter(|&seat| seat < self.masked.players())
    }

    /// Whether the kind of any card is in doubt.
    pub(crate) fn has_hidden_cards(&self) -> bool {
        self.groups.iter().any(|group| !group.kinds.is_empty())
    }

    /// Whether the kind of this card is in doubt.
    pub(crate) fn doubts(&self, card: ItemId) -> bool {
        self.groups.iter().any(|group| group.items.contains(&card))
    }

    /// Whether the guesses hold every value that these seats' secret variables could have.
    pub(crate) fn lists_all_secrets_of(&self, owners: Seats) -> bool {
        self.guesses.is_complete || owners & !self.seat().map_or(0, |seat| 1 << seat) == 0
    }

    /// For each kind that a hidden card could be, what would be known if it turned out so.
    pub(crate) fn settling(&self, card: ItemId) -> impl Iterator<Item = Self> {
        let sources = self.groups.iter().enumerate().filter(move |it| it.1.items.contains(&card));
        let kinds = sources.flat_map(|(index, group)| {
            group.kinds.chunk_by(|a, b| a == b).map(move |copies| (index, copies[0]))
        });
        kinds.filter_map(move |(source, kind)| {
            let mut known = self.clone();
            let kinds = &mut known.groups[source].kinds;
            kinds.remove(kinds.binary_search(&kind).ok()?);
            known.groups.iter_mut().for_each(|group| group.items.retain(|&item| item != card));
            known.masked.items[usize::from(card)].kind = kind;
            let needed: usize = known.groups.iter().map(|group| group.kinds.len()).sum();
            let places = places(&known.groups, known.masked.items.len());
            (places.iter().flatten().count() == needed).then_some(known)
        })
    }

    /// How many [variations](Self::variation) it takes to try each guess at the secret variables,
    /// and each kind for each hidden card that has been dealt.
    pub(crate) fn variations(&self) -> usize {
        let dealt = self.groups.iter().filter(|group| {
            group.kinds.first() != group.kinds.last()
                && !group.items.iter().all(|&item| self.masked.is_undrawn(item))
        });
        let turns = dealt.map(|group| group.items.len().div_ceil(group.stride()));
        turns.chain([self.guesses.rows.len(), 1]).max().unwrap_or(1)
    }

    /// A whole game that agrees with everything known. From one number to the next, the hidden
    /// cards move round their places.
    pub(crate) fn variation(&self, number: usize) -> State {
        self.dealt(number, |group| {
            let steps = number * group.stride() % group.items.len().max(1);
            group.items.rotate_left(steps);
        })
    }
}

impl Group {
    /// The most places that its cards can move on by at once, if each place is to meet each kind.
    fn stride(&self) -> usize {
        self.kinds.chunk_by(|a, b| a == b).map(<[_]>::len).min().unwrap_or(1)
    }
}

/// Gives each group's kinds to the first of its items that are free, and returns each item's group.
fn deal(groups: &[Group], state: &mut State) -> Vec<u16> {
    let taken_by = places(groups, state.items.len());
    for (Group { kinds, items }, group) in groups.iter().zip(0..) {
        let own = items.iter().filter(|&&item| taken_by[usize::from(item)] == Some(group));
        own.zip(kinds).for_each(|(&item, &kind)| state.items[usize::from(item)].kind = kind);
    }
    state.revision = Revision::default();
    taken_by.into_iter().map(Option::unwrap_or_default).collect()
}

/// Finds each group as many of the game's items as it has cards, and says which has taken each.
fn places(groups: &[Group], items: usize) -> Vec<Option<u16>> {
    let mut taken_by = vec![None; items];
    let mut order: Vec<usize> = (0..groups.len()).collect();
    // The groups with the fewest possible places choose first. Few then have to give a place up,
    // and every deal is equally likely if each group's places lie within the next one's.
    order.sort_by_key(|&group| groups[group].items.len());
    for group in order {
        let Group { kinds, items } = &groups[group];
        let mut lacking = kinds.len();
        for &item in items {
            if lacking > 0 && taken_by[usize::from(item)].is_none() {
                taken_by[usize::from(item)] = Some(group as u16);
                lacking -= 1;
            }
        }
        for _ in 0..lacking {
            take_one_more(groups, group, &mut taken_by);
        }
    }
    taken_by
}

/// Finds a group another item, by the shortest chain of groups that each give one up for another.
fn take_one_more(groups: &[Group], needy: usize, taken_by: &mut [Option<u16>]) {
    // Each group that has been asked, with the item that it would give up and the entry that asked.
    let mut asked = vec![(needy as u16, None)];
    let mut next = 0;
    while let Some(&(group, _)) = asked.get(next) {
        for &item in &groups[usize::from(group)].items {
            match taken_by[usize::from(item)] {
                Some(other) if asked.iter().any(|entry| entry.0 == other) => {}
                Some(other) => asked.push((other, Some((item, next)))),
                None => {
                    let mut step = Some((item, next));
                    while let Some((item, taker)) = step {
                        taken_by[usize::from(item)] = Some(asked[taker].0);
                        step = asked[taker].1;
                    }
                    return;
                }
            }
        }
        next += 1;
    }
}

impl State {
    /// Takes out the others' sealed choices, and sets their secret variables to how they started.
    fn hide_values(&mut self, viewer: Option<usize>) {
        for (seat, choice) in &mut self.flow.sealed {
            if Some(usize::from(*seat)) != viewer && matches!(choice, Sealed::Made(_)) {
                *choice = Sealed::Unknown;
            }
        }
        (self.guesses, self.trail) = (None, None);
        let rows = self.variables.chunks_mut(self.layout.players);
        for (values, rule) in
            rows.zip(self.layout.ruleset.variables.values()).filter(|it| it.1.is_secret)
        {
            let others = values.iter_mut().enumerate().filter(|(seat, _)| Some(*seat) != viewer);
            others.for_each(|(_, value)| *value = Value::from_json(rule.default.as_ref()));
        }
    }

    /// Sorts the cards whose order `viewer` cannot know by what it does know, and lists every item
    /// in the order of their places.
    fn sort_unordered(&mut self, viewer: Option<usize>, clues: &Clues) -> Vec<ItemId> {
        let look = |state: &Self, id: ItemId| {
            let item = state.item(id);
            (state.back(id), state.knows(viewer, id).then_some(item.kind), item.face_up)
        };
        for place in self.layout.place_ids() {
            let Some(pile) = self.pile(place) else { continue };
            let handled = if self.is_private_to(place, viewer) { 0 } else { pile.handled };
            let mut unordered = pile.items[..pile.shuffled.max(handled)].to_vec();
            unordered.sort_by_key(|&item| look(self, item));
            if let Some(pile) = self.pile_mut(place) {
                pile.items[..unordered.len()].copy_from_slice(&unordered);
            }
            unordered.retain(|&item| !self.knows(viewer, item));
            let overlap = self.secrets.overlap;
            let are_alike =
                |&a: &ItemId, &b: &ItemId| !overlap || clues.candidates(a).eq(clues.candidates(b));
            unordered.chunk_by(are_alike).for_each(|alike| self.sort_traces(alike));
        }
        let is_apart = |&item: &ItemId| matches!(self.item(item).at, At::Removed | At::Waiting(_));
        let mut apart: Vec<_> = self.item_ids().filter(is_apart).collect();
        apart.sort_by_cached_key(|&item| {
            let Item { at, owner, .. } = *self.item(item);
            (at, owner, look(self, item), self.traces(item), Vec::from_iter(clues.candidates(item)))
        });
        let placed = self.layout.place_ids().flat_map(|place| self.contents(place));
        placed
            .chain(self.board.pieces.iter().chain(&self.extras.riders).copied())
            .chain(apart)
            .collect()
    }

    /// What sets a hidden item apart: who knows it, since when, and the first variable or effect that holds it.
    fn traces(&self, id: ItemId) -> (Seats, u16, Option<usize>) {
        let variable = self
            .variables
            .iter()
            .chain(self.flow.effects.values())
            .position(|value| value.holds(id));
        (self.item(id).known_to, self.item(id).mixed_at, variable)
    }

    /// Sorts what [`Self::traces`] lists among hidden items that look alike. Otherwise the position
    /// of the card that a variable holds, for example, would tell which card was chosen.
    fn sort_traces(&mut self, items: &[ItemId]) {
        let mut traces: Vec<_> =
            items.iter().map(|&it| (self.back(it), self.traces(it), it)).collect();
        traces.sort_by_key(|&(back, traces, _)| (back, traces));
        let mut follow = |held: &mut ItemId| {
            if let Some(index) = traces.iter().position(|&(.., item)| item == *held) {
                *held = items[index];
            }
        };
        let values = self.variables.iter_mut().chain(self.flow.effects.values_mut());
        values.for_each(|value| value.visit_items(&mut follow));
        for (&item, (_, (known_to, mixed_at, _), _)) in items.iter().zip(traces) {
            let item = &mut self.items[usize::from(item)];
            (item.known_to, item.mixed_at) = (known_to, mixed_at);
        }
    }

    /// Deals the ids of these items out again by kind, as a new game has them, and otherwise in the
    /// order given. Returns each item's new id.
    fn renumber(&mut self, mut items: Vec<ItemId>) -> Vec<ItemId> {
        let mut ids = items.clone();
        ids.sort_unstable();
        items.sort_by_key(|&item| self.item(item).kind);
        let (mut new_id, before) = (Vec::from_iter(self.item_ids()), self.items.clone());
        for (old, new) in items.into_iter().zip(ids) {
            new_id[usize::from(old)] = new;
            self.items[usize::from(new)] = before[usize::from(old)];
        }
        let rename = |item: &mut ItemId| *item = new_id[usize::from(*item)];
        for item in &mut self.items {
            if let At::Zone(tile, _) | At::On(tile) = &mut item.at {
                rename(tile);
            }
        }
        for place in &mut self.places {
            match place {
                Place::Pile(pile) => pile.items.iter_mut().for_each(rename),
                Place::Grid(cells) => cells.iter_mut().flatten().for_each(rename),
                Place::Board => {}
            }
        }
        if !self.board.tiles.is_empty() {
            self.board.items_mut().for_each(rename);
        }
        if *self.extras != Default::default() {
            self.extras_mut().rename(rename);
        }
        let sealed = self.flow.sealed.iter_mut().filter_map(|(_, choice)| match choice {
            Sealed::Made(action) => Some(action),
            Sealed::Nothing | Sealed::Unknown => None,
        });
        let targets = self.flow.legal.iter_mut().chain(sealed).map(|action| &mut action.target);
        self.variables
            .iter_mut()
            .chain(targets)
            .chain(self.flow.effects.values_mut())
            .for_each(|it| it.visit_items(&mut |item| rename(item)));
        new_id
    }

    fn reseed(&mut self, mut seed: impl FnMut() -> u64) {
        self.dice.reseed(seed());
        for place in &mut self.places {
            if let Place::Pile(pile) = place {
                pile.stream.reseed(seed());
            }
        }
    }
}
