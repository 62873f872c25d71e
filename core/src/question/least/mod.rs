//! The questions about a least hitting set, written once for every puzzle.
//!
//! [`Sets`] supplies the nouns, and the fields that [`Pose`] them make each question here a request.
//! Any [`HittingSet`] puzzle is one, through [`At`]. A puzzle with flags, fields or wording of its
//! own flattens [`Search`] into its request and [`Least`] into its report, as [`sets`](super::sets)
//! does.

mod check;
mod count;
mod elements;
mod encoded;
mod export;
mod flags;
mod nouns;
mod report;
mod solve;

use super::{At, Load};
use crate::puzzle::HittingSet;
pub use check::{Check, Checked};
pub use count::{Count, MergeCounts, count};
pub use elements::{Elements, Name};
pub use encoded::Encoded;
pub use export::Export;
pub use flags::Flags;
pub use nouns::{Pose, Sets};
pub use report::Least;
pub use solve::{Search, Solve};

/// A [`Load`] of a [`HittingSet`] puzzle.
pub trait LoadSets: Load<Puzzle: HittingSet> {}

impl<L: Load<Puzzle: HittingSet>> LoadSets for L {}

crate::questions! {
    /// Every question about a hitting-set puzzle
    #[command(about = None, long_about = None)]
    #[non_exhaustive]
    pub enum HittingSetQuestion<L: LoadSets> {
        Solve(Solve<At<L>>),
        Count(Count<At<L>>),
        Merge(MergeCounts),
        Export(Export<At<L>>),
        Print(super::print::PrintLeast<L>) if "print",
    }
}
