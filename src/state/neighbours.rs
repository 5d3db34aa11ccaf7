use smallvec::SmallVec;

use super::{ItemId, KindId, PlaceId, State};

impl State {
    /// Calls `visit` once for each face-up item on a cell beside `cell`.
    ///
    /// Face-up items of the kind `through` are links: all that touches a chain of them counts too.
    #[inline]
    pub(crate) fn visit_neighbours(
        &self,
        grid: PlaceId,
        cell: u16,
        through: Option<KindId>,
        mut visit: impl FnMut(ItemId),
    ) {
        let (cells, adjacent) = (self.cells(grid), self.layout.adjacent(grid));
        let shown = |cell: u16| cells[usize::from(cell)].filter(|&item| self.item(item).face_up);
        let is_link = |item: ItemId| Some(self.item(item).kind) == through;
        let beside = &adjacent[usize::from(cell)];
        let mut links = SmallVec::<[u16; 8]>::new();
        for &next in beside {
            let Some(item) = shown(next) else { continue };
            visit(item);
            if is_link(item) {
                links.push(next);
            }
        }
        if links.is_empty() {
            return;
        }
        let mut seen = SmallVec::<[u16; 16]>::new();
        while let Some(link) = links.pop() {
            for &next in &adjacent[usize::from(link)] {
                let is_new =
                    |_: &ItemId| next != cell && !beside.contains(&next) && !seen.contains(&next);
                let Some(item) = shown(next).filter(is_new) else { continue };
                seen.push(next);
                visit(item);
                if is_link(item) {
                    links.push(next);
                }
            }
        }
    }

    /// The most neighbours of the kind `other` that a face-up item of `kind` has, if there is one.
    pub(crate) fn most_neighbours(
        &self,
        grid: PlaceId,
        kind: KindId,
        other: KindId,
        through: Option<KindId>,
    ) -> Option<usize> {
        let is_of = |item: ItemId, kind| self.item(item).kind == kind;
        let cells = self.cells(grid).iter().enumerate();
        let starts = cells
            .filter(|(_, item)| item.is_some_and(|it| is_of(it, kind) && self.item(it).face_up));
        let count = |(cell, _)| {
            let mut count = 0;
            self.visit_neighbours(grid, cell as u16, through, |item| {
                count += usize::from(is_of(item, other));
            });
            count
        };
        starts.map(count).max()
    }
}
