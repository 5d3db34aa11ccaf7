-- This runs after the game's own rules. Delete the file if your mod changes only numbers and cards.

-- `wrap` adds to a rule: it hands you the old rule, and then that rule's arguments.
wrap("setup", function(setup, game)
  setup(game)
  local last = game.players[#game.players]
  game:award(last, "HEAD_START", settings.HEAD_START, last, "{} plays last")
end)
