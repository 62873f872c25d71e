//! Shares the tests of assemblies among the threads.
//!
//! A puzzle may have a dozen assemblies that each take long, or millions that fail at once, so the
//! tests go in batches of their own, however the solver cuts its search. The few that prove hard
//! are put off to the end of their batch, and then each gets all the threads.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use itertools::Itertools;
use puzzle_core::Result;
use puzzle_core::search::{Outcome, Runner, Stop};

use super::Findings;
use super::survey::Testers;
use super::tester::{Laid, Tested};
use crate::disassembly::{Limit, Verdict};

/// The most pieces that wait for their test.
const BATCH_PIECES: usize = 1 << 18;
/// A batch is also tested when the solver has spent this long on it.
const PATIENCE: Duration = Duration::from_millis(20);
/// The shares of a batch for each thread: enough to even out the load.
const SHARES: usize = 16;
/// An assembly with more positions than this is hard.
const HARD: usize = 1 << 16;

/// Assemblies that wait for their test. Verdicts are entered in the order of arrival, so where
/// the batches end never shows in the result.
pub(super) struct Queue<'a> {
    testers: Testers<'a>,
    runner: &'a Runner,
    waiting: Vec<Vec<&'a Laid>>,
    since: Option<Instant>,
    findings: Findings,
    stop: Option<Stop>,
}

impl<'a> Queue<'a> {
    pub fn new(testers: Testers<'a>, findings: Findings, runner: &'a Runner) -> Self {
        Self {
            testers,
            runner,
            waiting: Vec::new(),
            since: None,
            findings,
            stop: None,
        }
    }

    pub fn push(&mut self, laid: &[&'a Laid]) -> ControlFlow<()> {
        if self.runner.threads() == 1 {
            let tested = self.testers.test(laid, (usize::MAX, 1), self.runner);
            self.enter(laid, tested);
        } else {
            self.waiting.push(laid.to_vec());
            let waited = self.since.get_or_insert_with(Instant::now).elapsed();
            if self.waiting.len() * laid.len() > BATCH_PIECES || waited > PATIENCE {
                self.flush();
            }
        }
        match self.stop {
            Some(_) => Break(()),
            None => Continue(()),
        }
    }

    fn flush(&mut self) {
        let batch = mem::take(&mut self.waiting);
        let batch = Vec::from_iter(batch.iter().map(Vec::as_slice));
        let (threads, survey) = (self.runner.threads(), self.testers.survey);
        // Only the search for slides can be shared.
        let mut all = self.share(&batch, survey.turns.map_or(HARD, |_| usize::MAX));
        let is_hard = |tested: &Tested| tested.verdict == Verdict::Unknown(Limit::Effort);
        let hard = all.iter().positions(is_hard).collect_vec();
        if hard.len() >= 2 * threads {
            let again = self.share(
                &Vec::from_iter(hard.iter().map(|&at| batch[at])),
                usize::MAX,
            );
            (hard.into_iter().zip(again)).for_each(|(at, tested)| all[at] = tested);
        }
        for (laid, mut tested) in batch.into_iter().zip(all) {
            if is_hard(&tested) && self.stop != Some(Stop::Limit) {
                tested = self.testers.test(laid, (usize::MAX, threads), self.runner);
            }
            self.enter(laid, tested);
        }
        self.since = None;
    }

    /// Tests assemblies side by side, until there are as many solutions as are wanted.
    fn share(&self, batch: &[&[&Laid]], positions: usize) -> Vec<Tested> {
        let (testers, runner) = (&self.testers, self.runner);
        let wanted = (testers.survey.limit).map(|limit| limit - self.findings.solutions());
        let (mut all, mut solutions) = (Vec::new(), 0);
        runner.child().stream(
            batch.chunks(batch.len() / (SHARES * runner.threads()) + 1),
            || (),
            |(), share, emit, runner| {
                _ = emit(testers.with_one(|tester| {
                    let test =
                        |laid: &&[&Laid]| testers.test_on(tester, laid, (positions, 1), runner);
                    Vec::from_iter(share.iter().map(test))
                }));
            },
            |share| {
                let is_apart = |tested: &&Tested| matches!(tested.verdict, Verdict::Apart(_));
                solutions += share.iter().filter(is_apart).count() as u64;
                all.extend(share);
                match wanted.is_some_and(|wanted| solutions >= wanted) {
                    true => Break(()),
                    false => Continue(()),
                }
            },
        );
        all.resize_with(batch.len(), || Verdict::Unknown(Limit::Stopped).into());
        all
    }

    fn enter(&mut self, laid: &[&Laid], tested: Tested) {
        if self.stop == Some(Stop::Limit) {
            return;
        }
        if tested.verdict == Verdict::Unknown(Limit::Stopped) {
            self.stop = self.runner.stopped().or(Some(Stop::Interrupted));
        }
        self.findings.add(|| Laid::packing(laid), tested);
        let (assemblies, solutions) = (self.findings.assemblies(), self.findings.solutions());
        if Some(solutions) == self.testers.survey.limit {
            self.stop = Some(Stop::Limit);
        }
        if assemblies.is_multiple_of(256) {
            (self.runner).note(format_args!(
                "{assemblies} assemblies, {solutions} come apart"
            ));
        }
    }

    pub fn finish(mut self, solver_stop: Option<Stop>) -> Result<Outcome<Findings>> {
        self.flush();
        let outcome = Outcome::new(self.findings, self.stop.or(solver_stop));
        self.testers.conclude(outcome)
    }
}
