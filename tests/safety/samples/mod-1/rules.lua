wrap("river_worth", function(river_worth, river) return river_worth(river) + #river:tiles() end)
replace("deer_eaten", function() return 0 end)
