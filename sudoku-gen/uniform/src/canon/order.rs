//! A choice of first row, and the orders of columns and labels that keep it least.

use sudoku_board::{BoxShape, Grid};

use super::clues;

pub(super) const FREE: u8 = u8::MAX;

/// A grid with one of its rows at the top.
pub(super) struct Start<'a> {
    pub grid: &'a Grid,
    pub top: usize,
    /// What that row becomes.
    pub pattern: &'a [u8],
    pub blank_rows: u32,
    pub blank_columns: u32,
    /// For each stack, the slots whose part of the pattern has as many clues as it has at the top.
    slots: Vec<u32>,
    /// For each digit, its column in the top row.
    above: [u8; BoxShape::MAX_SIDE + 1],
}

/// The rows, columns and labels chosen so far.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub rows_used: u32,
    pub columns_used: u32,
    pub stacks_used: u32,
    pub column_at: [u8; BoxShape::MAX_SIDE],
    pub stack_at: [u8; 5],
    labels: [u8; BoxShape::MAX_SIDE + 1],
    last_label: u8,
}

impl<'a> Start<'a> {
    pub(super) fn new(grid: &'a Grid, top: usize, pattern: &'a [u8]) -> Self {
        let (side, width) = (grid.shape().side(), grid.shape().box_columns());
        let row = &grid.cells()[top * side..][..side];
        let mask = |count, test: &dyn Fn(usize) -> bool| {
            (0..count).filter(|&i| test(i)).map(|i| 1 << i).sum()
        };
        let slots = |stack: &[u8]| {
            mask(side / width, &|slot| {
                clues(&pattern[slot * width..][..width]) == clues(stack)
            })
        };
        let mut above = [FREE; _];
        for (&value, column) in row.iter().zip(0..) {
            above[usize::from(value)] = column;
        }
        Self {
            grid,
            top,
            pattern,
            blank_rows: mask(side, &|row| {
                (0..side).all(|column| grid.at(row, column) == 0)
            }),
            blank_columns: mask(side, &|column| {
                (0..side).all(|row| grid.at(row, column) == 0)
            }),
            slots: row.chunks(width).map(slots).collect(),
            above,
        }
    }

    /// The first row's digits take the first labels, whichever way its columns fall.
    pub(super) fn order(&self) -> Order {
        let mut labels = [FREE; _];
        labels[0] = 0;
        Order {
            rows_used: 1 << self.top,
            columns_used: 0,
            stacks_used: 0,
            column_at: [FREE; _],
            stack_at: [FREE; _],
            labels,
            last_label: clues(self.pattern) as u8,
        }
    }

    /// Whether a stack is in a slot, or can go there.
    pub(super) fn fits(&self, order: &Order, stack: usize, slot: usize) -> bool {
        let is_new = order.stack_at[slot] == FREE && order.stacks_used >> stack & 1 == 0;
        usize::from(order.stack_at[slot]) == stack || (is_new && self.slots[stack] >> slot & 1 == 1)
    }

    pub(super) fn place(&self, order: &mut Order, column: usize, position: usize) {
        let width = self.grid.shape().box_columns();
        order.place_stack(column / width, position / width);
        order.column_at[position] = column as u8;
        order.columns_used |= 1 << column;
        order.labels[usize::from(self.grid.at(self.top, column))] = self.pattern[position];
    }

    /// The least label that a value can take, which it then keeps.
    pub(super) fn label(&self, order: &mut Order, value: u8) -> u8 {
        let (value, width) = (usize::from(value), self.grid.shape().box_columns());
        if order.labels[value] == FREE {
            if self.above[value] == FREE {
                order.last_label += 1;
                order.labels[value] = order.last_label;
            } else {
                let column = usize::from(self.above[value]);
                let leftmost = (0..self.pattern.len()).find(|&position| {
                    self.pattern[position] != 0
                        && order.column_at[position] == FREE
                        && self.fits(order, column / width, position / width)
                });
                self.place(
                    order,
                    column,
                    leftmost.expect("the pattern has room for each column"),
                );
            }
        }
        order.labels[value]
    }
}

impl Order {
    pub(super) fn place_stack(&mut self, stack: usize, slot: usize) {
        self.stack_at[slot] = stack as u8;
        self.stacks_used |= 1 << stack;
    }
}
