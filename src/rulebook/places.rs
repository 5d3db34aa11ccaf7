//! Says which piles and grids a game has.

use super::block::{Block, Run};
use crate::language::words::Noun;
use crate::ruleset::{Facing, PileStyle, PlaceForm, PlaceRule, Ruleset, title};
use crate::words::count;

/// An item for each that lies on the table, and one for each family.
pub(super) fn place_blocks(ruleset: &Ruleset) -> Vec<Block> {
    let mut items = indexmap::IndexMap::new();
    for place in ruleset.places.values() {
        let family = place.pile().and_then(|pile| pile.family.as_deref());
        if place.pile().is_none_or(|pile| pile.style != PileStyle::Hidden) {
            let name = family.map_or_else(|| place.name.clone(), title);
            items.entry(name).or_insert_with(|| about(ruleset, place));
        }
    }
    let item = |(name, about)| Block::item(vec![Run::bold(format!("{name}. ")), Run::plain(about)]);
    items.into_iter().filter(|(name, _)| !name.is_empty()).map(item).collect()
}

fn about(ruleset: &Ruleset, place: &PlaceRule) -> String {
    let whose = if place.per_player { "Each player has" } else { "The players share" };
    let pile = match &place.form {
        PlaceForm::Pile(pile) => pile,
        PlaceForm::Board { .. } => return format!("{whose} one, which grows as tiles are laid."),
        PlaceForm::Grid(grid) => {
            let (most, [columns, rows]) = match grid.extent {
                Some(extent) => ("at most ", extent),
                None => ("", [grid.columns, grid.rows]),
            };
            let [columns, rows] = [count(columns, "column"), count(rows, "row")];
            return format!("{whose} one, of {most}{columns} and {rows}.");
        }
    };
    let number = if pile.family.is_some() { "several" } else { "one" };
    let face = match pile.face {
        Facing::Up => "face up",
        Facing::Down => "shuffled and face down",
        Facing::Owner => "hidden from the others",
    };
    let remade = pile.remade_from.map(|(from, leaving)| {
        let from = Noun::new(&ruleset.places[from].name, None).one;
        let but = (leaving > 0).then(|| format!(", but for {} on top,", count(leaving, "card")));
        format!(" When it runs out, the {from}{} is shuffled into it.", but.unwrap_or_default())
    });
    format!("{whose} {number}, {face}.{}", remade.unwrap_or_default())
}
