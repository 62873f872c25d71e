//! CaDiCaL, with its work counted.

use crate::search::Runner;

/// The work of a conflict, of an assumption, and of a call for each variable of the problem.
pub const PER_CONFLICT: u64 = 25_000;
const PER_ASSUMPTION: u64 = 200;
const PER_VARIABLE: u64 = 20;
/// The conflicts to spend on showing that a core can do without one member. Small cores make small
/// counters, but most members that can go do so at once.
const CONFLICTS_TO_SHRINK: u64 = 10;

/// Counts conflicts, and stops the solver with the runner.
struct Watch {
    runner: Runner,
    conflicts: u64,
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.runner.should_stop()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.conflicts += 1;
    }
}

pub struct Sat {
    solver: cadical::Solver<Watch>,
    pub variables: i32,
    pub work: u64,
}

impl Sat {
    pub fn new(variables: i32) -> Self {
        Self {
            solver: cadical::Solver::new(),
            variables,
            work: 0,
        }
    }

    /// Whether a variable is true in the last solution.
    pub fn holds(&self, variable: i32) -> bool {
        self.solver.value(variable) == Some(true)
    }

    pub fn variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.solver.add_clause(clause);
    }

    /// Whether all of `unpaid` can be false, unless that takes more than so many conflicts.
    pub fn solve(&mut self, unpaid: &[i32], conflicts: u64, runner: &Runner) -> Option<bool> {
        let limit = conflicts.try_into().unwrap_or(i32::MAX);
        (self.solver.set_limit("conflicts", limit)).expect("CaDiCaL has this limit");
        let runner = runner.clone();
        self.solver.set_callbacks(Some(Watch {
            runner,
            conflicts: 0,
        }));
        let answer = self
            .solver
            .solve_with(unpaid.iter().map(|literal| -literal));
        self.work += PER_CONFLICT
            * self
                .solver
                .get_callbacks()
                .map_or(0, |watch| watch.conflicts)
            + PER_ASSUMPTION * unpaid.len() as u64
            + PER_VARIABLE * self.variables as u64;
        answer
    }

    /// After a refusal: drops the literals that it did not need, and then tries without each.
    pub fn shrink(&mut self, mut core: Vec<i32>, runner: &Runner) -> Vec<i32> {
        core.retain(|&literal| self.solver.failed(-literal));
        for literal in core.clone() {
            let rest: Vec<i32> = core.iter().copied().filter(|&l| l != literal).collect();
            if (1..core.len()).contains(&rest.len())
                && !runner.should_stop()
                && self.solve(&rest, CONFLICTS_TO_SHRINK, runner) == Some(false)
            {
                core = rest;
                core.retain(|&literal| self.solver.failed(-literal));
            }
        }
        core
    }
}
