//! Finding boards, by whichever of three searches suits the tray.
//!
//! Filling square by square is best when many blocks are given. Dealing random rows and covering
//! them with columns is best on a large, open tray. Nobody knows beforehand which will win, so
//! they take turns with fixed allowances. Up to order 7 a third search, through every class of
//! boards, then gives the whole answer.

mod arrange;

use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;
use puzzle_core::random;
use puzzle_core::search::{Emit, Outcome, Runner, Stop};

use crate::check::finishes;
use crate::encode::{self, Classes};
use crate::{BlockBox, Board, check};

/// Above this order, going through every class takes days.
const LARGEST_WALKED_ORDER: usize = 7;
/// Options that the shortest square-by-square try may place: about the cost of its set-up.
const SHORTEST_TRY: u64 = 2_000;
/// The turn that also tries to refute the box by its rows. Most boxes have a board by then.
const REFUTING_TURN: u64 = 8;
/// The turns of a search that may give up: well under a second up to order 10.
const BRIEF_TURNS: u64 = 32;
/// Past this many boards, remembering them all costs more than the random tries save.
const MOST_REMEMBERED: usize = 100_000;

/// One correct board that agrees with `start`. `None` with a complete ending proves there is none.
///
/// ```
/// use latin_box::{BlockBox, Board};
/// use puzzle_core::search::Runner;
///
/// let officers = latin_box::first(&BlockBox::euler(6)?, &Board::empty(6), &Runner::new());
/// assert!(officers.value.is_none() && officers.ending.is_complete());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn first(blocks: &BlockBox, start: &Board, runner: &Runner) -> Outcome<Option<Board>> {
    let mut first = None;
    let stop = solve(blocks, start, runner, |board| {
        first = Some(board);
        Break(())
    });
    Outcome::new(first, stop)
}

/// Like [`first`], but gives up after a fixed effort, with [`Stop::Limit`].
pub(crate) fn first_briefly(
    blocks: &BlockBox,
    start: &Board,
    runner: &Runner,
) -> Outcome<Option<Board>> {
    if blocks.order() < LARGEST_WALKED_ORDER || !check(blocks, start).is_empty() {
        return first(blocks, start, runner);
    }
    let (mut search, mut first) = (Search::new(blocks, start, runner), None);
    let verdict = search.take_turns(BRIEF_TURNS, &mut |board| {
        first = Some(board).filter(|board| finishes(blocks, start, board));
        Break(())
    });
    Outcome::new(first, verdict.break_value().unwrap_or(Some(Stop::Limit)))
}

/// Visits each correct board that agrees with `start`, in a fixed order, and says what stopped it
/// if it did not visit all. From an empty tray it visits only the *reduced* boards, whose numbers
/// count up along the first row and down the first column.
///
/// Every board has passed [`check()`]. Panics if the board and the box differ in order.
///
/// ```
/// use std::ops::ControlFlow;
/// use latin_box::{BlockBox, Board};
/// use puzzle_core::search::Runner;
///
/// let mut reduced = 0;
/// let stop = latin_box::solve(&BlockBox::father(), &Board::empty(6), &Runner::new(), |_| {
///     reduced += 1;
///     ControlFlow::Continue(())
/// });
/// assert_eq!((reduced, stop), (204, None));
/// ```
pub fn solve(
    blocks: &BlockBox,
    start: &Board,
    runner: &Runner,
    mut visit: impl FnMut(Board) -> ControlFlow<()>,
) -> Option<Stop> {
    if !check(blocks, start).is_empty() {
        return None;
    }
    let mut visit = |board: Board| {
        assert!(finishes(blocks, start, &board), "a wrong board: {board:?}");
        visit(board)
    };
    if start.is_full() {
        _ = visit(start.clone());
        return None;
    }
    let turns = match blocks.order() {
        ..LARGEST_WALKED_ORDER => u64::from(!start.is_empty()),
        LARGEST_WALKED_ORDER => 64,
        _ => u64::MAX,
    };
    let mut search = Search::new(blocks, start, runner);
    match search.take_turns(turns, &mut visit) {
        Break(stop) => stop,
        Continue(()) => search.exhaust(&mut visit),
    }
}

