//! Tests the assemblies of a puzzle as the solver finds them.
//!
//! A puzzle may have a dozen assemblies that each take long, or millions that fail at once, so
//! the tests are shared among the threads in batches of their own, however the solver cuts its
//! search. Only a sharded or checkpointed run tests each assembly within the solver's unit.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use puzzle_core::search::{Outcome, Runner, Stop};
use puzzle_core::{Error, Result};

use super::{Findings, assembly, can_slide};
use crate::disassembly::{
    self, DEFAULT_MEMORY, Disassembler, Limit, MAX_PIECES, MAX_SPAN, Verdict,
};
use polycube_model::{Packing, Puzzle};
use polycube_packing::Solver;

/// The most assemblies, and the most cells, that wait for their test.
const BATCH: usize = 8192;
const BATCH_CELLS: usize = 1 << 22;
/// A batch is also tested when the solver has spent this long on it.
const PATIENCE: Duration = Duration::from_millis(20);
/// The shares of a batch for each thread: enough to even out the load.
const SHARES: usize = 32;

/// A search for the assemblies of a puzzle that come apart. Every plan is replayed by
/// [`disassembly::check`] before it counts. The [module](super) has an example.
#[derive(Clone, Copy, Debug)]
pub struct Survey<'a> {
    puzzle: &'a Puzzle,
    memory: usize,
    keep: usize,
    keep_others: usize,
    limit: Option<u64>,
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
        }
    }

    /// Caps the bytes that each thread may spend on the positions of one assembly.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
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
        self.run_with(&Solver::new(self.puzzle)?, runner)
    }

    /// The same, with a solver that has been made for this puzzle.
    pub fn run_with(&self, solver: &Solver, runner: &Runner) -> Result<Outcome<Findings>> {
        can_slide(self.puzzle)?;
        let mut queue = Queue::new(self, runner);
        if !runner.is_recorded() {
            let stop = solver.list(runner, None, |packing| queue.push(packing))?;
            return queue.finish(stop);
        }
        if self.limit.is_some() {
            return Err(Error::new(
                "a limit on solutions cannot be combined with a shard or a checkpoint",
            ));
        }
        let job = super::job_name::job_name(self.puzzle, self.memory, self.keep, self.keep_others);
        let tester = queue.tester;
        let outcome = solver.fold(runner, &job, queue.findings, |findings, packing| {
            let verdict = tester.test(&packing, runner);
            findings.add(packing, verdict);
        })?;
        tester.conclude(outcome)
    }

    /// Tests these packings of the puzzle, instead of searching for them.
    pub fn run_on(&self, packings: Vec<Packing>, runner: &Runner) -> Result<Outcome<Findings>> {
        can_slide(self.puzzle)?;
        let mut queue = Queue::new(self, runner);
        queue.waiting = packings;
        queue.finish(None)
    }
}

/// Takes packings apart on any thread.
struct Tester<'a> {
    survey: Survey<'a>,
    /// Disassemblers outlive batches and units, since they learn the puzzle's shapes.
    idle: Mutex<Vec<Disassembler>>,
    failure: OnceLock<Error>,
}

impl Tester<'_> {
    fn test(&self, packing: &Packing, runner: &Runner) -> Verdict {
        let idle = || self.idle.lock().expect("no other thread panicked");
        let spare = idle().pop();
        let mut disassembler =
            spare.unwrap_or_else(|| Disassembler::new().with_memory(self.survey.memory));
        let assembly = assembly(self.survey.puzzle, packing);
        let verdict = disassembler.take_apart(&assembly, &|| runner.should_stop());
        idle().push(disassembler);
        let failure = match &verdict {
            Verdict::Apart(plan) => disassembly::check(&assembly, plan).err(),
            Verdict::Unknown(Limit::Size) => Some(Error::new(format!(
                "an assembly is too large to take apart: the limit is {MAX_PIECES} pieces, \
                 whose lengths along an axis add up to {MAX_SPAN} cells"
            ))),
            _ => None,
        };
        if let Some(failure) = failure {
            self.failure.get_or_init(|| failure);
            runner.interrupt();
        }
        verdict
    }

    fn conclude(self, outcome: Outcome<Findings>) -> Result<Outcome<Findings>> {
        let ending = outcome.ending.or(outcome.value.stop());
        self.failure
            .into_inner()
            .map_or(Ok(Outcome::new(outcome.value, ending)), Err)
    }
}

