-- Hunters and Gatherers: the names under which mods can change the scoring, which is in scoring.toml.
local scoring, patterns = scoring, scoring.patterns

rules.score = scoring.award
rules.score_region = scoring.award_region
rules.size = patterns.size.value
rules.deer_eaten = patterns["deer-eaten"].value
rules.forest_worth = patterns.forests.points
rules.river_worth = patterns.rivers.points
rules.meadow_worth = patterns.meadows.points
rules.water_worth = patterns.huts.points

-- Shown when the pointer is over a region.
---@type fun(game: Game, region: Region): string
function rules.describe_region(_game, region)
  local when = " at the end"
  if region.kind == "forest" or region.kind == "river" then
    when = region.complete and ", and complete" or " if it is completed"
  end
  local worth, sum = scoring.worth(region)
  local text = "Worth " .. worth .. when .. (sum == "" and "." or ": " .. sum .. ".")
  for index, player in ipairs(scoring.holders(region)) do
    text = text .. (index == 1 and " Held by " or " and ") .. tostring(player)
  end
  return text
end
