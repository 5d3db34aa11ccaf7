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

[settings.jackpot]
default = 0
range = [0, 1000]
about = "What a rare event is worth."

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

/// Each player takes one of these `actions`, which are written `name = turn(EFFECT)`.
pub fn one_turn_each(actions: &str) -> String {
    format!(
        r#"function rules.setup(game) game:go("act") end
        local function turn(effect, targets)
          return {{ targets = targets, effect = function(game, player, target)
            effect(game, player, target)
            if player.number == #game.players then game:finish() else game:next_turn("act") end
          end }}
        end
        phases.act = {{ prompt = "Act.", actions = {{ {actions} }} }}"#
    )
}

pub fn load(lua: &str, settings: &[(&str, i64)]) -> Arc<Ruleset> {
    load_with("", lua, settings)
}

/// The game with more TOML.
pub fn load_with(toml: &str, lua: &str, settings: &[(&str, i64)]) -> Arc<Ruleset> {
    let desk = Desk::new();
    let recipe = write(&desk, lua);
    desk.write("dice/ruleset.toml", format!("{TOML}\n{toml}"));
    let set = |recipe: Recipe, &(key, value): &(&str, i64)| recipe.with_setting(key, value);
    Ruleset::load(&settings.iter().fold(recipe, set)).unwrap()
}

pub fn plan(bots: &[Bot], games: u64, seed: u64) -> Plan {
    let mut plan = Plan::new(bots.to_vec(), games);
    (plan.seed, plan.threads) = (seed, 1);
    plan
}

pub fn simulate(rules: &Arc<Ruleset>, plan: Plan) -> Findings {
    run(Study::simulate(rules.clone(), plan))
}

pub fn compare(base: &Arc<Ruleset>, changed: &Arc<Ruleset>, plan: Plan) -> Findings {
    run(Study::compare(base.clone(), changed.clone(), plan))
}

pub fn run(study: tilewright::Result<Study>) -> Findings {
    study.unwrap().run(&Progress::default()).unwrap()
}

#[track_caller]
pub fn assert_says(findings: &Findings, words: &str) {
    let all = [findings.summary(), findings.notes()].concat();
    assert!(findings.summary().len() <= 5);
    assert!(all.iter().any(|sentence| sentence.contains(words)), "{words:?} is not in {all:#?}");
}
