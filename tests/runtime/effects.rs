//! Effects, on a card game that is unlike the bundled ones and whose turn is Lua.

use std::collections::HashMap;

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::state::Knowledge;
use tilewright::view::{Preview, Scene};

use crate::play::{act, legal, look, play_until, random_action, small_game, told, totals};
use crate::secrets::view;
use crate::support::damage::seeded;
use crate::support::{Desk, bot_game, bundled};

const TABLE: &str = "piles.deck.face = 'down'
piles.discard = {}
piles.hand = { per_player = true, face = 'owner', show = 'row' }
piles.stall = { per_player = true, show = 'row' }
variables.coins = { per_player = true, default = 2 }
fields.worth.type = 'number'
cards.copper = { pile = 'deck', count = 4, worth = 1 }
cards.silver = { pile = 'deck', count = 4, worth = 2 }
";

/// Each player starts with the card `star`, which has this effect, and two from the deck.
fn market(desk: &Desk, effect: &str, more: &str) -> Recipe {
    let lua = "function rules.setup(game)
      for _, player in ipairs(game.players) do
        game:create('star', player.hand)
        for _ = 1, 2 do game.deck:draw(player.hand) end
      end
      game:go('turn')
    end
    function rules.tip(_, player) player.vars.coins = player.vars.coins + 10 end
    phases.turn = { actions = {
      play = { targets = function(_, player) return player.hand:cards() end,
               effect = function(_, player, card) card:move(player.stall) end },
      done = { effect = function(game) game:next_turn('turn') end },
      pray = { effect = function(game, player) game:start_effect('prayer', player) end },
    } }";
    let prayer = "effects.prayer.steps = { gain = 7, of = 'coins' }";
    let star = if effect.is_empty() { "{}".to_owned() } else { format!("{{ effect = {effect} }}") };
    small_game(desk, &format!("{TABLE}{prayer}\ncards.star = {star}\n{more}"), lua)
}

fn begin(recipe: &Recipe, seed: u64) -> Game {
    let players = ["Ana", "Ben"].map(Player::person).into();
    Game::new(Ruleset::load(recipe).unwrap_or_else(|it| panic!("{it}")), players, seed).unwrap()
}

/// The game after the first player has played a star with these steps.
fn played(steps: &str) -> Game {
    let effect = format!("{{ when = 'played', steps = {steps} }}");
    let mut game = begin(&market(&Desk::new(), &effect, ""), 1);
    act(&mut game, "play hand#1/star");
    game
}

fn coins(game: &Game) -> [String; 2] {
    [1, 2].map(|seat| look(game, &format!("game.players[{seat}].vars.coins")))
}

fn act_first(game: &mut Game) {
    let first = legal(game).remove(0);
    act(game, &first);
}

const DRAW_TWO_KEEP_ONE: &str = "[{ id = 'drawn', draw = 2, from = 'deck', to = 'hand' }, \
    { id = 'drop', choose = 'drawn' }, { move = 'drop', to = 'discard' }, \
    { score = { field = 'worth', in = 'discard' } }]";

#[test]
fn steps_change_counters_and_what_cannot_be_done_is_skipped() {
    for (steps, expected) in [
        ("{ gain = { count = 'cards', in = 'hand' }, of = 'coins' }", ["4", "2"]),
        ("{ gain = -5, of = 'coins', by = 'others' }", ["2", "0"]),
        ("[{ pay = 1, of = 'coins', to = 'next' }, { gain = 4, of = 'coins' }]", ["5", "3"]),
        ("[{ pay = 3, of = 'coins' }, { gain = 9, of = 'coins' }]", ["2", "2"]),
        (
            "[{ id = 'a', choose = 'card', in = 'discard' }, { remove = 'a' }, { set = 8, of = 'coins' }]",
            ["8", "2"],
        ),
        (
            "{ if = { variable = 'coins', more_than = 2 }, then = { call = 'tip' }, otherwise = { set = 0, of = 'coins' } }",
            ["0", "2"],
        ),
        ("{ for_each = 'card', in = 'hand', steps = { call = 'tip' } }", ["22", "2"]),
        ("{ repeat = 3, steps = { gain = 1, of = 'coins', by = 'everyone' } }", ["5", "5"]),
        (
            "{ may = [{ pay = 3, of = 'coins' }, { score = 1 }], otherwise = { gain = 1, of = 'coins' } }",
            ["3", "2"],
        ),
    ] {
        let game = played(steps);
        assert_eq!(coins(&game), expected, "{steps}");
        assert!(legal(&game).contains(&"done".to_owned()), "{steps}: {:?}", legal(&game));
    }
}

