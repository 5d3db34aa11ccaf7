//! Keeps track of who knows which item, and of when they lose sight of one.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clues::Clues;
use super::{Action, At, EVERYONE, Item, ItemId, PlaceId, Seat, Seats, State};
use crate::ruleset::{Facing, PileStyle};

/// What each viewer can tell about hidden items. It seldom changes, so states share it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Secrets {
    /// For each seat, and then for a spectator. A guessed game keeps only the guesser's.
    pub clues: Vec<Option<Clues>>,
    /// Whether any item may belong to more than one group of clues. While none does, seeing an item
    /// tells nothing about the others, and the clues need no update.
    pub overlap: bool,
    /// Whether a shuffle has mixed cards with different backs, after which backs tell nothing.
    pub backs_mixed: bool,
}

impl Secrets {
    pub fn none(players: usize) -> Arc<Self> {
        let clues = vec![Some(Clues::default()); players + 1];
        Arc::new(Self { clues, overlap: false, backs_mixed: false })
    }
}

/// The bits of [`Item::known_to`] that a seat needs, or with none a spectator.
fn sight(viewer: Option<usize>) -> Seats {
    viewer.map_or(EVERYONE, |seat| 1 << seat)
}

/// Each index of [`Secrets::clues`], with the bits that its viewer needs to know an item.
fn sights(players: usize) -> impl Iterator<Item = (usize, Seats)> {
    (0..=players).map(move |index| (index, sight((index < players).then_some(index))))
}

fn hidden_from(items: &[Item], sight: Seats) -> impl Fn(ItemId) -> bool + Copy {
    move |item| items[usize::from(item)].known_to & sight != sight
}

impl State {
    /// Whether `viewer` knows an item's kind. No seat at all is a spectator.
    pub(crate) fn knows(&self, viewer: Option<usize>, item: ItemId) -> bool {
        !hidden_from(&self.items, sight(viewer))(item)
    }

    /// Whether onlookers have been able to follow an item since this many actions were played.
    pub(crate) fn is_followed_since(&self, item: ItemId, actions: usize) -> bool {
        usize::from(self.item(item).mixed_at) <= actions + 1
    }

    /// Whether `viewer` sees which item an action is aimed at, as they do unless it is a card that
    /// somebody else picks from a hand or a stack.
    pub(crate) fn sees_choice(&self, viewer: Option<usize>, action: &Action) -> bool {
        let Some(pile) = action.target.item().and_then(|item| self.concealing_pile(item)) else {
            return true;
        };
        viewer == self.seat_to_act() || self.is_private_to(pile, viewer)
    }

    /// The pile from which an item can be chosen without others seeing which it is.
    fn concealing_pile(&self, item: ItemId) -> Option<PlaceId> {
        let Item { at: at @ At::Pile(place), face_up: false, .. } = *self.item(item) else {
            return None;
        };
        let rule = self.layout.rule(place).pile()?;
        let mut targets = self.flow.legal.iter().filter_map(|action| action.target.item());
        let is_concealed = match rule.face {
            Facing::Owner => true,
            _ => {
                rule.style != PileStyle::Row
                    && targets.any(|other| other != item && self.item(other).at == at)
            }
        };
        is_concealed.then_some(place)
    }

    /// Notes that a seat has chosen an item, which the others may not have seen it do.
    pub(super) fn choose(&mut self, item: ItemId, seat: Seat) {
        if let Some(pile) = self.concealing_pile(item) {
            self.acting.choice = Some((item, seat));
            self.handle_unseen(pile, item);
        }
    }

    /// Before a card leaves a hand: onlookers do not see which one it is.
    #[inline]
    pub(super) fn leave_hand(&mut self, item: ItemId) {
        if let Item { at: At::Pile(place), face_up: false, .. } = *self.item(item)
            && self.facing(place) == Some(Facing::Owner)
        {
            self.handle_unseen(place, item);
        }
    }

    /// Makes everybody lose track of which card in a pile is which, except the pile's holder and
    /// the seat that chose `item`.
    fn handle_unseen(&mut self, place: PlaceId, item: ItemId) {
        let holder = self.layout.owner(place).filter(|_| self.facing(place) == Some(Facing::Owner));
        let chooser = self.acting.choice.filter(|choice| choice.0 == item).map(|choice| choice.1);
        let watching = holder.into_iter().chain(chooser).fold(0, |seats, seat| seats | 1 << seat);
        if let Some(pile) = self.pile_mut(place).filter(|_| holder.is_some()) {
            pile.handled = pile.items.len();
        }
        let cards = self.contents(place).filter(|&card| !self.item(card).face_up);
        let mut cards: SmallVec<[_; 16]> = cards.map(|card| (self.back(card), card)).collect();
        cards.sort_unstable();
        for alike in cards.chunk_by(|a, b| a.0 == b.0) {
            let alike: SmallVec<[_; 16]> = alike.iter().map(|&(_, card)| card).collect();
            let kind = self.item(alike[0]).kind;
            let is_open_copy =
                |&card: &ItemId| self.knows(None, card) && self.item(card).kind == kind;
            match alike.len() {
                1 => {}
                _ if alike.iter().all(is_open_copy) => self.stamp(&alike),
                _ => self.mix_items(&alike, watching),
            }
        }
    }

