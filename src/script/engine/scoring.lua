-- Builds the global `scoring`, through which rules call patterns and take over their steps.

---@type table<string, function>, table, string[]
local native, host, ids = ...
local strict = host.strict

-- The natives give several lists as one, with `stop` after each.
---@type fun(flat: any[], stop: any): any[]
local function split(flat, stop)
  if stop == nil then
    return flat
  end
  local lists, list = {}, {}
  for _, item in ipairs(flat) do
    if item == stop then
      lists[#lists + 1], list = list, {}
    else
      list[#list + 1] = item
    end
  end
  return lists
end

-- For each function that a rule can take over: its step, and its pattern's index.
---@type table<function, { step: string, pattern: integer? }>
local steps = {}

local patterns = {}
for number, id in ipairs(ids) do
  local index = number - 1
  local pattern = {
    value = function(subject, player) return native.value(index, subject, player) end,
    holds = function(subject, player) return native.value(index, subject, player) ~= 0 end,
    lacking = function(subject, player) return native.lacking(index, subject, player) end,
    matches = function(subject, player) return split(native.matches(index, subject, player)) end,
    points = function(match, player) return native.points(index, match, player) end,
    award = function(game, player) native.award(index, game, player) end,
    award_match = function(game, player, match) native.award_match(index, game, player, match) end,
    text = function() return native.text(index) end,
  }
  for _, step in ipairs({ "value", "matches", "points", "award", "award_match" }) do
    steps[pattern[step]] = { step = step, pattern = index }
  end
  steps[pattern.holds] = steps[pattern.value]
  patterns[id] = strict(pattern, "function of a pattern")
end

-- Anything with a kind will do for a card, so that an entry of `kinds` does.
---@type fun(card: any): any
local function kind_of(card) return type(card) == "table" and card.kind or card end

local scoring = {
  patterns = strict(patterns, "pattern"),
  award = function(game) native.award_all(nil, game) end,
  award_player = function(game, player) native.award_player(nil, game, player) end,
  award_region = function(game, region) native.award_region(nil, game, region) end,
  worth = function(region) return native.worth(nil, region) end,
  holders = function(region) return native.holders(nil, region) end,
  link = function(card) return native.link(nil, kind_of(card)) end,
  lacking = function(player, card) return native.card_lacking(nil, player, kind_of(card)) end,
  groups = function(place, of, kinds) return split(native.groups(nil, place, of, kinds)) end,
  lines = function(place, of, kinds) return split(native.lines(nil, place, of, kinds)) end,
}
for _, step in ipairs({ "award", "award_player", "award_region", "holders", "link" }) do
  steps[scoring[step]] = { step = step }
end

---@type { rule: string, step: function, instead: function }[]
local detours = {}

---@type fun(rule: string, step: function, instead: function)
function scoring.when_changed(rule, step, instead)
  if type(rule) ~= "string" or not steps[step] or step == scoring.award or type(instead) ~= "function" then
    error("this needs the name of a rule, a step such as a pattern's points, and then a function", 0)
  end
  table.insert(detours, { rule = rule, step = step, instead = instead })
end

-- Once all have loaded: each step that is a rule or has a detour, with what to call in its place if anything.
---@type fun(names: string[], first: table<string, any>, last: table<string, any>): table[]
function host.find_taken_steps(names, first, last)
  local taken = {}
  for _, name in ipairs(names) do
    local step = steps[first[name]]
    if step then
      local instead = last[name] ~= first[name] and last[name] or nil
      table.insert(taken, { rule = name, step = step.step, pattern = step.pattern, instead = instead })
    end
  end
  for _, detour in ipairs(detours) do
    local step = steps[detour.step]
    if last[detour.rule] ~= first[detour.rule] then
      table.insert(taken, { step = step.step, pattern = step.pattern, instead = detour.instead })
    end
  end
  return taken
end

host.globals.scoring = strict(scoring, "scoring function")
