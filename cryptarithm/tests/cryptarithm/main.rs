//! The library against plain references, and the binary against snapshots.

mod commands;
mod explain;
mod functions;
mod fuzz;
mod generate;
mod language;
mod layouts;
mod least;
mod one_line;
mod plans;
mod readings;
mod reference;
mod requests;
mod skeletons;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;
mod worksheets;

use cryptarithm::{Puzzle, Rules, Solver};
use itertools::Itertools;
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{Result, input::Source, search::Runner};

const BINARY: &str = env!("CARGO_BIN_EXE_cryptarithm");

/// `PROPTEST_CASES` overrides the number of cases.
fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
        Config::default().cases
    } else {
        cases
    };
    Config {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    }
}

fn runner() -> Runner {
    Runner::new().with_threads(1)
}

fn read(text: &str, rules: Rules) -> Result<Puzzle> {
    cryptarithm::read(vec![Source::new("test", text)], rules, &runner())
}

/// Random texts are full of spellings that a person would be asked about.
fn as_written(text: &str, rules: Rules) -> Puzzle {
    read(text, rules.with_as_written(true)).unwrap()
}

fn solutions(solver: &Solver) -> Vec<Vec<u8>> {
    let found = solver.solutions(None, &runner()).unwrap().value;
    found
        .iter()
        .map(|solution| solution.digits().to_vec())
        .collect()
}

/// Every choice of digits that the checker accepts, in rising order.
fn brute_force(puzzle: &Puzzle) -> Result<Vec<Vec<u8>>> {
    let digits = 0..puzzle.rules().base();
    let choices = puzzle
        .unknowns()
        .iter()
        .map(|_| digits.clone())
        .multi_cartesian_product();
    choices
        .filter_map(|digits| {
            puzzle
                .check(&digits)
                .map(|holds| holds.then_some(digits))
                .transpose()
        })
        .collect()
}
