//! The vectors that one pass writes and reads.
//!
//! A pass does little but look them up, and checks of the bounds would be a third of it. So each
//! table has a place for any 16-bit index. The system supplies only the pages that are used.

use std::cell::RefCell;

use super::lanes::Lanes;

pub type Table = [Lanes; 1 << u16::BITS];

/// Places between the tables, so that their starts do not compete for one line of the cache.
const STAGGER: usize = 19;
/// Three tables and some slack. Up to 32 MiB, glibc may clear a block that it has used before,
/// which takes milliseconds; a larger one is always fresh from the system.
const BYTES: usize = if cfg!(target_env = "gnu") {
    33 << 20
} else {
    13 << 20
};

pub struct Slate<'a> {
    /// By bit: the nodes in which it is set.
    pub planes: &'a mut Table,
    /// By bit: the nodes that branch on that exact goal.
    pub picked: &'a mut Table,
    /// By option: the nodes in which it is live.
    pub live: &'a mut Table,
}

thread_local! {
    static WORDS: RefCell<Vec<u64>> = RefCell::new(vec![0; BYTES / 8]);
}

impl Slate<'_> {
    /// Lends the thread's tables, as the last pass left them.
    pub fn with<T>(work: impl FnOnce(Slate) -> T) -> T {
        WORDS.with_borrow_mut(|words| {
            let vectors: &mut [Lanes] = bytemuck::pod_align_to_mut(words).1;
            let mut parts = vectors.chunks_mut(size_of::<Table>() / size_of::<Lanes>() + STAGGER);
            let mut table =
                || (parts.next().and_then(|it| it.first_chunk_mut())).expect("there is room");
            work(Slate {
                planes: table(),
                picked: table(),
                live: table(),
            })
        })
    }
}
