//! Every method against the checker, and against the full list of grids where there is one.

use std::collections::HashMap;
use std::ops::ControlFlow;

use clap::ValueEnum;
use itertools::iproduct;
use puzzle_core::random;
use puzzle_core::search::Runner;
use sudoku_gen::sample::{Method, Sampler};
use sudoku_gen::stats::{Analysis, Sample};
use sudoku_gen::{BoxShape, Grid, check};

fn sampler(shape: &str, method: Method) -> Sampler {
    Sampler::new(shape.parse().unwrap(), method).unwrap()
}

fn draw(sampler: &Sampler, count: u64) -> Vec<Grid> {
    let mut grids = Vec::new();
    sampler.draw_many(count, 1, &Runner::new(), Vec::push, |batch| {
        grids.extend(batch);
        ControlFlow::Continue(())
    });
    grids
}

/// How many standard deviations χ² lies above its mean, if there are so many equally likely kinds.
fn unevenness(draws: impl Iterator<Item = Vec<u8>>, kinds: usize) -> f64 {
    let mut counts: HashMap<Vec<u8>, f64> = HashMap::new();
    draws.for_each(|kind| *counts.entry(kind).or_default() += 1.0);
    assert!(counts.len() <= kinds);
    let total: f64 = counts.values().sum();
    let squares: f64 = counts.values().map(|count| count * count).sum();
    let freedom = kinds as f64 - 1.0;
    (squares * kinds as f64 / total - total - freedom) / (2.0 * freedom).sqrt()
}

fn cells(grid: &Grid) -> Vec<u8> {
    grid.cells().to_vec()
}

/// The cells with the first row relabelled into order.
fn reduced(grid: &Grid) -> Vec<u8> {
    let label = |value| {
        grid.cells()
            .iter()
            .position(|first| first == value)
            .unwrap() as u8
    };
    grid.cells().iter().map(label).collect()
}

fn is_consistent(sample: &Sample) -> bool {
    Analysis::new(sample, 1, &Runner::new())
        .value
        .is_consistent()
        .unwrap()
}

#[test]
fn every_shape_has_a_fair_sampler() {
    for (rows, columns) in iproduct!(2..=5, 2..=5) {
        let shape = BoxShape::new(rows, columns).unwrap();
        let sampler = Sampler::fair(shape);
        assert_eq!(sampler.is_exact(), shape.side() <= 9);
        for grid in draw(&sampler, if sampler.is_exact() { 2000 } else { 3 }) {
            assert_eq!(check::solution(&Grid::blank(shape), &grid), Ok(()));
        }
    }
}

#[test]
fn every_method_gives_grids_or_a_reason() {
    for (&method, shape) in iproduct!(Method::value_variants(), ["2x2", "3x2", "3x3", "4x3"]) {
        let shape: BoxShape = shape.parse().unwrap();
        match Sampler::new(shape, method) {
            Ok(sampler) => {
                let grid = sampler.draw(&mut random::rng(1, 0));
                assert_eq!(
                    check::solution(&Grid::blank(shape), &grid),
                    Ok(()),
                    "{method}"
                );
            }
            Err(refusal) => assert!(shape.side() > 4 && refusal.message().contains("cannot run")),
        }
    }
}

#[test]
fn all_288_grids_are_equally_likely() {
    use Method::*;
    for method in [Exact, Markov, Rows, List, Orbit, Swap, Polytope] {
        let count = if method == Polytope { 1500 } else { 4000 };
        let excess = unevenness(draw(&sampler("2x2", method), count).iter().map(cells), 288);
        assert!(excess.abs() < 4.0, "{method}: {excess}");
    }
}

#[test]
fn a_walk_that_misses_grids_is_uneven() {
    let grids = draw(
        &sampler("2x3", Method::Swap).with_steps(100).unwrap(),
        10_000,
    );
    assert!(unevenness(grids.iter().map(reduced), 39_168) > 4.0);
}

#[test]
fn all_reduced_6x6_grids_are_equally_likely() {
    let runs = [
        ("2x3", Method::Exact, 200_000),
        ("3x2", Method::Exact, 200_000),
        ("2x3", Method::Orbit, 100_000),
        ("2x3", Method::Markov, 20_000),
    ];
    for (shape, method, count) in runs {
        let excess = unevenness(
            draw(&sampler(shape, method), count).iter().map(reduced),
            39_168,
        );
        assert!(excess.abs() < 4.0, "{shape} {method}: {excess}");
    }
}

/// The sampler treats bands and stacks very differently, and the true distribution doesn't.
#[test]
fn exact_grids_look_the_same_from_every_side() {
    let grids = draw(&Sampler::fair(BoxShape::CLASSIC), 60_000);
    let mut turned = Sample::new(BoxShape::CLASSIC);
    for grid in &grids {
        let backwards: Vec<u8> = grid.transposed().cells().iter().rev().copied().collect();
        turned
            .add(&Grid::from_cells(BoxShape::CLASSIC, backwards).unwrap())
            .unwrap();
    }
    assert!(is_consistent(&turned));
    for start in [0, 31, 78] {
        let triples = grids.iter().map(|grid| grid.cells()[start..][..3].to_vec());
        assert!(unevenness(triples, 9 * 8 * 7).abs() < 4.0);
    }
}

#[test]
fn stats_pass_fair_methods_and_catch_the_others() {
    let verdict = |sampler: Sampler, count| {
        is_consistent(&Sample::draw(&sampler, count, 1, &Runner::new()).value)
    };
    assert!(verdict(sampler("3x3", Method::Exact), 30_000));
    assert!(verdict(sampler("2x4", Method::Exact), 10_000));
    assert!(verdict(sampler("3x3", Method::Markov), 3000));
    assert!(!verdict(sampler("3x3", Method::FillForced), 3000));
    assert!(!verdict(
        sampler("3x3", Method::Swap).with_steps(0).unwrap(),
        100
    ));
}
