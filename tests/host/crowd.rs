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
        // The news and what is marked depend on when one last moved.
        view["news"].take();
        for sprite in view["board"]["sprites"].as_array_mut().unwrap() {
            sprite["moved_by"].take();
        }
        // Each player's own places get the most room, so only what lies on the table is the same.
        // Only one's own supply lies there. Everybody's is among the seats.
        let sprites = view["table"]["sprites"].as_array().unwrap().iter();
        let sprites = sprites.filter(|it| !it["name"].as_str().unwrap().starts_with("Supply: "));
        let mut things = Vec::from_iter(
            sprites.map(|it| format!("{} {} {}", it["name"], it["count"], it["face"])),
        );
        things.sort();
        view["table"] = things.into();
        view
    };
    let agreed = shared(players[0].view.clone());
    let watched = watchers.into_iter().map(|watcher| watcher.join().unwrap());
    for view in players.into_iter().map(|player| player.view).chain(watched) {
        let view = shared(view);
        let keys = view.as_object().unwrap().keys();
        assert_eq!(Vec::from_iter(keys.filter(|&key| view[key] != agreed[key])), [""; 0]);
    }
}