struct Search<'a> {
    blocks: &'a BlockBox,
    start: &'a Board,
    runner: &'a Runner,
    seen: HashSet<Board>,
}

enum Event {
    Found(Board),
    /// A try went through its whole tree.
    Exhausted,
}

impl<'a> Search<'a> {
    fn new(blocks: &'a BlockBox, start: &'a Board, runner: &'a Runner) -> Self {
        Self {
            blocks,
            start,
            runner,
            seen: HashSet::new(),
        }
    }

    /// Breaks if the search is over.
    fn take_turns(&mut self, turns: u64, visit: Emit<'_, Board>) -> ControlFlow<Option<Stop>> {
        let (blocks, start, seen) = (self.blocks, self.start, &mut self.seen);
        let mut verdict = None;
        let stop = self.runner.child().stream(
            1..=turns,
            || (),
            |(), turn, emit, runner| _ = take_turn(blocks, start, turn, runner, emit),
            |event| {
                verdict = match event {
                    Event::Exhausted => Some(Break(None)),
                    Event::Found(board) if !seen.insert(board.clone()) => None,
                    Event::Found(board) => match visit(board) {
                        Break(()) => Some(Break(Some(Stop::Limit))),
                        Continue(()) => (seen.len() >= MOST_REMEMBERED).then_some(Continue(())),
                    },
                };
                verdict.map_or(Continue(()), |_| Break(()))
            },
        );
        verdict.unwrap_or(stop.map_or(Continue(()), |stop| Break(Some(stop))))
    }

    /// Visits all the boards that the turns have not.
    fn exhaust(&self, visit: Emit<'_, Board>) -> Option<Stop> {
        let mut visit_new = |board| match self.seen.contains(&board) {
            true => Continue(()),
            false => visit(board),
        };
        if self.blocks.order() > LARGEST_WALKED_ORDER {
            let problem = encode::squares(self.blocks, self.start, None);
            let mut solutions = problem.solver().on(self.runner).solutions();
            _ = solutions
                .try_for_each(|solution| visit_new(encode::decode(self.start, solution.options())));
            return solutions.stop();
        }
        let classes = Classes::new(self.blocks);
        if self.seen.is_empty() && classes.is_refuted_by_symmetry(self.blocks, self.runner) {
            return None;
        }
        self.runner.stream(
            0..classes.units(),
            || (),
            |(), unit, emit, runner| {
                _ = classes.for_each(unit, runner, &mut |board| match self.start.is_empty() {
                    true => board.reduced_forms().into_iter().try_for_each(&mut *emit),
                    false => arrange::arrangements(&board, self.start, emit),
                });
            },
            visit_new,
        )
    }
}

fn take_turn(
    blocks: &BlockBox,
    start: &Board,
    turn: u64,
    runner: &Runner,
    emit: Emit<'_, Event>,
) -> ControlFlow<()> {
    let mut rng = random::rng(0, turn);
    // Allowances run 1, 2, 1, 4, 1, 2, 1, 8…, so each length of try gets an equal share of time.
    let allowance = SHORTEST_TRY.saturating_mul(1 << turn.trailing_zeros());
    let problem = encode::squares(blocks, start, Some(&mut rng));
    let mut solutions = problem.solver().on(runner).within(allowance).solutions();
    for solution in &mut solutions {
        emit(Event::Found(encode::decode(start, solution.options())))?;
    }
    if solutions.stop().is_none()
        || (turn == REFUTING_TURN && encode::is_refuted_by_rows(blocks, runner))
    {
        return emit(Event::Exhausted);
    }
    if blocks.order() < LARGEST_WALKED_ORDER {
        return Continue(());
    }
    // Given blocks cost a deal nothing where they share a row, and much where they share a column.
    // So the tray is also tried on its side.
    for turned in [Board::clone, Board::transposed] {
        if let Some(board) = encode::deal_and_cover(blocks, &turned(start), &mut rng, runner) {
            emit(Event::Found(match start.is_empty() {
                true => board.reduced(0),
                false => turned(&board),
            }))?;
        }
    }
    Continue(())
}
