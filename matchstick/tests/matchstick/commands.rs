use std::{fs, process::Command};

use insta_cmd::assert_cmd_snapshot;
use matchstick::{Figure, render::Picture};
use serde_json::Value;

pub fn matchstick(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_matchstick"));
    command.args(args.split_whitespace());
    command
}

pub fn json(command: &mut Command) -> (Option<i32>, Value) {
    let output = command.arg("--json").output().unwrap();
    (
        output.status.code(),
        serde_json::from_slice(&output.stdout).unwrap(),
    )
}

#[test]
fn snapshots() {
    for (name, args) in [
        (
            "solve",
            "solve --grid triangle --size 4 --spoil quadrilaterals",
        ),
        ("solve_json", "solve --grid rectangle --size 2x3 --json"),
        (
            "solve_drawn",
            "solve --figure puzzles/star.txt --spoil triangles,rhombi",
        ),
        ("leave", "leave 3 squares --size 2 --move 3 --distinct"),
        (
            "puzzles",
            "puzzles squares --size 2 --remove 1-8 --move 1-3",
        ),
        ("solve_distinct", "solve --size 2 --distinct"),
        ("nothing_to_spoil", "solve --size 1 --spoil squares"),
        ("count", "count --figure puzzles/window.txt"),
        ("check_survivor", "check --size 3 --remove B1-B2,b1-c2"),
        (
            "table",
            "table --grid rectangle --size 2x1-4 --spoil rectangles",
        ),
        ("formula", "formula --size 4"),
        ("formula_too_long", "formula --size 1001"),
        ("export", "export --size 2 --format list"),
        ("impossible_size", "solve --size 31"),
        ("two_sides_of_a_triangle", "count --size 3x5"),
        ("foreign_match", "check --size 2 --remove A1-C1"),
    ] {
        assert_cmd_snapshot!(name, matchstick(args));
    }
}

#[test]
fn what_solve_writes_passes_check() {
    let folder = tempfile::tempdir().unwrap();
    let remains = folder.path().join("what remains.txt");
    let (_, solved) = json(matchstick("solve --size 5 -o").arg(&remains));
    let (status, checked) = json(matchstick("check --size 5").arg(&remains));
    assert_eq!((status, &checked["removed"]), (Some(0), &solved["removed"]));
}

#[test]
fn what_is_written_but_not_read_is_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (args, name) in [
        ("solve --size 2 --json", "a JSON report"),
        ("solve --size 2", "a printed report"),
        ("export --size 2", "an exported problem"),
        ("export --size 2 --format lp", "an exported problem"),
        ("export --size 2 --format wcnf", "an exported problem"),
        ("export --size 2 --format opb", "an exported problem"),
        ("export --size 2 --format list", "an exported problem"),
    ] {
        fs::write(&file, matchstick(args).output().unwrap().stdout).unwrap();
        let refusal = matchstick("count --figure")
            .arg(file.path())
            .output()
            .unwrap();
        assert_eq!(refusal.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&refusal.stderr).contains(name),
            "{args}"
        );
    }
}

#[test]
fn minima_counts_what_solve_lists() {
    let (_, listed) = json(&mut matchstick("solve --size 4 --all"));
    let removals = listed["solutions"].as_array().unwrap();
    let holds = |removal: &&Value| removal.as_array().unwrap().contains(&"B1-B2".into());
    let (_, all) = json(&mut matchstick("minima --size 4"));
    let (_, some) = json(&mut matchstick("minima --size 4 --with B1-B2"));
    assert_eq!(all["count"], removals.len());
    assert_eq!(some["count"], removals.iter().filter(holds).count());
}

#[test]
fn a_caption_stays_text() {
    let figure = Figure::triangle(1).unwrap();
    assert!(
        Picture::new(&figure, &[])
            .svg("<b> & c")
            .contains("&lt;b&gt; &amp; c")
    );
}

#[test]
fn an_unproved_minimum_says_so_in_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let (picture, remains) = (folder.path().join("a.svg"), folder.path().join("a.txt"));
    let command = || matchstick("solve --size 12 --time-limit 0");
    let (status, report) = json(command().arg("--svg").arg(&picture).arg("-o").arg(&remains));
    assert_eq!(status, Some(3));
    assert_eq!([&report["optimal"], &report["complete"]], [false, false]);
    for text in [
        command().output().unwrap().stdout,
        fs::read(picture).unwrap(),
        fs::read(remains).unwrap(),
    ] {
        assert!(
            String::from_utf8(text)
                .unwrap()
                .contains("only an upper bound")
        );
    }
}

#[test]
fn costs_and_kept_matches_change_the_least_removal() {
    let folder = tempfile::tempdir().unwrap();
    let (costs, proof) = (
        folder.path().join("costs.txt"),
        folder.path().join("proof.pbp"),
    );
    // Two squares side by side: the middle match spoils both.
    let solve = |more: &str| matchstick(&format!("solve --grid rectangle --size 1x2 {more}"));
    assert_eq!(json(&mut solve("")).1["size"], 1);
    let (_, kept) = json(&mut solve("--keep b2-a2 --distinct"));
    assert_eq!((&kept["size"], &kept["count"]), (&2.into(), &4.into()));
    fs::write(&costs, "B2-A2 5\r\na1-a2,2\r\n\r\nA1-B1\t2\r\nB1-B2 3").unwrap();
    let (_, costly) = json(
        solve("--distinct --costs")
            .arg(&costs)
            .arg("--proof")
            .arg(&proof),
    );
    assert_eq!((&costly["cost"], &costly["count"]), (&3.into(), &6.into()));
    assert!(
        fs::read_to_string(&proof)
            .unwrap()
            .contains("conclusion BOUNDS 3 ")
    );
    let (status, stuck) = json(&mut solve("--without A1-A2,A1-B1,B1-B2,A2-B2"));
    assert_eq!((status, &stuck["size"]), (Some(1), &Value::Null));
}
