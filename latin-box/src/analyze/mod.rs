//! The study of a box: what can be read off its table of counts, and what takes all its boards.

mod boards;
mod rows;
mod survey;
mod text;
mod walk;

use puzzle_core::Count;
use puzzle_core::search::{Outcome, Runner};
use serde::Serialize;

pub use survey::{Survey, survey};

use self::{boards::BoardStudy, rows::RowStudy, walk::Walk};
use crate::count::boards_per_reduced;
use crate::encode::{self, Classes, LARGEST_CLASSES_ORDER};
use crate::render::NamedBlock;
use crate::symmetry::Symmetries;
use crate::{Block, BlockBox, Board};

/// Up to this order, going through every board takes seconds at most.
const LARGEST_ROUTINE_ORDER: usize = 6;
/// At the next order it takes about a minute with this many legal rows, and up to days with more.
const MOST_ROUTINE_ROWS: u64 = 400;
/// Above this order, there are too many Latin squares to count in passing.
const LARGEST_SQUARES_ORDER: usize = 6;

/// All that [`analyze`] finds. Print it, or serialise it for the figures.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    order: usize,
    kinds: usize,
    missing: Vec<NamedBlock>,
    repeated: Vec<Repeated>,
    most_flexible_colour: String,
    symmetries: Count,
    symmetry_generators: Vec<String>,
    legal_rows: Parities,
    latin_squares: Option<LatinSquares>,
    /// These two are there only if every board was seen.
    rows: Option<RowStudy>,
    solutions: Option<BoardStudy>,
}

impl Analysis {
    /// Whether going through every board is quick enough to do unasked.
    fn is_routine(&self) -> bool {
        self.order
            <= LARGEST_ROUTINE_ORDER + usize::from(self.legal_rows.count <= MOST_ROUTINE_ROWS)
    }
}

#[derive(Clone, Debug, Serialize)]
struct Repeated {
    #[serde(flatten)]
    block: NamedBlock,
    copies: usize,
}

/// Rows by the parity of their numbers, read in the order of the colours.
#[derive(Clone, Copy, Debug, Serialize)]
struct Parities {
    count: u64,
    even: u64,
    odd: u64,
}

impl From<[u64; 2]> for Parities {
    fn from([even, odd]: [u64; 2]) -> Self {
        Self {
            count: even + odd,
            even,
            odd,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
struct LatinSquares {
    all: Count,
    reduced: Count,
}

/// Studies a box. The parts that need every board are included up to order 6, at order 7 for at
/// most 400 legal rows, and up to order 9 if `exhaustive` is set. A run cut short leaves them out.
///
/// ```
/// use latin_box::BlockBox;
/// use puzzle_core::search::Runner;
///
/// let analysis = latin_box::analyze(&BlockBox::father(), false, &Runner::new()).value;
/// assert_eq!(serde_json::to_value(analysis).unwrap()["rows"]["dead"]["count"], 32);
/// ```
pub fn analyze(blocks: &BlockBox, exhaustive: bool, runner: &Runner) -> Outcome<Analysis> {
    let (order, symmetries) = (blocks.order(), Symmetries::of(blocks));
    let generators = symmetries.generators();
    let named = |kind| NamedBlock::new(blocks, kind);
    let repeated = |kind| Repeated {
        block: named(kind),
        copies: blocks.copies(kind),
    };
    let missing = blocks.all_kinds().filter(|&kind| blocks.copies(kind) == 0);
    let many = blocks.kinds().filter(|&kind| blocks.copies(kind) > 1);
    let mut analysis = Analysis {
        order,
        kinds: blocks.kinds().count(),
        missing: missing.map(named).collect(),
        repeated: many.map(repeated).collect(),
        most_flexible_colour: blocks.colours()[blocks.colours_by_flexibility()[order - 1]].clone(),
        symmetries: symmetries.count(),
        symmetry_generators: generators.iter().map(|g| g.describe(blocks)).collect(),
        legal_rows: blocks.legal_rows_by_parity().into(),
        latin_squares: (order <= LARGEST_SQUARES_ORDER).then(|| latin_squares(order)),
        rows: None,
        solutions: None,
    };
    if !(analysis.is_routine() || (exhaustive && order <= LARGEST_CLASSES_ORDER)) {
        return Outcome::new(analysis, None);
    }
    let classes = Classes::new(blocks);
    let Outcome { value, ending } = Walk::over(&classes, runner);
    if ending.is_complete() {
        analysis.rows = Some(RowStudy::new(blocks, classes.legal_rows(), &value));
        analysis.solutions = Some(BoardStudy::new(blocks, &generators, &value.classes));
    }
    Outcome::new(analysis, ending)
}

/// For each legal row that is in no board, a tray with that row alone.
pub(crate) fn dead_rows(blocks: &BlockBox, runner: &Runner) -> Outcome<Vec<Board>> {
    let classes = Classes::new(blocks);
    Walk::over(&classes, runner).map(|walk| {
        let good = walk.good_rows();
        let dead = classes
            .legal_rows()
            .iter()
            .filter(|&row| !good.contains(row));
        dead.map(|&row| rows::on_top(blocks.order(), row)).collect()
    })
}

/// When each colour has one number of its own, a board is simply a Latin square.
fn latin_squares(order: usize) -> LatinSquares {
    let blocks = (0..order * order).map(|i| Block::new(i % order, i % order));
    let blocks = BlockBox::holding(order, blocks);
    let problem = encode::squares(&blocks, &Board::empty(order), None);
    let reduced = problem.solver().count().value.solutions;
    LatinSquares {
        all: &reduced * &boards_per_reduced(order),
        reduced,
    }
}
