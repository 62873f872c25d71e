//! The fewest cells that exclude every piece, against trying every set of cells.

use itertools::Itertools;
use polycube::{check, text};
use proptest::prelude::*;
use serde_json::json;

use crate::counting::random_puzzle;
use crate::{ask, config, puzzle};

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_size_is_the_least_that_the_checker_accepts(seed: u64) {
        let puzzle = random_puzzle(seed);
        prop_assume!(puzzle.target().len() <= 9);
        let mut sets = puzzle.target().cells().iter().copied().powerset();
        let least = sets.find(|cells| check::exclusion(&puzzle, cells).is_ok()).unwrap();
        let found = ask(json!({"exclude": {"puzzle": text::write(&puzzle), "threads": 1}})).unwrap();
        prop_assert_eq!((&found["size"], &found["optimal"]), (&json!(least.len()), &json!(true)));
        prop_assert_eq!(found["cells"].as_array().unwrap().len(), least.len());
    }
}

#[test]
fn a_piece_fits_round_the_seam_of_a_cylinder() {
    let fits = |wrap: &str| {
        let puzzle = puzzle(&format!("target 3x1 {wrap}\npiece 2x1"));
        check::exclusion(&puzzle, &[[1, 0, 0].into()]).is_err()
    };
    assert!(!fits("") && fits("wrap x"));
}
