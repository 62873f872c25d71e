//! The census, the walks and the polytope, each against a plainer way to the same answer.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle_core::random;
use puzzle_core::search::Runner;
use sudoku_gen::census::{Estimate, Orbits, Total};
use sudoku_gen::polytope::{Program, Vertex};
use sudoku_gen::sample::{Method, Sampler};
use sudoku_gen::{BoxShape, Grid, check, walk};

fn shape(text: &str) -> BoxShape {
    text.parse().unwrap()
}

/// The connected sets of the cells of two digits, by flooding cell by cell.
fn plain_cycles(grid: &Grid, digits: [u8; 2]) -> Vec<Vec<usize>> {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let near = |a: usize, b: usize| {
        a / side == b / side || a % side == b % side || shape.box_of(a) == shape.box_of(b)
    };
    let mut left = grid
        .cells()
        .iter()
        .positions(|value| digits.contains(value))
        .collect_vec();
    let mut cycles = Vec::new();
    while let Some(first) = left.pop() {
        let mut cycle = vec![first];
        while let Some(at) = left.iter().position(|&a| cycle.iter().any(|&b| near(a, b))) {
            cycle.push(left.swap_remove(at));
        }
        cycles.push(cycle);
    }
    cycles
}

fn pairs(shape: BoxShape) -> impl Iterator<Item = [u8; 2]> {
    (1..=shape.side() as u8)
        .combinations(2)
        .map(|pair| [pair[0], pair[1]])
}

#[test]
fn the_bands_count_what_exact_cover_counts() {
    for shape in ["2x2", "2x3", "3x2"].map(shape) {
        let listed = walk::components(shape, walk::Walk::Polytope).unwrap();
        assert_eq!(
            Total::new(shape).unwrap().grids,
            listed.iter().map(|c| c.grids).sum::<u64>()
        );
    }
}

#[test]
fn totals_and_orbits_are_the_published_ones() {
    let total = |text| Total::new(shape(text)).unwrap();
    assert_eq!(total("2x4").grids, 29_136_487_207_403_520);
    assert_eq!(total("3x3").grids.to_string(), "6670903752021072936960");
    assert_eq!(total("3x3").band_classes, 44);
    for (text, orbits) in [("2x2", 2), ("2x3", 49), ("3x2", 49)] {
        let counted = Orbits::new(shape(text), &Runner::new()).unwrap().value;
        assert_eq!(counted.count().unwrap(), orbits);
    }
}

#[test]
fn estimates_agree_with_exact_totals() {
    for shape in ["2x2", "2x4", "4x2", "3x3"].map(shape) {
        let estimate = Estimate::new(shape, 8000, 1, &Runner::new()).value.unwrap();
        let ratio = 10f64.powf(estimate.grids.log10()) / Total::new(shape).unwrap().grids.to_f64();
        assert!(estimate.relative_error < 0.03);
        assert!(
            (ratio - 1.0).abs() < 4.0 * estimate.relative_error,
            "{shape}: {ratio}"
        );
    }
}

