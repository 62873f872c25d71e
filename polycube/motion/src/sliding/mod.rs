//! The fewest slides that split a part in two.
//!
//! Cells are looked at only to measure the gaps between two pieces, and those are remembered. The
//! search itself works on a small graph of which piece blocks which.

mod arrows;
mod contacts;
mod frame;
mod gaps;
mod piece_set;
mod positions;
mod scout;
mod search;
mod shapes;
mod team;

pub use piece_set::{PieceSet, Wide};
pub use positions::Positions;
pub use scout::{Scout, Slide};
pub use search::{Budget, Ended, Search, Splitter};
pub use shapes::{Body, Shapes};

pub use gaps::OPEN;

/// Runs `work` with AVX2 and the instructions on bits that came with it, if there are those.
#[inline(always)]
fn fast<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = puzzle_core::simd::level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
