//! Solutions one at a time, with their payloads.

use std::sync::Arc;

use super::{Solution, Solver, listing::Listing};
use crate::search::Stop;

/// The iterator of [`Solver::solutions`]. It owns what it needs, and holds a bounded number of
/// solutions. On a runner with several threads, a long search works ahead until it is dropped.
///
/// ```
/// # use puzzle_core::{exact_cover::Problem, input::Source, search::Stop};
/// let source = Source::new("pairs", "a b\na\nb\na b");
/// let mut solutions = Problem::from_dlx(&source)?.solver().solutions();
/// assert_eq!(solutions.next().unwrap().indices(), [0, 1]);
/// assert_eq!(solutions.stop(), Some(Stop::Limit));
/// assert_eq!(solutions.by_ref().count(), 1);
/// assert_eq!(solutions.stop(), None);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct Solutions<O> {
    listing: Listing,
    payloads: Arc<Vec<O>>,
}

impl<O> Solutions<O> {
    pub(super) fn new(Solver { setup, payloads }: Solver<O>) -> Self {
        let listing = Listing::new(setup);
        Self { listing, payloads }
    }

    /// Why the solutions so far may not be all: `None` once the search has gone to its end, and
    /// [`Stop::Limit`] if it only waits to be asked for more.
    pub fn stop(&self) -> Option<Stop> {
        self.listing.stop()
    }

    /// The nodes that a search [`within`](Solver::within) a limit has visited so far.
    pub fn nodes(&self) -> u64 {
        self.listing.nodes()
    }
}

impl<O> Iterator for Solutions<O> {
    type Item = Solution<O>;

    fn next(&mut self) -> Option<Solution<O>> {
        self.listing.next().map(|found| Solution {
            payloads: Arc::clone(&self.payloads),
            found,
        })
    }
}
