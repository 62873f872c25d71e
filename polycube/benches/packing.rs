//! Counting and the census, on one thread.

use std::hint::black_box;

use criterion::Criterion;
use polycube::design::Brief;
use polycube::{Shape, Solver, builtin};
use puzzle_core::grid::Cell;
use puzzle_core::search::Runner;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let runner = Runner::new().with_threads(1);
    for name in ["soma", "pentominoes-6x10"] {
        let puzzle = builtin::load(name).unwrap();
        criterion.bench_function(&format!("polycube count {name}"), |bencher| {
            bencher.iter(|| {
                Solver::new(black_box(&puzzle))
                    .unwrap()
                    .count(&runner)
                    .unwrap()
            });
        });
    }
    let brief = Brief::new(Shape::cuboid(Cell::new(3, 3, 3)), 2..=7).with_flat(true);
    criterion.bench_function("polycube flat census", |bencher| {
        bencher.iter(|| brief.run(&runner).unwrap())
    });
    criterion.final_summary();
}
