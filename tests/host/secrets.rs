//! Reads everything that guests are sent, pictures included, and looks for what they may not know.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use tilewright::host::Host;
use tilewright::ruleset::{Recipe, Source};

use crate::client::{Guest, begin, get, options, play, start, varied};
use crate::support::Desk;
use crate::support::damage::seeded;

const SEED: u64 = 8_765_432_198_765;
const CARDS: std::ops::Range<usize> = 10..50;

/// Players draw into a private hand, which scores, and bury a card face down. No card is ever shown.
const RULES: &str = r#"
function rules.setup(game)
  game:go("bury")
end

phases.bury = {
  prompt = "Bury a card.",
  enter = function(game, player)
    if game.deck.count < 20 then
      return game:finish()
    end
    game.deck:draw(player.hand)
    game.deck:draw(player.hand)
  end,
  actions = {
    bury = {
      targets = function(_, player)
        return player.hand:cards()
      end,
      effect = function(game, _, card)
        card:move(game.grave)
        game:next_turn("bury")
      end,
    },
  },
}

function rules.score(game)
  for _, player in ipairs(game.players) do
    for _, card in ipairs(player.hand:cards()) do
      game:award(player, "held", settings.held, card, "Holds {}")
    end
  end
end
"#;

const PLACES: &str = r#"
format = 1
id = "burial"
name = "Burial"
players = [2, 2]
settings.held = { default = 1, range = [0, 9], about = "Points for a card in hand." }
categories.held = { about = "Cards in hand." }
piles.deck = { face = "down" }
piles.grave = { face = "down" }
piles.hand = { per_player = true, face = "owner", show = "row" }
"#;

fn burial(desk: &Desk) -> Recipe {
    let cards = CARDS.map(|number| {
        format!("cards.relic{number} = {{ name = \"Relic{number}\", pile = \"deck\" }}\n")
    });
    desk.write("burial/ruleset.toml", PLACES.to_owned() + &String::from_iter(cards));
    desk.write("burial/rules.lua", RULES);
    Recipe::new(Source::find(desk.path("burial").to_str().unwrap()).unwrap())
}

fn host_with_seed(desk: &Desk, recipe: Recipe, seed: u64) -> Host {
    let mut options = options(desk, recipe);
    options.seed = Some(seed);
    start(options)
}

/// Calls `visit` on each name of a face in a message.
fn each_face(json: &mut Json, visit: &mut impl FnMut(&mut String)) {
    match json {
        Json::Array(list) => list.iter_mut().for_each(|each| each_face(each, visit)),
        Json::Object(map) => map.iter_mut().for_each(|(key, value)| match value {
            Json::String(name) if ["face", "carries", "icon"].contains(&&**key) => visit(name),
            _ => each_face(value, visit),
        }),
        _ => {}
    }
}

pub fn without_faces(json: &Json) -> Json {
    let mut json = json.clone();
    each_face(&mut json, &mut String::clear);
    json
}

fn faces(guest: &Guest) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for text in &guest.heard {
        each_face(&mut serde_json::from_str(text).unwrap(), &mut |name| {
            _ = names.insert(name.clone());
        });
    }
    names
}

fn picture(host: &Host, name: &str) -> String {
    let (head, svg) = get(&format!("{}faces/{name}.svg", host.link()));
    assert!(head.contains("200 OK"), "{head}");
    svg
}

/// Every message, and every picture that they name.
fn everything_sent(host: &Host, guest: &Guest) -> String {
    guest.heard.concat() + &String::from_iter(faces(guest).iter().map(|name| picture(host, name)))
}

#[test]
fn each_guest_learns_of_their_own_cards_and_of_no_others() {
    let desk = Desk::new();
    let recipe = burial(&desk);
    let host = host_with_seed(&desk, recipe.clone(), SEED);
    let watcher = Guest::arrive(host.link());
    let [ana, ben] = begin(host.link());
    let mut guests = [ana, ben, watcher];
    play(&mut guests, 8, varied);
    for guest in &mut guests {
        guest.send(&json!({ "type": "preview", "version": guest.view["version"], "offer": 0 }));
    }
    guests[0].next("preview");
    host.set_recipe(recipe.with_setting("held", 2));
    for guest in &mut guests {
        guest.line("The rules have changed");
        guest.next("view");
    }

    let save: Json = serde_json::from_str(&desk.read("game.json")).unwrap();
    let drawn = save["log"]["drawn"]["deck"].as_array().unwrap();
    assert_eq!(drawn.len(), 18);
    for (seat, guest) in guests.iter().enumerate() {
        let sent = everything_sent(&host, guest).to_lowercase();
        let named = CARDS.map(|number| format!("relic{number}")).filter(|card| sent.contains(card));
        let turns = drawn.chunks(2).enumerate().filter(|(turn, _)| turn % 2 == seat);
        let own = turns.flat_map(|(_, cards)| cards).map(|card| card.as_str().unwrap().to_owned());
        assert_eq!(BTreeSet::from_iter(named), BTreeSet::from_iter(own), "guest {seat}");
    }
}

