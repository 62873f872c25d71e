//! The census against the ordinary solver, run on every set of a plainly made list.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use itertools::Itertools;
use polycube::design::{Brief, Demands, MAX_KEPT};
use polycube::disassembly::{Assembly, Disassembler, Verdict};
use polycube::{Mark, Packing, Piece, Puzzle, Shape, Solver};
use proptest::prelude::*;
use puzzle_core::grid::{Cell, Freedom, Grid};
use puzzle_core::search::Runner;

use crate::{config, cubes, puzzle};

/// The shapes of the connected sets of `size` cells of the target.
fn shapes(target: &Shape, size: usize, flat: bool) -> BTreeSet<Shape> {
    let parts = target
        .cells()
        .iter()
        .copied()
        .combinations(size)
        .map(cubes)
        .filter(|part| part.components().len() == 1);
    parts
        .filter(|part| !flat || (0..3).any(|axis| part.size()[axis] == 1))
        .map(|part| part.canonical(Freedom::Rotations))
        .collect()
}

fn every_set(target: &Shape, sizes: &[usize], flat: bool, different: bool) -> BTreeSet<Vec<Shape>> {
    let choices = sizes
        .iter()
        .map(|&size| Vec::from_iter(shapes(target, size, flat)))
        .multi_cartesian_product();
    choices
        .filter(|set| !different || set.iter().all_unique())
        .map(|set| set.into_iter().sorted().collect())
        .collect()
}

fn as_puzzle(target: &Shape, set: &[Shape]) -> Puzzle {
    let piece = |(copies, shape): (usize, &Shape)| {
        Piece::new("", shape.clone()).with_copies(copies as u32..=copies as u32)
    };
    Puzzle::new(
        "",
        target.clone(),
        set.iter().dedup_with_count().map(piece).collect(),
    )
}

/// The sets that a brief chooses, with their raw and distinct counts.
fn chosen(brief: Brief) -> BTreeMap<Vec<Shape>, (u64, u64)> {
    let census = brief
        .with_most_solutions(None)
        .with_keep(MAX_KEPT)
        .run(&Runner::new())
        .unwrap()
        .value;
    let copies =
        |piece: &Piece| vec![piece.shape().canonical(Freedom::Rotations); piece.max() as usize];
    let set = |puzzle: &Puzzle| puzzle.pieces().iter().flat_map(copies).sorted().collect();
    census
        .designs()
        .map(|design| (set(design.puzzle()), (design.raw(), design.distinct())))
        .collect()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_verdict_is_the_solvers(
        sides in prop::sample::select(vec![[2, 2, 2], [3, 2, 2], [3, 3, 1], [4, 3, 1], [5, 1, 1]]),
        wanted in prop::collection::vec(1..=5usize, 1..5),
        (notch, holes, flat, different) in any::<(bool, bool, bool, bool)>(),
    ) {
        let cells = Shape::cuboid(sides.into()).cells()[notch.into()..].to_vec();
        let target = Shape::marked(Grid::Cubes, cells.iter().map(|&cell| (cell, Mark::new(0, holes && cell.x > 0))));
        let (mut sizes, mut room) = (Vec::new(), target.len());
        for size in wanted.into_iter().chain([4; 3]) {
            if room > 2 * usize::from(holes) {
                sizes.push(size.min(room));
                room -= size.min(room);
            }
        }
        let (sets, runner) = (every_set(&target, &sizes, flat, different), Runner::new().with_threads(1));
        let mut expected = BTreeMap::new();
        for set in &sets {
            let counts = Solver::new(&as_puzzle(&target, set)).unwrap().count(&runner).unwrap().value;
            if !counts.raw.is_zero() {
                expected.insert(set.clone(), (counts.raw.to_u64().unwrap(), counts.distinct.to_u64().unwrap()));
            }
        }
        let brief = Brief::new(target, sizes).with_flat(flat).with_different(different);
        let census = brief.clone().with_check(5, 1).run(&runner).unwrap().value;
        prop_assert_eq!((census.sets, census.solvable, census.mismatches), (sets.len() as u64, expected.len() as u64, 0));
        prop_assert_eq!(census.unique, expected.values().filter(|(_, distinct)| *distinct == 1).count() as u64);
        prop_assert_eq!(chosen(brief), expected);
    }
}

#[test]
fn a_sample_of_the_flat_census_agrees_with_the_solver() {
    let brief = Brief::new(Shape::cuboid(Cell::new(3, 3, 3)), 2..=7)
        .with_flat(true)
        .with_check(40, 7);
    let census = brief.run(&Runner::new()).unwrap().value;
    assert_eq!(
        (census.unique, census.checked, census.mismatches),
        (320, 40, 0)
    );
}

#[test]
fn demands_choose_the_sets_with_a_packing_that_meets_them() {
    let target = puzzle("target\n###|###\n#+#|#+#\n###|###").target().clone();
    let (runner, mut disassembler) = (Runner::new().with_threads(1), Disassembler::new());
    for (sizes, interlocking, level) in [
        (vec![8, 8], false, 0),
        (vec![8, 8], false, 2),
        (vec![2, 7, 8], true, 0),
    ] {
        let mut meets = |packing: Packing| {
            let parts = packing
                .placements()
                .iter()
                .map(|placed| placed.cells.iter().map(|&cell| cell.into()).collect());
            let assembly = Assembly::new(parts);
            let verdict = disassembler.take_apart(&assembly, &|| false);
            matches!(verdict, Verdict::Apart(plan) if plan.first_level() >= level)
                && (!interlocking || disassembler.interlocks(&assembly))
        };
        let brief = Brief::new(target.clone(), sizes);
        let all = chosen(brief.clone());
        let demands = Demands::new()
            .with_interlocking(interlocking)
            .with_level(level);
        let sifted = chosen(brief.with_demands(Some(demands)));
        let mut verdicts = BTreeSet::new();
        // Every set that was chosen, and an even spread of the others.
        for set in sifted
            .keys()
            .take(40)
            .chain(all.keys().step_by(all.len().div_ceil(50)))
        {
            let (puzzle, mut met) = (as_puzzle(&target, set), false);
            let visit = |packing| {
                met |= meets(packing);
                ControlFlow::Continue(())
            };
            Solver::new(&puzzle)
                .unwrap()
                .list(&runner, None, visit)
                .unwrap();
            assert_eq!(met, sifted.contains_key(set), "{demands:?} {set:?}");
            verdicts.insert(met);
        }
        assert!(
            verdicts.contains(&true) && (verdicts.contains(&false) || demands == Demands::new())
        );
    }
}
