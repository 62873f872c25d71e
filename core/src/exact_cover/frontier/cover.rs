//! A subproblem, with just the rules that can still be broken.

use crate::exact_cover::{
    engine::Sparse,
    model::{Entry, NO_COLOR},
};

/// What an item asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// At most one option, or exactly one if it is `needed`.
    Once {
        needed: bool,
    },
    /// At least one option.
    AtLeastOnce,
    Counter {
        lower: u32,
        upper: u32,
    },
    /// Options that agree on one of so many colours, which are numbered from 1.
    Colors(u32),
}

/// Items and options are numbered afresh.
pub struct Cover {
    pub kinds: Vec<Kind>,
    /// The number in the whole problem of each item, and of each option.
    pub items: Vec<u32>,
    pub options: Vec<u32>,
    pub rows: Vec<Vec<Entry>>,
    /// The options of each item.
    pub columns: Vec<Vec<u32>>,
}

impl Cover {
    /// Takes a subproblem that is not dead.
    pub fn new(sparse: &Sparse) -> Self {
        let matrix = sparse.matrix;
        let options: Vec<u32> = sparse.options().collect();
        let mut places = vec![0; matrix.option_count()];
        for (&option, place) in options.iter().zip(0..) {
            places[option as usize] = place;
        }
        let mut cover = Self {
            kinds: Vec::new(),
            items: Vec::new(),
            rows: (options.iter())
                .map(|&option| Vec::with_capacity(matrix.span(option).len()))
                .collect(),
            options,
            columns: Vec::new(),
        };
        let (mut colors, mut seen) = (Vec::new(), vec![u32::MAX; matrix.items.len()]);
        for item in 0..matrix.items.len() as u32 {
            let color_of = |entry: u32| matrix.entries[entry as usize].color;
            colors.clear();
            colors.extend(sparse.entries_of(item).map(color_of));
            colors.sort_unstable();
            colors.dedup();
            let has_plain = colors.first() == Some(&NO_COLOR);
            let kind = match colors.len() {
                1 if has_plain => plain_kind(sparse, item, &mut seen),
                0 | 1 => None,
                all => Some(Kind::Colors(all as u32 - u32::from(has_plain))),
            };
            let Some(kind) = kind else { continue };
            let mut column = Vec::with_capacity(sparse.size(item) as usize);
            for entry in sparse.entries_of(item) {
                let place = places[matrix.owners[entry as usize] as usize];
                let rank = colors.partition_point(|&color| color < color_of(entry));
                cover.rows[place as usize].push(Entry {
                    item: cover.items.len() as u32,
                    color: rank as u32 + u32::from(!has_plain),
                });
                column.push(place);
            }
            column.sort_unstable();
            cover.kinds.push(kind);
            cover.items.push(item);
            cover.columns.push(column);
        }
        cover
    }

    pub fn is_once(&self, item: u32) -> bool {
        matches!(self.kinds[item as usize], Kind::Once { .. })
    }

    pub fn entries(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }
}

/// The rule of an item without colours, if it has any left.
fn plain_kind(sparse: &Sparse, item: u32, seen: &mut [u32]) -> Option<Kind> {
    let (state, size) = (sparse.items[item as usize], sparse.size(item));
    let (lower, upper) = (state.need(), state.room().min(size));
    if lower == 0 && upper == size {
        return None;
    } else if upper == 1 {
        return Some(Kind::Once { needed: lower > 0 });
    }
    match (
        lower,
        upper == size || upper >= most_uses(sparse, item, seen),
    ) {
        (0, true) => None,
        (1, true) => Some(Kind::AtLeastOnce),
        _ => Some(Kind::Counter { lower, upper }),
    }
}

/// How many options of `item` there is room for among the items that take only one, as a board
/// has room for only so many copies of a piece.
fn most_uses(sparse: &Sparse, item: u32, seen: &mut [u32]) -> u32 {
    let (mut room, mut smallest) = (0_u32, u32::MAX);
    for option in sparse.options_of(item) {
        let mut size = 0;
        for entry in sparse.matrix.option(option) {
            if entry.color == NO_COLOR && sparse.items[entry.item as usize].room() == 1 {
                size += 1;
                room += u32::from(std::mem::replace(&mut seen[entry.item as usize], item) != item);
            }
        }
        smallest = smallest.min(size);
    }
    room.checked_div(smallest).unwrap_or(u32::MAX)
}
