-- Advanced: gems, and the three tiles that are used at once or lost.

---@type fun(player: Player): integer
function rules.gems(player)
  local gems = player.vars.loose_gems
  for _, tile in ipairs(player.kept:cards()) do
    gems = gems + tile.gems
  end
  return gems
end

-- Loose gems are paid first. Then gem tiles are broken, the oldest first, and the change is loose.
---@type fun(game: Game, buyer: Player, seller: Player, price: integer)
function rules.pay(game, buyer, seller, price)
  for _, tile in ipairs(buyer.kept:cards()) do
    if tile.gems > 0 and buyer.vars.loose_gems < price then
      buyer.vars.loose_gems = buyer.vars.loose_gems + tile.gems
      tile:move(game.spent)
    end
  end
  buyer.vars.loose_gems = buyer.vars.loose_gems - price
  seller.vars.loose_gems = seller.vars.loose_gems + price
end

---@type fun(game: Game, player: Player): Card[]
local function tiles_of_others(game, player)
  local tiles = {}
  for _, other in ipairs(game.players) do
    for _, tile in ipairs(other ~= player and other.kept:cards() or {}) do
      table.insert(tiles, tile)
    end
  end
  return tiles
end

-- A phase in which a player picks another's tile or declines. It is skipped if `can_use` says no.
---@type fun(prompt: string, label: string, told: string, can_use: (fun(player: Player): boolean), effect: Effect): Phase
local function dealing(prompt, label, told, can_use, effect)
  ---@type fun(game: Game, player: Player): Card[]
  local function choices(game, player) return can_use(player) and tiles_of_others(game, player) or {} end
  return {
    prompt = prompt,
    actions = {
      choose = { label = label, told = told, targets = choices, effect = effect },
      decline = {
        told = "{player} declined",
        forbid = function(game, player) return #choices(game, player) == 0 and "there is nothing to decline" end,
        effect = function() end,
      },
    },
  }
end

phases.thief = dealing(
  "The thief takes a tile from another player.",
  "Steal",
  "{player} stole {target}",
  function() return true end,
  function(_, player, tile) tile:move(player.kept) end
)

phases.merchant = dealing(
  "The merchant buys a tile from another player.",
  "Buy",
  "{player} bought {target}",
  function(player) return rules.gems(player) >= settings.gems.price end,
  function(game, player, tile)
    rules.pay(game, player, tile.owner, settings.gems.price)
    tile:move(player.kept)
  end
)

phases.trader = dealing(
  "The trader swaps tiles. Choose the one that you want.",
  "Ask for",
  "{player} asked for {target}",
  function(player) return player.kept.count > 0 end,
  function(game, _, tile)
    game.vars.wanted = tile
    game:interrupt("trade")
  end
)

phases.trade = {
  prompt = "Choose the tile that you give for it.",
  actions = {
    give = {
      told = "{player} traded {target} for {previous}",
      targets = function(_, player) return player.kept:cards() end,
      effect = function(game, player, tile)
        tile:move(game.vars.wanted.owner.kept)
        game.vars.wanted:move(player.kept)
      end,
    },
  },
}
