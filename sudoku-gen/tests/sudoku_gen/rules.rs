//! Every kind of rule: its meaning by counts worked out apart, both solvers against the checker,
//! and each format there and back.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use puzzle_core::{random, search::Runner};
use rand::RngExt;
use serde_json::{Value, json};
use sudoku_gen::read::fpuzzles::{self, Site};
use sudoku_gen::rules::{Kind, Number, Rule, Rules};
use sudoku_gen::solve::Solver;
use sudoku_gen::{BoxShape, Grid, Puzzle, check, draw, encode};

use crate::run_on;
use crate::samples::{cases, entry, shape};

fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut all = Vec::new();
    Solver::new().for_each(puzzle, &Runner::alone(), &mut |grid| {
        all.push(grid);
        ControlFlow::Continue(())
    });
    all.into_iter().sorted().collect()
}

static GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| solutions(&Grid::blank(shape("2x2")).into()));

/// A rule on a random walk through a 4×4 grid.
fn random_rule(kind: Kind, rng: &mut random::Generator) -> Rule {
    loop {
        let mut cells = vec![rng.random_range(0..16usize)];
        for _ in 0..rng.random_range(0..4) {
            let last = cells[cells.len() - 1];
            let near = (0..16usize)
                .filter(|it| (it / 4).abs_diff(last / 4).max((it % 4).abs_diff(last % 4)) == 1);
            let near = near.collect_vec();
            cells.push(near[rng.random_range(0..near.len())]);
        }
        cells.truncate(rng.random_range(0..12));
        let most = if matches!(kind.spec().number, Number::Sum | Number::OptionalSum) {
            10
        } else {
            3
        };
        let numbers = (0..rng.random_range(0..3))
            .map(|_| rng.random_range(1..=most))
            .collect();
        if let Ok(rule) = Rule::checked(shape("2x2"), kind, cells, numbers) {
            return rule;
        }
    }
}

proptest! {
    #![proptest_config(cases(5))]

    #[test]
    fn solvers_checker_and_formats_agree_on_every_kind(seed: u64) {
        let (rng, kinds) = (&mut random::rng(seed, 0), Kind::all().collect_vec());
        for &kind in &kinds {
            let mut rules = Rules::default();
            rules.add(random_rule(kind, rng));
            if seed % 2 == 0 {
                rules.add(random_rule(kinds[rng.random_range(0..kinds.len())], rng));
            }
            let puzzle = Puzzle::with_rules(Grid::blank(shape("2x2")), rules);
            let obeying = GRIDS.iter().filter(|it| check::puzzle_solution(&puzzle, it).is_ok());
            let expected = obeying.cloned().collect_vec();
            prop_assert_eq!(&solutions(&puzzle), &expected, "{}", puzzle);
            let covers = encode::problem(&puzzle).solver().solutions();
            let covers = covers.map(|it| encode::decode(shape("2x2"), it.options()));
            prop_assert_eq!(&covers.sorted().collect_vec(), &expected, "{}", puzzle);
            prop_assert!(draw::question(&puzzle, None).svg("").contains("</svg>"));

            let json = fpuzzles::json(&puzzle, None).unwrap();
            let has_odd_ratio = puzzle.rules().has(Kind::NoRatio) && puzzle.rules().has(Kind::Black);
            let links = [Site::FPuzzles, Site::SudokuPad].map(|site| fpuzzles::link(site, &json));
            let written = [puzzle.to_string(), json.to_string(), format!("{json:#}")];
            for text in written.iter().chain(&links).filter(|_| !has_odd_ratio) {
                let read = entry(shape("2x2"), &[], text);
                prop_assert_eq!(read.as_ref().map(solutions), Ok(expected.clone()), "{}", text);
            }
        }
    }
}

