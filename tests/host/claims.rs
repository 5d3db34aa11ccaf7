//! Nobody gets a seat with secrets, or somebody else's, without consent.

use tilewright::game::{Game, Player};
use tilewright::ruleset::Recipe;

use crate::client::{Guest, begin, goes_away, host, options, start};
use crate::support::{Desk, bundled};

fn leaves(guest: &mut Guest) {
    guest.say("/leave");
    guest.line("has left");
}

#[test]
fn a_hand_that_was_left_is_shown_once_the_players_or_the_host_agree() {
    let desk = Desk::new();
    let host = host(&desk, "goofspiel");
    let mut players = ["Ana", "Ben", "Cy"].map(|name| Guest::join(host.link(), name));
    players[0].say("/start");
    players[0].see_action(0);
    players[0].act(0);
    let [mut ana, mut ben, mut cy] = players;
    leaves(&mut ana);
    ana.say("/join");
    ana.line("Ana has joined");
    leaves(&mut ana);

    let mut di = Guest::arrive(host.link());
    di.say("/join Di");
    ben.line("Di asks for the seat that Ana had");
    di.is_refused("/yes", "Only the host and the players");
    ben.say("/yes");
    cy.line("Di asks");
    cy.say("/no");
    di.line("Cy says no");
    assert!(!di.heard.concat().contains("\"viewer\":0"));

    di.say("/join");
    for player in [&mut ben, &mut cy] {
        player.room_when(|room| room["proposal"].is_null());
        player.room_when(|room| room["proposal"]["undecided"].is_array());
        player.say("/yes");
    }
    di.view_when(|view| view["viewer"] == 0);

    [&mut di, &mut ben, &mut cy].into_iter().for_each(|it| it.say("/leave"));
    ana.room_when(|room| room["seats"].as_array().unwrap().iter().all(|it| it["guest"].is_null()));
    ana.say("/join Di again");
    ana.room_when(|room| room["proposal"]["undecided"] == serde_json::json!([]));
    Guest::arrive(host.own_link()).say("/yes");
    ana.line("Di again has joined");
}

#[test]
fn a_secret_variable_counts_and_a_restart_opens_no_seat() {
    let desk = Desk::new();
    let recipe = desk.copy("tic-tac-toe", "rules");
    let secret = "\n[variables.role]\nper_player = true\nsecret = true\ndefault = 1\n";
    desk.write("rules/ruleset.toml", desk.read("rules/ruleset.toml") + secret);
    let host = start(options(&desk, recipe.clone()));
    leaves(&mut begin(host.link())[0]);
    drop(host);
    let host = start(options(&desk, recipe));
    let mut cy = Guest::arrive(host.link());
    cy.say("/join Cy");
    cy.line("Cy asks for the seat");
    cy.say("/no");
    cy.line("no longer asks");
}

#[test]
fn a_seat_with_no_secret_or_one_that_the_host_offers_is_simply_taken() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    leaves(&mut begin(host.link())[0]);
    Guest::join(host.link(), "Cy").view_when(|view| view["viewer"] == 0);

    let desk = Desk::new();
    let people = ["Ana", "Ben"].map(Player::person).to_vec();
    let mut game = Game::new(bundled("goofspiel", &[]), people, 1).unwrap();
    game.play(&game.state().legal_actions()[0].clone()).unwrap();
    let mut options = options(&desk, Recipe::find("goofspiel").unwrap());
    options.game = Some(game.save());
    let host = start(options);
    Guest::join(host.link(), "Ana").view_when(|view| view["viewer"] == 0);
}

#[test]
fn a_player_carries_on_from_another_device_unless_the_first_comes_back() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let [ana, mut ben] = begin(host.link());
    let token = ana.token.clone();
    goes_away(&host, ana, "Ana");
    let mut phone = Guest::arrive(host.link());
    phone.is_refused("/join", "If you are Ana, type /join Ana.");
    phone.say("/join ana");
    ben.line("asks to carry on as Ana");
    let ana = Guest::come_back(host.link(), &token);
    ben.line("has lapsed");
    ben.is_refused("/yes", "Nobody is waiting");

    goes_away(&host, ana, "Ana");
    phone.say("/join ana");
    ben.line("asks to carry on as Ana");
    ben.say("/yes");
    phone.line("Ana has joined");
    phone.view_when(|view| view["viewer"] == 0);
    Guest::come_back(host.link(), &token).view_when(|view| view["viewer"].is_null());
}
