//! Every question against brute force.

use super::*;
use crate::{random, search::Stop};

pub fn indices(solutions: &[Solution<()>]) -> Vec<Vec<usize>> {
    solutions.iter().map(|it| it.indices().to_vec()).collect()
}

fn evidence(uniqueness: Uniqueness<()>) -> Vec<Vec<usize>> {
    indices(&uniqueness.evidence())
}

fn holding(all: &[Vec<usize>], with: &[usize], without: &[usize]) -> Vec<Vec<usize>> {
    let fits = |set: &&Vec<usize>| {
        with.iter().all(|it| set.contains(it)) && !without.iter().any(|it| set.contains(it))
    };
    all.iter().filter(fits).cloned().collect()
}

/// The ways to all solutions: one search or subtrees, in each engine, and the frontier.
fn methods<O>(solver: &Solver<O>) -> [Solver<O>; 7] {
    let (subtrees, bitset) = (hasty(solver, 0).memo(false), solver.engine(Engine::Bitset));
    [
        solver.clone(),
        bitset.clone(),
        subtrees,
        solver.engine(Engine::Learning),
        hasty(&bitset, 0).memo(false),
        hasty(solver, 200),
        frontier::eager(solver),
    ]
}

/// Dominoes on a board, with the number of each as its payload.
pub fn dominoes(rows: usize, columns: usize) -> Plain {
    let mut options = Vec::new();
    for cell in 0..rows * columns {
        let right = (cell % columns + 1 < columns).then_some(cell + 1);
        let below = Some(cell + columns).filter(|&other| other < rows * columns);
        options.extend(
            right
                .into_iter()
                .chain(below)
                .map(|other| vec![(cell, None), (other, None)]),
        );
    }
    Plain {
        ranges: vec![(1, 1); rows * columns],
        secondary: 0,
        options,
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_checker_accepts_just_the_solutions(plain in problems(9)) {
        let problem = plain.build();
        let sets = (0..=plain.options.len()).powerset();
        let accepted = sets.filter(|set| problem.check(set).is_ok()).sorted().collect_vec();
        prop_assert!(accepted.iter().flatten().all(|&it| problem.check(&[it, it]).is_err()));
        prop_assert_eq!(accepted, plain.brute_force());
    }

    #[test]
    fn the_solutions_that_a_symmetry_keeps_agree_with_brute_force((plain, generators) in symmetric_problems()) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let symmetry = Symmetry::on_items(&problem, &generators).unwrap();
        for element in symmetry.group().elements() {
            let kept = all.iter().filter(|it| element.apply_to_set(it) == **it);
            prop_assert_eq!(problem.solver().count_kept(&element), Ok(kept.count().into()));
        }
        let classes = symmetry.group().burnside(|it| problem.solver().count_kept(it));
        prop_assert_eq!(classes, Ok(problem.solver().up_to(&symmetry).count().value.classes));
    }

    #[test]
    fn the_fewest_to_take_back_agree_with_brute_force(plain in problems(16), picks in vec(0..99_usize, 0..8)) {
        prop_assume!(!plain.options.is_empty());
        let given = picks.iter().map(|pick| pick % plain.options.len()).unique().collect_vec();
        let lacking = |solution: &Vec<usize>| given.iter().copied().filter(|it| !solution.contains(it)).collect_vec();
        let ways = plain.brute_force().iter().map(lacking).min_set_by_key(Vec::len);
        let found = plain.build().solver().fewest_to_take_back(&given).unwrap();
        prop_assert!(found.map_or(ways.is_empty(), |gone| ways.contains(&gone)));
    }

    #[test]
    fn positions_agree_with_brute_force(
        plain in problems(16),
        steps in vec((0..3_usize, vec(0..99_usize, 0..3), vec(0..99_usize, 0..3)), 1..8),
    ) {
        prop_assume!(!plain.options.is_empty());
        let (problem, all) = (plain.build(), plain.brute_force());
        let (runner, mut rng) = (Runner::new().with_threads(1), random::rng(1, 0));
        for solver in [problem.solver(), problem.solver().engine(Engine::Learning), columns(&problem.solver(), true).engine(Engine::Bitset)] {
            let (mut position, mut with) = (solver.position(), Vec::new());
            for (kept, added, without) in &steps {
                with.truncate(*kept);
                with.extend(added.iter().map(|it| it % plain.options.len()));
                let without = without.iter().map(|it| it % plain.options.len()).collect_vec();
                let expected = holding(&all, &with, &without);
                let subproblem = problem.at(&with, &without);
                let listed = subproblem.solver().solutions().collect_vec();
                prop_assert_eq!(&indices(&listed).into_iter().sorted().collect_vec(), &expected);

                position.set(&with, &without);
                for most in [0, 1, 3, u64::MAX] {
                    prop_assert_eq!(position.count(most), Ok(most.min(expected.len() as u64)));
                }
                let answers = [
                    (1, indices(position.first().unwrap().as_slice())),
                    (1, indices(position.any(&mut rng).unwrap().as_slice())),
                    (2, evidence(subproblem.solver().on(&runner).uniqueness().value)),
                    (2, evidence(position.uniqueness().unwrap())),
                ];
                for (most, found) in &answers {
                    prop_assert_eq!(found.len(), expected.len().min(*most));
                    prop_assert!(found.iter().all_unique() && found.iter().all(|it| expected.contains(it)));
                }
                let mut fresh = solver.position();
                prop_assert_eq!(&evidence(fresh.set(&with, &without).uniqueness().unwrap()), &answers[3].1);
                prop_assert_eq!(fresh.nodes(), position.nodes());
            }
        }
    }

    #[test]
    fn counts_per_option_and_samples_agree_with_brute_force(plain in problems(16)) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let uses = (0..plain.options.len()).map(|it| holding(&all, &[it], &[]).len() as u64).collect_vec();
        let runners = [1, 3].map(|threads| Runner::new().with_threads(threads));
        for solver in methods(&problem.solver()) {
            let counts = solver.on(&runners[1]).per_option().value;
            prop_assert_eq!(counts.solutions, all.len() as u64);
            prop_assert_eq!(&counts.options, &uses);
            let [alone, together] = runners.each_ref().map(|it| indices(&solver.on(it).sample(20, 5).value));
            prop_assert_eq!(&alone, &together);
            prop_assert_eq!(alone.len(), if all.is_empty() { 0 } else { 20 });
            prop_assert!(alone.iter().all(|it| all.contains(it)));
        }
    }

    #[test]
    fn clues_leave_one_solution_and_none_is_spare(
        plain in problems(16), pick: usize, labels in vec(0..12_usize, 16), seed: u64,
    ) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let Some(solution) = all.get(pick % all.len().max(1)) else { return Ok(()) };
        // The last label stands for no group.
        let group = |label| (0..plain.options.len()).filter(|&it| labels[it] == label).collect_vec();
        let groups = (0..11).map(group).collect_vec();
        let offered = solution.iter().copied().filter(|&it| labels[it] < 11).collect_vec();
        let solver = problem.solver();
        for clues in [
            solver.position().clues(solution, &groups).unwrap(),
            solver.on(&Runner::new()).clues(solution, &groups, seed).value,
        ] {
            prop_assert_eq!(clues.is_some(), holding(&all, &offered, &[]).len() == 1);
            let Some(clues) = clues else { continue };
            prop_assert_eq!(holding(&all, &clues, &[]), [solution.clone()]);
            for &clue in &clues {
                let (together, rest): (Vec<_>, Vec<_>) = clues.iter().partition(|&&it| labels[it] == labels[clue]);
                prop_assert!(together.iter().eq(offered.iter().filter(|&&it| labels[it] == labels[clue])));
                prop_assert!(holding(&all, &rest, &[]).len() > 1);
            }
        }
    }

    #[test]
    fn the_cheapest_agree_with_brute_force(
        plain in problems(18),
        costs in prop_oneof![vec(0..3_i64, 18), vec(-50..100_i64, 18), vec(0..1_i64 << 55, 18)],
        wanted in prop_oneof![Just(1), 0..9_usize],
    ) {
        let (problem, all) = (plain.build_with_costs(&costs), plain.brute_force());
        let cost = |set: &Vec<usize>| set.iter().map(|&it| costs[it]).sum::<i64>();
        let expected = all.iter().map(cost).sorted().take(wanted).collect_vec();
        let solver = problem.solver();
        for solver in [solver.clone(), frontier::eager(&solver), hasty(&solver, 0), hasty(&solver, 0).engine(Engine::Sparse)] {
            let [alone, together] = [1, 3].map(|it| indices(&solver.on(&Runner::new().with_threads(it)).cheapest(wanted).value));
            prop_assert_eq!(&alone, &together);
            prop_assert!(alone.iter().all_unique() && alone.iter().all(|it| all.contains(it)));
            prop_assert_eq!(&alone.iter().map(cost).collect_vec(), &expected);
        }
    }
}

