//! Offered actions are grouped once, for every front end.

use tilewright::bots::Bot;
use tilewright::view::{Scene, Spot};

use crate::support::{bot_game, bundled};

#[test]
fn each_offer_is_under_one_target_or_button() {
    let (mut shared_squares, mut contests) = (0, 0);
    for name in ["aetherya", "hunters-gatherers"] {
        let mut game = bot_game(bundled(name, &[]), 2, "random", 1);
        while game.position() < 40 {
            let scene = Scene::new(&game, game.state().seat_to_act(), 1.0).unwrap();
            let choices = &scene.choices;
            let lit = choices.targets.iter().flat_map(|target| &target.offers);
            let mut all = Vec::from_iter(lit.chain(&choices.buttons).copied());
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..scene.offers.len()));
            for target in choices.targets.iter().filter(|target| target.offers.len() > 1) {
                if matches!(target.spot, Spot::Square { .. }) {
                    shared_squares += 1;
                } else {
                    contests += 1;
                    assert!(choices.sorts.len() > 1);
                    assert!(
                        target.offers.iter().all(|&it| scene.offers[it].spot == Some(target.spot))
                    );
                }
            }
            game.play(&Bot::Random.choose(game.engine(), game.state(), 1).unwrap()).unwrap();
        }
    }
    assert!(shared_squares > 0 && contests > 0);
}
