//! Exact cover and the search on variables, against trying every assignment.

use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;
use puzzle_core::puzzle::Puzzle;
use puzzle_core::search::Stop;
use puzzle_core::variables::{Model, Rule};

const VARIABLES: usize = 6;

fn brute_force(model: &Model) -> Vec<Vec<i32>> {
    let domains = model.variables.iter().map(|v| v.values.iter().copied());
    let all = domains.multi_cartesian_product();
    all.filter(|values| model.is_solution(values))
        .sorted()
        .collect()
}

fn by_cover(model: &Model) -> Vec<Vec<i32>> {
    let solutions = model.problem().unwrap().solver().solutions();
    let decoded = solutions.map(|solution| model.decode(&solution.options().collect_vec()));
    let whole = decoded.map(|values| values.into_iter().flatten().collect());
    whole.sorted().collect()
}

fn by_search(model: &Model) -> Vec<Vec<i32>> {
    let mut found = Vec::new();
    let stop = model.search().unwrap().for_each(|values| {
        found.push(values.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(stop, None);
    found.sort();
    found
}

fn rule() -> impl Strategy<Value = Rule> {
    let some = |sizes| subsequence(Vec::from_iter(0..VARIABLES), sizes).prop_shuffle();
    let terms = vec((0..VARIABLES, prop_oneof![3 => Just(1), 1 => -3..4]), 0..5);
    let sets = |variables: Vec<usize>| {
        let set = subsequence(Vec::from_iter(-2..=3), variables.len());
        vec(set, 0..12).prop_map(move |sets| Rule::AllDifferent {
            variables: variables.clone(),
            sets: Some(sets),
        })
    };
    let table = |variables: Vec<usize>| {
        vec(vec(-1..4, variables.len()), 0..40).prop_map(move |rows| Rule::Table {
            variables: variables.clone(),
            rows,
        })
    };
    let steps = vec((0..3u32, -1..3, 0..3u32), 5..30);
    let automaton = (vec(0..VARIABLES, 0..5), steps, vec(0..3u32, 1..4));
    prop_oneof![
        some(0..=4).prop_map(Rule::all_different),
        some(0..=4).prop_flat_map(sets),
        some(0..=3).prop_flat_map(table),
        (terms, -1..5).prop_map(|(terms, total)| Rule::weighted_sum(terms, total)),
        automaton.prop_map(|(variables, steps, accepting)| Rule::Automaton {
            variables,
            start: 0,
            transitions: steps.into_iter().unique_by(|s| (s.0, s.1)).collect(),
            accepting,
        }),
    ]
}

/// The Latin squares of this order.
fn latin(order: usize) -> Model {
    let mut model = Model::default();
    (0..order * order).for_each(|cell| _ = model.variable(cell.to_string(), 1..=order as i32));
    for line in 0..order {
        model.rule(Rule::all_different((0..order).map(|at| line * order + at)));
        model.rule(Rule::all_different((0..order).map(|at| at * order + line)));
    }
    model
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(28),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_solvers_find_what_brute_force_does(
        domains in vec(subsequence(vec![-1, 0, 1, 2], 2..=4).prop_shuffle(), VARIABLES),
        rules in vec(rule(), 0..4),
    ) {
        let mut model = Model::default();
        domains.into_iter().for_each(|values| _ = model.variable("x", values));
        model.rules = rules;
        let expected = brute_force(&model);
        prop_assert_eq!(&by_cover(&model), &expected);
        prop_assert_eq!(&by_search(&model), &expected);
        let json = serde_json::to_string(&model).unwrap();
        prop_assert_eq!(serde_json::from_str::<Model>(&json).unwrap(), model);
    }

    #[test]
    fn implied_sums_lose_no_solution(cage_of in vec(0..7usize, 16), square in 0..576usize) {
        static SQUARES: std::sync::LazyLock<Vec<Vec<i32>>> =
            std::sync::LazyLock::new(|| by_cover(&latin(4)));
        let mut model = latin(4);
        for cage in 0..6 {
            let cells = cage_of.iter().positions(|&own| own == cage);
            model.rule(Rule::sum(cells.clone(), cells.map(|cell| SQUARES[square][cell]).sum()));
        }
        let expected = SQUARES.iter().filter(|square| model.is_solution(square));
        let expected = expected.cloned().collect_vec();
        prop_assert_eq!(&by_search(&model), &expected);
        if square % 8 == 0 {
            prop_assert_eq!(&by_cover(&model), &expected);
        }
    }
}

#[test]
fn restarts_repeat_no_solution_and_lose_none() {
    // Queens take many nodes for few solutions, and have no sums, so both guides get a turn.
    let mut model = Model::default();
    let queens = Vec::from_iter((0..9).map(|rank| model.variable(rank.to_string(), 0..9)));
    for [&a, &b] in queens.iter().array_combinations() {
        model.relation([a, b], |[x, y]| x.abs_diff(y) as usize != b - a);
    }
    model.rule(Rule::all_different(queens.clone()));
    assert_eq!(by_search(&model).iter().dedup().count(), 352);
    let is_rare = |files: &[i32]| files.iter().fold(0, |hash, file| (hash * 9 + file) % 151) == 7;
    let expected = by_search(&model).into_iter().filter(|files| is_rare(files));
    let expected = expected.collect_vec();
    model.automaton(
        queens,
        0,
        |hash, file| Some((hash * 9 + file) % 151),
        |&hash| hash == 7,
    );
    assert!(!expected.is_empty());
    assert_eq!(by_search(&model), expected);
}

#[test]
fn a_search_takes_positions_and_a_limit() {
    let mut search = latin(3).search().unwrap();
    let square = search.set(&[(0, 3), (1, 1)], &[(3, 1)]).first();
    assert_eq!(square, Ok(Some(vec![3, 1, 2, 2, 3, 1, 1, 2, 3])));
    assert_eq!(search.set(&[(0, 7)], &[]).first(), Ok(None));
    let mut limited = latin(6).search().unwrap().within(100);
    let stop = limited.for_each(|_| ControlFlow::Continue(()));
    assert_eq!(stop, Some(Stop::Patience));
}

#[test]
fn a_faulty_model_is_refused() {
    for (rule, cause) in [
        (r#""all_different","variables":[0,2]"#, "no variable 2"),
        (r#""all_different","variables":[0,0]"#, "repeated"),
        (r#""table","variables":[0,1],"rows":[[1]]"#, "one value"),
        (
            r#""sum","variables":[0],"weights":[1,2],"total":1"#,
            "one weight",
        ),
        (
            r#""automaton","variables":[0],"start":0,"transitions":[[0,1,0],[0,1,1]],"accepting":[]"#,
            "two transitions",
        ),
    ] {
        let variables = r#"[{"name":"a","values":[1,2]},{"name":"b","values":[1,20]}]"#;
        let json = format!(r#"{{"variables":{variables},"rules":[{{"rule":{rule}}}]}}"#);
        let mut model: Model = serde_json::from_str(&json).unwrap();
        assert!(model.problem().unwrap_err().message().contains(cause));
        model.rules.clear();
        assert!(model.search().is_err() && by_cover(&model).len() == 4);
    }
}
