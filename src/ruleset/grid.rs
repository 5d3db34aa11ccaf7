//! The cells of a grid: which there are, which touch, and how they look.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;
use smallvec::SmallVec;

use super::appearance::{Images, colour_or};
use super::node::Node;
use super::places::read_sides;
use super::schema::{BorderKeys, GridKeys, RulesetKeys, Track};
use super::settings::Settings;
use super::{index_of, title};
use crate::art::{CellArt, Colour, Icon, seat_colour};
use crate::geometry::{Point, Tiling, moved};
use crate::{Problem, Result, limits};

const GROUND: Colour = Colour([0xe6, 0xda, 0xbc]);

#[derive(Clone, Debug)]
pub(crate) struct GridRule {
    pub columns: u16,
    pub rows: u16,
    pub tiling: Tiling,
    /// The place on whose cells this one's are drawn.
    pub over: Option<usize>,
    /// The most things in a cell.
    pub stack: usize,
    /// The most columns and rows that its things may span. It then grows from its middle.
    pub extent: Option<[u16; 2]>,
    /// Its cells in the order of their steps, if it is a track.
    pub track: Vec<u16>,
    pub is_loop: bool,
    /// Row by row, with none for a cell that is left out.
    pub cells: Vec<Option<Ground>>,
    /// For each cell, the cells beside it, row by row.
    pub adjacent: Vec<Box<[u16]>>,
    /// The colours along its top, right, bottom and left.
    borders: [Option<Colour>; 4],
}

/// What a cell is: none for a plain one.
pub(crate) type Ground = Option<Arc<CellSort>>;

/// An entry of a grid's `cells`.
#[derive(Debug)]
pub(crate) struct CellSort {
    pub id: String,
    pub name: String,
    pub about: String,
    /// What its variables start as, by their indices.
    pub variables: Vec<(usize, Json)>,
    art: CellArt,
}

impl GridRule {
    /// The cell at a point, from 0, unless that is outside or left out.
    #[inline]
    pub fn cell_at(&self, [x, y]: Point) -> Option<u16> {
        let is_inside = (0..self.columns.into()).contains(&x) && (0..self.rows.into()).contains(&y);
        let cell = is_inside.then(|| y as u16 * self.columns + x as u16)?;
        self.cells[usize::from(cell)].as_ref().map(|_| cell)
    }

    #[inline]
    pub fn point(&self, cell: u16) -> Point {
        [(cell % self.columns).into(), (cell / self.columns).into()]
    }

    /// The cells that are not left out.
    pub fn cell_ids(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().zip(0..).filter_map(|(ground, cell)| ground.as_ref().map(|_| cell))
    }

    pub fn sort(&self, cell: u16) -> Option<&CellSort> {
        self.cells[usize::from(cell)].as_ref()?.as_deref()
    }

    /// A cell's number on the track, from 1.
    pub fn step(&self, cell: u16) -> Option<usize> {
        self.track.iter().position(|&other| other == cell).map(|index| index + 1)
    }

    pub fn middle(&self) -> Point {
        [self.columns, self.rows].map(|side| (i32::from(side) - 1) / 2)
    }

    /// Whether its cells have pictures of their own.
    pub fn is_drawn(&self) -> bool {
        let is_plain = |ground: &Option<Ground>| matches!(ground, Some(None));
        let has_marks = !self.track.is_empty() || self.borders.iter().any(Option::is_some);
        self.over.is_none()
            && (self.tiling != Tiling::Squares || has_marks || !self.cells.iter().all(is_plain))
    }

    pub fn art(&self, cell: u16) -> CellArt {
        let mut art = self.sort(cell).map_or(CellArt::plain(GROUND), |sort| sort.art.clone());
        if let Some(step) = self.step(cell) {
            art.corner = step.to_string();
        }
        for (side, border) in self.tiling.sides().iter().zip(&mut art.borders) {
            let [x, y] = moved(self.point(cell), side.step);
            let beyond = [y < 0, x >= self.columns.into(), y >= self.rows.into(), x < 0];
            *border =
                self.borders.iter().zip(beyond).find_map(|(it, is_out)| it.filter(|_| is_out));
        }
        art
    }

    /// The borders in a seat's colour, each as the coordinate that its cells share, and its value.
    pub fn borders_of(&self, seat: usize) -> SmallVec<[(usize, i32); 4]> {
        let [right, bottom] = [self.columns, self.rows].map(|it| i32::from(it) - 1);
        let all = [(1, 0), (0, right), (1, bottom), (0, 0)].into_iter().zip(self.borders);
        all.filter(|it| it.1 == Some(seat_colour(seat))).map(|it| it.0).collect()
    }

