//! Moves by hand are actions like any other, whatever the rules say.

use tilewright::bots::Bot;
use tilewright::game::{Game, Player, Save};
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names};
use tilewright::state::{Action, Knowledge};
use tilewright::view::{LogLine, Scene, Viewpoint};

use crate::sandpit;
use crate::support::{bundled, repository};

const TABLE: &str = "
    categories.points = {}
    variables.gold = { per_player = true, default = 3, icon = '🪙' }
    variables.plan = { per_player = true, default = 0, secret = true, show = true }
    piles.deck = { face = 'down' }
    piles.discard = {}
    piles.dice = { show = 'row' }
    piles.hand = { per_player = true, face = 'owner', show = 'row' }
    grids.field = { per_player = true, size = [2, 2] }
    pieces.die = { faces = 6, pile = 'dice', count = 2 }
    cards.ant = { pile = 'deck' }
    cards.bee = { pile = 'deck' }
    cards.cat = { pile = 'deck' }
    cards.dog = { pile = 'deck' }
    cards.eel = { pile = 'deck' }
    cards.fox = { pile = 'deck' }";
const NAMES: [&str; 6] = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox"];

/// Each has a card, and a turn is to discard one.
const DISCARDING: &str = "
    function rules.setup(game)
      for _, player in ipairs(game.players) do game.deck:draw(player.hand) end
      game:go('play')
    end
    phases.play = { actions = { drop = {
      targets = function(_, player) return player.hand:cards() end,
      effect = function(game, player, card)
        card:move(game.discard)
        game.deck:draw(player.hand)
        game:next_turn('play')
      end } } }";

fn game() -> Game {
    sandpit::start(TABLE, DISCARDING, 2).unwrap()
}

/// Makes a move, and gives what each of the two players reads in the log.
fn by_hand(game: &mut Game, seat: usize, words: &str) -> [String; 2] {
    game.play(&Action::by_hand(seat, words)).unwrap_or_else(|it| panic!("{words}: {it}"));
    [0, 1].map(|seat| LogLine::new(game, game.position(), Some(seat)).unwrap().text)
}

fn handling(game: &Game, seat: usize) -> Scene {
    Scene::seen_from(game, &Viewpoint { is_by_hand: true, ..Viewpoint::new(Some(seat), 1.6) })
        .unwrap()
}

/// The cards that anything in a seat's scene names.
fn named(game: &Game, seat: usize) -> Vec<&'static str> {
    let scene = handling(game, seat);
    let names = Vec::from_iter(scene.table.sprites.iter().map(|it| &it.name));
    let all = format!("{names:?} {:?} {:?} {}", scene.handling, scene.log, scene.news);
    let is_named =
        |name: &&str| all.contains(name) || all.contains(&format!("/{}", name.to_lowercase()));
    NAMES.into_iter().filter(is_named).collect()
}

#[test]
fn a_card_is_dealt_unseen_and_a_look_shows_it_to_one_player() {
    let mut game = game();
    let own = named(&game, 0);
    let [dealer, other] = by_hand(&mut game, 0, "move deck to player#2");
    assert_eq!(dealer, "P1 moved a hidden card from the deck to P2’s hand, by hand");
    assert!(!other.contains("hidden"), "{other}");
    by_hand(&mut game, 0, "move deck to field#1/1,1");
    assert_eq!((named(&game, 0), named(&game, 1).len()), (own, 2));
    assert!(game.has_shown_anything_since(0));

    let [other, looker] = by_hand(&mut game, 1, "look at field#1/1,1");
    assert_eq!(other, "P2 looked at a hidden card in P1’s field, by hand");
    let shown = |game: &Game| {
        handling(game, 1)
            .table
            .sprites
            .iter()
            .filter(|it| looker.contains(&format!("“{}”", it.name)))
            .count()
    };
    assert_eq!((shown(&game), named(&game, 0).len()), (1, 1));
    by_hand(&mut game, 1, "shuffle deck");
    assert_eq!(shown(&game), 0);
}

