//! Orders that sweep across a board, from its geometry as the options show it.
//!
//! Items that share many of their options are neighbours, and those with fewest neighbours are
//! corners. The distance from one corner sweeps along diagonals. The sum of the distances from two
//! is least along the side or face between them, and so sweeps by rows or layers.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::exact_cover::frontier::cover::Cover;

/// A box has as many corners.
const LANDMARKS: usize = 8;
/// Neighbours are at least this share as close as the closest that either has, and among so many.
const CLOSE: f32 = 0.4;
const NEAREST: usize = 24;
/// Two items are no neighbours if a third is this much closer to both, as on a board it is to cells
/// that meet only at a corner.
const CLOSER: f32 = 1.1;
/// Finding neighbours takes the square of an option's length, so longer ones are left out.
const LONGEST_OPTION: usize = 64;

/// Offers orders of all the items, and learns what each costs. Returns two items far apart.
pub fn propose(cover: &Cover, offer: &mut dyn FnMut(&[u32]) -> f64) -> Vec<u32> {
    let neighbours = neighbours(cover);
    let parts = parts(&neighbours);
    let mut distances = vec![vec![0; neighbours.len()]; LANDMARKS];
    let mut ends = Vec::new();
    for part in &parts {
        let mut nearest = vec![u32::MAX; part.len()];
        let mut next = part[part.len() - 1];
        for (number, distances) in distances.iter_mut().enumerate() {
            ends.extend((ends.len() < 2).then_some(next));
            part.iter()
                .for_each(|&it| distances[it as usize] = u32::MAX);
            let farthest = *spread(&neighbours, next, distances).last().unwrap_or(&next);
            for (nearest, &item) in nearest.iter_mut().zip(part) {
                *nearest = distances[item as usize].min(*nearest);
            }
            let corner = part.iter().zip(&nearest).min_by_key(|&(&item, &nearest)| {
                let degree = neighbours[item as usize].len();
                (nearest == 0, degree, Reverse(nearest))
            });
            next = match corner {
                Some((&corner, _)) if number > 0 => corner,
                _ => farthest,
            };
        }
    }
    // The distances from the first landmark and from one other, which may be itself.
    let sum =
        |other: usize, item: u32| distances[0][item as usize] + distances[other][item as usize];
    let mut offer = |key: &dyn Fn(u32) -> (u32, u32, u32)| {
        let sorted = (parts.iter()).flat_map(|part| {
            let items = part.iter().copied();
            items.sorted_by_cached_key(|&item| key(item))
        });
        offer(&sorted.collect_vec())
    };
    // The second landmark is opposite the first, so their sum tells nothing.
    let others = || (0..LANDMARKS).filter(|&other| other != 1);
    let costs = others().map(|it| {
        (
            offer(&|item| (sum(it, item), sum(0, item), sum(2, item))),
            it,
        )
    });
    let best = costs
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |it| it.1);
    for tie in others().filter(|&tie| tie != best && tie > 0) {
        offer(&|item| (sum(best, item), sum(tie, item), sum(0, item)));
    }
    offer(&|item| (distances[1][item as usize], distances[2][item as usize], 0));
    ends
}

fn neighbours(cover: &Cover) -> Vec<Vec<u32>> {
    let columns = &cover.columns;
    let (mut shared, mut touched) = (vec![0_u32; columns.len()], Vec::new());
    let mut near = Vec::new();
    for (item, column) in columns.iter().enumerate() {
        let rows = column.iter().map(|&option| &cover.rows[option as usize]);
        for entry in rows.filter(|row| row.len() <= LONGEST_OPTION).flatten() {
            let other = entry.item as usize;
            touched.extend((shared[other] == 0).then_some(other));
            shared[other] += 1;
        }
        // An item with many options, such as a piece, is close to none of the cells.
        let closeness = |other: usize| {
            let shared = std::mem::take(&mut shared[other]) as f32;
            (
                other,
                shared / column.len().max(columns[other].len()) as f32,
            )
        };
        let mut others = touched.drain(..).map(closeness).collect_vec();
        others.retain(|it| it.0 != item);
        let most = others.iter().map(|it| it.1).fold(0.0, f32::max);
        others.retain(|it| it.1 >= CLOSE * most);
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        others.truncate(NEAREST);
        near.push(others);
    }
    let mut closeness = vec![0.0; columns.len()];
    let of = |(item, others): (usize, &Vec<(usize, f32)>)| {
        others.iter().for_each(|it| closeness[it.0] = it.1);
        let is_neighbour = |&&(other, own): &&(usize, f32)| {
            let is_between = |it: &(usize, f32)| it.1.min(closeness[it.0]) > CLOSER * own;
            near[other].iter().any(|it| it.0 == item) && !near[other].iter().any(is_between)
        };
        let neighbours = others
            .iter()
            .filter(is_neighbour)
            .map(|it| it.0 as u32)
            .collect();
        others.iter().for_each(|it| closeness[it.0] = 0.0);
        neighbours
    };
    near.iter().enumerate().map(of).collect()
}

/// The connected parts, largest first. Each ends with an item that is far from its first.
fn parts(neighbours: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let (mut parts, mut distances) = (Vec::new(), vec![u32::MAX; neighbours.len()]);
    for item in 0..neighbours.len() {
        if distances[item] == u32::MAX {
            parts.push(spread(neighbours, item as u32, &mut distances));
        }
    }
    parts.sort_by_key(|part| Reverse(part.len()));
    parts
}

/// Fills in the distances from `start` that are still `u32::MAX`, and gives those items, nearest
/// first.
fn spread(neighbours: &[Vec<u32>], start: u32, distances: &mut [u32]) -> Vec<u32> {
    let (mut reached, mut next) = (vec![start], 0);
    distances[start as usize] = 0;
    while let Some(&item) = reached.get(next) {
        for &other in &neighbours[item as usize] {
            if distances[other as usize] == u32::MAX {
                distances[other as usize] = distances[item as usize] + 1;
                reached.push(other);
            }
        }
        next += 1;
    }
    reached
}
