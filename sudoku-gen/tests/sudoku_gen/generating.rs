//! Puzzles are what was asked for. The core's exact cover counts their solutions.

use clap::ValueEnum;
use puzzle_core::search::Runner;
use sudoku_gen::generate::{Generator, Request, Symmetry};
use sudoku_gen::rate::{Difficulty, Rater};
use sudoku_gen::{BoxShape, Grid, encode};

use crate::samples::{puzzles, shape, with_cell};

fn is_unique(puzzle: &Grid) -> bool {
    encode::problem(&puzzle.clone().into())
        .solver()
        .solutions()
        .take(2)
        .count()
        == 1
}

/// Whether no clue can go together with its `partner`.
fn is_minimal(puzzle: &Grid, partner: impl Fn(usize) -> usize) -> bool {
    let mut clues = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0);
    is_unique(puzzle)
        && clues.all(|cell| !is_unique(&with_cell(&with_cell(puzzle, cell, 0), partner(cell), 0)))
}

fn classic(change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::new(BoxShape::CLASSIC);
    change(&mut request);
    request
}

#[test]
fn puzzles_are_minimal_by_default() {
    for boxes in ["2x2", "2x3", "3x3"] {
        assert!(
            puzzles(Request::new(shape(boxes)), 8)
                .iter()
                .all(|p| is_minimal(p, |cell| cell))
        );
    }
    let symmetric = classic(|request| request.symmetry = Symmetry::HalfTurn);
    assert!(
        puzzles(symmetric, 8)
            .iter()
            .all(|p| is_minimal(p, |cell| 80 - cell))
    );
}

#[test]
fn strictly_minimal_puzzles_lose_no_single_clue() {
    for (symmetry, clues) in [(Symmetry::HalfTurn, None), (Symmetry::None, Some(28))] {
        let request =
            classic(|r| (r.symmetry, r.clues, r.strictly_minimal) = (symmetry, clues, true));
        for puzzle in puzzles(request, 3) {
            assert!(is_minimal(&puzzle, |cell| cell));
            assert!(clues.is_none_or(|clues| puzzle.clues() == clues));
        }
    }
}

#[test]
fn each_symmetry_holds_with_an_exact_number_of_clues() {
    let mirror = |cell: usize| cell / 9 * 9 + 8 - cell % 9;
    let flip = |cell: usize| 80 - mirror(cell);
    let diagonal = |cell: usize| cell % 9 * 9 + cell / 9;
    let antidiagonal = |cell: usize| 80 - diagonal(cell);
    let (half, quarter) = (
        |cell: usize| 80 - cell,
        |cell: usize| mirror(diagonal(cell)),
    );
    let moves: [&[&dyn Fn(usize) -> usize]; 10] = [
        &[],
        &[&half],
        &[&quarter],
        &[&mirror],
        &[&flip],
        &[&diagonal],
        &[&antidiagonal],
        &[&mirror, &flip],
        &[&diagonal, &antidiagonal],
        &[&mirror, &diagonal],
    ];
    for (&symmetry, moves) in itertools::zip_eq(Symmetry::value_variants(), moves) {
        for clues in [28, 33] {
            for puzzle in puzzles(
                classic(|r| (r.symmetry, r.clues) = (symmetry, Some(clues))),
                2,
            ) {
                let is_blank = |cell: usize| puzzle.cells()[cell] == 0;
                assert!(
                    moves
                        .iter()
                        .all(|to| (0..81).all(|cell| is_blank(cell) == is_blank(to(cell))))
                );
                assert!(
                    puzzle.clues() == clues && is_unique(&puzzle),
                    "{symmetry:?} {puzzle}"
                );
            }
        }
    }
}

#[test]
fn each_difficulty_is_met_with_and_without_a_number_of_clues() {
    for &difficulty in Difficulty::value_variants() {
        for clues in [None, Some(22), Some(30)] {
            for puzzle in puzzles(
                classic(|r| (r.ratings, r.clues) = (difficulty.ratings(), clues)),
                1,
            ) {
                let rated = Rater::new()
                    .rate(&puzzle.clone().into(), &Runner::new())
                    .unwrap();
                assert_eq!(rated.rating.difficulty(), difficulty);
                assert!(clues.is_none_or(|clues| puzzle.clues() == clues));
            }
        }
    }
}

#[test]
fn a_large_easy_puzzle_has_one_solution() {
    let mut request = Request::new(shape("3x4"));
    request.ratings = Difficulty::Easy.ratings();
    let puzzle = &puzzles(request, 1)[0];
    assert!(is_unique(puzzle) && puzzle.clues() < 72);
}

#[test]
fn impossible_requests_are_refused_at_once() {
    for (request, cause) in [
        (classic(|r| r.clues = Some(16)), "at least 17"),
        (classic(|r| r.clues = Some(82)), "81 cells"),
        (
            classic(|r| (r.clues, r.symmetry) = (Some(30), Symmetry::QuarterTurn)),
            "does is 32",
        ),
        (Request::new(shape("5x5")), "out of reach"),
    ] {
        let error = Generator::new(request).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
