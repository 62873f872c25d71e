//! The library against plain references, and snapshots of the real binary.

mod books;
mod canonical;
mod generating;
mod grid_commands;
mod hints;
mod notations;
mod orders;
mod puzzle_commands;
mod questions;
mod rating;
mod reading;
mod rows;
mod rules;
mod samplers;
mod samples;
mod setting;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;
mod variants;

use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-gen");

/// The real binary, with arguments separated by spaces.
fn sudoku_gen(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command
}

/// The standard output and exit status of a command, whose last argument is a file of these bytes.
fn run_on(arguments: &str, bytes: impl AsRef<[u8]>) -> (String, Option<i32>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my puzzles.txt");
    std::fs::write(&path, bytes).unwrap();
    let output = sudoku_gen(arguments).arg(path).output().unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        output.status.code(),
    )
}
