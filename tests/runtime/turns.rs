//! Games whose set-up, turn and ending are steps, in the manner of published ones.

use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::rulebook::Rulebook;
use tilewright::ruleset::{Recipe, Ruleset, Source, starters};
use tilewright::state::{Knowledge, State};

use crate::play::{act, legal, look, play_until, totals};
use crate::support::{Desk, bot_game, repository};

fn recipe(desk: &Desk, toml: &str) -> Recipe {
    desk.write(
        "game/ruleset.toml",
        format!("id = 'game'\nname = 'Game'\nplayers = [1, 4]\n{toml}"),
    );
    Recipe::new(Source::at(&desk.path("game")))
}

fn begin(recipe: &Recipe, players: usize) -> tilewright::Result<Game> {
    let seats = (1..=players).map(|seat| Player::person(format!("P{seat}"))).collect();
    Game::new(Ruleset::load(recipe)?, seats, 1)
}

fn start(toml: &str, players: usize) -> Game {
    begin(&recipe(&Desk::new(), toml), players).unwrap_or_else(|problem| panic!("{problem}"))
}

/// The seat, from 1, that plays each of some actions.
fn seats(game: &mut Game, actions: &[&str]) -> Vec<usize> {
    let play = |action: &&str| {
        let seat = game.state().seat_to_act().unwrap() + 1;
        act(game, action);
        seat
    };
    actions.iter().map(play).collect()
}

/// The TOML example of the manual's chapter that has these words in it.
fn example(words: &str) -> String {
    let chapter = std::fs::read_to_string(repository("docs/turns.md")).unwrap();
    let mut blocks = chapter.split("```toml").skip(1).map(|it| it.split("```").next().unwrap());
    blocks.find(|it| it.contains(words)).unwrap().to_owned()
}

/// A turn is to wait, to score a point, or to do the step that follows.
fn simple(step: &str) -> String {
    format!(
        "turn.steps.either = [{{ id = 'wait', score = 0 }}, {{ id = 'point', score = 1 }}, {{ id = 'it', do = {step} }}]\n"
    )
}

#[test]
fn an_ending_comes_as_soon_as_it_says() {
    let game = |then: &str| {
        let turn = "turn.steps = [{ id = 'point', may = { score = 1 } }, { id = 'rest', may = { score = 0 } }]";
        let mut game =
            start(&format!("{turn}\nending = {{ when = 'your points', then = '{then}' }}"), 3);
        seats(&mut game, &["pass", "pass", "point"]);
        let mut later = Vec::new();
        while !game.state().is_over() {
            later.extend(seats(&mut game, &["pass"]));
        }
        assert_eq!(game.standings().unwrap().winners, [1]);
        later
    };
    assert_eq!(game("at once"), [0; 0]);
    assert_eq!(game("after this turn"), [2]);
    assert_eq!(game("after this round"), [2, 3, 3]);
    assert_eq!(game("after one more turn each"), [2, 3, 3, 1, 1]);
}

#[test]
fn the_end_of_a_turn_is_a_part_of_it() {
    let ending =
        "ending = { when = { measure = 'the turn', at_least = 3 }, then = 'after this turn' }";
    let mut game = start(&(simple("{ score = 0 }") + ending), 2);
    seats(&mut game, &["wait"; 3]);
    assert_eq!((game.state().is_over(), game.state().turn()), (true, 3));
}

#[test]
fn the_order_of_play_rotates_reverses_and_follows_a_rule() {
    let rotated = simple("{ score = 0 }") + "round.end = { order = 'rotated' }";
    assert_eq!(seats(&mut start(&rotated, 3), &["wait"; 7]), [1, 2, 3, 2, 3, 1, 3]);
    let reversed = simple("{ order = 'reversed' }");
    assert_eq!(
        seats(&mut start(&reversed, 4), &["wait", "it", "wait", "wait", "wait"]),
        [1, 2, 1, 4, 3]
    );
    let ranked =
        simple("{ score = 2 }") + "round.end = { order = 'lowest first', of = 'your points' }";
    assert_eq!(
        seats(&mut start(&ranked, 3), &["it", "wait", "point", "wait", "wait", "wait"]),
        [1, 2, 3, 2, 3, 1]
    );
}

