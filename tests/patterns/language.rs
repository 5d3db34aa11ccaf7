use crate::orchard::{rule, table, totals};

const PLOT: &str = "aacl a?cb gb.c|aacll";

#[track_caller]
fn check(keys: &str, seats: &[&str], expected: &[i64], words: &str) {
    let (engine, state) = table(&rule(keys), "", seats).unwrap_or_else(|it| panic!("{it}"));
    assert_eq!(totals(&engine, &state), expected, "{keys}");
    assert_eq!(engine.ruleset().patterns().next().unwrap().text, words);
}

#[track_caller]
fn check_plot(keys: &str, expected: i64, words: &str) {
    check(keys, &[PLOT], &[expected], words);
}

#[test]
fn cards_are_counted_and_measured() {
    check_plot("each = 'fruits'; points = 'bonus'", 21, "3 points for each fruit.");
    check_plot("count = 'bee'", 2, "1 point for each bee.");
    check_plot("count = 'face-down cards'; times = -2", -2, "−2 points for each face-down card.");
    check_plot("count = 'empty cells'", 1, "1 point for each empty cell.");
    check_plot(
        "different = 'fruits'; by = 'hue'",
        2,
        "1 point for each different hue among the fruits.",
    );
    check_plot("field = 'weight'", 10, "Each card scores its weight.");
    check_plot("count = { with = 'hue', is = 'red' }", 6, "1 point for each card of hue red.");
    check_plot(
        "count = { of = 'fruits', except = 'lime' }; in = 'basket'",
        3,
        "1 point for each fruit other than limes in your basket.",
    );
    check_plot(
        "variable = 'rain'; times = 'the players'",
        2,
        "Points equal to the rain, times the number of players.",
    );
}

#[test]
fn steps_apply_in_order() {
    check_plot("count = 'fruits'; per = 3; times = 5", 10, "5 points for every 3 fruits.");
    check_plot("count = 'apple'; table = [0, 1, 4]", 4, "1 or 4 points for 1 or 2+ apples.");
    check_plot("count = 'lime'; table = [7]; from = 2", 0, "7 points for 2+ limes.");
    check_plot(
        "count = 'cherry'; at_least = 3; times = 4",
        4,
        "4 points if you have at least 3 cherries.",
    );
    check_plot("count = 'fruits'; times = 2; cap = 9", 9, "2 points for each fruit, up to 9.");
    check_plot(
        "count = 'bee'; less = { count = 'apple' }",
        0,
        "1 point for each bee beyond the number of apples.",
    );
    check_plot(
        "lowest = [{ count = 'bee' }, { count = 'lime' }]",
        1,
        "Points equal to the lowest of the number of bees and the number of limes.",
    );
    check_plot(
        "where = { count = 'gate' }; unless = { count = 'lime' }; points = 5; otherwise = -1",
        -1,
        "5 points if you have a gate and no lime, and otherwise −1.",
    );
    check_plot(
        "count = 'fruits'; remainder = 2",
        1,
        "1 point if you have an odd number of fruits.",
    );
}

#[test]
fn a_match_looks_around_itself() {
    check_plot(
        "each = 'bee'; points = { count = 'apple', among = 'touching' }",
        0,
        "Each bee scores 1 point for each apple touching it.",
    );
    check_plot(
        "each = 'bee'; where = { count = 'apple', among = 'neighbours' }",
        1,
        "1 point for each bee next to an apple.",
    );
    check_plot(
        "each = 'bee'; points = { count = 'fruits', among = 'around' }",
        6,
        "Each bee scores 1 point for each fruit around it.",
    );
    check_plot(
        "each = 'fruits'; unless = { count = 'same kind', among = 'touching' }",
        2,
        "1 point for each fruit touching no card of the same kind.",
    );
    check_plot(
        "each = 'cherry'; points = { count = 'cherry', among = 'diagonals' }",
        2,
        "Each cherry scores 1 point for each cherry elsewhere on its diagonals.",
    );
    check_plot("each = 'fruits'; where = 'in a corner'", 3, "1 point for each fruit in a corner.");
    check_plot(
        "each = 'fruits'; unless = 'on the edge'",
        1,
        "1 point for each fruit not on the edge.",
    );
    check_plot(
        "each = 'cherry'; points = 'its row'",
        6,
        "Each cherry scores points equal to the number of its row.",
    );
}

