//! The learning engine against brute force, and against the tree search where it has to learn.

use rand::RngExt;

use super::*;
use crate::random;

/// Every cell, row and column of a Latin square, with each digit of a cell allowed by chance.
fn latin_square(order: usize, percent: u32, seed: u64) -> Plain {
    let mut rng = random::rng(seed, 0);
    let triples = iproduct!(0..order, 0..order, 0..order);
    let options = triples
        .filter(|&(row, column, digit)| {
            rng.random_range(0..100) < percent || digit == (row + column) % order
        })
        .map(|(row, column, digit)| {
            let pairs = [
                (row, column),
                (order + row, digit),
                (2 * order + column, digit),
            ];
            pairs
                .map(|(line, place)| (line * order + place, None))
                .to_vec()
        });
    Plain {
        ranges: vec![(1, 1); 3 * order * order],
        secondary: 0,
        options: options.collect(),
    }
}

/// Two stars in each row and column, none touching, on the cells that are allowed by chance.
fn stars(side: usize, seed: u64) -> Plain {
    let mut rng = random::rng(seed, 0);
    let star = |(row, column): (usize, usize)| {
        let corners =
            iproduct!(row..row + 2, column..column + 2).map(|(r, c)| 2 * side + r * (side + 1) + c);
        [row, side + column]
            .into_iter()
            .chain(corners)
            .map(|item| (item, None))
            .collect()
    };
    let cells = iproduct!(0..side, 0..side).filter(|_| rng.random_range(0..100) < 80);
    Plain {
        ranges: vec![(2, 2); 2 * side],
        secondary: (side + 1).pow(2),
        options: cells.map(star).collect(),
    }
}

fn all_of(solver: &Solver<()>) -> Vec<Vec<usize>> {
    listed(solver, 1)
        .into_iter()
        .map(|found| found.0)
        .sorted()
        .collect()
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn it_agrees_with_brute_force(plain in problems(18)) {
        let (problem, expected) = (plain.build(), plain.brute_force());
        let solver = problem.solver().engine(Engine::Learning);
        prop_assert_eq!(solver.count().value.solutions, expected.len() as u64);
        prop_assert_eq!(all_of(&solver), expected);
    }
}

#[test]
fn it_agrees_with_the_tree_search_over_thousands_of_dead_ends() {
    let problems = (0..4).flat_map(|seed| [latin_square(8, 42, seed), stars(10, seed)]);
    let mut total = 0;
    for problem in problems.map(|plain| plain.build()) {
        let expected = all_of(&problem.solver().engine(Engine::Bitset));
        assert_eq!(all_of(&problem.solver().engine(Engine::Learning)), expected);
        total += expected.len();
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn a_race_gives_each_solution_once_and_the_same_on_any_thread_count() {
    let runner = Runner::new().with_threads(1);
    for problem in [latin_square(9, 33, 1), latin_square(13, 17, 2)].map(|plain| plain.build()) {
        let expected = all_of(&problem.solver().engine(Engine::Bitset));
        for patience in [0, 3000, 100_000] {
            let solver = hasty(&problem.solver(), patience);
            assert_eq!(listed(&solver, 3), listed(&solver, 1));
            assert_eq!(all_of(&solver), expected);
            assert_eq!(solver.count().value.solutions, expected.len() as u64);
            assert_eq!(
                solver.on(&runner).per_option().value.solutions,
                expected.len() as u64
            );
            assert_eq!(solver.position().count(9), Ok(expected.len().min(9) as u64));
        }
    }
}
