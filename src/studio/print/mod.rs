//! Cards and tiles for a real or virtual table: `layout` places them on pages, `pdf` draws those,
//! and `images` makes sheets of pixels.

mod images;
mod layout;
mod pdf;

use std::sync::Arc;

pub use images::ImageSheet;
pub use layout::{PageSetup, Paper};
pub use pdf::Pdf;

use super::{Catalogue, Component, Section};
use crate::art::{ArtError, BackArt, Colour, Face, Icon};
use crate::ruleset::Ruleset;
use crate::{Problem, Result, limits};

/// The cards and tiles to print.
#[derive(Clone, Debug)]
pub struct Deck {
    title: String,
    players: usize,
    stacks: Vec<Stack>,
}

/// The copies of one card or tile.
#[derive(Clone, Debug)]
struct Stack {
    component: Component,
    back: Arc<Face>,
    copies: usize,
}

impl Deck {
    /// All that a game of so many players starts with, and one of each kind that has no pile.
    pub fn new(ruleset: &Ruleset, players: usize) -> Result<Self> {
        ruleset.check_players(players)?;
        let deck =
            Self { title: ruleset.name().to_owned(), players, stacks: stacks(ruleset, players) };
        if deck.stacks.iter().map(|stack| stack.copies).fold(0, usize::saturating_add)
            > limits::ITEMS
        {
            let limit = limits::ITEMS;
            return Err(Problem::new(format!("this is over the limit of {limit} cards and tiles")));
        }
        Ok(deck)
    }

    /// Only what somebody who printed `earlier` lacks: new looks, and extra copies.
    #[must_use]
    pub fn changed_since(mut self, earlier: &Ruleset) -> Self {
        let mut owned = stacks(earlier, self.players.min(*earlier.players().end()));
        for stack in &mut self.stacks {
            let twins = owned
                .iter_mut()
                .filter(|old| old.component.face == stack.component.face && old.back == stack.back);
            for old in twins {
                let reused = old.copies.min(stack.copies);
                old.copies -= reused;
                stack.copies -= reused;
            }
        }
        self.stacks.retain(|stack| stack.copies > 0);
        self
    }

    /// The id and number of copies of each card and tile.
    pub fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.stacks.iter().map(|stack| (stack.component.id.as_str(), stack.copies))
    }

    /// Every copy, in groups that have the same `key`.
    fn grouped<K: PartialEq>(&self, key: impl Fn(&Stack) -> K) -> Result<Vec<(K, Vec<&Stack>)>> {
        self.ensure_some()?;
        let mut groups: Vec<(K, Vec<&Stack>)> = Vec::new();
        for stack in &self.stacks {
            let (key, copies) = (key(stack), std::iter::repeat_n(stack, stack.copies));
            match groups.iter_mut().find(|(other, _)| *other == key) {
                Some((_, group)) => group.extend(copies),
                None => groups.push((key, copies.collect())),
            }
        }
        Ok(groups)
    }

    fn ensure_some(&self) -> Result<()> {
        if self.stacks.is_empty() {
            return Err(Problem::new("there are no cards or tiles to print"));
        }
        Ok(())
    }
}

fn stacks(ruleset: &Ruleset, players: usize) -> Vec<Stack> {
    let stack = |component: &Component| {
        let pile = component.pile.as_ref().and_then(|id| ruleset.places.get(id)?.pile());
        let (colour, icon) = pile
            .map_or((Colour::INK, Icon::None), |pile| (pile.back_colour, pile.back_icon.clone()));
        let shape = ruleset.kinds[&component.id].shape();
        Stack {
            component: component.clone(),
            back: Arc::new(Face::Back(BackArt { colour, icon, shape })),
            copies: if pile.is_some() { component.count } else { 1 },
        }
    };
    let catalogue = Catalogue::new(ruleset, players);
    let flat = catalogue.components().iter().filter(|it| it.section != Section::Pieces);
    flat.map(stack).filter(|stack| stack.copies > 0).collect()
}

fn cannot_draw(error: ArtError) -> Problem {
    Problem::new(format!("cannot draw the sheet: {error}"))
}