#[test]
fn a_refusal_is_the_same_whatever_is_hidden() {
    let mut game = game();
    for name in NAMES {
        let words = format!("move hand#2/{} to discard", name.to_lowercase());
        let refusal = game.play(&Action::by_hand(0, &words)).unwrap_err();
        assert_eq!(refusal.message(), "that is no longer there");
    }
    for (words, reason) in [
        ("add 1 to plan of player#2", "no counter"),
        ("juggle", "no move"),
        ("move discard to deck", "empty"),
        ("move deck to field#1/9,9", "no place"),
        ("deal 0 from deck to hand", "from 1 to 100"),
        ("shuffle discard", "face-down"),
        ("score 99999999999 for player#1", "whole number"),
        ("give the turn to player#3", "no player"),
    ] {
        let refusal = game.play(&Action::by_hand(0, words)).unwrap_err();
        assert!(refusal.message().contains(reason), "{words}: {refusal}");
    }
    assert!(game.play(&Action::by_hand(7, "gather")).is_err() && game.position() == 0);
}

#[test]
fn each_sort_of_move_is_told() {
    let mut game = game();
    for (words, told) in [
        ("deal 2 from deck to field", "P1 dealt 2 cards from the deck to each player’s field"),
        ("add -2 to gold of player#2", "P1 changed P2’s gold by −2"),
        ("add 4 to plan of player#1", "P1 changed their plan, by hand"),
        ("score 5 for player#2", "P1 changed P2’s score, by hand; P2 +5"),
        ("roll dice", "P1 rolled "),
        ("turn field#1/1,1 over", "P1 turned up “"),
        (
            "move field#1/1,1 to field#2/1,1",
            "and moved a hidden card from P2’s field to their field",
        ),
        ("give the turn to player#2", "P1 gave the turn to P2"),
        ("move field#2/1,1 to discard", "from P2’s field to the discard pile"),
        ("shuffle discard into deck", "P1 shuffled the discard pile into the deck"),
    ] {
        let [_, line] = by_hand(&mut game, 0, words);
        assert!(line.contains(told), "{line}");
    }
    assert_eq!((game.state().seat_to_act(), sandpit::totals(&game)), (Some(1), vec![0, 5]));
    assert!(handling(&game, 0).table.sprites.iter().any(|it| it.name == "Gold: 1"));
    by_hand(&mut game, 1, "end the game");
    assert_eq!(game.standings().unwrap().winners, [1]);
    assert!(game.play(&Action::by_hand(0, "gather")).is_err());
}

#[test]
fn rules_that_cannot_go_on_say_why_and_wait() {
    let mut game = game();
    game.players_mut()[0] = Player::bot("P1", "random");
    by_hand(&mut game, 1, "move hand#1/#1 to discard");
    assert!(game.state().stall().unwrap().message().contains("no legal action"));
    assert!(Scene::new(&game, Some(1), 1.6).unwrap().warning.unwrap().contains("cannot go on"));
    Bot::play_on(&mut game).unwrap();
    assert_eq!(game.position(), 1);

    by_hand(&mut game, 1, "deal 1 from deck to hand");
    Bot::play_on(&mut game).unwrap();
    assert_eq!((game.state().stall(), game.position()), (None, 3));
}

#[test]
fn they_are_marked_in_the_save_and_replayed_under_other_rules() {
    let desk = sandpit::write(TABLE, DISCARDING);
    let load = || Ruleset::load(&Recipe::new(Source::at(&desk.path("game")))).unwrap();
    let mut game =
        Game::new(load(), vec![Player::person("Ana"), Player::person("Ben")], 1).unwrap();
    by_hand(&mut game, 1, "move deck to field#2/2,2");
    game.play(&game.state().legal_actions()[0].clone()).unwrap();
    by_hand(&mut game, 0, "score 7 for player#1");
    game.save().write(&desk.path("game.json")).unwrap();
    let replayed = desk.json("replay game.json");
    assert_eq!((&replayed["by_hand"], &replayed["scores"][0]["total"]), (&2.into(), &7.into()));
    tilewright::scenario::write_scenario(&game, "By hand").unwrap();

    desk.edit("game/ruleset.toml", "default = 3", "default = 4");
    assert_eq!(game.reload(load()).unwrap().position(), 3);
    desk.edit("game/ruleset.toml", "[2, 2]", "[1, 1]");
    let stopped = game.reload(load()).unwrap();
    assert_eq!((stopped.stopped().unwrap().action, stopped.kept_actions()), (1, 3));
}

