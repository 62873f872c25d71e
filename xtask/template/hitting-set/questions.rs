//! What can be asked, on the command line or in JSON. A question of your own is one more line.

use puzzle_core::question::{At, PuzzleFile, least, print::PrintLeast};

use crate::Board;

type File = PuzzleFile<Board>;

puzzle_core::questions! {
    /// puzzle description
    #[command(version)]
    pub enum Request {
        Solve(least::Solve<At<File>>),
        Count(least::Count<At<File>>),
        Merge(least::MergeCounts),
        Export(least::Export<At<File>>),
        Print(PrintLeast<File>),
    }
}
