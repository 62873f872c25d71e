//! Finding the items of the frontier that no option can cover any more.
//!
//! A move that strands a needed item is not made. An optional item that is stranded is marked as
//! covered, so that states which differ only in useless cells become one.

use super::{cover::Kind, program::Program};
use crate::bits;

/// An item with more ways than this is seldom left without any.
const MOST_WAYS: usize = 128;

/// The checks of one step.
#[derive(Default)]
pub struct Screen {
    /// What each way of covering an item tests: it is blocked if any of these bits is on.
    pub ways: Vec<Vec<u16>>,
    /// The optional items before the step, which have the first ways.
    pub optional: Vec<Check>,
    pub optional_ways: usize,
    /// By move: the needed items that it may strand, each with the ways that it leaves.
    pub needed: Vec<Vec<Check>>,
    pub ticks: u64,
}

/// An item is stranded if its bit is off and all these ways are blocked.
pub struct Check {
    pub bit: usize,
    pub ways: Vec<u32>,
}

impl Screen {
    pub fn new(program: &Program, step: usize) -> Self {
        let mut screen = Self::default();
        screen.optional = screen.checks(program, step, false);
        screen.optional_ways = screen.ways.len();
        let needed = screen.checks(program, step + 1, true);
        let moves = program.steps[step].moves.clone();
        screen.ticks += 10 * (moves.len() * screen.ways.len()) as u64;
        // The items that lose options at this step are at risk whatever the move.
        let mut losing = vec![0; program.words];
        for set in moves.clone().map(|it| program.action(it)[1]) {
            losing
                .iter_mut()
                .zip(set)
                .for_each(|(all, set)| *all |= set);
        }
        let holds = |words: &[u64], bit: usize| words[bit / 64] >> (bit % 64) & 1 == 1;
        let mut testers = vec![Vec::new(); 64 * program.words];
        for (way, bits) in screen.ways.iter().enumerate() {
            bits.iter()
                .for_each(|&bit| testers[usize::from(bit)].push(way));
        }
        let mut blockers = vec![usize::MAX; screen.ways.len()];
        for (number, set) in moves.map(|it| program.action(it)[1]).enumerate() {
            let blocked = places(set).flat_map(|bit| &testers[usize::from(bit)]);
            blocked.for_each(|&way| blockers[way] = number);
            let is_left = |&way: &u32| blockers[way as usize] != number;
            let at_risk = needed
                .iter()
                .filter(|it| !holds(set, it.bit))
                .filter_map(|check| {
                    let mut ways = check.ways.clone();
                    ways.retain(is_left);
                    let bit = check.bit;
                    (ways.len() < check.ways.len() || holds(&losing, bit))
                        .then_some(Check { bit, ways })
                });
            screen.needed.push(at_risk.collect());
        }
        screen
    }

    /// The checks before `step` of the items that are `needed`, or of those that are not.
    fn checks(&mut self, program: &Program, step: usize, needed: bool) -> Vec<Check> {
        let check = |item: usize| {
            let field = &program.fields[item];
            let is_bit = matches!(field.kind, Kind::Once { .. } | Kind::AtLeastOnce);
            (is_bit && field.need().is_some() == needed).then_some(())?;
            let first = self.ways.len() as u32;
            self.ways
                .extend(ways(program, step, item, &mut self.ticks)?);
            Some(Check {
                bit: field.bit(),
                ways: (first..self.ways.len() as u32).collect(),
            })
        };
        program.open_items(step).filter_map(check).collect()
    }

    /// About how many planes it reads for each 512 states.
    pub fn size(&self) -> usize {
        let checks = self.needed.iter().flatten().map(|it| it.ways.len() / 2 + 1);
        self.ways.iter().map(Vec::len).chain(checks).sum()
    }
}

/// What the undecided options of `item` test on the frontier, unless one of them always fits.
fn ways(program: &Program, step: usize, item: usize, ticks: &mut u64) -> Option<Vec<Vec<u16>>> {
    let (cover, words) = (&program.cover, program.words);
    let mut tests = Vec::new();
    for &option in cover.columns[item].iter().rev() {
        *ticks += 30;
        if program.decided_at[option as usize] < step {
            continue;
        }
        let start = tests.len();
        tests.resize(start + words, 0);
        for entry in &cover.rows[option as usize] {
            let field = &program.fields[entry.item as usize];
            if field.is_open(step) && entry.item as usize != item {
                tests[start + field.word] |= field.action(entry.color)[0];
            }
        }
        tests[start..].iter().find(|&&word| word != 0)?;
    }
    let mut tests: Vec<&[u64]> = tests.chunks(words).collect();
    tests.sort_by_cached_key(|test| test.iter().map(|word| word.count_ones()).sum::<u32>());
    // An option that tests all that another does adds nothing.
    let mut least: Vec<&[u64]> = Vec::new();
    for test in tests {
        let is_within = |other: &&[u64]| other.iter().zip(test).all(|(a, b)| a & !b == 0);
        if !least.iter().any(is_within) {
            least.push(test);
        }
        if least.len() > MOST_WAYS {
            return None;
        }
    }
    Some(least.into_iter().map(|it| places(it).collect()).collect())
}

/// The places of the set bits.
pub fn places(words: &[u64]) -> impl Iterator<Item = u16> + '_ {
    let words = words.iter().enumerate();
    words.flat_map(|(index, &word)| bits(word).map(move |bit| (64 * index + bit) as u16))
}
