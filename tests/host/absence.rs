//! A seat is never lost, a note is never lost, and an absent guest never stops the table.

use serde_json::json;
use tilewright::game::{Game, Save};
use tilewright::ruleset::Recipe;

use crate::client::{
    Guest, begin, first, goes_away, host, impatient, options, play, start, status_when,
};
use crate::support::Desk;

fn notes(desk: &Desk, file: &str) -> Vec<(usize, String)> {
    let game = Game::open(&Save::read(&desk.path(file)).unwrap()).unwrap();
    game.notes().iter().map(|note| (note.action, note.text.clone())).collect()
}

#[test]
fn a_new_tab_takes_its_seat_back_although_the_old_one_still_counts() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let [ana, _ben] = begin(host.link());
    for command in ["/join", "/join Ana"] {
        let mut again = Guest::arrive_with(host.link(), &json!({ "spares": [ana.token] }));
        again.view_when(|view| view["viewer"].is_null());
        again.say(command);
        assert_eq!(again.next("welcome")["token"], ana.token);
        again.view_when(|view| view["viewer"] == 0);
    }
    Guest::arrive(host.link()).is_refused("/join Ana", "called Ana already");
}

#[test]
fn a_watching_tab_that_is_back_first_after_a_restart_still_watches() {
    let desk = Desk::new();
    let options = options(&desk, Recipe::find("tic-tac-toe").unwrap());
    let host = start(options.clone());
    let [ana, _ben] = begin(host.link());
    let watcher = Guest::arrive_with(host.link(), &json!({ "spares": [ana.token] }));
    drop(host);

    let host = start(options);
    let hello = json!({ "token": watcher.token, "spares": [ana.token], "name": "Wil" });
    let mut watcher = Guest::arrive_with(host.link(), &hello);
    watcher.see_action(0);
    assert!(watcher.view["viewer"].is_null());
    assert_eq!(watcher.room["people"][2]["name"], "Wil");
}

#[test]
fn a_removed_guest_can_come_back_as_somebody_new() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut ana = Guest::join(host.link(), "Ana");
    Guest::arrive(host.own_link()).say("/remove Ana");
    assert_eq!(ana.next("farewell")["is_removed"], true);
    assert_ne!(Guest::arrive_with(host.link(), &json!({ "spares": [ana.token] })).token, ana.token);
}

#[test]
fn a_seat_that_was_left_to_a_bot_can_be_taken_again_or_freed() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut designer = Guest::arrive(host.own_link());
    let [_ana, mut ben] = begin(host.link());
    let mut leave_to_a_bot = |ben: &mut Guest| {
        ben.say("/leave");
        ben.line("Ben has left");
        designer.line("Ben has left");
        designer.say("/bot");
        ben.room_when(|room| room["seats"][1]["bot"] == "greedy");
    };
    leave_to_a_bot(&mut ben);
    ben.say("/join");
    ben.room_when(|room| room["seats"][1]["bot"].is_null() && !room["seats"][1]["guest"].is_null());
    leave_to_a_bot(&mut ben);
    designer.say("/remove Ben");
    ben.room_when(|room| room["seats"][1]["bot"].is_null());
    assert!(!ben.heard.concat().contains("farewell"));
}

#[test]
fn the_players_can_have_a_bot_stand_in_but_not_at_once() {
    for is_patient in [true, false] {
        let desk = Desk::new();
        let host =
            if is_patient { host(&desk, "tic-tac-toe") } else { impatient(&desk, "tic-tac-toe") };
        let [ana, mut ben] = begin(host.link());
        drop(ana);
        status_when(&host, |status| status.attendees.iter().any(|person| !person.is_connected));
        if is_patient {
            ben.is_refused("/bot", "Ana has only just gone");
        } else {
            ben.say("/bot");
            ben.see_action(1);
        }
    }
}

#[test]
fn a_guest_who_is_away_is_not_dealt_in() {
    let desk = Desk::new();
    let host = impatient(&desk, "aetherya");
    let [mut ana, ben, cy] = ["Ana", "Ben", "Cy"].map(|name| Guest::join(host.link(), name));
    status_when(&host, |status| status.attendees.len() == 3);
    let token = cy.token.clone();
    goes_away(&host, ben, "Ben");
    goes_away(&host, cy, "Cy");
    ana.is_refused("/start", "Ben is away. Cy is away.");
    let mut cy = Guest::come_back(host.link(), &token);
    ana.say("/start");
    assert_eq!(cy.line("has started"), "The game has started. Ben is away.");
    cy.view_when(|view| view["viewer"] == 1 && view["seats"].as_array().unwrap().len() == 2);
}

#[test]
fn a_note_goes_once_to_the_game_and_move_at_which_it_was_begun() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut early = Guest::arrive(host.link());
    early.say("/note the lobby is nice");
    early.line("Noted for the designer before the game");
    drop((early, host));

    let host = start(options(&desk, Recipe::find(desk.path("rules").to_str().unwrap()).unwrap()));
    let mut players = begin(host.link());
    let note = |guest: &mut Guest, id: u64, text: &str, action: Option<usize>| {
        let moment = json!({ "game": 1, "action": action });
        guest.send(&json!({ "type": "note", "id": id, "text": text, "moment": moment }));
        assert_eq!(guest.next("noted")["id"], id);
    };
    play(&mut players, 4, first);
    (0..2).for_each(|_| note(&mut players[1], 1, "slow", Some(2)));
    let length = play(&mut players, usize::MAX, first);
    players[0].say("/start");
    players[1].see_action(0);
    note(&mut players[1], 2, "late", None);

    let expected = [(0, "the lobby is nice"), (2, "slow"), (length, "late")];
    assert_eq!(notes(&desk, "game.1.json"), expected.map(|(at, text)| (at, text.to_owned())));
    assert_eq!(notes(&desk, "game.json"), []);
    status_when(&host, |status| status.other_notes.len() == 1);
    assert!(desk.run("replay game.1.json").stdout.contains("Note from Ben at move 2: slow"));
}

#[test]
fn a_restart_goes_on_through_the_series_of_deals() {
    let desk = Desk::new();
    for seed in [7, 8, 9] {
        let host = start(options(&desk, Recipe::find("tic-tac-toe").unwrap()));
        let mut designer = Guest::arrive(host.own_link());
        for command in ["/bot", "/bot", "/start"] {
            designer.say(command);
        }
        designer.line("The game is over");
        assert_eq!(Save::read(host.save_path()).unwrap().seed(), seed);
        if seed == 8 {
            designer.say("/lobby");
            designer.line("Back to the lobby");
        }
    }
}
