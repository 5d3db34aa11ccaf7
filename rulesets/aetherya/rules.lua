-- Aetherya: the set-up and the turn. The numbers are in the TOML files.
require("scoring")
require("position")

-- Whether a cell is one of the four in the middle of a kingdom.
---@type fun(cell: Cell): boolean
function rules.is_centre(cell)
  local first = math.floor(settings.kingdom.size / 2)
  return cell.x >= first and cell.x <= first + 1 and cell.y >= first and cell.y <= first + 1
end

---@type fun(game: Game, player: Player)
function rules.deal(game, player)
  for _, cell in ipairs(player.kingdom.cells) do
    if not rules.is_centre(cell) then
      game.deck:draw(cell)
    end
  end
end

---@type fun(game: Game)
function rules.refill_offer(game)
  for _ = game.offer.count + 1, settings.legends.on_offer do
    game.legend_deck:draw(game.offer)
  end
end

---@type fun(game: Game)
function rules.setup(game)
  rules.refill_offer(game)
  game:go("arrange")
end

-- An empty deck is remade from the discards, except the top one.
---@type fun(game: Game)
function rules.remake_deck(game)
  local discards = game.discard:cards()
  for index = 1, #discards - 1 do
    discards[index]:move(game.deck)
  end
  game.deck:shuffle()
end

-- A face-down card is turned up, whether it stays in the kingdom or not.
---@type fun(game: Game, player: Player, card: Card)
function rules.reveal(_game, _player, card) card:reveal() end

---@type fun(game: Game)
function rules.end_game(game)
  for _, player in ipairs(game.players) do
    for _, card in ipairs(player.kingdom:face_down()) do
      card:reveal()
    end
  end
  game:finish()
end

---@type fun(game: Game, player: Player, legend: Card)
function rules.take_legend(game, player, legend)
  legend:move(player.legends)
  rules.refill_offer(game)
  game:next_turn("draw")
end

phases.arrange = {
  prompt = function(game)
    local other = game.hand.count > 1 and ", or pick another card first." or "."
    return "Put the " .. game.hand.top.name .. " in the centre of your kingdom" .. other
  end,
  -- Four cards of different kinds: a repeat goes back, and another is drawn.
  enter = function(game)
    while game.hand.count < 4 do
      local card = game.deck:draw(game.hand)
      if #game.hand:cards(card.kind) > 1 then
        card:move(game.deck)
        game.deck:shuffle()
      end
    end
  end,
  actions = {
    arrange = {
      carries = function(game) return game.hand.top end,
      targets = function(game, player) return game.hand.top and player.kingdom:free_cells() or {} end,
      forbid = function(_, _, cell) return not rules.is_centre(cell) and "your first cards go in the centre" end,
      effect = function(game, _, cell) game.hand.top:move(cell) end,
    },
    pick = {
      label = "Place next",
      told = "",
      manual = true,
      targets = function(game) return game.hand:cards() end,
      forbid = function(game, _, card) return card == game.hand.top and "this one is next already" end,
      effect = function(game, _, card) card:move(game.hand) end,
    },
  },
  otherwise = function(game, player)
    if player.number < #game.players then
      return game:next_turn("arrange")
    end
    for _, each in ipairs(game.players) do
      rules.deal(game, each)
    end
    game.deck:draw(game.discard)
    game:next_turn("draw")
  end,
}

phases.draw = {
  prompt = "Draw from the deck, or take the top discard.",
  enter = function(game)
    if game.deck.count == 0 then
      rules.remake_deck(game)
    end
  end,
  actions = {
    draw = {
      label = "Draw from",
      told = "{player} took {moved} from {target}",
      targets = function(game) return { game.deck, game.discard } end,
      forbid = function(_, _, pile) return pile.count == 0 and "this pile is empty" end,
      effect = function(game, _, pile)
        pile:draw(game.hand)
        game:go(pile == game.deck and "keep" or "place")
      end,
    },
  },
}

---@type Action
local replace_card = {
  label = "Replace",
  told = "{player} replaced {there} with {carried} from {previous}",
  carries = function(game) return game.hand.top end,
  targets = function(_, player) return player.kingdom.cells end,
  forbid = function(game, _, cell)
    local card = cell.card
    if card.face_up and card.locked then
      return "this card is locked"
    end
    return card.face_up and card.kind == game.hand.top.kind and "this card is of the same kind"
  end,
  effect = function(game, player, cell)
    if not cell.card.face_up then
      rules.reveal(game, player, cell.card)
    end
    cell.card:move(game.discard)
    game.hand.top:move(cell)
    game:go("legend")
  end,
}

-- A card from the discard pile must be played; one from the deck may be discarded instead.
phases.place = { prompt = "Put the card in place of one of yours.", actions = { replace = replace_card } }

phases.keep = {
  prompt = "Put the card in place of one of yours, or discard it.",
  actions = {
    replace = replace_card,
    discard = {
      label = "Discard it",
      told = "{player} drew {moved} from {previous} and discarded it",
      effect = function(game)
        game.hand.top:move(game.discard)
        game:go("reveal")
      end,
    },
  },
}

phases.reveal = {
  prompt = "Turn one of your face-down cards face up.",
  actions = {
    reveal = {
      label = "Turn up",
      told = "{player} turned up {target}",
      targets = function(_, player) return player.kingdom:face_down() end,
      effect = function(game, player, card)
        rules.reveal(game, player, card)
        game:go("legend")
      end,
    },
  },
}

phases.legend = {
  prompt = "Take a legend whose condition you meet.",
  -- The game ends at once with a player's last face-down card, and no legend is taken for it.
  enter = function(game, player)
    if player.kingdom:count_face_up() == #player.kingdom.cells then
      rules.end_game(game)
    end
  end,
  actions = {
    take = {
      told = "{player} took the legend {target}",
      targets = function(game) return game.offer:cards() end,
      forbid = function(_, player, legend)
        return rules.cards_lacking(player, legend) > 0 and "you do not meet its condition"
      end,
      effect = function(game, player, legend) rules.take_legend(game, player, legend) end,
    },
  },
  otherwise = function(game) game:next_turn("draw") end,
}
