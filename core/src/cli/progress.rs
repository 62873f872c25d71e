//! The progress bar: on standard error, only on a terminal, and only once a run proves long.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, OnceLock, PoisonError},
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::search::{Observer, Runner};

const QUIET_START: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// There is one terminal, so there is one bar.
static BAR: OnceLock<ProgressBar> = OnceLock::new();

struct Terminal {
    bar: &'static ProgressBar,
    /// The first report of this step. The work before it may come from a checkpoint, and so says
    /// nothing of the pace.
    first: Mutex<Option<(f64, Instant)>>,
}

impl Terminal {
    fn show(&self, done: f64, left: Option<Duration>) {
        if self.bar.length().is_none() {
            self.bar.set_length(STEPS);
            (self.bar).set_style(style("{elapsed:>3} [{bar:30}] {percent}% {prefix} {msg}"));
        }
        if let Some(left) = left.filter(|&left| left < Duration::MAX) {
            (self.bar).set_prefix(format!("about {} left", HumanDuration(left)));
        }
        self.bar.set_position((done * STEPS as f64) as u64);
    }
}

impl Observer for Terminal {
    fn progress(&self, done: f64) {
        let mut first = self.first.lock().unwrap_or_else(PoisonError::into_inner);
        first.take_if(|first| first.0 > done);
        let (before, start) = *first.get_or_insert_with(|| (done, Instant::now()));
        let left = start.elapsed().as_secs_f64() * (1.0 - done) / (done - before);
        self.show(done, Duration::try_from_secs_f64(left).ok());
    }

    fn forecast(&self, time: Duration) {
        self.show(0.0, Some(time));
    }

    fn note(&self, note: &str) {
        self.bar.set_message(note.to_owned());
    }
}

/// Shows the progress of `runner`, if standard error is a terminal.
pub(super) fn watch(runner: Runner) -> Runner {
    if !io::stderr().is_terminal() {
        return runner;
    }
    let bar = BAR.get_or_init(|| {
        let bar = ProgressBar::hidden().with_style(style("{elapsed:>3} {spinner} {msg}"));
        let shown = bar.clone();
        thread::spawn(move || {
            thread::sleep(QUIET_START);
            if !shown.is_finished() {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                shown.enable_steady_tick(Duration::from_millis(200));
            }
        });
        bar
    });
    let first = Mutex::default();
    runner.with_observer(Terminal { bar, first })
}

/// Removes the bar for good, to make way for results.
pub(super) fn hide() {
    if let Some(bar) = BAR.get().filter(|bar| !bar.is_finished()) {
        bar.finish_and_clear();
    }
}

/// Lifts the bar while `print` runs.
pub(super) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template)
        .expect("the template is well formed")
        .progress_chars("=> ")
}
