//! Questions: each is a function from a request to a report, and is written once for every front
//! end.
//!
//! A request is a struct that derives `clap::Args` and serde, so its fields are both the flags of a
//! subcommand and the keys of a JSON object. [`questions!`](crate::questions) gathers a program's
//! requests. One driver, [`Ask`], runs a question, checks what it found, shows that to a
//! [`FrontEnd`], and gives the [`Status`].
//!
//! ```
//! use std::fmt;
//! use puzzle_core::question::{self, Asker, Extent, Question, Report};
//! use puzzle_core::{Result, search::Outcome};
//!
//! /// Count the flock
//! #[derive(clap::Args, serde::Serialize, serde::Deserialize)]
//! struct Count {
//!     /// How many fields there are
//!     #[arg(long)]
//!     fields: usize,
//! }
//!
//! #[derive(serde::Serialize)]
//! struct Flock {
//!     sheep: usize,
//! }
//!
//! impl Question for Count {
//!     type Report = Flock;
//!
//!     fn answer(self, asker: &mut Asker) -> Result<Outcome<Flock>> {
//!         let runner = asker.runner();
//!         let sheep = (0..7 * self.fields).take_while(|_| !runner.should_stop()).count();
//!         Ok(Outcome::new(Flock { sheep }, runner.stopped()))
//!     }
//! }
//!
//! impl Report for Flock {
//!     fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
//!         writeln!(f, "There are {} sheep.", extent.figure(self.sheep))
//!     }
//! }
//!
//! puzzle_core::questions! {
//!     /// Counts sheep
//!     enum Request {
//!         Count(Count),
//!     }
//! }
//!
//! // The whole of a binary would be `puzzle_core::cli::program::<Request>()`.
//! let reply = question::reply::<Request>(r#"{"count": {"fields": 3}}"#)?;
//! assert_eq!(reply.text, "There are 21 sheep.\n");
//! assert_eq!(reply.json, r#"{"sheep":21,"complete":true}"#);
//! # Ok::<(), puzzle_core::Error>(())
//! ```
//!
//! [`cover`] and [`least`] hold the questions that any puzzle gets. A puzzle extends one by
//! flattening its request or its report into a struct of its own.

pub mod cover;
pub mod dlx;
pub mod least;
#[cfg(feature = "print")]
pub mod print;
pub mod sets;

mod ask;
mod asker;
mod file_names;
mod flags;
mod front_end;
mod input;
mod json;
mod load;
mod position;
mod report;
mod shown;

pub use ask::{Ask, Effort, Question, Questions};
pub use asker::Asker;
pub use file_names::vet_arguments;
pub use flags::{Destination, Listing, LongRun, Merge, Output, Run, Seed};
#[cfg(feature = "cli")]
pub(crate) use front_end::Ended;
pub use front_end::{Contents, Form, FrontEnd, Out, Showable};
pub use input::Input;
pub use json::{Reply, read_request, reply};
pub use load::{Load, PuzzleFile};
pub use position::At;
pub use report::{Either, Entry, Extent, Report, Status};
pub use shown::Shown;