#[test]
fn a_rule_of_each_round_counts_as_the_round_goes_and_once_when_it_is_over() {
    let toml =
        "piles = { deck = {}, own.per_player = true }\ncards.apple = { pile = 'deck', count = 9 }
        scoring.apples = { when = 'round', count = 'apple', in = 'own' }
        round.start = { gather = 'everything' }
        ending.when = { measure = 'the round', at_least = 2 }\n";
    let mut game =
        start(&(toml.to_owned() + &simple("{ draw = 2, from = 'deck', to = 'own' }")), 2);
    let after = ["it", "wait", "it", "it"].map(|action| {
        act(&mut game, action);
        totals(&game)
    });
    assert_eq!(
        (after, game.state().is_over()),
        ([[2, 0], [2, 0], [4, 0], [4, 2]].map(Vec::from), true)
    );
}

#[test]
fn a_drawn_order_is_saved_with_the_game() {
    let mut game = start(&(simple("{ score = 0 }") + "round.start = { order = 'drawn' }"), 4);
    let rounds = Vec::from_iter((0..6).map(|_| seats(&mut game, &["wait"; 4])));
    assert!(rounds.iter().all(|round| (1..=4).all(|seat| round.contains(&seat))));
    assert!(rounds.iter().any(|round| *round != rounds[0]));
    assert!(Game::open(&game.save()).unwrap().state() == game.state());
}

#[test]
fn a_player_who_drops_out_is_back_for_the_next_round_or_cannot_win() {
    let resting =
        simple("{ drop_out = 'round' }") + "round.until = { measure = 'the turn', at_least = 99 }";
    let mut game = start(&resting, 3);
    assert_eq!(
        seats(&mut game, &["it", "wait", "wait", "it", "wait", "it", "wait"]),
        [1, 2, 3, 2, 3, 3, 1]
    );
    assert_eq!(game.state().round(), 2);

    let last_left = "ending = { when = { measure = 'still in', whose = 'everyone', at_most = 1 }, then = 'at once' }";
    let mut game = start(&(simple("{ drop_out = 'game' }") + last_left), 3);
    assert_eq!(seats(&mut game, &["point", "it", "wait", "it"]), [1, 2, 3, 1]);
    assert_eq!((game.standings().unwrap().winners, totals(&game)), (vec![2], vec![1, 0, 0]));
}

#[test]
fn a_turn_or_a_round_can_be_cut_short_and_ties_are_broken() {
    let toml = "turn.steps = [{ either = [{ id = 'on', score = 0 }, { id = 'turn', finish = 'turn' }, { id = 'round', finish = 'round' }] }, { score = 1 }]
        ending = { when = { measure = 'the round', at_least = 2 }, ties = 'your seat' }";
    let mut game = start(toml, 3);
    assert_eq!(seats(&mut game, &["on", "round", "turn", "on", "turn"]), [1, 2, 1, 2, 3]);
    assert_eq!((totals(&game), game.standings().unwrap().winners), (vec![1, 1, 0], vec![1]));
}

