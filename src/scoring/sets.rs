//! Divides cards into the sets that are worth most.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Scorer;
use super::packing::{Bundle, Uses, best_packing};
use super::subject::{Match, Occupant, Occupants, Subject};
use crate::Result;
use crate::language::pattern::{Each, Fact, Level, Likeness, Look, Only, Part, Quantity};

/// What a rule can tell of a card. Cards with the same are interchangeable.
type Traits = SmallVec<[i64; 4]>;

/// Interchangeable cards, with what they are compared by.
struct AlikeCards {
    key: Option<i64>,
    cards: Occupants,
}

impl Scorer<'_> {
    /// Makes as many sets as can be made, each as large as it may be, with no thought of their worth.
    pub(super) fn fullest_sets(
        &self,
        each: &Each,
        spots: &[Occupant],
        visit: &mut dyn FnMut(&[Occupant]) -> Result<()>,
    ) -> Result<()> {
        let key = |spot: &Occupant| match each.likeness {
            Likeness::Mixed => Some(0),
            _ => self.key(&each.selection, *spot),
        };
        let mut spots = Occupants::from_slice(spots);
        spots.sort_by_key(key);
        let mut kinds: SmallVec<[&[Occupant]; 8]> =
            spots.chunk_by(|a, b| key(a).is_some() && key(a) == key(b)).collect();
        if matches!(each.likeness, Likeness::Same | Likeness::Mixed) {
            return kinds.iter().flat_map(|it| it.chunks(each.size.most)).try_for_each(visit);
        }
        while !kinds.is_empty() {
            self.spend(kinds.len())?;
            let mut taken = each.size.most;
            if each.likeness == Likeness::Different {
                kinds.sort_by_key(|kind| Reverse(kind.len()));
            } else {
                taken = taken.min(
                    1 + kinds
                        .windows(2)
                        .take_while(|it| follows(key(&it[0][0]), key(&it[1][0])))
                        .count(),
                );
            }
            let set: Occupants = kinds
                .iter_mut()
                .take(taken)
                .filter_map(|kind| kind.split_off_first().copied())
                .collect();
            visit(&set)?;
            kinds.retain(|kind| !kind.is_empty());
        }
        Ok(())
    }

    /// The best sets, and `room` of them at most; or none if the fullest sets are as good as any.
    pub(super) fn best_sets(
        &self,
        each: &Each,
        subject: Subject<'_>,
        pattern: Option<usize>,
        room: usize,
    ) -> Result<Option<Vec<Match>>> {
        if each.look != Look::Set || each.has_plain_sets() && !self.has_changed_points(pattern) {
            return Ok(None);
        }
        let spots = self.ingredients(each, subject)?;
        let traits = |spot: &Occupant| {
            let mut traits = Traits::new();
            let mut parts = each.selection.test.as_deref().into_iter().chain([&each.points]);
            if self.has_changed_points(pattern)
                || !parts.all(|part| self.add_traits(part, *spot, &mut traits))
            {
                traits.extend([
                    spot.place.into(),
                    spot.y.into(),
                    spot.x.into(),
                    spot.item.into(),
                    spot.zone.into(),
                    spot.class.into(),
                ]);
            }
            traits
        };
        let key = |spot: &Occupant| {
            self.key(&each.selection, *spot).filter(|_| each.likeness != Likeness::Mixed)
        };
        let mut described =
            Vec::from_iter(spots.iter().map(|spot| (key(spot), traits(spot), *spot)));
        described.sort_by_key(|(key, traits, spot)| (*key, traits.clone(), spot.class));
        let only_size_counts = described.iter().all(|it| it.1 == described[0].1);
        if only_size_counts
            && each.likeness != Likeness::Consecutive
            && self.is_fuller_better(each, &spots, pattern)?
        {
            return Ok(None);
        }
        let sorts = described.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1));
        let sorts = Vec::from_iter(
            sorts.map(|it| AlikeCards { key: it[0].0, cards: it.iter().map(|it| it.2).collect() }),
        );

        let mut bundles = Vec::new();
        self.add_sets(each, &sorts, &mut Uses::new(), &mut |uses| {
            let set = cards(&sorts, uses, &mut vec![0; sorts.len()]);
            if self.passes(each, Subject::Many(&set))? {
                let gain = self.awarded(each, Subject::Many(&set), true, pattern)?;
                bundles.push(Bundle { uses: uses.clone(), gain });
            }
            Ok(())
        })?;
        if matches!(each.only, Some((Only::Largest | Only::Best, 0))) {
            let alone =
                |it: &Bundle| Match::Many(cards(&sorts, &it.uses, &mut vec![0; sorts.len()]));
            return Ok(Some(bundles.iter().map(alone).collect()));
        }
        let stock = Vec::from_iter(sorts.iter().map(|sort| sort.cards.len()));
        let room = if each.only.is_some() { usize::MAX } else { room };
        let (chosen, mut dealt) = (
            best_packing(&bundles, &stock, room, |steps| self.spend(steps))?,
            vec![0; sorts.len()],
        );
        Ok(Some(
            chosen
                .into_iter()
                .map(|it| Match::Many(cards(&sorts, &bundles[it].uses, &mut dealt)))
                .collect(),
        ))
    }

    /// Visits each set that begins with `uses`.
    fn add_sets(
        &self,
        each: &Each,
        sorts: &[AlikeCards],
        uses: &mut Uses,
        visit: &mut dyn FnMut(&Uses) -> Result<()>,
    ) -> Result<()> {
        /// Each card is one more level of calls.
        const LARGEST: usize = 200;
        // A candidate is kept, and later packed, so it counts for more than a glance at a card.
        self.spend(if uses.len() > LARGEST { usize::MAX } else { 50 + sorts.len() })?;
        if uses.len() >= each.size.fewest {
            visit(uses)?;
        }
        let last = uses.last().map(|&last| last as usize);
        for next in (last.unwrap_or(0)..sorts.len())
            .filter(|_| uses.len() < each.size.most)
            .collect::<Vec<_>>()
        {
            let (before, key) = (last.map(|last| sorts[last].key), sorts[next].key);
            let fits = before.is_none_or(|before| match each.likeness {
                Likeness::Mixed => true,
                Likeness::Same => before == key,
                Likeness::Different => key.is_none() || before != key,
                Likeness::Consecutive => follows(before, key),
            });
            if fits
                && uses.iter().filter(|&&it| it as usize == next).count() < sorts[next].cards.len()
            {
                uses.push(next as u32);
                self.add_sets(each, sorts, uses, visit)?;
                uses.pop();
            }
        }
        Ok(())
    }

    /// For sets whose worth depends on their size alone: whether each card adds at least as much as
    /// the one before, so that no other division beats the fullest sets. Penalties are not chosen at all.
    fn is_fuller_better(
        &self,
        each: &Each,
        spots: &[Occupant],
        pattern: Option<usize>,
    ) -> Result<bool> {
        let mut largest = Occupants::new();
        self.fullest_sets(each, spots, &mut |set| {
            if set.len() > largest.len() {
                largest = set.into();
            }
            Ok(())
        })?;
        let mut worth = vec![0.0];
        for set in (1..=largest.len()).map(|size| &largest[..size]) {
            let is_match =
                set.len() >= each.size.fewest && self.passes(each, Subject::Many(set))?;
            worth.push(if is_match {
                self.awarded(each, Subject::Many(set), true, pattern)?
            } else {
                0.0
            });
        }
        let is_convex = worth.windows(3).all(|it| it[2] - it[1] >= it[1] - it[0]);
        Ok(is_convex && worth.iter().all(|&it| it >= 0.0)
            || worth.iter().all(|&it| it <= 0.0) && each.selection.test.is_none())
    }

    /// Adds what a part about a set can tell of one of its cards. False if that may be anything.
    fn add_traits(&self, part: &Part, spot: Occupant, traits: &mut Traits) -> bool {
        let mut inside = part.children();
        if let Some(selection) = part.selection() {
            let Some(level) = Some(selection.filter.level).filter(|_| selection.filter.is_fixed())
            else {
                return false;
            };
            if !selection.scope.places.is_empty() {
                // It looks elsewhere, and all that is inside it is about what it finds there.
                inside = part.operations.iter().flat_map(|it| it.operands()).flatten().collect();
                inside.extend(part.each().and_then(|each| each.limit.as_ref()));
            } else if level != Level::Cards
                || !selection.scope.is_of_subject()
                || !selection.scope.among.is_empty()
                || selection.scope.whose.is_some()
            {
                return false;
            } else {
                traits.push(selection.filter.test(spot.class)(spot.class).into());
                let key = || self.key(selection, spot).unwrap_or(i64::MIN);
                match &part.source {
                    Quantity::Field(_, field) if field.by_card.is_none() => {
                        traits.push(field.values[usize::from(spot.class)].to_bits().cast_signed());
                    }
                    Quantity::Count(_) | Quantity::All(_, Likeness::Mixed) => {}
                    Quantity::Different(_) | Quantity::All(..) => traits.push(key()),
                    Quantity::Each(each) if matches!(each.look, Look::One | Look::Set) => {
                        traits.push(key());
                    }
                    _ => return false,
                }
            }
        }
        match &part.source {
            Quantity::Fact(Fact::Face) => traits.push(self.face(spot).unwrap_or(i64::MIN)),
            Quantity::Fact(Fact::Met) => traits.push(spot.class.into()),
            Quantity::Fact(fact) if fact.needs_no_match() => {}
            Quantity::Same(selection) => traits.push(self.key(selection, spot).unwrap_or(i64::MIN)),
            Quantity::Variable(index) if self.state.ruleset().variables[*index].on.is_none() => {}
            Quantity::Named(index) if !self.is_changed(*index) => {
                inside.push(&self.patterns.named[*index].part);
            }
            Quantity::Fact(_) | Quantity::Variable(_) | Quantity::Named(_) | Quantity::Rule(_) => {
                return false;
            }
            _ => {}
        }
        inside.into_iter().all(|part| self.add_traits(part, spot, traits))
    }
}

impl Each {
    /// Whether it leaves no choice that matters: its sets are all the cards of a kind, or all alike in size and worth.
    #[inline]
    pub(super) fn has_plain_sets(&self) -> bool {
        let is_unsized = self.size.most == usize::MAX
            && matches!(self.likeness, Likeness::Same | Likeness::Mixed);
        let is_even = self.size.fewest == self.size.most
            && self.selection.test.is_none()
            && self.points.constant().is_some();
        is_unsized || is_even && self.likeness != Likeness::Consecutive
    }
}

/// Whether the second of two keys is one more than the first.
pub(super) fn follows(first: Option<i64>, second: Option<i64>) -> bool {
    first
        .zip(second)
        .is_some_and(|(first, second)| second.checked_sub(first) == Some(super::value::ONE))
}

/// The cards of a set. `dealt` counts those of each sort that other sets have taken.
fn cards(sorts: &[AlikeCards], uses: &Uses, dealt: &mut [usize]) -> Vec<Occupant> {
    let card = |&sort: &u32| {
        dealt[sort as usize] += 1;
        sorts[sort as usize].cards[dealt[sort as usize] - 1]
    };
    uses.iter().map(card).collect()
}
