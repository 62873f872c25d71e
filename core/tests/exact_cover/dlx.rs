//! Reading and writing DLX text, and the builder's refusals. Here `/` stands for a new line.

use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use puzzle_core::{
    exact_cover::{Builder, Format, Problem},
    input::Source,
};

use crate::count;

fn written<I, O>(problem: &Problem<I, O>, name: impl FnMut(&I) -> String) -> String {
    let mut text = Vec::new();
    problem.write_dlx(&mut text, name).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_corners_of_the_format_have_their_counts() {
    let cases = [
        ("a b / b / a", 1),
        ("a b / a / b / a b", 2),
        ("a b / a", 0),
        ("a b | x / a x / b x / b", 1),
        ("a b / a / b / b / a", 4),
        ("P | c0 c1 c2 / P c0 c1 / P c1 c2", 2),
        ("a b | x / a x:1 / b x:1", 1),
        ("a b | x / a x:1 / b x", 0),
        ("a b | x / a x:red / b x:rose", 0),
        ("2:3|a / a / a / a", 4),
        ("0:2|a / a / a", 4),
        ("0:1|a", 1),
        ("4294967295|a / a", 0),
        ("1:4294967295|a / a / a", 3),
        ("01 1 / 01 / 1", 1),
        ("a A / a / A", 1),
        ("a | x / a / x", 1),
        ("a | / a", 1),
        ("a b |x / a x / b", 1),
        ("a b |x y / a x / b x", 0),
        (":2|a / a / a", 4),
        ("a / a |7 / a |-2 |+3", 2),
        (" | note /  / a\tb \r/ | note / a\u{a0}b", 1),
        (
            "a-very-long-name-1 a-very-long-name-2 / a-very-long-name-1",
            0,
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(count(&text.replace('/', "\n")), expected, "{text}");
    }
}

#[test]
fn mistakes_are_named_and_placed() {
    let cases = [
        ("a b a", "declared twice", (1, 5)),
        ("a | a", "declared twice", (1, 5)),
        ("a/a a", "holds `a` twice", (2, 3)),
        ("a | x/a x:1 x:1", "holds `x` twice", (2, 7)),
        ("a/b", "not declared", (2, 1)),
        ("a,b/a", "not declared", (2, 1)),
        ("a/a:1", "cannot have a colour", (2, 1)),
        ("a | x/a x:", "one colour", (2, 3)),
        ("a/a |7.5", "not a cost", (2, 3)),
        ("a/a | 7", "not a cost", (2, 3)),
        ("a/a | note", "not a cost", (2, 3)),
        ("a/a|7", "neither an item nor a cost", (2, 1)),
        ("a/a |-999999999999999999/a |2", "limit", (3, 3)),
        ("a/a |99999999999999999999", "limit", (2, 3)),
        ("a |x |y", "second `|`", (1, 6)),
        ("a ||x", "whole numbers", (1, 4)),
        ("2:|a", "whole numbers", (1, 1)),
        ("a | x | y", "second `|`", (1, 7)),
        ("0|a", "at least 1", (1, 1)),
        ("3:2|a", "lower bound is above", (1, 1)),
        ("a|x", "whole numbers", (1, 1)),
        ("−1:2|a", "whole numbers", (1, 1)),
        ("a | 2|x", "secondary item cannot", (1, 5)),
        ("a:b", "not an item", (1, 1)),
        ("2|", "not an item", (1, 1)),
    ];
    for (text, cause, place) in cases {
        let error = Problem::from_dlx(&Source::new("test", text.replace('/', "\n"))).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.position(), Some(place), "{text}");
    }
    assert!(Problem::from_dlx(&Source::new("test", "| only a comment")).is_err());
}

fn read(text: &str, format: Option<Format>) -> puzzle_core::Result<u64> {
    let problem = Problem::read(&Source::new("f", text.replace(" / ", "\n")), format)?;
    Ok(problem.solver().solutions().count() as u64)
}

#[test]
fn other_formats_have_their_counts() {
    let cases = [
        ("1,0,1 / 0,1,0 / 1,1,0", 1),
        ("# a title / 1 0 1 / 0 1 0 /  / 1 1 1", 2),
        ("a;b;c; / 1;0;1; / 0;1;0;", 1),
        ("101 / 010", 1),
        ("[[1. 0.] /  [0. 1.]]", 1),
        ("[[1, 0], / [0, 1], [1, 1]]", 2),
        ("0,1,2 / 1,0,1 / 0,1,0", 1),
        ("0 1 / 0 / 1", 1),
        ("// note / a b / a / b", 1),
        ("// a b / a b // items / a // one / b", 1),
        ("// b / // / b", 1),
        ("< a b > / a; / b;", 1),
        ("<a b:1;2>[x] a x:1; b x:1 $3; b x:2; b", 3),
        ("< > / < / >", 1),
        ("p xc 2 0 / 1 0 / 2 0", 1),
        ("p xcc 2 1 / 2 3 -1 0 1 3 -1 0 / 1 3 -2 0", 1),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text, None), Ok(expected), "{text}");
    }
}