    /// What tells a face-down item from others, as far as backs do.
    pub(super) fn back(&self, item: ItemId) -> u16 {
        if self.secrets.backs_mixed { 0 } else { self.layout.back(self.item(item).kind) }
    }

    /// Makes everybody lose track of the items of a shuffle.
    pub(super) fn shuffle_items(&mut self, items: &[ItemId]) {
        if items.iter().any(|&item| self.back(item) != self.back(items[0])) {
            Arc::make_mut(&mut self.secrets).backs_mixed = true;
        }
        self.mix_items(items, 0);
    }

    /// Makes everybody except the `watching` seats lose track of which of these items is which.
    fn mix_items(&mut self, items: &[ItemId], watching: Seats) {
        // In most games all viewers know the same, so the first viewer's clues are copied to the
        // rest.
        let is_common = watching == 0
            && self.items.iter().all(|item| matches!(item.known_to, 0 | EVERYONE))
            && self.secrets.clues.array_windows().all(|[one, other]| one == other);
        for (viewer, sight) in sights(self.players()).take(if is_common { 1 } else { usize::MAX }) {
            let is_hidden = hidden_from(&self.items, sight);
            let changes = |clues: &Clues| !clues.are_alike(items, is_hidden);
            if watching & sight != sight && self.secrets.clues[viewer].as_ref().is_some_and(changes)
            {
                let secrets = Arc::make_mut(&mut self.secrets);
                if let Some(clues) = &mut secrets.clues[viewer] {
                    clues.mix(items, is_hidden);
                    secrets.overlap |= clues.overlap();
                }
                if let [first, others @ ..] = &mut secrets.clues[..]
                    && is_common
                {
                    others.iter_mut().for_each(|other| other.clone_from(first));
                }
            }
        }
        items.iter().for_each(|&item| self.items[usize::from(item)].known_to &= watching);
        self.stamp(items);
    }

    pub(super) fn stamp(&mut self, items: &[ItemId]) {
        let now = self.now();
        items.iter().for_each(|&item| self.items[usize::from(item)].mixed_at = now);
    }

    fn now(&self) -> u16 {
        u16::try_from(self.flow.actions + 1).unwrap_or(u16::MAX)
    }

    /// Shows an item to some seats, where it lies.
    #[inline]
    pub(crate) fn show_to(&mut self, item: ItemId, seats: Seats) {
        // Onlookers lose track of a hand only once in an action. Otherwise, showing its second card
        // would make them forget the first.
        if self.item(item).mixed_at != self.now() {
            self.leave_hand(item);
        }
        self.learn(item, seats);
    }

    /// Lets some seats know an item's kind.
    #[inline]
    pub(super) fn learn(&mut self, item: ItemId, seats: Seats) {
        if self.secrets.overlap {
            self.account_for(item, self.item(item).known_to | seats);
        }
        let item = &mut self.items[usize::from(item)];
        item.known_to |= seats;
        item.seen_by |= seats;
    }

    fn account_for(&mut self, item: ItemId, knowing: Seats) {
        for (viewer, sight) in sights(self.players()) {
            let is_hidden = hidden_from(&self.items, sight);
            let Some(clues) = &self.secrets.clues[viewer] else { continue };
            if !is_hidden(item) || knowing & sight != sight {
                continue;
            }
            let sources = clues.sources(item, &self.items, is_hidden);
            if sources.len() > 1
                && let Some(clues) = &mut Arc::make_mut(&mut self.secrets).clues[viewer]
            {
                clues.account_for(item, &sources, is_hidden);
            }
        }
    }

    /// In a game that `viewer` has guessed, has two hidden cards change places, if its clues allow.
    pub(crate) fn exchange_guesses(&mut self, viewer: usize, cards: [ItemId; 2]) {
        let ([one, other], Some(clues)) = (cards, &self.secrets.clues[viewer]) else { return };
        let group = |card: ItemId| usize::from(clues.group_of[usize::from(card)]);
        let fits = |card, place| clues.candidates(place).any(|it| it == group(card));
        if !fits(one, other) || !fits(other, one) {
            return;
        }
        if group(one) != group(other)
            && let Some(clues) = &mut Arc::make_mut(&mut self.secrets).clues[viewer]
        {
            clues.group_of.swap(one.into(), other.into());
        }
        let kinds = cards.map(|card| self.item(card).kind);
        self.suppose(one, kinds[1]);
        self.suppose(other, kinds[0]);
    }

    /// Puts the actions that are aimed at cards hidden from `seat` in the order of their places.
    pub(crate) fn order_hidden_targets(&self, actions: &mut [Action], seat: Seat) {
        let hidden =
            |action: &Action| action.target.item().filter(|&it| !self.knows(Some(seat.into()), it));
        let mut aimed: Vec<_> = actions.iter().filter(|it| hidden(it).is_some()).cloned().collect();
        aimed.sort_by_cached_key(|action| {
            hidden(action).map(|item| match self.item(item).at {
                at @ At::Pile(place) => (at, self.contents(place).position(|other| other == item)),
                at => (at, None),
            })
        });
        let gaps = actions.iter_mut().filter(|action| hidden(action).is_some());
        gaps.zip(aimed).for_each(|(gap, action)| *gap = action);
    }
}
