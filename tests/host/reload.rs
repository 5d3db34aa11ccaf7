//! Rules that change, break and fail while people play.

use std::sync::mpsc;

use tilewright::game::Save;
use tilewright::host::Host;
use tilewright::ruleset::Recipe;

use crate::client::{
    Guest, PATIENCE, begin, first, host, options, play, start, status_when, varied,
};
use crate::support::Desk;

const TARGETS: &str = "return game.board:free_cells()";

/// Changes the Lua in one step, so that a busy machine never shows the table half a file.
fn edit(desk: &Desk, old: &str, new: &str) {
    let text = desk.read("rules/rules.lua");
    assert!(text.contains(old), "{old}");
    tilewright::files::write(&desk.path("rules/rules.lua"), text.replacen(old, new, 1)).unwrap();
}

#[test]
fn a_saved_rule_reaches_everybody_and_a_broken_one_only_the_host() {
    let desk = Desk::new();
    let mut options = options(&desk, desk.copy("tic-tac-toe", "rules"));
    // Saving the game among the rules must not count as changing them.
    options.save_path = Some(desk.path("rules/game.json"));
    let host = start(options);
    let mut designer = Guest::arrive(host.own_link());
    let mut players = begin(host.link());
    play(&mut players, 3, first);

    edit(&desk, "game:go(\"mark\")", "game:go(\"mark\"");
    let problem = status_when(&host, |status| status.problem.is_some()).problem.unwrap();
    assert!(problem.location().unwrap().file.ends_with("rules.lua"), "{problem}");
    designer.line("rules.lua:");
    play(&mut players, usize::MAX, first);
    assert_eq!(players[1].totals(), [1, 0]);
    let heard = players[1].heard.concat();
    assert!(!heard.contains("rules.lua") && !heard.contains("have changed"));

    edit(&desk, "\"lines\", 1", "\"lines\", 5");
    edit(&desk, "game:go(\"mark\"", "game:go(\"mark\")");
    for guest in players.iter_mut().chain([&mut designer]) {
        assert!(guest.line("The rules have changed").contains("Ana: 1 → 5 (Three in a row +4)"));
    }
    status_when(&host, |status| status.problem.is_none());
}

#[test]
fn a_rule_that_forbids_a_past_move_pauses_the_game_and_loses_nothing() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    play(&mut players, 4, first);
    let stricter = "local free = game.board:free_cells() return #free == 7 and { free[7] } or free";

    edit(&desk, TARGETS, stricter);
    let told = players[0].line("do not allow move 3 (Ana marked row 1, column 3)");
    assert!(told.contains("2 moves are taken back"), "{told}");
    players[0].see_action(2);
    players[0].act(0);
    assert_eq!(players[0].refusal(), "The game is paused.");
    edit(&desk, stricter, TARGETS);
    players[0].see_action(4);

    edit(&desk, TARGETS, stricter);
    players[0].see_action(2);
    players[0].say("/start");
    players[1].line("Ana asks to play on from here, and drop 2 moves.");
    players[1].say("/yes");
    players[0].line("goes on from here");
    players[0].next("view");
    players[0].act(0);
    players[0].see_action(3);
    assert_eq!(Save::read(&desk.path("game.1.json")).unwrap().actions(), 4);
}

#[test]
fn a_bot_waits_at_a_failing_rule_until_it_is_mended() {
    let desk = Desk::new();
    let recipe = desk.copy("tic-tac-toe", "rules");
    edit(&desk, "game:next_turn(\"mark\")", "error(\"private words\")");
    let host = start(options(&desk, recipe));
    let (mut designer, mut watcher) = (Guest::arrive(host.own_link()), Guest::arrive(host.link()));
    for command in ["/bot random", "/bot random", "/start"] {
        designer.say(command);
    }
    designer.line("private words");
    watcher.room_when(|room| room["stage"] == "paused");
    edit(&desk, "error(\"private words\")", "game:next_turn(\"mark\")");
    watcher.room_when(|room| room["stage"] == "over");
    assert!(!watcher.heard.concat().contains("private words"));
}

