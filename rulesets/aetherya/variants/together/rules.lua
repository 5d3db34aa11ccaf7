-- Together: one goal for all the kingdoms, and a limit on time.
local together = settings.together

-- The points of all kingdoms, and those of the weakest.
---@type fun(game: Game): integer, number
function rules.joint_score(game)
  local sum, weakest = 0, math.huge
  for _, player in ipairs(game.players) do
    local total = game:total(player)
    sum, weakest = sum + total, math.min(weakest, total)
  end
  return sum, weakest
end

-- The first round only arranges the centres.
---@type fun(game: Game): integer
function rules.rounds_left(game) return together.rounds + 1 - math.floor((game.turn - 1) / #game.players) end

local enter = phases.draw.enter
phases.draw.enter = function(game, player)
  if rules.rounds_left(game) <= 0 then
    rules.end_game(game)
  elseif enter then
    enter(game, player)
  end
end

wrap("end_game", function(end_game, game)
  end_game(game)
  local sum, weakest = rules.joint_score(game)
  local goal = together.goal * #game.players
  game:announce(
    "The kingdoms have {} points of {}, and the weakest has {} of {}.",
    sum,
    goal,
    weakest,
    together.weakest
  )
  game:finish(sum >= goal and weakest >= together.weakest and game.players or {})
end)

wrap("status", function(status, game, player)
  local sum, rounds = rules.joint_score(game), math.min(together.rounds, rules.rounds_left(game))
  local note = ("Together %d of %d · %d rounds left"):format(sum, together.goal * #game.players, rounds)
  local other = status(game, player)
  return other and other .. " · " .. note or note
end)
