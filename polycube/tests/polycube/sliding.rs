//! The disassembler against the plain reference, and the checker against spoilt plans.

use std::cell::{Cell as Counter, RefCell};

use itertools::iproduct;
use polycube::Solver;
use polycube::disassembly::{
    Assembly, Checker, Disassembler, Limit, MAX_PIECES, Plan, Verdict, check,
};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use puzzle_core::grid::Grid;
use serde_json::{Value, json};

use crate::sliding_reference::{self as reference, Cell};

fn take_apart(assembly: &Assembly) -> Verdict {
    Disassembler::new().take_apart(assembly, &|| false)
}

fn plan_of(assembly: &Assembly) -> Plan {
    let Verdict::Apart(plan) = take_apart(assembly) else {
        panic!("it should come apart")
    };
    check(assembly, &plan).unwrap();
    plan
}

fn block(low: Cell, high: Cell) -> Vec<Cell> {
    iproduct!(low[0]..=high[0], low[1]..=high[1], low[2]..=high[2])
        .map(Cell::from)
        .collect()
}

/// A closed box around the cells from (1, 1, 1) to `inner`, without the cells `holes`.
fn cage(inner: Cell, holes: &[Cell]) -> Vec<Cell> {
    let inside = block([1, 1, 1], inner);
    let mut walls = block([0, 0, 0], inner.map(|side| side + 1));
    walls.retain(|cell| !inside.contains(cell) && !holes.contains(cell));
    walls
}

/// The pieces in a 4x4x4 box, from the owner of each cell. An owner past `count` leaves a hole.
fn pieces_of(count: usize, owners: &[usize]) -> Vec<Vec<Cell>> {
    let mut pieces = vec![Vec::new(); count];
    for (cell, &owner) in block([0, 0, 0], [3, 3, 3]).into_iter().zip(owners) {
        pieces
            .get_mut(owner)
            .into_iter()
            .for_each(|piece| piece.push(cell));
    }
    pieces.retain(|cells| !cells.is_empty());
    pieces
}

/// Up to five scattered pieces. Chance alone seldom gives a high level, so random changes are kept
/// while they do not lower it, and the very last one is kept whatever it does.
fn tangles() -> impl Strategy<Value = Vec<Vec<Cell>>> {
    let owners = prop::collection::vec(0..14_usize, 64);
    let changes = prop::collection::vec((0..64_usize, 0..6_usize), 1..300);
    (2..=5_usize, owners, changes).prop_filter_map("two pieces", |(count, mut owners, changes)| {
        let (mut disassembler, mut best) = (Disassembler::new(), 0);
        let mut pieces = Vec::new();
        for (cell, owner) in changes {
            let before = std::mem::replace(&mut owners[cell], owner);
            pieces = pieces_of(count, &owners);
            match disassembler.take_apart(&Assembly::new(pieces.clone()), &|| false) {
                Verdict::Apart(plan) if plan.first_level() >= best => best = plan.first_level(),
                _ => owners[cell] = before,
            }
        }
        (pieces.len() > 1).then_some(pieces)
    })
}

#[test]
fn verdicts_and_first_levels_equal_those_of_a_plain_search() {
    let disassembler = RefCell::new(Disassembler::new());
    let (stuck, deep) = (Counter::new(0), Counter::new(0));
    let run = TestRunner::new(crate::config(300)).run(&tangles(), |pieces| {
        let assembly = Assembly::new(pieces.clone());
        let verdict = disassembler.borrow_mut().take_apart(&assembly, &|| false);
        prop_assert_eq!(
            &verdict,
            &take_apart(&assembly),
            "earlier assemblies changed the verdict"
        );
        prop_assert_eq!(
            disassembler.borrow_mut().interlocks(&assembly),
            reference::interlocks(&pieces)
        );
        prop_assert_eq!(
            matches!(verdict, Verdict::Apart(_)),
            reference::comes_apart(&pieces)
        );
        if let Verdict::Apart(plan) = verdict {
            prop_assert_eq!(check(&assembly, &plan), Ok(()));
            prop_assert_eq!(
                plan.first_level(),
                reference::first_split(&pieces).unwrap().0
            );
            deep.set(deep.get() + usize::from(plan.first_level() > 2));
        } else {
            stuck.set(stuck.get() + 1);
        }
        Ok(())
    });
    run.unwrap();
    assert!(
        stuck.get() > 20 && deep.get() > 100,
        "the cases are too easy: {stuck:?}, {deep:?}"
    );
}