#[test]
fn matches_are_pairs_rows_lines_groups_sets_and_shapes() {
    check_plot("each = 'pair'; of = 'apple'", 2, "1 point for each pair of neighbouring apples.");
    check_plot(
        "each = 'pair'; of = 'apple'; overlap = false",
        1,
        "1 point for each pair of neighbouring apples (no two sharing a card).",
    );
    check_plot(
        "each = 'pair'; of = 'lime'; with = ['cherry', 'bee']",
        2,
        "1 point for each pair of a lime next to a cherry or bee.",
    );
    check_plot(
        "each = 'column'; where = { all = 'different' }",
        1,
        "1 point for each column whose cards are all different.",
    );
    check_plot(
        "each = 'row or column'; where = { all = 'fruits' }",
        1,
        "1 point for each row or column with a fruit in every cell.",
    );
    check_plot(
        "each = 'line'; of = 'fruits'; kinds = 'same'; by = 'hue'; size = 3",
        1,
        "1 point for each line of 3 fruits of one hue along a row or column.",
    );
    check_plot(
        "each = 'line'; of = 'cherry'; along = 'diagonals'",
        1,
        "1 point for each line of cherries along a diagonal.",
    );
    check_plot("each = 'group'; of = 'fruits'", 4, "1 point for each group of fruits of one kind.");
    check_plot(
        "each = 'group'; of = 'fruits'; kinds = 'mixed'; only = 'largest'; points = 'its width'",
        4,
        "The largest group of fruits scores points equal to its width.",
    );
    check_plot("each = 'set'; of = 'fruits'", 1, "1 point for each set of one of each fruit.");
    check_plot(
        "each = 'set'; of = 'fruits'; size = 2",
        3,
        "1 point for each set of 2 fruits that differ in kind.",
    );
    check_plot(
        "each = 'set'; in = 'basket'; kinds = 'same'; size = 2",
        2,
        "1 point for each set of 2 cards of one kind in your basket.",
    );
    check_plot(
        "each = 'shape'; shape = ['apple apple', '. apple']",
        1,
        "1 point for each shape “apple apple / · apple” turned any way.",
    );
    check_plot(
        "each = 'shape'; shape = ['apple apple', '. apple']; turn = 'fixed'",
        0,
        "1 point for each shape “apple apple / · apple” exactly as written.",
    );
    check_plot(
        "each = 'apple'; limit = 2; points = 5; otherwise = -1",
        9,
        "5 points for each apple (2 at most). Each other apple scores −1 point.",
    );
}

#[test]
fn a_mirrored_shape_counts_only_if_that_is_asked_for() {
    let shape = "each = 'shape'; shape = ['apple bee', 'lime .']";
    for (turn, found) in [("turned", 0), ("mirrored", 1)] {
        let (engine, state) =
            table(&rule(&format!("{shape}; turn = '{turn}'")), "", &["ba.. .l.."]).unwrap();
        assert_eq!(totals(&engine, &state), [found]);
    }
}

#[test]
fn matches_that_share_no_card_are_as_many_as_can_be() {
    // The first pair in reading order would leave the other two apples without a partner.
    let (engine, state) =
        table(&rule("each = 'pair'; overlap = false"), "", &[".aaa .a.."]).unwrap();
    assert_eq!(totals(&engine, &state), [2]);
}

