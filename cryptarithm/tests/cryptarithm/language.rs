//! What the language means, and how it refuses.

use cryptarithm::{Puzzle, Solver};

use crate::{runner, solutions};

fn count(text: &str) -> puzzle_core::Result<u64> {
    let puzzle = Puzzle::parse(text)?;
    Ok(Solver::new(&puzzle)?
        .count(&runner())?
        .value
        .count
        .to_u64()
        .unwrap())
}

#[test]
fn arithmetic_is_exact() {
    let truths = [
        "1/3 + 1/6 = 1/2",
        "7/2 > 3",
        "2^3^2 = 512",
        "-2^2 = -4",
        "2^-2 = 1/4",
        "0^0 = 1",
        "(2/3)² = 4/9",
        "-7 % 3 = 2",
        "7 mod -3 = -2",
        "8 - 2 - 1 = 5",
        "8 / 2 / 2 = 2",
        "2**64 == 18446744073709551616",
        "2 × 3 · 4 ÷ 6 − 1 ≠ 2 ≤ 2 ≥ 1",
        "3 x 4 = 12",
        "square(0) and triangular(0) and cube(-8)",
        "square(8/2)",
        "not 1/0 = 1",
        "not 1/0 != 1",
        "not 0^-1 > 0",
        "1 = 2 and 1 = 2 or 1 = 1",
        "prime(2^127 - 1)",
        "exactly(0, 1 > 2)",
        "(-1)^(10^30 + 1) = -1",
        "(-2)^3 % 5 = 2",
        "2^3 % -5 = -2",
        "0^0 % 1 = 0",
        "(1/2)^-3 % 5 * 2 = 6",
        "(7/2) % 2 = 3/2",
        "(-1/3) % (1/2) = 1/6",
        "1 % (2/-3) = -1/3",
        "2^-1 % 3 = 1/2",
    ];
    let falsehoods = [
        "1/0 = 1/0",
        "1/0 != 1",
        "(1/2) % (0/2) >= 0",
        "2^(1/2) = 1",
        "square(1/4)",
        "square(-4)",
        "prime(1)",
        "prime(-3)",
        "5 % 0 = 0",
        "5^2 % 0 = 0",
        "1 < 3 < 2",
        "at_least(3, 1 = 1, 2 = 2)",
        "2^53 + 1 = 2^53",
    ];
    for (texts, holds) in [(&truths[..], true), (&falsehoods[..], false)] {
        for text in texts {
            assert_eq!(Puzzle::parse(text).unwrap().check(&[]), Ok(holds), "{text}");
            assert_eq!(count(text), Ok(holds.into()), "{text}");
        }
    }
}

#[test]
fn keywords_are_words_where_a_word_can_stand() {
    for (text, letters) in [
        ("THIS + AND = OR", "ADHINORST"),
        ("NOT + A = SQUARE", "AENOQRSTU"),
        ("NOT - A > 1", "ANOT"),
        ("not NOT = OR or AND = 1", "ADNORT"),
        ("A = NOT OR B = 1", "ABNOT"),
        ("A = 1\nOR + B = 20", "ABOR"),
        ("A = 1\nor B = 2", "AB"),
        ("X x X = MOD mod X", "DMOX"),
    ] {
        assert_eq!(
            Puzzle::parse(text).unwrap().unknowns().concat(),
            letters,
            "{text}"
        );
    }
}

#[test]
fn spellings_of_one_puzzle() {
    for text in [
        "send+More==money",
        "SEND +\r\n MORE\r\n= MONEY # Dudeney\r\n",
        "MONEY\n- MORE = SEND\n-M < 0;;",
        "ΣΕΝΔ + μορε = ΜΟΝΕΥ, ς > 0",
        "SÉND + MORE\u{301} = MONéY",
        "SÉND + MORÈ = MONEY",
        "ßEND + MORE = MONEY; ẞ > 0",
        "一二三四 + 五六七二 = 五六三二八",
    ] {
        assert_eq!(count(text), Ok(1), "{text}");
    }
}

#[test]
fn a_printed_solution_can_be_assigned() {
    let mut puzzle = Puzzle::parse("A + B = C").unwrap();
    puzzle
        .assign(&puzzle_core::input::Source::new("hint", "A=1 B=2, C = 3"))
        .unwrap();
    assert_eq!(solutions(&Solver::new(&puzzle).unwrap()), [[1, 2, 3]]);
}

