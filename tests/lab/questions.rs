//! A designer's questions, asked of games whose answers are known.

use tilewright::bots::Bot;
use tilewright::lab::Study;

use crate::games::{DICE, assert_says, load, load_with, one_turn_each, plan, run, simulate, write};
use crate::support::Desk;

const GREEDY: [Bot; 2] = [Bot::Greedy; 2];

#[test]
fn restricted_play_finds_the_strong_card_and_the_dead_one_but_not_the_trophy() {
    let toml = r#"
        [piles]
        hand = { per_player = true }
        box = {}
        [fields.worth]
        type = "number"
        [cards]
        sword = { pile = "hand", worth = 10 }
        stick = { pile = "hand", worth = 3 }
        straw = { pile = "hand", worth = 0 }
        trophy = { pile = "box", worth = 0, count = 2 }"#;
    let lua = one_turn_each(
        "play = turn(function(game, player, card)
          game:award(player, 'pips', card.worth + game:roll(2))
          if game:points(player) == 12 then game.box:draw(player.hand) end
        end, function(_, player) return player.hand:cards() end)",
    );
    let findings = run(Study::strength(load_with(toml, &lua, &[]), plan(&GREEDY, 300, 1)));
    let costs = &findings.strength().unwrap().components;
    assert!((costs["sword"].low..costs["sword"].high).contains(&0.5) && costs["sword"].low > 0.4);
    assert!(findings.report().components["trophy"].win_rate.unwrap().low > 0.6);
    assert_eq!([costs["straw"].cost, costs["trophy"].cost], [0.0; 2]);
    assert_says(&findings, "Sword may be too strong");
    assert_says(&findings, "never chooses them when it can: Stick and Straw.");
    assert_says(&findings, "never had the choice: Trophy and Play.");
}

#[test]
fn restricted_play_tells_a_trap_from_an_action_that_makes_no_difference() {
    let lua = r#"
        function rules.setup(game) game:go("dress") end
        local dress = { effect = function(game) game:go("choose") end }
        phases.dress = { prompt = "Dress.", actions = { red = dress, blue = dress } }
        local function worth(points)
          return { effect = function(game, player) game:award(player, "pips", points) game:next_turn("wait") end }
        end
        phases.choose = { prompt = "Choose.", actions = { grab = worth(5), leave = worth(0) } }
        phases.wait = { prompt = "Wait.", actions = { wait = { effect = function(game, player)
          game:finish(game:points(player) == 0 and { player } or {})
        end } } }"#;
    let findings = run(Study::strength(load(lua, &[]), plan(&[Bot::Greedy], 200, 1)));
    assert_eq!(findings.strength().unwrap().actions["grab"].cost, -1.0);
    assert_says(&findings, "the bot wins more without them: Grab.");
    assert_says(&findings, "no difference to who wins: Blue and Red.");
}

#[test]
fn strength_prints_costs_by_id() {
    let strength = Desk::new().json("strength aetherya --bots greedy --games 1");
    assert!(strength["components"]["dragon"]["cost"].is_number());
    assert!(strength["actions"]["discard"]["low"].is_number());
}

#[test]
fn one_best_strategy_is_named_only_where_there_is_one() {
    let game = |gifts: u32| {
        let lua = one_turn_each(&format!(
            "mine = turn(function(game, player) game:award(player, 'pips', 20 + game:roll(3)) end),
             beg = turn(function(game, player) game:award(player, 'gifts', {gifts} + game:roll(3)) end)"
        ));
        run(Study::strategies(load(&lua, &[]), plan(&GREEDY, 200, 1)))
    };
    assert_eq!(game(10).strategies().unwrap().best.as_deref(), Some("pips"));
    assert_says(&game(10), "Favouring Pips is the one best strategy");
    assert_says(&game(20), "No one strategy is clearly best");
    assert!(Desk::new().refusal("strategies tic-tac-toe").contains("one score category"));
}

#[test]
fn bots_that_hardly_beat_random_are_the_first_finding() {
    let luck = simulate(&load(DICE, &[("head_start", 1)]), plan(&GREEDY, 300, 1));
    assert!(luck.summary()[0].contains("hardly beats random"), "{:?}", luck.summary());
    assert_says(&luck, "Seat 1 has an advantage");

    let lua = one_turn_each(
        "pick = turn(function(game, player, n) game:award(player, 'pips', n) end,
          function() return { 1, 2, 3, 4, 5, 6 } end)",
    );
    let skill = simulate(&load(&lua, &[]), plan(&GREEDY, 300, 1));
    assert!(skill.report().skill.as_ref().unwrap().win_rate.covers(11.0 / 12.0));
    assert_says(&skill, "Skill counts");
}

#[test]
fn the_report_says_when_the_winner_takes_the_lead_for_good() {
    let lua = r#"
        function rules.setup(game) game:go("run") end
        phases.run = { prompt = "Run.", actions = { run = { effect = function(game, player)
          game:award(player, "pips", ({ 1, 0, 0, 2, 2, 0, 1, 0 })[game.turn])
          if game.turn == 8 then game:finish() else game:next_turn("run") end
        end } } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[Bot::Random; 2], 20, 1));
    assert_says(&findings, "the lead for good after 75.0%");
}

#[test]
fn one_report_covers_every_number_of_players() {
    let desk = Desk::new();
    write(&desk, &DICE.replace("settings.head_start", "#game.players == 3 and 4 or 0"));
    let report = desk.json("simulate dice --bots random --players all --games 200");
    assert_eq!(report["players"], serde_json::json!([1, 2, 3, 4, 5]));
    assert_eq!(
        report["by_players"][2],
        desk.json("simulate dice --bots random --players 3 --games 200")
    );
    let summary = report["summary"].as_array().unwrap();
    assert!(summary.len() <= 5);
    assert!(summary[0].as_str().unwrap().starts_with("3 players: Seat 1 has an advantage"));
}
