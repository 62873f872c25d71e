//! Tests the assemblies of a puzzle as the solver finds them.

use std::sync::{Mutex, OnceLock};

use polycube_model::{Packing, Puzzle};
use polycube_packing::Solver;
use puzzle_core::search::{Outcome, Runner};
use puzzle_core::{Error, Result};

use super::job_name::job_name;
use super::queue::Queue;
use super::tester::{Laid, Tested, Tester};
use super::{Findings, can_slide, can_turn};
use crate::disassembly::{DEFAULT_MEMORY, Limit, Play, Verdict};

/// A search for the assemblies of a puzzle that come apart. Every plan is replayed by
/// [`check`](crate::disassembly::check) before it counts. The [module](super) has an example.
#[derive(Clone, Copy, Debug)]
pub struct Survey<'a> {
    puzzle: &'a Puzzle,
    memory: usize,
    keep: usize,
    keep_others: usize,
    pub(super) limit: Option<u64>,
    pub(super) turns: Option<Play>,
}

impl<'a> Survey<'a> {
    /// A survey that counts all the solutions, and keeps none.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            memory: DEFAULT_MEMORY,
            keep: 0,
            keep_others: 0,
            limit: None,
            turns: None,
        }
    }

    /// Caps the bytes that each thread may spend on the positions of one assembly.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// With some play, tries turns where sliding fails.
    pub fn with_turns(self, turns: Option<Play>) -> Self {
        Self { turns, ..self }
    }

    /// Keeps this many of the hardest solutions, with their moves.
    pub fn keeping(self, keep: usize) -> Self {
        Self { keep, ..self }
    }

    /// Keeps this many of the assemblies that are not solutions.
    pub fn keeping_others(self, keep_others: usize) -> Self {
        Self {
            keep_others,
            ..self
        }
    }

    /// Stops at this many solutions. It cannot be combined with a shard or a checkpoint.
    pub fn with_limit(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// Finds the assemblies and tests them.
    pub fn run(&self, runner: &Runner) -> Result<Outcome<Findings>> {
        self.run_with(&Solver::for_listing(self.puzzle, runner)?, runner)
    }

    /// The same, with a solver that has been made for this puzzle.
    pub fn run_with(&self, solver: &Solver, runner: &Runner) -> Result<Outcome<Findings>> {
        let (testers, findings) = self.begin()?;
        if runner.is_recorded() {
            return self.record(solver, testers, findings, runner);
        }
        let ready = Vec::from_iter((0..solver.numbers()).map(|_| OnceLock::new()));
        let lay = |&number: &usize| {
            let make = || solver.placement(number).map(Laid::new).map(Box::new);
            ready[number].get_or_init(make).as_deref()
        };
        let (mut queue, mut laid) = (Queue::new(testers, findings, runner), Vec::new());
        let stop = solver.list_numbers(runner, self.limit.is_none(), &mut |numbers| {
            laid.clear();
            laid.extend(numbers.iter().filter_map(lay));
            laid.sort_by_key(|&laid| &laid.placement);
            queue.push(&laid)
        });
        queue.finish(stop)
    }

    /// Tests these packings of the puzzle, instead of searching for them.
    pub fn run_on(&self, packings: Vec<Packing>, runner: &Runner) -> Result<Outcome<Findings>> {
        let (testers, findings) = self.begin()?;
        let all = Vec::from_iter(packings.iter().map(Laid::all));
        let mut queue = Queue::new(testers, findings, runner);
        _ = (all.iter()).try_for_each(|laid| queue.push(&Vec::from_iter(laid)));
        queue.finish(None)
    }

    fn begin(&self) -> Result<(Testers<'a>, Findings)> {
        can_slide(self.puzzle)?;
        self.turns.map_or(Ok(()), |_| can_turn(self.puzzle))?;
        let testers = Testers {
            survey: *self,
            idle: Mutex::default(),
            failure: OnceLock::new(),
        };
        let findings = Findings::new(self.puzzle, self.keep, self.keep_others, self.turns);
        Ok((testers, findings))
    }

    /// A sharded or checkpointed run tests each assembly within the solver's unit.
    fn record(
        &self,
        solver: &Solver,
        testers: Testers<'_>,
        findings: Findings,
        runner: &Runner,
    ) -> Result<Outcome<Findings>> {
        if self.limit.is_some() {
            return Err(Error::new(
                "a limit on solutions cannot be combined with a shard or a checkpoint",
            ));
        }
        let job = job_name(
            self.puzzle,
            self.memory,
            self.keep,
            self.keep_others,
            self.turns,
        );
        let outcome = solver.fold(runner, &job, findings, |findings, packing| {
            let laid = Laid::all(&packing);
            let tested = testers.test(&Vec::from_iter(&laid), (usize::MAX, 1), runner);
            findings.add(|| packing, tested);
        })?;
        testers.conclude(outcome)
    }
}

/// Takes packings apart on any thread.
pub(super) struct Testers<'a> {
    pub survey: Survey<'a>,
    /// Testers outlive batches and units, since they learn the puzzle's shapes and knots.
    #[expect(clippy::vec_box, reason = "one is taken and put back for every test")]
    idle: Mutex<Vec<Box<Tester>>>,
    failure: OnceLock<Error>,
}

/// The most positions of a search, and its threads.
type Effort = (usize, usize);

impl Testers<'_> {
    pub fn with_one<T>(&self, work: impl FnOnce(&mut Tester) -> T) -> T {
        let idle = || self.idle.lock().expect("no other thread panicked");
        let spare = idle().pop();
        let new = || Box::new(Tester::new(self.survey.memory, self.survey.turns));
        let mut tester = spare.unwrap_or_else(new);
        let result = work(&mut tester);
        idle().push(tester);
        result
    }

    pub fn test(&self, laid: &[&Laid], effort: Effort, runner: &Runner) -> Tested {
        self.with_one(|tester| self.test_on(tester, laid, effort, runner))
    }

    pub fn test_on(
        &self,
        tester: &mut Tester,
        laid: &[&Laid],
        (positions, threads): Effort,
        runner: &Runner,
    ) -> Tested {
        tester.disassembler.set_effort(positions, threads);
        (tester.test(self.survey.puzzle, laid, runner)).unwrap_or_else(|failure| {
            self.failure.get_or_init(|| failure);
            runner.interrupt();
            Verdict::Unknown(Limit::Stopped).into()
        })
    }

    pub fn conclude(self, outcome: Outcome<Findings>) -> Result<Outcome<Findings>> {
        let ending = outcome.ending.or(outcome.value.stop());
        let failure = self.failure.into_inner();
        failure.map_or(Ok(Outcome::new(outcome.value, ending)), Err)
    }
}
