//! What the table tells a player: the log, the marks, warnings, hints and the end.

use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::live::LiveGame;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::view::{LogLine, Scene, Spot, changed_moves, hint_reason, picture};

use crate::support::{Desk, bot_game, bundled};

const TOML: &str = r#"
id = "shelf"
name = "Shelf"
players = [2, 3]
settings.gate = { default = false, about = "Whether only apples may be taken." }
categories.fruit = {}
piles.market = { show = "row" }
piles.bag = { per_player = true, show = "row" }
grids.shelf = { per_player = true, size = [2, 1] }
cards.apple = { pile = "market", count = 4 }
cards.odd = { pile = "market", name = "Player 2 plum" }
scoring.apples = { each = "apple", points = 2, category = "fruit" }
"#;

const LUA: &str = r#"
function rules.setup(game) game:go("take") end
function rules.status(_, player) return "Stall " .. player.number end
phases.take = { actions = {
  take = {
    targets = function(game) return game.market:cards() end,
    forbid = function(_, _, card) return settings.gate and card.kind ~= "apple" end,
    effect = function(game, player, card) card:move(player.bag) game:go("shelve") end,
  },
} }
phases.shelve = { actions = {
  shelve = {
    told = "{player} shelved {previous}",
    carries = function(_, player) return player.bag.top end,
    targets = function(_, player) return player.bag.top.kind == "apple" and player.shelf:free_cells() or {} end,
    effect = function(game, player, cell)
      player.bag.top:move(cell)
      if #player.shelf:free_cells() == 0 then return game:finish() end
      game:next_turn("take")
    end,
  },
  pass = { effect = function(game, player)
    game:announce("{} keeps {}.", player, player.bag.top)
    game:next_turn("take")
  end },
  resign = { manual = true, effect = function(game, player) game:finish({ player.next }) end },
} }
"#;

fn shelf(desk: &Desk, players: usize) -> Game {
    desk.write("shelf/ruleset.toml", TOML);
    desk.write("shelf/rules.lua", LUA);
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("shelf")))).unwrap();
    let people = ["Ann", "Player 1", "Cy"][..players].iter().copied().map(Player::person);
    Game::new(ruleset, people.collect(), 1).unwrap()
}

fn scene(game: &Game) -> Scene {
    Scene::new(game, game.state().seat_to_act().or(Some(0)), 1.6).unwrap()
}

fn play(game: &mut Game, titles: &[&str]) {
    for title in titles {
        let offers = scene(game).offers;
        let offer = offers.iter().find(|offer| offer.title.starts_with(title));
        game.play(&offer.unwrap_or_else(|| panic!("no {title} in {offers:?}")).action).unwrap();
    }
}

fn log(scene: &Scene) -> Vec<String> {
    let lines = scene.log.iter().skip(1);
    lines.flat_map(|line| [&line.text].into_iter().chain(&line.results)).cloned().collect()
}

#[test]
fn the_log_is_in_sentences_with_points_and_places_and_names_are_not_searched_for() {
    let mut game = shelf(&Desk::new(), 2);
    play(&mut game, &["Take: an Apple"]);
    assert_eq!(log(&scene(&game)), ["Ann moved an Apple from the market to their bag"]);
    play(&mut game, &["Shelve"]);
    let shelved = scene(&game);
    let [Spot::Table { sprite }] = shelved.log[1].spots[..] else { panic!("{:?}", shelved.log) };
    let there = Spot::Table { sprite };
    assert_eq!(shelved.table.sprites[sprite].name, "Apple");
    assert_eq!(
        Vec::from_iter(shelved.gains.iter().map(|it| (it.seat, it.points, it.spot))),
        [(0, 2, there)]
    );
    assert!(matches!(shelved.motions[..], [it] if it.to == there && it.from.is_some()));

    play(&mut game, &["Take: “Player 2 plum”", "Pass"]);
    let expected = [
        "Ann shelved an Apple, +2",
        "Player 1 moved “Player 2 plum” from the market to their bag",
        "Player 1 chose “Pass”",
        "Player 1 keeps Player 2 plum.",
    ];
    assert_eq!(log(&scene(&game)), expected);
}

