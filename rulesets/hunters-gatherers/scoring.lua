-- Hunters and Gatherers: the names under which mods can change the scoring, which is in scoring.toml.
local scoring, patterns, points = scoring, scoring.patterns, settings.scoring

rules.score = scoring.award
rules.score_region = scoring.award_region
rules.owners = scoring.holders
rules.size = patterns.size.value
rules.deer_eaten = patterns["deer-eaten"].value
rules.forest_worth = patterns.forests.points
rules.river_worth = patterns.rivers.points
rules.meadow_worth = patterns.meadows.points
rules.water_worth = patterns.huts.points

---@type fun(region: Region): integer
function rules.worth(region) return rules[region.kind .. "_worth"](region) end

for _, id in ipairs({ "forests", "rivers", "meadows", "huts" }) do
  scoring.when_changed("worth", patterns[id].points, function(region) return rules.worth(region) end)
end

-- For animals that are not a whole meadow's, such as those in a trap.
---@type fun(mammoths: integer, aurochs: integer, deer: integer): integer
function rules.animals_worth(mammoths, aurochs, deer)
  return mammoths * points.mammoth + aurochs * points.aurochs + math.max(0, deer) * points.deer
end

scoring.when_changed("animals_worth", patterns.animals.value, function(meadow)
  local deer = meadow:marks("deer") - rules.deer_eaten(meadow)
  return rules.animals_worth(meadow:marks("mammoth"), meadow:marks("aurochs"), deer)
end)

-- Shown when the pointer is over a region.
---@type fun(game: Game, region: Region): string
function rules.describe_region(_game, region)
  local when = " at the end"
  if region.kind == "forest" or region.kind == "river" then
    when = region.complete and ", and complete" or " if it is completed"
  end
  local worth, sum = scoring.worth(region)
  local text = "Worth " .. worth .. when .. (sum == "" and "." or ": " .. sum .. ".")
  for index, player in ipairs(rules.owners(region)) do
    text = text .. (index == 1 and " Held by " or " and ") .. tostring(player)
  end
  return text
end
