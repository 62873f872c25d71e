//! The pass along the order, one step at a time.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

use super::{
    beam::{Beam, Cut},
    dense,
    expand::Stage,
    forecast::Forecast,
    memory,
    merge::ROOMY,
    program::Program,
    store::{Layout, Pile},
    worker::{Seen, TICKS_A_RECORD, Task, Worker},
};
use crate::{
    Count,
    exact_cover::settings::Settings,
    search::{Runner, Stop, Team},
};

/// In the tuning's many records: those on a pile when the piles are laid out anew, which fit the
/// second cache even after they have grown some, and those that repay a thread.
const PILE_RECORDS: u64 = 4;
const THREAD_RECORDS: u64 = 4;
/// Each pile is written to in turn, and more than this many would miss the cache each time.
const PILE_BITS: u32 = 10;
const FEW_PILE_BITS: u32 = 4;
const TICKS_A_STEP: u64 = 4000;

/// The records that one step has expanded.
pub struct Layer {
    pub step: usize,
    pub stride: usize,
    pub is_screened: bool,
    pub records: Vec<Vec<u64>>,
    /// The last step that a child of this layer or an earlier one can go to.
    pub reach: usize,
}

#[derive(Clone)]
pub struct Pass<'a> {
    pub program: Arc<Program>,
    beam: Option<Beam<'a>>,
    pub simd: Level,
    pub memory: usize,
    many_records: u64,
    pub team: Team,
    workers: Vec<Worker>,
    layout: Layout,
    /// No count that was put by has a larger top digit.
    top: u64,
    reach: usize,
    pub ticks: u64,
    pub forecast: Forecast,
    /// What a count from the start would take in an array, once that has been asked.
    dense_ticks: OnceLock<Option<f64>>,
    /// The least bound of a state that the beam had no room for.
    pub dropped: f64,
}

impl<'a> Pass<'a> {
    /// A pass that counts, or that finds the least cost within a `beam`.
    pub fn new(program: Arc<Program>, beam: Option<Beam<'a>>, settings: Settings) -> Self {
        let layout = Layout {
            words: program.words,
            digits: 1,
            pile_bits: 0,
        };
        let (mut worker, mut start) = (Worker::default(), vec![0; program.words]);
        start.push(beam.is_none().into());
        let bucket = &mut worker.store.window(0, 1)[0];
        bucket.extend(&start, 1, layout);
        bucket.arrivals = 1;
        Self {
            program,
            beam,
            simd: settings.simd,
            memory: settings.memo_bytes.unwrap_or_else(memory::fair_share),
            many_records: settings.tuning.many_records,
            team: Team::default(),
            workers: vec![worker],
            layout,
            top: 1,
            reach: 0,
            ticks: 0,
            forecast: Forecast::default(),
            dense_ticks: OnceLock::new(),
            dropped: f64::INFINITY,
        }
    }

    /// The next step that has any states, unless that is the end.
    pub fn next_step(&self) -> Option<usize> {
        let firsts = self.workers.iter().filter_map(|it| it.store.first());
        firsts.min().filter(|&step| step < self.program.steps.len())
    }

    fn arrivals(&self, step: usize) -> u64 {
        let buckets = self.workers.iter().filter_map(|it| it.store.get(step));
        buckets.map(|bucket| bucket.arrivals).sum()
    }

    /// About the most ticks that a step can take.
    pub fn most_ticks(&self, step: usize) -> u64 {
        let moves = self.program.steps[step].moves.len() as u64;
        self.arrivals(step).saturating_mul(moves * TICKS_A_RECORD)
    }

    /// Does the [next step](Self::next_step). An error, as of [`Worker::run`], spoils the pass.
    pub fn step(
        &mut self,
        step: usize,
        keeps_records: bool,
        deadline: u64,
        runner: &Runner,
    ) -> Result<Layer, Stop> {
        runner.stopped().map_or(Ok(()), Err)?;
        let (arrivals, program) = (self.arrivals(step), Arc::clone(&self.program));
        self.make_room(arrivals)?;
        let piles = self.take(step);
        let threads = (arrivals / (THREAD_RECORDS * self.many_records))
            .min(runner.threads().min(piles.len()) as u64);
        let threads = (threads as usize).max(1);
        (self.workers).resize_with(threads.max(self.workers.len()), Worker::default);

        let is_screened = arrivals >= self.many_records || self.beam.is_some();
        let stage = Stage::new(&program, step, is_screened, self.simd);
        let cut = |beam| Cut::new(beam, &program, step, self.layout.pile_bits);
        let moves = program.steps[step].moves.clone();
        let tests = stage.screen.size() + 64 * moves.len();
        let fixed = TICKS_A_STEP + stage.screen.ticks + arrivals * tests as u64 / 512;
        self.reach = self.reach.max(step + 1 + stage.horizon.pivots.len());
        let task = Task {
            stage,
            layout: self.layout,
            costs: self.beam.map(|beam| (&beam.prices.costs[moves], cut(beam))),
            memory: self.share_of_memory(),
            disk: memory::disk(self.memory) / self.workers.len() as u64,
            keeps_records,
            runner,
            ticks: (self.ticks + fixed).into(),
            deadline,
        };
        self.team
            .share(&mut self.workers[..threads], piles, &|worker, piles| {
                worker.run(&task, piles)
            })?;

        let (mut records, mut states, mut paths) = (Vec::new(), 0, 0);
        for worker in &mut self.workers {
            let seen: Seen = std::mem::take(&mut worker.seen);
            self.top |= seen.top;
            (states, paths) = (states + seen.states, paths + seen.paths);
            self.dropped = self.dropped.min(seen.dropped);
            records.extend(seen.records);
        }
        let before = std::mem::replace(&mut self.ticks, task.ticks.into_inner());
        let paths = (self.layout.digits == 1).then_some(paths as f64);
        (self.forecast).observe(&program, step, self.ticks - before, states, paths);
        runner.progress(self.ticks as f64 / (self.ticks as f64 + self.forecast.ticks_left));
        Ok(Layer {
            step,
            stride: self.layout.stride(),
            is_screened,
            records,
            reach: self.reach,
        })
    }

