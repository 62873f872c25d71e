//! Every SIMD level that this machine has, against the core's exact cover.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_core::random;
use sudoku_board::{BoxShape, Grid, dice, encode};
use sudoku_uniform::sample::Sampler;

use super::*;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [Level::baseline(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = levels
        .chain(best.as_sse4_2().map(Level::Sse4_2))
        .chain(best.as_avx2().map(Level::Avx2));
    levels.collect()
}

/// Some clues of a random grid, of which the first `wrong` are random digits instead.
fn puzzle(seed: u64, clues: usize, wrong: usize) -> Grid {
    static SAMPLER: LazyLock<Sampler> = LazyLock::new(|| Sampler::fair(BoxShape::CLASSIC));
    let rng = &mut random::rng(seed, 0);
    let mut grid = SAMPLER.draw(rng);
    for (rank, cell) in dice::order::<81>(rng, 81).into_iter().enumerate() {
        let value = &mut grid.cells_mut()[usize::from(cell)];
        if rank < wrong {
            *value = 1 + dice::below(rng, 9) as u8;
        } else if rank >= clues {
            *value = 0;
        }
    }
    grid
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_level_lists_the_solutions_of_the_exact_cover(
        seed: u64,
        clues in prop_oneof![3 => 27..36usize, 1 => 36..=81usize],
        wrong in prop_oneof![3 => Just(0), 1 => 1..3usize],
        forbidden in proptest::option::of((0..81usize, 1..=9u8)),
    ) {
        let (puzzle, runner) = (puzzle(seed, clues, wrong), Runner::new());
        let problem = encode::problem(&puzzle.clone().into());
        let decode = |options| encode::decode(BoxShape::CLASSIC, &options).cells().to_vec();
        let covers = problem.solver().solutions().map(|s| Vec::from_iter(s.options().copied()));
        let mut expected: Vec<Vec<u8>> = covers.map(decode).collect();
        expected.retain(|cells| forbidden.is_none_or(|(cell, digit)| cells[cell] != digit));
        expected.sort();

        let query = Query { forbidden, ..Query::new(&puzzle, &runner).unwrap() };
        let mut lists = levels().into_iter().map(|level| {
            let mut found = Vec::new();
            let ending = Nine::new(level).search(&query, Some(&mut |digits| {
                found.push(digits.to_vec());
                ControlFlow::Continue(())
            }));
            assert_eq!(ending, (expected.len() as u64, None));
            found
        });
        let mut first = lists.next().unwrap();
        prop_assert!(lists.all(|list| list == first));
        first.sort();
        prop_assert_eq!(&first, &expected);
    }
}

#[test]
fn every_level_gives_a_list_the_verdicts_of_its_puzzles() {
    let sample = |seed: u64| {
        puzzle(
            seed,
            seed as usize % 82,
            usize::from(seed.is_multiple_of(5)),
        )
    };
    let (puzzles, runner): (Vec<Grid>, _) = ((0..1000).map(sample).collect(), Runner::new());
    let mut solver = crate::Solver::new();
    let expected: Vec<Verdict> = puzzles
        .iter()
        .map(|puzzle| solver.solve(&puzzle.clone().into(), &runner))
        .collect();
    assert!(expected.contains(&Verdict::NoSolution));
    let clues: Vec<&[u8; 81]> = puzzles
        .iter()
        .map(|puzzle| puzzle.cells().try_into().unwrap())
        .collect();
    for level in levels() {
        assert_eq!(Nine::new(level).solve_all(&clues, &runner), expected);
    }
}

#[test]
fn lanes_that_share_branches_count_as_one_search_does() {
    let sample = |seed: u64| {
        puzzle(
            seed,
            27 + seed as usize % 20,
            usize::from(seed.is_multiple_of(7)),
        )
    };
    let (puzzles, runner): (Vec<Grid>, _) = ((0..120).map(sample).collect(), Runner::new());
    let queries = || {
        puzzles
            .iter()
            .map(|grid| Query::new(grid, &runner).unwrap())
    };
    let clues: Vec<_> = queries().map(|query| query.clues).collect();
    for (level, limit) in levels()
        .into_iter()
        .flat_map(|level| [1, 7, u64::MAX].map(|limit| (level, limit)))
    {
        let mut nine = Nine::new(level);
        let expected: Vec<_> = queries()
            .map(|query| nine.search(&Query { limit, ..query }, None))
            .collect();
        assert!(expected.iter().any(|&(count, _)| count >= limit.min(500)));
        for length in [1, 5, 120] {
            let counts = clues
                .chunks(length)
                .flat_map(|clues| nine.count_all(clues, limit, &runner));
            assert_eq!(Vec::from_iter(counts), expected);
        }
    }
}
