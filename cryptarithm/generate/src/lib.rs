//! Making new puzzles with exactly one solution: calculations on a [`Keyword`], and sums of words
//! from a list.
//!
//! Most sums never need solving, because they have more letters than there are digits or a total
//! of the wrong length. Both faults show as soon as a word is added, so whole families are skipped.
//! The rest go to the kernel for plain sums, which stops at a second solution.
//!
//! ```
//! use cryptarithm_generate::{Generator, Words};
//! use puzzle_core::{input::Source, search::Runner};
//!
//! let words = Words::read(&Source::new("list", "send more money cash"), Default::default(), None)?;
//! let found = Generator::new(words, Default::default(), 2..=2)?.run(&Runner::new())?.value;
//! assert_eq!(found.puzzles["MORE + SEND = MONEY"], "1085 + 9567 = 10652");
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod graded;
mod keyed;
mod sums;
mod words;
mod working;

use std::{
    collections::BTreeMap,
    ops::{ControlFlow, RangeInclusive},
    sync::OnceLock,
};

use cryptarithm_language::{
    Rules,
    alphabet::{glyphs, stored_name},
    limits::{ADDENDS, LIST_LETTERS},
};
use hashbrown::HashMap;
use puzzle_core::{
    Error, ErrorKind, Result,
    search::{Fingerprint, Job, Outcome, Runner, Stop, StoredCut, Tally},
};
use serde::{Deserialize, Serialize};

use self::sums::{Sums, Word};

pub use graded::{Choice, Grade, Graded};
pub use keyed::{Exercise, Form, Keyword};
pub use words::{Punctuated, Words};

/// A short list is still cut into about this many units.
const UNITS: usize = 4096;

/// What a run has found. It is what the shards of a run add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]

pub struct Generated {
    /// Each puzzle, with its digits filled in.
    pub puzzles: BTreeMap<String, String>,
    /// The sums that were solved, which leaves out those with too many letters or a wrong length.
    pub tested: u64,
}

impl Tally for Generated {
    const KIND: &'static str = "cryptarithm generate";

    fn merge(&mut self, other: Self) {
        self.puzzles.extend(other.puzzles);
        self.tested = self.tested.saturating_add(other.tested);
    }
}

/// A search for sums with one solution. From number words, it makes only sums that are true.
#[derive(Clone, Debug, Serialize)]
pub struct Generator {
    list: Words,
    rules: Rules,
    addends: RangeInclusive<usize>,
    repeats: bool,
    /// Those that have few enough letters, longest first.
    #[serde(skip)]
    words: Vec<Word>,
}

impl Generator {
    /// For sums with this many addends. Number words may repeat, and others by default may not.
    pub fn new(list: Words, rules: Rules, addends: RangeInclusive<usize>) -> Result<Self> {
        if addends.is_empty() || *addends.start() < 2 || *addends.end() > ADDENDS {
            return Err(Error::new(format!("a sum has from 2 to {ADDENDS} addends")));
        }
        if !rules.distinct() {
            return Err(Error::new(
                "sums are generated only with letters that are different digits",
            ));
        }
        let mut numbers = HashMap::new();
        let mut words = Vec::new();
        for (text, &value) in &list.values {
            let mut number = |glyph| {
                let next = numbers.len();
                *numbers.entry(glyph).or_insert(next)
            };
            let letters: Vec<usize> = glyphs(text).map(|(_, glyph)| number(glyph)).collect();
            if numbers.len() > LIST_LETTERS {
                return Err(Error::new(format!(
                    "the list is past the limit of {LIST_LETTERS} different letters"
                ))
                .with_kind(ErrorKind::Limit));
            }
            words.push(Word::new(text, letters, value));
        }
        drop(numbers);
        words.retain(|word| word.set.count_ones() as usize <= rules.digits().size());
        words.sort_by_key(|word| std::cmp::Reverse(word.letters.len()));
        Ok(Self {
            repeats: list.are_numbers,
            list,
            rules,
            addends,
            words,
        })
    }

