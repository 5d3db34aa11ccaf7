use crate::state::{Object, Place, State};

/// A sort of object, as Lua sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ObjectClass {
    Game,
    Player,
    Pile,
    Grid,
    Board,
    Cell,
    Card,
    Zone,
    Region,
    Placement,
}

impl ObjectClass {
    pub const ALL: [Self; 10] = [
        Self::Game,
        Self::Player,
        Self::Pile,
        Self::Grid,
        Self::Board,
        Self::Cell,
        Self::Card,
        Self::Zone,
        Self::Region,
        Self::Placement,
    ];

    #[inline]
    pub(in crate::script) fn of(state: &State, object: Object) -> Self {
        match object {
            Object::Game => Self::Game,
            Object::Player(_) => Self::Player,
            Object::Place(place) => match state.places[usize::from(place)] {
                Place::Pile(_) => Self::Pile,
                Place::Grid(_) => Self::Grid,
                Place::Board => Self::Board,
            },
            Object::Cell(..) => Self::Cell,
            Object::Item(_) => Self::Card,
            Object::Zone(..) => Self::Zone,
            Object::Region(_) => Self::Region,
            Object::Placement(_) => Self::Placement,
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}")
    }
}
