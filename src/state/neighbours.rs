use super::{ItemId, KindId, PlaceId, State};

impl State {
    /// Calls `visit` once for each face-up item on a cell that shares an edge with `cell`.
    ///
    /// Face-up items of the kind `through` are links: all that touches a chain of them counts too.
    pub(crate) fn visit_neighbours(
        &self,
        grid: PlaceId,
        cell: u16,
        through: Option<KindId>,
        mut visit: impl FnMut(ItemId),
    ) {
        let cells = self.cells(grid);
        let columns = self.layout.rule(grid).grid().map_or(1, |grid| usize::from(grid.columns));
        let start = usize::from(cell);
        // Without a link no cell can be reached twice, so the usual case allocates nothing.
        let (mut links, mut seen) = (Vec::new(), Vec::new());
        let mut from = Some(start);
        while let Some(at) = from {
            for next in adjacent(at, columns, cells.len()) {
                let Some(item) = cells[next].filter(|&item| self.item(item).face_up) else {
                    continue;
                };
                if at != start {
                    let beside_start =
                        adjacent(start, columns, cells.len()).any(|cell| cell == next);
                    if next == start || beside_start || seen.contains(&next) {
                        continue;
                    }
                    seen.push(next);
                }
                visit(item);
                if Some(self.item(item).kind) == through {
                    links.push(next);
                }
            }
            from = links.pop();
        }
    }
}

/// The cells above, left of, right of and below a cell.
fn adjacent(cell: usize, columns: usize, count: usize) -> impl Iterator<Item = usize> {
    let column = cell % columns;
    let left = (column > 0).then(|| cell - 1);
    let right = (column + 1 < columns).then_some(cell + 1);
    let below = Some(cell + columns).filter(|&below| below < count);
    [cell.checked_sub(columns), left, right, below].into_iter().flatten()
}
