//! The real binary.

use std::{fs, process::Command};

use insta_cmd::assert_cmd_snapshot;

fn run(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitting-set"));
    command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles"))
        .args(arguments.split(' '));
    command
}

const PATH: &str = "p hs 5 4\n1 2\n2 3\n3 4\n1 3 5\n";

#[test]
fn solve() {
    assert_cmd_snapshot!("text", run("solve fano.txt"));
    assert_cmd_snapshot!("json", run("solve - --json").pass_stdin(PATH));
    assert_cmd_snapshot!("pace", run("solve - -o -").pass_stdin(PATH));
    assert_cmd_snapshot!("empty_set", run("solve - --json").pass_stdin("a b\n{}\n"));
    assert_cmd_snapshot!("no_time", run("solve fano.txt --time-limit 0"));
    assert_cmd_snapshot!("no_time_pace", run("solve fano.txt --time-limit 0 -o -"));
}

#[test]
fn list() {
    assert_cmd_snapshot!("all", run("solve fano.txt --all"));
    assert_cmd_snapshot!("limit", run("solve fano.txt --limit 2 --json"));
    assert_cmd_snapshot!(
        "orbits",
        run("solve fano.txt --all --symmetry fano-symmetry.txt")
    );
}

#[test]
fn costs_and_questions() {
    assert_cmd_snapshot!(
        "costs",
        run("solve fano.txt --costs -").pass_stdin("a 9\nb 2\ng 4")
    );
    assert_cmd_snapshot!(
        "costs_json",
        run("solve - --json").pass_stdin("1 2\n3 7\n2 1 2\n")
    );
    assert_cmd_snapshot!("count", run("count fano.txt --with a --without b"));
    assert_cmd_snapshot!(
        "count_json",
        run("count - --json --format hgr").pass_stdin(PATH)
    );
    assert_cmd_snapshot!("count_no_time", run("count fano.txt --time-limit 0"));
    assert_cmd_snapshot!("without_all", run("solve - --without 2,3").pass_stdin(PATH));
    assert_cmd_snapshot!("forbidden", run("check fano.txt a b d --without d"));
    let printed = |flag| run(flag).output().unwrap().stdout;
    assert_eq!(
        printed("solve fano.txt --output pace"),
        printed("solve fano.txt -o -")
    );
}

#[test]
fn export() {
    assert_cmd_snapshot!(
        "lp",
        run("export - --format lp").pass_stdin("a b\nb \"c >= 1\"\n{}")
    );
    assert_cmd_snapshot!(
        "opb",
        run("export - --format opb --with 5").pass_stdin(PATH)
    );
    assert_cmd_snapshot!("wcnf", run("export - --format wcnf").pass_stdin(PATH));
}

#[test]
fn bad_input() {
    assert_cmd_snapshot!(
        "no_symmetry",
        run("solve fano.txt --all --symmetry -").pass_stdin("(a b)")
    );
    assert_cmd_snapshot!("unknown_element", run("check fano.txt a z"));
}

#[test]
fn a_saved_solution_passes_the_check_and_a_wrong_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my answer.sol");
    let status = |arguments| run(arguments).arg(&file).output().unwrap().status.code();
    assert_eq!(status("solve fano.txt -o"), Some(0));
    assert_eq!(status("check fano.txt --solution"), Some(0));
    fs::write(&file, "2\n1\n2\n").unwrap();
    assert_eq!(status("check fano.txt --solution"), Some(1));
    assert_cmd_snapshot!("missed", run("check fano.txt a b c"));
}

#[test]
fn standard_input_is_read_only_once() {
    let output = run("check - --solution -").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("only one file"));
}

#[test]
fn shards_and_a_checkpoint_give_the_whole_count() {
    let folder = tempfile::tempdir().unwrap();
    let json = |command: &mut Command| command.arg("--json").output().unwrap().stdout;
    let count = |json: Vec<u8>| {
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()["count"].clone()
    };
    let files = [1, 2, 3].map(|part| {
        let file = folder.path().join(format!("{part}.json"));
        fs::write(
            &file,
            json(&mut run(&format!("count caps-27.hgr --shard {part}/3"))),
        )
        .unwrap();
        file
    });
    assert_eq!(count(json(run("merge").args(&files))), 2106);
    let checkpoint = folder.path().join("saved.json");
    for _ in 0..2 {
        assert_eq!(
            count(json(run("count caps-27.hgr --checkpoint").arg(&checkpoint))),
            2106
        );
    }
    let other = run("count caps-27.hgr --with 1 --checkpoint")
        .arg(&checkpoint)
        .output();
    assert_eq!(other.unwrap().status.code(), Some(2));
}

#[test]
fn demanded_elements_are_not_reported_as_sets() {
    let printed = |line| String::from_utf8(run(line).output().unwrap().stdout).unwrap();
    assert!(printed("solve fano.txt --with c").contains(" hit 7 sets"));
    assert_eq!(
        printed("check fano.txt a b d --with c"),
        "Demanded but not chosen: c\n"
    );
}

#[test]
fn a_report_on_a_graph_names_its_question() {
    assert_cmd_snapshot!(
        "graph",
        run("solve petersen.edges --question dominating-set")
    );
    let clique = "p edge 3 4\ne 1 2\ne 2 3\n";
    assert_cmd_snapshot!("graph_json", run("count - --json").pass_stdin(clique));
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    assert_cmd_snapshot!(
        "doubt",
        run("export - --format lp").pass_stdin("Name,Friend\nann,bob\nbob,cy\n")
    );
}

#[test]
fn a_minimum_that_is_not_proved_is_not_listed() {
    let output = run("solve caps-27.hgr --all --method local")
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}