#[test]
fn a_watcher_cannot_tell_two_hidden_deals_apart() {
    let watch = |seed| {
        let desk = Desk::new();
        let host = host_with_seed(&desk, burial(&desk), seed);
        let watcher = Guest::arrive(host.link());
        let [ana, ben] = begin(host.link());
        let mut guests = [ana, ben, watcher];
        play(&mut guests, 8, varied);
        let messages =
            guests[2].heard.iter().map(|text| serde_json::from_str::<Json>(text).unwrap());
        let mut views = Json::from_iter(messages.filter(|message| message["type"] == "view"));
        each_face(&mut views, &mut |name| *name = picture(&host, name));
        (views, faces(&guests[2]), without_faces(&guests[0].view))
    };
    let ((views, names, hand), (other_views, other_names, other_hand)) = (watch(1), watch(2));
    assert_ne!(hand, other_hand);
    assert_eq!(views.as_array().unwrap().len(), 9);
    assert_eq!(views, other_views);
    assert!(
        names.is_disjoint(&other_names),
        "a picture's name must not follow from the picture alone"
    );
}

#[test]
fn whole_games_tell_no_seed_key_or_path_and_the_save_holds_no_key() {
    for game in ["aetherya", "hunters-gatherers"] {
        let desk = Desk::new();
        let host = host_with_seed(&desk, desk.copy(game, "my-folder"), SEED);
        let mut players = begin(host.link());
        play(&mut players, usize::MAX, varied);
        let sent = everything_sent(&host, &players[0]);
        assert!(sent.contains("The game is over"));

        let (code, host_key) = host.own_link().split_once("/#host=").unwrap();
        for secret in [&SEED.to_string(), &players[1].token, host_key, "my-folder", ".lua"] {
            assert!(!sent.contains(secret), "{game}: {secret}");
        }
        for key in
            [&players[0].token, &players[1].token, host_key, code.rsplit('/').next().unwrap()]
        {
            assert!(!desk.read("game.json").contains(key));
            assert!(desk.read("game.json.keys").contains(key));
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(
                desk.path("game.json.keys").metadata().unwrap().permissions().mode() & 0o077,
                0
            );
        }
    }
}

/// Players take cards that everybody has seen into their hands, and lay some face down.
const OPEN_CHOICE: &str = r#"
function rules.setup(game) game:go("lay") end
phases.lay = {
  enter = function(game, player)
    for _ = 1, 2 do game.deck:draw(game.open):move(player.hand) end
  end,
  actions = { lay = {
    targets = function(_, player) return player.hand:cards() end,
    effect = function(game, _, card) card:move(game.grave) game:next_turn("lay") end,
  } },
}
function rules.score(game)
  for _, card in ipairs(game.grave:cards()) do game:award(game.players[1], "held", 1, card) end
end
"#;

/// The views and previews that the second player and a watcher are sent, as the first makes `choices`.
fn traffic(choices: &[usize]) -> [Json; 3] {
    let desk = Desk::new();
    let recipe = burial(&desk);
    desk.edit("burial/ruleset.toml", "piles.deck", "piles.open = {}\npiles.deck");
    desk.write("burial/rules.lua", OPEN_CHOICE);
    let host = host_with_seed(&desk, recipe, SEED);
    let watcher = Guest::arrive(host.link());
    let [ana, ben] = begin(host.link());
    let mut guests = [ana, ben, watcher];
    play(
        &mut guests,
        2 * choices.len() - 1,
        |count| if count % 2 == 0 { choices[count / 2] } else { 0 },
    );
    let ben = &mut guests[1];
    ben.send(&json!({ "type": "preview", "version": ben.view["version"], "offer": 0 }));
    ben.next("preview");
    guests.map(|guest| {
        let messages = guest.heard.iter().map(|text| serde_json::from_str::<Json>(text).unwrap());
        let mut sent =
            Json::from_iter(messages.filter(|it| it["type"] == "view" || it["type"] == "preview"));
        each_face(&mut sent, &mut |name| *name = picture(&host, name));
        sent
    })
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn nobody_is_told_which_of_the_cards_that_they_saw_was_laid(choices in [0..2_usize, 0..3, 0..4]) {
        let ([chooser, others @ ..], [other_chooser, same @ ..]) =
            (traffic(&choices), traffic(&choices.map(|choice| choice + 1)));
        prop_assert!(chooser != other_chooser);
        prop_assert!(others == same);
    }
}

#[test]
fn guests_bid_at_once_in_any_order_and_learn_no_bid_early() {
    let shown = [0, 7].map(|bid| {
        let desk = Desk::new();
        let mut options = options(&desk, Recipe::new(Source::Bundled("goofspiel".to_owned())));
        options.seed = Some(SEED);
        let host = start(options);
        let [mut first, mut second] = begin(host.link());
        assert_eq!((first.offers(), second.offers()), (13, 13));
        second.act(bid);
        [&mut first, &mut second].into_iter().for_each(|guest| guest.see_action(1));
        assert_eq!((first.offers(), second.offers()), (13, 0));
        // The names of pictures differ from table to table.
        let mut view = first.view.clone();
        view["table"]["sprites"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|it| it["face"] = Json::Null);
        first.act(3);
        second.see_action(2);
        assert!(second.totals()[usize::from(bid > 3)] > 0);
        ["table", "log", "motions", "gains", "reasons"].map(|part| view[part].clone())
    });
    assert_eq!(shown[0], shown[1]);
}
