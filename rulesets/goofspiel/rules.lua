---@type fun(game: Game)
function rules.setup(game)
  for _, card in ipairs(game.player.hand:cards()) do
    game:create(card.kind, game.prizes)
  end
  game.prizes:shuffle()
  game:go("bid")
end

phases.bid = { prompt = "Bid a card for the prize. Nobody sees it until all have bid.", together = true, actions = {} }
phases.bid.enter = function(game) game.prizes:draw(game.prize) end
phases.bid.otherwise = function(game) game:finish() end
phases.bid.actions.bid = {
  targets = function(_, player) return player.hand:cards() end,
  effect = function(_, player, card) card:move(player.bid) end,
}
phases.bid.after = function(game)
  local order, prize = table.clone(game.players), game.prize.top
  table.sort(order, function(a, b) return a.bid.top.rank > b.bid.top.rank end)
  if order[1].bid.top.rank > order[2].bid.top.rank then
    game:award(order[1], "prizes", prize.rank, prize, "The {} for a bid of {}", prize, order[1].bid.top)
  end
  game:next_turn("bid")
end