/// Assemblies that wait for their test. Verdicts are entered in the order of arrival, so where
/// the batches end never shows in the result.
struct Queue<'a> {
    tester: Tester<'a>,
    runner: &'a Runner,
    waiting: Vec<Packing>,
    since: Instant,
    findings: Findings,
    stop: Option<Stop>,
}

impl<'a> Queue<'a> {
    fn new(survey: &Survey<'a>, runner: &'a Runner) -> Self {
        Self {
            tester: Tester {
                survey: *survey,
                idle: Mutex::default(),
                failure: OnceLock::new(),
            },
            runner,
            waiting: Vec::new(),
            since: Instant::now(),
            findings: Findings::new(survey.puzzle, survey.keep, survey.keep_others),
            stop: None,
        }
    }

    fn push(&mut self, packing: Packing) -> ControlFlow<()> {
        if self.runner.threads() == 1 {
            let verdict = self.tester.test(&packing, self.runner);
            self.enter(packing, verdict);
        } else {
            self.waiting.push(packing);
            let cells = self.waiting.len() * self.tester.survey.puzzle.target().len();
            if self.waiting.len() == BATCH || cells > BATCH_CELLS || self.since.elapsed() > PATIENCE
            {
                self.flush();
            }
        }
        if self.stop.is_some() {
            Break(())
        } else {
            Continue(())
        }
    }

    fn flush(&mut self) {
        let batch = mem::take(&mut self.waiting);
        let wanted = self
            .tester
            .survey
            .limit
            .map(|limit| limit - self.findings.solutions());
        let (tester, runner) = (&self.tester, self.runner);
        let (mut verdicts, mut solutions) = (Vec::new(), 0);
        runner.child().stream(
            batch.chunks(batch.len() / (SHARES * runner.threads()) + 1),
            || (),
            |(), share, emit, runner| {
                let _ = emit(Vec::from_iter(
                    share.iter().map(|packing| tester.test(packing, runner)),
                ));
            },
            |share| {
                solutions += share
                    .iter()
                    .filter(|verdict| matches!(verdict, Verdict::Apart(_)))
                    .count();
                verdicts.extend(share);
                if wanted.is_some_and(|wanted| solutions as u64 >= wanted) {
                    Break(())
                } else {
                    Continue(())
                }
            },
        );
        verdicts.resize(batch.len(), Verdict::Unknown(Limit::Stopped));
        batch
            .into_iter()
            .zip(verdicts)
            .for_each(|(packing, verdict)| self.enter(packing, verdict));
        self.since = Instant::now();
    }

    fn enter(&mut self, packing: Packing, verdict: Verdict) {
        if self.stop == Some(Stop::Limit) {
            return;
        }
        if matches!(verdict, Verdict::Unknown(Limit::Stopped))
            || self.tester.failure.get().is_some()
        {
            self.stop = self.runner.stopped().or(Some(Stop::Interrupted));
        }
        self.findings.add(packing, verdict);
        if Some(self.findings.solutions()) == self.tester.survey.limit {
            self.stop = Some(Stop::Limit);
        }
        if self.findings.assemblies().is_multiple_of(256) {
            let (assemblies, solutions) = (self.findings.assemblies(), self.findings.solutions());
            self.runner.note(format_args!(
                "{assemblies} assemblies, {solutions} come apart"
            ));
        }
    }

    fn finish(mut self, solver_stop: Option<Stop>) -> Result<Outcome<Findings>> {
        self.flush();
        self.tester
            .conclude(Outcome::new(self.findings, self.stop.or(solver_stop)))
    }
}
