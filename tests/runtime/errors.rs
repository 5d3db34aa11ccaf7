//! A mistake gets its file, its line, its cause and a likely fix.

use crate::support::Desk;

/// Makes each mistake in a fresh copy, and expects both texts at the line of the mistake.
fn assert_explained(ruleset: &str, mistakes: &[(&str, &str, &str, &str, &str)]) {
    for (file, old, new, cause, fix) in mistakes {
        let desk = Desk::new();
        desk.copy(ruleset, "game");
        let line = desk.edit(&format!("game/{file}"), old, new);
        let message = desk.refusal("play game");
        for part in [&format!("game/{file}:{line}:"), *cause, *fix] {
            assert!(message.contains(part), "{new}: no {part:?} in\n{message}");
        }
    }
}

#[test]
fn mistakes_in_toml() {
    assert_explained(
        "aetherya",
        &[
            (
                "cards.toml",
                "{ forest = 2,",
                "{ forrest = 2,",
                "\"forrest\"",
                "did you mean \"forest\"?",
            ),
            (
                "cards.toml",
                "likes = { swamp",
                "lieks = { swamp",
                "no key \"lieks\"",
                "did you mean \"likes\"?",
            ),
            (
                "cards.toml",
                "tames = true",
                "wings = true",
                "no key \"wings\"",
                "declare [fields.wings]",
            ),
            (
                "cards.toml",
                "pile = \"deck\"",
                "pile = \"dek\"",
                "no pile \"dek\"",
                "did you mean \"deck\"?",
            ),
            (
                "cards.toml",
                "\"deck.copies\"",
                "\"deck.copys\"",
                "no setting",
                "did you mean \"deck.copies\"?",
            ),
            (
                "cards.toml",
                "locked = true",
                "locked = \"true\"",
                "true or false",
                "leave out the quotes",
            ),
            ("cards.toml", "\"#e39a5b\"", "\"orange\"", "colour", "#"),
            (
                "cards.toml",
                "±{measures.dragon-worth}",
                "±{dragon.values}",
                "no field or setting",
                "\"dragons.values\"",
            ),
            (
                "ruleset.toml",
                "default = -2",
                "default = -20",
                "outside the range -10 to 5",
                "widen the range",
            ),
            ("ruleset.toml", "default = -2", "default = −2", "error", "minus sign"),
            (
                "ruleset.toml",
                "name = \"Aetherya\"",
                "name = “Aetherya”",
                "error",
                "straight quotes",
            ),
            (
                "ruleset.toml",
                "max_actions",
                "max_action",
                "no key",
                "did you mean \"max_actions\"?",
            ),
            (
                "ruleset.toml",
                "face = \"down\"",
                "face = \"dwon\"",
                "no choice",
                "did you mean \"down\"?",
            ),
            (
                "ruleset.toml",
                "players = [2, 4]",
                "players = [4, 2]",
                "not a range",
                "the fewest, then the most",
            ),
            (
                "ruleset.toml",
                "\"cards.toml\"",
                "\"card.toml\"",
                "no file",
                "did you mean \"cards.toml\"?",
            ),
            ("ruleset.toml", "format = 1", "format = 99", "newer format", "update Tilewright"),
            (
                "ruleset.toml",
                "[piles.discard]",
                "[piles.players]",
                "has a meaning already",
                "another id",
            ),
        ],
    );
}

#[test]
fn mistakes_in_tiles() {
    assert_explained(
        "hunters-gatherers",
        &[
            (
                "tiles.toml",
                "ports = \"W1\"",
                "ports = \"W1 N2\"",
                "port N2 is claimed twice",
                "one zone",
            ),
            (
                "tiles.toml",
                "zones = [\n  { terrain = \"meadow\", ports = \"N W3\"",
                "zones = [{ terrain = \"meadow\", ports = \"N\"",
                "no zone of this tile has W3",
                "add them",
            ),
            ("tiles.toml", "ports = \"W1\"", "ports = \"W4\"", "no port \"W4\"", "clockwise"),
            (
                "tiles.toml",
                "terrain = \"forest\"",
                "terrain = \"forst\"",
                "no terrain",
                "did you mean \"forest\"?",
            ),
            ("tiles.toml", "gold = 1", "glod = 1", "no mark", "did you mean \"gold\"?"),
            (
                "tiles.toml",
                "joins = \"lake\"",
                "joins = \"lkae\"",
                "no zone",
                "did you mean \"lake\"?",
            ),
        ],
    );
}

