//! The threads of a search. One that waits for the others goes on polling its runner, since a front
//! end may hear of Ctrl-C only on the thread that called it.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    thread::{self, Scope},
    time::Duration,
};

use super::Runner;

/// As much stack as a main thread has, so that a search behaves alike on any thread count.
const STACK_BYTES: usize = 8 << 20;
const POLL: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(super) struct Crew<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    /// Nothing is sent: the channel closes when the last thread ends.
    _at_work: Sender<()>,
}

impl<'scope> Crew<'scope, '_> {
    /// Starts a searching thread, which may start others.
    pub fn spawn(&self, work: impl FnOnce(&Self) + Send + 'scope) {
        let crew = self.clone();
        let started = thread_builder().spawn_scoped(self.scope, move || work(&crew));
        started.expect("the system can start a thread");
    }
}

pub(super) fn thread_builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

impl Runner {
    /// Does `work`, and waits for the threads that it started.
    pub(super) fn with_crew<'env, T>(
        &self,
        work: impl for<'scope> FnOnce(&Crew<'scope, 'env>) -> T,
    ) -> T {
        let (_at_work, ended) = mpsc::channel();
        thread::scope(|scope| {
            let result = work(&Crew { scope, _at_work });
            self.receive(&ended);
            result
        })
    }

    /// The next message, unless the channel has closed. Only a wait reads the clock.
    pub(super) fn receive<T>(&self, channel: &Receiver<T>) -> Option<T> {
        match channel.try_recv() {
            Err(TryRecvError::Empty) => {}
            message => return message.ok(),
        }
        loop {
            match channel.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => _ = self.stopped(),
                message => return message.ok(),
            }
        }
    }
}
