//! Calculations on one line, their keywords, and making them from a keyword.

use cryptarithm::{
    Order, Puzzle, Rules, Solver,
    generate::{Form, Keyword},
};
use itertools::Itertools;

use crate::{read, runner};

fn filled(text: &str) -> Vec<String> {
    let puzzle = read(text, Rules::default()).unwrap_or_else(|error| panic!("{error} in {text}"));
    let found = Solver::new(&puzzle)
        .unwrap()
        .solutions(None, &runner())
        .unwrap()
        .value;
    let numbers = |text: String| {
        text.replace('\'', "")
            .split(|c: char| !c.is_ascii_digit())
            .filter(|part| !part.is_empty())
            .join(" ")
    };
    found
        .iter()
        .map(|solution| numbers(puzzle.filled(solution).join(" ")))
        .collect()
}

/// With the letters A to J for the digits.
fn lettered(text: &str) -> String {
    text.chars()
        .map(|c| {
            c.to_digit(10)
                .map_or(c, |digit| char::from(b'A' + digit as u8))
        })
        .collect()
}

#[test]
fn as_they_are_published() {
    for text in [
        "SLEEP*BED=RLPOVD+RBDBRR+OPLCS=COVERED",
        "sleep x bed = rlpovd; + rbdbrr; + oplcs = covered.",
        "SLEEP × BED = RLPOVD\r\n+ RBDBRR\r\n+ OPLCS\r\n= COVERED\r\n",
    ] {
        assert_eq!(
            filled(text),
            ["20773 475 103865 145411 83092 9867175"],
            "{text}"
        );
    }
    for text in [
        "DADDY/AKA=KM-DYNA=ARMY-ARKA=RA",
        "DADDY ÷ AKA = KM; − DYNA = ARMY; − ARKA = RA; K > 1",
    ] {
        assert!(
            matches!(&filled(text)[..], [only] if only.starts_with("45440 575 79 4025 5190 5175 15")),
            "{text}"
        );
    }
}

#[test]
fn roots_and_zeros() {
    for text in [
        "√152399 = 390 - 9 = 623 - 621 = 299",
        "15'27'56 gives root 390; - 9 = 627; - 621 = 656",
        "4'28'49 gives root 207; - 4 = 2849; - 2849 = 0",
        "√76176 = 276 - 4 = 361 - 329 = 3276 - 3276",
        "91'126 gives root 45; - 64 = 27126; - 27125 = 1",
        "91126 gives cube root 45 - 64 = 27126 - 27125 = 1",
        "√91126 = 45 - 64 = 27126 - 27125 = 1",
        "∛91126 = 45 - 64 = 27126 - 27125 = 1",
        "25813 / 124 = 208 - 248 = 1013 - 992 = 21",
        "34781 / 124 = 280 - 248 = 998 - 992 = 61",
        "1234 * 506 = 7404 + 6170 = 624404",
        "1234 * 560 = 7404 + 6170 = 691040",
    ] {
        let numbers = text
            .replace('\'', "")
            .split(|c: char| !c.is_ascii_digit())
            .filter(|part| !part.is_empty())
            .join(" ");
        assert!(filled(&lettered(text)).contains(&numbers), "{text}");
    }
    // A remainder so large that the root should have been greater.
    assert_eq!(
        filled("A'BC gives root DE; - D = FBC; - GH = IJ; ABC = 196; DE = 12"),
        [""; 0]
    );
}

#[test]
fn chains_of_equations_stay_chains() {
    assert_eq!(
        filled("A*B = C+D = E; A < B; C < D"),
        [
            "2 3 1 5 6 2 3 1 5",
            "2 4 1 7 8 2 4 1 7",
            "2 4 3 5 8 2 4 3 5"
        ]
    );
    assert_eq!(
        filled("AB * CD == EF + CDB == CGH; AB = 12; CD = 34").len(),
        filled("AB * CD = EF + CDB; AB * CD = CGH; AB = 12; CD = 34").len()
    );
    let chain = filled("AB*AC == DE+FG == AHI");
    assert!(!chain.is_empty());
    assert_eq!(filled("AB*AC = DE+FG = AHI"), chain);
    assert!(filled("AB*AC = CD; + AB = AED").contains(&"12 13 36 12 156".to_owned()));
    assert!(
        Puzzle::parse("AB'CD gives root E; - F = G")
            .unwrap_err()
            .message()
            .contains("a digit for each group")
    );
}

#[test]
fn keywords() {
    let puzzle = Puzzle::parse("SLEEP*BED=RLPOVD+RBDBRR+OPLCS=COVERED").unwrap();
    let found = Solver::new(&puzzle)
        .unwrap()
        .solutions(None, &runner())
        .unwrap()
        .value;
    let keywords = ["0-9", "1-0", "9-0", "0-1"]
        .map(|order| puzzle.keyword(&found[0], order.parse().unwrap()).unwrap());
    assert_eq!(
        keywords,
        ["LRSPBDVEOC", "RSPBDVEOCL", "COEVDBPSRL", "LCOEVDBPSR"]
    );
}

#[test]
fn what_is_generated_reads_back_with_one_solution() {
    let keywords = ["BLACKHORSE", "PLANET", "AMBIDEXTROUS", "FJORDSVWALTZNYMP"];
    for ((form, text), order) in Form::ALL
        .into_iter()
        .cartesian_product(keywords)
        .zip(Order::ALL.into_iter().cycle().step_by(3))
    {
        let keyword = Keyword::new(text, order, Rules::default()).unwrap();
        let exercise = keyword.exercise(form, 7, 0, &runner()).unwrap().unwrap();
        let columns = (form != Form::Equations).then_some(&exercise.columns);
        for written in [&exercise.puzzle].into_iter().chain(columns) {
            let puzzle = read(written, Rules::in_base(keyword.base()).unwrap())
                .unwrap_or_else(|error| panic!("{error} in\n{written}"));
            let found = Solver::new(&puzzle)
                .unwrap()
                .solutions(None, &runner())
                .unwrap()
                .value;
            let spelt = found
                .iter()
                .map(|solution| puzzle.keyword(solution, order).unwrap())
                .collect_vec();
            assert_eq!(spelt, [text], "{written}");
        }
        let digits = |text: &str| {
            text.replace(|c: char| !c.is_alphanumeric(), "")
                .chars()
                .sorted()
                .collect_vec()
        };
        assert_eq!(
            digits(&exercise.filled_columns()),
            digits(&exercise.filled.replace("gives root", ""))
        );
    }
    for (text, fault) in [
        ("BLACK HORSES", "S twice"),
        ("<B>OLDFACE", "not a letter"),
        ("CAT", "6 to 16"),
    ] {
        assert!(
            Keyword::new(text, Order::Rising, Rules::default())
                .unwrap_err()
                .message()
                .contains(fault)
        );
    }
}
