-- Advanced: a tile lies on each face-down card, and is kept or discarded unseen.
require("position")

rules.gems = scoring.patterns.gems.value

-- Gem tiles are broken into loose gems, the oldest first, until those cover the merchant's price.
---@type fun(game: Game, player: Player)
function rules.make_change(game, player)
  for _, tile in ipairs(player.kept:cards()) do
    if tile.gems > 0 and player.vars.loose_gems < settings.gems.price then
      player.vars.loose_gems = player.vars.loose_gems + tile.gems
      tile:move(game.spent)
    end
  end
end

-- Where a game has several kingdoms in a row, each starts without gems.
local draw_first_cards = phases.arrange.enter
function phases.arrange.enter(game, player)
  player.vars.loose_gems = 0
  if draw_first_cards then
    draw_first_cards(game, player)
  end
end

wrap("deal", function(deal, game, player)
  deal(game, player)
  player.vars.loose_gems = 0
  for _, card in ipairs(player.kingdom:face_down()) do
    game.tile_bag:draw(player.tiles.cells[card.cell.index])
  end
end)

wrap("reveal", function(reveal, game, player, card)
  local cell = player.tiles.cells[card.cell.index]
  reveal(game, player, card)
  if cell.card then
    game.vars.uncovered = cell
    game:interrupt("tile")
  end
end)

-- Tiles that are still face down at the end are discarded.
wrap("end_game", function(end_game, game)
  for _, player in ipairs(game.players) do
    for _, tile in ipairs(player.tiles:cards()) do
      tile:move(game.tile_box)
    end
  end
  end_game(game)
end)

phases.tile = {
  prompt = "Turn the tile up and keep it, or discard it unseen.",
  actions = {
    keep = {
      label = "Keep the tile",
      told = "{player} kept the tile: {moved}",
      effect = function(game, player)
        local tile = game.vars.uncovered.card
        tile:reveal()
        tile:move(tile.at_once and game.spent or player.kept)
        if tile.at_once and rawget(phases, tile.kind) then
          game:interrupt(tile.kind)
        end
      end,
    },
    discard = {
      label = "Discard the tile",
      told = "{player} discarded the tile unseen",
      effect = function(game) game.vars.uncovered.card:move(game.tile_box) end,
    },
  },
}

-- The legends on offer that a player could take by spending an aid, and whether one needs none.
---@type fun(game: Game, player: Player): Card[], boolean
function rules.within_aid(game, player)
  local legends, any_met = {}, false
  for _, legend in ipairs(player.kept:find("legend-aid") and game.offer:cards() or {}) do
    local lacking = rules.cards_lacking(player, legend)
    any_met = any_met or lacking == 0
    if lacking > 0 and lacking <= settings.legends.aid then
      table.insert(legends, legend)
    end
  end
  return legends, any_met
end

phases.legend.actions.aid = {
  label = "Spend a legend aid on",
  told = "{player} spent a legend aid on {target}",
  targets = function(game, player) return (rules.within_aid(game, player)) end,
  effect = function(game, player, legend)
    player.kept:find("legend-aid"):move(game.spent)
    rules.take_legend(game, player, legend)
  end,
}

-- An aid need not be spent, but a legend that is met must still be taken.
phases.legend.actions.save_aid = {
  label = "Save the legend aid",
  told = "{player} saved the legend aid",
  forbid = function(game, player)
    local legends, any_met = rules.within_aid(game, player)
    return (any_met or #legends == 0) and "there is no aid to save"
  end,
  effect = function(game, player) phases.legend.otherwise(game, player) end,
}

-- Loose gems lie on no tile, so they are counted under the player's name.
wrap("status", function(status, game, player)
  local earlier, loose = status(game, player), player.vars.loose_gems
  local gems = "💎 " .. rules.gems(player) .. (loose > 0 and " (" .. loose .. " loose)" or "")
  return earlier and earlier .. " · " .. gems or gems
end)

-- Each charm tames one more dragon. The limit on tamed dragons is applied afterwards.
wrap("tamed_dragons", function(tamed_dragons, player)
  local tamed, charms = tamed_dragons(player), #player.kept:cards("dragon-charm")
  for _, dragon in ipairs(charms > 0 and player.kingdom:face_up("dragon") or {}) do
    if charms > 0 and not table.find(tamed, dragon) then
      table.insert(tamed, dragon)
      charms = charms - 1
    end
  end
  return tamed
end)

wrap("score_kingdom", function(score_kingdom, game, player)
  score_kingdom(game, player)
  local truces, gems = player.kept:cards("truce"), rules.gems(player)
  for index, foes in ipairs(#truces > 0 and rules.conflicts(player) or {}) do
    if truces[index] then
      game:award(player, "conflicts", -settings.scoring.conflict, foes, "Truce between {} and {}")
    end
  end
  game:award(player, "gems", gems % settings.gems.wrap_at, player.kept, "{} gems", gems)
end)