#[test]
fn errors_point_at_their_place() {
    for (text, place, message) in [
        ("A + = B", (1, 5), "expected a word or a number"),
        (
            "A = B\n(C + D = E\nF = 1",
            (2, 1),
            "this `(` is never closed",
        ),
        ("A + B) = C", (1, 6), "this `)` has no `(` to close"),
        ("A B = C", (1, 3), "expected an operator"),
        ("A + B", (1, 1), "this is a number, not a condition"),
        (
            "A + (B < C) = 1",
            (1, 5),
            "expected a number, not a condition",
        ),
        (
            "A = 1#2",
            (1, 6),
            "this `#` could be a hidden digit or a comment",
        ),
        ("1. A = B", (1, 2), "unexpected `.`"),
        ("A < 1,000 < B", (1, 6), "a comma inside a number"),
        ("weird(A)", (1, 1), "unknown function"),
        ("square(A, B)", (1, 1), "`square` takes one number"),
        (
            "exactly(A, B = 1)",
            (1, 1),
            "expected a whole number, then conditions",
        ),
        ("A =", (1, 3), "expected a word or a number after this"),
    ] {
        let error = Puzzle::parse(text).unwrap_err();
        assert_eq!(
            (error.position(), error.message()),
            (Some(place), message),
            "{text}"
        );
    }
}

#[test]
fn limits_are_refused() {
    for (text, limit) in [
        ("(".repeat(50_000), "100 levels"),
        ("-".repeat(50_000) + "A = 1", "100 levels"),
        ("not ".repeat(40_000) + "A = 1", "100 levels"),
        ("A^".repeat(50_000) + "A = 1", "100 levels"),
        ("A".repeat(10_001) + " = 1", "10000 digits"),
        ("9".repeat(10_001) + " = A", "10000 digits"),
        ("?".repeat(1001) + " = 1", "1000 letters"),
        ("A + ".repeat(60_000), "200000 bytes"),
        ("9^9^9^9 = A".to_owned(), "65536 bits"),
        ("square((A + 2)^9^9)".to_owned(), "65536 bits"),
        ("prime(10^2000 + A)".to_owned(), "4096 bits"),
    ] {
        let error = count(&text).unwrap_err();
        assert_eq!(error.kind(), puzzle_core::ErrorKind::Limit);
        assert!(error.message().contains(limit), "{error}");
    }
}

#[test]
fn long_puzzles_and_needless_powers_are_answered() {
    assert_eq!(count(&("A + ".repeat(40_000) + "B = 80003")), Ok(1));
    assert_eq!(count(&("A * B + ".repeat(5_000) + "1 = 30001")), Ok(4));
    assert_eq!(count("A^9^9 = 1"), Ok(1));
    assert_eq!(count("A^B^C = 6561"), Ok(2));
}

#[test]
fn the_remainder_of_a_power_does_not_need_the_power() {
    // 999,999,999 is 3 modulo 6, so modulo 7 the power is the cube.
    for (large, small) in [
        ("AB^999999999 % 7 = C", "AB^3 % 7 = C"),
        ("(A - B)^999999999 % -7 = -C", "(A - B)^3 % -7 = -C"),
        ("(A - B)^999999999 % -(7^20) % 7 = C", "(A - B)^3 % 7 = C"),
        ("A^(B * 6^10 + 1) % 7 = C", "A % 7 = C + 0 * B"),
    ] {
        let [large, small] = [large, small].map(|text| Puzzle::parse(text).unwrap());
        let expected = crate::brute_force(&small).unwrap();
        assert!(!expected.is_empty());
        assert_eq!(crate::brute_force(&large).unwrap(), expected);
        assert_eq!(solutions(&Solver::new(&large).unwrap()), expected);
    }
}

#[test]
fn the_search_and_the_checker_each_know_primes() {
    let by_trial = |n: i64| n > 1 && (2..).take_while(|d| d * d <= n).all(|d| n % d != 0);
    let small = (-5..200).chain(3_215_031_740..3_215_031_760);
    let cases = small.map(|n| (n.to_string(), by_trial(n))).chain(
        [
            // Strong pseudoprimes to the first 5, 12 and 13 prime bases.
            ("2152302898747", false),
            ("318665857834031151167461", false),
            ("3317044064679887385961981", false),
            ("2^67 - 1", false),
            ("2^89 - 1", true),
            ("10^30 + 57", true),
            ("10^100 + 267", true),
            ("2^521 - 1", true),
        ]
        .map(|(n, is_prime)| (n.to_owned(), is_prime)),
    );
    for (n, is_prime) in cases {
        let text = format!("prime({n})");
        assert_eq!(
            Puzzle::parse(&text).unwrap().check(&[]),
            Ok(is_prime),
            "{n}"
        );
        assert_eq!(count(&text), Ok(is_prime.into()), "{n}");
    }
}
