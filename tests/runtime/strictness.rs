//! What rules return or ask for is used whole or refused, and each limit is the one on paper.

use tilewright::ruleset::Ruleset;
use tilewright::script::Engine;

use crate::play::{legal, one_action, small_game};
use crate::support::{Desk, bot_game};

fn desk_with(toml: &str, lua: &str) -> Desk {
    let desk = Desk::new();
    small_game(&desk, toml, lua);
    desk
}

#[track_caller]
fn assert_refused(lua: &str, cause: &str) {
    let message = desk_with("", lua).refusal("play game");
    assert!(message.contains(cause) && message.contains("rules.lua:"), "{lua}: {message}");
}

fn with_targets(targets: &str, forbid: &str) -> String {
    format!(
        "function rules.setup(game) game:go('only') end
        phases.only = {{ actions = {{ act = {{
          targets = function(game) return {targets} end, forbid = {forbid},
          effect = function(game, player, n) game:award(player, 'points', n) game:finish() end,
        }} }} }}"
    )
}

#[test]
fn targets_that_are_no_list_are_refused() {
    for targets in ["{ a = 1 }", "{ 1, 2, a = 3 }", "{ [game] = true }", "{ [1] = 1, [9] = 2 }"] {
        for forbid in ["nil", "function() end"] {
            assert_refused(&with_targets(targets, forbid), "must be a list");
        }
    }
}

#[test]
fn forbid_is_asked_about_the_targets_after_a_nil() {
    for targets in ["{ nil, 9, 2 }", "{ 9, nil, 2 }", "table.pack(9, 2)"] {
        let desk = desk_with("", &with_targets(targets, "function(_, _, n) return n == 9 end"));
        assert_eq!(desk.json("play game --bots greedy")["scores"][0]["total"], 2, "{targets}");
    }
}

#[test]
fn forbid_picks_from_a_list_of_any_length() {
    for length in [1, 52, 53, 54, 64, 65, 200] {
        let list = format!(
            "(function() local t = {{}} for n = 1, {length} do t[n] = n end return t end)()"
        );
        let lua = with_targets(&list, "function(_, _, n) return n % 3 == 2 end");
        let ruleset = Ruleset::load(&small_game(&Desk::new(), "", &lua)).unwrap();
        let allowed = (1..=length).filter(|n| n % 3 != 2).map(|n| format!("act {n}"));
        assert_eq!(legal(&bot_game(ruleset, 2, "random", 0)), Vec::from_iter(allowed));
    }
}

#[test]
fn a_tie_break_or_winners_that_cannot_be_read_are_refused() {
    for (value, cause) in [
        ("0 / 0", "not a number"),
        ("{ 1, 0 / 0 }", "not a number"),
        ("{ coins = 1 }", "a list of numbers"),
    ] {
        let tiebreak = format!("function rules.tiebreak() return {value} end");
        assert_refused(&one_action(&tiebreak, ""), cause);
    }
    assert_refused(&one_action("", "game:finish({ [player] = true })"), "must be a list");
}

#[test]
fn a_loop_over_a_table_that_iterates_itself_is_refused() {
    for (metatable, cause) in [
        ("{ __iter = ipairs }", "__iter"),
        ("{ __iter = ipairs, __metatable = false }", "__iter"),
        ("{ __call = print }", "__call"),
    ] {
        let effect = format!("for _ in setmetatable({{}}, {metatable}) do end");
        assert_refused(&one_action("", &effect), cause);
    }
}

#[test]
fn a_thousand_phases_can_be_passed_and_no_more() {
    for way in ["otherwise", "enter"] {
        let desk = |phases: usize| {
            let skip = format!(
                "phases.skip = {{ {way} = function(game)
                  game.vars.n += 1 game:go(game.vars.n < {phases} and 'skip' or 'only') end }}"
            );
            let lua = one_action(&skip, "").replace("game:go('only')", "game:go('skip')");
            desk_with("variables.n.default = 0", &lua)
        };
        assert_eq!(desk(1000).json("play game")["finished"], true);
        assert!(desk(1001).refusal("play game").contains("limit of 1000 phases"));
    }
}

#[test]
fn the_limit_on_events_is_named_and_holds_with_or_without_a_log() {
    let desk = |awards: usize| {
        let effect = format!("for _ = 1, {awards} do game:award(player, 'points', 1) end");
        let desk = Desk::new();
        (small_game(&desk, "", &one_action("", &effect)), desk)
    };
    assert_eq!(desk(50_000).1.json("play game")["scores"][0]["total"], 50_000);
    let (recipe, desk) = desk(50_001);
    let message = desk.refusal("play game");
    assert!(message.contains("limit of 50000 awards") && !message.contains("never finishes"));

    let engine = Engine::new(Ruleset::load(&recipe).unwrap(), 2).unwrap();
    let mut state = engine.start(0).unwrap();
    let action = state.legal_actions()[0].clone();
    assert!(engine.apply(&mut state, &action).unwrap_err().message().contains("50000 awards"));
}

#[test]
fn removed_components_do_not_count() {
    let toml = "piles.heap = {}\ncards.stone = {}\ncards.gem = {}\nvariables.kept = {}";
    let lua = "function rules.setup(game)
          game.vars.kept = game:create('gem', game.heap) game.vars.kept:remove() game:go('churn')
        end
        phases.churn = { actions = { churn = { effect = function(game, player)
          for _ = 1, 1001 do game:create('stone', game.heap):remove() end
          if game.turn < 70 then return game:next_turn('churn') end
          game.vars.kept:move(game.heap)
          game:award(player, 'points', #game.heap:cards('gem'))
          game:finish()
        end } } }";
    assert_eq!(desk_with(toml, lua).json("play game --bots random")["scores"][1]["total"], 1);
    let full = toml.replace("stone = {}", "stone = { pile = 'heap', count = 10000 }");
    let swap = "game.heap.top:remove() game:create('gem', game.heap)";
    desk_with(&full, &one_action("", swap)).json("play game");
    let hoard = one_action("", "game:create('gem', game.heap)");
    assert!(desk_with(&full, &hoard).refusal("play game").contains("limit of 10000 components"));
}
