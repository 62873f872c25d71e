//! What the binary prints.

use insta_cmd::assert_cmd_snapshot;
use itertools::Itertools;
use serde_json::Value;

use crate::exact_cover;

#[test]
fn solve() {
    assert_cmd_snapshot!("solve_all", exact_cover("solve puzzles/rota.dlx --all"));
    assert_cmd_snapshot!(
        "solve_first",
        exact_cover("solve puzzles/queens-8.dlx --json")
    );
    assert_cmd_snapshot!(
        "solve_classes",
        exact_cover("solve puzzles/queens-8.dlx --symmetry puzzles/queens-8.sym --all --json")
    );
    assert_cmd_snapshot!(
        "solve_nothing_needed",
        exact_cover("solve - --all").pass_stdin("0:1|a\u{1b}[2J\na\u{1b}[2J")
    );
}

#[test]
fn count() {
    assert_cmd_snapshot!("count", exact_cover("count puzzles/dominoes-8x8.dlx"));
    assert_cmd_snapshot!(
        "count_classes",
        exact_cover("count puzzles/five-queens.dlx --symmetry puzzles/chessboard.sym --json")
    );
}

fn json(arguments: &str) -> (Value, i32) {
    let output = exact_cover(&format!("{arguments} --json"))
        .output()
        .unwrap();
    (
        serde_json::from_slice(&output.stdout).unwrap(),
        output.status.code().unwrap(),
    )
}

#[test]
fn a_position_narrows_every_question() {
    // Of the 92 solutions, 4 have a queen in a given corner.
    let corner = "puzzles/queens-8.dlx --with 1";
    assert_eq!(json(&format!("count {corner}")).0["count"], 4);
    assert_eq!(
        json("count puzzles/queens-8.dlx --without 1").0["count"],
        88
    );
    assert_eq!(
        json(&format!("count {corner} --per-option")).0["per_option"][0],
        4
    );
    let all = json(&format!("solve {corner} --all")).0["solutions"].clone();
    let drawn = json(&format!("sample {corner} -n 40 --seed 1")).0["solutions"].clone();
    let (all, drawn) = (all.as_array().unwrap(), drawn.as_array().unwrap());
    assert!(drawn.len() == 40 && drawn.iter().all(|it| all.contains(it)));
    for (more, verdict, status) in [("", "many", 0), (",13", "one", 0), (",2", "none", 1)] {
        let (report, code) = json(&format!("unique {corner}{more}"));
        assert_eq!((report["verdict"].as_str(), code), (Some(verdict), status));
    }
    assert_cmd_snapshot!(
        "no_such_option",
        exact_cover("count puzzles/rota.dlx --with 2,6")
    );
    assert_cmd_snapshot!(
        "asymmetric_position",
        exact_cover(&format!("count {corner} --symmetry puzzles/queens-8.sym"))
    );
}

#[test]
fn questions_in_words() {
    assert_cmd_snapshot!(
        "per_option",
        exact_cover("count puzzles/rota.dlx --per-option")
    );
    assert_cmd_snapshot!("clues", exact_cover("clues puzzles/queens-8.dlx --seed 1"));
    assert_cmd_snapshot!(
        "cheapest",
        exact_cover("solve - --cheapest --limit 2")
            .pass_stdin("a b\na |3\nb |4\na b |9\nb |1\n| 2 a")
    );
}

#[test]
fn clues_lead_to_a_solution_that_is_no_part_of_another() {
    for seed in 1..=6 {
        let (report, _) = json(&format!("clues puzzles/rota.dlx --seed {seed}"));
        assert_eq!(report["clues"], serde_json::json!([5]));
    }
}

#[test]
fn clues_keep_to_their_groups_and_leave_one_solution() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "\u{feff}| Opposite rows\r\nr0 r7\r\nr1 r6\r\nr2\tr5\r\n\r\nr3 r4",
    )
    .unwrap();
    let output = exact_cover("clues puzzles/queens-8.dlx --seed 2 --json --groups")
        .arg(file.path())
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let clues = report["clues"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_u64().unwrap());
    let rows = clues.clone().map(|clue| (clue - 1) / 8).collect_vec();
    assert!(rows.iter().all(|row| rows.contains(&(7 - row))), "{report}");
    let (unique, _) = json(&format!(
        "unique puzzles/queens-8.dlx --with {}",
        { clues }.join(",")
    ));
    assert_eq!(
        unique["solutions"],
        Value::Array(vec![report["solution"].clone()])
    );
    let (report, status) = json("clues puzzles/queens-8.dlx --from 1 --seed 1");
    assert!(report["clues"].is_null() && status == 1);
}

#[test]
fn no_solution_is_status_1_and_slips_are_pointed_out() {
    assert_cmd_snapshot!(exact_cover("count - --json").pass_stdin("a b | x\na\nx\nx:1"));
}

#[test]
fn bad_input_is_status_2_with_its_place() {
    assert_cmd_snapshot!(
        "undeclared",
        exact_cover("count -").pass_stdin("a b\na\nb c")
    );
    assert_cmd_snapshot!(
        "not_a_symmetry",
        exact_cover("count puzzles/queens-8.dlx --symmetry -").pass_stdin("# Two rows\n(r0 r1)")
    );
}

#[test]
fn an_estimate_is_near_the_truth() {
    let output = exact_cover("estimate puzzles/dominoes-8x8.dlx --no-memo --seed 1 --json")
        .output()
        .unwrap();
    let estimate: Value = serde_json::from_slice(&output.stdout).unwrap();
    let figure = |field: &str| estimate[field].as_f64().unwrap();
    assert!(
        (figure("solutions") / 12_988_816.0 - 1.0).abs() < 0.1,
        "{estimate}"
    );
    assert!(figure("nodes") > figure("solutions") && figure("seconds") > 0.0);
}
