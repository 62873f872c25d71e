//! The command line that every binary shares: the front end on a terminal, errors and exit status.
//!
//! A binary is its [questions](crate::question) and one call of [`program`].

pub mod questions;

mod diagnostics;
mod entry;
mod progress;
mod report;
mod signals;
mod terminal;
mod time_limit;

pub use crate::question::{Extent, Listing, LongRun, Merge, Report, Run, Seed, Status};
pub use diagnostics::{inform, warn};
pub use entry::{main, program};
pub use report::{List, Output, write_to};
use terminal::Terminal;
