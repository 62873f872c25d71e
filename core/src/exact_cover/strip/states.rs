//! Every state that a strip can reach, as a graph.
//!
//! A state has a bit for each cell from the start of its slice on, and then a word for each limited
//! item. Its edges decide its first free cell.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Strip;
use crate::{
    exact_cover::frontier::fair_share,
    search::{Runner, Stop},
};

/// The start is the first node.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// Where its edges end.
    pub end: usize,
    /// Its first free cell. An edge leads to a later one, or to a border.
    pub cell: u32,
    /// Whether it stands between two slices, and whether a strip may end there.
    pub is_border: bool,
    pub is_final: bool,
}

impl Graph {
    pub fn edges_of(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |it| self.nodes[it].end);
        &self.edges[start..self.nodes[node].end]
    }
}

/// States by their numbers. The last word of each says whether it is a border.
struct States {
    words: Vec<u64>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl States {
    fn number(&mut self, state: &[u64]) -> u32 {
        let (words, next) = (&self.words, self.table.len() as u32);
        let of = |&it: &u32| &words[it as usize * state.len()..][..state.len()];
        let hash = |state: &[u64]| self.hasher.hash_one(state);
        let entry =
            (self.table).entry(hash(state), |it| of(it).iter().eq(state), |it| hash(of(it)));
        let number = *entry.or_insert(next).get();
        if number == next {
            self.words.extend_from_slice(state);
        }
        number
    }
}

pub fn explore(strip: &Strip, runner: &Runner) -> Result<Graph, Stop> {
    let width = strip.is_optional.len();
    let cells = strip.options.iter().flat_map(|it| it.cells.iter().copied());
    let window = cells.fold(width, usize::max) / 64 + 1;
    let mask = |cells: &[usize]| {
        let mut mask = vec![0_u64; window];
        cells.iter().for_each(|it| mask[it / 64] |= 1 << (it % 64));
        mask
    };
    // By first cell. A state whose slice is full has one move, which covers nothing.
    let mut moves: Vec<Vec<(Vec<u64>, &[usize])>> = vec![Vec::new(); width + 1];
    for option in &strip.options {
        moves[option.cells[0]].push((mask(&option.cells), &option.limits));
    }
    for cell in (0..width).filter(|&cell| strip.is_optional[cell]) {
        moves[cell].push((mask(&[cell]), &[]));
    }
    moves[width].push((mask(&[]), &[]));

    let length = window + strip.limits.len() + 1;
    let (mut state, mut child, mut graph) = (vec![0; length], vec![0; length], Graph::default());
    let mut states = States {
        words: Vec::new(),
        table: HashTable::new(),
        hasher: DefaultHashBuilder::default(),
    };
    state[length - 1] = 1;
    states.number(&state);
    while graph.nodes.len() < states.table.len() {
        // The vectors may be half empty, and the transfer matrix is a copy.
        let bytes = 8 * states.words.len() + 32 * states.table.len() + 4 * graph.edges.len();
        if bytes > fair_share() / 3 || states.table.len() >= 1 << 31 {
            return Err(Stop::MemoryLimit);
        }
        runner.stopped().map_or(Ok(()), Err)?;
        state.copy_from_slice(&states.words[graph.nodes.len() * length..][..length]);
        let (covered, uses) = state.split_at(window);
        let cell = first_free(covered).min(width);
        for (mask, limits) in &moves[cell] {
            if covered.iter().zip(mask).any(|(a, b)| a & b != 0) {
                continue;
            }
            child.copy_from_slice(&state);
            let (covered, uses) = child.split_at_mut(window);
            if !limits.iter().all(|&it| count_use(&mut uses[it], strip, it)) {
                continue;
            }
            covered.iter_mut().zip(mask).for_each(|(a, b)| *a |= b);
            let is_border = first_free(covered) >= width;
            if is_border {
                shift_down(covered, width);
            }
            child[length - 1] = is_border.into();
            graph.edges.push(states.number(&child));
        }
        let is_border = state[length - 1] == 1;
        let has_enough =
            (strip.limits.iter().zip(uses)).all(|(it, &uses)| it.contains(&(uses as u32)));
        graph.nodes.push(Node {
            end: graph.edges.len(),
            cell: cell as u32,
            is_border,
            is_final: is_border && has_enough && covered.iter().all(|&word| word == 0),
        });
    }
    Ok(graph)
}

/// Counts one more use of a limited item, and says whether that is allowed.
fn count_use(uses: &mut u64, strip: &Strip, item: usize) -> bool {
    let (&least, &most) = (strip.limits[item].start(), strip.limits[item].end());
    // Without an upper limit, all numbers that are enough are alike.
    *uses += u64::from(most < u32::MAX || *uses < least.into());
    *uses <= most.into()
}

fn first_free(covered: &[u64]) -> usize {
    let full = covered.iter().take_while(|&&word| word == !0).count();
    64 * full
        + covered
            .get(full)
            .map_or(0, |it| it.trailing_ones() as usize)
}

fn shift_down(words: &mut [u64], bits: usize) {
    for place in 0..words.len() {
        let word = |place: usize| u128::from(words.get(place + bits / 64).copied().unwrap_or(0));
        words[place] = ((word(place + 1) << 64 | word(place)) >> (bits % 64)) as u64;
    }
}
