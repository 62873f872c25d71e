//! Calculations in columns.

use cryptarithm::{Puzzle, Solver};
use itertools::Itertools;

use crate::runner;

/// The numbers of each solution.
fn numbers(text: &str) -> Vec<String> {
    let puzzle = Puzzle::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let found = Solver::new(&puzzle)
        .unwrap()
        .solutions(None, &runner())
        .unwrap()
        .value;
    let numbers = |filled: &str| {
        let parts = filled
            .split(['\n', ')', '('])
            .map(|line| line.matches(char::is_numeric).join(""));
        parts.filter(|number| !number.is_empty()).join(" ")
    };
    found
        .iter()
        .map(|solution| numbers(&puzzle.filled(solution)[0]))
        .collect()
}

#[test]
fn sums() {
    for text in [
        "SEND\n+MORE\n-----\nMONEY",
        "SEND\nMORE\n-----\nMONEY\nMONEY is even",
        "  SEND +\n  MORE\n======\n= MONEY\n======",
        "# Title\n\n   S E N D\n+  M O R E\n ─────────\n M O N E Y  \nM = 1\n",
        "\tS\tE\tN\tD\n\tM\tO\tR\tE\n____\nM\tO\tN\tE\tY",
    ] {
        assert_eq!(numbers(text), ["9567 1085 10652"], "{text}");
    }
    assert_eq!(
        numbers(" COUNT\n− COIN\n------\n  SNUB"),
        ["10652 1085 9567"]
    );
    assert_eq!(numbers(" 9*\n+?9\n---\n109"), ["90 19 109"]);
}

#[test]
fn multiplications() {
    for sign in ["x", "X", "*", "×"] {
        let text = format!("  SEE\n{sign}  SO\n-----\n EMOO\nMESS\n-----\nMIMEO");
        assert_eq!(numbers(&text), ["911 92 1822 8199 83812"], "{text}");
    }
    assert_eq!(
        numbers("  SEE\n   SO\n-----\n EMOO\nMESS0\n-----\nMIMEO"),
        ["911 92 1822 81990 83812"]
    );
    assert_eq!(
        numbers("  12\n×***\n----\n  36\n24\n----\n****"),
        ["12 203 36 24 2436"]
    );
    assert_eq!(
        numbers(" 123\n× **\n----\n4920\n 615\n----\n****"),
        ["123 45 4920 615 5535"]
    );
    assert_eq!(numbers("ABCD\nx  4\n----\nDCBA"), ["2178 4 8712"]);
}

#[test]
fn divisions() {
    let working = "\n      DYNA\n      ----\n       ARMY\n      -ARKA\n       ----\n         RA";
    assert_eq!(
        numbers(&format!("         KM\nAKA ) DADDY{working}")),
        ["79 575 45440 4025 5190 5175 15"]
    );
    assert_eq!(
        numbers(&format!("AKA ) DADDY ( KM{working}")),
        ["575 45440 79 4025 5190 5175 15"]
    );
}

#[test]
fn a_hidden_multiple_is_not_zero_unless_it_is_shown_to_be() {
    assert_eq!(
        numbers("  1*\n7)7*\n  7\n   *\n   *\n   0"),
        ["11 7 77 7 7 7 0"]
    );
    assert_eq!(
        numbers("  10\n7)7*\n  7\n   *\n   *\n   3"),
        ["10 7 73 7 3 0 3"]
    );
    assert_eq!(
        numbers("  1*\n7)7*\n  7\n   *\n   0\n   3"),
        ["10 7 73 7 3 0 3"]
    );
}

#[test]
fn doubtful_layouts_are_refused() {
    for (text, message) in [
        (
            "Dudeney\n  SEND\n+ MORE\n------\n MONEY",
            "a title or a term",
        ),
        (
            "DUDENEY\n  SEND\n+ MORE\n------\n MONEY",
            "does not line up",
        ),
        (
            "PUZZLE\n\n  SEND\n+ MORE\n------\n MONEY",
            "a title or a term",
        ),
        ("Money\n send\n+more\n-----\nmoney", "a title or a term"),
        ("TITLE\n send\n+more\n-----\nmoney", "a title or a term"),
        ("MONEY\n SEND\n+MORE\n-----\nMONEY", "a title or a term"),
        ("  1##\n+ 2#1\n-----\n  4##", "hidden digit or a comment"),
        ("  1 2\n+ 2 1\n-----\n  3 #", "hidden digit or a comment"),
        (" 123\n× *0\n----\n4920\n----\n****", "the first digit"),
        (
            "  **r2\n7)86\n  7\n  16\n  14\n   2",
            "right of the dividend",
        ),
        (
            "A famous sum\n  SEND\n+ MORE\n------\n MONEY",
            "not evenly spaced",
        ),
        ("* * *\n* * *\n-----\n* * *", "could be a digit or a sign"),
        ("  AB\n× CD\n----\nEFG\nEFG\n----\nHIJK", "digit of its own"),
        ("AB\n--\nCD", "cannot tell"),
        ("# Title\n-----\nA < B", "cannot tell"),
        (
            " A\n+B\n--\n C\nA < B\n--\nC > 1",
            "outside the calculation",
        ),
        ("AB ) CDE\n     FG", "needs one quotient"),
        ("  1.5\n+ A.B\n-----\n  C.D", "unexpected `.`"),
    ] {
        let error = Puzzle::parse(text).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}
