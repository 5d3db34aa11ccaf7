//! What one viewer can tell about the items that it cannot see.

use super::{Item, ItemId};

/// Sorts the hidden items into groups. The viewer knows the kinds in each group, and which items
/// the group's cards might be, but no more.
///
/// A shuffled deck is one group. A card that was seen to go into a hand is another, and the two
/// overlap once the hand holds cards of both.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clues {
    /// For each group, in order, the items that its cards might be. It may list some that have
    /// been seen since. This follows from what the viewer has seen alone.
    pub groups: Vec<Vec<ItemId>>,
    /// For each hidden item, the group that it is in. This is as secret as its kind.
    pub group_of: Vec<u16>,
}

/// Says whether the viewer cannot see an item.
pub(super) trait Hidden: Fn(ItemId) -> bool + Copy {}
impl<F: Fn(ItemId) -> bool + Copy> Hidden for F {}

impl Clues {
    /// The groups that an item might be in.
    pub fn candidates(&self, item: ItemId) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(move |&group| self.groups[group].binary_search(&item).is_ok())
    }

    /// The hidden items that are in a group.
    pub fn members(&self, group: usize, is_hidden: impl Hidden) -> impl Iterator<Item = ItemId> {
        let items = self.groups[group].iter().copied();
        items.filter(move |&item| {
            is_hidden(item) && usize::from(self.group_of[usize::from(item)]) == group
        })
    }

    /// Whether the viewer already cannot tell these items apart, so that mixing them changes
    /// nothing.
    pub fn are_alike(&self, items: &[ItemId], is_hidden: impl Hidden) -> bool {
        items
            .iter()
            .all(|&item| is_hidden(item) && self.candidates(item).eq(self.candidates(items[0])))
    }

    /// Loses track of which of these items is which.
    pub fn mix(&mut self, items: &[ItemId], is_hidden: impl Hidden) {
        let mut mixed = items.to_vec();
        mixed.sort_unstable();
        for group in &mut self.groups {
            group.retain(|&item| is_hidden(item));
            if mixed.iter().any(|item| group.binary_search(item).is_ok()) {
                widen(group, &mixed);
            }
        }
        let needed = mixed.last().map_or(0, |&last| usize::from(last) + 1);
        self.group_of.resize(self.group_of.len().max(needed), 0);
        for &seen in items.iter().filter(|&&item| !is_hidden(item)) {
            self.group_of[usize::from(seen)] = self.groups.len() as u16;
        }
        self.groups.push(mixed.clone());
        self.tidy(|item| is_hidden(item) || mixed.binary_search(&item).is_ok());
    }

    /// Drops what is known or empty, and joins the groups that could be the same items.
    pub fn tidy(&mut self, is_hidden: impl Hidden) {
        let mut tidied = Self { groups: Vec::new(), group_of: vec![0; self.group_of.len()] };
        for group in 0..self.groups.len() {
            let mut members = self.members(group, is_hidden).peekable();
            if members.peek().is_none() {
                continue;
            }
            let items: Vec<_> =
                self.groups[group].iter().copied().filter(|&item| is_hidden(item)).collect();
            let index =
                tidied.groups.iter().position(|other| *other == items).unwrap_or_else(|| {
                    tidied.groups.push(items);
                    tidied.groups.len() - 1
                });
            members.for_each(|item| tidied.group_of[usize::from(item)] = index as u16);
        }
        *self = tidied;
    }

    /// Whether any item might be in more than one group.
    pub fn overlap(&self) -> bool {
        let is_foreign =
            |group: usize, item| usize::from(self.group_of[usize::from(item)]) != group;
        (0..).zip(&self.groups).any(|(group, items)| items.iter().any(|&it| is_foreign(group, it)))
    }

    /// Each group that an item might have come from once its kind is seen, with a member of that kind.
    pub fn sources(
        &self,
        seen: ItemId,
        items: &[Item],
        is_hidden: impl Hidden,
    ) -> Vec<(usize, ItemId)> {
        if self.candidates(seen).nth(1).is_none() {
            return Vec::new();
        }
        let kind = |item: ItemId| items[usize::from(item)].kind;
        let twin = |group| self.members(group, is_hidden).find(|&item| kind(item) == kind(seen));
        self.candidates(seen).filter_map(|group| Some((group, twin(group)?))).collect()
    }

    /// The viewer cannot tell which copy it sees, so it takes it to be the one that it knew most
    /// about. A copy of another source may then be wherever that one could.
    pub fn account_for(
        &mut self,
        seen: ItemId,
        sources: &[(usize, ItemId)],
        is_hidden: impl Hidden,
    ) {
        let breadth = |group: usize| self.groups[group].iter().filter(|&&it| is_hidden(it)).count();
        let Some(&(narrowest, twin)) = sources.iter().min_by_key(|(group, _)| breadth(*group))
        else {
            return;
        };
        let places = self.groups[narrowest].clone();
        sources.iter().for_each(|&(group, _)| widen(&mut self.groups[group], &places));
        if usize::from(self.group_of[usize::from(seen)]) != narrowest {
            self.group_of.swap(seen.into(), twin.into());
        }
    }
}

fn widen(group: &mut Vec<ItemId>, more: &[ItemId]) {
    group.extend(more);
    // Two sorted runs, which this sort merges in one pass.
    group.sort();
    group.dedup();
}
