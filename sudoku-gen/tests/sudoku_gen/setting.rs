//! A setter's questions against plain counts, and the variants that are made to order.

use itertools::Itertools;
use puzzle_core::question::reply;
use puzzle_core::search::Runner;
use serde_json::{Value, json};
use sudoku_gen::Variant::{self, *};
use sudoku_gen::generate::{Request, Symmetry};
use sudoku_gen::rate::{Difficulty, Rater};
use sudoku_gen::rules::Kind;
use sudoku_gen::{BoxShape, Puzzle, encode, questions};

use crate::run_on;
use crate::samples::{entry, made, shape, with_cell};

/// Up to two solutions, by exact cover, which none of these questions uses for a variant.
fn count(puzzle: &Puzzle) -> usize {
    encode::problem(puzzle).solver().solutions().take(2).count()
}

fn with(puzzle: &Puzzle, cell: usize, digit: u8) -> Puzzle {
    Puzzle::with_rules(with_cell(&puzzle.grid, cell, digit), puzzle.rules().clone())
}

fn ask(question: &str, text: &str) -> Value {
    let request = json!({ question: { "file": text, "box": "2x2" } });
    serde_json::from_str(
        &reply::<questions::Request>(&request.to_string())
            .unwrap()
            .json,
    )
    .unwrap()
}

#[test]
fn candidates_and_settling_givens_are_those_that_counts_find() {
    for text in [
        "thermo r1c1 r1c2 r1c3 cage 3 r4c1 r4c2",
        "12.4.........3..",
        "x r1c1 r1c2",
    ] {
        let puzzle = entry(shape("2x2"), &[], text).unwrap();
        let ways = |cell: usize, digit| match puzzle.grid.cells()[cell] {
            clue if clue != 0 && clue != digit => 0,
            _ => count(&with(&puzzle, cell, digit)),
        };
        let digits = |cell| (1..=4).filter(|&digit| ways(cell, digit) > 0).collect_vec();
        assert_eq!(
            ask("candidates", text)["candidates"],
            json!([(0..16).map(digits).collect_vec()])
        );
        let settling = (0..16)
            .cartesian_product(1..=4)
            .filter(|&(cell, digit)| ways(cell, digit) == 1);
        let names =
            settling.map(|(cell, digit)| format!("r{}c{}={digit}", cell / 4 + 1, cell % 4 + 1));
        let expected = (count(&puzzle) > 1).then(|| names.collect_vec());
        assert_eq!(ask("settle", text)["puzzles"][0]["givens"], json!(expected));
    }
}

#[test]
fn what_can_be_spared_is_named() {
    let report = ask("spare", "1...3.1..1..4... thermo r1c2 r1c3 r1c4 odd r1c1");
    let puzzle = entry(
        shape("2x2"),
        &[],
        report["puzzles"][0]["puzzle"].as_str().unwrap(),
    )
    .unwrap();
    let spare = puzzle
        .grid
        .filled()
        .filter(|it| count(&with(&puzzle, it.0, 0)) == 1);
    let names = spare.map(|(cell, digit)| format!("r{}c{}={digit}", cell / 4 + 1, cell % 4 + 1));
    assert_eq!(report["puzzles"][0]["givens"], json!(names.collect_vec()));
    assert_eq!(report["puzzles"][0]["marks"], json!(["odd r1c1"]));
}

fn order(boxes: BoxShape, variants: &[Variant]) -> Request {
    Request {
        variants: variants.to_vec(),
        ..Request::new(boxes)
    }
}

#[test]
fn marked_puzzles_have_one_solution_and_nothing_to_spare() {
    for variants in [
        &[Thermo][..],
        &[Arrow],
        &[Kropki],
        &[Xv],
        &[Thermo, Arrow, X],
        &[NegativeXv],
        &[NonConsecutive],
    ] {
        for puzzle in made(order(shape("2x3"), variants), 2) {
            assert_eq!(count(&puzzle), 1, "{puzzle}");
            assert!(
                puzzle
                    .grid
                    .filled()
                    .all(|it| count(&with(&puzzle, it.0, 0)) == 2),
                "{puzzle}"
            );
            let marks = puzzle
                .rules()
                .list
                .iter()
                .positions(|it| !it.cells.is_empty());
            for mark in marks.filter(|_| variants != [NegativeXv]) {
                let mut fewer = puzzle.clone();
                fewer.details_mut().rules.list.remove(mark);
                assert_eq!(count(&fewer), 2, "{puzzle}");
            }
        }
    }
}

#[test]
fn easy_killers_have_no_clue_and_symmetric_cages() {
    let half: fn(usize) -> usize = |cell| 80 - cell;
    for (symmetry, image) in [
        (Symmetry::HalfTurn, half),
        (Symmetry::Mirror, |it| it / 9 * 9 + 8 - it % 9),
    ] {
        let mut request = order(BoxShape::CLASSIC, &[Killer]);
        (request.symmetry, request.ratings) = (symmetry, Difficulty::Easy.ratings());
        for puzzle in made(request, 2) {
            let rated = Rater::new().rate(&puzzle, &Runner::new()).unwrap();
            assert_eq!(
                (puzzle.grid.clues(), rated.rating.difficulty()),
                (0, Difficulty::Easy)
            );
            let cages = puzzle
                .rules()
                .of_kind(Kind::Cage)
                .map(|it| &it.cells)
                .collect_vec();
            let images = cages
                .iter()
                .map(|cage| cage.iter().map(|&it| image(it)).sorted().collect_vec());
            assert!(
                images.into_iter().all(|it| cages.contains(&&it)),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn easy_puzzles_have_a_newspaper_s_clues() {
    let request = Request {
        ratings: Difficulty::Easy.ratings(),
        ..Request::new(BoxShape::CLASSIC)
    };
    assert!(
        made(request, 20)
            .iter()
            .all(|it| (32..=38).contains(&it.grid.clues()))
    );
}

#[test]
fn rules_that_no_technique_knows_get_no_figure() {
    let text = "......1..1..4... thermo r1c1 r1c2 r1c3 r1c4";
    assert_eq!(
        run_on("rate --box 2x2", text),
        (
            "not rated: no technique here knows thermo\n".into(),
            Some(0)
        )
    );
    assert_eq!(
        ask("hint", text)["puzzles"][0]["hint"]["unknown_rules"],
        json!(["thermo"])
    );
    assert!(
        run_on("unique --box 2x2", text)
            .0
            .ends_with("This is the only solution.\n")
    );
    assert!(
        run_on("unique --box 2x2 --with r2c1=2", text)
            .0
            .ends_with("There is no solution.\n")
    );
}
