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

pub use crate::question::{Extent, LongRun, Output, Report, Run, Status};
use diagnostics::inform;
pub use entry::{main, program};
use terminal::Terminal;
