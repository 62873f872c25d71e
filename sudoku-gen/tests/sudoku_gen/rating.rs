//! Each step is checked against the solution, which the techniques never see.

use std::collections::BTreeSet;

use puzzle_core::search::Runner;
use sudoku_gen::generate::Request;
use sudoku_gen::rate::{Candidate, Rater, Rating, Unrated};
use sudoku_gen::solve::Verdict;
use sudoku_gen::{BoxShape, Grid, Puzzle, check};

use crate::samples::{puzzles, shape};

/// Checks the steps for some puzzles, and gives the techniques that they used.
fn check_steps(puzzles: &[Grid]) -> BTreeSet<&'static str> {
    let steps = |grid: &Grid| check_puzzle_steps(&grid.clone().into());
    puzzles.iter().flat_map(steps).collect()
}

pub fn check_puzzle_steps(puzzle: &Puzzle) -> Vec<&'static str> {
    let runner = Runner::new().with_threads(1);
    let mut rated = Rater::new().with_steps(true).rate(puzzle, &runner).unwrap();
    check::puzzle_solution(puzzle, &rated.solution).unwrap();
    let steps = std::mem::take(&mut rated.steps);
    let is_true = |c: &Candidate| rated.solution.at(c.row - 1, c.column - 1) == c.digit;
    for step in &steps {
        assert!(step.placed.iter().all(is_true), "{puzzle}: {step}");
        assert!(!step.removed.iter().any(is_true), "{puzzle}: {step}");
    }
    let placed = steps.iter().filter(|step| step.placed.is_some()).count();
    assert_eq!(puzzle.grid.clues() + placed, rated.solution.clues());
    assert_eq!(
        rated.is_above,
        steps.iter().any(|step| step.technique == "trial and error")
    );
    assert!(rated.is_above || steps.iter().map(|step| step.rating).max() == Some(rated.rating));
    // Without the steps, singles are filled in bulk.
    if rated.rating.to_f64() < 7.0 {
        assert_eq!(Rater::new().rate(puzzle, &runner).unwrap(), rated);
    }
    steps.iter().map(|step| step.technique).collect()
}

#[test]
fn every_family_of_techniques_is_used_and_sound() {
    let used = check_steps(&puzzles(Request::new(BoxShape::CLASSIC), 1200));
    let expected = "last digit,hidden single,naked single,direct pointing,direct hidden pair,\
        direct hidden triple,pointing,claiming,naked pair,hidden pair,naked triple,hidden triple,X-wing,\
        swordfish,skyscraper,turbot fish,grouped turbot fish,three strong links,three grouped links,\
        XY-wing,XYZ-wing,WXYZ-wing,VWXYZ-wing,unique rectangle,unique loop,bivalue universal grave,\
        XY-chain,alternating chain,four grouped links,\
        multiple forcing chains,dynamic forcing chains";
    for technique in expected.split(',') {
        assert!(used.contains(technique), "{technique}");
    }
}

#[test]
fn other_boxes_are_rated_soundly() {
    for (boxes, count) in [("2x3", 100), ("3x2", 30), ("2x4", 20)] {
        assert!(check_steps(&puzzles(Request::new(shape(boxes)), count)).contains("hidden single"));
    }
}

#[test]
fn only_a_puzzle_with_one_solution_has_a_rating() {
    let rate = |line| {
        Rater::new().rate(
            &Grid::from_line(shape("2x2"), line).unwrap().into(),
            &Runner::new(),
        )
    };
    assert!(matches!(
        rate("12.............."),
        Err(Unrated::Unsound(Verdict::Several(_)))
    ));
    assert_eq!(
        rate("11.............."),
        Err(Unrated::Unsound(Verdict::NoSolution))
    );
    assert_eq!(rate("1234341221434321").unwrap().rating, Rating::MIN);
}

#[test]
fn the_hardest_puzzles_get_a_figure_or_are_above_one() {
    let puzzles = include_str!("../../puzzles/extreme.txt").lines().skip(1);
    let puzzles = puzzles.map(|line| Grid::from_line(BoxShape::CLASSIC, line).unwrap());
    assert!(check_steps(&Vec::from_iter(puzzles)).contains("dynamic forcing chains plus"));
    insta_cmd::assert_cmd_snapshot!(crate::sudoku_gen("rate puzzles/extreme.txt"));
}