#[test]
fn a_doubt_is_refused_until_the_format_is_given() {
    for (text, as_dlx) in [
        ("1 0 / 0 1 / 0 1", 2),
        ("1,0 / 1,0", 1),
        ("a / a / |7 a", 1),
        ("# a b / a b", 0),
    ] {
        assert!(
            read(text, None)
                .unwrap_err()
                .message()
                .contains("ambiguous"),
            "{text}"
        );
        assert_eq!(read(text, Some(Format::Dlx)), Ok(as_dlx), "{text}");
    }
    assert_eq!(read("1 0 / 0 1 / 0 1 / 1 1", Some(Format::Matrix)), Ok(3));
    let faults = [
        ("1,0,1 / 0,1", "has 2 entries"),
        ("1,0,1 / #N/A,1,0 / 0,1,0", "expected 0 or 1"),
        ("1,0,1 / 1,,1", "expected 0 or 1"),
        ("2 3 / 1 0 / 0 1", "headings"),
        ("< a b > a; c;", "`c` is not declared"),
        ("p xc 2 0 / 1 0 / 2", "the `0` that ends"),
        ("p xc 1 0 / 1 -1 0", "cannot have a colour"),
        ("p xc 4000000000 0", "limit"),
    ];
    for (text, cause) in faults {
        let error = read(text, None).expect_err(text);
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_builder_reports_its_first_mistake() {
    let mistake = |state: fn(&mut Builder<char, ()>)| {
        let mut builder = Builder::new();
        state(builder.primary('a'));
        builder.build().unwrap_err().to_string()
    };
    assert_eq!(
        mistake(|it| _ = it.secondary('a').option((), ['b'])),
        "item 'a' is declared twice"
    );
    assert_eq!(
        mistake(|it| _ = it.option((), ['b'])),
        "option 0 holds the undeclared item 'b'"
    );
    assert_eq!(
        mistake(|it| _ = it.option((), ['a', 'a'])),
        "option 0 holds item 'a' twice"
    );
    assert_eq!(
        mistake(|it| _ = it.colored_option((), [], [('a', 0)])),
        "option 0 colours the primary item 'a'"
    );
}

#[test]
fn awkward_names_and_bounds_are_written_so_that_they_read_back() {
    let names = [
        "a b",
        "x:y",
        "",
        "#0",
        "nine bytes",
        "|",
        "two\nlines",
        "#0",
    ];
    let mut builder = Builder::new();
    builder.primary_range(0, 0..=0).option((), [0]).secondary(1);
    for item in 2..names.len() {
        builder.primary(item).option((), [item]).colored_option(
            (),
            [item],
            [(1, 60 + item as u32 % 4)],
        );
    }
    let problem = builder.build().unwrap();
    let text = written(&problem, |&item| names[item].to_owned());
    assert_eq!(count(&text), problem.solver().count().value.solutions);
    let source = Source::new("test", text);
    assert!(
        Problem::from_dlx(&source)
            .unwrap()
            .items()
            .iter()
            .all(|name| name.len() <= 8)
    );

    let nothing = Builder::<u8, ()>::new().build().unwrap();
    assert_eq!(count(&written(&nothing, u8::to_string)), 1);
}

#[test]
fn costs_add_up_and_read_back() {
    let source = Source::new("test", "a b\na |3 b |4\na\nb |-2");
    let problem = Problem::from_dlx(&source).unwrap();
    assert_eq!([0, 1, 2].map(|it| problem.cost_of(&[it])), [7, 0, -2]);
    let text = written(&problem, |name| name.to_string());
    assert!(text.ends_with("\na b\na b |7\na |0\nb |-2\n"), "{text}");
    assert!(
        problem
            .dlx_warning()
            .unwrap()
            .message()
            .contains("negative")
    );
}

#[test]
fn colours_take_one_character_while_there_are_enough() {
    for (colours, fits) in [(63, true), (92, true), (93, false)] {
        let mut builder = Builder::new();
        builder.primary('a').primary('b').secondary('x');
        for colour in (0..colours).map(|it| 1000 * it) {
            builder.colored_option((), ['a'], [('x', colour)]);
            builder.colored_option((), ['b'], [('x', colour)]);
        }
        let problem = builder.build().unwrap();
        let text = written(&problem, char::to_string);
        assert_eq!(count(&text), u64::from(colours));
        assert_eq!(
            text.lines()
                .all(|line| line == "a b | x" || line.len() == 5),
            fits
        );
        assert_eq!(problem.dlx_warning().is_none(), fits);
    }
}

const PIECES: &[&str] = &[
    "a",
    "b",
    "x",
    "y",
    " ",
    " ",
    "\n",
    "\n",
    "|",
    ":",
    "0",
    "1",
    "2",
    "2|",
    "0:",
    ":1",
    "\t",
    "\r",
    "é",
    "\u{2028}",
    "4294967295",
    "-",
    "\0",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_format_survives_damage(sample in 0..3_usize, edits in vec((0..40_usize, 0..3_usize, "[01ab,;:$<>/ \n\\[\\]é-]{0,2}"), 1..5)) {
        let mut text = ["a,b\n1,0\n0,1\n", "< a b:1;2 > [ x ] a x:r $2; b;", "p xcc 2 1\n1 3 -1 0\n2 0\n"][sample].chars().collect_vec();
        for (place, removed, inserted) in edits {
            let place = place.min(text.len());
            text.splice(place..(place + removed).min(text.len()), inserted.chars());
        }
        let source = Source::new("fuzz", String::from_iter(text));
        if let Ok(problem) = Problem::read(&source, None) {
            prop_assert!(problem.options().iter().all(|span| source.text().get(span.clone()).is_some()));
            prop_assert_eq!(count(&written(&problem, String::clone)), problem.solver().solutions().count() as u64);
        }
    }

    #[test]
    fn mutated_text_is_refused_or_survives_a_round_trip(edits in vec((0..60_usize, 0..3_usize, select(PIECES)), 0..5)) {
        let mut text = "| note\na 1:2|b | x y\na x:1\nb x:1 y\nb x:2\na b y\nb\n".chars().collect_vec();
        for (place, removed, inserted) in edits {
            let place = place.min(text.len());
            text.splice(place..(place + removed).min(text.len()), inserted.chars());
        }
        let source = Source::new("fuzz", String::from_iter(text));
        match Problem::from_dlx(&source) {
            Ok(problem) => prop_assert_eq!(count(&written(&problem, |name| name.to_string())), problem.solver().count().value.solutions),
            Err(error) => prop_assert!(error.position().is_some() || error.message().contains("no items")),
        }
    }
}
