---@type fun(game: Game)
function rules.setup(game) game:go("place") end

phases.place = { prompt = "Put a stone on a free cell, to join the two sides in your colour.", actions = {} }
phases.place.enter = function(game, player) game:create("stone", player.supply) end
phases.place.actions.place = {
  carries = function(_, player) return player.supply.top end,
  targets = function(game) return game.board:free_cells() end,
  effect = function(game, player, cell)
    player.supply.top:move(cell)
    local chain, seen, reached = { cell.card }, { [cell.card] = true }, {}
    for _, stone in ipairs(chain) do
      reached[player.number == 1 and stone.y or stone.x] = true
      for _, other in ipairs(stone:neighbours()) do
        chain[#chain + 1], seen[other] = other.owner == player and not seen[other] and other or nil, true
      end
    end
    if reached[1] and reached[game.board.rows] then
      game:announce("{} has joined both sides.", player)
      return game:finish({ player })
    end
    game:next_turn("place")
  end,
}
