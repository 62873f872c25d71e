//! Text as people type it gets the reading that they mean, or a refusal that names both.

use cryptarithm::{Numbers, Rules, Solver};
use puzzle_core::Result;

use crate::{brute_force, read, runner, solutions};

fn count(text: &str, rules: Rules) -> Result<usize> {
    Ok(solutions(&Solver::new(&read(text, rules)?)?).len())
}

#[test]
fn ordinary_forms_equal_their_plain_spelling() {
    for (typed, plain) in [
        ("A!+B!+C!=ABC", "ABC = 145"),
        ("A!=B", "A ≠ B"),
        ("(A/2) % 1 = 1/2", "odd(A)"),
        ("TO\nGO\n---\nOUT", "TO + GO = OUT"),
        ("FORTY\nTEN\nTEN\n-----\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        (
            "A < B && B < 3 || !(A < 9) & ¬ B > 0",
            "A < B < 3 or A = 9 and B = 0",
        ),
        ("7(FRYHAM) = 6(HAMFRY)", "7 * FRYHAM = 6 * HAMFRY"),
        ("(A + B)(A - B) = 3√CD", "(A + B) * (A - B) = 3 * √CD"),
        ("AB : C = D", "AB / C = D"),
        ("A:B = C:D", "A / B = C / D"),
        ("S E N D + M O R E = M O N E Y", "SEND + MORE = MONEY"),
        ("A B * 1 2 = C D A + 2 0", "AB * 12 = CDA + 20"),
        ("A X B = C", "A * B = C"),
        ("Two times Two equals Three", "TWO * TWO = THREE"),
        ("TWO is odd", "odd(TWO)"),
        (
            "AB is not a perfect square and A is a prime number",
            "not square(AB); prime(A)",
        ),
        (
            "AB is divisible by 7\nBA is a multiple of 2",
            "AB % 7 = 0; BA % 2 = 0",
        ),
        (
            "EVE/DID = .TALKTALK...",
            "EVE * 9999 = DID * (1000 * T + 100 * A + 10 * L + K)",
        ),
        ("A/BC = 0.DEE…", "90 * A = BC * (9 * D + E)"),
        ("A/BC = .D(E)", "90 * A = BC * (9 * D + E)"),
        ("A/B = .CD", "100 * A = B * (10 * C + D)"),
        ("1.5 * AB = CD.", "3 * AB = 2 * CD"),
        ("Forty + Ten + Ten = Sixty", "FORTY + TEN + TEN = SIXTY"),
        ("send + MORE = Money", "SEND + MORE = MONEY"),
        ("√AB + √CD = 9", "sqrt(AB) = 9 - isqrt(CD); square(CD)"),
    ] {
        let [found, expected] = [typed, plain].map(|text| {
            let puzzle = read(text, Rules::default()).unwrap_or_else(|error| panic!("{error}"));
            solutions(&Solver::new(&puzzle).unwrap())
        });
        assert!(!found.is_empty() && found == expected, "{typed}");
    }
}