#[test]
fn each_rule_means_what_it_says() {
    // Relabelling gives each of the 24 orders of a row, or of a box, 12 of the 288 grids.
    for (rules, orders) in [
        ("thermo r1c1 r1c2 r1c3", 4),
        ("arrow r1c1 r1c2 r1c3", 4),
        ("cage 5 r1c1 r1c2", 8),
        ("little killer 3 r1c2 r2c1", 4),
        ("sandwich 5 row 1", 4),
        ("sandwich 0 c2", 12),
        ("white r1c1 r1c2", 12),
        ("Black R1C1-R1C2", 8),
        ("difference 3 r1c1 r2c1", 4),
        ("v r1c1 r1c2", 8),
        ("x r1c1 r1c2", 0),
        ("odd r1c1 r1c2", 4),
        ("even r1c1", 12),
        ("minimum r1c1", 8),
        ("maximum r1c1; maximum r1c2; cage 3 r1c1 r1c2", 0),
        ("renban r1c1 r1c2 r1c3", 12),
        ("whisper r1c1 r1c2 r1c3 r1c4", 2),
        ("between r1c1 r1c2 r1c3", 8),
        ("quadruple 1 1 r1c1", 0),
        ("quadruple 1234 r1c1", 24),
        ("palindrome r1c1 r1c2 r1c3", 0),
        ("clone r1c1 = r2c3", 12),
        ("region r1c1 r2c3", 12),
        ("x", 4),
        ("anti-knight", 2),
        ("disjoint groups", 14),
    ] {
        let puzzle = entry(shape("2x2"), &[], rules).unwrap();
        assert_eq!(solutions(&puzzle).len(), 12 * orders, "{rules}");
    }
}

#[test]
fn a_negative_rule_spares_the_marked_pairs() {
    let obeys = |rules: &str| {
        let puzzle = entry(shape("2x2"), &[], &format!("1234341221434321 {rules}")).unwrap();
        solutions(&puzzle).len() == 1
    };
    let fives =
        "v r1c2 r1c3 v r2c2 r2c3 v r3c2 r3c3 v r4c2 r4c3 v r2c1 r3c1 v r2c2 r3c2 v r2c3 r3c3";
    assert!(obeys(fives) && !obeys(&format!("{fives} negative xv")));
    assert!(obeys(&format!("{fives} v r2c4 r3c4 negative xv")));
}

#[test]
fn grids_of_five_and_seven_are_latin_squares() {
    assert_eq!(run_on("count --box 1x5", ".".repeat(25)).0, "161280\n");
    assert_eq!(
        run_on("count --box 1x5", "thermo r1c1 r1c2 r1c3 r1c4 r1c5").0,
        "1344\n"
    );
}

fn fpuzzle(more: Value) -> Result<Puzzle, String> {
    let mut json = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    json.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    entry(BoxShape::CLASSIC, &[], &json.to_string())
}

#[test]
fn f_puzzles_is_read_as_it_is_written_there() {
    for (json, text) in [
        (
            json!({"diagonal+": true, "antiking": false, "thermometer": []}),
            "rising-diagonal",
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3"]]}]}),
            "arrow 2 r1c1 r1c2 r2c3",
        ),
        (
            json!({"killercage": [{"cells": ["R2C1", "R1C1"]}, {"cells": ["R3C3"], "value": 2}]}),
            "cage r1c1 r2c1 cage 2 r3c3",
        ),
        (
            json!({"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]}),
            "little-killer 5 r4c3 r3c4",
        ),
        (
            json!({"sandwichsum": [{"cell": "R0C2", "value": "0"}, {"cell": "R3C0"}]}),
            "sandwich 0 r1c2 r2c2",
        ),
        (
            json!({"xv": [{"cells": ["R1C2", "R1C1"], "value": "V"}], "negative": ["xv"]}),
            "five r1c1 r1c2 negative-xv",
        ),
        (
            json!({"odd": [{"cell": "R4C4"}], "ruleset": "Normal sudoku rules apply."}),
            "odd r4c4",
        ),
    ] {
        assert_eq!(
            fpuzzle(json).unwrap().to_string(),
            format!("{} {text}", ".".repeat(16))
        );
    }
}

#[test]
fn what_f_puzzles_may_hide_is_refused() {
    for (json, cause) in [
        (
            json!({"xsum": [{"cell": "R0C1", "value": "3"}]}),
            "\"xsum\" is not known",
        ),
        (json!({"negative": ["foglight"]}), "foglight"),
        (json!({"ruleset": "Ones may not touch."}), "prose"),
        (json!({"line": [{"lines": [["R1C1", "R1C2"]]}]}), "drawing"),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": "<4"}]}),
            "not a number",
        ),
        (
            json!({"thermometer": [{"lines": [["R1C1", "R1C5"]]}]}),
            "outside",
        ),
        (json!({"size": 9}), "size"),
    ] {
        let fault = fpuzzle(json).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
    for (link, cause) in [
        ("https://sudokupad.app/abcd1234", "only names a puzzle"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcA", "drawings"),
        (
            "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQb",
            "damaged",
        ),
    ] {
        assert!(
            entry(BoxShape::CLASSIC, &[], link)
                .unwrap_err()
                .contains(cause),
            "{link}"
        );
    }
}
