//! The terms of a strip, from its one pass, against counting each target alone.

use itertools::Itertools;
use polycube::text;
use proptest::prelude::*;
use puzzle_core::input::Source;
use puzzle_core::search::Runner;
use serde_json::{Value, json};

use crate::{ask, config, polycube, raw_solver};

/// Each grid with its targets, and two sets of pieces.
const GRIDS: [(&str, &[&str], [&str; 2]); 5] = [
    (
        "cubes",
        &[
            "Nx3",
            "2xN",
            "2x2xN",
            "2Nx2",
            "N+1x2",
            "2x2N-1",
            "Nx3 wrap y",
        ],
        ["dominoes", "trominoes"],
    ),
    (
        "triangles",
        &["Nx2", "1xN", "2xN wrap x"],
        ["diamonds", "triamonds"],
    ),
    (
        "hexagons",
        &["Nx2", "3xN", "Nx3 wrap y"],
        ["dihexes", "trihexes"],
    ),
    ("prisms", &["1x1xN", "Nx1x2"], ["diamonds", "triamonds"]),
    ("spheres", &["Nx1x2", "1x2xN"], ["dispheres", "trispheres"]),
];

fn sequence(puzzle: &str, mut request: Value) -> Value {
    (request["puzzle"], request["threads"]) = (puzzle.into(), 1.into());
    ask(json!({"sequence": request})).unwrap()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_strip_has_the_counts_of_its_targets(
        (grid, targets, sets) in prop::sample::select(&GRIDS),
        target in 0..21_usize,
        holes in prop::sample::select(&["", "", " optional", " optional\nholes 1"]),
        first in prop::sample::select(&["copies any", "copies any oriented", "copies 1-3"]),
        second in prop::sample::select(&["copies any", "copies 0-1", "copies 0"]),
    ) {
        let target = targets[target % targets.len()];
        let text = format!("grid {grid}\ntarget {target}{holes}\npieces {} {first}\npieces {} {second}", sets[0], sets[1]);
        let family = text::parse_family(&Source::new("", &text)).unwrap();
        let alone = |n| raw_solver(&family.at(n).unwrap()).count_raw(&Runner::alone()).unwrap().value.raw;
        prop_assert_eq!(&sequence(&text, json!({"to": 4}))["terms"], &json!((1..=4).map(alone).collect_vec()), "{}", text);
    }
}

#[test]
fn dominoes_give_fibonacci_numbers() {
    let dominoes = |target| format!("target {target}\npiece 2x1 copies any");
    let recurrence = |target| sequence(&dominoes(target), json!({"to": 3, "recurrence": true}));
    assert_eq!(
        recurrence("Nx2")["generating_function"],
        "1 / (1 - x - x^2)"
    );
    let even = recurrence("2x2N");
    assert_eq!(
        (&even["terms"], &even["recurrence"]),
        (&json!([2, 5, 13]), &json!([3, -1]))
    );
    for target in ["NxN", "Nx2 wrap x", "N+1x2"] {
        let request = json!({"puzzle": dominoes(target), "to": 3, "recurrence": true});
        assert!(
            ask(json!({"sequence": request}))
                .unwrap_err()
                .message()
                .contains("only for a strip")
        );
    }
}

#[test]
fn optima_grow_with_the_square() {
    let terms = |request| sequence("target NxN\npiece 2x2 copies any", request)["terms"].clone();
    assert_eq!(
        terms(json!({"to": 5, "most": "pieces"})),
        json!([0, 1, 1, 4, 4])
    );
    assert_eq!(
        terms(json!({"from": 4, "to": 5, "most": "cells"})),
        json!([16, 16])
    );
    assert_eq!(
        terms(json!({"to": 4, "fewest": true})),
        json!([null, 1, null, 4])
    );
    assert_eq!(
        terms(json!({"to": 5, "exclude": true})),
        json!([0, 1, 1, 4, 4])
    );
}

#[test]
fn a_b_file_holds_only_the_terms() {
    let mut command =
        polycube("sequence puzzles/sequences/A134438.txt --to 4 --recurrence --b-file");
    assert_eq!(command.output().unwrap().stdout, b"1 1\n2 3\n3 10\n4 23\n");
}
