//! Making, solving, rating and canonicalising 9×9 puzzles, a hundred at a time.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use puzzle_core::{random, search::Runner};
use sudoku_gen::generate::{Generator, Request, Symmetry};
use sudoku_gen::{BoxShape, Puzzle, canon, rate::Rater, solve::Solver};

const PUZZLES: u64 = 100;

fn puzzles(criterion: &mut Criterion) {
    let mut request = Request::new(BoxShape::CLASSIC);
    request.symmetry = Symmetry::HalfTurn;
    let generator = Generator::new(request).unwrap();
    let (runner, mut tools) = (Runner::new(), Rater::new());
    let mut make = || -> Vec<Puzzle> {
        let puzzle = |number| generator.make(&mut tools, &mut random::rng(1, number), &runner);
        (0..PUZZLES)
            .flat_map(puzzle)
            .map(|made| made.puzzle)
            .collect()
    };
    let puzzles = make();
    let (mut solver, mut rater) = (Solver::new(), Rater::new());

    let mut group = criterion.benchmark_group("sudoku puzzles");
    group.throughput(Throughput::Elements(PUZZLES));
    group.bench_function("make", |bencher| bencher.iter(&mut make));
    group.bench_function("solve", |bencher| {
        bencher.iter(|| Vec::from_iter(puzzles.iter().map(|p| solver.solve(p, &runner))));
    });
    group.bench_function("rate", |bencher| {
        bencher.iter(|| Vec::from_iter(puzzles.iter().map(|p| rater.rate(p, &runner))));
    });
    group.bench_function("canon", |bencher| {
        bencher.iter(|| Vec::from_iter(puzzles.iter().map(|p| canon::least(&p.grid, &runner))));
    });
}

criterion_group!(benches, puzzles);
criterion_main!(benches);
