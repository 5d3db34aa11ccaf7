use indexmap::IndexMap;

use super::appearance::{Images, colour_or, design};
use super::grid::{GridReader, GridRule};
use super::node::Node;
use super::piles::{self, Member};
use super::schema::{Amount, BoardKeys, Facing, PileKeys, PileRole, PileStyle, RulesetKeys};
use super::settings::Settings;
use super::{index_of, title};
use crate::art::{CardSize, Colour, Icon, Shape};
use crate::{Problem, Result, limits};

const BACK_COLOUR: Colour = Colour([0x3d, 0x4f, 0x7c]);

/// A pile, grid or board, as declared. One that is `per_player` exists once for each seat.
#[derive(Debug)]
pub(crate) struct PlaceRule {
    pub name: String,
    pub per_player: bool,
    pub form: PlaceForm,
    /// The shape of its empty places, where the ruleset gives one.
    pub shape: Option<Shape>,
    /// The size of the cards that start in it, where the ruleset gives one.
    pub size: Option<CardSize>,
    /// Its entry in the TOML.
    pub node: Node,
}

#[derive(Debug)]
pub(crate) enum PlaceForm {
    Pile(PileRule),
    Grid(GridRule),
    /// With the most columns and rows that its tiles may span.
    Board {
        extent: Option<[u16; 2]>,
    },
}

#[derive(Debug)]
pub(crate) struct PileRule {
    pub face: Facing,
    pub role: PileRole,
    pub style: PileStyle,
    pub slots: u32,
    pub scale: f32,
    pub back_colour: Colour,
    pub back_icon: Icon,
    /// The index of the pile that it is remade from, and how many cards stay there.
    pub remade_from: Option<(usize, usize)>,
    /// For each kind, where its cards go in the order that it keeps. Empty if it keeps none.
    pub ranks: Vec<usize>,
    /// The id of its family, if it has one.
    pub family: Option<String>,
    /// The fewest players with whom it is in the game.
    pub fewest_players: usize,
}

impl PlaceRule {
    pub fn pile(&self) -> Option<&PileRule> {
        match &self.form {
            PlaceForm::Pile(pile) => Some(pile),
            _ => None,
        }
    }

    pub fn is_board(&self) -> bool {
        matches!(self.form, PlaceForm::Board { .. })
    }

