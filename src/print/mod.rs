//! Cards and tiles for a real or virtual table: `layout` places them on pages and `pdf` draws
//! those, while `single`, `tabletop` and `overview` make images.

#[cfg(feature = "print")]
mod booklet;
mod layout;
mod overview;
#[cfg(feature = "print")]
mod pdf;
mod single;
mod tabletop;
mod warnings;

use std::collections::HashSet;

pub use layout::{Page, PageSetup, Paper};
#[cfg(feature = "print")]
pub use pdf::Pdf;
pub use tabletop::ImageSheet;

use crate::art::{ArtError, Build, CellsArt, Face, Icon, Picture};
use crate::edit::{Catalogue, Component, Section};
use crate::rulebook::Rulebook;
use crate::ruleset::{Kind, Ruleset};
use crate::{Problem, Result, limits};

/// The cards and tiles to print.
#[derive(Clone, Debug)]
pub struct Deck {
    id: String,
    title: String,
    players: usize,
    stacks: Vec<Copies>,
    boards: Vec<Picture>,
    rulebook: Option<Rulebook>,
    changes: Option<(String, Vec<String>)>,
    stamp: String,
}

/// The copies of one card or tile.
#[derive(Clone, Debug)]
struct Copies {
    component: Component,
    /// What stands for it where it is hidden.
    hidden: Picture,
    pile_name: String,
    copies: usize,
}

impl Deck {
    /// All that a game of so many players starts with, and one of each kind that has no pile.
    pub fn new(ruleset: &Ruleset, players: usize) -> Result<Self> {
        ruleset.check_players(players)?;
        let deck = Self {
            id: ruleset.id().to_owned(),
            title: ruleset.name().to_owned(),
            players,
            stacks: stacks(ruleset, players),
            boards: boards(ruleset, players),
            rulebook: None,
            changes: None,
            stamp: String::new(),
        };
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
            let twins = owned.iter_mut().filter(|old| {
                old.component.picture == stack.component.picture
                    && old.component.back == stack.component.back
            });
            for old in twins {
                let reused = old.copies.min(stack.copies);
                old.copies -= reused;
                stack.copies -= reused;
            }
        }
        self.stacks.retain(|stack| stack.copies > 0);
        let printed = boards(earlier, 1);
        self.boards.retain(|board| !printed.contains(board));
        self
    }

    /// The id and number of copies of each card and tile.
    pub fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.stacks.iter().map(|stack| (stack.component.id.as_str(), stack.copies))
    }

    /// Every copy, in groups that have the same `key`.
    fn grouped<K: PartialEq>(&self, key: impl Fn(&Copies) -> K) -> Result<Vec<(K, Vec<&Copies>)>> {
        self.ensure_some()?;
        let mut groups: Vec<(K, Vec<&Copies>)> = Vec::new();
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

/// The picture of each grid whose cells are drawn, once for each player who has one.
fn boards(ruleset: &Ruleset, players: usize) -> Vec<Picture> {
    let drawn = ruleset.places.values().filter_map(|place| {
        let grid = place.grid().filter(|grid| grid.is_drawn() && grid.extent.is_none())?;
        let cells = grid.cell_ids().map(|cell| (grid.point(cell), grid.art(cell))).collect();
        let art = Build::Cells(CellsArt { tiling: grid.tiling, cells, ways: 0 });
        let picture = Picture::from(Face::Icon(Icon::None)).built(art);
        Some(vec![picture; if place.per_player { players } else { 1 }])
    });
    drawn.flatten().collect()
}

fn stacks(ruleset: &Ruleset, players: usize) -> Vec<Copies> {
    let reverses: HashSet<_> = ruleset.kinds.values().flat_map(Kind::parts).collect();
    let stack = |component: &Component| {
        let pile = component.pile.as_ref().and_then(|id| ruleset.places.get(id));
        let is_reverse =
            ruleset.kinds.get_index_of(&component.id).is_some_and(|it| reverses.contains(&it));
        Copies {
            component: component.clone(),
            hidden: ruleset.kinds[&component.id].sides.pile_back.clone(),
            pile_name: pile.map(|pile| pile.name.clone()).unwrap_or_default(),
            // A card that is only a part of another is no card of its own.
            copies: if pile.is_some() { component.count } else { usize::from(!is_reverse) },
        }
    };
    let catalogue = Catalogue::new(ruleset, players);
    let flat = catalogue.components().iter().filter(|it| it.section != Section::Pieces);
    flat.map(stack).filter(|stack| stack.copies > 0).collect()
}

fn cannot_draw(error: ArtError) -> Problem {
    Problem::new(format!("cannot draw the sheet: {error}"))
}
