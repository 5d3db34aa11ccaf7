wrap("lay_tile", function(lay_tile, game, player, placement)
  lay_tile(game, player, placement)
  local totem = game.board.last
  if totem.kind ~= "totem" then
    return
  end
  for x = totem.x - 1, totem.x + 1 do
    for y = totem.y - 1, totem.y + 1 do
      local tile = game.board:tile(x, y)
      if tile and tile ~= totem then
        game:award(player, "totem", settings.scoring.totem, { totem, tile }, "A tile beside the totem")
      end
    end
  end
end)
