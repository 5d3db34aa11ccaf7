use crate::support::{Desk, repository};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository("docs").join(name)).unwrap().replace("\r\n", "\n")
}

/// Each box of a page: the paragraph before it, its language and its contents.
fn boxes(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<_> = page.split("```").collect();
    let read = |pair: &[_; 2]| {
        let [before, code]: [&str; 2] = *pair;
        let (language, contents) = code.split_once('\n').unwrap();
        (before.trim().lines().last().unwrap_or(""), language, contents)
    };
    parts.as_chunks().0.iter().map(read).collect()
}

#[test]
fn the_tutorial_works_from_top_to_bottom() {
    let (desk, page) = (Desk::new(), page("tutorial.md"));
    for (before, language, contents) in boxes(&page) {
        if language != "sh" {
            desk.write(before.strip_prefix('`').unwrap().trim_end_matches('`'), contents);
            continue;
        }
        for line in contents.lines() {
            let command = line.strip_prefix("tilewright ").unwrap();
            let run = desk.run(command.trim_end_matches("# fails"));
            assert_eq!(run.status, Some(line.ends_with("# fails").into()), "{line}: {run:?}");
            assert!(!run.stderr.contains("warning"), "{line}: {run:?}");
        }
    }
    assert!(desk.read("dive.svg").contains("<svg"));
}

#[test]
fn the_position_on_each_games_page_is_scored() {
    for (game, total) in [("aetherya", 2 - 3 + 2), ("hunters-gatherers", 0)] {
        let (desk, page) = (Desk::new(), page(&format!("{game}.md")));
        desk.write("position.json", boxes(&page)[0].2);
        assert_eq!(desk.json(&format!("score {game} position.json"))["scores"][0]["total"], total);
    }
}

#[test]
fn a_game_written_from_the_docs_alone_passes_its_scenarios_and_a_check() {
    let desk = Desk::new();
    tilewright::ruleset::Source::at(&repository("tests/safety/samples/ruleset-1"))
        .copy_to(&desk.path("game"))
        .unwrap();
    assert_eq!(desk.json("test game")["passed"], 1);
    let report = desk.json("check game --games 1");
    assert_eq!((&report["finished"], &report["warnings"]), (&5.into(), &serde_json::json!([])));
}

#[test]
fn the_manual_holds_every_page_and_each_of_its_links_leads_somewhere() {
    let desk = Desk::new();
    let manual = desk.read(desk.json("manual")["file"].as_str().unwrap());
    let pages = std::fs::read_dir(repository("docs")).unwrap().map(|it| it.unwrap().file_name());
    let pages = pages.filter_map(|it| Some(it.to_str()?.strip_suffix(".md")?.to_owned()));
    let links = manual.split("href=\"#").skip(1).map(|it| it.split('"').next().unwrap().to_owned());
    let lost = pages.chain(links).filter(|id| !manual.contains(&format!("id=\"{id}\"")));
    assert_eq!(Vec::from_iter(lost), [""; 0]);
    assert!(!manual.contains("<img") && !manual.contains(".md\""));
}
