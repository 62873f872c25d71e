//! The column sets of one box: a partition of the digits into its columns.
//!
//! With the order of the columns ignored there are only 280 for a 3×3 box, so a partition is a
//! small number, and a relabelling of the digits acts on partitions through a table.

use sudoku_board::BoxShape;

use super::{MAX_BANDS, MAX_DIGITS};

/// A value for each digit, with digits counted from 0.
pub(super) type ByDigit = [u8; MAX_DIGITS];

/// A relabelling, with its effect on every partition.
pub(super) struct Relabelling {
    pub digits: ByDigit,
    pub partitions: Vec<u16>,
}

/// One box with its columns in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub partition: u16,
    pub column_of: ByDigit,
}

/// The boxes of one stack, from top to bottom.
pub(super) type Stack = [Columns; MAX_BANDS];

/// Every partition. Number 0 is the *standard* one, whose columns hold consecutive digits.
pub(super) struct Partitions {
    shape: BoxShape,
    /// The partitions, with their columns in the order of their least digits.
    unordered: Vec<ByDigit>,
    ordered: Vec<Columns>,
    /// The partition of an ordered box, by its [`code`].
    numbers: Vec<u16>,
    /// For each partition, a relabelling that makes it the standard one.
    pub to_standard: Vec<Relabelling>,
}

impl Partitions {
    pub fn new(shape: BoxShape) -> Self {
        let (side, width) = (shape.side(), shape.box_columns());
        let mut numbers = vec![0; width.pow(side as u32)];
        let (mut unordered, mut ordered) = (Vec::new(), Vec::new());
        for number in 0..numbers.len() {
            let mut column_of = ByDigit::default();
            let (mut rest, mut heights) = (number, [0; MAX_BANDS]);
            for column in column_of[..side].iter_mut().rev() {
                *column = (rest % width) as u8;
                heights[rest % width] += 1;
                rest /= width;
            }
            if heights[..width]
                .iter()
                .all(|&height| height == shape.box_rows())
            {
                // The sorted form has the least code of its kind, so it is always met first.
                let sorted = sort_columns(column_of, side);
                if sorted == column_of {
                    numbers[number] = unordered.len() as u16;
                    unordered.push(column_of);
                }
                numbers[number] = numbers[code(shape, &sorted)];
                ordered.push(Columns {
                    partition: numbers[number],
                    column_of,
                });
            }
        }
        let mut all = Self {
            shape,
            unordered,
            ordered,
            numbers,
            to_standard: Vec::new(),
        };
        all.to_standard = all
            .unordered
            .iter()
            .map(|columns| all.standardise(columns))
            .collect();
        all
    }

    pub fn len(&self) -> usize {
        self.unordered.len()
    }

    pub fn columns(&self, partition: u16) -> Columns {
        Columns {
            partition,
            column_of: self.unordered[usize::from(partition)],
        }
    }

    /// Relabellings that generate all those which keep the standard partition.
    pub fn symmetries_of_standard(&self) -> Vec<Relabelling> {
        let (side, height) = (self.shape.side(), self.shape.box_rows());
        // Rotating the first `length` digits by `step` moves digits, or else whole columns.
        [(2, 1), (height, 1), (2 * height, height), (side, height)]
            .map(|(length, step)| {
                let image = |digit| {
                    if digit < length {
                        (digit + step) % length
                    } else {
                        digit
                    }
                };
                self.relabelling(std::array::from_fn(|digit| image(digit) as u8))
            })
            .into()
    }

    /// Every way to share out the digits that the top box leaves to the boxes below it.
    pub fn stacks_under(&self, top: Columns) -> Vec<Stack> {
        let side = self.shape.side();
        let apart = |second: &&Columns| (0..side).all(|d| second.column_of[d] != top.column_of[d]);
        let complete = |&second: &Columns| {
            let mut third = Columns::default();
            if self.shape.bands() == 3 {
                for digit in 0..side {
                    third.column_of[digit] = 3 - top.column_of[digit] - second.column_of[digit];
                }
                third.partition = self.numbers[code(self.shape, &third.column_of)];
            }
            [top, second, third]
        };
        self.ordered.iter().filter(apart).map(complete).collect()
    }

    fn standardise(&self, column_of: &ByDigit) -> Relabelling {
        let mut next: [usize; MAX_BANDS] = std::array::from_fn(|c| c * self.shape.box_rows());
        let mut digits = ByDigit::default();
        for digit in 0..self.shape.side() {
            let slot = &mut next[usize::from(column_of[digit])];
            digits[digit] = *slot as u8;
            *slot += 1;
        }
        self.relabelling(digits)
    }

    fn relabelling(&self, digits: ByDigit) -> Relabelling {
        let image = |column_of: &ByDigit| {
            let mut moved = ByDigit::default();
            for digit in 0..self.shape.side() {
                moved[usize::from(digits[digit])] = column_of[digit];
            }
            self.numbers[code(self.shape, &moved)]
        };
        Relabelling {
            digits,
            partitions: self.unordered.iter().map(image).collect(),
        }
    }
}

/// The columns of the digits, read as one number.
fn code(shape: BoxShape, column_of: &ByDigit) -> usize {
    let columns = column_of[..shape.side()].iter();
    columns.fold(0, |code, &column| {
        code * shape.box_columns() + usize::from(column)
    })
}

fn sort_columns(mut column_of: ByDigit, side: usize) -> ByDigit {
    let (mut names, mut named) = ([None; MAX_BANDS], 0);
    for column in &mut column_of[..side] {
        *column = *names[usize::from(*column)].get_or_insert_with(|| {
            named += 1;
            named - 1
        });
    }
    column_of
}
