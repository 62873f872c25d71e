//! The core's questions as the subcommands of any [`Puzzle`](crate::puzzle::Puzzle).
//!
//! A binary takes all of them with [`ExactCoverQuestion`] or [`HittingSetQuestion`], and may put
//! others beside them, each as an [`Ask`].

use super::{Status, Terminal};
pub use crate::question::{Load, PuzzleFile, cover::ExactCoverQuestion, least::HittingSetQuestion};
use crate::{
    Result,
    puzzle::{ExactCover, HittingSet},
    question::{Ask, Questions, cover},
};

/// `generate`, for a puzzle that implements [`Propose`](crate::puzzle::Propose).
pub type Generate<P> = Ask<cover::Generate<P>>;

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
