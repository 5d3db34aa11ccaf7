-- Hunters and Gatherers: what each region is worth, and to whom.

local points = settings.scoring
local CATEGORIES = { forest = "forests", river = "rivers", meadow = "meadows", water = "huts" }

-- Two zones of one tile count twice.
---@type fun(region: Region): integer
function rules.size(region) return #region:zones() end

---@type fun(forest: Region): integer
function rules.forest_worth(forest)
  return rules.size(forest) * points.forest + forest:marks("mushrooms") * points.mushrooms
end

-- A lake at both ends counts once.
---@type fun(river: Region): integer
function rules.river_worth(river)
  local fish = river:marks("fish")
  for _, lake in ipairs(river:joined()) do
    fish = fish + lake:marks("fish")
  end
  return rules.size(river) * points.river + fish * points.river_fish
end

---@type fun(water: Region): integer
function rules.water_worth(water) return water:marks("fish") * points.hut_fish end

-- How many deer the tigers of a meadow would eat. They flee from fire.
---@type fun(meadow: Region): integer
function rules.deer_eaten(meadow)
  return meadow:marks("fire") > 0 and 0 or meadow:marks("tiger") * settings.tigers.appetite
end

---@type fun(mammoths: integer, aurochs: integer, deer: integer): integer
function rules.animals_worth(mammoths, aurochs, deer)
  return mammoths * points.mammoth + aurochs * points.aurochs + math.max(0, deer) * points.deer
end

---@type fun(meadow: Region): integer
function rules.meadow_worth(meadow)
  local deer = meadow:marks("deer") - rules.deer_eaten(meadow)
  return rules.animals_worth(meadow:marks("mammoth"), meadow:marks("aurochs"), deer)
end

---@type fun(region: Region): integer
function rules.worth(region) return rules[region.kind .. "_worth"](region) end

-- The players with the most pieces score in full, but a hunter on a stone circle scores alone.
---@type fun(region: Region): Player[]
function rules.owners(region)
  if region.kind == "meadow" and region:marks("stone-circle") > 0 then
    for _, hunter in ipairs(region:pieces("member")) do
      if hunter.zone:marks("stone-circle") > 0 then
        return { hunter.owner }
      end
    end
  end
  return region:majority(region.kind == "water" and "hut" or "member")
end

---@type fun(game: Game, region: Region)
function rules.score_region(game, region)
  for _, player in ipairs(rules.owners(region)) do
    game:award(player, CATEGORIES[region.kind], rules.worth(region), region)
  end
end

-- At the end, huts and hunters score. Unfinished forests and rivers do not.
---@type fun(game: Game)
function rules.score(game)
  for _, kind in ipairs({ "meadow", "water" }) do
    for _, region in ipairs(game.board:claimed_regions(kind)) do
      rules.score_region(game, region)
    end
  end
end

-- Shown when the pointer is over a region.
---@type fun(game: Game, region: Region): string
function rules.describe_region(_game, region)
  local when = " at the end"
  if region.kind == "forest" or region.kind == "river" then
    when = region.complete and ", and complete" or " if it is completed"
  end
  local text = "Worth " .. rules.worth(region) .. when .. "."
  for index, player in ipairs(rules.owners(region)) do
    text = text .. (index == 1 and " Held by " or " and ") .. tostring(player)
  end
  return text
end
