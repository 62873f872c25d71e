//! Shard results, whose record is that of checkpoints too, and the cut that a record holds.

#![no_main]

use puzzle_core::{Count, exact_cover::Counts, input::Source, search};

// A record's checksum would keep the fuzzer from ever reaching this parser.
#[allow(dead_code)]
#[path = "../../../core/src/exact_cover/stored/cut.rs"]
mod cut;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<search::Shard>(), text.parse::<Count>());
    _ = serde_json::from_value::<cut::Cut>(text.into());
    let source = Source::new("fuzz", text);
    _ = search::shard_kind(&source);
    _ = search::merge::<Counts>(&[source]);
});
