//! Deep trees, wide items, huge counts and huge groups.

use itertools::Itertools;
use puzzle_core::{
    Count,
    exact_cover::{Builder, Engine, Problem, Symmetry},
    input::Source,
    search::Runner,
    symmetry::Permutation,
};

use crate::{count, dominoes};

#[test]
fn a_depth_of_100_000_needs_no_stack() {
    let mut builder = Builder::new();
    for item in 0..100_000 {
        builder.primary(item).option((), [item]).option((), [item]);
    }
    assert_eq!(
        builder
            .build()
            .unwrap()
            .solver()
            .first()
            .unwrap()
            .indices()
            .len(),
        100_000
    );
    assert_eq!(count(&format!("100000|a{}", "\na".repeat(100_000))), 1);
}

#[test]
fn a_million_options_load_and_are_counted() {
    let source = Source::new("wide", format!("a{}", "\na".repeat(1_000_000)));
    let outcome = Problem::from_dlx(&source)
        .unwrap()
        .solver()
        .on(&Runner::new())
        .count();
    assert_eq!(outcome.value.solutions, 1_000_000);
}

#[test]
fn counts_do_not_overflow() {
    let (mut fibonacci, mut next) = (Count::from(1_u64), Count::from(1_u64));
    for _ in 0..2000 {
        (next, fibonacci) = (&fibonacci + &next, next);
    }
    assert_eq!(count(&dominoes(2, 2000)), fibonacci);
    assert_eq!(
        count(&format!("0:200|a{}", "\na".repeat(200))),
        (0..200).map(|_| Count::from(2_u64)).product::<Count>()
    );
}

#[test]
fn a_frontier_with_too_little_memory_still_counts_exactly() {
    let source = Source::new("dominoes", dominoes(10, 10));
    let problem = Problem::from_dlx(&source).unwrap();
    let outcome = problem
        .solver()
        .memo_bytes(40_000)
        .on(&Runner::new())
        .count();
    assert_eq!(outcome.value.solutions, 258_584_046_368);
}

#[test]
fn states_of_many_words_agree_with_sparse_sets() {
    // Rings of 120 items, each covered by pairs in two ways.
    let name = |ring: usize, place: usize| format!("{ring}.{}", place % 120);
    let places = || (0..13).cartesian_product(0..120);
    let items = places().map(|(ring, place)| name(ring, place)).join(" ");
    let options = places().map(|(ring, place)| name(ring, place) + " " + &name(ring, place + 1));
    let source = Source::new("rings", items + "\n" + &options.format("\n").to_string());
    let problem = Problem::from_dlx(&source).unwrap();
    let [sparse, bitset] = [Engine::Sparse, Engine::Bitset].map(|engine| {
        let solutions = problem.solver().engine(engine).solutions();
        solutions
            .map(|solution| solution.indices().to_vec())
            .sorted()
            .collect_vec()
    });
    assert_eq!(sparse.len(), 1 << 13);
    assert!(sparse == bitset);
}

#[test]
fn a_group_too_large_to_list_leaves_one_perfect_matching() {
    const POINTS: usize = 24;
    let mut builder = Builder::new();
    for point in 0..POINTS {
        builder.primary(point);
        (0..point).for_each(|other| _ = builder.option((), [other, point]));
    }
    let problem = builder.build().unwrap();
    let swap = Permutation::from_cycles(POINTS, &[&[0, 1]]).unwrap();
    let turn = Permutation::from_fn(POINTS, |point| (point + 1) % POINTS).unwrap();
    let symmetry = Symmetry::on_items(&problem, &[swap, turn]).unwrap();
    let counts = problem.solver().up_to(&symmetry).count();
    assert_eq!(counts.classes, 1);
    assert_eq!(
        counts.solutions,
        (1..POINTS).step_by(2).map(Count::from).product::<Count>()
    );
}
