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

    #[test]
    fn the_parts_of_a_count_share_a_memo(plain in problems(14), ticks in 1..400_u64) {
        let (problem, memo) = (plain.build(), Memo::new(1 << 16));
        // The second count reads what the parts of the first have left in the memo.
        for _ in 0..2 {
            let solver = problem.solver().rule(Rule::Sweep);
            let mut search = solver.setup.tree().explorer().search;
            let count = MemoCount::new(&mut search, &memo);
            let (mut parts, mut total) = (vec![(search, count)], Count::default());
            while let Some((mut search, mut count)) = parts.pop() {
                loop {
                    let deadline = search.ticks() + ticks;
                    if count.advance(&mut search, deadline) {
                        break;
                    }
                    let mut other = search.clone();
                    parts.extend(count.hand_over(&mut search, &mut other).map(|count| (other, count)));
                }
                total += count.count();
            }
            prop_assert_eq!(total, plain.brute_force().len() as u64);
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