    fn link_cells(&mut self, diagonals: bool) {
        let mut ways = self.tiling.touching().to_vec();
        let corners = self.tiling.diagonals().iter().filter(|_| diagonals);
        ways.extend(corners.flat_map(|&way| [way, way.map(|it| -it)]));
        let beside = |cell: u16| {
            let mut cells: Vec<_> = match self.step(cell) {
                Some(step) => [-1, 1].into_iter().filter_map(|by| self.ahead(step, by)).collect(),
                None => ways
                    .iter()
                    .filter_map(|&way| self.cell_at(moved(self.point(cell), way)))
                    .collect(),
            };
            cells.retain(|&other| other != cell && self.cells[usize::from(cell)].is_some());
            cells.sort_unstable();
            cells.dedup();
            cells.into()
        };
        self.adjacent = (0..self.cells.len() as u16).map(beside).collect();
    }

    /// The cell so many steps on. A loop goes round, and any other track stops at its ends.
    pub fn ahead(&self, step: usize, steps: i64) -> Option<u16> {
        let (index, length) = (step as i64 - 1 + steps, self.track.len().max(1) as i64);
        let index =
            if self.is_loop { index.rem_euclid(length) } else { index.clamp(0, length - 1) };
        self.track.get(index as usize).copied()
    }

    fn lay_track(&mut self, track: Track) {
        let (columns, rows) = (i32::from(self.columns), i32::from(self.rows));
        let points: Vec<Point> = match track {
            Track::Winding => {
                let at = |x, y| [if y % 2 == 0 { x } else { columns - 1 - x }, y];
                (0..rows).flat_map(|y| (0..columns).map(move |x| at(x, y))).collect()
            }
            Track::Loop => ((0..columns).map(|x| [x, 0]))
                .chain((0..rows).map(|y| [columns - 1, y]))
                .chain((0..columns).rev().map(|x| [x, rows - 1]))
                .chain((0..rows).rev().map(|y| [0, y]))
                .collect(),
        };
        let cells = indexmap::IndexSet::<u16>::from_iter(
            points.into_iter().filter_map(|it| self.cell_at(it)),
        );
        for (ground, cell) in self.cells.iter_mut().zip(0_u16..) {
            ground.take_if(|_| !cells.contains(&cell));
        }
        (self.track, self.is_loop) = (cells.into_iter().collect(), track == Track::Loop);
    }
}

/// Reads one entry of `grids`.
pub(super) struct GridReader<'a> {
    pub all: &'a RulesetKeys,
    pub keys: &'a GridKeys,
    pub node: &'a Node,
    pub settings: &'a Settings,
}

