//! The options and goals that still matter below a group of nodes, packed for scanning.

use super::{
    lanes::LANES,
    tables::{by_length, grow},
};

/// The most children of one pass: 4 MiB of them.
const MAX_CHILDREN: usize = 1 << 19;

/// An item that needs more options.
#[derive(Clone, Copy)]
pub struct Goal {
    /// This bit comes on when it has enough.
    pub bit: u16,
    /// The counter's lowest bit, and how many digits from there hold the complement of `need - 1`.
    pub counter: u16,
    pub digits: u8,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Needs exactly one option.
    Exact,
    /// Its options all have exact items, so it is only checked and never branched on.
    Watched,
    /// Has loose options. The number is its place in `siblings`, where 0 stands for none.
    Loose(u16),
    /// Not an item: the loose options that a solution may still add.
    Optional(u16),
}

/// Options with the same number of tests, so that the loop over them never changes its shape.
#[derive(Clone, Copy)]
pub struct Run {
    pub tests: usize,
    pub end: usize,
}

/// A goal and where its options end in `members`.
#[derive(Clone, Copy)]
pub struct Column {
    pub goal: Goal,
    pub end: u32,
}

#[derive(Clone, Default)]
pub struct Lists {
    /// For each option its number, then the bits that it tests. May be longer than `runs` say.
    pub rows: Vec<u16>,
    pub runs: Vec<Run>,
    /// The options of each column, filled up to fours with one that is never live. May be longer
    /// than `columns` say.
    pub members: Vec<u16>,
    pub columns: Vec<Column>,
    pub options: usize,
    pub longest_column: usize,
    /// Which of the layout's packings numbers the bits.
    pub packing: usize,
}

impl Lists {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.columns.clear();
        (self.options, self.longest_column) = (0, 0);
    }

    /// Each run's number of tests, and its rows.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[u16])> {
        let mut start = 0;
        self.runs.iter().map(move |run| {
            (
                run.tests,
                &self.rows[std::mem::replace(&mut start, run.end)..run.end],
            )
        })
    }

    #[inline(always)]
    pub fn columns(&self) -> impl Iterator<Item = (&Goal, &[u16])> {
        let mut start = 0;
        self.columns.iter().map(move |column| {
            let end = column.end as usize;
            (
                &column.goal,
                &self.members[std::mem::replace(&mut start, end)..end],
            )
        })
    }

    pub fn members_end(&self) -> usize {
        self.columns.last().map_or(0, |column| column.end as usize)
    }

    /// Ends a column at `end`, with three more members of room, and returns where the next starts.
    #[inline(always)]
    pub fn close_column(&mut self, goal: Goal, end: usize, filler: u16) -> usize {
        self.members[end..end + 3].fill(filler);
        let end = end.next_multiple_of(4);
        self.longest_column = self.longest_column.max(end - self.members_end());
        self.columns.push(Column {
            goal,
            end: end as u32,
        });
        end
    }

    /// What it costs to scan them in one pass.
    pub fn ticks(&self) -> usize {
        let rows = self.runs.last().map_or(0, |run| run.end);
        200 + rows + 4 * self.options + self.members_end() + 8 * self.columns.len()
    }

    /// How many nodes a pass can take without making an unwieldy number of children.
    pub fn safe_lanes(&self) -> usize {
        (MAX_CHILDREN / self.longest_column.max(1)).min(LANES)
    }

    /// Gives every bit its new number.
    pub fn renumber(&mut self, numbers: &[u16]) {
        let mut start = 0;
        for run in &self.runs {
            let rows = self.rows[start..run.end].chunks_exact_mut(run.tests + 1);
            rows.flat_map(|row| &mut row[1..])
                .for_each(|bit| *bit = numbers[usize::from(*bit)]);
            start = run.end;
        }
        for column in &mut self.columns {
            column.goal.bit = numbers[usize::from(column.goal.bit)];
        }
    }

    /// Becomes the part of `wider` that is marked: options by number, goals by their bit.
    pub fn narrow(&mut self, wider: &Self, options: &[u8], goals: &[u8], filler: u16) {
        self.clear();
        self.packing = wider.packing;
        grow(&mut self.rows, wider.runs.last().map_or(0, |run| run.end));
        grow(&mut self.members, wider.members_end() + 4);
        let mut end = 0;
        for (tests, rows) in wider.runs() {
            let (start, kept) = (end, &mut self.rows[end..]);
            end += by_length!(tests, keep_rows(tests, rows, options, kept));
            if end > start {
                self.options += (end - start) / (tests + 1);
                self.runs.push(Run { tests, end });
            }
        }
        let mut end = 0;
        for (goal, members) in wider
            .columns()
            .filter(|(goal, _)| goals[usize::from(goal.bit)] != 0)
        {
            let all = &mut self.members[..];
            for four in members.as_chunks::<4>().0 {
                let (slots, mut kept) = (&mut all[end..end + 4], 0);
                for &option in four {
                    slots[kept % 4] = option;
                    kept += usize::from(options[usize::from(option)]);
                }
                end += kept;
            }
            end = self.close_column(*goal, end, filler);
        }
    }
}

#[inline(always)]
fn keep_rows(tests: usize, rows: &[u16], options: &[u8], kept: &mut [u16]) -> usize {
    let mut end = 0;
    for row in rows.chunks_exact(tests + 1) {
        kept[end..end + row.len()].copy_from_slice(row);
        end += row.len() * usize::from(options[usize::from(row[0])]);
    }
    end
}
