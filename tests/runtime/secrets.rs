//! A seat knows what it could deduce, and no more.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::script::Engine;
use tilewright::state::{Knowledge, State};
use tilewright::view::{Preview, Scene};

use crate::play::{act, legal, look, small_game, told};
use crate::support::damage::seeded;
use crate::support::{Desk, repository};

fn bluff() -> Engine {
    let recipe = Recipe::new(Source::at(&repository("tests/support/bluff")));
    Engine::new(Ruleset::load(&recipe).unwrap(), 3).unwrap()
}

fn start(engine: &Engine, seed: u64) -> Game {
    let players = (0..engine.players()).map(|seat| Player::person(format!("P{seat}")));
    Game::with_engine(engine.clone(), players.collect(), seed).unwrap()
}

/// Everything that a seat is shown.
pub fn view(game: &Game, seat: usize) -> String {
    let scene = Scene::new(game, Some(seat), 1.8).unwrap();
    let offers = scene.offers.iter().map(|offer| (&offer.target, offer.spot));
    // A preview tries many games, so each moment has only one, of an offer that changes as play goes on.
    let tried = scene.offers.get(game.position() * 5 % scene.offers.len().max(1));
    let preview = tried.map(|offer| Preview::new(game, &offer.action).unwrap());
    let sheet = scene.sheet.entries.iter().map(|entry| (&entry.label, entry.points));
    let lists = (Vec::from_iter(offers), Vec::from_iter(sheet), told(game, Some(seat)));
    let news = (&scene.log, &scene.motions, &scene.gains, &scene.warning);
    format!("{:?}", (&scene.table, &scene.seats, &scene.entry_spots, lists, news, preview))
}

/// Plays one of the actions with this name, and says what the first player would see of that at a
/// real table. It is worked out from the cards themselves, not from what the runtime says is known.
fn play_watched(game: &mut Game, name: &str, pick: usize) -> String {
    let is_named = |action: &&_| game.engine().action_name(action) == name;
    let actions: Vec<_> = game.state().legal_actions().iter().filter(is_named).cloned().collect();
    let Some(action) = actions.get(pick % actions.len().max(1)) else { return "none".to_owned() };
    let seat = game.state().seat_to_act().unwrap();
    let is_open = seat == 0 || name == "buy" || (name, seat) == ("steal", 2);
    let target = is_open.then(|| pick % actions.len());
    let flashed = ((name, seat) == ("flash", 2))
        .then(|| look(game, &format!("player.hand:cards()[{}]", pick % actions.len() + 1)));
    game.play(action).unwrap();
    let table = look(game, "game.market:cards(), game.players[1].hand:cards()");
    format!("{name} {target:?} {flashed:?} {table};")
}

