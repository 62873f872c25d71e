//! Every order of the letters against the checker.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;

use super::*;
use crate::{
    steps::State,
    walk::{Sink, Walk},
};
use cryptarithm_language::{Puzzle, Rules};

/// The planner may pick any order, so every order must be right.
#[test]
fn every_order_finds_the_checkers_solutions() {
    let (mut rng, runner) = (random::rng(1, 0), Runner::new());
    for text in [
        "AB * C = DE + A",
        "AB ^ 2 = CDE + 1",
        "A * (BC - DE) = 0",
        "ABC % D = E - 1",
        "A / B + C / D = E",
        "square(ABC + D) and triangular(E - A + 2)",
        "cube(A - BC) or AB = 2 * DE",
        "exactly(2, prime(AB), C > D, (A - C) ^ (B - D) < E)",
        "AAAAAAAAAAAAAAAAAAAAAAAAB * C = AAAAAAAAAAAAAAAAAAAAAAAAD * C + E",
        "AAAAAAAAAAAAAAAAAAAAAAAB * (C - E) > AAAAAAAAAAAAAAAAAAAAAAAD * (C - E) + E",
        "A ^ BCD0 = E ^ (BCD0 * 2)",
    ] {
        let source = puzzle_core::input::Source::new("test", text);
        let puzzle = Puzzle::read_as(
            vec![source],
            Rules::in_base(6).unwrap().with_as_written(true),
            true,
        )
        .unwrap();
        let all = itertools::Itertools::permutations(0..6_u8, 5);
        let expected: Vec<_> = all.filter(|digits| puzzle.check(digits).unwrap()).collect();
        assert!(!expected.is_empty(), "{text}");
        let model = Model::of(&puzzle).unwrap();
        let uses = uses(&model);
        let series = (0..model.constraints.len()).map(Move::Series);
        let mut moves: Vec<_> = (0..5).map(Move::Letter).chain(series).collect();
        for _ in 0..40 {
            moves.shuffle(&mut rng);
            let (steps, _) = Orders::new(&model, &uses)
                .following(moves.iter().copied())
                .finish();
            let mut found = Vec::new();
            let sink = Sink::Each(&mut |digits| {
                found.push(digits.to_vec());
                ControlFlow::Continue(())
            });
            let scratch = &mut Scratch::of(&model);
            let mut walk = Walk {
                model: &model,
                steps: &steps,
                tails: &[],
                shares: &[],
                scratch,
                sink,
                runner: &runner,
                budget: u64::MAX,
            };
            walk.descend(0, State::start(&model)).unwrap();
            found.sort();
            assert_eq!(found, expected, "{text} by {moves:?}");
        }
    }
}