#[test]
fn components_are_what_the_moves_reach() {
    let [small, large] =
        ["2x2", "2x3"].map(|text| walk::components(shape(text), walk::Walk::Swap).unwrap());
    for (component, relabellings) in [(&small[0], 24), (&large[1], 720), (&large[8], 720)] {
        let mut seen = HashSet::from([component.least.clone()]);
        let mut queue = vec![component.least.clone()];
        while let Some(grid) = queue.pop() {
            for [a, b] in pairs(grid.shape()) {
                for cycle in plain_cycles(&grid, [a, b]) {
                    let mut cells = grid.cells().to_vec();
                    cycle.iter().for_each(|&cell| cells[cell] ^= a ^ b);
                    let label = |value| cells.iter().position(|first| first == value).unwrap();
                    let cells = cells
                        .iter()
                        .map(|value| label(value) as u8 + 1)
                        .collect_vec();
                    let next = Grid::from_cells(grid.shape(), cells).unwrap();
                    queue.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }
        assert_eq!(seen.len() as u64 * relabellings, component.grids);
    }
}

#[test]
fn the_search_finds_a_grid_that_only_the_polytope_walk_leaves() {
    let grid = walk::find_entwined(BoxShape::CLASSIC, 1, &Runner::new())
        .unwrap()
        .value
        .unwrap();
    assert_eq!(check::complete(&grid), Ok(()));
    assert!(pairs(BoxShape::CLASSIC).all(|digits| plain_cycles(&grid, digits).len() == 1));

    let places = |grid: &Grid| -> BTreeSet<Vec<usize>> {
        (1..=9)
            .map(|digit| grid.cells().iter().positions(|&v| v == digit).collect())
            .collect()
    };
    let walked = |method| {
        let sampler = Sampler::new(BoxShape::CLASSIC, method)
            .unwrap()
            .with_start(&grid)
            .unwrap();
        sampler.draw(&mut random::rng(1, 0))
    };
    assert_ne!(walked(Method::Swap), grid);
    assert_eq!(places(&walked(Method::Swap)), places(&grid));
    assert_ne!(places(&walked(Method::Polytope)), places(&grid));
}

#[test]
fn a_fractional_vertex_obeys_every_rule() {
    for shape in ["2x2", "2x3", "4x2", "3x3", "3x4"].map(shape) {
        let vertex = Vertex::find(&Program::new(shape), 1, &Runner::new())
            .value
            .unwrap();
        let (cells, side) = (vertex.cells().collect_vec(), shape.side());
        assert!(cells.iter().any(|[first, second]| first != second));
        let all_twice = (1..=side as u8)
            .flat_map(|digit| [digit, digit])
            .collect_vec();
        for (kind, unit) in itertools::iproduct!(0..3, 0..side) {
            let inside =
                |&cell: &usize| [cell / side, cell % side, shape.box_of(cell)][kind] == unit;
            let halves = (0..cells.len()).filter(inside).flat_map(|cell| cells[cell]);
            assert_eq!(halves.sorted().collect_vec(), all_twice);
        }
    }
}

#[test]
fn the_lp_text_holds_for_a_grid_and_for_no_near_miss() {
    let shape = shape("3x4");
    let mut text = Vec::new();
    Program::new(shape).write_lp(false, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let rules = text
        .split_once("Subject To")
        .unwrap()
        .1
        .split_once("Bounds")
        .unwrap()
        .0;
    let sums = rules.trim_end().split_terminator("= 1").collect_vec();
    let broken = |cells: &[u8]| {
        let name = |(cell, digit)| format!("x_{}_{}_{digit}", cell / 12 + 1, cell % 12 + 1);
        let ones: HashSet<String> = cells.iter().enumerate().map(name).collect();
        let total = |sum: &str| {
            sum.split_whitespace()
                .filter(|&word| ones.contains(word))
                .count()
        };
        sums.iter().filter(|sum| total(sum) != 1).count()
    };
    let mut cells = Sampler::fair(shape)
        .draw(&mut random::rng(1, 0))
        .cells()
        .to_vec();
    assert_eq!((sums.len(), broken(&cells)), (4 * 144, 0));
    cells[77] = cells[77] % 12 + 1;
    assert_eq!(broken(&cells), 6);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn splits_match_a_flood_fill(rows in 2..=4usize, columns in 2..=4usize, seed: u64) {
        let shape = BoxShape::new(rows, columns).unwrap();
        let grid = Sampler::new(shape, Method::Markov).unwrap().draw(&mut random::rng(seed, 0));
        let plain = pairs(shape).map(|digits| (digits, plain_cycles(&grid, digits).len()));
        let fast = walk::splits(&grid).unwrap().into_iter().map(|split| (split.digits, split.cycles));
        prop_assert_eq!(fast.collect_vec(), plain.filter(|&(_, cycles)| cycles > 1).collect_vec());
    }
}
