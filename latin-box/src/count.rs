//! Counting boards. The search meets each class once, and the class's reduced forms give the rest:
//! each reduced board stands for exactly n!(n−1)! boards, whether or not it has symmetries.

use std::{collections::BTreeSet, num::NonZero, ops::ControlFlow::Continue};

use puzzle_core::input::Source;
use puzzle_core::search::{self, Fingerprint, Job, Outcome, Runner, StoredCut, Tally};
use puzzle_core::{Count, Result};
use serde::{Deserialize, Serialize};

use crate::encode::{self, Classes, LARGEST_CLASSES_ORDER};
use crate::{Block, BlockBox, Board};

/// Classes of patterns that a count remembers: more than any box of order 7 can have.
const MOST_PATTERNS: usize = 2_500_000;

/// How many correct boards a box has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// All of them.
    pub boards: Count,
    /// Those whose numbers count up along the first row and down the first column.
    pub reduced: u64,
    /// Boards up to moving whole rows and columns.
    pub classes: u64,
    /// The Latin squares that the numbers of reduced boards form. It is `None` if they fall into
    /// more than 2,500,000 classes, which takes order 8 or more.
    pub patterns: Option<u64>,
}

/// Counts the boards of a box. Only a checkpoint can make it fail.
///
/// ```
/// use latin_box::BlockBox;
/// use puzzle_core::search::Runner;
///
/// let counts = latin_box::count(&BlockBox::father(), &Runner::new())?.value;
/// assert_eq!((counts.reduced, counts.classes), (204, 34));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn count(blocks: &BlockBox, runner: &Runner) -> Result<Outcome<Counts>> {
    let census = if blocks.order() <= LARGEST_CLASSES_ORDER {
        let stored = runner.stored_cut::<Census, Cut>(|| fingerprint(blocks))?;
        let mut classes = Classes::new(blocks);
        let is_refuted = classes.is_refuted_by_symmetry(blocks, runner);
        let first_rows = classes.units() / classes.cuts;
        classes.cuts = match stored {
            StoredCut::None => classes.cuts,
            StoredCut::Units(cut) => cut.parts.get().into(),
            StoredCut::Format1 { units, .. } => (units / first_rows.max(1)).max(1),
        };
        runner.tally(&Counting {
            blocks,
            classes,
            is_refuted,
        })?
    } else {
        let start = Board::empty(blocks.order());
        let problem = encode::squares(blocks, &start, None);
        let empty = Census::new(blocks.order());
        problem
            .solver()
            .on(runner)
            .fold(Census::KIND, empty, |census: &mut Census, solution| {
                let board = encode::decode(&start, solution.options());
                if board == board.least_form() {
                    census.add_class(&board);
                }
            })?
    };
    Ok(census.map(|census| census.counts()))
}

/// Adds up the saved JSON output of all the shards of one count.
///
/// ```
/// use latin_box::BlockBox;
/// use puzzle_core::{input::Source, search::{Runner, Shard}};
///
/// let mut saved = Vec::new();
/// for index in 1..=2 {
///     let runner = Runner::new().with_shard(Shard::new(index, 2)?);
///     let part = latin_box::count(&BlockBox::father(), &runner)?;
///     saved.push(Source::new("part", serde_json::to_string(&part.ending).unwrap()));
/// }
/// assert_eq!(latin_box::merge(&saved)?.value.patterns, Some(72));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn merge(shards: &[Source]) -> Result<Outcome<Counts>> {
    let census = search::merge::<Census>(shards)?;
    BlockBox::check_order(census.value.order)?;
    Ok(census.map(|census| census.counts()))
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Census {
    order: usize,
    reduced: u64,
    classes: u64,
    /// For each class of patterns, how many reduced forms it has and then the least of them, a
    /// digit at a time. `None` once there are too many.
    patterns: Option<BTreeSet<Box<str>>>,
}

impl Census {
    pub fn new(order: usize) -> Self {
        Self {
            order,
            reduced: 0,
            classes: 0,
            patterns: Some(BTreeSet::new()),
        }
    }

    pub fn add_class(&mut self, board: &Board) {
        self.classes += 1;
        self.reduced += board.reduced_forms().len() as u64;
        let forms = board.pattern().reduced_forms();
        // The first row and column of a reduced form say nothing.
        let inner = forms[0]
            .blocks()
            .filter(|&(row, column, _)| row * column > 0);
        let digits = [forms.len()]
            .into_iter()
            .chain(inner.map(|(.., block)| block.number()));
        self.remember([digits
            .filter_map(|digit| char::from_digit(digit as u32, 16))
            .collect()]);
    }

    fn remember(&mut self, patterns: impl IntoIterator<Item = Box<str>>) {
        self.patterns.take_if(|known| {
            known.extend(patterns);
            known.len() > MOST_PATTERNS
        });
    }

    pub fn counts(&self) -> Counts {
        let forms = |pattern: &str| pattern.chars().next()?.to_digit(16).map(u64::from);
        Counts {
            boards: Count::from(self.reduced) * boards_per_reduced(self.order),
            reduced: self.reduced,
            classes: self.classes,
            patterns: (self.patterns.as_ref()).map(|all| all.iter().filter_map(|p| forms(p)).sum()),
        }
    }
}

pub(crate) fn boards_per_reduced(order: usize) -> Count {
    (1..=order).chain(1..order).map(Count::from).product()
}

impl Tally for Census {
    const KIND: &'static str = "latin-box count";

    fn merge(&mut self, other: Self) {
        self.reduced += other.reduced;
        self.classes += other.classes;
        match other.patterns {
            Some(patterns) => self.remember(patterns),
            None => self.patterns = None,
        }
    }
}

/// A unit is the sorted sets of legal rows that start with one row, and whose second row has one
/// rank modulo `parts`.
#[derive(Deserialize)]
struct Cut {
    parts: NonZero<u16>,
}

/// The copies of each block, colour by colour.
fn copies(blocks: &BlockBox) -> Vec<Vec<usize>> {
    let all = || 0..blocks.order();
    let of_colour = |colour| all().map(move |number| blocks.copies(Block::new(colour, number)));
    all().map(|colour| of_colour(colour).collect()).collect()
}

fn fingerprint(blocks: &BlockBox) -> Fingerprint {
    Fingerprint::of(&(blocks.order(), copies(blocks)))
}

struct Counting<'a> {
    blocks: &'a BlockBox,
    classes: Classes,
    is_refuted: bool,
}

impl Job for Counting<'_> {
    type Tally = Census;
    type Worker = ();

    fn fingerprint(&self) -> Fingerprint {
        fingerprint(self.blocks)
    }

    /// With a digest of the rows in their order, so that another order is refused and not misread.
    fn cut(&self) -> Option<serde_json::Value> {
        let rows = self.classes.legal_rows().iter();
        let blocks = rows.flat_map(|row| row.blocks(self.blocks.order()));
        let numbers: Vec<u8> = blocks.map(|block| block.number() as u8).collect();
        Some(serde_json::json!({ "parts": self.classes.cuts, "rows": Fingerprint::of(&numbers) }))
    }

    fn format_1_fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::of(&copies(self.blocks).concat()))
    }

    fn units(&self) -> usize {
        self.classes.units()
    }

    fn empty(&self) -> Census {
        Census::new(self.blocks.order())
    }

    fn worker(&self) {}

    fn run(&self, (): &mut (), unit: usize, runner: &Runner) -> Census {
        let mut census = self.empty();
        if !self.is_refuted {
            _ = self.classes.for_each(unit, runner, &mut |board| {
                census.add_class(&board);
                Continue(())
            });
        }
        census
    }
}
