//! Finds the least next row, and every order that gives it.

use puzzle_core::search::Runner;

use super::order::{FREE, Order, Start};

/// The most orders that are kept between rows, at about 80 bytes each. Beyond it, the next row is
/// searched from the last row that had few enough.
const MOST_TIES: usize = 200_000;

pub(super) struct Search<'a> {
    /// The least beginning of a grid seen so far. Only a path that equals it is extended.
    least: Vec<u8>,
    /// The number of rows wanted, and the orders that have given all of them.
    rows: usize,
    ties: Vec<(&'a Start<'a>, Order)>,
    runner: &'a Runner,
}

impl<'a> Search<'a> {
    /// The cells of the least grid, unless the runner stops.
    pub(super) fn run(starts: &'a [Start<'a>], first_row: &[u8], runner: &'a Runner) -> Vec<u8> {
        let mut search = Self {
            least: first_row.to_vec(),
            rows: 1,
            ties: Vec::new(),
            runner,
        };
        let mut frontier = Vec::from_iter(starts.iter().map(|start| (start, start.order())));
        while search.rows < first_row.len() && !runner.should_stop() {
            search.rows += 1;
            search.ties.clear();
            for (start, order) in &frontier {
                search.next_row(start, order);
            }
            if search.ties.len() <= MOST_TIES {
                std::mem::swap(&mut frontier, &mut search.ties);
            }
        }
        search.least
    }

    /// Whether a path with this value in this cell is still the least.
    fn offer(&mut self, cell: usize, value: u8) -> bool {
        if self.least.get(cell).is_none_or(|&least| value < least) {
            self.least.truncate(cell);
            self.least.push(value);
            self.ties.clear();
        }
        self.least[cell] == value
    }

    /// Tries the rows that may come next: the rest of a band that is begun, or else any.
    fn next_row(&mut self, start: &'a Start<'a>, order: &Order) {
        let (shape, used) = (start.grid.shape(), order.rows_used);
        if used.count_ones() as usize == self.rows {
            let has_room = self.ties.len() <= MOST_TIES;
            return self.ties.extend(has_room.then_some((start, *order)));
        }
        let (side, height) = (shape.side(), shape.box_rows());
        let mut bands = (0..side)
            .step_by(height)
            .map(|first| ((1 << height) - 1) << first);
        let begun = bands.find(|&band: &u32| used & band != 0 && used & band != band);
        for row in distinct_lines(
            side,
            height,
            begun.unwrap_or(u32::MAX) & !used,
            start.blank_rows,
        ) {
            self.fill(start, row, 0, *order);
        }
    }

    /// Reads a row on from a position, and branches where its column is not settled.
    fn fill(&mut self, start: &'a Start<'a>, row: usize, from: usize, mut order: Order) {
        let (side, width) = (start.grid.shape().side(), start.grid.shape().box_columns());
        let first_cell = order.rows_used.count_ones() as usize * side;
        for position in from..side {
            let slot = position / width;
            if order.stack_at[slot] == FREE {
                return self.choose_stack(start, row, position, &order);
            }
            let label = if order.column_at[position] != FREE {
                let value = start.grid.at(row, order.column_at[position].into());
                start.label(&mut order, value)
            } else {
                let (is_clue, left) = (
                    start.pattern[position] != 0,
                    usize::from(order.stack_at[slot]) * width,
                );
                let free = (left..left + width).filter(|&column| {
                    order.columns_used >> column & 1 == 0
                        && (start.grid.at(start.top, column) != 0) == is_clue
                });
                let can_wait = |&column: &usize| !is_clue && start.grid.at(row, column) == 0;
                // The columns that stay blank come first in their stack.
                if position % width >= free.clone().filter(can_wait).count() {
                    let columns = free.filter(|column| !can_wait(column));
                    return self.choose_column(start, row, position, &order, columns);
                }
                0
            };
            if !self.offer(first_cell + position, label) {
                return;
            }
        }
        order.rows_used |= 1 << row;
        if !self.runner.should_stop() {
            self.next_row(start, &order);
        }
    }

    fn choose_stack(&mut self, start: &'a Start<'a>, row: usize, position: usize, order: &Order) {
        let (shape, mut has_tried_blank) = (start.grid.shape(), false);
        let (width, slot) = (shape.box_columns(), position / shape.box_columns());
        for stack in (0..shape.stacks()).filter(|&stack| start.fits(order, stack, slot)) {
            let is_blank = !start.blank_columns >> (stack * width) & ((1 << width) - 1) == 0;
            if !(is_blank && has_tried_blank) {
                let mut order = *order;
                order.place_stack(stack, slot);
                self.fill(start, row, position, order);
            }
            has_tried_blank |= is_blank;
        }
    }

    /// Goes on with those of some columns that give the least label at a position.
    fn choose_column(
        &mut self,
        start: &'a Start<'a>,
        row: usize,
        position: usize,
        order: &Order,
        columns: impl Iterator<Item = usize> + Clone,
    ) {
        let choices = columns.map(|column| {
            let mut order = *order;
            start.place(&mut order, column, position);
            (start.label(&mut order, start.grid.at(row, column)), order)
        });
        let least = choices.clone().map(|(label, _)| label).min();
        let cell = order.rows_used.count_ones() as usize * start.pattern.len() + position;
        if least.is_some_and(|least| self.offer(cell, least)) && !self.runner.should_stop() {
            for (_, order) in choices.filter(|&(label, _)| Some(label) == least) {
                self.fill(start, row, position + 1, order);
            }
        }
    }
}

/// The free lines, less those that would only repeat a search: a blank line after another of its
/// group, and a blank group after another.
fn distinct_lines(side: usize, group: usize, free: u32, blank: u32) -> impl Iterator<Item = usize> {
    let spare = free & blank;
    let is_spare_group = move |first: usize| !spare >> first & ((1 << group) - 1) == 0;
    (0..side)
        .filter(move |&line| free >> line & 1 == 1)
        .filter(move |&line| {
            if spare >> line & 1 == 0 {
                return true;
            }
            let first = line - line % group;
            (first..line).all(|earlier| spare >> earlier & 1 == 0)
                && !(is_spare_group(first) && (0..first).step_by(group).any(is_spare_group))
        })
}
