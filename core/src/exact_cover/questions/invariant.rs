//! The solutions that a symmetry keeps: the terms of Burnside's lemma.
//!
//! They are the solutions of a smaller problem, whose options are whole cycles of options. Items
//! that the symmetry exchanges become one. A cycle may cover an item with a range several times
//! over; that item is then split by the cycles' *weights*, in each way that its range allows.

use std::{collections::BTreeMap, iter, ops::RangeInclusive, slice};

use itertools::Itertools;

use crate::{
    Count,
    exact_cover::{
        Builder, Solver,
        model::{Bounds, Entry, Matrix, NO_COLOR},
    },
    search::Stop,
    symmetry::{Permutation, orbits},
};

/// An item, and how many times a cycle covers it.
type Weighted = (u32, u32);
/// How many cycles of each weight cover an item.
type Split = Vec<(Weighted, RangeInclusive<u32>)>;

impl<O> Solver<O> {
    /// The number of solutions that a permutation of the options takes to themselves, for
    /// [`Group::burnside`](crate::symmetry::Group::burnside). It ignores the solver's own symmetry.
    ///
    /// ```
    /// # use puzzle_core::{exact_cover::Problem, input::Source, symmetry::Permutation};
    /// let source = Source::new("strip", "a b c\na\nb\nc\na b\nb c");
    /// let mirror = Permutation::from_images([2, 1, 0, 4, 3])?;
    /// assert_eq!(Problem::from_dlx(&source)?.solver().count_kept(&mirror), Ok(1_u64.into()));
    /// # Ok::<(), puzzle_core::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If it permutes another number of options.
    pub fn count_kept(&self, symmetry: &Permutation) -> Result<Count, Stop> {
        let (matrix, runner) = (&*self.setup.matrix, &self.setup.runner);
        assert_eq!(
            symmetry.degree(),
            matrix.option_count(),
            "a symmetry of this problem"
        );
        let mut cycles = cycles(matrix, symmetry);
        let mut columns = vec![Vec::new(); matrix.items.len()];
        for (cycle, entries) in cycles.iter().enumerate() {
            for &(weight, entry) in entries {
                columns[entry.item as usize].push((cycle, entry.color, weight));
            }
        }
        let items = (0..).zip(matrix.items.iter().zip(&columns));
        let items = items.unique_by(|&(_, (it, column))| (it.lower, it.upper, it.primary, column));
        let (primary, secondary): (Vec<_>, Vec<_>) = items.partition(|(_, (it, _))| it.primary);
        let mut is_kept = vec![false; matrix.items.len()];
        (primary.iter().chain(&secondary)).for_each(|&(item, _)| is_kept[item as usize] = true);
        for entries in &mut cycles {
            entries.retain(|(_, entry)| is_kept[entry.item as usize]);
        }
        let splits = primary.iter().map(|&(item, (bounds, column))| {
            let weights = column.iter().map(|&(.., weight)| weight).counts();
            splits(item, *bounds, weights.into_iter().collect())
        });
        let mut total = Count::default();
        for splits in splits.multi_cartesian_product() {
            let ranges: BTreeMap<_, _> = splits.into_iter().flatten().collect();
            let mut builder = Builder::new();
            for (&item, range) in ranges.iter().filter(|(_, range)| *range.end() > 0) {
                builder.primary_range(item, range.clone());
            }
            for &(item, _) in &secondary {
                builder.secondary((item, 1));
            }
            let is_open = |&(weight, entry): &(u32, Entry)| {
                (ranges.get(&(entry.item, weight))).is_none_or(|range| *range.end() > 0)
            };
            for entries in cycles.iter().filter(|entries| entries.iter().all(is_open)) {
                let plain = entries.iter().filter(|(_, entry)| entry.color == NO_COLOR);
                let colored = entries.iter().filter(|(_, entry)| entry.color != NO_COLOR);
                builder.colored_option(
                    (),
                    plain.map(|&(weight, entry)| (entry.item, weight)),
                    colored.map(|(_, entry)| ((entry.item, 1), entry.color - 1)),
                );
            }
            let smaller = builder.build().expect("it is no larger than the problem");
            let solver = smaller
                .solver()
                .with(|it| it.settings = self.setup.settings);
            let counted = solver.on(runner).count();
            (counted.ending.stop().or(runner.stopped())).map_or(Ok(()), Err)?;
            total += counted.value.solutions;
        }
        Ok(total)
    }
}

/// The entries of each cycle whose options go together, each with its weight.
fn cycles(matrix: &Matrix, symmetry: &Permutation) -> Vec<Vec<(u32, Entry)>> {
    let weighted = |cycle: Vec<usize>| {
        let entries = cycle.iter().flat_map(|&it| matrix.option(it as u32));
        let entries = entries.copied().sorted().dedup_with_count();
        let weight = |count, entry: Entry| {
            if entry.color == NO_COLOR {
                count as u32
            } else {
                1
            }
        };
        let entries = entries
            .map(|(count, it)| (weight(count, it), it))
            .collect_vec();
        let fits = (entries.iter())
            .all(|(weight, it)| *weight <= matrix.items[it.item as usize].upper)
            && entries.iter().map(|(_, it)| it.item).all_unique()
            && cycle.iter().all(|&option| matrix.is_usable(option as u32));
        fits.then_some(entries)
    };
    let cycles = orbits(symmetry.degree(), slice::from_ref(symmetry)).into_iter();
    cycles.filter_map(weighted).collect()
}

/// The ways to share the range of an item among `cycles`, which has their number for each weight.
/// The commonest weight gets a range, and each other an exact number.
fn splits(item: u32, bounds: Bounds, mut cycles: BTreeMap<u32, usize>) -> Vec<Split> {
    let commonest = cycles.iter().max_by_key(|&(_, count)| count);
    let last = commonest.map_or(1, |(&weight, _)| weight);
    cycles.remove(&last);
    let numbers = |(&weight, &count): (&u32, &usize)| {
        iter::repeat(weight).zip(0..=(bounds.upper / weight).min(count as u32))
    };
    let split = |exact: Vec<(u32, u32)>| {
        let used: u64 = exact
            .iter()
            .map(|&(weight, it)| u64::from(weight * it))
            .sum();
        let most = u64::from(bounds.upper).checked_sub(used)? as u32 / last;
        let least = bounds.lower.saturating_sub(used as u32).div_ceil(last);
        let ranges = exact
            .into_iter()
            .map(|(weight, it)| ((item, weight), it..=it));
        (least <= most).then(|| ranges.chain([((item, last), least..=most)]).collect())
    };
    let exact = cycles.iter().map(numbers).multi_cartesian_product();
    exact.filter_map(split).collect()
}
