//! The `exact-cover` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<puzzle_core::question::dlx::Request>()
}
