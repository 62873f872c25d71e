//! A pass that is kept, so that it can be walked back along the edges that lead to a solution.
//!
//! Layers are kept while they fit in memory. Past that, only the pass at the start of each stretch
//! is kept, in files, and the stretch is done again when its turn comes.

use std::collections::BTreeMap;

use hashbrown::HashTable;

use super::{
    expand::{Expander, Stage, Tag},
    memory,
    pass::{Layer, Pass},
    store::hash,
};
use crate::search::{Runner, Stop, Team};

/// The words of a layer that repay a thread.
const THREAD_WORDS: usize = 1 << 14;

pub struct Trace<'a> {
    /// The finished pass, and its value.
    pub pass: Pass<'a>,
    pub value: Vec<u64>,
    /// The start of each earlier stretch, and the step at which the next one begins.
    stretches: Vec<(Pass<'a>, usize)>,
    layers: Vec<Layer>,
}

/// Takes the value of a state on the way out, an option, and what is known of the state that this
/// leads to. It adds to what is known of the first state, which matters only if that is `Some`.
pub type Pull<'a, T> = &'a mut dyn FnMut(&mut Option<T>, &[u64], Option<usize>, &mut T);

/// The states of one step that matter.
struct Known<T> {
    states: Vec<u64>,
    table: HashTable<u32>,
    values: Vec<T>,
}

/// An edge from a record to a state that matters, which has this `place` in its step.
struct Edge<'a> {
    from: &'a [u64],
    tag: Tag,
    place: u32,
}

impl<'a> Trace<'a> {
    /// Does a pass that has not begun.
    pub fn new(mut pass: Pass<'a>, deadline: u64, runner: &Runner) -> Result<Self, Stop> {
        let room = pass.memory / 2;
        pass.memory -= room;
        let (mut stretches, mut layers, mut start) = (Vec::new(), Vec::new(), pass.clone());
        let (mut bytes, mut filed) = (0, 0);
        while let Some(step) = pass.next_step() {
            if bytes > room / 2 {
                pass.file_away()?;
                stretches.push((std::mem::replace(&mut start, pass.clone()), step));
                (layers, bytes, filed) = (Vec::new(), 0, filed + pass.filed_bytes());
            }
            let layer = pass.step(step, true, deadline, runner)?;
            let own: usize = layer.records.iter().map(|it| 8 * it.len()).sum();
            if own > room || filed > memory::disk(room) {
                return Err(Stop::MemoryLimit);
            }
            bytes += own;
            layers.push(layer);
        }
        Ok(Self {
            value: pass.take_value()?,
            pass,
            stretches,
            layers,
        })
    }

    /// Walks back from what is known of the `end`, and gives what is then known of the start. The
    /// edges come in an order that depends on the problem alone.
    pub fn rewind<T>(mut self, end: T, pull: Pull<T>, runner: &Runner) -> Result<Option<T>, Stop> {
        let program = &*self.pass.program;
        let (words, mut last) = (program.words, Known::new());
        last.insert(&vec![0; words], end);
        let mut known = BTreeMap::from([(program.steps.len(), last)]);
        loop {
            let Some(layer) = self.layers.pop() else {
                let Some((mut pass, end)) = self.stretches.pop() else {
                    return Ok(known.remove(&0).and_then(|mut it| it.values.pop()));
                };
                while let Some(step) = pass.next_step().filter(|&step| step < end) {
                    self.layers
                        .push(pass.step(step, true, u64::MAX, &runner.child())?);
                }
                continue;
            };
            runner.progress(1.0 - layer.step as f64 / program.steps.len() as f64);
            known.split_off(&(layer.reach + 1));
            let stage = Stage::new(program, layer.step, layer.is_screened, self.pass.simd);
            let later =
                (0..=stage.horizon.pivots.len()).map(|it| known.get(&(stage.step + 1 + it)));
            let tables = later.map(|it| it.map(|it| (&it.states[..], &it.table)));
            let edges = edges(
                &stage,
                &layer,
                &tables.collect::<Vec<_>>(),
                &mut self.pass.team,
                runner,
            )?;
            let mut here = Known::new();
            for edges in edges.chunk_by(|a, b| std::ptr::eq(a.from, b.from)) {
                let ((state, value), mut own) = (edges[0].from.split_at(words), None);
                for &Edge { tag, place, .. } in edges {
                    let later = known.get_mut(&(stage.step + 1 + tag.passed()));
                    let later = &mut later.expect("the edge leads there").values[place as usize];
                    let option = program.option(program.steps[stage.step].moves.start + tag.by());
                    pull(&mut own, value, option, later);
                }
                own.into_iter().for_each(|own| here.insert(state, own));
            }
            known.insert(layer.step, here);
        }
    }
}

impl<T> Known<T> {
    fn new() -> Self {
        Self {
            states: Vec::new(),
            table: HashTable::new(),
            values: Vec::new(),
        }
    }

    fn insert(&mut self, state: &[u64], value: T) {
        self.states.extend_from_slice(state);
        let of = |&place: &u32| spread(&self.states[place as usize * state.len()..][..state.len()]);
        (self.table).insert_unique(spread(state), self.values.len() as u32, of);
        self.values.push(value);
    }
}

/// A hash whose low bits are good too.
fn spread(state: &[u64]) -> u64 {
    hash(state) ^ hash(state) >> 32
}

/// The edges from a layer to the states in the `tables` of the next steps, by state and move.
fn edges<'a>(
    stage: &Stage,
    layer: &'a Layer,
    tables: &[Option<(&[u64], &HashTable<u32>)>],
    team: &mut Team,
    runner: &Runner,
) -> Result<Vec<Edge<'a>>, Stop> {
    let (words, stride) = (stage.program.words, layer.stride);
    let size: usize = layer.records.iter().map(Vec::len).sum();
    let threads = (size / THREAD_WORDS).clamp(1, runner.threads());
    let mut workers: Vec<(Expander, Vec<Edge>)> =
        (0..threads).map(|_| Default::default()).collect();
    team.share(
        &mut workers,
        layer.records.iter().collect(),
        &|(expander, edges), records| {
            expander.load(stage, records, stride);
            expander.expand(stage, &mut |children| {
                for child in children.chunks_exact(words + 1) {
                    let (state, tag) = (&child[..words], Tag(child[words]));
                    let Some(Some((states, table))) = tables.get(tag.passed()) else {
                        continue;
                    };
                    let is_it = |&it: &u32| states[it as usize * words..][..words].iter().eq(state);
                    edges.extend(table.find(spread(state), is_it).map(|&place| Edge {
                        from: &records[tag.parent() * stride..][..stride],
                        tag,
                        place,
                    }));
                }
                true
            });
            runner.stopped().map_or(Ok(()), Err)
        },
    )?;
    let mut edges: Vec<Edge> = workers.into_iter().flat_map(|it| it.1).collect();
    edges.sort_unstable_by(|a, b| {
        a.from[..words]
            .cmp(&b.from[..words])
            .then(a.tag.by().cmp(&b.tag.by()))
    });
    Ok(edges)
}
