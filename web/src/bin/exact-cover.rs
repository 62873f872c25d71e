//! What the solve page asks about exact cover problems.

#![no_main]

use puzzle_core::question::cover::{Count, Solve};
use puzzle_core::question::dlx::ProblemFile;

puzzle_web::module! {
    Solve(Solve<ProblemFile>),
    Count(Count<ProblemFile>),
}
