//! What the searches of branch and bound have in common.

use crate::search::Runner;

/// A depth-first search that can pause, and can give a branch away.
pub trait Tree: Send + Sized {
    /// Works on the bound of the root, in the hope of passing `most`, and gives it.
    fn bound_root(&mut self, most: u64, runner: &Runner) -> u64;

    /// A new search from this root. `spent` is the work that those before took.
    fn pass(&self, spent: u64) -> Self;

    /// Searches until it finds a solution that costs at most `most`, its work reaches `until`,
    /// or nothing is left. It never gives the same solution twice.
    fn next(&mut self, most: u64, until: u64, runner: &Runner) -> Option<Vec<u32>>;

    fn is_exhausted(&self) -> bool;

    /// The work since this was last asked.
    fn take_work(&mut self) -> u64;

    /// The size of the branch that [`split`](Self::split) would give away, if one can be spared.
    fn spare(&self) -> Option<usize>;

    /// Gives away the branch nearest the root.
    fn split(&mut self) -> Self;
}
