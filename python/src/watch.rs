//! Searching without the GIL, while still minding Ctrl-C, the time limit and the progress callback.

use std::{
    cell::Cell,
    num::NonZeroU16,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use puzzle_core::{
    Error, ErrorKind,
    question::{LongRun, Run},
    search::{Observer, Runner, Stop},
};
use pyo3::prelude::*;

use crate::values::raised;

/// How often a search takes the GIL back, to hear of signals and to show progress.
const INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// Python runs signal handlers and expects callbacks only on the thread that called.
    static IS_CALLER: Cell<bool> = const { Cell::new(false) };
}

/// `time_limit`, `threads` and `progress`.
#[derive(FromPyObject)]
pub struct Settings(Option<f64>, Option<i64>, Option<Py<PyAny>>);

#[derive(Clone)]
pub struct Watch(Arc<Shared>);

struct Shared {
    time_limit: Option<Duration>,
    threads: Option<NonZeroU16>,
    progress: Option<Py<PyAny>>,
    state: Mutex<State>,
}

struct State {
    started: Instant,
    looked: Instant,
    done: f64,
    note: String,
    /// What a signal handler or the callback raised.
    exception: Option<PyErr>,
}

impl State {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            started: now,
            looked: now,
            done: 0.0,
            note: String::new(),
            exception: None,
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn new(Settings(seconds, threads, progress): Settings) -> PyResult<Self> {
        let refusal = |message| raised(Error::new(message));
        let time_limit = seconds.filter(|&it| it != f64::INFINITY);
        let time_limit = time_limit.map(Duration::try_from_secs_f64).transpose();
        let threads = threads.map(|it| u16::try_from(it).and_then(NonZeroU16::try_from));
        Ok(Self(Arc::new(Shared {
            time_limit: time_limit.map_err(|_| refusal("time_limit is a number of seconds"))?,
            threads: (threads.transpose()).map_err(|_| refusal("threads is a number from 1"))?,
            progress,
            state: Mutex::new(State::new()),
        })))
    }

    pub fn runner(&self) -> Runner {
        let run = Run {
            threads: self.0.threads,
            time_limit: None,
        };
        LongRun::from(run).apply(Runner::new().with_observer(self.clone()))
    }

    /// Counts the time limit from now.
    pub fn restart(&self) {
        *lock(&self.0.state) = State::new();
    }

    /// Runs `search`, which must use this watch's runner, without the GIL.
    pub fn search<T: Send>(&self, py: Python, search: impl FnOnce() -> T + Send) -> PyResult<T> {
        let found = py.detach(|| {
            let was_caller = IS_CALLER.replace(true);
            let found = panic::catch_unwind(AssertUnwindSafe(search));
            IS_CALLER.set(was_caller);
            found
        });
        if let Some(exception) = lock(&self.0.state).exception.take() {
            return Err(exception);
        }
        let fault = || Error::new("the search failed: the package is at fault");
        found.map_err(|_| raised(fault().with_kind(ErrorKind::Internal)))
    }

    fn look(&self, py: Python, done: f64, note: String) -> PyResult<()> {
        py.check_signals()?;
        if let Some(callback) = &self.0.progress {
            let reports = py.import("puzzle_toolkit.reports")?;
            callback.call1(py, (reports.call_method1("Progress", (done, note))?,))?;
        }
        Ok(())
    }
}

/// Answers one question on a runner with these settings.
pub fn search<T: Send>(
    py: Python,
    settings: Settings,
    search: impl FnOnce(&Runner) -> T + Send,
) -> PyResult<T> {
    let watch = Watch::new(settings)?;
    let runner = watch.runner();
    watch.search(py, || search(&runner))
}

impl Observer for Watch {
    fn stop(&self) -> Option<Stop> {
        // The caller polls even while it waits, so the other threads need no lock and no clock.
        if !IS_CALLER.get() {
            return None;
        }
        let (now, state) = (Instant::now(), lock(&self.0.state));
        if (self.0.time_limit).is_some_and(|limit| now - state.started >= limit) {
            return Some(Stop::TimeLimit);
        } else if now - state.looked < INTERVAL {
            return None;
        }
        let (done, note) = (state.done, state.note.clone());
        drop(state);
        let exception = Python::attach(|py| self.look(py, done, note)).err();
        let mut state = lock(&self.0.state);
        (state.looked, state.exception) = (Instant::now(), exception);
        state.exception.is_some().then_some(Stop::Interrupted)
    }

    fn progress(&self, done: f64) {
        lock(&self.0.state).done = done;
    }

    fn note(&self, note: &str) {
        note.clone_into(&mut lock(&self.0.state).note);
    }
}
