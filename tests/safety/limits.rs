//! Past each limit of `docs/limits.md`, the refusal names it and needs little memory or time.

use crate::support::{Desk, Run};

const HEAD: &str = "id = 'small'\nname = 'Small'\nplayers = [2, 2]\n";
const LUA: &str = "function rules.setup(game) game:go('only') end
phases.only = { actions = { act = { effect = function(game) game:finish() end } } }";
/// A gigabyte of address space, and 20 seconds of a processor.
const CAPS: &str = "ulimit -v 1000000; ulimit -t 20";

fn capped(desk: &Desk, arguments: &str) -> Run {
    if cfg!(target_os = "linux") { desk.run_after(CAPS, arguments) } else { desk.run(arguments) }
}

#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, words: &str) {
    let Run { status, stderr, .. } = capped(desk, arguments);
    let start = &stderr[..stderr.floor_char_boundary(400)];
    assert!(status == Some(1) && stderr.contains(words), "{words}: {status:?} {start}");
}

fn game(toml: &str, lua: &str) -> Desk {
    let desk = Desk::new();
    desk.write("game/ruleset.toml", format!("{HEAD}{toml}"));
    desk.write("game/rules.lua", format!("{LUA}\n{lua}"));
    desk
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn the_smallest_game_plays_under_the_caps() {
    assert_eq!(capped(&game("", ""), "play game").status, Some(0));
}

#[test]
fn too_much_toml_is_refused() {
    let zones = lines(17, |_| "{ terrain = 'a' },".into());
    let land = "terrains.a.colour = '#888'\nmarks.m.icon = 'M'\n";
    for (toml, words) in [
        (format!("# {}", "x".repeat(8 << 20)), "limit of 8 MB"),
        (format!("about = {}{}", "[".repeat(100_000), "]".repeat(100_000)), "limit of 32 levels"),
        (format!("{}a = 1", "a.".repeat(100_000)), "limit of 32 levels"),
        (format!("[{}a]", "a.".repeat(40)), "limit of 32 levels"),
        (lines(2_001, |n| format!("[cards.c{n}]")), "limit of 2000 cards"),
        (lines(65, |n| format!("[piles.p{n}]")), "limit of 64 piles"),
        (lines(33, |n| format!("terrains.t{n}.colour = '#888'")), "limit of 32 terrains"),
        (
            "[piles.p]\n[cards.c]\npile = 'p'\ncount = 4000000000".into(),
            "limit of 10000 components",
        ),
        ("grids.g.size = [65, 60000]".into(), "limit of 64"),
        ("max_actions = 20001".into(), "limit of 20000"),
        (format!("{land}tiles.t.zones = [{zones}]"), "limit of 16"),
        (
            format!(
                "{land}tiles.t.zones = [{{ terrain = 'a', ports = 'N E S W', marks.m = 100 }}]"
            ),
            "limit of 99",
        ),
    ] {
        assert_refused(&game(&toml, ""), "play game", words);
    }
}

#[test]
fn too_much_lua_is_refused() {
    let targets = "phases.only.actions.act.targets = function() return table.create(100001, 1) end";
    for (lua, words) in [
        ("while true do pcall(function() while true do end end) end", "passed the limit on"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local s = string.rep('a', 1e9)", "limit of 64 MB"),
        ("string.rep('a', 300):find('.-.-.-.-.-.-.-.-b')", "passed the limit on"),
        ("table.move({}, 1, 2^31 - 2, 2)", "limit of 10000000 values"),
        ("local a = ('a'):rep(1e7) a:find(a:sub(5e6) .. 'b', 1, true)", "limit on time"),
        ("local a = ('a'):rep(1e7) string.split(a, a:sub(5e6) .. 'b')", "limit on time"),
        (
            "local a = ('a'):rep(1e7) local b, t = a .. 'b', {} for n = 1, 1e5 do t[n] = n % 2 == 0 and a or b end table.sort(t)",
            "limit on time",
        ),
        (targets, "limit of 100000 legal actions"),
    ] {
        assert_refused(&game("", lua), "play game", words);
    }
}

#[test]
fn too_large_an_image_is_refused_before_it_is_decoded() {
    let desk = game("cards.c.image = 'huge.png'", "");
    desk.run("print tic-tac-toe --out game/huge.png");
    let mut png = std::fs::read(desk.path("game/huge.png")).unwrap();
    png[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    // Without the right checksum, its header would only be that of a damaged file.
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    let crc = !png[12..29].iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    png[29..33].copy_from_slice(&crc.to_be_bytes());
    desk.write("game/huge.png", png);
    assert_refused(&desk, "play game", "the limit is 10500×10500");
}

#[test]
fn too_many_files_or_variants_are_refused() {
    let included: Vec<_> = (0..1_001).map(|number| format!("{number}.toml")).collect();
    let desk = game(&format!("include = {included:?}"), "");
    included.iter().for_each(|name| _ = desk.write(&format!("game/{name}"), ""));
    assert_refused(&desk, "play game", "limit of 1000 files");

    (0..65)
        .for_each(|number| _ = desk.write(&format!("m{number}.toml"), "extends = 'tic-tac-toe'"));
    let variants = lines(65, |number| format!("--variant m{number}.toml"));
    assert_refused(&desk, &format!("play tic-tac-toe {variants}"), "limit of 64 variants");
}

#[test]
fn too_large_a_save_or_position_is_refused() {
    let desk = Desk::new();
    desk.json("play tic-tac-toe --save game.json");
    let mut save: serde_json::Value = serde_json::from_str(&desk.read("game.json")).unwrap();
    save["log"]["actions"] = vec![save["log"]["actions"][0].clone(); 20_001].into();
    desk.write("long.json", save.to_string());
    assert_refused(&desk, "replay long.json", "limit of 20000 actions");
    std::fs::File::create(desk.path("huge.json")).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_refused(&desk, "replay huge.json", "limit of 512 MB");
    desk.write("deep.json", format!("{{\"players\": {}", "[".repeat(100_000)));
    assert_refused(&desk, "score aetherya deep.json", "limit");
}
