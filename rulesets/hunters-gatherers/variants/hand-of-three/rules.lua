-- Land tiles go into the hands. The game goes on for as long as anybody holds one.
wrap("draw_tile", function(draw_tile, game, pile)
  if pile ~= game.land then
    return draw_tile(game, pile)
  end
  local held = 0
  for _, player in ipairs(game.players) do
    for _ = player.hand.count + 1, settings.hand.size do
      pile:draw(player.hand)
    end
    held = held + player.hand.count
  end
  return held > 0
end)

phases.lay.enter = function(game)
  if game.drawn.count == 0 then
    game:go("choose")
  end
end

phases.choose = {
  prompt = "Choose a tile of your hand to lay.",
  actions = {
    choose = {
      told = "",
      targets = function(_, player) return player.hand:cards() end,
      forbid = function(game, _, tile) return not game.board:fits(tile) and "this tile fits nowhere" end,
      effect = function(game, _, tile)
        tile:move(game.drawn)
        game:go("lay")
      end,
    },
  },
  otherwise = function(game, player)
    for _, tile in ipairs(player.hand:cards()) do
      tile:move(game.aside)
    end
    if rules.draw_tile(game, game.land) then
      game:next_turn("lay")
    else
      game:finish()
    end
  end,
}
