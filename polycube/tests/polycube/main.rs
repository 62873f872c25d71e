//! Tests of the library against plain references, and snapshots of the real binary.

mod burr_tools;
mod cards;
mod commands;
mod counting;
mod design;
mod exclusion;
mod export;
mod grids;
mod inventing;
mod positions;
mod reference;
mod requests;
mod rules;
mod sequences;
mod simplifying;
mod sliding;
mod sliding_commands;
mod sliding_reference;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;
mod text_format;
mod turning;

use std::process::Command;

use ::polycube::questions::Request;
use ::polycube::{Puzzle, Setup, Shape, Solver, text};
use proptest::test_runner::{Config, RngSeed};
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::input::Source;
use puzzle_core::question;

const BINARY: &str = env!("CARGO_BIN_EXE_polycube");

/// The binary with these arguments, which are split at spaces.
fn polycube(args: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace());
    command
}

/// What a command prints with `--json`.
fn json(command: &mut Command) -> serde_json::Value {
    let output = command.arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn puzzle(text: &str) -> Puzzle {
    text::parse(&Source::new("test", text)).unwrap()
}

fn raw_solver(puzzle: &Puzzle) -> Solver {
    let setup = Setup {
        raw: true,
        ..Setup::default()
    };
    Solver::with(puzzle, setup).unwrap()
}

/// Asks a question of the library, in JSON.
fn ask(request: serde_json::Value) -> puzzle_core::Result<serde_json::Value> {
    let reply = question::reply::<Request>(&request.to_string())?;
    Ok(serde_json::from_str(&reply.json).unwrap())
}

fn cubes(cells: impl IntoIterator<Item = Cell>) -> Shape {
    Shape::plain(Grid::Cubes, cells)
}

/// Seeded. `PROPTEST_CASES` asks for more.
fn config(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES")
        .ok()
        .and_then(|cases| cases.parse().ok());
    Config {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(335),
        failure_persistence: None,
        ..Config::default()
    }
}
