//! Previews, hints and guesses say only what a seat can know, and nothing gives a secret away.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::Ruleset;
use tilewright::state::{Action, Knowledge};
use tilewright::view::{Preview, Scene, hint_reason};

use crate::play::{act, look, name, small_game, totals};
use crate::support::Desk;
use crate::support::damage::seeded;

/// Everybody holds one card, and a prize lies face down.
const TABLE: &str = "fields.worth.type = 'number'
    piles.deck.face = 'down'\npiles.prize.face = 'down'\npiles.open = {}
    piles.hand = { per_player = true, face = 'owner' }
    cards.dud = { pile = 'deck', count = 1, worth = -5 }
    cards.five = { pile = 'deck', count = 4, worth = 5 }
    cards.six = { pile = 'deck', count = 4, worth = 6 }
    variables.clue = { show = true }
    variables.code = { per_player = true, secret = true }\n";

const DEAL: &str = "for _, each in ipairs(game.players) do game.deck:draw(each.hand) end
    game.deck:draw(game.prize)";

fn rules(toml: &str, lua: &str) -> Arc<Ruleset> {
    Ruleset::load(&small_game(&Desk::new(), toml, lua)).unwrap()
}

/// Lua in which the players take turns to `act`, with this effect, or to `wait`.
fn turns(setup: &str, effect: &str) -> String {
    format!(
        "function rules.setup(game) {setup} game:go('turn') end
        phases.turn = {{ actions = {{
          act = {{ effect = function(game, player)
            local function gain(points) game:award(player, 'points', points) end
            {effect}
            game:next_turn('turn')
          end }},
          wait = {{ effect = function(game) game:next_turn('turn') end }},
        }} }}"
    )
}

fn start(ruleset: &Arc<Ruleset>, seed: u64) -> Game {
    Game::new(ruleset.clone(), vec![Player::person("Ann"), Player::person("Bo")], seed).unwrap()
}

fn action(game: &Game, wanted: &str) -> Action {
    game.state().legal_actions().iter().find(|it| name(game, it) == wanted).unwrap().clone()
}

fn preview(game: &Game, wanted: &str) -> Preview {
    Preview::new(game, &action(game, wanted)).unwrap()
}

#[test]
fn a_preview_gives_a_number_a_range_or_neither() {
    for (effect, badge) in [
        ("gain(3)", "+3"),
        ("gain(3) game:roll(6) game.deck:draw(player.hand)", "+3"),
        ("gain(game:roll(6))", "+1 to +6"),
        ("gain(game:roll(6) + game:roll(6))", "+2 to +12"),
        ("gain(game:roll(100) == 77 and 50 or 1)", "+1 to +50"),
        ("gain(game:roll(100000) == 77 and 50 or 1)", "?"),
        ("gain(game.deck:draw(game.open).worth)", "−5 to +6"),
        ("game.prize.top:reveal() gain(game.prize.top.worth)", "−5 to +6"),
        ("gain(game.prize.top.kind == 'dud' and 0 or 4)", "?"),
        ("if game:roll(6) == 6 then error('rare') end", "?"),
        ("game.deck:draw(player.hand)", ""),
    ] {
        let game = start(&rules(TABLE, &turns("game.deck:draw(game.prize)", effect)), 1);
        assert_eq!(preview(&game, "act").badge, badge, "{effect}");
    }
}

#[test]
fn a_draw_into_a_hand_that_scores_is_worth_what_the_deck_holds() {
    let toml = format!("{TABLE}scoring.hand = {{ field = 'worth', in = 'hand' }}");
    let toml = toml.replace("count = 1,", "count = 0,");
    let game = start(&rules(&toml, &turns(DEAL, "game.deck:draw(player.hand)")), 1);
    assert_eq!(preview(&game, "act").range, Some([5, 6]));
    assert!(hint_reason(&game, &action(&game, "act")).starts_with("It scores from +5 to +6"));
}

