//! Finding an order of the items that keeps the frontier narrow, however they were numbered.
//!
//! Several ways each propose orders, and a model of the number of states picks among them. In it
//! an item is worth a full bit when half of its options are decided, and less towards either end,
//! where it is nearly sure to be free or to be covered. On tilings the model ranks orders as their
//! real costs do.

mod greedy;
mod landmarks;

use libm::{exp2, log2};

use super::cover::{Cover, Kind};

/// About the share of the model's bits that the states really have.
const REAL_BITS: f64 = 0.75;

/// The options, in the groups that are decided together.
pub struct Order {
    pub options: Vec<u32>,
    pub groups: Vec<Group>,
    /// The binary logarithm of the states in all, by the model.
    pub cost: f64,
}

pub struct Group {
    /// Where its options end.
    pub end: usize,
    /// The item that they all hold, and that takes only one. Without one, there is one option.
    pub pivot: Option<u32>,
    /// The model's bits before it.
    pub width: f64,
}

impl Order {
    /// The best order that is found.
    pub fn new(cover: &Cover) -> Self {
        let model = Model::new(cover);
        let mut best = model.order(0..cover.kinds.len() as u32);
        let mut offer = |items: &[u32]| {
            let order = model.order(items.iter().copied());
            let cost = order.cost;
            // The file's own order often has merits that the model cannot see.
            if cost < best.cost - 0.05 {
                best = order;
            }
            cost
        };
        let ends = landmarks::propose(cover, &mut offer);
        for start in ends {
            if let Some(items) = greedy::grow(&model, start) {
                offer(&items);
            }
        }
        best
    }
}

struct Model<'a> {
    cover: &'a Cover,
    /// The most bits that each item is worth.
    weights: Vec<f64>,
    /// The items at which options are decided. One that can take many options costs a step for
    /// each, so it leads only if it must.
    leads: Vec<bool>,
}

impl<'a> Model<'a> {
    fn new(cover: &'a Cover) -> Self {
        let weight = |kind: &Kind| match *kind {
            Kind::Once { .. } | Kind::AtLeastOnce => 1.0,
            Kind::Counter { upper: values, .. } | Kind::Colors(values) => {
                log2(f64::from(values) + 1.0)
            }
        };
        let mut leads: Vec<bool> = (0..cover.kinds.len() as u32)
            .map(|item| cover.is_once(item))
            .collect();
        for row in &cover.rows {
            if !row.iter().any(|entry| cover.is_once(entry.item)) {
                row.iter()
                    .for_each(|entry| leads[entry.item as usize] = true);
            }
        }
        Self {
            cover,
            weights: cover.kinds.iter().map(weight).collect(),
            leads,
        }
    }

    /// What an item is worth once so many of its options are decided.
    fn bits(&self, item: usize, decided: u32) -> f64 {
        let (decided, all) = (f64::from(decided), self.cover.columns[item].len() as f64);
        // The fourth root of 4p(1 - p).
        self.weights[item] * (2.0 * (decided * (all - decided)).sqrt() / all).sqrt()
    }

    /// Decides each option at the first of its items that leads.
    fn order(&self, items: impl Iterator<Item = u32>) -> Order {
        let cover = self.cover;
        let (mut options, mut groups) = (Vec::with_capacity(cover.rows.len()), Vec::new());
        let mut is_decided = vec![false; cover.rows.len()];
        let mut close = |end, pivot| {
            let width = 0.0;
            groups.push(Group { end, pivot, width });
        };
        for item in items.filter(|&item| self.leads[item as usize]) {
            let (start, column) = (options.len(), &cover.columns[item as usize]);
            let is_new = |&&it: &&u32| !std::mem::replace(&mut is_decided[it as usize], true);
            options.extend(column.iter().filter(is_new));
            if !cover.is_once(item) {
                (start..options.len()).for_each(|place| close(place + 1, None));
            } else if options.len() > start {
                close(options.len(), Some(item));
            }
        }
        for option in (0..cover.rows.len()).filter(|&option| !is_decided[option]) {
            options.push(option as u32);
            close(options.len(), None);
        }

        let mut items = vec![(0, 0.0, usize::MAX); cover.kinds.len()];
        let (mut start, mut width, mut touched) = (0, 0.0, Vec::new());
        for group in &mut groups {
            group.width = width;
            for &option in &options[std::mem::replace(&mut start, group.end)..group.end] {
                for entry in &cover.rows[option as usize] {
                    let (decided, _, seen) = &mut items[entry.item as usize];
                    *decided += 1;
                    touched.extend(
                        (std::mem::replace(seen, start) != start).then_some(entry.item as usize),
                    );
                }
            }
            for item in touched.drain(..) {
                let (decided, bits, _) = &mut items[item];
                width -= std::mem::replace(bits, self.bits(item, *decided));
                width += *bits;
            }
        }
        let peak = groups.iter().map(|group| group.width).fold(0.0, f64::max);
        let share = |group: &Group| exp2(REAL_BITS * (group.width - peak));
        let cost = REAL_BITS * peak + log2(groups.iter().map(share).sum::<f64>().max(1.0));
        Order {
            options,
            groups,
            cost,
        }
    }
}