#[test]
fn tricks_follow_suit_and_their_winner_leads() {
    let cards = ["red", "blue"].map(|suit| {
        String::from_iter(
            (1..=3)
                .map(|rank| format!("cards.{suit}{rank} = {{ suit = '{suit}', rank = {rank} }}\n")),
        )
    });
    let toml = format!(
        "fields = {{ suit.type = 'text', rank.type = 'number' }}
        piles = {{ hand = {{ per_player = true, face = 'owner' }}, played.per_player = true, discard = {{}} }}
        setup.steps = [
          {{ create = 'red2', to = 'hand' }}, {{ create = 'blue1', to = 'hand' }}, {{ create = 'blue3', to = 'hand' }},
          {{ by = 'next', do = [{{ create = 'red1', to = 'hand' }}, {{ create = 'red3', to = 'hand' }}, {{ create = 'blue2', to = 'hand' }}] }},
        ]
        {}{}",
        cards.concat(),
        example("\"lead\"")
    );
    let mut game = start(&toml, 2);
    act(&mut game, "lead hand#1/blue1");
    assert_eq!(legal(&game), ["follow hand#2/blue2"]);
    let rest = [
        "follow hand#2/blue2",
        "lead hand#2/red3",
        "follow hand#1/red2",
        "lead hand#2/red1",
        "throw hand#1/blue3",
    ];
    assert_eq!(seats(&mut game, &rest), [2, 2, 1, 2, 1]);
    assert_eq!((totals(&game), game.state().is_over()), (vec![0, 3], true));
}

#[test]
fn tiles_are_drafted_by_colour_from_a_family_of_piles_that_grows_with_the_players() {
    let toml = "piles = { bag.face = 'down', centre.sorted_by = 'kind', own.per_player = true, factory.family = { count = 1, count_per_player = 2 } }
        cards = { red = { pile = 'bag', count = 20 }, blue = { pile = 'bag', count = 20 } }
        round.start = { fill = 'factory', from = 'bag', up_to = 4 }
        round.until = { count = 'cards', in = ['factory', 'centre'], exactly = 0 }
        ending.when = { count = 'cards', in = 'bag', exactly = 0 }
        turn.steps = [
          { id = 'take', choose = 'card', in = ['factory', 'centre'] },
          { id = 'all', find = 'cards', in = 'take', among = ['row', 'itself'] },
          { move = 'all', where = { same = 'kind', in = 'take' }, to = 'own' },
          { move = 'all', unless = { same = 'kind', in = 'take' }, to = 'centre' },
        ]";
    assert_eq!([2, 3].map(|players| look(&start(toml, players), "game.bag.count")), ["20", "12"]);
    let mut game = start(toml, 2);
    let reds = look(
        &game,
        "(function() local n = 0 for _, it in game['factory-5']:cards() do n += it.kind == 'red' and 1 or 0 end return n end)()",
    );
    let take = legal(&game).into_iter().find(|it| it.starts_with("take factory-5/red")).unwrap();
    act(&mut game, &take);
    assert_eq!(
        [look(&game, "game.players[1].own.count"), look(&game, "game['factory-5'].count")],
        [reds, "0".to_owned()]
    );
    let is_sorted = "(function() local last = 'red' for _, it in game.centre:cards() do
        if it.kind == 'red' and last == 'blue' then return false end last = it.kind end return true end)()";
    play_until(&mut game, |game| look(game, is_sorted) != "true");
    assert_eq!((game.state().is_over(), game.state().round()), (true, 2));
}

#[test]
fn workers_block_their_places_until_the_round_ends() {
    let toml = "piles.camp.per_player = true
        pieces.worker = { pile = 'camp', count = 2 }
        variables = { wood = { per_player = true, default = 0 }, yield = { on = 'cells', default = 0 } }
        grids.town = { map = 'a b c d', cells = { a.variables.yield = 1, b.variables.yield = 2, c.variables.yield = 3, d.variables.yield = 4 } }
        turn.steps = [{ id = 'send', put = 'worker', from = 'camp', to = 'town' }, { for_each = 'send', id = 'there', steps = { gain = { each = 'there', points = { variable = 'yield' } }, of = 'wood' } }]
        round.until = { count = 'worker', in = 'camp', whose = 'everyone', exactly = 0 }
        round.end = { move = 'worker', in = 'town', to = 'home' }";
    let mut game = start(toml, 2);
    seats(&mut game, &["send town/4,1", "send town/3,1", "send town/1,1"]);
    assert_eq!(legal(&game), ["send town/2,1"]);
    act(&mut game, "send town/2,1");
    assert_eq!(
        (
            legal(&game).len(),
            look(&game, "game.players[1].vars.wood * 10 + game.players[2].vars.wood")
        ),
        (4, "55".to_owned())
    );
}

