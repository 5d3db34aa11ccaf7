use crate::orchard::{rule, table, totals};

const PLOT: &str = "aacl a?cb gb.c";

#[test]
fn a_pattern_asks_a_lua_rule_for_what_it_cannot_say() {
    let keys = "each = 'group'; of = 'fruits'; where = { rule = 'is_odd', text = 'its size is odd' }; points = { rule = 'cube' }";
    let lua = "function rules.is_odd(_, _, cards) return #cards % 2 == 1 end
        function rules.cube(_, player, cards) return (#cards) ^ 3 * player.number end";
    let (engine, state) = table(&rule(keys), lua, &[PLOT, "aaa"]).unwrap();
    assert_eq!(totals(&engine, &state), [29, 54]);
    let text = engine.ruleset().patterns().next().unwrap().text;
    assert!(text.contains("if its size is odd"), "{text}");
}

#[test]
fn lua_calls_patterns_and_finds_groups_and_lines() {
    let toml = rule("each = 'group'; of = 'cherry'; points = { count = 'cards', times = 2 }");
    let (engine, state) = table(&toml, "", &[PLOT]).unwrap();
    for (code, expected) in [
        ("scoring.patterns.rule.value(player)", "6"),
        ("scoring.patterns.rule.matches(player)", "{{Cherry, Cherry}, {Cherry}}"),
        ("scoring.patterns.rule.points(player.plot:face_up('apple'))", "6"),
        ("scoring.patterns.rule.text()", "Each group of cherries scores 2 points for each card."),
        ("#scoring.groups(player.plot)", "7"),
        ("#scoring.groups(player.plot, 'fruits', 'mixed')", "2"),
        ("scoring.lines(player.plot, { 'lime', 'bee' })", "{{Lime, Bee}}"),
    ] {
        let code = code.replace("player", "game.players[1]");
        assert_eq!(engine.inspect(&state, &code).unwrap(), expected, "{code}");
    }
    let problem = engine.inspect(&state, "scoring.patterns.rlue").unwrap_err();
    assert_eq!(problem.help(), Some("did you mean \"rule\"?"));
}

#[test]
fn patterns_score_once_beside_a_rule_of_luas() {
    let toml = rule("each = 'apple'");
    let own = "function rules.score(game) game:award(game.players[1], 'rule', 10) end";
    let wrapped = "rules.score = scoring.award
        wrap('score', function(score, game) score(game) score(game) end)";
    for (lua, expected) in [(own, 13), (wrapped, 6), ("rules.score = scoring.award", 3)] {
        let (engine, state) = table(&toml, lua, &[PLOT]).unwrap();
        assert_eq!(totals(&engine, &state), [expected], "{lua}");
    }
    let (engine, state) =
        table(&toml, "function rules.score(game) scoring.award(game) end", &[PLOT]).unwrap();
    assert!(engine.standings(&state).unwrap_err().message().contains("would score twice"));
}

#[test]
fn a_rule_that_is_only_called_waits_for_lua() {
    let toml = rule("each = 'apple'; when = 'called'");
    let calling =
        "function rules.score(game) scoring.patterns.rule.award(game, game.players[1]) end";
    for (lua, expected) in [("", 0), (calling, 3)] {
        let (engine, state) = table(&toml, lua, &[PLOT]).unwrap();
        assert_eq!(totals(&engine, &state), [expected]);
    }
}

#[test]
fn a_pattern_and_a_rule_that_call_each_other_stop_with_an_error() {
    let lua = "function rules.again(_, player) return scoring.patterns.rule.value(player) end";
    let (engine, state) = table(&rule("rule = 'again'"), lua, &[PLOT]).unwrap();
    let message = engine.standings(&state).unwrap_err().summary();
    assert!(message.contains("stack overflow"), "{message}");
}
