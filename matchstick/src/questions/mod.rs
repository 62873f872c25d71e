//! The requests of the `matchstick` command, which Python and the browser send too.

mod check;
mod count;
mod figure;
mod formula;
mod leave;
#[cfg(feature = "print")]
mod print;
mod puzzles;
mod removal;
mod size;
mod solve;
mod table;
mod terms;

use puzzle_core::question::{At, least};

pub use check::Check;
pub use count::Count;
pub use formula::Formula;
pub use leave::Leave;
#[cfg(feature = "print")]
pub use print::Print;
pub use puzzles::Puzzles;
pub use solve::Solve;
pub use table::Table;
pub use terms::Terms;

puzzle_core::questions! {
    /// Matchstick puzzles: leave so many shapes, or spoil them all with the fewest matches
    #[command(version)]
    pub enum Request {
        Leave(Leave),
        Puzzles(Puzzles),
        Print(Print) if "print",
        Solve(Solve),
        Count(Count),
        Check(Check),
        Table(Table),
        /// Write the puzzle as a hitting-set instance, for another solver
        #[command(after_help = "Example:\n  matchstick export --size 8 --format wcnf -o side8.wcnf")]
        Export(least::Export<At<Terms>>),
        /// Count the least removals, perhaps with some matches gone already or bound to stay
        #[command(after_help = "Example:\n  matchstick minima --size 5 --with B1-B2 --without A1-B1")]
        Minima(least::Count<At<Terms>>),
        /// Add up the shards of `minima`
        #[command(after_help = "Example:\n  matchstick merge part-*.json")]
        Merge(least::MergeCounts),
        Formula(Formula),
    }
}
