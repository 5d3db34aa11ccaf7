-- The 2020 edition: what a position may say about the shaman. It plays no part in a game.

-- In a position, "recall" names the square from which the shaman takes a member.
wrap("position_shape", function(position_shape)
  local shape = position_shape()
  shape.turns[1]["recall?"] = { "whole" }
  return shape
end)

wrap("finish_position_turn", function(finish_position_turn, game, turn)
  if not turn.recall then
    -- This is refused, harmlessly, after any tile but the shaman's.
    game:play("decline")
    return finish_position_turn(game, turn)
  end
  for _, member in ipairs(game.board:pieces("member")) do
    local tile = member.zone.tile
    if member.owner == game.player and tile.x == turn.recall[1] and tile.y == turn.recall[2] then
      return game:play("recall", member) or finish_position_turn(game, turn)
    end
  end
  return "the player has no member there to recall"
end)
