-- Gatherers go home from a completed forest, so any forest that is still claimed is unfinished.
wrap("score", function(score, game)
  score(game)
  for _, forest in ipairs(game.board:claimed_regions("forest")) do
    for _, player in ipairs(rules.owners(forest)) do
      game:award(player, "wild-woods", rules.size(forest) * settings.scoring.wild_woods, forest, "Unfinished forest")
    end
  end
end)
