//! Thermometers, arrows, dots and letters, laid wherever a grid's digits allow them.

use itertools::Itertools;
use puzzle_core::random::Generator as Rng;
use sudoku_board::rules::{Kind, Rule, Rules};
use sudoku_board::{Grid, dice};

/// The cells of a thermometer, and of an arrow with its circle.
const THERMOMETER: (usize, usize) = (3, 6);
const ARROW: (usize, usize) = (3, 5);
/// Lines tried from each cell.
const TRIES: usize = 6;

/// Adds marks of one kind. No two lines share a cell or cross, and no two dots share a side.
pub(crate) fn lay(kind: Kind, grid: &Grid, rules: &mut Rules, share: usize, rng: &mut Rng) {
    let (side, digit) = (grid.shape().side(), |cell: usize| grid.cells()[cell]);
    if matches!(kind, Kind::Thermo | Kind::Arrow) {
        return lay_lines(kind, grid, rules, share, rng);
    }
    let (own, is_negative) = match kind {
        Kind::White | Kind::Black => ([Kind::White, Kind::Black], rules.has(Kind::NoRatio)),
        _ => ([Kind::Ten, Kind::Five], rules.has(Kind::NoXv)),
    };
    for [a, b] in (0..side * side).array_combinations() {
        let (low, high) = (digit(a).min(digit(b)), digit(a).max(digit(b)));
        let fits = match kind {
            Kind::White => high == low + 1,
            Kind::Black => high == 2 * low,
            Kind::Ten => high + low == 10,
            _ => high + low == 5,
        };
        let touch = b == a + side || (b == a + 1 && b % side != 0);
        // A negative rule needs its mark, even where one of another family stands.
        let blocks = |it: &Rule| {
            it.cells == [a, b] && it.kind != Kind::Cage && (!is_negative || own.contains(&it.kind))
        };
        if fits && touch && !rules.list.iter().any(blocks) {
            rules.list.push(Rule::new(kind, [a, b], None));
        }
    }
}

/// The lines take at most so many cells.
fn lay_lines(kind: Kind, grid: &Grid, rules: &mut Rules, mut share: usize, rng: &mut Rng) {
    let mut starts = Vec::from_iter(0..grid.cells().len());
    dice::shuffle(rng, &mut starts);
    for start in starts {
        let lines = (0..TRIES).filter_map(|_| line(kind, grid, rules, start, rng));
        if let Some(line) = lines.max_by_key(Vec::len).filter(|it| it.len() <= share) {
            share -= line.len();
            rules.list.push(Rule::new(kind, line, None));
        }
    }
}

fn line(kind: Kind, grid: &Grid, rules: &Rules, start: usize, rng: &mut Rng) -> Option<Vec<usize>> {
    let (side, digit) = (grid.shape().side(), |cell: usize| grid.cells()[cell]);
    let others = rules
        .list
        .iter()
        .filter(|it| matches!(it.kind, Kind::Thermo | Kind::Arrow));
    let others = others.map(|it| &it.cells).collect_vec();
    let (shortest, longest) = if kind == Kind::Thermo {
        THERMOMETER
    } else {
        ARROW
    };
    let mut line = Some(vec![start]).filter(|_| others.iter().all(|it| !it.contains(&start)))?;
    let mut left = digit(start);
    while line.len() < longest {
        let last = line[line.len() - 1];
        let is_free = |&next: &usize| {
            // The other two corners of a diagonal step.
            let across = [
                last / side * side + next % side,
                next / side * side + last % side,
            ];
            let crosses = |it: &[usize; 2]| across.contains(&it[0]) && across.contains(&it[1]);
            let mut all = others.iter().copied().chain([&line]);
            all.all(|it| !it.contains(&next) && !it.array_windows().any(crosses))
        };
        let touches = |next: &usize| {
            (next / side)
                .abs_diff(last / side)
                .max((next % side).abs_diff(last % side))
                == 1
        };
        let fits = |&next: &usize| match kind {
            Kind::Thermo => (1..=3).contains(&digit(next).saturating_sub(digit(last))),
            _ => digit(next) <= left,
        };
        let choices = (0..side * side)
            .filter(touches)
            .filter(fits)
            .filter(is_free)
            .collect_vec();
        let Some(&next) = choices.get(dice::below(rng, choices.len().max(1))) else {
            break;
        };
        left = left.saturating_sub(digit(next));
        line.push(next);
    }
    (line.len() >= shortest && (kind == Kind::Thermo || left == 0)).then_some(line)
}
