//! Graded sums, and puzzles on paper.

use std::fs;

use cryptarithm::{
    Rules,
    explain::explain,
    generate::{Choice, Generated, Grade},
};
use itertools::Itertools;
use serde_json::json;

use crate::{requests::ask, runner};

#[test]
fn sums_come_easiest_first_and_no_key_comes_twice() {
    // The first three have one key, or a part of it.
    let texts = [
        "TO + GO = OUT",
        "GO + TO = OUT",
        "OO + O + O + O + O + O + O + O + O + O + O = TO",
        "I + BB = ILL",
        "SEND + MORE = MONEY",
        "FORTY + TEN + TEN = SIXTY",
    ];

    let puzzles = texts
        .iter()
        .map(|text| (text.to_string(), String::new()))
        .collect();
    let sums = Generated { puzzles, tested: 0 };
    let choose = |count, grades: &[Grade], threads| {
        let choice = Choice {
            count,
            grades: grades.to_vec(),
            seed: 3,
        };
        let runner = runner().with_threads(threads);
        sums.choose(Rules::default(), &choice, &runner, &mut |_| true)
            .unwrap()
            .value
    };
    let all = choose(6, &Grade::ALL, 1);
    assert_eq!(all.len(), 4);
    assert!(all.is_sorted_by_key(|sum| sum.length));
    for sum in &all {
        assert_eq!(
            sum.length,
            explain(&sum.puzzle, &runner()).unwrap().value.length()
        );
    }
    let texts = |count, grades, threads| {
        choose(count, grades, threads)
            .iter()
            .flat_map(|sum| sum.puzzle.statements())
            .collect_vec()
    };
    assert_eq!(texts(6, &[Grade::Medium], 1), ["FORTY + TEN + TEN = SIXTY"]);
    assert_eq!(texts(2, &[Grade::Easy], 1), texts(2, &[Grade::Easy], 3));
}

#[test]
fn a_second_volume_leaves_out_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let [page, list] = ["sheet.html", "list.txt"].map(|name| folder.path().join(name));
    let words = "to,go,out,i,bb,ill";
    let first = json!({"generate": {"words": words, "n": 1, "seed": 1, "output": page, "save_puzzles": list, "word": ["easy=facile"]}});
    let first = ask(&first).unwrap();
    assert!(
        fs::read_to_string(&page)
            .unwrap()
            .to_lowercase()
            .contains("facile")
    );
    let second = json!({"generate": {"words": words, "seed": 1, "output": page, "exclude": [{"file": list}]}});
    let second = ask(&second).unwrap();
    let puzzles = second["puzzles"].as_array().unwrap();
    assert!(!puzzles.is_empty() && !puzzles.contains(&first["puzzles"][0]));
}

#[test]
fn a_printed_question_shows_only_the_digits_that_are_given() {
    let folder = tempfile::tempdir().unwrap();
    let print = |puzzle: &str| {
        let output = folder.path().join("sum.svg");
        ask(
            &json!({"print": {"puzzle": puzzle, "assign": "G=8", "output": output, "each": true, "caption": "Sum"}}),
        )
    };
    let files = print("TO + GO = OUT").unwrap()["files"].clone();
    let [question, answer] = [0, 1].map(|index| {
        let picture = fs::read_to_string(files[index].as_str().unwrap()).unwrap();
        (0..10)
            .filter(|digit| picture.contains(&format!(">{digit}<")))
            .join("")
    });
    assert_eq!((&*question, &*answer), ("8", "0128"));
    for (puzzle, fault) in [
        ("A + G = BC", "more than one"),
        ("A + G = ABC", "no solution"),
    ] {
        assert!(print(puzzle).unwrap_err().message().contains(fault));
    }
}
