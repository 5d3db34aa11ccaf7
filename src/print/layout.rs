//! Where everything lies on the printed pages. All lengths are in millimetres.

use super::{Backs, Copies, Deck, PageSetup};
use crate::art::Picture;
use crate::{Problem, Result};

/// The edge of the paper that printers cannot reach. Nine poker cards leave a little more of Letter.
const MARGIN: f32 = 5.0;
/// The room for cut marks, between a grid and a fold or half way to the next grid.
const GUTTER: f32 = 3.5;
const LINE: f32 = 0.15;

/// One side of a sheet of paper.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// What is to be cut out.
    pub cutouts: Vec<Cutout>,
    /// Cut marks and the dashes of a fold, each as its left, top, width and height.
    pub marks: Vec<[f32; 4]>,
    /// Whether these are the backs of the page before.
    pub is_back: bool,
}

/// One side of a card or a tile on a page.
#[derive(Clone, Debug)]
pub struct Cutout {
    /// Its picture, turned as it lies.
    pub picture: Picture,
    /// Its left, top, width and height.
    pub area: [f32; 4],
}

impl Deck {
    /// Where its cards and tiles lie on the pages of its [PDF](Self::pdf).
    pub fn pages(&self, setup: &PageSetup) -> Result<Vec<Page>> {
        setup.check()?;
        let has_more = self.changes.is_some() || self.rulebook.is_some() || !self.boards.is_empty();
        let mut pages = Vec::new();
        if !self.stacks.is_empty() || !has_more {
            pages.extend(self.fill(setup)?.into_iter().flat_map(|sheet| sheet.pages(setup)));
        }
        pages.extend(self.boards.iter().map(|board| board_page(&board.picture, setup)));
        Ok(pages)
    }

    /// Each size has a grid of its own, which starts below the last one if there is room.
    fn fill(&self, setup: &PageSetup) -> Result<Vec<PaperSheet>> {
        let size = |stack: &Copies| setup.size_of(&setup.sized(&stack.component.picture));
        let upright = |[width, height]: [f32; 2]| [width.min(height), width.max(height)];
        let mut sheets = Vec::<PaperSheet>::new();
        for (_, copies) in self.grouped(|stack| upright(size(stack)))? {
            let grid = CutGrid::best(size(copies[0]), copies.len(), setup)?;
            let mut rest = &copies[..];
            while !rest.is_empty() {
                let last = sheets.pop_if(|it| it.fold == grid.fold && grid.rows_below(it.used) > 0);
                let empty =
                    || PaperSheet { fold: grid.fold, used: grid.start[1], ..Default::default() };
                let mut sheet = last.unwrap_or_else(empty);
                let (now, later) =
                    rest.split_at(rest.len().min(grid.columns * grid.rows_below(sheet.used)));
                sheet.add(now, &grid, setup);
                sheets.push(sheet);
                rest = later;
            }
        }
        Ok(sheets)
    }
}

/// Where things of one size lie on a page.
struct CutGrid {
    /// The size of each as it lies.
    cell: [f32; 2],
    /// The same with its bleed.
    step: [f32; 2],
    columns: usize,
    /// The top left corner of a full grid.
    start: [f32; 2],
    /// How far down the page it may reach.
    end: f32,
    /// The axis that a fold halves: 0 for the width, and 1 for the height.
    fold: Option<usize>,
}

impl CutGrid {
    /// The way round that takes the fewest pages. Nothing is turned for no gain.
    fn best(size @ [width, height]: [f32; 2], count: usize, setup: &PageSetup) -> Result<Self> {
        let folds: &[_] = if setup.backs == Backs::Folded { &[Some(0), Some(1)] } else { &[None] };
        let ways = [size, [height, width]].into_iter();
        let grids =
            ways.flat_map(|cell| folds.iter().map(move |&fold| Self::new(cell, fold, setup)));
        let capacity = |grid: &Self| grid.columns * grid.rows_below(grid.start[1]);
        let best =
            grids.filter(|it| capacity(it) > 0).min_by_key(|it| count.div_ceil(capacity(it)));
        best.ok_or_else(|| {
            let page = if setup.backs == Backs::Folded { "half of the page" } else { "the page" };
            Problem::new(format!("{width:.0} × {height:.0} mm does not fit on {page}"))
                .with_help("choose larger paper, a smaller width, or less bleed")
        })
    }

    /// It lies in the middle of the page, or else against the fold.
    fn new(cell: [f32; 2], fold: Option<usize>, setup: &PageSetup) -> Self {
        let (paper, step) = (setup.paper.size(), cell.map(|side| side + 2.0 * setup.bleed));
        let [(columns, left, _), (_, top, end)] = [0, 1].map(|axis| {
            let is_halved = fold == Some(axis);
            let end = if is_halved { paper[axis] / 2.0 - GUTTER } else { paper[axis] - MARGIN };
            let count = fitting(end - MARGIN, step[axis]);
            let length = count as f32 * step[axis];
            (count, if is_halved { end - length } else { (paper[axis] - length) / 2.0 }, end)
        });
        Self { cell, step, columns, start: [left, top], end, fold }
    }

