//! The requests of the `latin-box` command, which Python and the browser send too.

mod analyze;
mod check;
mod count;
mod export;
mod hint;
mod methods;
#[cfg(feature = "play")]
mod play;
mod random;
mod replay;
mod sample;
mod solve;
mod start;

use puzzle_core::question::{At, cover};

pub use analyze::Analyze;
pub use check::Check;
pub use count::{Count, MergeCounts};
pub use export::Export;
pub use hint::Hint;
pub use methods::Methods;
#[cfg(feature = "play")]
pub use play::Play;
pub use random::Random;
pub use replay::Replay;
pub use sample::Sample;
pub use solve::Solve;
pub use start::Start;

puzzle_core::questions! {
    /// Lay coloured, numbered blocks so that every row and column has each colour and number once
    #[command(version)]
    pub enum Request {
        Solve(Solve),
        Count(Count),
        Merge(MergeCounts),
        Check(Check),
        Hint(Hint),
        Replay(Replay),
        /// Tell whether a board has no way to finish, one, or many
        #[command(after_help = "Example:\n  latin-box unique box.txt --board started.txt")]
        Unique(cover::Unique<At<Start>>),
        /// Find blocks that leave just one way to finish, with none to spare
        #[command(after_help = "Example:\n  latin-box clues --seed 1")]
        Clues(cover::Clues<At<Start>>),
        /// Print puzzles with one solution each, with the blocks to lay and a key
        #[command(after_help = "Example:\n  latin-box print -n 8 --seed 1 -o worksheet.pdf")]
        Print(puzzle_core::question::print::Print<Start>) if "print",
        Sample(Sample),
        Analyze(Analyze),
        Methods(Methods),
        Random(Random),
        Play(Play) if "play",
        Export(Export),
    }
}
