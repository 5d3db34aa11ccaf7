-- Aetherya: the names under which mods can change the scoring, which is in scoring.toml.
local patterns = scoring.patterns

rules.score = scoring.award
rules.score_kingdom = scoring.award_player
rules.tamed_dragons = patterns.dragons.matches
rules.is_tamed = patterns.tamed.holds
rules.conflicts = patterns.conflicts.matches
rules.link = scoring.link
rules.cards_lacking = scoring.lacking

-- A tie goes to the highest single category, then the next highest, and so on.
---@type fun(game: Game, player: Player): integer[]
function rules.tiebreak(game, player)
  local points = {}
  for index, category in ipairs(game.categories) do
    points[index] = game:points(player, category)
  end
  table.sort(points, function(a, b) return a > b end)
  return points
end