#[test]
fn a_long_slide_is_one_move_and_the_heavy_side_stands_still() {
    for length in [3, 300] {
        let mut assembly =
            Assembly::new([cage([length, 1, 1], &[[length, 2, 1]]), vec![[1, 1, 1]]]);
        assembly.set_weight(0, 2);
        let moves = json!([
            {"pieces": [1], "direction": "+x", "distance": length - 1},
            {"pieces": [1], "direction": "+y", "distance": null},
        ]);
        assert_eq!(json!(plan_of(&assembly).stages()[0].moves), moves);
        assembly.set_weight(1, 3);
        assert_eq!(
            json!(plan_of(&assembly).stages()[0].moves[0]),
            json!({"pieces": [0], "direction": "-x", "distance": length - 1})
        );
    }
}

#[test]
fn levels_leave_out_only_parts_that_fall_apart() {
    let (tube, bead) = (cage([3, 1, 1], &[[3, 2, 1]]), vec![[1, 1, 1]]);
    let loose = |x| vec![[x, 0, 0]];
    assert_eq!(
        plan_of(&Assembly::new([loose(0), loose(1), loose(2)])).level(),
        "1"
    );
    assert_eq!(
        plan_of(&Assembly::new([
            tube.clone(),
            bead.clone(),
            loose(8),
            loose(9)
        ]))
        .level(),
        "1.1.2"
    );
    assert_eq!(
        plan_of(&Assembly::new([tube, bead, vec![[2, 1, 1]]])).level(),
        "2.2"
    );
}

#[test]
fn a_lone_piece_is_no_solution() {
    assert_eq!(
        take_apart(&Assembly::new([vec![[0, 0, 0]]])),
        Verdict::Stuck
    );
}

/// Two rattles side by side: cages 0 and 1, with beads 2 and 3.
fn rattles(quotas: &[(u32, &[usize], usize)]) -> Assembly {
    let far = cage([1, 1, 1], &[])
        .into_iter()
        .map(|[x, y, z]| [x + 3, y, z])
        .collect();
    let mut assembly = Assembly::new([cage([1, 1, 1], &[]), far, vec![[1, 1, 1]], vec![[4, 1, 1]]]);
    for &(group, pieces, count) in quotas {
        assembly.allow_group(group, pieces, count);
    }
    assembly
}

#[test]
fn stuck_parts_share_the_places_of_their_groups() {
    let (cages, beads): (&[usize], &[usize]) = (&[0, 1], &[2, 3]);
    assert_eq!(take_apart(&rattles(&[])), Verdict::Stuck);
    assert_eq!(
        take_apart(&rattles(&[(0, cages, 2), (0, beads, 2)])),
        Verdict::Stuck
    );
    assert_eq!(
        take_apart(&rattles(&[(1, cages, 2), (2, beads, 2)])),
        Verdict::Stuck
    );
    let one_place = rattles(&[(1, cages, 2), (1, beads, 1)]);
    assert_eq!(take_apart(&one_place), Verdict::Stuck);

    let plan = plan_of(&rattles(&[(1, cages, 2), (1, beads, 2)]));
    assert_eq!(plan.move_count(), 1);
    assert!(check(&one_place, &plan).is_err());
    plan_of(&rattles(&[(1, cages, 2), (1, beads, 1), (1, beads, 1)]));
    // Whichever rattle is first given group 1, only one of them may keep it.
    plan_of(&rattles(&[
        (1, cages, 1),
        (2, cages, 1),
        (1, &[2], 1),
        (2, &[2], 1),
        (1, &[3], 1),
    ]));
    plan_of(&rattles(&[
        (1, cages, 1),
        (2, cages, 1),
        (1, &[3], 1),
        (2, &[3], 1),
        (1, &[2], 1),
    ]));
}

#[test]
fn a_group_is_left_whole_but_the_assembly_must_split() {
    let mut row = Assembly::new([0, 1, 2].map(|x| vec![[x, 0, 0]]));
    row.allow_group(1, &[0, 1, 2], 3);
    assert_eq!(plan_of(&row).move_count(), 1);
    let mut rattle = Assembly::new([cage([1, 1, 1], &[]), vec![[1, 1, 1]]]);
    rattle.allow_group(1, &[0, 1], 2);
    assert_eq!(take_apart(&rattle), Verdict::Stuck);
}

