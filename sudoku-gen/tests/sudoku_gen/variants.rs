//! The variants against a plain backtracker, which has its own statement of their rules.

use std::collections::BTreeMap;

use itertools::Itertools;
use proptest::prelude::*;
use puzzle_core::{random, search::Runner};
use sudoku_gen::Variant::{AntiKnight, Jigsaw, Killer, Windoku, X};
use sudoku_gen::generate::Request;
use sudoku_gen::generate::VariantSampler;
use sudoku_gen::rate::{Difficulty, Rater};
use sudoku_gen::solve::Solver;
use sudoku_gen::{BoxShape, Grid, Puzzle, Variant, check};

use crate::rating::check_puzzle_steps;
use crate::samples::{cases, entry, made, shape, thinned};
use crate::{run_on, sudoku_gen};

/// The rules of a puzzle, taken from its line.
struct Reference {
    side: usize,
    differ: Vec<Vec<bool>>,
    /// Each cell's number in JSudoku's notation, if there are cages.
    cages: Vec<usize>,
}

impl Reference {
    fn new(puzzle: &Puzzle) -> Self {
        let (shape, line) = (puzzle.grid.shape(), puzzle.to_string());
        let side = shape.side();
        let has = |variant| puzzle.rules().assumed.contains(&variant);
        let regions = line.split(' ').nth(1).unwrap_or("").as_bytes();
        let codes = line.split_once(":k:").map_or("", |(_, codes)| codes);
        let cages = codes
            .split_terminator(':')
            .map(|code| code.parse().unwrap())
            .collect_vec();
        let window = |line: usize| match (side, line) {
            (4, 1..=2) | (9, 1..=3) => Some(0),
            (9, 5..=7) => Some(1),
            _ => None,
        };
        let differ = |a: usize, b: usize| {
            let (r, c, s, d) = (a / side, a % side, b / side, b % side);
            let windows = [window(r).zip(window(c)), window(s).zip(window(d))];
            r == s
                || c == d
                || (has(Jigsaw) && regions[a] == regions[b])
                || (!has(Jigsaw) && shape.box_of(a) == shape.box_of(b))
                || (has(X) && ((r == c && s == d) || (r + c == side - 1 && s + d == side - 1)))
                || (has(Windoku) && windows[0].is_some() && windows[0] == windows[1])
                || (has(AntiKnight) && matches!((r.abs_diff(s), c.abs_diff(d)), (1, 2) | (2, 1)))
                || (has(Killer) && cages[a] == cages[b])
        };
        let row = |a| (0..side * side).map(|b| differ(a, b)).collect();
        let differ = (0..side * side).map(row).collect();
        Self {
            side,
            differ,
            cages,
        }
    }

    fn count(&self, clues: &[u8], filled: &mut Vec<u8>) -> u64 {
        let cell = filled.len();
        if cell == clues.len() {
            return 1;
        }
        let mut count = 0;
        for digit in (1..=self.side as u8).filter(|digit| [0, *digit].contains(&clues[cell])) {
            let is_free =
                (0..cell).all(|other| filled[other] != digit || !self.differ[cell][other]);
            filled.push(digit);
            if is_free && self.adds_up(filled) {
                count += self.count(clues, filled);
            }
            filled.pop();
        }
        count
    }

    /// Whether the cage of the last cell has its sum, if that cell completes it.
    fn adds_up(&self, filled: &[u8]) -> bool {
        let Some(code) = self.cages.get(filled.len() - 1) else {
            return true;
        };
        let cells = self.cages.iter().positions(|other| other == code);
        let sum: Option<usize> = cells
            .map(|cell| filled.get(cell).map(|&d| usize::from(d)))
            .sum();
        sum.is_none_or(|sum| sum == code / 256)
    }
}

fn brute_force(puzzle: &Puzzle) -> u64 {
    Reference::new(puzzle).count(puzzle.grid.cells(), &mut Vec::new())
}