const AMOUNTS: [&str; 10] = [
    "2",
    "game:roll(4)",
    "(game:roll(6) == game:roll(6) and 9 or 0)",
    "game.deck:draw(game.open).worth",
    "game.deck:draw(player.next.hand).worth",
    "(game.deck:draw(player.hand) and 1)",
    "game.prize.top.worth",
    "#player.next.hand:cards('dud')",
    "player.hand.top.worth",
    "player.next.vars.code",
];

proptest! {
    #![proptest_config(seeded(12))]

    /// One effect is played in many deals, which the first player can tell apart only by one card.
    #[test]
    fn no_preview_or_hint_states_what_another_deal_would_disprove(
        amounts in prop::collection::vec(prop::sample::select(&AMOUNTS[..]), 1..3),
    ) {
        let setup = format!("{DEAL} game.players[2].vars.code = game:roll(3)");
        let effect = String::from_iter(amounts.iter().map(|amount| format!("gain({amount}) ")));
        let ruleset = rules(TABLE, &turns(&setup, &effect));
        let deals = (0..20).map(|seed| start(&ruleset, seed));
        let twins = Vec::from_iter(deals.filter(|it| look(it, "player.hand.top.kind") == "five"));
        let said = |game: &Game| (preview(game, "act"), hint_reason(game, &action(game, "act")));
        let (preview, hint) = said(&twins[0]);
        prop_assert_eq!(said(&twins[1]), (preview.clone(), hint.clone()));
        let is_known = amounts.iter().all(|it| ["2", "player.hand.top.worth"].contains(it));
        prop_assert!(!is_known || preview.points().is_some());
        for mut game in twins {
            act(&mut game, "act");
            let gain = totals(&game)[0];
            prop_assert!(preview.range.is_none_or(|[least, most]| (least..=most).contains(&gain)));
            let true_hint = format!("It gains {gain}");
            prop_assert!(!hint.starts_with("It gains") || hint.starts_with(&true_hint));
            prop_assert!(preview.differences.iter().all(|it| it.after - it.before == gain));
        }
    }
}

/// The first player hides a number, and the second is then paid for coming near it.
const NEAR: &str = "function rules.setup(game) game:go('hide') end
    local function numbers() return { 2, 4, 6 } end
    phases.hide = { actions = { hide = { secret = true, targets = numbers,
      effect = function(game, player, n) player.vars.code = n game:next_turn('guess') end } } }
    phases.guess = { actions = {
      ask = { effect = function(game, player)
        game:announce(player.next.vars.code > 2 and 'High' or 'Low') end },
      guess = { targets = numbers, effect = function(game, player, n)
        game:award(player, 'points', 9 - math.abs(n - player.next.vars.code))
        game:finish()
      end } } }";

fn guesses(game: &Game, seat: usize, code: &str) -> Vec<String> {
    let known = Knowledge::new(game.state(), Some(seat));
    let value = |seed| game.engine().inspect(&known.sample(seed), code).unwrap();
    Vec::from_iter(BTreeSet::from_iter((0..60).map(value)))
}

#[test]
fn a_guess_at_a_secret_variable_is_a_value_that_it_could_have() {
    const CODE: &str = "game.players[1].vars.code";
    let mut game = start(&rules(TABLE, NEAR), 1);
    act(&mut game, "hide 4");
    assert_eq!(guesses(&game, 0, CODE), ["4"]);
    assert_eq!(guesses(&game, 1, CODE), ["2", "4", "6"]);
    assert_eq!(preview(&game, "guess 4").badge, "?");
    for bot in [Bot::Random, Bot::Greedy, Bot::Mcts { iterations: 40 }] {
        bot.choose(game.engine(), game.state(), 1).unwrap();
    }
    act(&mut game, "ask");
    assert_eq!(guesses(&game, 1, CODE), ["4", "6"]);
    assert_eq!(guesses(&Game::open(&game.save()).unwrap(), 1, CODE), ["4", "6"]);
}

#[test]
fn secret_roles_are_guessed_together() {
    let setup = "local spy = game:roll(2)
        for _, each in ipairs(game.players) do each.vars.code = each.number == spy and 'spy' or 'guard' end";
    let game = start(&rules(TABLE, &turns(setup, "")), 1);
    let other = "game.players[2].vars.code";
    assert_eq!(guesses(&game, 0, other), [look(&game, other)]);
}

