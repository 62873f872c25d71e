//! The core's questions as the subcommands of any [`Puzzle`](crate::puzzle::Puzzle).
//!
//! A binary takes all of them with [`ExactCoverQuestion`] or [`HittingSetQuestion`], and may put
//! others beside them, each as an [`Ask`].

use super::{Status, Terminal};
pub use crate::question::{Load, PuzzleFile, cover::ExactCoverQuestion, least::HittingSetQuestion};
use crate::{
    Result,
    puzzle::ExactCover,
    question::{Ask, At, Questions, cover},
};

/// `generate`, for a puzzle that implements [`Propose`](crate::puzzle::Propose).
pub type Generate<P> = Ask<cover::Generate<P>>;
/// `unique`.
pub type Unique<L> = Ask<cover::Unique<At<L>>>;
/// `clues`.
pub type Clues<L> = Ask<cover::Clues<At<L>>>;
/// `sample`.
pub type Sample<L> = Ask<cover::Sample<At<L>>>;
pub use crate::question::least::{CountLeast, ExportSets, MergeLeast};

impl<L: Load<Puzzle: ExactCover>> ExactCoverQuestion<L> {
    /// Prints the answer.
    pub fn run(self) -> Result<Status> {
        self.put(&mut Terminal::new())
    }
}
