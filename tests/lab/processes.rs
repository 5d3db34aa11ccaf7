//! The lab among other programs: Ctrl-C, and the recipes that share a study out.

use std::process::Stdio;
use std::time::Duration;

use crate::support::{Desk, Run, repository};

const STUDY: &str = "compare aetherya --bots random --with scoring.conflict=-3 --games 30";

#[test]
fn ctrl_c_gives_the_results_so_far() {
    let desk = Desk::new();
    let mut command = desk.command(
        "simulate tic-tac-toe --bots random --games 1000000000 --json --csv out/games.csv",
    );
    let study = command.stdout(Stdio::piped()).spawn().unwrap();
    let drafts = || desk.path("out").read_dir().into_iter().flatten().flatten();
    while !drafts().any(|draft| draft.metadata().unwrap().len() > 0) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(
        desk.shell().args(["-c", &format!("kill -INT {}", study.id())]).status().unwrap().success()
    );
    let report: serde_json::Value =
        serde_json::from_slice(&study.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["summary"].to_string().contains("the results so far"));
    assert_eq!(report["games"], desk.read("out/games.csv").lines().count() - 1);
}

fn recipe(desk: &Desk, name: &str) -> std::process::Command {
    let mut shell = desk.shell();
    shell.arg(repository("docs/recipes").join(name)).arg("3").args(STUDY.split(' '));
    shell
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_gives_the_bytes_of_one_run() {
    let desk = Desk::new();
    let run = Run::of(&mut recipe(&desk, "parallel.sh"));
    assert_eq!(run.stdout, desk.run(&format!("{STUDY} --json")).stdout, "{run:?}");
}

/// Each task is run with the variable that Slurm would give it.
#[test]
fn the_tasks_of_the_slurm_recipe_merge_to_the_bytes_of_one_run() {
    let desk = Desk::new();
    for task in ["1", "2", "3"] {
        assert_eq!(
            Run::of(recipe(&desk, "slurm.sh").env("SLURM_ARRAY_TASK_ID", task)).status,
            Some(0)
        );
    }
    let merged = desk.json("merge shards/1.json shards/2.json shards/3.json");
    assert_eq!(merged, desk.json(STUDY));
}
