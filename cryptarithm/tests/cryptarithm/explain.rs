//! All that an explanation states must be true of every solution, and it must be short.

use cryptarithm::{
    Puzzle, Rules, Solver,
    explain::{Explanation, Step, StepKind, explain, hint},
};
use itertools::Itertools;
use proptest::{prelude::*, sample::select};
use puzzle_core::input::Source;

use crate::{as_written, brute_force, read, runner, seeded, solutions};

/// The rows of a sum: those that are added, and those that they equal.
type Sum = [Vec<String>; 2];

/// The value of a word, or of a carry such as `d2`, in a solution.
fn value(name: &str, puzzle: &Puzzle, digits: &[u8], sums: &[Sum]) -> i64 {
    let base = i64::from(puzzle.rules().base());
    if let Some(unknown) = puzzle.unknowns().iter().position(|known| known == name) {
        return digits[unknown].into();
    }
    if let [sum @ b'c'..=b'z', ..] = name.as_bytes() {
        let column = name[1..].parse().unwrap();
        let tail = |row: &String| {
            value(
                &row[row.len().saturating_sub(column)..],
                puzzle,
                digits,
                sums,
            )
        };
        let [left, right] = sums[usize::from(sum - b'c')]
            .each_ref()
            .map(|rows| rows.iter().map(tail).sum::<i64>());
        return (left - right) / base.pow(column as u32);
    }
    let digit = |c: char| {
        c.to_digit(10)
            .map_or_else(|| value(&c.to_string(), puzzle, digits, sums), i64::from)
    };
    name.chars().fold(0, |value, c| value * base + digit(c))
}

/// Checks each fact, and each equation and bound on the way, against every solution.
fn verify(puzzle: &Puzzle, all: &[Vec<u8>], sums: &[Sum]) -> Result<Explanation, TestCaseError> {
    let explanation = explain(puzzle, &runner()).unwrap().value;
    for (step, digits) in explanation.steps.iter().cartesian_product(all) {
        for fact in &step.facts {
            prop_assert!(
                fact.values
                    .contains(&value(&fact.name, puzzle, digits, sums)),
                "{:?} fails in {:?}\n{}",
                fact,
                digits,
                explanation
            );
        }
        for claim in step.claims.iter().filter(|claim| {
            !claim.contains(['?', '[']) && !claim.contains(" r") && !claim.starts_with('r')
        }) {
            let runs = claim.chars().chunk_by(char::is_ascii_alphanumeric);
            let fill = |run: String| match run.contains(|c: char| c.is_ascii_alphabetic())
                && run != "not"
                && run != "or"
            {
                true => format!("({})", value(&run, puzzle, digits, sums)),
                false => run,
            };
            let filled = runs
                .into_iter()
                .map(|(_, run)| fill(run.collect()))
                .join("");
            prop_assert_eq!(
                as_written(&filled, Rules::default()).check(&[]),
                Ok(true),
                "{} fails in {:?}\n{}",
                claim,
                digits,
                explanation
            );
        }
    }
    prop_assert!(explanation.steps.iter().all(cases_fail), "{}", explanation);
    let searches = explanation
        .steps
        .iter()
        .filter(|step| step.kind == StepKind::Search)
        .count();
    prop_assert_eq!(searches, usize::from(explanation.searched));
    let branches = branches(&explanation.steps, puzzle, all, sums);
    prop_assert!(explanation.searched || all.len() <= 1 || branches == all.len());
    Ok(explanation)
}

