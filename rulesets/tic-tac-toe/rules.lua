-- The cells are numbered from 1 to 9, row by row.
local LINES = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }
local MARKS = { "cross", "nought" }

---@type fun(game: Game)
function rules.setup(game) game:go("mark") end

phases.mark = {
  prompt = "Put your mark on a free square.",
  actions = {
    mark = {
      told = "{player} marked {target}",
      targets = function(game) return game.board:free_cells() end,
      effect = function(game, player, cell)
        local mark, cells = game:create(MARKS[player.number], cell).kind, game.board.cells
        for _, line in ipairs(LINES) do
          local a, b, c = cells[line[1]].card, cells[line[2]].card, cells[line[3]].card
          if a and b and c and a.kind == mark and b.kind == mark and c.kind == mark then
            game:award(player, "lines", 1, { a, b, c }, "Three in a row")
            return game:finish()
          end
        end
        game:next_turn("mark")
      end,
    },
  },
  -- With no free square left, it is a draw.
  otherwise = function(game) game:finish() end,
}
