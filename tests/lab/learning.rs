//! The bot that teaches itself, and the lab's checks on it.

use std::time::{Duration, Instant};

use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::lab::{Job, Progress, Study};
use tilewright::live::LiveGame;
use tilewright::script::Engine;
use tilewright::state::Knowledge;

use crate::games::{assert_says, compare, load, load_with, one_turn_each, plan, simulate, write};
use crate::support::Desk;

const TRAINED: [Bot; 2] = [Bot::Trained; 2];

const FARM: &str = r#"
    [piles]
    fields = { per_player = true }
    [cards]
    seed = {}"#;

/// A seed gives a point in every later turn, so it is best to sow early and to sell late.
const SOWING: &str = r#"
    function rules.setup(game) game:go("work") end
    local function turn(effect)
      return { effect = function(game, player)
        game:award(player, "pips", player.fields.count + game:roll(2))
        effect(game, player)
        if game.turn == 12 then game:finish() else game:next_turn("work") end
      end }
    end
    phases.work = { prompt = "Work.", actions = {
      sow = turn(function(game, player) game:create("seed", player.fields) end),
      sell = turn(function(game, player) game:award(player, "gifts", 2 + settings.head_start) end),
    } }"#;

#[test]
fn it_learns_to_invest_early_and_to_cash_in_late_and_so_does_mcts() {
    let rules = load_with(FARM, SOWING, &[]);
    for bot in [Bot::Trained, Bot::Mcts { iterations: 50 }] {
        let findings = simulate(&rules, plan(&[bot, Bot::Greedy], 20, 1));
        let own = &findings.report().bots[&bot.to_string()];
        // With the dice's 9, the best play gives 27, only sowing 24, and only selling 21.
        assert!(own.win_rate > 0.9 && own.mean_score > 25.5, "{bot}: {own:?}");
    }
}

#[test]
fn it_weighs_a_gamble_by_its_odds_and_never_peeks() {
    let toml = r#"
        [piles]
        deck = { face = "down" }
        spent = {}
        [cards]
        gem = { pile = "deck", count = 3 }
        trap = { pile = "deck", count = 3 }"#;
    let game = |prize| {
        let lua = one_turn_each(&format!(
            "keep = turn(function(game, player) game:award(player, 'pips', 4) end),
             dig = turn(function(game, player)
               game:award(player, 'pips', game.deck:draw(game.spent).kind == 'gem' and {prize} or 0) end)"
        ));
        Engine::new(load_with(toml, &lua, &[]), 1).unwrap()
    };
    for (prize, best) in [(5, "keep"), (40, "dig")] {
        let engine = game(prize);
        let is_best = |&seed: &u64| {
            let state = engine.start(seed).unwrap();
            let choice = Bot::Trained.choose(&engine, &state, seed).unwrap();
            let shuffled = Knowledge::new(&state, Some(0)).sample(seed + 1);
            assert_eq!(choice, Bot::Trained.choose(&engine, &shuffled, seed).unwrap());
            engine.action_name(&choice) == best
        };
        assert!((0..40).filter(is_best).count() >= 36, "{best}");
    }
}

#[test]
fn a_game_that_nobody_wins_is_better_than_a_loss() {
    let lua = r#"
        function rules.setup(game) game:go("choose") end
        phases.choose = { prompt = "Choose.", actions = {
          resign = { effect = function(game, player) game:finish({ player.next }) end },
          hold = { effect = function(game) game:finish({}) end },
        } }"#;
    let rules = load(lua, &[]);
    for bot in &Bot::ALL[1..] {
        assert_eq!(simulate(&rules, plan(&[*bot; 2], 20, 1)).report().none_win, Some(1.0), "{bot}");
    }
}

