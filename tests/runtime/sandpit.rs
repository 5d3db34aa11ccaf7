//! A game with no rules, in which a test runs Lua as the set-up and then looks at the table.

use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::view::{Scene, picture};

use crate::support::Desk;

pub fn write(toml: &str, lua: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "game/ruleset.toml",
        format!("id = 'game'\nname = 'Game'\nplayers = [1, 4]\n{toml}"),
    );
    desk.write("game/rules.lua", lua);
    desk
}

pub fn start(toml: &str, lua: &str, players: usize) -> tilewright::Result<Game> {
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&write(toml, lua).path("game"))))?;
    Game::new(ruleset, (1..=players).map(|seat| Player::person(format!("P{seat}"))).collect(), 1)
}

pub fn setup(code: &str) -> String {
    format!(
        "function rules.setup(game) local one, two = game.players[1], game.players[2]\n{code}\ngame:go('wait') end
        phases.wait = {{ actions = {{ wait = {{ effect = function(game) game:finish() end }} }} }}"
    )
}

/// The game after `code`. Every seat's view of it can be drawn, and has lost no component.
pub fn after(toml: &str, code: &str) -> Game {
    let game = start(toml, &setup(code), 2).unwrap_or_else(|problem| panic!("{problem}"));
    for seat in [None, Some(0), Some(1)] {
        let drawn = picture(&Scene::new(&game, seat, 1.6).unwrap(), "");
        assert!(!drawn.contains("NaN") && tilewright::art::png(&drawn, 0.2).is_ok());
        let guess = tilewright::state::Knowledge::new(game.state(), seat).sample(1);
        assert_eq!(guess.census(), game.state().census());
    }
    game
}

pub fn refusal(toml: &str, code: &str) -> String {
    start(toml, &setup(code), 2).unwrap_err().to_string()
}

pub fn totals(game: &Game) -> Vec<i64> {
    let (quick, explained) = (game.standings().unwrap(), game.explained_standings().unwrap().0);
    assert_eq!(quick, explained);
    (0..game.players().len()).map(|seat| quick.total(seat)).collect()
}
