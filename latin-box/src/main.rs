//! The `latin-box` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<latin_box::questions::Request>()
}
