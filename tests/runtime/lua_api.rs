//! The parts of the runtime that no bundled game's base rules use.

use tilewright::game::Game;
use tilewright::ruleset::Ruleset;
use tilewright::state::Knowledge;
use tilewright::view::Scene;

use crate::play::{act, finished, legal, look, one_action, small_game, told};
use crate::support::{Desk, bot_game};

fn start(toml: &str, lua: &str) -> Game {
    bot_game(Ruleset::load(&small_game(&Desk::new(), toml, lua)).unwrap(), 2, "random", 1)
}

const CARDS: &str = "piles.deck.face = 'down'
    piles.hand = { per_player = true, face = 'owner', show = 'row' }
    piles.open = {}
    cards.ruby = { pile = 'deck', count = 5 }
    cards.opal = { pile = 'deck', count = 5 }";

#[test]
fn a_private_hand_is_seen_by_its_owner_alone() {
    let lua = "function rules.setup(game) game.deck:draw(game.player.hand) game:go('play') end
        function rules.score(game) local card = game.player.hand.top game:award(game.player, 'points', card and 1, card) end
        phases.play = { actions = { bury = {
          targets = function(_, player) return player.hand:cards() end,
          effect = function(game, _, card) game:announce('{} is buried', card) card:move(game.deck) game:finish() end,
        } } }";
    let mut game = start(CARDS, lua);
    let held = look(&game, "player.hand.top.name");
    let sees = |game: &Game, viewer| {
        format!("{:?}", (Scene::new(game, viewer, 1.0).unwrap(), told(game, viewer)))
            .contains(&held)
    };
    assert_eq!([Some(0), Some(1), None].map(|viewer| sees(&game, viewer)), [true, false, false]);
    act(&mut game, &format!("bury hand#1/{}", held.to_lowercase()));
    assert_eq!([Some(0), Some(1), None].map(|viewer| sees(&game, viewer)), [true, false, false]);
}

#[test]
fn a_sample_remembers_what_was_shuffled_back() {
    let lua = one_action("", "").replace(
        "game:go",
        "for _, card in ipairs(game.deck:cards()) do card:move(game.open) end
        for _, card in ipairs(game.open:cards('ruby')) do card:move(game.deck) end
        game.deck:shuffle()
        for _ = 1, 5 do game.deck:draw(game.player.next.hand) end
        for _, card in ipairs(game.open:cards()) do card:move(game.deck) end
        game.deck:shuffle()
        game:go",
    );
    let game = start(CARDS, &lua);
    for seed in 0..10 {
        let sample = Knowledge::new(game.state(), Some(0)).sample(seed);
        assert_eq!(game.engine().inspect(&sample, "#player.next.hand:cards('ruby')").unwrap(), "5");
    }
}

#[test]
fn interruptions_come_first_in_the_order_asked_and_are_skipped_if_empty() {
    let lua = "local function phase(name, effect) phases[name] = { actions = { [name] = { effect = effect or function() end } } } end
        phase('main', function(game, player)
          game:interrupt('first') game:interrupt('empty') game:interrupt('second', player.next) game:next_turn('last', player)
        end)
        phase('first', function(game) game:interrupt('nested') end)
        phase('nested') phase('second') phase('last', function(game) game:finish({}) end)
        phases.empty = {}
        function rules.setup(game) game:go('main') end";
    let mut game = start("", lua);
    for (seat, action) in [(0, "main"), (0, "first"), (0, "nested"), (1, "second"), (0, "last")] {
        assert_eq!(
            (game.state().seat_to_act(), legal(&game)),
            (Some(seat), vec![action.to_owned()])
        );
        act(&mut game, action);
    }
    assert!(game.state().is_over() && game.standings().unwrap().winners.is_empty());
}

#[test]
fn variables_hold_numbers_texts_and_things_and_go_back_with_undo() {
    let toml = "variables.leader = {}\nvariables.coins = { per_player = true, default = 3 }";
    let mut game = start(
        toml,
        &one_action("", "game.vars.leader = player.next player.vars.coins = player.vars.coins + 1"),
    );
    let all = "game.vars.leader, game.players[1].vars.coins, game.players[2].vars.coins";
    act(&mut game, "act");
    assert_eq!(look(&game, all), "Player 2  4  3");
    game.undo();
    assert_eq!(look(&game, all), "nil  3  3");
}

