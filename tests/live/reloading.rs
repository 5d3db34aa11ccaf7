//! Hot reload recovers from whatever happens to the folders.

use std::fs;

use tilewright::live::LiveGame;
use tilewright::ruleset::Recipe;

use crate::games::{kept, market, play, poll_until};
use crate::support::Desk;

fn bonus(live: &LiveGame) -> i64 {
    live.ruleset().setting("bonus").unwrap().value.as_i64().unwrap()
}

#[test]
fn it_goes_on_after_the_parent_folder_has_gone_and_come_back() {
    let desk = Desk::new();
    let check_out = |bonus: i64| {
        market(&desk);
        desk.edit("rules/ruleset.toml", "default = 0", &format!("default = {bonus}"));
        fs::create_dir_all(desk.path("repository/games")).unwrap();
        fs::rename(desk.path("rules"), desk.path("repository/games/market")).unwrap();
    };
    check_out(0);
    let recipe = Recipe::find(desk.path("repository/games/market").to_str().unwrap()).unwrap();
    let (mut live, wakes) = kept(&desk, &recipe);
    live.watch(Vec::new());
    for round in [1, 3] {
        fs::remove_dir_all(desk.path("repository")).unwrap();
        poll_until(&mut live, &wakes, |live| live.broken().is_some());
        play(&mut live, 1);
        check_out(round);
        poll_until(&mut live, &wakes, |live| bonus(live) == round && live.broken().is_none());
        let [old, new] = [round, round + 1].map(|bonus| format!("bonus = {{ default = {bonus}"));
        desk.edit("repository/games/market/ruleset.toml", &old, &new);
        poll_until(&mut live, &wakes, |live| bonus(live) == round + 1);
    }
}

/// As on a network folder, the file changes with no event in its own folder.
#[test]
fn a_change_that_the_system_does_not_report_is_found() {
    let desk = Desk::new();
    let recipe = market(&desk);
    fs::create_dir_all(desk.path("far/away")).unwrap();
    fs::hard_link(desk.path("rules/ruleset.toml"), desk.path("far/away/twin")).unwrap();
    let (mut live, wakes) = kept(&desk, &recipe);
    live.watch(Vec::new());
    desk.edit("far/away/twin", "default = 0", "default =  7");
    poll_until(&mut live, &wakes, |live| bonus(live) == 7);
}

#[test]
fn it_can_be_asked_for_and_says_what_it_found() {
    let desk = Desk::new();
    let (mut live, _) = kept(&desk, &market(&desk));
    assert!(live.reload().unwrap().is_none());
    desk.edit("rules/ruleset.toml", "default = 0", "default = = 2");
    assert_eq!(live.reload().err().as_ref(), live.broken());
    assert!(live.broken().is_some() && bonus(&live) == 0);
    desk.edit("rules/ruleset.toml", "= = 2", "= 2");
    let before = live.reload().unwrap().unwrap();
    assert_eq!(before.ruleset().setting("bonus").unwrap().value, 0);
    assert_eq!((bonus(&live), live.broken()), (2, None));
}