#[test]
fn limits_give_unknown_and_never_stuck() {
    let maze = Assembly::new([cage([3, 3, 3], &[[3, 3, 4]]), vec![[1, 1, 1]]]);
    assert_eq!(plan_of(&maze).level(), "3");
    assert_eq!(
        Disassembler::new()
            .with_memory(64)
            .take_apart(&maze, &|| false),
        Verdict::Unknown(Limit::Memory)
    );
    assert_eq!(
        Disassembler::new().take_apart(&maze, &|| true),
        Verdict::Unknown(Limit::Stopped)
    );
    let crowd = Assembly::new((0..=MAX_PIECES as i32).map(|x| vec![[x, 0, 0]]));
    assert_eq!(take_apart(&crowd), Verdict::Unknown(Limit::Size));
    let far = Assembly::new([vec![[i32::MIN, 0, 0], [i32::MAX, 0, 0]], vec![[0, 0, 0]]]);
    assert_eq!(take_apart(&far), Verdict::Unknown(Limit::Size));
}

#[test]
fn sets_of_every_width_come_apart() {
    for count in [15, 16, 31, 36] {
        let beads = (1..=count).map(|x| vec![[x, 1, 1]]);
        let tube = cage([count + 1, 1, 1], &[[count + 1, 2, 1]]);
        let plan = plan_of(&Assembly::new(beads.chain([tube])));
        assert_eq!(plan.level(), vec!["2"; count as usize].join("."));
    }
}

#[test]
fn threads_find_the_same_way_through_one_long_search() {
    // The beads only rattle, and multiply the positions of the one that winds out of its maze.
    let mut maze = cage([9, 5, 1], &[[9, 5, 2]]);
    maze.extend(
        [[2, 1], [4, 2], [6, 1], [8, 2]]
            .iter()
            .flat_map(|&[x, y]| block([x, y, 1], [x, y + 3, 1])),
    );
    maze.extend(cage([3, 3, 3], &[]).iter().map(|&[x, y, z]| [x, y, z - 5]));
    let mut assembly = Assembly::new([maze, vec![[1, 1, 1]], vec![[1, 1, -4]], vec![[2, 1, -4]]]);
    assembly.allow_group(1, &[0, 2, 3], 3);
    let mut team = Disassembler::new();
    team.set_effort(usize::MAX, 3);
    let plan = plan_of(&assembly);
    assert_eq!(plan.first_level(), 10);
    assert_eq!(team.take_apart(&assembly, &|| false), Verdict::Apart(plan));
}

#[test]
fn knots_from_earlier_assemblies_change_no_verdict() {
    let bytes = include_bytes!("../../benches/puzzles/caged-burr.xmpuzzle");
    let puzzle = polycube::xmpuzzle::parse("", bytes, None).unwrap();
    let (mut learner, mut apart) = (Disassembler::new(), 0);
    let visit = |packing| {
        let assembly = polycube::assemblies::assembly(&puzzle, &packing);
        let verdict = learner.take_apart(&assembly, &|| false);
        assert_eq!(verdict, take_apart(&assembly));
        apart += usize::from(verdict != Verdict::Stuck);
        std::ops::ControlFlow::Continue(())
    };
    let solver = Solver::new(&puzzle).unwrap();
    solver.list(&Default::default(), None, visit).unwrap();
    assert_eq!(apart, 16);
}

/// The search and the checker find what is in a cell's way by different geometry.
#[test]
fn on_every_grid_the_checker_stops_a_cell_where_the_lattice_does() {
    for (grid, side) in [(Grid::Prisms, 2), (Grid::TetraOcta, 6), (Grid::Rhombic, 5)] {
        let cells = |low, high| {
            let all = block([low; 3], [high; 3]).into_iter().map(Into::into);
            Vec::from_iter(all.filter(|&cell| grid.is_cell(cell)))
        };
        let (near, mut checker) = (cells(-side, 2 * side), Checker::default());
        let seeds = cells(0, side - 1).into_iter().step_by(5);
        for (cell, slide) in iproduct!(seeds, grid.slides()) {
            let signs = <[i32; 3]>::from(slide.step).into_iter().zip("xyz".chars());
            let name = signs.filter(|it| it.0 != 0);
            let name: String = name
                .flat_map(|(along, axis)| [if along > 0 { '+' } else { '-' }, axis])
                .collect();
            let moves = [json!({"pieces": [0], "direction": name, "distance": null})];
            let plan =
                serde_json::from_value(json!([{"depth": 0, "pieces": [0, 1], "moves": moves}]));
            let plan: Plan = plan.unwrap();
            let mut is_free = |others: Vec<Cell>| {
                let assembly = Assembly::new([vec![cell.into()], others]).on(grid);
                checker.check(&assembly, &plan).is_ok()
            };
            let row = (0..20).map(|steps| cell + slide.step * steps);
            let swept = Vec::from_iter(row.flat_map(|at| slide.crossed(at).chain([at])));
            let aside = near.iter().filter(|other| !swept.contains(other));
            assert!(
                is_free(aside.map(|&other| other.into()).collect()),
                "{grid} {name}"
            );
            assert!(
                slide
                    .crossed(cell)
                    .all(|other| !is_free(vec![other.into()])),
                "{grid} {name}"
            );
        }
    }
}

