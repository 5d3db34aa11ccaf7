-- The turn: lay a tile from the market, then perhaps claim a region. The scoring is in scoring.toml.

-- A completed region must score before its pieces leave, so the turn says when.
rules.score_region = scoring.award_region

-- Sets aside each tile that fits nowhere, and fills the market with others.
---@type fun(game: Game)
function rules.fill_market(game)
  for _, tile in ipairs(game.market:cards()) do
    if not game.board:fits(tile) then
      tile:move(game.aside)
    end
  end
  while game.market.count < settings.market and game.bag.count > 0 do
    local tile = game.bag:draw(game.market)
    if tile and not game.board:fits(tile) then
      tile:move(game.aside)
    end
  end
end

---@type fun(game: Game)
function rules.setup(game)
  game.bag:draw(game.board:placement(0, 0, 0))
  rules.fill_market(game)
  game:go("choose")
end

---@type fun(game: Game): integer
local function all_points(game)
  local sum = 0
  for _, player in ipairs(game.players) do
    sum = sum + game:points(player)
  end
  return sum
end

---@type fun(game: Game, player: Player)
function rules.end_turn(game, player)
  for _, region in ipairs(game.board.last:complete_regions()) do
    local before = all_points(game)
    rules.score_region(game, region)
    if settings.homecoming and all_points(game) ~= before then
      for _, piece in ipairs(region:pieces()) do
        piece:move(piece.owner.supply)
      end
    end
  end
  rules.fill_market(game)
  local is_short = game.bag.count + game.market.count < #game.players
  if player.next.number == 1 and (is_short or game.turn >= settings.rounds * #game.players) then
    game:finish()
  else
    game:next_turn("choose")
  end
end

phases.choose = {
  prompt = "Choose a tile from the market.",
  enter = function(game)
    if game.market.count == 1 then
      game.vars.chosen = game.market.top
      game:go("lay")
    end
  end,
  actions = {
    take = {
      targets = function(game) return game.market:cards() end,
      effect = function(game, _, tile)
        game.vars.chosen = tile
        game:go("lay")
      end,
    },
  },
  otherwise = function(game) game:finish() end,
}

phases.lay = {
  prompt = "Turn the tile, and lay it so that every side matches.",
  actions = {
    lay = {
      carries = function(game) return game.vars.chosen end,
      targets = function(game) return game.board end,
      effect = function(game, _, placement)
        game.vars.chosen:move(placement)
        game:go("claim")
      end,
    },
  },
}

phases.claim = {
  prompt = "Claim a region of that tile, or pass.",
  actions = {
    claim = {
      carries = function(_, player) return player.supply.top end,
      targets = function(game, player) return player.supply.top and game.board.last.zones or {} end,
      forbid = function(_, _, zone)
        local region = zone:region()
        if not region then
          return "No piece can stand on this terrain"
        end
        return #region:pieces() > 0 and "That region is claimed already"
      end,
      effect = function(game, player, zone)
        player.supply.top:move(zone)
        rules.end_turn(game, player)
      end,
    },
    pass = {
      effect = function(game, player) rules.end_turn(game, player) end,
    },
  },
}
