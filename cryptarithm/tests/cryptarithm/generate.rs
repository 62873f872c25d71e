//! Generation against trying every sum.

use std::collections::BTreeSet;

use cryptarithm::{
    Rules, Solver,
    generate::{Generator, Punctuated, Words},
};
use itertools::Itertools;
use proptest::prelude::*;
use puzzle_core::{Result, input::Source, search::Stop};

use crate::{read, runner, seeded};

fn generated(generator: Generator) -> BTreeSet<String> {
    generator
        .run(&runner())
        .unwrap()
        .value
        .puzzles
        .into_keys()
        .collect()
}

fn is_unique(text: &str, rules: Rules) -> bool {
    Solver::new(&read(text, rules).unwrap())
        .unwrap()
        .count(&runner())
        .unwrap()
        .value
        .count
        == 1
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn finds_every_sum_with_one_solution(
        words in prop::collection::btree_set(prop_oneof![9 => "[A-F]{1,4}", 1 => "[AB]{25}"], 4..7),
        base in 3..=6_u32,
        [zeros, repeats] in any::<[bool; 2]>(),
    ) {
        let rules = Rules::in_base(base).unwrap().with_leading_zeros(zeros);
        let mut expected = BTreeSet::new();
        for (total, count) in words.iter().cartesian_product(2..=3) {
            for addends in words.iter().filter(|word| *word != total).combinations_with_replacement(count) {
                let text = format!("{} = {total}", addends.iter().join(" + "));
                if (repeats || addends.iter().all_unique()) && is_unique(&text, rules) {
                    expected.insert(text);
                }
            }
        }
        let list = Words::read(&Source::new("list", words.iter().join("\n")), rules, None).unwrap();
        let generator = Generator::new(list, rules, 2..=3).unwrap();
        prop_assert_eq!(generated(if repeats { generator.with_repeats() } else { generator }), expected);
    }
}

#[test]
fn doubly_true_sums_are_the_true_ones_with_one_solution() {
    let names = [
        "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "ELEVEN",
        "TWELVE",
    ];
    let sums = (2..=6).flat_map(|count| (1..=12).rev().combinations_with_replacement(count));
    let texts = sums.filter_map(|addends: Vec<usize>| {
        let total = names.get(addends.iter().sum::<usize>() - 1)?;
        Some(format!(
            "{} = {total}",
            addends.iter().map(|n| names[n - 1]).join(" + ")
        ))
    });
    let expected: BTreeSet<_> = texts
        .filter(|text| is_unique(text, Rules::default()))
        .collect();
    assert!(expected.contains("THREE + THREE + TWO + TWO + ONE = ELEVEN"));
    let listed = names
        .iter()
        .zip(1..)
        .map(|(name, value)| format!("{value}, {}", name.to_lowercase()))
        .join("\n");
    for words in [
        Words::english(12),
        Words::read_numbers(&Source::new("list", listed), Rules::default()),
    ] {
        assert_eq!(
            generated(Generator::new(words.unwrap(), Rules::default(), 2..=6).unwrap()),
            expected
        );
    }
}

fn listed(text: &str, rules: Rules, punctuated: Option<Punctuated>) -> Result<String> {
    Ok(Words::read(&Source::new("list", text), rules, punctuated)?
        .iter()
        .join(" "))
}

#[test]
fn lists_as_people_save_them() {
    let plain = Rules::default();
    for text in [
        "1. send\n2. more\n3) money",
        "- send\n- more\n• money",
        "['send', 'more', 'money']",
        "[\n\"send\",\n\"more\",\n\"money\"\n]",
        "send, more, money.",
        "send\n\nmore\n\nmoney",
        "sénd more mo\u{308}ney SEND",
    ] {
        assert_eq!(
            listed(text, plain, None).unwrap(),
            "MONEY MORE SEND",
            "{text}"
        );
    }
    for (text, rules, punctuated, words) in [
        ("été straße йод", plain, None, "ETE STRAẞE ЙОД"),
        ("été", plain.with_accent_sensitive(true), None, "ÉTÉ"),
        (
            "can't, x-ray, no",
            plain,
            Some(Punctuated::Join),
            "CANT NO XRAY",
        ),
        ("can't, x-ray, no", plain, Some(Punctuated::Skip), "NO"),
        (
            "My list\nto\ngo",
            plain.with_as_written(true),
            None,
            "GO LIST MY TO",
        ),
    ] {
        assert_eq!(listed(text, rules, punctuated).unwrap(), words);
    }
}

#[test]
fn doubtful_lists_are_refused() {
    for (text, message) in [
        ("My words\nsend\nmore\nmoney", "several words"),
        ("ohio, new york, utah", "one name"),
        ("Words\n\nsend\nmore\nmoney", "a title"),
        ("Words: send more money", "a title"),
        ("My words\nsend, more, money", "a title"),
        ("send, more, 'tis", "closed up, or left out"),
        ("один, oдин", "one letter, or two"),
        ("r2d2", "not a letter"),
        ("# none", "no words"),
    ] {
        let error = listed(text, Rules::default(), None).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn a_limit_gives_the_same_first_puzzles_on_any_thread_count() {
    let list = Source::new("list", include_str!("../../puzzles/planets.txt"));
    let generator = Generator::new(
        Words::read(&list, Rules::default(), None).unwrap(),
        Rules::default(),
        2..=3,
    )
    .unwrap();
    let all = generator.run(&runner()).unwrap();
    let count = all.value.puzzles.len();
    for limit in [1, 3, count] {
        let first = |threads| {
            generator
                .first(limit as u64, &runner().with_threads(threads))
                .unwrap()
        };
        let some = first(1);
        assert_eq!(some, first(3));
        assert_eq!(some.ending.stop(), Some(Stop::Limit));
        assert_eq!(some.value.puzzles.len(), limit);
        assert!(
            some.value
                .puzzles
                .keys()
                .all(|text| all.value.puzzles.contains_key(text))
        );
    }
    assert_eq!(generator.first(count as u64 + 1, &runner()).unwrap(), all);
}
