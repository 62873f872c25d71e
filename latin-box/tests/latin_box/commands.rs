//! The real binary.

use std::{fs, process::Command};

use insta_cmd::{assert_cmd_snapshot, get_cargo_bin};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn latin_box(arguments: &str) -> Command {
    let mut command = Command::new(get_cargo_bin("latin-box"));
    command.args(arguments.split_whitespace());
    command
}

pub fn json_of(command: &mut Command) -> (Value, i32) {
    let output = command.arg("--json").output().unwrap();
    (
        serde_json::from_slice(&output.stdout).unwrap_or_default(),
        output.status.code().unwrap(),
    )
}

#[test]
fn answers() {
    assert_cmd_snapshot!("count", latin_box("count"));
    assert_cmd_snapshot!("analyze", latin_box("analyze --random 50 --seed 1"));
    assert_cmd_snapshot!(
        "analyze_large",
        latin_box("analyze - --random 1 --seed 1").pass_stdin(
            latin_box("random --order 10 --seed 2")
                .output()
                .unwrap()
                .stdout
        )
    );
    assert_cmd_snapshot!(
        "solve_json",
        latin_box("solve - --all --json").pass_stdin("a: 1 1\nb: 2 2")
    );
    assert_cmd_snapshot!("no_solution", latin_box("solve --euler 2 --json"));
    assert_cmd_snapshot!("check", latin_box("check --board puzzles/faulty.txt"));
    assert_cmd_snapshot!("random", latin_box("random --order 4 --seed 1 --table"));
    assert_cmd_snapshot!("export", latin_box("export --euler 2"));
    let dead = format!(
        "R1 Y2 . . . .\nY2 R3 . . . .\n. . O1 B4 P4 .\n{}",
        ". . . . . .\n".repeat(3)
    );
    assert_cmd_snapshot!(
        "broken_start",
        latin_box("solve --board -").pass_stdin(dead)
    );
}

#[test]
fn refusals() {
    assert_cmd_snapshot!(
        "too_often",
        latin_box("count -").pass_stdin("a: 1 1\nb: 1 2\n")
    );
    assert_cmd_snapshot!("bad_order", latin_box("solve --euler 13"));
}

#[test]
fn the_output_of_solve_is_a_board_for_check() {
    let solved = latin_box("solve --board puzzles/started.txt")
        .output()
        .unwrap()
        .stdout;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, solved).unwrap();
    assert_eq!(
        json_of(latin_box("check --board").arg(file.path())).0["solved"],
        true
    );
}

#[test]
fn shards_and_checkpoints_give_the_whole_count() {
    let folder = tempfile::tempdir().unwrap();
    let whole = json_of(&mut latin_box("count"));
    let parts = [1, 2, 3].map(|index| {
        let path = folder.path().join(format!("part {index}.json"));
        fs::write(
            &path,
            latin_box(&format!("count --shard {index}/3 --json"))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap();
        path
    });
    assert_eq!(json_of(latin_box("merge").args(&parts)), whole);
    assert_eq!(json_of(latin_box("merge").args(&parts[1..])).1, 2);

    let checkpoint = folder.path().join("checkpoint");
    assert_eq!(
        json_of(latin_box("count --time-limit 0 --checkpoint").arg(&checkpoint)).1,
        3
    );
    assert_eq!(
        json_of(latin_box("count --checkpoint").arg(&checkpoint)),
        whole
    );
    assert_eq!(
        json_of(latin_box("count --euler 4 --checkpoint").arg(&checkpoint)).1,
        2
    );
}

#[test]
fn a_run_cut_short_says_so_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("race.svg");
    for command in [
        &mut latin_box("solve --euler 9 --time-limit 0"),
        &mut latin_box("count --euler 7 --time-limit 0.05"),
        &mut latin_box("count --euler 10 --time-limit 0.05"),
        &mut latin_box("analyze --euler 7 --exhaustive --time-limit 0.05"),
        latin_box("methods --no-fixing --goal all --time-limit 0.05 --svg").arg(&chart),
    ] {
        let (report, status) = json_of(command);
        assert_eq!(
            (&report["complete"], status),
            (&json!(false), 3),
            "{command:?}"
        );
    }
    assert!(fs::read_to_string(chart).unwrap().contains("Incomplete"));
}

#[test]
fn every_figure_of_a_partial_count_is_a_lower_bound() {
    for arguments in ["count --euler 8 --time-limit 0.5", "count --shard 1/2"] {
        let text = String::from_utf8(latin_box(arguments).output().unwrap().stdout).unwrap();
        assert_eq!(text.matches("at least").count(), 4, "{text}");
        assert!(!text.contains("all correct"), "{text}");
    }
}

#[test]
fn other_output_is_refused_by_name() {
    for (writer, name) in [
        ("random --seed 1 --json", "JSON"),
        ("solve --json", "JSON"),
        ("export", "a DLX problem"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, latin_box(writer).output().unwrap().stdout).unwrap();
        for reader in ["count", "check --board"] {
            let output = latin_box(reader).arg(file.path()).output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.contains(name), "{writer}, {reader}: {message}");
        }
    }
}