#[test]
fn players_are_ranked_and_see_each_other() {
    let seats = ["aaa", "aaa", "a"];
    let words = "6 points for the most apples, and 3 and 1 for the next places. Tied players each get the points in full. A player with none gets nothing.";
    check("each = 'apple'; rank = [6, 3, 1]", &seats, &[6, 6, 3], words);
    for (ties, expected) in [("skip", [6, 6, 1]), ("split", [4, 4, 1]), ("nothing", [0, 0, 1])] {
        let keys = format!("each = 'apple'; rank = [6, 3, 1]; ties = '{ties}'");
        let (engine, state) = table(&rule(&keys), "", &seats).unwrap();
        assert_eq!(totals(&engine, &state), expected, "{ties}");
    }
    check(
        "each = 'apple'; rank = 4; fewest = true",
        &["a", "", "a"],
        &[0, 4, 0],
        "4 points for the fewest apples. Tied players each get the points in full.",
    );
    check(
        "count = 'apple'; whose = 'next'",
        &seats,
        &[3, 1, 3],
        "1 point for each apple in the next player's plot.",
    );
    check(
        "count = 'apple'; whose = 'others'",
        &seats,
        &[4, 4, 6],
        "1 point for each apple in another player's plot.",
    );
    check(
        "each = 'line'; in = 'common'; whose = 'mine'",
        &["||aa", "||..a"],
        &[1, 0],
        "1 point for each line of cards along a row or column of yours on the common.",
    );
}

#[test]
fn a_score_shows_its_sum() {
    let keys = "each = 'group'; of = 'apple'; points = [{ count = 'cards', times = 2 }, { count = 'cherry', among = 'touching' }, { count = 'lime' }]";
    let (engine, state) = table(&rule(keys), "", &[PLOT]).unwrap();
    let (_, entries) = engine.explained_standings(&state).unwrap();
    let reasons: Vec<_> = entries.iter().map(|entry| (entry.reason(), entry.points)).collect();
    assert_eq!(reasons, [("Group of 3 apples (3 cards × 2 + 1 cherry)".to_owned(), 7)]);
    assert_eq!(entries[0].location.as_ref().unwrap().to_string(), "orchard/more.toml:1");
}

#[test]
fn a_card_carries_its_condition_and_says_what_is_lacking() {
    for (when, lacking) in [
        ("{ count = 'lime', at_least = '{weight}' }", "3"),
        ("{ each = 'lime', where = { count = 'bee', among = 'touching', at_least = 3 } }", "2"),
        ("{ each = 'group', of = 'cherry', size = [4, 9] }", "2"),
        ("{ each = 'shape', shape = 'lime lime lime' }", "2"),
        ("{ each = 'row', where = { all = 'apple' } }", "2"),
        ("{ each = 'set', of = ['apple', 'quest'] }", "1"),
        ("[{ count = 'bee', exactly = 0 }, { count = 'gate', at_least = 2 }]", "3"),
        ("{ any = [{ count = 'bee', at_least = 9 }, { count = 'gate' }] }", "0"),
    ] {
        let objectives = rule(
            "each = 'quest'; in = 'basket'; where = 'its condition'; points = { field = 'weight' }",
        );
        let toml = format!("cards.quest = {{ weight = 4, when = {when} }}\n{objectives}");
        let (engine, state) = table(&toml, "", &["aacl a?cb gb.c|q"]).unwrap();
        let asked = engine.inspect(&state, "scoring.lacking(game.players[1], kinds.quest)");
        assert_eq!(asked.unwrap(), lacking, "{when}");
        assert_eq!(totals(&engine, &state), [if lacking == "0" { 4 } else { 0 }], "{when}");
    }
}

#[test]
fn a_card_can_carry_its_own_scoring_rule() {
    let quests = rule("each = 'quest'; in = 'basket'; points = 'its condition'");
    let toml = format!("cards.quest.when = {{ count = 'apple', times = 2 }}\n{quests}");
    let (engine, state) = table(&toml, "", &["aa|qq", "a"]).unwrap();
    assert_eq!(totals(&engine, &state), [8, 0]);
}