    /// Lets an addend appear more than once.
    #[must_use]
    pub fn with_repeats(mut self) -> Self {
        self.repeats = true;
        self
    }

    /// Runs the search, which can be sharded and checkpointed.
    pub fn run(&self, runner: &Runner) -> Result<Outcome<Generated>> {
        let mut job = Generating::new(self);
        match runner.stored_cut::<Generated, Cut>(|| job.fingerprint())? {
            StoredCut::Units(Cut { parts }) => job.parts = parts.max(1),
            StoredCut::Format1 { units, .. } => {
                job.parts = (units / self.words.len().max(1)).max(1)
            }
            _ => {}
        }
        let outcome = runner.tally(&job)?;
        job.failure.into_inner().map_or(Ok(outcome), Err)
    }

    /// The first `limit` puzzles that the search meets, which are the same on any thread count.
    /// It has no shards or checkpoints.
    pub fn first(&self, limit: u64, runner: &Runner) -> Result<Outcome<Generated>> {
        let (job, mut all) = (Generating::new(self), Generated::default());
        if runner.is_recorded() {
            return Err(Error::new(
                "a run with a limit has no shards or checkpoints",
            ));
        }
        if limit == 0 {
            return Ok(Outcome::new(all, Some(Stop::Limit)));
        }
        let stop = runner.stream(
            0..job.units(),
            || (),
            |(), unit, emit, runner| job.search(unit, runner, &mut |found| _ = emit(found)),
            |found| {
                all.merge(found);
                if (all.puzzles.len() as u64) < limit {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        job.failure
            .into_inner()
            .map_or(Ok(Outcome::new(all, stop)), Err)
    }
}

/// The stored cut. Take the words that have few enough letters, longest first and otherwise in
/// alphabetical order. Unit `n` has word `n / parts` as its total, and as its first addend each
/// word whose number is `n` modulo `parts`, among those that can be an addend of that total.
#[derive(Serialize, Deserialize)]
struct Cut {
    parts: usize,
}

struct Generating<'a> {
    generator: &'a Generator,
    parts: usize,
    failure: OnceLock<Error>,
}

impl<'a> Generating<'a> {
    fn new(generator: &'a Generator) -> Self {
        let words = generator.words.len().max(1);
        Self {
            generator,
            parts: (UNITS / words).clamp(1, words),
            failure: OnceLock::new(),
        }
    }

    /// Does one unit, and reports each puzzle as it is found.
    fn search(&self, unit: usize, runner: &Runner, report: &mut dyn FnMut(Generated)) {
        let total = &self.generator.words[unit / self.parts];
        let mut sums = Sums::new(self.generator, total, runner, report);
        if let Err(error) = sums.search(unit % self.parts, self.parts) {
            self.failure.get_or_init(|| error);
            runner.stop(Stop::Interrupted);
        }
    }
}

impl Job for Generating<'_> {
    type Tally = Generated;
    type Worker = ();

    fn fingerprint(&self) -> Fingerprint {
        let Generator {
            list,
            rules,
            addends,
            repeats,
            ..
        } = self.generator;
        let addends = (addends.start(), addends.end());
        let values = list
            .values
            .iter()
            .map(|(word, value)| (stored_name(word), value));
        Fingerprint::of(&(
            BTreeMap::from_iter(values),
            list.are_numbers,
            rules.stored(),
            addends,
            repeats,
        ))
    }

    fn cut(&self) -> Option<serde_json::Value> {
        serde_json::to_value(Cut { parts: self.parts }).ok()
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::of(&(self.generator, self.parts)))
    }

    fn units(&self) -> usize {
        self.generator.words.len() * self.parts
    }

    fn empty(&self) -> Generated {
        Generated::default()
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), unit: usize, runner: &Runner) -> Generated {
        let mut all = Generated::default();
        self.search(unit, runner, &mut |found| all.merge(found));
        all
    }
}
