-- Reads a position for `tilewright score` and for scenarios. It plays no part in a game.

---@alias AetheryaSeat { kingdom: string[][], legends: string[]?, [string]: any }
---@alias AetheryaPosition { players: AetheryaSeat[] }

---@type fun(): table
function rules.position_shape() return { players = { { kingdom = { { "text" } }, ["legends?"] = { "text" } } } } end

---@type fun(position: AetheryaPosition): integer
function rules.position_players(position) return #position.players end

-- Puts legends on a pile, or returns the reason why it cannot.
---@type fun(game: Game, legends: string[]?, pile: Pile): string?
function rules.read_legends(game, legends, pile)
  for _, legend in ipairs(legends or {}) do
    if not game.legend_deck:find(legend) then
      return ('"%s" is not a legend'):format(legend)
    end
    game:create(legend, pile)
  end
  return nil
end

-- Returns the reason if the seat's part of the position cannot be used.
---@type fun(game: Game, player: Player, seat: AetheryaSeat): string?
function rules.read_seat(game, player, seat)
  local size = settings.kingdom.size
  for _, cell in ipairs(player.kingdom.cells) do
    if #seat.kingdom ~= size or #seat.kingdom[cell.y] ~= size then
      return ("a kingdom has %d rows of %d cards"):format(size, size)
    end
    -- A face-down card counts as nothing, so any kind will do for it.
    local kind = seat.kingdom[cell.y][cell.x]
    if kind == "?" then
      game:create(game.deck:cards()[1].kind, cell):hide()
    elseif game.legend_deck:find(kind) then
      return ('"%s" is a legend, and cannot be in a kingdom'):format(kind)
    else
      game:create(kind, cell)
    end
  end
  return rules.read_legends(game, seat.legends, player.legends)
end

---@type fun(game: Game, position: AetheryaPosition): string?
function rules.read_position(game, position)
  for _, player in ipairs(game.players) do
    local reason = rules.read_seat(game, player, position.players[player.number])
    if reason then
      return ("player %d: %s"):format(player.number, reason)
    end
  end
  return nil
end

---@type fun(game: Game): table
function rules.facts(game)
  local legends_met = {}
  for _, player in ipairs(game.players) do
    local met = {}
    for _, legend in ipairs(game.legend_deck:cards()) do
      if rules.cards_lacking(player, legend) == 0 and not table.find(met, legend.kind) then
        table.insert(met, legend.kind)
      end
    end
    table.sort(met)
    legends_met[player.number] = met
  end
  return { legends_met = legends_met }
end
