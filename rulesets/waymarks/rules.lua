-- The turn: lay a tile, then perhaps put a stone on it or on a cairn beside it. The scoring is in scoring.toml.

-- Draws until a tile fits somewhere, and says whether one did.
---@type fun(game: Game): boolean
function rules.draw_tile(game)
  local tile = game.bag:draw(game.drawn)
  while tile and not game.board:fits(tile) do
    tile:move(game.aside)
    tile = game.bag:draw(game.drawn)
  end
  return tile ~= nil
end

---@type fun(game: Game)
function rules.setup(game)
  game.bag:draw(game.board:placement(0, 0, 0))
  rules.draw_tile(game)
  game:go("lay")
end

---@type fun(game: Game, player: Player)
function rules.end_turn(game, player)
  local is_last = game.bag.count < #game.players or game.turn >= settings.rounds * #game.players
  if player.next.number == 1 and is_last or not rules.draw_tile(game) then
    game:finish()
  else
    game:next_turn("lay")
  end
end

-- Where a stone may go: the zones of the new tile, and the top of each cairn on the tiles beside it.
---@type fun(game: Game): any[]
function rules.sites(game)
  ---@type (Zone|Card)[]
  local sites = table.clone(game.board.last.zones)
  local beside = game.board.last:touching()
  for _, stone in ipairs(game.board:pieces()) do
    if table.find(beside, stone.zone.tile) then
      local top = stone
      while #top:load() > 0 do
        top = top:load()[1]
      end
      table.insert(sites, top)
    end
  end
  return sites
end

phases.lay = {
  prompt = "Turn the tile, and lay it so that every side matches.",
  actions = {
    lay = {
      carries = function(game) return game.drawn.top end,
      targets = function(game) return game.board end,
      effect = function(game, _, placement)
        game.drawn.top:move(placement)
        game:go("stone")
      end,
    },
  },
  otherwise = function(game) game:finish() end,
}

phases.stone = {
  prompt = "Claim a region of that tile, add to a cairn beside it, or pass.",
  actions = {
    stone = {
      carries = function(_, player) return player.supply.top end,
      targets = function(game, player) return player.supply.top and rules.sites(game) or {} end,
      forbid = function(game, _, site)
        if not table.find(game.board.last.zones, site) then
          return site.level >= settings.tallest and "that cairn is as tall as it can be"
        end
        local region = site:region()
        return (not region or #region:pieces() > 0) and "that region is not free"
      end,
      effect = function(game, player, site)
        player.supply.top:move(site)
        rules.end_turn(game, player)
      end,
    },
    pass = { effect = function(game, player) rules.end_turn(game, player) end },
  },
}