#[test]
fn a_measure_in_a_step_is_about_the_card_if_it_looks_beside_one() {
    let more = "measures.earlier = { count = 'cards', among = 'before' }
        measures.held = { count = 'cards', in = 'hand', times = 10 }";
    let star = "{ when = 'played', steps.score = ['earlier', 'held'] }";
    let mut game = begin(&market(&Desk::new(), star, more), 1);
    let other = legal(&game).into_iter().find(|it| it.starts_with("play") && !it.ends_with("star"));
    act(&mut game, &other.unwrap());
    act(&mut game, "play hand#1/star");
    assert_eq!(totals(&game), [11, 0]);
}

#[test]
fn a_cost_that_cannot_be_paid_is_not_offered() {
    let option = |id, cost| {
        format!("{{ id = '{id}', do = [{{ pay = {cost}, of = 'coins' }}, {{ score = {cost} }}] }}")
    };
    let options = [option("cheap", 1), option("fair", 2), option("dear", 3)].join(", ");
    let mut game = played(&format!("{{ either = [{options}] }}"));
    assert_eq!(legal(&game), ["cheap", "fair"]);
    act(&mut game, "fair");
    assert_eq!((coins(&game), totals(&game)), (["0", "2"].map(String::from), vec![2, 0]));
}

#[test]
fn another_player_answers_and_later_steps_use_the_answer() {
    let mut game = played(
        "[{ id = 'gift', choose = 'card', in = 'hand', by = 'next' }, { move = 'gift', to = 'stall' }]",
    );
    assert_eq!(game.state().seat_to_act(), Some(1));
    act(&mut game, "gift hand#2/star");
    assert_eq!(look(&game, "#game.players[1].stall:cards('star')"), "2");
}

#[test]
fn all_choose_at_once_and_in_secret() {
    let steps = "[{ id = 'bid', choose = 'number', up_to = 2, by = 'everyone' }, \
        { score = 'bid', by = 'everyone' }]";
    let views = ["bid 1", "bid 2"].map(|bid| {
        let mut game = played(steps);
        act(&mut game, bid);
        (view(&game, 1), game)
    });
    assert!(views[0].0 == views[1].0);
    let [_, (_, mut game)] = views;
    act(&mut game, "bid 1");
    assert_eq!(totals(&game), [2, 1]);
}

#[test]
fn effects_run_in_the_order_in_which_they_are_written_the_card_s_first() {
    let more = "effects.double = { when = 'played', steps = { gain = { variable = 'coins' }, of = 'coins' } }";
    let star = "{ when = 'played', steps = { gain = 1, of = 'coins' } }";
    let mut game = begin(&market(&Desk::new(), star, more), 1);
    act(&mut game, "play hand#1/star");
    assert_eq!(coins(&game)[0], "6");
}

#[test]
fn a_card_in_play_gives_income_and_the_game_s_own_effects_keep_time() {
    let more = "effects.rent = { when = 'round ends', steps = { score = 1, by = 'everyone' } }
        effects.rich = { when = 'turn ends', if = { variable = 'coins', at_least = 8 }, steps.end = 'after this round' }";
    let star = "{ when = 'turn starts', steps = { gain = 3, of = 'coins' } }";
    let mut game = begin(&market(&Desk::new(), star, more), 1);
    act(&mut game, "play hand#1/star");
    (0..6).for_each(|_| act(&mut game, "done"));
    assert!(game.state().is_over());
    assert_eq!((coins(&game), totals(&game)), (["8", "2"].map(String::from), vec![3, 3]));
}

#[test]
fn actions_are_added_and_forbidden_and_lua_starts_an_effect() {
    let more =
        "effects.buy = { when = 'during turn', steps = [{ pay = 5, of = 'coins' }, { score = 2 }] }
        effects.stay = { forbid = 'done', if = { variable = 'coins', at_least = 5 } }";
    let mut game = begin(&market(&Desk::new(), "", more), 1);
    let offers = |game: &Game| ["buy", "done"].map(|it| legal(game).contains(&it.to_owned()));
    assert_eq!(offers(&game), [false, true]);
    act(&mut game, "pray");
    assert_eq!(offers(&game), [true, false]);
    act(&mut game, "buy");
    assert_eq!((coins(&game)[0].as_str(), totals(&game)[0]), ("4", 2));
}