#[test]
fn a_misspelt_word_of_the_log_is_an_error_at_its_line() {
    let desk = Desk::new();
    shelf(&desk, 2);
    let line = desk.edit("shelf/rules.lua", "{previous}", "{previus}");
    let error = desk.refusal("play shelf");
    assert!(
        error.contains(&format!("rules.lua:{line}")) && error.contains("\"previous\"?"),
        "{error}"
    );
}

#[test]
fn no_line_of_a_bundled_game_has_coordinates_ports_or_gaps() {
    for (name, variant) in [("aetherya", "advanced"), ("hunters-gatherers", "edition-2020")] {
        let mut game = bot_game(bundled(name, &[variant]), 2, "random", 4);
        Bot::play_on(&mut game).unwrap();
        let lines =
            (1..=game.length()).filter_map(|it| tilewright::view::LogLine::new(&game, it, None));
        for line in lines {
            let odd = ["(", "{", " at ", "chose “", "nothing", "nowhere", "hidden"];
            assert!(odd.iter().all(|it| !line.text.contains(it)), "{line:?}");
        }
    }
}

#[test]
fn every_move_since_ones_own_turn_stays_marked() {
    let mut game = shelf(&Desk::new(), 3);
    let marks = |game: &Game, seat| {
        let sprites = Scene::new(game, Some(seat), 1.0).unwrap().table.sprites;
        Vec::from_iter(sprites.iter().filter_map(|sprite| sprite.moved_by))
    };
    play(&mut game, &["Take: an", "Shelve"]);
    assert_eq!(marks(&game, 0), [0]);
    play(&mut game, &["Take: an", "Shelve", "Take: an", "Shelve"]);
    assert_eq!((marks(&game, 0), marks(&game, 1)), (vec![1, 2], vec![2]));
    play(&mut game, &["Take: an"]);
    assert_eq!(marks(&game, 0), [0, 1, 2]);
}

#[test]
fn a_move_that_ends_the_game_says_so_and_the_end_says_why() {
    let mut game = shelf(&Desk::new(), 2);
    play(&mut game, &["Take: an", "Shelve", "Take: an", "Shelve"]);
    assert_eq!(scene(&game).warning, None);
    play(&mut game, &["Take: an"]);
    let ending = scene(&game).offers.into_iter().filter(|it| it.ends_game).map(|it| it.label);
    assert_eq!(Vec::from_iter(ending), ["Shelve", "Resign"]);
    play(&mut game, &["Shelve"]);
    let outcome = scene(&game).outcome.unwrap();
    assert_eq!(outcome.headline, "Ann has won");
    assert_eq!(
        outcome.reason,
        "2 points ahead of Player 1. The greatest lead was in Fruit: 4 to 2."
    );
    assert_eq!(
        outcome.history,
        [(0, vec![0, 0]), (1, vec![2, 0]), (2, vec![2, 2]), (3, vec![4, 2])]
    );
}

#[test]
fn a_discard_that_forces_the_last_card_up_is_warned_of() {
    let mut game = bot_game(bundled("aetherya", &[]), 2, "random", 2);
    play(&mut game, &["Arrange"; 8]);
    for _ in 0..22 {
        play(&mut game, &["Draw from: the deck"]);
        assert_eq!(scene(&game).warning, None);
        play(&mut game, &["Discard it", "Turn up"]);
        if game.engine().phase(game.state()) == Some("legend") {
            play(&mut game, &["Take"]);
        }
    }
    play(&mut game, &["Draw from: the deck"]);
    let offers = scene(&game).offers;
    let ending = Vec::from_iter(offers.iter().filter(|it| it.ends_game).map(|it| &it.label));
    assert_eq!(ending, ["Discard it", "Replace"]);
}

#[test]
fn a_lone_pass_is_played_for_a_person_who_asks_for_that() {
    let game = shelf(&Desk::new(), 2);
    let plum = game.state().legal_actions().last().unwrap().clone();
    for (skips, position) in [(false, 1), (true, 2)] {
        let mut live = LiveGame::new(game.clone(), || ());
        if skips {
            live.skip_lone_passes();
        }
        live.play(&plum).unwrap();
        assert_eq!((live.position(), live.was_lone_pass(2)), (position, skips));
    }
}

#[test]
fn a_manual_action_is_for_people_alone_and_is_replayed() {
    let mut game = shelf(&Desk::new(), 2);
    play(&mut game, &["Take: an"]);
    let legal = game.state().legal_actions();
    assert!(legal.iter().all(|action| game.engine().action_name(action) != "resign"));
    play(&mut game, &["Resign"]);
    let opened = Game::open(&game.save()).unwrap();
    assert_eq!(scene(&opened).outcome.unwrap().headline, "Player 1 has won");
}

