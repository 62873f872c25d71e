//! The construction against the checker and the search, and the lower bound's cases.

use std::fs;

use insta_cmd::assert_cmd_snapshot;
use matchstick::{check, formula};

use crate::commands::{json, matchstick};

#[test]
fn the_checker_confirms_the_construction() {
    for n in 1..=60 {
        let (puzzle, removed) = formula::construct(n).unwrap();
        assert_eq!(removed.len(), (n - 1) * (n + 2) / 2);
        assert_eq!(check::survivor(&puzzle, &removed), None);
        // It is least, so no match can be spared.
        if let [_, rest @ ..] = &removed[..] {
            assert!(check::survivor(&puzzle, rest).is_some());
        }
    }
}

#[test]
fn the_search_agrees() {
    for n in 1..=7 {
        let solved = crate::ask("solve", serde_json::json!({ "size": n }));
        assert_eq!(
            solved["lower_bound"],
            formula::construct(n).unwrap().1.len()
        );
    }
}

#[test]
fn every_case_of_the_lower_bound_holds() {
    assert_cmd_snapshot!(matchstick("formula --check"));
}

#[test]
fn what_formula_writes_passes_check() {
    let folder = tempfile::tempdir().unwrap();
    let [printed, drawn] = ["printed", "drawn"].map(|name| folder.path().join(name));
    let output = matchstick("formula --size 60 -o").arg(&drawn).output();
    fs::write(&printed, output.unwrap().stdout).unwrap();
    for file in [printed, drawn] {
        let (status, checked) = json(matchstick("check --size 60").arg(file));
        assert_eq!((status, checked["size"].as_u64()), (Some(0), Some(1829)));
    }
}

#[test]
fn a_large_picture_has_a_line_for_each_match_that_remains() {
    let (puzzle, removed) = formula::construct(90).unwrap();
    let svg = matchstick::render::Picture::new(puzzle.figure(), &removed).svg("");
    let paths = svg.split(" d=\"").skip(1);
    let lines = paths.map(|path| path.split('"').next().unwrap().matches('M').count());
    assert_eq!(
        lines.sum::<usize>(),
        puzzle.figure().matches().len() - removed.len()
    );
}
