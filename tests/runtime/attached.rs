//! Things that stand on things, variables of every sort, dice, and scenarios that lay them out.

use tilewright::game::Game;
use tilewright::state::Knowledge;
use tilewright::view::Scene;

use crate::play::{act, look, told};
use crate::sandpit::{after, refusal, setup, start, totals, write};

const CAMP: &str = r#"
grids.field = { size = [2, 1], stack = 2 }
piles = { deck = { face = "down" }, row = { show = "row" }, supply = { per_player = true } }
cards.guard = { pile = "deck", count = 3 }
pieces.coin = { pile = "supply", count = 2, icon = "🪙" }
pieces.die = { faces = [1, 1, 5], pile = "row" }
scoring.coins = { each = "guard", points = [{ count = "coin", times = 10 }, { variable = "damage" }] }
scoring.dice = { each = "die", in = "row", points = "its face" }
[variables]
damage = { on = "cards", default = 0, icon = "💥" }
route = { default = [3, 1] }
gold = { per_player = true, default = 1, icon = "🪙" }
plan = { per_player = true, default = 0, secret = true, show = true }
"#;

const GUARD: &str = "local guard = game.deck:draw(game.field.cells[1]) guard:reveal()
    local coin = one.supply.top coin:move(guard) one.supply.top:move(coin) guard.vars.damage = 2\n";

fn sprites(game: &Game, seat: usize) -> String {
    let sprites = Scene::new(game, Some(seat), 1.6).unwrap().table.sprites;
    format!("{:?}", Vec::from_iter(sprites.iter().map(|it| (&it.name, &it.about))))
}

#[test]
fn what_is_attached_to_a_card_goes_with_it_until_it_leaves_the_table() {
    let game = after(CAMP, &format!("{GUARD} guard:move(game.field.cells[2])"));
    let top = "game.field.cells[2].card:load()[1]:load()[1]";
    assert_eq!(
        look(&game, &format!("{top}.level, {top}.place.id, {top}.on.on.vars.damage")),
        "3  field  2"
    );
    assert_eq!(totals(&game), [27, 27]);
    assert!(sprites(&game, 1).contains("Damage: 2."));

    let game =
        after(CAMP, &format!("{GUARD} guard:move(game.deck) guard:move(game.field.cells[1])"));
    assert_eq!(look(&game, "player.supply.count, game.field.cells[1].card.vars.damage"), "2  0");
}

#[test]
fn nothing_is_attached_to_a_hidden_card_or_to_itself() {
    assert!(refusal(CAMP, "game.deck:cards()[1].vars.damage = 1").contains("on the table"));
    assert!(refusal(CAMP, "one.supply.top:move(game.deck:cards()[1])").contains("on the table"));
    assert!(refusal(CAMP, &format!("{GUARD} guard:move(coin)")).contains("itself"));
    assert!(refusal(CAMP, "game.vars.damage = 1").contains("write card.vars.damage"));
    let tower = "local top = game.row.top for _ = 1, 70 do top = game:create('coin', top) end";
    assert!(refusal(CAMP, tower).contains("limit of 64"));
}

#[test]
fn a_variable_holds_lists_and_maps_that_change_only_by_assignment() {
    let code = "local route = table.clone(game.vars.route) table.insert(route, { by = two, at = game.row.top })
        game.vars.route = route route[1] = 9";
    let game = after(CAMP, code);
    assert_eq!(look(&game, "game.vars.route"), "{3, 1, {at = Die, by = Player 2}}");
    let guess = Knowledge::new(game.state(), Some(0)).sample(3);
    assert_eq!(
        game.engine().inspect(&guess, "game.vars.route[3].at == game.row.top").unwrap(),
        "true"
    );
    assert!(refusal(CAMP, "game.vars.route[1] = 2").contains("table.clone"));
    assert!(refusal(CAMP, "local t = {} t[1] = t game.vars.route = t").contains("contains itself"));
    assert!(refusal(CAMP, "game.vars.route = { [one] = 1 }").contains("numbers or texts"));
}

#[test]
fn a_secret_variable_and_the_action_that_sets_it_are_their_players_alone() {
    let lua = "function rules.setup(game) game:go('plan') end
        phases.plan = { actions = { plan = { secret = true, targets = function() return { 41, 42 } end,
          effect = function(game, player, plan) player.vars.plan = plan game:next_turn('plan') end } } }";
    let seen = |plan: &str, seat| {
        let mut game = start(CAMP, lua, 2).unwrap();
        act(&mut game, plan);
        let guess = Knowledge::new(game.state(), Some(seat)).sample(1);
        let log = Scene::new(&game, Some(seat), 1.6).unwrap().log;
        let plan = game.engine().inspect(&guess, "game.players[1].vars.plan").unwrap();
        format!("{} {log:?} {:?} {plan}", sprites(&game, seat), told(&game, Some(seat)))
    };
    assert_eq!(seen("plan 41", 1), seen("plan 42", 1));
    assert!(seen("plan 41", 0).contains("Plan: 41") && seen("plan 41", 1).contains("Plan: ?"));
    assert!(seen("plan 41", 1).contains("Gold: 1"));
}

#[test]
fn a_die_is_rolled_into_the_log_and_scores_its_face() {
    let rolls = "local rolls = {} for roll = 1, 30 do rolls[roll] = game.row.top:roll() end game.vars.route = rolls";
    let game = after(CAMP, rolls);
    let rolled = look(&game, "game.vars.route");
    assert!(rolled.matches('1').count() > rolled.matches('5').count() && rolled.contains('5'));
    assert_eq!(look(&Game::open(&game.save()).unwrap(), "game.vars.route"), rolled);
    assert_eq!(totals(&after(CAMP, "game.row.top:turn_to(1)")), [1, 1]);
    assert!(refusal(CAMP, "game.row.top:turn_to(2)").contains("no such face"));
    assert!(refusal(CAMP, "one.supply.top:roll()").contains("not a die"));
}

#[test]
fn a_scenario_lays_out_places_and_variables_and_names_its_mistakes() {
    let desk = write(CAMP, &setup(""));
    let scenario = r#"[[scenario]]
        name = "laid out"
        players = 2
        table.field = ["?guard+guard guard", "coin@2 on 1,1"]
        table.row = []
        variables = { "gold#2" = 5, "damage at field/2,1" = 3, route = [7] }
        player = 2
        expect.to_act = 2
        expect.scores = [{ total = 13 }]
        expect.variables = { "gold#2" = 5, "gold#1" = 1, route = [7], "damage at field/1,1" = 0 }"#;
    desk.write("game/scenarios/a.toml", scenario);
    let run = desk.run("test game");
    assert_eq!(run.status, Some(0), "{run:?}");
    for (old, new, words) in [
        ("coin@2", "coins@2", "did you mean \"coin\""),
        ("coin@2", "coin@3", "there is no player 3"),
        ("guard guard", "guard guard guard", "nothing at \"field/3,1\""),
        ("{ \"gold#2\" = 5, \"d", "{ gold = 5, \"d", "write \"gold#1\""),
        ("\"gold#1\" = 1", "\"gold#1\" = 2", "should be 2"),
    ] {
        desk.write("game/scenarios/a.toml", scenario.replace(old, new));
        let run = desk.run("test game");
        let told = format!("{}{}", run.stdout, run.stderr);
        assert!(
            run.status == Some(1) && told.contains(words) && told.contains("a.toml:"),
            "{told}"
        );
    }
}