/// How many branches end in a solution. Each must be true of as many solutions as it claims.
fn branches(steps: &[Step], puzzle: &Puzzle, all: &[Vec<u8>], sums: &[Sum]) -> usize {
    let branch = |step: &Step| {
        let (name, digit) = step.text["Take ".len()..]
            .split('.')
            .next()
            .unwrap()
            .split_once(" = ")
            .unwrap();
        let is_among = |name: &str, digits: &[u8], values: &[i64]| {
            values.contains(&value(name, puzzle, digits, sums))
        };
        let own = all
            .iter()
            .filter(|digits| is_among(name, digits, &[digit.parse().unwrap()]))
            .cloned()
            .collect_vec();
        for (fact, digits) in step
            .case
            .iter()
            .flat_map(|step| &step.facts)
            .cartesian_product(&own)
        {
            assert!(is_among(&fact.name, digits, &fact.values), "{fact:?}");
        }
        let ends = branches(&step.case, puzzle, &own, sums).max(1);
        assert_eq!(ends, own.len());
        ends
    };
    steps
        .iter()
        .filter(|step| step.kind == StepKind::Branch)
        .map(branch)
        .sum()
}

fn cases_fail(step: &Step) -> bool {
    let ends = |last: &Step| last.facts.iter().any(|fact| fact.values.is_empty());
    step.case.iter().all(cases_fail)
        && (step.kind != StepKind::Case
            || step.case.last().map_or(step.text.contains("leaves"), ends))
}