/// The kinds in each hand and in front of each player.
fn secrets(engine: &Engine, state: &State) -> String {
    let code = "local all = {} for _, player in ipairs(game.players) do
        for _, pile in ipairs({ player.hand, player.laid }) do
          for _, kind in ipairs({ 'copper', 'silver', 'gold' }) do table.insert(all, #pile:cards(kind)) end
        end end return all";
    engine.inspect(state, code).unwrap()
}

fn scripts() -> impl Strategy<Value = Vec<(&'static str, usize)>> {
    let names = "buy buy draw lay lay sell give burn flash bury steal".split(' ');
    let action = (prop::sample::select(Vec::from_iter(names)), 0..6_usize);
    let opening = [("buy", 0), ("buy", 0), ("buy", 0)];
    prop::collection::vec(action, 3..10).prop_map(move |rest| [&opening[..], &rest].concat())
}

proptest! {
    #![proptest_config(seeded(16))]

    /// One script is played with many deals and secret choices, and the games are sorted by what
    /// the first player has seen.
    #[test]
    fn games_that_a_seat_cannot_tell_apart_give_it_the_same_view_and_move(script in scripts()) {
        let (engine, mut met, mut twins) = (bluff(), HashMap::new(), 0);
        for world in 0..40_usize {
            let mut game = start(&engine, world as u64 / 2);
            let mut seen = look(&game, "game.players[1].hand:cards()");
            for (step, &(name, pick)) in script.iter().enumerate() {
                let is_secret = game.state().seat_to_act() != Some(0) && name != "buy";
                let pick = pick + if is_secret { world >> (step % 3) } else { 0 };
                seen += &play_watched(&mut game, name, pick);
                let moves = (game.state().seat_to_act() == Some(0)).then(|| {
                    [Bot::Greedy, Bot::Mcts { iterations: 4 }].map(|bot| {
                        let action = bot.choose(&engine, game.state(), 1).unwrap();
                        game.state().legal_actions().iter().position(|it| *it == action)
                    })
                });
                let (now, secret) = ((view(&game, 0), moves), secrets(&engine, game.state()));
                let (first, first_secret) =
                    met.entry(seen.clone()).or_insert_with(|| (now.clone(), secret.clone()));
                prop_assert!(first.0 == now.0, "the views differ after {seen}");
                prop_assert_eq!(first.1, now.1, "the moves differ after {}", seen);
                twins += usize::from(*first_secret != secret);
            }
        }
        prop_assert!(twins > 0);
    }

    #[test]
    fn what_is_known_allows_the_truth_and_is_the_same_in_every_sample(script in scripts(), seed: u64) {
        let engine = bluff();
        let mut game = start(&engine, seed);
        script.iter().for_each(|&(name, pick)| _ = play_watched(&mut game, name, pick));
        let (known, truth) = (Knowledge::new(game.state(), Some(0)), secrets(&engine, game.state()));
        prop_assert!((0..20_000).any(|seed| secrets(&engine, &known.sample(seed)) == truth));
        for sample in (0..20).map(|seed| known.sample(seed)) {
            prop_assert_eq!(sample.census(), game.state().census());
            prop_assert!(Knowledge::new(&sample, Some(0)).state() == known.state());
        }
    }
}

/// Every value that a line of Lua has in the guesses of a seat.
fn guesses(game: &Game, seat: usize, code: &str) -> Vec<String> {
    let known = Knowledge::new(game.state(), Some(seat));
    let value = |seed| game.engine().inspect(&known.sample(seed), code).unwrap();
    Vec::from_iter(BTreeSet::from_iter((0..200).map(value)))
}

/// A game in which each player takes up the cards of their box, and `phases` follow.
fn duel(cards: &str, actions: &str) -> Game {
    let toml = format!(
        "piles.deck.face = 'down'\npiles.open = {{}}\npiles.box.per_player = true
        piles.aims = {{ per_player = true, colour = '#a00' }}
        piles.hand = {{ per_player = true, face = 'owner', show = 'row' }}
        piles.laid = {{ per_player = true, face = 'owner' }}\nvariables.choice = {{}}
        cards.rock.pile = 'box'\ncards.paper.pile = 'box'\ncards.scissors.pile = 'box'\n{cards}"
    );
    let lua = format!(
        "function rules.setup(game)
          for _, player in ipairs(game.players) do
            for _, box in ipairs({{ player.box, player.aims }}) do
              for _, card in ipairs(box:cards()) do card:move(player.hand) end
            end
          end
          game:go('play')
        end
        local function hand(_, player) return player.hand:cards() end
        phases.play = {{ actions = {{
          lay = {{ targets = hand, effect = function(_, player, card) card:move(player.laid) end }},
          play = {{ targets = hand, effect = function(game, _, card) card:move(game.open) end }},
          draw = {{ effect = function(game, player) game.deck:draw(player.hand) end }},
          pass = {{ effect = function(game) game:next_turn('play') end }},
          {actions}
        }} }}"
    );
    let ruleset = Ruleset::load(&small_game(&Desk::new(), &toml, &lua)).unwrap();
    start(&Engine::new(ruleset, 2).unwrap(), 1)
}

const LAID: &str = "game.players[1].laid.top.kind";

#[test]
fn a_card_laid_face_down_may_be_any_of_the_hand_until_the_others_are_seen() {
    let mut game = duel("cards.joker = { pile = 'deck', count = 9 }", "");
    act(&mut game, "lay hand#1/paper");
    assert_eq!(
        told(&game, Some(1))[1].text,
        "P0 moved a hidden card from their hand to their laid"
    );
    assert_eq!(told(&game, Some(0))[1].text, "P0 moved “Paper” from their hand to their laid");
    assert_eq!(guesses(&game, 1, LAID), ["paper", "rock", "scissors"]);
    assert_eq!(guesses(&game, 0, LAID), ["paper"]);
    act(&mut game, "draw");
    act(&mut game, "play hand#1/rock");
    assert_eq!(told(&game, Some(1))[3].text, "P0 played “Rock”");
    assert_eq!(guesses(&game, 1, LAID), ["paper", "scissors"]);
    assert_eq!(guesses(&game, 1, "#game.deck:cards('joker')"), ["8"]);
    act(&mut game, "play hand#1/scissors");
    assert_eq!(guesses(&game, 1, LAID), ["paper"]);
}

#[test]
fn a_choice_that_only_a_variable_holds_is_secret_too() {
    let choose =
        "choose = { targets = hand, effect = function(game, _, card) game.vars.choice = card end }";
    let known = ["rock", "scissors"].map(|kind| {
        let mut game = duel("", choose);
        act(&mut game, &format!("choose hand#1/{kind}"));
        act(&mut game, "pass");
        assert_eq!(guesses(&game, 1, "game.vars.choice.kind"), ["paper", "rock", "scissors"]);
        Knowledge::new(game.state(), Some(1)).state().clone()
    });
    assert!(known[0] == known[1]);
}

#[test]
fn a_card_with_another_back_is_not_mistaken() {
    let mut game = duel("cards.quest.pile = 'aims'", "");
    act(&mut game, "lay hand#1/rock");
    assert_eq!(guesses(&game, 1, LAID), ["paper", "rock", "scissors"]);
    act(&mut game, "lay hand#1/quest");
    assert_eq!(guesses(&game, 1, LAID), ["quest"]);
}

const STEAL: &str = "steal = { targets = function(_, player) return player.next.hand:cards() end,
      effect = function(game, _, card) card:move(game.open) end },
    peek = { effect = function(_, player)
      for _, card in ipairs(player.next.hand:cards()) do card:reveal(player) end end }";

#[test]
fn a_hand_that_is_shown_is_known_again() {
    let mut game = duel("", STEAL);
    let steals = |game: &Game| legal(game).into_iter().filter(|name| name.starts_with("steal"));
    ["lay hand#1/rock", "pass"].into_iter().for_each(|action| act(&mut game, action));
    assert!(steals(&game).eq(["steal hand#1/#1", "steal hand#1/#2"]));
    act(&mut game, "peek");
    assert!(steals(&game).eq(["steal hand#1/paper", "steal hand#1/scissors"]));
}

#[test]
fn a_save_of_format_1_may_name_a_card_that_the_seat_has_lost_track_of() {
    let mut game = duel("", STEAL);
    for action in ["lay hand#1/rock", "pass", "steal hand#1/#2"] {
        act(&mut game, action);
    }
    let save = serde_json::to_string(&game.save()).unwrap();
    let former = save.replace("hand#1/#2", "hand#1/scissors");
    assert_ne!(former, save);
    let opened = Game::open(&serde_json::from_str(&former).unwrap()).unwrap();
    assert_eq!((opened.position(), look(&opened, "game.open.top")), (3, "Scissors".to_owned()));
}
