//! Requests to stop: Ctrl-C, the SIGTERM of `timeout` and Slurm, and the SIGHUP of a closed terminal.

use std::{
    process,
    sync::OnceLock,
    time::{Duration, Instant},
};

use super::{Status, progress};
use crate::search::Runner;

/// `timeout`, and a terminal that closes, send their one signal twice in a row.
const ECHO: Duration = Duration::from_millis(250);

/// The runner that a request stops.
pub(super) fn interruptible() -> &'static Runner {
    static ROOT: OnceLock<Runner> = OnceLock::new();
    ROOT.get_or_init(|| {
        let root = Runner::new();
        let runner = root.clone();
        on_request(move || runner.interrupt());
        root
    })
}

/// Calls `stop` at the first request. A second one ends the program at once.
fn on_request(stop: impl Fn() + Send + 'static) {
    let mut first = None;
    let handler = move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            progress::hide();
            process::exit(Status::Stopped as i32);
        }
        stop();
    };
    let is_under_nohup = ignore_hangups();
    // If this fails, the signals keep their usual meanings.
    drop(ctrlc::set_handler(handler));
    if is_under_nohup {
        ignore_hangups();
    }
}

/// Ignores SIGHUP from now on, and tells whether it was ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn ignore_hangups() -> bool {
    // SAFETY: this installs no handler, so no code can come to run inside a signal.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
