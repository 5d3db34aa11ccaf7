-- Builds the world that rules see: their globals, and the tables that stand for things on the table.
-- Nothing here may change once the rules have loaded.

---@type table<string, function>, table<string, table<string, function>>, table<string, table<string, function|false>>
local native, methods, getters = ...

local raw_next = next
local host = {}

---@type fun(t: table): string[]
local function names_in(t)
  local names = {}
  for name in raw_next, t do
    if type(name) == "string" then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

-- Makes a misspelt key an error, where plain Lua would give nil.
---@type fun(t: table, what: string): table
function host.strict(t, what)
  return setmetatable(t, {
    __index = function(_, key) native.unknown(what, tostring(key), names_in(t)) end,
    __metatable = false,
  })
end

-- Lua orders keys by their addresses, which would make a game differ from one run to the next.
local KEY_RANKS = { number = 1, string = 2, boolean = 3 }

---@type fun(a: any, b: any): boolean
local function key_order(a, b)
  local rank_a, rank_b = KEY_RANKS[type(a)] or 4, KEY_RANKS[type(b)] or 4
  if rank_a ~= rank_b then
    return rank_a < rank_b
  elseif rank_a == 3 then
    return b and not a
  elseif rank_a == 4 then
    return a ~= b and native.comes_before(a, b)
  end
  return a < b
end

---@type fun(t: table): function
local function ordered_pairs(t)
  if type(t) ~= "table" then
    error("pairs needs a table, not " .. type(t), 0)
  end
  local keys, position = {}, 0
  for key in raw_next, t do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_order)
  return function()
    repeat
      position = position + 1
    until keys[position] == nil or rawget(t, keys[position]) ~= nil
    local key = keys[position]
    return key, key ~= nil and rawget(t, key)
  end
end

---@type fun(t: table, after: any): any, any
local function ordered_next(t, after)
  local first = nil
  for key in raw_next, t do
    if (after == nil or key_order(after, key)) and (first == nil or key_order(key, first)) then
      first = key
    end
  end
  if first == nil then
    return nil
  end
  return first, rawget(t, first)
end

-- Luau can loop over a bare table. Such loops are compiled to pass through here.
---@type fun(first: any, ...: any): any, ...
local function each(first, ...)
  if type(first) == "table" then
    if getmetatable(first) ~= nil then
      native.check_loop(first)
    end
    return ordered_pairs(first)
  end
  return first, ...
end