#[test]
fn a_table_is_shown_although_its_rules_cannot_do_without_a_secret() {
    let lua = turns("game.players[2].vars.code = game:roll(6)", "")
        + "\nfunction rules.score(game) game:award(game.players[2], 'points', game.players[2].vars.code + 1) end
        function rules.status(game) return 'Code ' .. game.players[2].vars.code end";
    let game = start(&rules(TABLE, &lua), 1);
    let [rival, owner] = [0, 1].map(|seat| Scene::new(&game, Some(seat), 1.0).unwrap());
    assert_eq!((rival.sheet.total(1), &rival.seats[1].status), (0, &None));
    assert_eq!(owner.sheet.total(1), totals(&game)[1]);
}

#[test]
fn one_test_tells_whether_a_move_has_shown_anything() {
    let setup =
        format!("{DEAL} for _, each in ipairs(game.players) do each.vars.code = game:roll(6) end");
    for (effect, shows) in [
        ("gain(1) game.vars.clue = 3", false),
        ("player.hand.top:move(game.prize)", false),
        ("game:roll(6)", true),
        ("game.deck:draw(game.prize)", true),
        ("player.hand.top:move(game.open)", true),
        ("game.vars.clue = game.prize.top.worth", true),
        ("game.vars.clue = player.next.vars.code", true),
        ("game.vars.clue = player.vars.code", true),
        ("player.vars.code = player.next.vars.code", true),
        ("gain(player.next.vars.code > 5 and 1 or 0)", true),
        ("if game.prize.top.kind == 'dud' then game:interrupt('turn', player) end", true),
    ] {
        let ruleset = rules(TABLE, &turns(&setup, effect));
        let deals = (0..).map(|seed| start(&ruleset, seed));
        let mut game =
            deals.into_iter().find(|it| look(it, "player.hand.top.kind") != "dud").unwrap();
        act(&mut game, "act");
        assert_eq!(game.has_shown_anything_since(0), shows, "{effect}");
    }
}

#[test]
fn trying_a_rule_stops_before_it_shows_what_is_still_hidden() {
    let base = rules(TABLE, &turns(DEAL, ""));
    let mut game = start(&base, 1);
    ["wait", "act", "wait"].into_iter().for_each(|action| act(&mut game, action));
    for (effect, stop) in [
        ("game.prize.top:reveal()", Some(2)),
        ("player.next.hand.top:reveal(player)", Some(2)),
        ("game:finish()", Some(2)),
        ("game:announce(game.prize.top.name)", Some(2)),
        ("game.vars.clue = player.next.hand.top.worth", Some(2)),
        ("game:announce('Well done') game.vars.clue = 1", None),
        ("gain(2) game.deck:draw(game.open)", None),
    ] {
        let tried = game.reload(rules(TABLE, &turns(DEAL, effect))).unwrap();
        assert_eq!(tried.stopped().map(|stop| stop.action), stop, "{effect}");
        assert_eq!(tried.position(), stop.map_or(3, |stop| stop - 1));
        assert!(*tried.reload(base.clone()).unwrap().state() == *game.state(), "{effect}");
    }
}

#[test]
fn a_set_up_that_would_show_the_hands_is_tried_on_another_deal() {
    const HANDS: &str = "game.players[1].hand.top.kind, game.players[2].hand.top.kind";
    let base = rules(TABLE, &turns(DEAL, ""));
    let open = rules(&TABLE.replace("'owner'", "'up'"), &turns(DEAL, ""));
    for moves in [0, 1] {
        let alike = (0..20).filter(|&seed| {
            let mut game = start(&base, seed);
            (0..moves).for_each(|_| act(&mut game, "wait"));
            let tried = game.reload(open.clone()).unwrap();
            let back = tried.reload(base.clone()).unwrap();
            assert_eq!((tried.position(), back.position()), (0, moves));
            look(&tried, HANDS) == look(&back, HANDS)
        });
        assert!(alike.count() < 12, "after {moves} moves");
    }
}