#[test]
fn doubts_are_refused_until_they_are_read_as_written() {
    for (text, reading) in [
        ("ABCDx4=DCBA", "the letter X"),
        ("abcdx4=dcba", "the letter X"),
        ("TWOXTWO = THREE", "the letter X"),
        ("A B x C + 1 = D E", "the letter X"),
        (
            "  1xx\n×  x7\n-----\n xxxx\n xxx\n-----\nxxxxx",
            "the letter X",
        ),
        ("A!+B!=C", "a factorial"),
        ("A!=B; C! > 5", "a factorial"),
        ("A!=BCD", "a factorial"),
        ("AB + ab = CDE", "a letter of its own"),
        ("Aa + B = CD", "a letter of its own"),
        ("sqrt(AB) > 5", "exact roots only"),
        ("√A * √B = C", "exact roots only"),
        ("AB^(1/2) // 1 = C", "exact roots only"),
        ("not -A > B", "the word NOT"),
        ("SEND + MORE = MONEY!", "a factorial"),
        ("SEND + MORE = MONEY?\nM = 1", "a hidden digit"),
        ("ОДИН + OДИН = МНОГО", "the Latin O and the Cyrillic О"),
        ("- SEND + MORE = MONEY", "a minus sign"),
        ("AB + C = DE\n – A + B = 9", "a minus sign"),
        ("2A + 3B = 19", "a product"),
        ("A² + 2AB + B² = 49", "a product"),
        ("AB.C = DE", "a product"),
        ("AB * CD > 1.000", "thousands"),
        ("PUZZLE : TO + GO = OUT", "a title"),
        ("ABCD * EF = GHIJK + BCDA = ABCDEF", "in base 11"),
    ] {
        let error = read(text, Rules::default()).unwrap_err();
        assert!(
            error.message().contains(reading) && error.message().contains(", or "),
            "{text}: {error}"
        );
        assert!(
            read(text, Rules::default().with_as_written(true)).is_ok(),
            "{text}"
        );
    }
    for (text, reading) in [
        ("Puzzle: TO + GO = OUT", "a title"),
        ("6/2(A + 1) = B", "the divisor"),
        ("A/B = .CDE...", "cut short"),
    ] {
        let error = read(text, Rules::default()).unwrap_err();
        assert!(error.message().contains(reading), "{error}");
    }
}

#[test]
fn clear_spellings_are_not_doubted() {
    for text in [
        "six + six = ten",
        "Ox + Ox = Box",
        "ABCD x 4 = DCBA",
        "XX + YY + ZZ = XYZ",
        "FG * K = WX7",
        "x = 3",
        "A! != B",
        "-A + B = 3",
        "MONEY\n- MORE = SEND",
        "2ABCDE * 3 = ABCDE2",
        "1A + 2B = CD",
        "2A + 3? = CD",
        " 2A\n- 3B\n----\n  C",
        "A? + B = C?",
        "isqrt(AB) > 5",
        "ОДИН + ОДИН = МНОГО",
    ] {
        assert_eq!(read(text, Rules::default()).err(), None, "{text}");
    }
}

#[test]
fn digits_alone_need_their_base_where_it_matters() {
    for (text, base, in_base, decimal) in [
        ("AB + 16 = BA", 8, 5, 0),
        ("1 + 1 = 10", 2, 1, 0),
        ("1A = 26", 16, 0, 1),
    ] {
        let rules = Rules::in_base(base).unwrap();
        assert!(
            count(text, rules)
                .unwrap_err()
                .message()
                .ends_with("or decimal")
        );
        assert_eq!(
            count(text, rules.with_numbers(Some(Numbers::Base))),
            Ok(in_base)
        );
        assert_eq!(
            count(text, rules.with_numbers(Some(Numbers::Decimal))),
            Ok(decimal)
        );
    }
    let octal = Rules::in_base(8).unwrap();
    assert_eq!(count("AB + 7 = BA; AB < 19", octal), Ok(1));
    let error = count("A < 9", octal.with_numbers(Some(Numbers::Base))).unwrap_err();
    assert_eq!(error.message(), "`9` is not a number in base 8");
}

#[test]
fn accents_make_no_letter_unless_asked() {
    let letters = |text, rules| read(text, rules).unwrap().unknowns().concat();
    assert_eq!(letters("ÉTÉ + TE = ÊTRE", Rules::default()), "ERT");
    assert_eq!(letters("été + ß = Й + И", Rules::default()), "ÉTИЙẞ");
    assert_eq!(
        letters("ÉTÉ > TE", Rules::default().with_accent_sensitive(true)),
        "EÉT"
    );
}

#[test]
fn remainders_of_fractions_agree_with_the_checker() {
    for text in [
        "(A / (B - 3)) % (C / 2) = 1 / 2",
        "AB % (C / (A - 4)) < -1 / 3",
    ] {
        let puzzle = read(text, Rules::default()).unwrap();
        let (solver, expected) = (Solver::new(&puzzle).unwrap(), brute_force(&puzzle).unwrap());
        assert!(!expected.is_empty());
        assert_eq!(
            solver.count(&runner()).unwrap().value.count,
            expected.len() as u64
        );
    }
}