#[test]
fn the_cores_questions_are_answered() {
    let verdict = |arguments| json_of(&mut latin_box(arguments)).0["verdict"].clone();
    assert_eq!(verdict("unique --board puzzles/started.txt"), "one");
    assert_eq!(verdict("unique --board puzzles/faulty.txt"), "none");
    assert_eq!(verdict("unique --euler 3"), "many");

    let (found, _) = json_of(&mut latin_box("clues --euler 4 --seed 1"));
    let clues: Vec<String> = serde_json::from_value(found["clues"].clone()).unwrap();
    let with =
        |clues: &[String]| json_of(latin_box("unique --euler 4 --with").arg(clues.join(","))).0;
    assert_eq!(with(&clues)["solutions"], json!([found["solution"]]));
    assert_eq!(with(&clues[1..])["verdict"], "many");
}

#[test]
fn samples_are_uniform_over_all_boards() {
    let tally = |arguments: &str| {
        let (drawn, _) = json_of(&mut latin_box(&format!(
            "sample --euler 3 --seed 1 {arguments}"
        )));
        drawn["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string)
            .counts()
    };
    let all = tally("-n 3600");
    assert_eq!(all.len(), 72);
    let chi_square: f64 = all
        .values()
        .map(|&n| (n as f64 - 50.0).powi(2) / 50.0)
        .sum();
    // Three standard deviations either side of 71.
    assert!((35.0..107.0).contains(&chi_square), "{chi_square}");
    // No reduced board has a 2 in its first square.
    assert_eq!(tally("-n 200 --with r1c1k1n2").len(), 8);
}

#[test]
fn a_page_starts_from_what_clues_printed_and_replaces_no_strangers_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| json_of(latin_box(arguments).current_dir(&folder));
    let clues = latin_box("clues --euler 4 --seed 1")
        .output()
        .unwrap()
        .stdout;
    fs::write(folder.path().join("clues.txt"), clues).unwrap();
    assert_eq!(
        run("check --euler 4 --board clues.txt").0["board"],
        run("clues --euler 4 --seed 1").0["position"]
    );
    assert_eq!(run("play --euler 4 --board clues.txt").1, 0);
    assert_eq!(run("play --euler 3").1, 0);
    let page = folder.path().join("latin-box.html");
    fs::write(&page, "mine").unwrap();
    assert_eq!(run("play").1, 2);
    assert_eq!(fs::read(page).unwrap(), b"mine");

    let refusal = latin_box("play --board puzzles/faulty.txt -o -")
        .output()
        .unwrap();
    assert_eq!((refusal.status.code(), refusal.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("breaks a rule"));
}

#[test]
fn a_hint_takes_back_the_fewest_blocks() {
    let hint = |board: &str, given: Option<&str>| {
        let request = json!({ "hint": { "board": board, "given": given } }).to_string();
        let reply = puzzle_core::question::reply::<latin_box::questions::Request>(&request);
        serde_json::from_str::<Value>(&reply.unwrap().json).unwrap()
    };
    let right = "R1 Y2 O3 B4 P5 G6\nP2 O1 G4 R6 Y3 B5\nB3 P4 Y6 G5 R2 O1\nY4 G5 B2 P1 O6 R3\nG5 R6 P1 O3 B4 Y2\n";
    let alive = hint(&format!("{right}. . . . . ."), None);
    assert_eq!(alive["take_back"], json!([]));
    assert_eq!(
        alive["next"],
        json!({ "square": [6, 1], "block": { "colour": "orange", "number": 6 } })
    );
    let wrong = format!("{right}. . G1 . . .");
    assert_eq!(hint(&wrong, None)["take_back"], json!([[6, 3]]));
    // Either 2 of the first column could go, but one was given.
    let twice = "Y2 . . . . .\nP2 . . . . .\n".to_owned() + &". . . . . .\n".repeat(4);
    let given = ". . . . . .\nP2 . . . . .\n".to_owned() + &". . . . . .\n".repeat(4);
    assert_eq!(hint(&twice, Some(&given))["take_back"], json!([[1, 1]]));
}

#[test]
fn a_replay_ends_at_its_solution() {
    let (solved, _) = json_of(&mut latin_box("solve --board puzzles/started.txt"));
    let (replay, _) = json_of(&mut latin_box("replay --board puzzles/started.txt"));
    assert_eq!(
        replay["steps"].as_array().unwrap().last(),
        Some(&solved["board"])
    );
    assert_eq!(
        json_of(&mut latin_box("replay --solution puzzles/started.txt")).1,
        2
    );
}

#[test]
fn large_boxes_get_what_can_be_had() {
    let (study, status) = json_of(&mut latin_box("analyze --euler 7"));
    assert_eq!((&study["solutions"], status), (&Value::Null, 0));

    // Plain backtracking would never end here, and must not use up the time of the others.
    let (race, _) = json_of(&mut latin_box("methods --euler 10 --time-limit 0.05"));
    assert_eq!(race["methods"][0]["placed"], 0);
    assert_eq!(race["agree"], true);
}

#[test]
fn names_stay_text_in_pictures_and_pages() {
    let folder = tempfile::tempdir().unwrap();
    let (blocks, picture) = (
        folder.path().join("box.txt"),
        folder.path().join("board.svg"),
    );
    fs::write(&blocks, "</script><x>: 1 1\n<!--y&: 2 2\n").unwrap();
    assert_eq!(
        json_of(latin_box("solve --svg").arg(&picture).arg(&blocks)).1,
        0
    );
    let page = latin_box("play --output -")
        .arg(&blocks)
        .output()
        .unwrap()
        .stdout;
    for text in [
        fs::read_to_string(picture).unwrap(),
        String::from_utf8(page).unwrap(),
    ] {
        assert!(text.contains("/script") && !text.contains("<x>") && !text.contains("<!--y"));
    }
}
