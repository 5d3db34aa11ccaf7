use std::net::TcpStream;

use serde_json::json;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::user::User;
use tilewright_editor::model::RulesCommand;

/// Somebody at the table on this computer's loopback, who only talks and listens.
struct Guest(WebSocket<TcpStream>);

impl Guest {
    fn arrive(link: &str) -> Self {
        let address = link.split('/').nth(2).unwrap();
        let mut request =
            format!("{}socket", link.replace("http", "ws")).into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{address}").parse().unwrap());
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        let mut socket = tungstenite::client(request, stream).unwrap().0;
        socket.send(Message::text("{}")).unwrap();
        Self(socket)
    }

    fn say(&mut self, text: &str) {
        self.0.send(Message::text(json!({ "type": "say", "text": text }).to_string())).unwrap();
    }

    fn hear(&mut self, words: &str) {
        while !self.0.read().unwrap().to_string().contains(words) {}
    }
}

#[test]
fn guests_carry_on_the_game_and_their_notes_reach_the_timeline() {
    let mut user = User::at("aetherya", 2, 60);
    user.click("Host");
    user.click("The game that is on the table");
    user.click("Start hosting");
    let link = user.session().link().unwrap().to_owned();
    assert!(link.starts_with("http://127.0.0.1:"));
    user.assert_sees(&link);

    let mut guest = Guest::arrive(&link);
    guest.say("/join Ann");
    guest.say("/note <b>this felt unfair</b>");
    user.wait_until(|user| user.sees("this felt unfair"));
    user.click("Table");
    user.assert_sees("Note by Ann: <b>this felt unfair</b>");
    assert_eq!((user.game().position(), user.session().scene().offers.len()), (60, 0));

    user.apply(RulesCommand::Set("scoring.conflict".into(), (-6).into()));
    guest.hear(&format!("→ {}", user.totals()[0]));

    user.click("Host");
    user.click("Stop hosting");
    user.click("Table");
    user.play(0);
    assert_eq!(user.game().notes().len(), 1);
}

#[test]
fn guests_are_not_told_that_the_designer_is_you() {
    let mut user = User::new();
    user.click("Play Tic-tac-toe");
    user.click("Start the game");
    assert_eq!(user.game().players()[0].name, "You");
    user.click("Host");
    user.click("The game that is on the table");
    user.click("Start hosting");
    assert_eq!(user.game().players()[0].name, "Host");
}

#[test]
#[cfg(unix)]
fn a_tunnel_of_the_designers_gives_a_link_and_ends_with_the_table() {
    let mut user = User::at("tic-tac-toe", 2, 0);
    // A stand-in, which prints what a real one would and connects to nothing.
    let script = "echo \"$1 $$\" > \"$0.said\"; echo 'Terms: https://example.org/terms/' >&2\n\
        echo '|  https://blue-fox.example.org  |' >&2; read -r line";
    std::fs::write(user.path("tunnel"), script).unwrap();
    user.click("Host");
    user.click("Start hosting");
    let link = user.session().link().unwrap().to_owned();
    let [_, _, address, code, _] = link.split('/').collect::<Vec<_>>()[..] else {
        panic!("{link}")
    };
    user.fill("The tunnel's command", &user.path("missing").display().to_string());
    user.click("Start a tunnel");
    assert!(user.error().unwrap().contains("cannot start"));
    user.click("OK");
    user.fill(
        "The tunnel's command",
        &format!("sh '{}' {{address}}", user.path("tunnel").display()),
    );
    user.click("Start a tunnel");
    user.wait_until(|user| user.sees(&format!("QR code of https://blue-fox.example.org/{code}/")));
    let said = user.read("tunnel.said");
    let (told, process) = said.trim().split_once(' ').unwrap();
    assert_eq!(told, address);
    user.click("Stop hosting");
    let probe = std::process::Command::new("sh").args(["-c", "kill -0 $0", process]).output();
    assert!(!probe.unwrap().status.success());
}