    fn rows_below(&self, top: f32) -> usize {
        fitting(self.end - top + 0.001, self.step[1])
    }
}

/// How many steps fit into a length, where rounding does not cost the last one.
fn fitting(length: f32, step: f32) -> usize {
    ((length + 0.001) / step) as usize
}

/// Both sides of a sheet of paper, as it is being filled.
#[derive(Default)]
struct PaperSheet {
    front: Page,
    backs: Vec<Cutout>,
    fold: Option<usize>,
    /// Where the next grid can start.
    used: f32,
}

impl PaperSheet {
    fn add(&mut self, copies: &[&Copies], grid: &CutGrid, setup: &PageSetup) {
        let (paper, [width, height]) = (setup.paper.size(), grid.cell);
        let first = self.front.cutouts.len();
        for (index, Copies { component, .. }) in copies.iter().enumerate() {
            let x = grid.start[0] + (index % grid.columns) as f32 * grid.step[0] + setup.bleed;
            let y = self.used + (index / grid.columns) as f32 * grid.step[1] + setup.bleed;
            let front = setup.sized(&component.picture);
            let quarters = u8::from(setup.size_of(&front) != grid.cell);
            let mut area = [x, y, width, height];
            self.front.cutouts.push(Cutout { picture: front.rotated(quarters), area });
            // Turning the sheet over swaps left and right, and so does a fold down its middle.
            // A fold across it swaps top and bottom. Either way, both sides keep the same top.
            let axis = grid.fold.unwrap_or(0);
            area[axis] = paper[axis] - area[axis] - grid.cell[axis];
            let back = setup.sized_like(&component.back, &component.picture);
            self.backs.push(Cutout { picture: back.rotated([4, 2][axis] - quarters), area });
        }
        self.front.marks.extend(cut_marks(&self.front.cutouts[first..], setup.bleed));
        self.used += copies.len().div_ceil(grid.columns) as f32 * grid.step[1] + 2.0 * GUTTER;
    }

    fn pages(self, setup: &PageSetup) -> Vec<Page> {
        let Self { mut front, mut backs, fold, .. } = self;
        if let Some(axis) = fold {
            front.cutouts.append(&mut backs);
            front.marks.extend(dashes(setup.paper.size(), axis));
        }
        for back in &mut backs {
            (0..2).for_each(|axis| back.area[axis] += setup.back_offset[axis]);
        }
        let back = Page { cutouts: backs, marks: Vec::new(), is_back: true };
        if setup.backs == Backs::Duplex { vec![front, back] } else { vec![front] }
    }
}

/// A board's cells are as large as those of the cards that cover several, if the paper allows.
fn board_page(board: &Picture, setup: &PageSetup) -> Page {
    let (paper, upright @ [width, height]) = (setup.paper.size(), setup.size_of(board));
    let scale = |size: [f32; 2]| {
        let room = |axis: usize| (paper[axis] - 2.0 * (MARGIN + GUTTER + setup.bleed)) / size[axis];
        room(0).min(room(1)).min(1.0)
    };
    let is_turned = scale([height, width]) > scale(upright);
    let size = if is_turned { [height, width] } else { upright };
    let [width, height] = size.map(|side| side * scale(size));
    let area = [(paper[0] - width) / 2.0, (paper[1] - height) / 2.0, width, height];
    let cutouts = vec![Cutout { picture: board.rotated(is_turned.into()), area }];
    Page { marks: cut_marks(&cutouts, setup.bleed), cutouts, is_back: false }
}

/// A short line outside a grid at both ends of every cut.
fn cut_marks(cutouts: &[Cutout], bleed: f32) -> Vec<[f32; 4]> {
    const GAP: f32 = 0.5;
    const LENGTH: f32 = 2.5;
    let [xs, ys] = [0, 1].map(|axis| {
        let edges =
            cutouts.iter().flat_map(|it| [it.area[axis], it.area[axis] + it.area[axis + 2]]);
        let mut cuts: Vec<f32> = edges.collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
        cuts
    });
    let ends = |cuts: &[f32]| {
        let [first, last] = [cuts.first(), cuts.last()].map(|cut| cut.copied().unwrap_or_default());
        [first - bleed - GAP - LENGTH, last + bleed + GAP]
    };
    let (sides, top_and_bottom) = (ends(&xs), ends(&ys));
    let upright = move |x: f32| top_and_bottom.map(|y| [x - LINE / 2.0, y, LINE, LENGTH]);
    let level = move |y: f32| sides.map(|x| [x, y - LINE / 2.0, LENGTH, LINE]);
    xs.into_iter().flat_map(upright).chain(ys.into_iter().flat_map(level)).collect()
}

/// The line of a fold that halves one axis of the paper.
fn dashes(paper: [f32; 2], axis: usize) -> impl Iterator<Item = [f32; 4]> {
    const DASH: f32 = 2.0;
    let middle = (paper[axis] - LINE) / 2.0;
    let starts = (0..fitting(paper[1 - axis], 2.0 * DASH)).map(|it| (2 * it + 1) as f32 * DASH);
    starts
        .map(move |at| if axis == 0 { [middle, at, LINE, DASH] } else { [at, middle, DASH, LINE] })
}