#[test]
fn samples_pass_a_chi_squared_test() {
    let problem = dominoes(4, 6).build();
    let all = indices(&problem.solver().solutions().collect_vec());
    assert_eq!(all.len(), 281);
    for solver in methods(&problem.solver())
        .into_iter()
        .chain([hasty(&problem.solver(), 5000)])
    {
        let drawn = solver
            .on(&Runner::new().with_threads(1))
            .sample(50 * all.len(), 11)
            .value;
        let seen = indices(&drawn).into_iter().counts();
        let deviation = |set| (seen.get(set).copied().unwrap_or(0) as f64 - 50.0).powi(2) / 50.0;
        let chi_squared: f64 = all.iter().map(deviation).sum();
        // With 280 degrees of freedom, one run in a thousand falls beyond each end.
        assert!((212.0..359.0).contains(&chi_squared), "{chi_squared}");
    }
}

#[test]
fn samples_of_too_many_to_list_follow_the_counts_per_option() {
    let (problem, runner) = (dominoes(12, 12).build(), Runner::new().with_threads(1));
    let counts = problem.solver().on(&runner).per_option().value;
    assert_eq!(counts.solutions, 53_060_477_521_960_000);
    assert_eq!(
        counts.options[100],
        problem.at(&[100], &[]).solver().count().value.solutions
    );
    let drawn = indices(&problem.solver().on(&runner).sample(2000, 3).value);
    assert!(drawn.iter().all(|it| problem.check(it).is_ok()));
    let seen = drawn.into_iter().flatten().counts();
    for (option, count) in counts.options.iter().enumerate() {
        let share = count.to_f64() / counts.solutions.to_f64();
        let deviation = (2000.0 * share * (1.0 - share)).sqrt();
        assert!((seen[&option] as f64 - 2000.0 * share).abs() < 4.5 * deviation);
    }
}

