-- Advanced: what a position may say about tiles and gems. It plays no part in a game.

wrap("position_shape", function(position_shape)
  local shape = position_shape()
  local seat = shape.players[1]
  seat["gems?"], seat["tiles?"], seat["hidden_tiles?"] = "whole", { "text" }, { "text" }
  shape["offer?"], shape["phase?"] = { "text" }, "text"
  return shape
end)

---@type fun(game: Game, ids: string[]): string?
local function find_stray(game, ids)
  for _, id in ipairs(ids) do
    if not game.tile_bag:find(id) then
      return ('"%s" is not a tile'):format(id)
    end
  end
  return nil
end

wrap("read_seat", function(read_seat, game, player, seat)
  local kept, hidden = seat.tiles or {}, seat.hidden_tiles or {}
  local reason = read_seat(game, player, seat) or find_stray(game, kept) or find_stray(game, hidden)
  local face_down = player.kingdom:face_down()
  if reason then
    return reason
  elseif (seat.gems or 0) < 0 then
    return "gems cannot be fewer than 0"
  elseif #hidden > #face_down then
    return "there are more hidden tiles than face-down cards"
  end
  player.vars.loose_gems = seat.gems or 0
  for _, id in ipairs(kept) do
    game:create(id, player.kept)
  end
  for index, id in ipairs(hidden) do
    game:create(id, player.tiles.cells[face_down[index].cell.index]):hide()
  end
  return nil
end)

wrap("read_position", function(read_position, game, position)
  local reason = rules.read_legends(game, position.offer, game.offer)
  if reason then
    return reason
  end
  if position.phase then
    game:go(position.phase)
  end
  return read_position(game, position)
end)