-- Text for any value that is the same in every run, so never an address.
---@type fun(value: any, depth: integer?): string
local function show(value, depth)
  local name = native.describe(value)
  if name or type(value) ~= "table" then
    return name or (type(value) == "function" and "function" or tostring(value))
  elseif (depth or 0) >= 3 then
    return "{…}"
  end
  local parts = {}
  for key, item in ordered_pairs(value) do
    local prefix = key == #parts + 1 and "" or show(key, 3) .. " = "
    parts[#parts + 1] = prefix .. show(item, (depth or 0) + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@type fun(...: any): string
local function show_all(...)
  local parts = {}
  for index = 1, select("#", ...) do
    parts[index] = show((select(index, ...)))
  end
  return table.concat(parts, "  ")
end

-- These of Luau's functions would run for hours with no step at which they could be stopped.
local MOST_MOVED, MOST_COMPARED = 1e7, 1e9
local move, sort = table.move, table.sort

---@type fun(a: any, b: any): boolean
local function is_less(a, b) return a < b end

---@type fun(search: function): function
local function bounded(search)
  return function(text, part, ...)
    if type(text) == "string" and type(part) == "string" and #text * #part > MOST_COMPARED then
      native.fail("this search would pass the limit on time", "search a shorter text, or for a shorter one")
    end
    return search(text, part, ...)
  end
end

local safe_table = table.clone(table)

---@type fun(list: any[], first: any, last: any, ...: any): table
function safe_table.move(list, first, last, ...)
  if math.abs((tonumber(last) or 0) - (tonumber(first) or 0)) <= MOST_MOVED then
    return move(list, first, last, ...)
  end
  return native.fail("this is over the limit of 10000000 values to move", "check its first and last positions")
end

---@type fun(list: any[], order: function?)
function safe_table.sort(list, order) sort(list, order or is_less) end

-- Methods of texts come from this very table, so it is changed in place.
local texts, format = getmetatable("").__index, string.format
texts.find, texts.split = bounded(texts.find), bounded(texts.split)

-- "%*", and so a text in backticks, would print a table's address.
---@type fun(pattern: string, ...: any): string
function texts.format(pattern, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    local value = values[index]
    values[index] = (type(value) == "table" or type(value) == "function") and show(value) or value
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

local layer = { chunks = {}, results = {} }

local function nothing() end

---@type fun(): integer
local function zero() return 0 end

-- What each hook amounts to in a game that lacks it, so that a mod can wrap it all the same.
local ABSENT_HOOKS = {
  setup = nothing,
  score = nothing,
  status = nothing,
  describe_region = nothing,
  estimate = zero,
  tiebreak = zero,
  facts = function() return {} end,
}

---@type fun(first: any, second: any): any
local function both_notes(first, second) return first and second and first .. " · " .. second or first or second end

-- How the results are joined when two mods each add the same hook.
local JOINS = {
  score = nothing,
  status = both_notes,
  describe_region = both_notes,
  estimate = function(first, second) return first + second end,
}

-- The rules so far, and for each that a variant has added, the variant's id.
local defined, added_by = host.strict({}, "rule"), {}
-- Each rule as it was before any mod changed it.
local first_defined = {}

---@type fun(name: string, rule: any): function
local function defined_again(name, rule)
  local first, join, other = defined[name], JOINS[name], added_by[name] ~= layer.variant and added_by[name]
  if other and join and type(first) == "function" and type(rule) == "function" then
    return function(...) return join((first(...)), (rule(...))) end
  end
  local help = ('to change it, write replace("%s", function(…) … end), or use wrap'):format(name)
  if other and not ABSENT_HOOKS[name] then
    help = ('give yours another name; or add requires = ["%s"], and use wrap or replace'):format(other)
  end
  return native.fail(('there is a rule "%s" already%s'):format(name, other and ', in "' .. other .. '"' or ""), help)
end

-- While rules load, `rules` is a front for `defined`, so that no rule is overridden by accident.
local rules = setmetatable({}, {
  __index = defined,
  __newindex = function(_, name, rule)
    if rawget(defined, name) == nil then
      defined[name], added_by[name], first_defined[name] = rule, layer.variant, rule
    else
      defined[name], added_by[name] = defined_again(name, rule), layer.variant
    end
  end,
})

---@type fun(name: string, rule: function): function
local function overridden(name, rule)
  if type(rule) ~= "function" then
    error("this needs the name of a rule and then a function", 0)
  end
  if rawget(defined, name) == nil and ABSENT_HOOKS[name] then
    rules[name] = ABSENT_HOOKS[name]
  end
  return defined[name]
end

local globals = {
  assert = assert,
  bit32 = bit32,
  error = error,
  getmetatable = getmetatable,
  ipairs = ipairs,
  math = table.clone(math),
  next = ordered_next,
  pairs = ordered_pairs,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  rawset = rawset,
  select = select,
  setmetatable = setmetatable,
  string = table.clone(string),
  table = safe_table,
  tonumber = tonumber,
  tostring = show,
  type = type,
  unpack = table.unpack,
  utf8 = utf8,
  __each = each,
  rules = rules,
  phases = host.strict({}, "phase"),
}

-- Whether an allocation fails depends on the garbage at that moment, so no rule may find out.
---@type fun(message: any)
local function check_memory(message)
  if message == "not enough memory" then
    native.out_of_memory()
  end
end

---@type fun(worked: boolean, ...: any): boolean, ...
local function checked(worked, ...)
  check_memory(not worked and (...))
  return worked, ...
end

---@type fun(...: any): boolean, ...
function globals.pcall(...) return checked(pcall(...)) end

---@type fun(work: function, handler: function, ...: any): boolean, ...
function globals.xpcall(work, handler, ...)
  local function checking_handler(message)
    check_memory(message)
    return handler(message)
  end
  return checked(xpcall(work, checking_handler, ...))
end

---@type fun(...: any)
function globals.print(...) native.print(show_all(...)) end

---@type fun(name: string, rule: function)
function globals.replace(name, rule)
  overridden(name, rule)
  defined[name] = rule
end

---@type fun(name: string, wrapper: function)
function globals.wrap(name, wrapper)
  local base = overridden(name, wrapper)
  defined[name] = function(...) return wrapper(base, ...) end
end

---@type fun(name: string): any
function globals.require(name)
  if table.isfrozen(layer) or not layer.chunks[name] then
    native.fail("this file cannot be required here", 'write require("name") at the top of a file')
  end
  if layer.results[name] == nil then
    -- Marked first, so that two files that require each other do not go round for ever.
    layer.results[name] = true
    layer.results[name] = layer.chunks[name]() or true
  end
  return layer.results[name]
end

function globals.math.random()
  native.fail("math.random would make a game unrepeatable", "use game:roll(sides) or a shuffled pile")
end

globals.math.randomseed = globals.math.random
-- These visit keys in the order of their addresses.
globals.table.foreach, globals.table.foreachi = nil, nil
host.strict(globals.math, "math function")
host.strict(globals.string, "string function")
host.strict(globals.table, "table function")

local BARRED = { "io", "os", "debug", "package", "load", "loadstring", "loadfile", "dofile", "coroutine" }
host.globals = setmetatable(globals, {
  __index = function(_, name)
    if table.find(BARRED, name) then
      native.fail(('rules cannot use "%s"'):format(name), "they run in a sandbox, apart from the computer")
    end
    native.unknown("name", tostring(name), names_in(globals))
  end,
})

-- Runs the main file of a ruleset or variant, with the files that it may require.
---@type fun(main: function, chunks: table<string, function>, variant: string?): function
function host.layer(main, chunks, variant)
  return function()
    layer.chunks, layer.results, layer.variant = chunks, {}, variant
    main()
  end
end

-- The rules that effects stand in for, as they were written.
---@type table<string, function>
host.diverted = {}

-- Has the effect with this index happen in place of a rule, whenever its conditions hold.
---@type fun(name: string, effect: integer)
function host.divert(name, effect)
  local rule = defined[name]
  host.diverted[name] = host.diverted[name] or rule
  defined[name] = rule and function(...)
    if not native.divert(effect) then
      return rule(...)
    end
  end
end

function host.finish_loading()
  host.taken_steps = host.find_taken_steps(names_in(first_defined), first_defined, defined)
  setmetatable(rules, nil)
  for name, rule in raw_next, defined do
    rules[name] = rule
  end
  host.strict(rules, "rule")
end

local NO_TARGETS, BITS_IN_NUMBER, is_list = {}, 53, native.is_list

-- The targets of an action that are not forbidden. An action with no targets has one: `true`.
-- A short list is not copied, but comes with a bit for each target that is forbidden.
---@type fun(targets: function?, forbid: function?, carries: function?): function
function host.offer(targets, forbid, carries)
  if not targets then
    return function(game, player) return not (forbid and forbid(game, player)) end
  elseif not forbid then
    return targets
  end
  return function(game, player, one_will_do)
    local all = targets(game, player)
    if carries and type(all) == "table" and rawget(all, "placements") then
      local tile = carries(game, player)
      all = tile and all:placements(tile) or {}
    end
    local length = type(all) == "table" and rawlen(all) or 0
    if length <= BITS_IN_NUMBER and not one_will_do then
      local refused, bit = 0, 1
      for index = 1, length do
        local target = rawget(all, index)
        if target ~= nil and forbid(game, player, target) then
          refused = refused + bit
        end
        bit = bit + bit
      end
      return all, refused
    elseif not is_list(all) then
      return all
    end
    local allowed, count = NO_TARGETS, 0
    for index = 1, length do
      local target = rawget(all, index)
      if target ~= nil and not forbid(game, player, target) then
        allowed = count == 0 and table.create(length) or allowed
        count = count + 1
        allowed[count] = target
        if one_will_do then
          break
        end
      end
    end
    return allowed
  end
end

---@type fun(chunk: function): function
function host.console(chunk)
  return function() return show_all(chunk()) end
end

---@type fun(owner: table): table
function host.variables(owner)
  local access = {
    __index = function(_, name) return native.variable(owner, name) end,
    __newindex = function(_, name, value) native.set_variable(owner, name, value) end,
  }
  return table.freeze(setmetatable({}, table.freeze(access)))
end

-- These are in the tables themselves, so Lua asks only when there is none.
getters.Cell.card, getters.Pile.top, getters.Board.last = false, false, false

getters.Card.vars, getters.Cell.vars, getters.Zone.vars = host.variables, host.variables, host.variables

-- A mod's pile or grid may hide a function that the rules below it call, as in game:name().
---@type fun(place: table, ...: any): ...
local function call_hidden(place, ...)
  local method = rawget(place.owner and methods.Player or methods.Game, place.id)
  if not method then
    error("attempt to call a table value", 0)
  end
  return method(...)
end

-- For each class, a table to copy: its methods, and a metatable that finds its changing fields.
host.templates = {}
for class, own_methods in raw_next, methods do
  local own_getters = getters[class]
  host.templates[class] = setmetatable(own_methods, {
    __index = function(object, key)
      local getter = own_getters[key]
      if getter then
        return getter(object)
      elseif getter == false then
        return nil
      end
      local known = names_in(object)
      for _, name in ipairs(names_in(own_getters)) do
        known[#known + 1] = name
      end
      native.unknown(class:lower() .. " field or function", tostring(key), known)
    end,
    __tostring = native.describe,
    __call = (class == "Pile" or class == "Grid") and call_hidden or nil,
  })
end
host.copy = table.clone

return host
