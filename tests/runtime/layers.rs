//! Variants as layers over a ruleset.

use crate::support::Desk;

const KINGDOM: &str = r#"{"players": [{"kingdom": [
    ["elf", "goblin", "?", "?"], ["mountain", "?", "?", "?"], ["?", "?", "?", "?"], ["?", "?", "?", "?"]]}]}"#;

fn desk_with(mods: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("kingdom.json", KINGDOM);
    for (name, text) in mods {
        desk.write(name, format!("extends = 'aetherya'\n{text}"));
    }
    desk
}

fn total(desk: &Desk, flags: &str) -> i64 {
    desk.json(&format!("score aetherya kingdom.json {flags}"))["scores"][0]["total"]
        .as_i64()
        .unwrap()
}

#[test]
fn a_house_rule_is_a_few_lines_and_set_comes_on_top() {
    let desk = desk_with(&[(
        "feuds.toml",
        "settings.scoring.conflict = -4\ncards.elf.likes.mountain = 1",
    )]);
    assert_eq!(total(&desk, ""), -2);
    assert_eq!(total(&desk, "--variant feuds.toml"), -3);
    assert_eq!(total(&desk, "--variant feuds.toml --set scoring.conflict=0"), 1);
}

#[test]
fn a_mod_in_the_users_folder_is_found_by_name() {
    let desk = desk_with(&[("home/mods/feuds.toml", "settings.scoring.conflict = -4")]);
    assert_eq!(total(&desk, "--variant feuds"), -4);
    assert!(desk.refusal("check aetherya --variant fueds").contains("did you mean \"feuds\"?"));
}

#[test]
fn the_later_of_two_mods_wins_and_that_is_reported() {
    let desk = desk_with(&[
        ("a.toml", "settings.scoring.conflict = -4"),
        ("b.toml", "settings.scoring.conflict = -5"),
    ]);
    assert_eq!(total(&desk, "--variant b.toml --variant a.toml"), -4);
    let run = desk.run("score aetherya kingdom.json --variant a.toml --variant b.toml");
    assert!(
        run.stderr.contains("\"a\" and \"b\" both set settings.scoring.conflict")
            && run.stderr.contains("b.toml:2")
    );
}

#[test]
fn wraps_stack_in_order_and_a_requirement_goes_first() {
    let wrap = |points| {
        format!(
            "lua = '''wrap('score', function(score, game) score(game) game:award(game.player, 'legends', {points}) end)'''"
        )
    };
    let doubling = format!("requires = ['bonus']\n{}", wrap("game:points(game.player)"));
    let desk = desk_with(&[("bonus.toml", &wrap("10")), ("double.toml", &doubling)]);
    assert_eq!(total(&desk, "--variant double.toml --variant bonus.toml"), 16);
    assert!(
        desk.refusal("check aetherya --variant double.toml")
            .contains("requires the variant \"bonus\"")
    );
}

#[test]
fn mistakes_in_a_mod_are_at_its_own_line() {
    for (text, line, part) in [
        ("cards.elff.count = 3", 2, "did you mean \"elf\"?"),
        ("settings.scoring.conflcit = 1", 2, "did you mean \"conflict\"?"),
        ("settings.scoring.conflict = 99", 2, "outside the range"),
        ("setings.scoring.conflict = 1", 2, "did you mean \"settings\"?"),
        ("remove = ['cards.dargon']", 2, "did you mean \"cards.dragon\"?"),
        ("[add.cards.elf]", 2, "exists already"),
        ("conflicts = ['other']", 2, "conflicts with the variant \"other\""),
        ("lua = '''\n\nwrap('scoer', print)'''", 4, "did you mean \"score\"?"),
        ("lua = '''\nfunction rules.score() end'''", 3, "replace(\"score\""),
    ] {
        let desk = desk_with(&[("house.toml", text), ("other.toml", "")]);
        let message = desk.refusal("play aetherya --variant house.toml --variant other.toml");
        assert!(
            message.contains(part) && message.contains(&format!("house.toml:{line}:")),
            "{message}"
        );
    }
}

#[test]
fn a_mod_for_another_game_is_refused() {
    let desk = desk_with(&[("house.toml", "")]);
    assert!(
        desk.refusal("play tic-tac-toe --variant house.toml")
            .contains("is a variant of \"aetherya\"")
    );
}
