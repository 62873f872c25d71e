//! Adding up a job's units on all threads, within a shard and from a checkpoint.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicIsize, Ordering},
};

use fixedbitset::FixedBitSet;

use super::{
    Ending, Job, Outcome, Runner, Shard, Stop, Tally, checkpoint::Checkpoint, progress::Meter,
    record::Record, stored_cut::read_model,
};
use crate::{Error, Result};

impl Runner {
    /// Does the units of `job` and adds up their tallies.
    ///
    /// A run that is cut short includes what its unfinished units had found; a checkpoint does
    /// not. Only a stored file can make this fail.
    ///
    /// ```
    /// use puzzle_core::input::Source;
    /// use puzzle_core::search::{self, Fingerprint, Job, Runner, Shard, Tally};
    ///
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Sum(usize);
    ///
    /// impl Tally for Sum {
    ///     const KIND: &'static str = "squares sum";
    ///     fn merge(&mut self, other: Self) { self.0 += other.0 }
    /// }
    ///
    /// struct Squares(usize);
    ///
    /// impl Job for Squares {
    ///     type Tally = Sum;
    ///     type Worker = ();
    ///     fn fingerprint(&self) -> Fingerprint { Fingerprint::of(&self.0) }
    ///     fn units(&self) -> usize { self.0 }
    ///     fn empty(&self) -> Sum { Sum(0) }
    ///     fn worker(&self) {}
    ///     fn run(&self, _: &mut (), unit: usize, _: &Runner) -> Sum { Sum(unit * unit) }
    /// }
    ///
    /// assert_eq!(Runner::new().tally(&Squares(10))?.value.0, 285);
    ///
    /// let mut saved = Vec::new();
    /// for index in 1..=3 {
    ///     let part = Runner::new().with_shard(Shard::new(index, 3)?).tally(&Squares(10))?;
    ///     saved.push(Source::new("part", serde_json::to_string(&part.ending).unwrap()));
    /// }
    /// assert_eq!(search::merge::<Sum>(&saved)?.value.0, 285);
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    pub fn tally<J: Job>(&self, job: &J) -> Result<Outcome<J::Tally>> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let ledger = Ledger::open(self, job, shard)?;
        let threads = self.threads().min(ledger.done.count_zeroes(..));
        let ledger = Mutex::new(ledger);
        let lock = || ledger.lock().expect("no other thread panicked");
        let idle = Arc::new(AtomicIsize::new((self.threads() - threads) as isize));
        let mut inner = self.child().with_threads(1);
        inner.idle_threads = Some(Arc::clone(&idle));
        let work = || {
            let mut worker = job.worker();
            let mut next = lock().claim();
            while let Some(round) = next.filter(|_| !inner.should_stop()) {
                let unit = shard.unit(round);
                let found = job.run(&mut worker, unit, &inner);
                let mut ledger = lock();
                if inner.should_stop() {
                    ledger.unfinished.push(found);
                } else if let Err(error) = ledger.enter(round, job.weight(unit), found) {
                    ledger.failure = Some(error);
                    inner.stop(Stop::Interrupted);
                }
                next = ledger.claim();
            }
            idle.fetch_add(1, Ordering::Relaxed);
        };
        if threads > 0 {
            inner.with_crew(|crew| {
                (1..threads).for_each(|_| crew.spawn(move |_| work()));
                work();
            });
        }
        let ledger = ledger.into_inner().expect("no other thread panicked");
        ledger.close(inner.stopped(), self.shard.is_some())
    }
}

/// Which units of the shard are done, and what they add up to.
struct Ledger<'a, T> {
    done: FixedBitSet,
    total: T,
    unfinished: Vec<T>,
    next: usize,
    meter: Meter<'a>,
    /// The job's identity, if the run is sharded or checkpointed.
    blank: Option<Record>,
    checkpoint: Option<Checkpoint<'a>>,
    failure: Option<Error>,
}

impl<'a, T: Tally> Ledger<'a, T> {
    fn open(runner: &'a Runner, job: &impl Job<Tally = T>, shard: Shard) -> Result<Self> {
        let units = job.units();
        let blank = runner.is_recorded().then(|| Record::new(job, shard));
        if let (Some(path), Some(blank)) = (&runner.cut_from, &blank) {
            read_model(path, |model| model.check_job(blank))?;
        }
        let checkpoint = (runner.checkpoint.as_deref().map(Checkpoint::open)).transpose()?;
        let mut done = FixedBitSet::with_capacity(shard.share(units));
        let mut total = job.empty();
        if let (Some(checkpoint), Some(blank)) = (&checkpoint, &blank)
            && let Some((saved, tally)) = checkpoint.load(blank)?
        {
            for (start, end) in saved.done {
                done.insert_range(start..end);
            }
            total = tally;
        }
        let weight = |round| job.weight(shard.unit(round));
        let meter = Meter::new(
            runner,
            (0..done.len()).map(weight).sum(),
            done.ones().map(weight).sum(),
        );
        let mut ledger = Self {
            done,
            total,
            unfinished: Vec::new(),
            next: 0,
            meter,
            blank,
            checkpoint,
            failure: None,
        };
        // An unwritable path should fail now, not after the first hour.
        ledger.save()?;
        Ok(ledger)
    }

    fn claim(&mut self) -> Option<usize> {
        let round = (self.next..self.done.len()).find(|&round| !self.done[round])?;
        self.next = round + 1;
        Some(round)
    }

    fn enter(&mut self, round: usize, weight: f64, found: T) -> Result<()> {
        self.total.merge(found);
        self.done.insert(round);
        self.meter.advance(weight);
        if self.checkpoint.as_ref().is_some_and(Checkpoint::is_due) {
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        match (&mut self.checkpoint, &self.blank) {
            (Some(file), Some(blank)) => file.save(&blank.with(self.done.ones(), &self.total)),
            _ => Ok(()),
        }
    }

    fn close(mut self, stop: Option<Stop>, sharded: bool) -> Result<Outcome<T>> {
        if let Some(error) = self.failure {
            return Err(error);
        }
        self.save()?;
        let blank = self.blank.filter(|_| sharded);
        let ending = Ending {
            stop: stop.filter(|_| !self.done.is_full()),
            shard: blank.map(|blank| Box::new(blank.with(self.done.ones(), &self.total))),
        };
        for part in self.unfinished {
            self.total.merge(part);
        }
        Ok(Outcome::new(self.total, ending))
    }
}