#[test]
fn rolls_are_in_the_log_and_outlast_a_change_of_die() {
    let desk = Desk::new();
    let rolling = |sides| {
        small_game(
            &desk,
            "",
            &one_action(
                "",
                &format!("for _ = 1, 50 do game:award(player, 'points', game:roll({sides})) end"),
            ),
        )
    };
    let game = finished(&rolling(6), 2, 1);
    let total = game.standings().unwrap().total(0);
    assert!((125..=225).contains(&total));
    assert_eq!(
        game.reload(Ruleset::load(&rolling(20)).unwrap()).unwrap().standings().unwrap().total(0),
        total
    );
    assert!(game.reload(Ruleset::load(&rolling(2)).unwrap()).unwrap().stopped().is_some());
}

#[test]
fn gather_brings_every_card_home() {
    let effect = "game.deck:draw(game.open) game.deck:draw(player.hand):remove() game:create('opal', game.open) game:gather()";
    let mut game = start(CARDS, &one_action("", effect));
    act(&mut game, "act");
    assert_eq!(
        look(&game, "#game.deck:face_down(), game.open.count, game.deck.top, game.open.top"),
        "10  0  nil  nil"
    );
}

#[test]
fn each_pile_has_its_own_random_stream() {
    let toml =
        format!("{CARDS}\npiles.bag.face = 'down'\ncards.coal = {{ pile = 'bag', count = 9 }}");
    let dealt = |extra| {
        let mut game = start(
            &toml,
            &one_action("", &format!("for _ = 1, 9 do {extra} game.deck:draw(game.open) end")),
        );
        act(&mut game, "act");
        look(&game, "game.open:cards()")
    };
    assert_eq!(dealt(""), dealt("game:roll(6) game.bag:draw(player.hand)"));
}

#[test]
fn a_failing_rule_leaves_the_game_as_it_was() {
    let mut game = start(CARDS, &one_action("", "game.deck:draw(game.open) error('oops')"));
    let (before, action) = (game.state().clone(), game.state().legal_actions()[0].clone());
    assert_eq!(game.play(&action).unwrap_err().summary(), "game/rules.lua:2: oops");
    assert!(*game.state() == before);
    assert_eq!(look(&game, "game.open.top, game.deck.count"), "nil  10");
    assert!(Game::open(&game.save_with(&action)).unwrap().stopped().unwrap().is_fault);
}

#[test]
fn neighbours_are_counted_through_links_and_across_corners_if_declared() {
    // a o .
    // b . b
    let lay = "for cell, kind in pairs({ 'a', 'o', [4] = 'b', [6] = 'b' }) do game:create(kind, game.yard.cells[cell]) end";
    let most = |diagonals| {
        let toml = format!(
            "grids.yard = {{ size = [3, 2], diagonals = {diagonals} }}\ncards = {{ a = {{}}, b = {{}}, c = {{}}, o = {{}} }}"
        );
        let mut game = start(&toml, &one_action("", lay));
        act(&mut game, "act");
        ["'a', 'b'", "'a', 'b', 'o'", "'o', 'b'", "'c', 'b'"]
            .map(|it| look(&game, &format!("game.yard:most_neighbours({it})")))
    };
    assert_eq!(most(false), ["1", "1", "0", "nil"]);
    assert_eq!(most(true), ["1", "2", "2", "nil"]);
}

#[test]
fn the_board_stands_for_the_placements_of_the_carried_tile() {
    let toml = "board = {}\npiles.hand = {}\nterrains.land.colour = '#888'
        tiles.land = { pile = 'hand', count = 2, zones = [{ terrain = 'land', ports = 'N E S W' }] }";
    let offered = |forbid: &str| {
        let lua = format!(
            "function rules.setup(game) game.hand:draw(game.board:placement(0, 0, 0)) game:go('lay') end
            phases.lay = {{ actions = {{ lay = {{ {forbid} effect = function() end,
              targets = function(game) return game.board end, carries = function(game) return game.hand.top end }} }} }}"
        );
        legal(&start(toml, &lua))
    };
    assert_eq!(offered("").len(), 16);
    let forbid = "forbid = function(_, _, at) return at.x < 1 or at.rotation > 0 end,";
    assert_eq!(offered(forbid), ["lay board/1,0/r0"]);
}