#[test]
fn a_player_knows_the_hand_that_they_passed_and_no_other() {
    let mut game =
        bot_game(Ruleset::load(&Recipe::find("pass-the-hand").unwrap()).unwrap(), 4, "random", 2);
    play_until(&mut game, |game| game.position() == 4);
    let known = Knowledge::new(game.state(), Some(0));
    let hand = |state: &State, seat| {
        let code = format!(
            "(function() local all = {{}} for _, it in game.players[{seat}].hand:cards() do
            table.insert(all, it.kind) end table.sort(all) return table.concat(all) end)()"
        );
        game.engine().inspect(state, &code).unwrap()
    };
    let is_sure =
        |seat| (0..30).all(|seed| hand(&known.sample(seed), seat) == hand(game.state(), seat));
    assert_eq!([1, 2, 3, 4].map(is_sure), [true, true, false, false]);
}

#[test]
fn a_deck_is_remade_for_steps_and_for_lua_alike() {
    let toml = "piles = { deck = { face = 'down', remade_from = 'discard', leaving = 1 }, discard = {}, own.per_player = true }
        cards = { old = { pile = 'discard', count = 3 }, top.pile = 'discard', last.pile = 'deck' }\n";
    let mut game =
        start(&(toml.to_owned() + &simple("{ draw = 9, from = 'deck', to = 'own' }")), 2);
    act(&mut game, "it");
    assert_eq!(look(&game, "game.players[1].own.count .. game.discard.top.kind"), "4top");
    assert_eq!(legal(&game), ["wait", "point"]);
    let game = crate::sandpit::after(toml, "for _ = 1, 9 do game.deck:draw(one.own) end");
    assert_eq!(look(&game, "game.players[1].own.count"), "4");
}

#[test]
fn when_nobody_can_act_the_message_quotes_the_step() {
    let toml = "piles = { market = {}, own.per_player = true }\ncards.apple.pile = 'market'
turn.steps = [{ id = 'take', choose = 'apple', in = 'market' }, { move = 'take', to = 'own' }]\n";
    let mut game = start(toml, 2);
    act(&mut game, "take market/apple");
    assert!(game.state().is_over());

    let mut game =
        start(&format!("{toml}ending.when = {{ count = 'apple', in = 'own', at_least = 2 }}"), 2);
    let problem = game.play(&game.state().legal_actions()[0].clone()).unwrap_err().to_string();
    assert!(problem.contains("nobody can do “Choose an apple in the market"), "{problem}");
    assert!(
        problem.contains("ruleset.toml:6") && problem.contains("at least 2 apples"),
        "{problem}"
    );
}

#[test]
fn mistakes_in_the_course_and_in_piles_are_told_with_their_line() {
    let cases = [
        ("turn.step = []", "did you mean \"steps\""),
        ("ending.then = 'at once'", "goes with when"),
        ("turn.steps = { fill = 'row', from = 'deck' }", "add up_to"),
        ("turn.steps = { pass = 'row' }", "a pile that each player has"),
        ("turn.steps = { put = 'card', from = 'deck', to = 'grid' }", "draw first"),
        ("turn.steps = { put = 'card', to = 'grid' }", "which one is put"),
        ("turn.steps = { award = 'all' }", "scored twice"),
        ("turn.steps = { order = 'highest first' }", "add of"),
        ("turn.steps = { while = 1, steps = { note = 'Think.' } }", "go on without end"),
        ("piles.odd = { face = 'down', sorted_by = 'kind' }", "only a face-up pile"),
        ("piles.odd = { remade_from = 'odd' }", "another pile"),
        ("piles.odd = { family = { count = 4000000000 } }", "limit of 128 piles"),
    ];
    for (line, words) in cases {
        let toml = format!(
            "piles.deck.face = 'down'\npiles.row = {{}}\ngrids.grid.size = [1, 1]\nscoring.all.count = 'cards'\n{line}"
        );
        let problem = begin(&recipe(&Desk::new(), &toml), 2).unwrap_err().to_string();
        assert!(problem.contains(words) && problem.contains("ruleset.toml:8"), "{line}: {problem}");
    }
}

