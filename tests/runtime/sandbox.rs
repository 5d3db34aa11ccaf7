//! A stranger's rules can do nothing but play.

use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::Ruleset;

use crate::play::{one_action, small_game};
use crate::support::Desk;

fn refusal(top: &str, effect: &str) -> String {
    let desk = Desk::new();
    let recipe = small_game(&desk, "[piles.heap]\n[cards.stone]", &one_action(top, effect));
    let play = || {
        let players = vec![Player::bot("Seat", Bot::Random); 2];
        let mut game = Game::new(Ruleset::load(&recipe)?, players, 0)?;
        Bot::play_on(&mut game).and_then(|()| game.standings())
    };
    play().unwrap_err().to_string()
}

#[track_caller]
fn assert_stopped(top: &str, effect: &str, cause: &str, line: usize) {
    let message = refusal(top, effect);
    assert!(
        message.contains(cause) && message.contains(&format!("rules.lua:{line}:")),
        "{top} {effect}: {message}"
    );
}

#[test]
fn an_endless_rule_is_an_error_at_its_line() {
    for endless in [
        "while true do end",
        "repeat local x = 1 until false",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "string.rep('a', 300):find('.-.-.-.-.-.-.-.-b')",
        "local s = string.rep('a', 1e7) while true do s:find('b', 1, true) end",
    ] {
        assert_stopped("", endless, "never finishes", 2);
    }
    assert_stopped("while true do end", "", "never finishes", 1);
}

#[test]
fn deep_recursion_is_an_error_at_its_line() {
    assert_stopped("local function f() return 1 + f() end", "f()", "stack overflow", 1);
    assert_stopped("", "local function f() string.gsub('a', 'a', f) end f()", "stack overflow", 2);
    assert_stopped(&format!("x = {}1{}", "(".repeat(5000), ")".repeat(5000)), "", "recursion", 1);
}

#[test]
fn a_memory_hog_is_an_error_at_its_line() {
    for hog in [
        "local s = string.rep('a', 1e9)",
        "local s = 'a' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = table.create(1e5) end",
        "local t = {} while true do pcall(function() t[#t + 1] = table.create(1e5) end) end",
        "local t = table.create(4.1e6) while true do t = { t, game.heap:cards() } end",
        "local t = { table.create(4.1e6) } while true do t[#t + 1] = { 1, 2, 3, 4 } end",
    ] {
        assert_stopped("", hog, "limit of 64 MB", 2);
    }
}

#[test]
fn what_rules_pile_up_in_the_runtime_is_limited_too() {
    for greedy in [
        "game:create('stone', game.heap)",
        "game:announce('hello')",
        "game:roll(6)",
        "game:interrupt('only')",
        "game:award(player, 'points', 1)",
    ] {
        assert_stopped("", &format!("while true do {greedy} end"), "limit", 2);
    }
}

#[test]
fn nothing_reaches_the_computer() {
    for name in ["io", "os", "debug", "package", "load", "loadstring", "dofile", "coroutine"] {
        assert_stopped("", &format!("local x = {name}"), "sandbox", 2);
    }
    for name in ["getfenv", "setfenv", "_G", "buffer", "collectgarbage", "newproxy"] {
        assert_stopped("", &format!("local x = {name}"), "there is no name", 2);
    }
    assert_stopped("", "math.random()", "game:roll", 2);
    assert!(refusal("\u{1b}LuaQ", "").contains("rules.lua:1"));
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let desk = Desk::new();
    let secret = desk.write("secret.lua", "error('it was read')");
    desk.write("secret.toml", "about = 'it was read'");
    let absolute = secret.with_extension("").display().to_string().replace('\\', "/");
    for name in ["../secret", "..secret", &absolute] {
        small_game(&desk, "", &one_action(&format!("require('{name}')"), ""));
        assert!(desk.refusal("play game").contains("outside the folder"), "{name}");
    }
    small_game(&desk, "[cards.a]\nimage = '../secret.png'", &one_action("", ""));
    assert!(desk.refusal("play game").contains("outside the folder"));
    #[cfg(unix)]
    {
        small_game(&desk, "", &one_action("require('link')", ""));
        std::os::unix::fs::symlink(&secret, desk.path("game/link.lua")).unwrap();
        assert!(desk.refusal("play game").contains("outside the folder"));
        assert!(desk.refusal("new copy --from game").contains("outside the folder"));
    }
}

#[test]
fn rules_cannot_remember_anything_unnoticed() {
    for (top, effect) in [
        ("", "total = 1"),
        ("total = 0", "total = total + 1"),
        ("local seen = {}", "seen.x = 1"),
        ("local seen = { list = {} }", "table.insert(seen.list, 1)"),
        ("local seen = {}", "rawset(seen, 'x', 1)"),
        ("", "rules.extra = 1"),
        ("", "settings.x = 1"),
        ("", "string.memo = 1"),
        ("", "getmetatable('').__index.memo = 1"),
        ("", "getmetatable(game).memo = 1"),
        ("", "player.memo = 1"),
        ("", "game:create('stone', game.heap).memo = 1"),
    ] {
        assert_stopped(top, effect, "cannot be changed once the rules have loaded", 2);
    }
    for (top, effect, line) in [
        ("local count = 0", "count = count + 1", 2),
        ("local count = 0", "count += 1", 2),
        ("local count, other", "count, other = 1, nil", 2),
        ("local list = {}", "list = { 1 }", 2),
        (
            "local function counter() local n = 0 return function() n = n + 1 end end local tick = counter()",
            "tick()",
            1,
        ),
        ("local words = ('a b c'):gmatch('%a')", "words()", 2),
    ] {
        assert_stopped(top, effect, "was changed after the rules had loaded", line);
    }
}

#[test]
fn rules_that_only_look_cannot_change_the_game() {
    assert_stopped(
        "function rules.score(game) game:create('stone', game.heap) end",
        "",
        "not change it",
        1,
    );
}

#[test]
fn tables_are_visited_in_an_order_that_no_address_decides() {
    let desk = Desk::new();
    let effect = "local set, seen = { b = 1, a = 1, [2] = 1 }, ''
        for _ = 1, 20 do set[game:create('stone', game.heap)] = game.heap.count end
        for _, n in pairs(set) do seen = seen .. n .. ' ' end
        for _, n in set do seen = seen .. n .. ' ' end
        for _, n in next, set do seen = seen .. n .. ' ' end
        print(seen, tostring({}))";
    small_game(&desk, "[piles.heap]\n[cards.stone]", &one_action("", effect));
    let once: String = [1, 1, 1].into_iter().chain(1..=20).map(|n| format!("{n} ")).collect();
    assert_eq!(
        desk.run("play game").stderr,
        format!("game/rules.lua:7: {}  {{}}\n", once.repeat(3))
    );
    assert_stopped("", "for _ in pairs({ [{}] = 1, [{}] = 2 }) do end", "have no order", 2);
}

#[test]
fn no_text_holds_an_address() {
    let desk = Desk::new();
    let effect =
        "print(`{ {} } {print} {player}`, ('%* %d'):format({ 1 }, 2), string.format('%*', false))";
    small_game(&desk, "", &one_action("", effect));
    assert_eq!(
        desk.run("play game").stderr,
        "game/rules.lua:2: {} function Player 1  {1} 2  false\n"
    );
}
