//! Choosing at once, and playing in teams.

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::game::Game;
use tilewright::view::{Preview, Scene};

use crate::play::{act, legal, look, told};
use crate::sandpit::{refusal, start};
use crate::support::damage::seeded;
use crate::support::{bot_game, bundled};

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_seat_or_bot_can_learn_a_bid_early(seed: u64, rounds in 0..12_usize, bids: [prop::sample::Index; 2]) {
        let mut game = bot_game(bundled("goofspiel", &[]), 3, "random", seed);
        for _ in 0..3 * rounds {
            game.play(&Bot::Random.choose(game.engine(), game.state(), seed).unwrap()).unwrap();
        }
        let seen = bids.map(|bid| {
            let mut game = game.clone();
            for _ in 0..2 {
                game.play(&bid.get(game.state().legal_actions()).clone()).unwrap();
            }
            let scene = Scene::new(&game, Some(2), 1.6).unwrap();
            let previews = Vec::from_iter(scene.offers.iter().map(|it| Preview::new(&game, &it.action).unwrap()));
            let moves = [Bot::Greedy, Bot::Mcts { iterations: 20 }].map(|bot| bot.choose(game.engine(), game.state(), 1).unwrap());
            (scene, Scene::new(&game, None, 1.6).unwrap(), previews, told(&game, Some(2)), moves)
        });
        prop_assert!(seen[0] == seen[1]);
    }
}

#[test]
fn players_choose_in_any_order_and_the_save_and_undo_follow_it() {
    let mut game = bot_game(bundled("goofspiel", &[]), 3, "random", 1);
    for (seat, bid) in [(2, "bid hand#3/9"), (0, "bid hand#1/2")] {
        assert!(game.give_floor(seat).unwrap());
        act(&mut game, bid);
        assert!(!game.give_floor(seat).unwrap());
        assert_eq!(look(&game, "game.players[3].hand.count"), "13");
    }
    act(&mut game, "bid hand#2/5");
    assert!(game.standings().unwrap().total(2) > 0);
    let mut opened = Game::open(&game.save()).unwrap();
    assert_eq!(opened.standings().unwrap(), game.standings().unwrap());
    opened.go_to(1);
    assert_eq!([0, 1, 2].map(|seat| opened.state().is_choosing(seat)), [true, true, false]);
    assert!(Scene::new(&opened, Some(2), 1.6).unwrap().log[1].text.contains('9'));
}

#[test]
fn a_player_with_no_choice_is_passed_over_and_with_none_at_all_the_phase_is() {
    let lua = "function rules.setup(game) game:go('pick') game:interrupt('vote') end
        phases.vote = { together = true, actions = { vote = {
          targets = function(_, player) return player.number ~= 2 and { 1, 2 } or {} end,
          effect = function(game, _, vote) game.vars.votes = game.vars.votes * 10 + vote end } },
          after = function(game) game.vars.votes = -game.vars.votes end }
        phases.pick = { together = true, otherwise = function(game) game:finish() end }";
    let mut game = start("variables.votes.default = 0", lua, 3).unwrap();
    act(&mut game, "vote 2");
    assert_eq!((game.state().seat_to_act(), legal(&game).len()), (Some(2), 2));
    act(&mut game, "vote 1");
    assert_eq!((look(&game, "game.vars.votes"), game.state().is_over()), ("-21".to_owned(), true));
}

/// Each player takes 2 points, or gives 5 to the player two seats on.
const GIFTS: &str = "function rules.setup(game) game:go('give') end
    local function go_on(game) if game.turn == 4 then game:finish() else game:next_turn('give') end end
    phases.give = { actions = {
      keep = { effect = function(game, player) game:award(player, 'gifts', 2) go_on(game) end },
      give = { effect = function(game, player) game:award(player.next.next, 'gifts', 5) go_on(game) end } } }";

#[test]
fn a_team_wins_by_its_sum_and_bots_play_for_it() {
    let mut game = start("teams = 2\ncategories.gifts = {}", GIFTS, 4).unwrap();
    let choice = |game: &Game, bot: Bot| {
        game.engine().action_name(&bot.choose(game.engine(), game.state(), 1).unwrap()).to_owned()
    };
    assert_eq!([1, 2, 3].map(|bot| choice(&game, Bot::ALL[bot])), ["give"; 3]);
    ["give", "give", "keep", "give"].into_iter().for_each(|action| act(&mut game, action));
    let standings = game.standings().unwrap();
    assert_eq!((standings.total(2), standings.total(1), standings.winners), (7, 5, vec![1, 3]));
    assert_eq!(look(&game, "game.players[3].team"), "1");
    assert_eq!(choice(&start("categories.gifts = {}", GIFTS, 4).unwrap(), Bot::Greedy), "keep");
}

#[test]
fn a_rule_can_ask_for_the_score_that_the_table_shows() {
    let toml = "categories.bonus = {}\nscoring.flat = { points = 4 }";
    let lua = "function rules.score(game) game:award(game.players[1], 'bonus', 3) end
        function rules.setup(game)
          game:award(game.player, 'bonus', 1)
          game:finish(game:total(game.player) == 8 and game:points(game.player) == 1 and { game.players[2] } or {})
        end";
    let (standings, entries) = start(toml, lua, 2).unwrap().explained_standings().unwrap();
    assert_eq!((standings.total(0), standings.winners, entries.len()), (8, vec![1], 4));
    let asking = "game:total(one) end function rules.score(game) game:total(game.player) end function rules.rest(game)";
    assert!(refusal(toml, asking).contains("cannot ask for the total"));
}

#[test]
fn the_log_tells_sealed_choices_once_they_are_open() {
    use tilewright::view::{LogLine, Scene};
    let mut game =
        crate::support::bot_game(crate::support::bundled("goofspiel", &[]), 2, "random", 1);
    game.play(&game.state().legal_actions()[3].clone()).unwrap();
    let marked = |seat| {
        Scene::new(&game, Some(seat), 1.0)
            .unwrap()
            .table
            .sprites
            .iter()
            .filter(|it| it.is_carried)
            .count()
    };
    assert_eq!([marked(0), marked(1)], [1, 0]);
    game.play(&game.state().legal_actions()[3].clone()).unwrap();
    let lines = [1, 2].map(|action| LogLine::new(&game, action, None).unwrap().text);
    assert_eq!(lines, ["Seat 1 chose in secret", "Seat 1 chose 4 and Seat 2 chose 4"]);
}
