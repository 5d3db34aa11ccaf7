//! The rules of a turn, which the reference kingdoms do not cover.

use tilewright::game::Game;
use tilewright::view::{Preview, Scene};

use crate::play::{act, legal, look, play_until, random_action, totals};
use crate::support::{Desk, bot_game, bundled};

fn is_drawing(game: &Game) -> bool {
    legal(game) == ["draw deck", "draw discard"]
}

fn after_set_up(players: usize, seed: u64) -> Game {
    let mut game = bot_game(bundled("aetherya", &[]), players, "random", seed);
    play_until(&mut game, is_drawing);
    game
}

/// Draws this kind from the deck for the player who is to act.
fn draw(game: &mut Game, kind: &str) {
    game.draw_next(kind).unwrap();
    act(game, "draw deck");
}

#[test]
fn the_set_up_gives_four_different_cards_in_the_centre_and_twelve_hidden() {
    for (players, seed) in [(2, 1), (3, 2), (4, 3), (2, 4), (2, 5)] {
        let game = after_set_up(players, seed);
        assert_eq!(game.state().seat_to_act(), Some(0));
        assert_eq!(look(&game, "game.offer.count, game.discard.count"), "8  1");
        assert_eq!(look(&game, "game.deck.count"), (20 * players - 16 * players - 1).to_string());
        for seat in 1..=players {
            let shown = format!(
                "local cells, kinds = {{}}, {{}}
                for _, card in ipairs(game.players[{seat}].kingdom:face_up()) do
                  table.insert(cells, card.cell.index); kinds[card.kind] = true
                end
                local different = 0
                for _ in pairs(kinds) do different = different + 1 end
                return cells, different, #game.players[{seat}].kingdom:face_down()"
            );
            assert_eq!(look(&game, &shown), "{6, 7, 10, 11}  4  12");
        }
    }
}

#[test]
fn a_card_from_the_discard_pile_must_be_played() {
    let mut game = after_set_up(2, 1);
    act(&mut game, "draw discard");
    assert!(legal(&game).iter().all(|action| action.starts_with("replace ")));
}

#[test]
fn discarding_a_card_from_the_deck_turns_up_a_hidden_one() {
    let mut game = after_set_up(2, 1);
    draw(&mut game, "swamp");
    act(&mut game, "discard");
    assert_eq!(look(&game, "game.discard.top.kind"), "swamp");
    assert_eq!(legal(&game).len(), 12);
    act(&mut game, "reveal kingdom#1/1,1");
    assert_eq!(look(&game, "#game.players[1].kingdom:face_down()"), "11");
}

#[test]
fn a_face_up_card_gives_way_only_to_another_kind_and_never_if_locked() {
    let corner = "replace kingdom#1/1,1".to_owned();
    for (first, second, refusal) in [
        ("plain", "swamp", None),
        ("plain", "plain", Some("this card is of the same kind")),
        ("dragon", "plain", Some("this card is locked")),
        ("portal", "plain", Some("this card is locked")),
    ] {
        let mut game = after_set_up(2, 1);
        draw(&mut game, first);
        act(&mut game, &corner);
        play_until(&mut game, |game| is_drawing(game) && game.state().seat_to_act() == Some(0));
        draw(&mut game, second);
        assert_eq!(legal(&game).contains(&corner), refusal.is_none(), "{second} on {first}");
        let scene = Scene::new(&game, Some(0), 1.8).unwrap();
        let reasons: Vec<_> =
            scene.table.sprites.iter().filter_map(|sprite| sprite.refusal.as_deref()).collect();
        assert!(refusal.is_none_or(|refusal| reasons.contains(&refusal)), "{reasons:?}");
    }
}

#[test]
fn an_empty_deck_is_remade_from_all_discards_but_the_top() {
    let mut game = after_set_up(2, 1);
    play_until(&mut game, |game| look(game, "game.deck.count") == "0");
    play_until(&mut game, is_drawing);
    assert_eq!(look(&game, "game.deck.count, game.discard.count"), "7  1");
}

