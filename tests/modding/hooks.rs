//! Mods that know nothing of each other, and add the same rule.

use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::view::Scene;

use crate::support::{Desk, bot_game};

/// The first player's note under mods of tic-tac-toe with this Lua.
fn status(mods: &[&str]) -> Option<String> {
    let (desk, mut recipe) = (Desk::new(), Recipe::find("tic-tac-toe").unwrap());
    for (number, lua) in mods.iter().enumerate() {
        recipe = recipe.with_variant(write(&desk, number, lua).to_str().unwrap()).unwrap();
    }
    let game = bot_game(Ruleset::load(&recipe).unwrap(), 2, "random", 0);
    Scene::new(&game, None, 1.0).unwrap().seats[0].status.clone()
}

fn write(desk: &Desk, number: usize, lua: &str) -> std::path::PathBuf {
    desk.write(&format!("m{number}.toml"), format!("extends = 'tic-tac-toe'\nlua = '''{lua}'''"))
}

#[test]
fn each_mod_keeps_its_note_alone_and_together() {
    let first = "function rules.status() return 'Red' end";
    let second = "function rules.status() return 'Tall' end";
    let wrapping = "wrap('status', function(old, ...) return (old(...) or 'Plain') .. '!' end)";
    for (mods, note) in [
        (&[second][..], "Tall"),
        (&[first, second], "Red · Tall"),
        (&[wrapping], "Plain!"),
        (&[first, wrapping], "Red!"),
        (&[wrapping, first], "Plain! · Red"),
    ] {
        assert_eq!(status(mods).as_deref(), Some(note));
    }
}

#[test]
fn the_advice_on_any_other_clash_works_for_the_mod_alone() {
    let desk = Desk::new();
    let clash = |lua: &str| {
        (0..2).for_each(|number| _ = write(&desk, number, lua));
        desk.refusal("play tic-tac-toe --variant m0.toml --variant m1.toml")
    };
    let message = clash("function rules.helper() end");
    assert!(message.contains("in \"m0\"") && message.contains("another name"), "{message}");
    assert!(clash("function rules.tiebreak() return 1 end").contains("use wrap"));
    write(&desk, 1, "wrap('tiebreak', function(old, ...) return old(...) + 1 end)");
    desk.json("play tic-tac-toe --variant m0.toml --variant m1.toml");
    desk.json("simulate tic-tac-toe --bots random --variant m1.toml --games 50");
}
