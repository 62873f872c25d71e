//! Stored work under a planner with other constants.

use std::{
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use serde_json::json;
use tempfile::TempDir;

use super::Cut;
use crate::{
    exact_cover::{Builder, Counts, Problem, Rule, Solver, Symmetry, tuning::Tuning},
    input::Source,
    search::{self, Runner, Shard},
    symmetry::Permutation,
};

const RETUNED: Tuning = Tuning {
    probe_ticks: 1e4,
    trial_ticks: 1 << 17,
    cut_ticks: 1 << 20,
    unit_ticks: 1e3,
    many_records: 7,
    max_parts: 3,
    recorded_units: 50..=100,
};

/// Nine queens, with the symmetry that reverses the rows.
fn queens() -> (Problem<(u8, usize), ()>, Symmetry) {
    let mut builder = Builder::new();
    for line in 0..9 {
        builder.primary((0, line));
        builder.primary((1, line));
    }
    for diagonal in 0..17 {
        builder.secondary((2, diagonal));
        builder.secondary((3, diagonal));
    }
    for (row, column) in itertools::iproduct!(0..9, 0..9) {
        builder.option(
            (),
            [
                (0, row),
                (1, column),
                (2, row + column),
                (3, 8 + row - column),
            ],
        );
    }
    let problem = builder.build().unwrap();
    let flip = Permutation::from_fn(81, |square| (8 - square / 9) * 9 + square % 9).unwrap();
    let symmetry = Symmetry::on_options(&problem, &[flip]).unwrap();
    (problem, symmetry)
}

fn retuned(solver: &Solver<()>) -> Solver<()> {
    let mut solver = solver.clone();
    solver.setup.settings.tuning = &RETUNED;
    solver.setup.settings.patience = 1 << 8;
    solver.rule(Rule::Sweep)
}

/// The number of solutions, and how many of them this run met before it was stopped at `most`.
fn fold(solver: &Solver<()>, checkpoint: &Path, most: u64) -> (u64, u64) {
    let runner = Runner::new().with_threads(1).with_checkpoint(checkpoint);
    let met = AtomicU64::new(0);
    let outcome = solver
        .on(&runner)
        .fold("", Counts::default(), |counts, solution| {
            counts.solutions += solution.orbit_size();
            if met.fetch_add(solution.orbit_size().to_u64().unwrap(), Relaxed) >= most {
                runner.interrupt();
            }
        });
    (
        outcome.unwrap().value.solutions.to_u64().unwrap(),
        met.into_inner(),
    )
}

#[test]
fn a_checkpoint_resumes_exactly_after_the_planner_is_retuned() {
    let (problem, symmetry) = queens();
    for solver in [problem.solver(), problem.solver().up_to(&symmetry)] {
        for (before, after) in [(&solver, &retuned(&solver)), (&retuned(&solver), &solver)] {
            let folder = TempDir::new().unwrap();
            let path = folder.path().join("checkpoint");
            fold(before, &path, 176);
            let (total, met) = fold(after, &path, u64::MAX);
            assert_eq!(total, 352);
            assert!((150..200).contains(&met), "{met}");
        }
    }
}

#[test]
fn shards_that_were_cut_differently_are_refused_until_they_share_a_cut() {
    let (problem, folder) = (queens().0, TempDir::new().unwrap());
    let shard = |solver: Solver<()>, index, runner: Runner| {
        let part = solver
            .on(&runner.with_shard(Shard::new(index, 2).unwrap()))
            .count_job("", |counts| counts);
        let text = serde_json::to_string(&part.unwrap().ending).unwrap();
        Source::new(index.to_string(), text)
    };
    let first = || shard(retuned(&problem.solver()).memo(false), 1, Runner::new());
    // Left alone, this one would count by the frontier, in one unit.
    let second = |runner| shard(problem.solver(), 2, runner);
    let refusal = search::merge::<Counts>(&[first(), second(Runner::new())]).unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("2 was cut into units differently from 1")
    );

    let path = folder.path().join("1");
    std::fs::write(&path, first().text()).unwrap();
    let shards = [first(), second(Runner::new().with_cut_from(path))];
    assert_eq!(
        search::merge::<Counts>(&shards).unwrap().value.solutions,
        352
    );
}

#[test]
fn a_cut_is_read_back_or_refused() {
    let read = |text| serde_json::from_value::<Cut>(json!(text));
    for text in [
        "",
        "*",
        "*(3(8,9 !8) 0:4-7)",
        "*(@0=1,5(@1=2,3(4 5) @2) @1)",
    ] {
        assert_eq!(read(text).unwrap().to_string(), text);
    }
    for text in ["*(", "*)", "*(@0)", "*(1:2)", "*(x)"] {
        assert!(read(text).is_err(), "{text}");
    }
    let problem = queens().0;
    for text in ["3", "* *", "*((3))", "*(81)", "*(52:0-1)", "*(@0=1)"] {
        let units = problem.solver().setup.tree().units_of(&read(text).unwrap());
        assert!(units.is_none(), "{text}");
    }
}
