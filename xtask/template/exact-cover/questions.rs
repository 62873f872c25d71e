//! What can be asked, on the command line or in JSON. A question of your own is one more line.

use puzzle_core::question::{At, PuzzleFile, cover, print::Print};

use crate::Board;

type File = PuzzleFile<Board>;

puzzle_core::questions! {
    /// puzzle description
    #[command(version)]
    pub enum Request {
        Solve(cover::Solve<cover::Distinct<File>>),
        Count(cover::Count<At<File>>),
        Unique(cover::Unique<At<File>>),
        Sample(cover::Sample<At<File>>),
        Clues(cover::Clues<At<File>>),
        Merge(cover::MergeCounts<cover::Encoded<Board>>),
        Export(cover::Export<File>),
        Print(Print<File>),
    }
}
