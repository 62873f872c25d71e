//! Exact cover through its public interface and its real binary. The engines are compared with
//! brute force beside their source, where every SIMD level can be reached.

mod commands;
mod dlx;
mod large;
mod long_runs;
mod stored;

use std::process::Command;

use itertools::{Itertools, iproduct};
use puzzle_core::{Count, exact_cover::Problem, input::Source};

fn exact_cover(arguments: &str) -> Command {
    let mut command = Command::new(insta_cmd::get_cargo_bin("exact-cover"));
    command.args(arguments.split_whitespace());
    command
}

fn count(text: &str) -> Count {
    Problem::from_dlx(&Source::new("test", text))
        .unwrap()
        .solver()
        .count()
        .value
        .solutions
}

/// The DLX text of dominoes on a board.
fn dominoes(rows: usize, columns: usize) -> String {
    let cells = || iproduct!(0..rows, 0..columns);
    let items = cells()
        .map(|(row, column)| format!("{row},{column}"))
        .join(" ");
    let options = iproduct!(cells(), [(0, 1), (1, 0)])
        .map(|((row, column), (down, right))| (row, column, row + down, column + right))
        .filter(|&(_, _, row, column)| row < rows && column < columns)
        .map(|(a, b, c, d)| format!("{a},{b} {c},{d}"));
    std::iter::once(items).chain(options).join("\n")
}
