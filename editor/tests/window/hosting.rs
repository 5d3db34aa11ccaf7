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

/// A server on loopback that stands in for a site on the internet.
#[cfg(unix)]
mod stand_in {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};
    use std::sync::{Arc, Mutex};

    pub struct Site {
        pub address: String,
        pub requests: Arc<Mutex<String>>,
        /// Where it passes requests on to. With nowhere, it answers them itself.
        pub table: Arc<Mutex<Option<String>>>,
    }

    impl Site {
        pub fn answering(status: &'static str) -> Self {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let address = listener.local_addr().unwrap().to_string();
            let site = Self { address, requests: Arc::default(), table: Arc::default() };
            let (requests, table) = (site.requests.clone(), site.table.clone());
            std::thread::spawn(move || {
                for mut visitor in listener.incoming().flatten() {
                    let mut request = [0; 4096];
                    let length = visitor.read(&mut request).unwrap_or(0);
                    let request = String::from_utf8_lossy(&request[..length]);
                    *requests.lock().unwrap() += &request;
                    let mut answer = format!("HTTP/1.1 {status}\r\nContent-Length: 2\r\n\r\nHi");
                    if let Some(table) = &*table.lock().unwrap() {
                        let line = request.lines().next().unwrap();
                        let mut table = TcpStream::connect(table).unwrap();
                        write!(table, "{line}\r\nHost: a\r\nConnection: close\r\n\r\n").unwrap();
                        answer.clear();
                        table.read_to_string(&mut answer).unwrap();
                    }
                    visitor.write_all(answer.as_bytes()).ok();
                }
            });
            site
        }
    }
}

#[test]
#[cfg(unix)]
fn a_tunnels_link_is_shown_once_it_reaches_the_table_and_ends_with_it() {
    let mut user = User::at("tic-tac-toe", 2, 0);
    let [dashboard, tunnel] = ["200 OK", "530 Down"].map(stand_in::Site::answering);
    // A stand-in, which prints what real ones do and connects to nothing.
    let script = format!(
        "echo \"$1 $$\" > \"$0.said\"; echo \"Settings: url:http://$1\"
        echo 'Terms: https://{0}/terms/ Upgrade at https://{0} or http://{0}.' >&2
        echo '|  http://{1}/  |' >&2; echo 'ERR failed to dial'; read -r line",
        dashboard.address, tunnel.address
    );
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
    user.wait_until(|user| user.sees(&format!("{} does not reach this table", tunnel.address)));
    user.assert_sees("something else answers there");
    user.assert_sees("ERR failed to dial");
    assert!(!user.sees("Copy this link"));

    *tunnel.table.lock().unwrap() = Some(address.to_owned());
    user.wait_until(|user| user.sees(&format!("QR code of http://{}/{code}/", tunnel.address)));
    for site in [dashboard, tunnel] {
        let requests = site.requests.lock().unwrap();
        assert!(requests.contains("GET /") && !requests.contains(code));
    }
    let said = user.read("tunnel.said");
    let (told, process) = said.trim().split_once(' ').unwrap();
    assert_eq!(told, address);
    user.click("Stop hosting");
    let probe = std::process::Command::new("sh").args(["-c", "kill -0 $0", process]).output();
    assert!(!probe.unwrap().status.success());
}

#[test]
fn the_first_releases_default_tunnel_becomes_todays() {
    let mut user = User::new();
    std::fs::create_dir_all(user.path("home")).unwrap();
    std::fs::write(user.path("home/editor.json"), include_str!("editor-1.json")).unwrap();
    user.restart();
    user.click("Play Tic-tac-toe");
    user.click("Start the game");
    user.click("Host");
    user.click("Start hosting");
    user.assert_sees("cloudflared tunnel --config= --protocol http2 --url");
}