#[test]
fn wide_trees_have_the_same_counts_per_option_by_every_method() {
    let (problem, runner) = (dominoes(6, 7).build(), Runner::new().with_threads(2));
    let mut uses = vec![0_u64; problem.options().len()];
    for solution in problem.solver().solutions() {
        solution
            .indices()
            .iter()
            .for_each(|&option| uses[option] += 1);
    }
    for solver in methods(&problem.solver()) {
        assert_eq!(solver.on(&runner).per_option().value.options, uses);
    }
}

#[test]
fn every_question_stops_and_says_so() {
    let problem = dominoes(14, 14).build();
    let (solver, runner) = (problem.solver(), Runner::new());
    assert_eq!(
        solver.within(1000).position().count(u64::MAX),
        Err(Stop::WorkLimit)
    );
    let solution = solver.first().unwrap().indices().to_vec();
    runner.interrupt();
    assert_eq!(
        solver.on(&runner).position().count(1),
        Err(Stop::Interrupted)
    );
    let endings = [
        solver.on(&runner).uniqueness().ending,
        solver.on(&runner).per_option().ending,
        solver.on(&runner).sample(1, 0).ending,
        solver.on(&runner).cheapest(1).ending,
        solver
            .on(&runner)
            .clues(&solution, std::slice::from_ref(&solution), 0)
            .ending,
    ];
    assert!(
        endings
            .iter()
            .all(|it| it.stop() == Some(Stop::Interrupted))
    );
}

#[test]
fn the_cheapest_of_many_agree_with_a_listing() {
    use rand::RngExt;

    let plain = dominoes(6, 7);
    let all = indices(&plain.build().solver().solutions().collect_vec());
    for (seed, range) in [0..2, 0..1000, -1 << 40..1 << 40].into_iter().enumerate() {
        let mut rng = random::rng(seed as u64, 0);
        let costs = plain
            .options
            .iter()
            .map(|_| rng.random_range(range.clone()))
            .collect_vec();
        let problem = plain.build_with_costs(&costs);
        let expected = all
            .iter()
            .map(|it| problem.cost_of(it))
            .sorted()
            .collect_vec();
        for (wanted, engine) in iproduct!([1, 700], [Engine::Sparse, Engine::Bitset]) {
            let solver = problem.solver().engine(engine);
            let [alone, together] = [1, 3].map(|it| {
                indices(
                    &solver
                        .on(&Runner::new().with_threads(it))
                        .cheapest(wanted)
                        .value,
                )
            });
            assert_eq!(alone, together);
            assert_eq!(
                alone.iter().map(|it| problem.cost_of(it)).collect_vec(),
                expected[..wanted]
            );
        }
    }
}
