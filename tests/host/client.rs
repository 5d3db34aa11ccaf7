//! A guest without a browser, and tables for them to sit at. Everything stays on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use tilewright::host::{Host, Options, Status};
use tilewright::ruleset::Recipe;
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::support::Desk;

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn options(desk: &Desk, recipe: Recipe) -> Options {
    let mut options = Options::new(recipe);
    options.address.set_port(0);
    options.save_path = Some(desk.path("game.json"));
    options.seed = Some(7);
    options.bot_pause = Duration::ZERO;
    options
}

pub fn start(options: Options) -> Host {
    Host::start(options, || ()).unwrap()
}

/// Hosts a copy of a bundled ruleset, which lies in the folder `rules`.
pub fn host(desk: &Desk, bundled: &str) -> Host {
    start(options(desk, desk.copy(bundled, "rules")))
}

pub fn status_when(host: &Host, holds: impl Fn(&Status) -> bool) -> Status {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let status = host.status();
        if holds(&status) {
            return status;
        }
        assert!(Instant::now() < deadline, "the status stays {status:?}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn impatient(desk: &Desk, game: &str) -> Host {
    let mut options = options(desk, Recipe::find(game).unwrap());
    options.patience = Duration::ZERO;
    start(options)
}

/// Closes the page of a guest who has a seat, and waits until the table has noticed.
pub fn goes_away(host: &Host, guest: Guest, name: &str) {
    let is_there = |it: &Status| it.attendees.iter().any(|it| it.name == name && it.is_connected);
    status_when(host, is_there);
    drop(guest);
    status_when(host, |status| !is_there(status));
}

/// The address and the path of a link.
pub fn split(link: &str) -> (&str, &str) {
    let rest = link.strip_prefix("http://").unwrap().split('#').next().unwrap();
    rest.split_at(rest.find('/').unwrap())
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// The head and the body of the answer to a GET.
pub fn get(url: &str) -> (String, String) {
    let (address, path) = split(url);
    let (mut stream, mut answer) = (connect(address), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    (head.to_owned(), body.to_owned())
}

/// Opens a table's socket, or gives the status with which that was refused.
pub fn open_socket(link: &str, origin: &str) -> Result<WebSocket<TcpStream>, u16> {
    let (address, path) = split(link);
    let mut request = format!("ws://{address}{path}socket").into_client_request().unwrap();
    request.headers_mut().insert("Origin", origin.parse().unwrap());
    match tungstenite::client(request, connect(address)) {
        Ok((socket, _)) => Ok(socket),
        Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
            Err(answer.status().as_u16())
        }
        Err(error) => panic!("{error}"),
    }
}

pub struct Guest {
    pub socket: WebSocket<TcpStream>,
    pub token: String,
    pub room: Json,
    pub view: Json,
    /// Every message that has been read.
    pub heard: Vec<String>,
}

impl Guest {
    pub fn greet(link: &str, hello: &Json) -> Self {
        let socket = open_socket(link, &format!("http://{}", split(link).0)).unwrap();
        let mut guest = Self {
            socket,
            token: String::new(),
            room: Json::Null,
            view: Json::Null,
            heard: Vec::new(),
        };
        guest.send(hello);
        guest
    }

    pub fn arrive_with(link: &str, hello: &Json) -> Self {
        let mut guest = Self::greet(link, hello);
        guest.token = guest.next("welcome")["token"].as_str().unwrap().to_owned();
        guest
    }

    pub fn arrive(link: &str) -> Self {
        Self::arrive_with(link, &json!({ "host_key": link.split("#host=").nth(1) }))
    }

    pub fn come_back(link: &str, token: &str) -> Self {
        Self::arrive_with(link, &json!({ "token": token }))
    }

    pub fn join(link: &str, name: &str) -> Self {
        let mut guest = Self::arrive(link);
        guest.say(&format!("/join {name}"));
        guest.line(&format!("{name} has joined"));
        guest
    }

    pub fn send(&mut self, message: &Json) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn say(&mut self, text: &str) {
        self.send(&json!({ "type": "say", "text": text }));
    }

    /// Reads until a message passes `wanted`, and gives that message.
    fn read_until(&mut self, wanted: impl Fn(&Json) -> bool) -> Json {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "heard only {:?}", self.heard.last_chunk::<3>());
            let Message::Text(text) = self.socket.read().unwrap() else { continue };
            let message: Json = serde_json::from_str(&text).unwrap();
            self.heard.push(text.to_string());
            let found = wanted(&message).then(|| message.clone());
            match message["type"].as_str() {
                Some("room") => self.room = message,
                Some("view") => self.view = message,
                _ => {}
            }
            if let Some(found) = found {
                return found;
            }
        }
    }

    pub fn next(&mut self, kind: &str) -> Json {
        self.read_until(|message| message["type"] == kind)
    }

    /// The next line of the chat that holds `part`.
    pub fn line(&mut self, part: &str) -> String {
        let line =
            self.read_until(|line| line["text"].as_str().is_some_and(|text| text.contains(part)));
        line["text"].as_str().unwrap().to_owned()
    }

    pub fn room_when(&mut self, holds: impl Fn(&Json) -> bool) {
        if self.room.is_null() || !holds(&self.room) {
            self.read_until(|message| message["type"] == "room" && holds(message));
        }
    }

    pub fn view_when(&mut self, holds: impl Fn(&Json) -> bool) {
        if self.view.is_null() || !holds(&self.view) {
            self.read_until(|message| message["type"] == "view" && holds(message));
        }
    }

    pub fn see_action(&mut self, count: usize) {
        self.view_when(|view| view["actions"] == count);
    }

    /// The view of the finished game. The many before it are neither parsed nor kept.
    pub fn watch_to_the_end(mut self) -> Json {
        let deadline = Instant::now() + PATIENCE * 10;
        loop {
            assert!(Instant::now() < deadline, "the game does not end");
            if let Message::Text(text) = self.socket.read().unwrap()
                && text.contains("\"seat_to_act\":null")
            {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn refusal(&mut self) -> String {
        self.next("refused")["reason"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn is_refused(&mut self, text: &str, reason: &str) {
        self.say(text);
        let given = self.refusal();
        assert!(given.contains(reason), "{text}: {given}");
    }

    pub fn act(&mut self, offer: usize) {
        self.send(&json!({ "type": "act", "version": self.view["version"], "offer": offer }));
    }

    pub fn offers(&self) -> usize {
        self.view["offers"].as_array().unwrap().len()
    }

    pub fn totals(&self) -> Vec<i64> {
        let seats = self.view["seats"].as_array().unwrap();
        seats.iter().map(|seat| seat["total"].as_i64().unwrap()).collect()
    }
}

/// Seats Ana and Ben, and starts a game.
pub fn begin(link: &str) -> [Guest; 2] {
    let mut players = ["Ana", "Ben"].map(|name| Guest::join(link, name));
    players[0].say("/start");
    players.iter_mut().for_each(|player| player.see_action(0));
    players
}

/// Plays on until `until` actions are on the table or the game is over, and gives their number.
pub fn play(players: &mut [Guest], until: usize, choose: impl Fn(usize) -> usize) -> usize {
    let mut count = players[0].view["actions"].as_u64().unwrap() as usize;
    loop {
        players.iter_mut().for_each(|player| player.see_action(count));
        let mover = players.iter_mut().find(|player| player.offers() > 0);
        let Some(mover) = mover.filter(|_| count < until) else { return count };
        mover.act(choose(count) % mover.offers());
        // A lone pass may follow at once.
        mover.view_when(|view| view["actions"].as_u64().is_some_and(|now| now as usize > count));
        count = mover.view["actions"].as_u64().unwrap() as usize;
    }
}

pub fn first(_: usize) -> usize {
    0
}

pub fn varied(count: usize) -> usize {
    count * 7919 % 101
}
