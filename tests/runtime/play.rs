//! Ways to steer a game and look at it.

use serde_json::Value as Json;
use tilewright::bots::Bot;
use tilewright::game::Game;
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::state::Action;
use tilewright::view::LogLine;

use crate::support::{Desk, bot_game};

/// The value of a Lua expression in the game as it stands.
pub fn look(game: &Game, code: &str) -> String {
    game.engine().inspect(game.state(), code).unwrap()
}

/// An action as the log names it, such as `replace kingdom#1/2,3`.
pub fn name(game: &Game, action: &Action) -> String {
    let target = game.state().target_name(action).unwrap_or_default();
    format!("{} {target}", game.engine().action_name(action)).trim_end().to_owned()
}

pub fn legal(game: &Game) -> Vec<String> {
    game.state().legal_actions().iter().map(|action| name(game, action)).collect()
}

pub fn act(game: &mut Game, wanted: &str) {
    let found =
        game.state().legal_actions().iter().find(|action| name(game, action) == wanted).cloned();
    game.play(&found.unwrap_or_else(|| panic!("{wanted} is not among {:?}", legal(game)))).unwrap();
}

pub fn random_action(game: &Game) -> Action {
    Bot::Random.choose(game.engine(), game.state(), game.seed()).unwrap()
}

/// Plays at random until `done` holds or the game ends.
pub fn play_until(game: &mut Game, done: impl Fn(&Game) -> bool) {
    while !game.state().is_over() && !done(game) {
        game.play(&random_action(game)).unwrap();
    }
}

pub fn finished(recipe: &Recipe, players: usize, seed: u64) -> Game {
    let mut game = bot_game(Ruleset::load(recipe).unwrap(), players, "random", seed);
    Bot::play_on(&mut game).unwrap();
    game
}

pub fn totals(game: &Game) -> Vec<i64> {
    let standings = game.standings().unwrap();
    (0..game.players().len()).map(|seat| standings.total(seat)).collect()
}

/// Every line of the log, as `viewer` reads it.
pub fn told(game: &Game, viewer: Option<usize>) -> Vec<LogLine> {
    (0..=game.position()).filter_map(|action| LogLine::new(game, action, viewer)).collect()
}

pub fn saved_log(game: &Game) -> Json {
    serde_json::to_value(game.save()).unwrap()["log"].take()
}

/// Writes the folder `game`: a two-player ruleset with this TOML added, and this Lua.
pub fn small_game(desk: &Desk, toml: &str, lua: &str) -> Recipe {
    let head = "id = 'small'\nname = 'Small'\nplayers = [2, 2]\ncategories.points = {}\n";
    desk.write("game/ruleset.toml", format!("{head}{toml}"));
    desk.write("game/rules.lua", lua);
    Recipe::find(desk.path("game").to_str().unwrap()).unwrap()
}

/// Lua in which `top` starts on line 1, and `effect`, on the line after it, ends the game.
pub fn one_action(top: &str, effect: &str) -> String {
    format!(
        "{top}
phases.only = {{ actions = {{ act = {{ effect = function(game, player) {effect} game:finish() end }} }} }}
function rules.setup(game) game:go('only') end"
    )
}
