-- Solo: what a position may say about its age. It plays no part in a game.

wrap("position_shape", function(position_shape)
  local shape = position_shape()
  shape["age?"], shape["row?"], shape["phase?"] = "whole", { "text" }, "text"
  return shape
end)

-- Earlier ages count as passed. The row holds the legends that are still to be taken.
wrap("read_position", function(read_position, game, position)
  local age = position.age or 1
  if age < 1 or age > #settings.solo.rows then
    return ("an age is from 1 to %d"):format(#settings.solo.rows)
  end
  game.vars.age, game.vars.passed = age, age - 1
  local reason = rules.read_legends(game, position.row, game.offer)
  if reason then
    return reason
  end
  if position.phase then
    game:go(position.phase)
  end
  return read_position(game, position)
end)

wrap("facts", function(facts, game)
  local all = facts(game)
  all.age, all.ages_passed, all.target = game.vars.age, game.vars.passed, rules.target(game)
  return all
end)
