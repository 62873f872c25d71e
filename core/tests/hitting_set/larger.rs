//! Problems past brute force: the methods against each other and against known formulas.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::{collection::vec, prelude::*};
use puzzle_core::{
    hitting_set::{Builder, MAX_ELEMENTS, Method, Options, Order, Problem},
    search::{Outcome, Runner, Stop},
    symmetry::{Group, Permutation},
};

use crate::{minima, one_thread, seeded, solve};

/// Dominating sets of a square grid.
fn domination(side: usize) -> Problem {
    let cells = || iproduct!(0..side, 0..side);
    let near = |(x, y): (usize, usize)| {
        cells().positions(move |(a, b)| x.abs_diff(a) + y.abs_diff(b) <= 1)
    };
    Problem::new(side * side, cells().map(near)).unwrap()
}

/// The lines of the affine space with three points on a line. What a hitting set leaves is a cap.
fn lines(dimension: u32) -> Problem {
    let points = 3usize.pow(dimension);
    let third = |a: usize, b: usize| {
        let places = (0..dimension).map(|digit| 3usize.pow(digit));
        places
            .map(|place| (6 - a / place % 3 - b / place % 3) % 3 * place)
            .sum::<usize>()
    };
    let triples = iproduct!(0..points, 0..points).map(|(a, b)| [a, b, third(a, b)]);
    Problem::new(points, triples.filter(|[a, b, c]| a < b && b < c)).unwrap()
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_sweep_and_branching_list_the_same_minima(sets in vec((0..40usize, vec(0..9usize, 3..8)), 100..250)) {
        let sets = sets.iter().map(|(start, steps)| steps.iter().map(move |step| start + step));
        let problem = Problem::new(48, sets).unwrap();
        let by = |method| minima(&problem, None, &Options::default().method(method));
        prop_assert_eq!(by(Method::Sweep), by(Method::Branch));
    }
}

#[test]
fn grids_have_their_known_domination_numbers() {
    // OEIS A104519.
    for (side, least) in [(7, 12), (9, 20), (11, 29)] {
        let solution = solve(&domination(side), &Options::default().method(Method::Sweep));
        assert_eq!((solution.size(), solution.lower_bound()), (least, least));
    }
}

#[test]
fn the_largest_caps_of_27_points_are_2106_of_size_9() {
    for method in [Method::Sweep, Method::Branch] {
        let all = minima(&lines(3), None, &Options::default().method(method));
        assert_eq!((all.len(), all[0].len()), (2106, 27 - 9));
    }
}

#[test]
fn an_odd_ring_needs_over_half_its_elements() {
    let ring = Problem::new(601, (0..601).map(|i| [i, (i + 1) % 601])).unwrap();
    assert_eq!(
        solve(&ring, &Options::default().method(Method::Sweep)).lower_bound(),
        301
    );
}

#[test]
fn the_answer_is_the_same_on_any_thread_count() {
    for method in [Method::Auto, Method::Branch] {
        let (problem, options) = (domination(11), Options::default().method(method));
        let threaded = problem
            .solve(&options, &Runner::new().with_threads(3))
            .unwrap();
        assert_eq!(threaded.value, Some(solve(&problem, &options)));
    }
}

#[test]
fn a_second_order_is_another_proof() {
    let by = |rank| {
        solve(
            &domination(9),
            &Options::default()
                .method(Method::Sweep)
                .order(Order::Ranked(rank)),
        )
    };
    let (first, second) = (by(1), by(2));
    assert_eq!(
        (first.methods(), second.methods()),
        (&[Method::Sweep][..], &[Method::Sweep][..])
    );
    assert_eq!(first.lower_bound(), second.lower_bound());
    assert_ne!(first.order(), second.order());
}

#[test]
fn a_stopped_search_has_a_solution_and_claims_no_proof() {
    let (problem, options) = (lines(5), Options::default());
    for limit in [0, 50] {
        let runner = one_thread().with_time_limit(Duration::from_millis(limit));
        let Outcome { value, ending } = problem.solve(&options, &runner).unwrap();
        let solution = value.unwrap();
        assert_eq!(problem.first_missed(solution.elements()), None);
        assert!(!solution.is_optimal());
        assert_eq!(ending.stop(), Some(Stop::TimeLimit));
        assert!(problem.minima(&solution, None, &options, &runner).is_err());
    }
}

#[test]
fn an_empty_set_has_no_solution_and_no_sets_need_nothing() {
    let hopeless = Problem::new(2, [vec![0], vec![]]).unwrap();
    assert_eq!(
        hopeless.solve(&Options::default(), &one_thread()),
        Ok(Outcome::new(None, None))
    );
    let free = Problem::new(2, Vec::<Vec<usize>>::new()).unwrap();
    assert_eq!(
        minima(&free, None, &Options::default()),
        [Vec::<usize>::new()]
    );
}

#[test]
fn bad_requests_are_refused() {
    assert!(Problem::new(2, [[2]]).is_err());
    assert!(Problem::new(MAX_ELEMENTS + 1, [[0]]).is_err());
    let path = Problem::new(3, [[0, 1], [1, 2]]).unwrap();
    assert!(
        path.clone()
            .with_names(["a", "b", "a"].map(String::from).into())
            .is_err()
    );
    let options = Options::default().order(Order::Given(vec![0, 1, 1]));
    assert!(path.solve(&options, &one_thread()).is_err());
    assert!(
        path.solve(&options.order(Order::Ranked(0)), &one_thread())
            .is_err()
    );
    let named = path.clone().with_costs(vec![2; 3]).unwrap();
    assert_eq!((named.cost_of(&[0, 9]), &*named.name(9)), (3, "10"));
    let swap = |a, b| Group::new(3, [Permutation::from_cycles(3, &[&[a, b]]).unwrap()]).unwrap();
    assert!(path.check_symmetry(&swap(0, 1)).is_err());
    assert!(path.check_symmetry(&swap(0, 2)).is_ok());
}

#[test]
fn the_builder_numbers_its_elements_and_names_the_first_mistake() {
    let mut builder = Builder::new();
    builder.element('b').element('a').set(['a', 'a']);
    let model = builder.clone().build().unwrap();
    assert_eq!(model.problem(), &Problem::new(2, [[1]]).unwrap());
    assert_eq!((model.index(&'a'), model.index(&'z')), (Some(1), None));
    let mut twice = builder.clone();
    twice.element('a').set(['z']);
    assert_eq!(
        twice.build().unwrap_err().message(),
        "element 'a' is declared twice"
    );
    builder.set(['z']);
    assert_eq!(
        builder.build().unwrap_err().message(),
        "set 1 holds the undeclared element 'z'"
    );
}
