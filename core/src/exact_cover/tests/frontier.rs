//! The frontier against brute force, and against the tree search where that is too slow.

use rand::{RngExt, seq::SliceRandom};

use super::{
    questions::{dominoes, indices},
    *,
};
use crate::{
    exact_cover::{
        frontier::{Pass, Program, dense},
        tuning::Tuning,
    },
    random,
    search::{Shard, Stop},
};

/// Screens, piles and threads from the first few states on.
const EAGER: Tuning = Tuning {
    many_records: 1,
    ..Tuning::DEFAULT
};

pub fn eager<O>(solver: &Solver<O>) -> Solver<O> {
    let mut solver = solver.engine(Engine::Frontier);
    solver.setup.settings.tuning = &EAGER;
    solver
}

type Entry = (usize, Option<u32>);

/// Problems whose options hold items that lie near each other, so that bits change hands. The
/// first two items are everywhere, as pieces are.
fn bands() -> impl Strategy<Value = Plain> {
    let range = prop_oneof![4 => Just((1, 1)), 2 => Just((0, 1)), 1 => Just((1, 30)), 1 => (0..3_u32, 2..4_u32)];
    let entry = (0..5_usize, prop::option::weighted(0.8, 0..4_u32));
    let option = (
        0..14_usize,
        vec(0..4_usize, 1..4),
        0..12_usize,
        prop::option::weighted(0.3, entry),
    );
    (vec(range, 19), vec(option, 25..45)).prop_map(|(ranges, options)| {
        let entries =
            |(start, offsets, piece, shared): (usize, Vec<usize>, usize, Option<Entry>)| {
                let cells = offsets.into_iter().unique().map(|it| 2 + start + it);
                let plain = cells
                    .chain((piece < 2).then_some(piece))
                    .map(|it| (it, None));
                plain
                    .chain(shared.map(|(it, color)| (19 + (start + it) / 3, color)))
                    .collect_vec()
            };
        let needed = (2..19)
            .filter(|&it| ranges[it].0 > 0)
            .step_by(2)
            .map(|it| vec![(it, None)]);
        let options = options.into_iter().map(entries).chain(needed).collect();
        Plain {
            ranges,
            secondary: 6,
            options,
        }
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn an_array_counts_as_the_tree_search_does(mut plain in bands()) {
        plain.ranges.iter_mut().filter(|it| it.1 < 30).for_each(|it| *it = (it.0.min(1), 1));
        let solver = plain.build().solver();
        if let Some(program) = Program::of(solver.setup.tree()).filter(|it| it.bits < 18) {
            let count = dense::count(&program, 1 << 30, &mut Team::default(), &Runner::alone());
            prop_assert_eq!(count, Ok(Some(solver.memo(false).count().value.solutions)));
        }
    }

    #[test]
    fn counts_by_marked_options_agree_with_brute_force(plain in problems(16), step in 1..5_usize) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let marked = (0..plain.options.len()).step_by(step).collect_vec();
        let sets = all.iter().map(|it| it.iter().copied().filter(|it| it % step == 0).collect_vec());
        let expected = sets.counts().into_iter().map(|(set, count)| (set, count.into())).collect();
        let solver = problem.solver();
        for solver in [eager(&solver), solver.engine(Engine::Learning), solver] {
            prop_assert_eq!(&solver.count_by(&marked).value, &expected);
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn bands_come_out_as_by_the_tree_search(plain in bands(), costs in vec(-9..9_i64, 60)) {
        let problem = plain.build_with_costs(&costs);
        let tree = problem.solver().memo(false);
        let (expected, least) = (tree.per_option().value, tree.cheapest_with_bound(1).value.bound);
        let (solver, two) = (eager(&problem.solver()), Runner::new().with_threads(2));
        let drawn = indices(&solver.sample(5, 1).value);
        prop_assert!(drawn.iter().all(|it| problem.check(it).is_ok()));
        for solver in [problem.solver().engine(Engine::Frontier), solver.on(&two), solver] {
            prop_assert_eq!(&solver.count().value.solutions, &expected.solutions);
            prop_assert_eq!(&solver.per_option().value, &expected);
            let cheapest = indices(&solver.cheapest(1).value);
            prop_assert!(cheapest.iter().all(|it| problem.check(it).is_ok()));
            prop_assert_eq!(cheapest.first().map(|it| problem.cost_of(it)), least);
        }
        prop_assert_eq!(indices(&eager(&problem.solver()).on(&two).sample(5, 1).value), drawn);
    }
}

/// Every placement of these shapes on a board, with the cells in reading order.
pub fn placements(rows: usize, columns: usize, shapes: &[&str]) -> Vec<Vec<(usize, Option<u32>)>> {
    let mut all = Vec::new();
    for (shape, turn, top, left) in iproduct!(shapes, 0..8, 0..rows as i32, 0..columns as i32) {
        let drawn = shape.split('/').zip(0..).flat_map(|(line, y)| {
            (line.chars().zip(0..)).filter_map(move |(it, x)| (it == '#').then_some([y, x]))
        });
        let sign = |bit: usize| if turn & bit == 0 { 1 } else { -1 };
        let cells = drawn.map(|it: [i32; 2]| {
            [
                top + sign(1) * it[turn / 4],
                left + sign(2) * it[1 - turn / 4],
            ]
        });
        let number = |[y, x]: [i32; 2]| {
            let is_inside = (0..rows as i32).contains(&y) && (0..columns as i32).contains(&x);
            is_inside.then(|| (y as usize * columns + x as usize, None))
        };
        all.extend(cells.sorted().map(number).collect::<Option<Vec<_>>>());
    }
    all.into_iter().sorted().dedup().collect()
}

fn tiling(rows: usize, columns: usize, shapes: &[&str]) -> Plain {
    Plain {
        ranges: vec![(1, 1); rows * columns],
        secondary: 0,
        options: placements(rows, columns, shapes),
    }
}

pub const TETROMINOES: [&str; 5] = ["####", "###/#..", "###/.#.", "##/##", "##./.##"];

fn ticks(plain: &Plain) -> u64 {
    let solver = plain.build().solver();
    let program = Program::of(solver.setup.tree()).unwrap();
    let mut pass = Pass::new(program.into(), None, solver.setup.settings);
    while let Some(step) = pass.next_step() {
        pass.step(step, false, u64::MAX, &Runner::alone()).unwrap();
    }
    pass.ticks
}

#[test]
fn a_shuffled_board_takes_no_more_work_than_one_in_its_best_reading_order() {
    for (rows, columns, shapes) in [
        (30, 10, &["##"][..]),
        (20, 9, &["##/#."]),
        (12, 6, &TETROMINOES),
    ] {
        let (mut plain, mut rng) = (tiling(rows, columns, shapes), random::rng(5, 0));
        let tidy = ticks(&plain);
        let mut images = (0..rows * columns).collect_vec();
        images.shuffle(&mut rng);
        plain.options.shuffle(&mut rng);
        plain
            .options
            .iter_mut()
            .flatten()
            .for_each(|it| it.0 = images[it.0]);
        assert!(ticks(&plain) < tidy * 3 / 2, "{shapes:?}");
    }
}

#[test]
fn tetrominoes_have_their_published_count_in_any_memory() {
    let problem = tiling(8, 8, &TETROMINOES).build();
    let solver = problem.solver().on(&Runner::new().with_threads(2));
    for solver in [solver.memo_bytes(1 << 17), solver] {
        assert_eq!(solver.count().value.solutions, 19_077_209_438);
    }
}

#[test]
fn an_array_widens_its_counts_or_says_that_it_has_no_room() {
    let solver = tiling(70, 8, &["#", "##"]).build().solver();
    let program = Program::of(solver.setup.tree()).unwrap();
    let count = |memory| dense::count(&program, memory, &mut Team::default(), &Runner::alone());
    let expected = solver.per_option().value.solutions;
    assert!(expected.to_f64() > 2_f64.powi(7 * 64));
    assert_eq!(count(1 << 30), Ok(Some(expected)));
    assert_eq!(count(32 << program.bits), Ok(None));
}

#[test]
fn a_walk_back_is_the_same_when_its_layers_are_made_again() {
    let solver = dominoes(12, 12).build().solver();
    let small = solver.memo_bytes(1 << 17);
    assert_eq!(small.per_option(), solver.per_option());
    assert_eq!(
        indices(&small.sample(9, 2).value),
        indices(&solver.sample(9, 2).value)
    );
    let tiny = solver.memo_bytes(1 << 10).per_option();
    assert_eq!(tiny.ending.stop(), Some(Stop::MemoryLimit));
}

#[test]
fn states_of_several_words_and_long_horizons_are_counted() {
    // One option covers the first 150 items, and the others cover them one by one.
    let singles = (0..200).flat_map(|it| [vec![(it, None)], vec![(it, None)]]);
    let plain = Plain {
        ranges: vec![(1, 1); 200],
        secondary: 0,
        options: singles
            .chain([(0..150).map(|it| (it, None)).collect()])
            .collect(),
    };
    let power = |exponent| (0..exponent).map(|_| Count::from(2_u64)).product::<Count>();
    let counts = eager(&plain.build().solver()).per_option().value;
    assert_eq!(counts.solutions, power(200) + power(50));
    assert_eq!(
        (&counts.options[0], &counts.options[400]),
        (&power(199), &power(50))
    );
}

#[test]
fn many_colours_keep_apart() {
    let colored = |item| (0..40).map(move |color| vec![(item, None), (3, Some(color))]);
    let plain = Plain {
        ranges: vec![(1, 1); 3],
        secondary: 1,
        options: (0..3).flat_map(colored).collect(),
    };
    assert_eq!(eager(&plain.build().solver()).count().value.solutions, 40);
}

#[test]
fn shards_of_a_narrow_count_add_up() {
    let solver = dominoes(12, 12).build().solver();
    let shard = |index| {
        let runner = Runner::new().with_shard(Shard::new(index, 3).unwrap());
        solver
            .on(&runner)
            .count_job("", |it| it)
            .unwrap()
            .value
            .solutions
    };
    assert_eq!((1..=3).map(shard).sum::<Count>(), 53_060_477_521_960_000);
}

fn packing(side: usize, shape: &str) -> Problem<usize, ()> {
    let mut plain = tiling(side, side, &[shape]);
    plain.ranges.fill((0, 1));
    plain.build_with_costs(&vec![-1; plain.options.len()])
}

#[test]
fn the_most_pieces_are_the_published_ones() {
    for (side, shape, most) in [(10, "###/.#.", 24), (9, "##./.##", 16), (11, "##./.##", 25)] {
        let problem = packing(side, shape);
        let cheapest = problem.solver().cheapest_with_bound(1).value;
        assert!(problem.check(cheapest.solutions[0].indices()).is_ok());
        assert_eq!(
            (cheapest.solutions[0].indices().len(), cheapest.bound),
            (most, Some(-(most as i64)))
        );
    }
}

#[test]
fn a_bound_is_true_wherever_the_run_is_stopped() {
    struct After(std::sync::atomic::AtomicI32);
    impl crate::search::Observer for After {
        fn stop(&self) -> Option<Stop> {
            (self.0.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) <= 0)
                .then_some(Stop::TimeLimit)
        }
    }
    let (plain, mut rng) = (dominoes(8, 8), random::rng(3, 0));
    let costs = plain
        .options
        .iter()
        .map(|_| rng.random_range(0..1000))
        .collect_vec();
    for problem in [packing(9, "##./.##"), plain.build_with_costs(&costs)] {
        let least = problem.solver().cheapest_with_bound(1).value.bound;
        for polls in [0, 10, 30, 100, 300] {
            let runner = Runner::alone().with_observer(After(polls.into()));
            let bound = problem
                .solver()
                .on(&runner)
                .cheapest_with_bound(1)
                .value
                .bound;
            assert!(bound.is_some() && bound <= least, "{bound:?} after {polls}");
        }
    }
}