/// A puzzle with other clues and the same rules.
fn with_clues(puzzle: &Puzzle, clues: &Grid) -> Puzzle {
    let line = format!("{clues}{}", &puzzle.to_string()[clues.cells().len()..]);
    entry(clues.shape(), &puzzle.rules().assumed, &line).unwrap()
}

fn count(puzzle: &Puzzle) -> u64 {
    let count = Solver::new().count(puzzle, None, &Runner::new().with_threads(1));
    count.value.to_u64().unwrap()
}

const SMALL: [(&str, &[Variant]); 14] = [
    ("2x2", &[X]),
    ("2x2", &[Windoku]),
    ("2x2", &[AntiKnight]),
    ("2x2", &[Jigsaw]),
    ("2x2", &[Killer]),
    ("2x2", &[X, Windoku, Killer]),
    ("2x3", &[X]),
    ("3x2", &[X]),
    ("2x3", &[AntiKnight]),
    ("2x3", &[Jigsaw]),
    ("2x3", &[Killer]),
    ("2x3", &[X, Jigsaw]),
    ("2x3", &[Jigsaw, Killer]),
    ("2x3", &[AntiKnight, Killer]),
];

proptest! {
    #![proptest_config(cases(4))]

    #[test]
    fn counts_and_the_checker_agree_with_brute_force(seed: u64, clues in 0..4usize) {
        for (boxes, variants) in SMALL {
            let sampler = VariantSampler::new(shape(boxes), variants, None).unwrap();
            let draw = |number| sampler.draw(&mut random::rng(seed, number), &mut { u64::MAX }, &Runner::new()).unwrap().unwrap();
            let (full, other) = (draw(0), draw(1));
            prop_assert_eq!(brute_force(&full), 1);
            let clues = clues + if boxes == "2x2" { 0 } else { 4 };
            for digits in [&full.grid, &other.grid] {
                let puzzle = with_clues(&full, &thinned(digits, clues, seed));
                prop_assert_eq!(count(&puzzle), brute_force(&puzzle), "{}", puzzle);
            }
            let plain = VariantSampler::new(shape(boxes), &[], None).unwrap();
            let plain = plain.draw(&mut random::rng(seed, 2), &mut { u64::MAX }, &Runner::new()).unwrap().unwrap();
            for digits in [&full.grid, &other.grid, &plain.grid] {
                let filled = with_clues(&full, digits);
                let is_sound = check::puzzle_solution(&filled, digits).is_ok();
                prop_assert_eq!(u64::from(is_sound), brute_force(&filled));
            }
        }
    }
}

#[test]
fn blank_grids_have_the_counts_of_brute_force() {
    let sets = [X, Windoku, AntiKnight].into_iter().powerset().skip(1);
    for (variants, boxes) in sets.cartesian_product(["2x2", "2x3"]) {
        if boxes == "2x2" || !variants.contains(&Windoku) {
            let blank = Grid::blank(shape(boxes));
            let puzzle = entry(blank.shape(), &variants, &blank.to_string()).unwrap();
            // Relabelling keeps these rules, so brute force takes one first row for all.
            let side = blank.shape().side();
            let clues = format!("{}{}", (1..=side).join(""), ".".repeat(side * side - side));
            let reduced = brute_force(&entry(blank.shape(), &variants, &clues).unwrap());
            assert_eq!(
                count(&puzzle),
                reduced * (1..=side as u64).product::<u64>(),
                "{boxes} {variants:?}"
            );
        }
    }
}

#[test]
fn small_grids_are_drawn_uniformly() {
    let sampler = VariantSampler::new(shape("2x2"), &[Windoku], None).unwrap();
    let (mut tally, mut rng) = (BTreeMap::new(), random::rng(1, 0));
    for _ in 0..16_800 {
        let full = sampler
            .draw(&mut rng, &mut { u64::MAX }, &Runner::new())
            .unwrap()
            .unwrap();
        *tally.entry(full.to_string()).or_insert(0.0) += 1.0;
    }
    assert_eq!(tally.len(), 168);
    // With 167 degrees of freedom, one uniform sample in a thousand is above 229.
    let chi_squared: f64 = tally
        .values()
        .map(|n: &f64| (n - 100.0).powi(2) / 100.0)
        .sum();
    assert!(chi_squared < 229.0, "{chi_squared}");
}

