//! Several boards, hexagonal tiles, and tiles that move or leave.

use proptest::prelude::*;
use tilewright::art::Face;
use tilewright::edit::TileDraft;
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::view::{Scene, zone_shapes};

use crate::play::look;
use crate::sandpit::{after, refusal, totals};
use crate::support::damage::seeded;

const LAND: &str = r##"
piles.supply = { per_player = true }
pieces.small = { pile = "supply", count = 2 }
pieces.big = { pile = "supply", weight = 3, counts_as = "small" }
terrains = { grass = { colour = "#b5d273" } }
marks.sheep = { icon = "🐑" }
regions.field = { terrains = ["grass"], held_by = "small" }
tiles.plain.zones = [{ terrain = "grass", ports = "N E S W", marks = { sheep = 1 } }]
scoring.fields = { each = "region", of = "field", points = { count = "sheep" } }
boards.land = {}
boards.own = { per_player = true, extent = [2, 1] }
"##;

const ROW: &str =
    "local function lay(board, x) return game:create('plain', board:placement(x, 0, 0)) end
    local a, b, c = lay(game.land, 0), lay(game.land, 1), lay(game.land, 2)
    one.supply:find('small'):move(a.zones[1]) one.supply:find('small'):move(b.zones[1])\n";

#[test]
fn a_players_own_board_is_apart_from_the_others_and_scores_for_them() {
    let game = after(LAND, &format!("{ROW} lay(two.own, 0) lay(two.own, 1)"));
    assert_eq!(totals(&game), [3, 2]);
    let counts = "game.land.count, player.own.count, player.next.own.count, #player.next.own:regions('field')";
    assert_eq!(look(&game, counts), "3  0  2  1");
    let ways =
        "#player.own:placements(game.land.last), #player.next.own:placements(game.land.last)";
    assert_eq!(look(&game, ways), "4  0");
    assert!(
        refusal(LAND, &format!("{ROW} lay(two.own, 0) lay(two.own, 2)")).contains("extent of 2")
    );
}

#[test]
fn a_tile_that_leaves_splits_its_region_and_sends_its_pieces_home() {
    let game = after(LAND, &format!("{ROW} b:remove()"));
    assert_eq!(
        look(&game, "#game.land:regions('field'), player.supply.count, game.land.last.x"),
        "2  2  2"
    );
    assert_eq!(totals(&game), [1, 0]);
}

#[test]
fn a_tile_that_moves_keeps_its_pieces_and_marks() {
    let game = after(
        LAND,
        &format!("{ROW} b.zones[1]:add('sheep', 4) b:move(game.land:placement(3, 0, 1))"),
    );
    assert_eq!(
        look(&game, "#game.land:regions('field'), #game.land:pieces(), game.land:tile(1, 0)"),
        "2  2  nil"
    );
    assert_eq!(totals(&game), [7, 0]);
    let board = Scene::new(&game, None, 1.6).unwrap().board.unwrap();
    let Some(Face::Tile(moved)) = board.sprites[2].face.as_deref() else { panic!("no tile") };
    assert_eq!(moved.zones[0].marks[0].1, 5);
}

#[test]
fn a_piece_counts_by_its_weight_and_as_the_piece_that_it_stands_for() {
    let game = after(LAND, &format!("{ROW} two.supply:find('big'):move(c.zones[1])"));
    assert_eq!(totals(&game), [0, 3]);
    assert_eq!(
        look(&game, "game.land:regions('field')[1]:majority('small'), #game.land:pieces('small')"),
        "{Player 2}  3"
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_painted_hexagon_shows_each_side_as_the_zone_that_has_it(sides in prop::array::uniform6(0..3_usize), turns in 0..6_u8) {
        let ruleset = Ruleset::load(&Recipe::find("waymarks").unwrap()).unwrap();
        let mut draft = TileDraft::new(ruleset).unwrap();
        for (side, terrain) in sides.into_iter().enumerate() {
            draft.set_side(side, ["moor", "wood", "beck"][terrain]).unwrap();
        }
        let (tiling, shape) = (draft.tiling(), zone_shapes(&draft.picture().turned(turns)).unwrap());
        for (side, terrain) in sides.into_iter().enumerate() {
            let way = tiling.offset(&tiling.sides()[(side + usize::from(turns)) % 6]);
            let point = [0, 1].map(|axis| tiling.cell_size()[axis] / 2.0 + way[axis] * 0.47);
            let zone = &draft.zones()[shape.zone_at(point).unwrap()];
            prop_assert_eq!(&zone.terrain, ["moor", "wood", "beck"][terrain]);
        }
        prop_assert_eq!(shape.zone_at([2.0, 2.0]), None);
    }
}
