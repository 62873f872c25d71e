//! The real binary, and properties of the library.

mod commands;
mod files;
mod formula;
mod leave;
mod properties;
#[path = "../../../core/tests/stored/replay.rs"]
mod stored;

use proptest::test_runner::{Config, RngSeed};

const BINARY: &str = env!("CARGO_BIN_EXE_matchstick");

/// The report of a request that is sent as JSON.
fn ask(question: &str, fields: serde_json::Value) -> serde_json::Value {
    let request = serde_json::json!({ question: fields }).to_string();
    let reply = puzzle_core::question::reply::<matchstick::questions::Request>(&request);
    serde_json::from_str(&reply.unwrap().json).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(82),
        failure_persistence: None,
        ..Config::default()
    }
}
