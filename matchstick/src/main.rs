//! The `matchstick` binary.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<matchstick::questions::Request>()
}
