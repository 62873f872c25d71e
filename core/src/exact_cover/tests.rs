//! Every engine, rule, SIMD level and thread count against brute force.

mod frontier;
mod learning;
mod questions;
mod shortcuts;
mod splitting;
mod strips;

use fearless_simd::Level;
use itertools::{Itertools, iproduct};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    Count,
    search::{Runner, Team},
    symmetry::{Group, Permutation},
};

/// A problem as plain data: the ranges of its primary items, and options of (item, colour).
#[derive(Clone, Debug)]
struct Plain {
    ranges: Vec<(u32, u32)>,
    secondary: usize,
    options: Vec<Vec<(usize, Option<u32>)>>,
}

impl Plain {
    fn build(&self) -> Problem<usize, ()> {
        self.build_with_costs(&[])
    }

    fn build_with_costs(&self, costs: &[i64]) -> Problem<usize, ()> {
        let mut builder = Builder::new();
        for item in 0..self.ranges.len() + self.secondary {
            match self.ranges.get(item) {
                Some(&(lower, upper)) => builder.primary_range(item, lower..=upper),
                None => builder.secondary(item),
            };
        }
        for (index, option) in self.options.iter().enumerate() {
            let plain = option
                .iter()
                .filter(|entry| entry.1.is_none())
                .map(|entry| entry.0);
            builder.colored_option(
                (),
                plain,
                option
                    .iter()
                    .filter_map(|&(item, color)| Some((item, color?))),
            );
            if let Some(&cost) = costs.get(index) {
                builder.cost(cost);
            }
        }
        builder.build().unwrap()
    }

    /// Grows every set of options that breaks no upper bound, and keeps those that are enough.
    fn brute_force(&self) -> Vec<Vec<usize>> {
        let uses = |set: &[usize], item: usize| {
            let entries = set.iter().flat_map(|&option| &self.options[option]);
            entries
                .filter(|entry| entry.0 == item)
                .map(|entry| entry.1)
                .collect_vec()
        };
        let fits = |set: &[usize], item: usize| match (self.ranges.get(item), uses(set, item)) {
            (Some(range), uses) => uses.len() <= range.1 as usize,
            (None, uses) => uses.len() <= 1 || (uses[0].is_some() && uses.iter().all_equal()),
        };
        let mut sets = vec![Vec::new()];
        for (index, option) in self.options.iter().enumerate() {
            if option.iter().any(|entry| entry.0 < self.ranges.len()) {
                let grown = sets.iter().map(|set| [set, &[index][..]].concat());
                sets.extend(
                    grown
                        .filter(|set| option.iter().all(|entry| fits(set, entry.0)))
                        .collect_vec(),
                );
            }
        }
        sets.retain(|set| {
            self.ranges
                .iter()
                .enumerate()
                .all(|(item, range)| uses(set, item).len() >= range.0 as usize)
        });
        sets.into_iter().sorted().collect()
    }
}

fn problems(most_options: usize) -> impl Strategy<Value = Plain> {
    let range = prop_oneof![5 => Just((1, 1)), 3 => (0..3_u32, 0..3_u32).prop_map(|(lower, slack)| (lower, lower + slack))];
    (vec(range, 1..6), 0..4_usize).prop_flat_map(move |(ranges, secondary)| {
        let primary = ranges.len();
        let entry = (
            0..primary + secondary,
            prop::option::weighted(0.7, 0..3_u32),
        );
        let option = vec(entry, 1..4).prop_map(move |entries| {
            let entries = entries.into_iter().unique_by(|entry| entry.0);
            entries
                .map(|(item, color)| (item, color.filter(|_| item >= primary)))
                .collect_vec()
        });
        vec(option, 0..most_options).prop_map(move |options| Plain {
            ranges: ranges.clone(),
            secondary,
            options,
        })
    })
}

