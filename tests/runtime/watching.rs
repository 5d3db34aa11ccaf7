//! `replay --watch` notices a change however an editor saves it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::Value as Json;

use crate::support::Desk;

struct Watch(Child, Receiver<Json>);

impl Watch {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut command = desk.command(&format!("replay game.json --watch --json {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (lines, (sender, receiver)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self(child, receiver)
    }

    /// On a busy machine one save can be seen as two changes, so earlier lines are passed over.
    fn until(&self, wanted: impl Fn(&Json) -> bool) -> Json {
        std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(60)).unwrap())
            .find(wanted)
            .unwrap()
    }

    fn until_conflicts(&self, points: i64) {
        self.until(|line| line["scores"][0]["categories"]["conflicts"] == points);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn count_conflicts(desk: &Desk) -> i64 {
    let played = desk.json("play mine --players 4 --seed 1 --save game.json");
    let pairs = played["scores"][0]["categories"]["conflicts"].as_i64().unwrap() / -2;
    assert!(pairs > 0);
    pairs
}

#[test]
fn every_way_of_saving_gives_a_line() {
    let desk = Desk::new();
    desk.copy("aetherya", "mine");
    let (pairs, rules) = (count_conflicts(&desk), desk.read("mine/ruleset.toml"));
    let with = |points: i64| rules.replacen("default = -2", &format!("default = {points}"), 1);
    let rename = |from, to| std::fs::rename(desk.path(from), desk.path(to)).unwrap();
    let watch = Watch::start(&desk, "");
    watch.until_conflicts(-2 * pairs);

    desk.write("mine/ruleset.toml", with(-3));
    watch.until_conflicts(-3 * pairs);

    desk.write("mine/.draft", with(-4));
    rename("mine/.draft", "mine/ruleset.toml");
    watch.until_conflicts(-4 * pairs);

    rename("mine/ruleset.toml", "mine/ruleset.toml~");
    desk.write("mine/ruleset.toml", with(-5));
    let doubling = "wrap('score', function(score, game) score(game) score(game) end)";
    desk.write("mine/scoring.lua", desk.read("mine/scoring.lua") + doubling);
    watch.until_conflicts(-10 * pairs);

    let line = desk.edit("mine/scoring.lua", "wrap(", "wrap((");
    watch.until(|result| {
        result["error"].as_str().is_some_and(|error| error.contains(&format!("scoring.lua:{line}")))
    });

    desk.copy("aetherya", "fresh");
    rename("mine", "old");
    rename("fresh", "mine");
    watch.until_conflicts(-2 * pairs);
    desk.write("mine/ruleset.toml", with(-6));
    watch.until_conflicts(-6 * pairs);
}

#[test]
fn a_mod_of_one_file_is_watched_too() {
    let desk = Desk::new();
    desk.copy("aetherya", "mine");
    let pairs = count_conflicts(&desk);
    desk.write("house.toml", "extends = 'aetherya'\nsettings.scoring.conflict = -3");
    let watch = Watch::start(&desk, "--rules aetherya --variant house.toml");
    watch.until_conflicts(-3 * pairs);
    for points in [-4, -5] {
        desk.write("draft", format!("extends = 'aetherya'\nsettings.scoring.conflict = {points}"));
        std::fs::rename(desk.path("draft"), desk.path("house.toml")).unwrap();
        watch.until_conflicts(points * pairs);
    }
}
