-- Aetherya: neighbours, legends and points. A face-down card counts as nothing.

-- The kind of card that a card sees through. Points and legends both follow this rule.
---@type fun(card: table): string|false
function rules.link(card) return not card.shuns_portals and "portal" end

-- How many more cards a kingdom needs to meet a legend's condition: 0 if it is met.
---@type fun(player: Player, legend: Card): integer
function rules.cards_lacking(player, legend)
  local kingdom, first, second, lacking = player.kingdom, legend.between[1], legend.between[2], 0
  if first then
    -- With no such card at all, the card itself is lacking too.
    local most = kingdom:most_neighbours(first, second, rules.link(kinds[first])) or -1
    if most < legend.needs and first ~= second then
      most = math.max(most, kingdom:most_neighbours(second, first, rules.link(kinds[second])) or -1)
    end
    lacking = math.max(0, legend.needs - most)
  end
  for _, kind in ipairs(legend.gathers) do
    lacking = lacking + (kingdom:count_face_up(kind) == 0 and 1 or 0)
  end
  return lacking
end

-- A tribe scores for each land beside it that it likes or dislikes.
---@type fun(game: Game, player: Player, tribe: Card)
function rules.score_tribe(game, player, tribe)
  for _, land in ipairs(tribe:neighbours(rules.link(tribe))) do
    if tribe.likes[land.kind] then
      game:award(player, tribe.category, tribe.likes[land.kind], { tribe, land }, "{} beside {}")
    end
  end
end

---@type fun(list: Card[][], first: Card, second: Card): boolean
local function holds(list, first, second)
  for _, pair in ipairs(list) do
    if pair[1] == first and pair[2] == second then
      return true
    end
  end
  return false
end

-- Each pair of neighbouring foes, once, even if both see the other.
---@type fun(player: Player): Card[][]
function rules.conflicts(player)
  local conflicts = {}
  for _, card in ipairs(player.kingdom:face_up()) do
    if #card.foes > 0 then
      for _, other in ipairs(card:neighbours(rules.link(card))) do
        if table.find(card.foes, other.kind) and not holds(conflicts, other, card) then
          table.insert(conflicts, { card, other })
        end
      end
    end
  end
  return conflicts
end

---@type fun(dragon: Card): boolean
function rules.is_tamed(dragon)
  local counts = {}
  for _, card in ipairs(dragon:neighbours(rules.link(dragon))) do
    counts[card.kind] = (counts[card.kind] or 0) + 1
    if card.tames and counts[card.kind] >= settings.dragons.tamers then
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
