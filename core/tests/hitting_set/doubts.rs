//! Lists that could be something else, and lists that could not. Here ` / ` is a line break.

use puzzle_core::{
    Result,
    hitting_set::{Format, Options, Problem},
    input::Source,
};

use crate::solve;

fn read(text: &str, format: Option<Format>) -> Result<Problem> {
    Problem::read(&Source::new("f", text.replace(" / ", "\n")), format)
}

#[test]
fn a_doubt_is_refused_with_both_readings_until_the_format_is_given() {
    let cases = [
        ("My clubs / Ann Bob / Bob Cy", 1, "a title"),
        ("My clubs / Ann, Bob", 1, "a title"),
        ("Friends of Ann / Ann Bob / Bob Cy", 1, "a title"),
        ("Edges of a path / a b / b c", 1, "a title"),
        ("Person 1,Person 2 / ann,bob / bob,cy", 1, "column headings"),
        ("Problem 1 / 1 2 / 2 3", 1, "a title"),
        ("10 20 1 / 20 30 2", 1, "a weight"),
        ("u v / 1 2", 1, "column headings"),
        ("c made up / c by me / 1 2", 1, "a comment"),
        ("4 9 / 1 2 3 / 2 3 4", 1, "counts"),
        ("4 2 / 1 2 3 / 2 3", 1, "counts"),
        ("3 2 / ann bob / bob cy", 1, "counts"),
        ("2 / 5 2 / 2 3 4", 1, "counts"),
        ("4 / 3 / 0 1 / 1 2 / 2 3", 1, "counts"),
        ("3 4 / 40 0 1 / 10 1 2 / 20 0 2 / 90 0 1 2", 1, "counts"),
        ("3 4 / 0 1 40 / 1 2 10 / 0 2 20 / 0 1 2 90", 1, "counts"),
        ("4 3 / 2 3 4 / 1 / 1 / 1", 1, "metis and list"),
        ("ann bob 1 / cy dee 1 / eve fay 1", 1, "a weight"),
        ("a b 2 / b c 7", 1, "a weight"),
        ("1 2 0.5 / 3 4 1.5", 1, "a weight"),
        ("1 2 5 / 3 4 5", 1, "a weight"),
        ("1 2 5 / 2 3 7 / 3 4 1", 1, "a weight"),
        ("1 2 0 / 3 4 0", 1, "marks its end"),
        ("2 7 8 / 3 7 9 5 / 1 6", 2, "its own size"),
        ("1 1 0 / 0 1 1 / 0 0 1", 1, "a matrix"),
        ("yes no yes / no yes yes", 1, "a matrix"),
        ("110 / 011", 1, "a matrix"),
        ("a-b / b-c", 1, "several names"),
        ("a|b / b", 1, "a sign"),
        ("1,1 1,2,x / x,y,z", 1, "several numbers"),
        ("1,1 1,2 / 1,3 1,4", 1, "commas part"),
        ("S1: a, b / S2: b, c", 1, "a label"),
        ("[1, 2] / [2, 3]", 1, "a bracket"),
        ("- a b / - b c", 1, "a sign"),
        ("S = a b / T = b c", 1, "a sign"),
        ("a b / ∅", 2, "a sign"),
        ("a b / B c", 2, "letter case"),
        ("Ann Bob / BOB Cy", 2, "letter case"),
    ];
    for (text, line, other) in cases {
        let error = read(text, None).expect_err(text);
        let said = error.to_string();
        assert!(
            said.contains("ambiguous") && said.contains(other) && said.contains("`--format list`"),
            "{text:?} gave {said}"
        );
        assert_eq!(error.position().unwrap().0, line, "{text:?}");
        let sets = read(text, Some(Format::List)).unwrap().set_count();
        assert_eq!(sets, text.split(" / ").count(), "{text:?}");
    }
}

#[test]
fn plain_lists_need_no_flag() {
    let cases = [
        ("a b / c d / e f", 3),
        ("1 2 / 3 4 / 5 6", 3),
        ("1 2 / 2 3 / 3 4", 2),
        ("0 1 / 1 2", 1),
        ("1 2 / 1 3 / 1 4", 1),
        ("1 2 3 / 1 4 5 / 2 4 6 / 3 5 6", 2),
        ("1 2 3", 1),
        ("c d / c e / a b", 2),
        ("p q r / h e", 2),
        ("Ann Bob / Cy Dee", 2),
        ("hub 3 / hub 4 / 1 2", 2),
        ("a b a / b c / c d", 2),
        ("a / b", 2),
        ("hub a / a b / b c", 2),
        ("4 7 2 / 3 4 8 / 3 7 6", 2),
        ("{Ann Bob} / Cy Dee / Dee Eve", 2),
        ("f(x) \"(1\" / 9:30 f(x)", 1),
        ("B1-B2 A1-B1 / B1-B2 C1-C2", 1),
    ];
    for (text, least) in cases {
        assert_eq!(
            solve(&read(text, None).expect(text), &Options::default()).cost(),
            least,
            "{text:?}"
        );
    }
}

#[test]
fn a_matrix_has_a_set_in_each_row() {
    let expected = Problem::new(3, [vec![0, 1], vec![1, 2], vec![2]]).unwrap();
    let market =
        "%%MatrixMarket matrix coordinate pattern general / 3 3 5 / 1 1 / 1 2 / 2 2 / 3 3 / 2 3";
    for text in [
        "1 1 0 / 0 1 1 / 0 0 1",
        "110 / 011 / 001",
        "[[1, 1, 0], [0, 1, 1], [0, 0, 1]]",
        market,
    ] {
        assert_eq!(
            read(text, Some(Format::Matrix)).as_ref(),
            Ok(&expected),
            "{text:?}"
        );
    }
}

#[test]
fn a_solution_names_its_elements_in_one_way_only() {
    let chosen = |problem, solution: &str| {
        let problem = read(problem, None).unwrap();
        let chosen = problem.read_solution(&Source::new("s", solution.replace(" / ", "\n")));
        chosen
            .map(|chosen| problem.name(chosen[0]).into_owned())
            .unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(chosen("p td 3 2 / 1 2 / 2 3", "s vc 3 1 / 2"), "2");
    assert!(chosen("p td 3 2 / 1 2 / 2 3", "s vc 4 1 / 2").contains("promises 4"));
    assert!(chosen("p td 3 2 / 1 2 / 2 3", "2 / 2 / 2").contains("twice"));
    assert_eq!(chosen("10 20 / 20 30", "1 / 20"), "20");
    assert_eq!(chosen("10 20 / 20 30", "1 / 2"), "20");
    assert!(chosen("0 1 / 1 2", "1 / 2").contains("ambiguous"));
    assert_eq!(chosen("0 1 / 1 2", "c 2 = \"1\" / 1 / 2"), "1");
}
