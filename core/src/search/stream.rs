//! Parallel work whose results arrive in input order, in bounded memory.
//!
//! Each input gets a short channel of its own, and the channels queue up in input order. The
//! caller drains them one after another, so a thread that runs far ahead simply waits.

use std::{
    iter, mem,
    ops::ControlFlow,
    sync::{
        Mutex,
        mpsc::{self, Receiver, SyncSender},
    },
};

use super::{Runner, Stop, progress::Meter};

/// Inputs that a thread may be ahead of the caller: enough to ride out a slow one.
const INPUTS_AHEAD: usize = 32;
/// Results of one input that may wait for the caller. It bounds the memory.
const RESULTS_AHEAD: usize = 256;

/// Hands one result over. It breaks once no more are wanted.
pub type Emit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

enum Message<T> {
    Found(T),
    /// The input was worked to its end, not cut short.
    Finished,
}

impl Runner {
    /// Runs `work` on every input, and gives what it emits to `consume` in input order.
    ///
    /// `init` makes the state of one thread. `work` gets a one-thread runner to poll. `consume`
    /// runs on the calling thread, and sees an unbroken beginning of the full sequence, the same
    /// on any thread count. The result is `None` if it saw all of it, [`Stop::Limit`] if it
    /// broke, and otherwise the reason for the stop.
    ///
    /// A hand-over between threads costs up to a few microseconds, so give tiny results to
    /// [`stream_batched`](Self::stream_batched).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use puzzle_core::search::Runner;
    ///
    /// let mut squares = Vec::new();
    /// let stop = Runner::new().stream(
    ///     1..=4,
    ///     || (),
    ///     |(), n, emit, _runner| _ = emit(n * n),
    ///     |square| {
    ///         squares.push(square);
    ///         ControlFlow::Continue(())
    ///     },
    /// );
    /// assert_eq!((squares, stop), (vec![1, 4, 9, 16], None));
    /// ```
    pub fn stream<I, W, T: Send>(
        &self,
        inputs: impl Iterator<Item = I> + Send,
        init: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, I, Emit<'_, T>, &Runner) + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let known = inputs.size_hint().1;
        let threads = self.threads().min(known.unwrap_or(usize::MAX));
        let exact = known.filter(|&most| most == inputs.size_hint().0);
        let mut meter = Meter::new(self, exact.unwrap_or(0) as f64, 0.0);
        let inner = self.child().with_threads(1);
        let mut declined = false;
        let mut deliver = |found| {
            declined = declined || consume(found).is_break();
            if declined {
                inner.stop(Stop::Limit);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let whole = if threads <= 1 {
            let (mut inputs, mut worker) = (inputs, init());
            inputs.all(|input| {
                if !inner.should_stop() {
                    work(&mut worker, input, &mut deliver, &inner);
                    meter.advance(1.0);
                }
                !inner.should_stop()
            })
        } else {
            let (queue, queued) = mpsc::sync_channel(threads * INPUTS_AHEAD);
            let feed = Mutex::new(Feed {
                inputs,
                queue: Some(queue),
            });
            inner.with_crew(|crew| {
                for _ in 0..threads {
                    crew.spawn(|_| produce(&feed, &mut init(), &work, &inner));
                }
                drain(queued, &mut deliver, &mut meter, &inner)
            })
        };
        if declined {
            Some(Stop::Limit)
        } else {
            inner.stopped().filter(|_| !whole)
        }
    }

    /// Like [`stream`](Self::stream), but results pass between threads in batches: once there are
    /// `size` of them, and at the end of each input. `work` and `consume` see them one by one.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use puzzle_core::search::Runner;
    ///
    /// let mut all = Vec::new();
    /// Runner::new().with_threads(2).stream_batched(
    ///     4,
    ///     [0..10, 10..15].into_iter(),
    ///     || (),
    ///     |(), mut range, emit, _runner| _ = range.try_for_each(emit),
    ///     |n| {
    ///         all.push(n);
    ///         ControlFlow::Continue(())
    ///     },
    /// );
    /// assert!(all.into_iter().eq(0..15));
    /// ```
    pub fn stream_batched<I, W, T: Send>(
        &self,
        size: usize,
        inputs: impl Iterator<Item = I> + Send,
        init: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, I, Emit<'_, T>, &Runner) + Sync,
        mut consume: impl FnMut(T) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let work = |worker: &mut W, input, emit: Emit<'_, Vec<T>>, runner: &Runner| {
            let mut batch = Vec::new();
            let mut gather = |found| {
                batch.push(found);
                if batch.len() < size {
                    return ControlFlow::Continue(());
                }
                emit(mem::take(&mut batch))
            };
            work(worker, input, &mut gather, runner);
            if !batch.is_empty() {
                _ = emit(batch);
            }
        };
        self.stream(inputs, init, work, |batch| {
            batch.into_iter().try_for_each(&mut consume)
        })
    }
}

struct Feed<S, T> {
    inputs: S,
    /// Dropped when the inputs end, which tells the caller.
    queue: Option<SyncSender<Receiver<Message<T>>>>,
}

impl<S: Iterator, T> Feed<S, T> {
    fn next(&mut self) -> Option<(S::Item, SyncSender<Message<T>>)> {
        let queue = self.queue.take()?;
        let input = self.inputs.next()?;
        let (results, waiting) = mpsc::sync_channel(RESULTS_AHEAD);
        queue.send(waiting).ok()?;
        self.queue = Some(queue);
        Some((input, results))
    }
}

fn produce<S: Iterator, W, T>(
    feed: &Mutex<Feed<S, T>>,
    worker: &mut W,
    work: &impl Fn(&mut W, S::Item, Emit<'_, T>, &Runner),
    runner: &Runner,
) {
    let next = || feed.lock().ok()?.next();
    while let Some((input, results)) = next() {
        let mut emit = |found| match results.send(Message::Found(found)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        if !runner.should_stop() {
            work(worker, input, &mut emit, runner);
        }
        if runner.should_stop() || results.send(Message::Finished).is_err() {
            return;
        }
    }
}

/// Whether every input was finished and delivered. Returning drops the channels, which frees
/// the threads that wait on them.
fn drain<T>(
    queued: Receiver<Receiver<Message<T>>>,
    deliver: Emit<'_, T>,
    meter: &mut Meter,
    runner: &Runner,
) -> bool {
    iter::from_fn(|| runner.receive(&queued)).all(|results| {
        loop {
            match runner.receive(&results) {
                Some(Message::Found(found)) => {
                    if deliver(found).is_break() {
                        return false;
                    }
                }
                Some(Message::Finished) => {
                    meter.advance(1.0);
                    return true;
                }
                None => return false,
            }
        }
    })
}
