//! What the server refuses: wrong links, other sites' pages, and too much of anything.

use serde_json::json;
use tilewright::ruleset::Recipe;
use tungstenite::Message;

use crate::client::{Guest, get, host, open_socket, options, start, status_when};
use crate::support::Desk;

#[test]
fn nothing_is_served_without_the_code() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let (site, link) = (format!("http://{}", host.address()), host.link());
    assert!(host.address().ip().is_loopback());
    assert_eq!(link.len(), site.len() + "//".len() + 22, "22 characters hold 128 bits");
    for path in ["/", "/wrong/", "/wrong/main.js", "/main.js"] {
        assert!(get(&format!("{site}{path}")).0.contains("404"), "{path}");
    }
    assert_eq!(open_socket(&format!("{site}/wrong/"), &site).err(), Some(404));
    assert!(get(&format!("{link}faces/unseen.svg")).0.contains("404"));
    assert!(get(link.trim_end_matches('/')).0.contains("307"));

    let (head, page) = get(link);
    assert!(head.contains("default-src 'none'; script-src 'self'") && head.contains("no-referrer"));
    assert!(page.contains("main.js") && !page.contains("http"));
}

#[test]
fn the_rulebook_is_that_of_the_rules_in_play_and_can_run_nothing() {
    let desk = Desk::new();
    let recipe = Recipe::find("aetherya").unwrap();
    let host = start(options(&desk, recipe.clone()));
    let mut guest = Guest::arrive(host.link());
    guest.room_when(|room| room["rules"] == 1);
    let (head, page) = get(&format!("{}rulebook", host.link()));
    assert!(head.contains("default-src 'none'; img-src data:;") && head.contains("sandbox"));
    assert!(page.contains("id=\"phase-draw\"") && !page.contains("House rules"));
    host.set_recipe(recipe.with_setting("scoring.conflict", -4));
    guest.line("Conflicts now: −4 points for each pair of neighbouring foes.");
    guest.room_when(|room| room["rules"] == 2);
    assert!(get(&format!("{}rulebook", host.link())).1.contains("Usually: −2\">−4</mark>"));
}

/// The other addresses here are only words in a header. Every connection goes to the table itself.
#[test]
fn a_socket_opens_only_for_the_tables_own_page_or_its_proxy() {
    let desk = Desk::new();
    let mut options = options(&desk, Recipe::find("tic-tac-toe").unwrap());
    options.public_url = Some("https://Play.example:443/table/".to_owned());
    let host = start(options);
    let code = host.link().strip_prefix("https://play.example/table/").unwrap();
    let site = format!("http://{}", host.address());
    let refusal = |origin: &str| open_socket(&format!("{site}/{code}"), origin).err();
    assert_eq!([refusal(&site), refusal("https://play.example")], [None, None]);
    for origin in ["https://other.example", "http://play.example", "http://127.0.0.1", "null"] {
        assert_eq!(refusal(origin), Some(403), "{origin}");
    }
}

#[test]
fn messages_that_are_malformed_or_too_large_are_refused() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut guest = Guest::arrive(host.link());
    let negative = json!({ "type": "act", "version": 0, "offer": -1 }).to_string();
    for message in [Message::text("{"), Message::text(negative), Message::binary(vec![1, 2])] {
        guest.socket.send(message).unwrap();
        assert!(guest.refusal().contains("did not understand"));
    }
    guest.say(&"a".repeat(16_385));
    status_when(&host, |status| status.attendees.is_empty());
    Guest::greet(host.link(), &json!("hello")).next("farewell");
    Guest::join(host.link(), "Ana");
}

#[test]
fn a_page_that_sends_too_fast_is_refused_and_others_are_not() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let [mut talker, mut fidget] = [(); 2].map(|()| Guest::arrive(host.link()));
    (0..150).for_each(|_| talker.say("hello"));
    assert!(talker.refusal().contains("the limit is 1 a second"));
    (0..2_000).for_each(|_| {
        fidget
            .send(&json!({ "type": "look", "aspect": -1, "is_by_hand": false, "hand_order": [] }));
    });
    assert!(fidget.refusal().contains("the limit is 20 a second"));
    Guest::join(host.link(), "Ana");
}

#[test]
fn a_full_table_says_so_until_somebody_goes() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut guests = Vec::from_iter((0..128).map(|_| Guest::arrive(host.link())));
    let farewell = Guest::greet(host.link(), &json!({})).next("farewell");
    assert_eq!(farewell["reason"], "The table is full: 128 pages are open.");
    guests.truncate(100);
    status_when(&host, |status| status.attendees.len() == 100);
    Guest::join(host.link(), "Ana");
}
