//! Judges a cut with the ordinary solver and disassembler.

use std::ops::ControlFlow::{Break, Continue};

use polycube_model::{Packing, Puzzle};
use polycube_motion::assemblies::assembly;
use polycube_motion::disassembly::{Assembly, Disassembler, Plan, Verdict};
use polycube_packing::{Goal, Optimiser, Solver};
use puzzle_core::search::Runner;

use super::blank::Blank;
use super::{Aim, Invention, Wishes};

/// A cut is given up if it has more assemblies than this, or one of them more positions. Proving it
/// unique would take the time of many better ones.
const MOST_ASSEMBLIES: usize = 2000;
const MOST_POSITIONS: usize = 1 << 16;
/// The same for the search with turns that scores every step.
const MOST_POSITIONS_IN_A_STEP: usize = 300;
/// Packings are counted up to this many, for the score.
const MOST_PACKINGS: usize = 100;

pub(super) struct Judge<'a> {
    blank: &'a Blank,
    wishes: &'a Wishes,
    runner: &'a Runner,
    disassembler: Disassembler,
}

impl<'a> Judge<'a> {
    pub fn new(blank: &'a Blank, wishes: &'a Wishes, runner: &'a Runner) -> Self {
        Self {
            blank,
            wishes,
            runner,
            disassembler: Disassembler::new().with_turns(wishes.turns),
        }
    }

    pub fn merit(&self, level: usize, moves: usize) -> usize {
        match self.wishes.aim {
            Aim::Level => level,
            Aim::Moves => moves,
            Aim::Packing { .. } => 1,
        }
    }

    /// The invention that a cut is, if it meets the wishes.
    pub fn confirm(&mut self, owners: &[u8]) -> Option<Invention> {
        let puzzle = self.blank.puzzle(owners, None);
        let (packing, plan) =
            self.solution(&puzzle, self.wishes.aim != Aim::Packing { unique: false })?;
        let mut others = self.wishes.also.iter();
        let fits = others.all(|other| {
            let puzzle = self.blank.puzzle(owners, Some(other));
            self.solution(&puzzle, false).is_some()
        });
        (fits && plan.play().is_some() == self.wishes.turns.is_some()).then(|| Invention {
            merit: self.merit(plan.first_level(), plan.move_count()),
            puzzle,
            packing,
            plan,
        })
    }

    /// The first assembly that comes apart, unless it must be the only one and is not.
    fn solution(&mut self, puzzle: &Puzzle, is_only: bool) -> Option<(Packing, Plan)> {
        self.disassembler.set_effort(MOST_POSITIONS, 1);
        let (mut found, runner) = (None, self.runner);
        let limit = Some(MOST_ASSEMBLIES as u64);
        let stop = Solver::for_listing(puzzle, self.runner)
            .ok()?
            .list(runner, limit, |packing| {
                let assembly = assembly(puzzle, &packing);
                match self
                    .disassembler
                    .take_apart(&assembly, &|| runner.should_stop())
                {
                    Verdict::Apart(plan) if found.is_none() => found = Some((packing, plan)),
                    Verdict::Stuck => return Continue(()),
                    _ => return Break(()),
                }
                if is_only { Continue(()) } else { Break(()) }
            });
        found.filter(|_| !is_only || matches!(stop, Ok(None)))
    }

    /// The moves that take a cut apart with turns, if they are soon found.
    pub fn turn_apart(&mut self, owners: &[u8]) -> Option<Plan> {
        let mut pieces = vec![Vec::new(); self.blank.pieces()];
        for (&cell, &owner) in self.blank.cells.iter().zip(owners) {
            pieces
                .get_mut(usize::from(owner))
                .into_iter()
                .for_each(|own| own.push(cell));
        }
        self.disassembler.set_effort(MOST_POSITIONS_IN_A_STEP, 1);
        let should_stop = || self.runner.should_stop();
        match self
            .disassembler
            .take_apart(&Assembly::new(pieces), &should_stop)
        {
            Verdict::Apart(plan) => Some(plan),
            _ => None,
        }
    }

    /// How far a cut is from a packing aim: by its further packings, and by the pieces that must
    /// be left out of the other targets. It may stop counting past `most`.
    pub fn shortfall(&self, owners: &[u8], most: f64) -> f64 {
        let mut shortfall = 0.0;
        if self.wishes.aim == (Aim::Packing { unique: true }) {
            let packings = self.packings(&self.blank.puzzle(owners, None), MOST_PACKINGS);
            shortfall += libm::log(packings.max(1) as f64);
        }
        for other in &self.wishes.also {
            let puzzle = self.blank.puzzle(owners, Some(other));
            if shortfall <= most && self.packings(&puzzle, 1) == 0 {
                let relaxed = Goal::MostPieces.relax(&puzzle);
                let optimiser = Optimiser::new(&relaxed, None, Goal::MostPieces);
                let best = optimiser.and_then(|it| it.best(self.runner)).ok();
                let placed = best.and_then(|best| best.value.score).unwrap_or(0) as usize;
                shortfall += (puzzle.pieces().len() - placed).max(1) as f64 / 2.0;
            }
        }
        shortfall
    }

    fn packings(&self, puzzle: &Puzzle, most: usize) -> usize {
        let mut count = 0;
        if let Ok(solver) = Solver::for_listing(puzzle, self.runner) {
            solver.list_numbers(self.runner, false, &mut |_| {
                count += 1;
                if count < most {
                    Continue(())
                } else {
                    Break(())
                }
            });
        }
        count
    }
}
