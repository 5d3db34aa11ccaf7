-- The 2020 edition: its five new special tiles.

local ANIMALS = { "mammoth", "aurochs", "deer", "tiger" }

-- The animals of a trap's meadow that are within its reach, and the zones that they are on.
---@type fun(trap: Zone): table<string, integer>, Zone[]
function rules.around_trap(trap)
  local animals, zones, reach = { mammoth = 0, aurochs = 0, deer = 0, tiger = 0 }, {}, settings.traps.reach
  for _, zone in ipairs(trap:region("meadow"):zones()) do
    if math.abs(zone.tile.x - trap.tile.x) <= reach and math.abs(zone.tile.y - trap.tile.y) <= reach then
      table.insert(zones, zone)
      for _, animal in ipairs(ANIMALS) do
        animals[animal] = animals[animal] + zone:marks(animal)
      end
    end
  end
  return animals, zones
end

-- Each tiger there cancels a deer, fire or not. All those animals then leave the game.
---@type fun(game: Game, player: Player, trap: Zone)
function rules.spring_hunting_trap(game, player, trap)
  local animals, zones = rules.around_trap(trap)
  local deer = animals.deer - animals.tiger * settings.tigers.appetite
  game:award(player, "hunting-trap", rules.animals_worth(animals.mammoth, animals.aurochs, deer), zones, "Hunting trap")
  for _, zone in ipairs(zones) do
    for _, animal in ipairs(ANIMALS) do
      zone:erase(animal)
    end
  end
end

wrap("lay_tile", function(lay_tile, game, player, placement)
  lay_tile(game, player, placement)
  for _, zone in ipairs(game.board.last.zones) do
    if zone:marks("logboat") > 0 then
      local lakes = zone:region("water"):zones("lake")
      game:award(player, "logboat", #lakes * settings.scoring.logboat, lakes, "Logboat with {} lakes", #lakes)
    elseif zone:marks("hunting-trap") > 0 then
      rules.spring_hunting_trap(game, player, zone)
    elseif zone:marks("shaman") > 0 then
      game:interrupt("shaman")
    end
  end
end)

wrap(
  "water_worth",
  function(water_worth, water)
    return water_worth(water) + water:marks("raft") * #water:zones("lake") * settings.scoring.raft
  end
)

-- The animals around a pit trap score twice. Tigers eat the deer beyond its reach first.
wrap("meadow_worth", function(meadow_worth, meadow)
  local worth = meadow_worth(meadow)
  for _, zone in ipairs(meadow:marks("pit-trap") > 0 and meadow:zones() or {}) do
    if zone:marks("pit-trap") > 0 then
      local animals = rules.around_trap(zone)
      local deer = math.min(animals.deer, meadow:marks("deer") - rules.deer_eaten(meadow))
      worth = worth + rules.animals_worth(animals.mammoth, animals.aurochs, deer)
    end
  end
  return worth
end)

---@type fun(game: Game, player: Player): Card[]
local function members_out(game, player)
  local members = {}
  for _, piece in ipairs(game.board:pieces("member")) do
    if piece.owner == player then
      table.insert(members, piece)
    end
  end
  return members
end

phases.shaman = {
  prompt = "The shaman lets you take one of your members back.",
  actions = {
    recall = {
      label = "Take back",
      told = "{player} took {target} back",
      targets = members_out,
      effect = function(_, player, member) member:move(player.supply) end,
    },
    decline = { label = "Take none back", told = "{player} took no member back", effect = function() end },
  },
}

-- In a position, "recall" names the square from which the shaman takes a member.
wrap("position_shape", function(position_shape)
  local shape = position_shape()
  shape.turns[1]["recall?"] = { "whole" }
  return shape
end)

wrap("finish_position_turn", function(finish_position_turn, game, turn)
  if not turn.recall then
    -- This is refused, harmlessly, after any tile but the shaman's.
    game:play("decline")
    return finish_position_turn(game, turn)
  end
  for _, member in ipairs(members_out(game, game.player)) do
    if member.zone.tile.x == turn.recall[1] and member.zone.tile.y == turn.recall[2] then
      return game:play("recall", member) or finish_position_turn(game, turn)
    end
  end
  return "the player has no member there to recall"
end)