/// The reference goes one step of one cell at a time.
#[test]
fn on_every_grid_a_piece_comes_straight_out_exactly_when_nothing_is_in_its_way() {
    let (mut disassembler, mut rng) = (Disassembler::new(), puzzle_core::random::rng(1, 0));
    for (grid, side) in [(Grid::Prisms, 4), (Grid::TetraOcta, 9), (Grid::Rhombic, 10)] {
        let all = block([0; 3], [side - 1; 3]).into_iter().map(Into::into);
        let (all, mut straight) = (Vec::from_iter(all.filter(|&cell| grid.is_cell(cell))), 0);
        for _ in 0..40 {
            let mut cells = all.clone();
            rand::seq::SliceRandom::shuffle(&mut cells[..], &mut rng);
            let [a, b] = [&cells[..4], &cells[4..all.len() / 2]];
            let passes = |own: &[_], others: &[_], slide: &puzzle_core::grid::Slide| {
                let starts =
                    iproduct!(own, 0..side).map(|(&cell, steps)| cell + slide.step * steps);
                let mut met = starts.flat_map(|at| slide.crossed(at).chain([at]));
                !met.any(|cell| others.contains(&cell))
            };
            let is_free = (grid.slides().iter()).any(|it| passes(a, b, it) || passes(b, a, it));
            let pieces = [a, b].map(|cells| Vec::from_iter(cells.iter().map(|&cell| cell.into())));
            let assembly = Assembly::new(pieces).on(grid);
            let level = match disassembler.take_apart(&assembly, &|| false) {
                Verdict::Apart(plan) => check(&assembly, &plan)
                    .map(|()| plan.first_level())
                    .unwrap(),
                _ => 0,
            };
            assert_eq!(level == 1, is_free);
            straight += usize::from(is_free);
        }
        assert!((1..40).contains(&straight), "{grid}: {straight}");
    }
}

#[test]
fn the_checker_rejects_spoilt_plans() {
    let assembly = Assembly::new([
        vec![[1, 1, 1]],
        cage([3, 1, 1], &[[3, 2, 1]]),
        vec![[9, 0, 0]],
    ]);
    let slide = |pieces: &[usize], direction: &str, distance: Option<u32>| json!({"pieces": pieces, "direction": direction, "distance": distance});
    let first = json!({"depth": 0, "pieces": [0, 1, 2], "moves": [slide(&[2], "+x", None)]});
    let fault = |stages: Value| {
        check(&assembly, &serde_json::from_value(stages).unwrap())
            .err()
            .map(|error| error.to_string())
    };
    let with =
        |moves: &[Value]| fault(json!([first, {"depth": 1, "pieces": [0, 1], "moves": moves}]));
    let out = || slide(&[0], "+y", None);

    assert_eq!(with(&[slide(&[0], "+x", Some(2)), out()]), None);
    for (found, reason) in [
        (with(&[slide(&[0], "+x", Some(1)), out()]), "runs into"),
        (with(&[slide(&[0], "+x", Some(6)), out()]), "runs into"),
        (with(&[slide(&[0], "+x", None)]), "runs into"),
        (with(&[slide(&[0], "+x", Some(2))]), "one removal"),
        (with(&[slide(&[0, 1], "+x", None)]), "past the rest"),
        (with(&[slide(&[2], "+x", None)]), "past the rest"),
        (fault(json!([first])), "stay together"),
        (fault(json!([first, first])), "not one of the parts"),
        (fault(json!([])), "no moves"),
    ] {
        assert!(
            found.as_ref().is_some_and(|found| found.contains(reason)),
            "{found:?} should say {reason}"
        );
    }
}