impl GridReader<'_> {
    /// `below` is the grid that it lies over, with the index of its place.
    pub fn read(
        &self,
        below: Option<(usize, &GridRule)>,
        images: &mut Images<'_>,
    ) -> Result<GridRule> {
        let Self { keys, node, settings, .. } = *self;
        let sizes =
            ["size", "map", "extent", "over"].into_iter().filter(|it| node.get(it).is_some());
        if sizes.count() != 1 {
            let problem = node.problem(
                "a grid has either a size, a map, an extent or another grid that it lies over",
            );
            return Err(problem.with_help("write size = [4, 4]"));
        }
        let extent = keys.extent.as_ref();
        let extent =
            extent.map(|it| read_sides(it, node.near("extent"), limits::GRID_SIDE / 2, settings));
        let size = keys
            .size
            .as_ref()
            .map(|it| read_sides(it, node.near("size"), limits::GRID_SIDE, settings));
        let mut grid = match (below, size.transpose()?, extent.transpose()?) {
            (Some((index, below)), ..) => {
                GridRule { over: below.over.or(Some(index)), ..below.clone() }
            }
            (_, Some(size), _) => self.plain(size),
            (.., extent @ Some(sides)) => {
                GridRule { extent, ..self.plain(sides.map(|it| 2 * it - 1)) }
            }
            _ => self.mapped(images)?,
        };
        grid.stack = match keys.stack.as_ref().map(|it| settings.amount(it, node.near("stack"))) {
            None => 1,
            Some(stack) if (1..=limits::STACK).contains(&(stack.clone()? as usize)) => {
                stack? as usize
            }
            Some(_) => {
                let message =
                    format!("a cell holds from 1 to the limit of {} things", limits::STACK);
                return Err(node.near("stack").problem(message));
            }
        };
        if let Some(borders) = &keys.borders {
            grid.borders = read_borders(borders, node.near("borders"))?;
        }
        keys.track.into_iter().for_each(|track| grid.lay_track(track));
        grid.link_cells(keys.diagonals);
        Ok(grid)
    }

    fn plain(&self, [columns, rows]: [u16; 2]) -> GridRule {
        GridRule {
            columns,
            rows,
            tiling: self.keys.tiling,
            over: None,
            stack: 1,
            extent: None,
            track: Vec::new(),
            is_loop: false,
            cells: vec![Some(None); usize::from(columns * rows)],
            adjacent: Vec::new(),
            borders: [None; 4],
        }
    }

    fn mapped(&self, images: &mut Images<'_>) -> Result<GridRule> {
        let (map, sorts) = (self.node.near("map"), self.sorts(images)?);
        let words = read_rows(map, limits::GRID_SIDE as usize)?;
        let size =
            [0, 1].map(|axis| words.iter().map(|it| it.0[axis] as u16 + 1).max().unwrap_or(1));
        let mut grid = self.plain(size);
        grid.cells.fill(None);
        for ([x, y], word, row) in words {
            let sort = match sorts.get(&word) {
                None if word == "o" => None,
                _ => Some(sorts[index_of(&sorts, "sort of cell", &word, row)?].clone()),
            };
            grid.cells[(y * i32::from(size[0]) + x) as usize] = Some(sort);
        }
        Ok(grid)
    }

    fn sorts(&self, images: &mut Images<'_>) -> Result<IndexMap<String, Arc<CellSort>>> {
        let mut sorts = IndexMap::new();
        for (id, keys) in &self.keys.cells {
            let node = self.node.near("cells").near(id);
            let variable = |(name, value): (&String, &Node)| {
                let index = index_of(&self.all.variables, "variable", name, value)?;
                Ok((index, value.to_json()))
            };
            let art = CellArt {
                icon: images.icon(node)?,
                ..CellArt::plain(colour_or(GROUND, keys.colour.as_deref(), node)?)
            };
            let art = match &keys.label {
                Some(label) if art.icon == Icon::None => {
                    CellArt { icon: Icon::Text(label.clone()), ..art }
                }
                label => CellArt { label: label.clone().unwrap_or_default(), ..art },
            };
            let sort = CellSort {
                id: id.clone(),
                name: keys.name.clone().unwrap_or_else(|| title(id)),
                about: keys.about.clone(),
                variables: node.section("variables").map(variable).collect::<Result<_>>()?,
                art,
            };
            sorts.insert(id.clone(), Arc::new(sort));
        }
        Ok(sorts)
    }
}

/// Reads rows of words, in which "." is a gap. Each comes with its cell and the node of its row.
pub(crate) fn read_rows(rows: &Node, most: usize) -> Result<Vec<(Point, String, &Node)>> {
    let mut words = Vec::new();
    let mut lines = Vec::new();
    for row in rows.one_or_more() {
        lines.extend(
            row.decode::<String>()?.trim().split(['/', '\n']).map(|it| (row, it.to_owned())),
        );
    }
    for ((row, line), y) in lines.into_iter().zip(0..) {
        for (word, x) in line.split_whitespace().zip(0..) {
            if x.max(y) as usize >= most {
                return Err(row.problem(format!("this is over the limit of {most} cells a side")));
            }
            words.extend((word != ".").then(|| ([x, y], word.to_owned(), row)));
        }
    }
    let empty = || Problem::new("this has no cells").with_help("write a word for each, row by row");
    if words.is_empty() { Err(empty().at(rows.location())) } else { Ok(words) }
}

fn read_borders(keys: &BorderKeys, node: &Node) -> Result<[Option<Colour>; 4]> {
    let read = |key: &str, value: &Option<Json>| {
        let Some(value) = value else { return Ok(None) };
        let seat = value.as_u64().filter(|seat| (1..=limits::PLAYERS as u64).contains(seat));
        let colour =
            seat.map(|it| seat_colour(it as usize - 1)).or_else(|| value.as_str()?.parse().ok());
        let wrong = || {
            node.near(key)
                .problem("this should be a player's number, or a colour such as \"#7fb95a\"")
        };
        colour.map(Some).ok_or_else(wrong)
    };
    let BorderKeys { top, right, bottom, left } = keys;
    Ok([read("top", top)?, read("right", right)?, read("bottom", bottom)?, read("left", left)?])
}
