//! Takes packings apart.
//!
//! [`disassembly`] moves placed pieces, and knows no puzzle. [`assemblies`] gives it the packings
//! of one.

pub mod assemblies;
pub mod disassembly;
