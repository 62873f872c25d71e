//! A search that works ahead of its reader, so that an iterator can have threads behind it.

use std::{
    ops::ControlFlow,
    panic,
    sync::mpsc::{self, Receiver},
    thread::JoinHandle,
};

use super::{Emit, Runner, Stop, crew::thread_builder};

/// Results that may wait for the reader. It bounds the memory.
const RESULTS_AHEAD: usize = 16;

/// The reader's end. Dropping it stops the search.
pub(crate) struct Ahead<T> {
    results: Receiver<T>,
    runner: Runner,
    thread: Option<JoinHandle<Option<Stop>>>,
}

impl Runner {
    /// Starts `search` on a thread of its own. It says how it ended, as [`Self::stream`] does.
    pub(crate) fn ahead<T: Send + 'static>(
        &self,
        search: impl FnOnce(Emit<'_, T>, &Runner) -> Option<Stop> + Send + 'static,
    ) -> Ahead<T> {
        let (sender, results) = mpsc::sync_channel(RESULTS_AHEAD);
        let (runner, mut emit) = (self.unrecorded(), move |found| match sender.send(found) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        });
        let own = runner.clone();
        let thread = thread_builder().spawn(move || search(&mut emit, &own));
        Ahead {
            results,
            runner,
            thread: Some(thread.expect("the system can start a thread")),
        }
    }
}

impl<T> Ahead<T> {
    /// The next result, or else how the search ended.
    pub(crate) fn receive(&mut self) -> Result<T, Option<Stop>> {
        self.runner.stopped().map_or(Ok(()), |it| Err(Some(it)))?;
        if let Some(found) = self.runner.receive(&self.results) {
            return Ok(found);
        }
        let ended = self.thread.take().map_or(Ok(None), JoinHandle::join);
        Err(ended.unwrap_or_else(|fault| panic::resume_unwind(fault)))
    }
}

impl<T> Drop for Ahead<T> {
    fn drop(&mut self) {
        self.runner.stop(Stop::Limit);
    }
}
