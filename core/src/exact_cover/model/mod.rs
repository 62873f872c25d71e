//! A problem as its user states it, and as the numbered matrix that the engines read.

mod builder;
mod check;
mod dlx_reader;
mod dlx_writer;
mod matrix;
mod miniexact;
mod problem;
mod read;

pub use builder::Builder;
pub(super) use matrix::{Bounds, Entry, Matrix, NO_COLOR};
pub use problem::Problem;
pub use read::Format;
