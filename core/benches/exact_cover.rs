//! The exact cover engines: wide trees, colours, multiplicities, the frontier, and tiny problems.

use std::hint::black_box;

use criterion::Criterion;
use itertools::iproduct;
use puzzle_core::{
    exact_cover::{Builder, Engine, Problem},
    input::Source,
};

fn queens(n: i32) -> Problem<(char, i32), ()> {
    let mut builder = Builder::new();
    for line in iproduct!(['r', 'c'], 0..n) {
        builder.primary(line);
    }
    for diagonal in iproduct!(['a', 'b'], 0..2 * n) {
        builder.secondary(diagonal);
    }
    for (r, c) in iproduct!(0..n, 0..n) {
        builder.option((), [('r', r), ('c', c), ('a', r + c), ('b', n + r - c)]);
    }
    builder.build().expect("the encoding is valid")
}

fn engines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("exact cover");
    group.sample_size(20);
    let problem = queens(11);
    for engine in [Engine::Bitset, Engine::Sparse] {
        let solver = problem.solver().memo(false).engine(engine);
        group.bench_function(format!("11 queens, {engine:?}"), |bench| {
            bench.iter(|| solver.count())
        });
    }
    group.bench_function("6 queens, built and solved", |bench| {
        bench.iter(|| queens(black_box(6)).solver().first().is_some());
    });
    let files = [
        ("colours", include_str!("../puzzles/sign-matrices-6.dlx")),
        ("multiplicities", include_str!("../puzzles/five-queens.dlx")),
        ("memo", include_str!("../puzzles/dominoes-8x8.dlx")),
    ];
    for (name, text) in files {
        let source = Source::new(name, text);
        let problem = Problem::from_dlx(&source).expect("the example is valid");
        let solver = problem.solver().memo(name == "memo");
        group.bench_function(name, |bench| bench.iter(|| solver.count()));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    engines(&mut criterion);
    criterion.final_summary();
}
