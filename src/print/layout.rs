//! Where everything lies on the printed pages. All lengths are in millimetres.

use std::ops::RangeInclusive;

use super::Deck;
use crate::art::{Build, CardSize, Face, Picture, Shape};
use crate::edit::Component;
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// The room around the cards, for cut marks and for what printers cannot reach.
const MARGIN: f32 = 8.0;
const WIDTHS: RangeInclusive<f32> = 10.0..=200.0;
const BLEEDS: RangeInclusive<f32> = 0.0..=10.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
}

impl Paper {
    /// Its width and height in millimetres.
    pub fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

/// How a deck is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSetup {
    /// The paper.
    pub paper: Paper,
    /// The shorter side of a card that has no size of its own, in millimetres.
    pub card_width: f32,
    /// The size of every card, whatever the ruleset says.
    pub card_size: Option<CardSize>,
    /// The width of a tile, in millimetres. A cell of a grid is half as wide.
    pub tile_width: f32,
    /// How far each picture runs on past the cut, in millimetres.
    pub bleed: f32,
    /// Whether each page is followed by its backs, for duplex printing on the long edge.
    pub backs: bool,
}

impl PageSetup {
    /// A4, with the sizes in the settings `print.card_width` and `print.tile_width`, or else
    /// 63 mm and 45 mm.
    pub fn of(ruleset: &Ruleset) -> Self {
        let setting = |key| Some(ruleset.setting(key)?.value.as_f64()? as f32);
        Self {
            paper: Paper::A4,
            card_width: setting("print.card_width").unwrap_or(63.0),
            card_size: None,
            tile_width: setting("print.tile_width").unwrap_or(45.0),
            bleed: 0.0,
            backs: false,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let lengths = [
            ("a card's width", self.card_width, WIDTHS),
            ("a tile's width", self.tile_width, WIDTHS),
            ("the bleed", self.bleed, BLEEDS),
        ];
        match lengths.into_iter().find(|(_, length, range)| !range.contains(length)) {
            Some((what, length, range)) => Err(Problem::new(format!(
                "{what} cannot be {length} mm"
            ))
            .with_help(format!("choose from {} to {} mm", range.start(), range.end()))),
            None => Ok(()),
        }
    }

    /// A front as it is printed.
    pub(super) fn sized(&self, front: &Picture) -> Picture {
        self.sized_like(front, front)
    }

    /// Either side of a card as it is printed.
    pub(super) fn sized_like(&self, side: &Picture, front: &Picture) -> Picture {
        let (Some(size), Face::Card(card)) = (self.card_size, &**front.face()) else {
            return side.clone();
        };
        let [width, height] = front.size();
        let size = size.shaped(if width > height { Shape::Landscape } else { card.shape });
        side.resized(Some(size), card.shape)
    }

    /// The width and height of a front that has been [`sized`](Self::sized).
    pub(super) fn size_of(&self, front: &Picture) -> [f32; 2] {
        let shorter =
            if matches!(**front.face(), Face::Tile(_)) { self.tile_width } else { self.card_width };
        let [width, height] = front.size();
        if let Some(Build::Cells(_)) = front.build() {
            return [width, height].map(|side| side * self.tile_width / 2.0 / 100.0);
        }
        let scaled = [width, height].map(|side| side * shorter / width.min(height));
        front.card_size().map_or(scaled, CardSize::millimetres)
    }
}

/// One side of a sheet of paper, with things of one size in a centred grid.
#[derive(Clone, Debug)]
pub struct Page {
    /// The width and height of each, in millimetres.
    pub size: [f32; 2],
    /// Each face, and its top left corner.
    pub faces: Vec<(Picture, [f32; 2])>,
    /// Whether these are the backs of the page before.
    pub is_back: bool,
}

impl Deck {
    /// Where its cards and tiles lie on the pages of its [PDF](Self::pdf).
    pub fn pages(&self, setup: &PageSetup) -> Result<Vec<Page>> {
        let has_more = self.changes.is_some() || self.rulebook.is_some() || !self.boards.is_empty();
        let mut all =
            if self.stacks.is_empty() && has_more { Vec::new() } else { pages(self, setup)? };
        all.extend(self.boards.iter().map(|board| board_page(board, setup)));
        Ok(all)
    }
}

/// A board's cells are as large as those of the cards that cover several, if the paper allows.
fn board_page(board: &Picture, setup: &PageSetup) -> Page {
    let (paper, wanted) = (setup.paper.size(), setup.size_of(board));
    let room = |axis: usize| (paper[axis] - 2.0 * (MARGIN + setup.bleed)) / wanted[axis];
    let size = wanted.map(|side| side * room(0).min(room(1)).min(1.0));
    let corner = [0, 1].map(|axis| (paper[axis] - size[axis]) / 2.0);
    Page { size, faces: vec![(board.clone(), corner)], is_back: false }
}

fn pages(deck: &Deck, setup: &PageSetup) -> Result<Vec<Page>> {
    setup.check()?;
    let paper = setup.paper.size();
    let mut pages = Vec::new();
    for (size, copies) in
        deck.grouped(|stack| setup.size_of(&setup.sized(&stack.component.picture)))?
    {
        let step = size.map(|side| side + 2.0 * setup.bleed);
        let [columns, rows] =
            [0, 1].map(|axis| ((paper[axis] - 2.0 * MARGIN) / step[axis]) as usize);
        if columns * rows == 0 {
            let message = format!("{:.0} × {:.0} mm does not fit on the page", size[0], size[1]);
            return Err(Problem::new(message).with_help("choose a smaller width, or less bleed"));
        }
        let offset = |axis: usize, count: usize, index: usize| {
            paper[axis] / 2.0 + (index as f32 - count as f32 / 2.0) * step[axis] + setup.bleed
        };
        let corner = |at: usize| [offset(0, columns, at % columns), offset(1, rows, at / columns)];
        for sheet in copies.chunks(columns * rows) {
            let placed = || sheet.iter().enumerate().map(|(at, stack)| (stack, corner(at)));
            let fronts = placed().map(|(stack, at)| (setup.sized(&stack.component.picture), at));
            pages.push(Page { size, faces: fronts.collect(), is_back: false });
            if setup.backs {
                // Turning the sheet over swaps left and right.
                let back = |it: &Component| setup.sized_like(&it.back, &it.picture);
                let backs =
                    placed().map(|(it, [x, y])| (back(&it.component), [paper[0] - x - size[0], y]));
                pages.push(Page { size, faces: backs.collect(), is_back: true });
            }
        }
    }
    Ok(pages)
}