#[test]
fn a_legend_is_taken_from_the_offer_which_is_refilled() {
    let mut game = after_set_up(2, 2);
    play_until(&mut game, |game| legal(game)[0].starts_with("take "));
    let (seat, choice) = (game.state().seat_to_act().unwrap(), legal(&game)[0].clone());
    assert!(legal(&game).iter().all(|action| action.starts_with("take ")));
    act(&mut game, &choice);
    let held = look(&game, &format!("game.players[{}].legends.top.kind", seat + 1));
    assert_eq!(choice, format!("take offer/{held}"));
    assert_eq!(look(&game, "game.offer.count"), "8");
    assert_eq!(game.state().seat_to_act(), Some(1 - seat));
}

#[test]
fn the_last_hidden_card_ends_the_game_at_once_with_all_cards_face_up() {
    for seed in 0..5 {
        let mut game = after_set_up(3, seed);
        play_until(&mut game, |_| false);
        let hidden = "local n = 0 for _, p in ipairs(game.players) do n = n + #p.kingdom:face_down() end return n";
        assert_eq!(look(&game, hidden), "0");
        game.undo();
        assert_eq!(look(&game, "#player.kingdom:face_down()"), "1");
        assert!(legal(&game).iter().all(|action| !action.starts_with("take ")));
    }
}

#[test]
fn a_tie_goes_to_the_highest_category_and_then_the_next() {
    let desk = Desk::new();
    let ending = |points: &str| {
        let lua = format!(
            "replace('setup', function(game) game:finish() end)
            replace('score', function(game)
              for seat, row in ipairs({points}) do
                for index, points in ipairs(row) do game:award(game.players[seat], game.categories[index], points) end
              end
            end)"
        );
        desk.write("tie.toml", format!("extends = 'aetherya'\nlua = \"\"\"{lua}\"\"\""));
        desk.json("play aetherya --variant tie.toml")["winners"].to_string()
    };
    assert_eq!(ending("{ {5, 5}, {4, 6} }"), "[1]");
    assert_eq!(ending("{ {6, 3, 1}, {2, 6, 2} }"), "[0]");
    assert_eq!(ending("{ {6, 4}, {4, 6} }"), "[0,1]");
}

#[test]
fn a_preview_tells_what_a_move_scores_and_admits_what_it_cannot_know() {
    let mut game = after_set_up(2, 3);
    let (mut certain, mut uncertain) = (0, 0);
    while !game.state().is_over() {
        let (seat, action) = (game.state().seat_to_act().unwrap(), random_action(&game));
        let (preview, before) = (Preview::new(&game, &action).unwrap(), totals(&game)[seat]);
        let reveals = game.engine().action_name(&action) == "reveal";
        game.play(&action).unwrap();
        let gain = totals(&game)[seat] - before;
        if reveals || game.state().is_over() {
            assert!(preview.range.is_none_or(|[least, most]| (least..=most).contains(&gain)));
            uncertain += usize::from(preview.points().is_none());
        } else {
            assert_eq!(preview.points(), Some(gain));
            certain += usize::from(gain != 0);
        }
    }
    assert!(certain > 5 && uncertain > 0);
}

#[test]
fn the_dragon_scale_can_count_each_dragon_at_their_number() {
    let desk = Desk::new();
    let row = r#"["dragon", "dragon", "dragon", "dragon"]"#;
    let rest = [r#"["?", "?", "?", "?"]"#; 3].join(",");
    desk.write("four.json", format!(r#"{{"players": [{{"kingdom": [{row}, {rest}]}}]}}"#));
    assert_eq!(desk.json("score aetherya four.json")["scores"][0]["total"], -24);
    assert_eq!(
        desk.json("score aetherya four.json --set dragons.values=[1,2,3,4,5]")["scores"][0]["total"],
        -16
    );
}
