-- Solo: a kingdom for each age, with a row of legends to take and a score to beat.
require("position")

local solo = settings.solo
local AGES_TO_WIN = math.min(solo.ages_to_win, #solo.rows)

-- The score that must be beaten in this age: the sum of its row, taken or not.
---@type fun(game: Game): integer
function rules.target(game)
  local target = solo.target_shift
  for _, pile in ipairs({ game.offer, game.player.legends }) do
    for _, legend in ipairs(pile:cards()) do
      target = target + legend.value
    end
  end
  return target
end

---@type fun(game: Game)
function rules.offer_row(game)
  for index, legend in ipairs(game.later:cards()) do
    if index <= solo.rows[game.vars.age] then
      legend:move(game.offer)
    end
  end
end

replace("refill_offer", function() end)

wrap("setup", function(setup, game)
  setup(game)
  for _, length in ipairs(solo.rows) do
    for _ = 1, length do
      game.legend_deck:draw(game.later)
    end
  end
  rules.offer_row(game)
end)

wrap("deal", function(deal, game, player)
  deal(game, player)
  -- One card must be left to start the discard pile.
  for _ = 1, math.min(solo.cards_set_aside, game.deck.count - 1) do
    game.deck:draw(game.aside)
  end
end)

-- Clears the table, but for the later rows and any cards that stay.
---@type fun(game: Game, player: Player)
function rules.next_age(game, player)
  local later, staying = game.later:cards(), {}
  for _, cell in ipairs(solo.fresh_kingdom and {} or player.kingdom.cells) do
    staying[cell] = rules.is_centre(cell) and cell.card or nil
  end
  game:gather()
  for _, legend in ipairs(later) do
    legend:move(game.later)
  end
  for cell, card in pairs(staying) do
    card:move(cell)
    card:reveal()
  end
  game.vars.age, game.vars.scored = game.vars.age + 1, false
  rules.offer_row(game)
  if solo.fresh_kingdom then
    game:next_turn("arrange")
  else
    phases.arrange.otherwise(game, player)
  end
end

-- Turns the kingdom up and scores it for good, then counts the age as passed or failed.
---@type fun(game: Game, player: Player)
function rules.judge_age(game, player)
  for _, card in ipairs(player.kingdom:face_down()) do
    card:reveal()
  end
  local before, target, left = game:points(player), rules.target(game), game.offer.count
  rules.score(game)
  game.vars.scored = true
  local score = game:points(player) - before
  local verdict = left <= solo.legends_spared and score > target and "passed" or "failed"
  game.vars[verdict] = game.vars[verdict] + 1
  game:announce("Age {} is {}: {} points against {}; legends left: {}.", game.vars.age, verdict, score, target, left)
end

-- What would end the game ends an age. The game goes on until it is won or cannot be.
wrap("end_game", function(end_game, game)
  rules.judge_age(game, game.player)
  local won = game.vars.passed >= AGES_TO_WIN
  if won or #solo.rows - game.vars.failed < AGES_TO_WIN then
    end_game(game)
    game:finish(won and { game.player } or {})
  else
    rules.next_age(game, game.player)
  end
end)

wrap("score", function(score, game)
  if not game.vars.scored then
    score(game)
  end
end)

if not solo.remake_deck then
  replace("remake_deck", function(game) rules.end_game(game) end)
end

if not solo.last_card_ends_age then
  phases.legend.enter = nil
  phases.reveal.otherwise = function(game) game:go("legend") end
  phases.draw.actions.end_age = {
    label = "End the age",
    told = "{player} ended the age",
    forbid = function(_, player) return #player.kingdom:face_down() > 0 and "some cards are still face down" end,
    effect = function(game) rules.end_game(game) end,
  }
end

wrap("status", function(status, game, player)
  local earlier = status(game, player)
  local goal = ("Age %d of %d: beat %d"):format(game.vars.age, #solo.rows, rules.target(game))
  return earlier and goal .. " · " .. earlier or goal
end)

-- For bots, which would otherwise play for points alone. An age outweighs its legends, a legend
-- outweighs being near one, and face-down cards are time in which to take those that are left.
local WORTH = { age = 1000, legend = 100, near = 60, lacking = 24, time = 2 }

---@type fun(game: Game, player: Player): number
function rules.estimate(game, player)
  local worth = (game.vars.passed - game.vars.failed) * WORTH.age + player.legends.count * WORTH.legend
  if game.offer.count > solo.legends_spared then
    worth = worth + #player.kingdom:face_down() * WORTH.time
    for _, legend in ipairs(game.offer:cards()) do
      worth = worth + WORTH.near - rules.cards_lacking(player, legend) * WORTH.lacking
    end
  end
  return worth
end
