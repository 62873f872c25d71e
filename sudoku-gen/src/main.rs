//! The `sudoku-gen` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<sudoku_gen::questions::Request>()
}
