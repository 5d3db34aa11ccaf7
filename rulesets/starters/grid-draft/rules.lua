-- The turn: take a card from the market, then put one into your grid. The scoring is in scoring.toml.

---@type fun(game: Game)
function rules.fill_market(game)
  for _ = game.market.count + 1, settings.market do
    game.deck:draw(game.market)
  end
end

---@type fun(game: Game)
function rules.setup(game)
  rules.fill_market(game)
  for _ = 1, settings.hand do
    for _, player in ipairs(game.players) do
      game.deck:draw(player.hand)
    end
  end
  game:go("take")
end

-- It is asked only after a whole round, so that everybody has had as many turns.
---@type fun(game: Game, player: Player): boolean
function rules.is_over(game, player)
  local is_full = #player.grid:free_cells() == 0
  return game.deck.count + game.market.count < #game.players or is_full and settings.ending == "the grids are full"
end

---@type fun(game: Game, player: Player)
function rules.end_turn(game, player)
  rules.fill_market(game)
  if player.next.number == 1 and rules.is_over(game, player) then
    game:finish()
  else
    game:next_turn("take")
  end
end

phases.take = {
  prompt = "Take a card from the market.",
  actions = {
    take = {
      targets = function(game) return game.market:cards() end,
      effect = function(game, player, card)
        card:move(player.hand)
        player.vars.chosen = card
        game:go(player.hand.count > 1 and "choose" or "place")
      end,
    },
  },
  otherwise = function(game) game:finish() end,
}

phases.choose = {
  prompt = "Choose a card of your hand to play.",
  actions = {
    play = {
      targets = function(_, player) return player.hand:cards() end,
      effect = function(game, player, card)
        player.vars.chosen = card
        game:go("place")
      end,
    },
  },
}

phases.place = {
  prompt = "Put it into your grid.",
  actions = {
    place = {
      carries = function(_, player) return player.vars.chosen end,
      targets = function(_, player)
        local free = player.grid:free_cells()
        return #free > 0 and free or player.grid.cells
      end,
      forbid = function(_, player, cell)
        local is_apart = player.grid.count > 0 and not cell.card and #cell:neighbours() == 0
        return settings.grid.touching and is_apart and "It must go beside another card"
      end,
      effect = function(game, player, cell)
        if cell.card then
          cell.card:move(game.discard)
        end
        player.vars.chosen:move(cell)
        cell.card:reveal()
        player.vars.chosen = nil
        rules.end_turn(game, player)
      end,
    },
  },
}
