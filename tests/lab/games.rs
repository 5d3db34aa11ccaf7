//! Tiny games whose true figures are known.

use std::sync::Arc;

use tilewright::bots::Bot;
use tilewright::lab::{Findings, Plan, Progress, Study};
use tilewright::ruleset::{Recipe, Ruleset, Source};

use crate::support::Desk;

const TOML: &str = r#"
format = 1
id = "dice"
name = "Dice"
about = "A game for tests."
players = [1, 5]
max_actions = 40

[settings.head_start]
default = 0
range = [-10, 10]
about = "Points for the first player."

[settings.target]
default = 4
range = [1, 100]
about = "What a lone player must roll."

[settings.sides]
default = 6
range = [2, 100]
about = "The sides of the die."

[settings.wasted_rolls]
default = 0
range = [0, 3]
about = "Rolls that count for nothing, but change all later ones."

[categories]
pips = { about = "What was rolled." }
gifts = { about = "The head start." }
"#;

/// Each player rolls once, and the highest roll wins.
pub const DICE: &str = r#"
function rules.setup(game)
  game:award(game.players[1], "gifts", settings.head_start)
  for _ = 1, settings.wasted_rolls do game:roll(6) end
  game:go("roll")
end

phases.roll = { prompt = "Roll.", actions = { roll = { effect = function(game, player)
  local pips = game:roll(settings.sides)
  game:award(player, "pips", pips)
  if #game.players == 1 then
    game:finish(pips >= settings.target and { player } or {})
  elseif player.number == #game.players then
    game:finish()
  else
    game:next_turn("roll")
  end
end } } }
"#;

/// Writes the folder `dice`, with these rules.
pub fn write(desk: &Desk, lua: &str) -> Recipe {
    desk.write("dice/ruleset.toml", TOML);
    desk.write("dice/rules.lua", lua);
    Recipe::new(Source::at(&desk.path("dice")))
}

pub fn load(lua: &str, settings: &[(&str, i64)]) -> Arc<Ruleset> {
    let desk = Desk::new();
    let set = |recipe: Recipe, &(key, value): &(&str, i64)| recipe.with_setting(key, value);
    Ruleset::load(&settings.iter().fold(write(&desk, lua), set)).unwrap()
}

pub fn plan(bots: &[Bot], games: u64, seed: u64) -> Plan {
    let mut plan = Plan::new(bots.to_vec(), games);
    (plan.seed, plan.threads) = (seed, 1);
    plan
}

pub fn simulate(rules: &Arc<Ruleset>, plan: Plan) -> Findings {
    Study::simulate(rules.clone(), plan).unwrap().run(&Progress::default()).unwrap()
}

pub fn compare(base: &Arc<Ruleset>, changed: &Arc<Ruleset>, plan: Plan) -> Findings {
    Study::compare(base.clone(), changed.clone(), plan).unwrap().run(&Progress::default()).unwrap()
}
