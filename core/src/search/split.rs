//! Splitting a unit while it runs.
//!
//! In a lopsided tree one unit may hold much of the work. Once threads have run out of units, a
//! unit that is still running gives them parts of what it has left, and waits for their results.
//! So it still ends as a whole, and shards and checkpoints see no difference.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicIsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use super::{Runner, crew::Crew};

/// The least time between two splits of one part: about twenty thread starts.
const PAUSE: Duration = Duration::from_millis(1);
/// A split copies the search. A part spends this many times as long on searching.
const WORK_PER_COPY: u32 = 4;

/// Does a short stretch of a part, and says whether that was the last.
type Advance<'a, W, S> = &'a (dyn Fn(&mut W, &mut S) -> bool + Sync);
/// Takes some of what a part has left, as a part that has found nothing yet.
type Split<'a, W, S> = &'a (dyn Fn(&mut W, &mut S) -> Option<(W, S)> + Sync);

struct Parts<'a, W, S> {
    runner: &'a Runner,
    idle: &'a AtomicIsize,
    advance: Advance<'a, W, S>,
    split: Split<'a, W, S>,
    ended: Mutex<Vec<S>>,
}

impl Runner {
    /// Runs one unit of a [`tally`](Self::tally) to its end or to a stop, and gives the states of
    /// all its parts. How it is split depends on timing, so only their sum may be used.
    pub(crate) fn in_parts<W: Send, S: Send>(
        &self,
        worker: &mut W,
        state: S,
        advance: Advance<'_, W, S>,
        split: Split<'_, W, S>,
    ) -> Vec<S> {
        let none = AtomicIsize::new(0);
        let parts = Parts {
            runner: self,
            idle: self.idle_threads.as_deref().unwrap_or(&none),
            advance,
            split,
            ended: Mutex::default(),
        };
        // While this thread waits, another may run in its place.
        let waiting = self.with_crew(|crew| {
            let waiting = isize::from(parts.run(crew, worker, state));
            parts.idle.fetch_add(waiting, Relaxed);
            waiting
        });
        parts.idle.fetch_sub(waiting, Relaxed);
        parts.ended.into_inner().expect("no other thread panicked")
    }
}

impl<W: Send, S: Send> Parts<'_, W, S> {
    /// Runs one part, and says whether it gave any work away.
    fn run<'s>(&'s self, crew: &Crew<'s, '_>, worker: &mut W, mut state: S) -> bool {
        let (mut due, mut has_split) = (None, false);
        while !self.runner.should_stop() && !(self.advance)(worker, &mut state) {
            if self.idle.load(Relaxed) <= 0 {
                continue;
            }
            let now = Instant::now();
            let take_one = |idle: isize| (idle > 0).then_some(idle - 1);
            if now < *due.get_or_insert(now + PAUSE)
                || self.idle.fetch_update(Relaxed, Relaxed, take_one).is_err()
            {
                continue;
            }
            if let Some((mut worker, state)) = (self.split)(worker, &mut state) {
                has_split = true;
                crew.spawn(move |crew| {
                    self.run(crew, &mut worker, state);
                    self.idle.fetch_add(1, Relaxed);
                });
            } else {
                self.idle.fetch_add(1, Relaxed);
            }
            due = Some(Instant::now() + PAUSE.max(WORK_PER_COPY * now.elapsed()));
        }
        (self.ended.lock().expect("no other thread panicked")).push(state);
        has_split
    }
}

#[cfg(test)]
mod tests {
    use std::{ops::Range, thread};

    use super::*;

    #[test]
    fn idle_threads_take_parts_and_come_back() {
        let mut runner = Runner::new();
        runner.idle_threads = Some(AtomicIsize::new(3).into());
        let advance = |left: &mut Range<u64>, sum: &mut u64| {
            thread::sleep(PAUSE / 4);
            left.next().map(|number| *sum += number).is_none()
        };
        let split = |left: &mut Range<u64>, _: &mut u64| {
            let middle = left.start.midpoint(left.end);
            (left.start < middle).then(|| (middle..std::mem::replace(&mut left.end, middle), 0))
        };
        let sums = runner.in_parts(&mut (0..200), 0, &advance, &split);
        assert!(sums.len() > 3);
        assert_eq!(sums.iter().sum::<u64>(), 19_900);
        assert_eq!(runner.idle_threads.unwrap().load(Relaxed), 3);
    }
}
