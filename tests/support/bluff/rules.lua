function rules.setup(game)
  for _, player in ipairs(game.players) do
    game.deck:draw(player.hand)
  end
  for _, kind in ipairs({ "copper", "gold", "silver", "copper" }) do
    game:create(kind, game.market)
  end
  game:go("turn")
end

function rules.score(game)
  for _, player in ipairs(game.players) do
    for _, card in ipairs(player.laid:cards()) do
      game:award(player, "coins", card.worth, card)
    end
  end
end

local function action(targets, effect)
  return {
    targets = targets,
    effect = function(game, player, card)
      effect(game, player, card)
      return game.turn == 14 and game:finish() or game:next_turn("turn")
    end,
  }
end

local function own_hand(_, player) return player.hand:cards() end

-- In the order of `pairs`, which goes by kind.
local function next_hand(_, player)
  local set, list = {}, {}
  for _, card in ipairs(player.next.hand:cards()) do
    set[card] = true
  end
  for card in pairs(set) do
    table.insert(list, card)
  end
  return list
end

phases.turn = {
  actions = {
    draw = action(nil, function(game, player) game.deck:draw(player.hand) end),
    buy = action(function(game) return game.market:cards() end, function(game, player, card)
      game:award(player, "coins", 1, card)
      card:move(player.hand)
    end),
    lay = action(own_hand, function(_, player, card) card:move(player.laid) end),
    sell = action(own_hand, function(game, _, card) card:move(game.market) end),
    give = action(own_hand, function(_, player, card) card:move(player.next.hand) end),
    burn = action(own_hand, function(_, _, card) card:remove() end),
    flash = action(own_hand, function(_, player, card) card:reveal(player.next) end),
    promise = action(own_hand, function(_, player, card) player.vars.promised = card end),
    bury = action(own_hand, function(game, _, card)
      card:move(game.deck)
      game.deck:shuffle()
    end),
    steal = action(next_hand, function(_, player, card) card:move(player.hand) end),
    redeal = action(nil, function(game, player)
      game:gather()
      game.deck:draw(player.laid)
    end),
  },
}
