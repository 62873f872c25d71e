//! Puzzles on the grids other than cubes.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use polycube::{Counts, Piece, Puzzle, Shape, Solver, check, text, xmpuzzle};
use proptest::prelude::*;
use puzzle_core::grid::{self, Freedom, Grid};
use puzzle_core::input::Source;
use puzzle_core::search::Runner;

use crate::{config, puzzle, raw_solver};

fn counts(puzzle: &Puzzle) -> Counts {
    let solver = Solver::new(puzzle).unwrap();
    solver.count(&Runner::new().with_threads(1)).unwrap().value
}

/// A walk from one cell, or that cell with its neighbours (of spheres, those in its layer).
pub fn regions() -> impl Strategy<Value = grid::Shape> {
    let choices = prop::collection::vec(0..60_usize, 0..9);
    (prop::sample::select(Grid::ALL), choices, any::<bool>()).prop_map(
        |(grid, choices, is_ball)| {
            let mut cells = grid.polyforms(1, Freedom::Fixed)[0].cells().to_vec();
            if is_ball {
                cells.extend(
                    grid.neighbours(cells[0])
                        .filter(|cell| cell.z == 0 || !grid.is_round()),
                );
            }
            for choice in choices.into_iter().filter(|_| !is_ball) {
                let around = grid.neighbours(cells[cells.len() - 1]).collect_vec();
                cells.push(around[choice % around.len()]);
            }
            grid::Shape::new(grid, cells)
        },
    )
}

pub fn shape(shape: &grid::Shape) -> Shape {
    shape.remarked(|()| Default::default())
}

/// Any number of all the pieces of up to three cells.
fn stocked(region: &grid::Shape) -> Puzzle {
    let forms = (1..=3).flat_map(|size| region.grid().polyforms(size, Freedom::Rotations));
    let piece = |form| Piece::new("piece", shape(&form)).with_copies(0..=20);
    Puzzle::new("test", shape(region), forms.map(piece).collect())
}

/// The ways to cut `left` into connected parts of up to three cells.
fn partitions(region: &grid::Shape, left: &[usize]) -> Vec<Vec<Vec<usize>>> {
    let Some((&first, rest)) = left.split_first() else {
        return vec![Vec::new()];
    };
    let mut found = Vec::new();
    for others in (0..3).flat_map(|size| rest.iter().copied().combinations(size)) {
        let part = [vec![first], others].concat();
        let cells = part.iter().map(|&place| region.cells()[place]);
        if grid::Shape::new(region.grid(), cells).components().len() == 1 {
            let rest = rest.iter().copied().filter(|place| !part.contains(place));
            let tails = partitions(region, &rest.collect_vec()).into_iter();
            found.extend(tails.map(|tail| [vec![part.clone()], tail].concat()));
        }
    }
    found
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn counts_are_those_of_the_partitions(region in regions()) {
        let all = partitions(&region, &(0..region.len()).collect_vec());
        let classes = |freedom: Freedom| {
            let motions = region.symmetries().into_iter().filter(|motion| freedom.allows(motion.transform));
            let images = motions.map(|motion| region.images(motion).unwrap()).collect_vec();
            let least = |parts: &Vec<Vec<usize>>| {
                let moved = |image: &Vec<usize>| -> BTreeSet<BTreeSet<usize>> {
                    parts.iter().map(|part| part.iter().map(|&at| image[at]).collect()).collect()
                };
                images.iter().map(moved).min()
            };
            all.iter().map(least).unique().count() as u64
        };
        let puzzle = stocked(&region);
        let found = counts(&puzzle);
        prop_assert!(found.raw == all.len() as u64, "{found:?}");
        prop_assert!(found.up_to_rotation == classes(Freedom::Rotations), "{found:?}");
        prop_assert!(found.distinct == classes(Freedom::Mirrored), "{found:?}");
        raw_solver(&puzzle).list(&Runner::new().with_threads(1), Some(50), |packing| {
            check::packing(&puzzle, &packing).unwrap();
            ControlFlow::Continue(())
        }).unwrap();
    }

    #[test]
    fn both_formats_keep_the_counts(region in regions()) {
        let original = stocked(&region);
        let typed = puzzle(&text::write(&original));
        let xml = xmpuzzle::to_xml(&original, None).unwrap();
        let filed = xmpuzzle::parse("test", xml.as_bytes(), None).unwrap();
        prop_assert_eq!(counts(&typed), counts(&original));
        let (filed, original) = (counts(&filed), counts(&original));
        prop_assert_eq!((filed.raw, filed.distinct), (original.raw, original.distinct));
    }
}

#[test]
fn named_sets_are_enumerated() {
    for (lines, pieces) in [
        ("pieces pentominoes", 12),
        ("pieces Pentominoes one-sided", 18),
        ("one-sided\npieces tetrominoes x2", 7),
        ("pieces pentacubes\npieces dicubes", 30),
        ("grid triangles\npieces hexiamonds", 12),
        ("pieces tetrahexes\ngrid hexagons", 7),
        ("grid spheres\npieces tetraspheres", 25),
    ] {
        let puzzle = puzzle(&format!("target 4x4\n{lines}"));
        assert_eq!(puzzle.pieces().len(), pieces, "{lines}");
    }
}

#[test]
fn drawings_are_read_as_typed() {
    for (text, raw) in [
        ("grid triangles\ntarget\n^v^\nv^v\npiece x3\n^v", None),
        ("grid triangles\ntarget\n^v^\nv^v\npiece D x3\n^v", Some(2)),
        (
            "grid hexagons\ntarget\n # #\n# . #\n # #\npiece D x3\n# #",
            Some(2),
        ),
        (
            "grid hexagonal-spheres\ntarget\n# #\n #\n---\n#\n .\npiece D x2\n# #",
            Some(3),
        ),
        ("grid triangles\ncolour v red\ntarget 1x1", None),
        ("grid hexagons\ntarget 2x2x2", None),
        ("grid hexagons\ngrid cubes\ntarget 2x2", None),
        ("target 6x6\npieces hexiamonds", None),
        ("target 6x6\npieces tetrominoes\n##", None),
    ] {
        let found = text::parse(&Source::new("", text)).map(|puzzle| counts(&puzzle).raw);
        assert_eq!(found.ok(), raw.map(|raw: u64| raw.into()), "{text}");
    }
}
