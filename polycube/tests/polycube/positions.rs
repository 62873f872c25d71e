//! Positions, hints, cards and best packings, against the list of all packings.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use itertools::Itertools;
use polycube::render::Layers;
use polycube::{Adviser, Goal, Optimiser, Packing, PartialPacking, Puzzle, Solver, builtin, check};
use proptest::prelude::*;
use puzzle_core::grid::Cell;
use puzzle_core::input::Source;
use puzzle_core::search::Runner;

use crate::{config, json, polycube, puzzle, raw_solver};

pub const PUZZLES: [&str; 6] = [
    "target 4x3\npiece domino 2x1 copies 3\npiece V copies 2\n##\n#.",
    "target 2x2x2\npieces tricubes copies 0-2\npieces dicubes copies 1-4",
    "target\n+##+\n#++#\nholes 2\npiece D 2x1 copies 1-4\npiece V copies 0-1\n##\n#.",
    "grid triangles\ntarget 2x2\npieces diamonds copies any\npieces triamonds copies any",
    "grid hexagons\ntarget\n # #\n# . #\n # # #\npieces dihexes x2\npieces trihexes copies 0-1",
    "grid spheres\ntarget\n## | #.\n## | ..\npieces dispheres\npieces trispheres copies 0-1",
];

fn runner() -> Runner {
    Runner::new().with_threads(1)
}

fn all(puzzle: &Puzzle) -> Vec<Packing> {
    let mut found = Vec::new();
    raw_solver(puzzle)
        .list(&runner(), None, |packing| {
            found.push(packing);
            ControlFlow::Continue(())
        })
        .unwrap();
    found
}

/// How many of the position's pieces are not in `packing`.
fn missing(position: &PartialPacking, packing: &Packing) -> usize {
    let given = position.placed().placements().iter();
    given
        .filter(|laid| !packing.placements().contains(laid))
        .count()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn hints_agree_with_the_list(text in prop::sample::select(&PUZZLES), picks in prop::collection::vec(0..10_000_usize, 0..5)) {
        let puzzle = puzzle(text);
        let packings = all(&puzzle);
        let pool = packings.iter().flat_map(Packing::placements).collect_vec();
        let mut placed = Vec::new();
        for pick in picks {
            placed.push(pool[pick % pool.len()].clone());
            if Solver::at(&puzzle, &PartialPacking::new(Packing::new(placed.clone()), [])).is_err() {
                placed.pop();
            }
        }
        let position = PartialPacking::new(Packing::new(placed), []);
        let drawn = format!("{:#}", Layers::of_position(&puzzle, &position));
        prop_assert_eq!(&PartialPacking::parse(&puzzle, &Source::new("", drawn)).unwrap(), &position);

        let completions = packings.iter().filter(|packing| missing(&position, packing) == 0).collect_vec();
        let counts = Solver::at(&puzzle, &position).unwrap().count(&runner()).unwrap().value;
        let hint = Adviser::new(&puzzle, &position).unwrap().hint(&runner()).unwrap().value;
        prop_assert!(counts.raw == completions.len() as u64 && hint.completions == counts.raw);
        if let Ok(rest) = position.remainder(&puzzle) {
            prop_assert_eq!(all(&rest).len(), completions.len());
        }
        if let Some((next, after)) = hint.next {
            let kept = completions.iter().filter(|packing| packing.placements().contains(&next));
            prop_assert!(after == kept.count() as u64 && !after.is_zero());
        }
        let fewest = packings.iter().map(|packing| missing(&position, packing)).min();
        prop_assert_eq!(Some(hint.take_back.map_or(0, |pieces| pieces.len())), fewest);
    }
}

