//! Checkpoints and shard results of every format, which every release must take.

#[path = "replay.rs"]
mod stored;

const BINARY: &str = env!("CARGO_BIN_EXE_exact-cover");
