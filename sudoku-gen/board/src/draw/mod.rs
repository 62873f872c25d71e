//! Draws a puzzle in greys: its regions in thick lines, and each rule by its [`Look`].

mod marks;
mod sheet;

use puzzle_core::print::{Drawing, Ink, Pen, Type};

use self::sheet::Sheet;
use crate::rules::Look;
use crate::{Grid, Puzzle};

/// A cell's side in points: plain, and with room for a mark's number in type of 7 points.
const PLAIN_CELL: f32 = 18.0;
const MARKED_CELL: f32 = 26.0;
const ANSWER_CELL: f32 = 12.5;
const LEAST_WIDTH: f32 = 160.0;

/// The puzzle with its marks, and with any solution that is given in lighter digits.
pub fn question(puzzle: &Puzzle, solution: Option<&Grid>) -> Drawing {
    draw(sheet(puzzle), solution, |_| true).drawing
}

/// The puzzle with these candidates, for each cell or for none. One alone is written large.
pub fn pencilled(puzzle: &Puzzle, candidates: &[Vec<u8>]) -> Drawing {
    let mut sheet = draw(sheet(puzzle), None, |_| true);
    let (across, step) = ((sheet.side - 1).isqrt() + 1, sheet.step);
    let blanks = candidates.iter().zip(puzzle.grid.cells()).enumerate();
    for (cell, (digits, _)) in blanks.filter(|(_, (_, clue))| **clue == 0) {
        for &digit in digits {
            let offset =
                |place: usize| (place as f32 - (across - 1) as f32 / 2.0) * 0.72 / across as f32;
            let index = usize::from(digit) - 1;
            let (size, at) = match digits.len() {
                1 => (0.57, sheet.centre(cell)),
                _ => (
                    0.78 / across as f32,
                    sheet.point(cell, offset(index % across), offset(index / across)),
                ),
            };
            sheet
                .drawing
                .label(Type::new(size * step).ink(Ink::grey(70)), at, digit);
        }
    }
    sheet.drawing
}

fn sheet(puzzle: &Puzzle) -> Sheet<'_> {
    let (rules, side) = (puzzle.rules(), puzzle.grid.shape().side());
    let step = match rules.only_differ() {
        true => PLAIN_CELL,
        false => MARKED_CELL,
    };
    let has_border = rules.kinds().any(|kind| kind.spec().look == Look::Outside);
    let step = step.max(LEAST_WIDTH / side as f32);
    Sheet::new(puzzle, step, has_border)
}

/// The solution for a key, which is too small for marks and has no need of them.
pub fn answer(puzzle: &Puzzle, solution: &Grid) -> Drawing {
    let is_drawn = |look| matches!(look, Look::Tint | Look::Diagonal);
    draw(
        Sheet::new(puzzle, ANSWER_CELL, false),
        Some(solution),
        is_drawn,
    )
    .drawing
}

fn draw<'a>(
    mut sheet: Sheet<'a>,
    solution: Option<&Grid>,
    is_drawn: fn(Look) -> bool,
) -> Sheet<'a> {
    let (puzzle, side, step) = (sheet.puzzle, sheet.side, sheet.step);
    let mut rules = Vec::from_iter(&puzzle.rules().list);
    rules.retain(|rule| is_drawn(rule.kind.spec().look));
    rules.sort_by_key(|rule| rule.kind);
    let is_on_top = |look| matches!(look, Look::Dot(_) | Look::Letter(_) | Look::Circle);
    let (over, under): (Vec<_>, _) =
        (rules.into_iter()).partition(|r| is_on_top(r.kind.spec().look));
    under.into_iter().for_each(|rule| sheet.mark(rule));
    let (start, end) = (-0.5, side as f32 - 0.5);
    let lines = (1..side).map(|line| line as f32 - 0.5).flat_map(|at| {
        [[(start, at), (end, at)], [(at, start), (at, end)]]
            .map(|ends| ends.map(|(x, y)| sheet.point(0, x, y)))
    });
    let lines = Vec::from_iter(lines);
    (sheet.drawing).segments(Pen::HAIRLINE.ink(Ink::grey(100)), lines);
    let shape = puzzle.grid.shape();
    let regions = match shape.has_boxes() || !puzzle.rules().regions.is_empty() {
        true => puzzle.rules().lines_and_regions(shape)[..side].to_vec(),
        false => vec![Vec::from_iter(0..shape.cells())],
    };
    let borders = Vec::from_iter(regions.iter().flat_map(|region| sheet.outline(region, 0.0)));
    (sheet.drawing).segments(Pen::new(0.8 + step * side as f32 / 250.0), borders);
    over.into_iter().for_each(|rule| sheet.mark(rule));
    let is_tight = side > 9 || (step > ANSWER_CELL && !puzzle.rules().only_differ());
    let style = Type::new(step * if is_tight { 0.57 } else { 0.64 });
    for (cell, digit) in solution.unwrap_or(&puzzle.grid).filled() {
        let is_clue = puzzle.grid.cells()[cell] != 0;
        let (style, centre) = (
            if is_clue { style.bold() } else { style },
            sheet.centre(cell),
        );
        sheet.drawing.label(style, centre, digit);
    }
    sheet
}