/// A problem whose options are closed under some permutations of its items.
fn symmetric_problems() -> impl Strategy<Value = (Plain, Vec<Permutation>)> {
    let shuffled = |items: std::ops::Range<usize>| Just(items.collect_vec()).prop_shuffle();
    let generator = (shuffled(0..4), shuffled(4..6), shuffled(6..8));
    let range =
        || prop_oneof![3 => Just((1, 1)), 1 => Just((0, 1)), 1 => Just((2, 2)), 1 => Just((0, 2))];
    let option = vec((0..8_usize, prop::option::of(0..2_u32)), 1..4);
    (vec(generator, 1..3), range(), range(), vec(option, 1..7)).prop_map(
        |(generators, first, second, seeds)| {
            let generators = generators
                .into_iter()
                .map(|(a, b, c)| Permutation::from_images([a, b, c].concat()).unwrap());
            let group = Group::new(8, generators).unwrap();
            let mut options = Vec::new();
            for seed in seeds {
                let image = |element: Permutation| {
                    let entries = seed.iter().unique_by(|entry| entry.0);
                    entries
                        .map(|&(item, color)| (element.apply(item), color.filter(|_| item >= 6)))
                        .sorted()
                        .collect_vec()
                };
                let orbit = group.elements().map(image).unique().collect_vec();
                if options.len() + orbit.len() <= 22 {
                    options.extend(orbit);
                }
            }
            let ranges = vec![first, first, first, first, second, second];
            (
                Plain {
                    ranges,
                    secondary: 2,
                    options,
                },
                group.generators().to_vec(),
            )
        },
    )
}

fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let between = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let between = [None];
    between
        .into_iter()
        .flatten()
        .chain([Level::baseline(), best])
        .collect()
}

/// Each engine and rule with either kind of column, at the best SIMD level, and then the bitsets at every level.
fn variants<O>(solver: &Solver<O>) -> Vec<Solver<O>> {
    let forced = iproduct!(
        [Engine::Sparse, Engine::Bitset],
        [Rule::Fewest, Rule::Sweep],
        [false, true]
    );
    let mut variants = forced
        .map(|(engine, rule, fixed)| columns(solver, fixed).engine(engine).rule(rule))
        .collect_vec();
    variants.extend(simd_levels().into_iter().map(|level| {
        let mut solver = solver.engine(Engine::Bitset);
        solver.setup.settings.simd = level;
        solver
    }));
    variants.push(solver.clone());
    variants
}

fn columns<O>(solver: &Solver<O>, fixed: bool) -> Solver<O> {
    let mut solver = solver.clone();
    solver.setup.settings.fixed_columns = Some(fixed);
    solver
}

/// Without patience even a tiny problem is probed and cut into units.
fn hasty<O>(solver: &Solver<O>, patience: u64) -> Solver<O> {
    let mut solver = solver.clone();
    solver.setup.settings.patience = patience;
    solver
}

