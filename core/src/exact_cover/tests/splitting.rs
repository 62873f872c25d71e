//! However often a search is split, its parts add up to the whole.

use super::*;
use crate::exact_cover::engine::Event;

/// The sorted solutions of a search that is split after each solution and each `ticks`.
pub fn listed(solver: &Solver<()>, ticks: u64) -> Vec<Vec<usize>> {
    let (mut parts, mut found, mut splits) =
        (vec![solver.setup.tree().explorer()], Vec::new(), 0..300);
    while let Some(mut part) = parts.pop() {
        loop {
            match part.advance(part.search.ticks() + ticks) {
                Event::Done => break,
                Event::Solution => found.push(part.found.options.clone()),
                Event::Paused => {}
            }
            parts.extend(splits.next().and_then(|_| part.split()));
        }
    }
    found.into_iter().sorted().collect()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_parts_of_a_search_meet_each_solution_once(plain in problems(14), ticks in 1..400_u64) {
        let (problem, expected) = (plain.build(), plain.brute_force());
        for engine in [Engine::Sparse, Engine::Bitset] {
            prop_assert_eq!(&listed(&problem.solver().engine(engine), ticks), &expected);
        }
    }
}

#[test]
fn the_parts_of_a_symmetric_search_meet_each_class_once() {
    let pairs = (0..10).array_combinations();
    let plain = Plain {
        ranges: vec![(1, 1); 10],
        secondary: 0,
        options: pairs.map(|[a, b]| vec![(a, None), (b, None)]).collect(),
    };
    let problem = plain.build();
    let maps: [fn(usize) -> usize; 2] = [|item| (item + 1) % 10, |item| 9 - item];
    let generators = maps.map(|map| Permutation::from_fn(10, map).unwrap());
    let symmetry = Symmetry::on_items(&problem, &generators).unwrap();
    let solver = problem.solver().up_to(&symmetry);
    let whole = solver.solutions().map(|it| it.indices().to_vec());
    let whole = whole.sorted().collect_vec();
    // Chord diagrams of five chords, up to turns and reflections.
    assert_eq!(whole.len(), 79);
    for ticks in [1, 300, 5000] {
        assert_eq!(listed(&solver, ticks), whole);
    }
}
