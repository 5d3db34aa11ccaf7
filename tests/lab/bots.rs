use tilewright::bots::Bot;
use tilewright::script::Engine;
use tilewright::state::{Knowledge, State};

use crate::games::{load, plan, simulate};
use crate::support::bundled;

const MCTS: Bot = Bot::Mcts { iterations: Bot::DEFAULT_ITERATIONS };
const QUICK_MCTS: Bot = Bot::Mcts { iterations: 8 };

#[test]
fn names_go_both_ways() {
    for name in ["random", "greedy", "trained", "mcts", "mcts:25"] {
        assert_eq!(name.parse::<Bot>().unwrap().to_string(), name);
    }
    for name in ["mcts:0", "mcts:", "mcts:-1", "mcts:99999999999", "clever"] {
        assert!(name.parse::<Bot>().is_err(), "{name}");
    }
}

#[test]
fn no_bot_peeks() {
    for (name, players) in [("aetherya", 2), ("aetherya", 4), ("hunters-gatherers", 5)] {
        let engine = Engine::new(bundled(name, &[]), players).unwrap();
        let mut state = engine.start(3).unwrap();
        for moment in 0..60 {
            if moment % 7 == 0 {
                let shuffled = Knowledge::new(&state, state.seat_to_act()).sample(moment);
                assert_ne!(shuffled, state);
                for bot in [Bot::Random, Bot::Greedy, QUICK_MCTS] {
                    let choice = |state| bot.choose(&engine, state, 5).unwrap();
                    assert_eq!(choice(&state), choice(&shuffled), "{bot} in {name} at {moment}");
                }
            }
            let action = Bot::Random.choose(&engine, &state, 5).unwrap();
            engine.apply(&mut state, &action).unwrap();
        }
    }
}

/// The number of games, over every way of playing against `mcts`, none of which it may lose.
fn games_against_mcts(engine: &Engine, state: &State, seat: usize, seed: u64) -> usize {
    let actions = match state.seat_to_act() {
        Some(actor) if actor == seat => vec![MCTS.choose(engine, state, seed).unwrap()],
        Some(_) => state.legal_actions().to_vec(),
        None => {
            assert!(engine.standings(state).unwrap().winners.contains(&seat));
            return 1;
        }
    };
    let follow = |action| {
        let mut next = state.clone();
        engine.apply(&mut next, action).unwrap();
        games_against_mcts(engine, &next, seat, seed)
    };
    actions.iter().map(follow).sum()
}

#[test]
fn mcts_cannot_be_beaten_at_tic_tac_toe() {
    let engine = Engine::new(bundled("tic-tac-toe", &[]), 2).unwrap();
    for seat in [0, 1] {
        assert!(games_against_mcts(&engine, &engine.start(1).unwrap(), seat, 1) > 50);
    }
}

#[test]
fn greedy_beats_random() {
    for name in ["aetherya", "hunters-gatherers"] {
        let findings = simulate(&bundled(name, &[]), plan(&[Bot::Greedy, Bot::Random], 6, 1));
        assert!(findings.report().bots["greedy"].win_rate > 0.8, "{name}");
    }
}

/// Points now lose the game two turns later.
const TRAP: &str = r#"
function rules.setup(game) game:go("choose") end
phases.choose = { prompt = "Choose.", actions = {
  grab = { effect = function(game, player) game:award(player, "pips", 5) game:next_turn("wait") end },
  leave = { effect = function(game) game:next_turn("wait") end },
} }
phases.wait = { prompt = "Wait.", actions = { wait = { effect = function(game, player)
  game:roll(6)
  game:finish(game:points(player) == 0 and { player } or {})
end } } }
"#;

#[test]
fn mcts_plays_to_win_a_game_for_one_where_greedy_plays_for_points() {
    let wins = |bot| simulate(&load(TRAP, &[]), plan(&[bot], 10, 1)).report().seats[0].win_rate;
    assert_eq!([wins(Bot::Greedy), wins(QUICK_MCTS)], [0.0, 1.0]);
}

