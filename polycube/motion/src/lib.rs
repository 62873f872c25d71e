//! Takes packings apart.
//!
//! [`disassembly`] moves placed pieces, and knows no puzzle. Under it lie the two searches, for
//! sliding and for turning. [`assemblies`] gives it the packings of a puzzle.

pub mod assemblies;
pub mod disassembly;
mod sliding;
mod turning;
