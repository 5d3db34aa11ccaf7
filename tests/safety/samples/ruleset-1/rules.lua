function rules.setup(game)
  game.vars.closer = nil
  for _, player in ipairs(game.players) do
    for _, cell in ipairs(player.beach.cells) do
      game.deck:draw(cell)
    end
    player.beach:cell(1, 1).card:reveal()
    player.beach:cell(2, 1).card:reveal()
  end
  game.deck:draw(game.discard)
  game:go("draw")
end

-- Three equal face-up cards in a column are washed away.
function rules.wash(game, player)
  for x = 1, player.beach.columns do
    local equal, first = {}, player.beach:cell(x, 1).card
    for y = 1, player.beach.rows do
      local card = player.beach:cell(x, y).card
      if card and card.face_up and card.kind == first.kind then
        table.insert(equal, card)
      end
    end
    for _, card in ipairs(#equal == player.beach.rows and equal or {}) do
      card:move(game.discard)
    end
  end
end

local function sum(player)
  local total = 0
  for _, card in ipairs(player.beach:cards()) do
    total = total + card.value
  end
  return total
end

function rules.end_round(game)
  local closer, hasty, over = game.vars.closer, false, false
  for _, player in ipairs(game.players) do
    for _, card in ipairs(player.beach:face_down()) do
      card:reveal()
    end
    rules.wash(game, player)
  end
  for _, player in ipairs(game.players) do
    game:award(player, "cards", -sum(player), player.beach)
    hasty = hasty or (player ~= closer and sum(player) <= sum(closer))
  end
  game:award(closer, "haste", hasty and -math.max(0, sum(closer)) or 0, closer.beach)
  for _, player in ipairs(game.players) do
    over = over or game:points(player) <= -settings.limit
  end
  if over then
    return game:finish()
  end
  game:gather()
  rules.setup(game)
  game:next_turn("draw", closer)
end

-- Once a player has no face-down card, each of the others has one more turn.
function rules.end_turn(game, player)
  rules.wash(game, player)
  if not game.vars.closer and #player.beach:face_down() == 0 then
    game.vars.closer = player
  end
  if player.next == game.vars.closer then
    return rules.end_round(game)
  end
  game:next_turn("draw")
end

phases.draw = {
  enter = function(game)
    if game.deck.count == 0 then
      for _, card in ipairs(game.discard:cards()) do
        if card ~= game.discard.top then
          card:move(game.deck)
        end
      end
      game.deck:shuffle()
    end
  end,
  actions = {
    draw = {
      targets = function(game) return { game.deck, game.discard } end,
      effect = function(game, _, pile)
        pile:draw(game.hand)
        game:go(pile == game.deck and "choose" or "swap")
      end,
    },
  },
}

---@type Action
local swap = {
  carries = function(game) return game.hand.top end,
  targets = function(_, player) return player.beach:cards() end,
  effect = function(game, player, card)
    local cell = card.cell
    card:move(game.discard)
    game.hand.top:move(cell)
    rules.end_turn(game, player)
  end,
}

phases.swap = { actions = { swap = swap } }

phases.choose = {
  actions = {
    swap = swap,
    flip = {
      label = "Discard it and turn up",
      targets = function(_, player) return player.beach:face_down() end,
      effect = function(game, player, card)
        game.hand.top:move(game.discard)
        card:reveal()
        rules.end_turn(game, player)
      end,
    },
  },
}
