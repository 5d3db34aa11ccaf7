//! What holds at every moment of every game.

use std::sync::Arc;

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::game::{Game, Save};
use tilewright::ruleset::Ruleset;
use tilewright::state::{Knowledge, State};
use tilewright::view::{Preview, Scene, picture};

use crate::play::{play_until, random_action, saved_log, told};
use crate::support::damage::seeded;
use crate::support::{Desk, bot_game, bundled};

fn rules() -> impl Strategy<Value = (Arc<Ruleset>, usize)> {
    let all = vec![
        bundled("aetherya", &[]),
        bundled("hunters-gatherers", &[]),
        bundled("hunters-gatherers", &["edition-2020"]),
    ];
    prop::sample::select(all).prop_flat_map(|rules| (Just(rules.clone()), rules.players()))
}

fn started((ruleset, players): (Arc<Ruleset>, usize), seed: u64, actions: usize) -> Game {
    let mut game = bot_game(ruleset, players, "random", seed);
    play_until(&mut game, |game| game.position() == actions);
    game
}

/// Everything that a seat is shown.
fn shown(game: &Game, viewer: Option<usize>) -> String {
    let scene = Scene::new(game, viewer, 1.8).unwrap();
    let previews: Vec<_> = scene
        .offers
        .iter()
        .take(3)
        .map(|offer| Preview::new(game, &offer.action).unwrap())
        .collect();
    let mut words = format!(
        "{:?}",
        (&scene.prompt, &scene.table, &scene.board, &scene.seats, &scene.entry_spots)
    );
    words += &format!("{:?}", (&scene.log, &scene.motions, &scene.gains, &scene.warning));
    words.extend(scene.offers.iter().map(|offer| {
        format!("{:?}", (&offer.target, &offer.title, offer.ends_game, offer.spot, &offer.carries))
    }));
    words.extend(
        scene.sheet.entries.iter().map(|entry| format!("{:?}", (&entry.label, entry.points))),
    );
    format!("{words}{previews:?}{:?}{}", told(game, viewer), picture(&scene, ""))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_component_appears_or_vanishes(rules in rules(), seed: u64) {
        let mut game = started(rules, seed, 0);
        let census = |state: &State| format!("{:?}", state.census());
        let at_the_start = census(game.state());
        while !game.state().is_over() {
            game.play(&random_action(&game)).unwrap();
            prop_assert_eq!(census(game.state()), at_the_start.clone());
        }
    }

    #[test]
    fn a_save_opens_as_the_same_game_and_goes_on_alike(rules in rules(), seed: u64, actions in 0..250_usize) {
        let (desk, mut game) = (Desk::new(), started(rules, seed, actions));
        game.save().write(&desk.path("game.json")).unwrap();
        let mut opened = Game::open(&Save::read(&desk.path("game.json")).unwrap()).unwrap();
        prop_assert!(opened.state() == game.state());
        Bot::play_on(&mut game).unwrap();
        Bot::play_on(&mut opened).unwrap();
        prop_assert!(opened.state() == game.state());
    }

    #[test]
    fn undo_then_redo_gives_the_same_state(rules in rules(), seed: u64, actions in 1..250_usize, back in 1..40_usize) {
        let mut game = started(rules.clone(), seed, actions);
        let (state, entries) = (game.state().clone(), game.explained_standings().unwrap());
        (0..back).for_each(|_| game.undo());
        prop_assert!(game.state() == started(rules, seed, game.position()).state());
        (0..back).for_each(|_| game.redo());
        prop_assert!(*game.state() == state && game.explained_standings().unwrap() == entries);
    }

    #[test]
    fn a_game_that_branched_is_still_its_log(rules in rules(), seed: u64, actions in 20..100_usize) {
        let mut game = started(rules, seed, actions);
        game.go_to(actions / 2);
        for _ in 0..10 {
            game.play(&game.state().legal_actions().last().unwrap().clone()).unwrap();
        }
        prop_assert!(Game::open(&game.save()).unwrap().state() == game.state());
    }

    #[test]
    fn playing_without_a_log_gives_the_same_game(rules in rules(), seed: u64) {
        let game = started(rules, seed, usize::MAX);
        let mut state = game.engine().start(seed).unwrap();
        while !state.is_over() {
            let action = Bot::Random.choose(game.engine(), &state, seed).unwrap();
            game.engine().apply(&mut state, &action).unwrap();
        }
        prop_assert!(state == *game.state());
    }

    #[test]
    fn the_entries_add_up_to_the_scores(rules in rules(), seed: u64, actions in 0..300_usize) {
        let game = started(rules, seed, actions);
        let (standings, entries) = game.explained_standings().unwrap();
        for seat in 0..game.players().len() {
            let own = entries.iter().filter(|entry| entry.seat == seat);
            prop_assert_eq!(own.map(|entry| entry.points).sum::<i64>(), standings.total(seat));
        }
        prop_assert!(entries.iter().all(|entry| entry.location.is_some() && !entry.label.is_empty()));
    }

    #[test]
    fn knowledge_is_the_same_wherever_the_hidden_cards_are(rules in rules(), seed: u64, actions in 0..120_usize) {
        let game = started(rules, seed, actions);
        let known = Knowledge::new(game.state(), Some(0));
        let other_world = known.sample(seed);
        prop_assert_eq!(other_world.census(), game.state().census());
        prop_assert!(Knowledge::new(&other_world, Some(0)).state() == known.state());
    }

    /// The same log is replayed with another seed, and with two cards swapped that nobody has seen.
    #[test]
    fn a_view_holds_no_secret(seed: u64, actions in 8..30_usize, viewer in prop::option::of(0..2_usize)) {
        let game = started((bundled("aetherya", &[]), 2), seed, actions);
        let draws_in_arranging = saved_log(&started((game.ruleset().clone(), 2), seed, 7))["drawn"]["deck"].as_array().unwrap().len();
        let hidden = crate::play::look(&game, "local a, b = game.players[1].kingdom:face_down(), game.players[2].kingdom:face_down()
            local function dealt(card) local i = card.cell.index return i - 1 - (i > 11 and 4 or i > 7 and 2 or 0) end
            for _, x in ipairs(a) do for _, y in ipairs(b) do
              if x.kind ~= y.kind then return dealt(x), 12 + dealt(y) end
            end end");
        let [first, second] = [0, 1].map(|n| hidden.split_whitespace().nth(n).unwrap().parse::<usize>().unwrap());
        let mut save = serde_json::to_value(game.save()).unwrap();
        save["seed"] = (!seed).into();
        save["log"]["drawn"]["deck"].as_array_mut().unwrap().swap(draws_in_arranging + first, draws_in_arranging + second);
        let twin = Game::open(&serde_json::from_value(save).unwrap()).unwrap();
        let secrets = |game: &Game| crate::play::look(game, "game.players[1].kingdom:face_down()");
        prop_assert!(twin.position() == game.position() && secrets(&twin) != secrets(&game));
        prop_assert!(shown(&twin, viewer) == shown(&game, viewer));
    }
}
