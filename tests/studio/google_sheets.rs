//! Google Sheets, with a server on this machine in Google's place.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilewright::ruleset::{Recipe, Source};
use tilewright::sheet::{Link, OnlineSheet};

use crate::foreign_sheets::values;
use crate::sheet_rows::workbook;
use crate::support::Desk;

/// Sends the export on to a second address, as Google does, and there gives the present answer.
struct StandIn {
    address: String,
    answer: Arc<Mutex<(u16, Vec<u8>)>>,
}

impl StandIn {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address =
            format!("http://{}/spreadsheets/d/k3y/edit#gid=0", listener.local_addr().unwrap());
        let answer = Arc::new(Mutex::new((404, Vec::new())));
        let shared = answer.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let (status, body) = match request[0].split(' ').nth(1) {
                    Some("/spreadsheets/d/k3y/export?format=xlsx") => (307, Vec::new()),
                    Some("/content") => shared.lock().unwrap().clone(),
                    _ => (404, Vec::new()),
                };
                let head = format!(
                    "HTTP/1.1 {status} -\r\nLocation: /content\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                );
                stream.write_all(&[head.into_bytes(), body].concat()).ok();
            }
        });
        Self { address, answer }
    }

    fn serve(&self, status: u16, body: impl Into<Vec<u8>>) {
        *self.answer.lock().unwrap() = (status, body.into());
    }

    fn serve_cards(&self, rows: &str) {
        self.serve(200, workbook(&[("Cards", &format!("Name,Qty\n{rows}"))]));
    }
}

#[test]
fn a_shared_sheet_is_imported_by_its_address_and_a_failure_keeps_the_cards() {
    let (desk, google) = (Desk::new(), StandIn::start());
    google.serve_cards("Axe,2");
    assert_eq!(desk.json(&format!("new g --from-sheet {}", google.address))["copies"], 2);
    let import = format!("import g {}", google.address);
    for (status, body, message) in [
        (401, "", "is private"),
        (200, "<html>Sign in</html>", "anyone with the link"),
        (404, "", "was not found"),
        (503, "", "status 503"),
        (200, "PK and no more", "as a workbook"),
    ] {
        google.serve(status, body);
        let refusal = desk.refusal(&import);
        assert!(refusal.contains(message), "{refusal}");
    }
    assert_eq!(values(&desk, "axe")["count"], 2);
    google.serve_cards("Axe,3");
    assert_eq!(desk.json(&import)["linked"], true);
    assert_eq!(values(&desk, "axe")["count"], 3);
}

#[test]
fn a_slow_or_absent_server_is_named() {
    let desk = Desk::new();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/spreadsheets/d/k3y", silent.local_addr().unwrap());
    let mut sheet = OnlineSheet::new(&address, &desk.path("home")).unwrap();
    sheet.patience = Duration::from_millis(50);
    assert!(sheet.download().unwrap_err().message().contains("to arrive"));

    let server = std::thread::spawn(move || silent.incoming().take(2).for_each(drop));
    sheet.patience = Duration::from_secs(60);
    assert_eq!(sheet.download().unwrap_err().help(), Some("check that you are online"));
    server.join().unwrap();
}

#[test]
fn only_a_copy_in_the_users_own_data_folder_has_an_address() {
    let (desk, google) = (Desk::new(), StandIn::start());
    google.serve_cards("Axe,2");
    desk.json(&format!("new g --from-sheet {}", google.address));
    let copy = Link::all(&Recipe::new(Source::at(&desk.path("g"))))[0].file();
    assert!(OnlineSheet::of_copy(&copy, &desk.path("home")).is_some());
    assert!(!desk.read("g/.tilewright/link.json").contains("http"));

    let port = google.address.split([':', '/']).nth(4).unwrap();
    let record = include_str!("link-1/google-sheet.json").replace("PORT", port);
    for (folder, is_followed) in [("g", false), ("home/sheets/k3y", true)] {
        desk.write(&format!("{folder}/google-sheet.json"), &record);
        let file = desk.write(&format!("{folder}/Google Sheet.xlsx"), "");
        assert_eq!(OnlineSheet::of_copy(&file, &desk.path("home")).is_some(), is_followed);
    }
}

#[test]
fn a_watched_game_follows_its_sheet_and_a_follower_tells_of_trouble() {
    let (desk, google) = (Desk::new(), StandIn::start());
    google.serve_cards("Axe,2");
    desk.json(&format!("new g --from-sheet {}", google.address));
    desk.json("play g --players 1 --bots random --save game.json");
    google.serve_cards("Axe,5");
    let mut watch = desk.command("replay game.json --rules g --watch --json");
    let mut watch = watch.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    while values(&desk, "axe")["count"] != 5 {
        lines.next().unwrap().unwrap();
    }
    watch.kill().and_then(|()| watch.wait()).unwrap();

    google.serve(403, "");
    for words in ["replay game.json --rules g --watch", "host g --port 0"] {
        let mut command = desk.command(words);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("is private")), "{words}");
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let (sender, news) = std::sync::mpsc::channel();
    let sheet = OnlineSheet::new(&google.address, &desk.path("home")).unwrap();
    let downloads = sheet.follow(move || _ = sender.send(()));
    news.recv().unwrap();
    assert_eq!(downloads.trouble().unwrap().message(), "the Google Sheet is private");
}
