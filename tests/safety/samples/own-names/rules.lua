-- Globals that are named like later ones are set to "own" here.
scoring = "own"

-- Rules that are named like later hooks. The runtime must never call them.
for _, name in ipairs({ "payoff", "patterns", "rulebook" }) do
  rules[name] = function() error(name .. " is the designer's own rule") end
end

function rules.setup(game) game:go("take") end

phases.take = {
  actions = {
    take = {
      targets = function(game) return { game.stock.top } end,
      effect = function(game, player, token)
        token:move(player.taken)
        game.vars.sets = game.vars.sets + 1
        game:award(player, "scoring", settings.scoring.bonus * game.vars.sets - token.when)
        game:next_turn("take")
      end,
    },
  },
  otherwise = function(game) game:finish() end,
}
