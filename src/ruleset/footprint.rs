//! The cells that a domino or any larger card covers, in each way that it can lie.

use indexmap::IndexMap;

use super::grid::read_rows;
use super::index_of;
use super::node::Node;
use crate::geometry::{Point, Tiling};
use crate::{Result, limits};

#[derive(Debug)]
pub(crate) struct Footprint {
    pub tiling: Tiling,
    /// For each cell as written, the index of the kind that it shows.
    pub kinds: Vec<usize>,
    /// For each way to turn and flip it, where those cells lie, seen from the first.
    pub cells: Vec<Vec<Point>>,
    /// The ways that look different from every earlier one.
    pub distinct: Vec<u8>,
}

impl Footprint {
    /// Reads the key `covers` of the kind with the index `own`, which an "o" stands for.
    ///
    /// So does a kind that has been taken out, whose cells stay as bare parts of the card.
    pub(super) fn read<T>(
        rows: &Node,
        own: usize,
        known: &IndexMap<String, T>,
        changes: &[super::Change],
        tiling: Tiling,
        flips: bool,
    ) -> Result<Self> {
        let words = read_rows(rows, limits::FOOTPRINT_SIDE)?;
        let kind = |(_, word, row): &(Point, String, &Node)| match word.as_str() {
            "o" if !known.contains_key("o") => Ok(own),
            id if !known.contains_key(id) && changes.iter().any(|it| it.removes_component(id)) => {
                Ok(own)
            }
            id => index_of(known, "card", id, row),
        };
        let kinds = words.iter().map(kind).collect::<Result<Vec<_>>>()?;
        let from = |[x, y]: Point, [dx, dy]: Point| [x - dx, y - dy];
        let lying =
            |way| words.iter().map(|it| tiling.turned(from(it.0, words[0].0), way)).collect();
        let cells: Vec<Vec<Point>> = (0..tiling.turns() << u8::from(flips)).map(lying).collect();
        let look = |way: u8| {
            let mut look = Vec::from_iter(cells[usize::from(way)].iter().copied().zip(&kinds));
            look.sort_unstable();
            Vec::from_iter(look.iter().map(|&(cell, kind)| (from(cell, look[0].0), kind)))
        };
        let is_new = |&way: &u8| (0..way).all(|earlier| look(earlier) != look(way));
        let distinct = (0..cells.len() as u8).filter(is_new).collect();
        Ok(Self { tiling, kinds, cells, distinct })
    }
}