/// Digits as the letters from A on, so that the puzzle has a solution.
fn word(number: u32, base: u32) -> String {
    let above = if number < base {
        String::new()
    } else {
        word(number / base, base)
    };
    above + &char::from(b'A' + (number % base) as u8).to_string()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sums(left in prop::collection::vec("[A-E]{1,3}", 2..4), right in prop::collection::vec("[A-E]{3}", 1..3), base in 5..=7_u32, distinct: bool) {
        let rules = Rules::in_base(base).unwrap().with_distinct(distinct);
        let puzzle = as_written(&format!("{} = {}", left.join(" + "), right.join(" + ")), rules);
        verify(&puzzle, &brute_force(&puzzle).unwrap(), &[[left, right]])?;
    }

    #[test]
    fn differences_with_side_conditions(
        (a, b) in (100..3000_u32, 100..3000_u32),
        base in 6..=10_u32,
        side in select(&["B < C", "odd(BA) or even(CD)", "not square(BC)", "B != 2 * C", "prime(BD)", "square(BE)", "triangular(CB)", "B * C >= D"][..]),
    ) {
        let [total, a, b] = [a + b, a, b].map(|number| word(number, base));
        let puzzle = as_written(&format!("{total} - {a} = {b}; {side}"), Rules::in_base(base).unwrap());
        verify(&puzzle, &solutions(&Solver::new(&puzzle).unwrap()), &[[vec![a, b], vec![total]]])?;
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn multiplications(factor in 100..500_u32, (high, low) in (1..7_u32, 1..7_u32), base in 7..=10_u32) {
        let times = high * base + low;
        let [a, b, first, second, total] = [factor, times, factor * low, factor * high, factor * times].map(|number| word(number, base));
        let puzzle = as_written(&format!("{a} * {b} = {first} + {second} = {total}"), Rules::in_base(base).unwrap());
        let all = solutions(&Solver::new(&puzzle).unwrap());
        prop_assert!(!all.is_empty());
        verify(&puzzle, &all, &[[vec![first, second + "0"], vec![total]]])?;
    }

    #[test]
    fn divisions(divisor in 120..999_u32, (high, low) in (1..10_u32, 1..10_u32), remainder in 10..99_u32) {
        let (left, whole) = (divisor * low + remainder, divisor * (10 * high + low) + remainder);
        let [a, b, c, d, e, f, g] = [whole, divisor, 10 * high + low, divisor * high, left, divisor * low, remainder].map(|number| word(number, 10));
        let puzzle = Puzzle::parse(&format!("{a} / {b} = {c} - {d} = {e} - {f} = {g}")).unwrap();
        let all = solutions(&Solver::new(&puzzle).unwrap());
        prop_assert!(!all.is_empty());
        let head = |word: &str| word[..word.len() - 1].to_owned();
        verify(&puzzle, &all, &[[vec![d, head(&e)], vec![head(&a)]], [vec![f, g], vec![e]]])?;
    }
}

#[test]
fn classics_need_no_search_and_fit_on_a_screen() {
    for text in [
        "SEND + MORE = MONEY",
        "FORTY + TEN + TEN = SIXTY",
        "COUNT - COIN = SNUB",
        "4 * ABCD = DCBA",
        "SLEEP*BED=RLPOVD+RBDBRR+OPLCS=COVERED",
        "DADDY/AKA=KM-DYNA=ARMY-ARKA=RA",
    ] {
        let puzzle = Puzzle::parse(text).unwrap();
        let explanation = explain(&puzzle, &runner()).unwrap().value;
        assert!(
            !explanation.searched && explanation.to_string().lines().count() <= 32,
            "{explanation}"
        );
        let facts = explanation
            .steps
            .iter()
            .flat_map(|step| &step.facts)
            .collect_vec();
        for (name, &digit) in puzzle
            .unknowns()
            .iter()
            .zip(explanation.solutions[0].digits())
        {
            assert!(
                facts
                    .iter()
                    .any(|fact| fact.name == *name && fact.values == [i64::from(digit)]),
                "{text}"
            );
        }
    }
}

#[test]
fn credit_goes_where_it_is_due() {
    let told = |text| {
        explain(&read(text, Rules::default()).unwrap(), &runner())
            .unwrap()
            .value
    };
    let money = told("SEND + MORE = MONEY").to_string();
    let sources = money
        .split("N = E + 1 from column ")
        .skip(1)
        .map(|rest| &rest[..1]);
    assert_eq!(sources.collect_vec(), ["3", "3"]);
    let odd = told("ODD + ODD = EVEN");
    assert!(
        !odd.searched && odd.to_string().matches("That is a solution.").count() == 2,
        "{odd}"
    );
    for (text, turn) in [
        (
            "ABC - CB = CA",
            "ABC - CB = CA is the same as the sum CB + CA = ABC.",
        ),
        (
            " ABC\n- CB\n----\n  CA",
            "The subtraction is the same as the sum CB + CA = ABC.",
        ),
        (
            "PORK / CHOP = C; C > 2",
            "PORK / CHOP = C is read as CHOP × C = PORK.",
        ),
        (
            "DADDY/AKA=KM-DYNA=ARMY-ARKA=RA",
            "Each subtraction is read as a sum.",
        ),
    ] {
        let explanation = told(text);
        assert!(explanation.steps[0].text.starts_with(turn), "{explanation}");
    }
}

#[test]
fn hints_lead_to_the_solution_a_letter_at_a_time() {
    let (mut puzzle, mut known) = (Puzzle::parse("SEND + MORE = MONEY").unwrap(), Vec::new());
    while known.len() < 8 {
        let next = hint(&puzzle, &runner()).unwrap().value;
        assert!(next.solutions.is_empty() && next.is_solvable() && !next.searched);
        let facts = next.steps.iter().flat_map(|step| &step.facts);
        let letters = facts.filter(|fact| fact.name.len() == 1 && fact.values.len() == 1);
        let letters = letters
            .map(|fact| format!("{}={}", fact.name, fact.values[0]))
            .collect_vec();
        assert!((1..=3).contains(&letters.len()), "{next}");
        puzzle
            .assign(&Source::new("hint", letters.join(",")))
            .unwrap();
        known.extend(letters);
    }
    assert_eq!(
        known.iter().sorted().join(" "),
        "D=7 E=5 M=1 N=6 O=0 R=8 S=9 Y=2"
    );
}

#[test]
fn sums_that_need_cases_stay_short() {
    for (text, most) in [
        ("DONALD + GERALD = ROBERT", 650),
        ("CROSS + ROADS = DANGER", 1000),
        ("BASE + BALL = GAMES", 300),
    ] {
        let explanation = explain(&Puzzle::parse(text).unwrap(), &runner())
            .unwrap()
            .value;
        assert!(
            !explanation.searched && explanation.length() <= most,
            "{explanation}"
        );
    }
}
