//! Puzzles to order: by technique, pattern and range of clues, as records, or not at all.

use std::collections::BTreeSet;

use puzzle_core::input::Source;
use puzzle_core::search::Runner;
use serde_json::Value;
use sudoku_gen::generate::{Generator, Pattern, Request, Symmetry};
use sudoku_gen::rate::{Difficulty, Rater};
use sudoku_gen::{BoxShape, Grid, check};

use crate::samples::puzzles;
use crate::sudoku_gen;

const HEART: &str = include_str!("../../puzzles/heart.txt");

fn pattern(text: &str) -> puzzle_core::Result<Pattern> {
    Pattern::parse(&Source::new("in", text), BoxShape::CLASSIC)
}

fn json(arguments: &str) -> (Value, Option<i32>) {
    let output = sudoku_gen(arguments).arg("--json").output().unwrap();
    (
        serde_json::from_slice(&output.stdout).unwrap(),
        output.status.code(),
    )
}

#[test]
fn the_technique_is_that_of_the_hardest_step() {
    for (name, clues) in [
        ("hidden single", None),
        ("naked single", Some(30)),
        ("X-wing", Some(32)),
        ("swordfish", None),
        ("XY-chain", None),
    ] {
        let mut request = Request::new(BoxShape::CLASSIC);
        (request.technique, request.clues) = (Some(name.to_uppercase().parse().unwrap()), clues);
        for puzzle in puzzles(request, 2) {
            let rated = Rater::new()
                .with_steps(true)
                .rate(&puzzle.clone().into(), &Runner::new())
                .unwrap();
            assert_eq!(rated.technique, name);
            assert!(rated.steps.iter().all(|step| step.rating <= rated.rating));
            assert!(clues.is_none_or(|clues| puzzle.clues() == clues));
        }
    }
}

#[test]
fn clues_stand_in_just_the_cells_of_the_pattern() {
    let mut request = Request::new(BoxShape::CLASSIC);
    (request.pattern, request.ratings) =
        (Some(pattern(HEART).unwrap()), Difficulty::Hard.ratings());
    for puzzle in puzzles(request, 3) {
        let shown = puzzle.to_string().replace(char::is_numeric, "x");
        assert_eq!(shown, String::from_iter(HEART.split_whitespace()));
        let rated = Rater::new()
            .rate(&puzzle.clone().into(), &Runner::new())
            .unwrap();
        assert_eq!(rated.rating.difficulty(), Difficulty::Hard);
    }
}

#[test]
fn a_pattern_is_read_as_it_is_saved_or_refused() {
    let sheet = HEART
        .lines()
        .map(|row| Vec::from_iter(row.chars().map(String::from)).join(";"));
    let sheet = Vec::from_iter(sheet).join("\r\n").replace('.', "");
    for text in [
        sheet,
        HEART.replace('\n', ""),
        format!("# Heart\n\n{}", HEART.replace('x', "X ")),
    ] {
        assert_eq!(pattern(&text).unwrap(), pattern(HEART).unwrap());
    }
    for (text, cause) in [
        (&HEART[1..], "8 cells"),
        (&HEART[10..], "8 rows"),
        ("Heart", "neither x"),
    ] {
        assert!(
            pattern(text).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
    for (clues, cause) in [
        ("x........".repeat(9), "columns 2 and 3"),
        ("x.........".repeat(8) + "x", "at least 17"),
    ] {
        let mut request = Request::new(BoxShape::CLASSIC);
        request.pattern = Some(pattern(&clues).unwrap());
        assert!(
            Generator::new(request)
                .err()
                .unwrap()
                .to_string()
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_range_of_clues_is_filled() {
    for (symmetry, expected) in [
        (Symmetry::None, &[24, 25, 26, 27, 28][..]),
        (Symmetry::QuarterTurn, &[24, 25, 28]),
    ] {
        let mut request = Request::new(BoxShape::CLASSIC);
        (request.symmetry, request.clues, request.most_clues) = (symmetry, Some(24), Some(28));
        let counts = BTreeSet::from_iter(puzzles(request, 60).iter().map(Grid::clues));
        assert_eq!(Vec::from_iter(counts), expected);
    }
}

#[test]
fn a_record_is_true_of_its_puzzle() {
    let order = "puzzle -n 2 --technique xy-wing --seed 1 --records";
    insta_cmd::assert_cmd_snapshot!(sudoku_gen(order));
    let (json, _) = json(order);
    let grid = |name| {
        Grid::from_line(
            BoxShape::CLASSIC,
            json["puzzles"][1][name].as_str().unwrap(),
        )
        .unwrap()
    };
    check::solution(&grid("puzzle"), &grid("solution")).unwrap();
    assert_eq!(json["puzzles"][1]["clues"], grid("puzzle").clues());
    assert_eq!(json["puzzles"][1]["rating"], 4.2);
}

#[test]
fn an_order_that_is_not_met_gives_its_true_reason_and_the_closest() {
    let order = "puzzle --clues 79 --difficulty hard --seed 1";
    for (limit, reason) in [
        ("--patience 1", "patience"),
        ("--time-limit 1", "time_limit"),
    ] {
        let (json, status) = json(&format!("{order} {limit}"));
        assert_eq!((&json["stopped"], status), (&reason.into(), Some(3)));
        // A busy machine may not begin within the time limit.
        if reason == "time_limit" && json["closest"].is_null() {
            continue;
        }
        let closest = json["closest"]["puzzle"].as_str().unwrap();
        assert!(Grid::from_line(BoxShape::CLASSIC, closest).unwrap().clues() < 79);
    }
}

#[test]
fn a_technique_that_the_order_rules_out_is_refused() {
    for (order, cause) in [
        ("swordfish --rating 5-6", "rated less than 5.0"),
        ("xy-wing --difficulty expert", "rated less than 4.5"),
        ("unique-rectangle --variant killer", "not used for killer"),
        ("common-peer", "for variants"),
    ] {
        let output = sudoku_gen(&format!("puzzle --technique {order}"))
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && error.contains(cause),
            "{error}"
        );
    }
}