#[test]
fn mcts_heeds_the_rulesets_estimate() {
    let lua = r#"
        function rules.setup(game) game:go("choose") end
        function rules.estimate(game, player) return -3 * game:points(player) end
        phases.choose = { prompt = "Choose.", actions = {
          grab = { effect = function(game, player) game:award(player, "pips", 1) game:next_turn("choose") end },
          leave = { effect = function(game) game:next_turn("choose") end },
        } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[QUICK_MCTS], 1, 1));
    assert_eq!(findings.report().seats[0].mean_score, 0.0);
}

#[test]
fn a_game_without_end_is_cut_off() {
    let lua = r#"
        function rules.setup(game) game:go("dither") end
        local idle = { effect = function() end }
        phases.dither = { prompt = "Dither.", actions = { left = idle, right = idle } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[Bot::Random, Bot::Greedy, QUICK_MCTS], 3, 1));
    let report = findings.report();
    assert_eq!((report.finished, report.cut_off), (0, 3));
    assert_eq!(report.figures["actions"].estimate.mean, 40.0);
}

#[test]
fn mcts_does_not_put_off_a_bad_roll_for_ever() {
    let lua = r#"
        function rules.setup(game) game:go("choose") end
        phases.choose = { prompt = "Choose.", actions = {
          wait = { effect = function(game) game:next_turn("choose") end },
          roll = { effect = function(game) game:roll(6) game:finish({}) end },
        } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[QUICK_MCTS], 1, 1));
    assert_eq!(
        (findings.report().finished, findings.report().figures["actions"].estimate.mean),
        (1, 4.0)
    );
}

/// Anybody can end the game with a win for these winners. Waiting risks a loss for all.
fn voyage(endings: &str) -> String {
    format!(
        r#"function rules.setup(game) game:go("decide") end
        phases.decide = {{ prompt = "Decide.", actions = {{ {endings},
          wait = {{ effect = function(game, player)
            game:award(player, "pips", 50)
            if game:roll(20) == 1 then game:finish({{}}) else game:next_turn("decide") end
          end }},
        }} }}"#
    )
}

const SAIL: &str = "sail = { effect = function(game) game:finish(game.players) end }";

#[test]
fn bots_take_a_win_that_everybody_shares() {
    let rules = load(&voyage(SAIL), &[]);
    for bot in [Bot::Greedy, Bot::Trained, MCTS] {
        let findings = simulate(&rules, plan(&[bot; 4], 10, 1));
        let report = findings.report();
        assert_eq!((report.all_win, report.none_win), (Some(1.0), Some(0.0)), "{bot}");
        assert!(findings.summary().join(" ").contains("everybody wins in 100.0%"));
    }
}

#[test]
fn bots_would_rather_win_alone() {
    let bolt = "bolt = { effect = function(game, player) game:finish({ player }) end }";
    let rules = load(&voyage(&format!("{SAIL}, {bolt}")), &[]);
    for bot in [Bot::Greedy, QUICK_MCTS] {
        let findings = simulate(&rules, plan(&[bot; 2], 10, 1));
        assert_eq!(findings.report().seats[0].win_rate, 1.0, "{bot}");
    }
}

#[test]
fn greedy_pays_first_to_gain_later_in_the_same_turn() {
    // Only one of the 27 ways to go on pays, and each step of it looks the worst.
    let lua = r#"
        function rules.setup(game) game:go("buy") end
        local function step(next_phase)
          return { prompt = "Choose.", actions = { choose = {
            targets = function() return { 1, 2, 3 } end,
            effect = function(game, player, cost)
              game:award(player, "pips", -cost)
              if next_phase then return game:go(next_phase) end
              game:award(player, "gifts", game:points(player) == -10 and 20 or 0)
              game:next_turn("rest")
            end,
          } } }
        end
        phases.plant, phases.water, phases.sell = step("water"), step("sell"), step(nil)
        phases.buy = { prompt = "Buy.", actions = {
          pass = { effect = function(game) game:next_turn("rest") end },
          buy = { effect = function(game, player) game:award(player, "pips", -1) game:go("plant") end },
        } }
        phases.rest = { prompt = "Rest.", actions = { rest = { effect = function(game) game:finish() end } } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[Bot::Greedy], 10, 1));
    assert_eq!(findings.report().seats[0].mean_score, 10.0);
}

#[test]
fn greedy_does_not_put_off_a_lost_game_for_ever() {
    let report = crate::support::Desk::new()
        .json("simulate aetherya --variant solo --bots greedy --games 10");
    assert_eq!(report["finished"], 10);
}
