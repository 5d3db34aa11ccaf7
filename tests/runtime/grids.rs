//! Grids of any outline, tracks, stacks, and cards that cover several cells.

use crate::play::look;
use crate::sandpit::{after, refusal, start, totals};

const ISLAND: &str = r##"
cards.a = {}
variables.bonus = { on = "cells", default = 1 }
[grids.island]
tiling = "hexagons"
map = ". o sea / o hill o / o o ."
cells.sea = { colour = "#6cbde8" }
cells.hill = { label = "×2", variables = { bonus = 2 } }
"##;

#[test]
fn a_map_of_hexagons_has_its_own_cells_and_neighbours() {
    let game = after(ISLAND, "");
    let cells = "#game.island.cells, game.island:cell(1, 1), game.island.cells[3].index, game.island.middle.sort";
    assert_eq!(look(&game, cells), "7  nil  3  hill");
    assert_eq!(
        look(&game, "#game.island.middle:touching(), #game.island:cell(3, 1):touching()"),
        "6  3"
    );
    assert!(refusal(&ISLAND.replace("o hill", "o hil"), "").contains("did you mean \"hill\""));
}

#[test]
fn patterns_follow_the_three_directions_of_hexagons_and_the_variables_of_cells() {
    let fill = "for _, cell in ipairs(game.island.cells) do game:create('a', cell) end";
    let total =
        |rule: &str| totals(&after(&format!("scoring.rule = {{ {rule} }}\n{ISLAND}"), fill))[0];
    assert_eq!(total("each = 'line', size = 3"), 3);
    assert_eq!(total("each = 'pair'"), 12);
    assert_eq!(total("each = 'shape', shape = ['a a', 'a .']"), 6);
    assert_eq!(total("each = 'a', where = 'on the edge'"), 6);
    assert_eq!(total("each = 'a', points = { variable = 'bonus' }"), 8);
}

#[test]
fn a_track_numbers_its_cells_and_a_loop_goes_round() {
    let toml = "pieces.pawn = {}
        grids.road = { size = [3, 2], track = 'winding', stack = 2 }
        grids.ring = { size = [3, 3], track = 'loop' }";
    let game = after(
        toml,
        "game:create('pawn', game.road:space(2)) game:create('pawn', game.road:space(2))",
    );
    assert_eq!(look(&game, "game.road:cell(3, 2).step, game.road:space(2):ahead(9).step"), "4  6");
    assert_eq!(look(&game, "#game.ring.cells, game.ring:space(2):ahead(-3).step"), "8  7");
    assert_eq!(look(&game, "#game.road:space(1):touching(), game.road.count"), "1  2");
    let crowd = "for _ = 1, 3 do game:create('pawn', game.road:space(1)) end";
    assert!(refusal(toml, crowd).contains("that cell is taken"));
}

#[test]
fn a_stack_shows_its_top_and_gives_up_any_of_its_things() {
    let toml = "cards = { a = {}, b = {}, c = {} }\ngrids.field = { size = [2, 1], stack = 3 }
        scoring.height = { each = 'card', points = 'its level' }";
    let pile = "local cell = game.field.cells[1]
        local a, b, c = game:create('a', cell), game:create('b', cell), game:create('c', cell)\n";
    let seen = |code: &str| {
        let game = after(toml, &format!("{pile}{code}"));
        (look(&game, "game.field.cells[1].card, game.field:cards()"), totals(&game)[0])
    };
    assert_eq!(seen(""), ("C  {A, B, C}".to_owned(), 3));
    assert_eq!(seen("c:remove()"), ("B  {A, B}".to_owned(), 2));
    assert_eq!(seen("a:move(game.field.cells[2])"), ("C  {B, C, A}".to_owned(), 3));
    assert_eq!(seen("a:move(cell)"), ("A  {B, C, A}".to_owned(), 3));
}

const SHAPES: &str = "piles.hand = {}
    grids.quilt = { size = [3, 3] }
    cards.red = {}
    cards.blue = {}
    cards.bar = { covers = 'o o' }
    cards.domino = { covers = 'red blue' }
    cards.hook = { covers = 'o . / o . / o o', flips = true }
    scoring.reds = { each = 'red', points = 'its row' }";

#[test]
fn a_shape_is_offered_once_in_each_way_that_looks_different() {
    let ways = |kind: &str| {
        let game = after(SHAPES, &format!("game:create('{kind}', game.hand)"));
        look(&game, "#game.quilt:placements(game.hand.top)")
    };
    assert_eq!(["red", "bar", "domino", "hook"].map(ways), ["9", "12", "24", "16"]);
}

#[test]
fn a_shape_is_laid_turned_and_picked_up_as_one() {
    let lay = "local domino = game:create('domino', game.quilt:placement(2, 3, 3))\n";
    let game = after(SHAPES, lay);
    let cells = "game.quilt:cell(2, 3).shows, game.quilt:cell(2, 2).shows, game.quilt.count, #game.quilt:free_cells()";
    assert_eq!((look(&game, cells), totals(&game)[0]), ("red  blue  1  7".to_owned(), 3));
    let turned = after(SHAPES, &format!("{lay} domino:move(game.quilt:placement(2, 2, 1))"));
    assert_eq!((look(&turned, cells), totals(&turned)[0]), ("blue  red  1  7".to_owned(), 2));
    assert_eq!(
        look(&after(SHAPES, &format!("{lay} domino:move(game.hand)")), cells),
        "nil  nil  0  9"
    );
    assert!(
        refusal(SHAPES, "game:create('domino', game.quilt:placement(3, 1, 0))").contains("wholly")
    );
}

#[test]
fn a_grid_with_an_extent_grows_in_any_direction_and_no_further() {
    let toml =
        "cards.a = {}\ngrids.farm = { extent = [2, 2] }\nscoring.gaps = { count = 'empty cells' }";
    let first = "game:create('a', game.farm.middle)\n";
    assert_eq!(look(&after(toml, ""), "#game.farm:free_cells()"), "1");
    assert_eq!(look(&after(toml, first), "#game.farm:free_cells()"), "4");
    let both = format!(
        "{first} game:create('a', game.farm:cell(1, 2)) game:create('a', game.farm:cell(1, 1))"
    );
    let game = after(toml, &both);
    assert_eq!(
        (look(&game, "game.farm:free_cells()"), totals(&game)[0]),
        ("{row 1, column 2}".to_owned(), 1)
    );
    assert!(
        refusal(toml, &format!("{both} game:create('a', game.farm:cell(3, 2))"))
            .contains("extent of 2")
    );
}

#[test]
fn each_size_is_refused_past_its_limit() {
    for toml in [
        "grids.a = { size = [2, 2], stack = 65 }".to_owned(),
        "grids.a = { extent = [33, 2] }".to_owned(),
        "boards.a = { extent = [65, 2] }".to_owned(),
        format!("grids.a = {{ map = '{}' }}", "o ".repeat(65)),
        format!("cards.a = {{ covers = '{}' }}", "o ".repeat(9)),
        "pieces.a = { faces = 4000000000 }".to_owned(),
        "pieces.a = { weight = 101 }".to_owned(),
        format!("variables.a.default = [{}]", "1, ".repeat(1000)),
    ] {
        let problem = start(&toml, "", 2).unwrap_err().to_string();
        assert!(problem.contains("limit of") && problem.contains("ruleset.toml:4"), "{problem}");
    }
}
