//! What each rule means, said again from its wording and apart from its encoding.

use itertools::{Itertools, iproduct};

use crate::rules::{Kind, Rule, Rules};
use crate::{BoxShape, Grid};

/// A row and a column.
type Place = (usize, usize);

/// Whether a full grid obeys one of these rules.
pub(super) fn obeys(grid: &Grid, rules: &Rules, rule: &Rule) -> bool {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let digit = |cell: usize| i64::from(grid.cells()[cell]);
    let digits = rule.cells.iter().map(|&cell| digit(cell)).collect_vec();
    let given = rule.numbers.first().map(|&number| i64::from(number));
    let place = |cell: usize| (cell / side, cell % side);
    // Every pair of cells that are so placed passes a test.
    let all_pairs = |are: &dyn Fn(Place, Place) -> bool, test: &dyn Fn(usize, usize) -> bool| {
        iproduct!(0..side * side, 0..side * side)
            .all(|(a, b)| a >= b || !are(place(a), place(b)) || test(a, b))
    };
    let differ = |are: &dyn Fn(Place, Place) -> bool| all_pairs(are, &|a, b| digit(a) != digit(b));
    let apart = |a: Place, b: Place| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    let touch = |a, b| matches!(apart(a, b), (0, 1) | (1, 0));
    let is_marked = |kinds: &[Kind], cells: &[usize]| {
        let mut marks = rules.list.iter().filter(|mark| kinds.contains(&mark.kind));
        marks.any(|mark| cells.iter().all(|cell| mark.cells.contains(cell)))
    };
    let never = |kinds: [Kind; 2], test: fn(i64, i64) -> bool| {
        all_pairs(&touch, &|a, b| {
            !test(digit(a), digit(b)) || is_marked(&kinds, &[a, b])
        })
    };
    let beats = |test: fn(&i64, &i64) -> bool| {
        let around = (0..side * side).filter(|&cell| touch(place(cell), place(rule.cells[0])));
        let mut others = around.filter(|&cell| !is_marked(&[rule.kind], &[cell]));
        others.all(|cell| test(&digits[0], &digit(cell)))
    };
    let (least, most) = digits
        .iter()
        .copied()
        .minmax()
        .into_option()
        .unwrap_or((0, 0));
    let sum: i64 = digits.iter().sum();
    let dots = [Kind::White, Kind::Black];
    match rule.kind {
        Kind::Falling => differ(&|a, b| a.0 == a.1 && b.0 == b.1),
        Kind::Rising => differ(&|a, b| a.0 + a.1 == side - 1 && b.0 + b.1 == side - 1),
        Kind::Windoku => {
            differ(&|a, b| window(shape, a).is_some_and(|w| window(shape, b) == Some(w)))
        }
        Kind::Disjoint => {
            let region = |cell| region(shape, rules, cell);
            let rank = |cell| (0..cell).filter(|&c| region(c) == region(cell)).count();
            (0..side * side).map(|c| (rank(c), digit(c))).all_unique()
        }
        Kind::AntiKnight => differ(&|a, b| matches!(apart(a, b), (1, 2) | (2, 1))),
        Kind::AntiKing => differ(&|a, b| matches!(apart(a, b), (0..=1, 0..=1))),
        Kind::NonConsecutive => never(dots, |a, b| a == b + 1 || b == a + 1),
        Kind::NoRatio => never(dots, |a, b| a.max(b) == 2 * a.min(b)),
        Kind::NoXv => never([Kind::Ten, Kind::Five], |a, b| matches!(a + b, 5 | 10)),
        Kind::Region => digits.iter().all_unique(),
        Kind::Cage => digits.iter().all_unique() && given.is_none_or(|given| given == sum),
        Kind::Clone => digits[..digits.len() / 2] == digits[digits.len() / 2..],
        Kind::Odd => sum & 1 == 1,
        Kind::Even => sum & 1 == 0,
        Kind::Minimum => beats(i64::lt),
        Kind::Maximum => beats(i64::gt),
        Kind::Renban => {
            let length = rule.cells.iter().unique().count();
            digits.iter().unique().count() == length && most - least + 1 == length as i64
        }
        Kind::Thermo => digits.is_sorted_by(|a, b| a < b),
        Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
        Kind::Whisper => {
            let gap = given.unwrap_or((side as i64 + 1) / 2);
            digits.windows(2).all(|two| (two[0] - two[1]).abs() >= gap)
        }
        Kind::Between => {
            let (first, last) = (digits[0], digits[digits.len() - 1]);
            let mut inner = digits[1..digits.len() - 1].iter();
            inner.all(|digit| (digit - first) * (digit - last) < 0)
        }
        Kind::Arrow => {
            let (pill, shaft) = digits.split_at(given.unwrap_or(1) as usize);
            pill.iter().fold(0, |number, digit| 10 * number + digit) == shaft.iter().sum::<i64>()
        }
        Kind::LittleKiller => given == Some(sum),
        Kind::Sandwich => {
            let parts = digits.split(|&digit| digit == 1 || digit == side as i64);
            parts.map(|part| part.iter().sum::<i64>()).nth(1) == given
        }
        Kind::Quadruple => rule
            .numbers
            .iter()
            .counts()
            .into_iter()
            .all(|(&own, times)| {
                digits
                    .iter()
                    .filter(|&&digit| digit == i64::from(own))
                    .count()
                    >= times
            }),
        Kind::White => most - least == given.unwrap_or(1),
        Kind::Black => most == least * given.unwrap_or(2),
        Kind::Ten => sum == 10,
        Kind::Five => sum == 5,
    }
}

pub(super) fn region(shape: BoxShape, rules: &Rules, cell: usize) -> (usize, usize) {
    match rules.regions.get(cell) {
        Some(&region) => (region.into(), 0),
        None => (
            cell / shape.side() / shape.box_rows(),
            cell % shape.side() / shape.box_columns(),
        ),
    }
}

fn window(shape: BoxShape, (row, column): Place) -> Option<Place> {
    let period = shape.box_rows() + 1;
    (row % period != 0 && column % period != 0).then_some((row / period, column / period))
}
