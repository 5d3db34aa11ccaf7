-- Reads a position for `tilewright score` and for scenarios. It plays no part in a game.

---@alias HuntersTurn { tile: string, x: integer, y: integer, rotation: integer, piece: string?, at: string?, [string]: any }
---@alias HuntersPosition { players: integer, turns: HuntersTurn[] }

---@type fun(): table
function rules.position_shape()
  local turn = { tile = "text", x = "whole", y = "whole", rotation = "whole", ["piece?"] = "text", ["at?"] = "text" }
  return { players = "whole", turns = { turn } }
end

---@type fun(position: HuntersPosition): integer
function rules.position_players(position) return position.players end

-- The rest of a turn, once its tile is laid. Like `game:play`, it returns the reason if it fails.
---@type fun(game: Game, turn: HuntersTurn): string?
function rules.finish_position_turn(game, turn)
  if not turn.piece then
    return turn.at and '"at" needs a "piece"' or game:play("pass")
  elseif turn.piece ~= "member" and turn.piece ~= "hut" then
    return ('a piece is "member" or "hut", not "%s"'):format(turn.piece)
  elseif not game.player.supply:find(turn.piece) then
    return ("the player has no %s left"):format(turn.piece)
  elseif not (turn.at or ""):match("^[NESW][123]$") then
    return '"at" must name a port of the piece\'s zone, such as "E2"'
  end
  return game:play(turn.piece, game.board.last:zone_at(turn.at))
end

---@type fun(game: Game, turn: HuntersTurn): string?
local function play_turn(game, turn)
  if not rawget(kinds, turn.tile) then
    return ('there is no tile "%s"'):format(turn.tile)
  elseif game.board:find(turn.tile) and not (game.drawn:find(turn.tile) or game.land:find(turn.tile)) then
    return ('"%s" is on the table already'):format(turn.tile)
  elseif game.aside:find(turn.tile) and not game.drawn:find(turn.tile) then
    return ('"%s" does not match anywhere, and was set aside'):format(turn.tile)
  elseif game.over then
    return "the game is over"
  elseif game.drawn.top.kind ~= turn.tile then
    return ('a %s tile is due, not "%s"'):format(game.vars.special_turn and "special" or "land", turn.tile)
  elseif turn.rotation < 0 or turn.rotation > 3 then
    return "a rotation is 0, 1, 2 or 3"
  elseif math.max(math.abs(turn.x), math.abs(turn.y)) > game.board.count then
    return "it would touch no other tile"
  end
  return game:play("lay", game.board:placement(turn.x, turn.y, turn.rotation)) or rules.finish_position_turn(game, turn)
end

-- Stacks the piles so that the tiles come in order, then plays each turn by the real rules.
---@type fun(game: Game, position: HuntersPosition): string?
function rules.read_position(game, position)
  local stack = {}
  for _, turn in ipairs(position.turns) do
    local tile = rawget(kinds, turn.tile) and (game.land:find(turn.tile) or game.special:find(turn.tile))
    if tile then
      table.insert(stack, 1, { tile = tile, pile = tile.place })
      tile:remove()
    end
  end
  for _, entry in ipairs(stack) do
    entry.tile:move(entry.pile)
  end
  rules.setup(game)
  for number, turn in ipairs(position.turns) do
    local reason = play_turn(game, turn)
    if reason then
      return ("turn %d: %s"):format(number, reason)
    end
  end
  return nil
end

---@type fun(game: Game): table
function rules.facts(game) return { tiles_laid = game.board.count, to_play = game.player.number - 1 } end
