-- A free table: any card can be drawn, moved, turned or discarded, and nothing is enforced.
-- To enforce a rule, give one of these actions a `forbid`.

---@param list any[]
---@param more any[]
---@return any[]
local function extend(list, more)
  for _, item in ipairs(more) do
    table.insert(list, item)
  end
  return list
end

---@param game Game
---@param thing Pile|Card
---@return boolean
local function is_pile(game, thing) return thing == game.discard or table.find(game.decks, thing) ~= nil end

---The cells of the middle and of every player's area that hold nothing.
---@param game Game
---@return Cell[]
local function free_cells(game)
  local cells = game.middle:free_cells()
  for _, player in ipairs(game.players) do
    extend(cells, player.area:free_cells())
  end
  return cells
end

---Lets go of the card that is being moved, and returns it.
---@param game Game
---@return Card
local function let_go(game)
  local card = game.vars.held
  game.vars.held = nil
  game:go("play")
  return card
end

function rules.setup(game)
  local first = game.decks[1] or game.discard
  for _ = 1, settings.starting_hand do
    for _, player in ipairs(game.players) do
      first:draw(player.hand)
    end
  end
  game:go("play")
end

phases.play = {
  prompt = "Draw from a pile, or pick up a card.",
  actions = {
    take = {
      targets = function(game, player)
        local things = extend(table.clone(game.decks), { game.discard })
        for _, other in ipairs(game.players) do
          extend(things, other.area:cards())
        end
        return extend(extend(things, game.middle:cards()), player.hand:cards())
      end,
      forbid = function(game, _, thing) return is_pile(game, thing) and thing.count == 0 and "This pile is empty" end,
      effect = function(game, player, thing)
        if is_pile(game, thing) then
          thing:draw(player.hand)
        else
          game.vars.held = thing
          game:go("put")
        end
      end,
    },
    shuffle = {
      effect = function(game) game:go("shuffle") end,
    },
    end_turn = {
      effect = function(game) game:next_turn("play") end,
    },
    end_game = {
      forbid = function(_, player) return player.number > 1 and "The first player ends the game" end,
      effect = function(game) game:go("ending") end,
    },
  },
}

phases.put = {
  prompt = "Where does it go?",
  actions = {
    put = {
      targets = function(game)
        local places = extend(extend(free_cells(game), game.decks), { game.discard })
        for _, player in ipairs(game.players) do
          table.insert(places, player.hand)
        end
        return places
      end,
      effect = function(game, _, place)
        local card = let_go(game)
        local was_on_table = card.cell ~= nil
        card:move(place)
        if card.cell and not was_on_table then
          card:reveal()
        end
      end,
    },
    put_face_down = {
      targets = free_cells,
      effect = function(game, _, cell)
        local card = let_go(game)
        card:move(cell)
        card:hide()
      end,
    },
    turn_over = {
      forbid = function(game) return not game.vars.held.cell and "It is not on the table" end,
      effect = function(game)
        local card = let_go(game)
        if card.face_up then
          card:hide()
        else
          card:reveal()
        end
      end,
    },
    leave_it = {
      effect = function(game) let_go(game) end,
    },
  },
}

phases.shuffle = {
  prompt = "Which deck takes the discards, and is shuffled?",
  actions = {
    shuffle = {
      targets = function(game) return game.decks end,
      effect = function(game, _, deck)
        for _, card in ipairs(game.discard:cards()) do
          card:move(deck)
        end
        deck:shuffle()
        game:go("play")
      end,
    },
    none = {
      effect = function(game) game:go("play") end,
    },
  },
}

phases.ending = {
  prompt = "End the game for everybody?",
  actions = {
    play_on = {
      effect = function(game) game:go("play") end,
    },
    finish = {
      label = "End it",
      effect = function(game) game:finish() end,
    },
  },
}