    /// What one thread's store may hold. The step at hand may be as large as all the stores.
    fn share_of_memory(&self) -> usize {
        self.memory / 5 * 2 / self.workers.len()
    }

    /// Widens the counts if these `arrivals` could overflow them, and fits the piles to them.
    fn make_room(&mut self, arrivals: u64) -> Result<(), Stop> {
        let (old, mut new) = (self.layout, self.layout);
        if self.beam.is_none() && (self.top + 1).saturating_mul(arrivals) >= ROOMY {
            (new.digits, self.top) = (old.digits + 1, 0);
        }
        // A pile must fit in memory many times over, and so must a page for each pile.
        let bytes = arrivals.saturating_mul(8 * new.stride() as u64);
        let bits = |count: u64| count.max(1).ilog2();
        let small = bits(arrivals / (PILE_RECORDS * self.many_records));
        // Once there are piles enough for the threads, a count gains more from larger ones.
        let large = small.saturating_sub(2 * u32::from(self.beam.is_none()));
        let wanted = (large.max(small.min(FEW_PILE_BITS)).min(PILE_BITS))
            .max(bits(bytes / (self.memory as u64 / 64 + 1)))
            .min(bits(self.memory as u64 >> 12));
        let waiting = self.workers.iter().flat_map(|it| &it.store.buckets);
        let waiting: u64 = waiting.map(|bucket| bucket.arrivals).sum();
        if wanted > old.pile_bits + 1 || waiting >> old.pile_bits < self.many_records / 32 {
            new.pile_bits = wanted;
        }
        if new == old {
            return Ok(());
        }
        self.layout = new;
        let memory = self.share_of_memory();
        let mut threads = vec![(); self.workers.len()];
        threads.truncate((waiting / (THREAD_RECORDS * self.many_records)).max(1) as usize);
        self.team.share(
            &mut threads,
            self.workers.iter_mut().collect(),
            &|(), worker| (worker.store.reshape(old, new, memory)).map_err(|_| Stop::MemoryLimit),
        )
    }

    /// Takes the bucket of `step` from all threads, as the piles of each number that has any.
    fn take(&mut self, step: usize) -> Vec<Vec<Pile>> {
        let mut piles = vec![Vec::new(); 1 << self.layout.pile_bits];
        for worker in &mut self.workers {
            let own = worker.store.take(step).piles;
            for (piles, pile) in piles.iter_mut().zip(own) {
                piles.extend((pile.words() > 0).then_some(pile));
            }
        }
        piles.retain(|piles| !piles.is_empty());
        piles
    }

    /// Moves all that waits to files.
    pub fn file_away(&mut self) -> Result<(), Stop> {
        let mut stores = self.workers.iter_mut().map(|worker| &mut worker.store);
        (stores.try_for_each(|store| store.shrink_to(0))).map_err(|_| Stop::MemoryLimit)
    }

    pub fn filed_bytes(&self) -> u64 {
        self.workers.iter().map(|it| it.store.filed_bytes()).sum()
    }

    /// Takes the value of a finished pass. It has no digits if there is no solution.
    pub fn take_value(&mut self) -> Result<Vec<u64>, Stop> {
        let end = self.program.steps.len();
        self.make_room(self.arrivals(end))?;
        let piles = self.take(end).pop().unwrap_or_default();
        let merger = &mut self.workers[0].merger;
        (merger.merge(piles, self.layout, self.beam.is_some())).map_err(|_| Stop::MemoryLimit)?;
        Ok(merger
            .records()
            .get(self.layout.words..)
            .unwrap_or_default()
            .to_vec())
    }

    /// What an array would take for the whole count, if that is clearly less than the rest of this.
    pub fn better_dense(&self) -> Option<f64> {
        // An early forecast says little, and a short count is not worth a second start.
        let is_early = self.ticks < (self.many_records << 12) || self.beam.is_some();
        let ticks = (!is_early)
            .then(|| *self.dense_ticks.get_or_init(|| dense::ticks(&self.program)))??;
        (self.ticks as f64 > ticks / 64.0 && 1.25 * ticks < self.forecast.ticks_left)
            .then_some(ticks)
    }

    /// Does all the steps that are left of a count.
    pub fn count(mut self, deadline: u64, runner: &Runner) -> Result<Count, Stop> {
        let mut has_room = true;
        while let Some(step) = self.next_step() {
            if has_room && self.better_dense().is_some() {
                match dense::count(&self.program, self.memory / 2, &mut self.team, runner)? {
                    Some(count) => return Ok(count),
                    None => has_room = false,
                }
            }
            self.step(step, false, deadline, runner)?;
        }
        Ok(Count::from_digits(&self.take_value()?))
    }
}
