//! Listing the shapes, and proving the least removal.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use matchstick::{Class, Figure, Puzzle};
use puzzle_core::{hitting_set::Options, puzzle::HittingSet, search::Runner};

fn quadrilaterals(criterion: &mut Criterion) {
    let puzzle = |side| Puzzle::new(Figure::triangle(side).unwrap(), &[Class::Quadrilaterals]);
    let (small, large) = (puzzle(7), puzzle(12));
    let (options, runner) = (Options::default(), Runner::new().with_threads(1));
    criterion.bench_function("encode side 12", |b| b.iter(|| large.encode().unwrap()));
    criterion.bench_function("prove side 7", |b| {
        b.iter(|| {
            small
                .encode()
                .unwrap()
                .problem()
                .solve(&options, &runner)
                .unwrap()
        })
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = quadrilaterals
}
criterion_main!(benches);