    /// The most columns and rows that what lies on it may span.
    pub fn extent(&self) -> Option<[u16; 2]> {
        match &self.form {
            PlaceForm::Pile(_) => None,
            PlaceForm::Grid(grid) => grid.extent,
            PlaceForm::Board { extent } => *extent,
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<&GridRule> {
        match &self.form {
            PlaceForm::Grid(grid) => Some(grid),
            _ => None,
        }
    }
}

pub(super) fn read(
    keys: &RulesetKeys,
    tree: &Node,
    settings: &Settings,
    images: &mut Images<'_>,
) -> Result<IndexMap<String, PlaceRule>> {
    let mut places = IndexMap::new();
    let named = keys.boards.iter().map(|(id, it)| (id.as_str(), it, tree.near("boards").near(id)));
    for (id, board, node) in
        keys.board.iter().map(|it| ("board", it, tree.near("board"))).chain(named)
    {
        if board.tiling != keys.tiling() {
            return Err(node.near("tiling").problem("all boards must have the same tiling"));
        }
        insert(&mut places, id, read_board(id, board, node, settings)?)?;
    }
    let mut room = limits::FAMILY_PILES;
    for (id, pile) in &keys.piles {
        let node = tree.near("piles").near(id);
        let Some(family) = &pile.family else {
            insert(&mut places, id, read_pile(id, pile, node, settings, images)?)?;
            continue;
        };
        for Member { suffix, name, fewest_players } in
            piles::members(id, family, keys, node, settings, room)?
        {
            room -= 1;
            let mut member = read_pile(id, pile, node, settings, images)?;
            member.name = name.unwrap_or_else(|| format!("{} {suffix}", member.name));
            if let PlaceForm::Pile(pile) = &mut member.form {
                (pile.family, pile.fewest_players) = (Some(id.clone()), fewest_players);
            }
            insert(&mut places, &format!("{id}-{suffix}"), member)?;
        }
    }
    for (id, grid) in &keys.grids {
        let reader =
            GridReader { all: keys, keys: grid, node: tree.near("grids").near(id), settings };
        let grid = read_grid(id, &reader, &places, images)?;
        insert(&mut places, id, grid)?;
    }
    Ok(places)
}

fn insert(places: &mut IndexMap<String, PlaceRule>, id: &str, place: PlaceRule) -> Result<()> {
    let location = place.node.key_location();
    match places.insert(id.to_owned(), place) {
        None => Ok(()),
        Some(first) => Err(Problem::new(format!("two places are called \"{id}\""))
            .with_help(format!("the other is at {}", first.node.key_location()))
            .at(location)),
    }
}

fn read_pile(
    id: &str,
    keys: &PileKeys,
    node: &Node,
    settings: &Settings,
    images: &mut Images<'_>,
) -> Result<PlaceRule> {
    for (key, needs_owner) in
        [("face", keys.face == Facing::Owner), ("show", keys.show == PileStyle::Tally)]
    {
        if needs_owner && !keys.per_player {
            let problem = node.near(key).problem("this needs a pile that belongs to a player");
            return Err(problem.with_help("add per_player = true"));
        }
    }
    let scale = keys.scale.unwrap_or(1.0);
    if !(0.2..=3.0).contains(&scale) {
        return Err(node.near("scale").problem("a scale is from 0.2 to 3"));
    }
    let slots = keys.slots.as_ref().map(|slots| settings.amount(slots, node.near("slots")));
    let pile = PileRule {
        face: keys.face,
        role: keys.role.unwrap_or(match id {
            _ if id == "hand" || keys.face == Facing::Owner => PileRole::Hand,
            "discard" | "discards" => PileRole::Discard,
            _ => PileRole::Other,
        }),
        style: keys.show,
        slots: slots.transpose()?.unwrap_or(4).clamp(1, limits::GRID_SIDE),
        scale,
        back_colour: colour_or(BACK_COLOUR, keys.colour.as_deref(), node)?,
        back_icon: images.icon(node)?,
        remade_from: None,
        ranks: Vec::new(),
        family: None,
        fewest_players: 0,
    };
    Ok(PlaceRule {
        name: keys.name.clone().unwrap_or_else(|| title(id)),
        per_player: keys.per_player,
        form: PlaceForm::Pile(pile),
        size: node.get("size").map(design::size).transpose()?,
        shape: keys.shape.map(Shape::from),
        node: node.clone(),
    })
}

impl RulesetKeys {
    /// The shape of its tiles.
    pub(super) fn tiling(&self) -> crate::geometry::Tiling {
        self.board.iter().chain(self.boards.values()).next().map(|it| it.tiling).unwrap_or_default()
    }
}

/// Reads a number of columns and of rows.
pub(super) fn read_sides(
    sides: &[Amount; 2],
    node: &Node,
    most: u32,
    settings: &Settings,
) -> Result<[u16; 2]> {
    let side = |amount| match settings.amount(amount, node)? {
        cells if (1..=most).contains(&cells) => Ok(cells as u16),
        _ => Err(node.problem(format!("a grid's side is from 1 to the limit of {most} cells"))),
    };
    Ok([side(&sides[0])?, side(&sides[1])?])
}

fn read_board(id: &str, keys: &BoardKeys, node: &Node, settings: &Settings) -> Result<PlaceRule> {
    let extent = keys.extent.as_ref();
    let extent = extent.map(|it| read_sides(it, node.near("extent"), limits::GRID_SIDE, settings));
    Ok(PlaceRule {
        name: keys.name.clone().unwrap_or_else(|| title(id)),
        per_player: keys.per_player,
        form: PlaceForm::Board { extent: extent.transpose()? },
        size: None,
        shape: Some(Shape::Square),
        node: node.clone(),
    })
}

fn read_grid(
    id: &str,
    reader: &GridReader<'_>,
    earlier: &IndexMap<String, PlaceRule>,
    images: &mut Images<'_>,
) -> Result<PlaceRule> {
    let GridReader { keys, node, .. } = *reader;
    let below = keys.over.as_ref().map(|below| {
        let over = index_of(earlier, "grid", below, node.near("over"))?;
        let fits = earlier[over].grid().filter(|_| earlier[over].per_player == keys.per_player);
        let misfit = || node.near("over").problem("this must be a grid with the same per_player");
        fits.map(|below| (over, below)).ok_or_else(misfit)
    });
    Ok(PlaceRule {
        name: keys.name.clone().unwrap_or_else(|| title(id)),
        per_player: keys.per_player,
        form: PlaceForm::Grid(reader.read(below.transpose()?, images)?),
        size: None,
        shape: keys.shape.map(Shape::from),
        node: node.clone(),
    })
}
