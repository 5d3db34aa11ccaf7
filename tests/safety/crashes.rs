//! Whenever a program dies or the disk fills, each file is as it was before or as it should be.

use std::process::Stdio;
use std::time::Instant;

use crate::support::Desk;

const FILES: [&str; 2] = ["game/cards.toml", "game/legends.toml"];

/// A copy of a game, and a sheet that changes two of its files.
fn before_an_import() -> (Desk, [String; 2]) {
    let desk = Desk::new();
    desk.copy("aetherya", "game");
    desk.write("cards.csv", "id,name\nelf,Fay\ntwo-elves,Twins\n");
    let before = FILES.map(|file| desk.read(file));
    (desk, before)
}

#[test]
fn an_import_that_is_killed_at_any_moment_leaves_every_file_whole() {
    const KILLS: u32 = 40;
    let (desk, before) = before_an_import();
    let start = Instant::now();
    desk.json("import game cards.csv");
    let (whole_run, after) = (start.elapsed(), FILES.map(|file| desk.read(file)));
    assert!(before.iter().zip(&after).all(|(before, after)| before != after));
    for kill in 0..KILLS {
        FILES.iter().zip(&before).for_each(|(file, text)| _ = desk.write(file, text));
        let mut import =
            desk.command("import game cards.csv").stdout(Stdio::null()).spawn().unwrap();
        // The files are written towards the end.
        std::thread::sleep(whole_run / 2 + whole_run * kill / KILLS);
        import.kill().unwrap();
        import.wait().unwrap();
        for (index, file) in FILES.iter().enumerate() {
            assert!([&before[index], &after[index]].contains(&&desk.read(file)), "{file}");
        }
        desk.json("export game --out all.csv");
        let files = FILES.map(|file| desk.read(file));
        assert!(files == before || files == after, "half of the import was made");
    }
    desk.json("import game cards.csv");
    assert_eq!(FILES.map(|file| desk.read(file)), after);
}

#[test]
fn an_edit_that_was_cut_short_is_finished_inside_its_folder_only() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use sha2::Digest;
    let (desk, before) = before_an_import();
    let after = before.clone().map(|text| text.replace("dwarf", "gnome"));
    let entry = |file: &str, before: Option<&str>, after: &str| {
        let before = before.map(|text| BASE64_STANDARD.encode(sha2::Sha256::digest(text)));
        serde_json::json!({ "file": file, "before": before, "after": BASE64_STANDARD.encode(after) })
    };
    let journal = serde_json::json!([
        entry("cards.toml", Some(&before[0]), &after[0]),
        entry("legends.toml", Some(&before[1]), &after[1]),
        entry("ruleset.toml", Some("as it was before somebody edited it"), ""),
        entry("../outside.txt", None, "text"),
        entry(desk.path("outside.txt").to_str().unwrap(), None, "text"),
    ]);
    desk.write("game/.unfinished-edit", journal.to_string());
    desk.write(FILES[0], &after[0]);
    desk.json("export game --out all.csv");
    assert_eq!(FILES.map(|file| desk.read(file)), after);
    assert!(!desk.path("outside.txt").exists() && !desk.path("game/.unfinished-edit").exists());
}

/// Writes fail after so many blocks of 512 bytes, as they do on a disk that fills up.
fn room_for(blocks: usize) -> String {
    format!("trap '' XFSZ; ulimit -f {blocks}")
}

#[test]
fn an_import_that_runs_out_of_room_changes_nothing() {
    let (desk, mut before) = before_an_import();
    before[1] += &"# A long note.\n".repeat(1_000);
    desk.write(FILES[1], &before[1]);
    for blocks in [0, 10] {
        let run = desk.run_after(&room_for(blocks), "import game cards.csv");
        assert!(run.status == Some(1) && run.stderr.contains("no file was changed"), "{run:?}");
        assert_eq!(FILES.map(|file| desk.read(file)), before);
    }
}

#[test]
fn no_command_that_runs_out_of_room_harms_the_file_that_was_there() {
    let desk = Desk::new();
    desk.json("play aetherya --save game.json");
    for (command, file) in [
        ("play aetherya --save", "old.json"),
        ("render game.json --out", "old.svg"),
        ("export aetherya --out", "old.xlsx"),
        ("print aetherya --out", "old.pdf"),
        ("pack aetherya --out", "old.tilewright"),
        ("simulate aetherya --bots random --games 40 --csv", "old.csv"),
        ("simulate aetherya --bots random --games 2 --html", "old.html"),
    ] {
        desk.write(&format!("out/{file}"), "precious");
        let run = desk.run_after(&room_for(1), &format!("{command} out/{file}"));
        assert!(run.status == Some(1) && run.stderr.contains("cannot write"), "{command}: {run:?}");
        assert_eq!(desk.read(&format!("out/{file}")), "precious");
    }
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 7, "a draft was left behind");
}
