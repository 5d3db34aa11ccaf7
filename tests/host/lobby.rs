//! Joining, chatting, bots, notes, and actions that are refused.

use serde_json::json;
use tilewright::game::{Game, Save};

use crate::client::{Guest, begin, first, host, play, status_when};
use crate::support::Desk;

#[test]
fn commands_that_cannot_be_obeyed_say_why() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut ana = Guest::join(host.link(), "Ana");
    ana.is_refused("/start", "is for 2 players, not 1");
    ana.is_refused("/join", "You have a seat already");
    ana.is_refused("/strat", "did you mean \"/start\"?");
    ana.is_refused("/bot", "Only the host");
    ana.is_refused("/remove Ana", "Only the host");
    ana.is_refused(&format!("/name {}", "é".repeat(25)), "at most 24 characters");
    ana.is_refused(&"é".repeat(501), "at most 500 characters");

    let _ben = Guest::join(host.link(), "Ben");
    let mut late = Guest::arrive_with(host.link(), &json!({ "host_key": "a guess" }));
    late.is_refused("/name ANA", "called ANA already");
    late.is_refused("/join", "Every seat is taken");
    late.is_refused("/start", "take a seat first");
    late.is_refused("/leave", "no seat");
    late.is_refused("/bot", "Only the host");
    ana.say("/leave");
    late.line("Ana has left");
    late.say("/join Cy");
    late.room_when(|room| room["seats"][0]["name"] == "Ben" && room["seats"][1]["name"] == "Cy");
}

#[test]
fn chat_reaches_everybody_and_help_only_its_asker() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| Guest::join(host.link(), name));
    ana.say("/help");
    assert!(!ana.line("/join takes a seat").contains("/remove"));
    ana.say("good\u{1b}\n\u{202e}luck");
    assert_eq!(ben.line("luck"), "good luck");
    assert!(!ben.heard.concat().contains("takes a seat"));
    assert!(Guest::arrive(host.link()).heard[0].contains("good luck"));
}

#[test]
fn an_action_out_of_turn_illegal_or_stale_is_refused() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    let mut watcher = Guest::arrive(host.link());
    watcher.see_action(0);
    watcher.act(0);
    assert_eq!(watcher.refusal(), "You are watching, so you cannot act.");
    players[1].act(0);
    assert_eq!(players[1].refusal(), "It is not your turn.");
    players[0].act(9);
    assert_eq!(players[0].refusal(), "That action is not legal now.");

    let stale = json!({ "type": "act", "version": players[0].view["version"], "offer": 0 });
    play(&mut players, 2, first);
    players[0].send(&stale);
    assert_eq!(players[0].refusal(), "The table has changed since you chose that.");
    players[1].is_refused("/lobby", "Only the host");
    assert_eq!(Save::read(host.save_path()).unwrap().actions(), 2);
}

#[test]
fn a_sealed_choice_leaves_the_others_choices_and_hints_standing() {
    let desk = Desk::new();
    let host = host(&desk, "goofspiel");
    let mut players = begin(host.link());
    for (round, early) in [0, 1, 1].into_iter().enumerate() {
        let bid = json!({ "type": "act", "version": players[0].view["version"], "offer": round });
        if early == 1 {
            players[0].send(&json!({ "type": "hint", "version": bid["version"] }));
        }
        players[early].send(&bid);
        if early == 1 {
            assert_eq!(players[0].next("hint")["version"], bid["version"]);
        }
        players[1 - early].see_action(2 * round + 1);
        players[1 - early].send(&bid);
        players.iter_mut().for_each(|player| player.see_action(2 * round + 2));
        players[0].send(&bid);
        assert_eq!(players[0].refusal(), "The table has changed since you chose that.");
    }
}

#[test]
fn a_note_is_kept_at_its_move_and_outlasts_the_next_game() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    play(&mut players, 3, first);
    players[1].say("/note this felt unfair");
    status_when(&host, |status| status.notes.len() == 1);
    play(&mut players, usize::MAX, first);
    assert!(!players[0].heard.concat().contains("unfair"));
    players[0].say("/start");
    players[0].see_action(0);

    let game = Game::open(&Save::read(&desk.path("game.1.json")).unwrap()).unwrap();
    let note = &game.notes()[0];
    assert_eq!((note.action, &*note.author, &*note.text), (3, "Ben", "this felt unfair"));
    assert!(game.state().is_over());
}

#[test]
fn the_host_adds_bots_and_removes_guests() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut designer = Guest::arrive(host.own_link());
    let mut ana = Guest::join(host.link(), "Ana");
    designer.is_refused("/bot gredy", "did you mean \"greedy\"?");
    designer.say("/remove ana");
    assert!(ana.next("farewell")["reason"].to_string().contains("removed you"));
    Guest::greet(host.link(), &json!({ "token": ana.token })).next("farewell");

    for command in ["/bot random", "/remove Random bot 1", "/bot greedy", "/bot greedy", "/start"] {
        designer.say(command);
    }
    designer.room_when(|room| room["stage"] == "over");
    let save = Save::read(host.save_path()).unwrap();
    let names = Vec::from_iter(save.players().iter().map(|player| &*player.name));
    assert_eq!(names, ["Greedy bot 1", "Greedy bot 2"]);
    designer.say("/lobby");
    designer.room_when(|room| room["stage"] == "lobby");
}

#[test]
fn a_bot_stands_in_until_its_guest_is_back() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut designer = Guest::arrive(host.own_link());
    let [ana, mut ben] = begin(host.link());
    designer.is_refused("/bot", "Nobody has left");
    let token = ana.token.clone();
    drop(ana);
    status_when(&host, |status| status.attendees.iter().any(|person| !person.is_connected));
    designer.say("/bot random");
    ben.see_action(1);

    let mut players = [Guest::come_back(host.link(), &token), ben];
    players[1].line("Ana is back");
    players[1].next("view");
    players[0].see_action(1);
    assert_eq!(play(&mut players, 3, first), 3);
    assert_eq!(Save::read(host.save_path()).unwrap().players()[0].bot, None);
}

#[test]
fn a_new_tab_takes_a_seat_over_only_from_a_closed_one() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let ana = Guest::join(host.link(), "Ana");
    let (token, hello) = (ana.token.clone(), json!({ "spares": [ana.token] }));
    assert_ne!(Guest::arrive_with(host.link(), &hello).token, token);
    drop(ana);
    status_when(&host, |status| status.attendees.iter().any(|person| !person.is_connected));
    assert_eq!(Guest::arrive_with(host.link(), &hello).token, token);
}
