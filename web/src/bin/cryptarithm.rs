//! What the solve page asks about cryptarithms.

#![no_main]

use cryptarithm::questions::{Count, Explain, Solve};

puzzle_web::module! {
    Solve(Solve),
    Count(Count),
    Explain(Explain),
}