#[test]
fn a_program_can_change_the_recipe_and_hears_of_changes() {
    let desk = Desk::new();
    let recipe = Recipe::find("aetherya").unwrap();
    let (sender, changes) = mpsc::channel();
    let host = Host::start(options(&desk, recipe.clone()), move || _ = sender.send(())).unwrap();
    let mut players = begin(host.link());
    changes.recv_timeout(PATIENCE).unwrap();
    play(&mut players, 60, varied);

    host.set_recipe(recipe.clone().with_setting("scoring.conflicts", -5));
    status_when(&host, |status| status.problem.is_some());
    let before = players[0].totals();
    host.set_recipe(recipe.with_setting("scoring.conflict", -5));
    players[0].line("The rules have changed");
    players[0].next("view");
    assert_ne!(players[0].totals(), before);
    play(&mut players, usize::MAX, varied);
    let replayed = desk.json("replay game.json --set scoring.conflict=-5");
    assert_eq!(
        players[0].totals(),
        [0, 1].map(|seat| replayed["scores"][seat]["total"].as_i64().unwrap())
    );

    drop(host);
    assert!(
        (0..100).any(|_| players[1].socket.read().is_err()),
        "dropping the host closes sockets"
    );
}

#[test]
fn a_rule_that_is_saved_after_the_game_leaves_its_save_alone() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    play(&mut players, usize::MAX, first);
    let as_played = desk.read("game.json");
    edit(&desk, "\"lines\", 1", "\"lines\", 5");
    players[0].line("Ana: 1 → 5");
    edit(&desk, TARGETS, "return { game.board:free_cells()[2] }");
    players[0].line("for the next game");
    drop(host);
    assert_eq!(desk.read("game.json"), as_played);
}

#[test]
fn a_comment_is_no_news_and_a_rule_that_ends_the_game_can_be_undone() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut designer = Guest::arrive(host.own_link());
    let mut players = begin(host.link());
    play(&mut players, 1, first);
    edit(&desk, TARGETS, &format!("--[[ Any of them. ]] {TARGETS}"));
    designer.line("the game plays the same");

    edit(&desk, "game:next_turn(\"mark\")", "game:finish({}) --[[ Early. ]]");
    assert!(players[0].line("The rules have changed").contains("The game is now over."));
    edit(&desk, "game:finish({}) --[[ Early. ]]", "game:next_turn(\"mark\")");
    players[0].line("It is now for Ben to move.");
}

#[test]
fn the_host_can_ask_for_a_reload() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    Guest::join(host.link(), "Ana").is_refused("/reload", "Only the host");
    let mut designer = Guest::arrive(host.own_link());
    designer.say("/reload");
    designer.line("the rules that are in play");
}

#[test]
fn an_effect_asks_the_other_guest_and_goes_on_under_a_saved_rule() {
    let desk = Desk::new();
    let recipe = desk.copy("tic-tac-toe", "rules");
    let rules = desk.read("rules/ruleset.toml")
        + "[effects.tip]\nwhen = 'after mark'
        steps = [{ id = 'tip', choose = 'number', up_to = 2, by = 'next' }, { score = ['tip', 10] }]";
    desk.write("rules/ruleset.toml", &rules);
    let host = start(options(&desk, recipe));
    let mut players = begin(host.link());
    play(&mut players, 1, first);
    assert_eq!([players[0].offers(), players[1].offers()], [0, 3]);

    tilewright::files::write(&desk.path("rules/ruleset.toml"), rules.replace("10]", "20]"))
        .unwrap();
    for guest in &mut players {
        guest.line("The rules have changed");
        guest.next("view");
    }
    play(&mut players, 2, |_| 2);
    assert_eq!(players[1].totals(), [22, 0]);
}
