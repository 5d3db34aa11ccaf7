//! What patterns are about.

use smallvec::SmallVec;

use super::area::Area;
use crate::geometry::Point;
use crate::language::pattern::{Class, Classes};
use crate::state::{At, ItemId, KindId, Object, PlaceId, Placement, Region, State};

/// A cell, a card of a pile, or a tile, zone, mark or piece of the board, with what is there.
///
/// They sort by place, and then in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Occupant {
    pub(super) place: PlaceId,
    pub(super) y: i16,
    pub(super) x: i16,
    /// For a zone, a mark or a piece: the zone. Otherwise [`Self::WHOLE`].
    pub(super) zone: u8,
    pub(super) class: Class,
    /// For a zone or a mark: its tile. It means nothing for an empty cell.
    pub(super) item: ItemId,
}

pub(super) type Occupants = SmallVec<[Occupant; 16]>;

/// What a part gives a number for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject<'a> {
    Player,
    One(&'a Occupant),
    Many(&'a [Occupant]),
    Region(Region),
}

/// A subject that is kept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Match {
    Player,
    One(Occupant),
    Many(Vec<Occupant>),
    Region(Region),
}

impl Occupant {
    pub(super) const WHOLE: u8 = u8::MAX;

    /// Where a card, cell or zone is, if it is on the table.
    pub fn of(state: &State, object: Object) -> Option<Self> {
        let in_place = |place, point| Area::of(state, place).at(point);
        match object {
            Object::Cell(grid, cell) => {
                in_place(grid, state.layout.cell_position(grid, cell).map(|it| i32::from(it) - 1))
            }
            Object::Zone(tile, zone) => Self::of(state, Object::Item(tile))?.zone_of(state, zone),
            Object::Placement(at) => {
                let first = i32::from(!state.layout.rule(at.place).is_board());
                in_place(at.place, [at.x, at.y].map(|it| i32::from(it) - first))
            }
            Object::Item(item) => match state.item(item).at {
                At::Cell(grid, cell) => {
                    Self::of(state, Object::Cell(grid, cell)).map(|it| it.showing(state, item))
                }
                At::On(bearer) => {
                    Self::of(state, Object::Item(bearer)).map(|it| it.showing(state, item))
                }
                At::Pile(pile) => {
                    in_place(pile, [state.contents(pile).position(|it| it == item)? as i32, 0])
                }
                At::Board(_) => {
                    Some(Self::laid(item, state.item(item).kind, state.placement(item)?))
                }
                At::Zone(tile, zone) => {
                    let class = Classes::kind(state.item(item).kind.into());
                    Some(Self { zone, class, item, ..Self::of(state, Object::Item(tile))? })
                }
                At::Waiting(_) | At::Removed => None,
            },
            _ => None,
        }
    }

    #[inline]
    pub(super) fn laid(item: ItemId, kind: KindId, at: Placement) -> Self {
        let class = Classes::kind(kind.into());
        Self { place: at.place, y: at.y, x: at.x, zone: Self::WHOLE, class, item }
    }

    /// A card that has left the game, of which an effect may still ask what it is.
    pub(super) fn apart(state: &State, item: ItemId) -> Self {
        let class = Classes::kind(state.item(item).kind.into());
        Self { place: 0, y: i16::MIN, x: 0, zone: Self::WHOLE, class, item }
    }

    #[inline]
    pub(super) fn is_apart(self) -> bool {
        self.y == i16::MIN
    }

    /// The same place, for one thing of those that are there.
    fn showing(self, state: &State, item: ItemId) -> Self {
        let it = state.item(item);
        let class = if it.face_up { Classes::kind(it.kind.into()) } else { Classes::FACE_DOWN };
        if item == self.item { self } else { Self { class, item, ..self } }
    }

    /// A zone of the tile that is here.
    pub(super) fn zone_of(self, state: &State, zone: u8) -> Option<Self> {
        let terrain = state.zone(self.item, zone)?.terrain;
        Some(Self { zone, class: state.ruleset().patterns.classes.terrain(terrain), ..self })
    }

    /// The card, zone or empty cell that it is. A free square of the board is none of those.
    pub fn object(self, state: &State) -> Option<Object> {
        let classes = state.ruleset().patterns.classes;
        if self.class == Classes::EMPTY {
            let grid = state.layout.rule(self.place).grid()?;
            Some(Object::Cell(self.place, self.y as u16 * grid.columns + self.x as u16))
        } else if self.class < classes.terrain(0) {
            Some(Object::Item(self.item))
        } else {
            Some(Object::Zone(self.item, self.zone))
        }
    }

    #[inline]
    pub(super) fn point(self) -> Point {
        [self.x.into(), self.y.into()]
    }

    #[inline]
    pub(super) fn is_with(self, other: Self) -> bool {
        (self.x, self.y, self.place) == (other.x, other.y, other.place)
    }

    /// Whether something lies here, face up.
    #[inline]
    pub(super) fn is_shown(self) -> bool {
        self.class > Classes::FACE_DOWN
    }
}

impl<'a> Subject<'a> {
    /// Its own spots. A player and a region have none.
    #[inline]
    pub(super) fn spots(self) -> &'a [Occupant] {
        match self {
            Self::One(spot) => std::slice::from_ref(spot),
            Self::Many(spots) => spots,
            Self::Player | Self::Region(_) => &[],
        }
    }

    /// The class of its first card.
    #[inline]
    pub(super) fn card(self) -> Class {
        self.spots().first().map_or(Classes::EMPTY, |spot| spot.class)
    }

    /// Its region, or its cards, zones and cells.
    pub fn objects(self, state: &State) -> Vec<Object> {
        match self {
            Self::Region(region) => vec![Object::Region(region)],
            _ => self.spots().iter().filter_map(|spot| spot.object(state)).collect(),
        }
    }

    pub fn keep(self) -> Match {
        match self {
            Self::Player => Match::Player,
            Self::One(spot) => Match::One(*spot),
            Self::Many(spots) => Match::Many(spots.to_vec()),
            Self::Region(region) => Match::Region(region),
        }
    }
}

impl Match {
    /// What Lua means by a player, a region, a place, or a card, cell or zone.
    pub fn of(state: &State, object: Object) -> Self {
        match object {
            Object::Game | Object::Player(_) => Self::Player,
            Object::Region(region) => {
                Self::Region(state.region(region.rule, region.tile, region.zone).unwrap_or(region))
            }
            Object::Place(place) => {
                let mut spots = Occupants::new();
                Area::of(state, place).add_all(&mut spots);
                Self::Many(spots.into_vec())
            }
            _ => Occupant::of(state, object).map_or(Self::Many(Vec::new()), Self::One),
        }
    }

    pub fn subject(&self) -> Subject<'_> {
        match self {
            Self::Player => Subject::Player,
            Self::One(spot) => Subject::One(spot),
            Self::Many(spots) => Subject::Many(spots),
            Self::Region(region) => Subject::Region(*region),
        }
    }
}
