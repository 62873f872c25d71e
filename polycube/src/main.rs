//! The `polycube` command.

fn main() -> std::process::ExitCode {
    puzzle_core::cli::program::<polycube::questions::Request>()
}
