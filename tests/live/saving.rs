//! What a live game promises about its save.

use std::time::Duration;

use serde_json::{Value as Json, json};
use tilewright::game::{Game, Player, Save, SaveFile};
use tilewright::live::LiveGame;
use tilewright::view::{Scene, ScoreSheet};

use crate::games::{earnings, kept, listing, market, named, opened, people, play, poll_until};
use crate::support::Desk;

#[test]
fn the_file_is_json_and_is_the_game_after_every_change() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    let changes: [fn(&mut LiveGame); 8] = [
        |live| play(live, 5),
        |live| live.add_note("Ana", "Zoë said \"no\"\n"),
        |live| live.go_to(2),
        |live| live.go_to(5),
        |live| live.take_back_to(3),
        |live| live.draw_next("c7").unwrap(),
        |live| live.set_players([Player::bot("Cy", "greedy")]),
        |live| play(live, 9),
    ];
    for change in changes {
        change(&mut live);
        serde_json::from_str::<Json>(&desk.read("game.json")).unwrap();
        assert_eq!(json!(Save::read(&desk.path("game.json")).unwrap()), json!(live.save()));
    }
    assert!(live.state().is_over());
    drop(live);
    assert_eq!(listing(&desk, ""), ["game.json", "rules"]);
}

#[test]
fn a_move_adds_one_short_line_however_long_the_game_and_large_its_art() {
    let desk = Desk::new();
    let recipe = market(&desk).with_setting("turns", 1_000);
    desk.write("rules/rules.lua", desk.read("rules/rules.lua") + &"-- ballast\n".repeat(50_000));
    let (mut live, _) = kept(&desk, &recipe);
    let mut before = desk.read("game.json");
    for _ in 0..60 {
        live.play(&named(&live, "gamble")).unwrap();
        let after = desk.read("game.json");
        assert!(after.starts_with(before.trim_end().trim_end_matches("{}]}")));
        assert!(after.len() - before.len() < 150);
        before = after;
    }
}

#[test]
fn a_scene_of_a_long_game_is_short_and_has_the_right_totals() {
    let desk = Desk::new();
    let mut game = people(&market(&desk).with_setting("turns", 5_000), 1);
    (0..2_000).for_each(|_| game.play(&named(&game, "gamble")).unwrap());
    let shown = Scene::new(&game, Some(0), 1.0).unwrap().sheet;
    let whole = ScoreSheet::new(&game, None).unwrap();
    assert_eq!((shown.entries.len(), whole.entries.len()), (502, 2_000));
    assert_eq!([0, 1].map(|seat| shown.total(seat)), [0, 1].map(|seat| whole.total(seat)));
}

#[test]
fn a_write_that_is_cut_off_anywhere_loses_at_most_its_own_move() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    play(&mut live, 3);
    let before = desk.read("game.json").into_bytes();
    play(&mut live, 1);
    let after = desk.read("game.json").into_bytes();
    let start = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    for written in start..after.len() {
        let rest = before.get(written..).unwrap_or_default();
        for ending in [rest, &[], &[0; 9]] {
            desk.write("torn.json", [&after[..written], ending].concat());
            assert!([3, 4].contains(&opened(&desk, "torn.json").length()), "{written}");
        }
    }
    desk.write("damaged.json", desk.read("game.json").replacen("\"after\":1", "oops", 1));
    assert!(Save::read(&desk.path("damaged.json")).is_err(), "later moves would be dropped");
}

#[test]
fn a_finished_game_keeps_its_rules_and_still_takes_notes() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let (mut live, _) = kept(&desk, &recipe);
    play(&mut live, 12);
    let (as_played, file) = (earnings(&live), desk.read("game.json"));
    live.set_recipe(recipe.clone().with_setting("bonus", 5)).unwrap();
    assert_ne!(earnings(&live), as_played);
    live.go_to(4);
    live.go_to(12);
    assert_eq!(desk.read("game.json"), file);
    live.add_note("Ben", "good game");
    let noted = opened(&desk, "game.json");
    assert_eq!((earnings(&noted), noted.notes().len()), (as_played.clone(), 1));

    live.set_recipe(recipe.with_setting("turns", 14)).unwrap();
    play(&mut live, 1);
    let first = opened(&desk, "game.1.json");
    assert!(first.state().is_over() && earnings(&first) == as_played);
    assert_eq!(opened(&desk, "game.json").length(), 13);
}

#[test]
fn a_stopped_game_and_the_copy_of_it_hold_the_rules_that_allow_them() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let (mut live, _) = kept(&desk, &recipe);
    play(&mut live, 9);
    let as_played = earnings(&live);
    desk.edit("rules/rules.lua", "gamble = {", "bet = {");
    live.reload().unwrap();
    assert!(live.is_paused() && live.position() < 9);
    assert_eq!(earnings(&opened(&desk, "game.json")), as_played);

    play(&mut live, 1);
    assert_eq!(live.take_set_aside().unwrap().file_name().unwrap(), "game.1.json");
    std::fs::remove_dir_all(desk.path("rules")).unwrap();
    assert_eq!(earnings(&opened(&desk, "game.1.json")), as_played);
    assert_eq!(earnings(&opened(&desk, "game.json")), earnings(&live));
}

#[test]
fn a_save_has_one_writer_at_a_time() {
    let desk = Desk::new();
    let (live, _) = kept(&desk, &market(&desk));
    for name in ["game.json", "rules/../game.json"] {
        assert!(SaveFile::claim(&desk.path(name)).unwrap_err().message().contains("in use"));
        assert!(live.save().write(&desk.path(name)).is_err());
    }
    assert!(desk.refusal("play tic-tac-toe --save game.json").contains("in use"));
    drop(live);
    SaveFile::claim(&desk.path("game.json")).unwrap();
}