#[test]
fn best_packings_are_the_best_of_the_list() {
    let loose = [
        "target 3x3\npieces tetrominoes",
        "target\n.###\n####\n###.\npiece 2x1 x9\npiece 3x1",
    ];
    for text in PUZZLES.into_iter().chain(loose) {
        for goal in [Goal::MostCells, Goal::MostPieces, Goal::FewestPieces] {
            let relaxed = goal.relax(&puzzle(text));
            let score = |packing: &Packing| match goal {
                Goal::MostCells => packing
                    .placements()
                    .iter()
                    .map(|at| at.cells.len() as i64)
                    .sum(),
                Goal::MostPieces => packing.placements().len() as i64,
                _ => -(packing.placements().len() as i64),
            };
            let best = Optimiser::new(&relaxed, None, goal)
                .unwrap()
                .best(&runner())
                .unwrap()
                .value;
            assert_eq!(best.score, best.bound);
            let best = best.packing;
            best.iter()
                .for_each(|packing| check::packing(&relaxed, packing).unwrap());
            assert_eq!(
                best.as_ref().map(score),
                all(&relaxed).iter().map(score).max(),
                "{text}"
            );
        }
    }
}

#[test]
fn every_date_of_the_calendar_can_be_shown() {
    let calendar = builtin::load("calendar").unwrap();
    let counts = Solver::new(&calendar)
        .unwrap()
        .count_per_hole(&Runner::new())
        .unwrap()
        .value;
    let counts: BTreeMap<&[Cell], u64> = counts
        .iter()
        .map(|(cells, count)| (cells, count.to_u64().unwrap()))
        .collect();
    assert_eq!(
        (counts.len(), counts.values().filter(|&&it| it == 0).count()),
        (903, 7)
    );
    let lengths = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let dates = (0..)
        .zip(lengths)
        .flat_map(|(month, days)| (0..days).map(move |day| (month, day)));
    let holes = |(month, day)| {
        [
            Cell::new(month % 6, month / 6, 0),
            Cell::new(day % 7, 2 + day / 7, 0),
        ]
    };
    let ways = dates.map(|date| counts[&holes(date)[..]]).collect_vec();
    assert_eq!(
        (ways.len(), ways.iter().sum::<u64>(), ways.iter().min()),
        (366, 24_405, Some(&7))
    );
}

#[test]
fn faults_of_a_position_have_their_place() {
    let puzzle = puzzle("target\n###.\n###+\npiece D 2x1\npiece V copies 0-2\n##\n#.");
    for (text, fault) in [
        ("D D D .\n? ? ? ?", ":1:1: piece D cannot lie in this shape"),
        ("D D ? .\n? ? X X", ":2:5: piece D is used too often"),
        ("V V ? .\n? ? ? ?", ":1:1: piece V cannot lie"),
        ("? ? ? D\n? ? ? D", ":1:7: the target has no cell here"),
        ("? . ? .\n? ? ? ?", ":1:3: the target has a cell here"),
        ("+ ? ? .\n? ? ? ?", ":1:1: this cell has to be filled"),
        ("? ? ? .\n? ? ?", ":2:1: this row has 3 places"),
        ("? ? ? .", "ends before row 2"),
        ("???.\n????\n????", ":3:1: the position has ended"),
        ("???.|????\n????", ":1:1: the layers in this row"),
        (
            "AA?.\n????\nA: rod",
            ":3:4: the puzzle has no piece of this name",
        ),
    ] {
        let error = PartialPacking::parse(&puzzle, &Source::new("", text))
            .unwrap_err()
            .to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
    let read = |text| PartialPacking::parse(&puzzle, &Source::new("", text)).unwrap();
    for text in [
        "dd?\r\n???+\r\n",
        "Solution 1\n A A ? .\n ? ? ? +\n A: D\n\nThat is the only solution.",
    ] {
        assert_eq!(read(text), read("D D ? .\n? ? ? +"));
    }
}

#[test]
fn a_printed_card_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.txt");
    let card = polycube("cards kanoodle-pyramid --open 4 --seed 1")
        .output()
        .unwrap();
    std::fs::write(&path, card.stdout).unwrap();
    let ask = |command: &str| json(polycube(command).arg("--position").arg(&path));
    assert_eq!(ask("count kanoodle-pyramid")["raw"], 1);
    assert_eq!(ask("hint kanoodle-pyramid")["completions"], 1);
    assert_eq!(
        ask("solve kanoodle-pyramid --random")["solutions"],
        ask("solve kanoodle-pyramid")["solutions"]
    );
}

