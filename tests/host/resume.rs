//! The command, and tables that are stopped and started again.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use tilewright::game::{Game, Player, Save};
use tilewright::ruleset::Recipe;

use crate::client::{Guest, begin, first, get, host, options, play, split, start, varied};
use crate::support::{Desk, bundled};

/// The command while it runs, and the link that it printed first.
struct Running(Child, String);

impl Running {
    fn start(desk: &Desk, arguments: &str) -> Self {
        Self::at(desk, &format!("{arguments} --port 0"))
    }

    fn at(desk: &Desk, arguments: &str) -> Self {
        // In some deals the host follows a move with a forced pass, which upsets a count of actions.
        let mut command = desk.command(&format!("host {arguments} --seed 7"));
        std::fs::create_dir_all(desk.path("tmp")).unwrap();
        Self::of(command.env("TMPDIR", desk.path("tmp")))
    }

    fn of(command: &mut std::process::Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut running, mut line) = (Self(child, String::new()), String::new());
        BufReader::new(running.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        running.1 = line.split_whitespace().last().unwrap().to_owned();
        running
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn a_killed_host_resumes_with_the_same_link_and_seats() {
    let desk = Desk::new();
    let before = Running::start(&desk, "aetherya --save game.json");
    assert!(before.1.starts_with("http://127.0.0.1:"), "{}", before.1);
    let mut players = begin(&before.1);
    play(&mut players, 11, varied);
    let path = split(&before.1).1.to_owned();
    drop(before);

    let after = Running::start(&desk, "aetherya --save game.json");
    assert_eq!(split(&after.1).1, path);
    let mut back = players.each_ref().map(|player| Guest::come_back(&after.1, &player.token));
    for (now, then) in back.iter_mut().zip(&players) {
        now.see_action(11);
        for part in ["viewer", "seats", "offers", "reasons", "moves"] {
            let text = |guest: &Guest| crate::secrets::without_faces(&guest.view[part]);
            assert_eq!(text(now), text(then));
        }
    }
    assert_eq!(play(&mut back, 14, varied), 14);
    drop(after);

    let fresh = Running::start(&desk, "aetherya --save game.json --fresh");
    assert_ne!(split(&fresh.1).1, path);
    assert_eq!(Save::read(&desk.path("game.1.json")).unwrap().actions(), 14);
}

#[test]
fn with_no_file_named_the_game_is_kept_in_the_data_folder() {
    let desk = Desk::new();
    let running = Running::start(&desk, "tic-tac-toe");
    assert!(get(&running.1).1.contains("<title>Tilewright</title>"));
    play(&mut begin(&running.1), 1, first);
    let port = split(&running.1).0.rsplit(':').next().unwrap();
    let save = Save::read(&desk.path(&format!("home/hosted/tic-tac-toe-{port}.json"))).unwrap();
    assert_eq!(save.actions(), 1);
}

#[test]
fn what_cannot_be_hosted_is_refused_and_left_alone() {
    let desk = Desk::new();
    let taken = host(&desk, "tic-tac-toe");
    let refusal = |arguments: &str| desk.refusal(&format!("host {arguments}"));
    assert!(
        refusal(&format!("aetherya --port {}", taken.address().port())).contains("another port")
    );
    assert!(refusal("aetherya --port 0 --public-url example").contains("public address"));
    desk.write("letter.json", "Dear Ana");
    assert!(refusal("aetherya --port 0 --save letter.json").contains("letter.json:1"));
    assert_eq!(desk.read("letter.json"), "Dear Ana");
    desk.json("play tic-tac-toe --save other.json");
    assert!(refusal("aetherya --port 0 --save other.json").contains("a game of Tic-tac-toe"));
}

#[test]
fn guests_take_the_seats_of_a_game_that_is_carried_on() {
    let desk = Desk::new();
    let people = ["Ana", "Ben"].map(Player::person).to_vec();
    let mut game = Game::new(bundled("tic-tac-toe", &[]), people, 1).unwrap();
    game.play(&game.state().legal_actions()[4].clone()).unwrap();
    let mut options = options(&desk, Recipe::find("tic-tac-toe").unwrap());
    options.game = Some(game.save());
    let host = start(options);

    let mut ben = Guest::join(host.link(), "Ben");
    ben.view_when(|view| view["viewer"] == 1);
    assert_eq!(ben.offers(), 8);
    Guest::join(host.link(), "Cy").view_when(|view| view["viewer"] == 0);
}

#[test]
fn keys_of_format_1_still_open_their_table() {
    let desk = Desk::new();
    desk.write("game.json.keys", include_str!("samples/format-1.json.keys"));
    let host = host(&desk, "tic-tac-toe");
    assert!(host.own_link().ends_with("/sample-code/#host=sample-host-key"));
    let mut ana = Guest::come_back(host.link(), "sample-token");
    ana.say("/start");
    ana.see_action(0);
    ana.act(0);
    ana.see_action(2);
}

#[test]
fn play_goes_on_while_the_game_cannot_be_saved() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    let mut players = begin(host.link());
    std::fs::remove_file(host.save_path()).unwrap();
    std::fs::create_dir(host.save_path()).unwrap();
    play(&mut players, 2, first);
    assert!(host.status().problem.unwrap().message().contains("cannot write"));
    std::fs::remove_dir(host.save_path()).unwrap();
    drop(host);
    assert_eq!(Save::read(&desk.path("game.json")).unwrap().actions(), 2);
}

#[test]
fn a_host_that_is_killed_at_any_moment_leaves_a_whole_save() {
    let (desk, arguments) = (Desk::new(), "hunters-gatherers --save game.json");
    let mut host = Running::start(&desk, arguments);
    let mut players = begin(&host.1);
    let mut saved = 0;
    for kill in 0..16 {
        play(&mut players, saved, first);
        players.iter_mut().find(|player| player.offers() > 0).unwrap().act(0);
        std::thread::sleep(std::time::Duration::from_micros(kill * kill * 60));
        drop(host);
        let now = Game::open(&Save::read(&desk.path("game.json")).unwrap()).unwrap().length();
        assert!([saved, saved + 1].contains(&now), "{saved} actions became {now}");
        (host, saved) = (Running::start(&desk, arguments), now);
        players = players.map(|player| Guest::come_back(&host.1, &player.token));
        players.iter_mut().for_each(|player| player.see_action(saved));
    }
    assert_eq!(play(&mut players, saved + 2, first), saved + 2);
}

#[test]
fn a_second_table_cannot_use_the_same_save() {
    let desk = Desk::new();
    let host = host(&desk, "tic-tac-toe");
    play(&mut begin(host.link()), 2, first);
    for flags in ["", "--fresh"] {
        assert!(
            desk.refusal(&format!("host rules --port 0 --save game.json {flags}"))
                .contains("in use")
        );
    }
    assert_eq!(Save::read(host.save_path()).unwrap().actions(), 2);
}

#[test]
fn a_resumed_game_keeps_its_settings_and_variants_and_tells_of_any_change() {
    let desk = Desk::new();
    let plain = desk.copy("aetherya", "rules");
    let chosen =
        plain.clone().with_variant("advanced").unwrap().with_setting("scoring.conflict", -5);
    let host = start(options(&desk, chosen.clone()));
    play(&mut begin(host.link()), 30, varied);
    drop(host);

    let host = start(options(&desk, plain.clone()));
    assert_eq!((host.first_recipe(), host.status().actions), (&chosen, Some(30)));
    assert!(host.remarks()[0].contains("the variant advanced, scoring.conflict = -5"));
    drop(host);
    assert_eq!(Save::read(&desk.path("game.json")).unwrap().recipe(), &chosen);

    let host = start(options(&desk, plain.with_setting("scoring.conflict", -1)));
    assert!(host.remarks().concat().contains("neighbouring foes: −5 → −1"), "{:?}", host.remarks());
    assert!(Guest::arrive(host.link()).heard.concat().contains("−5 → −1"));
}

#[test]
fn another_copy_on_the_same_port_does_not_take_up_the_game_and_broken_files_do() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "one");
    desk.copy("tic-tac-toe", "two");
    let running = Running::start(&desk, "one");
    play(&mut begin(&running.1), 2, first);
    let port = split(&running.1).0.rsplit(':').next().unwrap().to_owned();
    drop(running);
    assert!(desk.refusal(&format!("host two --port {port}")).contains("--fresh"));

    desk.edit("one/ruleset.toml", "name = ", "name = = ");
    let running = Running::at(&desk, &format!("one --port {port}"));
    Guest::arrive(&running.1).see_action(2);
}

