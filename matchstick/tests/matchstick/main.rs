//! The real binary, and properties of the library.

mod commands;
mod files;
mod formula;
mod properties;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;

use proptest::test_runner::{Config, RngSeed};

const BINARY: &str = env!("CARGO_BIN_EXE_matchstick");

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(82),
        failure_persistence: None,
        ..Config::default()
    }
}