#[test]
fn random_solutions_are_uniform() {
    let puzzle = puzzle(PUZZLES[0]);
    let (kinds, each) = (all(&puzzle).len(), 50.0);
    let solver = raw_solver(&puzzle);
    let drawn = solver
        .tiling()
        .problem()
        .solver()
        .sample(kinds * 50, 1)
        .value;
    let drawn = drawn
        .iter()
        .map(|it| solver.decode(it.indices()))
        .collect_vec();
    let counts = drawn.iter().counts();
    let chi_square: f64 = counts
        .values()
        .map(|&seen| (seen as f64 - each).powi(2) / each)
        .sum();
    assert_eq!(counts.len(), kinds);
    assert!(chi_square < kinds as f64 + 4.0 * (2.0 * kinds as f64).sqrt());
}

#[test]
fn a_position_may_have_titles_and_leave_out_rows_without_cells() {
    let pyramid = puzzle(PUZZLES[5]);
    let read = |text: &str| PartialPacking::parse(&pyramid, &Source::new("card", text));
    let clean = read("A A | ? .\n? ? | . .").unwrap();
    for typed in [
        "AA|?\n??",
        "AA\n??\n\n?",
        "AA\n??\n\n?.\n..",
        "Level 12\n# mine\nLayer 1\nAA // the start\n??\nLayer 2:\n?",
    ] {
        assert_eq!(read(typed).unwrap(), clean, "{typed}");
    }
    let error = read("Layer 2\nAA\n??\nLayer 1\n?").unwrap_err();
    assert!(error.to_string().contains("expected layer 1"), "{error}");
}

#[test]
fn a_hint_says_which_copy_it_means_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let (dominoes, card) = (folder.path().join("puzzle"), folder.path().join("card"));
    std::fs::write(&dominoes, "target 3x2\npiece D 2x1 copies 3").unwrap();
    std::fs::write(&card, "AA?\n?BB").unwrap();
    let hint = || {
        let mut hint = polycube("hint --position");
        String::from_utf8(hint.arg(&card).arg(&dominoes).output().unwrap().stdout).unwrap()
    };
    let advice = hint();
    let copies = ["(D on cell 1 of row 1)", "(D on cell 2 of row 2)"];
    assert!(copies.iter().any(|copy| advice.contains(copy)), "{advice}");
    std::fs::write(&card, advice).unwrap();
    assert!(hint().starts_with("The position can be finished in 1 way."));
}

#[test]
fn a_label_that_could_be_either_of_two_pieces_is_refused() {
    let read = |pieces: &str| {
        let puzzle = puzzle(&format!("target 2x3\npiece A 2x1\n{pieces}"));
        PartialPacking::parse(&puzzle, &Source::new("card", "XX\n??\n??"))
    };
    assert!(read("piece B 2x1\npiece C 2x1").is_ok());
    let error = read("piece B 2x1 copies 2").unwrap_err();
    assert!(
        error.message().contains("could be piece A or piece B"),
        "{error}"
    );
}

#[test]
fn counts_per_hole_are_those_of_the_list() {
    let text = "cells m month Jan Feb Mar\ncells d day\ntarget\nmmm+\ndd##\npiece 2x1 copies 2-3\npiece 1x1 copies 0-1";
    let (puzzle, folder) = (puzzle(text), tempfile::tempdir().unwrap());
    let holes = |packing: &Packing| {
        let mut cells = puzzle.target().cells().to_vec();
        cells.retain(|cell| {
            packing
                .placements()
                .iter()
                .all(|it| !it.cells.contains(cell))
        });
        cells
    };
    let listed = all(&puzzle).iter().map(holes).counts();
    // One to four holes among six cells; and with groups, one hole of three, one of two, and perhaps `+`.
    for (groups, choices) in [(None, 56), (Some(vec![]), 12), (Some(vec!["Day"]), 30)] {
        for checkpoint in [None, Some(folder.path().join(choices.to_string()))] {
            let request = serde_json::json!({"puzzle": text, "per_hole": true, "groups": groups, "checkpoint": checkpoint});
            let report = crate::ask(serde_json::json!({"count": request})).unwrap();
            let rows = report["per_hole"].as_array().unwrap();
            assert_eq!(rows.len(), choices);
            for row in rows {
                let cells: Vec<Cell> = serde_json::from_value(row["holes"].clone()).unwrap();
                assert_eq!(row["raw"], listed.get(&cells).copied().unwrap_or(0));
            }
        }
    }
}
