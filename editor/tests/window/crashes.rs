use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use tilewright::game::{Game, Player, Save};
use tilewright_editor::model::{Command, Editor, Home, RulesCommand, Seating};

const HOME: &str = "TILEWRIGHT_TEST_VICTIM";

/// Has bots play, and keeps a setting after every move, until it is killed.
fn work_until_killed(home: PathBuf) {
    let mut editor = Editor::new(Home::new(&home), || ()).with_pace(Duration::ZERO);
    editor.apply(Command::Open(home.join("rules")));
    (0..2).for_each(|seat| editor.apply(Seating::Seat(seat, Player::bot("Bot", "random"))));
    editor.apply(Seating::Start);
    editor.apply(tilewright_editor::model::Lab::CompareOnSave(false));
    for value in [3, 4].repeat(1_000) {
        let session =
            |editor: &Editor| editor.session().map(|it| (it.is_thinking(), it.game().length()));
        let before = session(&editor);
        while session(&editor) == before && before.unwrap().0 {
            editor.poll();
        }
        editor.apply(RulesCommand::Set("scoring.forest".into(), value.into()));
        editor.apply(RulesCommand::Keep("scoring.forest".into()));
    }
}

#[test]
fn an_editor_that_is_killed_at_any_moment_leaves_the_game_and_the_rules_whole() {
    if let Some(home) = std::env::var_os(HOME) {
        return work_until_killed(home.into());
    }
    for kill in 0..8 {
        let home = tempfile::tempdir().unwrap();
        let rules = tilewright::ruleset::Source::Bundled("hunters-gatherers".into());
        rules.copy_to(&home.path().join("rules")).unwrap();
        let file = || std::fs::read_to_string(home.path().join("rules/ruleset.toml")).unwrap();
        let (before, autosave) = (file(), home.path().join("recent/hunters-gatherers.json"));

        let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
        this_test.arg("an_editor_that_is_killed").env(HOME, home.path()).stdout(Stdio::null());
        let mut editor = this_test.spawn().unwrap();
        while !autosave.exists() && editor.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_millis(kill * 37));
        editor.kill().unwrap();
        editor.wait().unwrap();

        assert!(Game::open(&Save::read(&autosave).unwrap()).unwrap().length() > 0);
        let differing = before.lines().zip(file().lines()).filter(|(a, b)| a != b).count();
        assert!(file().len() == before.len() && differing <= 1);
    }
}
