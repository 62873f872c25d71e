//! The cost of setting up the exact sampler, and of one grid.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use puzzle_core::random;
use sudoku_gen::BoxShape;
use sudoku_gen::sample::Sampler;

fn grids(criterion: &mut Criterion) {
    criterion.bench_function("sudoku/set up 9x9", |bencher| {
        bencher.iter(|| Sampler::fair(black_box(BoxShape::CLASSIC)));
    });
    for (name, shape) in [
        ("sudoku/exact grid 9x9", "3x3"),
        ("sudoku/markov grid 16x16", "4x4"),
    ] {
        let (sampler, mut rng) = (Sampler::fair(shape.parse().unwrap()), random::rng(1, 0));
        criterion.bench_function(name, |bencher| bencher.iter(|| sampler.draw(&mut rng)));
    }
}

criterion_group!(benches, grids);
criterion_main!(benches);
