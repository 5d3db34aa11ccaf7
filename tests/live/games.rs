//! A small game of cards and dice, and ways to play it.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tilewright::bots::Bot;
use tilewright::game::{Game, Player, Save, SaveFile};
use tilewright::live::LiveGame;
use tilewright::ruleset::{Recipe, Ruleset};

use crate::support::Desk;

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

const TOML: &str = "id = 'market'\nname = 'Market'\nplayers = [2, 2]\nmax_actions = 20000
categories.coins = {}\nfields.worth.type = 'number'
settings.turns = { default = 12, range = [1, 20000], about = 'Turns in a game.' }
settings.bonus = { default = 0, range = [0, 9], about = 'Extra coins.' }
piles.deck.face = 'down'\npiles.spare = {}\npiles.purse.per_player = true\n";

const LUA: &str = "function rules.setup(game)
  -- set-up
  game:go('trade')
end
local function earn(game, player, points)
  game:award(player, 'coins', points + settings.bonus)
  if game.turn == settings.turns then return game:finish() end
  game:next_turn('trade')
end
phases.trade = { actions = {
  draw = { effect = function(game, player) earn(game, player, game.deck:draw(player.purse).worth) end },
  gamble = { effect = function(game, player) earn(game, player, game:roll(100)) end },
} }
";

/// Writes the folder `rules`. Each of its 16 cards has another worth.
pub fn market(desk: &Desk) -> Recipe {
    let card = |n| format!("cards.c{n} = {{ pile = 'deck', count = 1, worth = {n} }}\n");
    desk.write("rules/ruleset.toml", TOML.to_owned() + &String::from_iter((1..=16).map(card)));
    desk.write("rules/rules.lua", LUA);
    Recipe::find(desk.path("rules").to_str().unwrap()).unwrap()
}

pub fn people(recipe: &Recipe, seed: u64) -> Game {
    let players = ["Ana", "Ben"].map(Player::person).to_vec();
    Game::new(Ruleset::load(recipe).unwrap(), players, seed).unwrap()
}

/// A whole game, in which the players draw and gamble by turns of two.
pub fn finished(recipe: &Recipe, seed: u64) -> Game {
    let mut game = people(recipe, seed);
    while !game.state().is_over() {
        game.play(&named(&game, ["draw", "gamble"][game.position() / 2 % 2])).unwrap();
    }
    game
}

pub fn named(game: &Game, name: &str) -> tilewright::state::Action {
    let mut legal = game.state().legal_actions().iter();
    legal.find(|action| game.engine().action_name(action) == name).unwrap().clone()
}

/// The points of each action.
pub fn earnings(game: &Game) -> Vec<i64> {
    game.explained_standings().unwrap().1.iter().map(|entry| entry.points).collect()
}

/// A live game of people that is kept in `game.json`, and where it asks to be polled.
pub fn kept(desk: &Desk, recipe: &Recipe) -> (LiveGame, Receiver<()>) {
    let (sender, wakes) = channel();
    let mut live = LiveGame::new(people(recipe, 1), move || _ = sender.send(()));
    live.autosave_to(SaveFile::claim(&desk.path("game.json")).unwrap());
    (live, wakes)
}

pub fn play(live: &mut LiveGame, actions: usize) {
    for _ in 0..actions {
        live.play(&Bot::Random.choose(live.engine(), live.state(), 1).unwrap()).unwrap();
    }
}

#[track_caller]
pub fn poll_until(live: &mut LiveGame, wakes: &Receiver<()>, holds: impl Fn(&LiveGame) -> bool) {
    while !holds(live) {
        wakes.recv_timeout(PATIENCE).unwrap();
        live.poll();
    }
}

/// A save, opened under its own rules, which must allow all of it.
#[track_caller]
pub fn opened(desk: &Desk, name: &str) -> Game {
    let game = Game::open(&Save::read(&desk.path(name)).unwrap()).unwrap();
    assert_eq!(game.stopped(), None);
    game
}

/// The names in a folder, sorted.
pub fn listing(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk.path(folder).read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}