#[test]
fn an_effect_comes_before_an_action_or_when_a_card_is_drawn_or_discarded() {
    let more = "effects.toll = { when = 'before done', steps = [{ id = 'sell', choose = 'star', in = 'hand' }, { move = 'sell', to = 'discard' }, { draw = 1, from = 'deck', to = 'hand' }] }
        effects.luck = { when = 'drawn', steps = { score = 4 } }";
    let star = "{ when = 'discarded', steps = { gain = 1, of = 'coins' } }";
    let mut game = begin(&market(&Desk::new(), star, more), 1);
    act(&mut game, "done");
    act(&mut game, "sell hand#1/star");
    assert_eq!((coins(&game)[0].as_str(), totals(&game)), ("3", vec![4, 0]));
    assert_eq!(game.state().seat_to_act(), Some(1));
}

#[test]
fn a_loop_is_stopped_with_its_cards_named_and_nothing_lost() {
    let star = "{ when = 'played', steps = [{ move = 'it', to = 'hand' }, { move = 'it', to = 'stall' }] }";
    let mut game = begin(&market(&Desk::new(), star, ""), 1);
    let at = legal(&game).iter().position(|it| it == "play hand#1/star").unwrap();
    let problem = game.play(&game.state().legal_actions()[at].clone()).unwrap_err().summary();
    assert!(problem.contains("the effects of \"Star\" go on without end"), "{problem}");
    act(&mut game, "done");
}

#[test]
fn the_card_the_prompt_and_the_log_come_from_the_steps() {
    let mut game = played(DRAW_TWO_KEEP_ONE);
    let text = game.ruleset().effects().next().unwrap().text;
    let prompt = Scene::new(&game, Some(0), 1.8).unwrap().prompt;
    act_first(&mut game);
    let log = format!("{:?}", told(&game, Some(1)));
    assert!(text.starts_with("When you play") && text.contains("raw 2 cards"), "{text}");
    assert_eq!(prompt, "Star: choose one of the cards drawn, then move that card to the discard.");
    assert!(log.contains("Ana drew 2 cards from the deck.") && !log.contains('•'), "{log}");
}

#[test]
fn in_the_middle_of_an_effect_a_game_is_saved_undone_previewed_and_reloaded() {
    let (desk, star) = (Desk::new(), format!("{{ when = 'played', steps = {DRAW_TWO_KEEP_ONE} }}"));
    let mut game = begin(&market(&desk, &star, ""), 1);
    act(&mut game, "play hand#1/star");
    let (waiting, offered) = (game.state().clone(), legal(&game));
    assert!(offered.iter().all(|it| it.starts_with("drop ")), "{offered:?}");
    assert_eq!(legal(&Game::open(&game.save()).unwrap()), offered);
    for bot in [Bot::Greedy, Bot::Mcts { iterations: 8 }] {
        assert!(waiting.legal_actions().contains(&bot.choose(game.engine(), &waiting, 1).unwrap()));
    }
    Preview::new(&game, &waiting.legal_actions()[0]).unwrap();
    act_first(&mut game);
    let scored = totals(&game)[0];
    assert!(scored > 0);
    game.undo();
    assert_eq!((legal(&game), totals(&game)[0]), (offered, 0));

    let tripled = market(&desk, &star.replace("in = 'discard'", "in = 'discard', times = 3"), "");
    let mut game = game.reload(Ruleset::load(&tripled).unwrap()).unwrap();
    act_first(&mut game);
    assert_eq!(totals(&game)[0], scored * 3);
}

#[test]
fn a_scenario_plays_through_an_effect() {
    let desk = Desk::new();
    let steps = "[{ id = 'bid', choose = 'number', up_to = 3 }, { score = 'bid' }]";
    market(&desk, &format!("{{ when = 'played', steps = {steps} }}"), "");
    desk.write(
        "game/scenarios/star.toml",
        "format = 1\n[[scenario]]\nname = 'A bid'\nplay = ['play hand#1/star', 'bid 3']
        expect.scores = [{ total = 3 }, { total = 0 }]",
    );
    let run = desk.run("test game");
    assert!(run.stdout.contains("1 of 1"), "{run:?}");
}

