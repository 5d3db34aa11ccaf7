//! The host can move things by hand, and so can the players once the host allows it.

use serde_json::json;

use crate::client::{Guest, begin, host, play, varied};
use crate::support::Desk;

fn by_hand(guest: &mut Guest, words: &str) {
    guest.send(&json!({ "type": "by_hand", "words": words }));
}

#[test]
fn guests_need_the_hosts_leave() {
    let desk = Desk::new();
    let host = host(&desk, "aetherya");
    let [mut ana, mut ben] = begin(host.link());
    by_hand(&mut ben, "score 3 for player#2");
    assert!(ben.refusal().contains("not allowed"));
    ben.is_refused("/hands", "Only the host");

    let mut designer = Guest::arrive(host.own_link());
    designer.say("/hands");
    ben.line("lets every player move things");
    ben.send(&json!({ "type": "look", "aspect": 1.5, "is_by_hand": true, "hand_order": [] }));
    ben.view_when(|view| view["handling"].is_object());
    by_hand(&mut ben, "move deck to nowhere");
    assert!(ben.refusal().contains("nowhere"));
    let before = ben.totals();
    by_hand(&mut ben, "score 3 for player#2");
    ana.see_action(1);
    assert_eq!(ana.totals()[1], before[1] + 3);
    assert_eq!(ana.view["news"], "Ben changed their score, by hand, +3");
    ben.say("/undo");
    ana.see_action(0);

    by_hand(&mut designer, "gather");
    assert!(designer.refusal().contains("watching"));
    designer.say("/hands");
    ben.view_when(|view| view["handling"].is_null());
}

#[test]
fn a_page_can_ask_for_the_whole_log() {
    let desk = Desk::new();
    let host = host(&desk, "hex");
    let mut players = begin(host.link());
    play(&mut players, 45, varied);
    let ana = &mut players[0];
    assert_eq!(ana.view["log_from"], 6);
    ana.send(&json!({ "type": "earlier", "before": 6 }));
    let earlier = ana.next("earlier");
    assert_eq!((&earlier["first"], &earlier["lines"][5]["action"]), (&0.into(), &5.into()));
}
