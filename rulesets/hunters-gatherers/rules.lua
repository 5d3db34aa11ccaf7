-- Hunters and Gatherers: the turn. The numbers and the tiles are in the TOML files.
require("scoring")
require("position")

---@type fun(game: Game)
function rules.setup(game)
  game.start:draw(game.board:placement(0, 0, 0))
  rules.draw_tile(game, game.land)
  game:go("lay")
end

-- Draws until a tile fits somewhere, and says whether one did.
---@type fun(game: Game, pile: Pile): boolean
function rules.draw_tile(game, pile)
  local tile = pile:draw(game.drawn)
  while tile and not game.board:fits(tile) do
    game:announce("{} fits nowhere, and is set aside.", tile)
    tile:move(game.aside)
    tile = pile:draw(game.drawn)
  end
  return tile ~= nil
end

-- Scores what the last tile completed, and says whether there was gold in it.
---@type fun(game: Game): boolean
function rules.complete_regions(game)
  local gold = false
  for _, region in ipairs(game.board.last:complete_regions()) do
    if region.kind == "forest" or region.kind == "river" then
      gold = gold or region:marks("gold") > 0
      rules.score_region(game, region)
      for _, member in ipairs(region:pieces("member")) do
        member:move(member.owner.supply)
      end
    end
  end
  return gold
end

-- Gold earns one more turn with a special tile. That turn never earns another.
---@type fun(game: Game, player: Player)
function rules.end_turn(game, player)
  local earned = rules.complete_regions(game) and not game.vars.special_turn
  game.vars.special_turn = earned and rules.draw_tile(game, game.special)
  if game.vars.special_turn then
    game:announce("{} has earned a turn with a special tile.", player)
    game:next_turn("lay", player)
  elseif rules.draw_tile(game, game.land) then
    game:next_turn("lay")
  else
    game:finish()
  end
end

---@type fun(game: Game, player: Player, placement: Placement)
function rules.lay_tile(game, _player, placement)
  game.drawn.top:move(placement)
  game:go("piece")
end

phases.lay = {
  prompt = "Turn the tile, and lay it so that every side matches.",
  actions = {
    lay = {
      carries = function(game) return game.drawn.top end,
      targets = function(game) return game.board end,
      effect = function(game, player, placement) rules.lay_tile(game, player, placement) end,
    },
  },
  -- Only a set of tiles in which none fits the start tile comes to this.
  otherwise = function(game) game:finish() end,
}

-- The region that a piece would claim from a zone, if it can stand there at all.
---@type fun(kind: string, zone: Zone): Region?
function rules.claim(kind, zone)
  if kind == "hut" then
    return zone.terrain == "river" and zone:region("water") or nil
  end
  return zone.terrain ~= "lake" and zone:region() or nil
end

-- The action of putting one kind of piece on the tile just laid, as a member or as a hut.
---@type fun(kind: string, role: string): Action
local function put(kind, role)
  return {
    label = kinds[kind].name,
    carries = function(_, player) return player.supply:find(kind) end,
    targets = function(game, player) return player.supply:find(kind) and game.board.last.zones or {} end,
    forbid = function(_, _, zone)
      local region = rules.claim(role, zone)
      if not region then
        return "that piece cannot stand on this terrain"
      end
      return #region:pieces(role) > 0 and "that region is occupied already"
    end,
    effect = function(game, player, zone)
      player.supply:find(kind):move(zone)
      rules.end_turn(game, player)
    end,
  }
end

phases.piece = {
  prompt = function(_, player)
    local member, hut = player.supply:find("member"), player.supply:find("hut")
    local pieces = member and hut and "a member or a hut" or member and "a member" or hut and "a hut"
    return player.supply.count > 0 and "Put " .. (pieces or "a piece") .. " on the tile, or pass."
      or "You have no pieces left."
  end,
  actions = {
    member = put("member", "member"),
    hut = put("hut", "hut"),
    pass = {
      told = "{player} put no piece on it",
      effect = function(game, player) rules.end_turn(game, player) end,
    },
  },
}

for id, kind in pairs(kinds) do
  if kind.counts_as ~= id and (kind.counts_as == "member" or kind.counts_as == "hut") then
    phases.piece.actions[id] = put(id, kind.counts_as)
  end
end
