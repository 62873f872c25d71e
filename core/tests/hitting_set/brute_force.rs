//! Every method against a trial of all subsets, on local problems and others.

use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::select};
use puzzle_core::{
    hitting_set::{MAX_COST, Method, Options, Order, Problem},
    symmetry::{Group, Permutation},
};

use crate::{minima, one_thread, seeded, solve};

fn all_minima(problem: &Problem) -> Vec<Vec<usize>> {
    let masks = problem
        .sets()
        .map(|set| set.iter().map(|e| 1 << e).sum::<u32>())
        .collect_vec();
    let elements = problem.element_count();
    let hitting = (0..1u32 << elements).filter(|chosen| masks.iter().all(|set| set & chosen != 0));
    let members = |chosen: u32| (0..elements).filter(|e| chosen >> e & 1 == 1).collect_vec();
    hitting
        .min_set_by_key(|&chosen| problem.cost_of(&members(chosen)))
        .into_iter()
        .map(members)
        .sorted()
        .collect()
}

/// Sets that each lie in a window of a ring; a wide window makes them not local at all.
fn problems() -> impl Strategy<Value = Problem> {
    (1..=15usize, 2..=15usize, 1..=5usize).prop_flat_map(|(elements, window, least)| {
        let set = (0..elements, vec(0..window, least..least + 4));
        vec(set, 0..60).prop_map(move |sets| {
            let place = |(start, steps): (usize, Vec<usize>)| {
                steps.into_iter().map(move |step| (start + step) % elements)
            };
            Problem::new(elements, sets.into_iter().map(place)).unwrap()
        })
    })
}

/// The same, half of them with costs: small with many ties, with a common divisor, or huge.
fn with_and_without_costs(
    problems: impl Strategy<Value = Problem>,
) -> impl Strategy<Value = Problem> {
    let ranges = [(1, 1), (1, 1), (1, 1), (3, 1), (9, 10), (MAX_COST / 16, 1)];
    (problems, select(ranges.to_vec()), vec(0..MAX_COST, 16)).prop_map(
        |(problem, (most, unit), draws)| {
            let costs = draws[..problem.element_count()]
                .iter()
                .map(|draw| unit * (1 + draw % most));
            problem.with_costs(costs.collect()).unwrap()
        },
    )
}

fn every_way(problem: &Problem) -> Vec<Options> {
    let sweep = Options::default().method(Method::Sweep);
    let odd_then_even = (0..problem.element_count())
        .sorted_by_key(|e| e % 2 == 0)
        .collect();
    let mut ways = vec![
        Options::default(),
        Options::default().method(Method::Branch),
        sweep.clone(),
        sweep.clone().order(Order::Ranked(2)),
        sweep.clone().order(Order::Given(odd_then_even)),
        sweep.memory(0),
    ];
    ways.extend(cfg!(feature = "sat").then(|| Options::default().method(Method::Cores)));
    // Local search finds most minima first, which would hide a prover that prunes too much.
    let alone = ways
        .iter()
        .map(|way| way.clone().local_search(false))
        .collect_vec();
    ways.into_iter().chain(alone).collect()
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn every_method_proves_the_least_size_and_lists_every_minimum(problem in with_and_without_costs(problems())) {
        let expected = all_minima(&problem);
        for options in every_way(&problem) {
            let solution = solve(&problem, &options);
            prop_assert!(solution.is_optimal(), "{options:?}");
            prop_assert!(expected.iter().any(|one| one == solution.elements()), "{options:?}");
            prop_assert_eq!(&minima(&problem, None, &options), &expected, "{:?}", options);
            let count = problem.count_minima(&solution, &options, &one_thread()).unwrap();
            prop_assert_eq!(count.value.count, expected.len() as u64);
        }
    }

    #[test]
    fn the_searches_on_bitsets_find_the_least_size_unaided(problem in problems()) {
        let small = problem.sets().map(|set| set.iter().copied().take(3));
        let triples = Problem::new(problem.element_count(), small).unwrap();
        for (problem, method) in [(problem, Method::Dense), (triples, Method::Clique)] {
            let solution = solve(&problem, &Options::default().method(method).local_search(false));
            prop_assert!(solution.is_optimal() && all_minima(&problem).iter().any(|one| one == solution.elements()));
        }
    }

    #[test]
    fn forced_and_forbidden_elements_leave_the_minima_that_obey_them(
        problem in with_and_without_costs(problems()),
        with in 0..15usize,
        without in 0..15usize,
    ) {
        let (with, without) = (with % problem.element_count(), without % problem.element_count());
        let Ok(restricted) = problem.restricted(&[with], &[without]) else {
            prop_assert_eq!(with, without);
            return Ok(());
        };
        let obeys = |chosen: &Vec<usize>| {
            chosen.contains(&with) && !chosen.contains(&without) && problem.first_missed(chosen).is_none()
        };
        let least = (0..problem.element_count()).powerset().filter(obeys).map(|c| problem.cost_of(&c)).min();
        let solution = restricted.solve(&Options::default(), &one_thread()).unwrap().value;
        prop_assert!(solution.iter().all(|solution| obeys(&solution.elements().to_vec())));
        prop_assert_eq!(solution.map(|solution| solution.cost()), least);
    }

    #[test]
    fn a_symmetry_leaves_one_minimum_of_each_orbit(elements in 3..13usize, shapes in vec(vec(0..13usize, 2..5), 1..4)) {
        let turned = |set: &[usize], by: usize| set.iter().map(|e| (e + by) % elements).sorted().collect_vec();
        let sets = shapes.iter().cartesian_product(0..elements).map(|(shape, by)| turned(shape, by));
        let problem = Problem::new(elements, sets).unwrap();
        let turn = Permutation::from_fn(elements, |e| (e + 1) % elements).unwrap();
        let group = Group::new(elements, [turn]).unwrap();
        let orbit = |set: &Vec<usize>| (0..elements).map(|by| turned(set, by)).min();
        let listed = minima(&problem, Some(&group), &Options::default());
        let expected = all_minima(&problem).iter().map(orbit).sorted().dedup().collect_vec();
        prop_assert_eq!(listed.iter().map(orbit).sorted().collect_vec(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn local_search_finds_the_least_size_and_claims_no_more(problem in with_and_without_costs(problems())) {
        let least = problem.cost_of(&all_minima(&problem)[0]);
        let solution = solve(&problem, &Options::default().method(Method::Local));
        prop_assert_eq!(solution.cost(), least);
        prop_assert!(solution.lower_bound() as u64 <= least);
    }
}
