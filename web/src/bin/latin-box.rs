//! What the Latin board asks.

#![no_main]

use latin_box::questions::{Check, Hint, Replay, Solve};

puzzle_web::module! {
    Check(Check),
    Solve(Solve),
    Hint(Hint),
    Replay(Replay),
}
