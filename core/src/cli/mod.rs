//! The command line that every binary shares: flags, reports, errors and exit status.
//!
//! ```no_run
//! use std::{fmt, process::ExitCode};
//! use puzzle_core::cli::{self, Extent, Output, Report, Run, Status};
//!
//! /// Counts sheep
//! #[derive(clap::Parser)]
//! #[command(version)]
//! enum Command {
//!     /// Count the flock
//!     #[command(after_help = "Example: sheep count --time-limit 2")]
//!     Count {
//!         #[command(flatten)]
//!         run: Run,
//!         #[command(flatten)]
//!         output: Output,
//!     },
//! }
//!
//! #[derive(serde::Serialize)]
//! struct Flock {
//!     sheep: usize,
//! }
//!
//! impl Report for Flock {
//!     fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
//!         writeln!(f, "There are {} sheep.", extent.figure(self.sheep))
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     cli::main(|Command::Count { run, output }| {
//!         let runner = run.runner();
//!         let sheep = (0..1_000_000).take_while(|_| !runner.should_stop()).count();
//!         let ending = runner.stopped().into();
//!         output.print(&Flock { sheep }, &ending)?;
//!         Ok(Status::of(&ending, sheep > 0))
//!     })
//! }
//! ```

pub mod questions;

mod diagnostics;
mod entry;
mod extent;
mod file_names;
mod flags;
mod progress;
mod report;
mod signals;
mod time_limit;

pub use diagnostics::{inform, warn};
pub use entry::{Status, main};
pub use extent::{Extent, Report};
pub use flags::{Listing, LongRun, Merge, Run, Seed};
pub use report::{List, Output, write_to};