#[test]
fn the_first_card_of_a_kingdom_is_shown_and_can_be_chosen() {
    let mut game = bot_game(bundled("aetherya", &[]), 2, "random", 2);
    let held =
        |game: &Game| scene(game).table.sprites.into_iter().find(|it| it.is_carried).unwrap().name;
    let before = held(&game);
    play(&mut game, &["Place next"]);
    let chosen = held(&game);
    assert!(chosen != before && scene(&game).prompt.contains(&chosen));
    play(&mut game, &["Arrange"]);
    assert!(
        log(&scene(&game))[0].ends_with(&format!(" {chosen} in their kingdom, on row 2, column 2"))
    );
}

#[test]
fn a_hint_gives_its_reason() {
    let mut game = shelf(&Desk::new(), 2);
    let reason = |game: &Game, last: bool| {
        let legal = game.state().legal_actions();
        hint_reason(game, &legal[if last { legal.len() - 1 } else { 0 }])
    };
    assert_eq!(reason(&game, false), "It lets you go on to gain 2 (Apples: Apple +2).");
    play(&mut game, &["Take: an"]);
    assert_eq!(reason(&game, true), "It gains 2 (Apples: Apple +2).");
    assert!(reason(&game, false).starts_with("It gains nothing now. Another move gains 2"));
}

#[test]
fn a_change_to_the_moves_is_told() {
    let game = shelf(&Desk::new(), 2);
    let recipe = game.ruleset().recipe().clone().with_setting("gate", true);
    let gated = game.reload(game.ruleset().adjusted_to(&recipe).unwrap()).unwrap();
    assert_eq!(changed_moves(&game, &gated, None).unwrap(), "Moves open to Ann: 5 → 4");
    assert_eq!(changed_moves(&game, &game, None), None);
}

#[test]
fn ones_own_cards_are_first_and_large_and_a_picture_names_every_pile() {
    let game = bot_game(bundled("aetherya", &[]), 4, "random", 2);
    let panels = Scene::new(&game, Some(2), 1.6).unwrap().table.panels;
    assert_eq!(Vec::from_iter(panels.iter().map(|panel| panel.seat)), [2, 3, 0, 1]);
    assert!(panels[0].rect.width > panels[1].rect.width);
    let svg = picture(&scene(&shelf(&Desk::new(), 2)), "");
    assert!(svg.contains("Stall 2") && svg.contains("Bag"));
}

#[test]
fn hidden_cards_are_told_apart_and_a_used_up_piece_keeps_its_counter() {
    let mut game = bot_game(bundled("aetherya", &[]), 2, "random", 2);
    play(&mut game, &[&["Arrange"; 8][..], &["Draw from: the deck", "Discard it"]].concat());
    assert_eq!(scene(&game).offers[1].target, "a hidden card at row 1, column 2");

    let recipe = Recipe::find("hunters-gatherers").unwrap().with_setting("pieces.members", 1);
    let mut game = bot_game(Ruleset::load(&recipe).unwrap(), 2, "random", 2);
    play(&mut game, &["Lay", "Member", "Lay", "Pass", "Lay"]);
    let shown = scene(&game);
    let tally = shown.seats[0].tally.iter().map(|(name, _, count)| (name.as_str(), *count));
    assert_eq!(Vec::from_iter(tally), [("Member", 0), ("Hut", 2)]);
    assert_eq!(shown.prompt, "Put a hut on the tile, or pass.");
}

#[test]
fn the_news_has_what_scored_since_ones_own_turn_and_the_latest_move() {
    let mut game = shelf(&Desk::new(), 3);
    let news = |game: &Game, seat| Scene::new(game, Some(seat), 1.0).unwrap().news;
    play(&mut game, &["Take: an Apple", "Shelve", "Take", "Pass"]);
    assert!(news(&game, 2).starts_with("Ann shelved an Apple, +2"), "{}", news(&game, 2));
    assert!(news(&game, 2).contains("chose “Pass”") && !news(&game, 2).contains("market"));
    assert!(!news(&game, 0).contains("shelved"));
}

