//! The canonical form against trying every transformation.

use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use puzzle_core::{random, search::Runner};
use rand::seq::{IndexedRandom, SliceRandom};
use sudoku_gen::sample::Sampler;
use sudoku_gen::solve::Solver;
use sudoku_gen::{BoxShape, Grid, canon};

use crate::samples::{cases, shape, thinned};

fn least(grid: &Grid) -> Grid {
    canon::least(grid, &Runner::new()).unwrap().unwrap()
}

/// The orders of some groups of lines that keep each group together.
fn orders(groups: usize, size: usize) -> Vec<Vec<usize>> {
    let within = |group: usize| (group * size..(group + 1) * size).permutations(size);
    let all = (0..groups).permutations(groups);
    all.flat_map(|order| order.into_iter().map(within).multi_cartesian_product())
        .map(|o| o.concat())
        .collect()
}

fn moved(grid: &Grid, rows: &[usize], columns: &[usize]) -> Vec<u8> {
    rows.iter()
        .cartesian_product(columns)
        .map(|(&row, &column)| grid.at(row, column))
        .collect()
}

fn least_by_trying_all(grid: &Grid) -> Vec<u8> {
    let shape = grid.shape();
    let relabelled = |cells: Vec<u8>| {
        let seen = [0].iter().chain(&cells).unique().collect_vec();
        cells
            .iter()
            .map(|value| seen.iter().position(|&s| s == value).unwrap() as u8)
            .collect_vec()
    };
    let turns = [grid.clone(), grid.transposed()]
        .into_iter()
        .filter(|g| g.shape() == shape);
    let (rows, columns) = (
        orders(shape.bands(), shape.box_rows()),
        orders(shape.stacks(), shape.box_columns()),
    );
    itertools::iproduct!(turns, &rows, &columns)
        .map(|(g, r, c)| relabelled(moved(&g, r, c)))
        .min()
        .unwrap()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn small_forms_are_the_least_of_all(
        boxes in proptest::sample::select(&["2x2", "2x3", "3x2"]),
        share in 0.0..1.1f64,
        seed: u64,
    ) {
        let grid = Sampler::fair(shape(boxes)).draw(&mut random::rng(seed, 1));
        let puzzle = thinned(&grid, (share.min(1.0).powi(2) * grid.cells().len() as f64) as usize, seed);
        prop_assert_eq!(least(&puzzle).cells().to_vec(), least_by_trying_all(&puzzle));
    }

    #[test]
    fn equivalent_classic_puzzles_have_one_form(clues in prop_oneof![0..40usize, Just(81)], seed: u64) {
        static SAMPLER: LazyLock<Sampler> = LazyLock::new(|| Sampler::fair(BoxShape::CLASSIC));
        let rng = &mut random::rng(seed, 1);
        let (puzzle, orders) = (thinned(&SAMPLER.draw(rng), clues, seed), orders(3, 3));
        let mut labels = (0..=9).collect_vec();
        labels[1..].shuffle(rng);
        let cells = moved(&puzzle.transposed(), orders.choose(rng).unwrap(), orders.choose(rng).unwrap());
        let cells = cells.into_iter().map(|value| labels[usize::from(value)]).collect_vec();
        let form = least(&puzzle);
        prop_assert_eq!(&form, &least(&Grid::from_cells(BoxShape::CLASSIC, cells).unwrap()));
        prop_assert!(form <= puzzle && form.clues() == clues);
    }
}

#[test]
fn the_4x4_grids_have_two_forms() {
    let mut forms = Vec::new();
    Solver::new().for_each(
        &Grid::blank(shape("2x2")).into(),
        &Runner::new(),
        &mut |grid| {
            forms.push(least(&grid));
            std::ops::ControlFlow::Continue(())
        },
    );
    assert_eq!(
        forms
            .into_iter()
            .counts()
            .into_values()
            .sorted()
            .collect_vec(),
        [96, 192]
    );
}

#[test]
fn equivalent_large_puzzles_have_one_form() {
    for (boxes, clues) in [("4x4", 256), ("4x4", 90), ("5x5", 625), ("5x5", 290)] {
        let (shape, rng) = (shape(boxes), &mut random::rng(3, clues as u64));
        let grid = Sampler::fair(shape).with_steps(50).unwrap().draw(rng);
        let (puzzle, size) = (thinned(&grid, clues, 1), shape.bands());
        let [rows, columns] = [(); 2].map(|()| {
            let mut groups = (0..shape.side())
                .collect_vec()
                .chunks(size)
                .map(Vec::from)
                .collect_vec();
            groups.shuffle(rng);
            groups.iter_mut().for_each(|group| group.shuffle(rng));
            groups.concat()
        });
        let twin = Grid::from_cells(shape, moved(&puzzle.transposed(), &rows, &columns)).unwrap();
        let form = least(&puzzle);
        assert_eq!(form.clues(), clues);
        assert_eq!([least(&twin), least(&form)], [form.clone(), form]);
    }
}
