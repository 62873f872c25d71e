//! The core's questions as the subcommands of any [`Puzzle`](crate::puzzle::Puzzle).
//!
//! A binary takes all of them with [`ExactCoverQuestion`] or [`HittingSetQuestion`], and may put
//! others beside them, each as an [`Ask`].

use super::{Status, Terminal};
pub use crate::question::{Load, PuzzleFile, cover::ExactCoverQuestion, least::HittingSetQuestion};
use crate::{
    Result,
    puzzle::{ExactCover, HittingSet},
    question::{Ask, At, Questions, cover, least},
};

/// `generate`, for a puzzle that implements [`Propose`](crate::puzzle::Propose).
pub type Generate<P> = Ask<cover::Generate<P>>;
/// `unique`.
pub type Unique<L> = Ask<cover::Unique<At<L>>>;
/// `clues`.
pub type Clues<L> = Ask<cover::Clues<At<L>>>;
/// `sample`.
pub type Sample<L> = Ask<cover::Sample<At<L>>>;
/// `count`, of least solutions.
pub type CountLeast<L> = Ask<least::Count<At<L>>>;
/// `export`, of a hitting-set problem.
pub type ExportSets<L> = Ask<least::Export<At<L>>>;
/// `merge`, of counts of least solutions.
pub type MergeLeast = Ask<least::MergeCounts>;

impl<L: Load<Puzzle: ExactCover>> ExactCoverQuestion<L> {
    /// Prints the answer.
    pub fn run(self) -> Result<Status> {
        self.put(&mut Terminal::new())
    }
}

impl<L: Load<Puzzle: HittingSet>> HittingSetQuestion<L> {
    /// Prints the answer.
    pub fn run(self) -> Result<Status> {
        self.put(&mut Terminal::new())
    }
}