#[test]
fn a_game_that_is_given_a_new_id_keeps_its_table() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "rules");
    let mut running = Running::start(&desk, "rules");
    let link = running.1.clone();
    let port = split(&link).0.rsplit(':').next().unwrap();
    let mut tokens = ["Ana", "Ben"].map(|name| Guest::join(&link, name).token);
    for (old, new) in [("tic-tac-toe", "noughts"), ("noughts", "crosses")] {
        desk.edit("rules/ruleset.toml", &format!("id = \"{old}\""), &format!("id = \"{new}\""));
        // The room is sent only once the seats are on disk.
        Guest::come_back(&link, &tokens[0]).next("room");
        drop(running);
        running = Running::at(&desk, &format!("rules --port {port}"));
        assert_eq!(running.1, link);
        let mut players = tokens.map(|token| Guest::come_back(&link, &token));
        if new == "noughts" {
            players[0].say("/start");
            players[0].see_action(0);
            play(&mut players, 2, first);
        }
        players[1].view_when(|view| view["actions"] == 2 && view["viewer"] == 1);
        tokens = players.map(|player| player.token);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_tries_a_failed_save_again_and_says_if_it_cannot() {
    for is_freed in [true, false] {
        let desk = Desk::new();
        let mut running = Running::start(&desk, "tic-tac-toe --save game.json");
        let mut players = begin(&running.1);
        std::fs::remove_file(desk.path("game.json")).unwrap();
        std::fs::create_dir(desk.path("game.json")).unwrap();
        play(&mut players, 3, first);
        if is_freed {
            std::fs::remove_dir(desk.path("game.json")).unwrap();
        }
        desk.shell().args(["-c", &format!("kill -INT {}", running.0.id())]).status().unwrap();
        assert_eq!(running.0.wait().unwrap().success(), is_freed);
        let copy = || desk.path("tmp").read_dir().unwrap().next().unwrap().unwrap().path();
        let file = if is_freed { desk.path("game.json") } else { copy() };
        assert_eq!(Save::read(&file).unwrap().actions(), 3);
    }
}

#[test]
fn keys_of_format_2_keep_the_deals_and_the_notes_that_wait() {
    let desk = Desk::new();
    desk.write("game.json.keys", include_str!("samples/format-2.json.keys"));
    let host = host(&desk, "tic-tac-toe");
    let mut ana = Guest::come_back(host.link(), "sample-token");
    ana.say("/start");
    ana.see_action(0);
    let game = Game::open(&Save::read(host.save_path()).unwrap()).unwrap();
    assert_eq!((game.seed(), &*game.notes()[0].text), (10, "Before the game"));
}

#[cfg(unix)]
#[test]
fn connections_leave_the_table_enough_open_files_to_save() {
    let desk = Desk::new();
    let script = "ulimit -n 128; exec tilewright host tic-tac-toe --port 0 --save game.json";
    let running = Running::of(desk.shell().args(["-c", script]));
    let mut players = begin(&running.1);
    let address = split(&running.1).0;
    let mut idle = Vec::from_iter((0..130).map(|_| std::net::TcpStream::connect(address).unwrap()));
    // The last is turned away, so by then the table has met them all.
    let mut last = idle.pop().unwrap();
    last.set_read_timeout(Some(crate::client::PATIENCE)).unwrap();
    assert_eq!(std::io::Read::read(&mut last, &mut [0]).unwrap(), 0);
    play(&mut players, 3, first);
    assert_eq!(Save::read(&desk.path("game.json")).unwrap().actions(), 3);
}