fn listed<O>(solver: &Solver<O>, threads: usize) -> Vec<(Vec<usize>, Count)> {
    let mut solutions = solver.on(&Runner::new().with_threads(threads)).solutions();
    let found = (solutions.by_ref())
        .map(|solution| (solution.indices().to_vec(), solution.orbit_size().clone()))
        .collect();
    assert_eq!(solutions.stop(), None);
    found
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_variant_agrees_with_brute_force(plain in problems(18)) {
        let (problem, expected) = (plain.build(), plain.brute_force());
        for solver in variants(&problem.solver()) {
            let found = solver.solutions().map(|solution| solution.indices().to_vec());
            prop_assert_eq!(&found.sorted().collect_vec(), &expected);
            prop_assert_eq!(solver.count().value.solutions, expected.len() as u64);
        }
    }

    #[test]
    fn units_agree_with_brute_force_on_any_thread_count(plain in problems(16), patience in prop_oneof![Just(0), 1..300_u64], fixed: bool) {
        let (problem, expected) = (plain.build(), plain.brute_force());
        let solver = hasty(&columns(&problem.solver(), fixed), patience);
        let alone = listed(&solver, 1);
        prop_assert_eq!(&listed(&solver, 3), &alone);
        prop_assert_eq!(&alone.into_iter().map(|found| found.0).sorted().collect_vec(), &expected);
        for memo in [false, true] {
            let counts = solver.memo(memo).on(&Runner::new().with_threads(2)).count().value;
            prop_assert_eq!(counts.solutions, expected.len() as u64);
        }
    }

    #[test]
    fn a_permutation_of_options_is_accepted_only_if_it_keeps_the_solutions((plain, generators) in symmetric_problems(), first: usize, second: usize) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let symmetry = Symmetry::on_items(&problem, &generators).unwrap();
        prop_assert!(Symmetry::on_options(&problem, symmetry.group().generators()).is_ok());

        let mut images = (0..plain.options.len()).collect_vec();
        if let options @ 1.. = images.len() {
            images.swap(first % options, second % options);
        }
        let swap = [Permutation::from_images(images).unwrap()];
        let keeps = all.iter().all(|set| all.binary_search(&swap[0].apply_to_set(set)).is_ok());
        prop_assert!(keeps || Symmetry::on_options(&problem, &swap).is_err());
    }

    #[test]
    fn classes_agree_with_burnside_and_brute_force((plain, generators) in symmetric_problems(), patience in 0..300_u64) {
        let (problem, all) = (plain.build(), plain.brute_force());
        let symmetry = Symmetry::on_items(&problem, &generators).unwrap();
        let elements = symmetry.group().elements().collect_vec();
        let fixed = iproduct!(&elements, &all).filter(|(element, set)| element.apply_to_set(set) == **set).count();
        let solver = problem.solver().up_to(&symmetry);
        let representatives = listed(&solver, 1).into_iter().sorted().collect_vec();
        prop_assert_eq!(representatives.len() * elements.len(), fixed);

        let mut covered = Vec::new();
        for (set, orbit_size) in &representatives {
            let orbit = elements.iter().map(|element| element.apply_to_set(set)).unique().collect_vec();
            prop_assert_eq!(orbit_size, &Count::from(orbit.len()));
            covered.extend(orbit);
        }
        prop_assert_eq!(&covered.into_iter().sorted().collect_vec(), &all);

        let others = [solver.engine(Engine::Bitset).rule(Rule::Sweep), hasty(&solver, 0), hasty(&columns(&solver, true), patience)];
        for other in others {
            prop_assert_eq!(&listed(&other, 2).into_iter().sorted().collect_vec(), &representatives);
            let Counts { solutions, classes } = other.count().value;
            prop_assert_eq!((solutions, classes), (all.len().into(), representatives.len().into()));
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    /// Trees too wide for brute force fill whole groups, narrow the lists and overflow counters.
    #[test]
    fn wide_trees_come_out_alike_at_every_simd_level(
        options in vec(vec(0..11_usize, 1..5), 150..330),
        range in (0..12_u32, 0..2_u32),
    ) {
        let entries = |items: &Vec<usize>| items.iter().unique().map(|&item| (item, (item > 8).then_some(items[0] as u32 % 3))).collect_vec();
        let mut plain = Plain { ranges: vec![(1, 1); 9], secondary: 2, options: options.iter().map(entries).collect() };
        plain.ranges[8] = (range.0 % 3, range.0 % 3 + range.1);
        plain.options.retain(|option| option.iter().filter(|entry| entry.0 < 8).count() > 1);
        let problem = plain.build();
        let in_order = |solver: Solver<()>| solver.within(u64::MAX).solutions().map(|solution| solution.indices().to_vec()).collect_vec();
        let found = variants(&problem.solver()).into_iter().map(in_order).collect_vec();
        prop_assert!(found[8..found.len() - 1].iter().all_equal());
        prop_assert!(found.iter().map(|found| found.iter().sorted().collect_vec()).all_equal());

        for ticks in [1, 50_000] {
            let listed = splitting::listed(&problem.solver().engine(Engine::Bitset), ticks);
            prop_assert!(listed.iter().eq(found[0].iter().sorted()));
        }
    }
}

#[test]
fn large_needs_are_counted_exactly() {
    for (need, options, expected) in [
        (9, 12, 220_u64),
        (17, 20, 1140),
        (130, 132, 8646),
        (2, 300, 44_850),
        (299, 300, 300),
    ] {
        let plain = Plain {
            ranges: vec![(need, need)],
            secondary: 0,
            options: vec![vec![(0, None)]; options],
        };
        let problem = plain.build();
        for solver in variants(&problem.solver().memo(false)) {
            assert_eq!(
                solver.count().value.solutions,
                expected,
                "{need} of {options}"
            );
        }
    }
}
