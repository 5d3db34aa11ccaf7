-- Aetherya: neighbours, legends and points. A face-down card counts as nothing.

-- The cards that share an edge with this one, and those that it reaches through portals.
---@type fun(card: Card): Card[]
function rules.neighbours(card) return card:neighbours(not card.shuns_portals and "portal") end

---@type fun(cards: Card[], kind: string): integer
local function count(cards, kind)
  local found = 0
  for _, card in ipairs(cards) do
    found = found + (card.kind == kind and 1 or 0)
  end
  return found
end

-- How many more cards a kingdom needs to meet a legend's condition: 0 if it is met.
---@type fun(player: Player, legend: Card): integer
function rules.cards_lacking(player, legend)
  local pair = legend.between
  local lacking = #pair > 0 and legend.needs + 1 or 0
  for index = 1, pair[1] and pair[1] == pair[2] and 1 or #pair do
    for _, card in ipairs(player.kingdom:face_up(pair[index])) do
      lacking = math.min(lacking, math.max(0, legend.needs - count(rules.neighbours(card), pair[3 - index])))
    end
  end
  for _, kind in ipairs(legend.gathers) do
    lacking = lacking + (player.kingdom:count_face_up(kind) == 0 and 1 or 0)
  end
  return lacking
end

-- Most legends fail for want of cards, which is quicker to see than who neighbours whom.
---@type fun(player: Player, legend: Card): boolean
function rules.meets(player, legend)
  local kingdom, first, second = player.kingdom, legend.between[1], legend.between[2]
  local some = first and kingdom:count_face_up(first) or 0
  local others = some > 0 and first ~= second and kingdom:count_face_up(second) or 0
  local has_cards = not first or (some + others > legend.needs and (others > 0 or first == second))
  return has_cards and rules.cards_lacking(player, legend) == 0
end

-- A tribe scores for each land beside it that it likes or dislikes.
---@type fun(game: Game, player: Player, tribe: Card)
function rules.score_tribe(game, player, tribe)
  for _, land in ipairs(rules.neighbours(tribe)) do
    game:award(player, tribe.category, tribe.likes[land.kind], { tribe, land }, "{} beside {}")
  end
end

-- Each pair of neighbouring foes, once, even if both see the other.
---@type fun(player: Player): Card[][]
function rules.conflicts(player)
  local conflicts, seen = {}, {}
  for _, card in ipairs(player.kingdom:face_up()) do
    for _, other in ipairs(#card.foes > 0 and rules.neighbours(card) or {}) do
      if table.find(card.foes, other.kind) and not (seen[other] and seen[other][card]) then
        seen[card] = seen[card] or {}
        seen[card][other] = true
        table.insert(conflicts, { card, other })
      end
    end
  end
  return conflicts
end

---@type fun(dragon: Card): boolean
function rules.is_tamed(dragon)
  local neighbours = rules.neighbours(dragon)
  for _, card in ipairs(neighbours) do
    if card.tames and count(neighbours, card.kind) >= settings.dragons.tamers then
      return true
    end
  end
  return false
end

---@type fun(player: Player): Card[]
function rules.tamed_dragons(player)
  local tamed = {}
  for _, dragon in ipairs(player.kingdom:face_up("dragon")) do
    if rules.is_tamed(dragon) then
      table.insert(tamed, dragon)
    end
  end
  return tamed
end

---@type fun(game: Game, player: Player)
function rules.score_dragons(game, player)
  local dragons, tamed, values = player.kingdom:face_up("dragon"), rules.tamed_dragons(player), settings.dragons.values
  local value = values[math.min(#dragons, #values)]
  for _, dragon in ipairs(dragons) do
    local is_tamed = (table.find(tamed, dragon) or math.huge) <= settings.dragons.most_tamed
    game:award(player, "dragons", is_tamed and value or -value, dragon, is_tamed and "Tamed {}" or "Wild {}")
  end
end

---@type fun(game: Game, player: Player)
function rules.score_kingdom(game, player)
  for _, card in ipairs(player.kingdom:face_up()) do
    if card.category then
      rules.score_tribe(game, player, card)
    end
  end
  rules.score_dragons(game, player)
  for _, legend in ipairs(player.legends:cards()) do
    game:award(player, "legends", legend.value, legend)
  end
  for _, foes in ipairs(rules.conflicts(player)) do
    game:award(player, "conflicts", settings.scoring.conflict, foes, "{} fights {}")
  end
end

---@type fun(game: Game)
function rules.score(game)
  for _, player in ipairs(game.players) do
    rules.score_kingdom(game, player)
  end
end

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
