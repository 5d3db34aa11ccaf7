use crate::games::{DICE, write};
use crate::support::{Desk, repository};

const SIMULATE: &str = "simulate aetherya --bots random --games 25 --players 3 --seed 9 --json";
const COMPARE: &str = "compare dice --with sides=8 --games 1500 --bots random,random --json";

fn output(desk: &Desk, arguments: &str) -> String {
    let run = desk.run(arguments);
    assert_eq!(run.status, Some(0), "{arguments}: {}", run.stderr);
    run.stdout
}

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let desk = Desk::new();
    write(&desk, DICE);
    for command in [SIMULATE, COMPARE, &format!("{COMPARE} --rescore")] {
        let whole = output(&desk, &format!("{command} --threads 1 --csv 1.csv"));
        assert_eq!(output(&desk, &format!("{command} --threads 3 --csv 3.csv")), whole);
        assert_eq!(desk.read("1.csv"), desk.read("3.csv"));
        for shard in 1..=3 {
            desk.write(
                &format!("{shard}.json"),
                output(&desk, &format!("{command} --shard {shard}/3")),
            );
        }
        assert_eq!(output(&desk, "merge 3.json 1.json 2.json --json"), whole);
        assert!(!whole.contains(desk.path("").to_str().unwrap()));
    }
}

#[test]
fn there_may_be_more_shards_than_games() {
    let desk = Desk::new();
    let command = "simulate tic-tac-toe --bots random --games 1 --json";
    for shard in 1..=2 {
        desk.write(
            &format!("{shard}.json"),
            output(&desk, &format!("{command} --shard {shard}/2")),
        );
    }
    assert_eq!(output(&desk, "merge 1.json 2.json --json"), output(&desk, command));
}

#[test]
fn merge_refuses_what_does_not_make_one_whole() {
    let desk = Desk::new();
    write(&desk, DICE);
    let played_by = |bot: &str, more: &str| {
        output(&desk, &format!("simulate dice --bots {bot} --games 10 --json {more}"))
    };
    let shard = |more: &str| played_by("random", more);
    let refusal = |contents: &str| {
        desk.write("other.json", contents);
        desk.refusal("merge first.json other.json")
    };
    let (first, second) = (shard("--shard 1/2"), shard("--shard 2/2"));
    desk.write("first.json", &first);
    assert!(desk.refusal("merge first.json").contains("shard 2/2 is missing"));
    let cases = [
        (first.clone(), "repeated"),
        (shard("--shard 2/2 --set sides=7"), "other rules"),
        (shard("--shard 2/2 --seed 2"), "another seed"),
        (played_by("greedy", "--shard 2/2"), "other players or bots"),
        (shard("--shard 2/3"), "another number of shards"),
        (shard(""), "not the whole output of a shard"),
        (second[..second.len() / 2].to_owned(), "not the whole output of a shard"),
        (second.replace("\"index\":2", "\"index\":7"), "not the whole output of a shard"),
        (second.replace("\"played\":5", "\"played\":4"), "stopped before its end"),
        (second.replace("\"tilewright_lab\":3", "\"tilewright_lab\":4"), "newer format"),
    ];
    for (contents, cause) in cases {
        let message = refusal(&contents);
        assert!(message.contains(cause) && message.contains("other.json:1"), "{cause}: {message}");
    }
    desk.edit("dice/rules.lua", "\"pips\", pips", "\"pips\", pips + 1");
    assert!(refusal(&shard("--shard 2/2")).contains("other rules"));
}

#[test]
fn a_shard_that_is_out_of_range_is_a_wrong_command_line() {
    for shard in ["0/2", "3/2", "1/0", "2"] {
        assert_eq!(
            Desk::new().run(&format!("simulate tic-tac-toe --bots random --shard {shard}")).status,
            Some(2)
        );
    }
}

#[test]
fn shards_of_earlier_formats_still_merge() {
    for format in 1..=3 {
        let findings = tilewright::lab::merge(&[repository(&format!(
            "tests/lab/samples/shard-{format}.json"
        ))])
        .unwrap();
        let report = findings.report();
        assert_eq!((report.games, report.seats.len()), (10, 2));
        assert_eq!(report.seats[0].win_rate + report.seats[1].win_rate, 1.0);
    }
}

#[test]
fn every_question_shards_and_merges() {
    let desk = Desk::new();
    write(&desk, DICE);
    for command in [
        "strength tic-tac-toe --bots greedy",
        "strategies dice --bots greedy --players 2",
        "simulate dice --players all --bots greedy",
        "compare dice --bots random --with sides=8 --players all",
    ] {
        let command = format!("{command} --games 50 --json");
        for shard in 1..=2 {
            let part = output(&desk, &format!("{command} --shard {shard}/2"));
            desk.write(&format!("{shard}.json"), part);
        }
        assert_eq!(output(&desk, "merge 2.json 1.json --json"), output(&desk, &command));
    }
}
