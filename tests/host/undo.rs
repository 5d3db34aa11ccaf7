//! A slip can be taken back: alone if it has shown nothing, and otherwise with the others' consent.

use tilewright::game::Save;
use tilewright::host::Host;
use tilewright::ruleset::Recipe;

use crate::client::{Guest, begin, first, host, options, play, start, varied};
use crate::support::Desk;

fn saved(host: &Host) -> usize {
    Save::read(host.save_path()).unwrap().actions()
}

#[test]
fn a_move_that_has_shown_nothing_is_taken_back_at_once() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    players[0].is_refused("/undo", "no move to take back");
    play(&mut players, 3, first);
    Guest::arrive(host.link()).is_refused("/undo", "You are watching");
    players[0].say("/undo");
    players[1].line("Ana has taken back “Ana marked row 1, column 3”.");
    players.iter_mut().for_each(|player| player.see_action(2));
    assert_eq!(saved(&host), 2);
    assert!(!desk.path("game.1.json").exists());
    assert_eq!(play(&mut players, 4, |_| 3), 4);
}

#[test]
fn a_lone_pass_is_not_asked_for_and_undo_goes_back_past_it() {
    let desk = Desk::new();
    let recipe = Recipe::find("hunters-gatherers").unwrap();
    let host = start(options(
        &desk,
        recipe.with_setting("pieces.members", 0).with_setting("pieces.huts", 0),
    ));
    let mut players = begin(host.link());
    players[0].see_action(0);
    players[0].act(0);
    players[1].see_action(2);
    players[0].say("/undo");
    players[1].line("” and the move after it.");
    players[1].say("/yes");
    players[1].see_action(0);
}

#[test]
fn once_somebody_has_moved_they_must_agree() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    play(&mut players, 2, first);
    let question = "Ana asks to take back “Ana marked row 1, column 1” and the move after it.";
    players[0].say("/undo");
    players[1].line(question);
    Guest::arrive(host.link()).is_refused("/yes", "Only the players");
    players[0].say("/yes");
    players[0].is_refused("/undo", "waiting for an answer");
    players[1].say("/no");
    players[0].line("Ben says no");
    assert_eq!(saved(&host), 2);

    ["/undo", "/no"].into_iter().for_each(|command| players[0].say(command));
    players[1].line("Ana no longer asks");

    players[0].say("/undo");
    players[1].line(question);
    players[1].say("/yes");
    players[0].see_action(0);
    assert_eq!(saved(&host), 0);
}

#[test]
fn a_question_lapses_with_the_next_move() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    play(&mut players, 2, first);
    players[0].say("/undo");
    players[1].line("asks to take back");
    players[0].act(0);
    players[1].line("The request has lapsed");
    players[1].is_refused("/yes", "Nobody is waiting");
}

/// Hosts a game with a face-down prize and secret codes, whose only action has this effect.
fn host_peeking(desk: &Desk, effect: &str) -> Host {
    desk.write(
        "rules/ruleset.toml",
        "id = 'peek'\nname = 'Peek'\nplayers = [2, 2]\ncategories.points = {}
        piles.deck.face = 'down'\npiles.prize.face = 'down'
        piles.hand = { per_player = true, face = 'owner' }
        variables.code = { per_player = true, secret = true }
        cards.a = { pile = 'deck', count = 3 }\ncards.b = { pile = 'deck', count = 3 }",
    );
    desk.write(
        "rules/rules.lua",
        format!(
            "function rules.setup(game)
              game.deck:draw(game.prize) game.players[2].vars.code = game:roll(2) game:go('turn')
            end
            phases.turn = {{ actions = {{ act = {{ effect = function(game, player) {effect} end }} }} }}"
        ),
    );
    start(options(desk, Recipe::find(desk.path("rules").to_str().unwrap()).unwrap()))
}

#[test]
fn a_draw_a_roll_a_look_and_a_verdict_on_a_secret_need_consent_and_are_noted() {
    for effect in [
        "game.deck:draw(player.hand)",
        "game:roll(6)",
        "game.prize.top:reveal(player)",
        "game:announce(game.prize.top.kind == 'a' and 'Warm' or 'Cold')",
        "game:award(player, 'points', player.next.vars.code)",
    ] {
        let desk = Desk::new();
        let host = host_peeking(&desk, effect);
        let mut players = begin(host.link());
        play(&mut players, 1, first);
        players[0].say("/undo");
        assert!(players[1].line(" back “").contains("has shown something hidden"), "{effect}");
        players[1].say("/yes");
        players[0].see_action(0);
        let save = Save::read(host.save_path()).unwrap();
        assert!(save.notes()[0].author == "Ana" && save.notes()[0].text.starts_with("Took back"));
    }
}

#[test]
fn against_bots_it_is_the_host_who_must_agree() {
    for is_host in [false, true] {
        let desk = Desk::new();
        let host = host_peeking(&desk, "game.deck:draw(player.hand)");
        let mut ana = Guest::join(if is_host { host.own_link() } else { host.link() }, "Ana");
        let mut designer = Guest::arrive(host.own_link());
        ["/bot random", "/start"].into_iter().for_each(|command| designer.say(command));
        ana.see_action(0);
        ana.act(0);
        ana.see_action(1);
        ana.say("/undo");
        designer.line("Ana asks to take back");
        assert_eq!(saved(&host), 1);
        if is_host { &mut ana } else { &mut designer }.say("/yes");
        ana.see_action(0);
        assert_eq!(Save::read(host.save_path()).unwrap().notes().len(), 1);
    }
}

#[test]
fn bots_agree_and_a_finished_game_is_kept() {
    let desk = Desk::new();
    let options = options(&desk, Recipe::find("tic-tac-toe").unwrap());
    let host = start(options);
    let mut ana = Guest::join(host.own_link(), "Ana");
    ["/bot random", "/start"].into_iter().for_each(|command| ana.say(command));
    let mut last = -1;
    loop {
        ana.view_when(|view| view["actions"].as_i64() > Some(last) && view["seat_to_act"] != 1);
        if ana.offers() == 0 {
            break;
        }
        last = ana.view["actions"].as_i64().unwrap();
        ana.act(0);
    }
    let whole = saved(&host);
    ana.say("/undo");
    ana.see_action(last as usize);
    assert_eq!(Save::read(&desk.path("game.1.json")).unwrap().actions(), whole);
}

#[test]
fn a_rule_that_ends_the_game_earlier_is_tried_without_turning_any_card_up() {
    let desk = Desk::new();
    let host = host(&desk, "aetherya");
    let mut players = begin(host.link());
    let played = play(&mut players, 24, varied);
    let table = players[1].view["table"].clone();
    let rules = desk.read("rules/rules.lua");
    let save = |text: &str| tilewright::files::write(&desk.path("rules/rules.lua"), text).unwrap();

    save(&rules.replace("count_face_up() == #player.kingdom.cells", "count_face_up() >= 6"));
    players[1].line("the game is paused");
    players[1].view_when(|view| view["actions"] != played);
    save(&rules);
    players[1].see_action(played);
    assert_eq!(players[1].view["table"], table);
    assert!(!players[1].heard.concat().contains("\"seat_to_act\":null"));
}
