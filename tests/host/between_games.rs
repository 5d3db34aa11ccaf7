//! The lobby and the time after a game: rules, seats and notes are then for the next game.

use serde_json::json;
use tilewright::game::Save;
use tilewright::ruleset::Recipe;

use crate::client::{Guest, begin, first, goes_away, host, impatient, options, play, start};
use crate::support::Desk;

/// A game for up to three that is over after one move.
fn short_game(desk: &Desk) -> Recipe {
    desk.write(
        "rules/ruleset.toml",
        "id = 'short'\nname = 'Short'\nplayers = [2, 3]\ncategories.points = {}
        settings.dealt = { default = 1, range = [1, 3], about = 'Cards' }
        settings.prize = { default = 1, range = [1, 9], about = 'Prize' }
        piles.deck.face = 'down'\npiles.hand = { per_player = true, face = 'owner' }
        cards.a = { pile = 'deck', count = 3 }\ncards.b = { pile = 'deck', count = 3 }",
    );
    desk.write(
        "rules/rules.lua",
        "function rules.setup(game)
          for _ = 1, settings.dealt do game.deck:draw(game.player.hand) end
          game:go('turn')
        end
        phases.turn = { actions = { win = { effect = function(game, player)
          game:award(player, 'points', settings.prize)
          game:finish()
        end } } }",
    );
    Recipe::find(desk.path("rules").to_str().unwrap()).unwrap()
}

fn names(guest: &Guest) -> Vec<&str> {
    let seats = guest.room["seats"].as_array().unwrap().iter();
    let taken = seats.filter(|seat| !seat["guest"].is_null());
    taken.map(|seat| seat["name"].as_str().unwrap()).collect()
}

#[test]
fn a_rule_that_is_changed_after_the_end_is_for_the_next_game() {
    for is_restarted in [false, true] {
        let desk = Desk::new();
        let recipe = short_game(&desk);
        let mut host = start(options(&desk, recipe.clone()));
        let mut players = begin(host.link());
        play(&mut players, 1, first);
        players[0].say("/note too short");
        players[0].line("Noted");

        host.set_recipe(recipe.clone().with_setting("prize", 4));
        let told = players[0].line("The rules have changed, for the next game.");
        assert!(told.contains("Ana: 1 → 4"), "{told}");
        let changed = recipe.with_setting("prize", 4).with_setting("dealt", 2);
        if is_restarted {
            drop(host);
            host = start(options(&desk, changed));
        } else {
            host.set_recipe(changed);
            assert!(!players[0].line("for the next game").contains("Prize"));
        }
        let mut players = players.each_ref().map(|it| Guest::come_back(host.link(), &it.token));
        players[0].see_action(1);
        assert_eq!((&players[0].room["stage"], players[0].totals()), (&json!("over"), vec![1, 0]));

        players[0].say("/start");
        players.iter_mut().for_each(|player| player.see_action(0));
        play(&mut players, 1, first);
        assert_eq!(players[0].totals(), [4, 0]);
        let [old, new] = ["game.1.json", "game.json"].map(|it| Save::read(&desk.path(it)).unwrap());
        assert_eq!([old.notes().len(), new.notes().len()], [1, 0]);
        assert_eq!([old.seed(), new.seed()], [7, 8]);
        assert!(old.recipe().settings.is_empty());
    }
}

#[test]
fn newcomers_after_the_end_join_the_next_game_under_their_own_names() {
    let desk = Desk::new();
    let recipe = short_game(&desk);
    let host = start(options(&desk, recipe.clone()));
    let mut players = begin(host.link());
    play(&mut players, 1, first);
    let [mut ana, ben] = players;
    ana.say("/leave");
    ana.line("Ana has left");
    let [cy, di] = ["Cy", "Di"].map(|name| Guest::join(host.link(), name));
    ana.is_refused("/join", "Every seat is taken");
    drop(host);

    let host = start(options(&desk, recipe));
    let [_ben, mut cy, _di] = [ben, cy, di].map(|it| Guest::come_back(host.link(), &it.token));
    cy.see_action(1);
    assert_eq!(names(&cy), ["Ben", "Cy", "Di"]);
    assert!(cy.view["viewer"].is_null(), "Ana's hand is not Cy's to see");
    assert_eq!(cy.view["outcome"]["headline"], "Ana has won");
    cy.say("/note hello");
    cy.say("/start");
    cy.view_when(|view| view["viewer"] == 1);
    let [old, new] = ["game.1.json", "game.json"].map(|it| Save::read(&desk.path(it)).unwrap());
    assert_eq!([&old.players()[0].name, &old.notes()[0].author], ["Ana", "Cy"]);
    assert_eq!(Vec::from_iter(new.players().iter().map(|it| &it.name)), ["Ben", "Cy", "Di"]);
}

#[test]
fn a_game_that_is_reopened_goes_on_without_those_who_wait_for_the_next() {
    let desk = Desk::new();
    let host = start(options(&desk, short_game(&desk)));
    let mut players = begin(host.link());
    play(&mut players, 1, first);
    let mut cy = Guest::join(host.link(), "Cy");
    players[0].say("/undo");
    cy.line("asks to take back");
    cy.is_refused("/no", "Only the players");
    players[1].say("/yes");
    cy.line("so Cy watches");
    cy.room_when(|room| room["stage"] == "playing");
    assert_eq!(names(&cy), ["Ana", "Ben"]);
}

#[test]
fn in_the_lobby_the_seat_of_somebody_who_has_gone_can_be_taken() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let [ana, mut ben] = ["Ana", "Ben"].map(|name| Guest::join(host.link(), name));
    goes_away(&host, ana, "Ana");
    Guest::arrive(host.link()).is_refused("/join Cy", "Ana has only just gone");
    let mut ana = Guest::join(host.link(), "Ana");
    ben.say("/start");
    ana.view_when(|view| view["viewer"] == 0);

    let desk = Desk::new();
    let host = impatient(&desk, "tic-tac-toe");
    let [ana, mut ben] = ["Ana", "Ben"].map(|name| Guest::join(host.link(), name));
    goes_away(&host, ana, "Ana");
    let _cy = Guest::join(host.link(), "Cy");
    ben.room_when(|room| room["seats"][1]["name"] == "Cy");
    assert_eq!(names(&ben), ["Ben", "Cy"]);
}

#[test]
fn a_long_note_from_the_first_lobby_outlasts_a_fresh_table() {
    let desk = Desk::new();
    let mut options = options(&desk, Recipe::find("tic-tac-toe").unwrap());
    let host = start(options.clone());
    let mut guest = Guest::arrive(host.link());
    let (typed, pasted) = ("é".repeat(647), "🐉".repeat(2_500));
    guest.say(&format!("/note {typed}"));
    for (id, text, is_kept) in [(1, pasted.clone(), true), (2, pasted.clone() + "!", false)] {
        guest.send(&json!({ "type": "note", "id": id, "text": text, "moment": { "game": 0 } }));
        assert_eq!(guest.next("noted")["is_kept"], is_kept);
    }
    assert!(guest.refusal().contains("at most 2500 characters"));
    drop(host);

    options.fresh = true;
    let host = start(options);
    assert!(host.remarks()[0].contains("waits for the next game"));
    begin(host.link());
    let save = Save::read(host.save_path()).unwrap();
    assert_eq!(Vec::from_iter(save.notes().iter().map(|note| &note.text)), [&typed, &pasted]);
}
