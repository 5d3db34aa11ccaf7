//! Works out the ruleset's `arrangement` from a place that a designer has dragged.

use super::Rect;
use super::packing::Arrangement;
use crate::state::Layout;

/// A pile or grid, as a designer can drag it.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaceFrame {
    /// What the ruleset calls it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// Where it is on the table.
    pub rect: Rect,
    /// Whose it is. It can go only beside the other places of that owner.
    pub owner: Option<usize>,
    /// The top of its row.
    row: f32,
}

/// Where a place would go if it were let go.
#[derive(Clone, Debug, PartialEq)]
pub struct Rearrangement {
    /// The gap that it would go into.
    pub gap: Rect,
    /// The new value of the ruleset's `arrangement`.
    pub rows: Vec<Vec<String>>,
}

impl PlaceFrame {
    pub(super) fn all(layout: &Layout, arrangement: &Arrangement) -> Vec<Self> {
        let frames = arrangement.areas.iter().map(|area| Self {
            id: layout.place_id(area.place).to_owned(),
            name: layout.rule(area.place).name.clone(),
            rect: area.rect,
            owner: layout
                .owner(area.place)
                .filter(|_| !arrangement.panels.is_empty())
                .map(usize::from),
            row: area.top,
        });
        frames.collect()
    }

    /// Puts it on the side of another of `all` that is nearest to a point.
    pub fn dragged_to(&self, all: &[Self], [x, y]: [f32; 2]) -> Option<Rearrangement> {
        const GAP: f32 = 6.0;
        let others = all.iter().filter(|it| it.owner == self.owner && it.id != self.id);
        let sides = others.flat_map(|other| {
            let Rect { x: left, y: top, width, height } = other.rect;
            let gaps = [
                Rect::new([left - 2.0 * GAP, top], [GAP, height]),
                Rect::new([left + width + GAP, top], [GAP, height]),
                Rect::new([left, other.row - GAP], [width, GAP]),
                Rect::new([left, top + height + GAP], [width, GAP]),
            ];
            gaps.into_iter().enumerate().map(move |(side, gap)| (other, side, gap))
        });
        let distance = |it: &Rect| {
            (x - x.clamp(it.x, it.x + it.width)).hypot(y - y.clamp(it.y, it.y + it.height))
        };
        let (other, side, gap) = sides.min_by(|a, b| distance(&a.2).total_cmp(&distance(&b.2)))?;

        let seat = self.owner.or_else(|| all.iter().find_map(|it| it.owner));
        let mut shown =
            Vec::from_iter(all.iter().filter(|it| it.owner.is_none() || it.owner == seat));
        shown.retain(|it| it.id != self.id);
        shown.sort_by_key(|it| it.owner);
        let rows = shown.chunk_by(|a, b| (a.owner, a.row) == (b.owner, b.row));
        let mut rows =
            Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().map(|it| it.id.clone()))));
        let row = rows.iter().position(|row| row.contains(&other.id))?;
        let column = rows[row].iter().position(|id| *id == other.id)?;
        match side {
            0 | 1 => rows[row].insert(column + side, self.id.clone()),
            _ => rows.insert(row + side - 2, vec![self.id.clone()]),
        }
        Some(Rearrangement { gap, rows })
    }
}
