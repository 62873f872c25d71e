//! The functions: their values, and the search's arithmetic against the checker's.

use cryptarithm::{Puzzle, Rules, Solver, functions};
use itertools::Itertools;
use proptest::{prelude::*, sample::select};

use crate::{as_written, brute_force, runner, seeded, solutions};

fn count(text: &str, rules: Rules) -> u64 {
    let counted = Solver::new(&as_written(text, rules))
        .unwrap()
        .count(&runner());
    counted.unwrap().value.count.to_u64().unwrap()
}

#[test]
fn values() {
    let truths = [
        "odd(-3) and even(0) and divides(3, 12) and coprime(4, 9, 25) and all_different(1, 2, 1/2)",
        "semiprime(4) and semiprime(753) and fibonacci(0) and is_fibonacci(2584) and fibonacci(354224848179261915075)",
        "power(1) and perfect_power(2187) and is_power(-32, 5) and power(7^60) and palindrome(12321)",
        "gcd(12, -18, 27) = 3 and hcf(0, 0) = 0 and lcm(4, 6, 10) = 60 and lcm(0, 0) = 0",
        "dsum(2^1000) = 1366 and digit_product(234) = 24 and dprod(0) = 0 and ndigits(1000) = 4",
        "reverse(1230) = 321 and abs(1/3 - 1/2) = 1/6 and min(3, 1/2, 2) = 1/2 and max(-1, 1/-2) = -1/2",
        "7 // 2 = 3 and -7 // 2 = -4 and divf(7, -2) = -4 and divc(7, 2) = 4 and div(8, 2) = 4",
        "4^(1/2) = 2 and 8^(2/3) = 4 and (-8)^(1/3) = -2 and (4/9)^(-3/2) = 27/8 and (-8)^(2/6) = -2",
        "√16 = 4 and ∛27 = 3 and root(32, 5) = 2 and sqrt(18/8) = 3/2 and isqrt(24) = 4 and iroot(80, 4) = 2",
        "5! = 120 and 0! = 1 and factorial(25) = 15511210043330985984000000 and 3!^2 = 36 and 2^3! = 64",
        "tau(36) = 9 and prime_count(563) = 103 and tri(4) = 10 and sq(3) = 9 and cb(2) = 8",
        "3 in (1, 2, 3) and 4 not in {1, 2} and 1/2 in [2/4]",
    ];
    let falsehoods = [
        "odd(1/2) or even(1/2) or divides(0, 0) or coprime(2, 3, 4) or all_different(1, 2, 1)",
        "semiprime(1) or semiprime(7) or semiprime(8) or semiprime(-4) or fibonacci(4) or fibonacci(-1)",
        "power(12) or power(-8) or power(-4, 2) or power(4, 0) or palindrome(10)",
        "2^(1/2) >= 0 or (-4)^(1/2) >= 0 or sqrt(1/2) >= 0 or isqrt(-1) >= 0 or div(7, 2) >= 0",
        "dsum(-1) >= 0 or (-1)! >= 0 or (1/2)! >= 0 or 1 // 0 >= 0 or gcd(1/2, 1) >= 0 or 4 in (1, 2)",
    ];
    for (texts, holds) in [(&truths[..], true), (&falsehoods[..], false)] {
        for text in texts {
            assert_eq!(
                as_written(text, Rules::default()).check(&[]),
                Ok(holds),
                "{text}"
            );
            assert_eq!(count(text, Rules::default()), u64::from(holds), "{text}");
        }
    }
}

#[test]
fn counts() {
    let plain = Rules::default();
    for (text, rules, expected) in [
        ("4^(1/2) = A", plain, 1),
        ("ABCD^(1/2) = EF", plain, 7),
        ("√ABCD = EF", plain, 7),
        ("AB + ab = CDE", plain, 16),
        ("AB + ab = CDE", plain.with_case_sensitive(true), 284),
        ("A! + B! + C! = ABC", plain, 1),
        ("IN + NOT = 999; IN in (12, 13)", plain, 0),
        (
            "dsum(AB) = 20; reverse(AB) > AB",
            Rules::in_base(12).unwrap(),
            1,
        ),
        ("reverse(AB) = B", plain.with_leading_zeros(true), 9),
    ] {
        assert_eq!(count(text, rules), expected, "{text}");
    }
}

#[test]
fn limits_are_refused() {
    for (text, limit) in [
        ("(A + 9000)! % 7 = B", "`factorial`"),
        ("semiprime(10^20 + A)", "48 bits"),
        ("prime_count(10^7 + A) > B", "20 bits"),
    ] {
        let puzzle = Puzzle::parse(text).unwrap();
        let error = Solver::new(&puzzle)
            .and_then(|solver| solver.solutions(Some(1), &runner()))
            .unwrap_err();
        assert!(error.message().contains(limit), "{error}");
    }
}

/// Each entry of the table that the help lists under `heading`, and how many arguments to give it.
fn entries(heading: &str) -> Vec<(String, usize)> {
    let help = functions::help();
    let lines = help
        .lines()
        .skip_while(|line| !line.starts_with(heading))
        .skip(1);
    let entry = |line: &str| {
        let (name, arguments) = line.trim().split_once(')')?.0.split_once('(')?;
        Some((name.to_owned(), arguments.split(',').count()))
    };
    lines.map_while(entry).collect()
}

fn call(heading: &str, argument: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (select(entries(heading)), prop::collection::vec(argument, 3)).prop_map(
        |((name, count), arguments)| format!("{name}({})", arguments.iter().take(count).join(", ")),
    )
}

fn argument() -> impl Strategy<Value = String> {
    let plain = || {
        select(
            &[
                "A",
                "B",
                "AB",
                "CAB",
                "C - A",
                "B - AC",
                "A * C + 1",
                "A / B",
                "(A - C) / (B - 2)",
                "2",
                "3",
            ][..],
        )
        .prop_map(String::from)
    };
    prop_oneof![3 => plain(), 1 => call("Numbers", plain())]
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn the_search_agrees_with_the_checker(
        condition in prop_oneof![
            1 => call("Conditions", argument()),
            2 => (call("Numbers", argument()), select(&["=", "<", ">=", "!="][..]), argument()).prop_map(|(a, relation, b)| format!("{a} {relation} {b}")),
        ],
        base in 3..=6_u32,
        [zeros, denied] in any::<[bool; 2]>(),
    ) {
        let rules = Rules::in_base(base).unwrap().with_distinct(false).with_leading_zeros(zeros);
        let puzzle = as_written(&format!("{} ({condition})", if denied { "not" } else { "" }), rules);
        let found = Solver::new(&puzzle).and_then(|solver| solver.count(&runner()).map(|_| solver));
        match (brute_force(&puzzle), found) {
            (Ok(expected), Ok(solver)) => prop_assert!(puzzle.unknowns().is_empty() || solutions(&solver) == expected),
            // A value past a limit leaves nothing to compare.
            (Err(error), _) | (_, Err(error)) => prop_assert_eq!(error.kind(), puzzle_core::ErrorKind::Limit),
        }
    }
}
