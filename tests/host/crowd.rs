//! Many guests at once.

use serde_json::Value as Json;

use crate::client::{Guest, host, play, varied};
use crate::support::Desk;

#[test]
fn five_players_and_fifty_watchers_agree_and_a_stalled_page_holds_up_nobody() {
    let desk = Desk::new();
    let host = host(&desk, "hunters-gatherers");
    let mut players = ["Ana", "Ben", "Cy", "Di", "Ed"].map(|name| Guest::join(host.link(), name));
    let _never_reads = Guest::arrive(host.link());
    let watchers = (0..50).map(|_| Guest::arrive(host.link()));
    let watchers =
        Vec::from_iter(watchers.map(|guest| std::thread::spawn(|| guest.watch_to_the_end())));
    players[0].say("/start");
    players[0].see_action(0);
    let actions = play(&mut players, usize::MAX, varied);

    let replayed = desk.json("replay game.json");
    assert_eq!((&replayed["finished"], &replayed["actions"]), (&true.into(), &actions.into()));
    let totals = [0, 1, 2, 3, 4].map(|seat| replayed["scores"][seat]["total"].as_i64().unwrap());
    assert_eq!(players[0].totals(), totals);

    let shared = |mut view: Json| {
        view["viewer"].take();
        view["can_undo"].take();
        // What is marked depends on when one last moved.
        for area in ["table", "board"] {
            for sprite in view[area]["sprites"].as_array_mut().unwrap() {
                sprite["moved_by"].take();
            }
        }
        view
    };
    let agreed = shared(players[0].view.clone());
    let watched = watchers.into_iter().map(|watcher| watcher.join().unwrap());
    for view in players.into_iter().map(|player| player.view).chain(watched) {
        assert!(shared(view) == agreed);
    }
}