#[test]
fn every_bundled_game_says_what_ends_it_and_a_script_is_quoted_from_its_rulebook() {
    let progress = |name: &str| scene(&bot_game(bundled(name, &[]), 2, "random", 1)).progress;
    assert!(progress("goofspiel").starts_with("Turn 1 · The game ends when there is no card"));
    assert_eq!(progress("starters/engine"), "Round 1 of 10");
    assert_eq!(
        progress("waymarks"),
        "Round 1 of 12 · It ends sooner when there are fewer tiles left than players."
    );
    for name in ["aetherya", "hunters-gatherers", "tic-tac-toe", "hex", "starters/free-table"] {
        assert!(progress(name).starts_with("Round 1 · The game ends "), "{}", progress(name));
    }
    let desk = Desk::new();
    assert_eq!(
        scene(&shelf(&desk, 2)).progress,
        "Round 1 · The game’s script decides when it ends."
    );
    desk.write("shelf/rulebook.md", "Take fruit. The game ends when a shelf is **full**. Count.");
    assert_eq!(scene(&shelf(&desk, 2)).progress, "Round 1 · The game ends when a shelf is full.");
}

#[test]
fn steps_are_told_with_their_places_and_the_routine_ones_are_no_news() {
    let rules = bundled("starters/engine", &[]);
    let mut games = (1..20).map(|seed| bot_game(rules.clone(), 2, "random", seed));
    let mut game = games.find(|game| scene(game).offers.len() > 1).unwrap();
    play(&mut game, &["Build: a Stall"]);
    let bought = "Seat 1 paid 2 coins and moved a Stall from the market to their town";
    assert_eq!(log(&scene(&game)), [bought, "Seat 2 gained 1 coin."]);
    assert_eq!(scene(&game).news, bought);
}

#[test]
fn a_hand_fans_out_and_its_cards_shrink_before_they_cover_each_others_words() {
    let hand_of = |count: usize| {
        let desk = Desk::new();
        let rules = format!(
            "id = 'g'\nname = 'G'\nplayers = [1, 1]
            piles.hand = {{ per_player = true, face = 'owner', show = 'row', slots = 4 }}
            cards.ace = {{ pile = 'hand', count = {count}, text = 'Read me.' }}"
        );
        desk.write("g/ruleset.toml", rules);
        let rules = Ruleset::load(&Recipe::new(Source::at(&desk.path("g")))).unwrap();
        let mut cards =
            scene(&Game::new(rules, vec![Player::person("A")], 1).unwrap()).table.sprites;
        cards.retain(|it| it.held_as.is_some());
        cards
    };
    let [three, six, twenty] = [3, 6, 20].map(hand_of);
    assert!(three[0].tilt < 0.0 && three[1].tilt == 0.0 && three[2].tilt == -three[0].tilt);
    assert!(three[0].rect.y > three[1].rect.y);
    assert!(six[0].rect.width < three[0].rect.width && six.iter().all(|it| it.uncovered == 1.0));
    assert!(twenty.len() == 20 && twenty[0].uncovered < 0.5);
}

#[test]
fn a_piece_is_dragged_from_the_viewers_supply() {
    let mut game = bot_game(bundled("hunters-gatherers", &[]), 2, "random", 2);
    play(&mut game, &["Lay"]);
    let seen = scene(&game);
    let drag = seen.offers.iter().find(|it| it.label == "Member").unwrap().drag.unwrap();
    let supply = seen.sprite(drag.from).unwrap();
    assert_eq!((supply.name.as_str(), supply.count), ("Supply: Member", Some(5)));
    assert!(matches!(drag.to, Some(Spot::Zone { .. })) && seen.table.panels.is_empty());
}

#[test]
fn a_piece_that_scores_and_comes_back_at_once_is_told_as_put() {
    let mut game = bot_game(bundled("hunters-gatherers", &[]), 2, "greedy", 4);
    loop {
        let action = Bot::Greedy.choose(game.engine(), game.state(), 1).unwrap();
        let is_member = game.engine().action_label(&action) == "Member";
        let members = |game: &Game| scene(game).seats.iter().map(|it| it.tally[0].2).sum::<usize>();
        let before = is_member.then(|| members(&game));
        game.play(&action).unwrap();
        if before.is_some_and(|before| members(&game) == before) {
            let line = LogLine::new(&game, game.position(), None).unwrap();
            return assert!(line.text.contains(" put a member on "), "{line:?}");
        }
    }
}