#[test]
fn small_puzzles_have_one_solution_and_no_spare_clue() {
    for (boxes, variants) in SMALL {
        let mut request = Request::new(shape(boxes));
        request.variants = variants.to_vec();
        for puzzle in made(request, 2) {
            assert_eq!(brute_force(&puzzle), 1, "{puzzle}");
            assert_eq!(
                with_clues(&puzzle, &puzzle.grid).to_string(),
                puzzle.to_string()
            );
            for cell in puzzle.grid.cells().iter().positions(|&value| value != 0) {
                let fewer = crate::samples::with_cell(&puzzle.grid, cell, 0);
                assert!(count(&with_clues(&puzzle, &fewer)) > 1, "{puzzle}");
            }
        }
    }
}

#[test]
fn each_variant_is_made_to_a_difficulty_and_rated_soundly() {
    let mut used = Vec::new();
    for variants in [
        &[X][..],
        &[Windoku],
        &[AntiKnight],
        &[Jigsaw],
        &[Killer],
        &[X, Killer],
    ] {
        for difficulty in [Difficulty::Easy, Difficulty::Hard, Difficulty::Expert] {
            let mut request = Request::new(BoxShape::CLASSIC);
            (request.variants, request.ratings) = (variants.to_vec(), difficulty.ratings());
            for puzzle in made(request, 1) {
                let rated = Rater::new().rate(&puzzle, &Runner::new()).unwrap();
                assert_eq!(rated.rating.difficulty(), difficulty);
                assert_eq!(brute_force(&with_clues(&puzzle, &rated.solution)), 1);
                used.extend(check_puzzle_steps(&puzzle));
            }
        }
    }
    let expected = "common peer,cage remainder,sole combination,locked cage,cage claiming,conflicting combination,cage combinations,cage pointing,rule of 45,innies and outies";
    expected
        .split(',')
        .for_each(|technique| assert!(used.contains(&technique), "{technique}"));
}

#[test]
fn what_is_written_is_read_back() {
    let rules = "--box 2x3 --variant jigsaw,killer";
    for command in ["puzzle -n 2", "puzzle -n 2 --csv", "grid -n 2"] {
        let written = sudoku_gen(&format!("{command} --seed 1 {rules}"))
            .output()
            .unwrap()
            .stdout;
        assert_eq!(
            run_on(&format!("count {rules}"), &written),
            ("1\n1\n".into(), Some(0))
        );
        assert_eq!(run_on("count --box 2x3", &written).1, Some(2));
    }
}

#[test]
fn rules_that_no_grid_obeys_are_status_1() {
    for command in ["grid", "puzzle"] {
        let output = sudoku_gen(&format!("{command} --box 2x2 --variant x,anti-knight"))
            .output()
            .unwrap();
        assert_eq!((output.stdout.len(), output.status.code()), (0, Some(1)));
    }
}

#[test]
fn the_core_s_questions_keep_the_rules() {
    let blank = ".".repeat(16);
    for (command, lines) in [
        ("unique", 2),
        ("sample -n 3 --seed 1", 3),
        ("clues --seed 1", 1),
    ] {
        let (text, status) = run_on(&format!("{command} --box 2x2 --variant x"), &blank);
        let grids = text
            .lines()
            .filter_map(|line| Grid::from_line(shape("2x2"), line));
        let counts =
            grids.map(|grid| brute_force(&entry(grid.shape(), &[X], &grid.to_string()).unwrap()));
        let counts = counts.collect_vec();
        assert!(
            counts.len() >= lines && counts.iter().all(|&count| count == 1),
            "{text}"
        );
        assert_eq!(status, Some(0));
    }
}