#[test]
fn a_mistake_is_found_on_loading_with_its_line_and_a_fix() {
    for (effect, said) in [
        ("when = 'playd', steps.score = 1", "did you mean \"played\"?"),
        ("when = 'after plya', steps.score = 1", "did you mean \"play\"?"),
        ("when = 'during trun', steps.score = 1", "did you mean \"turn\"?"),
        ("when = 'played', steps.scor = 1", "did you mean \"score\"?"),
        ("when = 'played', steps = { gain = 1, of = 'coin' }", "did you mean \"coins\"?"),
        (
            "when = 'played', steps = { draw = 1, from = 'dek', to = 'hand' }",
            "did you mean \"deck\"?",
        ),
        (
            "when = 'played', steps = [{ id = 'gift', choose = 'card', in = 'hand' }, { remove = 'gfit' }]",
            "did you mean \"gift\"?",
        ),
        ("when = 'played', steps.call = 'tpi'", "tip"),
        ("when = 'played'", "add steps"),
    ] {
        let desk = Desk::new();
        market(&desk, &format!("{{ {effect} }}"), "");
        let said_all = desk.refusal("check game");
        assert!(said_all.contains("ruleset.toml:14") && said_all.contains(said), "{said_all}");
    }
}

#[test]
fn check_warns_of_an_effect_that_never_happened() {
    let desk = Desk::new();
    let more = "effects.close = { when = 'round ends', steps.end = 'at once' }";
    market(&desk, "{ when = 'discarded', steps.score = 1 }", more);
    let said = desk.run("check game").stderr;
    assert_eq!(said.matches("never happened").count(), 1, "{said}");
    assert!(said.contains("ruleset.toml:14"), "{said}");
}

#[test]
fn every_bundled_mod_plays_to_its_end_and_opens_again_at_any_moment() {
    for name in ["aetherya", "hunters-gatherers"] {
        let folder = crate::support::repository(&format!("rulesets/{name}/effects"));
        for file in folder.read_dir().unwrap().map(|it| it.unwrap().path()) {
            let id = file.file_stem().unwrap().to_str().unwrap();
            let mut game = bot_game(bundled(name, &[id]), 3, "random", 1);
            play_until(&mut game, |game| game.position() == 25);
            let mut opened = Game::open(&game.save()).unwrap();
            [&mut game, &mut opened].into_iter().for_each(|it| play_until(it, |_| false));
            assert_eq!(totals(&game), totals(&opened), "{id}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    /// The second player draws two cards and picks one of them in secret, and the effect then
    /// waits for the first. Only that player's own hand can tell such games apart.
    #[test]
    fn what_a_waiting_effect_remembers_is_as_secret_as_the_cards(first_seed in 0..1_000_u64) {
        let star = "{ when = 'played', steps = [{ id = 'drawn', draw = 2, from = 'deck', to = 'hand' }, \
            { id = 'keep', choose = 'drawn' }, { id = 'guess', choose = 'number', up_to = 2, by = 'next' }, \
            { move = 'keep', to = 'discard' }, { score = { field = 'worth', in = 'discard' }, by = 'next' }] }";
        let (desk, mut met, mut twins) = (Desk::new(), HashMap::new(), 0);
        let recipe = market(&desk, star, "");
        for seed in first_seed..first_seed + 12 {
            let mut game = begin(&recipe, seed);
            ["done", "play hand#2/star"].into_iter().for_each(|it| act(&mut game, it));
            game.play(&random_action(&game)).unwrap();
            let choice = Bot::Greedy.choose(game.engine(), game.state(), 1).unwrap();
            let known = Knowledge::new(game.state(), Some(0));
            let sample = known.sample(seed);
            prop_assert_eq!(sample.census(), game.state().census());
            let now = (view(&game, 0), game.state().target_name(&choice));
            let secret = look(&game, "game.players[2].hand:cards()");
            let seen = look(&game, "game.players[1].hand:cards()");
            let (first, first_secret) = met.entry(seen).or_insert((now.clone(), secret.clone()));
            prop_assert!(*first == now, "{} differs from {}", secret, first_secret);
            twins += usize::from(*first_secret != secret);
        }
        prop_assert!(twins > 0);
    }
}
