//! The `puzzle-name` binary.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<puzzle_name::questions::Request>()
}
