use indexmap::IndexMap;

use super::appearance::{Images, colour_or, design};
use super::node::Node;
use super::schema::{Facing, GridKeys, PileKeys, PileStyle, RulesetKeys};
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
    pub form: Form,
    /// The shape of its empty places, where the ruleset gives one.
    pub shape: Option<Shape>,
    /// The size of the cards that start in it, where the ruleset gives one.
    pub size: Option<CardSize>,
    /// Its entry in the TOML.
    pub node: Node,
}

#[derive(Debug)]
pub(crate) enum Form {
    Pile(PileRule),
    Grid(GridRule),
    Board,
}

#[derive(Debug)]
pub(crate) struct PileRule {
    pub face: Facing,
    pub style: PileStyle,
    pub slots: u32,
    pub scale: f32,
    pub back_colour: Colour,
    pub back_icon: Icon,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GridRule {
    pub columns: u16,
    pub rows: u16,
    /// The place on whose cells this one's are drawn.
    pub over: Option<usize>,
    /// Whether cells that share only a corner are neighbours.
    pub diagonals: bool,
}

impl PlaceRule {
    pub fn pile(&self) -> Option<&PileRule> {
        match &self.form {
            Form::Pile(pile) => Some(pile),
            _ => None,
        }
    }

    pub fn grid(&self) -> Option<&GridRule> {
        match &self.form {
            Form::Grid(grid) => Some(grid),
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
    if let Some(board) = &keys.board {
        let name = board.name.clone().unwrap_or_else(|| title("board"));
        let (shape, node) = (Some(Shape::Square), tree.near("board").clone());
        let board =
            PlaceRule { name, per_player: false, form: Form::Board, shape, size: None, node };
        places.insert("board".to_owned(), board);
    }
    for (id, pile) in &keys.piles {
        let node = tree.near("piles").near(id);
        insert(&mut places, id, read_pile(id, pile, node, settings, images)?)?;
    }
    for (id, grid) in &keys.grids {
        let grid = read_grid(id, grid, tree.near("grids").near(id), settings, &places)?;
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
        style: keys.show,
        slots: slots.transpose()?.unwrap_or(4).clamp(1, limits::GRID_SIDE),
        scale,
        back_colour: colour_or(BACK_COLOUR, keys.colour.as_deref(), node)?,
        back_icon: images.icon(node)?,
    };
    Ok(PlaceRule {
        name: keys.name.clone().unwrap_or_else(|| title(id)),
        per_player: keys.per_player,
        form: Form::Pile(pile),
        size: node.get("size").map(design::size).transpose()?,
        shape: keys.shape.map(Shape::from),
        node: node.clone(),
    })
}

fn read_grid(
    id: &str,
    keys: &GridKeys,
    node: &Node,
    settings: &Settings,
    earlier: &IndexMap<String, PlaceRule>,
) -> Result<PlaceRule> {
    let grid = match (&keys.size, &keys.over) {
        (Some([columns, rows]), None) => {
            let side = |amount| match settings.amount(amount, node.near("size"))? {
                cells @ 1..=limits::GRID_SIDE => Ok(cells as u16),
                _ => Err(node.near("size").problem(format!(
                    "a grid's side is from 1 to the limit of {} cells",
                    limits::GRID_SIDE
                ))),
            };
            GridRule {
                columns: side(columns)?,
                rows: side(rows)?,
                over: None,
                diagonals: keys.diagonals,
            }
        }
        (None, Some(below)) => {
            let over = index_of(earlier, "grid", below, node.near("over"))?;
            let fits = earlier[over].grid().filter(|_| earlier[over].per_player == keys.per_player);
            let misfit =
                || node.near("over").problem("this must be a grid with the same per_player");
            let below = fits.ok_or_else(misfit)?;
            GridRule { over: below.over.or(Some(over)), diagonals: keys.diagonals, ..*below }
        }
        _ => {
            let problem =
                node.problem("a grid has either a size or another grid that it lies over");
            return Err(problem.with_help("write size = [4, 4]"));
        }
    };
    Ok(PlaceRule {
        name: keys.name.clone().unwrap_or_else(|| title(id)),
        per_player: keys.per_player,
        form: Form::Grid(grid),
        size: None,
        shape: keys.shape.map(Shape::from),
        node: node.clone(),
    })
}
