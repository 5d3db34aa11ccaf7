-- The turn: take a plot from the market, and lay it. The scoring is in scoring.toml.

---@type fun(game: Game)
function rules.fill_market(game)
  for _ = game.market.count + 1, settings.market do
    game.deck:draw(game.market)
  end
end

---@type fun(game: Game)
function rules.setup(game)
  for _, player in ipairs(game.players) do
    player.houses:draw(player.farm.middle)
  end
  rules.fill_market(game)
  game:go("take")
end

---@type fun(game: Game, player: Player)
function rules.end_turn(game, player)
  rules.fill_market(game)
  local is_short = game.deck.count + game.market.count < #game.players
  if player.next.number == 1 and (is_short or game.turn >= settings.rounds * #game.players) then
    game:finish()
  else
    game:next_turn("take")
  end
end

phases.take = {
  prompt = "Take a plot from the market.",
  actions = {
    take = {
      told = "",
      targets = function(game) return game.market:cards() end,
      effect = function(game, _, plot)
        game.vars.chosen = plot
        game:go("lay")
      end,
    },
  },
  otherwise = function(game) game:finish() end,
}

phases.lay = {
  prompt = "Turn the plot, and lay it against your farm.",
  actions = {
    lay = {
      carries = function(game) return game.vars.chosen end,
      targets = function(_, player) return player.farm end,
      effect = function(game, player, placement)
        game.vars.chosen:move(placement)
        rules.end_turn(game, player)
      end,
    },
  },
  otherwise = function(game, player)
    game:announce("{} has no room for {}.", player, game.vars.chosen)
    game.vars.chosen:move(game.unused)
    rules.end_turn(game, player)
  end,
}
