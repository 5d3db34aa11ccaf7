//! The commands that write saves and folders lose nothing, and leave nothing behind.

use std::io::Write;
use std::process::Stdio;

use crate::games::{earnings, listing, market, opened};
use crate::support::Desk;

/// Plays in the terminal, and gives what was said there.
fn typing(desk: &Desk, flags: &str, lines: &str) -> String {
    let mut command =
        desk.command(&format!("play rules --bots human,greedy --save g.json {flags}"));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_same_command_carries_on_an_unfinished_game() {
    let desk = Desk::new();
    market(&desk);
    typing(&desk, "", "1\n2\n2\nundo\nno\nundo\nyes\nquit\n");
    let begun = earnings(&opened(&desk, "g.json"));
    assert_eq!((begun.len(), opened(&desk, "g.json").notes().len()), (4, 1));
    assert!(typing(&desk, "", "1\n").contains("resumes after move 4"));
    assert_eq!(earnings(&opened(&desk, "g.json"))[..4], begun);
    assert_eq!(listing(&desk, ""), ["g.json", "rules"]);

    assert!(typing(&desk, "--fresh", "").contains("g.1.json"));
    assert_eq!(["g.json", "g.1.json"].map(|name| opened(&desk, name).length()), [0, 6]);
}

#[test]
fn another_game_sets_the_old_one_aside_and_the_same_one_does_not() {
    let desk = Desk::new();
    market(&desk);
    let first = desk.json("play rules --save g.json");
    desk.json("play rules --save g.json");
    assert_eq!(listing(&desk, ""), ["g.json", "rules"]);
    let second = desk.json("play rules --set bonus=3 --save g.json");
    assert_eq!(desk.json("replay g.1.json")["scores"], first["scores"]);
    assert_eq!(desk.json("replay g.json")["scores"], second["scores"]);
    assert_ne!(first["scores"], second["scores"]);
}

#[test]
fn a_save_opens_after_its_mods_have_gone() {
    let desk = Desk::new();
    market(&desk);
    desk.write("lone.toml", "extends = 'market'\nsettings.bonus = 4");
    desk.write("folder/variant.toml", "extends = 'market'\nsettings.turns = 6");
    let played = desk.json("play rules --variant lone.toml --variant folder --save g.json");
    for name in ["lone.toml", "folder", "rules"] {
        std::fs::rename(desk.path(name), desk.path(&format!("old-{name}"))).unwrap();
    }
    assert_eq!(desk.json("replay g.json")["scores"], played["scores"]);
    desk.json("render g.json --out g.svg --set bonus=1");
}

#[cfg(unix)]
#[test]
fn new_on_a_full_disk_leaves_nothing_and_can_be_tried_again() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("out/empty")).unwrap();
    for start in ["--from", "--variant-of"] {
        for folder in ["out/mine", "out/empty"] {
            let command = format!("new {folder} {start} aetherya");
            let run = desk.run_after("trap '' XFSZ; ulimit -f 8", &command);
            assert!(run.stderr.contains(&format!("cannot write {folder}/")), "{run:?}");
            assert_eq!((listing(&desk, "out").len(), listing(&desk, "out/empty").len()), (1, 0));
        }
    }
    for folder in ["out/mine", "out/empty"] {
        desk.json(&format!("new {folder} --from aetherya"));
        desk.json(&format!("play {folder}"));
    }
}

#[test]
fn new_takes_a_folder_that_holds_only_the_systems_own_files() {
    let desk = Desk::new();
    desk.write("mine/.DS_Store", "");
    desk.json("new mine --from tic-tac-toe");
    assert_eq!(desk.json("play mine")["scores"], desk.json("play tic-tac-toe")["scores"]);
}

#[test]
fn the_drafts_of_a_killed_program_are_cleared_and_those_of_a_running_one_are_not() {
    let desk = Desk::new();
    desk.write("out/.tilewrightAbC123", "half a save");
    desk.write("out/.tilewright-notes", "somebody's own");
    let in_use = std::fs::File::open(desk.write("out/.tilewrightXyZ789", "half")).unwrap();
    in_use.lock().unwrap();
    desk.json("play tic-tac-toe --save out/g.json");
    assert_eq!(listing(&desk, "out"), [".tilewright-notes", ".tilewrightXyZ789", "g.json"]);
}

#[test]
fn shards_can_open_a_new_pack_at_the_same_moment() {
    let desk = Desk::new();
    desk.json("pack aetherya --out game.tilewright");
    for round in 0..3 {
        let start = |shard| {
            let mut command = desk.command(&format!(
                "simulate game.tilewright --games 4 --bots random --shard {shard}/4"
            ));
            command.env("TILEWRIGHT_HOME", desk.path(&format!("home{round}")));
            command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
        };
        for shard in [1, 2, 3, 4].map(start) {
            let output = shard.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
    }
}

#[test]
fn a_hint_on_a_bots_turn_does_not_stall_the_game() {
    use crate::games::{kept, market, poll_until};
    let desk = Desk::new();
    let (mut live, wakes) = kept(&desk, &market(&desk));
    live.set_players(["Ana", "Ben"].map(|name| tilewright::game::Player::bot(name, "random")));
    live.set_pace(Some(std::time::Duration::ZERO));
    live.ask_for_hint(tilewright::bots::Bot::Greedy);
    poll_until(&mut live, &wakes, |live| live.state().is_over());
    assert_eq!(live.position(), 12);
}
