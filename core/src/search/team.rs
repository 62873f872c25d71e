//! Threads for a search that goes in many short rounds, such as the steps of a frontier.
//!
//! Starting or waking a thread takes as long as a round may, and the system often leaves a new
//! thread on its parent's core. So the threads stay, and keep awake for a moment between rounds.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// How often a thread yields before it goes to sleep: for some hundred microseconds.
const YIELDS: usize = 1000;

/// It starts threads when they are first needed, and they end with it.
///
/// ```
/// use puzzle_core::search::Team;
///
/// let mut sums = [0, 0];
/// let add = |sum: &mut u32, term| Ok::<_, ()>(*sum += term);
/// Team::default().share(&mut sums, (1..=10).collect(), &add).unwrap();
/// assert_eq!(sums[0] + sums[1], 55);
/// ```
#[derive(Clone, Default)]
pub struct Team {
    pool: Option<Arc<ThreadPool>>,
    rounds: Arc<AtomicUsize>,
}

impl Team {
    /// Gives each of `inputs` to `work` with one of `workers`, each of which has a thread. The
    /// calling thread is one of those. It ends at the first failure.
    ///
    /// # Panics
    ///
    /// If there is no worker.
    pub fn share<W: Send, I: Send, E: Send>(
        &mut self,
        workers: &mut [W],
        inputs: Vec<I>,
        work: &(dyn Fn(&mut W, I) -> Result<(), E> + Sync),
    ) -> Result<(), E> {
        if let [only] = workers {
            return inputs.into_iter().try_for_each(|input| work(only, input));
        }
        let threads = workers.len();
        let queue = Mutex::new((workers.iter_mut(), inputs, Ok(())));
        let lock = || queue.lock().expect("no other thread panicked");
        self.together(threads, &|| {
            let worker = lock().0.next().expect("there is a worker for each thread");
            let next = || lock().1.pop();
            while let Some(input) = next() {
                if let Err(failure) = work(worker, input) {
                    let mut queue = lock();
                    (queue.1, queue.2) = (Vec::new(), Err(failure));
                }
            }
        });
        queue.into_inner().expect("no other thread panicked").2
    }

    fn together(&mut self, threads: usize, work: &(dyn Fn() + Sync)) {
        if cfg!(target_family = "wasm") {
            return work();
        }
        let helpers = threads.checked_sub(1).expect("there is a worker");
        self.pool.take_if(|it| it.current_num_threads() < helpers);
        let pool = self.pool.get_or_insert_with(|| {
            let builder = ThreadPoolBuilder::new().num_threads(helpers.next_power_of_two());
            Arc::new(builder.build().expect("the system can start a thread"))
        });
        let (round, at_work) = (
            self.rounds.fetch_add(1, Relaxed) + 1,
            AtomicUsize::new(helpers),
        );
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    work();
                    let rounds = Arc::clone(&self.rounds);
                    pool.spawn(move || stay_awake(|| rounds.load(Relaxed) == round));
                    at_work.fetch_sub(1, Relaxed);
                });
            }
            work();
            stay_awake(|| at_work.load(Relaxed) > 0);
        });
    }
}

fn stay_awake(is_waiting: impl Fn() -> bool) {
    (0..YIELDS)
        .take_while(|_| is_waiting())
        .for_each(|_| thread::yield_now());
}
