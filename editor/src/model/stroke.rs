use tilewright::Result;
use tilewright::edit::TileDraft;

/// One click in the tile painter. Sides, ports and zones are numbered as in a [`TileDraft`].
#[derive(Clone, Debug)]
pub enum Stroke {
    /// Gives a side this terrain.
    Side(usize, String),
    /// Gives one port this terrain.
    Port(usize, String),
    /// Joins two zones.
    Join(usize, usize),
    /// Splits a zone.
    Split(usize),
    /// Adds a pool of this terrain.
    AddPool(String),
    /// Removes a pool.
    RemovePool(usize),
    /// Puts a mark into a zone.
    AddMark(usize, String),
    /// Takes one out.
    RemoveMark(usize, String),
}

impl Stroke {
    pub(super) fn apply(&self, draft: &mut TileDraft) -> Result<()> {
        match self {
            Self::Side(side, terrain) => draft.set_side(*side, terrain)?,
            Self::Port(port, terrain) => draft.set_port(*port, terrain)?,
            Self::Join(first, second) => draft.join(*first, *second),
            Self::Split(zone) => draft.split(*zone),
            Self::AddPool(terrain) => draft.add_pool(terrain)?,
            Self::RemovePool(pool) => draft.remove_pool(*pool),
            Self::AddMark(zone, mark) => draft.add_mark(*zone, mark)?,
            Self::RemoveMark(zone, mark) => draft.remove_mark(*zone, mark),
        }
        Ok(())
    }
}
