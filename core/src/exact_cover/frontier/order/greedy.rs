//! An order that always takes the item that widens the frontier least. It suits regions with
//! bends, branches or no corners.

use super::Model;

/// The most times that each entry is read, on average. Only a frontier that is hopelessly wide
/// needs more.
const MOST_READS: usize = 64;
/// A frontier of more bits than this is given up at once.
const WIDEST: f64 = 128.0;
/// What an item gains for each step that it has waited, so that the frontier leaves no stragglers.
const PATIENCE: f64 = 1.0 / 256.0;

/// The leading items from `start` on, unless that grows too wide or takes too long.
pub fn grow(model: &Model, start: u32) -> Option<Vec<u32>> {
    let (cover, count) = (model.cover, model.leads.len());
    let mut reads = MOST_READS * cover.entries();
    let (mut decided, mut more) = (vec![0; count], vec![0; count]);
    let (mut is_decided, mut is_reached) = (vec![false; cover.rows.len()], vec![false; count]);
    let (mut order, mut frontier, mut touched) = (Vec::new(), Vec::new(), Vec::new());
    let mut width = 0.0;
    let mut starts = (start..count as u32).chain(0..start);
    loop {
        if frontier.is_empty() {
            let is_new = |&item: &u32| model.leads[item as usize] && !is_reached[item as usize];
            let Some(item) = starts.find(is_new) else {
                return Some(order);
            };
            is_reached[item as usize] = true;
            frontier.push((item, 0));
        }
        let mut best = (f64::INFINITY, 0);
        for (place, &(item, since)) in frontier.iter().enumerate() {
            let column = &cover.columns[item as usize];
            reads = reads.checked_sub(column.len() / 4 + 1)?;
            for &option in column.iter().filter(|&&it| !is_decided[it as usize]) {
                reads = reads.checked_sub(cover.rows[option as usize].len())?;
                for entry in &cover.rows[option as usize] {
                    touched.extend((more[entry.item as usize] == 0).then_some(entry.item as usize));
                    more[entry.item as usize] += 1;
                }
            }
            let mut change = PATIENCE * since as f64;
            for other in touched.drain(..) {
                let after = decided[other] + std::mem::take(&mut more[other]);
                change += model.bits(other, after) - model.bits(other, decided[other]);
            }
            if change < best.0 {
                best = (change, place);
            }
        }
        let (item, since) = frontier.remove(best.1);
        width += best.0 - PATIENCE * since as f64;
        if width > WIDEST {
            return None;
        }
        order.push(item);
        for &option in &cover.columns[item as usize] {
            if !std::mem::replace(&mut is_decided[option as usize], true) {
                for entry in &cover.rows[option as usize] {
                    let other = entry.item as usize;
                    decided[other] += 1;
                    if model.leads[other] && !std::mem::replace(&mut is_reached[other], true) {
                        frontier.push((entry.item, order.len()));
                    }
                }
            }
        }
    }
}
