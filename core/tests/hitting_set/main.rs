//! Minimum hitting sets: every method against brute force, the formats, and the binary.

mod brute_force;
#[cfg(feature = "cli")]
mod commands;
mod doubts;
mod formats;
mod graphs;
mod larger;
mod other_formats;
#[cfg(feature = "questions")]
mod requests;

use proptest::test_runner::{Config, RngSeed};
use puzzle_core::{
    hitting_set::{Options, Problem, Solution},
    search::Runner,
    symmetry::Group,
};

/// `PROPTEST_CASES` overrides the number of cases.
fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(82),
        failure_persistence: None,
        ..Config::default()
    }
}

fn one_thread() -> Runner {
    Runner::new().with_threads(1)
}

fn solve(problem: &Problem, options: &Options) -> Solution {
    problem
        .solve(options, &one_thread())
        .unwrap()
        .value
        .unwrap()
}

/// All the minima, sorted.
fn minima(problem: &Problem, group: Option<&Group>, options: &Options) -> Vec<Vec<usize>> {
    let mut minima = problem
        .minima(&solve(problem, options), group, options, &one_thread())
        .unwrap();
    let mut all: Vec<_> = minima.by_ref().map(Result::unwrap).collect();
    assert_eq!(minima.stop(), None);
    all.sort();
    all
}
