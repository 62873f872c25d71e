//! What the solve page asks about matchsticks.

#![no_main]

use matchstick::questions::{Leave, Solve};

puzzle_web::module! {
    Leave(Leave),
    Solve(Solve),
}