#[test]
fn a_mod_adds_changes_and_removes_steps_and_a_game_goes_on_under_it() {
    let desk = Desk::new();
    desk.write("mod.toml", example("extends"));
    let plain = Recipe::find("grid-draft").unwrap();
    let modded = plain.clone().with_variant(desk.path("mod.toml").to_str().unwrap()).unwrap();
    let mut game = begin(&modded, 2).unwrap();
    assert_eq!(look(&game, "game.player.hand.count"), "0");
    for cell in ["1,2", "1,1", "2,1", "2,1", "3,2", "3,1", "2,2"] {
        let (take, seat) = (legal(&game).remove(0), game.state().seat_to_act().unwrap() + 1);
        seats(&mut game, &[&take, &format!("place grid#{seat}/{cell}")]);
    }
    assert_eq!(look(&game, "game.market.count .. ' ' .. game:points(game.players[1])"), "6 2");

    desk.write("mod.toml", "extends = 'grid-draft'\nsteps.refil.up_to = 2");
    let problem = Ruleset::load(&modded).unwrap_err().to_string();
    assert!(problem.contains("mod.toml:2") && problem.contains("\"refill\""), "{problem}");
}

#[test]
fn steps_replace_a_phase_of_lua_and_an_effect_joins_a_turn_of_steps() {
    let lua = "function rules.setup(game) game:go('first') end
        phases.first = { actions = { old = { effect = function(game) game:go('second') end } } }
        phases.second = { actions = { on = { effect = function(game) game:next_turn('first') end } } }";
    let toml = "effects.new = { when = 'instead of phase first', steps = [{ id = 'gift', may = { score = 3 } }, { go = 'second' }] }
        ending.when = { measure = 'your points', at_least = 6 }";
    let mut game = crate::sandpit::start(toml, lua, 2).unwrap();
    assert_eq!(
        seats(&mut game, &["gift", "on", "pass", "on", "gift", "on", "gift", "on"]),
        [1, 1, 2, 2, 1, 1, 2, 2]
    );
    assert_eq!((totals(&game), game.state().is_over()), (vec![6, 3], true));

    let extra = "effects.tip = { when = 'during turn', if = { measure = 'your points', less_than = 2 }, steps = { score = 2 } }";
    let mut game = start(&(simple("{ score = 0 }") + extra), 2);
    assert_eq!(seats(&mut game, &["tip", "point", "wait"]), [1, 1, 2]);
    assert_eq!((totals(&game), legal(&game).len()), (vec![3, 0], 3));
}

#[test]
fn each_way_to_play_has_no_lua_and_tells_its_turn() {
    for (source, _) in starters() {
        let ruleset = Ruleset::load(&Recipe::new(source.clone())).unwrap();
        if ruleset.ending_words().is_none() {
            continue;
        }
        let Source::Bundled(folder) = &source else { panic!("{source}") };
        assert!(!repository(&format!("rulesets/{folder}/rules.lua")).exists(), "{source}");
        let book = Rulebook::new(&ruleset);
        assert!(book.blocks().iter().any(|it| it.marker.as_deref() == Some("2.")), "{source}");
        let mut game = bot_game(ruleset, 3, "random", 5);
        for _ in 0..14 {
            let phase = game.engine().phase(game.state()).unwrap();
            assert!(book.explaining(phase).is_some(), "{source}: {phase}");
            game.play(&Bot::Random.choose(game.engine(), game.state(), 5).unwrap()).unwrap();
        }
        Bot::play_on(&mut game).unwrap();
        assert!(game.state().is_over() && book.warnings().is_empty(), "{source}");
    }
}
