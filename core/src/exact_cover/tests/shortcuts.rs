//! The shortcuts of the bitsets need larger problems than brute force can do, so the sparse sets
//! are the reference here.

use rand::{RngExt, seq::SliceRandom};

use super::*;
use crate::random;

/// Blocks of items, each with two ways to split it in threes and some other options, of which a few
/// exclude each other. The goals are many and have few options, so most moves are forced.
fn blocks(seed: u64) -> Problem<usize, ()> {
    let (mut rng, mut builder) = (random::rng(seed, 0), Builder::new());
    (0..216).for_each(|item| _ = builder.primary(item));
    (1000..1010).for_each(|item| _ = builder.secondary(item));
    for mut items in Vec::from_iter(0..216).chunks(24).map(<[usize]>::to_vec) {
        for threes in [8, 8, 6, 6] {
            items.shuffle(&mut rng);
            for three in items.chunks(3).take(threes) {
                let rival = Some(rng.random_range(1000..1300)).filter(|&it| it < 1010);
                builder.option((), three.iter().copied().chain(rival));
            }
        }
    }
    builder.build().unwrap()
}

/// Many options on few items, so that far down the tree each is live in few nodes.
fn crowd(seed: u64) -> Problem<usize, ()> {
    let (mut rng, mut builder) = (random::rng(seed, 0), Builder::new());
    let mut items = Vec::from_iter(0..30);
    items.iter().for_each(|&item| _ = builder.primary(item));
    for _ in 0..450 {
        items.shuffle(&mut rng);
        builder.option((), items[..5].iter().copied());
    }
    builder.build().unwrap()
}

fn agrees_with_sparse_sets(problem: &Problem<usize, ()>) -> Result<(), TestCaseError> {
    let sorted = |solver: &Solver<()>| listed(solver, 1).into_iter().sorted().collect_vec();
    let expected = sorted(&problem.solver().engine(Engine::Sparse));
    prop_assert_eq!(&sorted(&problem.solver().wanting_all()), &expected);
    for level in simd_levels() {
        let mut solver = problem.solver().engine(Engine::Bitset).rule(Rule::Fewest);
        solver.setup.settings.simd = level;
        let count = solver.memo(false).count().value.solutions;
        prop_assert_eq!(count, expected.len() as u64);
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn forced_moves_made_in_place_keep_the_count(seed: u64) {
        agrees_with_sparse_sets(&blocks(seed))?;
    }

    #[test]
    fn rough_counts_keep_the_solutions(seed: u64) {
        agrees_with_sparse_sets(&crowd(seed))?;
    }
}
