//! Both methods against brute force, on random puzzles.

use std::collections::BTreeMap;

use cryptarithm::{Goal, Method, Puzzle, Rules, Solver};
use itertools::Itertools;
use proptest::{prelude::*, sample::select};
use puzzle_core::{
    Count, ErrorKind,
    input::Source,
    search::{self, Shard},
};

use crate::{as_written, brute_force, read, runner, seeded, solutions};

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        8 => "[A-D]{1,3}",
        2 => "[0-9]",
        1 => "[A-D][01][A-D]?",
        1 => "[AB]{20,24}[CD]",
    ];
    leaf.prop_recursive(3, 6, 2, |inner| {
        let operator = select(&["+", "+", "-", "-", "*", "*", "/", "%"][..]);
        let exponent = select(&["2", "3", "0", "A", "(B - C)", "-1", "(D / 2)", "CD"][..]);
        prop_oneof![
            6 => (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => (inner.clone(), exponent).prop_map(|(a, e)| format!("({a} ^ {e})")),
            1 => inner.prop_map(|a| format!("(-{a})")),
        ]
    })
}

fn condition() -> impl Strategy<Value = String> {
    let relation = select(&["=", "=", "=", "!=", "<", "<=", ">", ">="][..]);
    let predicate = select(&["square", "cube", "prime", "triangular"][..]);
    let atom = prop_oneof![
        4 => (expression(), relation.clone(), expression()).prop_map(|(a, r, b)| format!("{a} {r} {b}")),
        1 => (expression(), relation, expression()).prop_map(|(a, r, b)| format!("1 < {a} {r} {b}")),
        2 => (predicate, expression()).prop_map(|(p, a)| format!("{p}({a})")),
    ];
    atom.prop_recursive(2, 4, 3, |inner| {
        (0..6, 0..4, [inner.clone(), inner.clone(), inner]).prop_map(|(kind, k, [a, b, c])| {
            match kind {
                0 | 1 => format!("({a} or {b})"),
                2 => format!("({a} and {b})"),
                3 => format!("not ({a})"),
                4 => format!("at_least({k}, {a}, {b}, {c})"),
                _ => format!("exactly({k}, {a}, {b}, {c})"),
            }
        })
    })
}

fn rules() -> impl Strategy<Value = Rules> {
    (2..=7_u32, any::<[bool; 3]>()).prop_map(|(base, [zeros, distinct, all_digits])| {
        let rules = Rules::in_base(base)
            .unwrap()
            .with_leading_zeros(zeros)
            .with_distinct(distinct && base > 3);
        if all_digits {
            rules
        } else {
            rules.with_digits(&format!("1-{}", base - 1)).unwrap()
        }
    })
}

fn agree(puzzle: &Puzzle) -> Result<(), TestCaseError> {
    // A value past the limit of size leaves nothing to compare with.
    let expected = match brute_force(puzzle) {
        Err(error) if error.kind() == ErrorKind::Limit => return Ok(()),
        expected => expected.unwrap(),
    };
    for method in [Method::Plan, Method::Merge] {
        let counted = Solver::new(puzzle).and_then(|solver| {
            let solver = solver.with_method(method);
            solver
                .count(&runner())
                .map(|count| (solver, count.value.count))
        });
        let (solver, count) = match counted {
            Err(error) if error.kind() == ErrorKind::Limit => continue,
            counted => counted.unwrap(),
        };
        prop_assert_eq!(count, Count::from(expected.len()), "{:?}", method);
        prop_assert_eq!(&solutions(&solver), &expected, "{:?}", method);
        let least = solver.solutions(Some(2), &runner()).unwrap().value;
        prop_assert!(
            least
                .iter()
                .map(|solution| solution.digits())
                .eq(expected.iter().take(2))
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_puzzle(conditions in prop::collection::vec(condition(), 1..3), rules in rules()) {
        agree(&as_written(&conditions.join("; "), rules))?;
    }

    #[test]
    fn equations(left in expression(), right in "[A-D?]{1,2}[A-D]?", rules in rules(), differ: bool) {
        agree(&as_written(&format!("{left} = {right}"), rules.with_hidden_differ(differ)))?;
    }

    #[test]
    fn sums(words in prop::collection::vec("[A-E]{1,4}", 3..6), base in 5..=7_u32) {
        let text = format!("{} = {}", words[1..].join(" + "), words[0]);
        agree(&as_written(&text, Rules::in_base(base).unwrap()))?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn best_values(goal in expression(), maximize: bool) {
        let rules = Rules::in_base(6).unwrap().with_distinct(false).with_leading_zeros(true);
        let mut puzzle = read("A + B != C * D", rules).unwrap();
        let goal = puzzle.expression(Source::new("goal", goal)).unwrap();
        let mut solver = Solver::new(&puzzle).unwrap();
        let answers = match solver.answers(std::slice::from_ref(&goal), &runner()) {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(()),
            answers => answers.unwrap().value,
        };
        let values: BTreeMap<_, _> = answers.into_iter().filter_map(|(mut value, count)| Some((value.pop()??, count))).collect();
        let expected = if maximize { values.last_key_value() } else { values.first_key_value() };
        let direction = if maximize { Goal::Maximize } else { Goal::Minimize };
        let best = match solver.optimise(&goal, direction, &runner()) {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(()),
            best => best.unwrap().value,
        };
        prop_assert_eq!(best.as_ref().map(|best| &best.value), expected.map(|(value, _)| value));
        if let Some((_, &count)) = expected {
            prop_assert_eq!(solver.count(&runner()).unwrap().value.count, count);
        }
    }
}

/// These are large enough to be split into cases and units.
#[test]
fn large_searches_agree_across_methods_threads_and_shards() {
    for text in [
        "square(ABCDEFG) or cube(GFEDCBA) or triangular(ABCDEFG) or ABCDEFG % 1001 = 5",
        "at_least(2, square(ABC), square(DEF), AB * C = DE, cube(BCDE))",
        "ABC * DE = FG * HI + J",
    ] {
        let puzzle = Puzzle::parse(text).unwrap();
        let solver = Solver::new(&puzzle).unwrap();
        let all = solutions(&solver);
        assert!(!all.is_empty() && all.iter().all_unique(), "{text}");
        assert_eq!(
            solutions(&solver.clone().with_method(Method::Merge)),
            all,
            "{text}"
        );
        assert_eq!(
            solver.count(&runner().with_threads(3)).unwrap().value.count,
            all.len() as u64
        );
        let shard = |index| {
            let part = solver
                .count(&runner().with_shard(Shard::new(index, 3).unwrap()))
                .unwrap();
            Source::new("shard", serde_json::to_string(&part.ending).unwrap())
        };
        let merged = search::merge::<cryptarithm::Counted>(&[1, 2, 3].map(shard)).unwrap();
        assert_eq!(merged.value.count, all.len() as u64, "{text}");
    }
}

#[test]
fn counts_past_128_bits() {
    let puzzle = as_written(&format!("{} >= 0", "?".repeat(50)), Rules::default());
    let count = Solver::new(&puzzle)
        .unwrap()
        .count(&runner())
        .unwrap()
        .value
        .count;
    assert_eq!(count.to_string(), format!("9{}", "0".repeat(49)));
}