#[test]
fn mistakes_in_lua() {
    assert_explained(
        "aetherya",
        &[
            (
                "rules.lua",
                "game:go(\"arrange\")",
                "game:go(\"arange\")",
                "no phase",
                "did you mean \"arrange\"?",
            ),
            (
                "rules.lua",
                "game:go(\"arrange\")",
                "game.go(\"arrange\")",
                "needs a colon",
                "write game:go(",
            ),
            (
                "rules.lua",
                "game:finish()",
                "game:finnish()",
                "no game field or function",
                "did you mean \"finish\"?",
            ),
            (
                "rules.lua",
                "game.deck:draw(cell)",
                "game.deck:draw(3)",
                "argument 1 of draw",
                "a pile, cell",
            ),
            (
                "rules.lua",
                "legend:move(player.legends)",
                "legend:move(game.legends)",
                "\"legends\"",
                "write player.legends",
            ),
            (
                "rules.lua",
                "      rules.end_game(game)",
                "      rules.endgame(game)",
                "no rule",
                "did you mean \"end_game\"?",
            ),
            (
                "rules.lua",
                "ipairs(game.players)",
                "ipiars(game.players)",
                "no name",
                "did you mean \"ipairs\"?",
            ),
            (
                "rules.lua",
                "  otherwise = function",
                "  otherwize = function",
                "no key",
                "did you mean \"otherwise\"?",
            ),
            (
                "rules.lua",
                "require(\"scoring\")",
                "require(\"scorng\")",
                "no file",
                "did you mean \"scoring.lua\"?",
            ),
            ("rules.lua", "game:go(\"arrange\")", "game:go(“arrange”)", "error", "straight quotes"),
            (
                "rules.lua",
                "settings.legends.on_offer",
                "settings.legends.on_ofer",
                "no setting",
                "did you mean \"on_offer\"?",
            ),
            (
                "rules.lua",
                "card.locked then",
                "card.lockd then",
                "no card field",
                "did you mean \"locked\"?",
            ),
            (
                "rules.lua",
                "cards(card.kind)",
                "cards(\"dargon\")",
                "no card, tile",
                "did you mean \"dragon\"?",
            ),
            (
                "rules.lua",
                "game:finish()",
                "game:award(game.player, \"legend\", 1)",
                "no category",
                "did you mean \"legends\"?",
            ),
            (
                "rules.lua",
                "game:finish()",
                "game:award(game.player, \"legends\", 2.5)",
                "a whole number",
                ".5",
            ),
            (
                "rules.lua",
                "math.floor(",
                "math.flor(",
                "no math function",
                "did you mean \"floor\"?",
            ),
            (
                "scoring.lua",
                "patterns.dragons",
                "patterns.dragon",
                "no pattern",
                "did you mean \"dragons\"?",
            ),
        ],
    );
}

#[test]
fn a_dead_end_names_its_phase() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "game");
    desk.edit("game/rules.lua", "game.board:free_cells()", "{}");
    desk.edit("game/rules.lua", "otherwise = function(game) game:finish() end,", "");
    assert!(
        desk.refusal("play game").contains("dead end: player 1 has no legal action in \"mark\"")
    );
}

#[test]
fn mistakes_in_settings_on_the_command_line() {
    let desk = Desk::new();
    for (setting, part) in [
        ("scoring.conflcit=-3", "did you mean \"scoring.conflict\"?"),
        ("conflict=-3", "did you mean \"scoring.conflict\"?"),
        ("scoring.conflict=-300", "outside the range"),
        ("scoring.conflict=many", "not a number"),
        ("scoring.conflict=-2.5", "not a whole number"),
    ] {
        let message = desk.refusal(&format!("play aetherya --set {setting}"));
        assert!(message.contains(part), "{message}");
    }
}
