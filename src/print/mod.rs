//! Cards and tiles for a real or virtual table: `layout` places them on pages and `pdf` draws
//! those, while `single`, `tabletop` and `overview` make images.

#[cfg(feature = "print")]
mod booklet;
mod layout;
mod overview;
#[cfg(feature = "print")]
mod pdf;
mod setup;
mod single;
mod tabletop;
mod warnings;

use std::collections::HashSet;

pub use layout::{Cutout, Page};
#[cfg(feature = "print")]
pub use pdf::Pdf;
pub use setup::{Backs, PageSetup, Paper};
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
    boards: Vec<PrintedBoard>,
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

/// A grid whose cells are drawn.
#[derive(Clone, Debug)]
struct PrintedBoard {
    id: String,
    name: String,
    picture: Picture,
}

/// Something that can be printed [without the rest](Deck::only).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printable {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Whether it is a pile, and not a card, a tile or a board.
    pub is_pile: bool,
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
        self.boards.retain(|board| printed.iter().all(|it| it.picture != board.picture));
        self
    }

    /// Its piles, and then its cards, tiles and boards.
    pub fn printables(&self) -> Vec<Printable> {
        let piles = self
            .stacks
            .iter()
            .filter_map(|it| Some((it.component.pile.as_ref()?, &it.pile_name, true)));
        let things = self.stacks.iter().map(|it| (&it.component.id, &it.component.name, false));
        let boards = self.boards.iter().map(|it| (&it.id, &it.name, false));
        let mut seen = HashSet::new();
        let all = piles.chain(things).chain(boards).filter(|&it| seen.insert(it));
        all.map(|(id, name, is_pile)| Printable { id: id.clone(), name: name.clone(), is_pile })
            .collect()
    }

    /// Only the [printables](Self::printables) with these ids, or everything if there are none.
    pub fn only(mut self, ids: &[String]) -> Result<Self> {
        let known = Vec::from_iter(self.printables().into_iter().map(|it| it.id));
        if let Some(id) = ids.iter().find(|id| !known.contains(id)) {
            return Err(Problem::unknown("printed card, tile, board or pile", id, &known));
        }
        let is_chosen = |id: &String| ids.is_empty() || ids.contains(id);
        self.stacks
            .retain(|it| is_chosen(&it.component.id) || it.component.pile.iter().any(is_chosen));
        self.boards.retain(|board| is_chosen(&board.id));
        Ok(self)
    }

    /// The same in dark lines on white, with pale pictures.
    #[must_use]
    pub fn saving_ink(mut self) -> Self {
        let sides = self
            .stacks
            .iter_mut()
            .flat_map(|it| [&mut it.component.picture, &mut it.component.back]);
        for picture in sides.chain(self.boards.iter_mut().map(|it| &mut it.picture)) {
            *picture = picture.saving_ink();
        }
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
fn boards(ruleset: &Ruleset, players: usize) -> Vec<PrintedBoard> {
    let drawn = ruleset.places.iter().filter_map(|(id, place)| {
        let grid = place.grid().filter(|grid| grid.is_drawn() && grid.extent.is_none())?;
        let cells = grid.cell_ids().map(|cell| (grid.point(cell), grid.art(cell))).collect();
        let art = Build::Cells(CellsArt { tiling: grid.tiling, cells, ways: 0 });
        let picture = Picture::from(Face::Icon(Icon::None)).built(art);
        let board = PrintedBoard { id: id.clone(), name: place.name.clone(), picture };
        Some(vec![board; if place.per_player { players } else { 1 }])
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
