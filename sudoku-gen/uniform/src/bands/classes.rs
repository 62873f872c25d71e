//! Sorts the column sets of a whole band into classes, and lists the fills of each class once.
//!
//! Relabelling makes the first box standard, so a band is an entry in a table over its other boxes
//! (280² for 9×9). Flooding that table from one entry finds a class, and remembers for every other
//! member the way back. Filling any band is then a look-up: take a fill of the class's first
//! member, and carry it over.

use sudoku_board::BoxShape;

use super::MAX_STACKS;
use super::partitions::{ByDigit, Columns, Partitions, Relabelling};

/// The partition of each box of a band.
pub(super) type Band = [u16; MAX_STACKS];

/// For each box of a band, the row of each digit.
pub(super) type Fill = [ByDigit; MAX_STACKS];

pub(super) struct Class {
    pub representative: Band,
    /// The number of the table's entries in the class.
    pub entries: u64,
    /// The representative's fills, up to the order of the rows.
    pub fills: Vec<Fill>,
}

/// How a band maps onto the representative of its class.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub class: u8,
    pub digits: ByDigit,
    pub boxes: [u8; MAX_STACKS],
}

pub(super) struct Classes {
    pub classes: Vec<Class>,
    pub entries: Vec<Entry>,
    /// The number of fills of each entry, apart from the rest so that it stays in the cache.
    pub fill_counts: Vec<u16>,
}

const UNSEEN: u8 = u8::MAX;

impl Classes {
    pub fn new(shape: BoxShape, partitions: &Partitions) -> Self {
        let (stacks, radix) = (shape.stacks(), partitions.len());
        let start = Entry {
            class: UNSEEN,
            digits: identity(),
            boxes: identity(),
        };
        let mut entries = vec![start; radix.pow(stacks as u32 - 1)];
        let mut classes = Vec::new();
        let symmetries = partitions.symmetries_of_standard();
        for first in 0..entries.len() {
            if entries[first].class != UNSEEN {
                continue;
            }
            let mut representative = Band::default();
            for (place, partition) in representative[1..stacks].iter_mut().rev().enumerate() {
                *partition = (first / radix.pow(place as u32) % radix) as u16;
            }
            entries[first].class = classes.len() as u8;
            let mut flood = Flood {
                shape,
                entries: &mut entries,
                members: Vec::new(),
            };
            flood.members.push((representative, first));
            let size = flood.run(partitions, &symmetries);
            let columns = representative.map(|partition| partitions.columns(partition));
            let mut fills = Vec::new();
            Filler {
                shape,
                columns,
                fills: &mut fills,
            }
            .place(0, &mut Partial::default());
            classes.push(Class {
                representative,
                entries: size,
                fills,
            });
        }
        let count = |entry: &Entry| classes[usize::from(entry.class)].fills.len() as u16;
        let fill_counts = entries.iter().map(count).collect();
        Self {
            classes,
            entries,
            fill_counts,
        }
    }
}

/// The table's entry for the boxes after the first, under a relabelling that makes that standard.
#[inline(always)]
pub(super) fn index(relabelling: &Relabelling, boxes: impl Iterator<Item = u16>) -> usize {
    let images = &relabelling.partitions;
    boxes.fold(0, |index, next| {
        index * images.len() + usize::from(images[usize::from(next)])
    })
}

fn identity<const N: usize>() -> [u8; N] {
    std::array::from_fn(|place| place as u8)
}

struct Flood<'a> {
    shape: BoxShape,
    entries: &'a mut [Entry],
    members: Vec<(Band, usize)>,
}

impl Flood<'_> {
    /// Visits the whole class and returns its size.
    fn run(&mut self, partitions: &Partitions, symmetries: &[Relabelling]) -> u64 {
        let mut done = 0;
        while let Some(&(band, at)) = self.members.get(done) {
            let entry = self.entries[at];
            for symmetry in symmetries {
                self.visit(band, entry, symmetry);
            }
            for other in 1..self.shape.stacks() {
                let (mut band, mut entry) = (band, entry);
                band.swap(0, other);
                entry.boxes.swap(0, other);
                self.visit(band, entry, &partitions.to_standard[usize::from(band[0])]);
            }
            done += 1;
        }
        done as u64
    }

    fn visit(&mut self, band: Band, entry: Entry, relabelling: &Relabelling) {
        let at = index(relabelling, band[1..self.shape.stacks()].iter().copied());
        if self.entries[at].class == UNSEEN {
            self.entries[at] = entry;
            for digit in 0..self.shape.side() {
                self.entries[at].digits[usize::from(relabelling.digits[digit])] =
                    entry.digits[digit];
            }
            self.members
                .push((band.map(|p| relabelling.partitions[usize::from(p)]), at));
        }
    }
}

/// A fill under way, with the rows that each digit and each column has used.
#[derive(Default)]
struct Partial {
    fill: Fill,
    by_digit: ByDigit,
    by_column: [ByDigit; MAX_STACKS],
}

struct Filler<'a> {
    shape: BoxShape,
    columns: [Columns; MAX_STACKS],
    fills: &'a mut Vec<Fill>,
}

impl Filler<'_> {
    /// Gives a row to each digit in each box, digit by digit.
    fn place(&mut self, step: usize, partial: &mut Partial) {
        let rows = self.shape.box_rows();
        let (digit, stack) = (step / rows, step % rows);
        if digit == self.shape.side() {
            return self.fills.push(partial.fill);
        }
        let column = usize::from(self.columns[stack].column_of[digit]);
        // The first digit's path names the rows.
        let choices = if digit == 0 {
            1 << stack
        } else {
            (1 << rows) - 1
        };
        let free = choices & !(partial.by_digit[digit] | partial.by_column[stack][column]);
        for row in puzzle_core::bits(free) {
            partial.fill[stack][digit] = row as u8;
            partial.by_digit[digit] ^= 1 << row;
            partial.by_column[stack][column] ^= 1 << row;
            self.place(step + 1, partial);
            partial.by_digit[digit] ^= 1 << row;
            partial.by_column[stack][column] ^= 1 << row;
        }
    }
}
