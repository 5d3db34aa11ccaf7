use super::{Object, Placement, State, Stream};
use crate::Result;

impl State {
    /// Lays every tile of a pile at random, running no rule, and counts the regions that it closes.
    ///
    /// This is the benchmark's measure of what the board costs by itself.
    #[doc(hidden)]
    pub fn lay_pile_without_rules(&mut self, pile: &str, seed: u64) -> Result<usize> {
        let layout = self.layout.clone();
        let Some(pile) = layout.place_ids().find(|&place| layout.place_id(place) == pile) else {
            return Ok(0);
        };
        let Some(&board) = layout.boards.first() else { return Ok(0) };
        let (mut stream, mut closed) = (Stream::new(seed, ""), 0);
        let mut placements: Vec<Placement> = Vec::new();
        while let Some(item) = self.pick(pile, None)? {
            let tile = layout.kind(self.item(item).kind).tile.as_ref();
            placements.clear();
            tile.into_iter().for_each(|tile| {
                self.board.visit_placements(board, tile, |at| placements.push(at));
            });
            if placements.is_empty() {
                self.remove(item);
                continue;
            }
            self.move_item(item, Object::Placement(placements[stream.below(placements.len())]))?;
            let zones = 0..tile.map_or(0, |tile| tile.zones.len() as u8);
            let regions = zones.flat_map(|zone| self.regions_of(item, zone));
            closed += regions.filter(|&region| self.open_ports(region) == 0).count();
        }
        Ok(closed)
    }
}