#[test]
fn a_game_that_another_program_puts_in_its_place_is_set_aside() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    let other = desk.json("play tic-tac-toe --save other.json");
    std::fs::rename(desk.path("other.json"), desk.path("game.json")).unwrap();
    play(&mut live, 1);
    assert_eq!(opened(&desk, "game.1.json").length(), other["actions"]);
    assert_eq!(opened(&desk, "game.json").length(), 1);
}

#[test]
fn a_write_that_failed_is_tried_again_unasked() {
    let desk = Desk::new();
    let (mut live, wakes) = kept(&desk, &market(&desk));
    std::fs::remove_file(desk.path("game.json")).unwrap();
    std::fs::create_dir(desk.path("game.json")).unwrap();
    play(&mut live, 4);
    assert!(live.save_problem().unwrap().message().contains("cannot write"));
    live.go_to(0);
    let other = live.state().legal_actions().to_vec().into_iter().find(|action| {
        let mut trial = Game::clone(&live);
        trial.play(action).is_ok() && !trial.has_later_actions()
    });
    assert!(live.play(&other.unwrap()).is_err(), "the later moves have no copy");

    std::fs::remove_dir(desk.path("game.json")).unwrap();
    poll_until(&mut live, &wakes, |live| live.save_problem().is_none());
    assert_eq!(opened(&desk, "game.json").length(), 4);
}

#[test]
fn a_game_that_cannot_be_saved_at_the_end_is_copied_elsewhere() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    std::fs::remove_file(desk.path("game.json")).unwrap();
    std::fs::create_dir(desk.path("game.json")).unwrap();
    play(&mut live, 4);
    let problem = live.close().unwrap_err();
    let copy = problem.help().unwrap().rsplit_once(" is in ").unwrap().1;
    assert_eq!(Save::read(copy.as_ref()).unwrap().actions(), 4);
    std::fs::remove_file(copy).unwrap();
}

#[test]
fn a_mod_and_a_ruleset_that_each_have_much_art_open_again() {
    let desk = Desk::new();
    let recipe = market(&desk);
    // Quotes are escaped in the save, so these 36 MB are written as 72.
    let ballast = format!("-- {}\nreturn 1", "\"".repeat(6_000_000));
    let requires = "require('a') require('b') require('c')\n";
    for file in ["rules/a", "rules/b", "rules/c", "mod/a", "mod/b", "mod/c"] {
        desk.write(&format!("{file}.lua"), &ballast);
    }
    desk.write("rules/rules.lua", requires.to_owned() + &desk.read("rules/rules.lua"));
    desk.write("mod/variant.toml", "extends = 'market'");
    desk.write("mod/rules.lua", requires);
    let recipe = recipe.with_variant(desk.path("mod").to_str().unwrap()).unwrap();
    people(&recipe, 1).save().write(&desk.path("game.json")).unwrap();
    assert!(desk.path("game.json").metadata().unwrap().len() > 64 << 20);
    Save::read(&desk.path("game.json")).unwrap();
}

#[test]
fn bots_move_by_themselves_and_wait_where_the_game_is_wound_back() {
    let desk = Desk::new();
    let (mut live, wakes) = kept(&desk, &market(&desk));
    live.set_players([Player::bot("A", "random"), Player::bot("B", "random")]);
    live.set_pace(Some(Duration::ZERO));
    poll_until(&mut live, &wakes, |live| live.state().is_over());
    assert_eq!(earnings(&opened(&desk, "game.json")), earnings(&live));
    live.go_to(3);
    assert!(live.is_paused() && !live.is_thinking());
    live.unpause();
    poll_until(&mut live, &wakes, |live| live.state().is_over());
    assert_eq!(live.take_set_aside(), None, "they played the same game again");
}

#[test]
fn a_follower_keeps_up_with_moves_notes_and_moves_taken_back() {
    let desk = Desk::new();
    let (mut leader, _) = kept(&desk, &market(&desk));
    let mut follower = LiveGame::new(Game::open(&leader.save()).unwrap(), || ());
    let changes: [fn(&mut LiveGame); 5] = [
        |live| play(live, 1),
        |live| play(live, 4),
        |live| live.add_note("Ana", "hm"),
        |live| live.take_back_to(2),
        |live| play(live, 10),
    ];
    for change in changes {
        change(&mut leader);
        follower.follow(&leader.save()).unwrap();
        assert!(follower.state() == leader.state());
        assert_eq!(json!(follower.save()), json!(leader.save()));
    }
}

/// The sample never changes. It was killed in mid-game, so it has updates, and the last is torn.
#[test]
fn a_save_of_format_2_opens() {
    let save = Save::read(&crate::support::repository("tests/live/samples/save-2.json")).unwrap();
    let game = Game::open(&save).unwrap();
    assert_eq!((game.stopped(), earnings(&game)), (None, vec![8, 12, 70, 28, 15, 4, 51]));
}

#[test]
fn choosing_again_after_seeing_a_roll_is_noted_in_the_save() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    let [draw, gamble] = [0, 1].map(|index| live.state().legal_actions()[index].clone());
    for (action, notes) in [(&gamble, 0), (&gamble, 0), (&draw, 1)] {
        live.go_to(0);
        live.play(action).unwrap();
        assert_eq!(opened(&desk, "game.json").notes().len(), notes);
    }
}