/// The sample never changes.
#[test]
fn a_save_of_format_3_opens() {
    let save = Save::read(&repository("tests/live/samples/save-3.json")).unwrap();
    let game = Game::open(&save).unwrap();
    assert_eq!(
        (game.stopped(), game.moves_by_hand(), sandpit::totals(&game)),
        (None, 2, vec![7, 0])
    );
}

/// Whatever the menus offer, in any order with legal moves, leaves a game that can be drawn, saved
/// and taken back.
#[test]
fn any_game_survives_what_its_menus_offer() {
    for name in bundled_names() {
        let players = vec![Player::person("Ana"), Player::person("Ben")];
        let mut game = Game::new(bundled(&name, &[]), players, 5).unwrap();
        let (mut states, mut luck) = (vec![game.state().clone()], 1_usize);
        let mut below = |count: usize| {
            luck = luck.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            (luck >> 8) % count.max(1)
        };
        for step in 0..90 {
            let Some(handling) = handling(&game, step % 2).handling else { break };
            let action = match game.state().legal_actions() {
                legal @ [_, ..] if step % 3 > 0 => legal[below(legal.len())].clone(),
                _ => {
                    let menu = &handling.menus[below(handling.menus.len())];
                    let option = &menu.options[below(menu.options.len())];
                    let landings = Vec::from_iter(handling.landings_for(option));
                    let landing = option.picks_up.and(landings.get(below(landings.len())));
                    let words = landing.map_or(option.filled(2), |it| option.filled(&it.name));
                    Action::by_hand(step % 2, &words.replace("end the game", "gather"))
                }
            };
            match game.play(&action) {
                Ok(()) => states.push(game.state().clone()),
                Err(problem) => {
                    assert!(!problem.message().contains("no longer there"), "{name}: {problem}");
                }
            }
            let guess = Knowledge::new(game.state(), Some(step % 2)).sample(1);
            assert_eq!(guess.census(), game.state().census(), "{name}");
        }
        assert!(game.moves_by_hand() > 0, "{name}");
        assert!(
            Game::open_under(&game.save(), game.ruleset().clone()).unwrap().state() == game.state(),
            "{name}"
        );
        for (position, state) in states.iter().enumerate().rev().step_by(7) {
            game.go_to(position);
            assert!(game.state() == state, "{name} after {position}");
        }
    }
}

#[test]
fn the_free_table_has_no_rules_and_no_bots() {
    let rules = Ruleset::load(&Recipe::find("free-table").unwrap()).unwrap();
    let mut game = Game::new(rules, vec![Player::person("Ana"), Player::person("Ben")], 1).unwrap();
    assert_eq!(game.state().census().len(), 53);
    assert!(Scene::new(&game, Some(1), 1.6).unwrap().handling.unwrap().is_the_only_way);
    let [line, _] = by_hand(&mut game, 1, "deal 7 from deck to hand");
    assert_eq!(line, "Ben dealt 7 cards from the deck to each player’s hand");
    let cells = |game: &Game| handling(game, 0).handling.unwrap().landings.len();
    let before = cells(&game);
    by_hand(&mut game, 0, "deal 12 from deck to area");
    assert_eq!(cells(&game), before + 2 * 8);
    assert!(
        Bot::Random
            .choose(game.engine(), game.state(), 1)
            .unwrap_err()
            .message()
            .contains("no rules")
    );
}

#[test]
fn a_turn_of_steps_is_given_by_hand_and_the_table_tells_the_round_and_the_ending() {
    let desk = crate::support::Desk::new();
    let course = "turn.steps = [{ id = 'die', choose = 'die', in = 'dice' }]
        ending.when = { count = 'cards', in = 'deck', exactly = 0 }";
    desk.write(
        "game/ruleset.toml",
        format!("id = 'g'\nname = 'G'\nplayers = [3, 3]\n{course}{TABLE}"),
    );
    let rules = Ruleset::load(&Recipe::new(Source::at(&desk.path("game")))).unwrap();
    let mut game = Game::new(rules, vec![Player::person("A"); 3], 1).unwrap();
    by_hand(&mut game, 0, "give the turn to player#3");
    assert_eq!(game.state().seat_to_act(), Some(2));
    game.play(&game.state().legal_actions()[0].clone()).unwrap();
    assert_eq!(game.state().seat_to_act(), Some(0));
    let progress = Scene::new(&game, None, 1.0).unwrap().progress;
    assert_eq!(progress, "Round 2 · The game ends when there is no card in the deck.");
}
