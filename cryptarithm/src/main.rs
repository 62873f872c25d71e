//! The `cryptarithm` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<cryptarithm::questions::Request>()
}
