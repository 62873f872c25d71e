//! The `hitting-set` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<puzzle_core::question::sets::Request>()
}
