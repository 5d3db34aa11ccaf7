use std::io::{Cursor, Write};

use tilewright::pack::unpack;
use tilewright::ruleset::{Recipe, Ruleset};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Desk, repository};

fn pack_with(format: u32, add: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("tilewright-pack.json", SimpleFileOptions::default()).unwrap();
    write!(zip, r#"{{"format":{format},"name":"m"}}"#).unwrap();
    zip.start_file("variant.toml", SimpleFileOptions::default()).unwrap();
    add(&mut zip);
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_pack_holds_the_rules_and_nothing_private() {
    let desk = Desk::new();
    let original = desk.copy("hunters-gatherers", "game").with_variant("edition-2020").unwrap();
    desk.write("game/budget.xlsx", "private");
    desk.json("pack game --out a.tilewright");
    let copy = unpack(&desk.path("a.tilewright"), &desk.path("friend/game")).unwrap();
    let copy = Ruleset::load(&Recipe::new(copy).with_variant("edition-2020").unwrap()).unwrap();
    assert!(copy.is_same_as(&Ruleset::load(&original).unwrap()));
    assert!(!desk.path("friend/game/budget.xlsx").exists());
    assert!(desk.refusal("unpack a.tilewright game").contains("exists already"));
}

#[test]
fn a_pack_of_the_first_format_still_opens() {
    let desk = Desk::new();
    unpack(&repository("tests/studio/format-1.tilewright"), &desk.path("feuds")).unwrap();
    let recipe =
        Recipe::find("aetherya").unwrap().with_variant(desk.path("feuds").to_str().unwrap());
    assert_eq!(
        Ruleset::load(&recipe.unwrap()).unwrap().setting("scoring.conflict").unwrap().value,
        -4
    );
}

#[test]
fn a_bad_pack_is_refused_and_writes_nothing() {
    let desk = Desk::new();
    let options = SimpleFileOptions::default();
    let named = |name: &str| pack_with(1, |zip| zip.start_file(name, options).unwrap());
    let many = pack_with(1, |zip| {
        (0..1000).for_each(|number| zip.start_file(format!("{number}.lua"), options).unwrap());
    });
    for (bytes, message) in [
        (named("../up.lua"), "not a plain name"),
        (named(desk.path("absolute.lua").to_str().unwrap()), "not a plain name"),
        (named("a\\b.lua"), "not a plain name"),
        (named("run.exe"), "not a kind of file"),
        (pack_with(1, |zip| zip.add_symlink("a.lua", "b.lua", options).unwrap()), "is a link"),
        (pack_with(1, |zip| zip.write_all(&vec![0; 9 << 20]).unwrap()), "limit of 8 MB"),
        (many, "limit of 1000 files"),
        (pack_with(2, |_| {}), "newer"),
        (b"PK".to_vec(), "not a whole Tilewright pack"),
    ] {
        let problem = unpack(&desk.write("a.tilewright", bytes), &desk.path("out")).unwrap_err();
        assert!(problem.message().contains(message), "{problem}");
        assert_eq!(desk.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_pack_that_is_opened_again_keeps_its_changes() {
    let desk = Desk::new();
    desk.write("feuds.toml", "extends = \"aetherya\"\n");
    desk.json("pack feuds.toml --out a.tilewright");
    let opened = desk.json("unpack a.tilewright");
    let folder = std::path::Path::new(opened["folder"].as_str().unwrap());
    assert!(
        folder.ends_with("feuds")
            && folder.starts_with(dunce::canonicalize(desk.path("home")).unwrap())
    );
    std::fs::write(folder.join("variant.toml"), "# mine").unwrap();
    assert_eq!(desk.json("unpack a.tilewright"), opened);
    assert_eq!(std::fs::read_to_string(folder.join("variant.toml")).unwrap(), "# mine");
}

#[test]
fn a_pack_is_named_wherever_a_ruleset_or_mod_is() {
    let desk = Desk::new();
    desk.write("feuds.toml", "extends = 'aetherya'\nsettings.scoring.conflict = -6\n");
    desk.json("pack aetherya --out game.tilewright");
    desk.json("pack feuds.toml --out feuds.tilewright");
    let packed = desk.json("play game.tilewright --variant feuds.tilewright --seed 1");
    assert_eq!(packed, desk.json("play aetherya --set scoring.conflict=-6 --seed 1"));
    assert_ne!(packed, desk.json("play aetherya --seed 1"));
}
