//! Whatever a page sends, the table goes on for the others.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;
use tungstenite::Message;

use crate::client::{Guest, begin, host};
use crate::support::Desk;
use crate::support::damage::{config, damaged, damaged_json};

const COMMANDS: [&str; 9] = [
    "/join Cy",
    "/leave",
    "/name Zoë",
    "/start",
    "/note hm",
    "/lobby",
    "/bot greedy",
    "/remove Ben",
    "/help me",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: config().cases / 10, ..config() })]

    #[test]
    fn damaged_messages(is_host: bool, choices in prop::collection::vec(any::<(bool, [Index; 3])>(), 15)) {
        let desk = Desk::new();
        let host = host(&desk, "tic-tac-toe");
        let [ana, _ben] = begin(host.link());
        let version = ana.view["version"].clone();
        let mut sender = if is_host { Guest::arrive(host.own_link()) } else { ana };
        let mut messages = Vec::from(COMMANDS.map(|text| json!({ "type": "say", "text": text })));
        messages.extend(["act", "preview"].map(|it| json!({ "type": it, "version": version, "offer": 1 })));
        messages.push(json!({ "type": "look", "aspect": 1.5, "is_by_hand": true, "hand_order": ["x"] }));
        for (by_value, [which, at, with]) in choices {
            let text = match which.get(&messages) {
                message if by_value => damaged_json(message, at, with).to_string(),
                message => damaged(&message.to_string(), at, with),
            };
            sender.socket.send(Message::text(text)).unwrap();
        }
        sender.say("that was all");
        sender.line("that was all");
        let mut newcomer = Guest::arrive(host.link());
        newcomer.say("is anybody there");
        prop_assert_eq!(newcomer.line("anybody"), "is anybody there");
        prop_assert!(host.status().problem.is_none());
    }
}