#[test]
fn it_is_the_default_and_gives_the_same_bytes_whether_it_learns_or_remembers() {
    let desk = Desk::new();
    write(&desk, SOWING);
    desk.edit("dice/ruleset.toml", "[categories]", &format!("{FARM}\n[categories]"));
    let output =
        |more: &str| desk.run(&format!("simulate dice --players 2 --games 8 --json {more}")).stdout;
    let whole = output("--threads 1");
    assert!(whole.contains("\"bots\":[\"trained\",\"trained\"]"), "{whole}");
    desk.write("1.json", output("--shard 1/2"));
    let kept = desk.path("home/bot-cache").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&kept, std::fs::read_to_string(&kept).unwrap().replace("0.0", "9.0")).unwrap();
    desk.write("2.json", output("--shard 2/2 --threads 3"));
    assert_eq!(desk.run("merge 1.json 2.json --json").stdout, whole);
}

#[test]
fn each_side_of_a_comparison_is_learnt_for_itself() {
    let [base, changed] = [0, 8].map(|more| load_with(FARM, SOWING, &[("head_start", more)]));
    let findings = compare(&base, &changed, plan(&TRAINED, 10, 1));
    let sown = &findings.comparison().unwrap().differences["component.seed.used"];
    assert_eq!([sown.base, sown.changed], [1.0, 0.0]);
}

#[test]
fn a_first_answer_says_who_gave_it_and_is_then_replaced() {
    // A card that no other test uses, as bots remember what they have learnt.
    let rules = load_with(&FARM.replace("seed = {}", "seed = {}\nweed = {}"), SOWING, &[]);
    let job = Job::start(
        Study::simulate(rules.clone(), plan(&TRAINED, 10, 1)).unwrap().answering_early(),
    );
    let mut first = None;
    while !job.is_done() {
        first = first.or(Some(job.findings()).filter(|it| it.report().games > 0));
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_says(&first.unwrap(), "this first answer is from greedy bots");
    assert_eq!(job.findings(), simulate(&rules, plan(&TRAINED, 10, 1)));
}

#[test]
fn a_strategy_that_beats_the_labs_bot_is_the_first_finding() {
    // Only eight wishes in a row pay, and no number that a bot can see counts them.
    let toml = "[variables.wishes]\nper_player = true\ndefault = ''";
    let lua = r#"
        function rules.setup(game) game:go("act") end
        local function turn(effect)
          return { effect = function(game, player)
            effect(game, player)
            if game.turn == 16 then game:finish() else game:next_turn("act") end
          end }
        end
        phases.act = { prompt = "Act.", actions = {
          work = turn(function(game, player) game:award(player, "pips", 2 + game:roll(3)) end),
          wish = turn(function(game, player)
            player.vars.wishes = player.vars.wishes .. "*"
            game:award(player, "pips", #player.vars.wishes == 8 and 100 or 0)
          end),
        } }"#;
    let findings = simulate(&load_with(toml, lua, &[]), plan(&TRAINED, 120, 1));
    assert!(
        findings.summary()[0].starts_with("A bot that chooses “Wish” whenever it can beats"),
        "{:?}",
        findings.summary()
    );

    let sound = simulate(&load_with(FARM, SOWING, &[]), plan(&TRAINED, 120, 1));
    assert_says(&sound, "none clearly beats it");
    let skill = sound.report().figures["skill"].estimate;
    assert!(0.5 < skill.low && skill.mean < sound.report().figures["against_random"].estimate.mean);
}

#[test]
fn a_bot_at_a_table_learns_the_game_while_it_plays() {
    // A card that no other test uses, as bots remember what they have learnt.
    let rules = load_with(&FARM.replace("seed = {}", "seed = {}\nreed = {}"), SOWING, &[]);
    let players = vec![Player::bot("Bot", "mcts:50"), Player::person("Ann")];
    let mut table = LiveGame::new(Game::new(rules.clone(), players, 1).unwrap(), || ());
    table.set_pace(Some(Duration::ZERO));
    let has_learnt = || {
        let study = Study::simulate(rules.clone(), plan(&TRAINED, 1, 1)).unwrap();
        let progress = Progress::default();
        // Stopped at once, a study learns nothing itself, and only says whether it would have had to.
        progress.cancel();
        study.answering_early().run(&progress).unwrap().report().first_answer().is_none()
    };
    assert!(!has_learnt());
    let deadline = Instant::now() + Duration::from_secs(60);
    while !has_learnt() {
        assert!(Instant::now() < deadline);
        table.poll();
        std::thread::sleep(Duration::from_millis(20));
    }
}
